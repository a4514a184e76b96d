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
//! - [`read`] takes Limen's language, OCI profiles, Firecracker's JSON and systemd units.
//! - A [`Profile`] is resolved, through the `tables`, into rules on what the kernel shows a filter.
//!   [`Filter::compile`] emits those, and the proved checker passes the bytes or nothing is made.
//! - [`advice`] finds the ways around a rule, and closes them.
//! - [`process`] installs filters and watches programs; [`Learned`] makes a policy of what it sees.

mod abi;
mod actions;
pub mod advice;
mod call;
mod filter;
mod language;
mod learn;
mod listing;
mod lower;
mod multiplex;
pub mod process;
mod profile;
mod read;
mod resolve;
mod seccomp_data;
mod statement;
mod tables;

use std::path::Path;
use std::sync::Arc;

pub use abi::Abi;
pub use actions::describe_verdict;
pub use call::Call;
pub use filter::{Filter, Verification, verify};
pub use language::schema;
pub use learn::Learned;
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

/// Puts every thread of this process under a policy, for good, and sets `no_new_privs`.
/// The text may be in any format that [`read`] takes. After an error, no filter has been installed.
pub fn confine(policy: impl AsRef<[u8]>) -> Result<(), Error> {
    process::confine(Source::decode("policy".into(), policy.as_ref()).map(Arc::new)?, read)
}

/// Does what [`confine`] does, with the policy in a file.
pub fn confine_file(path: impl AsRef<Path>) -> Result<(), Error> {
    process::confine(Source::read(path.as_ref()).map(Arc::new)?, read)
}

/// Does what [`confine`] does, for Limen's own workers. It takes only Limen's language, so a router's build needs no
/// other reader.
#[doc(hidden)]
pub fn confine_worker(policy: &str) -> Result<(), Error> {
    process::confine(Arc::new(Source::new("policy", policy)), |source, target| {
        let policy = limen_policy::parse(source, &[schema()]).map_err(|error| Refusal::new(source, error))?;
        Profile::new(source, policy, target)
    })
}
