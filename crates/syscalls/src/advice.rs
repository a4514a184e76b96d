//! What `check` says of a policy.

use indexmap::{IndexMap, IndexSet};
use limen_policy::analysis::{self, ReadFailures};
use limen_policy::diagram::{Diagram, Store};
use limen_policy::{Diagnostic, Expr, Rule, Severity, Span};

use crate::actions::{self, errno};
use crate::denials::Questions;
use crate::harden::{Bypass, as_read, harden};
use crate::profile::Origin;
use crate::siblings::siblings;
use crate::{Abi, Call, Grant, Profile, language, lower, misplaced, seccomp_data, tables};

/// The most calls that one message lists.
const MAX_LISTED: usize = 8;

/// Returns dead, shadowed and conflicting rules, calls that undo a rule, and the [ways around](ways_around) one.
pub fn check(profile: &Profile) -> Vec<Diagnostic> {
    let written = profile.as_written();
    let is_new = |warning: &Diagnostic| {
        profile.warnings().iter().all(|known| known.span != warning.span || known.span.is_none())
    };
    let mut warnings = analysis::check(&written.resolved, &written.source);
    warnings.extend(misplaced::by_calls(written));
    warnings.retain(is_new);
    warnings.retain_mut(|warning| {
        if !warning.message.starts_with("dead rule") {
            return true;
        }
        warning.hint = Some("no covered ABI has such a call, or its conditions rule each other out".into());
        written.policy.rules.iter().all(|rule| rule.span != warning.span || !is_for_other_machines(written, rule))
    });
    warnings.extend(start_and_end(profile));
    warnings.extend(free_siblings(profile));
    warnings.extend(missing_paths(profile));
    warnings.extend(ways_around(profile));
    warnings
}

/// Whether a rule can match only on the ABIs of other machines. Without an `arch` line a policy is for any machine, and
/// may have rules on the calls of others.
fn is_for_other_machines(profile: &Profile, rule: &Rule) -> bool {
    let is_never = |abis: &[Abi]| {
        let mut store = Store::default();
        store.allow(100_000);
        lower::diagram(&mut store, &rule.condition, abis) == Ok(Diagram::FALSE)
    };
    language::stated_abis(&profile.policy.settings).is_none() && is_never(&profile.abis) && !is_never(&Abi::ALL)
}

/// Warns of a policy under which no program can start or end. A program that confines itself need not start, and one
/// may mean to be killed at its end.
fn start_and_end(profile: &Profile) -> Vec<Diagnostic> {
    let is_installed_first = matches!(profile.remarks.origin, Origin::Oci | Origin::Systemd);
    let mut questions = Questions::new(profile);
    let mut denial = |name| {
        let call = Call::named(profile.abis[0], name, [0; 6])?;
        let (action, span) = profile.verdict(&call);
        let is_answered = action == actions::NOTIFY || action.name == actions::TRACE.name;
        (!is_answered && questions.permitted(&[name], &Expr::Const(true)).is_none()).then_some((action, span))
    };
    let mut warnings = Vec::new();
    if let Some((action, span)) = denial("execve").filter(|_| is_installed_first) {
        let message = format!("no program could start under this policy: `execve` gets {action}");
        warnings.push(Diagnostic::warning(span, message).hint("the runtime calls it with the filter in force"));
    }
    let is_fatal = |action| action == actions::KILL || action == actions::KILL_THREAD;
    if let Some((action, span)) = denial("exit_group").filter(|&(action, _)| is_installed_first || !is_fatal(action)) {
        let message = format!("no program could end under this policy, but by a crash: `exit_group` gets {action}");
        warnings.push(Diagnostic::warning(span, message).hint("allow `exit` and `exit_group`"));
    }
    warnings
}

/// Warns of each rule that denies a call while another does the same work.
fn free_siblings(profile: &Profile) -> Vec<Diagnostic> {
    let mut questions = Questions::new(profile);
    let mut by_rule: IndexMap<(usize, usize), [IndexSet<&str>; 2]> = IndexMap::new();
    for name in tables::calls().map(|call| call.name).filter(|name| !siblings(name, true).is_empty()) {
        let Some(denial) = questions.denials(name).into_iter().find(|denial| denial.is_written) else { continue };
        // ENOSYS asks a program to take the other way.
        let (action, Some(span)) = profile.verdict(&denial.example) else { continue };
        let free: Vec<_> =
            siblings(name, denial.is_whole).into_iter().filter(|other| questions.is_free(other)).collect();
        if action != errno("ENOSYS") && !free.is_empty() {
            let [denied, others] = by_rule.entry((span.start, span.end)).or_default();
            denied.insert(name);
            others.extend(free);
        }
    }
    by_rule.sort_keys();
    let warning = |((start, end), [denied, others]): ((usize, usize), [IndexSet<&str>; 2])| {
        let others = Vec::from_iter(others).join(", ");
        let message = format!("this rule denies {}, but the same can be done with {others}", listed(denied));
        Diagnostic::warning(Span { start, end }, message).hint("deny those too")
    };
    by_rule.into_iter().map(warning).collect()
}

