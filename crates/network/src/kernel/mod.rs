//! The datapath in the kernel: [`apply`], [`remove`], [`status`] and [`Watcher`], and
//! [`Detached`] to run it on frames that go nowhere.
//!
//! There are no files. The programs stay because they are attached, and each device's tables end
//! with a record of what was applied, so what is reported and what is enforced cannot differ.
//! Each network namespace has its own datapath.

mod apply;
mod binder;
mod bypass;
mod datapath;
mod detached;
mod hooks;
mod install;
mod interfaces;
mod kept;
mod lan;
mod record;
mod status;
mod store;
#[allow(unsafe_code)]
mod tap;
mod watch;

use std::io::ErrorKind;

pub use apply::{Application, Applied, Removal, Removed, apply, remove};
pub(crate) use apply::{holders, is_intact};
pub(crate) use binder::Binder;
pub use bypass::{Bypass, bypasses};
pub use detached::Detached;
pub use hooks::Hook;
pub use interfaces::discover_site;
pub use kept::Kept;
pub use lan::{Lan, Monitor, News};
pub use status::{DeviceStatus, InterfaceStatus, NameStatus, PolicyStatus, Status, status};
pub use tap::{Tap, Traffic};
pub use watch::{Drop, Watcher};

use crate::Refusal;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Policy(#[from] Refusal),
    /// What was asked for makes no sense here.
    #[error("{0}")]
    Request(String),
    #[error("{0}\n{remedy}", remedy = remedy(.0))]
    Machine(#[from] limen_linux::bpf::Error),
    /// nftables or iptables failed. With the remedy.
    #[error("{0}")]
    Tool(String),
}

pub type Result<T> = std::result::Result<T, Error>;

fn remedy(error: &limen_linux::bpf::Error) -> &'static str {
    match error.cause.kind() {
        ErrorKind::PermissionDenied if error.log.is_empty() => "run as root",
        ErrorKind::OutOfMemory => "free some memory, or apply fewer devices",
        ErrorKind::AlreadyExists | ErrorKind::ResourceBusy => {
            "another program holds this hook: choose another with --hook"
        }
        ErrorKind::InvalidData => "use the release of Limen that applied the policies, and remove them with that",
        _ => "the datapath needs Linux 6.1 or later, with BPF and tc (NET_CLS_BPF, NET_SCH_INGRESS)",
    }
}

/// The clock that the datapath reads, in nanoseconds.
fn now() -> u64 {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::Monotonic);
    time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64
}
