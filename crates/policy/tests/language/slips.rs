//! What reads as one thing and would mean another is refused, unless it was stored.

use fastrand::Rng;
use limen_policy::{Policy, Source, Value};

use crate::toy::*;

fn stored(rules: &str) -> Policy {
    let source = Source::stored("stored", &format!("policy toy\ndefault allow\n{rules}"), &[]);
    limen_policy::parse(&source, &[&SCHEMA]).unwrap_or_else(|error| panic!("{}", error.render(&source)))
}

/// The condition, what is said of it, and what it means once it is stored.
const SLIPS: [(&str, &str, &str); 19] = [
    ("vendor == 1 | 2", "write `in { 1, 2 }`", "vendor == 3"),
    ("vendor == 0|4", "write `in { 0, 4 }`", "vendor == 4"),
    ("vendor != (1 | 2 |\n 4)", "write `not in { 1, 2, 4 }`", "vendor != 7"),
    ("1 | 2 == vendor", "write `in { 1, 2 }`", "3 == vendor"),
    ("classes == 1 | 2", "write `in { 1, 2 }`", "classes == 3"),
    ("count(classes) == 1 | 2", "write `in { 1, 2 }`", "count(classes) == 3"),
    ("vendor + 1 == 1 | 2", "write `in { 1, 2 }`", "vendor + 1 == 3"),
    ("vendor == 3 & 6", "write `in { 3, 6 }`", "vendor == 2"),
    ("vendor == 3 ^ 6", "write `in { 3, 6 }`", "vendor == 5"),
    ("size == 80/443", "write `in { 80, 443 }`", "size == 0"),
    ("size == 8-9", "write `in 8..9`", "size == -1"),
    ("size == 2 | 10", "write `in { 2, 10 }`", "size == 10"),
    ("data[0] == 0x12 | 0x13", "write `in { 0x12, 0x13 }`", "data[0] == 0x13"),
    ("host == fd00::5/64", "`fd00::5` for the one address, or `fd00::/64` for", "host == fd00::/64"),
    ("host not in { ::1, fe80::1/10 }", "has host bits set", "host not in { ::1, fe80::/10 }"),
    ("size & 2 == 0x12", "can never be 18", "size & 2 in {}"),
    ("size & 0xf0 in { 0x10, 0x21 }", "or write 32", "size & 0xf0 == 0x10"),
    ("size & 1 | 2 != 0", "needs brackets", "size & 1 | 2 not in {}"),
    ("host & ffff:: == fd00:1::/32", "can never be fd00:1::", "host & ffff:: in {}"),
];

#[test]
fn a_slip_is_refused_with_what_to_write() {
    let without_arithmetic = [
        ("host == ::1 | ::2", "write `in { ::1, ::2 }`"),
        ("serial != \"a\" | \"b\"", "write `not in { \"a\", \"b\" }`"),
        ("size in 1..3 | 7", "write `in { 1..3, 7 }`"),
        ("size in { 1 | 2 }", "commas"),
    ];
    for (written, expected_text) in
        SLIPS.map(|(written, expected_text, _)| (written, expected_text)).into_iter().chain(without_arithmetic)
    {
        let body = format!("default allow\ndrop if {written}");
        let message = parse(&body).expect_err(written).render(&source(&body));
        assert!(message.contains(expected_text) && message.contains("toy.limen:3:"), "{message}");
    }
}

#[test]
fn a_stored_slip_keeps_its_meaning_and_is_printed_without_it() {
    for (written, _, meaning) in SLIPS {
        let printed = stored(&format!("drop if {written}")).to_string();
        let expected = policy(&format!("default allow\ndrop if {meaning}"));
        assert_eq!(policy(printed.trim_start_matches("policy toy")), expected, "{written}");
    }
}

#[test]
fn masks_and_sums_are_no_slips() {
    for (written, meaning) in [
        ("size == 1 | 2 | 8", "size == 11"),
        ("size & (3 | 6) == 1 | 4", "size & 7 == 5"),
        ("vendor & (1 | 2)", "vendor & 3"),
        ("vendor == 1 << 2 | 1", "vendor == 5"),
        ("data[0] == 0x80 | 1", "data[0] == 0x81"),
        ("size > 1500 - 20 or size == 4096 / 2", "size > 1480 or size == 2048"),
        ("size == 7 & ~2", "size == 5"),
        ("host == ::1/128 || host == ::/0", "host == ::1 or host in ::/0"),
    ] {
        let read = |condition| policy(&format!("default allow\ndrop if {condition}"));
        assert_eq!(read(written), read(meaning));
    }
}

#[test]
fn only_what_cannot_match_is_refused_or_left_out_in_printing() {
    let mut refused = 0;
    for seed in 0..2_000 {
        let rng = &mut Rng::with_seed(seed);
        let [mask, set, low] = [0; 3].map(|_| rng.u8(..8));
        let high = if rng.bool() { low } else { rng.u8(low..8) };
        let rule = format!("drop if vendor & {mask} | {} in {low}..{high}", set & rng.u8(..8));
        let verdicts = |policy: &Policy| {
            let event = |vendor| TestEvent { kind: 0, values: [("vendor", Value::Number(vendor))].into() };
            (0..8).map(|vendor| policy.decide(&event(vendor)).unwrap().cause.rule()).collect::<Vec<_>>()
        };
        let kept = stored(&rule);
        let is_refused = parse(&format!("default allow\n{rule}")).is_err();
        let never_matches = verdicts(&kept) == [None; 8];
        assert!(if low == high { is_refused == never_matches } else { never_matches || !is_refused }, "{rule}");
        assert_eq!(verdicts(&policy(kept.to_string().trim_start_matches("policy toy"))), verdicts(&kept), "{rule}");
        if is_refused {
            refused += 1;
        }
    }
    assert!((500..1_500).contains(&refused), "{refused}");
}
