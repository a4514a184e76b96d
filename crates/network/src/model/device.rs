//! One confined device: its rules, and the state that they depend on.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use limen_policy::{Cause, Decision, Rule};
use rustc_hash::FxHashMap;

use super::askers::Askers;
use super::connections::Connections;
use super::dns;
use super::equivalence::{ClassKey, PacketClasses};
use super::event::PacketEvent;
use super::fragments::Fragments;
use super::names::DeviceNames;
use super::seal::keeps_seal;
use super::tracking::Placed;
use crate::confinement::reads_names;
use crate::layout::*;
use crate::limits::{self, Openings};
use crate::packet::{Packet, RESET, TCP, UDP};
use crate::{Confinement, Direction, Reason, Verdict};

/// How many decisions are remembered, so that a flow is evaluated once rather than once a packet.
const MAX_CACHED_DECISIONS: usize = 1 << 14;

/// What a verdict depends on outside the device.
pub struct Surroundings<'a> {
    pub now: u64,
    /// Looks up the MUD URL of the confined device at the other end of a packet.
    pub peer_url: &'a dyn Fn(&Packet<'_>, Direction) -> Option<Arc<str>>,
    pub askers: &'a Askers,
}

pub struct Device {
    pub confinement: Arc<Confinement>,
    /// Counts the confinements that it has had.
    pub(super) generation: u32,
    pub(super) names: DeviceNames,
    pub(super) connections: Connections,
    pub(super) fragments: Fragments,
    /// The state of each rule, indexed by layer and then by rule.
    rules: Vec<Vec<RuleState>>,
    classes: PacketClasses,
    decisions: FxHashMap<DecisionKey, Decision>,
}

struct RuleState {
    windows: Option<[Window; 2]>,
    openings: Option<Openings>,
    reads_names: bool,
}

/// All that a decision depends on.
type DecisionKey = (usize, Direction, ClassKey, Option<(u16, [u16; MAX_NAMES])>, Option<Arc<str>>);

impl RuleState {
    fn new(rule: &Rule, old: Option<&Self>) -> Self {
        let (mut windows, mut openings) = (limits::windows(&rule.outcome), Openings::new(&rule.outcome));
        if let Some((windows, old)) = windows.as_mut().zip(old.and_then(|old| old.windows)) {
            limits::carry_over(windows, old);
        }
        if let Some((openings, old)) = openings.as_mut().zip(old.and_then(|old| old.openings.as_ref())) {
            openings.carry_over(old);
        }
        Self { windows, openings, reads_names: reads_names(rule) }
    }

    /// `opens` is the peer, if the packet opens a connection.
    fn admits(&mut self, now: u64, bytes: u64, opens: Option<u128>) -> bool {
        self.openings.as_mut().zip(opens).is_none_or(|(openings, peer)| openings.admit(peer, now))
            && self.windows.as_mut().is_none_or(|windows| limits::charge(windows, now, [1, bytes]))
    }
}

impl Device {
    pub fn new(confinement: Arc<Confinement>) -> Self {
        let mut device = Self {
            generation: 0,
            names: DeviceNames::new(),
            connections: Connections::default(),
            fragments: Fragments::default(),
            rules: Vec::new(),
            classes: PacketClasses::new(&[]),
            decisions: FxHashMap::default(),
            confinement: confinement.clone(),
        };
        device.install(confinement);
        device
    }

    /// Swaps the policies. A rule that keeps its name keeps its place in its limits.
    pub fn install(&mut self, confinement: Arc<Confinement>) {
        let mut old: HashMap<_, VecDeque<_>> = HashMap::new();
        for ((layer, policy), states) in
            self.confinement.layers.iter().zip(&self.confinement.effective).zip(&self.rules)
        {
            for (rule, state) in policy.rules.iter().zip(states) {
                old.entry((&layer.name, &rule.name)).or_default().push_back(state);
            }
        }
        let mut rules = Vec::new();
        for (layer, policy) in confinement.layers.iter().zip(&confinement.effective) {
            let state = |rule| {
                let Rule { name, .. }: &Rule = rule;
                RuleState::new(rule, old.get_mut(&(&layer.name, name)).and_then(VecDeque::pop_front))
            };
            rules.push(policy.rules.iter().map(state).collect());
        }
        self.rules = rules;
        if confinement.has_connections() {
            self.connections.allocate();
        }
        self.names.install(&confinement, self.connections.entries());
        self.classes = PacketClasses::new(&confinement.effective);
        self.decisions.clear();
        self.generation += 1;
        self.confinement = confinement;
    }

