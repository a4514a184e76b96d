//! A policy file: its heading, defaults, settings, sets and rules.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};

use super::condition::{NamedSet, Parser};
use super::cursor::Cursor;
use super::{Parsed, is_name_char, parse_limit};
use crate::schema::Form;
use crate::{
    Action, Diagnostic, Expr, Kinds, Limit, MAX_RULES, MAX_VALUES, Outcome, Policy, Rule, Schema, Set, Setting, Source,
    Span, State, Unit,
};

/// The version of the language. A file may state it, as in `policy network 1`.
const VERSION: &str = "1";

/// Reads a policy for whichever of these boundaries its first line names.
pub fn parse(source: &Source, schemas: &[&'static Schema]) -> Parsed<Policy> {
    parse_statements(source, schemas).map(|parsed| parsed.0)
}

/// Parses a policy, and also returns where each statement starts.
pub(super) fn parse_statements(source: &Source, schemas: &[&'static Schema]) -> Parsed<(Policy, Vec<usize>)> {
    let mut cursor = Cursor::new(&source.text);
    cursor.skip_lines();
    let start = cursor.start();
    let schema = heading(&mut cursor, schemas)
        .map_err(|error| missing_heading(source, schemas).map_or(error, |found| found.0))?;
    let heading = cursor.since(start);
    let mut starts = vec![start];
    let mut reader = Reader::new(schema, cursor);
    reader.parser.is_stored = source.is_stored();
    reader.end_line()?;
    reader.statements(&mut starts)?;
    Ok((reader.finish(heading)?, starts))
}

/// Returns the error for a file that starts with statements of these boundaries, but has no heading. Also gives where
/// those statements end, for comparing with how far another format's reader gets.
pub fn missing_heading(source: &Source, schemas: &[&'static Schema]) -> Option<(Diagnostic, usize)> {
    let mut cursor = Cursor::new(&source.text);
    cursor.skip_lines();
    let reach = |schema| {
        let mut starts = Vec::new();
        match Reader::new(schema, cursor).statements(&mut starts) {
            Ok(()) => source.text.len(),
            Err(_) => starts.last().copied().unwrap_or_default(),
        }
    };
    let reaches: Vec<_> = schemas.iter().map(|&schema| (schema.boundary.name, reach(schema))).collect();
    let furthest = reaches.iter().map(|(_, reach)| *reach).max().filter(|&reach| reach > cursor.start())?;
    let likely = reaches.iter().filter(|(_, reach)| *reach == furthest);
    let headings: Vec<_> = likely.map(|(name, _)| format!("`policy {name}`")).collect();
    let error = Diagnostic::error(cursor.word().1, format!("{} is missing", headings.join(" or ")));
    Some((error.hint("add it above this line"), furthest))
}

/// Returns the boundary that a file's first statement names, if it is a heading.
pub fn boundary_of(source: &Source) -> &str {
    let mut cursor = Cursor::new(&source.text);
    cursor.skip_lines();
    if cursor.keyword("policy") { cursor.word().0 } else { "" }
}

fn heading(cursor: &mut Cursor<'_>, schemas: &[&'static Schema]) -> Parsed<&'static Schema> {
    let names: Vec<_> = schemas.iter().map(|schema| schema.boundary.name).collect();
    let hint = format!("a policy starts with `policy {}`", names.join("` or `policy "));
    if !cursor.keyword("policy") {
        return Err(cursor.expected("`policy`").hint(hint));
    }
    let (name, span) = cursor.word();
    let schema = schemas.iter().find(|schema| schema.boundary.name.eq_ignore_ascii_case(name));
    let schema =
        schema.ok_or_else(|| Diagnostic::error(span, format!("unknown kind of policy `{name}`")).hint(hint))?;
    match cursor.take(|c| c.is_ascii_digit()) {
        ("" | VERSION, _) => Ok(schema),
        (version, span) => Err(Diagnostic::error(span, format!("version {version} of the language is not known"))
            .hint(format!("this release reads version {VERSION}"))),
    }
}

fn values_in(atom: &Expr) -> usize {
    match atom.set() {
        Some(Set::Numbers(ranges)) => ranges.as_slice().len(),
        Some(Set::Strings(strings)) => strings.len(),
        None => 1,
    }
}

pub(super) struct Reader<'a> {
    pub parser: Parser<'a>,
    pub policy: Policy,
    bare_default: Option<Action>,
    /// The kinds of event that some rule names, or has fields of.
    touched: Kinds,
    values: usize,
    /// The values so far of each setting that may be repeated.
    pub listed: HashMap<&'static str, IndexSet<String>>,
    /// The building blocks so far, and where each was named.
    pub included: IndexMap<&'static str, Span>,
}

