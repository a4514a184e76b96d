//! What every reader reports the same way.

use limen_policy::document::Read;
use limen_policy::{Diagnostic, Severity, Span};

use crate::language;

/// The most warnings about one profile. The rest are left out.
const MAX_WARNINGS: usize = 100;

/// Adds a warning, unless there are already too many to read.
pub fn warn(warnings: &mut Vec<Diagnostic>, warning: impl FnOnce() -> Diagnostic) {
    match warnings.len() {
        ..MAX_WARNINGS => warnings.push(Diagnostic { severity: Severity::Warning, ..warning() }),
        MAX_WARNINGS => warnings.push(Diagnostic::warning(None, "there are more warnings, which are not shown")),
        _ => {}
    }
}

/// Refuses or warns of an unknown call. Runtimes skip a call that they do not know. That is safe only where the call
/// would have been let through.
pub fn unknown_call(name: &str, span: Span, denies: bool, warnings: &mut Vec<Diagnostic>) -> Read<()> {
    let unknown = |consequence: &str| {
        let error = language::unknown_name(name);
        Diagnostic { message: format!("{}, {consequence}", error.message), ..error.at(span) }
    };
    if denies {
        let mut error = unknown("so it cannot be denied");
        error.hint.get_or_insert_with(|| "give the name of one call, or leave it out".into());
        return Err(error);
    }
    warn(warnings, || unknown("which is ignored"));
    Ok(())
}
