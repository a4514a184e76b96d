//! Everything that applies to one device, worked out once for the model and the tables alike.

use std::collections::BTreeSet;
use std::net::IpAddr;
use std::sync::Arc;

use limen_policy::{
    Diagnostic, Event, Expr, FieldId, Limit, Policy, Ranges, Refusal, Rule, Set, Source, Truth, Type, Unit, Value,
};

use crate::address::IPV4_FIRST;
use crate::builtin::{self, MY_CONTROLLER, allows_by_default, is_exempt};
use crate::fields::{Class, Place, ROUTES, id, place, schema};
use crate::layout::MAX_LAYERS;
use crate::limits::MAX_PEERS;
use crate::lookups::{AllowedLookups, only_looked_up};
use crate::model::bindings::Bindings;
use crate::names::{NameSet, is_pattern, names_that, with_lapsed};
use crate::{Site, tables};

/// The most DNS names in a device's policies.
const MAX_POLICY_NAMES: usize = 20_000;
/// A longer list of hosts in a rule is no choice of resolvers.
const MAX_NAMED_RESOLVERS: usize = 64;

/// One policy, as the administrator applies it.
#[derive(Clone, Debug)]
pub struct Layer {
    /// A policy replaces the one of the same name, and stacks with the others.
    pub name: String,
    pub source: Arc<Source>,
    /// The policy as written, but with every rule named.
    pub policy: Policy,
    pub site: Site,
    /// Addresses that are the device's, whatever anyone else claims.
    pub addresses: Vec<IpAddr>,
    /// Report what would be dropped, and drop nothing.
    pub monitor: bool,
    /// Seal DNS even if the policy reaches any host.
    pub listed_queries: bool,
}

impl Layer {
    pub const DEFAULT_NAME: &str = "default";

    pub fn new(source: Arc<Source>, mut policy: Policy, mut site: Site) -> Self {
        for rule in &mut policy.rules {
            rule.name = Some(rule.label(&source));
        }
        if let Some(url) = policy.settings.get("url")
            && let Some(bound) = site.controllers.remove(MY_CONTROLLER)
        {
            site.controllers.entry(url.clone()).or_default().extend(bound);
        }
        let name = Self::DEFAULT_NAME.into();
        Self { name, source, policy, site, addresses: Vec::new(), monitor: false, listed_queries: false }
    }

    /// Returns the DNS names and patterns in the policy's rules.
    pub fn names(&self) -> BTreeSet<String> {
        strings(&self.policy, "peer.name").into_iter().map(|name| String::from_utf8_lossy(name).into()).collect()
    }

    /// Returns the servers whose answers bind the policy's names by default.
    pub fn resolvers(&self) -> &[IpAddr] {
        self.site.servers(Class::Dns)
    }

    /// Returns the addresses for which the device may advertise and forward.
    fn routes(&self) -> Ranges {
        let listed = self.policy.settings.get(ROUTES).into_iter().flat_map(|list| list.split(", "));
        self.site.routable(&listed.filter_map(|prefix| prefix.parse().ok()).collect::<Vec<_>>())
    }

    pub(crate) fn refuse(&self, diagnostic: Diagnostic) -> Refusal {
        Refusal::new(&self.source, diagnostic)
    }
}

#[derive(Debug)]
pub struct Confinement {
    pub layers: Vec<Layer>,
    /// For each layer, its policy with the built-in rules.
    pub effective: Vec<Policy>,
    /// The same, with tests for lapsed names. It is empty where no name can lapse.
    with_lapsed: Vec<Policy>,
    /// Every name and pattern in the policies.
    pub names: NameSet,
    /// Those that can drop. An address keeps such a name after its binding has expired.
    pub lasting_names: NameSet,
    /// Whether bindings may evict names, which is safe when losing one can only narrow what is allowed.
    pub(crate) may_evict: bool,
    /// The servers whose answers bind names.
    pub resolvers: Ranges,
    pub(crate) sources: [Ranges; 6],
    /// The addresses for which the device may advertise and forward.
    pub routes: Ranges,
    /// `None` if the device may look up any name.
    pub lookups: Option<AllowedLookups>,
    /// Every policy in force is `exempt`.
    pub is_exempt: bool,
    pub(crate) url: Option<String>,
}

