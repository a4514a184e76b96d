//! Capture files, streamed: pcap, pcapng and btsnoop, gzipped or not, in memory that does not grow.
//!
//! [`Capture::open`] a file and [`Capture::read`] it as often as needed. [`Writer`] makes one.

mod btsnoop;
pub mod link;
mod read;
mod write;

use std::io;

pub use read::{Capture, Truncation};
pub use write::Writer;

/// The largest record, in bytes.
pub const MAX_RECORD_BYTES: usize = 16 << 20;

#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    /// The frame's number, counted from 1 as Wireshark does.
    pub number: u64,
    /// The time of capture, in nanoseconds since 1970.
    pub time: u64,
    pub link_type: u32,
    /// The bytes that were kept.
    pub data: &'a [u8],
    /// The length on the wire.
    pub length: u32,
    /// Whether the host received the frame or sent it, if the file records that outside the frame.
    pub received: Option<bool>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {0}: {1}")]
    Read(String, io::Error),
    #[error("{0} is not a pcap, pcapng or btsnoop capture")]
    NotACapture(String),
    #[error(
        "{0} is btsnoop of a kind that is not read, such as BCSP or H5: capture with btmon, or Android's snoop log"
    )]
    OtherBtsnoop(String),
}

impl From<Error> for limen_error::Error {
    fn from(error: Error) -> Self {
        Self::input(limen_policy::printable(&error.to_string()))
    }
}
