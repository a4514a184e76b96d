//! Starts the daemon, for a verb whose effect needs it.

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, io, thread};

use limen_daemon::is_running;
use limen_error::Error;

use crate::daemon;
use crate::output::note;

const MAX_LOG_BYTES: usize = 1 << 20;

/// Starts the daemon unless it runs: as a service if there is one, and otherwise on its own.
pub fn ensure_daemon() -> Result<(), Error> {
    let config = daemon::config()?;
    if is_running(config) || (env::var_os("LIMEN_CONFIG").is_none() && start_service() && is_running(config)) {
        return Ok(());
    }
    let log = config.runtime_directory.join("log");
    let spawn = || {
        fs::create_dir_all(&config.runtime_directory)?;
        let mut command = Command::new(env::current_exe()?);
        command.arg("serve").process_group(0).stdin(Stdio::null()).stdout(Stdio::null());
        command.stderr(fs::File::create(&log)?).spawn()
    };
    let failed = |cause: io::Error| Error::machine(format!("cannot start the daemon: {cause}"));
    let mut daemon = spawn().map_err(failed)?;
    while !is_running(config) {
        if daemon.try_wait().map_err(failed)?.is_some() && !is_running(config) {
            return Err(early_exit(&log));
        }
        thread::sleep(Duration::from_millis(20));
    }
    note(&format!(
        "started `limen serve`, which logs to {}; policies come back after a restart only if it runs at boot",
        log.display()
    ));
    Ok(())
}

fn start_service() -> bool {
    let status = Command::new("systemctl").args(["start", "limen.service"]).stderr(Stdio::null()).status();
    status.is_ok_and(|status| status.success())
}

/// The error for a daemon that ended at once. Its log may have several lines, so all of it goes into the report.
fn early_exit(log: &Path) -> Error {
    let bytes = limen_linux::file::read(log, MAX_LOG_BYTES).unwrap_or_default();
    let report = format!("cannot start the daemon: {}", String::from_utf8_lossy(&bytes).trim());
    Error::machine(report.lines().next().unwrap_or_default()).report(report)
}
