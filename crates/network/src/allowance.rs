//! A rule that allows one kind of traffic with some peers. The learner writes these, in the language or as MUD.

use std::collections::BTreeSet;
use std::fmt;

use ipnet::IpNet;
use limen_policy::{Action, Expr, Limit, Outcome, Ranges, Rule};
use serde::{Deserialize, Serialize};

use crate::address::{IPV4_FIRST, IPV4_LAST, networks};
use crate::fields::id;
use crate::{Direction, Mac};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Protocol {
    Tcp,
    Udp,
    Ping,
    /// Another type of ICMP.
    Icmp(u8),
    Icmpv6(u8),
    /// Another protocol over IP.
    Ip(u8),
    /// Frames that are not IP, by their ethertype. It is 0 for LLC.
    Ethernet(u16),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Peers {
    Any,
    /// Names and patterns.
    Names(BTreeSet<String>),
    Networks(BTreeSet<IpNet>),
    /// Hosts on the link, at whatever addresses they have.
    Hosts(BTreeSet<Mac>),
    Gateway,
    Neighbours,
    Group,
    Public,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Allowance {
    pub name: String,
    /// The evidence, where the rule allows more than was seen.
    pub why: Option<String>,
    /// The way that the packets go. `None` is both.
    pub direction: Option<Direction>,
    pub is_for_replies: bool,
    /// `None` is any.
    pub protocol: Option<Protocol>,
    /// The destination ports of TCP or UDP. None stands for any.
    pub ports: Ranges,
    pub peers: Peers,
    pub limits: Vec<Limit>,
}

impl fmt::Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tcp => write!(f, "tcp"),
            Self::Udp => write!(f, "udp"),
            Self::Ping => write!(f, "ping"),
            Self::Icmp(kind) => write!(f, "icmp-{kind}"),
            Self::Icmpv6(kind) => write!(f, "icmpv6-{kind}"),
            Self::Ip(number) => write!(f, "protocol-{number}"),
            Self::Ethernet(0) => write!(f, "llc"),
            Self::Ethernet(ethertype) => write!(f, "ethertype-{ethertype:04x}"),
        }
    }
}

impl Protocol {
    pub fn has_ports(self) -> bool {
        matches!(self, Self::Tcp | Self::Udp)
    }

    fn condition(self, ports: &Ranges) -> Expr {
        let equals = |field, value: u16| Expr::number_in(id(field), Ranges::one(value.into()));
        match self {
            Self::Tcp | Self::Udp if !ports.as_slice().is_empty() => {
                Expr::number_in(id(&format!("{self}.dstport")), ports.clone())
            }
            Self::Tcp | Self::Udp | Self::Ping | Self::Ethernet(0) => flag(&self.to_string()),
            Self::Icmp(kind) => equals("icmp.type", kind.into()),
            Self::Icmpv6(kind) => equals("icmpv6.type", kind.into()),
            Self::Ip(number) => Expr::any(["ip.proto", "ipv6.nxt"].map(|field| equals(field, number.into()))),
            Self::Ethernet(ethertype) => equals("eth.type", ethertype),
        }
    }
}

fn flag(name: &str) -> Expr {
    Expr::Field(id(name))
}

fn way(direction: Direction) -> Expr {
    flag(if direction == Direction::FromDevice { "from_device" } else { "to_device" })
}

impl Peers {
    /// Each of a list by itself, or else the class.
    pub fn each(&self) -> Vec<Self> {
        match self {
            Self::Names(names) => names.iter().map(|name| Self::Names([name.clone()].into())).collect(),
            Self::Networks(networks) => networks.iter().map(|&network| Self::Networks([network].into())).collect(),
            Self::Hosts(macs) => macs.iter().map(|&mac| Self::Hosts([mac].into())).collect(),
            class => vec![class.clone()],
        }
    }

    fn condition(&self, direction: Option<Direction>) -> Expr {
        let end = if direction == Some(Direction::ToDevice) { "src" } else { "dst" };
        match self {
            Self::Networks(_) | Self::Hosts(_) if direction.is_none() => Expr::any(
                [Direction::FromDevice, Direction::ToDevice]
                    .map(|one| Expr::all([way(one), self.condition(Some(one))])),
            ),
            Self::Any => Expr::Const(true),
            Self::Names(names) => Expr::text_in(id("peer.name"), names.iter().map(String::as_str)),
            Self::Networks(prefixes) => {
                let all = networks(prefixes);
                let ipv6 = all.without(&Ranges::between(IPV4_FIRST, IPV4_LAST));
                let families = [("ip", all.window(IPV4_FIRST, IPV4_LAST)), ("ipv6", ipv6)].into_iter();
                let used = families.filter(|(_, set)| !set.as_slice().is_empty());
                Expr::any(used.map(|(family, set)| Expr::number_in(id(&format!("{family}.{end}")), set)))
            }
            // Without `peer.local`, the host could serve as a router.
            Self::Hosts(macs) => Expr::all([
                Expr::number_in(id(&format!("eth.{end}")), macs.iter().map(|mac| u128::from(mac.0)).collect()),
                flag("peer.local"),
            ]),
            Self::Gateway => flag("peer.gateway"),
            Self::Neighbours => flag("peer.neighbour"),
            Self::Group => flag("peer.group"),
            Self::Public => flag("peer.public"),
        }
    }
}

impl Allowance {
    /// An unnamed rule for the packets with which one side opens connections, and goes on in them.
    pub fn new(direction: Direction, protocol: Protocol, ports: Ranges, peers: Peers) -> Self {
        let (direction, protocol) = (Some(direction), Some(protocol));
        Self { name: String::new(), is_for_replies: false, direction, protocol, ports, peers, ..Self::replies() }
    }

    pub fn replies() -> Self {
        Self {
            name: "replies".into(),
            why: None,
            direction: None,
            is_for_replies: true,
            protocol: None,
            ports: Ranges::default(),
            peers: Peers::Any,
            limits: Vec::new(),
        }
    }

    pub fn rule(&self) -> Rule {
        let parts = [
            self.direction.map(way),
            self.is_for_replies.then(|| flag("reply")),
            self.protocol.map(|protocol| protocol.condition(&self.ports)),
            Some(self.peers.condition(self.direction)),
        ];
        let mut limits = self.limits.clone();
        limits.sort_unstable();
        Rule {
            name: Some(self.name.clone()),
            outcome: Outcome { limits, ..Action::ALLOW.into() },
            kinds: 1,
            condition: Expr::all(parts.into_iter().flatten()),
            span: None,
        }
    }
}
