//! Attaching the programs to an interface, finding them there again, and taking them off.

use std::os::fd::{AsFd, AsRawFd};
use std::{fmt, io};

use limen_linux::bpf::{During, Program, TcHook};
use serde::{Deserialize, Serialize};

use super::Result;
use super::datapath::{Datapath, Role};
use super::interfaces::{IFLA_XDP, Link};
use limen_linux::netlink::{self, NLA_F_NESTED, NLM_F_CREATE, NLM_F_EXCL, attribute, find, find_number, number_at};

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
        f.pad(["xdp", "xdp-generic", "tcx", "clsact"][*self as usize])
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

/// Makes sure that both directions are filtered, and returns the hook for frames from devices.
/// A hook is changed by adding the new one first, so that nothing gets through in between.
pub fn ensure(datapath: &mut Datapath, link: &Link, wanted: Option<Hook>) -> Result<Hook> {
    let (egress, ingress): (Vec<_>, Vec<_>) =
        attachments(link)?.into_iter().partition(|found| found.role == Role::Egress);
    // The two kinds of XDP exclude each other, so tc filters while one replaces the other.
    let is_other_xdp = |found: &Attachment| found.role == Role::Xdp && Some(found.hook) != wanted;
    if matches!(wanted, Some(Hook::Xdp | Hook::XdpGeneric)) && ingress.iter().any(is_other_xdp) {
        ensure(datapath, link, Some(Hook::Tcx))?;
        return ensure(datapath, &link.without_xdp(), wanted);
    }
    let has_tcx = wanted != Some(Hook::Clsact) && TcHook::Egress.programs(link.index)?.is_some();
    let tc = if has_tcx { Hook::Tcx } else { Hook::Clsact };
    if egress.is_empty() {
        datapath.load(&[
            Role::Egress,
            if matches!(wanted, Some(Hook::Xdp | Hook::XdpGeneric)) { Role::Xdp } else { Role::Ingress },
        ])?;
        attach(datapath, link, Role::Egress, tc)?;
    }
    let wanted = wanted.map(|hook| if hook == Hook::Tcx { tc } else { hook });
    let hook = match (ingress.iter().find(|found| wanted.is_none_or(|hook| hook == found.hook)), wanted) {
        (Some(found), _) => found.hook,
        (None, Some(hook @ (Hook::Xdp | Hook::XdpGeneric))) => attach(datapath, link, Role::Xdp, hook)?,
        // Not every driver has XDP, and another program may hold it.
        (None, None) if link.is_hardware() => {
            attach(datapath, link, Role::Xdp, Hook::Xdp).or_else(|_| attach(datapath, link, Role::Ingress, tc))?
        }
        (None, _) => attach(datapath, link, Role::Ingress, tc)?,
    };
    ingress.iter().filter(|found| found.hook != hook).try_for_each(|old| detach(link, old))?;
    Ok(hook)
}

fn attach(datapath: &mut Datapath, link: &Link, role: Role, hook: Hook) -> Result<Hook> {
    let program = datapath.program(role)?;
    let fd = program.as_fd().as_raw_fd();
    let action = format!("attach to {} with {hook}", link.name);
    match hook {
        Hook::Tcx => program.attach_tcx(link.index, tc_hook(role))?,
        Hook::Xdp | Hook::XdpGeneric => set_xdp(link, hook, fd, XDP_FLAGS_UPDATE_IF_NOEXIST).during(&action)?,
        Hook::Clsact => {
            let qdisc = tc_message(link, 0xffff_0000, TC_H_CLSACT, 0, &attribute(TCA_KIND, b"clsact\0"));
            // Without NLM_F_EXCL this keeps a clsact that is there, and fails on an `ingress`, which has no egress.
            netlink::request(netlink::ROUTE, RTM_NEWQDISC, NLM_F_CREATE, &qdisc).during(&action)?;
            let options = [
                attribute(TCA_BPF_FD, &fd.to_ne_bytes()),
                attribute(TCA_BPF_NAME, b"limen\0"),
                attribute(TCA_BPF_FLAGS, &TCA_BPF_FLAG_ACT_DIRECT.to_ne_bytes()),
            ];
            let filter = filter_message(link, role, &attribute(TCA_OPTIONS | NLA_F_NESTED, &options.concat()));
            netlink::request(netlink::ROUTE, RTM_NEWTFILTER, NLM_F_CREATE | NLM_F_EXCL, &filter).during(&action)?;
        }
    }
    Ok(hook)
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
