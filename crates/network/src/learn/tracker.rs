//! Follows a device's packets, and tells the evidence who opened each connection and how it went.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use limen_policy::Ranges;
use rustc_hash::FxHashMap;

use super::SECOND;
use super::adverts::{DISCOVERY_PORTS, advertised_ports};
use super::base::Treatment;
use super::evidence::{
    Contact, Evidence, FIRST_EPHEMERAL_PORT, FIRST_HIGH_PORT, FIRST_RANDOM_PORT, Lookup, Outcome, Peer, Record, Times,
};
use super::questions::Questions;
use super::told::Told;
use crate::address::{UNIQUE_LOCAL, groups, link_local, networks, to_ip};
use crate::allowance::Protocol;
use crate::fields::{Class, dns_name};
use crate::layout::{UDP_TICKS, UNANSWERED_TICKS, WORD_TRANSPORT};
use crate::model::dns;
use crate::model::routes;
use crate::packet::{ACK, ARP, ICMP, ICMPV6, IPV4, IPV6, Packet, RESET, SYN, TCP, UDP};
use crate::replay::question;
use crate::{Direction, Mac, Site};

/// The most routers and neighbours' addresses that are remembered.
const MAX_REMEMBERED: usize = 256;
/// TCP that was open before the recording, and is not answered in it, counts from so many segments with data.
const ONE_WAY_SEGMENTS: u64 = 3;

const BROADCAST: u64 = 0xffff_ffff_ffff;

/// The protocol, the peer, the peer's port and the device's.
type Key = (Protocol, u128, u16, u16);

#[derive(Clone)]
struct Connection {
    /// A local peer is still its address here, since its MAC address may turn out to be a router's.
    contact: Contact,
    mac: Option<Mac>,
    start: u64,
    last: u64,
    /// It began before the recording did, so who opened it is a guess.
    is_older: bool,
    is_nameless: bool,
    is_answer: bool,
    is_new: bool,
    is_refused: bool,
    is_answered: bool,
    /// What the opener sent: all its packets, and those with data.
    packets: u64,
    data: u64,
}

impl Connection {
    fn has_ended(&self, now: u64) -> bool {
        let idle = if self.is_answered { UDP_TICKS } else { UNANSWERED_TICKS };
        self.contact.protocol != Protocol::Tcp && now.saturating_sub(self.last) > u64::from(idle) * SECOND
    }

    /// `None` for stray packets.
    fn outcome(&self) -> Option<Outcome> {
        let is_tcp = self.contact.protocol == Protocol::Tcp;
        match (self.is_answered && self.packets > 0, self.is_refused) {
            (false, _) if self.is_older && (self.is_refused || self.data < ONE_WAY_SEGMENTS) => None,
            (true, _) if self.data >= if is_tcp { 1 } else { 2 } => Some(Outcome::Used),
            (true, true) if is_tcp => Some(Outcome::Refused),
            (true, _) => Some(Outcome::Answered),
            (false, true) => Some(Outcome::Refused),
            (false, false) => Some(Outcome::Unanswered),
        }
    }
}

/// A frame of the device's, which stands for so many packets and bytes.
#[derive(Clone, Copy)]
pub struct Passing<'a> {
    pub now: u64,
    pub direction: Direction,
    pub packet: &'a Packet<'a>,
    pub packets: u64,
    pub bytes: u64,
}

#[derive(Clone)]
pub struct Tracker {
    evidence: Evidence,
    room: usize,
    site: Site,
    local: Ranges,
    recording: u32,
    /// Whether frames have their peers' MAC addresses.
    has_macs: bool,
    connections: FxHashMap<Key, Connection>,
    told: Told,
    /// The connection of the last packet that had more fragments to come.
    fragmented: Option<Key>,
    routers: BTreeSet<Mac>,
    /// Who claimed each address, by ARP or neighbour discovery.
    claims: BTreeMap<u128, Mac>,
}

impl Tracker {
    /// It keeps as many connections and addresses as the evidence has room for contacts.
    pub fn new(evidence: Evidence, has_macs: bool) -> Self {
        let room = evidence.room;
        Self {
            evidence,
            room,
            site: Site::default(),
            local: Ranges::default(),
            recording: 0,
            has_macs,
            connections: FxHashMap::default(),
            told: Told::new(room),
            fragmented: None,
            routers: BTreeSet::new(),
            claims: BTreeMap::new(),
        }
    }

    /// Starts a recording, which shares no connection and no clock with the last.
    pub fn begin(&mut self, site: &Site) {
        self.end_where(|_| true);
        self.told.expire_all();
        self.recording += 1;
        self.move_to(site);
    }

