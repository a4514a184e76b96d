//! Writes frames as pcap.

use std::io::{self, Write};

pub struct Writer<W>(W);

impl<W: Write> Writer<W> {
    pub fn new(mut output: W, link_type: u32) -> io::Result<Self> {
        // The magic number for nanoseconds, version 2.4, two unused words, the snap length.
        let header: [u32; 6] = [0xa1b2_3c4d, 4 << 16 | 2, 0, 0, 262_144, link_type];
        output.write_all(header.map(u32::to_le_bytes).as_flattened())?;
        Ok(Self(output))
    }

    /// Writes one frame. `length` is the frame's length on the wire, of which `data` may be only the start.
    pub fn write(&mut self, time: u64, data: &[u8], length: usize) -> io::Result<()> {
        let header = [time / 1_000_000_000, time % 1_000_000_000, data.len() as u64, length as u64];
        self.0.write_all(header.map(|word| (word as u32).to_le_bytes()).as_flattened())?;
        self.0.write_all(data)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }

    pub fn finish(mut self) -> io::Result<W> {
        self.flush().map(|()| self.0)
    }
}
