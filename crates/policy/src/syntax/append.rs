//! Adds statements to a policy's text, and leaves all that it has as it is.

use crate::{Expr, Policy, Rule, Source};

impl Policy {
    /// A last rule that denies everything, which says no more than a default does.
    pub fn catch_all(&self) -> Option<&Rule> {
        self.rules.last().filter(|rule| !rule.outcome.action.permits && rule.condition == Expr::Const(true))
    }
}

/// Returns the text of `policy` with lines after its own rules, so that those go on deciding what they did. Only a
/// [catch-all](Policy::catch_all) stays last.
pub fn append(source: &Source, policy: &Policy, lines: &str) -> String {
    let text = &source.text;
    let (before, after) = text.split_at(policy.catch_all().and_then(|rule| rule.span).map_or(text.len(), |span| {
        // The comment above that rule stays with it.
        let line = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
        let comments = text[..line].split_inclusive('\n').rev().take_while(|line| line.trim_start().starts_with('#'));
        line - comments.map(str::len).sum::<usize>()
    }));
    let gap = if after.is_empty() { "" } else { "\n" };
    format!("{}\n\n{lines}{gap}{after}", before.trim_end_matches('\n'))
}
