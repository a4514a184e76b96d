//! The keyboards that someone may be relying on.

use std::fs;
use std::path::{Path, PathBuf};

use crate::usb::sysfs;

/// The keys from Q to P, in the lowest word of an input device's bitmap.
const TOP_ROW: u64 = 0x3ff << 16;
/// SMBIOS's numbers for portables, laptops, notebooks, tablets and convertibles.
const PORTABLE: [u8; 7] = [8, 9, 10, 14, 30, 31, 32];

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

/// Whether a keyboard is at work below a directory of sysfs.
pub fn is_keyboard(under: &Path) -> bool {
    keyboards().any(|keyboard| keyboard.starts_with(under))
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

/// Counts the keyboards that are not on USB.
pub fn other_keyboards() -> usize {
    real_keyboards().filter(|keyboard| !keyboard.to_string_lossy().contains("/usb")).count()
}

/// Whether there is a keyboard, and none but below these directories of sysfs.
pub fn has_the_last_keyboard(under: &[&Path]) -> bool {
    let mut all = real_keyboards().peekable();
    all.peek().is_some() && all.all(|keyboard| under.iter().any(|path| keyboard.starts_with(path)))
}
