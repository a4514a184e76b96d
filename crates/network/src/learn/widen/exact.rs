//! Rules for what is allowed as it was seen, but for the patterns of names that rotate.

use std::collections::{BTreeMap, BTreeSet};

use ipnet::IpNet;
use limen_policy::{Limit, Period, Ranges, Unit};

use super::{MOST_OWNERS, Widener, peers_of, take_grouped};
use crate::Direction;
use crate::allowance::{Allowance, Peers};
use crate::learn::evidence::{Contact, Peer, Reach};
use crate::learn::owners::owner;
use crate::learn::uses::Use;
use crate::model::dns;
use crate::names::coverers;

/// As the built-in rule for the site's own resolvers has them.
const DNS_LIMITS: [Limit; 2] = [
    Limit { unit: Unit::Events, amount: 3_000, period: Period::Minute },
    Limit { unit: Unit::Bytes, amount: 1_000_000, period: Period::Minute },
];

/// Lists peers, with one set for each way of telling a peer.
pub fn peer_sets(peers: BTreeSet<&Peer>) -> Vec<Peers> {
    let (mut names, mut networks, mut hosts, mut sets) =
        (BTreeSet::new(), BTreeSet::new(), BTreeSet::new(), Vec::new());
    for peer in peers {
        match peer {
            Peer::Name(name) => drop(names.insert(name.clone())),
            Peer::Remote(ip) | Peer::Local(ip) | Peer::Group(ip) => drop(networks.insert(IpNet::from(*ip))),
            Peer::Host(mac) => drop(hosts.insert(*mac)),
            Peer::Gateway => sets.push(Peers::Gateway),
            Peer::Link => sets.push(Peers::Any),
        }
    }
    let listed = [
        (names.is_empty(), Peers::Names(names)),
        (networks.is_empty(), Peers::Networks(networks)),
        (hosts.is_empty(), Peers::Hosts(hosts)),
    ];
    listed.into_iter().filter(|set| !set.0).map(|set| set.1).chain(sets).collect()
}

impl Widener<'_> {
    /// Resolvers other than the site's. The seal still holds them to the policy's names.
    pub(super) fn resolvers(&mut self, uses: &mut Vec<Use<'_>>) {
        let by_protocol = take_grouped(uses, |(contact, record)| {
            let is_query = contact.direction == Direction::FromDevice && contact.port == dns::PORT;
            (is_query && record.is_new).then_some(contact.protocol)
        });
        for (protocol, all) in by_protocol {
            for peers in peer_sets(peers_of(&all)) {
                let why = Some("It uses this resolver, whose answers then count for its names.".into());
                let allowance = Allowance::new(Direction::FromDevice, protocol, Ranges::one(dns::PORT.into()), peers);
                self.add(&all, Allowance { why, limits: DNS_LIMITS.into(), ..allowance });
            }
        }
    }

    /// One rule for the peers that have the same ports, and whose names have the same owner.
    pub(super) fn exact(&mut self, uses: &[Use<'_>]) {
        let new = || uses.iter().copied().filter(|one| one.1.is_new);
        let widened = |contact: &Contact| match &contact.peer {
            Peer::Name(name) => Contact { peer: Peer::Name(self.patterns.widen(name)), ..contact.clone() },
            _ => contact.clone(),
        };
        let all: BTreeSet<_> = new().map(|one| widened(one.0)).collect();
        let mut by_peer: BTreeMap<_, Vec<Use<'_>>> = BTreeMap::new();
        for one in new() {
            let Contact { direction, protocol, peer, .. } = widest(widened(one.0), &all);
            by_peer.entry((direction, protocol, peer)).or_default().push(one);
        }
        let owners = by_peer.keys().filter_map(|key| domain(&key.2)).collect::<BTreeSet<_>>().len();
        let mut rules: BTreeMap<_, (BTreeSet<&Peer>, Vec<Use<'_>>)> = BTreeMap::new();
        for ((direction, protocol, peer), uses) in &by_peer {
            let ports: BTreeSet<_> = uses.iter().map(|one| one.0.port).filter(|_| protocol.has_ports()).collect();
            let kind = match peer {
                Peer::Name(_) => (Reach::Named, domain(peer).filter(|_| owners <= MOST_OWNERS)),
                Peer::Host(_) => (Reach::Local, Some("hosts")),
                Peer::Gateway => (Reach::Local, Some("gateway")),
                _ => (uses[0].0.class().reach, None),
            };
            let rule = rules.entry((*direction, kind, *protocol, ports)).or_default();
            rule.0.insert(peer);
            rule.1.extend(uses);
        }
        for ((direction, (reach, _), protocol, ports), (peers, uses)) in rules {
            for peers in peer_sets(peers) {
                let why = match &peers {
                    Peers::Names(names) => self.patterns.why(names),
                    Peers::Networks(_) if reach == Reach::Nameless && direction == Direction::FromDevice => Some(
                        "By address, since no lookup came before. A recording from power-on may give a name.".into(),
                    ),
                    Peers::Networks(_) if reach == Reach::Local => {
                        Some("By address, since its MAC address was not seen. Give that host a fixed lease.".into())
                    }
                    _ => None,
                };
                let ports = ports.iter().map(|&port| u128::from(port)).collect();
                self.add(&uses, Allowance { why, ..Allowance::new(direction, protocol, ports, peers) });
            }
        }
    }
}

fn domain(peer: &Peer) -> Option<&str> {
    let Peer::Name(name) = peer else { return None };
    Some(owner(name.trim_start_matches("*.")))
}

/// The contact among `all` whose pattern covers this one's name most widely, or else this one.
fn widest(contact: Contact, all: &BTreeSet<Contact>) -> Contact {
    let Peer::Name(name) = &contact.peer else { return contact };
    let with = |name: Vec<u8>| Contact { peer: Peer::Name(String::from_utf8_lossy(&name).into()), ..contact.clone() };
    coverers(name.as_bytes()).map(with).filter(|wider| all.contains(wider)).last().unwrap_or_else(|| contact.clone())
}
