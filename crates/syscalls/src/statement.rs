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
