//! `limen show`.

use std::path::PathBuf;

use limen_network::builtin;
use serde_json::json;

use crate::output::Output;
use crate::{Answer, Outcome, input};

#[derive(clap::Args)]
pub struct Options {
    policy: PathBuf,
    /// Include the built-in rules that every network policy gets
    #[arg(long)]
    effective: bool,
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let written = input::load(&options.policy)?.warned().policy;
    let policy = if options.effective { builtin::effective(&written) } else { written };
    if !out.json {
        return policy.to_string().lines().try_for_each(|line| out.line(line)).map(|()| Answer::Done);
    }
    let rules = policy.rules.iter().map(|rule| {
        let limits: Vec<_> = rule.outcome.limits.iter().map(ToString::to_string).collect();
        json!({ "name": rule.name, "action": rule.outcome.action.name, "limits": limits, "condition": rule.condition.text(policy.schema) })
    });
    out.value(&json!({
        "policy": policy.schema.boundary.name,
        "settings": policy.settings,
        "default": policy.defaults[0].map(|action| action.name),
        "rules": rules.collect::<Vec<_>>(),
        "text": policy.to_string(),
    }))?;
    Ok(Answer::Done)
}
