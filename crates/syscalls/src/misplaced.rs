//! Rules that compare one argument, where their writer had another in mind.

use limen_policy::{Diagnostic, Expr, Rule};

use crate::arguments::{self, Constants};
use crate::language::{CALL, Width};
use crate::resolve::listed_calls;
use crate::{Abi, Profile};

/// Returns an error for each rule that compares a numbered argument with constants that belong to another.
pub fn by_constants(profile: &Profile) -> impl Iterator<Item = Diagnostic> {
    numbered_rules(profile).filter_map(|(rule, calls)| {
        let span = rule.span?;
        let code = profile.source.text.get(span.start..span.end)?.lines().filter_map(|line| line.split('#').next());
        let mut compared = None;
        for word in code.flat_map(|line| line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_')) {
            let word = word.to_ascii_uppercase();
            if let Some(index) = word.strip_prefix("ARG").and_then(|digit| digit.parse::<usize>().ok()) {
                compared = Some(index);
            } else if matches!(&*word, "AND" | "OR") {
                compared = None;
            } else if let Some(index) = compared
                && let Some(error) = calls.iter().find_map(|call| elsewhere(call, &profile.abis, &word, index))
            {
                return Some(error.at(span));
            }
        }
        None
    })
}

fn elsewhere(call: &str, abis: &[Abi], constant: &str, compared: usize) -> Option<Diagnostic> {
    let name = Constants::of(call).find(|constants| constants.has(constant))?.argument;
    let places: Vec<_> = abis.iter().filter_map(|&abi| arguments::index(call, abi, name)).collect();
    let place = places.first().filter(|_| !places.contains(&compared))?;
    let message =
        format!("`{constant}` belongs in the `{name}` of `{call}`, which is `arg{place}` and not `arg{compared}`");
    Some(Diagnostic::error(None, message).hint(format!("write `{name}`, which is the right argument in each call")))
}

/// Returns a warning for each rule that compares an argument which its calls have in different places.
pub fn by_calls(profile: &Profile) -> impl Iterator<Item = Diagnostic> {
    let abi = profile.abis[0];
    numbered_rules(profile).filter_map(move |(rule, calls)| {
        let mut compared = rule.condition.fields().into_iter().filter_map(Width::of).map(|(_, index)| index);
        compared.find_map(|index| {
            calls.iter().find_map(|first| {
                let name = arguments::name_at(first, abi, index)?;
                let (other, place) = calls
                    .iter()
                    .filter_map(|call| Some((call, arguments::index(call, abi, name)?)))
                    .find(|&(_, place)| place != index)?;
                let message =
                    format!("`arg{index}` is the `{name}` of `{first}`, but that of `{other}` is `arg{place}`");
                Some(Diagnostic::warning(rule.span, message).hint(format!("give `{other}` a rule of its own")))
            })
        })
    })
}

/// Returns the rules that compare numbered arguments of one list of calls, each with those calls.
fn numbered_rules(profile: &Profile) -> impl Iterator<Item = (&Rule, Vec<&'static str>)> {
    profile.policy.rules.iter().filter_map(|rule| {
        let Expr::And(parts) = &rule.condition else { return None };
        let fields = rule.condition.fields();
        let has_one_list = fields.iter().filter(|&&field| field == CALL).count() == 1;
        if !has_one_list || !fields.into_iter().any(|field| Width::of(field).is_some()) {
            return None;
        }
        Some((rule, parts.iter().find_map(listed_calls)?.iter().map(|call| call.name).collect()))
    })
}
