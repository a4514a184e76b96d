//! Entries as an RFC 8520 file.

use ipnet::IpNet;
use serde_json::{Map, Value, json};

use super::entries::{Entry, Peer, Service};
use super::rates::Rate;
use crate::Direction;
use crate::model::dns::PORT;
use crate::packet::{ICMP, ICMPV6, IPV4, IPV6, TCP, UDP};

/// Builds the MUD file. Its rules are in the order of the entries, if those are sorted.
pub fn write(entries: &[Entry], rates: &[Option<Rate>], url: &str, updated: &str, about: &str) -> Value {
    let mut mud = json!({
        "mud-version": 1, "mud-url": url, "last-update": updated, "cache-validity": 48, "is-supported": true, "systeminfo": about,
    });
    let mut lists = Vec::new();
    let mut numbered = entries.iter().enumerate().peekable();
    while let Some(&(_, first)) = numbered.peek() {
        let is_alike =
            |(_, entry): &(usize, &Entry)| (entry.direction, entry.ethertype) == (first.direction, first.ethertype);
        let aces = std::iter::from_fn(|| numbered.next_if(is_alike))
            .map(|(number, entry)| ace(entry, rates.get(number).copied().flatten()));
        let kind = family(first).unwrap_or("eth");
        let side = side(first);
        let name = if kind == "eth" { format!("{side}-{:04x}", first.ethertype) } else { format!("{side}-{kind}") };
        let references = &mut mud[format!("{side}-device-policy")]["access-lists"]["access-list"];
        *references = references.as_array().into_iter().flatten().cloned().chain([json!({ "name": name })]).collect();
        lists.push(
            json!({ "name": name, "type": format!("{kind}-acl-type"), "aces": { "ace": aces.collect::<Vec<_>>() } }),
        );
    }
    json!({ "ietf-mud:mud": mud, "ietf-access-control-list:acls": { "acl": lists } })
}

fn family(entry: &Entry) -> Option<&'static str> {
    [(IPV4, "ipv4"), (IPV6, "ipv6")]
        .into_iter()
        .find(|known| known.0 == u32::from(entry.ethertype))
        .map(|known| known.1)
}

fn side(entry: &Entry) -> &'static str {
    if entry.direction == Direction::FromDevice { "from" } else { "to" }
}

fn transport(entry: &Entry) -> Option<&'static str> {
    let known = [(TCP, "tcp"), (UDP, "udp"), (ICMP, "icmp"), (ICMPV6, "icmp")];
    known.into_iter().find(|known| Some(known.0) == entry.protocol.map(u32::from)).map(|known| known.1)
}

/// Names an entry for what it matches, so that the name stays the same when the file is learned again. YANG allows 64
/// characters.
fn name(entry: &Entry) -> String {
    let peer = match &entry.peer {
        Peer::Name(name) => name.clone(),
        Peer::Address(address) => address.to_string().replace(':', "_"),
        Peer::Gateway => "gateway".into(),
        Peer::Local => "local".into(),
    };
    let protocol = transport(entry).map(String::from).or(entry.protocol.map(|number| format!("protocol-{number}")));
    let protocol = protocol.unwrap_or_else(|| format!("{:04x}", entry.ethertype))
        + if family(entry) == Some("ipv6") { "6" } else { "" };
    let service = match entry.service {
        Service::Any => String::new(),
        Service::Lookup => "-lookup".into(),
        Service::Icmp(kind) => format!("-{kind}"),
        Service::Ports { peer_is_server, first, .. } => format!("-{}{first}", if peer_is_server { "" } else { "own-" }),
    };
    let tail = format!("-{protocol}{service}-{}", if entry.direction == Direction::FromDevice { "out" } else { "in" });
    match 64 - tail.len() {
        room if peer.len() <= room => peer + &tail,
        room => format!("{}-{:04x}{tail}", &peer[..room - 5], crate::netfilter::fingerprint([&peer]) as u16),
    }
}

fn ace(entry: &Entry, rate: Option<Rate>) -> Value {
    let mut matches = Value::Object(Map::new());
    let from_device = entry.direction == Direction::FromDevice;
    let (short, long) = if from_device { ("dst", "destination") } else { ("src", "source") };
    match family(entry) {
        Some(family) => matches[family]["protocol"] = json!(entry.protocol),
        // Any length stands for 802.3 frames, and this is the one that other tools write.
        None => matches["eth"]["ethertype"] = json!(if entry.ethertype == 0 { 6 } else { entry.ethertype }),
    }
    let family = family(entry).unwrap_or_default();
    match &entry.peer {
        Peer::Name(name) => matches[family][format!("ietf-acldns:{short}-dnsname")] = json!(name),
        Peer::Address(address) => matches[family][format!("{long}-{family}-network")] = json!(IpNet::from(*address)),
        Peer::Gateway => matches["ietf-mud:mud"]["controller"] = json!("urn:ietf:params:mud:gateway"),
        Peer::Local => matches["ietf-mud:mud"]["local-networks"] = json!([null]),
    }
    let transport = transport(entry).unwrap_or_default();
    match entry.service {
        Service::Any => {}
        Service::Lookup => {
            matches["ietf-mud:mud"]["controller"] = json!("urn:ietf:params:mud:dns");
            matches["udp"]["destination-port"] = json!({ "operator": "eq", "port": PORT });
        }
        Service::Icmp(kind) => matches["icmp"]["type"] = json!(kind),
        Service::Ports { peer_is_server, was_opened, first, last } => {
            matches[transport][if peer_is_server == from_device { "destination-port" } else { "source-port" }] =
                if first == last {
                    json!({ "operator": "eq", "port": first })
                } else {
                    json!({ "lower-port": first, "upper-port": last })
                };
            if was_opened {
                matches[transport]["ietf-mud:direction-initiated"] =
                    json!(if peer_is_server { "from-device" } else { "to-device" });
            }
        }
    }
    let mut actions = json!({ "forwarding": "accept" });
    if let Some([packets, bytes]) = rate {
        actions["packet-rate"] = json!(format!("{packets}/minute"));
        actions["byte-rate"] = json!(format!("{bytes}b/minute"));
    }
    json!({ "name": name(entry), "matches": matches, "actions": actions })
}