impl<'a> Reader<'a> {
    fn new(schema: &'static Schema, cursor: Cursor<'a>) -> Self {
        Self {
            parser: Parser::new(schema, cursor),
            policy: Policy::new(schema),
            bare_default: None,
            touched: 0,
            values: 0,
            listed: HashMap::new(),
            included: IndexMap::new(),
        }
    }

    /// Reads to the end of the text, and notes where each statement starts.
    fn statements(&mut self, starts: &mut Vec<usize>) -> Parsed<()> {
        while !self.parser.cursor.rest().is_empty() {
            starts.push(self.parser.cursor.start());
            self.statement()?;
            self.end_line()?;
        }
        Ok(())
    }

    fn end_line(&mut self) -> Parsed<()> {
        let cursor = &mut self.parser.cursor;
        if !cursor.at_line_end() {
            return Err(cursor.expected("the end of the line"));
        }
        cursor.skip_lines();
        Ok(())
    }

    fn statement(&mut self) -> Parsed<()> {
        let start = self.parser.cursor.start();
        let name = self.rule_name()?;
        if name.is_none() {
            let cursor = &mut self.parser.cursor;
            if cursor.keyword("default") {
                return self.default(start);
            }
            if cursor.keyword("set") {
                return self.set();
            }
            if !self.policy.schema.boundary.blocks.is_empty() && cursor.keyword("include") {
                return self.include();
            }
            let has = |state| self.policy.schema.boundary.fields.iter().any(|field| field.state == Some(state));
            if let Some(state) = State::ALL.into_iter().find(|&state| cursor.at_keyword(state.keyword()) && has(state))
            {
                cursor.word();
                return self.declare(state);
            }
            let mut ahead = *cursor;
            let word = ahead.take(is_name_char).0;
            let mut settings = self.policy.schema.boundary.settings.iter();
            if let Some(setting) = settings.find(|setting| setting.name.eq_ignore_ascii_case(word)) {
                *cursor = ahead;
                return self.setting(setting, start);
            }
        }
        self.rule(name, start)
    }

    fn rule_name(&mut self) -> Parsed<Option<String>> {
        let mut ahead = self.parser.cursor;
        let name = match ahead.string()? {
            Some(quoted) => String::from_utf8_lossy(&quoted.bytes).into_owned(),
            None => ahead.take(is_name_char).0.to_owned(),
        };
        // `::` starts an address.
        if ahead.at == self.parser.cursor.at || ahead.rest().starts_with("::") || !ahead.eat(":") {
            return Ok(None);
        }
        ahead.skip_lines();
        self.parser.cursor = ahead;
        Ok(Some(name))
    }

    fn rule(&mut self, name: Option<String>, start: usize) -> Parsed<()> {
        let action = self.action()?;
        let limits = self.limits(action)?;
        let named_kinds = self.kinds()?;
        let subjects = self.parser.subjects()?;
        let cursor = &mut self.parser.cursor;
        let condition = if cursor.connective("if", "if ") {
            self.parser.condition()?
        } else if cursor.at_line_end() || cursor.at_keyword("then") {
            Expr::Const(true)
        } else {
            let extra = if subjects.is_some() { "[A, B, …]" } else { "[limit RATE]" };
            return Err(cursor.expected("`if`").hint(format!("a rule is `[NAME:] ACTION {extra} [if CONDITION]`")));
        };
        let condition = Expr::all(subjects.into_iter().chain([condition]));
        let updates = self.updates()?;
        let span = self.parser.cursor.since(start);
        let kinds = named_kinds.unwrap_or_else(|| self.policy.schema.kinds_of(&condition));
        if kinds == 0 {
            return Err(Diagnostic::error(span, "no kind of event has all the fields of this rule"));
        }
        if self.policy.rules.len() == MAX_RULES {
            return Err(Diagnostic::error(span, format!("a policy holds at most {MAX_RULES} rules")));
        }
        condition.each_atom(true, &mut |atom, _| self.values += values_in(atom));
        if self.values > MAX_VALUES {
            return Err(Diagnostic::error(span, format!("a policy's rules list at most {MAX_VALUES} values in all"))
                .hint("a named set counts each time that it is used"));
        }
        if named_kinds.is_some() || !condition.fields().is_empty() {
            self.touched |= kinds;
        }
        self.policy.rules.push(Rule {
            name,
            outcome: Outcome { action, limits, updates },
            kinds,
            condition,
            span: Some(span),
        });
        Ok(())
    }

