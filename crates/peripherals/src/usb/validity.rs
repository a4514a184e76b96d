//! Whether descriptors and replies keep to chapter 9 of the USB specification. An error says how they do not.

use super::descriptors::{CONFIGURATION, DEVICE, DEVICE_BYTES, ENDPOINT, INTERFACE, STRING, chain};
use super::hid;
use crate::record::number_at;

type Validity = Result<(), &'static str>;

const QUALIFIER: u8 = 6;
const OTHER_SPEED: u8 = 7;
const ASSOCIATION: u8 = 11;
const CAPABILITIES: u8 = 15;
const HID: u8 = 0x21;
pub const REPORT: u8 = 0x22;

fn require(holds: bool, fault: &'static str) -> Validity {
    if holds { Ok(()) } else { Err(fault) }
}

/// Checks a device descriptor and its configurations, as sysfs has them.
pub fn file(bytes: &[u8]) -> Validity {
    let (first, mut rest) = bytes.split_at_checked(DEVICE_BYTES).ok_or("the device descriptor is cut short")?;
    device(first)?;
    require(!rest.is_empty(), "there is no configuration")?;
    for _ in 0..first[17] {
        let Some(total) = number_at(rest, 2, 2) else { break };
        let (one, after) =
            rest.split_at_checked(total as usize).ok_or("a configuration is shorter than its wTotalLength")?;
        require(
            matches!(one, [9..=255, CONFIGURATION, _, _, _, _, _, _, _, ..]),
            "a configuration has no proper header",
        )?;
        configuration(one)?;
        rest = after;
    }
    require(rest.is_empty(), "there are bytes after the last configuration")
}

/// Checks what a device sent back, without an error, to a request with this setup packet.
pub fn reply(setup: &[u8; 8], data: &[u8]) -> Validity {
    let asked = usize::from(u16::from_le_bytes([setup[6], setup[7]]));
    require(data.len() <= asked, "the reply is longer than was asked for")?;
    match *setup {
        _ if asked == 0 => Ok(()),
        [0x80, 6, _, descriptor_type, ..] => descriptor(descriptor_type, asked, data),
        [0x81, 6, _, REPORT, ..] => {
            require(data.len() < asked || hid::Layout::parse(data).is_some(), "the report descriptor cannot be read")
        }
        [0x80..=0x82, 0, ..] => require(data.len() >= asked.min(2), "a status is not two bytes"),
        [0x80, 8, ..] | [0x81, 10, ..] => {
            require(data.len() == 1, "a configuration's or a setting's number is not one byte")
        }
        _ => Ok(()),
    }
}

/// Checks a descriptor in a reply. A host often asks for only the start of one, to learn its length.
fn descriptor(descriptor_type: u8, asked: usize, data: &[u8]) -> Validity {
    let (min_length, has_total) = match descriptor_type {
        DEVICE => (18, false),
        CONFIGURATION | OTHER_SPEED => (9, true),
        STRING => (2, false),
        QUALIFIER => (10, false),
        CAPABILITIES => (5, true),
        _ => return Ok(()),
    };
    let length = usize::from(*data.first().ok_or("the descriptor is empty")?);
    require(length >= min_length, "a descriptor's bLength is too small for its type")?;
    require(
        data.get(1)
            .is_none_or(|&given| given == descriptor_type || (descriptor_type, given) == (OTHER_SPEED, CONFIGURATION)),
        "the descriptor is of another type",
    )?;
    let total =
        if has_total { number_at(data, 2, 2).map_or(asked.max(length), |total| total as usize) } else { length };
    require(total >= length, "wTotalLength is less than the header")?;
    // Before the host knows the packet size of endpoint 0, it may get only the first packet.
    let is_first_packet = descriptor_type == DEVICE && matches!(data.len(), 8 | 16) && data.len() == data[7].into();
    require(data.len() == total.min(asked) || is_first_packet, "the descriptor is not as long as it says")?;
    match descriptor_type {
        DEVICE => device(data),
        // Some tablets keep binary data in strings of odd length, which does a host no harm.
        STRING | QUALIFIER => Ok(()),
        _ if data.len() < total => {
            require(chain(data).all(|part| part.is_ok() || part.is_err_and(|rest| rest[0] >= 2)), BAD_LENGTH)
        }
        CONFIGURATION | OTHER_SPEED => configuration(data),
        _ => require(chain(data).all(|part| part.is_ok()), BAD_LENGTH),
    }
}

const BAD_LENGTH: &str = "a descriptor's bLength is below 2, or runs past the end";

fn device(data: &[u8]) -> Validity {
    require(
        data[0] == 18 && data.get(1).is_none_or(|&descriptor_type| descriptor_type == DEVICE),
        "the device descriptor has no proper header",
    )?;
    require(
        data.get(7).is_none_or(|size| [8, 16, 32, 64, 9].contains(size)),
        "bMaxPacketSize0 is not a size that USB has",
    )?;
    require(data.get(17) != Some(&0), "bNumConfigurations is 0")
}

fn configuration(data: &[u8]) -> Validity {
    let mut numbers = [false; 256];
    let mut endpoints = 0u32;
    let mut expected = 0;
    let mut class = None;
    for descriptor in chain(data).skip(1) {
        match *descriptor.map_err(|_| BAD_LENGTH)? {
            [_, INTERFACE, number, _, count, its_class, _, _, _, ..] => {
                require(endpoints.count_ones() == expected, BAD_ENDPOINT_COUNT)?;
                numbers[usize::from(number)] = true;
                endpoints = 0;
                expected = count.into();
                class = Some(its_class);
            }
            [_, ENDPOINT, address, _, _, _, _, ..] => {
                let bit = 1 << (address & 15 | address >> 7 << 4);
                require(class.is_some(), "an endpoint comes before any interface")?;
                require(
                    address & 15 != 0 && address & 0x70 == 0 && endpoints & bit == 0,
                    "an endpoint's address is 0, reserved or repeated",
                )?;
                endpoints |= bit;
            }
            [length, HID, _, _, _, count, ..] if class == Some(3) => {
                require(
                    count > 0 && usize::from(length) >= 6 + 3 * usize::from(count),
                    "a HID descriptor lists more than it holds",
                )?;
            }
            [_, HID, ..] if class == Some(3) => return Err("a HID descriptor is too short"),
            [_, INTERFACE | ENDPOINT, ..] | [..8, ASSOCIATION, ..] => {
                return Err("a descriptor's bLength is too small for its type");
            }
            [_, DEVICE | CONFIGURATION, ..] => return Err("a configuration holds a device or another configuration"),
            _ => {}
        }
    }
    require(endpoints.count_ones() == expected, BAD_ENDPOINT_COUNT)?;
    require(
        numbers.iter().filter(|&&is_used| is_used).count() == data[4].into(),
        "bNumInterfaces is not the number of interfaces",
    )
}

const BAD_ENDPOINT_COUNT: &str = "bNumEndpoints is not the number of endpoints";
