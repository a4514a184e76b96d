//! The checker against trying every input.

use fastrand::Rng;
use limen_proved::{Condition, Digit, Policy, Rejection, check_filter, run_filter};

use crate::{count, samples};

fn holds(condition: &Condition, input: &[u32]) -> bool {
    match condition {
        Condition::Const(value) => *value,
        Condition::Not(inner) => !holds(inner, input),
        Condition::All(parts) => parts.iter().all(|part| holds(part, input)),
        Condition::Any(parts) => parts.iter().any(|part| holds(part, input)),
        Condition::Between(digits) => {
            let number = |digit: &dyn Fn(&Digit) -> u32| digits.iter().fold(0, |n, d| n << 32 | u128::from(digit(d)));
            (number(&|d| d.low)..=number(&|d| d.high)).contains(&number(&|d| input[d.word as usize] & d.mask))
        }
    }
}

fn verdict(policy: &Policy, input: &[u32]) -> u32 {
    policy.rules.iter().find(|rule| holds(&rule.condition, input)).map_or(policy.default, |rule| rule.verdict)
}

/// Returns whether a filter equals a policy, and asserts that the checker agrees with brute force on that.
fn compare(policy: &Policy, bytes: &[u8], seed: u64) -> bool {
    let equal = samples::inputs().all(|input| run_filter(bytes, &input) == Ok(verdict(policy, &input)));
    match check_filter(policy, bytes) {
        Ok(_) => assert!(equal, "seed {seed}"),
        Err(Rejection::Differs { input, policy: wanted, program }) => {
            assert_eq!((verdict(policy, &input), run_filter(bytes, &input)), (wanted, Ok(program)), "seed {seed}");
            assert!(!equal && wanted != program, "seed {seed}");
        }
        Err(other) => panic!("seed {seed}: {other}"),
    }
    equal
}

fn try_policy(seed: u64) {
    let rng = &mut Rng::with_seed(seed);
    let policy = samples::policy(rng);
    assert!(samples::inputs().all(|input| policy.decide(&input) == verdict(&policy, &input)), "seed {seed}");
    let bytes = policy.compile_plainly().unwrap();
    assert!(compare(&policy, &bytes, seed), "seed {seed}");
    compare(&samples::policy(rng), &bytes, seed);
}

#[test]
fn the_plain_compiler_and_the_evaluator_follow_the_policy() {
    for seed in 0..count(300, 20_000) {
        try_policy(seed);
    }
}

#[test]
fn programs_equal_the_table_of_their_results_and_no_other() {
    for seed in 0..count(300, 20_000) {
        let rng = &mut Rng::with_seed(seed);
        let bytes = samples::program(rng);
        let mut policy = samples::table(|input| run_filter(&bytes, input).unwrap());
        assert!(compare(&policy, &bytes, seed));
        let wrong = rng.usize(..policy.rules.len());
        policy.rules[wrong].verdict ^= 1;
        assert!(!compare(&policy, &bytes, seed));
    }
}

#[test]
fn many_threads_at_once() {
    std::thread::scope(|scope| {
        for _ in 0..16 {
            let small = std::thread::Builder::new().stack_size(64 << 10);
            small
                .spawn_scoped(scope, || {
                    for seed in 0..count(20, 500) {
                        try_policy(seed);
                    }
                })
                .unwrap();
        }
    });
}
