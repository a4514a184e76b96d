//! `limen fmt`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use limen_error::Error;
use limen_policy::{Diagnostic, Refusal, Source};
use serde_json::json;

use crate::destination::Destination;
use crate::output::Output;
use crate::{Answer, Outcome, boundaries, input};

#[derive(clap::Args)]
pub struct Options {
    /// Files in Limen's language, which are rewritten; `-` goes from standard input to standard output
    #[arg(required = true)]
    policy: Vec<PathBuf>,
    /// Change nothing, and exit with 1 if a file would change
    #[arg(long)]
    check: bool,
}

struct Formatted<'a> {
    path: &'a Path,
    is_changed: bool,
    text: String,
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let is_piped = |path: &Path| path == Path::new("-");
    // All are read first, so that a fault in one changes none.
    let mut files = Vec::new();
    for path in &options.policy {
        let bytes = input::bytes(if is_piped(path) { Path::new("/dev/stdin") } else { path })?;
        let text = format(Source::decode(path.display().to_string(), &bytes)?)?;
        files.push(Formatted { path, is_changed: text.as_bytes() != bytes, text });
    }
    for Formatted { path, is_changed, text } in &files {
        let needs_writing = if is_piped(path) { !out.json } else { *is_changed };
        if needs_writing && !options.check {
            Destination::in_place(path)?.save(text.as_bytes())?;
        }
        if *is_changed && !out.json && (options.check || !is_piped(path)) {
            out.line(format!("{}: {}", path.display(), if options.check { "would change" } else { "changed" }))?;
        }
    }
    if out.json {
        let each = files.iter().map(|Formatted { path, is_changed, text }| {
            json!({ "file": path.display().to_string(), "changed": is_changed, "text": text })
        });
        out.value(&json!({ "files": each.collect::<Vec<_>>() }))?;
    }
    Ok(if options.check && files.iter().any(|file| file.is_changed) { Answer::No } else { Answer::Done })
}

fn format(source: Source) -> Result<String, Error> {
    let source = Arc::new(source);
    let formatted = if limen_policy::boundary_of(&source).is_empty() {
        let foreign = Diagnostic::error(None, "this is not in Limen's language");
        Err(boundaries::missing_heading(&source).unwrap_or(foreign.hint("`limen show` translates other formats")))
    } else {
        limen_policy::format(&source, &boundaries::schemas())
    };
    Ok(formatted.map_err(|error| Refusal::new(&source, error))?)
}
