//! The command line. Each verb has a file, and this is the only crate that prints.
//!
//! The verbs that boundaries share are listed here. [`boundaries`] registers each boundary, with its own verbs.

mod announce;
mod apply;
mod approve;
#[cfg(feature = "peripherals")]
mod attached;
#[cfg(feature = "dma")]
mod audit;
mod backup;
mod boundaries;
mod check;
mod compile;
mod confine;
#[cfg(feature = "peripherals")]
mod confirm;
mod daemon;
mod decide;
#[cfg(feature = "peripherals")]
mod decisions;
mod demo;
mod destination;
mod devices;
mod diff;
#[cfg(feature = "programs")]
mod disassemble;
#[cfg(feature = "dma")]
mod dma;
mod fields;
#[cfg(feature = "sockets")]
mod filter;
mod fmt;
mod history;
mod input;
mod learn;
#[cfg(feature = "sockets")]
#[allow(unsafe_code)]
mod libpcap;
mod login;
mod managed;
#[cfg(feature = "workstation")]
mod manual;
#[cfg(feature = "programs")]
mod native;
#[cfg(feature = "peripherals")]
mod notify;
mod output;
mod portrait;
mod reload;
mod remove;
mod restore;
#[cfg(feature = "syscalls")]
mod review;
#[cfg(feature = "syscalls")]
mod run;
mod serve;
#[cfg(feature = "peripherals")]
mod setup;
mod show;
mod sign;
#[cfg(feature = "sockets")]
mod sockets;
#[cfg(feature = "peripherals")]
mod start;
mod status;
mod suggestions;
mod target;
mod test;
#[cfg(feature = "programs")]
mod verify;
mod versions;
mod watch;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Arg, ArgMatches, CommandFactory};
use limen_error::Error;

use crate::boundaries::{LEFT_OUT, Run, VERB_ORDER, Verbs};
use crate::output::Output;

/// Reading and compiling policies is mostly small allocations. A router's flash has no room for a second allocator.
#[cfg(feature = "workstation")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const EXIT_STATUS: &str = "Exit status: 0 done, 1 the answer is no, 2 bad input or usage, 3 this machine cannot do it.";

/// A firewall for what a Linux machine cannot trust.
///
/// A POLICY is a file in Limen's language, a MUD file (RFC 8520), an OCI or Firecracker seccomp
/// profile, a systemd unit, a minijail policy, USBGuard's rules or settings, an LBM filter or
/// `usbtables` commands, whatever it is called.
#[derive(clap::Parser)]
#[command(version, after_help = EXIT_STATUS, subcommand_required = true, arg_required_else_help = true)]
struct GlobalOptions {
    /// Report in JSON
    #[arg(long, global = true, display_order = 100)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Verb {
    /// Find errors, and rules that are dead, shadowed or in conflict
    Check(check::Options),
    /// Print a policy in Limen's language
    Show(show::Options),
    /// Tidy policies that are in Limen's language, and keep their comments
    Fmt(fmt::Options),
    /// Say what a new version of a policy allows or denies that the old did not
    Diff(diff::Options),
    /// Replay a capture through a policy, or ask whether a device would be let in
    Test(test::Options),
    /// Print the least policy that allows what a device or a command was seen to do
    Learn(learn::Options),
    /// Compile a policy to a seccomp filter or an eBPF program, which a proved checker has passed, or to another tool's rules
    Compile(compile::Options),
    /// Prove that any compiler's program matches a policy, or show an input on which it does not
    #[cfg(feature = "programs")]
    Verify(verify::Options),
    /// Enforce a policy on a network's devices, or on peripherals
    Apply(apply::Options),
    /// Lift policies
    Remove(remove::Options),
    /// Write the settings, the stored policies and the history to one file, for `restore`
    Backup(backup::Options),
    /// Have the daemon take up changed settings and files: all of them, or none
    Reload,
    /// Show what is in force, with its counters
    Status(status::Options),
    /// Show drops as they happen
    Watch(watch::Options),
    /// Show past flows, drops, plug-ins and decisions, with their times
    History(history::Options),
    /// List the devices that are plugged in or on the managed network, and what each is allowed
    Devices(devices::Options),
    /// Let a device on the network reach a peer, or let one USB, PCI or Thunderbolt device in
    Allow(decide::Options),
    /// Keep a device on the network from a peer, or keep one USB, PCI or Thunderbolt device out
    Block(decide::Options),
    /// Leave one peripheral to the policies again, or drop all that is known of a device on the network
    Forget(devices::Which),
    /// Run the daemon, which confines devices as they join the network or are plugged in
    Serve(serve::Options),
    /// List the fields that rules can test
    Fields(fields::Options),
    /// Print the script with which a shell completes these commands
    #[cfg(feature = "workstation")]
    Completions { shell: clap_complete::Shell },
    /// Write the manual pages into a directory
    #[cfg(feature = "workstation")]
    #[command(hide = true)]
    Man { directory: std::path::PathBuf },
}

