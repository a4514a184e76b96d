//! `check` and `diff` against trying every event with the reference evaluator.

use std::collections::HashSet;

use fastrand::Rng;
use limen_policy::Value::{self, Absent, Bytes, Number, Unreadable};
use limen_policy::analysis::{ReadFailures, check, diff};
use limen_policy::{Cause, Policy, Truth};

use crate::toy::*;

fn condition(rng: &mut Rng, kind: usize, depth: u8) -> String {
    let order = ["==", "!=", "<", ">="][rng.usize(..4)];
    let small = rng.u8(..4);
    let equality = ["==", "!="][rng.usize(..2)];
    match (if depth == 0 { rng.u8(..8) } else { rng.u8(..14) }, kind) {
        (0, _) => ["hub", "port", "serial", ["classes", "write"][kind]][rng.usize(..4)].into(),
        (1, _) => format!("vendor {order} {}", rng.u8(..8)),
        (2, _) => match ["& 5", "& 3", ">> 1", "% 3"][rng.usize(..4)] {
            "& 5" => format!("vendor & 5 {order} {}", [0, 1, 4, 5][usize::from(small)]),
            other => format!("vendor {other} {order} {small}"),
        },
        (3, _) => format!("port {order} {small}"),
        (4, _) => format!("serial {equality} \"{}\"", ["a", "b"][rng.usize(..2)]),
        (5..8, 0) => format!("{} classes {order} {}", ["any", "any", "all"][rng.usize(..3)], small % 2),
        (5..8, _) => {
            [format!("data[0] & 1 {equality} 0"), format!("data[0:2] {equality} 01:00"), format!("data {equality} 01")]
                [rng.usize(..3)]
            .clone()
        }
        (8, _) => format!("not ({})", condition(rng, kind, depth - 1)),
        (choice, _) => format!(
            "({} {} {})",
            condition(rng, kind, depth - 1),
            if choice < 11 { "or" } else { "and" },
            condition(rng, kind, depth - 1)
        ),
    }
}

fn random_rule(rng: &mut Rng) -> String {
    let kind = rng.usize(..2);
    format!("{} if {}\n", ["allow", "drop", "allow limit 1/second"][rng.usize(..3)], condition(rng, kind, 2))
}

pub fn random_policy(rng: &mut Rng) -> String {
    format!(
        "default {}\n{}",
        ["allow", "drop"][rng.usize(..2)],
        (0..rng.u8(1..6)).map(|_| random_rule(rng)).collect::<String>()
    )
}

/// Returns one of each sort of event that the random rules can tell apart.
fn every_event(read_failures: ReadFailures) -> Vec<TestEvent> {
    let failures = || if read_failures == ReadFailures::Included { vec![Unreadable] } else { Vec::new() };
    let numbers = |count| (0..count).map(Number).collect::<Vec<_>>();
    let subsets = (0..8).map(|bits: u8| list(&(0..3).filter(|item| bits >> item & 1 == 1).collect::<Vec<_>>()));
    let payloads = [&[][..], &[0], &[1], &[3], &[0, 0], &[1, 0], &[1, 1]].map(Bytes);
    let cross =
        |events: Vec<TestEvent>, field: &'static str, values: Vec<Value<'static>>, applies: fn(&TestEvent) -> bool| {
            let vary = |event: TestEvent| {
                if applies(&event) {
                    values
                        .iter()
                        .map(|&value| TestEvent {
                            values: event.values.clone().into_iter().chain([(field, value)]).collect(),
                            ..event
                        })
                        .collect()
                } else {
                    vec![event]
                }
            };
            events.into_iter().flat_map(vary).collect()
        };
    let events = [0, 1].map(|kind| TestEvent { kind, values: Default::default() }).into();
    let events = cross(events, "vendor", numbers(8), |_| true);
    let events = cross(
        events,
        "port",
        numbers(4).into_iter().chain(failures()).collect(),
        |e| matches!(e.values["vendor"], Number(n) if n % 2 == 1),
    );
    let events = cross(
        events,
        "serial",
        [Absent, Bytes(b"a"), Bytes(b"b"), Bytes(b"c")].into_iter().chain(failures()).collect(),
        |_| true,
    );
    let events = cross(events, "classes", subsets.collect(), |event| event.kind == 0);
    let events = cross(events, "write", numbers(2), |event| event.kind == 1);
    cross(events, "data", payloads.into(), |event| event.kind == 1)
}

