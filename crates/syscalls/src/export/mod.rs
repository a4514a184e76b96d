//! Policies in other tools' formats. Each is read back, and the proved checker holds it to the policy.

mod oci;
mod runtime;
mod systemd;

use std::sync::Arc;

use limen_policy::diagram::{Diagram, TooLarge};
use limen_policy::{Action, Diagnostic, Expr, Policy, Refusal, Source};
use serde_json::Value;

use crate::actions::{KILL, taken_on, verdict};
use crate::multiplex::MULTIPLEXERS;
use crate::resolve::resolve_condition;
use crate::seccomp_data::{ARCH, NUMBER};
use crate::statement::{statement, statement_within};
use crate::verdicts::{Verdicts, named_numbers};
use crate::{Abi, Call, Error, Filter, Profile, Target, Verification, describe_verdict, language, read};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A profile for Docker, Podman or a runtime's `config.json`.
    Oci,
    /// The Security Profiles Operator's `SeccompProfile`.
    Kubernetes,
    /// A drop-in for a service.
    Systemd,
}

pub struct Export {
    pub text: String,
    /// What the user should know of how it differs from the policy, or of what it will not run under.
    pub remarks: Vec<Diagnostic>,
}

/// Text in some format, and the calls that it may deny though the policy permits them, as a resolved condition.
struct Draft {
    text: String,
    stricter: Expr,
    remark: Option<Diagnostic>,
}

/// A policy's verdicts on each call.
struct Table<'a> {
    profile: &'a Profile,
    verdicts: Verdicts,
    root: Diagram,
}

impl Table<'_> {
    /// Returns the verdicts on a call's arguments, on the first covered ABI that has it.
    fn of(&self, name: &str) -> Option<(Call, Diagram)> {
        let call = self.profile.abis.iter().find_map(|&abi| Call::named(abi, name, [0; 6]))?;
        Some((call, self.verdicts.at(self.root, &call)))
    }

    /// Returns a call's action, unless that depends on its arguments.
    fn constant(&self, call: &Call) -> Option<Action> {
        self.verdicts.constant(self.verdicts.at(self.root, call)).map(taken_on)
    }
}

impl Format {
    fn name(self) -> &'static str {
        match self {
            Self::Oci => "an OCI profile",
            Self::Kubernetes => "a SeccompProfile",
            Self::Systemd => "a systemd unit",
        }
    }

    fn limits(self) -> &'static str {
        match self {
            Self::Oci => {
                "it has the same rules on every ABI, only on named calls and their arguments, and up to 256 entries for each"
            }
            Self::Kubernetes => "it has what an OCI profile has, but no errno of 0 and no value past 63 bits",
            Self::Systemd => {
                "it allows, logs, kills or fails whole calls, but for a few settings; `learn --calls-only` keeps to that"
            }
        }
    }
}

/// Writes a policy's rules on calls in another format, or refuses the rule that does not fit. `name` names a resource.
pub fn export(profile: &Profile, format: Format, name: &str) -> Result<Export, Error> {
    let (with_runtime, mut remarks) =
        if format == Format::Systemd { (None, Vec::new()) } else { runtime::provide(profile)? };
    let profile = with_runtime.as_ref().unwrap_or(profile);
    Filter::compile(profile)?;
    let too_involved = |_: TooLarge| profile.refuse(Diagnostic::error(None, "this policy is too involved to export"));
    let mut verdicts = Verdicts::default();
    let root = verdicts.of_policy(&profile.resolved).map_err(too_involved)?;
    let mut table = Table { profile, verdicts, root };
    let drafts = match format {
        Format::Oci | Format::Kubernetes => oci::drafts(&mut table, format, name).map_err(too_involved)?,
        Format::Systemd => systemd::drafts(&mut table).map_err(too_involved)?,
    };
    let mut misfit = None;
    for draft in drafts {
        match difference(profile, &draft)? {
            None => {
                remarks.extend(draft.remark);
                return Ok(Export { text: draft.text, remarks });
            }
            found => misfit = found,
        }
    }
    let (call, given) = misfit.expect("each format makes a draft");
    Err(refuse(&mut table, format, &call, given).into())
}

