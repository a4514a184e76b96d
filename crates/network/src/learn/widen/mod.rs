//! Makes rules of what a device does, each as wide as the evidence for it.
//!
//! Each pass takes the uses that it widens, and leaves the rest. What is left at the end is allowed as it was seen.

mod exact;
mod local;
mod ports;
mod remote;

use std::collections::{BTreeMap, BTreeSet};

use limen_policy::{Limit, Period, Ranges, Unit};

pub use self::exact::peer_sets;
use super::base::Base;
use super::draft::{Draft, Learned};
use super::evidence::{Class, Evidence, Peer};
use super::load::{Load, with_room};
use super::owners::owner;
use super::patterns::Patterns;
use super::uses::{Use, Uses};
use crate::Direction;
use crate::address::UNIQUE_LOCAL;
use crate::allowance::{Allowance, Peers, Protocol};
use crate::names::{NameSet, closest, coverers};

/// The bounds of a limit on peers. Under the upper one, a scan of a thousand hosts reaches a twentieth.
const LEAST_PEERS: u64 = 20;
const MOST_PEERS: u64 = 50;
/// A host that uses more owners' domains, or takes more rules, is no single-purpose device.
const MOST_OWNERS: usize = 40;
const MOST_RULES: usize = 500;
const DAY: u64 = 86_400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Widening {
    OnEvidence,
    Exact,
}

/// What the passes share.
struct Widener<'a> {
    evidence: &'a Evidence,
    patterns: Patterns<'a>,
    rules: Vec<Learned>,
    /// Why no policy will hold the device, if none will.
    too_varied: Option<String>,
}

/// Returns the rules that `base` lacks for this evidence.
pub fn draft(evidence: &Evidence, base: &Base, widening: Widening) -> Draft {
    let mut evidence = evidence.clone();
    base.add_as_evidence(&mut evidence);
    let Uses { list: mut uses, notes } = Uses::new(&evidence);
    let existing = evidence.lookups.iter().filter(|(_, lookup)| lookup.exists && !lookup.is_free);
    let names: BTreeSet<_> = existing.map(|(name, _)| name.as_str()).collect();
    let patterns = if widening == Widening::Exact { Patterns::default() } else { Patterns::new(&names) };
    let mut widener =
        Widener { evidence: &evidence, patterns, rules: Vec::new(), too_varied: variety(&evidence, &names, widening) };
    if widening == Widening::OnEvidence {
        widener.time_servers(&mut uses);
        widener.pools(&mut uses);
        widener.peer_to_peer(&mut uses);
        widener.neighbours(&mut uses);
        widener.groups(&mut uses);
        widener.changing_ports(&mut uses);
        widener.link(&mut uses, base);
    }
    widener.resolvers(&mut uses);
    widener.exact(&uses);
    let Widener { patterns, mut rules, too_varied, .. } = widener;
    let too_varied = too_varied.or((rules.len() > MOST_RULES).then(|| format!("it takes {} rules", rules.len())));
    // The first match decides, so what has no limit comes first, and a range of ports comes after a single one.
    rules.sort_by_key(|Learned { allowance, .. }| {
        let is_range = allowance.ports.as_slice().iter().any(|(low, high)| high - low > 1_000);
        (!allowance.limits.is_empty(), is_range && !allowance.limits.is_empty(), allowance.direction)
    });
    if !base.has_replies() && (evidence.lacks_replies || !rules.is_empty() || base.is_empty()) {
        rules.insert(0, Learned { allowance: Allowance::replies(), seen: BTreeSet::new() });
    }
    let queries = queries(&evidence, base, &rules, &patterns);
    let offered = evidence.routes.clone();
    // A mesh takes a new prefix each time that it is formed.
    let routes =
        if widening == Widening::Exact || offered.is_empty() { offered.clone() } else { [UNIQUE_LOCAL].into() };
    let mut draft = Draft { rules, why_queries: patterns.why(&queries), queries, routes, offered, notes, too_varied };
    draft.name_rules(base);
    draft
}

fn variety(evidence: &Evidence, names: &BTreeSet<&str>, widening: Widening) -> Option<String> {
    match names.iter().map(|name| owner(name)).collect::<BTreeSet<_>>().len() {
        _ if evidence.has_overflowed || evidence.is_thinned && widening == Widening::Exact => {
            Some("it has more peers than can be remembered".into())
        }
        owners if owners > MOST_OWNERS => Some(format!("it uses the domains of {owners} owners")),
        _ => None,
    }
}

/// The names that were looked up, and that no rule has.
fn queries(evidence: &Evidence, base: &Base, rules: &[Learned], patterns: &Patterns<'_>) -> BTreeSet<String> {
    let Some(mut allowed) = base.lookups() else { return BTreeSet::new() };
    for rule in rules {
        if let Peers::Names(names) = &rule.allowance.peers {
            allowed.extend(names.iter().map(|name| name.clone().into_bytes()));
        }
    }
    let refused = evidence
        .lookups
        .iter()
        .filter(|(name, lookup)| !lookup.is_free && closest(&allowed, name.as_bytes()).is_none());
    without_covered(refused.map(|(name, _)| patterns.widen(name)).collect())
}

