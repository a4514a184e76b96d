//! A device's table of connections, entry for entry as `connections.h` keeps it. It remembers no verdicts.

use bytemuck::Zeroable;

use crate::Direction;
use crate::address::to_words;
use crate::layout::*;
use crate::packet::{ACK, FIN, ICMP, ICMPV6, Packet, RESET, TCP, UDP};

const CLOSED: u8 = STATE_FIN_FROM | STATE_FIN_TO;

/// What tells one of a device's connections from another.
#[derive(Clone, Copy)]
pub struct Key {
    peer: u128,
    own: u128,
    ports: u32,
    protocol: u8,
}

impl Key {
    /// `None` if the packet can belong to no connection.
    pub fn of(packet: &Packet<'_>, direction: Direction) -> Option<Self> {
        let from_device = direction == Direction::FromDevice;
        let identifier = packet.words[WORD_TRANSPORT + 1] & 0xffff_0000;
        let ports = match packet.protocol() {
            TCP | UDP => packet.words[WORD_TRANSPORT].rotate_left(if from_device { 0 } else { 16 }),
            _ if packet.is_echo_request() => identifier | (1 + direction as u32),
            _ if packet.is_echo_reply() => identifier | (2 - direction as u32),
            _ if packet.is_icmp() || !packet.is_ip() => return None,
            _ => 0,
        };
        let own = if from_device { packet.source() } else { packet.destination() };
        Some(Self { peer: packet.peer(direction), own, ports, protocol: packet.protocol() as u8 })
    }

    /// The key under which the device's question to a group is kept.
    pub fn for_any_peer(self) -> Self {
        Self { peer: u128::MAX, ports: self.ports & 0xffff_0000, ..self }
    }

    pub fn peer_port(self) -> u16 {
        self.ports as u16
    }

    fn slots(self) -> std::ops::Range<usize> {
        let mixed = u64::from(hash_address(self.peer) ^ self.own as u32) << 32 | u64::from(self.ports);
        let mixed = mixed.wrapping_mul(GOLDEN);
        let hash = ((mixed ^ mixed >> 32 ^ u64::from(self.protocol)).wrapping_mul(GOLDEN) >> 32) as usize;
        let page = ((hash & 0xffff) * CONNECTION_PAGES) >> 16;
        let first = page * PAGE_ENTRIES + (((hash >> 16) * (PAGE_ENTRIES - MAX_WAYS + 1)) >> 16);
        first..first + MAX_WAYS
    }

    fn is_of(self, connection: &Connection) -> bool {
        (connection.ports, connection.protocol) == (self.ports, self.protocol)
            && (connection.peer, connection.own) == (to_words(self.peer), to_words(self.own))
    }
}

impl Connection {
    pub(super) fn has(&self, state: u8) -> bool {
        self.state & state != 0
    }

    pub(super) fn opener(&self) -> Direction {
        if self.has(STATE_OPENER) { Direction::ToDevice } else { Direction::FromDevice }
    }

    pub(super) fn is_ending(&self) -> bool {
        self.has(CLOSED | STATE_RESET)
    }

    fn is_over(&self) -> bool {
        self.has(STATE_RESET) || self.state & CLOSED == CLOSED
    }

    fn lifetime(&self) -> u32 {
        match u32::from(self.protocol) {
            TCP if self.has(STATE_RESET) => RESET_TICKS,
            TCP if self.is_over() => CLOSED_TICKS,
            TCP if self.is_ending() => HALF_CLOSED_TICKS,
            TCP if self.has(STATE_ANSWERED) && self.has(STATE_CONFIRMED) => OPEN_TICKS,
            TCP => OPENING_TICKS,
            _ if self.has(STATE_GROUP) => GROUP_TICKS,
            UDP if self.has(STATE_ANSWERED) => UDP_TICKS,
            UDP => UNANSWERED_TICKS,
            ICMP | ICMPV6 => ECHO_TICKS,
            _ => OTHER_TICKS,
        }
    }

