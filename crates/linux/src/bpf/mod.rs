//! The `bpf` system call. [`Object`] loads what clang built, [`Program`] runs and attaches programs, and [`Map`]
//! reaches their data.
//!
//! A program on an interface stays because it is attached, and the next process finds it, and its maps, by asking the
//! hook. One at a [`Hook`], or in a table of [`Operations`], needs the [`KernelTypes`], and stays while its [`Link`]
//! is open or pinned.

mod link;
mod map;
mod object;
mod operations;
mod program;
#[allow(unsafe_code)]
mod ring;
#[allow(unsafe_code)]
mod syscall;
mod types;
mod verifier;

use std::io;

pub use link::Link;
pub use map::{Map, RawMap};
pub use object::{Hook, Object};
pub use operations::Operations;
pub use program::{Program, TcHook, TestRun};
pub use ring::Ring;
pub use types::KernelTypes;

/// A refusal by the kernel, with what was being asked of it.
#[derive(Debug, thiserror::Error)]
#[error("cannot {action}: {cause}{log}")]
pub struct Error {
    pub action: String,
    pub cause: io::Error,
    /// The end of the verifier's log, if it wrote one.
    pub log: String,
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub fn new(action: impl Into<String>, cause: io::Error) -> Self {
        Self { action: action.into(), cause, log: String::new() }
    }
}

impl From<Error> for limen_error::Error {
    fn from(error: Error) -> Self {
        let remedy = match error.cause.kind() {
            io::ErrorKind::PermissionDenied if error.log.is_empty() => "run as root",
            io::ErrorKind::OutOfMemory => "free some memory, or apply fewer devices",
            io::ErrorKind::AlreadyExists | io::ErrorKind::ResourceBusy => {
                "another program holds this hook: choose another with --hook"
            }
            _ => "the datapath needs Linux 6.1 or later, with BPF and tc (NET_CLS_BPF, NET_SCH_INGRESS)",
        };
        Self::machine(format!("cannot {}: {}", error.action, error.cause)).report(&error).remedy(remedy)
    }
}

/// Says what an operation was for.
pub trait During<T> {
    fn during(self, action: &str) -> Result<T>;
}

impl<T, E: Into<io::Error>> During<T> for std::result::Result<T, E> {
    fn during(self, action: &str) -> Result<T> {
        self.map_err(|cause| Error::new(action, cause.into()))
    }
}
