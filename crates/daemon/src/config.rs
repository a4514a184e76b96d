//! The daemon's one file. Every setting has a default, so there need be no file.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use limen_network::BackendKind;
use limen_policy::{Diagnostic, Refusal, Source, Span};
use serde::{Deserialize, Deserializer, de};

use crate::Error;
use crate::last_good::{self, Fallback};

const PATH: &str = "/etc/limen/limen.toml";
const VERSION: u64 = 1;

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Config {
    #[serde(deserialize_with = "number")]
    version: u64,
    pub state_directory: PathBuf,
    /// For the sockets.
    pub runtime_directory: PathBuf,
    pub peripherals: Peripherals,
    pub network: crate::network::Settings,
    /// The file that `LIMEN_CONFIG` names, if it does.
    #[serde(skip)]
    pub(crate) named_file: Option<PathBuf>,
    /// What the settings were read from.
    #[serde(skip)]
    pub(crate) text: String,
    #[serde(skip)]
    pub(crate) fallback: Option<Fallback>,
    #[serde(skip)]
    flags: Flags,
}

/// What the command line says in place of the file.
#[derive(Clone, Debug, Default)]
pub struct Flags {
    pub interfaces: Vec<String>,
    pub backend: Option<BackendKind>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Peripherals {
    /// For how long after it went away a device that comes back to its port is the same one. Sleep does not count.
    #[serde(deserialize_with = "number")]
    pub return_seconds: u64,
    /// Whether any local user may hear of blocked devices, as desktop notifications need.
    pub notify_users: bool,
}

/// With quotes or without.
pub(crate) fn number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    let number = match toml::Value::deserialize(deserializer)? {
        toml::Value::Integer(number) => number.try_into().ok(),
        toml::Value::String(text) => text.trim().parse().ok(),
        _ => None,
    };
    number.ok_or_else(|| de::Error::custom("expected a whole number"))
}

/// Or one item alone.
pub(crate) fn list<'de, D: Deserializer<'de>, T: de::DeserializeOwned>(deserializer: D) -> Result<Vec<T>, D::Error> {
    let items = match toml::Value::deserialize(deserializer)? {
        toml::Value::Array(items) => items,
        one => vec![one],
    };
    items.into_iter().map(|item| T::deserialize(item).map_err(|error| de::Error::custom(error.message()))).collect()
}

impl Default for Config {
    fn default() -> Self {
        Self {
            version: VERSION,
            state_directory: "/var/lib/limen".into(),
            runtime_directory: "/run/limen".into(),
            peripherals: Peripherals::default(),
            network: Default::default(),
            named_file: None,
            text: String::new(),
            fallback: None,
            flags: Flags::default(),
        }
    }
}

impl Default for Peripherals {
    fn default() -> Self {
        Self { return_seconds: 30, notify_users: true }
    }
}

fn named_file() -> Option<PathBuf> {
    std::env::var_os("LIMEN_CONFIG").map(PathBuf::from)
}

impl Config {
    /// From the file that `LIMEN_CONFIG` names, or else from the usual one if it is there.
    pub fn load() -> Result<Self, Error> {
        Self::read(named_file())
    }

    /// As [`load`](Self::load), but a file that is refused gives way to the settings that were last in force.
    pub fn load_or_last_good() -> Result<Self, Error> {
        Self::load().or_else(|refusal| last_good::find(named_file(), &refusal).ok_or(refusal))
    }

    /// What to use in place of these settings, if a file that they name has met `refusal`.
    pub(crate) fn last_good(&self, refusal: &Error) -> Option<Self> {
        Some(last_good::find(self.named_file.clone(), refusal)?.with_flags(self.flags.clone()))
    }

    /// Why these are not the settings as they are now written, if they are not.
    pub fn problem(&self) -> Option<&str> {
        self.fallback.as_ref().map(|fallback| &*fallback.problem)
    }

    pub fn with_flags(mut self, flags: Flags) -> Self {
        if !flags.interfaces.is_empty() {
            self.network.interfaces = flags.interfaces.clone();
        }
        self.network.backend = flags.backend.or(self.network.backend);
        Self { flags, ..self }
    }

    pub(crate) fn file(&self) -> &Path {
        self.named_file.as_deref().unwrap_or(PATH.as_ref())
    }

    /// The paths in `network` are relative to it.
    pub(crate) fn directory(&self) -> &Path {
        self.file().parent().unwrap_or(self.file())
    }

    /// As if the file were empty.
    pub(crate) fn defaults(named_file: Option<PathBuf>) -> Self {
        Self { named_file, ..Self::default() }
    }

    fn read(named_file: Option<PathBuf>) -> Result<Self, Error> {
        let config = Self::defaults(named_file);
        if config.named_file.is_none() && !config.file().exists() {
            return Ok(config);
        }
        let source = Source::read(config.file()).map_err(|error| Error::Input(error.to_string()))?;
        Self::parse(source, config.named_file, None)
    }

    pub(crate) fn parse(
        source: Source,
        named_file: Option<PathBuf>,
        fallback: Option<Fallback>,
    ) -> Result<Self, Error> {
        let source = Arc::new(source);
        let refuse = |span: Option<Range<usize>>, message: &str| {
            let span = span.map(|span| Span { start: span.start, end: span.end });
            Error::from(Refusal::new(&source, Diagnostic::error(span, message)))
        };
        let config: Self = toml::from_str(&source.text).map_err(|error| refuse(error.span(), error.message()))?;
        if config.version != VERSION {
            return Err(Error::Input(format!(
                "{} is of version {}, and this release reads version {VERSION}",
                source.name, config.version
            )));
        }
        if fallback.is_none()
            && let Some((span, message)) = crate::network::find_host_bits(&source.text)
        {
            return Err(refuse(Some(span), &message));
        }
        Ok(Self { named_file, text: source.text.clone(), fallback, ..config })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Config, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        Config::read(Some(file.path().into())).map_err(|error| error.to_string())
    }

    #[test]
    fn a_file_reads_as_people_save_it_and_a_fault_is_named() {
        let saved = read("\u{feff}version = \"1\"\r\n[peripherals]\r\nreturn-seconds = \"5\"").unwrap();
        assert_eq!((saved.peripherals.return_seconds, saved.peripherals.notify_users), (5, true));
        for (text, cause) in [("version = 2", "version 2"), ("\nstate = 1", ":2"), ("version = -1", "whole number")] {
            assert!(read(text).unwrap_err().contains(cause), "{text}");
        }
    }
}
