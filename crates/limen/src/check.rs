//! `limen check`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use limen_network::{Confinement, Layer, Site, advice};
use limen_peripherals::Rules;
use limen_policy::{Diagnostic, Refusal, Severity, Source, SourceError};
use limen_syscalls::{Filter, Profile};
use serde_json::json;

use crate::output::{Output, counted, diagnose};
use crate::target::TargetOptions;
use crate::{Answer, Outcome, input};
use limen_error::Error;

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
    let (mut files, mut errors, mut warnings) = (Vec::new(), 0, 0);
    for report in options.policy.iter().flat_map(|path| check(path, &options.machine)) {
        let Report { source, filter, checked } = report?;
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
            files.push(json!({ "file": source.name, "filter": filter, "ok": rules.is_some(), "rules": rules, "errors": errors, "warnings": warnings }));
        } else {
            let summary =
                rules.map(|rules| format!("{}, {}", counted(rules, "rule"), counted(diagnostics.len(), "warning")));
            let filter = filter.map(|name| format!(" ({name})")).unwrap_or_default();
            out.line(format!("{}{filter}: {}", source.name, summary.as_deref().unwrap_or("refused")))?;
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

/// On one file, or on one of its filters.
struct Report {
    source: Arc<Source>,
    filter: Option<String>,
    /// The number of rules and the warnings, or else the error.
    checked: Result<(usize, Vec<Diagnostic>), Diagnostic>,
}

impl From<Refusal> for Report {
    fn from(refusal: Refusal) -> Self {
        Self { source: refusal.file, filter: None, checked: Err(*refusal.diagnostic) }
    }
}

fn check(path: &Path, machine: &TargetOptions) -> Vec<Result<Report, Error>> {
    let source = input::source(path).map_err(|error| match error {
        SourceError::Refused(refusal) => refusal,
        other => {
            let unread = Arc::new(Source::new(path.display().to_string(), ""));
            Refusal::new(&unread, Diagnostic::error(None, other.to_string()))
        }
    });
    let reports = source.and_then(|source| {
        if input::is_for_peripherals(&source) {
            machine.forbid(&source, "peripherals")?;
            return Ok(vec![peripherals(limen_peripherals::read(&source)?)]);
        } else if !input::is_for_syscalls(&source) {
            return Ok(vec![Ok(network(input::parse_without(source, machine)?)?)]);
        }
        let report = |read: Result<Profile, Refusal>| {
            read.map_or_else(|refusal| Ok(refusal.into()), |profile| syscalls(&profile))
        };
        Ok(machine.read_all(&source)?.into_iter().map(report).collect())
    });
    reports.unwrap_or_else(|refusal| vec![Ok(refusal.into())])
}

fn network(loaded: input::LoadedPolicy) -> Result<Report, Refusal> {
    let input::LoadedPolicy { source, policy, mut warnings } = loaded;
    Confinement::new(vec![Layer::new(source.clone(), policy.clone(), Site::default())])?.verify()?;
    warnings.extend(advice::check(&policy, &source));
    Ok(Report { source, filter: None, checked: Ok((policy.rules.len(), warnings)) })
}

fn peripherals(rules: Rules) -> Result<Report, Error> {
    match rules.compile() {
        Err(limen_peripherals::Error::Policy(refusal)) => return Ok(refusal.into()),
        compiled => compiled?,
    };
    let warnings = [rules.warnings, limen_policy::analysis::check(&rules.policy, &rules.source)].concat();
    Ok(Report { source: rules.source, filter: None, checked: Ok((rules.policy.rules.len(), warnings)) })
}

fn syscalls(profile: &Profile) -> Result<Report, Error> {
    let checked = match Filter::compile(profile) {
        Ok(_) => {
            Ok((profile.policy().rules.len(), [profile.warnings(), &limen_syscalls::advice::check(profile)].concat()))
        }
        Err(limen_syscalls::Error::Policy(refusal)) => Err(*refusal.diagnostic),
        Err(other) => return Err(other.into()),
    };
    Ok(Report { source: profile.source().clone(), filter: profile.name().map(String::from), checked })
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
