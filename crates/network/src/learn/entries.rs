//! What a packet says that a MUD file should allow.

use std::net::IpAddr;

use rustc_hash::FxHashMap;

use crate::fields::dns_name;
use crate::layout::WORD_TRANSPORT;
use crate::packet::TCP;
use crate::replay::Sight;
use crate::{Direction, Site};

/// Ports from here on are taken to be a client's, if the other end's is not.
const EPHEMERAL: u16 = 32_768;
/// Services whose replies come with no request that the device sent or was sent: SSDP, WS-Discovery, mDNS, LLMNR and CoAP.
const DISCOVERY: [u16; 5] = [1900, 3702, 5353, 5355, 5683];
/// Past this many, conversations are forgotten, and told afresh from their next packet.
const MAX_CONVERSATIONS: usize = 1 << 16;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Entry {
    pub direction: Direction,
    pub ethertype: u16,
    pub peer: Peer,
    pub protocol: Option<u8>,
    pub service: Service,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Peer {
    Name(String),
    Address(IpAddr),
    Gateway,
    Local,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Service {
    Any,
    Icmp(u8),
    /// The server's ports. The client's may be any. `was_opened` is whether a TCP handshake showed who is who.
    Ports {
        is_peers: bool,
        was_opened: bool,
        first: u16,
        last: u16,
    },
}

/// The peer, the protocol, the peer's port and the device's.
type Conversation = (IpAddr, u8, u16, u16);

#[derive(Default)]
pub struct Conversations(FxHashMap<Conversation, Service>);

impl Conversations {
    /// Every frame of the device's must pass here, in order. With `by_name` false, names are passed over.
    pub fn entry(&mut self, sight: &Sight<'_>, site: &Site, by_name: bool) -> Entry {
        let flow = sight.packet.flow(sight.direction);
        let peer =
            flow.peer.map_or(Peer::Local, |address| peer(address, site, sight.names.first().filter(|_| by_name)));
        let service = match (flow.peer.zip(flow.protocol), flow.peer_port.zip(flow.device_port)) {
            (Some((address, protocol)), Some((theirs, ours))) => {
                self.service((address, protocol, theirs, ours), sight, &peer)
            }
            _ => flow.icmp_type.map_or(Service::Any, Service::Icmp),
        };
        Entry { direction: sight.direction, ethertype: flow.ethertype, peer, protocol: flow.protocol, service }
    }

    fn service(&mut self, conversation: Conversation, sight: &Sight<'_>, peer: &Peer) -> Service {
        let ((_, protocol, theirs, ours), from_device) = (conversation, sight.direction == Direction::FromDevice);
        let (source, destination) = if from_device { (ours, theirs) } else { (theirs, ours) };
        let of = |is_receivers: bool, was_opened| {
            let port = if is_receivers { destination } else { source };
            Service::Ports { is_peers: is_receivers == from_device, was_opened, first: port, last: port }
        };
        if self.0.len() == MAX_CONVERSATIONS {
            self.0.clear();
        }
        let flags = sight.packet.words[WORD_TRANSPORT + 3] >> 16;
        if u32::from(protocol) == TCP && flags & 0x02 != 0 {
            self.0.insert(conversation, of(flags & 0x10 == 0, true));
        }
        let is_known = |port| port < 1024 || DISCOVERY.contains(&port);
        let is_reply = match (is_known(source), is_known(destination)) {
            (is_from_server, is_to_server) if is_from_server || is_to_server => !is_to_server,
            // What a neighbour sends first is a request, unless it answers one that went to a group.
            _ if *peer == Peer::Local => source < EPHEMERAL && destination >= EPHEMERAL,
            _ => !from_device,
        };
        *self.0.entry(conversation).or_insert(of(!is_reply, false))
    }
}

fn peer(address: IpAddr, site: &Site, name: Option<&String>) -> Peer {
    let is_group = address.is_multicast() || address == IpAddr::from([255; 4]);
    let is_local = site.is_for_devices(address) || address.is_unspecified();
    match name.and_then(|name| dns_name(name).ok()) {
        _ if site.gateways.contains(&address) => Peer::Gateway,
        _ if is_group => Peer::Address(address),
        _ if is_local => Peer::Local,
        Some(name) => Peer::Name(name),
        None => Peer::Address(address),
    }
}

impl Entry {
    /// TCP is of no use one way.
    pub fn with_replies(self) -> impl Iterator<Item = Self> {
        let other = if self.direction == Direction::FromDevice { Direction::ToDevice } else { Direction::FromDevice };
        let reply = (self.protocol.map(u32::from) == Some(TCP)).then(|| Self { direction: other, ..self.clone() });
        [self].into_iter().chain(reply)
    }
}

/// More ports above 1023 than this, for one peer, are taken to be chosen afresh each time.
const MAX_PORTS: usize = 16;

/// Sorts, and merges entries that differ only by chance.
pub fn generalise(mut entries: Vec<Entry>) -> Vec<Entry> {
    entries.sort();
    entries.dedup();
    let with = |entry: &Entry, service| Entry { service, ..entry.clone() };
    // A connection that was open before the capture began is like those whose opening it has.
    let has_opened_twin = |entry: &Entry| match entry.service {
        Service::Ports { is_peers, was_opened: false, first, last } => {
            entries.binary_search(&with(entry, Service::Ports { is_peers, was_opened: true, first, last })).is_ok()
        }
        _ => false,
    };
    let kept: Vec<_> = entries.iter().filter(|entry| !has_opened_twin(entry)).collect();
    let sort = |entry: &Entry| match entry.service {
        Service::Ports { is_peers, was_opened, first: 1024.., .. } => {
            Some((with(entry, Service::Any), is_peers, was_opened))
        }
        _ => None,
    };
    let merged = kept.chunk_by(|first, second| sort(first).is_some() && sort(first) == sort(second)).flat_map(|run| {
        match (run[0].service, run[run.len() - 1].service) {
            (Service::Ports { is_peers, was_opened, first, .. }, Service::Ports { last, .. })
                if run.len() > MAX_PORTS =>
            {
                vec![with(run[0], Service::Ports { is_peers, was_opened, first, last })]
            }
            _ => run.iter().copied().cloned().collect(),
        }
    });
    merged.collect()
}
