//! What a boot needs before the state directory is mounted: a copy of the applied policies, on the root file system.
//!
//! `limen serve --early` enforces that copy, and changes nothing that is stored, until the daemon takes over.

use std::fs::{self, DirBuilder, File};
use std::io;
use std::os::unix::fs::DirBuilderExt;
use std::path::PathBuf;

use rustix::fs::{FlockOperation, flock};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Config, Error, store};

const COPIES: &str = "/etc/limen/boot";

/// Where the early daemon leaves what it has done.
pub fn early_directory(config: &Config) -> PathBuf {
    config.runtime_directory.join("early")
}

/// This process is the early daemon for as long as it holds the file.
pub fn become_early(config: &Config) -> io::Result<File> {
    DirBuilder::new().recursive(true).mode(0o700).create(early_directory(config))?;
    let lock = File::create(early_directory(config).join("lock"))?;
    flock(&lock, FlockOperation::LockExclusive)?;
    Ok(lock)
}

/// Whether the early daemon is running, so that the state directory may not be there yet.
pub fn is_early(config: &Config) -> bool {
    let lock = File::open(early_directory(config).join("lock"));
    lock.is_ok_and(|lock| flock(&lock, FlockOperation::NonBlockingLockShared) == Err(rustix::io::Errno::WOULDBLOCK))
}

/// A change that is to last cannot be stored by the early daemon.
pub fn refuse_if_early(config: &Config) -> Result<(), Error> {
    if !is_early(config) {
        return Ok(());
    }
    Err(Error::Machine(format!(
        "nothing was changed, because the daemon has not yet opened {}\nmount it, and see `systemctl status limen`",
        config.state_directory.display()
    )))
}

/// Only the machine's own state has a copy, and none is needed of a state that is beside it.
fn copy(config: &Config, name: &str) -> Option<PathBuf> {
    let has_copy = config.named_file.is_none() && !config.state_directory.starts_with("/etc");
    has_copy.then(|| PathBuf::from(COPIES).join(name))
}

/// The file to read. Early in a boot that is the copy, since a mount may yet cover an outdated original.
/// Either stands in for the other if that is missing.
pub fn source(config: &Config, name: &str) -> PathBuf {
    let original = config.state_directory.join(name);
    copy(config, name).filter(|copy| copy.exists() && (is_early(config) || !original.exists())).unwrap_or(original)
}

/// A missing copy is that of the default.
pub fn is_copied<T: DeserializeOwned + Default + PartialEq>(config: &Config, name: &str, state: &T) -> bool {
    copy(config, name).is_none_or(|copy| store::load::<T>(&copy).is_ok_and(|copied| copied == *state))
}

/// It writes only what has changed.
pub fn save_copy<T>(config: &Config, name: &str, state: &T) -> Result<(), Error>
where
    T: Serialize + DeserializeOwned + Default + PartialEq,
{
    let Some(copy) = copy(config, name).filter(|_| !is_copied(config, name, state)) else { return Ok(()) };
    store::save(&copy, state).map_err(|error| {
        // With no copy, a boot reads the original if that is mounted, which is better than an outdated one.
        let _ = fs::remove_file(&copy);
        Error::Machine(format!("the next boot may begin without the current policies: {error}"))
    })
}
