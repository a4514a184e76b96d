//! The names and patterns in a policy, and what each does there.

use std::collections::BTreeSet;
use std::sync::Arc;

use limen_policy::{Expr, Policy, Quantifier, Relation, Rule, Set, Term};

use crate::fields::id;

/// Names, and patterns such as `*.example.com`.
pub type NameSet = BTreeSet<Vec<u8>>;

/// Ends a name whose binding has expired. No real name has it, so only the tests that [`with_lapsed`] adds match one.
pub(crate) const LAPSED: &[u8] = b".~";

/// The names that an atom asks for, if it asks whether the peer has any of them.
pub(crate) fn listed_names(atom: &Expr) -> Option<&NameSet> {
    let Expr::Test(test) = atom else { return None };
    let (Term::Field(field), Relation::In(set)) = (&test.term, &test.relation) else { return None };
    let Set::Strings(names) = &**set else { return None };
    (*field == id("peer.name") && test.quantifier == Quantifier::Any).then_some(names)
}

/// The atom of which these are the [`listed_names`].
pub(crate) fn any_of(names: NameSet) -> Expr {
    Expr::test(Term::Field(id("peer.name")), Relation::In(Arc::new(Set::Strings(names))))
}

/// The names whose binding lets more through if `widens`, or else those whose binding lets less through.
pub fn names_that(policy: &Policy, widens: bool) -> NameSet {
    let mut found = NameSet::new();
    for rule in &policy.rules {
        rule.condition.each_atom(rule.outcome.action.permits, &mut |atom, does_widen| {
            if let Some(names) = listed_names(atom).filter(|_| does_widen == widens) {
                found.extend(names.iter().cloned());
            }
        });
    }
    found
}

/// The policy in which a name that can drop goes on doing so after its binding has expired.
pub(crate) fn with_lapsed(policy: &Policy) -> Policy {
    let mut extend = |atom: &Expr, widens: bool| {
        let names = listed_names(atom).filter(|_| !widens)?;
        let both = names.iter().flat_map(|name| [name.clone(), [name, LAPSED].concat()]).collect();
        Some(any_of(both))
    };
    let extended = |rule: &Rule| Rule {
        condition: rule.condition.rewrite(rule.outcome.action.permits, &mut extend),
        ..rule.clone()
    };
    let rules = policy.rules.iter().map(extended).collect();
    Policy { settings: policy.settings.clone(), rules, defaults: policy.defaults.clone(), ..Policy::new(policy.schema) }
}

/// A name or pattern, and then each wider pattern that covers it, from the narrowest.
pub fn coverers(name: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let first = if is_pattern(name) { 2 } else { 0 };
    let dots = (first..name.len()).filter(|&at| name[at] == b'.');
    [name.to_vec()].into_iter().chain(dots.map(|at| [b"*", &name[at..]].concat()))
}

/// The member of a set that covers a name or pattern most closely.
pub fn closest<'a>(set: &'a NameSet, name: &[u8]) -> Option<&'a Vec<u8>> {
    set.get(name).or_else(|| coverers(name).skip(1).find_map(|pattern| set.get(&pattern)))
}

pub fn is_pattern(name: &[u8]) -> bool {
    name.starts_with(b"*.")
}
