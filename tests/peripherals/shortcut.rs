//! The shortcut, against the reference evaluator.

use fastrand::Rng;
use limen_peripherals::layout::{self as at, Presence};
use limen_peripherals::{FIXED, Kind, Record, Rules, schema};
use limen_proved::Interpreter;

use crate::program::{condition, pick, record};
use crate::support::*;

/// Rules of every outcome, on transfers and commands. Half of their tests are of what stays the same for an endpoint.
fn policy(random: &mut Rng) -> String {
    let is_fixed = |name: &str| {
        ["usb.id", "usb.bDevice", "usb.bInterface", "usb.interface", "usb.serial", "usb.endpoint", "screen.", "from_"]
            .iter()
            .any(|start| name.starts_with(start))
    };
    let named = schema().boundary.fields.iter().filter(|field| field.state.is_none());
    let all: Vec<_> = named.filter(|field| field.kinds & (Kind::Usb.bit() | Kind::Scsi.bit()) != 0).collect();
    let fixed: Vec<_> = all.iter().copied().filter(|field| is_fixed(field.name)).collect();
    let rules = (0..random.usize(1..7)).map(|_| {
        let (action, effect) =
            pick(random, &[("allow", ""), ("allow", ""), ("drop", ""), ("drop", ""), ("allow", " then seen += 1")]);
        let (join, second) = pick(random, &[("and", &all), ("and", &all), ("and", &fixed), ("or", &all)]);
        let conditions = [condition(random, &fixed, 1), condition(random, second, 2)];
        format!("{action} on usb, scsi if {} {join} {}{effect}\n", conditions[0], conditions[1])
    });
    format!("policy peripherals\ndefault allow\ncounter seen\n{}", rules.collect::<String>())
}

fn verdict_ahead(shortcut: &Interpreter, record: &Record) -> Option<u32> {
    let answer = shortcut.run(record.bytes()).unwrap();
    answer.is_multiple_of(2).then_some(answer / 2)
}

fn shortcut_of(rules: &Rules) -> Interpreter {
    Interpreter::new(rules.compile_shortcut().unwrap().unwrap().bytes())
}

#[test]
fn a_verdict_given_ahead_is_the_evaluators_on_every_record_with_those_fixed_bytes() {
    let [mut by_rule, mut by_default, mut open] = [0; 3];
    let seeds = count(150, 5000);
    for seed in 0..seeds as u64 {
        let random = &mut Rng::with_seed(seed);
        let text = policy(random);
        let read = rules(&text);
        let shortcut = shortcut_of(&read);
        let others: Vec<_> = (0..20).map(|_| record(random, 0)).collect();
        for round in 0..10 {
            let first = record(random, [Kind::Usb, Kind::Scsi][round % 2] as usize);
            let Some(verdict) = verdict_ahead(&shortcut, &first) else {
                open += 1;
                continue;
            };
            if let Some(rule) = read.policy.rules.get(verdict as usize / 2) {
                let is_plain = verdict.is_multiple_of(2) && rule.outcome.action.permits;
                assert!(is_plain && rule.outcome.updates.is_empty(), "seed {seed}, round {round}:\n{text}");
                by_rule += 1;
            } else {
                by_default += 1;
            }
            for other in &others {
                let mut bytes = other.bytes().to_vec();
                for range in FIXED.map(|range| usize::from(range.start)..range.end.into()) {
                    bytes[range.clone()].copy_from_slice(&first.bytes()[range]);
                }
                let mixed = Record::from_bytes(&bytes).unwrap();
                assert_eq!(read.verdict(&mixed), verdict, "seed {seed}, round {round}:\n{text}");
            }
        }
    }
    assert!([by_rule, by_default, open].iter().all(|&n| n > seeds / 3), "{by_rule} {by_default} {open}");
}

#[test]
fn of_the_shipped_policies_only_that_on_dns_needs_to_see_what_an_adapter_receives() {
    let mut received = Record::default().with_unknown_as_absent();
    received.set_kind(Kind::Usb);
    for state in [at::HAS_DEVICE, at::HAS_INTERFACE, at::HAS_DIRECTION, at::HAS_SCREEN] {
        received.mark(state, Presence::Present);
    }
    received.set_list(at::HAS_INTERFACES, at::INTERFACES, [0x02_0600, 0x0a_0000]);
    received.set(at::INTERFACE, 0x0a_0000u32);
    received.set(at::FROM_DEVICE, true);
    received.set(at::TRANSFER_TYPE, 3u8);
    received.set(at::ENDPOINT, 0x81u8);

    let (mut passing, mut judging) = (0, Vec::new());
    for path in files_under(&repository().join("policies/peripherals")) {
        let read = rules(&std::fs::read_to_string(&path).unwrap());
        if !read.covers(Kind::Usb) {
            continue;
        }
        match verdict_ahead(&shortcut_of(&read), &received) {
            Some(_) => passing += 1,
            None => judging.push(path.file_stem().unwrap().display().to_string()),
        }
    }
    assert!(passing >= 6 && judging == ["no-dns-from-usb"], "{passing} {judging:?}");
}
