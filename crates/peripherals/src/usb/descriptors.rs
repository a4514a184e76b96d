//! Chains of descriptors, and the interfaces in them.

pub const DEVICE: u8 = 1;
pub const CONFIGURATION: u8 = 2;
pub const STRING: u8 = 3;
pub const INTERFACE: u8 = 4;
pub const ENDPOINT: u8 = 5;
pub const DEVICE_BYTES: usize = 18;

pub const HID: u32 = 0x03;
pub const IMAGE: u32 = 0x06;
pub const STORAGE: u32 = 0x08;
pub const HUB: u32 = 0x09;

/// Returns each descriptor in turn. One that is shorter than its header, or longer than what is left, ends them as an
/// error.
pub fn chain(mut bytes: &[u8]) -> impl Iterator<Item = Result<&[u8], &[u8]>> {
    std::iter::from_fn(move || {
        let length = usize::from(*bytes.first()?);
        if length < 2 || length > bytes.len() {
            return Some(Err(std::mem::take(&mut bytes)));
        }
        let (descriptor, rest) = bytes.split_at(length);
        bytes = rest;
        Some(Ok(descriptor))
    })
}

/// One setting of one interface.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Interface {
    pub configuration: u8,
    pub number: u8,
    pub setting: u8,
    /// Class, subclass and protocol.
    pub class: u32,
    pub endpoints: Vec<u8>,
    /// One of them takes bulk transfers from the host.
    pub has_bulk_out: bool,
    /// For UAS, the endpoint of each pipe: command, status, data in and data out.
    pub pipes: [u8; 4],
}

impl Interface {
    /// Returns the class, the subclass and the protocol, as in `08:06:50`.
    pub fn class_text(&self) -> String {
        let [_, class, subclass, protocol] = self.class.to_be_bytes();
        format!("{class:02x}:{subclass:02x}:{protocol:02x}")
    }
}

/// Returns the interfaces of any number of configurations, or `None` if the chain is broken.
pub fn interfaces(configurations: &[u8]) -> Option<Vec<Interface>> {
    let mut found: Vec<Interface> = Vec::new();
    let mut configuration = 0;
    for descriptor in chain(configurations) {
        match (descriptor.ok()?, found.last_mut()) {
            (&[_, CONFIGURATION, _, _, _, value, ..], _) => configuration = value,
            (&[_, INTERFACE, number, setting, _, class, subclass, protocol, _, ..], _) => {
                let class = u32::from_be_bytes([0, class, subclass, protocol]);
                found.push(Interface { configuration, number, setting, class, ..Interface::default() });
            }
            (&[_, ENDPOINT, address, ref rest @ ..], Some(interface)) => {
                interface.endpoints.push(address);
                interface.has_bulk_out |= address < 0x80 && rest.first().is_some_and(|attributes| attributes & 3 == 2);
            }
            (&[4, 0x24, pipe @ 1..=4, _], Some(interface)) if interface.class >> 16 == STORAGE => {
                interface.pipes[usize::from(pipe - 1)] = interface.endpoints.last().copied().unwrap_or(0);
            }
            _ => {}
        }
    }
    Some(found)
}

/// Returns a whole string descriptor, in UTF-8 as Linux gives it.
pub fn string(reply: &[u8]) -> Option<Vec<u8>> {
    let units = reply.get(2..(*reply.first()?).into())?.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair));
    Some(char::decode_utf16(units.take_while(|&unit| unit != 0)).flatten().collect::<String>().into_bytes())
}
