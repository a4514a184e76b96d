//! Starting each boundary's part, and answering requests.

use std::convert::Infallible;
use std::fs::{self, File};
use std::os::fd::AsFd;
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixDatagram};
use std::time::Duration;

use limen_network::kernel::{self, Removal};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::FlockOperation;
use rustix::process::{Pid, Signal, kill_process};

use crate::control::{self, CONTROL, LOCK};
use crate::log::Sink;
use crate::peripherals::{self, Service};
use crate::{Config, Entry, Error, HAS_PERIPHERALS, Level, applied, boot, cannot, last_good, network};

const PID: &str = "pid";

/// Runs until it is killed, which loses nothing. `sink` is given each thing worth saying.
pub fn serve(config: &Config, sink: Sink) -> Result<Infallible, Error> {
    if HAS_PERIPHERALS {
        // The early daemon is better than none, so it stays if this one could not start.
        peripherals::check(config)?;
    }
    let _held = take_over(config, "the daemon is running already")?;
    write_pid(config)?;
    run(config, sink)
}

/// Enforces the applied policies while the state directory may not be mounted, until [`serve`] takes over.
/// It returns at once if this boot is past that.
pub fn serve_early(config: &Config, sink: Sink) -> Result<(), Error> {
    let is_past = control::is_running(config) || (HAS_PERIPHERALS && peripherals::has_run_in_this_boot(config));
    if is_past {
        tell_systemd();
        return Ok(());
    }
    let _held = take_over(config, "the daemon is running already")?;
    write_pid(config)?;
    let _early = boot::become_early(config).map_err(cannot("take the early daemon's lock"))?;
    let mut config = config.clone();
    config.network.interfaces.clear();
    match run(&config, sink)? {}
}

fn write_pid(config: &Config) -> Result<(), Error> {
    fs::write(config.runtime_directory.join(PID), format!("{}\n", std::process::id()))
        .map_err(cannot("write the daemon's pid"))
}

fn run(config: &Config, sink: Sink) -> Result<Infallible, Error> {
    let mut service = if HAS_PERIPHERALS { Some(Service::start(config, sink)?) } else { None };
    applied::follow(config, sink)?;
    let (network, problem) = if crate::is_off() { (None, None) } else { take_up_settings(config, sink)? };
    let requests = control::listen(config, CONTROL, 0o600).map_err(cannot("make a socket"))?;
    tell_systemd();
    loop {
        match &mut service {
            Some(service) if HAS_PERIPHERALS => service.attend(requests.as_fd()),
            _ => _ = poll(&mut [PollFd::new(&requests, PollFlags::IN)], None),
        }
        if let Ok((client, _)) = requests.accept()
            && let Err(error) = control::answer(
                client,
                service.as_mut().map(|own| &mut own.manager),
                network.as_ref(),
                problem.as_deref(),
            )
        {
            sink(&Entry::new(Level::Warning, "problem", format!("a request was not answered: {error}")));
        }
    }
}

/// Manages the network as the settings say, or else as the last good ones do. In that case it also gives the problem.
fn take_up_settings(config: &Config, sink: Sink) -> Result<(Option<network::Handle>, Option<String>), Error> {
    let start = |config: &Config| {
        let started = (!config.network.interfaces.is_empty()).then(|| network::start(config, sink)).transpose()?;
        let (network, files) = started.unzip();
        if let Some(problem) = config.problem() {
            sink(&Entry::new(Level::Error, "problem", problem));
        }
        if !boot::is_early(config)
            && let Err(error) = last_good::save(config, files.unwrap_or_default())
        {
            sink(&Entry::new(Level::Error, "problem", format!("no copy of these settings was kept: {error}")));
        }
        Ok((network, config.problem().map(String::from)))
    };
    match start(config) {
        Err(refusal @ (Error::Input(_) | Error::Refused { .. })) if config.fallback.is_none() => {
            start(&config.last_good(&refusal).ok_or(refusal)?)
        }
        outcome => outcome,
    }
}

/// Lifts all that is in force, and keeps what is stored, so that it comes back when the daemon next starts.
pub fn suspend(config: &Config) -> Result<(), Error> {
    let _held = take_over(config, "the daemon would put it all back\nstop it first")?;
    let lifted = if HAS_PERIPHERALS { peripherals::suspend(config) } else { Ok(()) };
    let outcomes =
        [lifted, network::suspend(config), kernel::remove(&Removal::default()).map(drop).map_err(Error::from)];
    outcomes.into_iter().collect()
}

fn take_over(config: &Config, refusal: &str) -> Result<File, Error> {
    // Another `limen` may hold the lock for as long as one request takes.
    loop {
        match control::lock(config, LOCK, FlockOperation::NonBlockingLockExclusive) {
            Err(error) if error.kind() != std::io::ErrorKind::WouldBlock => {
                return Err(cannot("take the daemon's lock")(error));
            }
            Err(_) if boot::is_early(config) => stop_early_daemon(config)?,
            Err(_) if control::is_running(config) => return Err(Error::Machine(refusal.into())),
            Err(_) => std::thread::sleep(Duration::from_millis(50)),
            Ok(held) => return Ok(held),
        }
    }
}

/// What it has closed stays closed, and what it has installed stays in force.
fn stop_early_daemon(config: &Config) -> Result<(), Error> {
    let pid = fs::read_to_string(config.runtime_directory.join(PID)).map_err(cannot("find the early daemon"))?;
    let pid = pid.trim().parse().ok().and_then(Pid::from_raw);
    let pid = pid.ok_or_else(|| Error::Machine("cannot find the early daemon".into()))?;
    kill_process(pid, Signal::TERM).map_err(cannot("stop the early daemon"))?;
    while boot::is_early(config) {
        std::thread::sleep(Duration::from_millis(5));
    }
    Ok(())
}

fn tell_systemd() {
    let Ok(path) = std::env::var("NOTIFY_SOCKET") else { return };
    let address =
        path.strip_prefix('@').map_or_else(|| SocketAddr::from_pathname(&path), SocketAddr::from_abstract_name);
    // If this fails, systemd gives up waiting and says so.
    let _ = address.and_then(|address| UnixDatagram::unbound()?.send_to_addr(b"READY=1", &address));
}
