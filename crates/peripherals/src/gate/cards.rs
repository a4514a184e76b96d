//! Devices that can do DMA once they are let in: PCI functions, and the Thunderbolt devices that tunnel to them.
//!
//! A PCI function is kept out by reserving it for a driver that does not exist, as `kernel/pci/gate.c` does to each
//! that arrives while its gate is closed. A Thunderbolt device waits for `authorized` by itself.

use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{flag, ignore_missing, write};
use crate::Kind;
use crate::kernel::{Error, modprobe};
use crate::layout as at;
use crate::record::Record;
use crate::usb::sysfs::{number, text};

const PCI: &str = "/sys/bus/pci";
const THUNDERBOLT: &str = "/sys/bus/thunderbolt";
const CLOSED: &str = "/sys/module/limen_pci/parameters/closed";
const NO_DRIVER: &[u8] = b"limen-blocked";
const COMMAND: u64 = 4;
const BUS_MASTER: u8 = 1 << 2;

#[derive(Clone, Debug)]
pub struct Card {
    /// Either `Kind::Pci` or `Kind::Thunderbolt`.
    pub kind: Kind,
    /// The card's name in sysfs, such as `0000:03:00.0` or `0-1`.
    pub port: String,
    /// An identifier that tells this card from whatever is plugged into the same port next.
    pub instance: String,
    /// The card's canonical path in sysfs.
    pub path: PathBuf,
    /// The IDs of the vendor, the device, the subsystem's vendor and the subsystem's device.
    numbers: [u16; 4],
    class: u32,
    /// The vendor's name, the device's name, and the device's UUID.
    strings: [Vec<u8>; 3],
    is_translated: bool,
    pub is_removable: bool,
    /// The gate has reserved the card, so that no driver binds to it.
    pub is_held: bool,
}

/// Returns every PCI function, built in or not, and every Thunderbolt device. Each comes before what is behind it.
pub fn cards() -> io::Result<Vec<Card>> {
    let mut all = Vec::new();
    for (kind, bus) in [(Kind::Thunderbolt, THUNDERBOLT), (Kind::Pci, PCI)] {
        all.extend(devices(bus)?.into_iter().filter_map(|path| Card::read(kind, path)));
    }
    Ok(all)
}

fn devices(bus: &str) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(format!("{bus}/devices"));
    let paths = entries.map(|entries| entries.flatten().flat_map(|entry| fs::canonicalize(entry.path())).collect());
    let mut paths: Vec<_> = ignore_missing(paths)?;
    paths.sort();
    Ok(paths)
}

/// Opens or closes the gate for new PCI functions. This does nothing unless [`prepare_for`] has succeeded.
pub fn set_pci_open(is_open: bool) -> io::Result<()> {
    write(CLOSED.into(), flag(!is_open))
}

/// Sees to it that cards of a kind can be made to wait, or says why this machine cannot do that.
pub fn prepare_for(kind: Kind) -> Result<(), Error> {
    if kind == Kind::Pci {
        return modprobe("limen_pci");
    }
    match devices(THUNDERBOLT).unwrap_or_default().iter().find(|path| text(path, "security") == b"none") {
        None => Ok(()),
        Some(domain) => Err(Error::Machine {
            problem: format!("rules on `thunderbolt` cannot be enforced, as {}/security is `none`", domain.display()),
            remedy: "set it to `user` in the firmware, or keep the rules to other kinds with `on`, such as `on pci`",
        }),
    }
}

impl Card {
    fn read(kind: Kind, path: PathBuf) -> Option<Self> {
        let port = path.file_name()?.to_str()?.to_owned();
        // Not a domain, another host or this host's own router, nor a virtual function, which a driver has made.
        let is_judged = if kind == Kind::Pci {
            !path.join("physfn").exists()
        } else {
            path.join("authorized").exists() && !port.ends_with("-0")
        };
        let is_translated = if kind == Kind::Pci {
            text(&path, "iommu_group/type").starts_with(b"DMA")
        } else {
            let domain = format!("devices/domain{}/iommu_dma_protection", port.split_once('-')?.0);
            text(Path::new(THUNDERBOLT), &domain) == b"1"
        };
        let hex = |name| {
            let digits = String::from_utf8(text(&path, name)).unwrap_or_default();
            u32::from_str_radix(digits.trim_start_matches("0x"), 16).unwrap_or(0)
        };
        is_judged.then_some(Self {
            kind,
            instance: format!("{port}@{}", path.metadata().ok()?.ino()),
            port,
            numbers: ["vendor", "device", "subsystem_vendor", "subsystem_device"].map(|name| hex(name) as u16),
            class: hex("class"),
            strings: ["vendor_name", "device_name", "unique_id"].map(|name| text(&path, name)),
            is_translated,
            is_removable: kind == Kind::Thunderbolt || text(&path, "removable") == b"removable",
            is_held: text(&path, "driver_override") == NO_DRIVER,
            path,
        })
    }

