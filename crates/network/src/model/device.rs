//! One confined device: its rules, and the state that they depend on.

use std::collections::VecDeque;
use std::sync::Arc;

use limen_policy::{Cause, Decision, Item, Unit};
use rustc_hash::FxHashMap;

use super::bindings::Bindings;
use super::dns::{self, Message, WireName};
use super::equivalence::{ClassKey, PacketClasses};
use super::event::PacketEvent;
use crate::confinement::reads_names;
use crate::layout::*;
use crate::packet::{Fragment, IPV4, IPV6, Packet, TCP, UDP};
use crate::tables::windows;
use crate::{Confinement, Direction, Reason, Verdict};

/// How many decisions are remembered, so that a flow is evaluated once rather than once a packet.
const MAX_CACHED_DECISIONS: usize = 1 << 14;

/// Looks up the MUD URL of the confined device at the other end of a packet.
pub type PeerUrl<'a> = &'a dyn Fn(&Packet<'_>, Direction) -> Option<Arc<str>>;

pub struct Device {
    pub confinement: Arc<Confinement>,
    /// The names that the policies list. Name number `n` is at index `n - 1`.
    names: Vec<Item>,
    numbers: FxHashMap<WireName, u16>,
    bindings: Bindings,
    /// The DNS queries that await an answer, with their expiry, the newest last. A query that is answered or replaced
    /// keeps its place, with no time left.
    queries: VecDeque<(QueryKey, u32)>,
    fragments: VecDeque<FirstFragment>,
    /// The state of each rule, indexed by layer and then by rule.
    rules: Vec<Vec<RuleState>>,
    classes: PacketClasses,
    decisions: FxHashMap<DecisionKey, Decision>,
}

struct RuleState {
    windows: Option<[Window; 2]>,
    reads_names: bool,
}

/// The name asked, the identifier, the device's port and the server.
type QueryKey = (WireName, u16, u16, u128);

/// All that a decision depends on.
type DecisionKey = (usize, Direction, ClassKey, Option<(usize, [u16; MAX_NAMES])>, Option<Arc<str>>);

struct FirstFragment {
    words: [u32; WORDS],
    fragment: Fragment,
    direction: Direction,
    expires: u32,
}

impl Device {
    pub fn new(confinement: Arc<Confinement>) -> Self {
        let state =
            |rule: &limen_policy::Rule| RuleState { windows: windows(&rule.outcome), reads_names: reads_names(rule) };
        Self {
            names: confinement.names.iter().map(|name| Item::Bytes(name[..].into())).collect(),
            numbers: confinement.names.iter().map(|name| dns::to_wire(name)).zip(1..).collect(),
            bindings: Bindings::new(Bindings::pages_for(confinement.names.len()), confinement.may_evict),
            queries: VecDeque::new(),
            fragments: VecDeque::new(),
            rules: confinement.effective.iter().map(|policy| policy.rules.iter().map(state).collect()).collect(),
            classes: PacketClasses::new(&confinement.effective),
            decisions: FxHashMap::default(),
            confinement,
        }
    }

    /// Gives a later fragment the headers of its first. Returns false if there is no first fragment, or this one would
    /// overwrite its headers.
    pub fn place_fragment(&mut self, packet: &mut Packet<'_>, direction: Direction, tick: u32) -> bool {
        if !packet.is_later_fragment() && !packet.fragment.more {
            return true;
        }
        let addresses = WORD_SOURCE..WORD_ETHERNET;
        let first = self.fragments.iter_mut().find(|first| {
            (first.fragment.id, first.fragment.tag, first.direction)
                == (packet.fragment.id, packet.fragment.tag, direction)
                && first.words[addresses.clone()] == packet.words[addresses.clone()]
                && first.expires > tick
        });
        match first {
            Some(first) if !packet.is_later_fragment() => first.expires = 0,
            Some(first) if packet.words[WORD_OFFSET] as usize * 8 >= first.fragment.headers => {
                packet.words[..WORD_SOURCE].copy_from_slice(&first.words[..WORD_SOURCE]);
                packet.words[WORD_FLAGS] = first.words[WORD_FLAGS];
            }
            _ => return !packet.is_later_fragment(),
        }
        true
    }

    pub fn is_unlisted_query(&self, packet: &Packet<'_>) -> bool {
        let is_listed = |query: Message<'_>| query.is_plain() && self.numbers.contains_key(&query.question);
        self.confinement.lookups.is_some()
            && match (packet.ports(UDP), packet.ports(TCP)) {
                (Some((_, dns::PORT)), _) => {
                    packet.fragment.more || !Message::query(packet.datagram()).is_some_and(is_listed)
                }
                (_, ports) => matches!(ports, Some((_, dns::PORT))),
            }
    }

    /// Applies each policy in turn, and learns from what they all allow.
    pub fn judge(&mut self, packet: &mut Packet<'_>, direction: Direction, now: u64, peer_url: PeerUrl<'_>) -> Verdict {
        let tick = tick(now);
        let is_too_big = matches!((packet.icmp(IPV4), packet.icmp(IPV6)), (Some((3, 4)), _) | (_, Some((2, _))));
        if direction == Direction::ToDevice
            && is_too_big
            && !packet.fragment.more
            && self.allows_quote(packet, tick, peer_url)
        {
            packet.words[WORD_FLAGS] |= FLAG_QUOTE_ALLOWED;
        }
        let mut verdict = Verdict::from(Reason::Allowed);
        for layer in 0..self.rules.len() {
            let decision = self.decide(layer, packet, direction, tick, peer_url);
            let rule = decision.cause.rule().unwrap_or(self.rules[layer].len());
            let state = self.rules[layer].get_mut(rule);
            let reads_names = state.as_ref().is_some_and(|state| state.reads_names);
            let reason = match state.and_then(|state| state.windows.as_mut()) {
                _ if matches!(decision.cause, Cause::Unreadable(_)) => Reason::Unreadable,
                _ if !decision.action.permits => Reason::Rule,
                Some(windows) => {
                    if charge(windows, now, packet.size()) {
                        Reason::Allowed
                    } else {
                        Reason::Limit
                    }
                }
                None => Reason::Allowed,
            };
            verdict = Verdict { reason, layer, rule };
            if reason.drops() {
                return verdict;
            }
            if reads_names && direction == Direction::FromDevice && packet.is_ip() {
                self.bindings.keep(packet.destination(), tick);
            }
        }
        self.learn(packet, direction, tick);
        verdict
    }

    fn allows_quote(&mut self, packet: &Packet<'_>, tick: u32, peer_url: PeerUrl<'_>) -> bool {
        packet.quote().is_some_and(|quote| {
            (0..self.rules.len())
                .all(|layer| self.decide(layer, &quote, Direction::FromDevice, tick, peer_url).action.permits)
        })
    }

    fn decide(
        &mut self,
        layer: usize,
        packet: &Packet<'_>,
        direction: Direction,
        tick: u32,
        peer_url: PeerUrl<'_>,
    ) -> Decision {
        let numbers = if packet.is_ip() { self.bindings.names(packet.peer(direction), tick) } else { Some(&[][..]) };
        let url = if self.classes.reads_peer_url() { peer_url(packet, direction) } else { None };
        let padded = numbers.map(|numbers| (numbers.len(), std::array::from_fn(|at| *numbers.get(at).unwrap_or(&0))));
        let words = self.classes.class_key(packet);
        if self.decisions.len() >= MAX_CACHED_DECISIONS {
            self.decisions.clear();
        }
        *self.decisions.entry((layer, direction, words, padded, url.clone())).or_insert_with(|| {
            let names = numbers
                .map(|numbers| numbers.iter().map(|&number| self.names[usize::from(number) - 1].clone()).collect());
            let site = &self.confinement.layers[layer].site;
            PacketEvent::new(packet, direction, site, names, url.as_deref()).decide(&self.confinement.effective[layer])
        })
    }

    fn learn(&mut self, packet: &Packet<'_>, direction: Direction, tick: u32) {
        if packet.fragment.more && !packet.is_later_fragment() {
            let first = FirstFragment {
                words: packet.words,
                fragment: packet.fragment,
                direction,
                expires: tick + FRAGMENT_TICKS,
            };
            push_bounded(&mut self.fragments, first, MAX_FRAGMENTS);
        }
        let server = packet.peer(direction);
        match (direction, packet.ports(UDP)) {
            (Direction::FromDevice, Some((port, dns::PORT))) if self.confinement.resolvers.contains(server) => {
                if let Some(query) = Message::query(packet.datagram()) {
                    let id = query.id();
                    push_bounded(
                        &mut self.queries,
                        ((query.question, id, port, server), tick + QUERY_TICKS),
                        MAX_QUERIES,
                    );
                }
            }
            (Direction::ToDevice, Some((dns::PORT, port))) if self.confinement.resolvers.contains(server) => {
                if let Some(response) = Message::response(packet.datagram()) {
                    self.learn_answer(&response, &(response.question.clone(), response.id(), port, server), tick);
                }
            }
            _ => {}
        }
    }

    fn learn_answer(&mut self, response: &Message<'_>, key: &QueryKey, tick: u32) {
        let Some(query) = self.queries.iter_mut().find(|query| query.1 > tick && query.0 == *key) else {
            return;
        };
        query.1 = 0;
        let answer = response.answer();
        for &(address, ttl) in &answer.addresses {
            for &name in answer.chain.iter().filter_map(|name| self.numbers.get(name)) {
                self.bindings.bind(address, name, tick + ttl.clamp(BINDING_TICKS, LONGEST_TICKS), tick);
            }
        }
    }
}

fn push_bounded<T>(ring: &mut VecDeque<T>, item: T, bound: usize) {
    if ring.len() == bound {
        ring.pop_front();
    }
    ring.push_back(item);
}

/// Counts a packet against both windows, if both have room.
pub fn charge(windows: &mut [Window; 2], now: u64, bytes: u64) -> bool {
    let cost = |unit: usize| if unit == Unit::Bytes as usize { bytes } else { 1 };
    for window in windows.iter_mut().filter(|window| now >= window.until) {
        window.until = now.wrapping_add(window.period);
        window.used = 0;
    }
    let has_room = (0..2).all(|unit| windows[unit].used + cost(unit) <= windows[unit].amount);
    if has_room {
        for (unit, window) in windows.iter_mut().enumerate() {
            window.used += cost(unit);
        }
    }
    has_room
}
