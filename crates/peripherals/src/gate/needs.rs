//! The keyboards that someone may be relying on.

use std::fs;
use std::path::Path;

use super::Attached;
use super::inputs::{Input, inputs};
use crate::Device;
use crate::usb::sysfs;

/// SMBIOS's numbers for portables, laptops, notebooks, tablets and convertibles.
const PORTABLE: [u8; 7] = [8, 9, 10, 14, 30, 31, 32];
/// The makers of security keys that type: Yubico, Feitian and Nitrokey.
const KEY_MAKERS: [u16; 3] = [0x1050, 0x096e, 0x20a0];
/// The start of the report descriptor of a FIDO interface.
const FIDO_PAGE: [u8; 3] = [0x06, 0xd0, 0xf1];

/// Returns what rules on keys see of each Bluetooth keyboard.
pub fn bluetooth_keyboards() -> Vec<Device> {
    keyboards().filter(Input::is_bluetooth).map(|input| input.identity()).collect()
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

fn keyboards() -> impl Iterator<Item = Input> {
    inputs().filter(Input::has_letters)
}

/// Whether a keyboard that is not on Bluetooth is at work below a directory of sysfs.
pub fn is_keyboard(under: &Path) -> bool {
    keyboards().any(|keyboard| keyboard.0.starts_with(under) && !keyboard.is_bluetooth())
}

/// Returns the keyboards that someone can type on. A desktop's firmware shows a PS/2 keyboard whether or not there is
/// one.
fn real_keyboards() -> impl Iterator<Item = Input> {
    let is_portable = sysfs::number(Path::new("/sys/class/dmi/id"), "chassis_type")
        .is_some_and(|chassis| PORTABLE.contains(&chassis));
    keyboards().filter(move |keyboard| {
        let path = keyboard.0.to_string_lossy();
        path.contains("/usb") || (!path.contains("/virtual/") && (is_portable || !path.contains("/i8042/")))
    })
}

/// Counts the keyboards that are on neither USB nor Bluetooth.
pub fn other_keyboards() -> usize {
    real_keyboards()
        .filter(|keyboard| !keyboard.0.to_string_lossy().contains("/usb") && !keyboard.is_bluetooth())
        .count()
}

/// Whether there is a keyboard, and none but below these directories of sysfs.
pub fn has_the_last_keyboard(under: &[&Path]) -> bool {
    let mut all = real_keyboards().peekable();
    all.peek().is_some() && all.all(|keyboard| under.iter().any(|path| keyboard.0.starts_with(path)))
}
