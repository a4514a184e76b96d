//! Which keys a device has pressed, from one report to the next.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::enumeration::{Enumeration, Recipient};
use super::transfer::{INTERRUPT, Transfer};
use crate::layout::{self as at, Presence};
use crate::record::Record;
use crate::usb::descriptors::HID;
use crate::usb::hid::Layout;
use crate::usb::keys;

static BOOT: LazyLock<Option<Layout>> = LazyLock::new(|| Some(Layout::boot_keyboard()));

/// An interface, a report's number, and the keys that are down in it.
pub type Keys = ((u8, u8), [u8; 32]);

#[derive(Default)]
pub struct Keyboard {
    delivered: BTreeMap<(u8, u8), [u8; 32]>,
    last_press: Option<u64>,
}

impl Keyboard {
    /// Fills in the `hid` fields, and returns the keys that are down if the transfer is an input report.
    pub fn describe(
        &mut self,
        record: &mut Record,
        transfer: &Transfer<'_>,
        setup: Option<[u8; 8]>,
        known: &Enumeration,
        recipient: Recipient<'_>,
        time: u64,
    ) -> Option<Keys> {
        let is_input = transfer.transfer_type == INTERRUPT || matches!(setup, Some([0xa1, 1, _, 1, ..]));
        let layout = match recipient {
            _ if !(is_input && transfer.is_completion && transfer.status == 0) || transfer.data.is_empty() => {
                Err(Presence::Absent)
            }
            Recipient::Unknown => Err(Presence::Unknown),
            Recipient::Interface(interface) if interface.class >> 16 == HID => {
                match known.layouts.get(&interface.number).or((interface.class == 0x03_0101).then(|| &*BOOT)) {
                    Some(layout) => {
                        layout.as_ref().map(|layout| (interface.number, layout)).ok_or(Presence::Unreadable)
                    }
                    None => Err(Presence::Unknown),
                }
            }
            Recipient::Interface(_) | Recipient::Device => Err(Presence::Absent),
        };
        let id = known.device.as_ref().map_or((0, 0), |device| (device.vendor(), device.product()));
        let read = layout.and_then(|(number, layout)| {
            Ok((number, keys::read(layout, id, transfer.data).ok_or(Presence::Unreadable)?))
        });
        for state in [at::HAS_REPORT, at::HAS_USAGES] {
            record.mark(state, read.as_ref().err().copied().unwrap_or(Presence::Present));
        }
        let (number, report) = read.ok()?;
        let before = self.delivered.get(&(number, report.number)).unwrap_or(&[0; 32]);
        let pressed = std::array::from_fn(|index| report.keys[index] & !before[index]);
        record.set_members(at::KEYS, &report.keys);
        record.set_members(at::PRESSED, &pressed);
        record.set_list(at::HAS_USAGES, at::USAGES, report.others);
        let gap = self.last_press.map_or(u64::MAX, |last| time.saturating_sub(last) / 1_000_000);
        record.set(at::KEY_GAP, gap.min(u32::MAX.into()));
        if pressed != [0; 32] {
            self.last_press = Some(time);
        }
        Some(((number, report.number), report.keys))
    }

    /// Records the keys of a report that was let through. A dropped report must not count, or its key would get in as
    /// one that is held.
    pub fn deliver(&mut self, (report, keys): Keys) {
        if keys == [0; 32] {
            self.delivered.remove(&report);
        } else {
            self.delivered.insert(report, keys);
        }
    }
}
