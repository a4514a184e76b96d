//! The syntax of a unit file: sections, assignments, comments and continued lines.

use limen_policy::document::Read;
use limen_policy::{Diagnostic, Span};

/// The characters that systemd takes for blanks.
const BLANKS: [char; 2] = [' ', '\t'];

/// A piece of the file, and where it starts.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub text: &'a str,
    start: usize,
}

impl<'a> Text<'a> {
    pub fn span(self) -> Span {
        Span { start: self.start, end: self.start + self.text.len() }
    }

    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.span(), message)
    }

    /// Returns a part of this text with its place. `part` must be a slice of this text.
    pub fn part(self, part: &'a str) -> Self {
        Self { text: part, start: self.start + (part.as_ptr().addr() - self.text.as_ptr().addr()) }
    }

    fn trim(self) -> Self {
        self.part(self.text.trim_matches(BLANKS))
    }

    pub fn words(self) -> impl Iterator<Item = Self> {
        self.text.split(BLANKS).filter(|word| !word.is_empty()).map(move |word| self.part(word))
    }
}

pub struct Assignment<'a> {
    /// The name in the last heading above the assignment.
    pub section: Option<Text<'a>>,
    pub key: Text<'a>,
    /// What follows the `=`, and then each line that continues it.
    pub lines: Vec<Text<'a>>,
}

impl<'a> Assignment<'a> {
    pub fn words(&self) -> impl Iterator<Item = Text<'a>> {
        self.lines.iter().flat_map(|line| line.words())
    }
}

#[derive(Default)]
pub struct UnitFile<'a> {
    pub sections: Vec<Text<'a>>,
    pub assignments: Vec<Assignment<'a>>,
}

pub fn parse(text: &str) -> Read<UnitFile<'_>> {
    let whole = Text { text, start: 0 };
    let mut file = UnitFile::default();
    let mut joined = Vec::new();
    for line in text.lines().filter(|line| !line.trim_start_matches(BLANKS).starts_with(['#', ';'])) {
        // A backslash escapes the next one, and continues the line only as its very last character.
        let is_continued = (line.len() - line.trim_end_matches('\\').len()) % 2 == 1;
        let piece = whole.part(if is_continued { &line[..line.len() - 1] } else { line }).trim();
        if !piece.text.is_empty() {
            joined.push(piece);
        }
        if !is_continued {
            file.add(&joined)?;
            joined.clear();
        }
    }
    file.add(&joined)?;
    Ok(file)
}

impl<'a> UnitFile<'a> {
    /// Adds a line, given with those that continue it.
    fn add(&mut self, lines: &[Text<'a>]) -> Read<()> {
        let [first, rest @ ..] = lines else { return Ok(()) };
        if let Some(heading) = first.text.strip_prefix('[') {
            let name = heading.strip_suffix(']').filter(|_| rest.is_empty()).ok_or_else(|| {
                first.error("this is not a section's heading").hint("write it alone on its line, as in `[Service]`")
            })?;
            self.sections.push(first.part(name));
            return Ok(());
        }
        let section = self.sections.last().copied();
        let (key, value, rest) = match (first.text.split_once('='), rest) {
            (Some((key, value)), _) => (first.part(key).trim(), first.part(value), rest),
            (None, [next, rest @ ..]) if next.text.starts_with('=') => (*first, next.part(&next.text[1..]), rest),
            // Other programs keep what they like in a section of their own.
            _ if section.is_some_and(|name| name.text.starts_with("X-")) && !first.text.contains("SystemCall") => {
                return Ok(());
            }
            _ => {
                return Err(first
                    .error("this line has no `=`, so systemd ignores it")
                    .hint("write `Key=value`, or end the line above with `\\` and no blank after it"));
            }
        };
        if key.text.is_empty() {
            return Err(first.error("this line has no key before its `=`, so systemd ignores it"));
        }
        self.assignments.push(Assignment { section, key, lines: [&[value], rest].concat() });
        Ok(())
    }
}
