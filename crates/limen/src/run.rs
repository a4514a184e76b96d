//! `limen run`.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::PathBuf;

use limen_policy::printable;
use limen_syscalls::process::{self, Event, Launch, Uses};
use limen_syscalls::{Access, Call, Grant, Profile};
use rustix::io::Errno;
use serde_json::json;

use crate::boundaries::Run;
use crate::input::{self, AnyPolicy};
use crate::output::{Output, fail, note, print_error, to_json};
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
    /// Say which calls, files and ports are denied or logged, once each. This traces the command, which slows it
    #[arg(long)]
    report: bool,
    /// Allow what the policy would deny, and have the kernel log those calls, for `learn --log`
    #[arg(long)]
    monitor: bool,
    #[command(flatten)]
    machine: TargetOptions,
}

fn run(options: &Options, out: &Output) -> Outcome {
    let profile = match input::load_any(&options.policy, &options.machine)? {
        AnyPolicy::Syscalls(profile) => profile,
        other => return Err(other.refuse("`limen run` takes a policy for system calls")),
    };
    let launch = Launch::new(&options.command)?;
    let launch = if options.monitor { launch.under(&profile.monitoring()?)? } else { launch.under(&profile)? };
    if options.monitor {
        note("the policy is only monitored, and what it would deny goes ahead");
    }
    if !options.report {
        launch.exec(fail);
    }
    let mut reporter = Reporter {
        profile: &profile,
        access: profile.access().resolved(),
        uses: Uses::default(),
        reported: HashSet::new(),
        is_monitored: options.monitor,
        json: out.json,
    };
    let ending = process::trace(launch, fail, |event| reporter.observe(&event))?;
    ending.map_or(Ok(Answer::BadInput), |status| process::exit_with(status))
}

struct Reporter<'a> {
    profile: &'a Profile,
    access: Access,
    uses: Uses,
    reported: HashSet<String>,
    is_monitored: bool,
    json: bool,
}

impl Reporter<'_> {
    fn observe(&mut self, event: &Event<'_>) {
        let uses = if self.access.restricts_anything() { self.uses.of(event) } else { Vec::new() };
        match *event {
            Event::Entered { thread, call } => self.call(thread, call),
            Event::Returned { thread, result, .. } if self.is_monitored || result.is_err_and(is_landlocks) => {
                let is_made = |needs: &Grant| !self.is_monitored || result.is_ok() || matches!(needs, Grant::Port(..));
                let needs: Vec<_> = uses.iter().map(|used| used.needs()).filter(is_made).collect();
                for needs in needs {
                    self.access(thread, &needs);
                }
            }
            _ => {}
        }
    }

    fn is_new(&mut self, key: String) -> bool {
        if self.reported.len() == MAX_REMEMBERED {
            self.reported.clear();
        }
        self.reported.insert(key)
    }

    fn denied(&self) -> &'static str {
        if self.is_monitored { "would deny" } else { "denied" }
    }

    fn call(&mut self, thread: u32, call: &Call) {
        let (action, rule) = self.profile.decide(call);
        if action == limen_policy::Action::ALLOW {
            return;
        }
        let choices = call.choices();
        if !self.is_new(format!("{} {} {rule:?} {choices:?}", call.arch, call.number)) {
            return;
        }
        print_error(&if self.json {
            to_json(&json!({
                "thread": thread, "name": call.name(), "abi": call.abi().map(|abi| abi.name()), "nr": call.number,
                "args": call.arguments, "condition": choices, "action": action.to_string(), "rule": rule,
            }))
        } else {
            let (what, call) = (if action.permits { "logged" } else { self.denied() }, call.as_read());
            let choices = choices.map(|choices| format!(", with {choices}")).unwrap_or_default();
            format!("limen: {what} {call}{choices}: {action} ({})", printable(rule.as_deref().unwrap_or("the default")))
        });
    }

    fn access(&mut self, thread: u32, needs: &Grant) {
        if self.access.allows(needs) || !self.is_new(needs.to_string()) {
            return;
        }
        print_error(&if self.json {
            to_json(&json!({ "thread": thread, "access": needs.to_string(), "action": "errno EACCES" }))
        } else {
            format!("limen: {} {}: no statement grants it", self.denied(), printable(&needs.to_string()))
        });
    }
}

fn is_landlocks(errno: u16) -> bool {
    [Errno::ACCESS, Errno::XDEV].contains(&Errno::from_raw_os_error(errno.into()))
}