impl Confinement {
    /// # Panics
    /// If there is no layer.
    pub fn new(layers: Vec<Layer>) -> Result<Self, Refusal> {
        let newest = layers.last().expect("a confined device has a policy");
        if layers.len() > MAX_LAYERS {
            return Err(newest.refuse(Diagnostic::error(None, format!("a device holds at most {MAX_LAYERS} policies"))));
        }
        for layer in &layers {
            let is_too_high = |limit: &Limit| limit.unit == Unit::Peers && limit.amount > MAX_PEERS;
            if let Some(rule) = layer.policy.rules.iter().find(|rule| rule.outcome.limits.iter().any(is_too_high)) {
                let message = format!("a limit on peers is at most {MAX_PEERS}");
                return Err(layer.refuse(Diagnostic::error(rule.span, message)));
            }
        }
        let effective: Vec<_> = layers.iter().map(|layer| builtin::effective_at(&layer.policy, &layer.site)).collect();
        let mut names: NameSet = layers.iter().flat_map(|layer| strings(&layer.policy, "peer.name")).cloned().collect();
        names.extend(layers.iter().flat_map(|layer| only_looked_up(&layer.policy)));
        if names.len() > MAX_POLICY_NAMES {
            let message = format!("a device's policies hold at most {MAX_POLICY_NAMES} names");
            return Err(newest.refuse(Diagnostic::error(None, message)));
        }
        // A policy on trial changes nothing for one that is in force.
        let monitor = layers.iter().all(|layer| layer.monitor);
        let leading: Vec<_> = layers.iter().zip(&effective).filter(|(layer, _)| layer.monitor == monitor).collect();
        let assigned: Vec<_> = leading.iter().flat_map(|(layer, _)| &layer.addresses).copied().collect();
        let may_evict = leading.iter().all(|(layer, _)| may_forget(&layer.policy));
        let can_lapse = if may_evict { &[][..] } else { &effective };
        let guarded = leading.iter().filter(|(layer, _)| !is_exempt(&layer.policy));
        let routes = guarded.map(|(layer, _)| layer.routes()).reduce(|all, routes| all.without(&all.without(&routes)));
        let is_exempt = routes.is_none();
        let routes = routes.unwrap_or_default();
        Ok(Self {
            names,
            lasting_names: can_lapse.iter().flat_map(|policy| names_that(policy, false)).collect(),
            with_lapsed: can_lapse.iter().map(with_lapsed).collect(),
            may_evict,
            resolvers: leading
                .iter()
                .fold(Ranges::default(), |all, (layer, policy)| all.union(&resolvers(policy, &layer.site))),
            sources: leading[0].0.site.sources(&assigned, &routes),
            routes,
            lookups: AllowedLookups::new(&leading),
            is_exempt,
            url: leading.iter().find_map(|(layer, _)| layer.policy.settings.get("url")).cloned(),
            effective,
            layers,
        })
    }

    /// For each layer, the policy by which the datapath and its model judge.
    pub(crate) fn judging(&self) -> &[Policy] {
        if self.with_lapsed.is_empty() { &self.effective } else { &self.with_lapsed }
    }

    /// How many pages the device's bindings take. A pattern stands for many names, and one that can drop keeps theirs.
    pub fn binding_pages(&self) -> usize {
        let weight = |name: &Vec<u8>| match is_pattern(name) {
            true if self.lasting_names.contains(name) => 128,
            true => 16,
            false => 1,
        };
        Bindings::pages_for(self.names.iter().map(weight).sum())
    }

    /// The servers whose answers bind names, by `RESOLVER_*`; the first set that has one counts.
    pub(crate) fn resolver_classes(&self) -> [Ranges; 2] {
        let of_site = self.lookups.as_ref().map_or(&self.resolvers, |lookups| &lookups.resolvers);
        [of_site.clone(), self.resolvers.clone()]
    }

    /// Each range of `routes` by itself.
    pub(crate) fn route_ranges(&self) -> Vec<Ranges> {
        self.routes.as_slice().iter().map(|&(low, high)| Ranges::between(low, high)).collect()
    }

    /// Whether nothing at all is asked of the host, so that not even a damaged frame need be dropped.
    pub fn is_unfiltered(&self) -> bool {
        self.is_exempt && self.effective.iter().all(|policy| policy.rules.is_empty() && allows_by_default(policy))
    }

    /// Whether any connection can be opened. It cannot under a policy that starts by dropping everything.
    pub fn has_connections(&self) -> bool {
        let drops_all = |rule: &Rule| !rule.outcome.action.permits && rule.condition == Expr::Const(true);
        !self.is_unfiltered()
            && !self.layers.iter().any(|layer| !layer.monitor && layer.policy.rules.first().is_some_and(drops_all))
    }

    /// Refuses what the datapath's tables cannot hold, without needing a kernel.
    pub fn verify(&self) -> Result<(), Refusal> {
        tables::compile(
            &mut tables::CompileCache::default(),
            self,
            &tables::Names::default().renewed(self, &BTreeSet::new()),
        )
        .map(drop)
    }

