//! What the kernel shows a filter, as fields. Resolved policies have only these.

use std::sync::LazyLock;

use limen_policy::Type::Number;
use limen_policy::{Boundary, Event, Field, FieldId, Schema, Value};

use crate::Call;
use crate::actions::ACTIONS;

pub const ARCH: FieldId = FieldId(0);
pub const NUMBER: FieldId = FieldId(1);
pub const POINTER: FieldId = FieldId(2);

pub fn argument(index: usize) -> FieldId {
    FieldId(3 + index as u16)
}

/// Returns the word of `struct seccomp_data` that has a field's low half. Any high half is the next.
pub fn word(field: FieldId) -> u32 {
    match field {
        ARCH => 1,
        NUMBER => 0,
        wide => 2 * u32::from(wide.0) - 2,
    }
}

/// Returns the field that a word of `struct seccomp_data` is a half of, or all of.
pub fn field_of(word: u32) -> FieldId {
    match word {
        0 => NUMBER,
        1 => ARCH,
        _ => FieldId(word as u16 / 2 + 1),
    }
}

const fn wide(name: &'static str) -> Field {
    Field::new(name, Number(64), "")
}

#[rustfmt::skip]
const FIELDS: &[Field] = &[
    Field::new("arch", Number(32), "").typical(0xc000_003e), Field::new("nr", Number(32), ""), wide("ip"),
    wide("arg0"), wide("arg1"), wide("arg2"), wide("arg3"), wide("arg4"), wide("arg5"),
];

pub fn schema() -> &'static Schema {
    static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
        let describe = Some((|event| call_in(event).to_string()) as fn(&dyn Event) -> String);
        Schema::new(Boundary { name: "seccomp", fields: FIELDS, actions: &ACTIONS, describe, ..Boundary::PLAIN })
    });
    &SCHEMA
}

pub fn call_in(event: &dyn Event) -> Call {
    let read = |field| if let Value::Number(value) = event.read(field) { value as u64 } else { 0 };
    Call {
        number: read(NUMBER) as u32,
        arch: read(ARCH) as u32,
        pointer: read(POINTER),
        arguments: std::array::from_fn(|index| read(argument(index))),
    }
}

impl Event for Call {
    fn read(&self, field: FieldId) -> Value<'_> {
        Value::Number(match field {
            ARCH => self.arch.into(),
            NUMBER => self.number.into(),
            POINTER => self.pointer.into(),
            _ => self.arguments[usize::from(field.0 - argument(0).0)].into(),
        })
    }
}
