//! What `lsusb -v` prints. It gives a device's identity, though not its bytes.

use super::descriptors::Interface;
use super::device::Device;

/// The device descriptor's fields, each with its offset and size.
#[rustfmt::skip]
const FIELDS: [(&str, usize, usize); 12] = [
    ("bcdUSB", 2, 2), ("bDeviceClass", 4, 1), ("bDeviceSubClass", 5, 1), ("bDeviceProtocol", 6, 1), ("bMaxPacketSize0", 7, 1),
    ("idVendor", 8, 2), ("idProduct", 10, 2), ("bcdDevice", 12, 2), ("iManufacturer", 14, 1), ("iProduct", 15, 1), ("iSerial", 16, 1),
    ("bNumConfigurations", 17, 1),
];

/// Decimal, hexadecimal, or a release such as `2.00`.
fn number(word: &str) -> Option<u16> {
    match word.strip_prefix("0x") {
        Some(digits) => u16::from_str_radix(digits, 16).ok(),
        None if word.contains('.') => u16::from_str_radix(&word.replace('.', ""), 16).ok(),
        None => word.parse().ok(),
    }
}

pub fn devices(text: &str) -> Vec<Device> {
    text.split("Device Descriptor:").skip(1).map(device).collect()
}

fn device(text: &str) -> Device {
    let (mut descriptor, mut strings, mut interfaces) = ([0; 18], [const { None }; 3], Vec::<Interface>::new());
    let (mut section, mut configuration) = ("Device", 0);
    descriptor[..2].copy_from_slice(&[18, 1]);
    for line in text.lines().map(str::trim) {
        let (key, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (word, comment) = rest.trim_start().split_once(' ').unwrap_or((rest.trim_start(), ""));
        let Some(value) = number(word) else {
            if line == "Interface Descriptor:" {
                interfaces.push(Interface { configuration, ..Interface::default() });
            }
            section = line.strip_suffix(':').unwrap_or(section);
            continue;
        };
        match (section, key, interfaces.last_mut()) {
            ("Device", ..) => {
                let Some(&(_, at, size)) = FIELDS.iter().find(|field| field.0 == key) else { continue };
                descriptor[at..at + size].copy_from_slice(&value.to_le_bytes()[..size]);
                // Without root, lsusb prints the index alone.
                if (14..=16).contains(&at) && (value == 0 || !comment.is_empty()) {
                    strings[at - 14] = Some(comment.into());
                }
            }
            ("Configuration Descriptor", "bConfigurationValue", _) => configuration = value as u8,
            ("Interface Descriptor", _, Some(interface)) => match key {
                "bInterfaceNumber" => interface.number = value as u8,
                "bAlternateSetting" => interface.setting = value as u8,
                "bInterfaceClass" => interface.class |= u32::from(value as u8) << 16,
                "bInterfaceSubClass" => interface.class |= u32::from(value as u8) << 8,
                "bInterfaceProtocol" => interface.class |= u32::from(value as u8),
                _ => {}
            },
            _ => {}
        }
    }
    let device = Device { strings, interfaces: Some(interfaces), ..Device::new(descriptor) };
    Device { is_root_hub: device.claims_to_be_root_hub(), ..device }
}
