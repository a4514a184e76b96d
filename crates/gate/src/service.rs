//! What the daemon waits on for peripherals: the kernel's events, logind's, deadlines, and those who listen for news.

use std::io::{Read, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::{UnixListener, UnixStream};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::net::netlink::{KOBJECT_UEVENT, SocketAddrNetlink};
use rustix::net::{AddressFamily, RecvFlags, SocketFlags, SocketType};

use super::Manager;
use crate::control::{self, EVENTS};
use crate::log::Sink;
use crate::logind::Watcher;
use crate::{Config, Entry, Error, Level, cannot};

const MAX_LISTENERS: usize = 64;
/// Between tries at reaching logind, which starts later than this.
const RETRY: Duration = Duration::from_secs(2);

pub struct Service {
    pub manager: Manager,
    kernel: OwnedFd,
    events: UnixListener,
    listeners: Vec<UnixStream>,
    logind: Option<Watcher>,
    retry_at: Instant,
    sink: Sink,
}

impl Service {
    /// Returns once what is stored is in force.
    pub fn start(config: &Config, sink: Sink) -> Result<Self, Error> {
        let kernel = kernel_events().map_err(cannot("listen for the kernel's events"))?;
        let mut manager = Manager::open(config, true)?;
        manager.start();
        let mode = if config.peripherals.notify_users { 0o666 } else { 0o600 };
        let events = control::listen(config, EVENTS, mode).map_err(cannot("make a socket"))?;
        Ok(Self { manager, kernel, events, listeners: Vec::new(), logind: None, retry_at: Instant::now(), sink })
    }

    /// Waits for something to happen here or on `other`, and attends to what is its own.
    pub fn attend(&mut self, other: BorrowedFd<'_>) {
        self.speak();
        let needs_logind = self.manager.needs_logind();
        if !needs_logind {
            self.logind = None;
        } else if self.logind.is_none() && Instant::now() >= self.retry_at {
            (self.logind, self.retry_at) = (Watcher::start().ok(), Instant::now() + RETRY);
            return self.manager.attend();
        }
        let retry = (needs_logind && self.logind.is_none()).then_some(RETRY);
        let wait = self.manager.next_deadline().into_iter().chain(retry).min();
        let news = self.logind.as_ref().and_then(|watcher| watcher.0.stdout.as_ref()).map(AsFd::as_fd);
        let sources = [self.kernel.as_fd(), other, self.events.as_fd()].into_iter().chain(news);
        let mut sources: Vec<_> = sources.map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN)).collect();
        // An interruption only makes the loop go round.
        let _ = poll(&mut sources, wait.and_then(|wait| Timespec::try_from(wait).ok()).as_ref());
        let has_news = sources.get(3).is_some_and(|source| !source.revents().is_empty());

        if has_news {
            self.logind.take_if(|watcher| {
                !watcher.0.stdout.as_mut().is_some_and(|news| news.read(&mut [0; 1 << 16]).is_ok_and(|read| read > 0))
            });
        }
        if drain(&self.kernel) || has_news || self.manager.next_deadline() == Some(Duration::ZERO) {
            self.manager.attend();
        }
        if let Ok((listener, _)) = self.events.accept() {
            self.listeners.retain(|mut listener| listener.write(&[]).is_ok());
            let has_room = self.listeners.len() < MAX_LISTENERS;
            self.listeners.extend((has_room && listener.set_nonblocking(true).is_ok()).then_some(listener));
        }
    }

    fn speak(&mut self) {
        self.manager.take_log().iter().for_each(|line| (self.sink)(&Entry::new(Level::Info, "peripherals", line)));
        for notice in self.manager.take_notices() {
            let line = serde_json::to_string(&notice).unwrap_or_default() + "\n";
            // One that has gone, or does not keep up, is let go.
            self.listeners.retain(|mut listener| listener.write_all(line.as_bytes()).is_ok());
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