fn missing_paths(profile: &Profile) -> Vec<Diagnostic> {
    let missing = |grant: Grant| {
        let Grant::File(_, path) = &grant else { return None };
        let text = path.to_str().filter(|_| path.try_exists().is_ok_and(|exists| !exists))?;
        let span = profile.source.text.find(text).map(|start| Span { start, end: start + text.len() });
        let message = format!("{text} does not exist here, so `{grant}` grants nothing");
        Some(Diagnostic::warning(span, message).hint("if the program makes it, name the directory above it"))
    };
    profile.access().grants.into_iter().filter_map(missing).collect()
}

/// Returns the ways around the rules as written: as notes if they are closed, and else as warnings.
pub fn ways_around(profile: &Profile) -> Vec<Diagnostic> {
    let written = profile.as_written();
    let Ok((hardened, bypasses)) = harden(written.clone()) else {
        return vec![Diagnostic::warning(None, "this policy is too involved to search for ways around it")];
    };
    let mut found = if hardened.is_hardened() { upper_bits(written) } else { Vec::new() };
    found.extend(bypasses.iter().map(|bypass| describe(bypass, written)));
    for way in &mut found {
        if profile.target.harden {
            way.severity = Severity::Note;
        } else {
            way.hint = Some("only `no-harden` leaves this open".into());
        }
    }
    found
}

/// Returns calls that are permitted only for bits that the kernel then ignores.
fn upper_bits(profile: &Profile) -> Vec<Diagnostic> {
    let mut meant = profile.policy.clone();
    for rule in &mut meant.rules {
        rule.condition = rule.condition.rewrite(true, &mut |atom, _| as_read(atom));
    }
    let Some(meant) = (meant != profile.policy).then(|| profile.revised(meant).ok()).flatten() else {
        return Vec::new();
    };
    let Ok(changes) = analysis::newly_permitted(&meant.resolved, &profile.resolved, ReadFailures::Excluded) else {
        return vec![Diagnostic::warning(
            None,
            "upper bits may get around this policy, which is too involved to search",
        )];
    };
    let mut warnings: Vec<Diagnostic> = Vec::new();
    for call in changes.into_iter().filter_map(|change| Some(seccomp_data::call_in(&change.example?))) {
        let (denied, denying) = meant.verdict(&call);
        let span = denying.or(profile.verdict(&call).1);
        let read = call.as_read();
        if warnings.iter().all(|known| known.span != span) {
            warnings.push(Diagnostic {
                example: Some(format!(
                    "as written, {call} is allowed, and the kernel reads it as {read}, which is meant to get {denied}"
                )),
                ..Diagnostic::warning(span, "upper bits get around this rule: it compares more than the kernel reads")
                    .hint("hardening also judges the argument as the kernel reads it")
            });
        }
    }
    warnings
}

fn describe(Bypass { via, denied, permitted, closing }: &Bypass, written: &Profile) -> Diagnostic {
    let is_denied = |call: &&Call| !written.verdict(call).0.permits;
    let by_rule = denied.iter().filter(is_denied).find(|call| written.verdict(call).1.is_some());
    let first = by_rule.or(denied.iter().find(is_denied));
    let names: IndexSet<_> = denied.iter().filter_map(Call::name).collect();
    let rules = match written.remarks.gaps.iter().find(|gap| gap.name == *via) {
        Some(gap) => format!("`{}=`", gap.setting),
        None if names.is_empty() => "the rules on ports".into(),
        None => format!("the rules on {}", listed(names)),
    };
    let span = first.and_then(|call| written.verdict(call).1).or(written.verdict(permitted).1);
    let example = match first {
        Some(call) => format!("as written, {call} gets {}, but {permitted} is allowed", written.verdict(call).0),
        None => format!("as written, {permitted} is allowed"),
    };
    let hint = format!("hardening answers it with {}", closing.outcome.action);
    Diagnostic {
        example: Some(example),
        ..Diagnostic::warning(span, format!("`{via}` gets around {rules}")).hint(hint)
    }
}

fn listed(names: IndexSet<&str>) -> String {
    let mut names: Vec<_> = names.into_iter().map(String::from).collect();
    if names.len() > MAX_LISTED {
        let more = format!("{} more", names.len() + 1 - MAX_LISTED);
        names.splice(MAX_LISTED - 1.., [more]);
    }
    names.join(", ")
}
