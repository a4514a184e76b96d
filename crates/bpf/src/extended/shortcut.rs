//! A second program for a policy, which gives the verdict where a few fixed bytes of the record settle it.

use std::ops::Range;

use limen_proved::{CheckedShortcut, Condition, Estimate, RecordPolicy, Refusal, check_shortcut, shortcut_policy};

use super::conditions::digits;
use super::{CompileError, emit};

/// The steps that each check may take.
const FUEL: usize = 2_000_000;
/// The further steps that it may take for each instruction and each digit.
const FUEL_PER_PART: usize = 256;

/// Compiles a shortcut that gives only the verdicts that are wanted. Returns `None` if it is too large to compile or to
/// check, as the policy's own program can always decide.
pub fn compile_shortcut(
    policy: &RecordPolicy,
    fixed: &[Range<u16>],
    is_wanted: impl Fn(u32) -> bool,
) -> Result<Option<CheckedShortcut>, CompileError> {
    let estimates = estimates(policy, fixed, is_wanted);
    let Ok((bytes, trees)) = emit(&shortcut_policy(policy, &estimates)) else { return Ok(None) };
    let parts = bytes.len() / 8 + policy.policy.rules.iter().map(|rule| digits(&rule.condition).count()).sum::<usize>();
    let fuel = u32::try_from(FUEL + FUEL_PER_PART * parts).unwrap_or(u32::MAX);
    match check_shortcut(policy, fixed, &estimates, &bytes, &trees, fuel) {
        Ok(shortcut) => Ok(Some(shortcut)),
        Err(Refusal::Undecided) => Ok(None),
        Err(refusal) => Err(CompileError::Bug(refusal.to_string())),
    }
}

fn estimates(policy: &RecordPolicy, fixed: &[Range<u16>], is_wanted: impl Fn(u32) -> bool) -> Vec<Estimate> {
    let is_fixed: Vec<_> = policy.words.iter().map(|word| word.lies_within(fixed)).collect();
    let estimates = policy.policy.rules.iter().map(|rule| Estimate {
        surely: is_wanted(rule.verdict).then(|| assuming(&rule.condition, &is_fixed, false)),
        possibly: assuming(&rule.condition, &is_fixed, true),
    });
    estimates.collect()
}

/// Returns what is left of a condition if each test of a word that is not fixed goes the way that favours `outcome`.
fn assuming(condition: &Condition, is_fixed: &[bool], outcome: bool) -> Condition {
    let joined = |parts: &[Condition], neutral: bool, join: fn(Vec<Condition>) -> Condition| {
        let parts = parts.iter().map(|part| assuming(part, is_fixed, outcome));
        let parts: Vec<_> = parts.filter(|part| *part != Condition::Const(neutral)).collect();
        if parts.contains(&Condition::Const(!neutral)) {
            Condition::Const(!neutral)
        } else if parts.is_empty() {
            Condition::Const(neutral)
        } else {
            join(parts)
        }
    };
    stacker::maybe_grow(32 << 10, 1 << 20, || match condition {
        Condition::Const(_) => condition.clone(),
        Condition::Between(digits) if digits.iter().all(|digit| is_fixed[digit.word as usize]) => condition.clone(),
        Condition::Between(_) => Condition::Const(outcome),
        Condition::Not(inner) => match assuming(inner, is_fixed, !outcome) {
            Condition::Const(value) => Condition::Const(!value),
            inner => Condition::Not(Box::new(inner)),
        },
        Condition::All(parts) => joined(parts, true, Condition::All),
        Condition::Any(parts) => joined(parts, false, Condition::Any),
    })
}

#[cfg(test)]
mod tests {
    use limen_proved::{Digit, Interpreter, Policy, Rule, Term};

    use super::*;

    /// The vendor, the endpoint and the payload are a byte each, and the first two are fixed.
    const FIXED: [Range<u16>; 2] = [0..1, 1..2];
    const ALLOWED: [u32; 2] = [1, 2];

    fn equals(word: u32, value: u32) -> Condition {
        Condition::Between(vec![Digit { word, mask: u32::MAX, low: value, high: value }])
    }

    fn policy() -> RecordPolicy {
        let conditions = [
            Condition::All(vec![equals(0, 7), equals(2, 9)]),
            Condition::All(vec![equals(1, 3), equals(2, 4)]),
            Condition::Const(true),
        ];
        let rules = conditions.into_iter().zip(0..).map(|(condition, verdict)| Rule { condition, verdict }).collect();
        let words = (0..3).map(|offset| Term::Load { offset, bytes: 1 }).collect();
        RecordPolicy { size: 3, words, policy: Policy { rules, default: 3 } }
    }

    /// Compiles estimates faithfully, once they have been tampered with.
    fn check(plant: impl FnOnce(&mut Vec<Estimate>)) -> Result<CheckedShortcut, Refusal> {
        let policy = policy();
        let mut estimates = estimates(&policy, &FIXED, |verdict| ALLOWED.contains(&verdict));
        plant(&mut estimates);
        let (bytes, trees) = emit(&shortcut_policy(&policy, &estimates)).unwrap();
        check_shortcut(&policy, &FIXED, &estimates, &bytes, &trees, u32::MAX)
    }

    #[test]
    fn a_shortcut_answers_only_where_the_payload_cannot_matter() {
        let shortcut = Interpreter::new(check(|_| ()).unwrap().program().bytes());
        let answers = [[7, 0, 0], [0, 3, 0], [0, 0, 9]].map(|record| shortcut.run(&record).unwrap());
        assert_eq!(answers.map(|answer| answer.is_multiple_of(2).then_some(answer / 2)), [None, None, Some(2)]);
    }

    #[test]
    fn the_checker_refuses_planted_wrong_decisions() {
        let differs = |answer| matches!(answer, Err(Refusal::TreeDiffers(_)));
        // A drop is overlooked, is put on another vendor, and an allow is taken for certain.
        assert!(differs(check(|estimates| estimates[0].possibly = Condition::Const(false))));
        assert!(differs(check(|estimates| estimates[0].possibly = equals(0, 8))));
        assert!(differs(check(|estimates| estimates[1].surely = Some(equals(1, 3)))));
        // The answer is right for each record, but reads the payload. Then a rule is left out.
        assert!(check(|estimates| estimates[0].possibly = policy().policy.rules[0].condition.clone()).is_err());
        assert!(check(|estimates| estimates.truncate(2)).is_err());
    }

    #[test]
    fn the_checker_refuses_a_program_that_is_not_that_of_its_estimates() {
        let policy = policy();
        let sound = estimates(&policy, &FIXED, |verdict| ALLOWED.contains(&verdict));
        let mut careless = sound.clone();
        careless[0].possibly = Condition::Const(false);
        let (bytes, trees) = emit(&shortcut_policy(&policy, &careless)).unwrap();
        assert!(matches!(
            check_shortcut(&policy, &FIXED, &sound, &bytes, &trees, u32::MAX),
            Err(Refusal::TreeDiffers(_))
        ));
    }
}
