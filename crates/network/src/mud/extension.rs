//! Limen's extension of MUD, for what RFC 8520 cannot say. `yang/limen-mud.yang` is its module.
//!
//! A manager must ignore what it does not understand. So the extension adds no condition to an entry, which ignoring it
//! would widen: it has rules of its own, which only allow.

use std::collections::BTreeSet;

use ipnet::IpNet;
use limen_policy::document::{Node, Object, Read};
use limen_policy::{Limit, Ranges, Rule, Settings, Type, Unit, parse_value};
use serde_json::{Value, json};

use super::actions::limit;
use super::matches::marker;
use crate::address::UNIQUE_LOCAL;
use crate::allowance::{Allowance, Peers, Protocol};
use crate::fields::{QUERIES, ROUTES, name_or_pattern};
use crate::{Direction, parse_prefix};

pub const MODULE: &str = "limen-mud";

const DIRECTIONS: [(&str, Direction); 2] = [("from-device", Direction::FromDevice), ("to-device", Direction::ToDevice)];
const PROTOCOLS: [(&str, Protocol); 3] = [("tcp", Protocol::Tcp), ("udp", Protocol::Udp), ("ping", Protocol::Ping)];
const CLASSES: [(&str, Peers); 4] =
    [("gateway", Peers::Gateway), ("neighbour", Peers::Neighbours), ("group", Peers::Group), ("public", Peers::Public)];
pub const RATES: [(&str, Unit); 4] = [
    ("packet-rate", Unit::Events),
    ("byte-rate", Unit::Bytes),
    ("connection-rate", Unit::Connections),
    ("peer-rate", Unit::Peers),
];
const MEMBERS: [&str; 10] = [
    "direction",
    "reply",
    "protocol",
    "ports",
    "names",
    "networks",
    "mac-addresses",
    "class",
    "connection-rate",
    "peer-rate",
];

/// Reads the lists that are statements in the language.
pub fn settings(mud: &mut Object<'_>) -> Read<Settings> {
    let mut settings = Settings::new();
    for (name, parse) in [(QUERIES, name_or_pattern as fn(&str) -> _), (ROUTES, route)] {
        let all = mud.take(name)?.map(|list| values::<_, BTreeSet<_>>(list, parse)).transpose()?;
        settings.extend(all.map(|all| (name, Vec::from_iter(all).join(", "))));
    }
    Ok(settings)
}

/// A maker's file can make its device the router for a mesh, and for no part of the internet.
fn route(text: &str) -> Result<String, String> {
    match parse_prefix(text)? {
        IpNet::V6(prefix) if UNIQUE_LOCAL.contains(&prefix) => Ok(prefix.to_string()),
        _ => Err(format!("`{text}` is not within {UNIQUE_LOCAL}, to which a MUD file's routes must keep")),
    }
}

pub fn rules(mud: &mut Object<'_>) -> Read<Vec<Rule>> {
    mud.items("rule")?.into_iter().map(rule).collect()
}

fn rule(node: Node<'_>) -> Read<Rule> {
    let mut object = node.object()?;
    let name = object.require("name")?;
    object.take("description")?;
    let mut allowance = Allowance {
        name: name.text()?.into(),
        why: None,
        direction: object.take("direction")?.map(|node| one_of(node, &DIRECTIONS)).transpose()?,
        is_for_replies: object.take("reply")?.map(marker).transpose()?.is_some(),
        protocol: protocol(&mut object)?,
        ports: Ranges::default(),
        peers: peers(&mut object)?,
        limits: Vec::new(),
    };
    if let Some(ports) = object.take("ports")? {
        if !allowance.protocol.is_some_and(Protocol::has_ports) {
            return Err(ports.error("`ports` needs the protocol tcp or udp"));
        }
        allowance.ports = values(ports, port_range)?;
    }
    for (member, unit) in RATES {
        allowance.limits.extend(object.take(member)?.map(|rate| limit(rate, unit)).transpose()?.flatten());
    }
    object.finish("member", &MEMBERS)?;
    Ok(Rule { span: Some(name.span()), ..allowance.rule() })
}

fn one_of<T: Clone>(node: Node<'_>, known: &[(&str, T)]) -> Read<T> {
    let word = node.keyword()?;
    let names = Vec::from_iter(known.iter().map(|pair| pair.0));
    let unknown =
        || node.error(format!("unknown {} `{word}`", node.name)).hint(format!("use one of {}", names.join(", ")));
    known.iter().find(|pair| pair.0 == word).map(|pair| pair.1.clone()).ok_or_else(unknown)
}

