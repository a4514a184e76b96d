//! The devices that are attached, from sysfs or from a saved copy of it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use limen_linux::file::read_bounded;

use super::device::{Device, Port, hash};

pub const DEVICES: &str = "/sys/bus/usb/devices";
/// The size of a device descriptor, and the eight configurations that Linux reads.
pub const MAX_DESCRIPTOR_BYTES: usize = 18 + 8 * 65_535;
/// The files in a device's directory that are read.
pub const ATTRIBUTES: [&str; 8] =
    ["descriptors", "manufacturer", "product", "serial", "port/connect_type", "authorized", "busnum", "devnum"];

fn attribute(directory: &Path, name: &str) -> io::Result<Vec<u8>> {
    let file = File::open(directory.join(name))?;
    // A longer file is cut at the bound, so that the device is still judged by what Linux would read of it.
    read_bounded(file.take(MAX_DESCRIPTOR_BYTES as u64), MAX_DESCRIPTOR_BYTES)
}

pub(crate) fn text(directory: &Path, name: &str) -> Vec<u8> {
    let mut bytes = attribute(directory, name).unwrap_or_default();
    bytes.pop_if(|last| *last == b'\n');
    bytes
}

pub(crate) fn number<T: std::str::FromStr>(directory: &Path, name: &str) -> Option<T> {
    str::from_utf8(&text(directory, name)).ok()?.trim().parse().ok()
}

/// The major and the minor number of the node of the device with this directory.
pub fn node_number(directory: &Path) -> Option<(u32, u32)> {
    let text = String::from_utf8(text(directory, "dev")).ok()?;
    let (major, minor) = text.split_once(':')?;
    major.parse().ok().zip(minor.parse().ok())
}

fn identity(directory: &Path) -> io::Result<Device> {
    let device = Device::from_any(&attribute(directory, "descriptors")?);
    Ok(Device { strings: ["manufacturer", "product", "serial"].map(|name| Some(text(directory, name))), ..device })
}

/// Reads the device with this directory.
pub fn device(directory: &Path) -> io::Result<Device> {
    let directory = &fs::canonicalize(directory)?;
    let name = directory.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let parent = directory.parent().unwrap_or(directory);
    let is_root_hub = name.strip_prefix("usb").is_some_and(|bus| bus.parse::<u16>().is_ok());
    // Above a root hub is its controller, which USBGuard knows by its path within sysfs.
    let controller = || Some(hash(format!("/devices/{}", parent.to_str()?.split_once("/devices/")?.1).as_bytes()));
    let parent_hash = if is_root_hub { controller() } else { identity(parent).ok().and_then(|hub| hub.hash()) };
    let port = Port {
        name,
        connect_type: text(directory, "port/connect_type"),
        parent_hash,
        is_authorized: number(directory, "authorized") == Some(1),
    };
    let address = number(directory, "busnum").zip(number(directory, "devnum"));
    Ok(Device { port: Some(port), address, is_root_hub, ..identity(directory)? })
}

/// Returns every device in a directory such as [`DEVICES`], each hub before what is plugged into it.
pub fn attached(directory: &Path) -> io::Result<Vec<Device>> {
    let mut devices = Vec::new();
    for entry in fs::read_dir(directory)? {
        match device(&entry?.path()) {
            Ok(device) => devices.push(device),
            // The entry is an interface, or a device that has just gone.
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {}
            Err(error) if error.raw_os_error() == Some(libc::ENODEV) => {}
            Err(error) => return Err(error),
        }
    }
    let place = |port: &Port| {
        port.name
            .trim_start_matches("usb")
            .split(['-', '.'])
            .map(|part| part.parse().unwrap_or(0))
            .collect::<Vec<u32>>()
    };
    devices.sort_by_cached_key(|device| device.port.as_ref().map(place));
    Ok(devices)
}
