//! A USB device's identity, as far as it is known.

use base64::Engine;
use sha2::{Digest, Sha256};

use super::descriptors::{self, DEVICE_BYTES, Interface};
use super::validity;
use crate::fields::{TRIMMED_PRODUCT, TRIMMED_SERIAL};
use crate::layout::{self as at, Presence, Slot};
use crate::record::{Record, number_at};

const LINUX_FOUNDATION: u16 = 0x1d6b;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Device {
    pub descriptor: [u8; DEVICE_BYTES],
    /// The device's interfaces, or `None` if they are not known.
    pub interfaces: Option<Vec<Interface>>,
    /// The device's descriptors do not form a chain, so its interfaces cannot be read.
    pub is_broken: bool,
    /// Whether the descriptors keep to the specification, and if not how they break it. `None` if that is not known.
    pub validity: Option<Result<(), &'static str>>,
    /// The manufacturer, the product and the serial number, where they are known. An empty one is absent.
    pub strings: [Option<Vec<u8>>; 3],
    /// All the device's descriptors, as sysfs has them.
    pub bytes: Option<Vec<u8>>,
    /// The bus, and the address on it.
    pub address: Option<(u16, u8)>,
    pub port: Option<Port>,
    pub is_root_hub: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Port {
    /// The port's name in sysfs, such as `1-2.3`.
    pub name: String,
    pub connect_type: Vec<u8>,
    pub parent_hash: Option<String>,
    pub is_authorized: bool,
}

impl Device {
    /// Reads a `descriptors` file, which is any that starts as a device descriptor does.
    pub fn from_descriptors(bytes: &[u8]) -> Option<Self> {
        matches!(bytes, [18, descriptors::DEVICE, ..]).then(|| Self::from_any(bytes))
    }

    /// Reads descriptors without checking their header. Linux does not check a device descriptor's header, so sysfs can
    /// have any.
    pub(crate) fn from_any(bytes: &[u8]) -> Self {
        let mut device = Self::new(std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0)));
        device.describe(bytes.to_vec());
        device.is_root_hub = device.claims_to_be_root_hub();
        device
    }

    pub(crate) fn new(descriptor: [u8; DEVICE_BYTES]) -> Self {
        Self {
            descriptor,
            strings: [14, 15, 16].map(|index| (descriptor[index] == 0).then(Vec::new)),
            ..Self::default()
        }
    }

    pub(crate) fn describe(&mut self, bytes: Vec<u8>) {
        self.interfaces = bytes.get(DEVICE_BYTES..).and_then(descriptors::interfaces);
        self.is_broken = self.interfaces.is_none();
        self.validity = Some(validity::file(&bytes));
        self.bytes = Some(bytes);
    }

    pub fn vendor(&self) -> u16 {
        number_at(&self.descriptor, 8, 2).unwrap_or(0) as u16
    }

    pub fn product(&self) -> u16 {
        number_at(&self.descriptor, 10, 2).unwrap_or(0) as u16
    }

    /// Returns the IDs of the vendor and the product, as in `0781:5581`.
    pub fn id(&self) -> String {
        format!("{:04x}:{:04x}", self.vendor(), self.product())
    }

    /// Returns the names of the manufacturer and the product, or whichever the device has. The device chooses this
    /// text.
    pub fn name(&self) -> String {
        let [maker, product] = [0, 1]
            .map(|index| String::from_utf8_lossy(self.strings[index].as_deref().unwrap_or_default()).trim().to_owned());
        if product.starts_with(&maker) { product } else { format!("{maker} {product}").trim().into() }
    }

    pub(crate) fn claims_to_be_root_hub(&self) -> bool {
        self.vendor() == LINUX_FOUNDATION && (1..=3).contains(&self.product())
    }

    /// Returns USBGuard's hash of the device. It leaves out a root hub's release, which is the kernel's.
    pub fn hash(&self) -> Option<String> {
        let mut bytes = self.bytes.clone()?;
        if let Some(release) = bytes.get_mut(12..14)
            && self.claims_to_be_root_hub()
        {
            release.fill(0);
        }
        let id = self.id().replace(':', "");
        let product = trim(self.strings[1].as_ref()?);
        let serial = trim(self.strings[2].as_ref()?);
        Some(hash(&[product, id.as_bytes(), serial, &bytes].concat()))
    }

    /// Writes what is known of the device into a record, and leaves the rest as it is.
    pub(crate) fn write(&self, record: &mut Record) {
        let known = |record: &mut Record, state| record.mark(state, Presence::Present);
        known(record, at::HAS_DEVICE);
        record.slot_mut(at::DEVICE).copy_from_slice(&self.descriptor);
        record.set(at::ROOT_HUB, self.is_root_hub);
        let hashes = [self.hash(), self.port.as_ref().and_then(|port| port.parent_hash.clone())]
            .map(|hash| hash.map(String::into_bytes));
        let slots = [
            (at::HAS_MANUFACTURER, at::MANUFACTURER),
            (at::HAS_PRODUCT, at::PRODUCT),
            (at::HAS_SERIAL, at::SERIAL),
            (at::HAS_HASH, at::HASH),
            (at::HAS_PARENT_HASH, at::PARENT_HASH),
        ];
        for (text, (state, slot)) in
            self.strings.iter().chain(&hashes).zip(slots).filter_map(|(text, slots)| Some((text.as_ref()?, slots)))
        {
            record.put(state, Some(text).filter(|text| !text.is_empty()), Presence::Absent, |record, text| {
                record.set_run(slot, text)
            });
            write_trimmed_length(record, slot, text);
        }
        if let Some((bus, address)) = self.address {
            write_address(record, bus, address);
        }
        if let Some(port) = &self.port {
            let path = port.name.split_once('-').map_or("0", |(_, path)| path);
            known(record, at::HAS_PORT);
            record.set_run(at::PORT_NAME, port.name.as_bytes());
            record.set_run(at::DEVPATH, path.as_bytes());
            record.set(at::PORT, path.rsplit('.').next().and_then(|last| last.parse::<u8>().ok()).unwrap_or(0));
            record.set_run(at::CONNECT_TYPE, &port.connect_type);
            record.set(at::AUTHORIZED, port.is_authorized);
        }
        if let Some(interfaces) = &self.interfaces {
            let order: Vec<u8> =
                interfaces.iter().flat_map(|interface| interface.class.to_be_bytes().into_iter().skip(1)).collect();
            known(record, at::HAS_LAYOUT);
            record.set(at::INTERFACE_COUNT, u16::try_from(interfaces.len()).unwrap_or(u16::MAX));
            record.set_run(at::INTERFACE_ORDER, &order);
            record.set_list(at::HAS_INTERFACES, at::INTERFACES, interfaces.iter().map(|interface| interface.class));
        } else if self.is_broken {
            for state in [at::HAS_LAYOUT, at::HAS_INTERFACES] {
                record.mark(state, Presence::Unreadable);
            }
        }
    }
}

