//! A policy's own state: its declarations, and the updates that rules make.

use super::statement::Reader;
use super::{Parsed, parse_value};
use crate::{Change, Diagnostic, State, Update};

const KEYWORDS: &str = "all and any count eq false ge gt if in le limit lt ne not on or then true";

impl Reader<'_> {
    /// Parses the rest of `flag NAME, NAME`, `counter NAME, NAME` or `census NAME if CONDITION`.
    pub(super) fn declare(&mut self, state: State) -> Parsed<()> {
        let (name, span) = self.parser.cursor.word();
        let schema = self.policy.schema;
        let keyword = state.keyword();
        if !name.starts_with(char::is_alphabetic) || name.len() > 64 {
            return Err(Diagnostic::error(
                span,
                format!("a {keyword} needs a name of up to 64 letters, digits and `_`"),
            ));
        }
        let is_keyword = KEYWORDS.split(' ').any(|word| word.eq_ignore_ascii_case(name));
        if is_keyword || schema.find(name).is_some() || self.parser.constant(name, span).is_some() {
            return Err(Diagnostic::error(span, format!("the name `{name}` is taken")));
        }
        let (named, field) = schema.declaring(state, name).ok_or_else(|| {
            let max = schema.boundary.fields.iter().filter(|field| field.state == Some(state)).count();
            Diagnostic::error(span, format!("a policy can declare `{keyword}` for at most {max} names"))
        })?;
        if state == State::Census {
            if !self.parser.cursor.connective("if", "if ") {
                return Err(self.parser.cursor.expected("`if`").hint("write `census NAME if CONDITION`"));
            }
            let condition = self.parser.condition()?;
            let is_foreign =
                |id| schema.field(id).state.is_some() || schema.field(id).kinds & named.field(field).kinds == 0;
            if let Some(other) = condition.fields().into_iter().find(|&id| is_foreign(id)) {
                return Err(Diagnostic::error(span, format!("a census cannot read `{}`", schema.field(other).name)));
            }
            self.policy.censuses.push((field, condition));
        }
        self.policy.schema = named;
        self.parser.schema = named;
        if state != State::Census && self.parser.cursor.eat(",") { self.declare(state) } else { Ok(()) }
    }

    /// Parses `then NAME = VALUE, NAME += NUMBER`, if that comes next.
    pub(super) fn updates(&mut self) -> Parsed<Vec<Update>> {
        let schema = self.policy.schema;
        let cursor = &mut self.parser.cursor;
        let mut updates: Vec<Update> = Vec::new();
        let mut more = cursor.connective("then", "then ");
        while more {
            let (word, span) = cursor.word();
            let can_change = |id: &_| matches!(schema.field(*id).state, Some(State::Flag | State::Counter));
            let field = schema.find(word).filter(can_change).ok_or_else(|| {
                Diagnostic::error(span, format!("`{word}` is not a flag or a counter of this policy"))
                    .hint(format!("declare it above this line: `flag {word}` or `counter {word}`"))
                    .suggest(word, schema.ids().filter(can_change).map(|id| schema.field(id).name))
            })?;
            if updates.iter().any(|earlier| earlier.field == field) {
                return Err(Diagnostic::error(span, format!("this rule changes `{word}` twice")));
            }
            let declared = schema.field(field);
            let is_flag = schema.field(field).state == Some(State::Flag);
            let adds = !is_flag && cursor.eat("+=");
            if !adds && !cursor.eat("=") {
                return Err(cursor.expected(if is_flag { "`=`" } else { "`=` or `+=`" }));
            }
            let literal = cursor.literal()?;
            let value = parse_value(declared.ty, &String::from_utf8_lossy(&literal.bytes));
            let change = match value.map_err(|message| Diagnostic::error(literal.span, message))?.0 as u32 {
                value if is_flag => Change::Flag(value != 0),
                value if adds => Change::Add(value),
                value => Change::Set(value),
            };
            updates.push(Update { field, name: declared.name, change });
            more = cursor.eat(",");
        }
        Ok(updates)
    }
}
