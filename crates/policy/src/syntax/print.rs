//! Prints the model in Limen's language. Reading that back gives the same policy.

use std::borrow::Cow;
use std::fmt::{self, Display, Formatter};
use std::net::{Ipv4Addr, Ipv6Addr};

use indexmap::IndexSet;

use super::literal::{COUNTED, PERIODS, SIZES};
use super::mistakes::is_masked_out;
use super::{COMPARISONS, OPERATORS, is_bare_char, is_name_char};
use crate::schema::Form;
use crate::source::is_unprintable;
use crate::{
    Action, Change, Expr, Item, Kinds, Limit, Operand, Operator, Outcome, Policy, Quantifier, Relation, Rule, Schema,
    Set, Term, Test, Type, Unit, Update,
};

/// The column past which a list of words goes on in a new line.
const WRAP_AT: usize = 100;

impl Display for Policy {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "policy {}", self.schema.boundary.name)?;
        for setting in self.schema.boundary.settings {
            let Some(value) = self.settings.get(setting.name) else { continue };
            let name = setting.name;
            match setting.form {
                Form::Flag => writeln!(f, "{name}")?,
                Form::Text => writeln!(f, "{name} {}", quote(value.as_bytes()))?,
                Form::Word(_) | Form::List(_) => writeln!(f, "{name} {value}")?,
                Form::Values(_) => writeln!(f, "{name} {}", Vec::from_iter(value.split(", ").map(bare)).join(", "))?,
            }
        }
        for action in self.defaults.iter().flatten().collect::<IndexSet<_>>() {
            let kinds =
                (0..self.defaults.len()).filter(|&kind| self.defaults[kind] == Some(*action)).map(|kind| 1 << kind);
            let kinds = if self.defaults.len() == 1 { String::new() } else { on_clause(self.schema, kinds.sum()) };
            writeln!(f, "default {action}{kinds}")?;
        }
        for (id, field) in self.schema.ids().map(|id| (id, self.schema.field(id))) {
            let Some(state) = field.state.filter(|_| !field.name.is_empty()) else { continue };
            let counted = self.censuses.iter().find(|census| census.0 == id);
            let condition = counted.map(|census| format!(" if {}", census.1.text(self.schema))).unwrap_or_default();
            writeln!(f, "{} {}{condition}", state.keyword(), field.name)?;
        }
        if !self.rules.is_empty() {
            writeln!(f)?;
        }
        for rule in &self.rules {
            writeln!(f, "{}", rule.text(self.schema))?;
        }
        Ok(())
    }
}

/// Returns a value without quotes, if it reads back so.
fn bare(value: &str) -> String {
    let is_lone_colon = value.starts_with(':') && !value.starts_with("::");
    let is_bare = !value.is_empty() && value.chars().all(is_bare_char) && !value.contains("..") && !is_lone_colon;
    if is_bare { value.into() } else { quote(value.as_bytes()) }
}

fn on_clause(schema: &Schema, kinds: Kinds) -> String {
    let named = schema.boundary.kinds.iter().enumerate().filter(|(kind, _)| kinds >> kind & 1 == 1);
    format!(" on {}", named.map(|(_, name)| *name).collect::<Vec<_>>().join(", "))
}

impl Rule {
    pub fn text(&self, schema: &Schema) -> String {
        let mut text = match &self.name {
            Some(name) if name.starts_with(char::is_alphanumeric) && name.chars().all(is_name_char) => {
                format!("{name}: ")
            }
            Some(name) => format!("{}: ", quote(name.as_bytes())),
            None => String::new(),
        };
        text += &Outcome { updates: Vec::new(), ..self.outcome.clone() }.to_string();
        if self.kinds != schema.kinds_of(&self.condition) {
            text += &on_clause(schema, self.kinds);
        }
        let parts = if let Expr::And(parts) = &self.condition { parts } else { std::slice::from_ref(&self.condition) };
        let subjects = subjects(schema, &parts[0]);
        for (index, word) in subjects.iter().enumerate() {
            let line = text.len() - text.rfind('\n').map_or(0, |at| at + 1);
            text += match index {
                0 => " ",
                _ if line + word.len() > WRAP_AT => ",\n    ",
                _ => ", ",
            };
            text += word;
        }
        let rest = if subjects.is_empty() { &self.condition } else { &Expr::all(parts[1..].iter().cloned()) };
        if *rest != Expr::Const(true) {
            text += &format!(" if {}", rest.text(schema));
        }
        text + &then_clause(&self.outcome.updates)
    }
}

