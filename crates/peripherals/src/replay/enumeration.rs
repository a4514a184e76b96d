//! What a host learns of a device from its control transfers.

use std::collections::BTreeMap;

use super::transfer::{CONTROL, Transfer};
use crate::record::number_at;
use crate::usb::descriptors::{self, CONFIGURATION, DEVICE, Interface, STRING};
use crate::usb::device::Device;
use crate::usb::hid::Layout;
use crate::usb::validity::REPORT;

/// The most configurations that Linux reads of a device.
const MAX_CONFIGURATIONS: u8 = 8;

#[derive(Default)]
pub struct Enumeration {
    pub device: Option<Device>,
    configurations: BTreeMap<u8, Vec<u8>>,
    pub configuration: Option<u8>,
    settings: BTreeMap<u8, u8>,
    /// The layout of reports for each interface, or `None` where its report descriptor cannot be read.
    pub layouts: BTreeMap<u8, Option<Layout>>,
}

#[derive(PartialEq)]
pub enum IdentityChange {
    None,
    Extended,
    /// The address now belongs to another device.
    Replaced,
}

/// What a transfer is addressed to.
#[derive(Clone, Copy)]
pub enum Recipient<'a> {
    /// The capture lacks the descriptors that would name the recipient.
    Unknown,
    /// The device as a whole, or an interface that its descriptors do not list.
    Device,
    Interface(&'a Interface),
}

impl<'a> Recipient<'a> {
    pub fn interface(self) -> Option<&'a Interface> {
        match self {
            Self::Interface(interface) => Some(interface),
            Self::Unknown | Self::Device => None,
        }
    }
}

impl Enumeration {
    /// Takes in a request that has succeeded, with its whole reply.
    pub fn learn(&mut self, setup: [u8; 8], reply: &[u8]) -> IdentityChange {
        match (setup, &mut self.device) {
            ([0x80, 6, _, DEVICE, ..], known) => {
                let Some(&descriptor) = reply.first_chunk() else { return IdentityChange::None };
                let change = known.as_ref().map_or(IdentityChange::Extended, |known| {
                    if known.descriptor == descriptor { IdentityChange::None } else { IdentityChange::Replaced }
                });
                if change != IdentityChange::None {
                    *self = Self { device: Some(Device::new(descriptor)), ..Self::default() };
                }
                return change;
            }
            ([0x80, 6, index @ ..MAX_CONFIGURATIONS, CONFIGURATION, ..], Some(device)) => {
                let asked = number_at(&setup, 6, 2).unwrap_or(0);
                if number_at(reply, 2, 2).is_some_and(|total| total <= asked) {
                    self.configurations.insert(index, reply.to_vec());
                    let mut bytes = device.descriptor.to_vec();
                    bytes.extend(self.configurations.values().flatten());
                    device.describe(bytes);
                    if self.configurations.len() < device.descriptor[17].min(MAX_CONFIGURATIONS).into() {
                        device.bytes = None;
                    }
                    return IdentityChange::Extended;
                }
            }
            ([0x80, 6, index @ 1..=255, STRING, ..], Some(device)) => {
                for (string, &its_index) in device.strings.iter_mut().zip(&device.descriptor[14..]) {
                    if string.is_none() && its_index == index {
                        *string = descriptors::string(reply);
                    }
                }
                return IdentityChange::Extended;
            }
            ([0x81, 6, _, REPORT, interface, ..], _) if !reply.is_empty() => {
                self.layouts.insert(interface, Layout::parse(reply));
            }
            ([0, 9, value, ..], _) => {
                self.configuration = Some(value);
                self.settings = BTreeMap::new();
            }
            ([1, 11, setting, _, interface, ..], _) => {
                self.settings.insert(interface, setting);
            }
            _ => {}
        }
        IdentityChange::None
    }

    pub fn recipient(&self, transfer: &Transfer<'_>, setup: Option<[u8; 8]>) -> Recipient<'_> {
        let (number, endpoint) = match setup.map(|setup| (setup[0] & 0x1f, setup[0] & 0x60 == 0x40, setup[4])) {
            _ if transfer.transfer_type != CONTROL || transfer.endpoint & 15 != 0 => (None, transfer.endpoint),
            Some((1, false, number)) => (Some(number), 0),
            Some((2, false, endpoint)) => (None, endpoint),
            _ => return Recipient::Device,
        };
        let Some(all) = self.device.as_ref().and_then(|device| device.interfaces.as_ref()) else {
            return Recipient::Unknown;
        };
        let configuration = self.configuration.or(all.first().map(|interface| interface.configuration));
        let fits = all.iter().filter(|interface| Some(interface.configuration) == configuration);
        let fits = fits.filter(|interface| {
            number.map_or_else(|| interface.endpoints.contains(&endpoint), |number| interface.number == number)
        });
        // A capture can start after a setting was chosen, so another will do.
        let best = fits
            .min_by_key(|interface| interface.setting != self.settings.get(&interface.number).copied().unwrap_or(0));
        best.map_or(Recipient::Device, Recipient::Interface)
    }
}
