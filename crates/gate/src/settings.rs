//! `[peripherals]` in the settings.

use limen_daemon::Config;
use limen_daemon::config::number;
use limen_error::Result;
use serde::{Deserialize, Serialize};

pub const SECTION: &str = "peripherals";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// For how long after it went away a device that comes back to its port is the same one. Sleep does not count.
    #[serde(deserialize_with = "number")]
    pub return_seconds: u64,
    /// Whether any local user may hear of blocked devices, as desktop notifications need.
    pub notify_users: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { return_seconds: 30, notify_users: true }
    }
}

impl Settings {
    pub fn read(config: &Config) -> Result<Self> {
        config.section(SECTION, |_| None)
    }
}
