//! Policies at the sizes that strain the verifier and 16-bit jumps.

use std::collections::BTreeSet;

use limen_bpf::extended::{Verification, compile, verify};
use limen_proved::Condition;

use crate::assert_agrees;
use crate::machine::{count, have_root};
use crate::samples::{self, Sample, equals, load, numbered};

/// Compiles and runs a sample, and returns the number of instructions.
fn try_sample(Sample { policy, records }: &Sample) -> u64 {
    let program = compile(policy).unwrap_or_else(|error| panic!("{error}"));
    let verdicts: BTreeSet<_> = assert_agrees(policy, &program, records, have_root()).into_iter().collect();
    assert!(verdicts.len() > 30, "the records reach only {verdicts:?}");
    program.bytes().len() as u64 / 8
}

#[test]
fn devices_pass_what_one_jump_can_reach() {
    let rules = count(5000, 20_000);
    let instructions = try_sample(&samples::devices(rules, false));
    assert!((32_768..16 * rules).contains(&instructions), "{instructions}");
}

#[test]
fn devices_share_their_tests_of_lists() {
    let rules = count(2000, 10_000);
    let instructions = try_sample(&samples::devices(rules, true));
    assert!(instructions < 75 * rules, "{instructions}");
}

#[test]
fn rules_on_unrelated_fields_stay_linear() {
    let rules = count(3000, 20_000);
    let instructions = try_sample(&samples::unrelated(rules));
    assert!(instructions < 25 * rules, "{instructions}");
}

#[test]
fn long_strings() {
    try_sample(&samples::strings(count(100, 1000)));
}

#[test]
fn one_large_set() {
    let values = count(40_000, 200_000) as u32;
    let sets = (0..40).map(|set| Condition::Any((set..values).step_by(40).map(|value| equals(0, 3 * value)).collect()));
    let record = |value: u32| [&(value * 997).to_le_bytes()[..], &[0; samples::SIZE as usize]].concat();
    try_sample(&Sample { policy: numbered(vec![load(0, 4)], sets.collect()), records: (0..120).map(record).collect() });
}

#[test]
fn a_forest_verifies() {
    let policy = samples::unrelated(300).policy;
    assert_eq!(verify(&policy, compile(&policy).unwrap().bytes()), Verification::Equal);
}
