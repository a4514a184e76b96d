//! Reaches the daemon.

use std::sync::{LazyLock, OnceLock};

use limen_daemon::Config;
use limen_error::Error;
use serde::de::DeserializeOwned;

use crate::boundaries;
pub use crate::boundaries::services;

/// Reads the settings as they are written. They may be refused.
pub fn load_config() -> Config {
    static SECTIONS: LazyLock<Vec<&str>> =
        LazyLock::new(|| boundaries::ALL.iter().filter_map(|boundary| boundary.section).collect());
    Config::load(&SECTIONS)
}

/// The settings, read once. Those that are refused will do, as long as they still say where the daemon and its state are.
pub fn config() -> Result<&'static Config, Error> {
    static CONFIG: OnceLock<Config> = OnceLock::new();
    let config = CONFIG.get_or_init(load_config);
    match &config.refusal {
        Some(refusal) if !config.is_located() => Err(refusal.clone()),
        _ => Ok(config),
    }
}

/// Why the settings as they are written are refused, if they are. It reads none of the files that they name.
pub fn settings_problem() -> Result<Option<String>, Error> {
    let config = config()?;
    let refusal = services().iter().find_map(|service| service.parse_settings(config).err());
    Ok(refusal.map(|error| error.context("the settings are refused, and the last good ones stay in force").one_line()))
}

/// Asks the service for peripherals. It answers a user who is not root only if USBGuard's settings say so.
#[cfg(feature = "peripherals")]
pub fn ask<T: DeserializeOwned>(request: limen_gate::Request) -> Result<T, Error> {
    let config = config()?;
    let as_user = is_other_user().then(|| limen_gate::ask_as_user(config, &request)).flatten();
    as_user.unwrap_or_else(|| limen_daemon::ask::<limen_gate::Manager, T>(config, request))
}

/// Whether the daemon's own socket is closed to this user.
#[cfg(feature = "peripherals")]
pub fn is_other_user() -> bool {
    let is_refused = |config: &Config| {
        rustix::fs::access(config.runtime_directory.join("control"), rustix::fs::Access::WRITE_OK)
            == Err(rustix::io::Errno::ACCESS)
    };
    config().is_ok_and(is_refused)
}

pub fn ask_network<T: DeserializeOwned>(request: limen_gateway::Request) -> Result<T, Error> {
    limen_daemon::ask::<limen_gateway::Manager, T>(config()?, request)
}

/// Whether any policy can be in force on peripherals, as far as this user can see.
#[cfg(feature = "peripherals")]
pub fn has_state() -> Result<bool, Error> {
    Ok(config()?.store_location().has_state())
}