    /// TCP whose handshake was not seen to end may be open all the same, so it keeps its names as long as open TCP does.
    fn keeps_names(&self, tick: u32) -> bool {
        self.expires > tick
            || (self.lifetime() == OPENING_TICKS && !self.is_ending() && self.expires + OPEN_TICKS > tick)
    }

    /// Takes a packet that was allowed. `flags` are TCP's, or 0.
    pub(super) fn advance(&mut self, direction: Direction, flags: u8, tick: u32) {
        let was_over = self.is_over();
        if flags & RESET != 0 {
            self.state |= STATE_RESET;
        } else {
            if flags & FIN != 0 {
                self.state |= if direction == Direction::FromDevice { STATE_FIN_FROM } else { STATE_FIN_TO };
            }
            if direction != self.opener() {
                self.state |= STATE_ANSWERED;
            } else if self.has(STATE_ANSWERED) && flags & ACK != 0 {
                self.state |= STATE_CONFIRMED;
            }
        }
        if !was_over {
            self.expires = tick + self.lifetime();
        }
    }
}

/// It is empty, and keeps nothing, until the device has a policy that needs it.
#[derive(Default)]
pub struct Connections(Vec<Connection>);

impl Connections {
    pub fn allocate(&mut self) {
        self.0.resize(CONNECTION_PAGES * PAGE_ENTRIES, Connection::zeroed());
    }

    pub fn is_allocated(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn entries(&self) -> &[Connection] {
        &self.0
    }

    fn slot(&self, key: Key) -> Option<usize> {
        let used = key.slots().take_while(|&slot| self.0.get(slot).is_some_and(|entry| entry.expires != 0));
        used.into_iter().find(|&slot| key.is_of(&self.0[slot]))
    }

    pub fn find(&mut self, key: Key, tick: u32) -> Option<&mut Connection> {
        self.slot(key).map(|slot| &mut self.0[slot]).filter(|connection| connection.expires > tick)
    }

    /// The names that are left of a connection which has expired.
    pub fn names_left(&self, key: Key, tick: u32) -> Option<NameList> {
        self.slot(key).map(|slot| &self.0[slot]).filter(|entry| entry.keeps_names(tick)).map(|entry| entry.names)
    }

    /// What has expired goes first, then what has been over for a moment, and then what was used longest ago. Open TCP goes only if it
    /// leaves too little room for anything else.
    fn victim(&self, key: Key, tick: u32) -> Option<usize> {
        if let Some(expired) = key.slots().find(|&slot| !self.0[slot].keeps_names(tick)) {
            return Some(expired);
        }
        let is_long_lived = |&slot: &usize| self.0[slot].lifetime() >= HALF_CLOSED_TICKS;
        if key.slots().filter(is_long_lived).count() > MAX_LONG_LIVED {
            return key.slots().filter(is_long_lived).min_by_key(|&slot| self.0[slot].expires);
        }
        key.slots().filter(|slot| !is_long_lived(slot)).min_by_key(|&slot| {
            let entry = &self.0[slot];
            let last_used = entry.expires - entry.lifetime();
            let is_spent = entry.is_over() && last_used + LAST_WORDS_TICKS <= tick;
            (!is_spent).then(|| (last_used, entry.has(STATE_ANSWERED)))
        })
    }

    pub fn insert(&mut self, key: Key, state: u8, generation: u32, names: NameList, tick: u32) {
        if !self.is_allocated() {
            return;
        }
        let Some(slot) = self.slot(key).or_else(|| self.victim(key, tick)) else { return };
        let Key { ports, protocol, .. } = key;
        let (peer, own) = (to_words(key.peer), to_words(key.own));
        self.0[slot] = Connection { peer, own, ports, protocol, state, generation, names, ..Connection::zeroed() };
        self.0[slot].expires = tick + self.0[slot].lifetime();
    }
}