    fn action(&mut self) -> Parsed<Action> {
        let boundary = &self.policy.schema.boundary;
        let cursor = &mut self.parser.cursor;
        let names: Vec<_> = boundary.actions.iter().map(|action| action.name).collect();
        let (word, span) = cursor.take(is_name_char);
        let action =
            boundary.actions.iter().find(|action| action.name.eq_ignore_ascii_case(word)).ok_or_else(|| {
                let error = match word {
                    "" => cursor.expected("an action"),
                    _ => Diagnostic::error(span, format!("unknown action `{word}`")),
                };
                let error = error.hint(format!("the actions are `{}`", names.join("`, `")));
                let settings = boundary.settings.iter().map(|setting| setting.name);
                let include = boundary.blocks.first().map(|_| "include");
                error.suggest(word, names.into_iter().chain(["default", "set"]).chain(include).chain(settings))
            })?;
        if action.operand.is_none() {
            return Ok(*action);
        }
        let mut ahead = *cursor;
        let (word, span) = ahead.string()?.map_or_else(
            || (ahead.take(is_name_char).0.into(), ahead.since(cursor.start())),
            |quoted| (String::from_utf8_lossy(&quoted.bytes).into_owned(), quoted.span),
        );
        let operand = (boundary.operands)(*action, &word).map_err(|error| error.at(span))?;
        if operand.is_some() {
            *cursor = ahead;
        }
        Ok(Action { operand: operand.or(action.operand), ..*action })
    }

    fn limits(&mut self, action: Action) -> Parsed<Vec<Limit>> {
        let cursor = &mut self.parser.cursor;
        let mut limits: Vec<Limit> = Vec::new();
        let mut more = cursor.keyword("limit");
        while more {
            let literal = cursor.rate()?;
            let error = |message: &str| Diagnostic::error(literal.span, message);
            let limit = parse_limit(&String::from_utf8_lossy(&literal.bytes)).map_err(|message| error(&message))?;
            if !self.policy.schema.boundary.limits {
                return Err(error(&format!("a `policy {}` cannot have limits", self.policy.schema.boundary.name)));
            }
            if matches!(limit.unit, Unit::Connections | Unit::Peers) && !self.policy.schema.boundary.connection_limits {
                let name = self.policy.schema.boundary.name;
                return Err(error(&format!("a `policy {name}` has no connections or peers to count"))
                    .hint("limit events, as in `50/second`, or bytes, as in `40kb/minute`"));
            }
            if !action.permits {
                return Err(error(&format!("`{}` cannot have a limit", action.name)));
            }
            if limit.amount == 0 {
                return Err(error("a limit of 0 is unclear").hint("write `drop`, or leave the limit out"));
            }
            if limits.iter().any(|earlier| earlier.unit == limit.unit) {
                return Err(error("a rule takes one limit for each unit"));
            }
            limits.push(limit);
            more = cursor.eat(",");
        }
        limits.sort_unstable();
        Ok(limits)
    }

    /// Parses `on KIND, KIND`, if that comes next.
    fn kinds(&mut self) -> Parsed<Option<Kinds>> {
        let known = self.policy.schema.boundary.kinds;
        let cursor = &mut self.parser.cursor;
        let mut kinds = None;
        let mut more = cursor.keyword("on");
        while more {
            let (word, span) = cursor.word();
            let index = known.iter().position(|kind| kind.eq_ignore_ascii_case(word)).ok_or_else(|| {
                Diagnostic::error(span, format!("unknown kind of event `{word}`"))
                    .hint(format!("the kinds are `{}`", known.join("`, `")))
            })?;
            kinds = Some(kinds.unwrap_or(0) | 1 << index);
            more = cursor.eat(",");
        }
        Ok(kinds)
    }