/// Leaves out the names and patterns that another covers.
fn without_covered(mut names: BTreeSet<String>) -> BTreeSet<String> {
    let all: NameSet = names.iter().map(|name| name.clone().into_bytes()).collect();
    names.retain(|name| !coverers(name.as_bytes()).skip(1).any(|pattern| all.contains(&pattern)));
    names
}

/// Takes the uses for which `key` gives one, in groups.
fn take_grouped<'a, K: Ord>(uses: &mut Vec<Use<'a>>, key: impl Fn(Use<'a>) -> Option<K>) -> BTreeMap<K, Vec<Use<'a>>> {
    let mut groups: BTreeMap<K, Vec<_>> = BTreeMap::new();
    uses.retain(|&one| key(one).map(|key| groups.entry(key).or_default().push(one)).is_none());
    groups
}

fn peers_of<'a>(uses: &[Use<'a>]) -> BTreeSet<&'a Peer> {
    uses.iter().map(|one| &one.0.peer).collect()
}

/// The most peers that were in use on one day.
fn peers_a_day(uses: &[Use<'_>]) -> u64 {
    let mut days: BTreeMap<&Peer, (u64, u64)> = BTreeMap::new();
    for (contact, record) in uses {
        let (first, last) = (record.times.first / DAY, record.times.last / DAY);
        let known = days.entry(&contact.peer).or_insert((first, last));
        *known = (known.0.min(first), known.1.max(last));
    }
    let mut changes: Vec<_> = days.values().flat_map(|&(first, last)| [(first, 1), (last + 1, -1)]).collect();
    changes.sort_unstable();
    let in_use = changes.iter().scan(0_i64, |count, change| {
        *count += change.1;
        Some(*count)
    });
    in_use.max().unwrap_or_default().unsigned_abs()
}

impl Widener<'_> {
    /// Adds a rule for some uses, unless the policy so far allows them all.
    fn add(&mut self, uses: &[Use<'_>], allowance: Allowance) {
        if uses.iter().any(|one| one.1.is_new) {
            self.rules.push(Learned { allowance, seen: peers_of(uses).into_iter().cloned().collect() });
        }
    }

    /// The peak of the traffic of which these uses are a part. `is_range` takes all high ports together.
    fn load(&self, uses: &[Use<'_>], is_range: bool) -> Load {
        let class = |one: &Use<'_>| Class { port: one.0.class().port.filter(|_| !is_range), ..one.0.class() };
        let classes: BTreeSet<_> = uses.iter().map(class).collect();
        classes.into_iter().map(|class| self.evidence.load(class)).fold(Load::default(), Load::plus)
    }

    /// A rule for uses of one direction and protocol, held to a rate.
    fn bounded(uses: &[Use<'_>], ports: Ranges, peers: Peers, load: Load, why: &str) -> Allowance {
        let (direction, protocol) = (uses[0].0.direction, uses[0].0.protocol);
        let why = Some(format!("{why} {}", load.describe()));
        Allowance { why, limits: load.limits(protocol), ..Allowance::new(direction, protocol, ports, peers) }
    }

    /// Adds a rule for a whole class of peers, held to a rate and to a few peers a day.
    fn add_open_ended(&mut self, uses: &[Use<'_>], ports: Ranges, class: Peers, load: Load, why: &str) {
        let (mut allowance, busiest) = (Self::bounded(uses, ports, class, load, why), peers_a_day(uses));
        if busiest > MOST_PEERS {
            self.too_varied.get_or_insert_with(|| format!("it has {busiest} nameless peers in a day for one purpose"));
            // The limit would cut off peers that it has now.
            for peers in peer_sets(peers_of(uses)) {
                self.add(uses, Allowance { peers, ..allowance.clone() });
            }
        }
        let amount = with_room(busiest).clamp(LEAST_PEERS, MOST_PEERS);
        allowance.limits.push(Limit { unit: Unit::Peers, amount, period: Period::Day });
        self.add(uses, allowance);
    }

    /// What the network does for any device that joins it, and only now and then, so that a recording may lack it.
    fn link(&mut self, uses: &mut Vec<Use<'_>>, base: &Base) {
        if !self.evidence.uses_dhcp || !base.is_empty() {
            return;
        }
        let usual = [
            (
                Direction::ToDevice,
                Protocol::Ping,
                Peer::Gateway,
                Peers::Gateway,
                "It takes a lease, and a DHCP server may ping the address first.",
            ),
            (
                Direction::FromDevice,
                Protocol::Ethernet(0),
                Peer::Link,
                Peers::Any,
                "It joins the network, and an access point tells the switches so in its name.",
            ),
        ];
        for (direction, protocol, peer, peers, why) in usual {
            let seen = take_grouped(uses, |(contact, _)| {
                ((contact.direction, contact.protocol, &contact.peer) == (direction, protocol, &peer)).then_some(())
            });
            let limits = vec![self.load(seen.get(&()).map_or(&[], Vec::as_slice), false).limits(protocol)[0]];
            let allowance = Allowance::new(direction, protocol, Ranges::default(), peers);
            let allowance = Allowance { why: Some(why.into()), limits, ..allowance };
            self.rules.push(Learned { allowance, seen: [peer].into() });
        }
    }
}
