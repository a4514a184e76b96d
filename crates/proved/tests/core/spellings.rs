//! One meaning, written in many ways, is decided each time.

use limen_proved::{Condition, Policy, Rejection, Rule, check_filter};

use crate::assembly::*;

/// Asserts that the filter equals the condition, and differs from a policy that is wrong on a single input.
#[track_caller]
fn means(condition: Condition, tests: &[Instruction]) {
    let mut policy = allow_if(condition);
    let bytes = filter(tests);
    check_filter(&policy, &bytes).unwrap();
    let needle = Condition::All((0..16).map(|word| equals(word, 0x1234_5678 + word)).collect());
    policy.rules.insert(0, Rule { condition: needle, verdict: 1 });
    let found = check_filter(&policy, &bytes).unwrap_err();
    assert!(matches!(found, Rejection::Differs { input: [0x1234_5678, ..], policy: 1, .. }), "{found}");
}

#[test]
fn masks() {
    let both = || masked(4, 0x0101, 0x0101, 0x0101);
    means(both(), &[load(4), op(AND, 0x0101), jump(JEQ, 0x0101, 0, 1)]);
    means(both(), &[load(4), jump(JSET, 1, 0, 2), jump(JSET, 0x100, 0, 1)]);
    means(both(), &[load(4), op(OR, !0x0101), jump(JEQ, u32::MAX, 0, 1)]);
    means(
        equals(4, 0x1_0002),
        &[load(4), op(AND, 0xffff), jump(JEQ, 2, 0, 4), load(4), op(RSH, 16), jump(JEQ, 1, 0, 1)],
    );
    means(masked(0, u32::MAX, 0, 255), &[load(0), jump(JSET, !255, 1, 0)]);
}

#[test]
fn registers_and_scratch() {
    let is_64 = jump(JEQ + X, 0, 0, 1);
    means(equals(0, 64), &[op(LD_LEN, 0), op(TAX, 0), load(0), is_64]);
    means(equals(0, 64), &[load(0), op(TAX, 0), op(LD_K, 8), op(MUL, 8), is_64]);
    means(equals(0, 64), &[load(0), op(ST, 9), load(1), op(LDX_MEM, 9), op(TXA, 0), jump(JEQ, 64, 0, 1)]);
}

#[test]
fn arithmetic() {
    means(masked(0, u32::MAX, 100, 109), &[load(0), op(SUB, 100), jump(JGE, 10, 1, 0)]);
    means(equals(0, u32::MAX - 4), &[load(0), op(NEG, 0), op(ADD, 1), op(XOR, 6), jump(JEQ, 0, 0, 1)]);
    means(masked(0, 0xff, 3, 3), &[load(0), op(LSH, 24), jump(JEQ, 3 << 24, 0, 1)]);
}

#[test]
fn a_bitmap_of_calls() {
    let calls = Condition::Any([64, 67, 95].map(|number| equals(0, number)).to_vec());
    let bit = [load(0), op(TAX, 0), op(LD_K, 1), op(LSH + X, 0), jump(JSET, 0x8000_0009, 0, 1)];
    means(calls, &[&[load(0), op(RSH, 5), jump(JEQ, 2, 0, 6)], &bit[..]].concat());
}

#[test]
fn two_words_compared() {
    let sum = [load(4), op(TAX, 0), load(6), op(ADD + X, 0), op(SUB + X, 0), jump(JEQ, 5, 0, 1)];
    check_filter(&allow_if(equals(6, 5)), &filter(&sum)).unwrap();
}

#[test]
fn returning_a() {
    let errno = |number| Rule { condition: masked(4, 3, number, number), verdict: 0x5_0000 + number };
    let mut policy = Policy { rules: vec![errno(0), errno(1), errno(2)], default: 0x5_0003 };
    let bytes = [load(4), op(AND, 3), op(OR, 0x5_0000), op(RET_A, 0)].concat();
    check_filter(&policy, &bytes).unwrap();
    policy.rules.pop();
    assert!(matches!(check_filter(&policy, &bytes), Err(Rejection::Differs { program: 0x5_0002, .. })));
}

#[test]
fn a_product_of_inputs_is_undecided_rather_than_guessed() {
    let bytes = filter(&[load(0), op(MUL, 0x9e37_79b9), jump(JEQ, 12_345, 1, 0)]);
    assert_eq!(check_filter(&allow_if(Condition::Const(true)), &bytes).unwrap_err(), Rejection::Undecided);
}