impl Run for Verb {
    fn run(self, out: &mut Output) -> Outcome {
        match self {
            Self::Check(options) => check::run(&options, out),
            Self::Show(options) => show::run(&options, out),
            Self::Fmt(options) => fmt::run(&options, out),
            Self::Diff(options) => diff::run(&options, out),
            Self::Test(options) => test::run(&options, out),
            Self::Learn(options) => learn::run(&options, out),
            Self::Compile(options) => compile::run(&options, out),
            #[cfg(feature = "programs")]
            Self::Verify(options) => verify::run(&options, out),
            Self::Apply(options) => apply::run(options, out),
            Self::Remove(options) => remove::run(options, out),
            Self::Backup(options) => backup::run(&options, out),
            Self::Reload => reload::run(out),
            Self::Status(options) => status::run(&options, out),
            Self::Watch(options) => watch::run(&options, out),
            Self::History(options) => history::run(&options, out),
            Self::Devices(options) => devices::run(&options, out),
            Self::Allow(options) => decide::run(true, options, out),
            Self::Block(options) => decide::run(false, options, out),
            Self::Forget(which) => devices::forget(which, out),
            Self::Serve(options) => serve::run(options, out),
            Self::Fields(options) => fields::run(&options, out),
            #[cfg(feature = "workstation")]
            Self::Completions { shell } => manual::completions(shell),
            #[cfg(feature = "workstation")]
            Self::Man { directory } => manual::pages(&directory),
        }
    }
}

/// What a verb that ran to its end has to say in its exit status.
#[derive(Clone, Copy)]
enum Answer {
    Done = 0,
    No = 1,
    BadInput = 2,
    #[cfg(feature = "programs")]
    Cannot = 3,
}

type Outcome = Result<Answer, Error>;

fn verbs() -> impl Iterator<Item = Verbs> {
    std::iter::once(Verbs::of::<Verb>()).chain(boundaries::ALL.iter().filter_map(|boundary| boundary.verbs))
}

/// The whole command line: the shared verbs and every boundary's, in the order of `--help`.
fn command() -> clap::Command {
    let mut unordered = clap::Command::new("limen");
    for verbs in verbs() {
        unordered = (verbs.add_to)(unordered);
    }
    let mut subcommands: Vec<_> = unordered.get_subcommands_mut().map(std::mem::take).collect();
    for name in VERB_ORDER {
        if subcommands.iter().all(|verb| verb.get_name() != *name) {
            subcommands.push(left_out_verb(name));
        }
    }
    subcommands.sort_by_key(|verb| VERB_ORDER.iter().position(|name| *name == verb.get_name()).unwrap_or(usize::MAX));
    let ordered = subcommands.into_iter().enumerate().map(|(place, verb)| verb.display_order(place));
    GlobalOptions::command().subcommands(ordered)
}

/// A hidden verb that takes any arguments, so that the user hears why it cannot run.
fn left_out_verb(name: &'static str) -> clap::Command {
    let anything =
        Arg::new("arguments").num_args(0..).allow_hyphen_values(true).value_parser(clap::value_parser!(OsString));
    clap::Command::new(name).hide(true).disable_help_flag(true).arg(anything)
}

fn run(matches: &ArgMatches, out: &mut Output) -> Outcome {
    let name = matches.subcommand_name().expect("a verb is required");
    match verbs().find(|verbs| (verbs.has)(name)) {
        Some(verbs) => (verbs.run)(matches, out),
        None => Err(Error::machine(LEFT_OUT)),
    }
}

fn main() -> ExitCode {
    let matches = command().get_matches();
    let mut output = Output::new(matches.get_flag("json"));
    let outcome = run(&matches, &mut output);
    match (outcome, output.flush()) {
        (Ok(answer), Ok(())) => ExitCode::from(answer as u8),
        (Err(error), _) | (_, Err(error)) => ExitCode::from(output::report(&error)),
    }
}
