//! The reference evaluator. What a policy means is what this file does.

use std::sync::Arc;

use crate::{
    Action, Comparison, Expr, FieldId, Operator, Outcome, Policy, Quantifier, Relation, Schema, Set, Term, Test, ones,
    pattern,
};

/// Something to be judged.
pub trait Event {
    /// Returns the event's kind, as an index into the boundary's kinds.
    fn kind(&self) -> usize {
        0
    }

    fn read(&self, field: FieldId) -> Value<'_>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value<'a> {
    /// The event has no such field.
    Absent,
    /// The field applies, but its value cannot be had.
    Unreadable,
    Number(u128),
    Bytes(&'a [u8]),
    List(&'a [Item]),
}

/// An owned value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    Number(u128),
    Bytes(Arc<[u8]>),
}

/// Three-valued logic: `and` takes the least of its parts, and `or` the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Truth {
    False,
    /// The answer hangs on a field that cannot be read.
    Unknown,
    True,
}

/// Why an event gets its verdict. Numbers are places in [`Policy::rules`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    Rule(usize),
    /// This rule needs a field that cannot be read, so the event is dropped.
    Unreadable(usize),
    Default,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub action: Action,
    pub cause: Cause,
}

impl Policy {
    /// Returns the first match, or `None` for a kind of event that the policy does not cover. Limits are state, so the
    /// boundary applies them afterwards.
    pub fn decide(&self, event: &impl Event) -> Option<Decision> {
        let default = self.defaults[event.kind()]?;
        for (index, rule) in self.rules.iter().enumerate().filter(|(_, rule)| rule.kinds >> event.kind() & 1 == 1) {
            match rule.condition.evaluate(self.schema, event) {
                Truth::True => {
                    return Some(Decision { action: rule.outcome.action, cause: Cause::Rule(index) });
                }
                Truth::Unknown => {
                    return Some(Decision { action: Action::DROP, cause: Cause::Unreadable(index) });
                }
                Truth::False => {}
            }
        }
        Some(Decision { action: default, cause: Cause::Default })
    }

    /// Returns the action of a decision, with the limits that go with it.
    pub fn outcome(&self, decision: Decision) -> Outcome {
        match decision.cause {
            Cause::Rule(index) => self.rules[index].outcome.clone(),
            Cause::Unreadable(_) | Cause::Default => decision.action.into(),
        }
    }
}

impl Cause {
    pub fn rule(self) -> Option<usize> {
        match self {
            Self::Rule(index) | Self::Unreadable(index) => Some(index),
            Self::Default => None,
        }
    }
}

impl Expr {
    pub fn evaluate(&self, schema: &Schema, event: &impl Event) -> Truth {
        match self {
            Self::Const(value) => (*value).into(),
            Self::Not(inner) => match inner.evaluate(schema, event) {
                Truth::False => Truth::True,
                Truth::Unknown => Truth::Unknown,
                Truth::True => Truth::False,
            },
            Self::And(parts) => least(parts.iter().map(|part| part.evaluate(schema, event))),
            Self::Or(parts) => greatest(parts.iter().map(|part| part.evaluate(schema, event))),
            Self::Test(test) => test.evaluate(schema, event),
            Self::Field(field) => match schema.means(*field) {
                Some(definition) => definition.evaluate(schema, event),
                None => match read(schema, event, *field) {
                    Value::Absent | Value::List([]) => Truth::False,
                    Value::Unreadable => Truth::Unknown,
                    Value::Number(0) if schema.field(*field).ty == crate::Type::Flag => Truth::False,
                    _ => Truth::True,
                },
            },
        }
    }
}

fn least(parts: impl Iterator<Item = Truth>) -> Truth {
    let mut least = Truth::True;
    for part in parts {
        least = least.min(part);
        if least == Truth::False {
            break;
        }
    }
    least
}

fn greatest(parts: impl Iterator<Item = Truth>) -> Truth {
    let mut greatest = Truth::False;
    for part in parts {
        greatest = greatest.max(part);
        if greatest == Truth::True {
            break;
        }
    }
    greatest
}

fn read<'a>(schema: &Schema, event: &'a impl Event, field: FieldId) -> Value<'a> {
    match event.read(field) {
        Value::List(items) if Some(items.len()) > schema.field(field).list => Value::Unreadable,
        value => value,
    }
}

