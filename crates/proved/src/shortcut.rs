//! Programs that give a policy's verdict from a part of the record alone, where that part settles it.
//!
//! This is trusted: it puts that claim to [`check_program`] as two policies, both of which the program must equal.

use std::ops::Range;

use crate::{CheckedProgram, Condition, Policy, RecordPolicy, Refusal, Rule, Term, Tree, check_program};

/// What a shortcut returns where no rule can match. Like every odd answer, it promises nothing.
const NO_RULE: u32 = i32::MAX as u32;

/// A compiler's account of one rule, in terms of the fixed bytes. It is not trusted.
#[derive(Clone, Debug)]
pub struct Estimate {
    /// Where the rule holds whatever the other bytes are, or `None` if its verdict is never to be given ahead.
    pub surely: Option<Condition>,
    /// Where the rule holds for some of the other bytes.
    pub possibly: Condition,
}

/// A program whose answer depends only on a record's fixed bytes. If it answers `2 * v`, then its policy's verdict is `v`
/// on every record with those bytes. An odd answer promises nothing.
#[derive(Clone, Debug)]
pub struct CheckedShortcut(CheckedProgram);

impl CheckedShortcut {
    pub fn program(&self) -> &CheckedProgram {
        &self.0
    }
}

/// Returns the policy that a shortcut's program is to be compiled from. There is an estimate for each rule.
pub fn shortcut_policy(policy: &RecordPolicy, estimates: &[Estimate]) -> RecordPolicy {
    arrange(policy, estimates, |_, surely| surely.clone(), |_, possibly| possibly.clone())
}

/// Checks a shortcut against a policy, on all records.
///
/// The program must equal [`shortcut_policy`], which may test only `fixed` bytes. It must also equal that policy with each
/// rule's own condition put back: an even answer then needs the rule to hold, and any earlier rule that holds gives
/// another answer first. So wrong estimates make the two policies differ, and no program equals both.
pub fn check_shortcut(
    policy: &RecordPolicy,
    fixed: &[Range<u16>],
    estimates: &[Estimate],
    bytes: &[u8],
    trees: &[Tree],
    fuel: u32,
) -> Result<CheckedShortcut, Refusal> {
    let estimated = shortcut_policy(policy, estimates);
    let is_fixed: Vec<_> = policy.words.iter().map(|word| word.lies_within(fixed)).collect();
    if estimates.len() != policy.policy.rules.len()
        || policy.policy.rules.iter().any(|rule| rule.verdict >= NO_RULE / 2)
        || !estimated.policy.rules.iter().all(|rule| tests_only(&rule.condition, &is_fixed))
    {
        return Err(Refusal::Undecided);
    }
    let joined = |join: fn(Vec<Condition>) -> Condition| {
        move |own: &Condition, estimate: &Condition| {
            if own == estimate { own.clone() } else { join(vec![estimate.clone(), own.clone()]) }
        }
    };
    check_program(&estimated, bytes, trees, fuel)?;
    let guarded = arrange(policy, estimates, joined(Condition::All), joined(Condition::Any));
    check_program(&guarded, bytes, trees, fuel).map(CheckedShortcut)
}

/// Lists, for each run of rules with one verdict, the conditions that give that verdict and then those that give up.
fn arrange(
    policy: &RecordPolicy,
    estimates: &[Estimate],
    settles: impl Fn(&Condition, &Condition) -> Condition,
    gives_up: impl Fn(&Condition, &Condition) -> Condition,
) -> RecordPolicy {
    let pairs: Vec<_> = policy.policy.rules.iter().zip(estimates).collect();
    let mut rules = Vec::new();
    // Neighbours that only give up share one answer, so that their diagrams merge.
    let mut odd = 1;
    for run in pairs.chunk_by(|a, b| a.0.verdict == b.0.verdict) {
        for (rule, estimate) in run {
            if let Some(surely) = &estimate.surely {
                let verdict = rule.verdict.wrapping_mul(2);
                rules.push(Rule { condition: settles(&rule.condition, surely), verdict });
                odd = verdict + 1;
            }
        }
        for (rule, estimate) in run {
            rules.push(Rule { condition: gives_up(&rule.condition, &estimate.possibly), verdict: odd });
        }
    }
    RecordPolicy { size: policy.size, words: policy.words.clone(), policy: Policy { rules, default: NO_RULE } }
}

fn tests_only(condition: &Condition, words: &[bool]) -> bool {
    stacker::maybe_grow(32 << 10, 1 << 20, || match condition {
        Condition::Const(_) => true,
        Condition::Between(digits) => digits.iter().all(|digit| words.get(digit.word as usize) == Some(&true)),
        Condition::Not(inner) => tests_only(inner, words),
        Condition::All(parts) | Condition::Any(parts) => parts.iter().all(|part| tests_only(part, words)),
    })
}

impl Term {
    /// Whether each load lies wholly within one of these ranges of the record.
    pub fn lies_within(&self, ranges: &[Range<u16>]) -> bool {
        match *self {
            Self::Const(_) => true,
            Self::Load { offset, bytes } | Self::BigEndian { offset, bytes } => {
                ranges.iter().any(|range| range.contains(&offset) && u16::from(bytes) <= range.end - offset)
            }
            Self::Binary(_, ref left, ref right) | Self::Compare(_, ref left, ref right) => {
                stacker::maybe_grow(32 << 10, 1 << 20, || left.lies_within(ranges) && right.lies_within(ranges))
            }
        }
    }
}
