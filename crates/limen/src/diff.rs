//! `limen diff`.

use std::path::PathBuf;

use limen_network::advice;
use limen_policy::analysis::Effect;
use limen_policy::{Cause, Policy, Source};
use serde::Serialize;

use crate::failure::Failure;
use crate::output::Output;
use crate::{Answer, Outcome, input};

#[derive(clap::Args)]
pub struct Options {
    old: PathBuf,
    new: PathBuf,
}

#[derive(Serialize)]
struct Change {
    /// `newly-allowed`, `newly-denied` or `limits-changed`.
    change: &'static str,
    old: Side,
    new: Side,
    example: Option<String>,
}

#[derive(Serialize)]
struct Side {
    /// `None` for the default.
    rule: Option<String>,
    outcome: String,
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let (old, new) = (input::load(&options.old)?.warned(), input::load(&options.new)?.warned());
    let too_large =
        |_| Failure::Machine("these policies are too involved to compare; compare fewer changes at a time".into());
    let (policies, found) = advice::diff(&old.policy, &new.policy).map_err(too_large)?;
    let changes = found.iter().map(|change| Change {
        change: match (change.old.permits(), change.new.permits()) {
            (false, true) => "newly-allowed",
            (true, false) => "newly-denied",
            _ => "limits-changed",
        },
        old: side(&policies[0], &old.source, &change.old),
        new: side(&policies[1], &new.source, &change.new),
        example: change.example.as_ref().map(ToString::to_string),
    });
    let changes: Vec<_> = changes.collect();
    if out.json {
        out.value(&serde_json::json!({ "same": changes.is_empty(), "changes": changes }))?;
    } else {
        print(&changes, out)?;
    }
    Ok(if changes.is_empty() { Answer::Done } else { Answer::No })
}

fn side(policy: &Policy, source: &Source, effect: &Effect) -> Side {
    let outcome = match (&effect.outcome, effect.cause) {
        (_, Cause::Unreadable(_)) => "drop, for want of a field".into(),
        (Some(outcome), _) => outcome.to_string(),
        (None, _) => "skip".into(),
    };
    Side { rule: effect.cause.rule().map(|index| policy.rules[index].label(source)), outcome }
}

fn print(changes: &[Change], out: &mut Output) -> Result<(), Failure> {
    let describe = |side: &Side| format!("{} ({})", side.outcome, side.rule.as_deref().unwrap_or("the default"));
    for change in changes {
        out.line(format!(
            "{}: was {}, now {}",
            change.change.replace('-', " "),
            describe(&change.old),
            describe(&change.new)
        ))?;
        out.line(format!(
            "  example: {}",
            change.example.as_deref().unwrap_or("none was found, so this may never happen")
        ))?;
    }
    if changes.is_empty() { out.line("no change in effect") } else { Ok(()) }
}
