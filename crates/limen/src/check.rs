//! `limen check`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use limen_network::{Confinement, Layer, Site, advice};
use limen_policy::{Diagnostic, Refusal, Severity, Source};
use serde_json::json;

use crate::output::{Output, counted, diagnose};
use crate::{Answer, Outcome, input};

#[derive(clap::Args)]
pub struct Options {
    #[arg(required = true)]
    policy: Vec<PathBuf>,
    /// Exit with 1 if there is any warning
    #[arg(long)]
    strict: bool,
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let (mut files, mut errors, mut warnings) = (Vec::new(), 0, 0);
    for path in &options.policy {
        let (source, checked) = check(path);
        let (rules, diagnostics) =
            checked.map_or_else(|error| (None, vec![error]), |(rules, found)| (Some(rules), found));
        errors += usize::from(rules.is_none());
        warnings += rules.map_or(0, |_| diagnostics.len());
        diagnose(&source, &diagnostics);
        if out.json {
            let of = |severity| {
                diagnostics.iter().filter(move |found| found.severity == severity).map(|found| describe(&source, found))
            };
            let (errors, warnings): (Vec<_>, Vec<_>) = (of(Severity::Error).collect(), of(Severity::Warning).collect());
            files.push(json!({ "file": source.name, "ok": rules.is_some(), "rules": rules, "errors": errors, "warnings": warnings }));
        } else {
            let summary =
                rules.map(|rules| format!("{}, {}", counted(rules, "rule"), counted(diagnostics.len(), "warning")));
            out.line(format!("{}: {}", source.name, summary.as_deref().unwrap_or("refused")))?;
            out.flush()?;
        }
    }
    if out.json {
        out.value(&json!({ "files": files }))?;
    }
    Ok(match (errors, warnings) {
        (1.., _) => Answer::BadInput,
        (0, 1..) if options.strict => Answer::No,
        _ => Answer::Done,
    })
}

/// The number of rules and the warnings, or else the error.
type Checked = Result<(usize, Vec<Diagnostic>), Diagnostic>;

fn check(path: &Path) -> (Arc<Source>, Checked) {
    let source = match Source::read(path) {
        Ok(source) => Arc::new(source),
        Err(error) => {
            return (
                Arc::new(Source::new(path.display().to_string(), "")),
                Err(Diagnostic::error(None, error.to_string())),
            );
        }
    };
    let checked = input::parse(source.clone()).and_then(|mut loaded| {
        Confinement::new(vec![Layer::new(source.clone(), loaded.policy.clone(), Site::default())])?.verify()?;
        loaded.warnings.extend(advice::check(&loaded.policy, &source));
        Ok((loaded.policy.rules.len(), loaded.warnings))
    });
    (source, checked.map_err(|refusal: Refusal| *refusal.diagnostic))
}

fn describe(source: &Source, diagnostic: &Diagnostic) -> serde_json::Value {
    json!({
        "line": diagnostic.span.map(|span| source.line(span)),
        "column": diagnostic.span.map(|span| source.column(span)),
        "message": diagnostic.message,
        "hint": diagnostic.hint,
        "example": diagnostic.example,
    })
}