fn seeds() -> std::ops::Range<u64> {
    0..if std::env::var_os("LIMEN_FULL").is_some() { 5_000 } else { 300 }
}

#[test]
fn diff_finds_exactly_the_changes_that_some_event_shows() {
    let events = every_event(ReadFailures::Included);
    let mut unchanged = 0;
    for seed in seeds() {
        let rng = &mut Rng::with_seed(seed);
        let text = random_policy(rng);
        let mut lines: Vec<_> = text.split_inclusive('\n').map(String::from).collect();
        if rng.bool() {
            lines.push(random_rule(rng));
        }
        let (a, b) = (rng.usize(1..lines.len()), rng.usize(1..lines.len()));
        lines.swap(a, b);
        let (old, new) = (policy(&text), policy(&lines.concat()));
        let effect = |policy: &Policy, event| {
            policy.decide(event).map_or((Cause::Default, None), |d| (d.cause, Some(policy.outcome(d))))
        };
        let shown: HashSet<_> = events
            .iter()
            .map(|event| (effect(&old, event), effect(&new, event)))
            .filter(|(old, new)| old.1 != new.1)
            .collect();
        let changes = diff(&old, &new, ReadFailures::Included).unwrap();
        assert!(changes.iter().all(|change| change.example.is_some()), "{old}{new}{changes:?}");
        let found: HashSet<_> =
            changes.into_iter().map(|c| ((c.old.cause, c.old.outcome), (c.new.cause, c.new.outcome))).collect();
        assert_eq!(found, shown, "{old}{new}");
        if found.is_empty() {
            unchanged += 1;
        }
    }
    assert!((50..seeds().count() - 50).contains(&unchanged));
}

#[test]
fn check_calls_a_rule_dead_or_shadowed_exactly_when_it_is() {
    let events = every_event(ReadFailures::Excluded);
    let mut flagged = 0;
    for seed in seeds() {
        let text = random_policy(&mut Rng::with_seed(seed));
        let policy = policy(&text);
        let warnings = check(&policy, &source(&text));
        for (index, rule) in policy.rules.iter().enumerate() {
            let says =
                |word| warnings.iter().find(|warning| warning.span == rule.span && warning.message.starts_with(word));
            let matches = events.iter().any(|event| {
                rule.kinds >> event.kind & 1 == 1 && rule.condition.evaluate(&SCHEMA, event) == Truth::True
            });
            let decides = events
                .iter()
                .any(|event| policy.decide(event).is_some_and(|decision| decision.cause == Cause::Rule(index)));
            assert_eq!(
                (says("dead").is_some(), says("shadowed").is_some()),
                (!matches, matches && !decides),
                "rule {index} of\n{text}"
            );
            assert!(says("shadowed").is_none_or(|warning| warning.example.is_some()), "{text}");
            if !decides {
                flagged += 1;
            }
        }
    }
    assert!(flagged > 50);
}

#[test]
fn an_exception_is_no_conflict_and_a_guarded_inequality_is_no_gap() {
    let messages = |rules: &str| {
        let text = format!("default allow\n{rules}");
        check(&policy(&text), &source(&text)).into_iter().map(|warning| warning.message).collect::<Vec<_>>()
    };
    assert!(messages("allow if vendor == 1 and write\ndrop if write").is_empty());
    assert!(messages("drop if serial and serial != \"X\"").is_empty());
    assert_eq!(messages("drop if serial != \"X\""), ["an event without `serial` gets past this rule"]);
    assert_eq!(
        messages("a: allow if vendor == 1\nb: drop if write"),
        ["conflicting rules: `b` and `a` overlap, and disagree"]
    );
}

#[test]
fn a_change_that_the_diagram_cannot_confirm_is_still_reported() {
    let (old, new) = (policy("default allow\ndrop if size * 3 == 21"), policy("default allow\ndrop if size * 3 == 24"));
    let changes = diff(&old, &new, ReadFailures::Included).unwrap();
    assert!(changes.iter().all(|change| change.example.is_none()));
    assert_eq!(changes.iter().map(|change| change.new.permits()).collect::<HashSet<_>>().len(), 2);
}
