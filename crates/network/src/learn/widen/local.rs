//! Peers on the LAN: which are one device and which any phone, and ports that change.

use std::collections::{BTreeMap, BTreeSet};

use limen_policy::Ranges;

use super::exact::peer_sets;
use super::ports::Changing;
use super::{Widener, peers_of, take_grouped};
use crate::Direction;
use crate::allowance::{Allowance, Peers, Protocol};
use crate::learn::evidence::{Contact, FIRST_EPHEMERAL_PORT, FIRST_HIGH_PORT, Peer, Reach};
use crate::learn::uses::Use;
use crate::learn::{counted, examples};
use crate::model::dns;

/// SSH and telnet, which only the hosts that were seen may use.
const LOGIN_PORTS: [u16; 3] = [22, 23, 2323];

fn is_neighbour(contact: &Contact) -> bool {
    matches!(contact.peer, Peer::Host(_) | Peer::Local(_))
        && (contact.protocol.has_ports() || contact.protocol == Protocol::Ping)
}

fn port_set(protocol: Protocol, ports: impl IntoIterator<Item = u16>) -> Ranges {
    ports.into_iter().filter(|_| protocol.has_ports()).map(u128::from).collect()
}

/// How many hosts these are, at the least. Addresses of both versions of IP may be one host's.
fn hosts(uses: &[Use<'_>]) -> usize {
    let peers = peers_of(uses);
    let ipv6 = peers.iter().filter(|peer| matches!(peer, Peer::Local(ip) if ip.is_ipv6())).count();
    (peers.len() - ipv6).max(1)
}

impl<'a> Widener<'a> {
    /// The services that any phone uses, and what the device sends to whichever does.
    pub(super) fn neighbours(&mut self, uses: &mut Vec<Use<'a>>) {
        let mut phones: BTreeSet<_> = self.evidence.discoverers.iter().map(|&mac| Peer::Host(mac)).collect();
        phones.extend(uses.iter().filter(|one| one.1.is_answer && is_neighbour(one.0)).map(|one| one.0.peer.clone()));
        let mut groups = take_grouped(uses, |(contact, _)| {
            let may_widen = is_neighbour(contact) && !LOGIN_PORTS.contains(&contact.port) && contact.port != dns::PORT;
            may_widen.then_some((contact.direction, contact.protocol))
        });
        let served = groups.split_off(&(Direction::ToDevice, Protocol::Tcp));
        let discoverers = phones.clone();
        for ((_, protocol), all) in served {
            let mut open: BTreeMap<String, (Ranges, Vec<Use<'_>>)> = BTreeMap::new();
            for (ports, changing, service) in services(protocol, all) {
                let Some(why) = self.why_any_phone(&service, &discoverers) else {
                    uses.extend(service);
                    continue;
                };
                phones.extend(peers_of(&service).into_iter().cloned());
                let known = open.entry(why + &changing).or_default();
                known.0 = known.0.union(&ports);
                known.1.extend(service);
            }
            for (why, (ports, service)) in open {
                let allowance = Allowance::new(Direction::ToDevice, protocol, ports, Peers::Neighbours);
                self.add(&service, Allowance { why: Some(why), ..allowance });
            }
        }
        for ((_, protocol), all) in groups {
            for (ports, changing, service) in services(protocol, all) {
                let is_range = !changing.is_empty();
                let is_for_phones = service.iter().all(|one| phones.contains(&one.0.peer));
                let why = match hosts(&service) {
                    _ if service.iter().any(|one| one.1.is_answer) => "It answers whoever looks for it.".into(),
                    1 if is_range && is_for_phones => "It sends this to a phone, and any phone may use it.".into(),
                    count if count > 2 || count == 2 && (is_range || is_for_phones) => {
                        format!("It sends this to {count} hosts, which are {}.", examples(peers_of(&service)))
                    }
                    _ => {
                        uses.extend(service);
                        continue;
                    }
                };
                let load = if is_range { self.stream_load(&service) } else { self.load(&service, false) };
                self.add_open_ended(&service, ports, Peers::Neighbours, load, &(why + &changing));
            }
        }
    }

    fn why_any_phone(&self, service: &[Use<'_>], discoverers: &BTreeSet<Peer>) -> Option<String> {
        let port = service[0].0.port;
        match hosts(service) {
            count @ 2.. => Some(format!("{} use this, so any phone may.", counted(count, "host", "hosts"))),
            _ if port != 0 && service.iter().any(|one| self.evidence.advertised.contains(&one.0.port)) => {
                Some("It announces this to the whole LAN, so any phone may use it.".into())
            }
            _ if service.iter().any(|one| discoverers.contains(&one.0.peer)) => {
                Some("The host that uses this found it by asking everyone, as any phone would.".into())
            }
            _ => None,
        }
    }

    /// A protocol has other groups in each version of IP, and a subnet's broadcast address changes with the subnet.
    pub(super) fn groups(&mut self, uses: &mut Vec<Use<'_>>) {
        let by_protocol = take_grouped(uses, |(contact, _)| {
            let is_sent = contact.direction == Direction::FromDevice;
            (is_sent && contact.class().reach == Reach::Group).then_some(contact.protocol)
        });
        for (protocol, mut all) in by_protocol {
            if let Some(changing) = Changing::find(&all) {
                let range: Vec<_> = all.extract_if(.., |one| one.0.port >= changing.first).collect();
                let load = self.load(&range, true);
                self.add(&range, Self::bounded(&range, changing.ports(), Peers::Group, load, &changing.why));
            }
            let ports = port_set(protocol, all.iter().filter(|one| one.1.is_new).map(|one| one.0.port));
            let why = format!("It sends to {}; another version of IP has other groups.", examples(peers_of(&all)));
            let allowance = Allowance::new(Direction::FromDevice, protocol, ports, Peers::Group);
            self.add(&all, Allowance { why: Some(why), ..allowance });
        }
    }

    /// Ports that change, with a peer that does not.
    pub(super) fn changing_ports(&mut self, uses: &mut Vec<Use<'_>>) {
        let by_peer = take_grouped(uses, |(contact, _)| {
            let peer = match &contact.peer {
                _ if contact.port < FIRST_HIGH_PORT => return None,
                Peer::Name(name) => Peer::Name(self.patterns.widen(name)),
                Peer::Host(_) | Peer::Local(_) | Peer::Gateway => contact.peer.clone(),
                Peer::Remote(_) | Peer::Group(_) | Peer::Link => return None,
            };
            Some((contact.direction, contact.protocol, peer))
        });
        for ((direction, protocol, peer), mut all) in by_peer {
            if let Some(changing) = Changing::find(&all) {
                let range: Vec<_> = all.extract_if(.., |one| one.0.port >= changing.first).collect();
                let ports = if peer == Peer::Gateway { gateway_ports(&range) } else { changing.ports() };
                let peers = peer_sets([&peer].into()).remove(0);
                let rotation = if let Peers::Names(names) = &peers { self.patterns.why(names) } else { None };
                let why = Vec::from_iter(rotation.into_iter().chain([changing.why])).join(" ");
                let allowance = match direction {
                    Direction::FromDevice => Self::bounded(&range, ports, peers, self.stream_load(&range), &why),
                    Direction::ToDevice => {
                        Allowance { why: Some(why), ..Allowance::new(direction, protocol, ports, peers) }
                    }
                };
                self.add(&range, allowance);
            }
            uses.extend(all);
        }
    }
}

/// The gateway has services on high ports, so below the ephemeral ones only what was seen is opened.
fn gateway_ports(uses: &[Use<'_>]) -> Ranges {
    let seen: Ranges = uses.iter().map(|one| u128::from(one.0.port)).collect();
    seen.union(&Ranges::between(FIRST_EPHEMERAL_PORT.into(), u16::MAX.into()))
}

/// Splits uses by their port, with those whose port changes as one. For that one, the text is the evidence.
fn services(protocol: Protocol, mut uses: Vec<Use<'_>>) -> Vec<(Ranges, String, Vec<Use<'_>>)> {
    let range = Changing::find(&uses).map(|changing| {
        let range = uses.extract_if(.., |one| one.0.port >= changing.first).collect();
        (changing.ports(), format!(" {}", changing.why), range)
    });
    let by_port = take_grouped(&mut uses, |one| Some(one.0.port)).into_iter();
    by_port.map(|(port, uses)| (port_set(protocol, [port]), String::new(), uses)).chain(range).collect()
}
