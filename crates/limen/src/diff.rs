//! `limen diff`.

use std::path::PathBuf;
use std::sync::Arc;

use limen_error::Error;
use limen_network::advice;
use limen_policy::analysis::{self, Effect, Grant, ReadFailures};
use limen_policy::diagram::Bounded;
use limen_policy::{Cause, Policy, Source};
use serde::Serialize;

use crate::input::{self, AnyPolicy};
use crate::output::Output;
use crate::target::TargetOptions;
use crate::{Answer, Outcome};

#[derive(clap::Args)]
pub struct Options {
    old: PathBuf,
    new: PathBuf,
    #[command(flatten)]
    machine: TargetOptions,
}

#[derive(Serialize)]
pub struct Change {
    /// `newly-allowed`, `newly-denied`, `action-changed`, `limits-changed` or `state-changed`.
    change: &'static str,
    old: Side,
    new: Side,
    example: Option<String>,
    /// A setting changed, which no single event shows.
    #[serde(skip)]
    is_setting: bool,
}

#[derive(Serialize)]
struct Side {
    /// `None` for the default.
    rule: Option<String>,
    outcome: String,
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let old = input::load_for_review(&options.old, &options.machine)?;
    let new = input::load_for_review(&options.new, &options.machine)?;
    #[cfg(feature = "syscalls")]
    if let (AnyPolicy::Syscalls(old), AnyPolicy::Syscalls(new)) = (&old, &new) {
        return crate::review::diff(old, new, &options.machine, out);
    }
    let changes = compare(&old, &new)?;
    if out.json {
        out.value(&serde_json::json!({ "same": changes.is_empty(), "changes": changes }))?;
    } else {
        print(&changes, "", out)?;
    }
    Ok(if changes.is_empty() { Answer::Done } else { Answer::No })
}

/// Compares two of the daemon's policies for a network. `None` if they are too involved.
pub fn compare_stored(name: &str, old: &str, new: &str) -> Result<Option<Vec<Change>>, Error> {
    let read = |text| input::parse(Arc::new(Source::stored(name, text, &[]))).map(AnyPolicy::Network);
    Ok(compare(&read(old)?, &read(new)?).ok())
}

fn compare(old: &AnyPolicy, new: &AnyPolicy) -> Result<Vec<Change>, Error> {
    let (sources, compared) = match (old, new) {
        (AnyPolicy::Network(old), AnyPolicy::Network(new)) => {
            ([&old.source, &new.source], advice::diff(&old.policy, &new.policy))
        }
        #[cfg(feature = "peripherals")]
        (AnyPolicy::Peripherals(old), AnyPolicy::Peripherals(new)) => {
            ([&old.source, &new.source], diff_as_written(&old.policy, &new.policy))
        }
        (AnyPolicy::Other { loaded: old, .. }, AnyPolicy::Other { loaded: new, .. })
            if old.policy.schema.boundary.name == new.policy.schema.boundary.name =>
        {
            ([&old.source, &new.source], diff_as_written(&old.policy, &new.policy))
        }
        _ => return Err(new.refuse("the old one is for another boundary")),
    };
    let (policies, found) = compared.map_err(|_| too_involved())?;
    let action = |effect: &Effect| effect.outcome.as_ref().map(|outcome| outcome.action);
    let limits = |effect: &Effect| effect.outcome.as_ref().map(|outcome| outcome.limits.clone());
    let changes = found.iter().map(|change| Change {
        change: match (change.old.permits(), change.new.permits()) {
            (false, true) => "newly-allowed",
            (true, false) => "newly-denied",
            _ if action(&change.old) != action(&change.new) => "action-changed",
            _ if limits(&change.old) != limits(&change.new) => "limits-changed",
            _ => "state-changed",
        },
        old: side(&policies[0], sources[0], &change.old),
        new: side(&policies[1], sources[1], &change.new),
        example: change.example.as_ref().map(ToString::to_string),
        is_setting: false,
    });
    Ok(setting_changes(&policies).chain(changes).chain(census_change(&policies)).collect())
}

pub fn too_involved() -> Error {
    Error::machine("these policies are too involved to compare; compare fewer changes at a time")
}

/// Compares two policies to which their boundary adds no rules.
fn diff_as_written(old: &Policy, new: &Policy) -> Bounded<([Policy; 2], Vec<analysis::Change>)> {
    let changes = analysis::diff(old, new, ReadFailures::Included)?;
    Ok(([old.clone(), new.clone()], changes))
}

fn setting_changes([old, new]: &[Policy; 2]) -> impl Iterator<Item = Change> {
    let side = |grant: Grant<'_>, outcome: &str| Side {
        rule: Some(format!("{} {}", grant.setting, grant.value).trim_end().into()),
        outcome: outcome.into(),
    };
    let change = move |change, grant, [old, new]: [&str; 2]| Change {
        change,
        old: side(grant, old),
        new: side(grant, new),
        example: None,
        is_setting: true,
    };
    let added = analysis::newly_granted(old, new).into_iter();
    let removed = analysis::newly_granted(new, old).into_iter();
    let added = added.map(move |grant| change("newly-allowed", grant, ["unset", "set"]));
    added.chain(removed.map(move |grant| change("newly-denied", grant, ["set", "unset"])))
}

/// The comparison of rules takes each census to count the same devices in both.
fn census_change(policies: &[Policy; 2]) -> Option<Change> {
    let mut pairs = policies[0].censuses.iter().zip(&policies[1].censuses);
    let (old, new) = pairs.find(|(old, new)| old.1 != new.1)?;
    let [old, new] = [(&policies[0], old), (&policies[1], new)].map(|(policy, (field, counted))| Side {
        rule: Some(policy.schema.field(*field).name.into()),
        outcome: format!("a census of {}", counted.text(policy.schema)),
    });
    Some(Change { change: "state-changed", old, new, example: None, is_setting: false })
}

fn side(policy: &Policy, source: &Source, effect: &Effect) -> Side {
    let outcome = match (&effect.outcome, effect.cause) {
        (_, Cause::Unreadable(_)) => "drop, for want of a field".into(),
        (Some(outcome), _) => outcome.to_string(),
        (None, _) => "skip".into(),
    };
    Side { rule: effect.cause.rule().map(|index| policy.rules[index].label(source)), outcome }
}

pub fn print(changes: &[Change], indent: &str, out: &mut Output) -> Result<(), Error> {
    let describe = |side: &Side| format!("{} ({})", side.outcome, side.rule.as_deref().unwrap_or("the default"));
    for change in changes {
        out.line(format!(
            "{indent}{}: was {}, now {}",
            change.change.replace('-', " "),
            describe(&change.old),
            describe(&change.new)
        ))?;
        if change.is_setting {
            continue;
        }
        out.line(format!(
            "{indent}  example: {}",
            change.example.as_deref().unwrap_or("none was found, so this may never happen")
        ))?;
    }
    if changes.is_empty() { out.line(format!("{indent}no change in effect")) } else { Ok(()) }
}
