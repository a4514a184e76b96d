//! What a host learns of a device from its control transfers.

use std::collections::BTreeMap;

use super::transfer::{CONTROL, Transfer};
use crate::record::number_at;
use crate::usb::descriptors::{self, CONFIGURATION, DEVICE, Interface, STRING};
use crate::usb::device::Device;
use crate::usb::hid::Layout;
use crate::usb::validity::REPORT;

/// Linux reads no more.
const MAX_CONFIGURATIONS: u8 = 8;

#[derive(Default)]
pub struct Enumeration {
    pub device: Option<Device>,
    configurations: BTreeMap<u8, Vec<u8>>,
    pub configuration: Option<u8>,
    settings: BTreeMap<u8, u8>,
    /// By interface. `None` is one that cannot be read.
    pub layouts: BTreeMap<u8, Option<Layout>>,
}

#[derive(PartialEq)]
pub enum News {
    None,
    Identity,
    /// The address now belongs to another device.
    Replaced,
}

impl Enumeration {
    /// Takes in a request that has succeeded, with its whole reply.
    pub fn learn(&mut self, setup: [u8; 8], reply: &[u8]) -> News {
        match (setup, &mut self.device) {
            ([0x80, 6, _, DEVICE, ..], known) => {
                let Some(&descriptor) = reply.first_chunk() else { return News::None };
                let news = known.as_ref().map_or(News::Identity, |known| {
                    if known.descriptor == descriptor { News::None } else { News::Replaced }
                });
                if news != News::None {
                    *self = Self { device: Some(Device::new(descriptor)), ..Self::default() };
                }
                return news;
            }
            ([0x80, 6, index @ ..MAX_CONFIGURATIONS, CONFIGURATION, ..], Some(device)) => {
                let asked = number_at(&setup, 6, 2).unwrap_or(0);
                if number_at(reply, 2, 2).is_some_and(|total| total <= asked) {
                    self.configurations.insert(index, reply.to_vec());
                    device.describe(
                        [&device.descriptor[..]]
                            .into_iter()
                            .chain(self.configurations.values().map(Vec::as_slice))
                            .flatten()
                            .copied()
                            .collect(),
                    );
                    device
                        .bytes
                        .take_if(|_| self.configurations.len() < device.descriptor[17].min(MAX_CONFIGURATIONS).into());
                    return News::Identity;
                }
            }
            ([0x80, 6, index @ 1..=255, STRING, ..], Some(device)) => {
                let wanted = device
                    .strings
                    .iter_mut()
                    .zip(&device.descriptor[14..])
                    .filter(|(known, its)| known.is_none() && **its == index);
                wanted.for_each(|(string, _)| *string = descriptors::string(reply));
                return News::Identity;
            }
            ([0x81, 6, _, REPORT, interface, ..], _) if !reply.is_empty() => {
                drop(self.layouts.insert(interface, Layout::parse(reply)))
            }
            ([0, 9, value, ..], _) => (self.configuration, self.settings) = (Some(value), BTreeMap::new()),
            ([1, 11, setting, _, interface, ..], _) => drop(self.settings.insert(interface, setting)),
            _ => {}
        }
        News::None
    }

    /// The interface that a transfer is for. `None` if that is not known, and `Some(None)` if it is for the whole device.
    pub fn interface(&self, transfer: &Transfer<'_>, setup: Option<[u8; 8]>) -> Option<Option<&Interface>> {
        let (number, endpoint) = match setup.map(|setup| (setup[0] & 0x1f, setup[0] & 0x60 == 0x40, setup[4])) {
            _ if transfer.sort != CONTROL || transfer.endpoint & 15 != 0 => (None, transfer.endpoint),
            Some((1, false, number)) => (Some(number), 0),
            Some((2, false, endpoint)) => (None, endpoint),
            _ => return Some(None),
        };
        let all = self.device.as_ref()?.interfaces.as_ref()?;
        let configuration = self.configuration.or(all.first().map(|interface| interface.configuration));
        let fits = all.iter().filter(|interface| Some(interface.configuration) == configuration);
        let fits = fits.filter(|interface| {
            number.map_or_else(|| interface.endpoints.contains(&endpoint), |number| interface.number == number)
        });
        // A capture can start after a setting was chosen, so another will do.
        Some(
            fits.min_by_key(|interface| {
                interface.setting != self.settings.get(&interface.number).copied().unwrap_or(0)
            }),
        )
    }
}
