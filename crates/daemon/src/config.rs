//! The daemon's one file. Every setting has a default, so there need be no file.

use std::path::{Path, PathBuf};

use limen_policy::Source;
use serde::{Deserialize, Deserializer, de};

use crate::Error;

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
    /// The file's, against which the paths in `network` are read.
    #[serde(skip)]
    pub(crate) directory: PathBuf,
    /// By `LIMEN_CONFIG`.
    #[serde(skip)]
    pub(crate) is_named: bool,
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
            directory: PathBuf::new(),
            is_named: false,
        }
    }
}

impl Default for Peripherals {
    fn default() -> Self {
        Self { return_seconds: 30, notify_users: true }
    }
}

impl Config {
    /// From the file that `LIMEN_CONFIG` names, or else from the usual one if it is there.
    pub fn load() -> Result<Self, Error> {
        match std::env::var_os("LIMEN_CONFIG") {
            Some(path) => Self::read(path.as_ref()).map(|config| Self { is_named: true, ..config }),
            None if Path::new(PATH).exists() => Self::read(PATH.as_ref()),
            None => Ok(Self::default()),
        }
    }

    fn read(path: &Path) -> Result<Self, Error> {
        let source = Source::read(path).map_err(|error| Error::Input(error.to_string()))?;
        let config: Self = toml::from_str(&source.text).map_err(|error| {
            let span = error.span().map(|span| limen_policy::Span { start: span.start, end: span.end });
            limen_policy::Refusal::new(&source.into(), limen_policy::Diagnostic::error(span, error.message()))
        })?;
        match config.version {
            VERSION => Ok(Self { directory: path.parent().unwrap_or(path).into(), ..config }),
            other => Err(Error::Input(format!(
                "{} is of version {other}, and this release reads version {VERSION}",
                path.display()
            ))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Config, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        Config::read(file.path()).map_err(|error| error.to_string())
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
