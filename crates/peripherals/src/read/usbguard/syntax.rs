//! One line of USBGuard's rule language.

use limen_policy::{Action, Diagnostic, Span};

use super::{Read, WRONG_FORMAT_HINT, target};

#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    AllOf,
    OneOf,
    NoneOf,
    Equals,
    EqualsOrdered,
    MatchAll,
}

#[rustfmt::skip]
const OPERATORS: [(&str, Operator); 6] = [
    ("all-of", Operator::AllOf), ("one-of", Operator::OneOf), ("none-of", Operator::NoneOf), ("equals", Operator::Equals),
    ("equals-ordered", Operator::EqualsOrdered), ("match-all", Operator::MatchAll),
];
const ATTRIBUTES: [&str; 10] =
    ["id", "name", "hash", "parent-hash", "serial", "via-port", "with-interface", "with-connect-type", "label", "if"];

pub struct Rule<'a> {
    pub action: Action,
    pub attributes: Vec<Attribute<'a>>,
    pub span: Span,
}

pub struct Attribute<'a> {
    pub name: &'static str,
    pub operator: Operator,
    /// The attribute's values, of which there is at least one.
    pub values: Vec<Value<'a>>,
}

pub struct Value<'a> {
    /// A string's bytes, or else the word as it stands, with a condition's `!`.
    pub text: Vec<u8>,
    /// What a condition has in brackets, and where that starts.
    pub argument: Option<(&'a str, usize)>,
    pub span: Span,
}

struct Scanner<'a> {
    rest: &'a str,
    /// Where the line ends in its file.
    end: usize,
}

pub fn rule(line: &str, start: usize) -> Read<Rule<'_>> {
    let mut scanner = Scanner { rest: line, end: start + line.len() };
    let (word, span) = scanner.word();
    let action =
        target(word).ok_or_else(|| Diagnostic::error(span, "a rule starts with `allow`, `block` or `reject`"))?;
    Ok(Rule { action, attributes: scanner.attributes()?, span: Span { start, end: start + line.len() } })
}

/// Parses the argument of `allowed-matches`.
pub fn query(text: &str, start: usize) -> Read<Vec<Attribute<'_>>> {
    Scanner { rest: text, end: start + text.len() }.attributes()
}

impl<'a> Scanner<'a> {
    fn at(&self) -> usize {
        self.end - self.rest.len()
    }

    fn skip(&mut self) {
        self.rest = self.rest.trim_start();
    }

    fn eat(&mut self, symbol: char) -> bool {
        let Some(rest) = self.rest.strip_prefix(symbol) else { return false };
        self.rest = rest;
        true
    }

    fn error(&self, message: &str) -> Diagnostic {
        Diagnostic::error(Span { start: self.at(), end: self.at() }, message)
    }

    fn word(&mut self) -> (&'a str, Span) {
        self.skip();
        let start = self.at();
        let length = self.rest.find(|c: char| c.is_whitespace() || "{}()\"#".contains(c)).unwrap_or(self.rest.len());
        let (word, rest) = self.rest.split_at(length);
        self.rest = rest;
        (word, Span { start, end: self.at() })
    }

    fn attributes(&mut self) -> Read<Vec<Attribute<'a>>> {
        let mut attributes: Vec<Attribute<'a>> = Vec::new();
        loop {
            let (word, span) = self.word();
            let name = ATTRIBUTES.into_iter().find(|name| name.eq_ignore_ascii_case(word));
            let attribute = match name {
                Some(name) if attributes.iter().any(|earlier| earlier.name == name) => {
                    return Err(Diagnostic::error(span, format!("`{name}` is given twice")));
                }
                Some(name) => self.attribute(name)?,
                None if word.is_empty() && (self.rest.is_empty() || self.rest.starts_with('#')) => {
                    return Ok(attributes);
                }
                None if attributes.is_empty() && word.contains(':') => Attribute {
                    name: "id",
                    operator: Operator::Equals,
                    values: vec![Value { text: word.into(), argument: None, span }],
                },
                None if word.is_empty() => return Err(self.error("expected an attribute")),
                None => {
                    return Err(Diagnostic::error(span, format!("unknown attribute `{word}`"))
                        .hint(WRONG_FORMAT_HINT)
                        .suggest(word, ATTRIBUTES));
                }
            };
            attributes.push(attribute);
        }
    }

    fn attribute(&mut self, name: &'static str) -> Read<Attribute<'a>> {
        let before = self.rest;
        let word = self.word().0;
        let operator =
            OPERATORS.into_iter().find(|operator| operator.0.eq_ignore_ascii_case(word)).map(|operator| operator.1);
        if operator.is_none() {
            self.rest = before;
        }
        self.skip();
        let is_set = self.eat('{');
        if operator.is_some() && !is_set {
            return Err(self.error("expected `{`"));
        }
        let mut values = vec![self.value(name)?];
        while is_set && !self.rest.trim_start().starts_with('}') {
            values.push(self.value(name)?);
        }
        if is_set {
            self.rest = &self.rest.trim_start()[1..];
        }
        Ok(Attribute { name, operator: operator.unwrap_or(Operator::Equals), values })
    }

    fn value(&mut self, attribute: &str) -> Read<Value<'a>> {
        self.skip();
        let start = self.at();
        let (text, argument) = if ["id", "with-interface", "if"].contains(&attribute) {
            let (word, _) = self.word();
            if word.is_empty() {
                return Err(self.error(&format!("expected a value for `{attribute}`")));
            }
            let inside = self.rest.get(1..).unwrap_or_default();
            let from = self.at() + 1;
            if attribute == "if" && self.eat('(') {
                self.until(b')')?;
                (word.into(), Some((&inside[..self.at() - 1 - from], from)))
            } else {
                (word.into(), None)
            }
        } else if self.eat('"') {
            (self.until(b'"')?, None)
        } else {
            return Err(self.error(&format!("expected a quoted string for `{attribute}`")));
        };
        Ok(Value { text, argument, span: Span { start, end: self.at() } })
    }

    /// Reads the bytes up to a closing character, with their escapes undone.
    fn until(&mut self, closing: u8) -> Read<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut at = 0;
        loop {
            let number = |from: usize, length: usize, radix| {
                u8::from_str_radix(self.rest.get(at + from..at + from + length)?, radix).ok()
            };
            let (byte, length) = match self.rest.as_bytes()[at..] {
                [] => return Err(self.error(&format!("this has no closing `{}`", char::from(closing)))),
                [first, ..] if first == closing => break,
                [b'\\', b'x', high, ..] => (number(2, 2, 16).filter(|_| high != b'+'), 4),
                [b'\\', b'0'..=b'9', ref more @ ..] => {
                    let digits = 1 + more.iter().take(2).take_while(|digit| digit.is_ascii_digit()).count();
                    (number(1, digits, 10), 1 + digits)
                }
                [b'\\', quoted, ..] if [b'\\', b'\'', closing].contains(&quoted) => (Some(quoted), 2),
                [b'\\', letter, ..] => {
                    (b"abtnvfr".iter().zip(7..).find(|known| *known.0 == letter).map(|known| known.1), 2)
                }
                [byte, ..] => (Some(byte), 1),
            };
            bytes.push(byte.ok_or_else(|| {
                Diagnostic::error(Span { start: self.at() + at, end: self.at() + at + 1 }, "unknown escape")
            })?);
            at += length;
        }
        self.rest = &self.rest[at + 1..];
        Ok(bytes)
    }
}
