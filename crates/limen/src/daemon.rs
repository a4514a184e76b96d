//! Reaches the daemon, and starts it if need be.

use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::Duration;
use std::{env, fs, io, thread};

use limen_daemon::peripherals::Request;
use limen_daemon::{Config, is_running, network};

use crate::failure::Failure;
use crate::output::{note, warn};

/// The settings, or with a warning the last good ones, by which a running daemon is still found.
pub fn config() -> Result<&'static Config, Failure> {
    static CONFIG: OnceLock<Config> = OnceLock::new();
    if let Some(config) = CONFIG.get() {
        return Ok(config);
    }
    let config = Config::load_or_last_good()?;
    if let Some(problem) = config.problem() {
        warn(problem);
    }
    Ok(CONFIG.get_or_init(|| config))
}

/// Why the daemon is not using the settings as they are written, if it is running and this user can reach it.
pub fn settings_problem() -> Result<Option<String>, Failure> {
    let config = config()?;
    Ok(if is_running(config) {
        limen_daemon::ask(config, limen_daemon::Request::SettingsProblem).unwrap_or(None)
    } else {
        None
    })
}

pub fn ask<T: serde::de::DeserializeOwned>(request: Request) -> Result<T, Failure> {
    Ok(limen_daemon::ask(config()?, limen_daemon::Request::Peripherals(request))?)
}

pub fn ask_network<T: serde::de::DeserializeOwned>(request: network::Request) -> Result<T, Failure> {
    Ok(limen_daemon::ask(config()?, limen_daemon::Request::Network(request))?)
}

/// `None` unless a daemon that this user can reach is managing one.
pub fn network() -> Result<Option<network::Status>, Failure> {
    Ok(is_running(config()?).then(|| ask_network(network::Request::Query(network::Query::Status)).ok()).flatten())
}

/// Whether anything was ever applied to peripherals, as far as this user can see.
pub fn has_state() -> Result<bool, Failure> {
    Ok(crate::WORKSTATION && limen_daemon::peripherals::has_state(config()?))
}

/// As a service if there is one, and otherwise on its own.
pub fn start() -> Result<(), Failure> {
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
    let failed = |cause: io::Error| Failure::Machine(format!("cannot start the daemon: {cause}"));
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
