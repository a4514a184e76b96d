use std::collections::HashSet;

use fastrand::Rng;
use limen_policy::analysis::{ReadFailures, check, diff};
use limen_policy::{Cause, Item, Policy, Truth, Value, covers};

use crate::toy::*;

#[test]
fn a_pattern_covers_the_names_below_it() {
    for (name, expected) in [
        ("x.a.com", true),
        ("y.x.a.com", true),
        ("*.x.a.com", true),
        ("*.a.com", true),
        ("a.com", false),
        (".a.com", false),
        ("xa.com", false),
        ("x.a.com.b", false),
        ("*.com", false),
    ] {
        assert_eq!(covers(b"*.a.com", name.as_bytes()), expected, "{name}");
        let value = Value::Bytes(name.as_bytes());
        let event = TestEvent { kind: 0, values: [("name", value), ("serial", value)].into() };
        let holds = |condition| SCHEMA.condition(condition).evaluate(&SCHEMA, &event) == Truth::True;
        assert_eq!(holds("name == *.a.com"), expected, "{name}");
        assert_eq!(holds("name not in { *.a.com, b.com }"), !expected, "{name}");
        assert_eq!(holds("serial == \"*.a.com\""), name == "*.a.com", "{name}");
    }
    assert!(covers(b"a.com", b"a.com") && !covers(b"a.com", b"x.a.com") && !covers(b"*a.com", b"xa.com"));
}

#[test]
fn check_knows_what_a_pattern_covers() {
    let warnings = |rules: &str| {
        let text = format!("default drop\n{rules}");
        let found = check(&policy(&text), &source(&text));
        Vec::from_iter(
            found.into_iter().map(|found| format!("{}; {}", found.message, found.example.unwrap_or_default())),
        )
    };
    assert_eq!(
        warnings("a: allow if name == *.a.com\nb: drop if name == *.x.a.com"),
        ["shadowed rule: `b` never decides, because of `a`; on plug: name == \"other.x.a.com\""]
    );
    assert_eq!(warnings("a: allow if name == *.a.com and name == a.com"), ["dead rule: no event can match `a`; "]);
    assert_eq!(
        warnings("a: drop if name in { other.a.com, b.com }\nb: allow if name == *.a.com"),
        ["conflicting rules: `b` and `a` overlap, and disagree; on plug: name == \"other.a.com\""]
    );
    assert!(warnings("drop if name == x.a.com\nallow if name == *.a.com\ndrop if name == a.com").is_empty());
    assert!(
        warnings("allow if serial == \"*.a\" and name == *.b\nallow if serial == \"x.a\" and name == *.b").is_empty()
    );
}

const MEMBERS: [&str; 8] = ["a", "*.a", "x.a", "*.x.a", "y.x.a", "other.a", "xa", "*.b"];
/// One of each sort of name that those can tell apart.
const NAMES: [&str; 9] = ["a", "z.a", "x.a", "z.x.a", "y.x.a", "other.a", "xa", "z.b", "b"];

fn random_policy(rng: &mut Rng, subject: &str) -> String {
    let test = |rng: &mut Rng| {
        let members = [(); 2].map(|()| MEMBERS[rng.usize(..MEMBERS.len())]);
        format!("{subject} {} {{ {} }}", ["in", "in", "not in"][rng.usize(..3)], members[..rng.usize(1..3)].join(", "))
    };
    let mut text = String::from("default drop\n");
    for _ in 0..rng.u8(1..5) {
        let more = if rng.u8(..3) == 0 { format!(" and not ({})", test(rng)) } else { String::new() };
        text += &format!("{} if {}{more}\n", ["allow", "drop"][rng.usize(..2)], test(rng));
    }
    text
}

#[test]
fn check_and_diff_agree_with_the_evaluator_on_patterns() {
    let event = |field, value| TestEvent { kind: 0, values: [(field, value)].into() };
    let single = NAMES.map(|name| event("name", Value::Bytes(name.as_bytes()))).to_vec();
    let subset = |bits: u32| (0..NAMES.len()).filter(move |at| bits >> at & 1 == 1).map(|at| Item::from(NAMES[at]));
    let lists = (0..1 << NAMES.len()).map(|bits| event("aliases", Value::List(Vec::from_iter(subset(bits)).leak())));
    let mut idle_rules = 0;
    for (subject, events) in [("name", single), ("aliases", lists.collect())] {
        for seed in 0..200 {
            let rng = &mut Rng::with_seed(seed);
            let (text, new) = (random_policy(rng, subject), policy(&random_policy(rng, subject)));
            let old = policy(&text);
            let decisions = |policy: &Policy| Vec::from_iter(events.iter().map(|event| policy.decide(event).unwrap()));
            let (before, after) = (decisions(&old), decisions(&new));

            let changed = before.iter().zip(&after).filter(|(old, new)| old.action != new.action);
            let shown: HashSet<_> = changed.map(|(old, new)| (old.cause, new.cause)).collect();
            let changes = diff(&old, &new, ReadFailures::Excluded).unwrap();
            let found: HashSet<_> = changes.iter().map(|change| (change.old.cause, change.new.cause)).collect();
            assert_eq!(found, shown, "{old}{new}");
            for change in changes {
                assert!(change.example.is_some_and(|example| !example.to_string().contains('*')), "{old}{new}");
            }

            let warnings = check(&old, &source(&text));
            for (index, rule) in old.rules.iter().enumerate() {
                let mut own = warnings.iter().filter(|warning| warning.span == rule.span);
                let is_idle =
                    own.any(|found| found.message.starts_with("dead") || found.message.starts_with("shadowed"));
                assert_eq!(is_idle, before.iter().all(|decision| decision.cause != Cause::Rule(index)), "{text}");
                idle_rules += usize::from(is_idle);
            }
        }
    }
    assert!(idle_rules > 100);
}