fn then_clause(updates: &[Update]) -> String {
    let each = updates.iter().map(|Update { name, change, .. }| match change {
        Change::Flag(value) => format!("{name} = {value}"),
        Change::Set(value) => format!("{name} = {value}"),
        Change::Add(value) => format!("{name} += {value}"),
    });
    if updates.is_empty() { String::new() } else { format!(" then {}", each.collect::<Vec<_>>().join(", ")) }
}

/// Returns the words that can stand after the action in place of this condition.
fn subjects<'a>(schema: &Schema, condition: &'a Expr) -> Vec<Cow<'a, str>> {
    match (condition, condition.set()) {
        (Expr::Test(test), Some(Set::Strings(words)))
            if matches!(test.relation, Relation::In(_)) && test.term.field() == schema.subject() =>
        {
            words.iter().map(|word| String::from_utf8_lossy(word)).collect()
        }
        _ => Vec::new(),
    }
}

impl Display for Action {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.operand {
            Some(Operand { name: Some(name), .. }) => write!(f, "{} {name}", self.name),
            Some(Operand { value: value @ 1.., .. }) => write!(f, "{} {value}", self.name),
            _ => f.write_str(self.name),
        }
    }
}

impl Display for Outcome {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.action.fmt(f)?;
        for (index, limit) in self.limits.iter().enumerate() {
            write!(f, "{} {limit}", if index == 0 { " limit" } else { "," })?;
        }
        f.write_str(&then_clause(&self.updates))
    }
}

impl Display for Limit {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let size = SIZES.into_iter().find(|&(_, scale)| self.unit == Unit::Bytes && self.amount.is_multiple_of(scale));
        let (size, scale) = size.unwrap_or(("", 1));
        let period = PERIODS.into_iter().find(|&(period, _)| period == self.period).ok_or(fmt::Error)?.1[0];
        match COUNTED.into_iter().find(|&(unit, _)| unit == self.unit) {
            Some((_, plural)) => write!(f, "{} {plural}/{period}", self.amount),
            None => write!(f, "{}{size}/{period}", self.amount / scale),
        }
    }
}

impl Expr {
    pub fn text(&self, schema: &Schema) -> String {
        let bracketed = |part: &Self| format!("({})", part.text(schema));
        match self {
            Self::Const(value) => value.to_string(),
            Self::Field(field) => schema.field(*field).name.to_owned(),
            Self::Test(test) => test_text(test, schema),
            Self::Not(inner) if matches!(**inner, Self::Test(_) | Self::And(_) | Self::Or(_)) => {
                format!("not {}", bracketed(inner))
            }
            Self::Not(inner) => format!("not {}", inner.text(schema)),
            Self::And(parts) => {
                let text = |part: &Self| {
                    if matches!(part, Self::Or(_)) { bracketed(part) } else { part.text(schema) }
                };
                parts.iter().map(text).collect::<Vec<_>>().join(" and ")
            }
            Self::Or(parts) => parts.iter().map(|part| part.text(schema)).collect::<Vec<_>>().join(" or "),
        }
    }
}

fn test_text(test: &Test, schema: &Schema) -> String {
    let ty = test.term.ty(schema);
    let quoted = test.term.field().is_none_or(|field| schema.field(field).words.is_none());
    let relation = match &test.relation {
        Relation::In(set) => set_text(set, &test.term, ty, quoted, "==", "in"),
        Relation::NotIn(set) => set_text(set, &test.term, ty, quoted, "!=", "not in"),
        Relation::Compare(comparison, right) => {
            let symbol = COMPARISONS.into_iter().find(|entry| entry.0 == *comparison).map_or("", |entry| entry.1);
            format!("{symbol} {}", term_text(right, schema, ty, 0))
        }
    };
    let quantifier = if test.quantifier == Quantifier::All { "all " } else { "" };
    format!("{quantifier}{} {relation}", term_text(&test.term, schema, ty, 0))
}

