//! Policy files as people save them, and text that is safe to print.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::OnceLock;

use crate::MAX_FILE_BYTES;

/// A range of bytes in a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

/// A decoded file. Lines end in `\n` alone.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    line_starts: OnceLock<Vec<usize>>,
    /// For several files read as one: where each starts, and its name.
    parts: Vec<(usize, String)>,
}

#[derive(Debug, thiserror::Error)]
pub enum SourceError {
    #[error("cannot read {0}: {1}")]
    Read(String, io::Error),
    #[error("{0} is larger than the limit of {limit} MiB for a policy", limit = MAX_FILE_BYTES >> 20)]
    TooLarge(String),
    #[error("{0} is not a text file, so it cannot be a policy")]
    Binary(String),
}

impl Source {
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() };
        Self { name: name.into(), text, line_starts: OnceLock::new(), parts: Vec::new() }
    }

    /// Several files as one, in which a place is still told by its own file and line.
    pub fn joined(name: String, files: impl Iterator<Item = Result<Self, SourceError>>) -> Result<Self, SourceError> {
        let mut joined = Self::new(name, "");
        for file in files {
            let file = file?;
            joined.parts.push((joined.text.len(), file.name));
            joined.text.extend([&file.text, "\n"]);
            if joined.text.len() > MAX_FILE_BYTES {
                return Err(SourceError::TooLarge(joined.name));
            }
        }
        Ok(joined)
    }

    fn part(&self, span: Span) -> Option<&(usize, String)> {
        self.parts[..self.parts.partition_point(|part| part.0 <= span.start)].last()
    }

    /// The name of the file that holds a place.
    pub fn name_at(&self, span: Span) -> &str {
        self.part(span).map_or(&self.name, |part| &part.1)
    }

    /// As in `line 3`, with the file too if there are several.
    pub fn place(&self, span: Span) -> String {
        let file = self.part(span).map(|part| format!(" of {}", part.1.rsplit('/').next().unwrap_or_default()));
        format!("line {}{}", self.line(span), file.unwrap_or_default())
    }

    pub fn read(path: &Path) -> Result<Self, SourceError> {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        match File::open(path).and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)) {
            Ok(_) => Self::decode(name, &bytes),
            Err(error) => Err(SourceError::Read(name, error)),
        }
    }

    /// Takes UTF-8 and UTF-16, and reads anything else as Latin-1.
    pub fn decode(name: String, bytes: &[u8]) -> Result<Self, SourceError> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(SourceError::TooLarge(name));
        }
        let utf16 = |unit: fn([u8; 2]) -> u16| {
            let units: Vec<u16> = bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
            String::from_utf16(&units).ok().map(Cow::Owned)
        };
        let text = match bytes {
            [0xff, 0xfe, ..] | [1..=127, 0, 1..=127, 0, ..] => utf16(u16::from_le_bytes),
            [0xfe, 0xff, ..] | [0, 1..=127, 0, 1..=127, ..] => utf16(u16::from_be_bytes),
            _ => Some(str::from_utf8(bytes).map_or_else(|_| bytes.iter().map(|&b| char::from(b)).collect(), Cow::from)),
        };
        match text {
            Some(text) if !text.contains('\0') => Ok(Self::new(name, &text)),
            _ => Err(SourceError::Binary(name)),
        }
    }

    /// The number of the line that holds a byte, counted from 1, and where that line starts.
    pub(crate) fn locate(&self, offset: usize) -> (usize, usize) {
        let starts = self
            .line_starts
            .get_or_init(|| [0].into_iter().chain(self.text.match_indices('\n').map(|(at, _)| at + 1)).collect());
        let line = starts.partition_point(|&start| start <= offset);
        (line, starts[line - 1])
    }

    pub fn line(&self, span: Span) -> usize {
        self.locate(span.start).0 + 1 - self.part(span).map_or(1, |part| self.locate(part.0).0)
    }

    /// The column where a span starts, in characters and counted from 1.
    pub fn column(&self, span: Span) -> usize {
        self.text[self.locate(span.start).1..span.start].chars().count() + 1
    }
}

/// Whether a character could move the cursor, hide text or reorder it.
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// Escapes whatever a terminal or a log would not show as plain text.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    text.chars().map(|c| if is_unprintable(c) { c.escape_unicode().to_string() } else { c.to_string() }).collect()
}
