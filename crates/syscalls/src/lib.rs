//! The boundary of system calls: seccomp filters that are proved to match their policies.
//!
//! A program can confine itself, with all its threads:
//!
//! ```
//! # fn main() -> Result<(), limen_syscalls::Error> {
//! limen_syscalls::confine("policy syscalls\ndefault allow\nerrno EACCES socket")?;
//! assert!(std::net::UdpSocket::bind("127.0.0.1:0").is_err());
//! # Ok(()) }
//! ```
//!
//! - [`read`] takes Limen's language, OCI profiles, Firecracker's JSON, systemd units and minijail's policies, and closes
//!   the ways around their rules. [`decompile`] takes a compiled filter.
//! - A [`Profile`] is resolved, through the `tables`, into rules on what the kernel shows a filter.
//!   [`Filter::compile`] emits those, and the proved checker passes the bytes or nothing is made.
//! - [`advice`] finds mistakes, [`review`] compares two policies, and [`mod@export`] writes other tools' formats.
//! - [`process`] installs filters and Landlock's rules, and watches programs; [`learn`] makes a policy of what it sees.

mod abi;
mod access;
mod actions;
pub mod advice;
mod arguments;
mod call;
mod decompile;
mod denials;
pub mod export;
mod filter;
mod harden;
mod language;
pub mod learn;
mod listing;
mod lower;
mod misplaced;
mod multiplex;
pub mod process;
mod profile;
mod read;
mod resolve;
pub mod review;
mod seccomp_data;
mod siblings;
mod statement;
mod tables;
mod verdicts;

use std::path::Path;
use std::sync::Arc;

pub use abi::Abi;
pub use access::{Access, FileRight, Grant, PortRight};
pub use actions::describe_verdict;
pub use call::Call;
pub use decompile::{decompile, is_program};
pub use filter::{Filter, Verification, verify};
pub use language::schema;
pub use limen_bpf::classic::MAX_INSTRUCTIONS;
use limen_policy::{Refusal, Source, SourceError};
pub use profile::{Profile, Target};
pub use read::{read, read_all, recognises};
pub use tables::{constant_names, group_names, members};

const BUG: &str = "the checker rejected the compiled filter, so nothing was written or installed";
const BUG_REMEDY: &str = "this is a bug in Limen, not in the policy: please report it, with the policy";

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(transparent)]
    File(#[from] SourceError),
    #[error(transparent)]
    Policy(#[from] Refusal),
    #[error("cannot run {0}: {1}")]
    Command(String, std::io::Error),
    /// This machine cannot do what was asked. The text includes the remedy, if there is one.
    #[error("{0}")]
    Machine(String),
    #[error("{BUG}: {0}; {BUG_REMEDY}")]
    Bug(String),
}

impl From<Error> for limen_error::Error {
    fn from(error: Error) -> Self {
        match error {
            Error::File(error) => error.into(),
            Error::Policy(refusal) => refusal.into(),
            Error::Command(..) => Self::input(error),
            Error::Machine(message) => Self::machine(message),
            Error::Bug(reason) => Self::machine(format!("{BUG}: {reason}")).remedy(BUG_REMEDY),
        }
    }
}

/// Puts every thread of this process under a hardened policy, for good, and sets `no_new_privs`.
/// The text may be in any format that [`read`] takes. After an error no filter has been installed, though rules on files
/// and ports may have been.
pub fn confine(policy: impl AsRef<[u8]>) -> Result<(), Error> {
    process::confine(Source::decode("policy".into(), policy.as_ref()).map(Arc::new)?)
}

/// Does what [`confine`] does, with the policy in a file.
pub fn confine_file(path: impl AsRef<Path>) -> Result<(), Error> {
    process::confine(Source::read(path.as_ref()).map(Arc::new)?)
}

/// Does what [`confine`] does, for Limen's own workers. It takes only rules on calls in Limen's language, and a test shows
/// that hardening would add nothing to them. So a router's build needs no more than that.
#[doc(hidden)]
pub fn confine_worker(policy: &str) -> Result<(), Error> {
    process::confine_calls(Profile::of_text("policy", policy, &Target::default().abis)?)
}
