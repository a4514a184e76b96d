//! What `lsusb -v` prints. It gives a device's identity, though not its bytes.
//!
//! A dump that was cut or garbled could hide an interface, and so change a verdict. It is refused.

use super::descriptors::{DEVICE, DEVICE_BYTES, Interface};
use super::device::Device;

/// The device descriptor's fields, each with its offset and size.
#[rustfmt::skip]
const FIELDS: [(&str, usize, usize); 12] = [
    ("bcdUSB", 2, 2), ("bDeviceClass", 4, 1), ("bDeviceSubClass", 5, 1), ("bDeviceProtocol", 6, 1), ("bMaxPacketSize0", 7, 1),
    ("idVendor", 8, 2), ("idProduct", 10, 2), ("bcdDevice", 12, 2), ("iManufacturer", 14, 1), ("iProduct", 15, 1), ("iSerial", 16, 1),
    ("bNumConfigurations", 17, 1),
];
const STRINGS: [&str; 3] = ["iManufacturer", "iProduct", "iSerial"];
/// What older versions print for a string that the device would not give.
const UNREAD_STRING: &str = "(error)";

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Device,
    Configuration,
    Interface,
    Other,
}

/// The headings that are read. They must match whole, since others end in the same words, as `HID Device Descriptor:`
/// does.
const HEADINGS: [(&str, Kind); 3] = [
    ("Device Descriptor:", Kind::Device),
    ("Configuration Descriptor:", Kind::Configuration),
    ("Interface Descriptor:", Kind::Interface),
];
/// Fields that only one kind of section has. Elsewhere, they show that a heading was lost.
const OWN_FIELDS: [(&str, Kind); 3] =
    [("idVendor", Kind::Device), ("bConfigurationValue", Kind::Configuration), ("bInterfaceClass", Kind::Interface)];

/// Why a dump cannot be read.
pub struct Fault {
    pub line: usize,
    pub cause: String,
}

/// A heading, and the fields under it.
struct Section<'a> {
    kind: Kind,
    line: usize,
    /// Blanks follow the heading, as they follow every line that was copied from a terminal's window.
    is_padded: bool,
    fields: Vec<Field<'a>>,
}

struct Field<'a> {
    line: usize,
    name: &'a str,
    value: &'a str,
    /// What follows the value and one space.
    text: &'a str,
}

/// Reads the devices in a dump. A text that is no such dump has none.
pub fn devices(text: &str) -> Result<Vec<Device>, Fault> {
    if !text.lines().any(|line| heading(line) == Some(Kind::Device)) {
        return Ok(Vec::new());
    }
    let sections = sections(text)?;
    sections.chunk_by(|_, next| next.kind != Kind::Device).map(device).collect()
}

fn heading(line: &str) -> Option<Kind> {
    let line = line.trim();
    let known = HEADINGS.into_iter().find(|(heading, _)| heading.eq_ignore_ascii_case(line));
    // A device's own text can end in a colon too.
    let is_string = || STRINGS.iter().any(|name| line.starts_with(name));
    known.map(|(_, kind)| kind).or_else(|| (line.ends_with(':') && !is_string()).then_some(Kind::Other))
}

/// Returns the sections of devices, configurations and interfaces, in order. The first is a device's.
fn sections(text: &str) -> Result<Vec<Section<'_>>, Fault> {
    let mut sections = Vec::<Section<'_>>::new();
    let mut within = Kind::Other;
    for (text, line) in text.lines().zip(1..) {
        if let Some(kind) = heading(text) {
            if sections.is_empty() && matches!(kind, Kind::Configuration | Kind::Interface) {
                return Err(Fault { line, cause: "no `Device Descriptor:` comes before this".into() });
            } else if kind != Kind::Other {
                sections.push(Section { kind, line, is_padded: text != text.trim_end(), fields: Vec::new() });
            }
            within = kind;
            continue;
        }
        let (name, rest) = first_word(text);
        let (value, text) = first_word(rest);
        let section = sections.last_mut().filter(|_| within != Kind::Other);
        let is_stray = |&(own, kind): &(&str, Kind)| {
            own.eq_ignore_ascii_case(name)
                && (kind != within || section.as_ref().is_some_and(|section| section.field(own).is_some()))
        };
        if OWN_FIELDS.iter().any(is_stray) {
            return Err(Fault { line, cause: format!("the heading of this `{name}` is missing") });
        } else if let Some(section) = section {
            section.fields.push(Field { line, name, value, text });
        }
    }
    Ok(sections)
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}

