//! The loop: requests, the kernel's events, logind's, and deadlines. A network has a thread of its own.

use std::io::{Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixDatagram, UnixStream};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::FlockOperation;
use rustix::net::netlink::{KOBJECT_UEVENT, SocketAddrNetlink};
use rustix::net::{AddressFamily, RecvFlags, SocketFlags, SocketType};

use crate::control::{self, CONTROL, EVENTS};
use crate::logind::Watcher;
use crate::peripherals::Manager;
use crate::{Config, Entry, Error, Level, cannot, network};

const MAX_LISTENERS: usize = 64;
/// Between tries at reaching logind, which starts later than this.
const RETRY: Duration = Duration::from_secs(2);

/// Runs until it is killed, which loses nothing. `sink` is given each thing worth saying.
pub fn serve(config: &Config, sink: fn(&Entry)) -> Result<std::convert::Infallible, Error> {
    // Another `limen` may hold the lock for as long as one request takes.
    let taken = || Error::Machine("the daemon is running already".into());
    let _held = loop {
        match control::lock(config, FlockOperation::NonBlockingLockExclusive) {
            Err(error) if error.kind() != std::io::ErrorKind::WouldBlock => {
                return Err(cannot("take the daemon's lock")(error));
            }
            Err(_) if control::is_running(config) => return Err(taken()),
            Err(_) => std::thread::sleep(Duration::from_millis(50)),
            Ok(held) => break held,
        }
    };
    let kernel = kernel_events().map_err(cannot("listen for the kernel's events"))?;
    let mut manager = Manager::open(config, true)?;
    manager.start();
    let log = |line: &str| sink(&Entry::new(Level::Info, "peripherals", line));
    let network = (!config.network.interfaces.is_empty()).then(|| network::start(config, sink)).transpose()?;
    let events = control::listen(config, EVENTS, if config.peripherals.notify_users { 0o666 } else { 0o600 })
        .map_err(cannot("make a socket"))?;
    let requests = control::listen(config, CONTROL, 0o600).map_err(cannot("make a socket"))?;
    tell_systemd();

    let (mut listeners, mut logind, mut retry_at): (Vec<UnixStream>, Option<Watcher>, _) =
        (Vec::new(), None, Instant::now());
    loop {
        manager.take_log().iter().for_each(|line| log(line));
        for notice in manager.take_notices() {
            let line = serde_json::to_string(&notice).unwrap_or_default() + "\n";
            // One that has gone, or does not keep up, is let go.
            listeners.retain(|mut listener| listener.write_all(line.as_bytes()).is_ok());
        }
        if !manager.needs_logind() {
            logind = None;
        } else if logind.is_none() && Instant::now() >= retry_at {
            (logind, retry_at) = (Watcher::start().ok(), Instant::now() + RETRY);
            manager.attend();
            continue;
        }
        let wait = manager
            .next_deadline()
            .into_iter()
            .chain((manager.needs_logind() && logind.is_none()).then_some(RETRY))
            .min();
        let news = logind.as_ref().and_then(|watcher| watcher.0.stdout.as_ref()).map(AsFd::as_fd);
        let sources = [kernel.as_fd(), requests.as_fd(), events.as_fd()].into_iter().chain(news);
        let mut sources: Vec<_> = sources.map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN)).collect();
        // An interruption only makes the loop go round.
        let _ = poll(&mut sources, wait.and_then(|wait| Timespec::try_from(wait).ok()).as_ref());
        let has_news = sources.get(3).is_some_and(|source| !source.revents().is_empty());

        if has_news {
            logind.take_if(|watcher| {
                !watcher.0.stdout.as_mut().is_some_and(|news| news.read(&mut [0; 1 << 16]).is_ok_and(|read| read > 0))
            });
        }
        if drain(&kernel) || has_news || manager.next_deadline() == Some(Duration::ZERO) {
            manager.attend();
        }
        if let Ok((listener, _)) = events.accept() {
            listeners.retain(|mut listener| listener.write(&[]).is_ok());
            listeners.extend(
                (listeners.len() < MAX_LISTENERS && listener.set_nonblocking(true).is_ok()).then_some(listener),
            );
        }
        if let Ok((client, _)) = requests.accept() {
            control::answer(client, &mut manager, network.as_ref())
                .unwrap_or_else(|error| log(&format!("a request was not answered: {error}")));
        }
    }
}

fn kernel_events() -> rustix::io::Result<OwnedFd> {
    let socket = rustix::net::socket_with(
        AddressFamily::NETLINK,
        SocketType::DGRAM,
        SocketFlags::CLOEXEC,
        Some(KOBJECT_UEVENT),
    )?;
    rustix::net::bind(&socket, &SocketAddrNetlink::new(0, 1)).map(|()| socket)
}

/// Whether anything may have changed on USB, PCI or Thunderbolt. An event only prompts a look at sysfs, so a lost or a false one does no harm.
fn drain(socket: &OwnedFd) -> bool {
    let (mut buffer, mut has_changed) = ([0; 8192], false);
    loop {
        match rustix::net::recv(socket, &mut buffer[..], RecvFlags::DONTWAIT) {
            Ok((length, _)) => has_changed |= buffer[..length].split(|&byte| byte == 0).any(is_of_a_bus),
            Err(rustix::io::Errno::NOBUFS) => has_changed = true,
            Err(_) => return has_changed,
        }
    }
}

fn is_of_a_bus(line: &[u8]) -> bool {
    line.windows(4).any(|part| part == b"/usb") || line == b"SUBSYSTEM=pci" || line == b"SUBSYSTEM=thunderbolt"
}

fn tell_systemd() {
    let Ok(path) = std::env::var("NOTIFY_SOCKET") else { return };
    let address =
        path.strip_prefix('@').map_or_else(|| SocketAddr::from_pathname(&path), SocketAddr::from_abstract_name);
    // If this fails, systemd gives up waiting and says so.
    let _ = address.and_then(|address| UnixDatagram::unbound()?.send_to_addr(b"READY=1", &address));
}
