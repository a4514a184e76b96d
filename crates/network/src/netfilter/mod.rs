//! nftables and iptables, for kernels without BPF. They mean nearly what the datapath does, and
//! [`differences`] says where they do not.
//!
//! `terms` breaks conditions up, `plan` makes a device's chains of those, `nft` and `iptables` write
//! them out, and `live` keeps the kernel's in step.

mod iptables;
mod live;
mod nft;
mod plan;
mod terms;

use std::collections::BTreeSet;
use std::fmt;
use std::net::IpAddr;

use limen_policy::{Refusal, Span, Unit};
pub(crate) use live::Netfilter;
use plan::Plan;
pub(crate) use plan::fingerprint;

use crate::confinement::{reads_identity, reads_names};
use crate::fields::id;
use crate::kernel::{Error, Result};
use crate::{Layer, Mac, builtin};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Nftables,
    Iptables,
}

impl fmt::Display for Tool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Nftables { "nftables" } else { "iptables" })
    }
}

/// A confined device, as the rules about manufacturers and models see it.
struct Peer {
    mac: Mac,
    url: String,
    addresses: Vec<IpAddr>,
}

/// What sends frames to the devices' chains.
struct Hooks<'a> {
    interfaces: Vec<&'a str>,
    devices: Vec<(Mac, &'a [IpAddr])>,
    /// All of those devices'.
    chains: BTreeSet<String>,
    is_closed: bool,
}

/// Things of Limen's in the kernel, by name.
#[derive(Default)]
struct Inventory {
    chains: BTreeSet<String>,
    sets: BTreeSet<String>,
}

/// Where, and what.
type Untestable = (Option<Span>, String);

impl Tool {
    fn device(
        self,
        layer: &Layer,
        mac: Option<Mac>,
        peers: &[Peer],
        burst: Option<u32>,
    ) -> std::result::Result<(Plan, String), Refusal> {
        let plan = Plan::new(self, layer, mac, peers)?;
        let text = if self == Self::Nftables { nft::device(&plan, burst) } else { iptables::device(&plan, burst) };
        text.map(|text| (plan, text)).map_err(|(span, what)| plan::refuse(layer, self, span, &what))
    }

    /// Refuses what this tool cannot test.
    pub(crate) fn check(self, layer: &Layer) -> std::result::Result<(), Refusal> {
        self.device(layer, Some(Mac(2 << 40)), &[], None).map(drop)
    }
}

/// A name goes into rules as it is, so it must be one that neither tool reads as syntax.
fn plain_interface(name: &str) -> Result<&str> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte);
    if (1..16).contains(&name.len()) && name.bytes().all(is_plain) && !name.starts_with('-') {
        return Ok(name);
    }
    Err(Error::Request(format!(
        "`{name}` cannot be an interface in a rule: use up to 15 letters, digits, `-`, `_` and `.`"
    )))
}

fn some_of(names: &terms::Names) -> String {
    let shown: Vec<_> = names.iter().take(8).map(|name| String::from_utf8_lossy(name)).collect();
    format!("{}{}", shown.join(", "), if names.len() > shown.len() { " and more" } else { "" })
}

/// A file for `nft -f`, or for both `iptables-restore` and `ip6tables-restore`. With no device, nothing
/// jumps to its chains. `burst` is in packets, and by default a limit's whole amount.
pub fn compile(
    tool: Tool,
    layer: &Layer,
    devices: &[Mac],
    interfaces: &[String],
    burst: Option<u32>,
) -> Result<String> {
    let interfaces = interfaces.iter().map(|name| plain_interface(name)).collect::<Result<_>>()?;
    let peer =
        |&mac| Some(Peer { mac, url: layer.policy.settings.get("url")?.clone(), addresses: layer.addresses.clone() });
    let peers: Vec<_> = devices.iter().filter_map(peer).collect();
    let each = devices.iter().copied().map(Some).chain(devices.is_empty().then_some(None));
    let text: String = each.map(|mac| Ok(tool.device(layer, mac, &peers, burst)?.1)).collect::<Result<_>>()?;
    let devices = devices.iter().map(|&mac| (mac, &layer.addresses[..])).collect();
    let (hooks, nothing) =
        (Hooks { interfaces, devices, chains: BTreeSet::new(), is_closed: false }, Inventory::default());
    Ok(match tool {
        Tool::Nftables => {
            format!("# For `nft -f`. It replaces the table whole.\nadd table {0}\ndelete table {0}\n", nft::TABLE)
                + &nft::script(&nothing, &text, &hooks)
        }
        Tool::Iptables => {
            let heading = "# For both `iptables-restore --noflush` and `ip6tables-restore --noflush`.\n\
                # To load it a second time, leave out the two lines that start with -I.\n";
            String::from(heading) + &iptables::script(&nothing, &text, &hooks, false)
        }
    })
}

/// Each way in which the tool means something else than the BPF datapath, for any policy or for this one.
pub fn differences(tool: Tool, layer: Option<&Layer>) -> Vec<&'static str> {
    let policy = layer.map(|layer| builtin::effective(&layer.policy));
    let has = |wanted: &dyn Fn(&limen_policy::Rule) -> bool| {
        policy.as_ref().is_none_or(|policy| policy.rules.iter().any(|rule| rule.span.is_some() && wanted(rule)))
    };
    let reads_macs =
        has(&|rule| rule.condition.fields().iter().any(|field| [id("eth.src"), id("eth.dst")].contains(field)));
    let limits_bytes = has(&|rule| rule.outcome.limits.iter().any(|limit| limit.unit == Unit::Bytes));
    let is_iptables = tool == Tool::Iptables;
    let all = [
        (true, "limits are token buckets, not fixed windows, and an offloaded packet counts as one"),
        (
            true,
            "a device can use another's address on the LAN, and damaged, source-routed and SNAP frames are not looked into",
        ),
        (true, "a later fragment has no ports, so it passes only by a rule that names none"),
        (true, "a \"packet too big\" error reaches the device whatever it quotes"),
        (
            has(&reads_names),
            "names are bound by `limen serve` just after the answer, so a first packet may be lost; without it they match nothing",
        ),
        (has(&reads_identity), "a manufacturer's devices are those that were known when the rules were written"),
        (
            is_iptables,
            "frames that are not IP, and those that the gateway's packet sockets send or take, are not filtered",
        ),
        (is_iptables, "packets to a device are told by its address, so those to an address that is not yet known pass"),
        (is_iptables, "IPv4 and IPv6 are loaded one after the other, and have a limit each"),
        (is_iptables && limits_bytes, "bytes are limited by the second, with one burst after each idle period"),
        (
            is_iptables && reads_macs,
            "a peer's MAC address is not seen, unless it is a group's: a rule that needs it drops, and never allows",
        ),
    ];
    all.into_iter().filter_map(|(applies, difference)| applies.then_some(difference)).collect()
}