    pub fn move_to(&mut self, site: &Site) {
        self.local = networks(&site.lan).union(&link_local());
        self.site = site.clone();
    }

    /// All that was seen so far, with the connections that are still open.
    pub fn evidence(&self) -> Evidence {
        let mut ended = self.clone();
        ended.end_where(|_| true);
        ended.evidence
    }

    /// The name that the device last looked up to get an address.
    pub fn name(&self, address: u128, now: u64) -> Option<&str> {
        self.told.name(address, now)
    }

    pub fn bindings(&self, now: u64) -> Vec<(String, IpAddr)> {
        let in_use: BTreeSet<_> = self.connections.keys().map(|key| key.1).collect();
        self.told.all(now, &in_use).map(|(name, address)| (name.into(), to_ip(address))).collect()
    }

    /// Whether the device has offered to route for a mesh.
    pub fn routes(&self) -> bool {
        !self.evidence.routes.is_empty()
    }

    pub fn end_idle(&mut self, now: u64) {
        self.end_where(|open| open.has_ended(now));
    }

    /// `is_new` says that the policy so far has no rule for it.
    pub fn add(&mut self, passing: Passing<'_>, treatment: &Treatment<'_>, is_new: bool, questions: &Questions) {
        match treatment {
            _ if passing.packet.is_later_fragment() => self.later_fragment(passing),
            Treatment::Guarded => self.dropped(passing.direction, passing.packet),
            Treatment::Link => self.link(passing.direction, passing.packet),
            _ => self.packet(passing, is_new, questions),
        }
    }

    /// Takes a frame that the link rules allow, for what it says of the link.
    fn link(&mut self, direction: Direction, packet: &Packet<'_>) {
        self.evidence.uses_dhcp |= direction == Direction::FromDevice && packet.ports(UDP) == Some((68, 67));
        let is_claim = packet.ethertype() == ARP || matches!(packet.icmp(IPV6), Some((135 | 136, _)));
        if direction == Direction::ToDevice && is_claim {
            self.note_router(packet.source(), packet.source_mac());
            if self.claims.len() == MAX_REMEMBERED {
                self.claims.pop_first();
            }
            self.claims.insert(packet.source(), packet.source_mac());
        }
    }

    /// Takes a frame that the link rules or a guard drop.
    fn dropped(&mut self, direction: Direction, packet: &Packet<'_>) {
        let is_advertisement = direction == Direction::FromDevice && matches!(packet.icmp(IPV6), Some((134, _)));
        let prefixes = is_advertisement.then(|| routes::offered(packet)).flatten().unwrap_or_default();
        if prefixes.iter().all(|prefix| UNIQUE_LOCAL.contains(prefix) && !self.local.contains(prefix.addr().to_bits()))
        {
            for prefix in prefixes {
                self.evidence.add_route(prefix);
            }
        }
    }

    fn later_fragment(&mut self, Passing { now, direction, packet, packets, bytes }: Passing<'_>) {
        let key = self.fragmented.filter(|key| key.1 == packet.peer(direction));
        if let Some(open) = key.and_then(|key| self.connections.get(&key))
            && open.contact.direction == direction
        {
            self.evidence.add_load(open.contact.class(), now, [packets, bytes, 0]);
        }
    }

    fn packet(&mut self, passing: Passing<'_>, is_new: bool, questions: &Questions) {
        let Passing { now, direction, packet, .. } = passing;
        if is_error(packet) {
            return self.error(direction, packet);
        }
        let key = key(direction, packet);
        let mac = if direction == Direction::FromDevice { packet.destination_mac() } else { packet.source_mac() };
        if packet.is_ip() {
            self.note_router(key.1, mac);
        }
        if direction == Direction::FromDevice {
            self.note_sent(now, packet);
        }
        let is_again = |open: &Connection| open.is_answered || open.is_refused || open.contact.direction != direction;
        if self.connections.get(&key).is_some_and(|open| open.has_ended(now) || packet.is_bare_syn() && is_again(open))
            && let Some(ended) = self.connections.remove(&key)
        {
            self.end(key, ended);
        }
        let is_first = !self.connections.contains_key(&key);
        if is_first && self.local.contains(key.1) && questions.await_answer(now, packet) {
            self.evidence.lacks_replies |= is_new;
            if direction == Direction::FromDevice && !self.site.gateways.contains(&to_ip(key.1)) {
                self.evidence.add_discoverer(mac);
            }
            return;
        } else if is_first && packet.is_echo_reply() {
            return;
        } else if is_first {
            self.make_room();
            self.connections.insert(key, self.open(now, direction, packet, key, mac));
        }
        self.advance(passing, key, is_new, is_first);
    }

