//! The command line. Each verb has a file, and this is the only crate that prints.

mod announce;
mod apply;
mod approve;
mod audit;
mod check;
mod compile;
mod confirm;
mod daemon;
mod demo;
mod destination;
mod devices;
mod diff;
mod disassemble;
mod dma;
mod fields;
mod filter;
mod fmt;
mod input;
mod learn;
mod managed;
mod manual;
mod native;
mod netfilter;
mod notify;
mod output;
mod reload;
mod remove;
mod restore;
mod run;
mod serve;
mod show;
mod sign;
mod sockets;
mod status;
mod target;
mod test;
mod verify;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use limen_error::Error;
use output::Output;

/// Reading and compiling policies is mostly small allocations. A router's flash has no room for a second allocator.
#[cfg(feature = "workstation")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// False in the build for routers. A constant rather than `cfg`, so that both builds are checked at once: the
/// linker drops what it rules out.
const WORKSTATION: bool = cfg!(feature = "workstation");
const ONLY_NETWORK: &str = "this build guards only the network";

const EXIT_STATUS: &str = "Exit status: 0 done, 1 the answer is no, 2 bad input or usage, 3 this machine cannot do it.";

/// A firewall for what a Linux machine cannot trust.
///
/// A POLICY is a file in Limen's language, a MUD file (RFC 8520), an OCI or Firecracker seccomp
/// profile, a systemd unit, USBGuard's rules or settings, an LBM filter or `usbtables` commands,
/// whatever it is called.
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
    /// Tidy policies that are in Limen's language, and keep their comments
    Fmt(fmt::Options),
    /// Say what a new version of a policy allows or denies that the old did not
    Diff(diff::Options),
    /// Replay a capture through a policy, or ask whether a device would be let in
    Test(test::Options),
    /// Print the least policy that allows what a device or a command was seen to do
    Learn(learn::Options),
    /// Compile a policy to a seccomp filter or an eBPF program, which a proved checker has passed, or to netfilter rules
    Compile(compile::Options),
    /// Prove that any compiler's program matches a policy, or show an input on which it does not
    #[command(hide = !WORKSTATION)]
    Verify(verify::Options),
    /// Run a command under a policy for system calls
    #[command(hide = !WORKSTATION)]
    Run(run::Options),
    /// Enforce a policy on a network's devices, or on peripherals
    Apply(apply::Options),
    /// Keep the change that `apply --confirm` made
    #[command(hide = !WORKSTATION)]
    Confirm,
    /// Lift policies
    Remove(remove::Options),
    /// Put back the applied policies that the kernel lacks; the daemon does so by itself
    Restore,
    /// Have the daemon take up changed settings and files: all of them, or none
    Reload,
    /// Show what is in force, with its counters
    Status(status::Options),
    /// Show drops as they happen
    Watch(watch::Options),
    /// List the devices that are plugged in or on the managed network, and what each is allowed
    Devices,
    /// Let one USB, PCI or Thunderbolt device in, whatever the policies say
    #[command(hide = !WORKSTATION)]
    Allow(devices::Options),
    /// Keep one USB, PCI or Thunderbolt device out, whatever the policies say
    #[command(hide = !WORKSTATION)]
    Block(devices::Options),
    /// Leave one attached device to the policies again, or drop all that is known of a device on the network
    Forget(devices::Which),
    /// Show the MUD files that wait for approval, or approve one
    Approve(approve::Options),
    /// Cut devices on the managed network off
    Quarantine(managed::Quarantine),
    /// Fetch devices' MUD files again now
    Refresh(managed::Refresh),
    /// Tell the daemon a device's MUD URL, the certificate that has it, or its static address
    Announce(announce::Options),
    /// Tell the daemon of a lease, as dnsmasq's --dhcp-script
    Dnsmasq(announce::Hook),
    /// Sign a MUD file
    Sign(sign::Options),
    /// Run the daemon, which confines devices as they join the network or are plugged in
    Serve(serve::Options),
    #[command(hide = true)]
    Worker(serve::Worker),
    /// In a desktop session: show each blocked device, and offer to allow it
    #[command(hide = !WORKSTATION)]
    Notify,
    /// Select a capture's frames with classic BPF, through the proved JIT
    #[command(hide = !WORKSTATION)]
    Filter(filter::Options),
    /// List the TCP and UDP sockets that an expression selects
    #[command(hide = !WORKSTATION)]
    Sockets(sockets::Options),
    /// Say which devices can reach which memory, what else is open, and what to change
    #[command(hide = !WORKSTATION)]
    Audit(audit::Options),
    /// Protect memory from a device that does DMA
    #[command(subcommand, hide = !WORKSTATION)]
    Dma(dma::Verb),
    /// List the fields that rules can test
    Fields(fields::Options),
    /// Confine a device in a network made for the purpose
    Demo,
    /// Print the script with which a shell completes these commands
    #[command(hide = !WORKSTATION)]
    Completions { shell: clap_complete::Shell },
    /// Write the manual pages into a directory
    #[command(hide = true)]
    Man { directory: PathBuf },
}