/// Reads a list that has something in it. An empty one could mean nothing or anything.
fn values<T, C: FromIterator<T>>(list: Node<'_>, parse: fn(&str) -> Result<T, String>) -> Read<C> {
    if list.is_empty() {
        return Err(list.error(format!("`{}` is empty", list.name)).hint("fill it, or leave it out"));
    }
    list.list()?.into_iter().map(|item| parse(&item.text()?).map_err(|message| item.error(message))).collect()
}

fn port_range(text: &str) -> Result<(u128, u128), String> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    match [low, high].map(|port| parse_value(Type::Number(16), port.trim())) {
        [Ok((low, _)), Ok((high, _))] if low <= high => Ok((low, high)),
        _ => Err(format!("`{text}` is not a port, or a range such as `1024..65535`")),
    }
}

type Reader<T> = fn(Node<'_>) -> Read<T>;

/// Returns what one of several members says, and refuses a second.
fn choice<T>(object: &mut Object<'_>, cases: &[(&str, Reader<T>)]) -> Read<Option<T>> {
    let mut chosen: Option<(&str, T)> = None;
    for &(member, read) in cases {
        let Some(node) = object.take(member)? else { continue };
        if let Some((earlier, _)) = chosen.replace((member, read(node)?)) {
            return Err(node.error(format!("a rule takes `{earlier}` or `{member}`, and not both")));
        }
    }
    Ok(chosen.map(|chosen| chosen.1))
}

fn protocol(object: &mut Object<'_>) -> Read<Option<Protocol>> {
    choice(
        object,
        &[
            ("protocol", |node| one_of(node, &PROTOCOLS)),
            ("icmp-type", |node| Ok(Protocol::Icmp(node.number(255)? as u8))),
            ("icmpv6-type", |node| Ok(Protocol::Icmpv6(node.number(255)? as u8))),
            ("ip-protocol", |node| Ok(Protocol::Ip(node.number(255)? as u8))),
            ("ethertype", |node| Ok(Protocol::Ethernet(node.number(0xffff)? as u16))),
        ],
    )
}

fn peers(object: &mut Object<'_>) -> Read<Peers> {
    let peers = choice(
        object,
        &[
            ("names", |list| values(list, name_or_pattern).map(Peers::Names)),
            ("networks", |list| values(list, parse_prefix).map(Peers::Networks)),
            ("mac-addresses", |list| values(list, str::parse).map(Peers::Hosts)),
            ("class", |node| one_of(node, &CLASSES)),
        ],
    );
    Ok(peers?.unwrap_or(Peers::Any))
}

fn word<T: PartialEq>(known: &[(&'static str, T)], value: &T) -> Value {
    json!(known.iter().find(|pair| pair.1 == *value).map(|pair| pair.0))
}

/// A rate without its unit, which the member's name gives.
pub fn rate(limit: Limit) -> (&'static str, String) {
    let unit = if limit.unit == Unit::Bytes { Unit::Bytes } else { Unit::Events };
    (RATES[limit.unit as usize].0, Limit { unit, ..limit }.to_string())
}

/// One item of `rule`.
pub fn write(allowance: &Allowance) -> Value {
    let mut rule = json!({ "name": allowance.name });
    let ports = allowance.ports.as_slice().iter();
    let ports: Vec<_> =
        ports.map(|(low, high)| if low == high { low.to_string() } else { format!("{low}..{high}") }).collect();
    let members = [
        allowance.why.as_ref().map(|why| ("description", json!(why))),
        allowance.direction.map(|direction| ("direction", word(&DIRECTIONS, &direction))),
        allowance.is_for_replies.then(|| ("reply", json!([null]))),
        allowance.protocol.map(|protocol| match protocol {
            Protocol::Tcp | Protocol::Udp | Protocol::Ping => ("protocol", word(&PROTOCOLS, &protocol)),
            Protocol::Icmp(kind) => ("icmp-type", json!(kind)),
            Protocol::Icmpv6(kind) => ("icmpv6-type", json!(kind)),
            Protocol::Ip(number) => ("ip-protocol", json!(number)),
            Protocol::Ethernet(ethertype) => ("ethertype", json!(ethertype)),
        }),
        (!ports.is_empty()).then(|| ("ports", json!(ports))),
        match &allowance.peers {
            Peers::Any => None,
            Peers::Names(names) => Some(("names", json!(names))),
            Peers::Networks(networks) => Some(("networks", json!(networks))),
            Peers::Hosts(macs) => Some(("mac-addresses", json!(macs))),
            class => Some(("class", word(&CLASSES, class))),
        },
    ];
    let rates = allowance.limits.iter().map(|&limit| rate(limit)).map(|(member, text)| (member, json!(text)));
    for (member, value) in members.into_iter().flatten().chain(rates) {
        rule[member] = value;
    }
    rule
}
