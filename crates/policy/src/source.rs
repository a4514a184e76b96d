//! Policy files as people save them, and text that is safe to print.

use std::borrow::Cow;
use std::io;
use std::path::Path;
use std::sync::OnceLock;

use limen_error::Error;

use crate::{Diagnostic, MAX_FILE_BYTES, Refusal};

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
    parts: Vec<(usize, String)>,
    is_stored: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum SourceError {
    #[error("cannot read {0}: {1}")]
    Read(String, io::Error),
    #[error("{0} is larger than the limit of {limit} MiB for a policy", limit = MAX_FILE_BYTES >> 20)]
    TooLarge(String),
    /// The file is not text, or it names a file that is missing.
    #[error("{}", .0.one_line())]
    Refused(#[from] Refusal),
}

impl Source {
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() };
        Self { name: name.into(), text, line_starts: OnceLock::new(), parts: Vec::new(), is_stored: false }
    }

    /// The text of a policy that was accepted and stored, perhaps by an earlier release, with its [`parts`](Self::parts).
    ///
    /// Refusing it would lift a policy that is in force. So slips that are refused in a new file, such as `23 | 2323`
    /// and a prefix with host bits, keep their literal meaning here.
    pub fn stored(name: impl Into<String>, text: &str, parts: &[(usize, String)]) -> Self {
        let mut parts = parts.to_vec();
        parts.sort_by_key(|part| part.0);
        Self { parts, is_stored: true, ..Self::new(name, text) }
    }

    pub(crate) fn is_stored(&self) -> bool {
        self.is_stored
    }

    /// Returns where each file starts and its name, if several files were read as one.
    pub fn parts(&self) -> &[(usize, String)] {
        &self.parts
    }

    /// Joins several files into one source, in which a place is still reported by its own file and line.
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

    /// Returns the name of the file that holds a place.
    pub fn name_at(&self, span: Span) -> &str {
        self.part(span).map_or(&self.name, |part| &part.1)
    }

    /// Describes a place as in `line 3`, with the file too if there are several.
    pub fn place(&self, span: Span) -> String {
        let file = self.part(span).map(|part| format!(" of {}", part.1.rsplit('/').next().unwrap_or_default()));
        format!("line {}{}", self.line(span), file.unwrap_or_default())
    }

    pub fn read(path: &Path) -> Result<Self, SourceError> {
        Self::decode(path.display().to_string(), &read_bytes(path)?)
    }

    /// Reads a file that an earlier release had in force, as [`stored`](Self::stored) text. What is not text reads as
    /// U+FFFD.
    pub fn read_stored(path: &Path) -> Result<Self, SourceError> {
        let bytes = read_bytes(path)?;
        Ok(Self::stored(path.display().to_string(), &Encoding::detect(&bytes).decode(&bytes).text, &[]))
    }

    /// Decodes a file in the encoding that a byte order mark names, or else in UTF-8.
    pub fn decode(name: String, bytes: &[u8]) -> Result<Self, SourceError> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(SourceError::TooLarge(name));
        }
        let encoding = Encoding::detect(bytes);
        let Decoded { mut text, first_error } = encoding.decode(bytes);
        if let Some(offset) = first_error {
            // No text has a NUL, so one marks where decoding failed.
            text.truncate(offset);
            text.push('\0');
        }
        let source = Self::new(name, &text);
        let Some(start) = source.text.find('\0') else { return Ok(source) };
        let message = format!("not a text file: this line is not {} text", encoding.name());
        let error = Diagnostic::error(Span { start, end: start + 1 }, message)
            .hint("save text as UTF-8, or as UTF-16 with a byte order mark");
        Err(Refusal::new(&source.into(), error).into())
    }

    /// Returns the number of the line that holds a byte, counted from 1, and where that line starts.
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

    /// Returns the column where a span starts, in characters and counted from 1.
    pub fn column(&self, span: Span) -> usize {
        self.text[self.locate(span.start).1..span.start].chars().count() + 1
    }
}

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
}

struct Decoded {
    /// The text with its byte order mark, and with U+FFFD for each malformed sequence.
    text: String,
    /// The offset in `text` of the first malformed sequence.
    first_error: Option<usize>,
}

impl Encoding {
    /// Returns the encoding that a byte order mark names, or else UTF-8.
    fn detect(bytes: &[u8]) -> Self {
        match bytes {
            [0xff, 0xfe, ..] => Self::Utf16Le,
            [0xfe, 0xff, ..] => Self::Utf16Be,
            _ => Self::Utf8,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "UTF-8",
            Self::Utf16Le => "UTF-16LE",
            Self::Utf16Be => "UTF-16BE",
        }
    }

    fn decode(self, bytes: &[u8]) -> Decoded {
        match self {
            Self::Utf8 => Decoded {
                text: String::from_utf8_lossy(bytes).into_owned(),
                first_error: str::from_utf8(bytes).err().map(|error| error.valid_up_to()),
            },
            Self::Utf16Le => decode_utf16(bytes, u16::from_le_bytes),
            Self::Utf16Be => decode_utf16(bytes, u16::from_be_bytes),
        }
    }
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Decoded {
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    // An odd byte after a leading surrogate is part of the same malformed sequence.
    let ends_in_surrogate = pairs.last().is_some_and(|&pair| matches!(unit(pair), 0xd800..0xdc00));
    let mut characters: Vec<_> = char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok).collect();
    if !odd_byte.is_empty() && !ends_in_surrogate {
        characters.push(None);
    }
    let (mut text, mut first_error) = (String::new(), None);
    for character in characters {
        if character.is_none() {
            first_error.get_or_insert(text.len());
        }
        text.push(character.unwrap_or(char::REPLACEMENT_CHARACTER));
    }
    Decoded { text, first_error }
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, SourceError> {
    let name = path.display().to_string();
    limen_linux::file::read(path, MAX_FILE_BYTES).map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => SourceError::TooLarge(name),
        _ => SourceError::Read(name, error),
    })
}

impl From<SourceError> for Error {
    fn from(error: SourceError) -> Self {
        match error {
            SourceError::Refused(refusal) => refusal.into(),
            other => Self::input(printable(&other.to_string())),
        }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::input(refusal.one_line()).report(refusal)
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
