//! Capture files, streamed: pcap and pcapng, gzipped or not, in memory that does not grow.
//!
//! [`Capture::open`] a file and [`Capture::read`] it as often as needed. [`Writer`] makes one.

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
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {0}: {1}")]
    Read(String, io::Error),
    #[error("{0} is not a pcap or pcapng capture")]
    NotACapture(String),
}
