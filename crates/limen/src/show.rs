//! `limen show`.

use std::path::PathBuf;

use limen_network::builtin;
use serde_json::json;

use crate::input::{self, AnyPolicy};
use crate::output::Output;
use crate::target::TargetOptions;
use crate::{Answer, Outcome};

#[derive(clap::Args)]
pub struct Options {
    policy: PathBuf,
    /// Include the built-in rules that every network policy gets
    #[arg(long)]
    effective: bool,
    #[command(flatten)]
    machine: TargetOptions,
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let policy = match input::load_for_review(&options.policy, &options.machine)? {
        AnyPolicy::Network(loaded) if options.effective => builtin::effective(&loaded.policy),
        AnyPolicy::Network(loaded) | AnyPolicy::Other { loaded, .. } => loaded.policy,
        #[cfg(feature = "syscalls")]
        AnyPolicy::Syscalls(profile) => profile.policy().clone(),
        #[cfg(feature = "peripherals")]
        AnyPolicy::Peripherals(rules) => rules.policy,
    };
    if !out.json {
        out.lines(policy.to_string().lines())?;
        return Ok(Answer::Done);
    }
    let rules = policy.rules.iter().map(|rule| {
        let limits: Vec<_> = rule.outcome.limits.iter().map(ToString::to_string).collect();
        json!({
            "name": rule.name, "action": rule.outcome.action.to_string(), "limits": limits,
            "condition": rule.condition.text(policy.schema), "text": rule.text(policy.schema),
        })
    });
    let kinds = policy.schema.boundary.kinds.iter().zip(&policy.defaults);
    let defaults: serde_json::Value =
        kinds.filter_map(|(kind, action)| Some((*kind, action.as_ref()?.to_string()))).collect();
    let mut actions = policy.defaults.iter().flatten();
    out.value(&json!({
        "policy": policy.schema.boundary.name,
        "settings": policy.settings,
        "default": actions.next().filter(|&first| actions.all(|other| other == first)).map(ToString::to_string),
        "defaults": defaults,
        "rules": rules.collect::<Vec<_>>(),
        "text": policy.to_string(),
    }))?;
    Ok(Answer::Done)
}
