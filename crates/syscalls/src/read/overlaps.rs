//! Entries of an OCI profile that can both match and disagree.

use indexmap::IndexMap;
use limen_policy::diagram::{Bounded, Diagram, Store};
use limen_policy::document::Read;
use limen_policy::{Action, Diagnostic, Expr, Rule};

use super::entry::Entry;
use super::warnings::warn;
use crate::language::CALL;
use crate::{Abi, lower, tables};

const MAX_WORK: usize = 5_000_000;

/// Refuses a denial that loses to an entry without conditions. One that only stands for a missing capability
/// gets a warning instead, since Podman's own profile has such an entry.
pub fn refuse_overruled(entries: &[Entry], default: Action, abis: &[Abi], warnings: &mut Vec<Diagnostic>) -> Read<()> {
    let mut winners = IndexMap::new();
    for entry in entries.iter().filter(|entry| entry.arguments.is_empty() && entry.action != default) {
        for &name in &entry.names {
            winners.entry(name).or_insert(entry.action);
        }
    }
    let is_let_through =
        |name: &&str| tables::exists(name, abis) && winners.get(name).is_some_and(|action| action.permits);
    for entry in entries.iter().filter(|entry| !entry.action.permits) {
        let lost: Vec<_> = entry.names.iter().copied().filter(is_let_through).collect();
        if lost.is_empty() {
            continue;
        }
        let message = format!("this entry does not deny `{}`", lost.join("`, `"));
        let hint = "an entry without conditions allows it, and runtimes let that win: take the name out there";
        if entry.excludes.capabilities.is_empty() {
            return Err(Diagnostic::error(entry.span, message).hint(hint));
        }
        warn(warnings, || Diagnostic::warning(entry.span, message).hint(hint));
    }
    Ok(())
}

/// Warns of entries with conditions that overlap and disagree, since runtimes leave it open which wins.
pub fn report(conditional: &[Rule], plain: &[&Entry], abis: &[Abi], warnings: &mut Vec<Diagnostic>) {
    let disagree = conditional.iter().any(|rule| rule.outcome != conditional[0].outcome);
    if disagree && search(conditional, plain, abis, warnings).is_err() {
        warn(warnings, || Diagnostic::warning(None, "this profile is too involved to search for entries that overlap"));
    }
}

fn search(conditional: &[Rule], plain: &[&Entry], abis: &[Abi], warnings: &mut Vec<Diagnostic>) -> Bounded<()> {
    let mut store = Store::default();
    store.allow(MAX_WORK);
    let undecided = !Expr::text_in(CALL, plain.iter().flat_map(|entry| entry.names.iter().copied()));
    let undecided = lower::diagram(&mut store, &undecided, abis)?;
    let mut earlier: IndexMap<Action, Diagram> = IndexMap::new();
    for rule in conditional {
        let matches = lower::diagram(&mut store, &rule.condition, abis)?;
        let matches = store.and(matches, undecided)?;
        for (action, &before) in earlier.iter().filter(|other| *other.0 != rule.outcome.action) {
            if store.overlap(matches, before)? {
                let message = format!("this entry overlaps an earlier one whose action is `{action}`");
                let hint = "runtimes promise no order here; Limen takes the first";
                warn(warnings, || Diagnostic::warning(rule.span, message).hint(hint));
                break;
            }
        }
        let before = earlier.entry(rule.outcome.action).or_insert(Diagram::FALSE);
        *before = store.or(*before, matches)?;
    }
    Ok(())
}
