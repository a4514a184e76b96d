//! Reads the policies that the settings name.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use limen_daemon::Config;
use limen_datapath::{BackendKind, Digest};
use limen_error::{Class, Error, Result};
use limen_network::{Layer, Site};
use limen_policy::{LoadedPolicy, Source};
use serde::{Deserialize, Serialize};

const PROFILES: [(&str, &str); 4] = [
    ("nothing", "default drop\nnothing: drop"),
    ("gateway", "default drop"),
    ("local", "default drop\nlocal: allow if peer.local"),
    ("anything", "exempt\ndefault allow"),
];

/// A policy from the settings. Its text is kept apart, under its digest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PolicyFile {
    pub file: String,
    pub text: Digest,
    pub url: Option<String>,
    /// Covers the file as it was read, and how it was checked. While that is the same, it need not be read again.
    origin: Digest,
}

impl PolicyFile {
    pub fn is_anything(&self) -> bool {
        self.file == profile_name("anything")
    }
}

/// How a policy is used.
#[derive(Clone, Copy, Hash, PartialEq)]
pub enum Use {
    Whole,
    /// Its rules go before another policy's, under names that start with `local.`.
    Above,
}

pub type Texts = BTreeMap<Digest, Arc<str>>;

pub struct Reader<'a> {
    config: &'a Config,
    backend: BackendKind,
    /// The files that were read before, and their texts.
    known: Vec<&'a PolicyFile>,
    known_texts: &'a Texts,
    pub texts: Texts,
    /// A sentence for each file that has no good version, and so allows nothing.
    pub lost: Vec<String>,
}

pub fn invalid(cause: impl Display) -> Error {
    Error::input(format!("in [network]: {cause}"))
}

fn profile_name(name: &str) -> String {
    format!("the profile `{name}`")
}

impl<'a> Reader<'a> {
    /// It refuses what `backend` could not enforce.
    pub fn new(config: &'a Config, backend: BackendKind, known: Vec<&'a PolicyFile>, known_texts: &'a Texts) -> Self {
        Self { config, backend, known, known_texts, texts: Texts::new(), lost: Vec::new() }
    }

    fn add(&mut self, source: Source, usage: Use) -> Result<PolicyFile> {
        let origin = Digest::of_value(&(&source.name, &source.text, usage, self.backend, self.config.is_lenient));
        if let Some(&known) = self.known.iter().find(|known| known.origin == origin)
            && let Some(text) = self.known_texts.get(&known.text)
        {
            self.texts.insert(known.text, text.clone());
            return Ok(known.clone());
        }
        let LoadedPolicy { source, policy, .. } = limen_network::load(Arc::new(source))?;
        let layer = Layer::new(source, policy, Site::default());
        limen_datapath::check(self.backend, layer.clone())?;
        let Layer { source, mut policy, .. } = layer;
        if usage == Use::Above {
            for name in policy.rules.iter_mut().filter_map(|rule| rule.name.as_mut()) {
                name.insert_str(0, "local.");
            }
        }
        let text = policy.to_string();
        let digest = Digest::of_bytes(&text);
        self.texts.insert(digest, text.into());
        Ok(PolicyFile { file: source.name.clone(), text: digest, url: policy.settings.get("url").cloned(), origin })
    }

    fn profile(&mut self, name: &str, usage: Use) -> Option<Result<PolicyFile>> {
        let (name, text) = PROFILES.iter().find(|profile| profile.0.eq_ignore_ascii_case(name.trim()))?;
        Some(self.add(Source::new(profile_name(name), &format!("policy network\n{text}")), usage))
    }

    /// A profile, or else a file.
    pub fn policy(&mut self, name: &str) -> Result<PolicyFile> {
        match self.profile(name, Use::Whole) {
            Some(profile) => profile,
            None if self.config.is_lenient || self.config.directory().join(name).is_file() => {
                self.file(name.as_ref(), Use::Whole)
            }
            None => Err(invalid(format!("`{name}` is not nothing, gateway, local, anything or a file"))),
        }
    }

    pub fn file(&mut self, name: &Path, usage: Use) -> Result<PolicyFile> {
        let path = self.config.directory().join(name);
        let source = if self.config.is_lenient { Source::read_stored(&path) } else { Source::read(&path) };
        source
            .map_err(invalid)
            .and_then(|source| self.add(source, usage))
            .or_else(|error| self.stand_in(name, usage, error))
    }

    /// New settings are refused for a file's `error`. Settings that were in force must hold, so there it allows nothing.
    pub fn stand_in(&mut self, name: &Path, usage: Use, error: Error) -> Result<PolicyFile> {
        if !self.config.is_lenient || error.class == Class::Machine {
            return Err(error);
        }
        self.lost.push(format!("{} has no good version, so it allows nothing: {}", name.display(), error.one_line()));
        self.profile("nothing", usage).unwrap_or(Err(error))
    }
}
