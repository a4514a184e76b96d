//! Errors and warnings that point at a place in a file.

use std::fmt;
use std::sync::Arc;

use crate::source::is_unprintable;
use crate::{Source, Span, printable};

/// How much of a long line is shown on each side of the place.
const CONTEXT_CHARS: usize = 120;
/// Messages are cut to this length, since they quote the file, whose strings may be of any length.
const MAX_MESSAGE_CHARS: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
    /// Something to know, which needs no change.
    Note,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    pub span: Option<Span>,
    pub hint: Option<String>,
    /// An event that shows the problem, as a condition.
    pub example: Option<String>,
}

/// An error in a file, together with that file.
#[derive(Debug, thiserror::Error)]
#[error("{}", .diagnostic.render(.file).trim_start_matches("error: ").trim_end())]
pub struct Refusal {
    pub file: Arc<Source>,
    pub diagnostic: Box<Diagnostic>,
}

impl Refusal {
    pub fn new(file: &Arc<Source>, diagnostic: Diagnostic) -> Self {
        Self { file: file.clone(), diagnostic: Box::new(diagnostic) }
    }

    /// Formats the error as `a.limen:3: message; hint`, without the file's own text.
    pub fn one_line(&self) -> String {
        let Diagnostic { message, span, hint, .. } = &*self.diagnostic;
        let place = match *span {
            Some(span) => format!("{}:{}", self.file.name_at(span), self.file.line(span)),
            None => self.file.name.clone(),
        };
        format!("{place}: {message}{}", hint.as_ref().map(|hint| format!("; {hint}")).unwrap_or_default())
    }
}

impl Diagnostic {
    pub fn error(span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, message: message.into(), span: span.into(), hint: None, example: None }
    }

    pub fn warning(span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(span, message) }
    }

    pub fn at(self, span: impl Into<Option<Span>>) -> Self {
        Self { span: span.into(), ..self }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Hints at the closest of `known`, if one is close, and else keeps the present hint.
    pub fn suggest<'a>(self, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match closest(word, known) {
            Some(name) => self.hint(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    /// Returns the message, the line with the place underlined, and the hint.
    pub fn render(&self, source: &Source) -> String {
        let mut out = format!("{}: {}\n", self.severity, clip(&self.message));
        let hint = self.hint.as_deref().map(clip);
        let name = printable(self.span.map_or(&source.name, |span| source.name_at(span)));
        let mut margin = " ".to_owned();
        if let Some(span) = self.span {
            let line = source.line(span).to_string();
            margin = " ".repeat(line.len());
            let (text, indent, width) = excerpt(source, span);
            let underline = format!("{}{} {}", " ".repeat(indent), "^".repeat(width), hint.unwrap_or_default());
            out += &format!("{margin} ┌─ {name}:{line}:{}\n", source.column(span));
            out += &format!("{line} │ {text}\n{margin} │ {}\n", underline.trim_end());
        } else {
            out += &format!("{margin} ┌─ {name}\n");
            if let Some(hint) = hint {
                out += &format!("{margin} = {hint}\n");
            }
        }
        if let Some(example) = &self.example {
            out += &format!("{margin} = example: {}\n", clip(example));
        }
        out
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        })
    }
}

fn clip(text: &str) -> String {
    let end = text.char_indices().nth(MAX_MESSAGE_CHARS).map_or(text.len(), |(at, _)| at);
    format!("{}{}", printable(&text[..end]), if end < text.len() { "…" } else { "" })
}

/// Returns the line around a span, with the indent and the width of its underline.
fn excerpt(source: &Source, span: Span) -> (String, usize, usize) {
    let line_start = source.locate(span.start).1;
    let mut before: Vec<char> = source.text[line_start..span.start].chars().rev().take(CONTEXT_CHARS + 1).collect();
    let mut after: Vec<char> =
        source.text[span.start..].chars().take_while(|&c| c != '\n').take(CONTEXT_CHARS + 1).collect();
    for side in [&mut before, &mut after] {
        if let Some(last) = side.get_mut(CONTEXT_CHARS) {
            *last = '…';
        }
    }
    let width = source.text[span.start..span.end].chars().take(after.len()).count().max(1);
    let shown = |&c: &char| match c {
        '\t' => ' ',
        c if is_unprintable(c) => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    (before.iter().rev().chain(&after).map(shown).collect(), before.len(), width)
}

/// Returns the known word that `word` is most likely a misspelling of.
pub fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(100).flat_map(char::to_lowercase).collect();
    let distances = known.into_iter().map(|name| (strsim::damerau_levenshtein(&word, &name.to_lowercase()), name));
    distances.filter(|&(distance, _)| distance <= word.len().div_ceil(3)).min().map(|(_, name)| name)
}
