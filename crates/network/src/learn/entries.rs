//! What a packet says that a MUD file should allow.

use std::net::IpAddr;

use rustc_hash::FxHashMap;

use crate::fields::dns_name;
use crate::layout::WORD_TRANSPORT;
use crate::packet::{ACK, IPV4, SYN, TCP, UDP};
use crate::replay::JudgedPacket;
use crate::{Direction, Site};

/// Ports from here on are taken to be a client's, if the other end's is not.
const FIRST_EPHEMERAL_PORT: u16 = 32_768;
/// Services whose replies come with no request that the device sent or was sent: SSDP, WS-Discovery, mDNS, LLMNR and CoAP.
const DISCOVERY_PORTS: [u16; 5] = [1900, 3702, 5353, 5355, 5683];
/// Past this many, conversations are forgotten, and classified afresh from their next packet.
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
    /// The name is only looked up. No packet matches, but having the name lets the lookup through.
    Lookup,
    /// The server's ports. The client's may be any. `was_opened` is whether a TCP handshake showed who is who.
    Ports {
        peer_is_server: bool,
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
    /// Returns the entry that would allow a frame. Every frame of the device's must pass here, in order. With `by_name`
    /// false, names are ignored.
    pub fn entry(&mut self, judged: &JudgedPacket<'_>, site: &Site, by_name: bool) -> Entry {
        let flow = judged.packet.flow(judged.direction);
        let peer =
            flow.peer.map_or(Peer::Local, |address| peer(address, site, judged.names.first().filter(|_| by_name)));
        let service = match (flow.peer.zip(flow.protocol), flow.peer_port.zip(flow.device_port)) {
            (Some((address, protocol)), Some((peer_port, device_port))) => {
                self.service((address, protocol, peer_port, device_port), judged, &peer)
            }
            _ => flow.icmp_type.map_or(Service::Any, Service::Icmp),
        };
        Entry { direction: judged.direction, ethertype: flow.ethertype, peer, protocol: flow.protocol, service }
    }

    fn service(&mut self, conversation: Conversation, judged: &JudgedPacket<'_>, peer: &Peer) -> Service {
        let (_, protocol, peer_port, device_port) = conversation;
        let from_device = judged.direction == Direction::FromDevice;
        let (source, destination) = if from_device { (device_port, peer_port) } else { (peer_port, device_port) };
        let served_by = |is_receivers: bool, was_opened| {
            let port = if is_receivers { destination } else { source };
            Service::Ports { peer_is_server: is_receivers == from_device, was_opened, first: port, last: port }
        };
        if self.0.len() == MAX_CONVERSATIONS {
            self.0.clear();
        }
        let flags = judged.packet.words[WORD_TRANSPORT + 3] >> 16;
        match flags as u8 & (SYN | ACK) {
            _ if u32::from(protocol) != TCP => {}
            SYN => drop(self.0.insert(conversation, served_by(true, true))),
            // Without its SYN, the connection is older than the capture.
            both if both == SYN | ACK => drop(self.0.entry(conversation).or_insert(served_by(false, false))),
            _ => {}
        }
        let is_known = |port| port < 1024 || DISCOVERY_PORTS.contains(&port);
        let is_reply = if is_known(destination) {
            false
        } else if is_known(source) {
            true
        } else if *peer == Peer::Local {
            // What a neighbour sends first is a request, unless it answers one that went to a group.
            source < FIRST_EPHEMERAL_PORT && destination >= FIRST_EPHEMERAL_PORT
        } else {
            !from_device
        };
        *self.0.entry(conversation).or_insert(served_by(!is_reply, false))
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
    pub fn lookup(name: String) -> Self {
        let (direction, ethertype, protocol) = (Direction::FromDevice, IPV4 as u16, Some(UDP as u8));
        Self { direction, ethertype, peer: Peer::Name(name), protocol, service: Service::Lookup }
    }

    /// Returns this entry and, for TCP, the one for the opposite direction, since TCP is of no use one way.
    pub fn with_replies(self) -> impl Iterator<Item = Self> {
        let other = self.direction.opposite();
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
        Service::Ports { peer_is_server, was_opened: false, first, last } => entries
            .binary_search(&with(entry, Service::Ports { peer_is_server, was_opened: true, first, last }))
            .is_ok(),
        _ => false,
    };
    let kept: Vec<_> = entries.iter().filter(|entry| !has_opened_twin(entry)).collect();
    let merge_key = |entry: &Entry| match entry.service {
        Service::Ports { peer_is_server, was_opened, first: 1024.., .. } => {
            Some((with(entry, Service::Any), peer_is_server, was_opened))
        }
        _ => None,
    };
    let merged = kept
        .chunk_by(|first, second| merge_key(first).is_some() && merge_key(first) == merge_key(second))
        .flat_map(|run| match (run[0].service, run[run.len() - 1].service) {
            (Service::Ports { peer_is_server, was_opened, first, .. }, Service::Ports { last, .. })
                if run.len() > MAX_PORTS =>
            {
                vec![with(run[0], Service::Ports { peer_is_server, was_opened, first, last })]
            }
            _ => run.iter().copied().cloned().collect(),
        });
    merged.collect()
}
