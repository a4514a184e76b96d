//! What can be replayed, told apart by its content.

use std::path::{Path, PathBuf};

use limen_capture::Capture;
use limen_policy::{MAX_FILE_BYTES, Source, SourceError};

use super::nci;
use crate::Error;
use crate::usb::device::Device;
use crate::usb::{lsusb, sysfs};

pub enum Input {
    Capture(Capture),
    /// A `descriptors` file, a directory of sysfs, or what `lsusb -v` printed.
    Devices(Vec<Device>),
    /// NCI packets, each with whether the host received it.
    Trace(Vec<(bool, Vec<u8>)>),
}

impl Input {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let unreadable = |cause| Error::Input(format!("cannot read {}: {cause}", path.display()));
        let beside =
            |name| path.file_name().is_some_and(|own| own == "descriptors") && path.with_file_name(name).is_file();
        if path.join("descriptors").is_file() || beside("idVendor") {
            let directory = if path.is_dir() { path.to_owned() } else { path.with_file_name(".") };
            return Ok(Self::Devices(vec![sysfs::device(&directory).map_err(unreadable)?]));
        } else if path.is_dir() {
            let devices = sysfs::attached(path).map_err(unreadable)?;
            if devices.is_empty() {
                return Err(Error::Input(format!("{} holds no USB device", path.display())));
            }
            return Ok(Self::Devices(devices));
        }
        Self::of(Capture::open(path)?)
    }

    /// Returns the files that opening a path may read. Some need not exist.
    pub fn files(path: &Path) -> Vec<PathBuf> {
        let mut directories = vec![path.to_owned()];
        if path.ends_with("descriptors") {
            directories.push(path.with_file_name("."));
        } else if let Ok(entries) = path.read_dir() {
            directories.extend(entries.flatten().map(|entry| entry.path()));
        }
        let attributes = directories.iter().flat_map(|directory| sysfs::ATTRIBUTES.map(|name| directory.join(name)));
        attributes.chain([path.to_owned()]).collect()
    }

    /// Recognises the input in a file that is open already, since a pipe can be opened only once.
    pub fn of(capture: Capture) -> Result<Self, Error> {
        match capture.read(&|_| {}, |_| Err(None)) {
            Err(Some(limen_capture::Error::NotACapture(_))) => Self::other(&capture),
            Err(Some(error)) => Err(error.into()),
            Ok(_) | Err(None) => Ok(Self::Capture(capture)),
        }
    }

    fn other(file: &Capture) -> Result<Self, Error> {
        let bytes = file.bytes(MAX_FILE_BYTES + 1)?;
        if let Some(device) = Device::from_descriptors(&bytes[..bytes.len().min(sysfs::MAX_DESCRIPTOR_BYTES)]) {
            return Ok(Self::Devices(vec![device]));
        }
        let unknown = || {
            let kinds =
                "a pcap, pcapng or btsnoop capture, a device's descriptors, the output of `lsusb -v` or an NCI trace";
            format!("{} is not {kinds} of up to 16 MiB", file.name)
        };
        let text = match Source::decode(file.name.clone(), &bytes) {
            Ok(source) => source.text,
            Err(SourceError::Refused(refusal)) => {
                return Err(Error::Input(format!("{} ({})", unknown(), refusal.one_line())));
            }
            Err(_) => return Err(Error::Input(unknown())),
        };
        let devices = lsusb::devices(&text).map_err(|lsusb::Fault { line, cause }| {
            Error::Input(format!("{}:{line}: {cause}; give all that `lsusb -v 2>/dev/null` prints", file.name))
        })?;
        if !devices.is_empty() {
            return Ok(Self::Devices(devices));
        }
        let packets: Vec<_> = text.lines().filter_map(nci::line).collect();
        if packets.is_empty() { Err(Error::Input(unknown())) } else { Ok(Self::Trace(packets)) }
    }
}
