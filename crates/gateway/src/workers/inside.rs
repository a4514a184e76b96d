//! How a worker starts.

use std::io;
use std::net::TcpListener;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use limen_daemon::worker::{User, drop_privileges, receive, send};
use limen_datapath::Samples;
use limen_error::{Result, cannot};
use limen_trust::Credentials;

use super::{compiler, fetcher, learner, listener};

/// The cap on the memory of each worker but a compiler.
const MAX_MEMORY_BYTES: u64 = 512 << 20;
/// The largest policies need more, so a compiler may have a quarter of the machine's memory, up to this.
const MAX_COMPILER_BYTES: u64 = 2 << 30;
/// The proved checker reserves a stack for the worst case, and uses little of it. The kernel's limit counts it all, so
/// the pool also watches what a compiler really uses.
const MAX_STACK_BYTES: u64 = 9 << 28;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Listener,
    Learner,
    Fetcher,
    Compiler,
    Page,
    Certificate,
}

impl Role {
    pub const ALL: [Self; 6] =
        [Self::Listener, Self::Learner, Self::Fetcher, Self::Compiler, Self::Page, Self::Certificate];

    pub fn name(self) -> &'static str {
        match self {
            Self::Listener => "listener",
            Self::Learner => "learner",
            Self::Fetcher => "fetcher",
            Self::Compiler => "compiler",
            Self::Page => "page",
            Self::Certificate => crate::certificate::ROLE,
        }
    }

    pub fn max_memory_bytes(self) -> u64 {
        if self != Self::Compiler {
            return MAX_MEMORY_BYTES;
        }
        let machine = rustix::system::sysinfo();
        (machine.totalram * u64::from(machine.mem_unit) / 4).clamp(MAX_MEMORY_BYTES, MAX_COMPILER_BYTES)
    }

    /// The system calls that it may make besides those of every worker.
    fn policy(self) -> &'static str {
        match self {
            Self::Listener => include_str!("listener.limen"),
            Self::Learner => include_str!("learner.limen"),
            Self::Fetcher => include_str!("fetcher.limen"),
            Self::Page => include_str!("page.limen"),
            Self::Compiler | Self::Certificate => "",
        }
    }
}

/// What `limen worker` runs, while it has only one thread. It returns when its manager has gone.
pub fn work(role: Role, user: User, parent: u32, page: fn(&TcpListener, UnixStream) -> Option<()>) -> Result<()> {
    let reserved = if role == Role::Compiler { MAX_STACK_BYTES } else { 0 };
    drop_privileges(user, parent, role.max_memory_bytes() + reserved)?;
    let input = io::stdin().as_fd().try_clone_to_owned().map_err(cannot("copy a descriptor"))?;
    let output = io::stdout().as_fd().try_clone_to_owned().map_err(cannot("copy a descriptor"))?;
    // Finding the size of a page takes calls that the filter denies.
    let samples = (role == Role::Learner).then(|| Samples::open(&input)).transpose()?;
    limen_syscalls::confine_worker(&[include_str!("worker.limen"), role.policy()].concat())?;
    match role {
        Role::Listener => listener::run(&input),
        Role::Learner => samples.and_then(|samples| learner::run(samples, output.into())),
        Role::Fetcher => fetcher::run(),
        Role::Compiler => compiler::run(),
        Role::Page => page(&input.into(), output.into()),
        Role::Certificate => certificate(),
    };
    Ok(())
}

fn certificate() -> Option<()> {
    let file = STANDARD.decode(receive::<String>(&mut io::stdin().lock(), u64::MAX)?).ok()?;
    send(io::stdout(), &Credentials::read(&file).map_err(|error| error.to_string())).ok()
}