    fn advance(&mut self, passing: Passing<'_>, key: Key, is_new: bool, is_first: bool) {
        let Passing { now, direction, packet, packets, bytes } = passing;
        let Some(open) = self.connections.get_mut(&key) else { return };
        let is_reset = packet.tcp_flags() & RESET != 0;
        open.last = now;
        open.is_refused |= is_reset && !(open.is_answered && open.packets > 1);
        self.fragmented = if packet.fragment.more { Some(key) } else { self.fragmented };
        if direction == open.contact.direction {
            if !is_reset {
                open.packets += packets;
            }
            if key.0 != Protocol::Tcp || packet.segment_length() > 0 {
                open.data += packets;
            }
            open.is_new |= is_new;
            self.evidence.add_load(open.contact.class(), now, [packets, bytes, is_first.into()]);
            return;
        }
        open.is_answered |= !is_reset;
        self.evidence.lacks_replies |= is_new && !open.is_new && !open.is_older;
        if direction == Direction::ToDevice
            && !matches!(open.contact.peer, Peer::Group(_))
            && let Some(name) = self.told.answer(packet, now)
            && let Some(lookup) = self.evidence.lookups.get_mut(&name)
        {
            lookup.exists = true;
        }
    }

    /// Notes what a packet from the device asks or announces.
    fn note_sent(&mut self, now: u64, packet: &Packet<'_>) {
        self.told.keep(packet.destination(), now);
        self.told.ask(packet, now);
        for port in advertised_ports(packet) {
            self.evidence.add_advertised(port);
        }
        if matches!(packet.ports(UDP).or(packet.ports(TCP)), Some((_, dns::PORT)))
            && let Some(name) = question(packet).and_then(|name| dns_name(&name).ok())
        {
            let is_free = self.site.class(Class::Dns).contains(packet.destination())
                && (self.site.is_local_name(name.as_bytes()) || self.site.is_reverse_name(&name));
            self.evidence.add_lookup(name, Lookup { exists: false, is_free, last: now / SECOND });
        }
    }

    fn note_router(&mut self, address: u128, mac: Mac) {
        let is_routed = || !self.local.contains(address) && !to_ip(address).is_unspecified();
        if mac.is_individual()
            && self.routers.len() < MAX_REMEMBERED
            && (self.site.gateways.contains(&to_ip(address)) || is_routed())
        {
            self.routers.insert(mac);
        }
    }

    fn error(&mut self, direction: Direction, packet: &Packet<'_>) {
        // A host that is off for a while refuses nothing.
        let is_refusal = matches!((packet.icmp(IPV4), packet.icmp(IPV6)), (Some((3, 2 | 3)), _) | (_, Some((1, 4))));
        let quoted = packet.quote().filter(|_| is_refusal).map(|quote| key(direction.opposite(), &quote));
        if let Some(open) = quoted.and_then(|key| self.connections.get_mut(&key)) {
            open.is_refused |= !open.is_answered;
        }
    }

    fn open(&self, now: u64, direction: Direction, packet: &Packet<'_>, key: Key, mac: Mac) -> Connection {
        let (protocol, address, peer_port, own_port) = key;
        let guess = self.guess_opener(direction, packet, key);
        let opener = guess.unwrap_or(direction);
        let port = if opener == Direction::FromDevice { peer_port } else { own_port };
        let port = if protocol.has_ports() { port } else { 0 };
        // Only a resolver that a rule has by address is trusted with names.
        let is_resolver = opener == Direction::FromDevice && port == dns::PORT;
        let name = self.told.name(address, now).filter(|_| !is_resolver);
        let (ip, is_local) = (to_ip(address), self.local.contains(address));
        let peer = match name {
            _ if !packet.is_ip() => Peer::Link,
            _ if groups().contains(address) || is_local && ip.is_ipv4() && mac.0 == BROADCAST => Peer::Group(ip),
            _ if self.site.gateways.contains(&ip) => Peer::Gateway,
            Some(name) if !is_local || self.site.is_local_name(name.as_bytes()) => Peer::Name(name.into()),
            _ if is_local => Peer::Local(ip),
            _ => Peer::Remote(ip),
        };
        let is_host = is_local && !is_resolver && self.has_macs && matches!(peer, Peer::Local(_) | Peer::Name(_));
        Connection {
            contact: Contact { direction: opener, protocol, peer, port },
            mac: Some(mac).filter(|mac| is_host && mac.is_individual()),
            start: now,
            last: now,
            is_older: guess.is_some(),
            is_nameless: guess.is_none() && !self.told.knows(address),
            is_answer: is_local && opener == Direction::FromDevice && DISCOVERY_PORTS.contains(&own_port),
            is_new: false,
            is_refused: false,
            is_answered: false,
            packets: 0,
            data: 0,
        }
    }

