//! The control socket, which is root's alone: one request in JSON, and one answer.

use std::fs::{self, File, Permissions};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{UnixListener, UnixStream};
use std::time::Duration;

use rustix::fs::{FlockOperation, flock};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::peripherals::{self, Manager, Notice};
use crate::{Config, Error, HAS_PERIPHERALS, cannot, network};

pub const CONTROL: &str = "control";
pub const EVENTS: &str = "events";
/// Held by the daemon, or by whoever does its work while none runs.
pub const LOCK: &str = "lock";
/// A policy, and filters in base 64.
const MAX_REQUEST_BYTES: u64 = 128 << 20;
/// For a client to send its request, or to take its answer.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Request {
    Peripherals(peripherals::Request),
    Network(network::Request),
    /// Asks for [`Config::problem`], of the settings that the daemon is using.
    SettingsProblem,
}

fn no_peripherals() -> Error {
    Error::Machine("this build guards only the network".into())
}

fn no_network() -> Error {
    Error::Machine("no daemon is managing a network\nrun `limen serve --interface IF`".into())
}

pub fn lock(config: &Config, name: &str, operation: FlockOperation) -> io::Result<File> {
    fs::create_dir_all(&config.runtime_directory)?;
    let mut options = File::options();
    let file = std::os::unix::fs::OpenOptionsExt::mode(options.create(true).append(true), 0o600)
        .open(config.runtime_directory.join(name))?;
    flock(&file, operation)?;
    Ok(file)
}

/// The caller must hold the lock. A socket gets its name only once it has its mode.
pub fn listen(config: &Config, name: &str, mode: u32) -> io::Result<UnixListener> {
    let private =
        tempfile::Builder::new().permissions(Permissions::from_mode(0o700)).tempdir_in(&config.runtime_directory)?;
    let (listener, path) = (UnixListener::bind(private.path().join(name))?, private.path().join(name));
    fs::set_permissions(&path, Permissions::from_mode(mode))?;
    fs::rename(path, config.runtime_directory.join(name))?;
    listener.set_nonblocking(true).map(|()| listener)
}

pub fn answer(
    mut client: UnixStream,
    manager: Option<&mut Manager>,
    network: Option<&network::Handle>,
    settings_problem: Option<&str>,
) -> io::Result<()> {
    client.set_read_timeout(Some(PATIENCE))?;
    client.set_write_timeout(Some(PATIENCE))?;
    let mut line = String::new();
    if BufReader::new((&client).take(MAX_REQUEST_BYTES)).read_line(&mut line)? == 0 {
        return Ok(());
    }
    let unknown = |error| {
        Error::Machine(format!(
            "the daemon cannot read this request ({error})\nrestart it, so that it is of this release"
        ))
    };
    let answer = match (serde_json::from_str(&line), network.cloned()) {
        (Ok(Request::Peripherals(_)), _) if !HAS_PERIPHERALS => Err(no_peripherals()),
        (Ok(Request::Peripherals(request)), _) => {
            manager.ok_or_else(no_peripherals).and_then(|manager| manager.handle(request))
        }
        // Peripherals do not wait while the network's manager is busy.
        (Ok(Request::Network(request)), Some(network)) => {
            let relay = move || client.write_all(&serde_json::to_vec(&network.ask(request))?);
            return std::thread::Builder::new().spawn(relay).map(drop);
        }
        (Ok(Request::Network(_)), None) => Err(no_network()),
        (Ok(Request::SettingsProblem), _) => Ok(settings_problem.into()),
        (Err(error), _) => Err(unknown(error)),
    };
    client.write_all(&serde_json::to_vec(&answer)?)
}

pub fn is_running(config: &Config) -> bool {
    UnixStream::connect(config.runtime_directory.join(CONTROL)).is_ok()
}

/// With no daemon, a request about peripherals is carried out in this process.
pub fn ask<T: DeserializeOwned>(config: &Config, request: Request) -> Result<T, Error> {
    let exchange = |mut daemon: UnixStream| -> io::Result<Result<Value, Error>> {
        daemon.write_all(format!("{}\n", serde_json::to_string(&request)?).as_bytes())?;
        Ok(serde_json::from_reader(BufReader::new(daemon))?)
    };
    // A daemon that is starting holds the lock before it listens.
    let answer = loop {
        match UnixStream::connect(config.runtime_directory.join(CONTROL)) {
            Ok(daemon) => break exchange(daemon).map_err(cannot("talk to the daemon"))??,
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                return Err(cannot("reach the daemon")(error));
            }
            Err(_) => {}
        }
        match lock(config, LOCK, FlockOperation::NonBlockingLockExclusive) {
            Ok(_held) => match request {
                Request::Peripherals(_) if !HAS_PERIPHERALS => return Err(no_peripherals()),
                Request::Peripherals(request) => break Manager::open(config, false)?.handle(request)?,
                Request::Network(_) => return Err(no_network()),
                Request::SettingsProblem => break Value::Null,
            },
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => std::thread::sleep(Duration::from_millis(50)),
            Err(error) => return Err(cannot(format!("lock {}", config.runtime_directory.display()))(error)),
        }
    };
    serde_json::from_value(answer).map_err(cannot("read the daemon's answer"))
}

/// Each device that the daemon blocks from now on, until it stops.
pub fn events(config: &Config) -> Result<impl Iterator<Item = Notice> + use<>, Error> {
    let daemon = UnixStream::connect(config.runtime_directory.join(EVENTS)).map_err(cannot("listen to the daemon"))?;
    Ok(BufReader::new(daemon).lines().map_while(Result::ok).filter_map(|line| serde_json::from_str(&line).ok()))
}
