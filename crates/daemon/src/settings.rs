//! `[history]` and `[alerts]`: the tables that are the daemon's own, and no service's.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use limen_error::Result;
use limen_trust::Webhook;
use serde::{Deserialize, Deserializer, Serialize, de};
use toml::de::DeValue;

use crate::config::{Config, list, number};
use crate::runtime::Runtime;
use crate::service::LAST_GOOD;
use crate::store::{Batch, Store};
use crate::worker::User;

/// Their key among the last good settings.
const KEY: &str = "daemon";
const MAX_DAYS: u64 = 3650;
const MAX_MEGABYTES: u64 = 4096;
/// Where a command is looked for, and the `PATH` that it gets.
pub const PATH: &str = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct OwnSettings {
    pub history: HistorySettings,
    pub alerts: AlertSettings,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HistorySettings {
    #[serde(deserialize_with = "at_most::<_, MAX_DAYS>")]
    pub days: u64,
    #[serde(deserialize_with = "at_most::<_, MAX_MEGABYTES>")]
    pub megabytes: u64,
}

impl Default for HistorySettings {
    fn default() -> Self {
        Self { days: 30, megabytes: 32 }
    }
}

impl HistorySettings {
    pub fn keeps_anything(self) -> bool {
        self.days > 0 && self.megabytes > 0
    }

    pub fn max_age(self) -> Duration {
        Duration::from_secs(self.days * 86_400)
    }

    pub fn max_bytes(self) -> u64 {
        self.megabytes * 1_000_000
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct AlertSettings {
    /// A program and its arguments, or nothing.
    pub command: Vec<String>,
    pub webhook: Option<Webhook>,
    pub user: User,
}

/// `[alerts]` as it is written.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct AlertTable {
    #[serde(deserialize_with = "command")]
    command: Vec<String>,
    #[serde(deserialize_with = "webhook")]
    webhook: Option<Webhook>,
    #[serde(deserialize_with = "user")]
    user: User,
}

impl OwnSettings {
    /// Reads the tables, and does not look for the command.
    pub fn parse(config: &Config) -> Result<Self> {
        let AlertTable { command, webhook, user } = config.section("alerts", |_| None)?;
        Ok(Self { history: config.section("history", |_| None)?, alerts: AlertSettings { command, webhook, user } })
    }

    pub fn read(config: &Config) -> Result<Self> {
        let mut settings = Self::parse(config)?;
        let Some(name) = settings.alerts.command.first_mut() else { return Ok(settings) };
        match find_program(name, config.directory()) {
            Ok(program) => *name = program.to_string_lossy().into(),
            Err(fault) => {
                let place = |table: &DeValue<'_>| Some((table.get("command")?.span(), fault));
                config.section::<AlertTable>("alerts", place)?;
            }
        }
        Ok(settings)
    }

    /// The last good ones, or else those of the file.
    pub fn first(config: &Config, store: &Store) -> Self {
        store.get(LAST_GOOD, KEY).or_else(|| Self::read(config).ok()).unwrap_or_default()
    }

    pub fn put_in_force(self, runtime: &Runtime) {
        // A machine that has never been set up needs no store.
        if self != Self::default() || runtime.store.keys(LAST_GOOD).contains(KEY) {
            let mut batch = Batch::default();
            batch.put(LAST_GOOD, KEY, &self);
            runtime.store.write(batch);
        }
        runtime.history.set_settings(self.history);
        runtime.alerts.set_settings(self.alerts);
    }
}

/// A path is relative to the settings. A bare name is looked for beside them, and then in [`PATH`].
fn find_program(name: &str, directory: &Path) -> Result<PathBuf, String> {
    let elsewhere = PATH.split(':').filter(|_| !name.contains('/')).map(Path::new);
    let mut places = [directory].into_iter().chain(elsewhere).map(|directory| directory.join(name));
    match places.find(|path| path.is_file()) {
        Some(path) if path.metadata().is_ok_and(|found| found.permissions().mode() & 0o111 != 0) => Ok(path),
        Some(path) => Err(format!("{} is not executable", path.display())),
        None if name.contains(' ') => {
            Err("there is no such program; write one with arguments as a list, as in [\"logger\", \"-s\"]".into())
        }
        None => Err(format!("there is no program `{name}`")),
    }
}

fn at_most<'de, D: Deserializer<'de>, const MAX: u64>(deserializer: D) -> Result<u64, D::Error> {
    Some(number(deserializer)?).filter(|&n| n <= MAX).ok_or_else(|| de::Error::custom(format!("it is at most {MAX}")))
}

fn command<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    let mut words: Vec<String> = list(deserializer)?;
    if words.iter().any(|word| word.contains('\0')) {
        return Err(de::Error::custom("a command cannot hold a NUL"));
    }
    if let Some(program) = words.first_mut() {
        *program = program.trim().into();
    }
    if words == [""] {
        words.clear();
    }
    Ok(words)
}

fn webhook<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Webhook>, D::Error> {
    match toml::Value::deserialize(deserializer)? {
        toml::Value::String(url) if url.trim().is_empty() => Ok(None),
        toml::Value::String(url) => Webhook::try_from(url).map(Some).map_err(de::Error::custom),
        _ => Err(de::Error::custom("expected one URL")),
    }
}

fn user<'de, D: Deserializer<'de>>(deserializer: D) -> Result<User, D::Error> {
    let name = match toml::Value::deserialize(deserializer)? {
        toml::Value::String(name) => name,
        toml::Value::Integer(id) => id.to_string(),
        _ => return Err(de::Error::custom("expected a user's name or number")),
    };
    User::find(name.trim()).map_err(|error| de::Error::custom(error.cause))
}
