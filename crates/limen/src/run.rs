//! `limen run`.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::PathBuf;

use limen_policy::printable;
use limen_syscalls::process::{self, Launch};
use serde_json::json;

use crate::boundaries::Run;
use crate::input::{self, AnyPolicy};
use crate::output::{Output, fail, print_error, to_json};
use crate::target::TargetOptions;
use crate::{Answer, Outcome};

/// The most distinct denials that are remembered, so as not to repeat them.
const MAX_REMEMBERED: usize = 10_000;

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Run a command under a policy for system calls
    Run(Options),
}

impl Run for Verb {
    fn run(self, out: &mut Output) -> Outcome {
        let Self::Run(options) = self;
        run(&options, out)
    }
}

#[derive(clap::Args)]
pub struct Options {
    policy: PathBuf,
    /// The command, and its arguments
    #[arg(required = true, last = true)]
    command: Vec<OsString>,
    /// Say which calls are denied, once each. This traces the command, which slows it
    #[arg(long)]
    report: bool,
    #[command(flatten)]
    machine: TargetOptions,
}

fn run(options: &Options, out: &Output) -> Outcome {
    let profile = match input::load_any(&options.policy, &options.machine)? {
        AnyPolicy::Syscalls(profile) => profile,
        other => return Err(other.refuse("`limen run` takes a policy for system calls")),
    };
    let launch = Launch::new(&options.command)?.under(&profile)?;
    if !options.report {
        launch.exec(fail);
    }
    let mut reported = HashSet::new();
    let ending = process::trace(launch, fail, |thread, call| {
        let (action, rule) = profile.decide(call);
        if reported.len() == MAX_REMEMBERED {
            reported.clear();
        }
        if action.permits || !reported.insert((call.arch, call.number, rule.clone())) {
            return;
        }
        print_error(&if out.json {
            to_json(&json!({
                "thread": thread, "name": call.name(), "abi": call.abi().map(|abi| abi.name()), "nr": call.number,
                "args": call.arguments, "action": action.to_string(), "rule": rule,
            }))
        } else {
            let call = limen_syscalls::Call { pointer: 0, ..*call };
            format!("limen: denied {call}: {action} ({})", printable(rule.as_deref().unwrap_or("the default")))
        });
    })?;
    ending.map_or(Ok(Answer::BadInput), |status| process::exit_with(status))
}