/// Reads a device from its section, and those up to the next device's.
fn device(sections: &[Section<'_>]) -> Result<Device, Fault> {
    let head = &sections[0];
    head.require(&["idVendor", "idProduct"])?;
    let mut descriptor = [0; DEVICE_BYTES];
    descriptor[..2].copy_from_slice(&[DEVICE_BYTES as u8, DEVICE]);
    for (name, at, size) in FIELDS {
        descriptor[at..at + size].copy_from_slice(&head.number(name, size)?.to_le_bytes()[..size]);
    }
    let configurations = sections.iter().filter(|section| section.kind == Kind::Configuration).count();
    head.expect("bNumConfigurations", configurations)?;

    let mut interfaces = Vec::new();
    for configuration in sections.chunk_by(|_, next| next.kind != Kind::Configuration) {
        interfaces.extend(interfaces_of(configuration)?);
    }
    let strings = STRINGS.map(|name| head.string(name));
    let device = Device { strings, interfaces: Some(interfaces), ..Device::new(descriptor) };
    Ok(Device { is_root_hub: device.claims_to_be_root_hub(), ..device })
}

/// Reads the interfaces from a configuration's section, and the sections after it.
fn interfaces_of(sections: &[Section<'_>]) -> Result<Vec<Interface>, Fault> {
    let head = &sections[0];
    let mut interfaces = Vec::new();
    let configuration = head.byte("bConfigurationValue")?;
    for section in &sections[1..] {
        section.require(&["bInterfaceClass", "bInterfaceSubClass", "bInterfaceProtocol"])?;
        let class = [
            0,
            section.byte("bInterfaceClass")?,
            section.byte("bInterfaceSubClass")?,
            section.byte("bInterfaceProtocol")?,
        ];
        interfaces.push(Interface {
            configuration,
            number: section.byte("bInterfaceNumber")?,
            setting: section.byte("bAlternateSetting")?,
            class: u32::from_be_bytes(class),
            ..Interface::default()
        });
    }
    let distinct = interfaces.chunk_by(|last, next| last.number == next.number && next.setting != 0).count();
    head.expect("bNumInterfaces", distinct)?;
    Ok(interfaces)
}

impl Section<'_> {
    fn field(&self, name: &str) -> Option<&Field<'_>> {
        self.fields.iter().find(|field| field.name.eq_ignore_ascii_case(name))
    }

    fn require(&self, names: &[&str]) -> Result<(), Fault> {
        match names.iter().find(|name| self.field(name).is_none()) {
            Some(name) => Err(Fault { line: self.line, cause: format!("this descriptor has no `{name}`") }),
            None => Ok(()),
        }
    }

    /// Refuses a count that is more than was found.
    fn expect(&self, name: &str, found: usize) -> Result<(), Fault> {
        let count = self.byte(name)?;
        match self.field(name).filter(|_| usize::from(count) > found) {
            Some(field) => {
                Err(Fault { line: field.line, cause: format!("`{name}` is {count}, but the dump lists {found}") })
            }
            None => Ok(()),
        }
    }

    /// Reads a field that is decimal, hexadecimal, or a release such as `2.00`. It is 0 if the field is not given.
    fn number(&self, name: &str, bytes: usize) -> Result<u16, Fault> {
        let Some(&Field { line, value, .. }) = self.field(name) else { return Ok(0) };
        let number = match (value.to_ascii_lowercase().strip_prefix("0x"), value.split_once('.')) {
            (Some(digits), _) => u16::from_str_radix(digits, 16).ok(),
            (_, Some((major, minor))) if minor.len() == 2 => u16::from_str_radix(&format!("{major}{minor}"), 16).ok(),
            _ => value.parse().ok(),
        };
        let number = number.filter(|&number| bytes == 2 || number <= 0xff);
        number.ok_or_else(|| Fault { line, cause: format!("`{value}` is not a value for `{name}`") })
    }

    fn byte(&self, name: &str) -> Result<u8, Fault> {
        self.number(name, 1).map(|number| number as u8)
    }

    /// Reads a string, or returns `None` if it is not known: without root, older versions print the index alone.
    fn string(&self, name: &str) -> Option<Vec<u8>> {
        let field = self.field(name)?;
        match if self.is_padded { field.text.trim_end() } else { field.text } {
            "" => (field.value == "0").then(Vec::new),
            UNREAD_STRING => None,
            text => Some(text.into()),
        }
    }
}
