//! What changes in effect between two policies.

use std::collections::HashMap;

use super::space::Space;
use super::unions::{Unions, run_ends};
use super::{Example, MAX_WORK, ReadFailures};
use crate::diagram::{Bounded, Diagram, Store};
use crate::{Action, Cause, Outcome, Policy};

/// Events that one rule decided, and that another now decides differently.
#[derive(Clone, Debug)]
pub struct Change {
    pub old: Effect,
    pub new: Effect,
    /// An event that shows the change. It is `None` if the evaluator did not bear the diagram's example out, so that
    /// the change is only possible. That takes a comparison of two fields, wide arithmetic, or `count`.
    pub example: Option<Example>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    pub cause: Cause,
    /// The outcome, or `None` where the policy does not cover the kind of event.
    pub outcome: Option<Outcome>,
}

impl Effect {
    pub fn permits(&self) -> bool {
        self.outcome.as_ref().is_none_or(|outcome| outcome.action.permits)
    }
}

/// Returns every pair of rules between which the outcome changes. Both policies must be for one boundary.
pub fn diff(old: &Policy, new: &Policy, read_failures: ReadFailures) -> Bounded<Vec<Change>> {
    changes(old, new, read_failures, |old, new| old.outcome != new.outcome)
}

/// Returns those of [`diff`]'s changes that permit what was denied. No work is spent on the others.
pub fn newly_permitted(old: &Policy, new: &Policy, read_failures: ReadFailures) -> Bounded<Vec<Change>> {
    changes(old, new, read_failures, |old, new| !old.permits() && new.permits())
}

/// Returns the changes that `is_wanted` selects. It may read only the outcomes, and must be false for equal ones.
fn changes(
    old: &Policy,
    new: &Policy,
    read_failures: ReadFailures,
    is_wanted: fn(&Effect, &Effect) -> bool,
) -> Bounded<Vec<Change>> {
    let rules = || old.rules.iter().chain(&new.rules);
    let conditions: Vec<_> = rules().map(|rule| &rule.condition).collect();
    // Two items at once can show something new only if rules that read the list disagree.
    let readers_agree = |list| {
        let mut outcomes = rules().filter(|rule| rule.condition.fields().contains(&list)).map(|rule| &rule.outcome);
        outcomes.next().is_none_or(|first| outcomes.all(|outcome| outcome == first))
    };
    let mut space = Space::new(old.schema, &conditions, read_failures, readers_agree);
    let mut store = Store::default();
    store.allow(10 * MAX_WORK);
    let possible = space.possible(&mut store)?;
    let old_cases = cases(&mut space, &mut store, old)?;
    let new_cases = cases(&mut space, &mut store, new)?;
    let old_unions = Unions::new(&mut store, &old_cases.0);
    let new_unions = Unions::new(&mut store, &new_cases.0);
    store.allow(10 * MAX_WORK);
    let sides = unshared(&old_cases, &new_cases).into_iter().zip([&old_unions, &new_unions]);
    let cases = sides.flat_map(|(side, unions)| side.into_iter().enumerate().map(move |(at, case)| (at, case, unions)));
    let decided: Bounded<Vec<_>> = cases.map(|(at, case, unions)| unions.subtract(&mut store, case, at)).collect();
    let possible =
        decided.and_then(|decided| store.any(&decided)).and_then(|any| store.and(any, possible)).unwrap_or(possible);
    let old_effects = old_cases.1;
    let same_until = run_ends(&old_effects.iter().map(|effect| &effect.outcome).collect::<Vec<_>>());

    let mut changes = Vec::new();
    store.allow(50 * MAX_WORK);
    for (index, (matches, effect)) in new_cases.0.into_iter().zip(new_cases.1).enumerate() {
        store.temporarily(|store| {
            let region = store.and(matches, possible)?;
            let region = new_unions.subtract(store, region, index)?;
            let can_skip = |run: std::ops::Range<usize>| {
                !is_wanted(&old_effects[run.start], &effect) && same_until[run.start] >= run.end
            };
            old_unions.divide(store, region, old_effects.len(), &can_skip, &mut |store, before, part| {
                let outcome = |policy: &Policy, example: &Example| policy.decide(example).map(|d| policy.outcome(d));
                let example = space.example(store, part).filter(|example| {
                    outcome(old, example) == old_effects[before].outcome && outcome(new, example) == effect.outcome
                });
                changes.push(Change { old: old_effects[before].clone(), new: effect.clone(), example });
                Ok(())
            })?;
            Ok(())
        })?;
    }
    Ok(changes)
}

/// A policy as a list of conditions and their effects, which leaves no event out.
type Cases = (Vec<Diagram>, Vec<Effect>);

/// Returns the conditions outside a long run of cases that both lists have in the same order. An event that none of
/// them decides meets the same case first in both, so only the others need looking at.
fn unshared(old: &Cases, new: &Cases) -> [Vec<Diagram>; 2] {
    let places: HashMap<_, _> = (0..old.0.len()).map(|at| ((old.0[at], &old.1[at].outcome), at)).collect();
    // For each length, the rising run of old places that ends lowest: its last pair, and what came before.
    let mut ends: Vec<(usize, usize)> = Vec::new();
    let mut before = HashMap::new();
    for at in 0..new.0.len() {
        let Some(&place) = places.get(&(new.0[at], &new.1[at].outcome)) else { continue };
        let length = ends.partition_point(|end| end.0 < place);
        if length > 0 {
            before.insert((place, at), ends[length - 1]);
        }
        ends.splice(length..ends.len().min(length + 1), [(place, at)]);
    }
    let (mut old, mut new) = (old.0.clone(), new.0.clone());
    for (place, at) in std::iter::successors(ends.last().copied(), |pair| before.get(pair).copied()) {
        old[place] = Diagram::FALSE;
        new[at] = Diagram::FALSE;
    }
    [old, new]
}

fn cases(space: &mut Space, store: &mut Store, policy: &Policy) -> Bounded<Cases> {
    let skipped = policy.defaults.iter().enumerate().filter(|(_, default)| default.is_none());
    let skipped = space.kinds(store, skipped.map(|(kind, _)| 1 << kind).sum());
    let mut cases = vec![(skipped, Cause::Default, None)];
    for (index, rule) in policy.rules.iter().enumerate() {
        let matches = space.matches(store, rule)?;
        cases.push((matches.surely, Cause::Rule(index), Some(rule.outcome.clone())));
        if matches.possibly != matches.surely {
            cases.push((matches.possibly, Cause::Unreadable(index), Some(Action::DROP.into())));
        }
    }
    for (kind, default) in policy.defaults.iter().enumerate() {
        cases.push((space.kinds(store, 1 << kind), Cause::Default, default.map(Outcome::from)));
    }
    Ok(cases.into_iter().map(|(matches, cause, outcome)| (matches, Effect { cause, outcome })).unzip())
}