/// Trims a string as USBGuard does when it reads sysfs. Spaces stay.
pub(crate) fn trim(mut text: &[u8]) -> &[u8] {
    while let [rest @ .., b'\0' | b'\x08' | b'\t' | b'\n' | b'\r'] = text {
        text = rest;
    }
    text
}

pub(crate) fn write_trimmed_length(record: &mut Record, slot: Slot, text: &[u8]) {
    let length = match slot {
        at::PRODUCT => TRIMMED_PRODUCT,
        at::SERIAL => TRIMMED_SERIAL,
        _ => return,
    };
    record.set(length, u16::try_from(trim(text).len()).unwrap_or(u16::MAX));
}

pub(crate) fn write_address(record: &mut Record, bus: u16, address: u8) {
    record.mark(at::HAS_ADDRESS, Presence::Present);
    record.set(at::BUS, bus);
    record.set(at::ADDRESS, address);
}

pub(crate) fn write_interface(record: &mut Record, interface: Option<&Interface>, otherwise: Presence) {
    record.put(at::HAS_INTERFACE, interface, otherwise, |record, interface| {
        record.set(at::INTERFACE, interface.class);
        record.set(at::INTERFACE_NUMBER, interface.number);
        record.set(at::SETTING, interface.setting);
    });
}

pub(crate) fn hash(bytes: &[u8]) -> String {
    base64::engine::general_purpose::STANDARD.encode(Sha256::digest(bytes))
}
