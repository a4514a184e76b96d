//! Attaching the programs to an interface, finding them there again, and taking them off.

use std::os::fd::{AsFd, AsRawFd};
use std::{fmt, io};

use limen_error::Result;
use limen_linux::bpf::{During, Program, TcHook};
use limen_linux::netlink::{self, NLA_F_NESTED, NLM_F_CREATE, attribute, find, find_number, number_at};
use serde::{Deserialize, Serialize};

use super::maps::{Maps, Role};
use crate::topology::{IFLA_XDP, Link};

const RTM_SETLINK: u16 = 19;
const RTM_NEWQDISC: u16 = 36;
const RTM_NEWTFILTER: u16 = 44;
const RTM_DELTFILTER: u16 = 45;
const RTM_GETTFILTER: u16 = 46;
const IFLA_XDP_FD: u16 = 1;
const IFLA_XDP_FLAGS: u16 = 3;
const XDP_FLAGS_UPDATE_IF_NOEXIST: u32 = 1;
const XDP_FLAGS_SKB_MODE: u32 = 2;
const XDP_FLAGS_DRV_MODE: u32 = 4;
const TCA_KIND: u16 = 1;
const TCA_OPTIONS: u16 = 2;
const TCA_BPF_FD: u16 = 6;
const TCA_BPF_NAME: u16 = 7;
const TCA_BPF_FLAGS: u16 = 8;
const TCA_BPF_ID: u16 = 11;
const TCA_BPF_FLAG_ACT_DIRECT: u32 = 1;
const TC_H_CLSACT: u32 = 0xffff_fff1;
/// Priority 1, and every protocol (`ETH_P_ALL`).
const FILTER_INFO: u32 = 1 << 16 | 3u16.to_be() as u32;
/// Tells Limen's filter from others of its priority.
const FILTER_HANDLE: u32 = 0x4c69;

/// Where frames from devices are judged. Frames to them are always judged in tc.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Hook {
    Xdp,
    XdpGeneric,
    /// tc, as attached since Linux 6.6.
    Tcx,
    /// tc, through a queueing discipline.
    Clsact,
}

impl fmt::Display for Hook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Xdp => "xdp",
            Self::XdpGeneric => "xdp-generic",
            Self::Tcx => "tcx",
            Self::Clsact => "clsact",
        })
    }
}

impl Hook {
    pub fn is_xdp(self) -> bool {
        matches!(self, Self::Xdp | Self::XdpGeneric)
    }

    /// The hook that is used for this one, since before Linux 6.6 there is no tcx.
    pub(super) fn available(self, link: &Link) -> Result<Self> {
        let lacks_tcx = self == Self::Tcx && TcHook::Egress.programs(link.index)?.is_none();
        Ok(if lacks_tcx { Self::Clsact } else { self })
    }
}

/// One of Limen's programs on an interface.
pub struct Attachment {
    pub role: Role,
    pub hook: Hook,
    pub program: Program,
}

pub fn attachments(link: &Link) -> Result<Vec<Attachment>> {
    let mut found = vec![(Role::Xdp, Hook::Xdp, link.native_xdp), (Role::Xdp, Hook::XdpGeneric, link.generic_xdp)];
    for role in [Role::Ingress, Role::Egress] {
        found.extend(tc_hook(role).programs(link.index)?.into_iter().flatten().map(|id| (role, Hook::Tcx, Some(id))));
        let filters = netlink::dump(netlink::ROUTE, RTM_GETTFILTER, &tc_message(link, 0, parent(role), 0, &[]))
            .during("list tc filters")?;
        let ours = filters.iter().filter(|filter| number_at(filter, 8) == FILTER_HANDLE);
        found.extend(ours.map(|filter| {
            (role, Hook::Clsact, find(&filter[20..], TCA_OPTIONS).and_then(|o| find_number(o, TCA_BPF_ID)))
        }));
    }
    let mut attachments = Vec::new();
    for (role, hook, id) in found {
        let program =
            id.map(Program::open).transpose()?.flatten().filter(|program| program.name == role.program_name());
        attachments.extend(program.map(|program| Attachment { role, hook, program }));
    }
    Ok(attachments)
}

/// Makes sure that this build's programs filter both directions. An old hook goes only once the new one is there, and
/// an old program is replaced in one step, so nothing gets through in between.
pub fn ensure(maps: &mut Maps, link: &Link, wanted: Option<Hook>) -> Result<()> {
    let (egress, ingress): (Vec<_>, Vec<_>) =
        attachments(link)?.into_iter().partition(|found| found.role == Role::Egress);
    // The two kinds of XDP exclude each other, so tc filters while one replaces the other.
    let is_other_xdp = |found: &Attachment| found.role == Role::Xdp && Some(found.hook) != wanted;
    if wanted.is_some_and(Hook::is_xdp) && ingress.iter().any(is_other_xdp) {
        ensure(maps, link, Some(Hook::Tcx))?;
        return ensure(maps, &link.without_xdp(), wanted);
    }
    let tc = if wanted == Some(Hook::Clsact) { Hook::Clsact } else { Hook::Tcx.available(link)? };
    let wanted = wanted.map(|hook| if hook.is_xdp() { hook } else { tc });
    let kept = ingress.iter().find(|found| wanted.is_none_or(|hook| hook == found.hook));
    let uses_xdp = kept.map(|found| found.hook).or(wanted).is_some_and(Hook::is_xdp);
    maps.load(&[Role::Egress, if uses_xdp { Role::Xdp } else { Role::Ingress }])?;

    match egress.first() {
        Some(old) => upgrade(maps, link, old)?,
        None => attach(maps, link, Role::Egress, tc, None)?,
    }
    match (kept, wanted) {
        (Some(old), _) => upgrade(maps, link, old)?,
        (None, Some(hook)) if hook.is_xdp() => attach(maps, link, Role::Xdp, hook, None)?,
        // Not every driver has XDP, and another program may hold it.
        (None, None) if link.is_hardware() && attach(maps, link, Role::Xdp, Hook::Xdp, None).is_ok() => {}
        (None, _) => attach(maps, link, Role::Ingress, tc, None)?,
    }
    let is_kept = |found: &Attachment| kept.is_some_and(|kept| std::ptr::eq(kept, found));
    for old in ingress.iter().filter(|found| !is_kept(found)).chain(egress.iter().skip(1)) {
        detach(link, old)?;
    }
    Ok(())
}

