//! A policy in the terms of the specification: conditions on words that are worked out from the record.
//!
//! The compiler starts from this, and the checker holds its program to this. It is trusted, so it
//! optimises nothing.

mod atom;
mod words;

use atom::Lowering;
use limen_policy::{Cause, Diagnostic, Expr, Policy};
use limen_proved::{Condition, RecordPolicy, Rule};
use words::{Words, all, any, not};

use crate::layout::SIZE;

/// What the program returns for a kind of event that the policy does not cover.
const SKIP: u32 = 0x7fff_ffff;

/// Encodes a cause as the program's return value: twice the rule's number, and one more if it hangs on an unreadable
/// field. The default follows the last rule.
pub fn verdict(policy: &Policy, cause: Option<Cause>) -> u32 {
    match cause {
        Some(Cause::Rule(rule)) => 2 * rule as u32,
        Some(Cause::Unreadable(rule)) => 2 * rule as u32 + 1,
        Some(Cause::Default) => 2 * policy.rules.len() as u32,
        None => SKIP,
    }
}

/// Decodes the program's return value, as the inverse of [`verdict`]. A value that no rule gives counts as not covered.
pub fn cause(policy: &Policy, verdict: u32) -> Option<Cause> {
    match verdict as usize / 2 {
        rule if rule < policy.rules.len() => {
            Some(if verdict.is_multiple_of(2) { Cause::Rule(rule) } else { Cause::Unreadable(rule) })
        }
        _ => (verdict == self::verdict(policy, Some(Cause::Default))).then_some(Cause::Default),
    }
}

pub fn statement(policy: &Policy) -> Result<RecordPolicy, Diagnostic> {
    let covered =
        policy.defaults.iter().enumerate().filter(|(_, default)| default.is_some()).map(|(kind, _)| 1 << kind).sum();
    let mut words = Words::default();
    let mut rules = Vec::new();
    for (number, rule) in policy.rules.iter().enumerate() {
        let mut lowering = Lowering { words: &mut words, schema: policy.schema, kinds: rule.kinds & covered };
        // Apart, the parts of a long `or` can go into different diagrams.
        let parts = if let Expr::Or(parts) = &rule.condition { parts } else { std::slice::from_ref(&rule.condition) };
        let parts: Result<Vec<_>, _> = parts.iter().map(|part| lowering.condition(part)).collect();
        let applies = words.kind_in(rule.kinds & covered);
        let mut unreadable_cases = Vec::new();
        let case = |condition, cause| Rule {
            condition: all([applies.clone(), condition]),
            verdict: verdict(policy, Some(cause)),
        };
        for Truth { surely, possibly } in parts.map_err(|error| error.at(rule.span))? {
            rules.push(case(surely, Cause::Rule(number)));
            if let Some(possibly) = possibly {
                unreadable_cases.push(case(possibly, Cause::Unreadable(number)));
            }
        }
        rules.extend(unreadable_cases);
    }
    rules.push(Rule { condition: words.kind_in(covered), verdict: verdict(policy, Some(Cause::Default)) });
    let words = words.in_order(rules.iter_mut().map(|rule| &mut rule.condition));
    Ok(RecordPolicy { size: SIZE, words, policy: limen_proved::Policy { rules, default: SKIP } })
}

/// A condition in three-valued logic.
struct Truth {
    surely: Condition,
    /// Where the condition is true or unknown, or `None` if that is the same as `surely`.
    possibly: Option<Condition>,
}

impl From<Condition> for Truth {
    fn from(surely: Condition) -> Self {
        Self { surely, possibly: None }
    }
}

impl Truth {
    fn possibly(&self) -> Condition {
        self.possibly.as_ref().unwrap_or(&self.surely).clone()
    }

    fn joined(parts: Vec<Self>, join: fn(Vec<Condition>) -> Condition) -> Self {
        let possibly =
            parts.iter().any(|part| part.possibly.is_some()).then(|| join(parts.iter().map(Self::possibly).collect()));
        Self { surely: join(parts.into_iter().map(|part| part.surely).collect()), possibly }
    }

    fn all(parts: Vec<Self>) -> Self {
        Self::joined(parts, all)
    }

    /// Applies a test to a value. `self` is true where the value can be read, and unknown where it is there but cannot
    /// be.
    fn passing(self, passes: Condition) -> Self {
        let possibly = self.possibly.map(|there| all([there, any([not(self.surely.clone()), passes.clone()])]));
        Self { surely: all([self.surely, passes]), possibly }
    }
}

impl Lowering<'_> {
    fn condition(&mut self, expr: &Expr) -> Result<Truth, Diagnostic> {
        Ok(match expr {
            Expr::Const(value) => Condition::Const(*value).into(),
            Expr::Not(inner) => match self.condition(inner)? {
                Truth { surely, possibly: None } => not(surely).into(),
                Truth { surely, possibly: Some(possibly) } => {
                    Truth { surely: not(possibly), possibly: Some(not(surely)) }
                }
            },
            Expr::And(parts) | Expr::Or(parts) => {
                let parts = parts.iter().map(|part| self.condition(part)).collect::<Result<_, _>>()?;
                Truth::joined(parts, if matches!(expr, Expr::And(_)) { all } else { any })
            }
            &Expr::Field(field) => match self.schema.means(field) {
                Some(meaning) => self.condition(meaning)?,
                None => self.bare(field)?,
            },
            Expr::Test(test) => self.test(test).map_err(|reason| {
                Diagnostic::error(None, format!("the program cannot test `{}`", expr.text(self.schema)))
                    .hint(reason.message)
            })?,
        })
    }
}
