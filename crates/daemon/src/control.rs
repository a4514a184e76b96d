//! The control socket, which is root's alone: one request in JSON, and one answer. And the daemon's locks.

use std::fmt::Display;
use std::fs::{self, File, Permissions};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::time::Duration;

use limen_error::{Error, Result, cannot};
use rustix::fs::{FlockOperation, flock};
use rustix::process::{Pid, Signal, kill_process};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::config::Config;

pub const CONTROL: &str = "control";
pub const EVENTS: &str = "events";
pub const PID: &str = "pid";
/// Held by the daemon, or by whoever does its work while none runs.
const LOCK: &str = "lock";
/// Held during a restore, for which a daemon waits before it starts.
pub const RESTORE_LOCK: &str = "restore-lock";
pub const LOCKS: [&str; 2] = [LOCK, RESTORE_LOCK];
/// Enough for policies, and for filters in base 64.
const MAX_REQUEST_BYTES: u64 = 128 << 20;
/// How long a client may take to send its request, or to take its answer.
const TIMEOUT: Duration = Duration::from_secs(10);
const POLL_INTERVAL: Duration = Duration::from_millis(5);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Request<Body = Value> {
    Service {
        name: String,
        body: Body,
    },
    Reload,
    /// The daemon executes itself again.
    Restart,
}

pub fn other_release(cause: impl Display) -> Error {
    Error::machine(format!("the daemon and this command do not understand each other ({cause})"))
        .remedy("restart the daemon, so that it is of this release")
}

pub fn lock(directory: &Path, name: &str, operation: FlockOperation) -> io::Result<File> {
    fs::create_dir_all(directory)?;
    let file = File::options().create(true).append(true).mode(0o600).open(directory.join(name))?;
    flock(&file, operation)?;
    Ok(file)
}

/// The right to open the store.
pub struct Locks {
    _runtime: File,
    _state: Option<File>,
}

pub enum Access {
    Daemon(UnixStream),
    Own(Locks),
}

/// Reaches the daemon, or else takes its locks. It waits for a daemon that is starting, and for another command.
pub fn access(config: &Config) -> Result<Access> {
    loop {
        match UnixStream::connect(config.runtime_directory.join(CONTROL)) {
            Ok(daemon) => return Ok(Access::Daemon(daemon)),
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                return Err(cannot("reach the daemon")(error));
            }
            Err(_) => {}
        }
        match lock(&config.runtime_directory, LOCK, FlockOperation::NonBlockingLockExclusive) {
            Ok(runtime) => return Ok(Access::Own(Locks { _runtime: runtime, _state: lock_state(config)? })),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => std::thread::sleep(POLL_INTERVAL),
            Err(error) => return Err(cannot(format!("lock {}", config.runtime_directory.display()))(error)),
        }
    }
}

/// Keeps a second daemon, with another runtime directory, from the same store.
fn lock_state(config: &Config) -> Result<Option<File>> {
    // Any user could lock a directory that any user can open, and so keep the daemon from starting.
    let is_private = |directory: &File| directory.metadata().is_ok_and(|found| found.permissions().mode() & 0o044 == 0);
    let Some(directory) = File::open(&config.state_directory).ok().filter(is_private) else { return Ok(None) };
    // A process that is ending lets go of its locks one after the other.
    for _ in 0..100 {
        if flock(&directory, FlockOperation::NonBlockingLockExclusive) != Err(rustix::io::Errno::WOULDBLOCK) {
            return Ok(Some(directory));
        }
        std::thread::sleep(POLL_INTERVAL);
    }
    Err(Error::machine(format!("another Limen is using {}", config.state_directory.display()))
        .remedy("stop it, or give these settings a state-directory of their own"))
}

/// Takes the daemon's locks, from the early daemon if need be. If the daemon proper has them, it fails with `refusal`.
pub fn take_over(config: &Config, refusal: Error) -> Result<Locks> {
    loop {
        match access(config)? {
            Access::Own(locks) => return Ok(locks),
            Access::Daemon(_) if is_early(config) => stop_early_daemon(config)?,
            Access::Daemon(_) if is_running(config) => return Err(refusal),
            Access::Daemon(_) => {}
        }
    }
}

fn early_directory(config: &Config) -> PathBuf {
    config.runtime_directory.join("early")
}

/// This process is the early daemon for as long as it holds the file.
pub fn become_early(config: &Config) -> io::Result<File> {
    lock(&early_directory(config), LOCK, FlockOperation::LockExclusive)
}

fn is_early(config: &Config) -> bool {
    let lock = File::open(early_directory(config).join(LOCK));
    lock.is_ok_and(|lock| flock(&lock, FlockOperation::NonBlockingLockShared) == Err(rustix::io::Errno::WOULDBLOCK))
}

/// What it has closed stays closed, and what it has installed stays in force.
fn stop_early_daemon(config: &Config) -> Result<()> {
    let pid = fs::read_to_string(config.runtime_directory.join(PID)).map_err(cannot("find the early daemon"))?;
    let pid = pid.trim().parse().ok().and_then(Pid::from_raw);
    let pid = pid.ok_or_else(|| Error::machine("cannot find the early daemon"))?;
    kill_process(pid, Signal::TERM).map_err(cannot("stop the early daemon"))?;
    while is_early(config) || is_running(config) {
        std::thread::sleep(POLL_INTERVAL);
    }
    Ok(())
}

pub fn is_running(config: &Config) -> bool {
    UnixStream::connect(config.runtime_directory.join(CONTROL)).is_ok()
}

/// The caller must hold the lock. A socket gets its name only once it has its mode.
pub fn listen(config: &Config, name: &str, mode: u32) -> io::Result<UnixListener> {
    let private =
        tempfile::Builder::new().permissions(Permissions::from_mode(0o700)).tempdir_in(&config.runtime_directory)?;
    let path = private.path().join(name);
    let listener = UnixListener::bind(&path)?;
    fs::set_permissions(&path, Permissions::from_mode(mode))?;
    fs::rename(path, config.runtime_directory.join(name))?;
    Ok(listener)
}

/// Reads one client's request, and writes the answer that `handle` gives.
pub fn answer(mut client: UnixStream, handle: impl FnOnce(Request) -> Result<Value>) -> io::Result<()> {
    client.set_read_timeout(Some(TIMEOUT))?;
    client.set_write_timeout(Some(TIMEOUT))?;
    let mut line = String::new();
    if BufReader::new((&client).take(MAX_REQUEST_BYTES)).read_line(&mut line)? == 0 {
        return Ok(());
    }
    let answer = serde_json::from_str(&line).map_err(other_release).and_then(handle);
    client.write_all(&serde_json::to_vec(&answer)?)
}

pub fn exchange(mut daemon: UnixStream, request: &Request<impl Serialize>) -> Result<Value> {
    let mut talk = || {
        daemon.write_all(format!("{}\n", serde_json::to_string(request)?).as_bytes())?;
        let mut answer = Vec::new();
        if daemon.read_to_end(&mut answer)? == 0 {
            return Err(io::Error::other("it stopped before it had answered"));
        }
        Ok(answer)
    };
    serde_json::from_slice(&talk().map_err(cannot("talk to the daemon"))?).map_err(other_release)?
}
