//! Threads that tell the manager when to scan again. An event only prompts a scan, so a lost or a false one does no harm.

use std::io::{self, Read};
use std::os::fd::OwnedFd;
use std::process::{Child, Command, Stdio};
use std::thread;

use limen_daemon::Mailbox;
use rustix::io::Errno;
use rustix::net::netlink::{KOBJECT_UEVENT, SocketAddrNetlink};
use rustix::net::{AddressFamily, RecvFlags, SocketFlags, SocketType};

/// Runs `on_change` on the mailbox's thread whenever anything may have changed on USB, PCI or Thunderbolt.
pub fn watch_buses<S: 'static>(mailbox: Mailbox<S>, on_change: fn(&mut S)) -> io::Result<()> {
    let socket = rustix::net::socket_with(
        AddressFamily::NETLINK,
        SocketType::DGRAM,
        SocketFlags::CLOEXEC,
        Some(KOBJECT_UEVENT),
    )?;
    rustix::net::bind(&socket, &SocketAddrNetlink::new(0, 1))?;
    thread::Builder::new().spawn(move || {
        loop {
            if is_next_event_of_a_bus(&socket) {
                mailbox.report(on_change);
            }
        }
    })?;
    Ok(())
}

fn is_next_event_of_a_bus(socket: &OwnedFd) -> bool {
    let mut buffer = [0; 8192];
    let names_a_bus = |line: &[u8]| {
        line.windows(4).any(|part| part == b"/usb") || line == b"SUBSYSTEM=pci" || line == b"SUBSYSTEM=thunderbolt"
    };
    match rustix::net::recv(socket, &mut buffer[..], RecvFlags::empty()) {
        Ok((length, _)) => buffer[..length].split(|&byte| byte == 0).any(names_a_bus),
        Err(error) => error == Errno::NOBUFS,
    }
}

/// A process that prints something whenever logind sends a signal. Dropping this ends it.
pub struct LogindWatcher(Child);

impl LogindWatcher {
    /// `on_change` also runs when the process ends.
    pub fn start<S: 'static>(mailbox: Mailbox<S>, on_change: fn(&mut S)) -> io::Result<Self> {
        let mut command = Command::new("busctl");
        command.args(["monitor", "--json=short", "--match", "type='signal',sender='org.freedesktop.login1'"]);
        let mut watcher = Self(command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?);
        let mut signals = watcher.0.stdout.take().expect("its output is piped");
        thread::Builder::new().spawn(move || {
            while signals.read(&mut [0; 1 << 16]).is_ok_and(|length| length > 0) {
                mailbox.report(on_change);
            }
            mailbox.report(on_change);
        })?;
        Ok(watcher)
    }

    pub fn is_running(&mut self) -> bool {
        matches!(self.0.try_wait(), Ok(None))
    }
}

impl Drop for LogindWatcher {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
