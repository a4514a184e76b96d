//! A resolved policy in the terms of the specification: what the checker holds a filter to.

use limen_policy::{Expr, Policy};
use limen_proved::{Condition, Digit, Rule};

use crate::actions::verdict;
use crate::language::default_of;
use crate::resolve::parts;
use crate::seccomp_data;

pub fn statement(resolved: &Policy) -> limen_proved::Policy {
    let rules = resolved.rules.iter();
    let rules = rules.map(|rule| Rule { condition: condition(&rule.condition), verdict: verdict(rule.outcome.action) });
    limen_proved::Policy { rules: rules.collect(), default: verdict(default_of(resolved)) }
}

/// A value that is no action's, so that no filter of Limen's returns it.
const IMPOSSIBLE: u32 = 0xdead_0000;

/// Returns the statement of `inner`, but with a verdict that no filter gives wherever it permits what `outer` denies.
/// So a filter that meets it has the verdicts of `inner`, and permits nothing that `outer` denies.
pub fn statement_within(inner: &Policy, outer: &Policy) -> limen_proved::Policy {
    let mut statement = statement(inner);
    let is_wider = Condition::All(vec![permits(inner), Condition::Not(Box::new(permits(outer)))]);
    statement.rules.insert(0, Rule { condition: is_wider, verdict: IMPOSSIBLE });
    statement
}

fn permits(resolved: &Policy) -> Condition {
    let runs = resolved.rules.chunk_by(|a, b| a.outcome.action.permits == b.outcome.action.permits);
    let joined = |run: &[limen_policy::Rule]| {
        (Condition::Any(run.iter().map(|rule| condition(&rule.condition)).collect()), run[0].outcome.action.permits)
    };
    let last = (Condition::Const(true), default_of(resolved).permits);
    first_match_permits(&runs.map(joined).chain([last]).collect::<Vec<_>>())
}

/// Returns where the first of these conditions that holds is one that permits. Halving keeps it shallow.
fn first_match_permits(runs: &[(Condition, bool)]) -> Condition {
    match runs {
        [(condition, true)] => condition.clone(),
        [] | [_] => Condition::Const(false),
        _ => {
            let (early, late) = runs.split_at(runs.len() / 2);
            let denied = Condition::Any(early.iter().filter(|run| !run.1).map(|run| run.0.clone()).collect());
            let later = Condition::All(vec![Condition::Not(Box::new(denied)), first_match_permits(late)]);
            Condition::Any(vec![first_match_permits(early), later])
        }
    }
}

fn condition(expr: &Expr) -> Condition {
    match expr {
        Expr::Const(value) => Condition::Const(*value),
        Expr::Field(_) => Condition::Const(true),
        Expr::Not(inner) => Condition::Not(Box::new(condition(inner))),
        Expr::And(parts) => Condition::All(parts.iter().map(condition).collect()),
        Expr::Or(parts) => Condition::Any(parts.iter().map(condition).collect()),
        Expr::Test(test) => {
            let (field, mask, ranges) = parts(test);
            let halves = if mask > u32::MAX.into() { &[1, 0][..] } else { &[0] };
            let between = |&(low, high): &(u128, u128)| {
                let digit = |&half: &u32| Digit {
                    word: seccomp_data::word(field) + half,
                    mask: (mask >> (32 * half)) as u32,
                    low: (low >> (32 * half)) as u32,
                    high: (high >> (32 * half)) as u32,
                };
                Condition::Between(halves.iter().map(digit).collect())
            };
            let within = ranges.window(0, limen_policy::ones(32 * halves.len() as u32));
            Condition::Any(within.as_slice().iter().map(between).collect())
        }
    }
}
