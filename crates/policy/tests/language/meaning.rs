use limen_policy::Truth::{self, False, True, Unknown};
use limen_policy::Value::{self, Bytes, Number, Unreadable};
use limen_policy::{Action, Cause, Decision};

use crate::toy::*;

fn test_event(kind: usize, values: &[(&'static str, Value<'static>)]) -> TestEvent {
    TestEvent { kind, values: values.iter().copied().collect() }
}

#[track_caller]
fn assert_truths(values: &[(&'static str, Value<'static>)], cases: &[(&str, Truth)]) {
    for (condition, expected) in cases {
        assert_eq!(SCHEMA.condition(condition).evaluate(&SCHEMA, &test_event(0, values)), *expected, "{condition}");
    }
}

#[test]
fn a_comparison_on_an_absent_field_is_false() {
    assert_truths(
        &[("vendor", Number(0)), ("write", Number(0))],
        &[
            ("serial == \"X\"", False),
            ("serial != \"X\"", False),
            ("not (serial == \"X\")", True),
            ("serial", False),
            ("port + 1 > vendor", False),
            ("vendor", True),
            ("write", False),
        ],
    );
}

#[test]
fn an_unreadable_field_drops_the_event_only_if_a_rule_needs_it() {
    let values = [("serial", Unreadable), ("vendor", Number(2))];
    assert_truths(
        &values,
        &[
            ("serial", Unknown),
            ("not (serial == \"X\")", Unknown),
            ("serial and hub", False),
            ("serial or vendor == 2", True),
        ],
    );
    let policy = policy("default allow\ndrop if serial == \"X\" and hub\nallow if serial == \"Y\"");
    assert_eq!(
        policy.decide(&test_event(0, &values)),
        Some(Decision { action: Action::DROP, cause: Cause::Unreadable(1) })
    );
}

#[test]
fn lists_are_tested_with_any_all_and_count() {
    let cases = |truths: [Truth; 5]| {
        ["classes == 1", "classes != 1", "all classes < 3", "count(classes) == 2", "classes"]
            .into_iter()
            .zip(truths)
            .collect::<Vec<_>>()
    };
    assert_truths(&[("classes", list(&[1, 2]))], &cases([True; 5]));
    assert_truths(&[("classes", list(&[1, 3, 1]))], &cases([True, True, False, False, True]));
    assert_truths(&[("classes", list(&[]))], &cases([False; 5]));
    assert_truths(&[("classes", list(&[1, 1, 1, 1]))], &cases([Unknown; 5]));
}

#[test]
fn slices_are_big_endian_and_arithmetic_wraps() {
    assert_truths(
        &[("data", Bytes(b"0123456789abcdefgh")), ("size", Number(0)), ("host", Number(0xabcd << 64))],
        &[
            ("data[1:2] == 0x3132", True),
            ("data[1:17] == \"123456789abcdefgh\"", True),
            ("data[17:2] != 0", False),
            ("host[6:2] == ab:cd", True),
            ("size - 1 == 0xffffffffffffffff", True),
            ("size + 1 + 2 * 3 << 1 | 1 == 15", True),
        ],
    );
}

#[test]
fn a_bare_default_covers_only_the_kinds_that_rules_touch() {
    let actions = |body| {
        [0, 1].map(|kind| {
            policy(body).decide(&test_event(kind, &[("vendor", Number(1))])).map(|decision| decision.action.name)
        })
    };
    assert_eq!(actions("default drop\nallow if write"), [None, Some("drop")]);
    assert_eq!(actions("default drop\nallow if hub"), [Some("allow"); 2]);
    assert_eq!(actions("default drop\nallow on plug if hub\ndefault allow on transfer"), [Some("allow"); 2]);
    assert_eq!(actions("default allow\ndrop if not classes\ndefault allow on transfer"), [Some("drop"), Some("allow")]);
}
