//! What can be replayed, told apart by its content.

use std::path::Path;

use limen_capture::Capture;
use limen_policy::{MAX_FILE_BYTES, Source};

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
            let devices = Some(sysfs::attached(path).map_err(unreadable)?).filter(|devices| !devices.is_empty());
            return devices
                .map(Self::Devices)
                .ok_or_else(|| Error::Input(format!("{} holds no USB device", path.display())));
        }
        Self::of(Capture::open(path)?)
    }

    /// Of a file that is open already, as a pipe can be only once.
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
        let text = Source::decode(String::new(), &bytes).map(|source| source.text).unwrap_or_default();
        let (devices, packets) = (lsusb::devices(&text), text.lines().filter_map(nci::line).collect::<Vec<_>>());
        match (devices.is_empty(), packets.is_empty()) {
            (false, _) => Ok(Self::Devices(devices)),
            (_, false) => Ok(Self::Trace(packets)),
            _ => Err(Error::Input(format!(
                "{} is not a pcap, pcapng or btsnoop capture, a device's descriptors, the output of `lsusb -v` or an NCI trace of up to 16 MiB",
                file.name
            ))),
        }
    }
}
