//! Entries of an OCI profile that can both match and disagree. Runtimes leave it open which wins.

use indexmap::IndexMap;
use limen_policy::diagram::{Bounded, Diagram, Store};
use limen_policy::{Action, Diagnostic, Expr, Rule};

use super::entry::{Entry, warn};
use crate::language::CALL;
use crate::{Abi, lower};

const WORK: usize = 5_000_000;

pub fn report(conditional: &[Rule], plain: &[&Entry], abis: &[Abi], warnings: &mut Vec<Diagnostic>) {
    let disagree = conditional.iter().any(|rule| rule.outcome != conditional[0].outcome);
    if disagree && search(conditional, plain, abis, warnings).is_err() {
        warn(warnings, || Diagnostic::warning(None, "this profile is too involved to search for entries that overlap"));
    }
}

fn search(conditional: &[Rule], plain: &[&Entry], abis: &[Abi], warnings: &mut Vec<Diagnostic>) -> Bounded<()> {
    let mut store = Store::default();
    store.allow(WORK);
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