fn upgrade(maps: &mut Maps, link: &Link, old: &Attachment) -> Result<()> {
    if maps.recognise(old.role, &old.program)? {
        return Ok(());
    }
    attach(maps, link, old.role, old.hook, Some(&old.program))
}

fn attach(maps: &mut Maps, link: &Link, role: Role, hook: Hook, replaced: Option<&Program>) -> Result<()> {
    let program = maps.program(role)?;
    let fd = program.as_fd().as_raw_fd();
    let action = format!("attach to {} with {hook}", link.name);
    match (hook, replaced) {
        (Hook::Tcx, Some(old)) => program.replace_tcx(old, link.index, tc_hook(role))?,
        (Hook::Tcx, None) => program.attach_tcx(link.index, tc_hook(role))?,
        (Hook::Xdp | Hook::XdpGeneric, Some(_)) => set_xdp(link, hook, fd, 0).during(&action)?,
        (Hook::Xdp | Hook::XdpGeneric, None) => set_xdp(link, hook, fd, XDP_FLAGS_UPDATE_IF_NOEXIST).during(&action)?,
        (Hook::Clsact, _) => {
            let qdisc = tc_message(link, 0xffff_0000, TC_H_CLSACT, 0, &attribute(TCA_KIND, b"clsact\0"));
            // Without NLM_F_EXCL this keeps a clsact that is there, and fails on an `ingress`, which has no egress.
            netlink::request(netlink::ROUTE, RTM_NEWQDISC, NLM_F_CREATE, &qdisc).during(&action)?;
            let options = [
                attribute(TCA_BPF_FD, &fd.to_ne_bytes()),
                attribute(TCA_BPF_NAME, b"limen\0"),
                attribute(TCA_BPF_FLAGS, &TCA_BPF_FLAG_ACT_DIRECT.to_ne_bytes()),
            ];
            let filter = filter_message(link, role, &attribute(TCA_OPTIONS | NLA_F_NESTED, &options.concat()));
            // Whatever has Limen's handle is replaced.
            netlink::request(netlink::ROUTE, RTM_NEWTFILTER, NLM_F_CREATE, &filter).during(&action)?;
        }
    }
    Ok(())
}

pub fn detach(link: &Link, attachment: &Attachment) -> Result<()> {
    let result = match attachment.hook {
        Hook::Tcx => {
            return Ok(attachment.program.detach_tcx(link.index, tc_hook(attachment.role))?);
        }
        Hook::Xdp | Hook::XdpGeneric => set_xdp(link, attachment.hook, -1, 0),
        Hook::Clsact => {
            netlink::request(netlink::ROUTE, RTM_DELTFILTER, 0, &filter_message(link, attachment.role, &[])).map(drop)
        }
    };
    Ok(result.during(&format!("detach from {}", link.name))?)
}

fn set_xdp(link: &Link, hook: Hook, fd: i32, flags: u32) -> io::Result<()> {
    let flags = flags | if hook == Hook::Xdp { XDP_FLAGS_DRV_MODE } else { XDP_FLAGS_SKB_MODE };
    let xdp = [attribute(IFLA_XDP_FD, &fd.to_ne_bytes()), attribute(IFLA_XDP_FLAGS, &flags.to_ne_bytes())].concat();
    let header = [0, link.index, 0, 0];
    netlink::request(
        netlink::ROUTE,
        RTM_SETLINK,
        0,
        &[bytemuck::cast_slice(&header), &attribute(IFLA_XDP | NLA_F_NESTED, &xdp)[..]].concat(),
    )
    .map(drop)
}

fn tc_hook(role: Role) -> TcHook {
    if role == Role::Egress { TcHook::Egress } else { TcHook::Ingress }
}

fn parent(role: Role) -> u32 {
    if role == Role::Egress { 0xffff_fff3 } else { 0xffff_fff2 }
}

fn filter_message(link: &Link, role: Role, options: &[u8]) -> Vec<u8> {
    tc_message(link, FILTER_HANDLE, parent(role), FILTER_INFO, &[&attribute(TCA_KIND, b"bpf\0")[..], options].concat())
}

/// A `struct tcmsg` and its attributes.
fn tc_message(link: &Link, handle: u32, parent: u32, info: u32, attributes: &[u8]) -> Vec<u8> {
    [bytemuck::cast_slice(&[0, link.index, handle, parent, info]), attributes].concat()
}
