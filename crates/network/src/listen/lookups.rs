//! DNS in user space: following devices' lookups over UDP and TCP, and making one.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::net::{IpAddr, UdpSocket};
use std::time::Duration;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::Mac;
use crate::address::{number, to_ip};
use crate::layout::QUERY_TICKS;
use crate::model::dns::{Message, PORT, WireName, to_text, to_wire};
use crate::packet::{Packet, TCP, UDP};

const MAX_OPEN_QUERIES: usize = 2048;
const MAX_STREAMS: usize = 128;
const MAX_MESSAGE_BYTES: usize = 16 << 10;
const TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub server: IpAddr,
    /// The name that was asked for, then its aliases.
    pub names: Vec<String>,
    /// Each address with its TTL.
    pub addresses: Vec<(IpAddr, u32)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lookup {
    pub device: Mac,
    pub answer: Answer,
}

impl Answer {
    fn new(server: IpAddr, response: &Message<'_>) -> Option<Self> {
        let answer = Some(response.answer()).filter(|answer| !answer.addresses.is_empty() || answer.chain.len() > 1)?;
        let addresses = answer.addresses.into_iter().map(|(address, ttl)| (to_ip(address), ttl)).collect();
        Some(Self { server, names: answer.chain.iter().map(|name| to_text(name)).collect(), addresses })
    }
}

/// Asks a server for a name's addresses of both versions. `None` if it does not answer.
pub fn resolve(server: IpAddr, name: &str) -> Option<Vec<Answer>> {
    let socket = UdpSocket::bind(if server.is_ipv4() { "0.0.0.0:0" } else { "[::]:0" }).ok()?;
    socket.connect((server, PORT)).and_then(|()| socket.set_read_timeout(Some(TIMEOUT))).ok()?;
    let (question, mut buffer, mut answers) = (to_wire(name.as_bytes()), [0; 512], Vec::new());
    for kind in [1, 28] {
        let id = RandomState::new().hash_one(kind) as u16;
        socket
            .send(&[&id.to_be_bytes()[..], &[1, 0, 0, 1, 0, 0, 0, 0, 0, 0], &question, &[0, kind, 0, 1]].concat())
            .ok()?;
        let length = socket.recv(&mut buffer).ok()?;
        let response = Message::response(&buffer[..length])
            .filter(|response| response.id() == id && response.question == question);
        answers.extend(response.and_then(|response| Answer::new(server, &response)));
    }
    Some(answers)
}

/// The device, its port, and the server.
type Endpoints = (Mac, u16, u128);

#[derive(Default)]
pub struct LookupTracker {
    /// Unanswered queries in two generations, the newer first. The older is dropped when the newer is full or too old.
    queries: [HashSet<(Endpoints, u16, WireName)>; 2],
    period: u64,
    /// The reassembly buffer for each direction of each TCP connection.
    streams: IndexMap<(Endpoints, bool), Stream>,
}

struct Stream {
    next: u32,
    bytes: Vec<u8>,
}

impl LookupTracker {
    /// Returns the lookups that a frame completes. An answer counts only in reply to the device's own query.
    pub fn track(&mut self, frame: &[u8], packet: &Packet<'_>, is_outgoing: bool, seconds: u64) -> Vec<Lookup> {
        let endpoints = match (packet.ports(UDP).or(packet.ports(TCP)), is_outgoing) {
            (Some((port, PORT)), false) => (packet.source_mac(), port, packet.destination()),
            (Some((PORT, port)), true) => (packet.destination_mac(), port, packet.source()),
            _ => return Vec::new(),
        };
        let period = seconds / u64::from(QUERY_TICKS);
        if std::mem::replace(&mut self.period, period) != period || self.queries[0].len() >= MAX_OPEN_QUERIES {
            self.queries = [HashSet::new(), std::mem::take(&mut self.queries[0])];
        }
        let messages = match packet.protocol() {
            UDP => vec![packet.datagram().to_vec()],
            _ => self.reassemble(
                (endpoints, is_outgoing),
                &frame[packet.transport..packet.network + packet.size() as usize],
            ),
        };
        let lookup = |bytes: &Vec<u8>| {
            let message = if is_outgoing { Message::response(bytes) } else { Message::query(bytes) }?;
            let key = (endpoints, message.id(), message.question.clone());
            if !is_outgoing {
                self.queries[0].insert(key);
                return None;
            }
            if !self.queries.iter_mut().any(|queries| queries.remove(&key)) {
                return None;
            }
            Some(Lookup { device: endpoints.0, answer: Answer::new(to_ip(endpoints.2), &message)? })
        };
        messages.iter().filter_map(lookup).collect()
    }

    /// Returns the messages that a segment completes. A segment that comes out of order is left for its retransmission.
    fn reassemble(&mut self, key: (Endpoints, bool), segment: &[u8]) -> Vec<Vec<u8>> {
        const FIN_OR_RESET: u8 = 0x05;
        const SYN: u8 = 0x02;
        let (flags, payload) = (segment[13], &segment[usize::from(segment[12] >> 4) * 4..]);
        let sequence = (number(&segment[4..8]) as u32).wrapping_add(u32::from(flags & SYN != 0));
        let known = self.streams.shift_remove(&key).filter(|_| flags & SYN == 0);
        let (mut stream, mut messages) = (known.unwrap_or(Stream { next: sequence, bytes: Vec::new() }), Vec::new());
        let fresh = payload.get(stream.next.wrapping_sub(sequence) as usize..).unwrap_or_default();
        stream.bytes.extend(fresh);
        stream.next = stream.next.wrapping_add(fresh.len() as u32);
        while let Some(end) =
            stream.bytes.get(..2).map(|length| 2 + number(length) as usize).filter(|&end| end <= stream.bytes.len())
        {
            messages.push(stream.bytes.drain(..end).skip(2).collect());
        }
        if flags & FIN_OR_RESET == 0 && stream.bytes.len() <= MAX_MESSAGE_BYTES {
            if self.streams.len() == MAX_STREAMS {
                self.streams.shift_remove_index(0);
            }
            self.streams.insert(key, stream);
        }
        messages
    }
}
