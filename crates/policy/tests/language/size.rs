//! The shortcuts that the analysis takes for large policies change no answer.

use std::collections::HashSet;

use fastrand::Rng;
use limen_policy::analysis::{ReadFailures, check, diff};
use limen_policy::diagram::{Diagram, Segment, Store};
use limen_policy::{Cause, Policy, Ranges, Value};

use crate::toy::*;

const VALUES: u128 = 1_500;

/// Returns an event for each `size` that the rules name, and for one beyond.
fn events() -> Vec<TestEvent> {
    (0..=VALUES).map(|size| TestEvent { kind: 0, values: [("size", Value::Number(size))].into() }).collect()
}

fn assert_agrees_with_the_evaluator(old_text: &str, new_text: &str) {
    let (old, new, events) = (policy(old_text), policy(new_text), events());
    let decisions = |policy: &Policy| Vec::from_iter(events.iter().map(|event| policy.decide(event).unwrap()));
    let (before, after) = (decisions(&old), decisions(&new));
    let changed = before.iter().zip(&after).filter(|(old, new)| old.action != new.action);
    let shown: HashSet<_> = changed.map(|(old, new)| (old.cause, new.cause)).collect();
    let changes = diff(&old, &new, ReadFailures::Excluded).unwrap();
    assert!(changes.iter().all(|change| change.example.is_some()));
    assert_eq!(HashSet::from_iter(changes.iter().map(|change| (change.old.cause, change.new.cause))), shown);

    let warnings = check(&old, &source(old_text));
    let idle =
        warnings.iter().filter(|found| found.message.starts_with("dead") || found.message.starts_with("shadowed"));
    let deciding: HashSet<_> = before.iter().map(|decision| decision.cause).collect();
    let expected = (0..old.rules.len()).filter(|&rule| !deciding.contains(&Cause::Rule(rule)));
    assert_eq!(Vec::from_iter(idle.map(|found| found.span)), Vec::from_iter(expected.map(|rule| old.rules[rule].span)));
}

fn range(rng: &mut Rng, most: u128) -> String {
    let low = rng.u128(..VALUES - most);
    format!("{low}..{}", low + rng.u128(..most))
}

#[test]
fn large_sets_are_compared_exactly() {
    let random_policy = |rng: &mut Rng| {
        let mut text = String::from("default drop\n");
        for name in ["a", "b"] {
            let members = (0..VALUES).filter(|_| rng.bool()).map(|value| value.to_string());
            text += &format!("set {name} = {{ {} }}\n", Vec::from_iter(members).join(", "));
        }
        for _ in 0..6 {
            let [first, second] = [(); 2].map(|()| match rng.u8(..4) {
                0 => format!("size in {}", range(rng, 4)),
                1 => format!("size in {}", range(rng, 700)),
                _ => format!("size {} {}", ["in", "not in"][rng.usize(..2)], ["a", "b"][rng.usize(..2)]),
            });
            text += &format!("{} if {first} and {second}\n", ["allow", "drop"][rng.usize(..2)]);
        }
        text
    };
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        assert_agrees_with_the_evaluator(&random_policy(rng), &random_policy(rng));
    }
}

#[test]
fn crowded_ranges_are_compared_exactly() {
    let rng = &mut Rng::with_seed(0);
    let [old, new] = [(); 2].map(|()| {
        let rule = |_| format!("{} if size in {}\n", ["allow", "drop"][rng.usize(..2)], range(rng, 400));
        String::from("default drop\n") + &String::from_iter((0..600).map(rule))
    });
    assert_agrees_with_the_evaluator(&old, &new);
}

#[test]
fn ranges_that_would_repeat_later_fields_are_still_checked() {
    let rng = &mut Rng::with_seed(0);
    let rule = |host| format!("allow if size in {} and host == ::{host:x}\n", range(rng, 700));
    let rules = String::from_iter((0..3_000).map(rule));
    let last = rules.lines().last().unwrap();
    let text = format!("default drop\n{rules}again: {last}");
    let warnings = check(&policy(&text), &source(&text));
    assert!(matches!(&warnings[..], [only] if only.message.starts_with("shadowed rule: `again`")), "{warnings:?}");
}

#[test]
fn a_long_list_of_shadowing_rules_is_cut_short() {
    let rules = String::from_iter((0..40).map(|size| format!("r{size}: allow if size == {size}\n")));
    let text = format!("default drop\n{rules}few: allow if size < 5\nall: allow if size < 40");
    let messages = Vec::from_iter(check(&policy(&text), &source(&text)).into_iter().map(|warning| warning.message));
    assert_eq!(
        messages,
        [
            "shadowed rule: `few` never decides, because of `r0`, `r1`, `r2`, 2 more",
            "shadowed rule: `all` never decides, because of `r0`, `r1`, `r2`, many more"
        ]
    );
}

#[test]
fn a_reordered_diagram_is_the_one_that_its_order_would_have_made() {
    for seed in 0..200 {
        let store = &mut Store::default();
        store.allow(usize::MAX);
        let [usual, reversed] = [[0, 1, 2], [2, 1, 0]].map(|variables| {
            let rng = &mut Rng::with_seed(seed);
            let rules = Vec::from_iter((1..5).map(|number| {
                let tests = variables.map(|variable| {
                    let set = Ranges::from_iter((0..8).filter(|_| rng.bool()));
                    store.test(&[Segment { variable: Some(variable), bits: 3 }], &set)
                });
                let holds = store.all(&tests).unwrap();
                store.and(holds, Diagram::leaf(number)).unwrap()
            }));
            store.any(&rules).unwrap()
        });
        assert_eq!(store.reorder(usual, &|variable| 2 - variable), Ok(reversed));
    }
}
