//! Reads the policies and certificates that the settings name, from the disk or from the last good copy.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use limen_network::{BackendKind, Site};
use limen_policy::Source;
use serde::{Deserialize, Serialize};

use super::setup::{self, Written, invalid};
use super::state::{Claim, Via};
use super::workers::{self, User};
use crate::{Config, Error};

const PROFILES: [(&str, &str); 4] = [
    ("nothing", "default drop\nnothing: drop"),
    ("gateway", "default drop"),
    ("local", "default drop\nlocal: allow if peer.local"),
    ("anything", "default allow"),
];

/// What the files held, by their names in the settings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NamedFiles {
    policies: BTreeMap<PathBuf, String>,
    certificates: BTreeMap<PathBuf, Claim>,
}

pub struct Reader<'a> {
    config: &'a Config,
    backend: BackendKind,
    user: User,
    /// All that has been read so far.
    pub files: NamedFiles,
    /// The files that have no good version, and so allow nothing.
    pub lost: Vec<String>,
}

impl<'a> Reader<'a> {
    /// It refuses what `backend` could not enforce.
    pub fn new(config: &'a Config, backend: BackendKind, user: User) -> Self {
        Self { config, backend, user, files: NamedFiles::default(), lost: Vec::new() }
    }

    fn last_good(&self) -> Option<&'a NamedFiles> {
        self.config.fallback.as_ref().map(|fallback| &fallback.files)
    }

    fn check(&self, source: Source) -> Result<Written, Error> {
        let written = Written::parse(source)?;
        self.backend.check(&written.clone().layer(&[], &Site::default())?)?;
        Ok(written)
    }

    /// A profile, or else a file.
    pub fn policy(&mut self, name: &str) -> Result<Written, Error> {
        match PROFILES.iter().find(|profile| profile.0.eq_ignore_ascii_case(name.trim())) {
            Some((name, text)) => {
                self.check(Source::new(format!("the profile `{name}`"), &format!("policy network\n{text}")))
            }
            None if self.last_good().is_some() || self.config.directory().join(name).is_file() => {
                self.file(name.as_ref())
            }
            None => Err(invalid(format!("`{name}` is not nothing, gateway, local, anything or a file"))),
        }
    }

    pub fn file(&mut self, name: &Path) -> Result<Written, Error> {
        let path = self.config.directory().join(name);
        let source = match self.last_good().map(|files| files.policies.get(name)) {
            None => Source::read(&path),
            Some(Some(text)) => Ok(Source::stored(path.display().to_string(), text, &[])),
            Some(None) => Source::read_stored(&path),
        };
        match source.map_err(invalid).and_then(|source| self.check(source)) {
            Ok(written) => {
                self.files.policies.insert(name.into(), written.source.text.clone());
                Ok(written)
            }
            Err(error) => self.stand_in(name, error),
        }
    }

    pub fn certificate(&mut self, name: &Path) -> Result<Claim, Error> {
        let claim = match self.last_good().and_then(|files| files.certificates.get(name)) {
            Some(claim) => claim.clone(),
            None => setup::read(&self.config.directory().join(name))
                .and_then(|bytes| workers::read_certificate(self.user, &bytes))
                .map_err(|error| invalid(format!("{}: {error}", name.display())))?,
        };
        self.files.certificates.insert(name.into(), claim.clone());
        Ok(Claim { via: Via::Configuration, ..claim })
    }

    /// New settings are refused for a file's `error`. The last good ones must hold, so there the file allows nothing.
    pub fn stand_in(&mut self, name: &Path, error: Error) -> Result<Written, Error> {
        if self.last_good().is_none() || matches!(error, Error::Machine(_)) {
            return Err(error);
        }
        self.lost.push(format!("{} has no good version, so it allows nothing: {}", name.display(), error.one_line()));
        self.policy("nothing")
    }
}
