//! A position in policy text, and the tokens that can be read there.

use super::{Parsed, is_bare_char, is_name_char};
use crate::{Diagnostic, MAX_NESTING, Span};

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    text: &'a str,
    /// The end of the last token.
    pub at: usize,
    /// The number of open brackets. Inside brackets, a line's end is only a space.
    brackets: usize,
    depth: usize,
}

/// A value whose type is not known yet.
#[derive(Clone)]
pub struct Literal {
    pub bytes: Vec<u8>,
    pub quoted: bool,
    pub span: Span,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, brackets: 0, depth: 0 }
    }

    fn skip(&self, lines: bool) -> &'a str {
        let mut rest = &self.text[self.at..];
        loop {
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() && (lines || c != '\n'));
            if !rest.starts_with('#') {
                return rest;
            }
            rest = rest.trim_start_matches(|c| c != '\n');
        }
    }

    /// Returns the text from the next token on.
    pub fn rest(&self) -> &'a str {
        self.skip(self.brackets > 0)
    }

    /// Returns where the next token starts.
    pub fn start(&self) -> usize {
        self.text.len() - self.rest().len()
    }

    pub fn since(&self, start: usize) -> Span {
        Span { start, end: self.at.max(start) }
    }

    pub fn text_of(&self, span: Span) -> &'a str {
        &self.text[span.start..span.end]
    }

    /// Whether `|` comes next, and is not part of `||`.
    pub fn at_bar(&self) -> bool {
        self.rest().starts_with('|') && !self.rest().starts_with("||")
    }

    pub fn skip_lines(&mut self) {
        self.at = self.text.len() - self.skip(true).len();
    }

    pub fn at_line_end(&self) -> bool {
        self.rest().is_empty() || self.rest().starts_with('\n')
    }

    pub fn eat(&mut self, symbol: &str) -> bool {
        let found = self.rest().starts_with(symbol);
        if found {
            self.at = self.start() + symbol.len();
        }
        found
    }

    /// Takes the next run of such characters, which may be empty.
    pub fn take(&mut self, wanted: impl Fn(char) -> bool) -> (&'a str, Span) {
        let rest = self.rest();
        let start = self.start();
        let token = &rest[..rest.len() - rest.trim_start_matches(wanted).len()];
        if !token.is_empty() {
            self.at = start + token.len();
        }
        (token, Span { start, end: start + token.len() })
    }

    pub fn word(&mut self) -> (&'a str, Span) {
        self.take(|c| c.is_alphanumeric() || matches!(c, '_' | '.'))
    }

    pub fn keyword(&mut self, keyword: &str) -> bool {
        let mut ahead = *self;
        let found = ahead.word().0.eq_ignore_ascii_case(keyword);
        if found {
            *self = ahead;
        }
        found
    }

    /// Whether this keyword comes next. The cursor does not move.
    pub fn at_keyword(&self, keyword: &str) -> bool {
        let mut ahead = *self;
        ahead.keyword(keyword)
    }

    /// Takes `and` or `or`, either of which carries a rule over a line's end.
    pub fn connective(&mut self, keyword: &str, symbol: &str) -> bool {
        let mut ahead = *self;
        ahead.skip_lines();
        let found = ahead.eat(symbol) || (ahead.keyword(keyword) && !ahead.rest().starts_with([':', '-']));
        if found {
            ahead.skip_lines();
            *self = ahead;
        }
        found
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        let mut ahead = *self;
        let (word, mut span) = ahead.word();
        let found = match self.rest().chars().next() {
            None => "the end of the file".to_owned(),
            Some('\n') => "the end of the line".to_owned(),
            Some(c) if word.is_empty() => {
                span.end += c.len_utf8();
                format!("`{c}`")
            }
            Some(_) => format!("`{word}`"),
        };
        Diagnostic::error(span, format!("expected {what}, found {found}"))
    }

    /// Goes one level down, within the limit on nesting.
    pub fn descend(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            let message = format!("this is nested deeper than the limit of {MAX_NESTING} levels");
            return Err(Diagnostic::error(self.since(self.at), message).hint("split it into several rules"));
        }
        Ok(())
    }

    pub fn ascend(&mut self, levels: usize) {
        self.depth -= levels;
    }

    pub fn open(&mut self, bracket: &str) -> Parsed<bool> {
        let found = self.eat(bracket);
        if found {
            self.descend()?;
            self.brackets += 1;
        }
        Ok(found)
    }

    pub fn close(&mut self, bracket: &str) -> Parsed<()> {
        if !self.eat(bracket) {
            return Err(self.expected(&format!("`{bracket}`")));
        }
        self.ascend(1);
        self.brackets -= 1;
        Ok(())
    }

    /// Parses a quoted string, or a bare run of the characters in numbers and addresses.
    pub fn literal(&mut self) -> Parsed<Literal> {
        if let Some(string) = self.string()? {
            return Ok(string);
        }
        let (token, span) = self.take(is_bare_char);
        let token = token.split("..").next().unwrap_or_default();
        self.at = span.start + token.len();
        if token.is_empty() {
            return Err(self.expected("a value"));
        }
        Ok(Literal { bytes: token.into(), quoted: false, span: self.since(span.start) })
    }

    /// Parses a rate, which may have spaces in it, as `20 peers / day` does.
    pub fn rate(&mut self) -> Parsed<Literal> {
        let mut ahead = *self;
        ahead.take(is_name_char);
        ahead.take(char::is_alphabetic);
        if !ahead.eat("/") {
            return self.literal();
        }
        ahead.take(is_bare_char);
        let span = ahead.since(self.start());
        *self = ahead;
        Ok(Literal { bytes: self.text_of(span).into(), quoted: false, span })
    }

    pub fn string(&mut self) -> Parsed<Option<Literal>> {
        let start = self.start();
        if !self.eat("\"") {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        loop {
            let (byte, length) = match self.text.as_bytes()[self.at..] {
                [b'"', ..] => break,
                [] | [b'\n', ..] => {
                    return Err(Diagnostic::error(self.since(start), "this string has no end").hint("add a `\"`"));
                }
                [b'\\', quoted @ (b'"' | b'\\'), ..] => (quoted, 2),
                [b'\\', b'n', ..] => (b'\n', 2),
                [b'\\', b't', ..] => (b'\t', 2),
                [b'\\', b'x', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => {
                    (u8::from_str_radix(&self.text[self.at + 2..self.at + 4], 16).unwrap_or(0), 4)
                }
                [b'\\', ..] => {
                    return Err(Diagnostic::error(Span { start: self.at, end: self.at + 1 }, "unknown escape")
                        .hint(r#"the escapes are \\, \", \n, \t and \xNN"#));
                }
                [byte, ..] => (byte, 1),
            };
            bytes.push(byte);
            self.at += length;
        }
        self.at += 1;
        Ok(Some(Literal { bytes, quoted: true, span: self.since(start) }))
    }

    /// Parses `{ a, b..c }`, if that comes next.
    pub fn members(&mut self) -> Parsed<Option<Vec<Member>>> {
        if !self.open("{")? {
            return Ok(None);
        }
        let mut members = Vec::new();
        while !self.rest().starts_with('}') && !self.rest().is_empty() {
            members.push(self.member()?);
            if self.at_bar() {
                return Err(self.expected("`,` or `}`").hint("a set has commas between its values"));
            }
            self.eat(",");
        }
        self.close("}")?;
        Ok(Some(members))
    }

    /// Parses values with commas between them. A comma carries the list over a line's end.
    pub fn list(&mut self) -> Parsed<Vec<Literal>> {
        let mut values = vec![self.literal()?];
        while self.eat(",") {
            self.skip_lines();
            values.push(self.literal()?);
        }
        Ok(values)
    }

    pub fn member(&mut self) -> Parsed<Member> {
        let first = self.literal()?;
        Ok((first, if self.eat("..") { Some(Box::new(self.literal()?)) } else { None }))
    }
}

/// A value, or the two ends of a range.
pub type Member = (Literal, Option<Box<Literal>>);