impl Test {
    fn evaluate(&self, schema: &Schema, event: &impl Event) -> Truth {
        let read = |field| read(schema, event, field);
        let Some(list) = self.list(schema) else { return self.holds(schema, &read) };
        let items = match read(list) {
            Value::List(items) if !items.is_empty() => items,
            Value::Unreadable => return Truth::Unknown,
            _ => return Truth::False,
        };
        let each = items.iter().map(|item| self.holds(schema, &|_| item.value()));
        if self.quantifier == Quantifier::All { least(each) } else { greatest(each) }
    }

    /// Evaluates the test, with a list standing for one item.
    pub(crate) fn holds<'a>(&self, schema: &Schema, read: &impl Fn(FieldId) -> Value<'a>) -> Truth {
        let left = self.term.value(schema, read);
        let has_patterns = self.takes_patterns(schema);
        match &self.relation {
            Relation::In(set) => set.holds(left, has_patterns, true),
            Relation::NotIn(set) => set.holds(left, has_patterns, false),
            Relation::Compare(comparison, right) => match (left, right.value(schema, read)) {
                (Value::Number(left), Value::Number(right)) => comparison.holds(left, right).into(),
                (Value::Absent, _) | (_, Value::Absent) => Truth::False,
                _ => Truth::Unknown,
            },
        }
    }
}

impl Set {
    fn holds(&self, value: Value<'_>, has_patterns: bool, wanted: bool) -> Truth {
        match (self, value) {
            (Self::Numbers(ranges), Value::Number(number)) => (ranges.contains(number) == wanted).into(),
            (Self::Strings(strings), Value::Bytes(bytes)) => {
                let is_covered = || has_patterns && pattern::above(bytes).any(|pattern| strings.contains(&pattern));
                ((strings.contains(bytes) || is_covered()) == wanted).into()
            }
            (_, Value::Absent) => Truth::False,
            _ => Truth::Unknown,
        }
    }
}

impl Term {
    fn value<'a>(&self, schema: &Schema, read: &impl Fn(FieldId) -> Value<'a>) -> Value<'a> {
        match *self {
            Self::Const(number) => Value::Number(number),
            Self::Field(field) => read(field),
            Self::Count(field) => match read(field) {
                Value::List(items) => Value::Number(items.len() as u128),
                other => other,
            },
            Self::Slice { field, start, length } => match read(field) {
                Value::Number(address) => {
                    let below = schema.field(field).ty.bits().unwrap_or(0) - 8 * (start + length);
                    Value::Number(address >> below & ones(8 * length))
                }
                Value::Bytes(bytes) => match bytes.get(start as usize..(start + length) as usize) {
                    None => Value::Absent,
                    Some(slice) if length > 16 => Value::Bytes(slice),
                    Some(slice) => Value::Number(slice.iter().fold(0, |number, &byte| number << 8 | u128::from(byte))),
                },
                other => other,
            },
            Self::Binary(operator, ref left, ref right) => {
                match (left.value(schema, read), right.value(schema, read)) {
                    (Value::Number(left), Value::Number(right)) => Value::Number(operator.apply(left, right)),
                    (Value::Absent, _) | (_, Value::Absent) => Value::Absent,
                    _ => Value::Unreadable,
                }
            }
        }
    }
}

impl Comparison {
    fn holds(self, left: u128, right: u128) -> bool {
        match self {
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::Less => left < right,
            Self::LessOrEqual => left <= right,
            Self::Greater => left > right,
            Self::GreaterOrEqual => left >= right,
        }
    }
}

impl Operator {
    /// Applies the operator. A mask is as wide as its field. All other arithmetic is unsigned and wraps at 64 bits. The
    /// parser admits only constant divisors and shifts, so the zero cases never arise.
    pub(crate) fn apply(self, left: u128, right: u128) -> u128 {
        let (a, b) = (left as u64, right as u64);
        u128::from(match self {
            Self::And => return left & right,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::ShiftLeft => a.unbounded_shl(b as u32),
            Self::ShiftRight => a.unbounded_shr(b as u32),
            Self::Add => a.wrapping_add(b),
            Self::Subtract => a.wrapping_sub(b),
            Self::Multiply => a.wrapping_mul(b),
            Self::Divide => a.checked_div(b).unwrap_or(0),
            Self::Remainder => a.checked_rem(b).unwrap_or(0),
        })
    }
}

impl Item {
    pub fn value(&self) -> Value<'_> {
        match self {
            Self::Number(number) => Value::Number(*number),
            Self::Bytes(bytes) => Value::Bytes(bytes),
        }
    }
}

impl From<&str> for Item {
    fn from(text: &str) -> Self {
        Self::Bytes(text.as_bytes().into())
    }
}

impl From<bool> for Truth {
    fn from(value: bool) -> Self {
        if value { Self::True } else { Self::False }
    }
}