/// Blames the rule that sets a call apart, which may be the one that decides its other uses.
fn refuse(table: &mut Table<'_>, format: Format, call: &Call, given: u32) -> Refusal {
    let profile = table.profile;
    let blank = Call { arguments: [0; 6], pointer: 0, ..*call };
    let cases = table.verdicts.cases(table.verdicts.at(table.root, call));
    let others = cases.into_iter().filter_map(|(_, region)| table.verdicts.example(region, &blank));
    let elsewhere = profile.abis.iter().filter_map(|&abi| Call::named(abi, call.name()?, call.arguments));
    let uses: Vec<_> = [*call].into_iter().chain(others).chain(elsewhere).collect();
    let span = uses.iter().find_map(|call| profile.verdict(call).1);
    let what = match uses.iter().find_map(|call| profile.decide(call).1) {
        _ if span.is_some() => "this rule".into(),
        Some(rule) => format!("the rule `{rule}`"),
        None => "the default".into(),
    };
    let example =
        format!("{call} gets {}, and there it would get {}", profile.verdict(call).0, describe_verdict(given));
    let error = Diagnostic::error(span, format!("{what} does not fit {}", format.name())).hint(format.limits());
    profile.refuse(Diagnostic { example: Some(example), ..error })
}

/// Returns a call on which a draft is wrong, with the verdict that it gives. The checker must confirm three things:
///
/// 1. The draft permits nothing that the policy denies.
/// 2. It denies nothing that the policy permits, but where it says that it is stricter.
/// 3. It denies in the same way, but there and where [runtimes have their own ways](denied_in_other_ways).
fn difference(profile: &Profile, draft: &Draft) -> Result<Option<(Call, u32)>, Error> {
    let target = Target { abis: vec![profile.abis[0]], harden: false, filter: None, ..profile.target.clone() };
    let exported = read(&Arc::new(Source::new("the export", &draft.text)), &target)
        .map_err(|refusal| Error::Bug(refusal.one_line()))?;
    let without = |profile: &Profile, region: &Expr| {
        let mut resolved: Policy = profile.resolved.clone();
        resolved.rules.insert(0, language::rule(KILL, region.clone(), None));
        Profile { resolved, ..profile.clone() }
    };
    let permitted = without(profile, &draft.stricter);
    let loose = Expr::any([draft.stricter.clone(), denied_in_other_ways(&profile.abis)]);
    let claims = [
        (statement_within(&exported.resolved, &profile.resolved), exported.clone()),
        (statement_within(&permitted.resolved, &exported.resolved), permitted),
        (statement(&without(profile, &loose).resolved), without(&exported, &loose)),
    ];
    for (claim, subject) in claims {
        match Filter::meeting(&subject, &claim)? {
            Ok(_) => {}
            Err(Verification::Differs { call, .. }) => return Ok(Some((call, verdict(exported.verdict(&call).0)))),
            Err(other) => return Err(Error::Bug(other.to_string())),
        }
    }
    Ok(None)
}

/// Returns the calls that runtimes deny in ways of their own: those of other ABIs, numbers with no name, and x86's
/// multiplexers.
fn denied_in_other_ways(abis: &[Abi]) -> Expr {
    let named = abis.iter().map(|&abi| {
        Expr::all([
            Expr::number_in(ARCH, limen_policy::Ranges::one(abi.audit().into())),
            Expr::number_in(NUMBER, named_numbers(abi)),
        ])
    });
    Expr::any([!Expr::any(named), multiplexers(abis)])
}

fn multiplexers(abis: &[Abi]) -> Expr {
    resolved(&Expr::text_in(language::CALL, MULTIPLEXERS.iter().map(|multiplexer| multiplexer.name)), abis)
}

fn resolved(condition: &Expr, abis: &[Abi]) -> Expr {
    resolve_condition(condition, abis).expect("a filter can test this condition")
}

/// Writes JSON as YAML in blocks. Strings keep JSON's quotes, which YAML reads the same way.
fn yaml(value: &Value, indent: &str) -> String {
    let is_block = |value: &Value| {
        value.as_object().is_some_and(|map| !map.is_empty()) || value.as_array().is_some_and(|items| !items.is_empty())
    };
    let inner = format!("{indent}  ");
    let is_plain = |text: &str| {
        text.len() > 5
            && text.starts_with(|c: char| c.is_ascii_alphabetic())
            && text.chars().all(|c| c.is_ascii_alphanumeric() || "_-./".contains(c))
    };
    match value {
        Value::Object(members) if is_block(value) => {
            let member = |(name, value)| {
                format!("{indent}{name}:{}{}", if is_block(value) { "\n" } else { " " }, yaml(value, &inner))
            };
            members.iter().map(member).collect()
        }
        Value::Array(items) if is_block(value) => {
            items.iter().map(|item| format!("{indent}- {}", yaml(item, &inner).trim_start())).collect()
        }
        Value::String(text) if is_plain(text) || crate::tables::exists(text, &Abi::ALL) => format!("{text}\n"),
        other => format!("{other}\n"),
    }
}
