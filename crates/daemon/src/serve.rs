//! Starting each boundary's part, and answering requests.

use std::os::fd::AsFd;
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixDatagram};
use std::time::Duration;

use limen_network::kernel::{self, Removal};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::FlockOperation;

use crate::control::{self, CONTROL, LOCK};
use crate::peripherals::{self, Service};
use crate::{Config, Entry, Error, HAS_PERIPHERALS, Level, applied, cannot, network};

/// Runs until it is killed, which loses nothing. `sink` is given each thing worth saying.
pub fn serve(config: &Config, sink: fn(&Entry)) -> Result<std::convert::Infallible, Error> {
    let _held = take_over(config, "the daemon is running already")?;
    std::fs::write(config.runtime_directory.join("pid"), format!("{}\n", std::process::id()))
        .map_err(cannot("write the daemon's pid"))?;
    let mut service = if HAS_PERIPHERALS { Some(Service::start(config, sink)?) } else { None };
    applied::follow(config, sink)?;
    let manages = !config.network.interfaces.is_empty() && !crate::is_off();
    let network = manages.then(|| network::start(config, sink)).transpose()?;
    let requests = control::listen(config, CONTROL, 0o600).map_err(cannot("make a socket"))?;
    tell_systemd();
    loop {
        match &mut service {
            Some(service) if HAS_PERIPHERALS => service.attend(requests.as_fd()),
            _ => _ = poll(&mut [PollFd::new(&requests, PollFlags::IN)], None),
        }
        if let Ok((client, _)) = requests.accept()
            && let Err(error) = control::answer(client, service.as_mut().map(|own| &mut own.manager), network.as_ref())
        {
            sink(&Entry::new(Level::Warning, "problem", format!("a request was not answered: {error}")));
        }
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

fn take_over(config: &Config, refusal: &str) -> Result<std::fs::File, Error> {
    // Another `limen` may hold the lock for as long as one request takes.
    loop {
        match control::lock(config, LOCK, FlockOperation::NonBlockingLockExclusive) {
            Err(error) if error.kind() != std::io::ErrorKind::WouldBlock => {
                return Err(cannot("take the daemon's lock")(error));
            }
            Err(_) if control::is_running(config) => return Err(Error::Machine(refusal.into())),
            Err(_) => std::thread::sleep(Duration::from_millis(50)),
            Ok(held) => return Ok(held),
        }
    }
}

fn tell_systemd() {
    let Ok(path) = std::env::var("NOTIFY_SOCKET") else { return };
    let address =
        path.strip_prefix('@').map_or_else(|| SocketAddr::from_pathname(&path), SocketAddr::from_abstract_name);
    // If this fails, systemd gives up waiting and says so.
    let _ = address.and_then(|address| UnixDatagram::unbound()?.send_to_addr(b"READY=1", &address));
}
