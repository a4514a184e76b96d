//! Lays a policy's text out in one way, and keeps its comments and the breaks of its lines.

use super::statement::parse_statements;
use super::{Parsed, is_name_char};
use crate::{Diagnostic, Schema, Source};

const INDENT: &str = "    ";
const KEYWORDS: &str =
    "all and any census count counter default false flag if in include limit not on or policy set then true";
/// The symbols that get a space on each side. Longer ones come before their prefixes. `-`, `*`, `/` and `:` are
/// missing, since values hold them too.
const SPACED_SYMBOLS: [&str; 16] =
    ["==", "!=", "<=", ">=", "<<", ">>", "&&", "||", "+=", "<", ">", "&", "|", "^", "+", "="];

/// Formats a policy's text. The result is parsed again, and returned only if it means the same.
pub fn format(source: &Source, schemas: &[&'static Schema]) -> Parsed<String> {
    let (policy, starts) = parse_statements(source, schemas)?;
    let says_the_same = |text: &String| {
        crate::parse(&Source::new("", text), schemas).is_ok_and(|again| again.to_string() == policy.to_string())
    };
    // A bare value can look like a keyword, and then its letter case matters.
    let mut layouts = [Some(policy.schema), None].into_iter().map(|spelling| lay_out(&source.text, &starts, spelling));
    layouts.find(says_the_same).ok_or_else(|| Diagnostic::error(None, "laying this out would change what it says"))
}

/// Formats text whose statements begin at `starts`. With a schema, words are spelled as the schema has them.
fn lay_out(text: &str, starts: &[usize], spelling: Option<&Schema>) -> String {
    let mut lines = Vec::new();
    let mut at = 0;
    for line in text.split('\n') {
        let is_first = starts.binary_search(&(at + line.len() - line.trim_start().len())).is_ok();
        let (code, comment) = respace(line, is_first, spelling);
        lines.push((is_first, code, comment));
        at += line.len() + 1;
    }
    // Backwards, since a comment is indented as the code under it.
    let mut output = Vec::<String>::new();
    let mut is_inside = false;
    for (is_first, code, comment) in lines.into_iter().rev() {
        if !code.is_empty() {
            is_inside = !is_first;
        }
        let indent = if is_inside && !code.starts_with(['}', ')']) { INDENT } else { "" };
        if code.is_empty() && comment.is_empty() {
            if output.last().is_some_and(|below| below != "\n") {
                output.push("\n".into());
            }
        } else if code.is_empty() || comment.is_empty() {
            output.push(format!("{indent}{code}{comment}\n"));
        } else {
            output.push(format!("{indent}{code}  {comment}\n"));
        }
    }
    output.into_iter().rev().skip_while(|line| line == "\n").collect()
}

/// Returns a line's code and its comment.
fn respace<'a>(line: &'a str, is_first: bool, spelling: Option<&Schema>) -> (String, &'a str) {
    let mut tokens = Vec::new();
    let mut rest = line.trim_end();
    while !rest.is_empty() && !rest.trim_start().starts_with('#') {
        let start = rest.trim_start();
        let (token, after) = start.split_at(token_length(start));
        tokens.push((token, start.len() < rest.len()));
        rest = after;
    }
    let is_colon = |index: usize| tokens.get(index).is_some_and(|token| token.0 == ":");
    let is_named = is_first && is_colon(1) && !is_colon(2);
    let mut code = String::new();
    for (index, &(token, was_spaced)) in tokens.iter().enumerate() {
        let is_spaced = match index {
            0 => false,
            1 | 2 if is_named => index == 2,
            _ => space_between(tokens[index - 1].0, token).unwrap_or(was_spaced),
        };
        if is_spaced {
            code.push(' ');
        }
        code += spelling.filter(|_| index > 0 || !is_named).and_then(|schema| spell(token, schema)).unwrap_or(token);
    }
    (code, rest.trim_start())
}

fn token_length(text: &str) -> usize {
    if let Some(string) = text.strip_prefix('"') {
        let mut is_escaped = false;
        let is_end = |c| {
            let is_plain = !is_escaped;
            is_escaped = is_plain && c == '\\';
            is_plain && c == '"'
        };
        return string.find(is_end).map_or(text.len(), |end| end + 2);
    }
    let word = text.len() - text.trim_start_matches(is_name_char).len();
    let symbol = SPACED_SYMBOLS.into_iter().find(|symbol| text.starts_with(symbol)).map(str::len);
    if word > 0 { word } else { symbol.or(text.chars().next().map(char::len_utf8)).unwrap_or_default() }
}

/// Whether two tokens have a space between them. `None` keeps what the file has.
fn space_between(left: &str, right: &str) -> Option<bool> {
    let is_connective =
        |word: &str| ["if", "and", "or", "not", "in", "then"].iter().any(|known| known.eq_ignore_ascii_case(word));
    match (left, right) {
        ("(" | "[" | "!" | "~", _) | (_, ")" | "]" | "[" | ",") | ("{", "}") => Some(false),
        ("," | "{", _) | (_, "{" | "}") => Some(true),
        _ if SPACED_SYMBOLS.contains(&left) || SPACED_SYMBOLS.contains(&right) => Some(true),
        (")" | "]" | "}", word) | (word, "(" | "!") if is_connective(word) => Some(true),
        _ => None,
    }
}

fn spell<'a>(word: &str, schema: &'a Schema) -> Option<&'a str> {
    let boundary = &schema.boundary;
    let own =
        boundary.actions.iter().map(|action| action.name).chain(boundary.settings.iter().map(|setting| setting.name));
    let mut known = KEYWORDS.split(' ').chain([boundary.name]).chain(own);
    let field = || schema.find(word).map(|field| schema.field(field).name);
    known.find(|known| known.eq_ignore_ascii_case(word)).or_else(field).filter(|known| known.eq_ignore_ascii_case(word))
}
