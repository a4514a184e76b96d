//! What `check` says of a policy, and what `--harden` does about it.

use limen_policy::analysis::{self, Change, ReadFailures};
use limen_policy::diagram::{Bounded, Diagram, Store};
use limen_policy::{Diagnostic, Expr, Policy, Ranges, Refusal, Rule, Term, Test, ones};

use crate::actions::{self, ENOSYS, ERRNO};
use crate::language::{self, CALL, Width};
use crate::multiplex::{IO_URING, MULTIPLEXERS, Multiplexer, RING_CALLS};
use crate::resolve::resolve_condition;
use crate::{Abi, Call, Profile, lower, seccomp_data};

/// Returns dead, shadowed and conflicting rules, and the ways around a rule.
pub fn check(profile: &Profile) -> Vec<Diagnostic> {
    let mut warnings = analysis::check(&profile.resolved, &profile.source);
    warnings.retain(|warning| profile.warnings.iter().all(|known| known.span != warning.span || known.span.is_none()));
    warnings.retain_mut(|warning| {
        if !warning.message.starts_with("dead rule") {
            return true;
        }
        warning.hint = Some("no covered ABI has such a call, or its conditions rule each other out".into());
        profile.policy.rules.iter().all(|rule| rule.span != warning.span || !is_for_other_machines(profile, rule))
    });
    let found = upper_bits(profile).and_then(|upper| Ok((upper, bypasses(profile)?)));
    match found {
        Ok((upper, bypasses)) => {
            warnings.extend(upper.into_iter().chain(bypasses.iter().map(|via| via.warning(profile))))
        }
        Err(_) => warnings.push(Diagnostic::warning(None, "this policy is too involved to search for ways around it")),
    }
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

/// Returns what changes in effect. Causes are places in each profile's resolved rules.
pub fn diff(old: &Profile, new: &Profile) -> Bounded<Vec<Change>> {
    analysis::diff(&old.resolved, &new.resolved, ReadFailures::Excluded)
}

/// Returns the policy with the bypasses that [`check`] finds closed. It permits no call that the given one denies.
pub fn harden(profile: &Profile) -> Result<Profile, Refusal> {
    let too_complex = |_| profile.refuse(Diagnostic::error(None, "this policy is too involved to harden"));
    let mut hardened = profile.clone();
    if !upper_bits(profile).map_err(too_complex)?.is_empty() {
        // A rule that permits must now hold on both readings, and one that denies on either.
        hardened = profile.revised(narrowed(profile, |atom, narrow, permits| {
            if permits { Expr::all([atom, narrow]) } else { Expr::any([atom, narrow]) }
        }))?;
    }
    let mut policy = hardened.policy.clone();
    for bypass in bypasses(&hardened).map_err(too_complex)? {
        // A rule before the first that permits anything keeps its own way of denying.
        let at = policy.rules.iter().position(|rule| rule.outcome.action.permits).unwrap_or(policy.rules.len());
        let name = Some(format!("harden.{}", bypass.via));
        policy
            .rules
            .insert(at, Rule { name, ..language::rule(actions::with(ERRNO, ENOSYS), bypass.blocking_condition, None) });
    }
    profile.revised(policy)
}

/// Returns the policy, with each test of bits that the kernel ignores joined to the same test without them. `join` is
/// told whether the test's holding makes for permitting the call.
fn narrowed(profile: &Profile, join: impl Fn(Expr, Expr, bool) -> Expr) -> Policy {
    let mut policy = profile.policy.clone();
    for rule in &mut policy.rules {
        let alone = rule.condition.rewrite(true, &mut |atom, _| as_read(atom));
        if resolve_condition(&alone, &profile.abis) != resolve_condition(&rule.condition, &profile.abis) {
            let mut joined = |atom: &Expr, permits| Some(join(atom.clone(), as_read(atom)?, permits));
            rule.condition = rule.condition.rewrite(rule.outcome.action.permits, &mut joined);
        }
    }
    policy
}

fn as_read(atom: &Expr) -> Option<Expr> {
    let Expr::Test(test) = atom else { return None };
    let field = *atom.fields().first()?;
    let term = match Width::of(field)? {
        (Width::AsRead, _) => return None,
        (Width::Raw, index) => Term::Field(Width::AsRead.field(index)),
        (Width::Low, index) => Term::Field(Width::AsRead.field(index)).masked(ones(32)),
    };
    Some(Expr::Test(Box::new(Test { term: test.term.replaced(field, &term), ..(**test).clone() })))
}

/// Returns calls that are permitted only for bits that the kernel then ignores.
fn upper_bits(profile: &Profile) -> Bounded<Vec<Diagnostic>> {
    let meant = narrowed(profile, |_, narrow, _| narrow);
    if meant == profile.policy {
        return Ok(Vec::new());
    }
    let Ok(meant) = profile.revised(meant) else { return Ok(Vec::new()) };
    let changes = analysis::newly_permitted(&meant.resolved, &profile.resolved, ReadFailures::Excluded)?;
    let mut warnings: Vec<Diagnostic> = Vec::new();
    for call in changes.into_iter().filter_map(|change| Some(seccomp_data::call_in(&change.example?))) {
        let (denied, denying) = meant.verdict(&call);
        let span = denying.or(profile.verdict(&call).1);
        let read = Call { arguments: std::array::from_fn(|index| call.argument_as_read(index)), ..call };
        if warnings.iter().all(|known| known.span != span) {
            warnings.push(Diagnostic {
                example: Some(format!(
                    "{call} is allowed, and the kernel reads it as {read}, which is meant to get {denied}"
                )),
                ..Diagnostic::warning(span, "upper bits get around this rule: it compares more than the kernel reads")
                    .hint(HARDEN_HINT)
            });
        }
    }
    Ok(warnings)
}

const HARDEN_HINT: &str = "--harden closes this";

/// A permitted call that does the work of denied ones.
struct Bypass {
    via: &'static str,
    /// Each denied call, with the permitted one that stands in for it.
    pairs: Vec<(Call, Call)>,
    blocking_condition: Expr,
}

impl Bypass {
    fn warning(&self, profile: &Profile) -> Diagnostic {
        let written = self.pairs.iter().find(|(denied, _)| profile.verdict(denied).1.is_some());
        let (denied, permitted) = written.unwrap_or(&self.pairs[0]);
        let (action, span) = profile.verdict(denied);
        let mut names: Vec<_> = self.pairs.iter().filter_map(|pair| pair.0.name()).map(String::from).collect();
        names.dedup();
        if names.len() > 4 {
            let more = format!("{} more", names.len() - 3);
            names.splice(3.., [more]);
        }
        let message = format!("`{}` gets around the rules on {}", self.via, names.join(", "));
        Diagnostic {
            example: Some(format!("{denied} gets {action}, but {permitted} is allowed")),
            ..Diagnostic::warning(span.or(profile.verdict(permitted).1), message).hint(HARDEN_HINT)
        }
    }
}

fn bypasses(profile: &Profile) -> Bounded<Vec<Bypass>> {
    let mut found = Vec::new();
    if profile.abis.contains(&Abi::X86) {
        for multiplexer in &MULTIPLEXERS {
            found.extend(through_multiplexer(profile, multiplexer)?);
        }
    }
    found.extend(through_ring(profile)?);
    Ok(found)
}

/// Returns for each condition, a call that meets it and is permitted, or else denied, as asked.
fn examples(profile: &Profile, questions: impl Iterator<Item = (Expr, bool)>) -> Bounded<Vec<Option<Call>>> {
    let resolved = |(condition, permitted)| {
        (resolve_condition(&condition, &profile.abis).expect("these are conditions that a filter can test"), permitted)
    };
    let found = analysis::examples(&profile.resolved, &questions.map(resolved).collect::<Vec<_>>())?;
    Ok(found.into_iter().map(|example| Some(seccomp_data::call_in(&example?))).collect())
}

fn through_multiplexer(profile: &Profile, multiplexer: &Multiplexer) -> Bounded<Option<Bypass>> {
    // x86 has no call of its own for some choices. A rule on another ABI's shows what is meant.
    let questions = multiplexer.calls.iter().flat_map(|&(name, choice)| {
        [(Expr::text_is(CALL, name), false), (multiplexer.choosing(multiplexer.mask, Ranges::one(choice.into())), true)]
    });
    let answers = examples(profile, questions)?;
    let open =
        answers.chunks(2).zip(multiplexer.calls).filter_map(|(pair, call)| Some((pair[0].zip(pair[1])?, call.1)));
    let (pairs, choices): (Vec<_>, Vec<_>) = open.unzip();
    let blocking_condition = multiplexer.choosing(multiplexer.mask, choices.into_iter().map(u128::from).collect());
    Ok((!pairs.is_empty()).then_some(Bypass { via: multiplexer.name, pairs, blocking_condition }))
}

fn through_ring(profile: &Profile) -> Bounded<Option<Bypass>> {
    let ring = IO_URING[..2].iter().map(|name| (Expr::text_is(CALL, name), true));
    let Some(permitted) = examples(profile, ring)?.into_iter().flatten().next() else { return Ok(None) };
    let denied = examples(profile, RING_CALLS.iter().map(|name| (Expr::text_is(CALL, name), false)))?;
    let pairs: Vec<_> = denied.into_iter().flatten().map(|denied| (denied, permitted)).collect();
    Ok((!pairs.is_empty()).then(|| Bypass {
        via: "io_uring",
        pairs,
        blocking_condition: Expr::text_in(CALL, IO_URING),
    }))
}
