//! DNS messages, read as far and as strictly as `names.h` and `answers.h` read them. A library would read
//! damaged ones differently.

use crate::address::{IPV4_FIRST, is_ipv4, number};
use crate::layout::{MAX_CHAIN, MAX_QUERY_TAIL, MAX_RECORDS};

pub const PORT: u16 = 53;

pub const A: u16 = 1;
const CNAME: u16 = 5;
pub const TXT: u16 = 16;
pub const AAAA: u16 = 28;
pub const SRV: u16 = 33;
const SVCB: u16 = 64;
const HTTPS: u16 = 65;

/// A DNS name in wire format and lower case, with no compression.
pub type WireName = Vec<u8>;

pub struct Message<'a> {
    bytes: &'a [u8],
    pub question: WireName,
    records: usize,
}

/// What a response says: every name on the CNAME chain, and the addresses at its end with their TTLs.
pub struct Answer {
    pub chain: Vec<WireName>,
    /// For each name of the chain but the first, the TTL of the record that led to it.
    pub alias_ttls: Vec<u32>,
    /// The targets of the SVCB and HTTPS records at its end.
    pub services: Vec<(WireName, u32)>,
    pub addresses: Vec<(u128, u32)>,
}

pub fn to_wire(name: &[u8]) -> WireName {
    let labels = name.split(|&byte| byte == b'.');
    labels.flat_map(|label| [label.len() as u8].into_iter().chain(label.iter().copied())).chain([0]).collect()
}

/// Returns a name as text, with anything but letters, digits, `-` and `_` escaped, as in a zone file.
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

    /// Whether there is nothing but the question, and perhaps a short EDNS record.
    pub fn is_plain(&self) -> bool {
        number(&self.bytes[6..12]) <= 1 && self.bytes.len() - self.records <= MAX_QUERY_TAIL
    }

    pub fn answer(&self) -> Answer {
        let mut records = Vec::new();
        let mut at = self.records;
        while records.len() < MAX_RECORDS.min(number(&self.bytes[6..8]) as usize) {
            let Some(record) = record(self.bytes, at, u16::MAX) else { break };
            at = record.start + record.data.len();
            records.push(record);
        }
        let mut chain = vec![self.question.clone()];
        let mut alias_ttls = Vec::new();
        while chain.len() < MAX_CHAIN
            && let Some(alias) =
                records.iter().find(|record| Some(&record.owner) == chain.last() && record.kind == CNAME)
            && let Some((target, _)) = name(self.bytes, alias.start)
        {
            chain.push(target);
            alias_ttls.push(alias.ttl);
        }
        let room = MAX_RECORDS - records.len();
        records.retain(|record| Some(&record.owner) == chain.last());
        let (mut services, mut hints) = (Vec::new(), Vec::new());
        for record in records.iter().filter(|record| matches!(record.kind, SVCB | HTTPS)) {
            let Some((target, end)) = name(self.bytes, record.start + 2) else { continue };
            let Some(parameters) = record.data.get(end - record.start..) else { continue };
            if target.len() > 1 {
                services.push((target, record.ttl));
            }
            hints.extend(address_hints(parameters).map(|(kind, data)| (kind, data, record.ttl)));
        }
        let address = |(kind, data, ttl): (u16, &[u8], u32)| match (kind, data.len()) {
            (A, 4) => Some((IPV4_FIRST | number(data), ttl)),
            (AAAA, 16) if !is_ipv4(number(data)) => Some((number(data), ttl)),
            _ => None,
        };
        let found = records.iter().map(|record| (record.kind, record.data, record.ttl));
        let addresses = found.chain(hints.into_iter().take(room)).filter_map(address).collect();
        Answer { chain, alias_ttls, services, addresses }
    }
}

/// The records in every section of an mDNS response.
pub fn multicast_records(bytes: &[u8]) -> Vec<Record<'_>> {
    let Some(header) = bytes.get(..12).filter(|header| header[2] & 0x80 != 0) else { return Vec::new() };
    let count = |at: usize| MAX_RECORDS.min(number(&header[at..at + 2]) as usize);
    let first = (0..count(4)).try_fold(header.len(), |at, _| Some(name(bytes, at)?.1 + 4));
    // The class's top bit is mDNS's own.
    let read = |at| record(bytes, at, 0x7fff);
    let all = std::iter::successors(first.and_then(read), |last| read(last.start + last.data.len()));
    all.take(count(6) + count(8) + count(10)).collect()
}

fn record(bytes: &[u8], at: usize, class_mask: u16) -> Option<Record<'_>> {
    let (owner, at) = name(bytes, at)?;
    let fields = bytes.get(at..at + 10)?;
    let data = bytes.get(at + 10..at + 10 + number(&fields[8..]) as usize)?;
    let kind = if number(&fields[2..4]) as u16 & class_mask == 1 { number(&fields[..2]) as u16 } else { 0 };
    Some(Record { owner, kind, ttl: number(&fields[4..8]) as u32, start: at + 10, data })
}

/// The addresses among a service's parameters (RFC 9460), each with the type of the record that would hold it.
fn address_hints(mut parameters: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    let each = std::iter::from_fn(move || {
        let (heading, rest) = parameters.split_at_checked(4)?;
        let (value, rest) = rest.split_at_checked(number(&heading[2..]) as usize)?;
        parameters = rest;
        Some(match number(&heading[..2]) {
            4 => (A, value.chunks_exact(4)),
            6 => (AAAA, value.chunks_exact(16)),
            _ => (0, [].chunks_exact(1)),
        })
    });
    each.flat_map(|(kind, addresses)| addresses.map(move |address| (kind, address)))
}

/// Builds a response in which each name of `chain` is an alias of the next, and the last has these addresses.
pub fn response(chain: &[WireName], addresses: &[(u128, u32)]) -> Vec<u8> {
    let Some(question) = chain.first() else { return Vec::new() };
    let count = (chain.len() - 1 + addresses.len()) as u16;
    let mut message = [&[0, 0, 0x80, 0, 0, 1][..], &count.to_be_bytes(), &[0; 4], question, &[0, 1, 0, 1]].concat();
    let mut owner = 12;
    let mut add = |kind: u16, ttl: u32, data: &[u8]| {
        message.extend([0xc000 | owner, kind, 1].map(u16::to_be_bytes).as_flattened());
        message.extend(ttl.to_be_bytes().into_iter().chain((data.len() as u16).to_be_bytes()));
        if kind == CNAME {
            owner = message.len() as u16;
        }
        message.extend(data);
    };
    for target in &chain[1..] {
        add(CNAME, addresses.first().map_or(0, |first| first.1), target);
    }
    for &(address, ttl) in addresses {
        let bytes = address.to_be_bytes();
        if is_ipv4(address) { add(A, ttl, &bytes[12..]) } else { add(AAAA, ttl, &bytes) }
    }
    message
}

pub struct Record<'a> {
    pub owner: WireName,
    /// The record's type, or 0 for a class other than IN.
    pub kind: u16,
    ttl: u32,
    start: usize,
    pub data: &'a [u8],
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