    /// Applies each policy in turn, and learns from what they all allow.
    pub fn judge(&mut self, packet: &mut Packet<'_>, direction: Direction, around: &Surroundings<'_>) -> Verdict {
        let (tick, peer) = (tick(around.now), packet.peer(direction));
        let placed = self.place(packet, direction, around);
        let mut verdict = Verdict::from(Reason::Allowed);
        for layer in 0..self.rules.len() {
            let decision = self.decide(layer, packet, direction, placed.readable_names(), around);
            let rule = decision.cause.rule().unwrap_or(self.rules[layer].len());
            let state = self.rules[layer].get_mut(rule);
            let reads_names = state.as_ref().is_some_and(|state| state.reads_names);
            let reason = if matches!(decision.cause, Cause::Unreadable(_)) {
                Reason::Unreadable
            } else if !decision.action.permits {
                Reason::Rule
            } else if state.is_none_or(|state| state.admits(around.now, packet.size(), placed.is_new.then_some(peer))) {
                Reason::Allowed
            } else {
                Reason::Limit
            };
            verdict = Verdict { reason, layer, rule };
            if reason.drops() {
                return verdict;
            }
            if reads_names && direction == Direction::FromDevice && packet.is_ip() {
                self.names.bindings.keep(peer, tick);
            }
        }
        let breaks_seal = direction == Direction::FromDevice && self.breaks_seal(packet, &placed, tick);
        let connection =
            placed.key.filter(|_| breaks_seal && placed.is_open).and_then(|key| self.connections.find(key, tick));
        if connection.is_some_and(|connection| connection.has(STATE_IN_STEP) && !connection.has(STATE_RESET)) {
            // The datapath makes the segment into a reset.
            packet.words[WORD_TRANSPORT + 3] |= u32::from(RESET) << 16;
        }
        // A refused query too, so that its refusal is a reply.
        self.track(packet, direction, &placed, tick);
        if breaks_seal {
            return Reason::Query.into();
        }
        self.fragments.follow(packet, direction, tick);
        self.names.follow(packet, direction, tick);
        verdict
    }

    fn breaks_seal(&mut self, packet: &Packet<'_>, placed: &Placed, tick: u32) -> bool {
        let is_query = matches!(packet.ports(UDP).or(packet.ports(TCP)), Some((_, dns::PORT)));
        let Some(lookups) = self.confinement.lookups.as_ref().filter(|_| is_query) else { return false };
        let is_site = lookups.resolvers.contains(packet.destination());
        let connection = placed.key.filter(|_| placed.is_open).and_then(|key| self.connections.find(key, tick));
        !keeps_seal(packet, connection, |query| self.names.may_ask(query, is_site, tick))
    }

    /// Whether every policy would allow a packet, counting nothing.
    pub(super) fn would_allow(
        &mut self,
        packet: &Packet<'_>,
        direction: Direction,
        names: Option<&[u16]>,
        around: &Surroundings<'_>,
    ) -> bool {
        (0..self.rules.len()).all(|layer| self.decide(layer, packet, direction, names, around).action.permits)
    }

    fn decide(
        &mut self,
        layer: usize,
        packet: &Packet<'_>,
        direction: Direction,
        numbers: Option<&[u16]>,
        around: &Surroundings<'_>,
    ) -> Decision {
        let url = if self.classes.reads_peer_url() { (around.peer_url)(packet, direction) } else { None };
        let padded =
            numbers.map(|numbers| (numbers.len() as u16, std::array::from_fn(|at| *numbers.get(at).unwrap_or(&0))));
        let words = self.classes.class_key(packet);
        if self.decisions.len() >= MAX_CACHED_DECISIONS {
            self.decisions.clear();
        }
        *self.decisions.entry((layer, direction, words, padded, url.clone())).or_insert_with(|| {
            let names = numbers.map(|numbers| numbers.iter().filter_map(|&number| self.names.item(number)).collect());
            let site = &self.confinement.layers[layer].site;
            PacketEvent::new(packet, direction, site, names, url.as_deref()).decide(&self.confinement.judging()[layer])
        })
    }
}
