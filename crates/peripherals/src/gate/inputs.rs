//! The input layer's devices.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{flag, write};
use crate::Device;
use crate::usb::sysfs;

pub(super) const BUS_BLUETOOTH: u16 = 5;
/// Linux's codes for the keys that rules see, which kernel/input/keys.c lists one by one.
const KEYS: [(usize, usize); 7] = [(1, 83), (85, 111), (116, 117), (119, 119), (121, 138), (179, 180), (183, 194)];
/// The keys from Q to P.
const TOP_ROW: (usize, usize) = (16, 25);

/// An input device, by its directory in sysfs. No other has that in this boot.
#[derive(Clone, Debug)]
pub struct Input(pub PathBuf);

/// Those with a link or a directory of their own in this one.
pub(super) fn inputs_in(directory: &Path) -> impl Iterator<Item = Input> + use<> {
    let entries = fs::read_dir(directory).into_iter().flatten().flatten();
    entries.filter_map(|entry| fs::canonicalize(entry.path()).ok()).map(Input)
}

pub(super) fn inputs() -> impl Iterator<Item = Input> {
    inputs_in(Path::new("/sys/class/input"))
}

/// The Bluetooth devices that have keys and are not HID devices, such as the remote control that BlueZ makes of a headset.
pub fn remote_controls() -> Vec<Input> {
    let is_of_hid =
        |input: &Input| fs::read_link(input.0.join("device/subsystem")).is_ok_and(|bus| bus.ends_with("hid"));
    inputs().filter(|input| input.is_bluetooth() && input.has_keys() && !is_of_hid(input)).collect()
}

/// A keyboard that is not on USB, with its vendor, product and release.
pub(super) fn keyboard(numbers: [u16; 3], name: Vec<u8>, address: Vec<u8>) -> Device {
    let mut descriptor = [0; 18];
    descriptor[8..14].copy_from_slice(numbers.map(u16::to_le_bytes).as_flattened());
    Device { descriptor, strings: [Vec::new(), name, address].map(Some), ..Device::default() }
}

impl Input {
    fn text(&self, name: &str) -> String {
        String::from_utf8_lossy(&sysfs::text(&self.0, name)).into_owned()
    }

    fn hex(&self, name: &str) -> u16 {
        u16::from_str_radix(&self.text(name), 16).unwrap_or(0)
    }

    pub(super) fn is_bluetooth(&self) -> bool {
        self.hex("id/bustype") == BUS_BLUETOOTH
    }

    pub(super) fn has_keys(&self) -> bool {
        let bitmap = self.text("capabilities/key");
        KEYS.into_iter().any(|range| bits(&bitmap, range).any(|has| has))
    }

    pub(super) fn has_letters(&self) -> bool {
        bits(&self.text("capabilities/key"), TOP_ROW).all(|has| has)
    }

    /// Returns what rules on keys see of it, if it is not on USB.
    pub fn identity(&self) -> Device {
        let numbers = ["id/vendor", "id/product", "id/version"].map(|name| self.hex(name));
        keyboard(numbers, sysfs::text(&self.0, "name"), sysfs::text(&self.0, "uniq"))
    }

    /// The input layer passes on nothing from a device that is inhibited.
    pub fn inhibit(&self, is_inhibited: bool) -> io::Result<()> {
        write(self.0.join("inhibited"), flag(is_inhibited))
    }
}

/// The bitmap is in words as wide as this program's, of which the highest comes first.
fn bits(bitmap: &str, (first, last): (usize, usize)) -> impl Iterator<Item = bool> + use<> {
    let words: Vec<_> =
        bitmap.split_whitespace().rev().map(|word| usize::from_str_radix(word, 16).unwrap_or(0)).collect();
    let width = usize::BITS as usize;
    (first..=last).map(move |bit| words.get(bit / width).is_some_and(|word| word >> (bit % width) & 1 == 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn buttons_and_volume_are_not_keys() {
        let directory = tempfile::tempdir().unwrap();
        fs::create_dir(directory.path().join("capabilities")).unwrap();
        let has_keys = |bitmap| {
            fs::write(directory.path().join("capabilities/key"), bitmap).unwrap();
            Input(directory.path().into()).has_keys()
        };
        assert_eq!(["1f0000 0 0 0 0\n", "e000000000000 0\n", "0\n"].map(has_keys), [false; 3]);
        assert_eq!(["1f0000 0 0 0 40000000\n", "2000000000000000 0\n", "4 0 0 0\n"].map(has_keys), [true; 3]);
    }
}