/// What a verb that ran to its end has to say in its exit status.
#[derive(Clone, Copy)]
enum Answer {
    Done = 0,
    No = 1,
    BadInput = 2,
    Cannot = 3,
}

type Outcome = Result<Answer, Error>;

fn main() -> ExitCode {
    let command = Command::parse();
    let mut output = Output::new(command.json);
    let out = &mut output;
    let outcome = match command.verb {
        Verb::Check(options) => check::run(&options, out),
        Verb::Show(options) => show::run(&options, out),
        Verb::Fmt(options) => fmt::run(&options, out),
        Verb::Diff(options) => diff::run(&options, out),
        Verb::Test(options) => test::run(&options, out),
        Verb::Learn(options) => learn::run(&options, out),
        Verb::Compile(options) => compile::run(&options, out),
        Verb::Apply(options) => apply::run(options, out),
        Verb::Remove(options) => remove::run(options, out),
        Verb::Restore => restore::run(out),
        Verb::Reload => reload::run(out),
        Verb::Status(options) => status::run(&options, out),
        Verb::Watch(options) => watch::run(&options, out),
        Verb::Devices => devices::list(out),
        Verb::Forget(which) => devices::forget(which, out),
        Verb::Approve(options) => approve::run(&options, out),
        Verb::Quarantine(options) => managed::quarantine(options, out),
        Verb::Refresh(options) => managed::refresh(options, out),
        Verb::Announce(options) => announce::run(options, out),
        Verb::Dnsmasq(hook) => announce::relay(&hook),
        Verb::Sign(options) => sign::run(&options, out),
        Verb::Serve(options) => serve::run(options, out),
        Verb::Worker(worker) => serve::work(&worker),
        Verb::Fields(options) => fields::run(&options, out),
        Verb::Demo => demo::run(out),
        _ if !WORKSTATION => Err(Error::machine(ONLY_NETWORK)),
        Verb::Verify(options) => verify::run(&options, out),
        Verb::Run(options) => run::run(&options, out),
        Verb::Confirm => confirm::run(out),
        Verb::Allow(options) => devices::decide(options.which, Some(true), options.always, out),
        Verb::Block(options) => devices::decide(options.which, Some(false), options.always, out),
        Verb::Notify => notify::run(),
        Verb::Filter(options) => filter::run(&options, out),
        Verb::Sockets(options) => sockets::run(&options, out),
        Verb::Audit(options) => audit::run(&options, out),
        Verb::Dma(verb) => dma::run(verb, out),
        Verb::Completions { shell } => manual::completions(shell),
        Verb::Man { directory } => manual::pages(&directory),
    };
    let flushed = output.flush();
    outcome
        .and_then(|answer| flushed.map(|()| answer))
        .map_or_else(|error| output::report(&error), |answer| answer as u8)
        .into()
}
