//! The policy to which learning adds.

use std::collections::BTreeSet;
use std::sync::Arc;

use ipnet::Ipv6Net;
use limen_policy::{Expr, LoadedPolicy, Policy, Rule, Set, Source};

use super::evidence::{Contact, Evidence, Lookup, Outcome, Peer, Record, Times};
use crate::address::{IPV4_FIRST, private, to_ip};
use crate::allowance::{Allowance, Protocol};
use crate::builtin::leading_rules;
use crate::confinement::reads_names;
use crate::fields::{ANY_QUERIES, ROUTES, id, schema};
use crate::lookups::names_to_look_up;
use crate::names::{NameSet, closest, is_pattern, names_that};
use crate::replay::JudgedPacket;
use crate::{Confinement, Direction, Layer, Mac, Reason, Site};

pub(super) const HEADING: &str = "policy network\ndefault drop\n";
/// A rule that lists more peers or ports than this is no evidence of single ones.
const MAX_LISTED: usize = 64;

pub struct Base {
    pub source: Arc<Source>,
    pub policy: Policy,
    is_empty: bool,
    is_sealed: bool,
    /// Those by which its rules allow.
    names: NameSet,
    /// How many built-in rules come before its own.
    leading: usize,
}

/// What the base does with a packet.
#[derive(PartialEq)]
pub(super) enum Treatment<'a> {
    /// A link rule allows it.
    Link,
    /// No policy can allow it.
    Guarded,
    Allowed,
    /// A rule drops it, or its limit does. That is somebody's choice, and stays.
    Denied(&'a Rule),
    New,
}

impl Base {
    pub fn empty() -> Self {
        let loaded = crate::load(Arc::new(Source::new("", HEADING))).expect("the heading is a policy");
        Self { is_empty: true, ..Self::new(loaded) }
    }

    pub fn new(LoadedPolicy { source, policy, .. }: LoadedPolicy) -> Self {
        let confinement = Confinement::new(vec![Layer::new(source.clone(), policy.clone(), Site::default())]);
        let is_sealed = confinement.is_ok_and(|confinement| confinement.lookups.is_some());
        Self {
            leading: leading_rules(&policy),
            names: names_that(&policy, true),
            source,
            policy,
            is_empty: false,
            is_sealed,
        }
    }

    /// The base as recordings are replayed under it. Any name may be looked up, so that a rule that drops by name sees
    /// its peers, and so is the device's traffic from `routes`.
    pub(super) fn watching(&self, routes: &BTreeSet<Ipv6Net>) -> Self {
        let mut policy = self.policy.clone();
        policy.settings.insert(ANY_QUERIES, String::new());
        let all = policy.settings.get(ROUTES).cloned().into_iter().chain(routes.iter().map(Ipv6Net::to_string));
        policy.settings.extend(all.reduce(|all, route| format!("{all}, {route}")).map(|all| (ROUTES, all)));
        Self {
            leading: leading_rules(&policy),
            source: self.source.clone(),
            names: self.names.clone(),
            policy,
            ..*self
        }
    }

    /// Whether nothing is being updated.
    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    pub(super) fn has_replies(&self) -> bool {
        let any = Allowance::replies();
        let has = |direction| {
            self.policy
                .rules
                .iter()
                .any(|rule| rule.condition == Allowance { direction, ..any.clone() }.rule().condition)
        };
        has(None) || has(Some(Direction::FromDevice)) && has(Some(Direction::ToDevice))
    }

    /// Whether a packet passes by another name that shares an alias with this one, which it may not do next time.
    pub(super) fn allows_by_chance(&self, judged: &JudgedPacket<'_>, name: &str) -> bool {
        let rule = judged.place.checked_sub(self.leading).and_then(|place| self.policy.rules.get(place));
        closest(&self.names, name.as_bytes()).is_none() && rule.is_some_and(reads_names)
    }

    /// The names that may be looked up, or `None` if any may.
    pub(super) fn lookups(&self) -> Option<NameSet> {
        // What a rule drops by name gains nothing from being looked up.
        let shunned = names_that(&self.policy, false);
        self.is_sealed.then(|| names_to_look_up(&self.policy).into_iter().chain(shunned).collect())
    }

