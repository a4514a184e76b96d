//! Rules in plain words, for people who do not read the language.

use std::collections::BTreeSet;

use limen_policy::Unit;

use crate::allowance::{Allowance, Peers, Protocol};
use crate::learn::examples;
use crate::{Direction, Mac};

#[rustfmt::skip]
const SERVICES: [(u16, &str); 22] = [
    (22, "SSH"), (23, "telnet"), (53, "DNS"), (80, "the web"), (123, "the time"), (161, "SNMP"), (443, "the secure web"),
    (445, "file sharing"), (515, "printing"), (554, "video"), (631, "printing"), (1883, "MQTT"), (1900, "discovery"),
    (3478, "STUN"), (3702, "discovery"), (5353, "discovery"), (5540, "Matter"), (5683, "CoAP"), (7000, "AirPlay"),
    (8009, "casting"), (8883, "MQTT"), (9100, "printing"),
];

/// As in `reach api.example on TCP port 443 (the secure web)`. `name` gives what a host is called.
pub fn describe(allowance: &Allowance, name: &dyn Fn(Mac) -> String) -> String {
    let peers = match &allowance.peers {
        Peers::Names(names) => examples(
            names
                .iter()
                .map(|name| name.strip_prefix("*.").map_or(name.clone(), |parent| format!("any name below {parent}"))),
        ),
        Peers::Networks(networks) => {
            examples(networks.iter().map(|network| match network.prefix_len() == network.max_prefix_len() {
                true => network.addr().to_string(),
                false => network.to_string(),
            }))
        }
        Peers::Hosts(macs) => examples(macs.iter().map(|&mac| name(mac))),
        Peers::Gateway => "the gateway".into(),
        Peers::Neighbours => "any device on your network".into(),
        Peers::Group => "everyone on your network at once".into(),
        Peers::Public => "any address on the internet".into(),
        Peers::Any => "the network".into(),
    };
    let verb = match allowance.direction {
        Some(Direction::FromDevice) => "reach",
        Some(Direction::ToDevice) => "be reached by",
        None => "reach and be reached by",
    };
    let limit = |unit| allowance.limits.iter().find(|limit| limit.unit == unit);
    let bound = match (limit(Unit::Peers), limit(Unit::Events)) {
        (Some(peers), _) => format!(", at a limited rate and at most {} addresses a day", peers.amount),
        (None, Some(_)) => ", at a limited rate".into(),
        (None, None) => String::new(),
    };
    format!("{verb} {peers}{}{bound}", service(allowance))
}

fn service(allowance: &Allowance) -> String {
    let ports = allowance.ports.as_slice();
    let protocol = match allowance.protocol {
        None if ports.is_empty() => return String::new(),
        None => String::new(),
        Some(Protocol::Tcp) => "TCP ".into(),
        Some(Protocol::Udp) => "UDP ".into(),
        Some(Protocol::Ping) => return " with pings".into(),
        Some(Protocol::Ethernet(0)) => return " to say that it has joined".into(),
        Some(other) => return format!(" by {other}"),
    };
    let port = |&(low, high): &(u128, u128)| match SERVICES.iter().find(|service| u128::from(service.0) == low) {
        _ if high == u16::MAX.into() && low < high => format!("{low} and up"),
        _ if low < high => format!("{low} to {high}"),
        Some((_, purpose)) => format!("{low} ({purpose})"),
        None => low.to_string(),
    };
    match ports {
        [] => format!(" by {}", protocol.trim_end()),
        [(low, high)] if low == high => format!(" on {protocol}port {}", port(&ports[0])),
        _ => format!(" on {protocol}ports {}", examples(ports.iter().map(port))),
    }
}

/// `None` if there are none.
pub fn describe_lookups(names: &BTreeSet<String>) -> Option<String> {
    (!names.is_empty()).then(|| format!("look up {}", examples(names)))
}
