//! Writes rules as a MUD file: with Limen's extension, so that they mean the same, or as RFC 8520 alone.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use ipnet::Ipv6Net;
use limen_policy::{Diagnostic, Refusal, Source};
use serde_json::{Value, json};

use super::extension::{self, MODULE};
use crate::Direction;
use crate::allowance::{Allowance, Peers, Protocol};
use crate::names::is_pattern;

/// The RFC needs an entry for each peer, port and version of IP. Past so many, the extension's one rule is used.
const MAX_ENTRIES: usize = 1_000;
const FAMILIES: [&str; 2] = ["ipv4", "ipv6"];

pub struct Heading {
    pub url: String,
    pub updated: String,
    pub about: String,
}

/// What a file is to allow.
pub struct Grants<'a> {
    pub allowances: Vec<&'a Allowance>,
    pub queries: &'a BTreeSet<String>,
    pub routes: &'a BTreeSet<Ipv6Net>,
}

/// The access lists, by direction and type.
#[derive(Default)]
struct Lists {
    entries: BTreeMap<(Direction, String), Vec<Value>>,
    count: usize,
}

/// The RFC's entries hold what they can state exactly, so that other managers get that much.
pub fn extended(heading: &Heading, grants: Grants<'_>) -> String {
    let (mut lists, mut rest) = (Lists::default(), Vec::new());
    // Entries come before the extension's rules, so none may pass a rule with a limit that could match the same.
    let mut limited = BTreeSet::new();
    for &allowance in &grants.allowances {
        if !allowance.limits.is_empty() {
            limited.insert(allowance.direction);
        }
        let is_free = !limited.contains(&None) && !limited.contains(&allowance.direction);
        match (allowance.direction, exact_entries(allowance)) {
            (Some(direction), Some(count)) if is_free && lists.count + count <= MAX_ENTRIES => {
                lists.add(allowance, direction, false);
            }
            _ => rest.push(allowance),
        }
    }
    let mut file = lists.file(heading);
    add_extension(&mut file["ietf-mud:mud"], &Grants { allowances: rest, ..grants });
    format!("{file:#}\n")
}

/// Each rule gets entries for its replies too. The rules have no patterns, and no class but the gateway and neighbours.
pub fn plain(heading: &Heading, allowances: &[Allowance]) -> String {
    let mut lists = Lists::default();
    for allowance in allowances {
        let direction = allowance.direction.unwrap_or(Direction::FromDevice);
        lists.add(allowance, direction, true);
        let is_for_group =
            matches!(&allowance.peers, Peers::Networks(all) if all.iter().all(|net| net.addr().is_multicast()));
        if matches!(allowance.protocol, Some(Protocol::Tcp | Protocol::Udp | Protocol::Ping)) && !is_for_group {
            lists.add(allowance, direction.opposite(), true);
        }
    }
    format!("{:#}\n", lists.file(heading))
}

/// Adds rules to a MUD file that Limen reads, and keeps all that it has.
pub fn extend(source: &Arc<Source>, grants: Grants<'_>, updated: &str) -> Result<String, Refusal> {
    if grants.allowances.is_empty() && grants.queries.is_empty() && grants.routes.is_empty() {
        return Ok(source.text.clone());
    }
    let mut file: Value = serde_json::from_str(&source.text).map_err(|error| {
        let error =
            Diagnostic::error(None, format!("rewriting this would lose something, as it is not plain JSON: {error}"));
        Refusal::new(source, error.hint("take out its comments, or update what `limen show` makes of it"))
    })?;
    let mud = member(&mut file, "ietf-mud:mud");
    *member(mud, "last-update") = json!(updated);
    add_extension(mud, &grants);
    Ok(format!("{file:#}\n"))
}

/// A member, under whichever of its spellings the object has.
fn member<'a>(object: &'a mut Value, name: &str) -> &'a mut Value {
    let bare = |name: &str| name.trim().rsplit(':').next().unwrap_or_default().to_ascii_lowercase();
    let spelled = object.as_object().and_then(|members| members.keys().find(|key| bare(key) == bare(name)).cloned());
    &mut object[spelled.as_deref().unwrap_or(name)]
}

fn add_extension(mud: &mut Value, grants: &Grants<'_>) {
    let additions = [
        ("extensions".into(), vec![json!(MODULE)]),
        (format!("{MODULE}:rule"), grants.allowances.iter().map(|allowance| extension::write(allowance)).collect()),
        (format!("{MODULE}:queries"), grants.queries.iter().map(|name| json!(name)).collect()),
        (format!("{MODULE}:routes"), grants.routes.iter().map(|prefix| json!(prefix)).collect()),
    ];
    for (name, mut items) in additions.into_iter().filter(|addition| !addition.1.is_empty()) {
        let list = member(mud, &name);
        let mut known = match list.take() {
            Value::Array(items) => items,
            Value::Null => Vec::new(),
            one => vec![one],
        };
        items.retain(|item| !known.contains(item));
        known.extend(items);
        *list = known.into();
    }
}

/// How many entries say exactly what a rule does, but for its limits. `None` if none do.
fn exact_entries(allowance: &Allowance) -> Option<usize> {
    let peers = match (&allowance.peers, allowance.protocol?) {
        _ if allowance.is_for_replies => return None,
        (Peers::Any, Protocol::Ethernet(_)) => 1,
        (_, Protocol::Ip(_) | Protocol::Ethernet(_)) => return None,
        (Peers::Names(names), _) if !names.iter().any(|name| is_pattern(name.as_bytes())) => 2 * names.len(),
        (Peers::Networks(networks), _) => networks.len(),
        (Peers::Gateway, _) => 2,
        _ => return None,
    };
    Some(peers * allowance.ports.as_slice().len().max(1))
}

