//! Random policies, and their programs with one bit changed.

use std::collections::BTreeSet;

use fastrand::Rng;
use limen_bpf::extended::{Verification, compile, listing, verify};
use limen_proved::{Condition, Digit, Interpreter, Operator, Policy, RecordPolicy, Relation, Rule, Term};

use crate::assert_agrees;
use crate::machine::{count, have_root};
use crate::samples::{self, Sample, binary, equals};

const SIZE: u16 = 24;

fn number(rng: &mut Rng) -> u64 {
    let edge = [0, 0, 0, 0xff, 1 << 31, 1 << 32][rng.usize(..6)];
    if rng.u8(..8) == 0 { rng.u64(..) } else { u64::wrapping_add(edge, rng.i64(-1..4) as u64) }
}

fn term(depth: u32, rng: &mut Rng) -> Term {
    use Operator::*;
    let bytes = 1 << rng.u8(..4);
    let offset = rng.u16(..=SIZE - u16::from(bytes));
    match rng.u8(..if depth == 0 { 5 } else { 12 }) {
        0 => Term::Const(number(rng)),
        1 => Term::BigEndian { offset, bytes },
        2..5 => Term::Load { offset, bytes },
        _ => {
            let operator =
                rng.choice([And, Or, Xor, ShiftLeft, ShiftRight, Add, Subtract, Multiply, Divide, Remainder]).unwrap();
            let right = match operator {
                ShiftLeft | ShiftRight => Term::Const(number(rng) % 64),
                Divide | Remainder => Term::Const(number(rng).max(1)),
                _ => term(depth - 1, rng),
            };
            binary(operator, term(depth - 1, rng), right)
        }
    }
}

fn word(rng: &mut Rng) -> Term {
    let relation = rng.choice([Relation::Equal, Relation::Less, Relation::LessOrEqual]).unwrap();
    match rng.u8(..6) {
        0 => Term::Compare(relation, Box::new(term(2, rng)), Box::new(term(2, rng))),
        1 | 2 => term(4, rng),
        _ => term(0, rng),
    }
}

fn condition(depth: u32, words: u32, rng: &mut Rng) -> Condition {
    let digit = |rng: &mut Rng| {
        let mask = if rng.u8(..4) == 0 { number(rng) as u32 } else { u32::MAX };
        let low = number(rng) as u32;
        Digit { word: rng.u32(..words), mask, low, high: if rng.bool() { low } else { number(rng) as u32 } }
    };
    let parts = |rng: &mut Rng| (0..rng.u8(1..4)).map(|_| condition(depth - 1, words, rng)).collect();
    match rng.u8(..if depth == 0 { 20 } else { 60 }) {
        0 => Condition::Const(rng.bool()),
        1..4 => Condition::Between((0..rng.u8(..4)).map(|_| digit(rng)).collect()),
        4..20 => Condition::Between(vec![digit(rng)]),
        20..26 => Condition::Not(Box::new(condition(depth - 1, words, rng))),
        26..50 => Condition::All(parts(rng)),
        _ => Condition::Any(parts(rng)),
    }
}

fn policy(rng: &mut Rng) -> RecordPolicy {
    let mut words = Vec::new();
    let mut verdict = 0;
    for word in (0..rng.u8(1..24)).map(|_| word(rng)).collect::<Vec<_>>() {
        if !words.contains(&word) {
            words.push(word);
        }
    }
    let max = rng.choice([4, 12, 12, 160]).unwrap();
    let rules = (0..rng.u8(..max)).map(|_| {
        verdict += rng.u32(..3);
        let mut parts: Vec<_> = (0..rng.u8(1..4)).map(|_| condition(2, words.len() as u32, rng)).collect();
        // Rules that seldom hold leave room for those after them, and so make a forest.
        if max > 12 {
            parts.truncate(1);
            parts.push(equals(rng.u32(..words.len() as u32), rng.u32(1..4)));
        }
        Rule { condition: Condition::All(parts), verdict }
    });
    let rules = rules.collect();
    let default = rng.choice([verdict, verdict + 1, i32::MAX as u32]).unwrap();
    RecordPolicy { size: SIZE, words, policy: Policy { rules, default } }
}

fn records(how_many: usize, rng: &mut Rng) -> Vec<Vec<u8>> {
    let byte = |rng: &mut Rng| if rng.bool() { 0 } else { number(rng) as u8 };
    (0..how_many).map(|_| (0..SIZE).map(|_| byte(rng)).collect()).collect()
}

#[test]
fn programs_load_and_give_the_policys_verdicts() {
    let in_kernel = have_root();
    let rounds = count(300, 10_000);
    let mut varied = 0;
    let mut forests = 0;
    for seed in 0..rounds {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let policy = policy(rng);
        let program = compile(&policy).unwrap_or_else(|error| panic!("{error}"));
        let verdicts = assert_agrees(&policy, &program, &records(64, rng), in_kernel);
        if BTreeSet::from_iter(verdicts).len() > 1 {
            varied += 1;
        }
        if listing(&program).iter().any(|line| line.text == "r2 -= r0") {
            forests += 1;
        }
    }
    assert!(forests > rounds / 30, "only {forests} programs had several trees");
    assert!(varied > rounds / 4, "only {varied} policies gave two verdicts");
}

#[test]
fn mutants_are_refused_or_equivalent() {
    let rounds = count(100, 2000);
    let mut shown = 0;
    for seed in 0..rounds {
        let rng = &mut Rng::with_seed(seed);
        let Sample { policy, mut records } = match seed % 8 {
            0 => samples::unrelated(60 + seed % 5),
            1 => samples::devices(1 + seed % 9, true),
            _ => Sample { policy: policy(rng), records: records(1000, rng) },
        };
        let mut bytes = compile(&policy).unwrap().bytes().to_vec();
        let at = rng.usize(..bytes.len());
        bytes[at] ^= 1 << rng.u8(..8);
        let decide = policy.decider();
        let mutant = Interpreter::new(&bytes);
        match verify(&policy, &bytes) {
            Verification::Equal => {
                assert!(records.iter().all(|record| mutant.run(record) == Ok(decide(record))), "seed {seed}");
                records[0].pop();
                assert_eq!(mutant.run(&records[0]), Ok(u32::MAX), "seed {seed}");
            }
            Verification::Differs { record, policy, program } => {
                assert_eq!((decide(&record), mutant.run(&record)), (policy, Ok(program)), "seed {seed}");
                assert_ne!(policy, program, "seed {seed}");
                shown += 1;
            }
            Verification::Invalid(_) | Verification::Undecided => {}
        }
    }
    assert!(shown > rounds / 20, "only {shown} mutants were shown to differ");
}
