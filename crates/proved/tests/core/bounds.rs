//! Large and hostile inputs end within the stated time and memory.

use std::time::{Duration, Instant};

use fastrand::Rng;
use limen_proved::{Condition, Policy, Rejection, Rule, check_filter};

use crate::assembly::*;
use crate::count;

/// The timeout is well above the stated bound, for the sake of a busy machine.
const TIMEOUT: Duration = Duration::from_secs(30);

fn timed(policy: &Policy, bytes: &[u8]) -> Result<(), Rejection> {
    let start = Instant::now();
    let answer = check_filter(policy, bytes).map(drop);
    assert!(start.elapsed() < TIMEOUT);
    answer
}

fn always() -> Policy {
    allow_if(Condition::Const(true))
}

#[test]
fn the_longest_list_of_values_is_decided_in_any_order() {
    let mut values: Vec<u32> = (0..2040).map(|value| 3 * value).collect();
    let policy = allow_if(Condition::Any(values.iter().map(|&value| equals(6, value)).collect()));
    for reorder in [|_: &mut [u32]| (), <[u32]>::reverse, |values: &mut [u32]| Rng::with_seed(1).shuffle(values)] {
        reorder(&mut values);
        let tests = values.iter().flat_map(|&value| [jump(JEQ, value, 0, 1), op(RET, ALLOW)]);
        timed(&policy, &[load(6)].into_iter().chain(tests).chain([op(RET, KILL)]).collect::<Vec<_>>().concat())
            .unwrap();
    }
}

#[test]
fn shared_tails_are_explored_once() {
    // 2 ^ 1000 paths, which leave different things in slots that are never read.
    let diamond = |at: u32| [load(at % 16), jump(JSET, 1 << (at % 31), 0, 1), op(ST, at * 7 % 16), op(JA, 0)];
    timed(&always(), &filter(&(0..1000).flat_map(diamond).collect::<Vec<_>>())).unwrap();
}

#[test]
fn twenty_thousand_rules() {
    let rng = &mut Rng::with_seed(1);
    let mut rule = || {
        let calls = (0..count(5, 50)).map(|_| equals(0, rng.u32(..400))).collect();
        Rule { condition: Condition::All(vec![equals(1, 7), Condition::Any(calls)]), verdict: ALLOW }
    };
    let policy = Policy { rules: (0..20_000).map(|_| rule()).collect(), default: KILL };
    timed(&policy, &filter(&[load(1), jump(JEQ, 7, 0, 3), load(0), jump(JGE, 400, 1, 0)])).unwrap();
    assert_eq!(policy.compile_plainly(), None);
}

#[test]
fn long_paths_and_deep_conditions_fit_the_stack() {
    let values = |start| Condition::Any((0..count(50_000, 500_000) as u32).map(|n| equals(0, start + 4 * n)).collect());
    let policy = allow_if(Condition::Any(vec![values(0), values(2)]));
    assert!(matches!(timed(&policy, &filter(&[])), Err(Rejection::Differs { input: [1, ..], .. })));
    let nested = (0..2000).fold(equals(0, 1), |inner, _| Condition::All(vec![Condition::Not(Box::new(inner))]));
    let policy = allow_if(nested);
    timed(&policy, &policy.compile_plainly().unwrap()).unwrap();
    assert_eq!(policy.decide(&[1]), ALLOW);
}

#[test]
fn hostile_programs_run_out_of_fuel() {
    let hash = |at: u32| [op(TAX, 0), op(RSH, 1 + at % 15), op(XOR + X, 0), op(ADD, 0x9e37_79b9), op(ADD + X, 0)];
    let hashes = [load(0)].into_iter().chain((0..800).flat_map(hash)).chain([jump(JEQ, 1, 1, 0)]);
    let sums = (0..2000).flat_map(|at| [jump(JGT, at, 0, 1), op(ADD, at * at + 1)]);
    let forks = (0..800).flat_map(|at| {
        [load(at % 16), jump(JSET, 1 << (at / 16 % 32), 0, 3), op(TXA, 0), op(ADD, at * at), op(TAX, 0)]
    });
    let programs: [Vec<_>; 3] = [hashes.collect(), [load(0)].into_iter().chain(sums).collect(), forks.collect()];
    for program in programs {
        assert_eq!(timed(&always(), &filter(&program)), Err(Rejection::Undecided));
    }
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    assert!(peak.trim_end_matches("kB").trim().parse::<u64>().unwrap() < count(600, 1500) << 10, "{peak}");
}

#[test]
fn arbitrary_bytes_get_an_answer() {
    for seed in 0..count(2000, 200_000) {
        let rng = &mut Rng::with_seed(seed);
        let mut bytes = crate::samples::program(rng);
        for _ in 0..rng.u32(1..4) {
            let at = rng.usize(..bytes.len());
            bytes[at] = rng.u8(..);
        }
        if timed(&always(), &bytes).is_ok() {
            assert_eq!(limen_proved::run_filter(&bytes, &std::array::from_fn(|_| rng.u32(..))), Ok(ALLOW));
        }
    }
}
