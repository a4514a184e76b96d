//! What the datapath says about a frame.

use std::borrow::Cow;
use std::fmt;
use std::net::IpAddr;

use limen_policy::{Limit, Rule, Unit};
use serde::{Deserialize, Serialize};

use crate::address::to_ip;
use crate::layout::{self, Outcome};
use crate::packet::{ICMP, ICMPV6, IPV4, IPV6, TCP, UDP};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Direction {
    FromDevice = layout::FROM_DEVICE as isize,
    ToDevice = layout::TO_DEVICE as isize,
}

impl Direction {
    pub fn opposite(self) -> Self {
        match self {
            Self::FromDevice => Self::ToDevice,
            Self::ToDevice => Self::FromDevice,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    Allowed = layout::REASON_ALLOWED as isize,
    /// A rule, or the default, says to drop it.
    Rule = layout::REASON_RULE as isize,
    Limit = layout::REASON_LIMIT as isize,
    Unreadable = layout::REASON_UNREADABLE as isize,
    Malformed = layout::REASON_MALFORMED as isize,
    SourceRoute = layout::REASON_SOURCE_ROUTE as isize,
    Fragment = layout::REASON_FRAGMENT as isize,
    Address = layout::REASON_ADDRESS as isize,
    Query = layout::REASON_QUERY as isize,
    Closed = layout::REASON_CLOSED as isize,
    /// A host without a policy used an address that is not its own.
    Spoofed = layout::REASON_SPOOFED as isize,
    /// No policy is about this frame.
    Skipped = layout::REASON_SKIPPED as isize,
}

impl Reason {
    /// The checks that no rule can override.
    pub const GUARDS: [Self; 5] = [Self::Malformed, Self::SourceRoute, Self::Fragment, Self::Address, Self::Query];

    pub fn drops(self) -> bool {
        !matches!(self, Self::Allowed | Self::Skipped)
    }

    /// Returns the name under which a check is reported, if the reason is a check and not a rule.
    pub fn guard(self) -> Option<&'static str> {
        match self {
            Self::Malformed => Some("builtin.malformed"),
            Self::SourceRoute => Some("builtin.source-route"),
            Self::Fragment => Some("builtin.fragment"),
            Self::Address => Some("builtin.address"),
            Self::Query => Some("builtin.listed-queries"),
            Self::Closed => Some("builtin.closed"),
            Self::Spoofed => Some("builtin.spoofed"),
            Self::Allowed | Self::Rule | Self::Limit | Self::Unreadable | Self::Skipped => None,
        }
    }

    /// Describes the reason. `rule` is the deciding rule's name, or `None` if the default decided.
    pub fn explain(self, rule: Option<&str>) -> String {
        let named = rule.unwrap_or_default();
        match self {
            Self::Allowed | Self::Skipped => "not dropped".into(),
            Self::Rule if rule.is_none() => "no rule allows it".into(),
            Self::Rule => format!("dropped by `{named}`"),
            Self::Limit => format!("over the limit of `{named}`"),
            Self::Unreadable => {
                format!("`{named}` needs the peer's names, and there were too many to keep")
            }
            Self::Malformed => "malformed".into(),
            Self::SourceRoute => "source-routed".into(),
            Self::Fragment => "a fragment with no allowed first fragment".into(),
            Self::Address => "the device used or claimed an address that is not its own".into(),
            Self::Query => "a lookup of a name that the policy lacks; `any-queries` allows those".into(),
            Self::Closed => "the interface is closed to unknown devices".into(),
            Self::Spoofed => "a host without a policy used a confined device's address, or the DHCP server's".into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Verdict {
    pub reason: Reason,
    /// The policy that dropped the frame, or else the last one.
    pub layer: usize,
    /// A place among that policy's effective rules; one past the end is its default.
    pub rule: usize,
}

impl From<Reason> for Verdict {
    fn from(reason: Reason) -> Self {
        Self { reason, layer: 0, rule: 0 }
    }
}

impl From<Outcome> for Verdict {
    fn from(outcome: Outcome) -> Self {
        let decided = [Reason::Allowed, Reason::Rule, Reason::Limit, Reason::Unreadable];
        let is_it = |reason: &Reason| *reason as u32 == outcome.reason;
        match decided.into_iter().find(is_it) {
            Some(reason) => Self { reason, layer: outcome.layer as usize, rule: outcome.rule as usize },
            None => Reason::GUARDS
                .into_iter()
                .chain([Reason::Closed, Reason::Spoofed])
                .find(is_it)
                .unwrap_or(Reason::Skipped)
                .into(),
        }
    }
}

/// What one rule has decided.
#[derive(Clone, Serialize, Deserialize)]
pub struct RuleCount {
    /// The rule's name, or `None` for the default.
    pub rule: Option<String>,
    pub action: Cow<'static, str>,
    pub builtin: bool,
    /// The packets that matched, dropped or not.
    pub packets: u64,
    pub bytes: u64,
    /// The packets that were dropped, or under `--monitor` would have been.
    pub dropped: u64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub limits: Vec<Usage>,
}

/// The addresses that a device was told for a name.
#[derive(Clone, Serialize, Deserialize)]
pub struct NameStatus {
    pub name: String,
    pub addresses: Vec<IpAddr>,
}

/// Traffic against a limit.
#[derive(Clone, Serialize, Deserialize)]
pub struct Usage {
    pub in_bytes: bool,
    /// `connections` or `peers`, if it counts those and not packets or bytes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub of: Option<Cow<'static, str>>,
    pub amount: u64,
    pub seconds: u64,
    /// The traffic in the present window, or in a capture's busiest, drops included. `None` if unknown.
    pub used: Option<u64>,
}

impl RuleCount {
    /// One for each rule of an effective policy, and last its default, with nothing counted yet.
    pub fn blanks(policy: &limen_policy::Policy) -> Vec<Self> {
        let blank = |rule, action: &'static str, builtin, limits| Self {
            rule,
            action: action.into(),
            builtin,
            packets: 0,
            bytes: 0,
            dropped: 0,
            limits,
        };
        let usage = |limit: &Limit| Usage {
            in_bytes: limit.unit == Unit::Bytes,
            of: match limit.unit {
                Unit::Events | Unit::Bytes => None,
                Unit::Connections => Some("connections".into()),
                Unit::Peers => Some("peers".into()),
            },
            amount: limit.amount,
            seconds: limit.period as u64,
            used: None,
        };
        let rules = policy.rules.iter().map(|Rule { name, outcome, span, .. }| {
            blank(name.clone(), outcome.action.name, span.is_none(), outcome.limits.iter().map(usage).collect())
        });
        let default = if crate::builtin::allows_by_default(policy) { "allow" } else { "drop" };
        rules.chain([blank(None, default, false, Vec::new())]).collect()
    }
}

/// A frame, as far as people tell one conversation from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Flow {
    pub direction: Direction,
    pub ethertype: u16,
    pub protocol: Option<u8>,
    pub peer: Option<IpAddr>,
    pub peer_port: Option<u16>,
    pub device_port: Option<u16>,
    pub icmp_type: Option<u8>,
}

impl Flow {
    /// Reads a flow from the datapath's words. `transport` is `None` where the header is missing or unsound.
    pub fn new(direction: Direction, kind: u32, transport: Option<u32>, peer: u128) -> Self {
        let (ethertype, protocol) = (kind >> 8, kind & 0xff);
        let is_ip = matches!(ethertype, IPV4 | IPV6);
        let ports = transport.filter(|_| matches!(protocol, TCP | UDP)).map(|word| [(word >> 16) as u16, word as u16]);
        let icmp = transport.filter(|_| matches!((ethertype, protocol), (IPV4, ICMP) | (IPV6, ICMPV6)));
        Self {
            direction,
            ethertype: ethertype as u16,
            protocol: is_ip.then_some(protocol as u8),
            peer: is_ip.then(|| to_ip(peer)),
            peer_port: ports.map(|ports| ports[1 - direction as usize]),
            device_port: ports.map(|ports| ports[direction as usize]),
            icmp_type: icmp.map(|word| (word >> 24) as u8),
        }
    }
}

impl fmt::Display for Flow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.protocol.map(u32::from), self.ethertype) {
            (Some(TCP), _) => write!(f, "tcp"),
            (Some(UDP), _) => write!(f, "udp"),
            (Some(ICMP | ICMPV6), _) => write!(f, "icmp"),
            (Some(protocol), _) => write!(f, "protocol {protocol}"),
            (None, 0x0806) => write!(f, "arp"),
            (None, 0) => write!(f, "frame"),
            (None, ethertype) => write!(f, "ethertype {ethertype:#06x}"),
        }?;
        self.icmp_type.map_or(Ok(()), |number| write!(f, " type {number}"))?;
        let port = |port: Option<u16>| port.map(|port| format!(":{port}")).unwrap_or_default();
        let device = format!("device{}", port(self.device_port));
        let peer = match self.peer {
            Some(IpAddr::V6(ip)) if self.peer_port.is_some() => {
                format!("[{ip}]{}", port(self.peer_port))
            }
            Some(ip) => format!("{ip}{}", port(self.peer_port)),
            None => "link".into(),
        };
        if self.direction == Direction::FromDevice {
            write!(f, " {device} > {peer}")
        } else {
            write!(f, " {peer} > {device}")
        }
    }
}
