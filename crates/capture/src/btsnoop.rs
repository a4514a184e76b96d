//! btsnoop, as Android and btmon write it. Its frames are given the link types that libpcap has for them.

use crate::read::{DecodeError, Decoded};
use crate::{Frame, link};

pub const MAGIC: &[u8] = b"btsnoop\0";
pub const HEADER_BYTES: usize = 16;
/// The Unix epoch in btsnoop's time, which counts microseconds from the year 0.
const UNIX_EPOCH: u64 = 0x00dc_ddb3_0f2f_8000;
const H4_COMMAND: u8 = 1;
const H4_ACL: u8 = 2;
const H4_EVENT: u8 = 4;

#[derive(Clone, Copy)]
pub enum Btsnoop {
    /// HCI packets with no type byte: the flags alone give a packet's type.
    Bare,
    H4,
    Monitor,
}

impl Btsnoop {
    pub fn header(input: &[u8]) -> Result<(&[u8], Self), DecodeError> {
        let (header, rest) = input.split_first_chunk::<HEADER_BYTES>().ok_or(DecodeError::Incomplete)?;
        match (word(header, 8), word(header, 12)) {
            (1, 1001) => Ok((rest, Self::Bare)),
            (1, 1002) => Ok((rest, Self::H4)),
            (1, 2001) => Ok((rest, Self::Monitor)),
            _ => Err(DecodeError::Damaged),
        }
    }

    pub fn record<'a: 'b, 'b>(self, input: &'a [u8], scratch: &'b mut Vec<u8>) -> Decoded<'a, 'b> {
        let (header, rest) = input.split_first_chunk::<24>().ok_or(DecodeError::Incomplete)?;
        let (packet, rest) = rest.split_at_checked(word(header, 4) as usize).ok_or(DecodeError::Incomplete)?;
        let flags = word(header, 8);
        let (link_type, prefix): (_, &[u8]) = match self {
            Self::Bare => (link::BLUETOOTH_H4, h4_packet_type(flags)),
            Self::H4 => (link::BLUETOOTH_H4, &[]),
            Self::Monitor => (link::BLUETOOTH_MONITOR, &header[8..12]),
        };
        scratch.clear();
        scratch.extend(prefix.iter().chain(packet));
        let microseconds = u64::from(word(header, 16)) << 32 | u64::from(word(header, 20));
        let time = microseconds.saturating_sub(UNIX_EPOCH).saturating_mul(1_000);
        let length = word(header, 0).saturating_add(prefix.len() as u32);
        let received = (link_type == link::BLUETOOTH_H4).then_some(flags & 1 == 1);
        Ok((rest, Some(Frame { number: 0, time, link_type, data: scratch, length, received })))
    }
}

/// Returns the byte with which H4 would start a packet that has these flags.
fn h4_packet_type(flags: u32) -> &'static [u8] {
    match flags & 3 {
        2 => &[H4_COMMAND],
        3 => &[H4_EVENT],
        _ => &[H4_ACL],
    }
}

fn word(bytes: &[u8], at: usize) -> u32 {
    u32::from_be_bytes(std::array::from_fn(|index| bytes[at + index]))
}
