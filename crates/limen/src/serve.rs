//! `limen serve`, and the processes that it starts.

use std::env;
use std::os::unix::process::CommandExt;
use std::process::Command;

use limen_daemon::network::{self, Role};
use limen_daemon::{Config, Entry, Flags, Level};
use limen_network::BackendKind;
use limen_policy::printable;

use crate::failure::Failure;
use crate::output::{Output, aside, to_json};
use crate::{Answer, Outcome};

#[derive(clap::Args)]
#[command(after_help = "Its settings are in /etc/limen/limen.toml, or in the file that LIMEN_CONFIG names.")]
pub struct Options {
    /// Manage the network on this interface, or on this bridge's ports; can be repeated
    #[arg(long, short, value_name = "IF")]
    interface: Vec<String>,
    /// What enforces its policies; by default the first of these that works
    #[arg(long, value_enum)]
    backend: Option<Backend>,
    /// Only read the settings, and the files that they name
    #[arg(long)]
    check: bool,
    /// Enforce the applied policies early in a boot, until the daemon can reach its state and takes over
    #[arg(long, conflicts_with_all = ["interface", "backend", "check"])]
    early: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Backend {
    Bpf,
    #[value(alias = "nft")]
    Nftables,
    Iptables,
}

pub fn run(options: Options, out: &mut Output) -> Outcome {
    let sink = if out.json { |entry: &Entry| aside(&to_json(entry)) } else { log };
    if options.early {
        // A fault in the settings must not leave a boot unguarded. The daemon proper reports it.
        limen_daemon::serve_early(&Config::load_or_last_good().unwrap_or_default(), sink)?;
        return Ok(Answer::Done);
    }
    let flags = Flags {
        interfaces: options.interface,
        backend: options.backend.map(|backend| BackendKind::ALL[backend as usize]),
    };
    if options.check {
        network::check(&Config::load()?.with_flags(flags))?;
        return if out.json {
            out.value(&serde_json::json!({ "ok": true }))
        } else {
            out.line("the settings are sound")
        }
        .map(|()| Answer::Done);
    }
    start_again_lean();
    match limen_daemon::serve(&Config::load_or_last_good()?.with_flags(flags), sink)? {}
}

/// The allocator is set for short commands: it takes huge pages, and keeps what is freed. That doubles a daemon's
/// memory, and can be changed only before a process starts. If this fails, nothing but memory is lost.
fn start_again_lean() {
    if let (None, Ok(program)) = (env::var_os(limen_daemon::LEAN.0), env::current_exe()) {
        let _ = rustix::thread::disable_transparent_huge_pages(true);
        let _ = Command::new(program).args(env::args_os().skip(1)).envs([limen_daemon::LEAN]).exec();
    }
}

fn log(entry: &Entry) {
    let level = match entry.level {
        Level::Info => "",
        Level::Warning => "warning: ",
        Level::Error => "error: ",
    };
    let device = entry.device.map(|device| format!("{device}: ")).unwrap_or_default();
    let url =
        entry.url.iter().filter(|url| !entry.message.contains(*url)).map(|url| format!(" ({url})")).collect::<String>();
    aside(&printable(&format!("{level}{device}{}{url}", entry.message.replace('\n', "; "))));
}

#[derive(clap::Args)]
pub struct Worker {
    role: String,
    user: u32,
    group: u32,
    parent: u32,
}

pub fn work(worker: &Worker) -> Outcome {
    let role = Role::ALL.into_iter().find(|role| role.name() == worker.role);
    let role = role.ok_or_else(|| Failure::Input("only `limen serve` runs this".into()))?;
    Ok(network::work(role, [worker.user, worker.group, worker.parent]).map(|()| Answer::Done)?)
}
