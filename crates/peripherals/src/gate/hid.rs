//! HID devices, on any transport. While their bus is closed, none gets a driver until it is probed.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::inputs::{BUS_BLUETOOTH, inputs_in, keyboard};
use super::{flag, write};
use crate::Device;
use crate::usb::drivers::has_own_hid_driver;
use crate::usb::sysfs;

const BUS: &str = "/sys/bus/hid";
pub(super) const BUS_USB: u16 = 3;

#[derive(Clone, Debug)]
pub struct HidDevice {
    /// As in `0003:046D:C077.0004`. No other device has it in this boot.
    pub name: String,
    pub path: PathBuf,
    /// The last part of its name.
    pub id: u32,
    numbers: [u16; 3],
}

/// Where a HID device is attached.
pub enum Transport {
    Usb,
    /// Over Bluetooth, or by a program that calls it a Bluetooth or a USB device. This is what rules see of it.
    Wireless(Box<Device>),
    BuiltIn,
}

pub fn hid_devices() -> Vec<HidDevice> {
    let read = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let numbers: Option<Vec<_>> = name.split([':', '.']).map(|part| u32::from_str_radix(part, 16).ok()).collect();
        let [bus, vendor, product, id] = numbers?[..] else { return None };
        let numbers = [bus, vendor, product].map(|number| number as u16);
        Some(HidDevice { name, path: fs::canonicalize(entry.path()).ok()?, id, numbers })
    };
    fs::read_dir(Path::new(BUS).join("devices")).into_iter().flatten().flatten().filter_map(read).collect()
}

/// The drivers that are loaded. A device that none of them took may be taken by the next.
pub fn hid_drivers() -> Vec<PathBuf> {
    fs::read_dir(Path::new(BUS).join("drivers")).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

pub fn set_hid_open(is_open: bool) -> io::Result<()> {
    write(Path::new(BUS).join("drivers_autoprobe"), flag(is_open))
}

impl HidDevice {
    pub fn transport(&self) -> Transport {
        let [bus, vendor, product] = self.numbers;
        let path = self.path.to_string_lossy();
        if path.contains("/usb") && !path.contains("/bluetooth/") {
            return Transport::Usb;
        } else if !matches!(bus, BUS_USB | BUS_BLUETOOTH) {
            return Transport::BuiltIn;
        }
        // The name is the device's own text, and comes first. So the last line that looks like the address is that.
        let event = sysfs::text(&self.path, "uevent");
        let values =
            |key: &'static [u8]| event.split(|&byte| byte == b'\n').filter_map(move |line| line.strip_prefix(key));
        let [name, address] =
            [values(b"HID_NAME=").next(), values(b"HID_UNIQ=").next_back()].map(|text| text.unwrap_or_default().into());
        Transport::Wireless(Box::new(keyboard([vendor, product, 0], name, address)))
    }

    /// Whether Linux has a driver for its vendor and product, which may make keys of anything.
    pub fn has_own_driver(&self) -> bool {
        has_own_hid_driver(self.numbers[0], self.numbers[1], self.numbers[2])
    }

    pub fn is_bound(&self) -> bool {
        self.path.join("driver").exists()
    }

    /// Whether the input layer would take any key from it.
    pub fn has_keys(&self) -> bool {
        inputs_in(&self.path.join("input")).any(|input| input.has_keys())
    }

    pub fn probe(&self) -> io::Result<()> {
        write(Path::new(BUS).join("drivers_probe"), &self.name)
    }

    pub fn unbind(&self) -> io::Result<()> {
        write(self.path.join("driver/unbind"), &self.name)
    }
}
