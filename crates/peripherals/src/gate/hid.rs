//! HID devices, on any transport. While their bus is closed, none gets a driver until it is probed.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{flag, needs, write};
use crate::Device;
use crate::usb::drivers::has_own_hid_driver;
use crate::usb::sysfs;

const BUS: &str = "/sys/bus/hid";
const BUS_USB: u16 = 3;
const BUS_BLUETOOTH: u16 = 5;
/// Linux's codes for the keys that rules see, which kernel/input/keys.c lists one by one.
const KEYS: [(usize, usize); 7] = [(1, 83), (85, 111), (116, 117), (119, 119), (121, 138), (179, 180), (183, 194)];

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
        Transport::Wireless(Box::new(needs::keyboard([vendor, product, 0], name, address)))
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
        let mut inputs = fs::read_dir(self.path.join("input")).into_iter().flatten().flatten();
        inputs.any(|input| has_keys(&String::from_utf8_lossy(&sysfs::text(&input.path(), "capabilities/key"))))
    }

    pub fn probe(&self) -> io::Result<()> {
        write(Path::new(BUS).join("drivers_probe"), &self.name)
    }

    pub fn unbind(&self) -> io::Result<()> {
        write(self.path.join("driver/unbind"), &self.name)
    }
}

/// The bitmap is in words as wide as this program's, of which the highest comes first.
fn has_keys(bitmap: &str) -> bool {
    let words: Vec<_> = bitmap.split_whitespace().rev().map(|word| usize::from_str_radix(word, 16)).collect();
    let width = usize::BITS as usize;
    let has = |key: usize| {
        words.get(key / width).is_some_and(|word| word.as_ref().is_ok_and(|word| word >> (key % width) & 1 == 1))
    };
    KEYS.iter().flat_map(|&(first, last)| first..=last).any(has)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn buttons_and_volume_are_not_keys() {
        assert!(!has_keys("1f0000 0 0 0 0") && !has_keys("e000000000000 0") && !has_keys("0"));
        assert!(has_keys("1f0000 0 0 0 40000000") && has_keys("2000000000000000 0") && has_keys("4 0 0 0"));
    }
}
