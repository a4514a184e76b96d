//! Results go to standard output; warnings and progress go to standard error.

use std::io::{self, BufWriter, Stdout, Write};

use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::AnsiColor;
use limen_error::{Class, Error};
use limen_policy::{Diagnostic, Source, is_unprintable, printable};
use serde::Serialize;

/// The labels that are coloured on a terminal, unless `NO_COLOR` is set.
const LABELS: [(&str, AnsiColor); 3] =
    [("error:", AnsiColor::Red), ("warning:", AnsiColor::Yellow), ("note:", AnsiColor::Cyan)];

pub struct Output {
    pub json: bool,
    stdout: BufWriter<Stdout>,
}

fn failed(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Error::new(Class::BrokenPipe, error),
        _ => Error::machine(format!("cannot write the results: {error}")),
    }
}

/// JSON lets a string hold characters that a terminal would act on. This escapes those too.
struct Printable;

impl serde_json::ser::Formatter for Printable {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()> {
        if fragment.is_ascii() && !fragment.as_bytes().contains(&0x7f) {
            return writer.write_all(fragment.as_bytes());
        }
        for c in fragment.chars() {
            if is_unprintable(c) {
                write!(writer, "\\u{:04x}", u32::from(c))?;
            } else {
                write!(writer, "{c}")?;
            }
        }
        Ok(())
    }
}

pub fn to_json(value: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    value
        .serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, Printable))
        .expect("results are plain data");
    String::from_utf8(bytes).expect("JSON is UTF-8")
}

impl Output {
    pub fn new(json: bool) -> Self {
        Self { json, stdout: BufWriter::with_capacity(1 << 16, io::stdout()) }
    }

    /// Prints one line, and escapes whatever a terminal would act on.
    pub fn line(&mut self, text: impl AsRef<str>) -> Result<(), Error> {
        writeln!(self.stdout, "{}", printable(text.as_ref())).map_err(failed)
    }

    pub fn lines(&mut self, lines: impl IntoIterator<Item = impl AsRef<str>>) -> Result<(), Error> {
        for line in lines {
            self.line(line)?;
        }
        Ok(())
    }

    /// Prints one JSON value on one line.
    pub fn value(&mut self, value: &impl Serialize) -> Result<(), Error> {
        self.json_text(format_args!("{}", to_json(value)))
    }

    /// Prints a line that was put together from what [`to_json`] gave.
    pub fn json_text(&mut self, text: std::fmt::Arguments<'_>) -> Result<(), Error> {
        writeln!(self.stdout, "{text}").map_err(failed)
    }

    pub fn table<const N: usize>(
        &mut self,
        indent: &str,
        heading: [&str; N],
        rows: &[[String; N]],
    ) -> Result<(), Error> {
        self.lines(table(indent, heading, rows))
    }

    pub fn flush(&mut self) -> Result<(), Error> {
        self.stdout.flush().map_err(failed)
    }
}

/// Lays rows out under a heading. Columns of numbers are set to the right.
pub fn table<const N: usize>(indent: &str, heading: [&str; N], rows: &[[String; N]]) -> Vec<String> {
    let rows: Vec<_> = [heading.map(String::from)]
        .iter()
        .chain(rows)
        .map(|row| row.each_ref().map(|cell| printable(cell).into_owned()))
        .collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(72);
    let is_numeric = |column: usize| rows[1..].iter().all(|row| row[column].bytes().all(|byte| byte.is_ascii_digit()));
    let columns: [_; N] = std::array::from_fn(|column| (width(column), is_numeric(column)));
    let pad = |(cell, (width, right)): (&String, (usize, bool))| {
        if right { format!("{cell:>width$}") } else { format!("{cell:width$}") }
    };
    let line = |row: &[String; N]| {
        format!("{indent}{}", row.iter().zip(columns).map(pad).collect::<Vec<_>>().join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}

/// Writes to standard error, which may be closed without that being a failure.
pub fn print_error(text: &str) {
    let is_coloured = || AutoStream::choice(&io::stderr()) != ColorChoice::Never;
    let line = match LABELS.into_iter().find(|(label, _)| text.starts_with(label) && is_coloured()) {
        Some((label, colour)) => format!("{0}{label}{0:#}{1}\n", colour.on_default().bold(), &text[label.len()..]),
        None => format!("{text}\n"),
    };
    let _ = io::stderr().write_all(line.as_bytes());
}

/// Prints an error, and gives the exit status for it.
pub fn report(error: &Error) -> u8 {
    let status = match error.class {
        Class::Input => 2,
        Class::Machine => 3,
        // What a shell reports for a process that SIGPIPE ended.
        Class::BrokenPipe => return 141,
    };
    let mut lines: Vec<_> = match &error.report {
        Some(report) => report.lines().map(|line| printable(line).into_owned()).collect(),
        None => vec![printable(&error.cause).into_owned()],
    };
    if let Some(remedy) = &error.remedy {
        lines.push(format!("  = {}", printable(remedy)));
    }
    print_error(&format!("error: {}", lines.join("\n")));
    status
}

/// Reports an error and exits, where nothing can be returned to.
#[cfg(feature = "syscalls")]
pub fn fail(error: limen_syscalls::Error) -> ! {
    std::process::exit(report(&error.into()).into())
}

pub fn warn(text: &str) {
    print_error(&format!("warning: {}", printable(text)));
}

pub fn note(text: &str) {
    print_error(&format!("note: {}", printable(text)));
}

pub fn diagnose<'a>(source: &Source, diagnostics: impl IntoIterator<Item = &'a Diagnostic>) {
    for diagnostic in diagnostics {
        print_error(&diagnostic.render(source));
    }
}

/// Writes a number with its noun, as in `1 rule` and `2 rules`.
pub fn counted(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