impl Lists {
    /// Adds the entries for the packets of a rule's connections that go one way.
    fn add(&mut self, allowance: &Allowance, direction: Direction, says_who_opens: bool) {
        let mut actions = json!({ "forwarding": "accept" });
        for &limit in allowance.limits.iter().filter(|_| Some(direction) == allowance.direction) {
            let (member, rate) = extension::rate(limit);
            actions[member] = json!(rate);
        }
        let mut all = Vec::new();
        if let Some(Protocol::Ethernet(ethertype)) = allowance.protocol {
            // Any length stands for 802.3 frames, and this is the one that other tools write.
            all.push(("eth".into(), json!({ "eth": { "ethertype": if ethertype == 0 { 6 } else { ethertype } } })));
        }
        for family in FAMILIES {
            for service in services(allowance, direction, family, says_who_opens) {
                for peer in peers(&allowance.peers, direction, family) {
                    let kind = if peer.get("eth").is_some() { format!("mixed-eth-{family}") } else { family.into() };
                    all.push((kind, merged(service.clone(), peer)));
                }
            }
        }
        let way = if Some(direction) == allowance.direction { "" } else { "-replies" };
        for (kind, matches) in all {
            let list = self.entries.entry((direction, kind)).or_default();
            // A name is a list's key, and has 64 characters at most.
            let name = format!("{:.48}{way}-{}", allowance.name, list.len() + 1);
            list.push(json!({ "name": name, "matches": matches, "actions": actions }));
            self.count += 1;
        }
    }

    fn file(self, heading: &Heading) -> Value {
        let mut mud = json!({
            "mud-version": 1, "mud-url": heading.url, "last-update": heading.updated, "cache-validity": 48,
            "is-supported": true, "systeminfo": heading.about,
        });
        let mut lists = Vec::new();
        for ((direction, kind), entries) in self.entries {
            let side = if direction == Direction::FromDevice { "from" } else { "to" };
            let name = format!("{side}-{kind}");
            let references = &mut mud[format!("{side}-device-policy")]["access-lists"]["access-list"];
            *references =
                references.as_array().into_iter().flatten().cloned().chain([json!({ "name": name })]).collect();
            lists.push(json!({ "name": name, "type": format!("{kind}-acl-type"), "aces": { "ace": entries } }));
        }
        json!({ "ietf-mud:mud": mud, "ietf-access-control-list:acls": { "acl": lists } })
    }
}

fn merged(mut matches: Value, more: Value) -> Value {
    for (header, members) in more.as_object().into_iter().flatten() {
        for (member, value) in members.as_object().into_iter().flatten() {
            matches[header][member] = value.clone();
        }
    }
    matches
}

/// The matches on the protocol and the port, one for each range of ports.
fn services(allowance: &Allowance, direction: Direction, family: &str, says_who_opens: bool) -> Vec<Value> {
    let (is_reply, is_ipv4) = (Some(direction) != allowance.direction, family == FAMILIES[0]);
    let icmp =
        |kind: u8| vec![json!({ family: { "protocol": if is_ipv4 { 1 } else { 58 } }, "icmp": { "type": kind } })];
    let (header, number) = match allowance.protocol {
        Some(Protocol::Tcp) => ("tcp", 6),
        Some(Protocol::Udp) => ("udp", 17),
        Some(Protocol::Ping) if is_ipv4 => return icmp(if is_reply { 0 } else { 8 }),
        Some(Protocol::Ping) => return icmp(if is_reply { 129 } else { 128 }),
        Some(Protocol::Icmp(kind)) if is_ipv4 => return icmp(kind),
        Some(Protocol::Icmpv6(kind)) if !is_ipv4 => return icmp(kind),
        Some(Protocol::Ip(number)) => return vec![json!({ family: { "protocol": number } })],
        _ => return Vec::new(),
    };
    let of_range = |&(low, high): &(u128, u128)| {
        let mut matches = json!({ family: { "protocol": number } });
        matches[header][if is_reply { "source-port" } else { "destination-port" }] = if low == high {
            json!({ "operator": "eq", "port": low as u16 })
        } else {
            json!({ "lower-port": low as u16, "upper-port": high as u16 })
        };
        if says_who_opens && header == "tcp" {
            matches[header]["ietf-mud:direction-initiated"] = json!(allowance.direction);
        }
        matches
    };
    allowance.ports.as_slice().iter().map(of_range).collect()
}

/// The matches on the peer, one for each.
fn peers(peers: &Peers, direction: Direction, family: &str) -> Vec<Value> {
    let (short, long) = if direction == Direction::FromDevice { ("dst", "destination") } else { ("src", "source") };
    let local = json!({ "local-networks": [null] });
    match peers {
        Peers::Names(names) => {
            names.iter().map(|name| json!({ family: { format!("ietf-acldns:{short}-dnsname"): name } })).collect()
        }
        Peers::Networks(networks) => {
            let own = networks.iter().filter(|network| network.addr().is_ipv4() == (family == FAMILIES[0]));
            own.map(|network| json!({ family: { format!("{long}-{family}-network"): network } })).collect()
        }
        Peers::Hosts(macs) => macs
            .iter()
            .map(|mac| json!({ "eth": { format!("{long}-mac-address"): mac }, "ietf-mud:mud": local }))
            .collect(),
        Peers::Gateway => vec![json!({ "ietf-mud:mud": { "controller": "urn:ietf:params:mud:gateway" } })],
        Peers::Neighbours => vec![json!({ "ietf-mud:mud": local })],
        Peers::Any | Peers::Group | Peers::Public => Vec::new(),
    }
}
