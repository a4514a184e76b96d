//! Threads that tell the manager when to scan again. No verdict rests on an event, so a lost one does no harm.

use std::io::{self, Read};
use std::os::fd::OwnedFd;
use std::process::{Child, Command, Stdio};
use std::thread;

use limen_daemon::Mailbox;
use rustix::io::Errno;
use rustix::net::netlink::{KOBJECT_UEVENT, SocketAddrNetlink};
use rustix::net::{AddressFamily, RecvFlags, SocketFlags, SocketType};

use crate::messages::DeviceStatus;

/// Runs `on_change` on the mailbox's thread whenever anything may have changed on USB, PCI, Thunderbolt or HID, or among inputs.
/// It is given the little that the event says of a USB device that has come.
pub fn watch_buses<S: 'static>(mailbox: Mailbox<S>, on_change: fn(&mut S, Option<DeviceStatus>)) -> io::Result<()> {
    let socket = rustix::net::socket_with(
        AddressFamily::NETLINK,
        SocketType::DGRAM,
        SocketFlags::CLOEXEC,
        Some(KOBJECT_UEVENT),
    )?;
    rustix::net::bind(&socket, &SocketAddrNetlink::new(0, 1))?;
    thread::Builder::new().spawn(move || {
        loop {
            match next_event(&socket) {
                Ok(event) if is_of_a_bus(&event) => {
                    let arrival = arrival(&event);
                    mailbox.report(move |service| on_change(service, arrival));
                }
                Err(Errno::NOBUFS) => mailbox.report(move |service| on_change(service, None)),
                _ => {}
            }
        }
    })?;
    Ok(())
}

/// Returns the event's lines.
fn next_event(socket: &OwnedFd) -> Result<Vec<String>, Errno> {
    let mut buffer = [0; 8192];
    let (length, _) = rustix::net::recv(socket, &mut buffer[..], RecvFlags::empty())?;
    Ok(String::from_utf8_lossy(&buffer[..length]).split('\0').map(String::from).collect())
}

fn is_of_a_bus(event: &[String]) -> bool {
    let subsystems = ["SUBSYSTEM=pci", "SUBSYSTEM=thunderbolt", "SUBSYSTEM=hid", "SUBSYSTEM=input"];
    event.iter().any(|line| line.contains("/usb") || line.contains("/bus/hid/") || subsystems.contains(&&**line))
}

fn arrival(event: &[String]) -> Option<DeviceStatus> {
    let value = |key: &str| event.iter().find_map(|line| line.strip_prefix(key)?.strip_prefix('='));
    if (value("ACTION")?, value("DEVTYPE")?) != ("add", "usb_device") {
        return None;
    }
    let (path, address) = (value("DEVPATH")?, value("DEVNUM")?.parse::<u8>().ok()?);
    let mut numbers = value("PRODUCT")?.split('/');
    let port = path.rsplit('/').next()?;
    Some(DeviceStatus {
        port: port.into(),
        instance: format!("{port}@{address}"),
        id: format!("{:0>4}:{:0>4}", numbers.next()?, numbers.next()?),
        bus: "usb".into(),
        path: path.into(),
        ..DeviceStatus::default()
    })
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
