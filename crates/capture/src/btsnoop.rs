//! btsnoop, as Android and btmon write it. Its frames are given the link types that libpcap has for them.

use crate::read::{Decoded, Stop};
use crate::{Frame, link};

pub const MAGIC: &[u8] = b"btsnoop\0";
pub const HEADER_BYTES: usize = 16;
/// Its microseconds count from the year 0.
const UNIX_EPOCH: u64 = 0x00dc_ddb3_0f2f_8000;

#[derive(Clone, Copy)]
pub enum Btsnoop {
    /// The flags alone say what sort of packet it is.
    Bare,
    H4,
    Monitor,
}

impl Btsnoop {
    pub fn header(input: &[u8]) -> Result<(&[u8], Self), Stop> {
        let (header, rest) = input.split_first_chunk::<HEADER_BYTES>().ok_or(Stop::NeedsMore)?;
        match (word(header, 8), word(header, 12)) {
            (1, 1001) => Ok((rest, Self::Bare)),
            (1, 1002) => Ok((rest, Self::H4)),
            (1, 2001) => Ok((rest, Self::Monitor)),
            _ => Err(Stop::Damaged),
        }
    }

    pub fn record<'a: 'b, 'b>(self, input: &'a [u8], scratch: &'b mut Vec<u8>) -> Decoded<'a, 'b> {
        let (header, rest) = input.split_first_chunk::<24>().ok_or(Stop::NeedsMore)?;
        let (packet, rest) = rest.split_at_checked(word(header, 4) as usize).ok_or(Stop::NeedsMore)?;
        let flags = word(header, 8);
        let (link_type, prefix): (_, &[u8]) = match self {
            Self::Bare => (link::BLUETOOTH_H4, [&[2], &[2], &[1], &[4]][flags as usize & 3]),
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

fn word(bytes: &[u8], at: usize) -> u32 {
    u32::from_be_bytes(std::array::from_fn(|index| bytes[at + index]))
}