    /// The name of the rule or guard behind a verdict, unless it is the default.
    pub fn decider(&self, verdict: crate::Verdict) -> Option<&str> {
        let rule = || self.effective[verdict.layer].rules.get(verdict.rule)?.name.as_deref();
        verdict.reason.guard().or_else(rule).filter(|_| verdict.reason != crate::Reason::Skipped)
    }
}

/// The strings that a policy compares a field with.
pub(crate) fn strings<'a>(policy: &'a Policy, field: &str) -> Vec<&'a Vec<u8>> {
    let (field, mut found) = (id(field), Vec::new());
    for rule in &policy.rules {
        rule.condition.each_atom(true, &mut |atom, _| match atom.set() {
            Some(Set::Strings(strings)) if atom.fields() == [field] => found.extend(strings),
            _ => {}
        });
    }
    found
}

fn reads(rule: &Rule, wanted: impl Fn(Place) -> bool) -> bool {
    rule.condition.fields().into_iter().any(|field| wanted(place(field)))
}

pub(crate) fn reads_identity(rule: &Rule) -> bool {
    reads(rule, |place| matches!(place, Place::Digest(_)))
}

pub(crate) fn reads_names(rule: &Rule) -> bool {
    reads(rule, |place| place == Place::Names)
}

/// True if names only ever let traffic in, and no rule without one lets it escape a limit.
pub(crate) fn may_forget(policy: &Policy) -> bool {
    let mut limited = false;
    for rule in &policy.rules {
        let (permits, mut narrows) = (rule.outcome.action.permits, false);
        rule.condition.each_atom(true, &mut |atom, positive| {
            narrows |= !(permits && positive) && atom.fields().into_iter().any(|field| place(field) == Place::Names);
        });
        if narrows || (limited && permits && rule.outcome.limits.is_empty() && !reads_names(rule)) {
            return false;
        }
        limited |= !rule.outcome.limits.is_empty() && reads_names(rule);
    }
    !(limited && allows_by_default(policy))
}

/// A DNS query from the device, of which nothing else is known.
struct AnyQuery;

impl Event for AnyQuery {
    fn read(&self, field: FieldId) -> Value<'_> {
        match schema().field(field).name {
            "from_device" => Value::Number(1),
            "ip.proto" | "ipv6.nxt" => Value::Number(17),
            "udp.dstport" => Value::Number(53),
            "reply" => Value::Number(0),
            name if name.starts_with("tcp") || name.starts_with("icmp") => Value::Absent,
            _ => Value::Unreadable,
        }
    }
}

/// The configured resolvers, and the single hosts named by a rule that allows queries.
fn resolvers(policy: &Policy, site: &Site) -> Ranges {
    let mut found: Vec<(u128, u128)> = site.class(Class::Dns).as_slice().to_vec();
    let written = policy.rules.iter().filter(|rule| rule.span.is_some() && rule.outcome.action.permits);
    for rule in written.filter(|rule| rule.condition.evaluate(schema(), &AnyQuery) != Truth::False) {
        rule.condition.each_atom(true, &mut |atom, positive| {
            let is_short = !matches!(atom.set(), Some(Set::Numbers(set)) if set.as_slice().len() > MAX_NAMED_RESOLVERS);
            let named = if positive && is_short { named_addresses(atom, site) } else { Ranges::default() };
            // Neighbouring hosts merge into a short range; a prefix is no resolver.
            found.extend(named.as_slice().iter().filter(|(low, high)| high - low < 4));
        });
    }
    found.into_iter().collect()
}

fn named_addresses(atom: &Expr, site: &Site) -> Ranges {
    let (field, set) = match atom {
        Expr::Field(field) if place(*field) == Place::Class(Class::Gateway) => {
            return site.class(Class::Gateway);
        }
        Expr::Test(test) => match (&test.term, &test.relation) {
            (limen_policy::Term::Field(field), limen_policy::Relation::In(set)) => (*field, &**set),
            _ => return Ranges::default(),
        },
        _ => return Ranges::default(),
    };
    match (schema().field(field), set) {
        (field, Set::Numbers(ranges)) if matches!(field.name, "ip.dst" | "ipv6.dst") => {
            let base = if field.ty == Type::Ipv4 { IPV4_FIRST } else { 0 };
            ranges.as_slice().iter().map(|(low, high)| (base | low, base | high)).collect()
        }
        (_, Set::Strings(urls)) if place(field) == Place::Controller => {
            urls.iter().fold(Ranges::default(), |all, url| all.union(&site.controller(url)))
        }
        _ => Ranges::default(),
    }
}
