//! The daemon's one file. Every setting has a default, so there need be no file.

use std::path::{Path, PathBuf};

use limen_policy::Source;
use serde::Deserialize;

use crate::Error;

const PATH: &str = "/etc/limen/limen.toml";
const VERSION: u32 = 1;

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Config {
    version: u32,
    pub state_directory: PathBuf,
    /// For the sockets.
    pub runtime_directory: PathBuf,
    pub peripherals: Peripherals,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Peripherals {
    /// For how long after it went away a device that comes back to its port is the same one. Sleep does not count.
    pub return_seconds: u64,
    /// Whether any local user may hear of blocked devices, as desktop notifications need.
    pub notify_users: bool,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            version: VERSION,
            state_directory: "/var/lib/limen".into(),
            runtime_directory: "/run/limen".into(),
            peripherals: Peripherals::default(),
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
        let named = std::env::var_os("LIMEN_CONFIG").map(PathBuf::from);
        named.or(Path::new(PATH).exists().then(|| PATH.into())).map_or(Ok(Self::default()), |path| Self::read(&path))
    }

    fn read(path: &Path) -> Result<Self, Error> {
        let source = Source::read(path).map_err(|error| Error::Input(error.to_string()))?;
        let config: Self = toml::from_str(&source.text).map_err(|error| {
            let span = error.span().map(|span| limen_policy::Span { start: span.start, end: span.end });
            limen_policy::Refusal::new(&source.into(), limen_policy::Diagnostic::error(span, error.message()))
        })?;
        match config.version {
            VERSION => Ok(config),
            other => Err(Error::Input(format!(
                "{} is of version {other}, and this release reads version {VERSION}",
                path.display()
            ))),
        }
    }
}
