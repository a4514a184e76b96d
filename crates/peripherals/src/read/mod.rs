//! The formats in which a policy can come, told apart by their content.
//!
//! Each reader spells its conditions in Limen's language, with every string escaped, and has them parsed.

mod lbm;
mod usbguard;
mod usbtables;

use std::sync::Arc;

use limen_policy::{Action, Diagnostic, Expr, Kinds, MAX_RULES, Policy, Refusal, Rule, Source, Span};
pub use usbguard::daemon::{Audit, AuditBackend, DaemonSettings, Grant, daemon_settings};
pub use usbguard::gather;

use crate::{Rules, schema};

type Read<T> = Result<T, Diagnostic>;
type Reader = fn(&Source, &mut Vec<Diagnostic>) -> Read<Policy>;

/// Returns the lines that are neither empty nor comments, trimmed, each with where it starts.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let trimmed = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    trimmed.map(|line| (line.as_ptr().addr() - text.as_ptr().addr(), line))
}

fn reader(source: &Source) -> Option<Reader> {
    match limen_policy::boundary_of(source) {
        "" if usbguard::recognises(source) => Some(usbguard::read),
        "" if lbm::recognises(&source.text) => Some(lbm::read),
        "" if usbtables::recognises(&source.text) => Some(usbtables::read),
        name if name.eq_ignore_ascii_case(schema().boundary.name) => {
            Some(|source, _| limen_policy::parse(source, &[schema()]))
        }
        _ => None,
    }
}

/// Whether a file is meant as a policy for peripherals, be it sound or not.
pub fn recognises(source: &Source) -> bool {
    reader(source).is_some()
}

pub fn read(source: &Arc<Source>) -> Result<Rules, Refusal> {
    let mut warnings = Vec::new();
    let read =
        reader(source).map_or_else(|| limen_policy::parse(source, &[schema()]), |read| read(source, &mut warnings));
    Ok(Rules { source: source.clone(), policy: read.map_err(|error| Refusal::new(source, error))?, warnings })
}

/// Parses a condition that a reader has written. An error in it is shown at `span`, the place that it was made from.
fn condition(policy: &Policy, text: &str, span: Span) -> Read<Expr> {
    limen_policy::parse_condition(policy.schema, text).map_err(|error| error.at(span))
}

fn add(
    policy: &mut Policy,
    name: Option<String>,
    action: Action,
    kinds: Kinds,
    condition: Expr,
    span: Option<Span>,
) -> Read<()> {
    if policy.rules.len() == MAX_RULES {
        return Err(Diagnostic::error(span, format!("a policy holds at most {MAX_RULES} rules")));
    }
    policy.rules.push(Rule { name, outcome: action.into(), kinds, condition, span });
    Ok(())
}
