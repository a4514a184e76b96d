//! DNS messages, read as far and as strictly as `datapath/dns.h` reads them. A library would read
//! damaged ones differently.

use crate::address::{IPV4_FIRST, is_ipv4, number};
use crate::layout::{MAX_CHAIN, MAX_RECORDS};

pub const PORT: u16 = 53;

/// A DNS name in in wire format and lower case, with no compression.
pub type WireName = Vec<u8>;

pub struct Message<'a> {
    bytes: &'a [u8],
    pub question: WireName,
    records: usize,
}

/// What a response says: every name on the CNAME chain, and the addresses at its end with their TTLs.
pub struct Answer {
    pub chain: Vec<WireName>,
    pub addresses: Vec<(u128, u32)>,
}

pub fn to_wire(name: &[u8]) -> WireName {
    let labels = name.split(|&byte| byte == b'.');
    labels.flat_map(|label| [label.len() as u8].into_iter().chain(label.iter().copied())).chain([0]).collect()
}

/// Returns a name as text, with with anything but letters, digits, `-` and `_` escaped, as in a zone file.
pub fn to_text(mut name: &[u8]) -> String {
    let mut labels = Vec::new();
    while let [length @ 1..=u8::MAX, rest @ ..] = name {
        let (label, after) = rest.split_at(rest.len().min((*length).into()));
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
        let text = |&byte: &u8| {
            if is_plain(byte) { char::from(byte).to_string() } else { format!("\\{byte:03}") }
        };
        labels.push(label.iter().map(text).collect::<String>());
        name = after;
    }
    labels.join(".")
}

impl<'a> Message<'a> {
    pub fn query(bytes: &'a [u8]) -> Option<Self> {
        Self::parse(bytes, 0)
    }

    /// Parses a response, unless it reports an error.
    pub fn response(bytes: &'a [u8]) -> Option<Self> {
        Self::parse(bytes, 0x80).filter(|_| bytes[3] & 0x0f == 0)
    }

    fn parse(bytes: &'a [u8], flags: u8) -> Option<Self> {
        let header = bytes.get(..12).filter(|header| header[2] & 0xf8 == flags && header[4..6] == [0, 1])?;
        let (question, end) = name(bytes, header.len())?;
        (end + 4 <= bytes.len()).then_some(Self { bytes, question, records: end + 4 })
    }

    pub fn id(&self) -> u16 {
        number(&self.bytes[..2]) as u16
    }

    /// Whether there is nothing but the question, and perhaps an EDNS record.
    pub fn is_plain(&self) -> bool {
        number(&self.bytes[6..12]) <= 1
    }

    pub fn answer(&self) -> Answer {
        let mut records = Vec::new();
        let mut at = self.records;
        while records.len() < MAX_RECORDS.min(number(&self.bytes[6..8]) as usize) {
            let Some(record) = self.record(at) else { break };
            at = record.start + record.data.len();
            records.push(record);
        }
        let mut chain = vec![self.question.clone()];
        let owned = |owner: WireName, kind: u16| records.iter().filter(move |r| r.owner == owner && r.kind == kind);
        while chain.len() < MAX_CHAIN {
            let alias = owned(chain[chain.len() - 1].clone(), 5).next();
            let Some((target, _)) = alias.and_then(|record| name(self.bytes, record.start)) else {
                break;
            };
            chain.push(target);
        }
        let address = |record: &Record<'_>| match (record.kind, record.data.len()) {
            _ if Some(&record.owner) != chain.last() => None,
            (1, 4) => Some((IPV4_FIRST | number(record.data), record.ttl)),
            (28, 16) if !is_ipv4(number(record.data)) => Some((number(record.data), record.ttl)),
            _ => None,
        };
        Answer { addresses: records.iter().filter_map(address).collect(), chain }
    }

    fn record(&self, at: usize) -> Option<Record<'a>> {
        let (owner, at) = name(self.bytes, at)?;
        let fields = self.bytes.get(at..at + 10)?;
        let data = self.bytes.get(at + 10..at + 10 + number(&fields[8..]) as usize)?;
        let kind = if fields[2..4] == [0, 1] { number(&fields[..2]) as u16 } else { 0 };
        Some(Record { owner, kind, ttl: number(&fields[4..8]) as u32, start: at + 10, data })
    }
}

struct Record<'a> {
    owner: WireName,
    /// The record's type, or 0 for a class other than IN.
    kind: u16,
    ttl: u32,
    start: usize,
    data: &'a [u8],
}

/// Reads a name, and returns where it ends too. Each byte and each pointer counts against a bound, so a loop of
/// pointers ends.
fn name(bytes: &[u8], mut at: usize) -> Option<(WireName, usize)> {
    let mut name = Vec::with_capacity(64);
    let mut end = None;
    let mut label = 0;
    for _ in 0..384 {
        if name.len() >= 255 {
            return None;
        }
        let byte = *bytes.get(at)?;
        at += 1;
        match byte {
            _ if label > 0 => label -= 1,
            0 => return Some(([name, vec![0]].concat(), end.unwrap_or(at))),
            1..=63 => label = byte,
            0xc0.. => {
                end = end.or(Some(at + 1));
                at = usize::from(byte & 0x3f) << 8 | usize::from(*bytes.get(at)?);
                continue;
            }
            _ => return None,
        }
        name.push(byte.to_ascii_lowercase());
    }
    None
}
