use std::collections::HashMap;
use std::sync::LazyLock;

use limen_policy::Type::{Bytes, Flag, Hex, Ipv6, Number, Text};
use limen_policy::{Boundary, Diagnostic, Event, Field, FieldId, Item, Policy, Schema, Setting, Source, Value};

const PLUG: u32 = 1;
const TRANSFER: u32 = 2;

const FIELDS: &[Field] = &[
    Field::new("vendor", Hex(3), ""),
    Field::new("hub", Flag, "").means("vendor & 1"),
    Field::new("port", Number(2), "").when("hub").fallible(),
    Field::new("serial", Text, "").optional().fallible(),
    Field::new("classes", Number(2), "").list(3).kinds(PLUG),
    Field::new("write", Flag, "").kinds(TRANSFER),
    Field::new("data", Bytes(32), "").kinds(TRANSFER),
    Field::new("size", Number(64), "").bitmask(),
    Field::new("host", Ipv6, ""),
    Field::new("name", Text, "").normalize(lower_case).patterns(),
    Field::new("aliases", Text, "").list(9).normalize(lower_case).patterns(),
];

const SETTINGS: &[Setting] = &[
    Setting::text("url"),
    Setting::flag("any-queries"),
    Setting::flag("exempt"),
    Setting::values("routes", lower_case),
];

fn lower_case(text: &str) -> Result<String, String> {
    if text.contains('!') { Err("that is too loud".into()) } else { Ok(text.to_lowercase()) }
}

pub static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
    Schema::new(Boundary {
        name: "toy",
        kinds: &["plug", "transfer"],
        fields: FIELDS,
        settings: SETTINGS,
        connection_limits: true,
        ..Boundary::PLAIN
    })
});

pub fn source(body: &str) -> Source {
    Source::new("toy.limen", &format!("policy toy\n{body}"))
}

pub fn parse(body: &str) -> Result<Policy, Diagnostic> {
    limen_policy::parse(&source(body), &[&SCHEMA])
}

#[track_caller]
pub fn policy(body: &str) -> Policy {
    parse(body).unwrap_or_else(|error| panic!("{}", error.render(&source(body))))
}

/// An event that is made of named values. A field that is not given is absent.
#[derive(Clone, Debug)]
pub struct TestEvent {
    pub kind: usize,
    pub values: HashMap<&'static str, Value<'static>>,
}

impl Event for TestEvent {
    fn kind(&self) -> usize {
        self.kind
    }

    fn read(&self, field: FieldId) -> Value<'_> {
        self.values.get(SCHEMA.field(field).name).copied().unwrap_or(Value::Absent)
    }
}

pub fn list(items: &[u128]) -> Value<'static> {
    Value::List(items.iter().map(|&item| Item::Number(item)).collect::<Vec<_>>().leak())
}