fn set_text(set: &Set, term: &Term, ty: Type, quoted: bool, equals: &str, member_of: &str) -> String {
    let members: Vec<String> = match set {
        Set::Strings(strings) if quoted => strings.iter().map(|string| quote(string)).collect(),
        Set::Strings(words) => words.iter().map(|word| String::from_utf8_lossy(word).into_owned()).collect(),
        Set::Numbers(ranges) => {
            // What a mask rules out changes nothing, and the parser would refuse it.
            let possible = ranges.as_slice().iter().filter(|&&range| !is_masked_out(term, range));
            possible.map(|&(low, high)| range_text(ty, low, high)).collect()
        }
    };
    match &members[..] {
        [only] if ty.bits().is_none() || !only.contains("..") => format!("{equals} {only}"),
        _ => format!("{member_of} {{ {} }}", members.join(", ")),
    }
}

fn range_text(ty: Type, low: u128, high: u128) -> String {
    let free = low ^ high;
    let is_prefix = free & free.wrapping_add(1) == 0 && low & free == 0;
    match ty {
        _ if low == high => number_text(ty, low),
        Type::Class if is_prefix && free.count_ones().is_multiple_of(8) => {
            let named = number_text(ty, low)
                .split(':')
                .take(3 - free.count_ones() as usize / 8)
                .map(String::from)
                .collect::<Vec<_>>();
            named.into_iter().chain(std::iter::repeat("*".into())).take(3).collect::<Vec<_>>().join(":")
        }
        Type::Ipv4 | Type::Ipv6 if is_prefix => {
            format!("{}/{}", number_text(ty, low), (ty.max() ^ free).count_ones())
        }
        _ => format!("{}..{}", number_text(ty, low), number_text(ty, high)),
    }
}

/// Prints a term. `ty` is the type in which to print a constant, and `min_precedence` is that of the operator outside.
fn term_text(term: &Term, schema: &Schema, ty: Type, min_precedence: u8) -> String {
    match *term {
        Term::Const(value) => number_text(ty, value),
        Term::Field(field) => schema.field(field).name.to_owned(),
        Term::Count(field) => format!("count({})", schema.field(field).name),
        Term::Slice { field, start, length } => {
            format!("{}[{start}:{length}]", schema.field(field).name)
        }
        Term::Binary(operator, ref left, ref right) => {
            let (symbol, precedence) =
                OPERATORS.into_iter().find(|entry| entry.0 == operator).map_or(("", 0), |e| (e.1, e.2));
            let ty = if operator == Operator::And { term.ty(schema) } else { Type::Number(64) };
            let text = format!(
                "{} {symbol} {}",
                term_text(left, schema, ty, precedence),
                term_text(right, schema, ty, precedence + 1)
            );
            if precedence < min_precedence { format!("({text})") } else { text }
        }
    }
}

pub(super) fn number_text(ty: Type, value: u128) -> String {
    match ty {
        Type::Flag => (value != 0).to_string(),
        Type::Hex(bits) => format!("0x{value:0digits$x}", digits = bits.div_ceil(4) as usize),
        Type::Ipv4 => Ipv4Addr::from_bits(value as u32).to_string(),
        Type::Ipv6 => Ipv6Addr::from_bits(value).to_string(),
        Type::Mac | Type::Class => {
            let bytes = &value.to_be_bytes()[if ty == Type::Mac { 10 } else { 13 }..];
            bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(":")
        }
        Type::Number(64) if (-0xffff..0).contains(&(value as i64)) => (value as i64).to_string(),
        Type::Number(64) if value > 0xfff => format!("{value:#x}"),
        Type::Number(_) | Type::Text | Type::Bytes(_) => value.to_string(),
    }
}

pub fn format_item(ty: Type, item: &Item) -> String {
    match item {
        Item::Number(value) => number_text(ty, *value),
        Item::Bytes(bytes) => quote(bytes),
    }
}

/// Returns a string literal, which holds nothing that a terminal would act on.
pub fn quote(bytes: &[u8]) -> String {
    let escaped = |bytes: &[u8]| bytes.iter().map(|byte| format!("\\x{byte:02x}")).collect::<String>();
    let mut text = String::from('"');
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '"' | '\\' => text.extend(['\\', c]),
                c if is_unprintable(c) => text += &escaped(c.to_string().as_bytes()),
                c => text.push(c),
            }
        }
        text += &escaped(chunk.invalid());
    }
    text + "\""
}
