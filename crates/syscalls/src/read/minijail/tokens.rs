//! The lines of a minijail policy, and the tokens of each.

use std::collections::VecDeque;
use std::ops::Range;

use limen_policy::document::Read;
use limen_policy::{Diagnostic, Span};

/// Longer symbols come before their prefixes.
const SYMBOLS: [&str; 22] = [
    "||", "&&", "==", "!=", "<=", ">=", "<", ">", "&", "|", "=", "~", ":", ";", ",", "(", ")", "{", "}", "[", "]", "!",
];

/// The statements in a part of a text. A `\` at a line's end carries one on.
pub struct Lines<'a> {
    text: &'a str,
    left: Range<usize>,
}

pub struct Line<'a> {
    tokens: VecDeque<(&'a str, Span)>,
    pub span: Span,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, part: Range<usize>) -> Self {
        Self { text, left: part }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Read<Line<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut tokens = VecDeque::new();
        while !self.left.is_empty() {
            let start = self.left.start;
            let line = self.text[self.left.clone()].split('\n').next().unwrap_or_default();
            self.left.start = (start + line.len() + 1).min(self.left.end);
            let code = line.split('#').next().unwrap_or_default();
            if let Err(error) = tokenize(code.strip_suffix('\\').unwrap_or(code), start, &mut tokens) {
                return Some(Err(error));
            }
            if !line.ends_with('\\') && !tokens.is_empty() {
                break;
            }
        }
        let span = Span { start: tokens.front()?.1.start, end: tokens.back()?.1.end };
        Some(Ok(Line { tokens, span }))
    }
}

fn tokenize<'a>(code: &'a str, start: usize, tokens: &mut VecDeque<(&'a str, Span)>) -> Read<()> {
    let mut rest = code.trim_start();
    while let Some(first) = rest.chars().next() {
        let run = |wanted: fn(char) -> bool| rest.len() - rest.trim_start_matches(wanted).len();
        let length = match SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
            Some(symbol) => symbol.len(),
            None if matches!(first, '/' | '.') => run(|c| !c.is_whitespace()),
            None => run(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '@')),
        };
        let at = start + code.len() - rest.len();
        if length == 0 {
            let error =
                Diagnostic::error(Span { start: at, end: at + first.len_utf8() }, format!("unexpected `{first}`"));
            return Err(if first == '\\' {
                error.hint("a `\\` continues a line only as its very last character")
            } else {
                error
            });
        }
        tokens.push_back((&rest[..length], Span { start: at, end: at + length }));
        rest = rest[length..].trim_start();
    }
    Ok(())
}

impl<'a> Line<'a> {
    pub fn peek(&self) -> &'a str {
        self.tokens.front().map_or("", |token| token.0)
    }

    /// Takes the next token, if it is this one in any letter case.
    pub fn eat(&mut self, wanted: &str) -> bool {
        self.peek().eq_ignore_ascii_case(wanted) && self.tokens.pop_front().is_some()
    }

    pub fn expect(&mut self, wanted: &str) -> Read<()> {
        if self.eat(wanted) { Ok(()) } else { Err(self.expected(&format!("`{wanted}`"))) }
    }

    pub fn word(&mut self, what: &str) -> Read<(&'a str, Span)> {
        let is_word = self.peek().starts_with(|c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-'));
        self.take_if(is_word, what)
    }

    pub fn path(&mut self) -> Read<(&'a str, Span)> {
        let is_path = self.peek().starts_with(['/', '.']);
        self.take_if(is_path, "a path that starts with `/` or `./`")
    }

    fn take_if(&mut self, is_right: bool, what: &str) -> Read<(&'a str, Span)> {
        is_right.then(|| self.tokens.pop_front()).flatten().ok_or_else(|| self.expected(what))
    }

    pub fn finish(&self) -> Read<()> {
        if self.tokens.is_empty() { Ok(()) } else { Err(self.expected("the end of the line")) }
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        match self.tokens.front() {
            Some(&(token, span)) => Diagnostic::error(span, format!("expected {what}, found `{token}`")),
            None => Diagnostic::error(
                Span { start: self.span.end, end: self.span.end },
                format!("expected {what}, found the end of the line"),
            ),
        }
    }
}
