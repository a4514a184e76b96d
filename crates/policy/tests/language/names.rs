use limen_policy::{Truth, Value, covers};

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
