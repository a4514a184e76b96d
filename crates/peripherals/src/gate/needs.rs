//! The keyboards that someone may be relying on.

use std::fs;
use std::path::{Path, PathBuf};

use super::Attached;
use crate::Device;
use crate::usb::sysfs;

/// The keys from Q to P, in the lowest word of an input device's bitmap.
const TOP_ROW: u64 = 0x3ff << 16;
/// SMBIOS's numbers for portables, laptops, notebooks, tablets and convertibles.
const PORTABLE: [u8; 7] = [8, 9, 10, 14, 30, 31, 32];
/// The makers of security keys that type: Yubico, Feitian and Nitrokey.
const KEY_MAKERS: [u16; 3] = [0x1050, 0x096e, 0x20a0];
/// The start of the report descriptor of a FIDO interface.
const FIDO_PAGE: [u8; 3] = [0x06, 0xd0, 0xf1];
const BUS_BLUETOOTH: u16 = 5;

fn hex(input: &Path, name: &str) -> u16 {
    u16::from_str_radix(&String::from_utf8_lossy(&sysfs::text(input, name)), 16).unwrap_or(0)
}

fn is_bluetooth(input: &Path) -> bool {
    hex(input, "id/bustype") == BUS_BLUETOOTH
}

/// Returns what rules on keys see of each Bluetooth keyboard.
pub fn bluetooth_keyboards() -> Vec<Device> {
    let describe = |input: PathBuf| {
        let numbers = ["id/vendor", "id/product", "id/version"].map(|name| hex(&input, name));
        keyboard(numbers, sysfs::text(&input, "name"), sysfs::text(&input, "uniq"))
    };
    keyboards().filter(|input| is_bluetooth(input)).map(describe).collect()
}

/// A keyboard that is not on USB, with its vendor, product and release.
pub(super) fn keyboard(numbers: [u16; 3], name: Vec<u8>, address: Vec<u8>) -> Device {
    let mut descriptor = [0; 18];
    descriptor[8..14].copy_from_slice(numbers.map(u16::to_le_bytes).as_flattened());
    Device { descriptor, strings: [Vec::new(), name, address].map(Some), ..Device::default() }
}

impl Attached {
    /// Whether the keyboard that it shows may have no keys: security keys, mice and drives show one too.
    pub fn may_only_pose_as_keyboard(&self) -> bool {
        let classes: Vec<_> = self.device.interfaces.iter().flatten().map(|interface| interface.class).collect();
        let has_fido = |part: &super::Part| {
            let mut children = fs::read_dir(&part.path).into_iter().flatten().flatten();
            children.any(|hid| sysfs::text(&hid.path(), "report_descriptor").starts_with(&FIDO_PAGE))
        };
        KEY_MAKERS.contains(&self.device.vendor())
            || classes.first() == Some(&0x03_0102)
            || classes.iter().any(|class| matches!(class >> 16, 0x08 | 0x0b))
            || self.interfaces.iter().any(has_fido)
    }
}

fn keyboards() -> impl Iterator<Item = PathBuf> {
    let has_letters = |path: &PathBuf| {
        let bitmap = fs::read_to_string(path.join("capabilities/key")).unwrap_or_default();
        bitmap
            .split_whitespace()
            .next_back()
            .and_then(|word| u64::from_str_radix(word, 16).ok())
            .is_some_and(|word| word & TOP_ROW == TOP_ROW)
    };
    fs::read_dir("/sys/class/input")
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| fs::canonicalize(entry.path()).ok())
        .filter(has_letters)
}

/// Whether a keyboard that is not on Bluetooth is at work below a directory of sysfs.
pub fn is_keyboard(under: &Path) -> bool {
    keyboards().any(|keyboard| keyboard.starts_with(under) && !is_bluetooth(&keyboard))
}

/// Returns the keyboards that someone can type on. A desktop's firmware shows a PS/2 keyboard whether or not there is
/// one.
fn real_keyboards() -> impl Iterator<Item = PathBuf> {
    let is_portable = sysfs::number(Path::new("/sys/class/dmi/id"), "chassis_type")
        .is_some_and(|chassis| PORTABLE.contains(&chassis));
    keyboards().filter(move |keyboard| {
        let path = keyboard.to_string_lossy();
        path.contains("/usb") || (!path.contains("/virtual/") && (is_portable || !path.contains("/i8042/")))
    })
}

/// Counts the keyboards that are on neither USB nor Bluetooth.
pub fn other_keyboards() -> usize {
    real_keyboards().filter(|keyboard| !keyboard.to_string_lossy().contains("/usb") && !is_bluetooth(keyboard)).count()
}

/// Whether there is a keyboard, and none but below these directories of sysfs.
pub fn has_the_last_keyboard(under: &[&Path]) -> bool {
    let mut all = real_keyboards().peekable();
    all.peek().is_some() && all.all(|keyboard| under.iter().any(|path| keyboard.starts_with(path)))
}
