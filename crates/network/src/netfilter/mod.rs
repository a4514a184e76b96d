//! nftables and iptables, for kernels without BPF. They mean nearly what the datapath does, and
//! [`differences`] says where they do not.
//!
//! `terms` breaks conditions up, `plan` makes a device's chains of those, `nft` and `iptables` write
//! them out. `questions` has the names that a sealed device may look up.

pub mod iptables;
pub mod nft;
mod plan;
mod questions;
mod terms;

use std::collections::BTreeSet;
use std::fmt;
use std::net::IpAddr;

use limen_error::{Error, Result};
use limen_policy::{Refusal, Span, Unit};
use plan::Plan;
pub(crate) use plan::fingerprint;
pub use plan::{BINDING_SECONDS, aliases_chain, device_of, prefix};
use serde::{Deserialize, Serialize};

use crate::confinement::{reads_identity, reads_names};
use crate::fields::id;
use crate::names::NameSet;
use crate::{Confinement, Layer, Mac, builtin};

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

/// Another host, as the rules about manufacturers, models and MAC addresses see it.
#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub struct Peer {
    pub mac: Mac,
    /// The MUD URL, if it is a confined device that has one.
    pub url: Option<String>,
    pub addresses: Vec<IpAddr>,
}

/// What sends frames to the devices' chains.
pub struct Hooks<'a> {
    pub interfaces: Vec<Interface>,
    pub devices: Vec<(Mac, &'a [IpAddr])>,
    /// The devices that may send from any address but those that are `taken`.
    pub exempt: Vec<Mac>,
    pub taken: BTreeSet<IpAddr>,
    /// For nftables: the kernel can answer a refused lookup.
    pub can_reject: bool,
    /// For iptables: the chains that the same script declares.
    pub chains: BTreeSet<String>,
}

/// An interface whose name neither tool reads as syntax, since it goes into rules as it is.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub struct Interface {
    name: String,
    is_closed: bool,
}

impl Interface {
    pub fn new(name: &str, is_closed: bool) -> Result<Self> {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte);
        if (1..16).contains(&name.len()) && name.bytes().all(is_plain) && !name.starts_with('-') {
            return Ok(Self { name: name.into(), is_closed });
        }
        Err(Error::input(format!(
            "`{name}` cannot be an interface in a rule: use up to 15 letters, digits, `-`, `_` and `.`"
        )))
    }
}

/// Limen's chains and sets in the kernel, by name.
#[derive(Default)]
pub struct Inventory {
    pub chains: BTreeSet<String>,
    pub sets: BTreeSet<String>,
}

/// One device's chains and sets, in a tool's language.
#[derive(Default, Serialize, Deserialize)]
pub struct Ruleset {
    pub text: String,
    /// For iptables: the chains that the text declares.
    pub chains: Vec<String>,
    /// For nftables: the sets that are to keep their elements.
    pub kept_sets: Vec<String>,
    pub naming: Naming,
    pub is_exempt: bool,
}

/// What the answers to a device's lookups mean for its rules.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Naming {
    /// Every name and pattern in its policies. A name that it is told counts as the one that covers it most closely.
    pub names: BTreeSet<String>,
    pub sets: Vec<NamedSet>,
    /// If its DNS is sealed, the names and patterns whose aliases it may look up.
    pub sealed_to: Option<BTreeSet<String>>,
}

/// A set of the addresses of some names. In nftables it is one for each version of IP, with `-4` or `-6` after its name.
#[derive(Clone, Serialize, Deserialize)]
pub struct NamedSet {
    pub name: String,
    pub names: BTreeSet<String>,
    /// Less gets through where the peer is in it, so it must forget no address.
    pub can_drop: bool,
}

impl NamedSet {
    /// For a set that can drop: the set that gets the unspecified address once this one has had no room.
    pub fn overflow(&self) -> String {
        format!("{}.full", self.name)
    }

    fn abbreviated(&self) -> String {
        let shown: Vec<_> = self.names.iter().take(8).map(String::as_str).collect();
        format!("{}{}", shown.join(", "), if self.names.len() > shown.len() { " and more" } else { "" })
    }
}

