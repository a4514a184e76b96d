//! `limen serve`, and the processes that it starts.

use std::env;
use std::os::unix::process::CommandExt;
use std::process::Command;

use limen_daemon::worker::{LEAN, User};
use limen_daemon::{Event, Level, Service, alerts};
use limen_datapath::BackendKind;
use limen_error::Error;
use limen_gateway::{Flags, Role};
use limen_policy::printable;

use crate::output::{Output, print_error, to_json};
use crate::{Answer, Outcome, daemon};

/// The worker that posts to a webhook needs just the system calls of the one that fetches MUD files.
const WEBHOOK_POLICY: &str = concat!(
    include_str!("../../gateway/src/workers/worker.limen"),
    include_str!("../../gateway/src/workers/fetcher.limen")
);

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
pub enum Backend {
    Bpf,
    #[value(alias = "nft")]
    Nftables,
    Iptables,
}

impl From<Backend> for BackendKind {
    fn from(backend: Backend) -> Self {
        match backend {
            Backend::Bpf => Self::Bpf,
            Backend::Nftables => Self::Nftables,
            Backend::Iptables => Self::Iptables,
        }
    }
}

pub fn run(options: Options, out: &mut Output) -> Outcome {
    let sink = if out.json { |event: &Event| print_error(&to_json(event)) } else { log };
    let mut config = daemon::load_config();
    if options.early {
        return limen_daemon::serve_early(&config, &daemon::services(), sink).map(|()| Answer::Done);
    }
    let flags = Flags { interfaces: options.interface, backend: options.backend.map(Into::into) };
    config.flags.insert(limen_gateway::Manager::NAME.into(), serde_json::json!(flags));
    if options.check {
        limen_daemon::check(&config, &daemon::services())?;
        if out.json {
            out.value(&serde_json::json!({ "ok": true }))?;
        } else {
            out.line("the settings are sound")?;
        }
        return Ok(Answer::Done);
    }
    start_again_lean();
    match limen_daemon::serve(&config, &daemon::services(), sink)? {}
}

/// The allocator is set for short commands: it takes huge pages, and keeps what is freed. That doubles a daemon's
/// memory, and can be changed only before a process starts. If this fails, nothing but memory is lost.
fn start_again_lean() {
    if let (None, Ok(program)) = (env::var_os(LEAN.0), env::current_exe()) {
        let _ = rustix::thread::disable_transparent_huge_pages(true);
        let _ = Command::new(program).args(env::args_os().skip(1)).envs([LEAN]).exec();
    }
}

fn log(event: &Event) {
    let level = match event.level {
        Level::Info => "",
        Level::Warning => "warning: ",
        Level::Error => "error: ",
    };
    let device = event.device.as_ref().map(|device| format!("{device}: ")).unwrap_or_default();
    let url = event.url.as_ref().filter(|url| !event.message.contains(*url));
    let url = url.map(|url| format!(" ({url})")).unwrap_or_default();
    print_error(&printable(&format!("{level}{device}{}{url}", event.message)));
}

#[derive(clap::Args)]
pub struct Worker {
    role: String,
    user: u32,
    group: u32,
    parent: u32,
}

pub fn work(worker: &Worker) -> Outcome {
    let user = User { id: worker.user, group: worker.group };
    if worker.role == alerts::WEBHOOK_ROLE {
        let confine = || Ok(limen_syscalls::confine_worker(WEBHOOK_POLICY)?);
        return alerts::post_as_worker(user, worker.parent, confine).map(|()| Answer::Done);
    }
    let role = Role::ALL.into_iter().find(|role| role.name() == worker.role);
    let role = role.ok_or_else(|| Error::input("only `limen serve` runs this"))?;
    limen_gateway::work(role, user, worker.parent, limen_page::run).map(|()| Answer::Done)
}
