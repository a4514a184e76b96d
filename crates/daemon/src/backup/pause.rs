//! How a restore takes the state from a running daemon, and gives it back.
//!
//! The restore holds a lock, and asks the daemon to execute itself again. That frees the daemon's own locks, and the new
//! program waits for the restore's. Whatever supervises the daemon sees one process throughout. The daemon does not
//! unpack the backup itself, since its sandbox may not let it write the settings.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, thread};

use limen_error::{Error, Result, cannot};
use rustix::fs::{FlockOperation, flock};
use rustix::process::{WaitOptions, wait};

use crate::Config;
use crate::control::{self, Access, Locks, PID, RESTORE_LOCK, Request};

const START_TIMEOUT: Duration = Duration::from_secs(120);
const POLL_INTERVAL: Duration = Duration::from_millis(20);

pub struct Pause {
    // The daemon's locks are to be free before the daemon is, so they come first.
    locks: Option<Locks>,
    _restoring: File,
    had_daemon: bool,
}

impl Pause {
    /// Keeps out other restores, and a daemon that would start. One that runs goes on.
    pub fn prepare(config: &Config) -> Result<Self> {
        let lock = control::lock(&config.runtime_directory, RESTORE_LOCK, FlockOperation::LockExclusive);
        let restoring = lock.map_err(cannot(format!("lock {}", config.runtime_directory.display())))?;
        Ok(Self { locks: None, _restoring: restoring, had_daemon: false })
    }

    /// Returns once this process alone may use the state.
    pub fn begin(&mut self, config: &Config) -> Result<()> {
        while self.locks.is_none() {
            match control::access(config)? {
                Access::Own(locks) => self.locks = Some(locks),
                Access::Daemon(daemon) => {
                    ask_to_restart(daemon)?;
                    self.had_daemon = true;
                }
            }
        }
        Ok(())
    }

    /// Gives whether there was a daemon, once that answers again.
    pub fn end(self, config: &Config) -> Result<bool> {
        let had_daemon = self.had_daemon;
        let pid = fs::read_to_string(config.runtime_directory.join(PID)).unwrap_or_default();
        let is_alive = || fs::read_link(format!("/proc/{}/exe", pid.trim())).is_ok();
        // From another namespace of processes it cannot be seen.
        let (is_visible, start) = (is_alive(), Instant::now());
        drop(self);
        while had_daemon && !control::is_running(config) {
            if (is_visible && !is_alive()) || start.elapsed() > START_TIMEOUT {
                return Err(Error::machine("the backup is restored, but the daemon has not started on it")
                    .remedy("see its log, and `limen serve --check`"));
            }
            thread::sleep(POLL_INTERVAL);
        }
        Ok(had_daemon)
    }
}

/// A daemon that does so hangs up, and answers only if it cannot.
fn ask_to_restart(mut daemon: UnixStream) -> Result<()> {
    let mut answer = Vec::new();
    let request = format!("{}\n", serde_json::json!(Request::<()>::Restart));
    let _ = daemon.write_all(request.as_bytes()).and_then(|()| daemon.read_to_end(&mut answer));
    serde_json::from_slice::<Result<()>>(&answer).unwrap_or(Ok(()))
}

/// The daemon's side. It returns only if it has failed.
pub fn restart() -> Error {
    // Through /proc the process would be named `exe`, but only there is a program that has since been replaced.
    let program = env::current_exe().ok().filter(|path| path.exists()).unwrap_or_else(|| "/proc/self/exe".into());
    cannot("restart the daemon")(Command::new(program).args(env::args_os().skip(1)).exec())
}

/// What a daemon does before it starts. Gives the settings as any restore has left them.
pub fn await_restore(config: &Config) -> Config {
    let Ok(lock) = File::open(config.runtime_directory.join(RESTORE_LOCK)) else { return config.clone() };
    while flock(&lock, FlockOperation::LockShared) == Err(rustix::io::Errno::INTR) {}
    // The workers of the program that this process was before have ended.
    while matches!(wait(WaitOptions::NOHANG), Ok(Some(_))) {}
    config.read_again()
}
