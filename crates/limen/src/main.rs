//! The command line. Each verb has a file, and this is the only crate that prints.

mod apply;
mod check;
mod demo;
mod diff;
mod failure;
mod fields;
mod input;
mod output;
mod remove;
mod show;
mod status;
mod test;
mod watch;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use failure::Failure;
use output::Output;

/// Reading and compiling policies is mostly small allocations.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const EXIT_STATUS: &str = "Exit status: 0 done, 1 the answer is no, 2 bad input or usage, 3 this machine cannot do it.";

/// A firewall for what a Linux machine cannot trust.
///
/// A POLICY is a MUD file (RFC 8520) or a file in Limen's language, whatever it is called.
#[derive(Parser)]
#[command(version, after_help = EXIT_STATUS)]
struct Command {
    #[command(subcommand)]
    verb: Verb,
    /// Report in JSON
    #[arg(long, global = true, display_order = 100)]
    json: bool,
}

#[derive(Subcommand)]
enum Verb {
    /// Find errors, and rules that are dead, shadowed or in conflict
    Check(check::Options),
    /// Print a policy in Limen's language
    Show(show::Options),
    /// Say what a new version of a policy allows or denies that the old did not
    Diff(diff::Options),
    /// Replay a capture through a policy
    Test(test::Options),
    /// Confine devices, in the kernel
    Apply(apply::Options),
    /// Lift policies
    Remove(remove::Options),
    /// Show what is in force, with its counters
    Status(status::Options),
    /// Show drops as they happen
    Watch(watch::Options),
    /// List the fields that rules can test
    Fields,
    /// Confine a device in a network made for the purpose
    Demo,
}

/// What a verb that ran to its end has to say in its exit status.
#[derive(Clone, Copy)]
enum Answer {
    Done = 0,
    No = 1,
    BadInput = 2,
}

type Outcome = Result<Answer, Failure>;

fn main() -> ExitCode {
    let command = Command::parse();
    let mut output = Output::new(command.json);
    let out = &mut output;
    let outcome = match command.verb {
        Verb::Check(options) => check::run(&options, out),
        Verb::Show(options) => show::run(&options, out),
        Verb::Diff(options) => diff::run(&options, out),
        Verb::Test(options) => test::run(options, out),
        Verb::Apply(options) => apply::run(options, out),
        Verb::Remove(options) => remove::run(options, out),
        Verb::Status(options) => status::run(&options, out),
        Verb::Watch(options) => watch::run(&options, out),
        Verb::Fields => fields::run(out),
        Verb::Demo => demo::run(out),
    };
    let flushed = output.flush();
    outcome.and_then(|answer| flushed.map(|()| answer)).map_or_else(Failure::report, |answer| (answer as u8).into())
}
