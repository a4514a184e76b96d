//! Lets USB devices and their interfaces in, or keeps them out, through sysfs. It needs no module.
//!
//! A closed bus leaves each new device unauthorized, and each interface of an authorized one too, so no
//! driver binds before the verdict. [`Card`] does the same for PCI and Thunderbolt.

mod cards;
#[allow(unsafe_code)]
mod clock;
mod disks;
mod effect;
mod hid;
mod holding;
mod inputs;
mod means;
mod mounts;
mod needs;
#[allow(unsafe_code)]
mod read_only;
mod writers;

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

pub use cards::{Card, cards, prepare_for, set_pci_open};
pub use clock::time_of_day;
pub use disks::{Disk, disks};
pub use effect::{Circumstances, Gatekeeper, Past, Probe};
pub use hid::{HidDevice, Transport, hid_devices, hid_drivers, set_hid_open};
pub use inputs::{Input, remote_controls};
pub use means::{Facts, Means, RuleEffect, effect_of};
pub use mounts::Mount;
pub use needs::{bluetooth_keyboards, has_the_last_keyboard, is_keyboard, other_keyboards};
pub use writers::has_writers;

use crate::usb::descriptors::Interface;
use crate::usb::sysfs::{self, DEVICES};
use crate::{Device, Kind};

/// The parameter that says whether a new bus starts open.
const NEW_BUSES: &str = "/sys/module/usbcore/parameters/authorized_default";

const MASS_STORAGE: u32 = 0x08;
const USBFS_MAJOR: u32 = 189;

/// The kinds of event that are judged as something is plugged in.
pub const KINDS: [Kind; 4] = [Kind::Plug, Kind::Interface, Kind::Pci, Kind::Thunderbolt];

#[derive(Clone, Debug)]
pub struct Attached {
    /// The device's name in sysfs, such as `1-2.3`.
    pub port: String,
    pub device: Device,
    /// The device's canonical path in sysfs.
    pub path: PathBuf,
    /// The interfaces of the configuration in use. An unauthorized device has none.
    pub interfaces: Vec<Part>,
    pub configuration: Option<u8>,
}

#[derive(Clone, Debug)]
pub struct Part {
    pub number: u8,
    pub path: PathBuf,
    pub is_authorized: bool,
}

/// Returns the attached USB devices. Hubs come before what is plugged into them. A machine without USB has none.
pub fn attached() -> io::Result<Vec<Attached>> {
    let devices = ignore_missing(sysfs::attached(Path::new(DEVICES)))?;
    Ok(devices.into_iter().filter_map(Attached::new).collect())
}

/// Treats a missing device as success, since a device can be pulled out at any moment.
fn ignore_missing<T: Default>(result: io::Result<T>) -> io::Result<T> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound || error.raw_os_error() == Some(libc::ENODEV) => {
            Ok(T::default())
        }
        other => other,
    }
}

fn write(path: PathBuf, value: impl AsRef<[u8]>) -> io::Result<()> {
    let written = fs::File::options()
        .write(true)
        .open(&path)
        .and_then(|mut file| io::Write::write_all(&mut file, value.as_ref()));
    ignore_missing(written)
        .map_err(|error| io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display())))
}

fn flag(value: bool) -> &'static str {
    if value { "1" } else { "0" }
}

pub fn set_new_buses_open(is_open: bool) -> io::Result<()> {
    write(NEW_BUSES.into(), flag(is_open))
}

impl Attached {
    fn new(device: Device) -> Option<Self> {
        let port = device.port.as_ref()?.name.clone();
        let path = fs::canonicalize(Path::new(DEVICES).join(&port)).ok()?;
        let part = |entry: fs::DirEntry| {
            let path = entry.path();
            let number = entry.file_name().to_str()?.split_once(':')?.1.split_once('.')?.1.parse().ok()?;
            Some(Part { number, is_authorized: sysfs::number::<u8>(&path, "authorized")? == 1, path })
        };
        let mut interfaces: Vec<_> = fs::read_dir(&path).ok()?.flatten().filter_map(part).collect();
        interfaces.sort_by_key(|part| part.number);
        Some(Self { port, device, interfaces, configuration: sysfs::number(&path, "bConfigurationValue"), path })
    }

    pub fn is_authorized(&self) -> bool {
        self.device.port.as_ref().is_some_and(|port| port.is_authorized)
    }

    /// Returns an identifier that tells this device from whatever is plugged into the same port next.
    pub fn instance(&self) -> String {
        format!("{}@{}", self.port, self.device.address.map_or(0, |address| address.1))
    }

    /// The major and the minor number of its node in usbfs.
    pub fn node_number(&self) -> Option<(u32, u32)> {
        let (bus, address) = self.device.address?;
        Some((USBFS_MAJOR, 128 * u32::from(bus.checked_sub(1)?) + u32::from(address.checked_sub(1)?)))
    }

    /// How long it has been plugged in.
    pub fn age(&self) -> Duration {
        Duration::from_millis(sysfs::number(&self.path, "power/connected_duration").unwrap_or(0))
    }

    pub fn settings(&self, number: u8) -> impl Iterator<Item = &Interface> {
        let all = self.device.interfaces.iter().flatten();
        all.filter(move |interface| interface.number == number && Some(interface.configuration) == self.configuration)
    }

    /// For a root hub, sets whether new devices and interfaces on its bus are authorized by default.
    pub fn set_bus_open(&self, is_open: bool) -> io::Result<()> {
        write(self.path.join("authorized_default"), flag(is_open))?;
        write(self.path.join("interface_authorized_default"), flag(is_open))
    }

    /// Reads the device from sysfs again. Returns `None` if it has gone, or another has taken its port.
    pub fn again(&self) -> Option<Self> {
        Self::new(sysfs::device(&self.path).ok()?).filter(|now| now.instance() == self.instance())
    }

    pub fn authorize(&self, is_authorized: bool) -> io::Result<()> {
        if is_authorized == self.is_authorized() {
            Ok(())
        } else {
            write(self.path.join("authorized"), flag(is_authorized))
        }
    }

    /// Removes the device until it is plugged in again.
    pub fn remove(&self) -> io::Result<()> {
        self.authorize(false).and_then(|()| write(self.path.join("remove"), "1"))
    }

    /// Takes an interface from its driver and gives it back, which ends every use of its nodes.
    pub fn reattach(&self, part: &Part) -> io::Result<()> {
        write(part.path.join("authorized"), flag(false))?;
        write(part.path.join("authorized"), flag(true))?;
        part.probe()
    }

    /// Authorizes the allowed interfaces, and deauthorizes the rest. All are authorized before any is probed, since one
    /// driver may claim several.
    pub fn authorize_interfaces(&self, is_allowed: impl Fn(u8) -> bool) -> io::Result<()> {
        let changed: Vec<_> =
            self.interfaces.iter().filter(|part| part.is_authorized != is_allowed(part.number)).collect();
        for part in &changed {
            write(part.path.join("authorized"), flag(!part.is_authorized))?;
        }
        changed.iter().filter(|part| !part.is_authorized).try_for_each(|part| part.probe())
    }
}

impl Part {
    fn probe(&self) -> io::Result<()> {
        let name = self.path.file_name().unwrap_or_default();
        write(Path::new(DEVICES).with_file_name("drivers_probe"), name.as_encoded_bytes())
    }
}
