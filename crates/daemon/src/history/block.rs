//! One line of a segment: some events of one batch, compressed.
//!
//! ```text
//! CRC-32 [BATCH,NEWEST,[DEVICE,…],[KIND,…]]<TAB>DATA
//! ```
//!
//! The heading lets a reader pass over a block without inflating it. The data is deflated lines of `PLACE JSON`, with
//! its newlines escaped. A batch is grouped by device, which compresses better and puts a device in few blocks, and
//! `PLACE` gives the order back.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::time::UNIX_EPOCH;

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::Deserialize;

/// Larger blocks compress better, and lose more when they are damaged.
const TEXT_BYTES: usize = 16 << 10;
const MAX_TEXT_BYTES: usize = 1 << 20;
const CHECKSUM_BYTES: usize = 9;
const ESCAPE: u8 = 0x1b;

/// The keys by which an event is looked for.
#[derive(Deserialize)]
pub struct Labels {
    pub time: String,
    pub event: String,
    #[serde(default)]
    pub device: String,
}

impl Labels {
    pub fn of(json: &str) -> Option<Self> {
        serde_json::from_str(json).ok()
    }
}

/// Since 1970, of an event's `time`.
pub fn seconds(time: &str) -> u64 {
    let time = humantime::parse_rfc3339_weak(time).unwrap_or(UNIX_EPOCH);
    time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}

pub struct Block<'a> {
    pub batch: u64,
    /// The latest time of its events, in seconds since 1970.
    pub newest: u64,
    pub devices: Vec<String>,
    pub kinds: Vec<String>,
    line: &'a [u8],
    data: &'a [u8],
}

impl<'a> Block<'a> {
    /// Reads the heading of a line that has no newline.
    pub fn parse(line: &'a [u8]) -> Option<Self> {
        let rest = line.get(CHECKSUM_BYTES..)?;
        let (heading, data) = rest.split_at(rest.iter().position(|&byte| byte == b'\t')?);
        let (batch, newest, devices, kinds) = serde_json::from_slice(heading).ok()?;
        Some(Self { batch, newest, devices, kinds, line, data: &data[1..] })
    }

    pub fn bytes(&self) -> u64 {
        self.line.len() as u64
    }

    /// Its lines of `PLACE JSON`. `None` if it is damaged.
    pub fn text(&self) -> Option<String> {
        let (claimed, rest) = self.line.split_at(CHECKSUM_BYTES);
        if claimed != checksum(rest).as_bytes() {
            return None;
        }
        let mut deflated = Vec::with_capacity(self.data.len());
        let mut bytes = self.data.iter().copied();
        while let Some(byte) = bytes.next() {
            deflated.push(if byte == ESCAPE { !bytes.next()? } else { byte });
        }
        String::from_utf8(limen_linux::file::read_bounded(DeflateDecoder::new(&deflated[..]), MAX_TEXT_BYTES).ok()?)
            .ok()
    }
}

/// The events in a block's text, each with its place in the batch.
pub fn events(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.lines().filter_map(|line| line.split_once(' ')).filter_map(|(place, json)| Some((place.parse().ok()?, json)))
}

fn checksum(bytes: &[u8]) -> String {
    format!("{:08x} ", crc32fast::hash(bytes))
}

/// Appends the lines that hold these events.
pub fn encode(batch: u64, events: &mut dyn Iterator<Item = (usize, &str)>, lines: &mut Vec<u8>) {
    let mut by_device = BTreeMap::<String, Vec<_>>::new();
    for (place, json) in events {
        if let Some(labels) = Labels::of(json) {
            by_device.entry(labels.device.clone()).or_default().push((place, json, labels));
        }
    }
    let mut draft = Draft::default();
    for (place, json, labels) in by_device.into_values().flatten() {
        draft.newest = draft.newest.max(seconds(&labels.time));
        draft.devices.insert(labels.device);
        draft.kinds.insert(labels.event);
        draft.text += &format!("{place} {json}\n");
        if draft.text.len() >= TEXT_BYTES {
            std::mem::take(&mut draft).finish(batch, lines);
        }
    }
    if !draft.text.is_empty() {
        draft.finish(batch, lines);
    }
}

#[derive(Default)]
struct Draft {
    newest: u64,
    devices: BTreeSet<String>,
    kinds: BTreeSet<String>,
    text: String,
}

impl Draft {
    fn finish(self, batch: u64, lines: &mut Vec<u8>) {
        let mut rest = serde_json::to_vec(&(batch, self.newest, self.devices, self.kinds)).expect("it is plain data");
        rest.push(b'\t');
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
        let deflated = encoder.write_all(self.text.as_bytes()).and_then(|()| encoder.finish());
        for byte in deflated.expect("it writes to memory") {
            match byte {
                b'\n' | ESCAPE => rest.extend([ESCAPE, !byte]),
                _ => rest.push(byte),
            }
        }
        lines.extend(checksum(&rest).bytes());
        lines.extend(rest);
        lines.push(b'\n');
    }
}
