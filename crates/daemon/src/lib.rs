//! The daemon. It keeps the machine as the stored state says, and changes that state on request.
//!
//! - [`Config`] is its one file, and `last_good` stands in for one that is refused.
//! - `store` keeps the state through a crash, and `boot` a copy for early in a boot.
//! - [`serve`] is the loop. [`ask`] sends it a [`Request`], or does the work itself if no daemon runs.
//! - [`peripherals`] and [`network`] are the boundaries that it manages, and [`applied`] keeps what was applied by hand.

pub mod applied;
mod boot;
mod config;
mod control;
mod last_good;
mod log;
mod logind;
pub mod network;
pub mod peripherals;
mod serve;
mod store;

pub use config::{Config, Flags};
pub use control::{Request, ask, events, is_running};
pub use log::{Entry, Level};
use serde::{Deserialize, Serialize};
pub use serve::{serve, serve_early, suspend};

/// A constant rather than `cfg`, so that both builds are checked at once. The linker drops what it rules out.
const HAS_PERIPHERALS: bool = cfg!(feature = "peripherals");

/// With this in its environment, a process gives memory back as soon as it is free.
pub const LEAN: (&str, &str) = ("MIMALLOC_PURGE_DELAY", "0");

#[derive(Debug, thiserror::Error, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Error {
    /// The request is at fault.
    #[error("{0}")]
    Input(String),
    /// A line of a file is at fault. The report shows the line, and the summary only names it.
    #[error("{report}")]
    Refused { report: String, summary: String },
    /// With the remedy.
    #[error("{0}")]
    Machine(String),
}

impl Error {
    fn one_line(&self) -> String {
        match self {
            Self::Refused { summary, .. } => summary.clone(),
            other => other.to_string().replace('\n', "; "),
        }
    }
}

impl From<limen_peripherals::Error> for Error {
    fn from(error: limen_peripherals::Error) -> Self {
        use limen_peripherals::Error::{Bug, Kernel};
        if matches!(error, Bug(_) | Kernel(_)) {
            Self::Machine(error.to_string())
        } else {
            Self::Input(error.to_string())
        }
    }
}

impl From<limen_peripherals::kernel::Error> for Error {
    fn from(error: limen_peripherals::kernel::Error) -> Self {
        match error {
            limen_peripherals::kernel::Error::Rules(inner) => inner.into(),
            limen_peripherals::kernel::Error::Input(message) => Self::Input(message),
            other => Self::Machine(other.to_string()),
        }
    }
}

impl From<limen_network::kernel::Error> for Error {
    fn from(error: limen_network::kernel::Error) -> Self {
        use limen_network::kernel::Error::{Machine, Tool};
        if matches!(error, Machine(_) | Tool(_)) {
            Self::Machine(error.to_string())
        } else {
            Self::Input(error.to_string())
        }
    }
}

impl From<limen_policy::Refusal> for Error {
    fn from(refusal: limen_policy::Refusal) -> Self {
        Self::Refused { report: refusal.to_string(), summary: refusal.one_line() }
    }
}

/// The kernel's command line says to enforce nothing, for a rescue.
fn is_off() -> bool {
    std::fs::read_to_string("/proc/cmdline").unwrap_or_default().split_whitespace().any(|word| word == "limen=off")
}

/// Says what was being done when the machine refused.
fn cannot<E: Into<std::io::Error>>(action: impl std::fmt::Display) -> impl FnOnce(E) -> Error {
    move |cause| {
        let cause: std::io::Error = cause.into();
        let remedy = if cause.kind() == std::io::ErrorKind::PermissionDenied { "\nrun as root" } else { "" };
        Error::Machine(format!("cannot {action}: {cause}{remedy}"))
    }
}