/// A test that a tool lacks.
struct Untestable {
    layer: usize,
    span: Option<Span>,
    what: String,
}

impl Tool {
    /// Refuses what this tool cannot test. `burst` is in packets, and by default a limit's whole amount.
    pub fn ruleset(
        self,
        confinement: &Confinement,
        mac: Option<Mac>,
        peers: &[Peer],
        burst: Option<u32>,
    ) -> Result<Ruleset, Refusal> {
        let plan = Plan::new(self, confinement, mac, peers)?;
        let (text, chains, kept_sets) = match self {
            Self::Nftables => (nft::device(&plan, burst), Vec::new(), nft::kept_sets(&plan)),
            Self::Iptables => (iptables::device(&plan, burst), iptables::chain_names(&plan), Vec::new()),
        };
        let text = text
            .map_err(|Untestable { layer, span, what }| plan::refuse(&confinement.layers[layer], self, span, &what))?;
        let as_text = |names: &NameSet| names.iter().map(|name| String::from_utf8_lossy(name).into()).collect();
        let sealed_to = plan.seal.and(confinement.lookups.as_ref()).map(|lookups| as_text(&lookups.names));
        let naming = Naming { names: as_text(&confinement.names), sets: plan.sets, sealed_to };
        Ok(Ruleset { text, chains, kept_sets, naming, is_exempt: confinement.is_exempt })
    }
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
    let interfaces = interfaces.iter().map(|name| Interface::new(name, false)).collect::<Result<_>>()?;
    let peer = |&mac| Peer { mac, url: layer.policy.settings.get("url").cloned(), addresses: layer.addresses.clone() };
    let peers: Vec<_> = devices.iter().map(peer).collect();
    let confinement = Confinement::new(vec![layer.clone()])?;
    let mut text = String::new();
    if devices.is_empty() {
        text = tool.ruleset(&confinement, None, &peers, burst)?.text;
    }
    for &mac in devices {
        text += &tool.ruleset(&confinement, Some(mac), &peers, burst)?.text;
    }
    let devices = devices.iter().map(|&mac| (mac, &layer.addresses[..])).collect();
    let hooks = Hooks {
        interfaces,
        devices,
        exempt: Vec::new(),
        taken: BTreeSet::new(),
        can_reject: false,
        chains: BTreeSet::new(),
    };
    let nothing = Inventory::default();
    Ok(match tool {
        Tool::Nftables => {
            format!("# For `nft -f`. It replaces the table whole.\nadd table {0}\ndelete table {0}\n", nft::TABLE)
                + &nft::script(&nothing, &text, &hooks, true)
        }
        Tool::Iptables => {
            let heading = "# For both `iptables-restore --noflush` and `ip6tables-restore --noflush`.\n\
                # To load it a second time, leave out the two lines that start with -I.\n";
            String::from(heading) + &iptables::script(&nothing, &text, &hooks, &iptables::JUMPS)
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
    let reads_replies = has(&|rule| rule.condition.fields().contains(&id("reply")));
    let is_sealed =
        layer.is_none_or(|layer| Confinement::new(vec![layer.clone()]).is_ok_and(|one| one.lookups.is_some()));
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
            "names are bound by `limen serve` just after the answer, so a first packet may be judged without them; without it they match nothing",
        ),
        (is_sealed, "sealed DNS refuses all DNS over TCP, and allows an alias only once `limen serve` has seen it"),
        (
            is_iptables && is_sealed,
            "a refused lookup gets no answer, and the `*` of a pattern stands for at most four labels",
        ),
        (is_iptables && reads_replies, "an answer to a multicast or broadcast question is no `reply`"),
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
            "a peer's MAC address is not seen, unless it is a group's: a rule on one allows only the addresses that the daemon knows that host to have, and drops whatever the address is",
        ),
    ];
    all.into_iter().filter_map(|(applies, difference)| applies.then_some(difference)).collect()
}