    pub(super) fn treatment(&self, judged: &JudgedPacket<'_>) -> Treatment<'_> {
        let own = judged.place.checked_sub(self.leading).map(|place| self.policy.rules.get(place));
        match (judged.reason, own) {
            (Reason::Query, _) | (Reason::Allowed | Reason::Unreadable, Some(_)) => Treatment::Allowed,
            (Reason::Allowed, None) => Treatment::Link,
            (Reason::Rule | Reason::Limit, Some(Some(rule))) if Some(rule) != self.policy.catch_all() => {
                Treatment::Denied(rule)
            }
            (Reason::Rule, Some(_)) => Treatment::New,
            (Reason::Limit, Some(_)) => Treatment::Allowed,
            _ => Treatment::Guarded,
        }
    }

    /// The names and peers that it lists were seen once too, so with a new one they can make a series or a pool.
    pub(super) fn add_as_evidence(&self, evidence: &mut Evidence) {
        for name in names_to_look_up(&self.policy).into_iter().filter(|name| !is_pattern(name)) {
            let lookup = Lookup { exists: true, is_free: false, last: 0 };
            evidence.add_lookup(String::from_utf8_lossy(&name).into(), lookup);
        }
        let times = Times::new(0, 0, 0);
        let record =
            Record { outcome: Outcome::Used, times, packets: 0, is_nameless: true, is_answer: false, is_new: false };
        for contact in self.policy.rules.iter().filter(|rule| rule.outcome.action.permits).flat_map(contacts) {
            // One that was seen again keeps its own times.
            if !evidence.contacts.contains_key(&contact) {
                evidence.add(contact, record);
            }
        }
    }
}

/// The contacts of a rule that has a direction, a few ports and a few peers, as a learned one does.
fn contacts(rule: &Rule) -> Vec<Contact> {
    let Expr::And(parts) = &rule.condition else { return Vec::new() };
    let has = |flag| parts.contains(&Expr::Field(id(flag)));
    let (direction, end) = match (has("from_device"), has("to_device")) {
        (true, false) => (Direction::FromDevice, "dst"),
        (false, true) => (Direction::ToDevice, "src"),
        _ => return Vec::new(),
    };
    let (mut services, mut peers) = (Vec::new(), Vec::new());
    rule.condition.each_atom(true, &mut |atom, positive| {
        let (Some(set), &[field], true) = (atom.set(), &atom.fields()[..], positive) else { return };
        let values: Vec<_> = match set {
            Set::Numbers(set) => {
                set.as_slice().iter().flat_map(|&(low, high)| low..=high).take(MAX_LISTED + 1).collect()
            }
            Set::Strings(names) if field == id("peer.name") => {
                let names = names.iter().filter(|name| !is_pattern(name)).take(MAX_LISTED);
                return peers.extend(names.map(|name| Peer::Name(String::from_utf8_lossy(name).into())));
            }
            Set::Strings(_) => return,
        };
        let by_address = |address| {
            if private().contains(address) { Peer::Local(to_ip(address)) } else { Peer::Remote(to_ip(address)) }
        };
        for &value in values.iter().filter(|_| values.len() <= MAX_LISTED) {
            match schema().field(field).name.split_once('.') {
                Some(("tcp", "dstport")) => services.push((Protocol::Tcp, value as u16)),
                Some(("udp", "dstport")) => services.push((Protocol::Udp, value as u16)),
                Some(("ip", side)) if side == end => peers.push(by_address(IPV4_FIRST | value)),
                Some(("ipv6", side)) if side == end => peers.push(by_address(value)),
                Some(("eth", side)) if side == end => peers.push(Peer::Host(Mac(value as u64))),
                _ => {}
            }
        }
    });
    let each = peers.iter().flat_map(|peer| services.iter().map(move |service| (peer, service)));
    each.take(MAX_LISTED)
        .map(|(peer, &(protocol, port))| Contact { direction, protocol, peer: peer.clone(), port })
        .collect()
}