    /// Who opened a connection, if this is not its first packet.
    fn guess_opener(&self, direction: Direction, packet: &Packet<'_>, key: Key) -> Option<Direction> {
        let (protocol, address, peer_port, own_port) = key;
        let is_server_of = |server: u16, client: u16| {
            server < FIRST_HIGH_PORT && client >= FIRST_HIGH_PORT
                || server < FIRST_RANDOM_PORT && client >= FIRST_EPHEMERAL_PORT
        };
        match protocol {
            Protocol::Tcp if packet.is_bare_syn() => None,
            Protocol::Tcp if packet.tcp_flags() & (SYN | ACK) == SYN | ACK => Some(direction.opposite()),
            Protocol::Tcp if self.local.contains(address) && own_port < peer_port => Some(Direction::ToDevice),
            Protocol::Tcp if own_port < FIRST_HIGH_PORT && peer_port >= FIRST_HIGH_PORT => Some(Direction::ToDevice),
            Protocol::Tcp => Some(Direction::FromDevice),
            Protocol::Udp if direction == Direction::ToDevice && is_server_of(peer_port, own_port) => {
                Some(Direction::FromDevice).filter(|_| !DISCOVERY_PORTS.contains(&peer_port))
            }
            _ => None,
        }
    }

    fn make_room(&mut self) {
        if self.connections.len() >= self.room {
            let mut times: Vec<_> = self.connections.values().map(|open| (open.is_answered, open.last)).collect();
            let cut = *times.select_nth_unstable(self.room / 2).1;
            self.end_where(|open| (open.is_answered, open.last) <= cut);
        }
    }

    fn end_where(&mut self, has_ended: impl Fn(&Connection) -> bool) {
        let ended: Vec<_> = self.connections.extract_if(|_, open| has_ended(open)).collect();
        for (key, connection) in ended {
            self.end(key, connection);
        }
    }

    /// A MAC address is a host's own if it is no router's. That takes knowing the router's, or the host's claim.
    fn identify(&self, address: u128, connection: &mut Connection) {
        let Some(mac) = connection.mac.filter(|mac| !self.routers.contains(mac)) else { return };
        if !self.routers.is_empty() || self.claims.get(&address) == Some(&mac) || link_local().contains(address) {
            connection.contact.peer = Peer::Host(mac);
        }
    }

    fn end(&mut self, key: Key, mut connection: Connection) {
        self.identify(key.1, &mut connection);
        let Some(outcome) = connection.outcome() else { return };
        let Connection { contact, start, last, packets, is_nameless, is_answer, is_new, .. } = connection;
        let times = Times::new(start, last, self.recording);
        self.evidence.add(contact, Record { outcome, times, packets, is_nameless, is_answer, is_new });
    }
}

fn key(direction: Direction, packet: &Packet<'_>) -> Key {
    let [first, second] = [WORD_TRANSPORT, WORD_TRANSPORT + 1].map(|word| packet.words[word]);
    let protocol = match (packet.ethertype(), packet.protocol()) {
        (ethertype, _) if !packet.is_ip() => return (Protocol::Ethernet(ethertype as u16), 0, 0, 0),
        (_, TCP) => Protocol::Tcp,
        (_, UDP) => Protocol::Udp,
        _ if packet.is_echo_request() || packet.is_echo_reply() => Protocol::Ping,
        (IPV4, ICMP) => Protocol::Icmp((first >> 24) as u8),
        (IPV6, ICMPV6) => Protocol::Icmpv6((first >> 24) as u8),
        (_, number) => Protocol::Ip(number as u8),
    };
    let (source, destination) = match protocol {
        Protocol::Tcp | Protocol::Udp => ((first >> 16) as u16, first as u16),
        Protocol::Ping if packet.is_echo_request() => ((second >> 16) as u16 | 1, 0),
        Protocol::Ping => (0, (second >> 16) as u16 | 1),
        // These have no replies, so each direction stands alone.
        _ => (1, 0),
    };
    let peer = packet.peer(direction);
    if direction == Direction::FromDevice {
        (protocol, peer, destination, source)
    } else {
        (protocol, peer, source, destination)
    }
}

/// Errors are replies or strays, and a redirect is the gateway's advice.
fn is_error(packet: &Packet<'_>) -> bool {
    matches!((packet.icmp(IPV4), packet.icmp(IPV6)), (Some((3..=5 | 11 | 12, _)), _) | (_, Some((1..=4 | 137, _))))
}