    fn default(&mut self, start: usize) -> Parsed<()> {
        let action = self.action()?;
        let repeated = match self.kinds()? {
            None => self.bare_default.replace(action).is_some(),
            Some(kinds) => {
                let mut named = self.policy.defaults.iter_mut().enumerate().filter(|(kind, _)| kinds >> kind & 1 == 1);
                named.any(|(_, default)| default.replace(action).is_some())
            }
        };
        if repeated {
            return Err(Diagnostic::error(self.parser.cursor.since(start), "the default is given twice"));
        }
        Ok(())
    }

    fn set(&mut self) -> Parsed<()> {
        let cursor = &mut self.parser.cursor;
        let (name, span) = cursor.take(is_name_char);
        let members = if !name.is_empty() && cursor.eat("=") { cursor.members()? } else { None };
        let members = members.ok_or_else(|| cursor.expected("`set NAME = { … }`"))?;
        match self.parser.sets.insert(name.to_lowercase(), NamedSet { members, uses: HashMap::new() }) {
            Some(_) => Err(Diagnostic::error(span, format!("the set `{name}` is defined twice"))),
            None => Ok(()),
        }
    }

    fn setting(&mut self, setting: &Setting, start: usize) -> Parsed<()> {
        let cursor = &mut self.parser.cursor;
        let value = match setting.form {
            Form::Flag => String::new(),
            Form::Text => {
                let value = cursor.string()?.ok_or_else(|| cursor.expected("a quoted string"))?;
                String::from_utf8_lossy(&value.bytes).into_owned()
            }
            Form::Word(words) | Form::List(words) => {
                let is_list = matches!(setting.form, Form::List(_));
                let mut all = IndexSet::new();
                for literal in if is_list { cursor.list()? } else { vec![cursor.literal()?] } {
                    let found = words(&String::from_utf8_lossy(&literal.bytes));
                    all.extend(found.map_err(|error| error.at(literal.span))?);
                }
                Vec::from_iter(all).join(", ")
            }
            Form::Values(normalize) => {
                for literal in cursor.list()? {
                    let error = |message| Diagnostic::error(literal.span, message);
                    let value = normalize(&String::from_utf8_lossy(&literal.bytes)).map_err(error)?;
                    if value.contains(", ") {
                        return Err(error("one value cannot hold a list".into()).hint("quote each value by itself"));
                    }
                    self.listed.entry(setting.name).or_default().insert(value);
                }
                return Ok(());
            }
        };
        match self.parser.settings.insert(setting.name, value) {
            Some(_) => Err(Diagnostic::error(cursor.since(start), format!("`{}` is given twice", setting.name))),
            None => Ok(()),
        }
    }

    /// Gives the bare default to the kinds that it covers.
    fn finish(mut self, heading: Span) -> Parsed<Policy> {
        let kinds = self.policy.schema.boundary.kinds;
        let actions = self.policy.schema.boundary.actions;
        self.policy.settings = std::mem::take(&mut self.parser.settings);
        for (name, values) in std::mem::take(&mut self.listed) {
            self.policy.settings.insert(name, Vec::from_iter(values).join(", "));
        }
        for (kind, default) in self.policy.defaults.iter_mut().enumerate() {
            if default.is_none() && (kinds.len() == 1 || self.touched >> kind & 1 == 1) {
                *default = Some(self.bare_default.ok_or_else(|| {
                    Diagnostic::error(heading, format!("this policy has no default for `{}` events", kinds[kind]))
                        .hint(format!("add `default {}` or `default {}`", actions[1].name, actions[0].name))
                })?);
            }
        }
        if self.policy.defaults.iter().all(Option::is_none) {
            return Err(Diagnostic::error(heading, "this policy covers no kind of event")
                .hint(format!("add a rule, or name a kind, as in `default drop on {}`", kinds[0])));
        }
        self.refuse_idle_blocks()?;
        Ok(self.policy)
    }
}
