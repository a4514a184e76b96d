//! `limen check`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use limen_error::Error;
use limen_policy::{Diagnostic, Policy, Refusal, Severity, Source, SourceError};
use serde_json::json;

use crate::output::{Output, counted, diagnose};
use crate::target::TargetOptions;
use crate::{Answer, Outcome, boundaries};

#[derive(clap::Args)]
pub struct Options {
    #[arg(required = true)]
    policy: Vec<PathBuf>,
    /// Exit with 1 if there is any warning
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    machine: TargetOptions,
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let mut files = Vec::new();
    let mut has_errors = false;
    let mut has_warnings = false;
    for report in options.policy.iter().flat_map(|path| check(path, &options.machine)) {
        let Report { source, filter, checked } = report?;
        let (rules, diagnostics) = match checked {
            Checked::Accepted { rules, warnings } => {
                has_warnings |= warnings.iter().any(is_warning);
                (Some(rules), warnings)
            }
            Checked::Refused(error) => {
                has_errors = true;
                (None, vec![error])
            }
        };
        diagnose(&source, &diagnostics);
        if out.json {
            let of = |severity| {
                diagnostics.iter().filter(move |found| found.severity == severity).map(|found| describe(&source, found))
            };
            let [errors, warnings, notes] =
                [Severity::Error, Severity::Warning, Severity::Note].map(|it| Vec::from_iter(of(it)));
            files.push(json!({ "file": source.name, "filter": filter, "ok": rules.is_some(), "rules": rules, "errors": errors, "warnings": warnings, "notes": notes }));
        } else {
            let warnings = diagnostics.iter().filter(|found| is_warning(found)).count();
            let summary = rules.map(|rules| format!("{}, {}", counted(rules, "rule"), counted(warnings, "warning")));
            let filter = filter.map(|name| format!(" ({name})")).unwrap_or_default();
            out.line(format!("{}{filter}: {}", source.name, summary.as_deref().unwrap_or("refused")))?;
            out.flush()?;
        }
    }
    if out.json {
        out.value(&json!({ "files": files }))?;
    }
    if has_errors {
        Ok(Answer::BadInput)
    } else if has_warnings && options.strict {
        Ok(Answer::No)
    } else {
        Ok(Answer::Done)
    }
}

fn is_warning(diagnostic: &Diagnostic) -> bool {
    diagnostic.severity == Severity::Warning
}

/// The result of checking one file, or one of its filters.
pub struct Report {
    pub source: Arc<Source>,
    pub filter: Option<String>,
    pub checked: Checked,
}

pub enum Checked {
    Accepted { rules: usize, warnings: Vec<Diagnostic> },
    Refused(Diagnostic),
}

/// A report for each filter of a file. An error is no fault of the file, and ends the command.
pub type Reports = Vec<Result<Report, Error>>;

impl Report {
    pub fn accepted(source: Arc<Source>, policy: &Policy, warnings: Vec<Diagnostic>) -> Self {
        Self { source, filter: None, checked: Checked::Accepted { rules: policy.rules.len(), warnings } }
    }
}

impl From<Refusal> for Report {
    fn from(refusal: Refusal) -> Self {
        Self { source: refusal.file, filter: None, checked: Checked::Refused(*refusal.diagnostic) }
    }
}

fn check(path: &Path, machine: &TargetOptions) -> Reports {
    let reports = match boundaries::read_source(path) {
        Ok(source) => boundaries::language_of(&source).check(&source, machine),
        Err(SourceError::Refused(refusal)) => Err(refusal),
        Err(other) => {
            let unread = Arc::new(Source::new(path.display().to_string(), ""));
            Err(Refusal::new(&unread, Diagnostic::error(None, other.to_string())))
        }
    };
    reports.unwrap_or_else(|refusal| vec![Ok(refusal.into())])
}

fn describe(source: &Source, diagnostic: &Diagnostic) -> serde_json::Value {
    json!({
        "file": diagnostic.span.map_or(&*source.name, |span| source.name_at(span)),
        "line": diagnostic.span.map(|span| source.line(span)),
        "column": diagnostic.span.map(|span| source.column(span)),
        "message": diagnostic.message,
        "hint": diagnostic.hint,
        "example": diagnostic.example,
    })
}