    /// Returns the IDs of the vendor and the device, as in `8086:10d3`.
    pub fn id(&self) -> String {
        format!("{:04x}:{:04x}", self.numbers[0], self.numbers[1])
    }

    pub fn name(&self) -> String {
        let [_, class, subclass, interface] = self.class.to_be_bytes();
        match self.kind {
            Kind::Pci => format!("PCI class {class:02x}:{subclass:02x}:{interface:02x}"),
            _ => String::from_utf8_lossy(&self.strings[..2].join(&b' ')).trim().to_owned(),
        }
    }

    /// Returns what stays the same from one port to the next.
    pub fn identity(&self) -> String {
        let [.., vendor, device] = self.numbers;
        match self.kind {
            Kind::Pci => format!("pci {} {vendor:04x}:{device:04x} {:06x}", self.id(), self.class),
            _ => format!("thunderbolt {} {}", self.id(), limen_policy::quote(&self.strings[2])),
        }
    }

    pub(super) fn write(&self, record: &mut Record) {
        for (slot, number) in
            [at::VENDOR, at::MODEL, at::SUBSYSTEM_VENDOR, at::SUBSYSTEM_MODEL].into_iter().zip(self.numbers)
        {
            record.set(slot, number);
        }
        for (slot, string) in [at::MANUFACTURER, at::PRODUCT, at::SERIAL].into_iter().zip(&self.strings) {
            record.set_run(slot, string);
        }
        record.set_run(at::PORT_NAME, self.port.as_bytes());
        record.set(at::CLASS, self.class);
        record.set(at::REMOVABLE, self.is_removable);
        record.set(at::TRANSLATED, self.is_translated);
    }

    /// Reads from sysfs whether the card is authorized now.
    pub fn is_authorized(&self) -> bool {
        match self.kind {
            Kind::Pci => text(&self.path, "driver_override") != NO_DRIVER || self.path.join("driver").exists(),
            _ => number(&self.path, "authorized").is_some_and(|level: u8| level > 0),
        }
    }

    pub fn authorize(&self, is_authorized: bool) -> io::Result<()> {
        if is_authorized == self.is_authorized() {
            Ok(())
        } else if self.kind == Kind::Thunderbolt {
            write(self.path.join("authorized"), flag(is_authorized))
        } else if is_authorized {
            write(self.path.join("driver_override"), "\n")?;
            write(Path::new(PCI).join("drivers_probe"), &self.port)
        } else {
            write(self.path.join("driver_override"), NO_DRIVER)?;
            write(self.path.join("driver/unbind"), &self.port)?;
            ignore_missing(self.stop_mastering())
        }
    }

    /// Turns off bus mastering, which not every driver does when it is unbound.
    fn stop_mastering(&self) -> io::Result<()> {
        let config = fs::File::options().read(true).write(true).open(self.path.join("config"))?;
        let mut command = [0];
        config.read_exact_at(&mut command, COMMAND)?;
        if command[0] & BUS_MASTER == 0 || config.write_all_at(&[command[0] & !BUS_MASTER], COMMAND).is_ok() {
            return Ok(());
        }
        // Lockdown refuses that write. But the kernel clears the bit when a function's last user disables it.
        write(self.path.join("enable"), "1")?;
        for _ in 0..number::<u32>(&self.path, "enable").unwrap_or(1) {
            write(self.path.join("enable"), "0")?;
        }
        config.read_exact_at(&mut command, COMMAND)?;
        if command[0] & BUS_MASTER == 0 { Ok(()) } else { Err(io::Error::other("it can still master the bus")) }
    }
}
