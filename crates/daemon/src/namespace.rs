//! Who owns what is in force in a network namespace.
//!
//! A namespace has one set of policies, so it has one owner: the settings whose store those come from. Others are refused.
//! Each namespace has a directory under `/run` for that, and for whatever else must last only as long as it does.

use std::fs::{self, DirBuilder, File};
use std::os::unix::fs::DirBuilderExt;
use std::path::PathBuf;

use limen_error::{Error, Result, cannot};
use limen_linux::namespace;
use rustix::fs::FlockOperation;

use crate::config::{Config, Origin};
use crate::control;

const ROOT: &str = "/run/limen/namespaces";
const OWNER: &str = "owner.v1";

pub struct Namespace {
    pub directory: PathBuf,
}

/// The right to change what is in force in the namespace, for as long as this is held.
pub struct Claim {
    _lock: File,
    /// The state directory of what was applied here with no settings. The new owner is to take that in.
    pub inherited: Option<PathBuf>,
}

impl Namespace {
    /// This thread's. It makes nothing.
    pub fn current() -> Self {
        // A number is used again once its namespace has gone, and a cookie never is.
        let inode = namespace::inode().unwrap_or_default();
        let cookie = namespace::cookie().unwrap_or_default();
        Self { directory: [ROOT, &inode.to_string(), &cookie.to_string()].iter().collect() }
    }

    /// Makes the directory, and removes those of the namespaces that had its number before.
    fn create(&self) -> std::io::Result<()> {
        if self.directory.exists() {
            return Ok(());
        }
        let siblings = self.directory.parent().into_iter().flat_map(fs::read_dir).flatten().flatten();
        for sibling in siblings.map(|entry| entry.path()).filter(|path| *path != self.directory) {
            let _ = fs::remove_dir_all(sibling);
        }
        // The sockets beside it are for any user to reach.
        fs::create_dir_all(PathBuf::from(ROOT).parent().unwrap_or(ROOT.as_ref()))?;
        DirBuilder::new().recursive(true).mode(0o700).create(&self.directory)
    }

    /// Settings whose file has been deleted own nothing.
    pub fn owner(&self) -> Option<Origin> {
        let owner = serde_json::from_slice(&fs::read(self.directory.join(OWNER)).ok()?).ok()?;
        Some(owner).filter(|owner| !matches!(owner, Origin::Named(path) if !path.exists()))
    }

    /// Fails if other settings own the namespace.
    pub fn claim(&self, config: &Config) -> Result<Claim> {
        let lock = self
            .create()
            .and_then(|()| control::lock(&self.directory, "claim", FlockOperation::NonBlockingLockExclusive));
        let owner = self.owner();
        let is_anothers = owner.as_ref().is_some_and(|owner| *owner != config.origin && *owner != Origin::Namespace);
        let lock = match lock {
            Ok(lock) if !is_anothers => lock,
            Err(error) if error.kind() != std::io::ErrorKind::WouldBlock => {
                return Err(cannot(format!("lock {}", self.directory.display()))(error));
            }
            _ => {
                let file = config.with_origin(owner.unwrap_or(Origin::Usual)).file().display().to_string();
                return Err(Error::machine(format!(
                    "the policies in this network namespace belong to another Limen, whose settings are {file}"
                ))
                .remedy("use those settings, or stop it and lift its policies with `limen remove --all`"));
            }
        };
        if owner.as_ref() != Some(&config.origin) {
            let text = serde_json::to_vec(&config.origin).unwrap_or_default();
            // The lock alone keeps others out for as long as this process runs.
            let _ = limen_linux::file::replace(&self.directory.join(OWNER), &text);
        }
        let inherits = owner == Some(Origin::Namespace) && config.origin != Origin::Namespace;
        Ok(Claim { _lock: lock, inherited: inherits.then(|| self.directory.clone()) })
    }

    /// Gives the namespace up, once nothing is in force or stored for it.
    pub fn release(&self, _: Claim) {
        let _ = fs::remove_file(self.directory.join(OWNER));
    }

    /// The settings for a command about this namespace. With none named, they are its owner's. The usual state is of
    /// the machine's own network, so another namespace that has no owner gets a store of its own.
    pub(crate) fn settings(&self, config: &Config) -> Config {
        let origin = match self.owner() {
            _ if config.origin != Origin::Usual => return config.clone(),
            Some(owner) => owner,
            None if namespace::is_nested() => Origin::Namespace,
            None => Origin::Usual,
        };
        match origin {
            Origin::Usual => config.clone(),
            Origin::Named(_) => config.with_origin(origin),
            Origin::Namespace => {
                // If this fails, so does taking the lock in it, which says why.
                let _ = self.create();
                let mut own = config.with_origin(origin);
                own.state_directory.clone_from(&self.directory);
                own.runtime_directory.clone_from(&self.directory);
                own
            }
        }
    }
}
