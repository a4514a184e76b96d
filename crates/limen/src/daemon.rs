//! Reaches the daemon, and starts it if need be.

use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::Duration;
use std::{env, fs, io, thread};

use limen_daemon::{Config, Registration, Service, is_running};
use limen_error::Error;
use serde::de::DeserializeOwned;

use crate::output::note;

const SECTIONS: &[&str] = &[limen_gateway::Manager::NAME, limen_gate::Manager::NAME];

pub fn services() -> Vec<Registration> {
    let mut services = vec![Registration::of::<limen_gateway::Manager>()];
    if crate::WORKSTATION {
        services.push(Registration::of::<limen_gate::Manager>());
    }
    services
}

/// The settings as they are written. They may be refused.
pub fn load_config() -> Config {
    Config::load(SECTIONS)
}

/// Settings that are refused will do, as long as they still say where the daemon and its state are.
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

pub fn ask<T: DeserializeOwned>(request: limen_gate::Request) -> Result<T, Error> {
    limen_daemon::ask::<limen_gate::Manager, T>(config()?, request)
}

pub fn ask_network<T: DeserializeOwned>(request: limen_gateway::Request) -> Result<T, Error> {
    limen_daemon::ask::<limen_gateway::Manager, T>(config()?, request)
}

/// Whether any policy can be in force on peripherals, as far as this user can see.
pub fn has_state() -> Result<bool, Error> {
    Ok(crate::WORKSTATION && config()?.store_location().has_state())
}

/// As a service if there is one, and otherwise on its own.
pub fn start() -> Result<(), Error> {
    let config = config()?;
    let as_service = || {
        Command::new("systemctl")
            .args(["start", "limen.service"])
            .stderr(Stdio::null())
            .status()
            .is_ok_and(|status| status.success())
    };
    if is_running(config) || (env::var_os("LIMEN_CONFIG").is_none() && as_service() && is_running(config)) {
        return Ok(());
    }
    let log = config.runtime_directory.join("log");
    let spawn = || {
        let mut command = Command::new(env::current_exe()?);
        command.arg("serve").process_group(0).stdin(Stdio::null()).stdout(Stdio::null());
        command.stderr(fs::create_dir_all(&config.runtime_directory).and_then(|()| fs::File::create(&log))?).spawn()
    };
    let failed = |cause: io::Error| Error::machine(format!("cannot start the daemon: {cause}"));
    let mut daemon = spawn().map_err(failed)?;
    while !is_running(config) {
        if daemon.try_wait().map_err(failed)?.is_some() && !is_running(config) {
            return Err(failed(io::Error::other(fs::read_to_string(&log).unwrap_or_default().trim())));
        }
        thread::sleep(Duration::from_millis(20));
    }
    note(&format!(
        "started `limen serve`, which logs to {}; policies come back after a restart only if it runs at boot",
        log.display()
    ));
    Ok(())
}
