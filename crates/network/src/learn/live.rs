//! Learns from samples of a live network, for as long as one likes.

use std::collections::BTreeSet;

use limen_policy::{Limit, Ranges};

use super::base::{Base, Treatment};
use super::draft::Draft;
use super::evidence::Evidence;
use super::questions::Questions;
use super::tracker::{Passing, Tracker};
use super::widen::{self, Widening};
use crate::address::{UNIQUE_LOCAL, to_ip};
use crate::allowance::{Peers, Protocol};
use crate::builtin::effective_at;
use crate::model::event::PacketEvent;
use crate::packet::Packet;
use crate::replay::JudgedPacket;
use crate::{Direction, Mac, Reason, Site};

/// The most connections, contacts and names that are kept of one host.
const ROOM: usize = 256;

/// One frame, which stands for some of its flow's.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    /// In nanoseconds.
    pub time: u64,
    /// It was leaving this machine's port, and so is for a host.
    pub is_outgoing: bool,
    /// Its first bytes, and its whole length.
    pub frame: &'a [u8],
    pub length: usize,
    pub packets: u64,
    pub bytes: u64,
}

impl Sample<'_> {
    /// The host that sent it, or that it is for.
    pub fn host(&self) -> Option<Mac> {
        let at = if self.is_outgoing { 0 } else { 6 };
        self.frame.get(at..at + 6).map(Mac::from_bytes).filter(|mac| mac.is_individual())
    }
}

/// What all the hosts of a site share.
pub struct Lan {
    site: Site,
    base: Base,
    effective: limen_policy::Policy,
    questions: Questions,
}

/// What is known of one host.
pub struct Learner {
    tracker: Tracker,
    /// All that its policy has had to allow so far.
    needs: Needs,
}

impl Lan {
    pub fn new(site: Site) -> Self {
        let base = Base::empty();
        Self { effective: effective_at(&base.policy, &site), base, site, questions: Questions::default() }
    }

    /// Takes every sample, and teaches its host's learner if there is one.
    pub fn observe(&mut self, sample: Sample<'_>, learner: Option<&mut Learner>) {
        let Some(packet) = Packet::parse(sample.frame, sample.length).filter(|packet| packet.fault.is_none()) else {
            return;
        };
        if packet.is_question() {
            self.questions.add(sample.time, &packet);
        }
        let Some(Learner { tracker, .. }) = learner else { return };
        let direction = if sample.is_outgoing { Direction::ToDevice } else { Direction::FromDevice };
        let source = to_ip(packet.source());
        let is_routed = || matches!(source, std::net::IpAddr::V6(ip) if UNIQUE_LOCAL.contains(&ip)) && tracker.routes();
        if !sample.is_outgoing
            && packet.is_ip()
            && !(self.site.is_for_devices(source) || source.is_unspecified() || is_routed())
        {
            return;
        }
        let decision = PacketEvent::new(&packet, direction, &self.site, Some(Vec::new()), None).decide(&self.effective);
        let reason = if decision.action.permits { Reason::Allowed } else { Reason::Rule };
        let place = decision.cause.rule().unwrap_or(self.effective.rules.len());
        let treatment =
            self.base.treatment(&JudgedPacket { now: sample.time, direction, packet: &packet, reason, place });
        let passing =
            Passing { now: sample.time, direction, packet: &packet, packets: sample.packets, bytes: sample.bytes };
        tracker.add(passing, &treatment, treatment == Treatment::New, &self.questions);
    }

    /// A learner that goes on from `evidence`, if there is some.
    pub fn learner(&self, evidence: Option<Evidence>) -> Learner {
        let evidence = evidence.unwrap_or_else(|| Evidence::new(ROOM));
        let needs = Needs::of(&self.draft(&evidence));
        let mut tracker = Tracker::new(evidence, true);
        tracker.begin(&self.site);
        Learner { tracker, needs }
    }

    /// Has a learner go by this site from now on.
    pub fn adopt(&self, learner: &mut Learner) {
        learner.tracker.move_to(&self.site);
    }

    pub fn draft(&self, evidence: &Evidence) -> Draft {
        widen::draft(evidence, &self.base, Widening::OnEvidence)
    }

    /// A draft as a whole policy, with its comments.
    pub fn text(&self, draft: &Draft, about: &str) -> String {
        draft.added_to(&self.base, about)
    }
}

impl Learner {
    pub fn evidence(&mut self, now: u64) -> Evidence {
        self.tracker.end_idle(now);
        self.tracker.evidence()
    }

    /// Whether this draft allows something that no earlier one did, so that those would have dropped it.
    pub fn has_outgrown(&mut self, draft: &Draft) -> bool {
        let new = Needs::of(draft);
        let is_within = |limit: &Limit, old: &Limit| limit.period == old.period && limit.amount <= 2 * old.amount;
        let keeps_limits = |(grant, limits): &(Grant, Vec<Limit>)| {
            let old = self.needs.limits.iter().find(|old| old.0 == *grant);
            old.is_some_and(|old| limits.iter().zip(&old.1).all(|(limit, old)| is_within(limit, old)))
        };
        let has_grown = !(new.grants.is_subset(&self.needs.grants) && new.limits.iter().all(keeps_limits));
        if has_grown {
            self.needs = new;
        }
        has_grown
    }

    /// The addresses that it knows by a name, and may be using.
    pub fn bindings(&self, now: u64) -> Vec<(String, std::net::IpAddr)> {
        self.tracker.bindings(now)
    }
}

/// One peer on some ports, or one lookup.
type Grant = (Option<Direction>, Option<Protocol>, (u128, u128), Peers);

struct Needs {
    grants: BTreeSet<Grant>,
    limits: Vec<(Grant, Vec<Limit>)>,
}

impl Needs {
    fn of(draft: &Draft) -> Self {
        let (mut grants, mut limits) = (BTreeSet::new(), Vec::new());
        for allowance in draft.allowances() {
            let ports = if allowance.ports.as_slice().is_empty() { &Ranges::one(0) } else { &allowance.ports };
            for peer in allowance.peers.each() {
                for &range in ports.as_slice() {
                    let grant = (allowance.direction, allowance.protocol, range, peer.clone());
                    if !allowance.limits.is_empty() {
                        limits.push((grant.clone(), allowance.limits.clone()));
                    }
                    grants.insert(grant);
                }
            }
        }
        let lookups = draft.queries.iter().map(|name| Peers::Names([name.clone()].into()));
        let routes = draft.routes.iter().map(|&prefix| Peers::Networks([prefix.into()].into()));
        grants.extend(lookups.chain(routes).map(|peer| (None, None, (0, 0), peer)));
        Self { grants, limits }
    }
}
