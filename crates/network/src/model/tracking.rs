//! What a packet is to its connection, and what it does to it, as in `tracking.h` and `groups.h`.

use bytemuck::Zeroable;

use super::connections::Key;
use super::device::{Device, Surroundings};
use super::dns;
use crate::Direction;
use crate::layout::*;
use crate::packet::{ACK, FIN, IPV4, IPV6, Packet, RESET, SYN, TCP, UDP};

/// The flags that open and close connections.
const STATE_FLAGS: u8 = FIN | SYN | RESET | ACK;

/// A packet's place among the device's connections.
pub struct Placed {
    pub key: Option<Key>,
    /// It has a connection, which the policy let be opened.
    pub is_open: bool,
    /// It counts as opening one.
    pub is_new: bool,
    /// It goes the other way than its connection's first packet did.
    is_answering: bool,
    /// The connection's names, and those that are bound to the peer now.
    names: NameList,
    is_readable: bool,
}

impl Placed {
    pub fn readable_names(&self) -> Option<&[u16]> {
        self.names.get().filter(|_| self.is_readable)
    }
}

impl Device {
    /// Finds the packet's connection and names. One from before the last swap is open if it could be opened now.
    fn locate(
        &mut self,
        packet: &Packet<'_>,
        direction: Direction,
        around: &Surroundings<'_>,
    ) -> (Placed, Option<Connection>) {
        let tick = tick(around.now);
        let key = Key::of(packet, direction);
        let connection = key.and_then(|key| self.connections.find(key, tick).copied());
        let left = || self.connections.names_left(key.filter(|_| !packet.is_bare_syn())?, tick);
        let mut names = connection.map(|connection| connection.names).or_else(left).unwrap_or_else(NameList::zeroed);
        let is_readable = !packet.is_ip() || self.names.bindings.add_names(&mut names, packet.peer(direction), tick);
        let has_replies = matches!(packet.protocol(), TCP | UDP) || packet.is_icmp();
        let is_answering = has_replies && connection.is_some_and(|connection| connection.opener() != direction);
        let mut placed = Placed { key, is_open: false, is_new: false, is_answering, names, is_readable };
        if let Some(connection) = connection {
            let first = || packet.as_opening(connection.opener() != direction);
            placed.is_open = connection.generation == self.generation
                || self.would_allow(&first(), connection.opener(), placed.readable_names(), around);
        }
        (placed, connection)
    }

    /// Sets the packet's flags for a reply and for what an error quotes.
    pub(super) fn place(&mut self, packet: &mut Packet<'_>, direction: Direction, around: &Surroundings<'_>) -> Placed {
        packet.words[WORD_FLAGS] |= self.judge_quote(packet, direction, around);
        let (mut placed, connection) = self.locate(packet, direction, around);
        // A later fragment has its first one's flags.
        if !packet.is_ip() || packet.is_later_fragment() {
            return placed;
        }
        if packet.is_bare_syn() {
            placed.is_open &= !connection.is_some_and(|connection| connection.is_ending());
            // One that is sent again is no second connection.
            placed.is_new =
                !placed.is_open || placed.is_answering || connection.is_some_and(|c| c.has(STATE_CONFIRMED));
            return placed;
        }
        let is_reply = if placed.is_open {
            placed.is_answering
        } else {
            self.answers_group(packet, direction, placed.key, around)
        };
        if is_reply {
            packet.words[WORD_FLAGS] |= FLAG_REPLY;
        }
        placed.is_new = !placed.is_open && !packet.is_reply();
        placed
    }

    fn answers_group(
        &mut self,
        packet: &Packet<'_>,
        direction: Direction,
        key: Option<Key>,
        around: &Surroundings<'_>,
    ) -> bool {
        let tick = tick(around.now);
        if packet.is_for_group() || !(packet.protocol() == UDP || packet.is_echo_reply()) {
            return false;
        }
        if direction == Direction::FromDevice {
            return around.askers.awaits(packet, tick);
        }
        let question = key.and_then(|key| self.connections.find(key.for_any_peer(), tick));
        let class = || self.confinement.sources.iter().position(|set| set.contains(packet.source()));
        question.is_some_and(|question| question.has(STATE_GROUP) && question.generation == self.generation)
            && class().is_none_or(|class| !matches!(class as u32, ADDRESS_FOREIGN | ADDRESS_ROUTED))
    }

    /// Returns the flags that an ICMP error earns by what it quotes.
    fn judge_quote(&mut self, packet: &Packet<'_>, direction: Direction, around: &Surroundings<'_>) -> u32 {
        let icmp = (packet.icmp(IPV4), packet.icmp(IPV6));
        let is_error = matches!(icmp, (Some((3 | 11 | 12, _)), _) | (_, Some((1..=4, _)))) && !packet.fragment.more;
        let Some(mut quote) = is_error.then(|| packet.quote()).flatten() else { return 0 };
        let (placed, _) = self.locate(&quote, direction.opposite(), around);
        if placed.is_open && placed.is_answering {
            quote.words[WORD_FLAGS] |= FLAG_REPLY;
        }
        let is_too_big = direction == Direction::ToDevice && matches!(icmp, (Some((3, 4)), _) | (_, Some((2, _))));
        let is_allowed = is_too_big && self.would_allow(&quote, Direction::FromDevice, placed.readable_names(), around);
        (if placed.is_open { FLAG_REPLY } else { 0 }) | if is_allowed { FLAG_QUOTE_ALLOWED } else { 0 }
    }

    /// Follows a packet that the policies allowed.
    pub(super) fn track(&mut self, packet: &Packet<'_>, direction: Direction, placed: &Placed, tick: u32) {
        let Some(key) = placed.key.filter(|_| !packet.is_later_fragment()) else { return };
        let flags = packet.tcp_flags() & STATE_FLAGS;
        if !placed.is_open {
            // Whether the side that takes a connection up may open one is asked when the next packet comes.
            let judged = if packet.is_reply() { 0 } else { self.generation };
            match flags {
                _ if packet.is_echo_reply() => {}
                ACK => self.connections.insert(key, direction as u8 | STATE_CONFIRMED, 0, placed.names, tick),
                _ if flags == SYN || packet.protocol() != TCP => {
                    self.connections.insert(key, direction as u8, judged, placed.names, tick);
                }
                _ => {}
            }
        } else if !(packet.is_bare_syn() && placed.is_answering)
            && let Some(connection) = self.connections.find(key, tick)
        {
            let accepts = direction == Direction::ToDevice && flags == SYN | ACK && key.peer_port() == dns::PORT;
            if accepts && !connection.has(STATE_IN_STEP | STATE_OPENER) {
                let start = packet.words[WORD_TRANSPORT + 2];
                connection.stream = Stream { next: start, last: start, ..Stream::zeroed() };
                connection.state |= STATE_IN_STEP;
            }
            connection.advance(direction, flags, tick);
            connection.generation = self.generation;
            connection.names = placed.names;
        }
        if direction == Direction::FromDevice && packet.is_question() {
            self.connections.insert(key.for_any_peer(), STATE_GROUP, self.generation, NameList::zeroed(), tick);
        }
    }
}
