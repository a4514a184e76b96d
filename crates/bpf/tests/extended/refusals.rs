//! Small cases: what is refused, and what a program looks like.

use limen_bpf::extended::{CompileError, Verification, compile, listing, verify};
use limen_proved::{Condition, Operator, Plan, RecordPolicy, Refusal, Term, Tree, check_program};

use crate::machine::have_root;
use crate::samples::{self, SIZE, binary, equals, load, numbered};

fn one_rule() -> RecordPolicy {
    numbered(
        vec![load(0, 1), Term::BigEndian { offset: 6, bytes: 2 }],
        vec![Condition::All(vec![equals(0, 1), equals(1, 0x951)])],
    )
}

#[test]
fn a_listing_reads_as_the_verifiers_log_does() {
    let lines = listing(&compile(&one_rule()).unwrap());
    let lines: Vec<_> = lines.iter().map(|line| (&line.text[..], line.offset, line.verdict)).collect();
    let wanted = [
        ("r2 = *(u32 *)(r1 +4)", None, None),
        ("r1 = *(u32 *)(r1 +0)", None, None),
        ("r3 = r1", None, None),
        ("r3 += 3400", None, None),
        ("if r3 <= r2 goto pc+2", None, None),
        ("r0 = -1", None, None),
        ("exit", None, None),
        ("r0 = 1", None, Some(1)),
        ("r2 = *(u8 *)(r1 +0)", Some(0), None),
        ("if w2 != 0x1 goto pc+4", None, None),
        ("r2 = *(u16 *)(r1 +6)", Some(6), None),
        ("r2 = be16 r2", None, None),
        ("if w2 != 0x951 goto pc+1", None, None),
        ("r0 = 0", None, Some(0)),
        ("exit", None, None),
    ];
    assert_eq!(lines, wanted);
}

#[test]
fn a_short_record_gets_all_ones() {
    if have_root() {
        let program = limen_bpf::load_checked(&compile(&one_rule()).unwrap()).unwrap();
        let run = |size: u16| program.test_run(&vec![0; size.into()], 1).unwrap().result;
        assert_eq!((run(SIZE - 1), run(SIZE)), (u32::MAX, 1));
    }
}

#[test]
fn terms_nest_as_far_as_registers_allow() {
    fn bushy(depth: u16) -> Term {
        if depth == 0 { load(0, 4) } else { binary(Operator::Subtract, bushy(depth - 1), bushy(depth - 1)) }
    }
    let with = |term| compile(&numbered(vec![load(9, 1), term], vec![equals(0, 1), equals(1, 5)])).map(drop);
    assert_eq!(with((1..64).fold(load(0, 8), |deep, at| binary(Operator::Subtract, deep, load(at, 8)))), Ok(()));
    assert_eq!(with((1..64).fold(load(0, 8), |deep, at| binary(Operator::Subtract, load(at, 8), deep))), Ok(()));
    assert_eq!(with(bushy(7)), Ok(()));
    assert_eq!(with(bushy(8)), Err(CompileError::TooLarge { verdict: Some(1) }));
}

#[test]
fn a_rule_that_blows_up_is_named() {
    let pairs = (0..40).map(|word| Condition::Any(vec![equals(word, 1), equals(40 + word, 1)]));
    let policy = numbered((0..80).map(|at| load(at, 1)).collect(), vec![equals(0, 7), Condition::All(pairs.collect())]);
    assert_eq!(compile(&policy).unwrap_err(), CompileError::TooLarge { verdict: Some(1) });
}

#[test]
fn the_checker_refuses_what_the_emitter_takes_on_trust() {
    let outside = numbered(vec![load(SIZE - 1, 2)], vec![equals(0, 1)]);
    let mut descending = numbered(vec![load(0, 1), load(1, 1)], vec![equals(0, 1), equals(1, 1)]);
    descending.policy.rules.reverse();
    for policy in [outside, descending] {
        assert!(matches!(compile(&policy), Err(CompileError::Bug(_))));
    }
}

#[test]
fn hints_cannot_hide_a_rule() {
    let mut policy = numbered(vec![load(0, 1)], vec![equals(0, 1), equals(0, 2)]);
    let last = policy.policy.rules.pop().unwrap();
    let program = compile(&policy).unwrap();
    let trees = [Tree { end: 0, plan: Plan::Rule(0) }];
    assert!(check_program(&policy, program.bytes(), &trees, 1000).is_ok());
    policy.policy.rules.push(last);
    assert_eq!(check_program(&policy, program.bytes(), &trees, 1000).unwrap_err(), Refusal::Undecided);
}

#[test]
fn a_rule_that_only_one_side_has_is_shown() {
    let whole = samples::devices(200, true).policy;
    let mut part = whole.clone();
    part.policy.rules.remove(100);
    for (policy, other) in [(&whole, &part), (&part, &whole)] {
        let answer = verify(policy, compile(other).unwrap().bytes());
        assert!(
            matches!(answer, Verification::Differs { policy, program, .. } if policy.min(program) == 100),
            "{answer:?}"
        );
    }
}

#[test]
fn stores_calls_loops_and_scraps_are_invalid() {
    let policy = one_rule();
    let good = compile(&policy).unwrap().bytes().to_vec();
    let store = [0x72, 0x01, 0, 0, 0, 0, 0, 0];
    let call = [0x85, 0, 0, 0, 5, 0, 0, 0];
    let backwards = [0x05, 0, 0xff, 0xff, 0, 0, 0, 0];
    let unset = [0xbf, 0x52, 0, 0, 0, 0, 0, 0];
    let outside = [0x71, 0x12, 0, 0x70, 0, 0, 0, 0];
    let inserted = [store, call, backwards, unset, outside].map(|slot| [&good[..64], &slot, &good[64..]].concat());
    for bytes in inserted.iter().map(|bytes| &bytes[..]).chain([&[], &good[..good.len() - 1], &good[..good.len() - 8]])
    {
        assert!(matches!(verify(&policy, bytes), Verification::Invalid(_)), "{bytes:x?}");
    }
}
