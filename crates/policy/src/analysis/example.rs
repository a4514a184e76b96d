//! Concrete events, read off a diagram.

use std::collections::BTreeMap;
use std::fmt;

use super::space::Space;
use super::variables::{Role, parts};
use crate::diagram::{Diagram, Store, Variable};
use crate::syntax::format_item;
use crate::{Event, FieldId, Item, Schema, Truth, Type, Value};

/// An event that shows a finding. Fields that it does not mention have their typical values.
#[derive(Clone, Debug)]
pub struct Example {
    schema: &'static Schema,
    kind: usize,
    fields: BTreeMap<FieldId, Reading>,
}

#[derive(Clone, Debug)]
enum Reading {
    Absent,
    Unreadable,
    One(Item),
    List(Vec<Item>),
}

impl Space {
    /// Returns an event in a region, unless that is empty.
    pub fn example(&self, store: &Store, region: Diagram) -> Option<Example> {
        let path = store.witness(region, |variable| self.preferred(variable))?;
        let mut example = Example { schema: self.schema, kind: 0, fields: BTreeMap::new() };
        let mut by_field: BTreeMap<FieldId, Vec<(Role, u32, u128)>> = BTreeMap::new();
        for (variable, value) in path {
            match parts(variable) {
                Some((field, role, index)) => by_field.entry(field).or_default().push((role, index, value)),
                None => example.kind = value as usize,
            }
        }
        for (field, values) in by_field {
            example.fields.insert(field, self.reading(field, &values));
        }
        Some(example)
    }

    /// Returns the value of every variable in the event that [`Self::example`] gives for a region.
    pub fn point(&self, store: &Store, region: Diagram) -> impl Fn(Variable) -> u128 + use<'_> {
        let path = store.witness(region, |variable| self.preferred(variable)).unwrap_or_default();
        move |variable| {
            path.binary_search_by_key(&variable, |step| step.0)
                .map_or_else(|_| self.preferred(variable), |at| path[at].1)
        }
    }

    fn preferred(&self, variable: Variable) -> u128 {
        let Some((id, Role::Value, index)) = parts(variable) else { return 0 };
        let field = self.schema.field(id);
        field.ty.bits().map_or(0, |bits| {
            let (position, max) = self.variables.segment(id, bits, index);
            field.typical >> position & max
        })
    }

    fn reading(&self, id: FieldId, values: &[(Role, u32, u128)]) -> Reading {
        let field = self.schema.field(id);
        let with = |role| values.iter().filter(move |value| value.0 == role).map(|&(_, index, value)| (index, value));
        let only = |role| with(role).next().map(|(_, value)| value);
        let item = |value| match field.ty {
            Type::Text => Item::Bytes(self.variables.string(value, field.patterns).into()),
            _ => Item::Number(value),
        };
        let length = only(Role::Length).unwrap_or(0) as usize;
        match (only(Role::State), field.list, field.ty) {
            (Some(1), ..) if field.optional => Reading::Absent,
            (Some(2..), ..) => Reading::Unreadable,
            (_, Some(_), _) if self.singles.contains(&id) => {
                Reading::List(vec![item(only(Role::Value).unwrap_or(0)); length.min(1)])
            }
            (_, Some(_), _) => {
                let classes = with(Role::Member).filter(|member| member.1 == 1);
                let mut items: Vec<_> =
                    classes.map(|(class, _)| item(self.variables.classes(id)[class as usize])).collect();
                items.resize(length.max(items.len()), items.first().cloned().unwrap_or_else(|| item(0)));
                Reading::List(items)
            }
            (_, _, Type::Text) => Reading::One(item(only(Role::Value).unwrap_or(0))),
            (_, _, Type::Bytes(_)) => {
                let mut bytes = vec![0; length];
                for (bit, value) in with(Role::Value).filter(|&(bit, _)| (bit as usize) < 8 * length) {
                    bytes[bit as usize / 8] |= (value as u8) << (7 - bit % 8);
                }
                Reading::One(Item::Bytes(bytes.into()))
            }
            (_, _, ty) => Reading::One(item(with(Role::Value).fold(field.typical, |number, (index, value)| {
                let (position, max) = self.variables.segment(id, ty.bits().unwrap_or(0), index);
                number & !(max << position) | value << position
            }))),
        }
    }
}

impl Example {
    fn applies(&self, field: FieldId) -> bool {
        self.schema.field(field).kinds >> self.kind & 1 == 1
            && self.schema.when(field).is_none_or(|when| when.evaluate(self.schema, self) == Truth::True)
    }
}

impl Event for Example {
    fn kind(&self) -> usize {
        self.kind
    }

    fn read(&self, id: FieldId) -> Value<'_> {
        let field = self.schema.field(id);
        match self.fields.get(&id) {
            _ if !self.applies(id) => Value::Absent,
            Some(Reading::Absent) => Value::Absent,
            Some(Reading::Unreadable) => Value::Unreadable,
            Some(Reading::One(item)) => item.value(),
            Some(Reading::List(items)) => Value::List(items),
            None if field.list.is_some() => Value::List(&[]),
            None if field.ty.bits().is_none() => Value::Bytes(&[]),
            None => Value::Number(field.typical),
        }
    }
}

/// An example prints as a condition, leaving out flags that are false and lists that are empty.
impl fmt::Display for Example {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(describe) = self.schema.boundary.describe {
            return f.write_str(&describe(self));
        }
        let mut facts = Vec::new();
        for (&id, reading) in self.fields.iter().filter(|&(&id, _)| self.applies(id)) {
            let field = self.schema.field(id);
            let equals = |item| format!("{} == {}", field.name, format_item(field.ty, item));
            match reading {
                Reading::Absent => facts.push(format!("not {}", field.name)),
                Reading::Unreadable => facts.push(format!("{} is unreadable", field.name)),
                Reading::One(Item::Number(0)) if field.ty == Type::Flag => facts.extend(self.opposite(id)),
                Reading::One(_) if field.ty == Type::Flag => facts.push(field.name.to_owned()),
                Reading::One(item) => facts.push(equals(item)),
                Reading::List(items) => facts.extend(items.iter().map(equals)),
            }
        }
        if let kinds @ [_, _, ..] = self.schema.boundary.kinds {
            write!(f, "on {}: ", kinds[self.kind])?;
        }
        f.write_str(&if facts.is_empty() { "any event".to_owned() } else { facts.join(" and ") })
    }
}

impl Example {
    /// Returns the flag that says that this one is false, if the boundary has one.
    fn opposite(&self, flag: FieldId) -> Option<String> {
        let negation = !crate::Expr::Field(flag);
        let opposite = self.schema.ids().find(|&id| self.schema.means(id) == Some(&negation))?;
        Some(self.schema.field(opposite).name.to_owned())
    }
}
