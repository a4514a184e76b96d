//! Capture files, streamed: pcap, pcapng and btsnoop, gzipped or not, in memory that does not grow.
//!
//! [`Capture::open`] a file and [`Capture::read`] it as often as needed. [`Writer`] makes one.

mod btsnoop;
mod read;
mod write;

use std::io;

pub use read::{Capture, Ending};
pub use write::Writer;

/// The largest record, in bytes.
pub const MAX_RECORD_BYTES: usize = 16 << 20;

/// Link types, as numbered by libpcap.
pub mod link {
    pub const ETHERNET: u32 = 1;
    pub const LINUX_SLL: u32 = 113;
    pub const BLUETOOTH_H4: u32 = 187;
    pub const USB_LINUX: u32 = 189;
    pub const BLUETOOTH_H4_WITH_DIRECTION: u32 = 201;
    pub const USB_LINUX_MMAPPED: u32 = 220;
    pub const NFC: u32 = 245;
    pub const USBPCAP: u32 = 249;
    pub const BLUETOOTH_MONITOR: u32 = 254;
    pub const LINUX_SLL2: u32 = 276;
}

#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    /// Counted from 1, as Wireshark does.
    pub number: u64,
    /// Nanoseconds since 1970.
    pub time: u64,
    pub link_type: u32,
    /// The bytes that were kept.
    pub data: &'a [u8],
    /// The length on the wire.
    pub length: u32,
    /// Whether the host received it or sent it, if the file says so apart from the frame.
    pub received: Option<bool>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {0}: {1}")]
    Read(String, io::Error),
    #[error("{0} is not a pcap, pcapng or btsnoop capture")]
    NotACapture(String),
}
