//! Sealed DNS, as in `seal.h`.

use super::dns::Message;
use crate::address::number;
use crate::layout::{Connection, GOLDEN, MAX_MESSAGES, STATE_IN_STEP, Stream, WORD_TRANSPORT, hash_name};
use crate::packet::{Packet, SYN, TCP, URGENT};

/// Whether a packet to port 53 holds only queries that `may_ask` takes. `connection` is its own, if that is open.
pub fn keeps_seal(
    packet: &Packet<'_>,
    connection: Option<&mut Connection>,
    may_ask: impl Fn(&Message<'_>) -> bool,
) -> bool {
    if packet.fragment.more {
        return false;
    }
    if packet.protocol() != TCP {
        return packet.is_whole() && Message::query(packet.datagram()).is_some_and(|query| may_ask(&query));
    }
    if packet.segment_length() == 0 {
        return true;
    }
    let is_plain = packet.is_whole() && packet.tcp_flags() & (SYN | URGENT) == 0;
    let Some(Connection { stream, .. }) = connection.filter(|connection| is_plain && connection.has(STATE_IN_STEP))
    else {
        return false;
    };
    let sequence = packet.words[WORD_TRANSPORT + 1];
    let pending = if sequence == stream.next { stream.pending } else { stream.last_pending };
    let Some((digest, pending)) = read_segment(packet.segment(), pending, may_ask) else { return false };
    let end = sequence.wrapping_add(packet.segment_length() as u32);
    if sequence != stream.next {
        return (sequence, end, digest) == (stream.last, stream.next, stream.last_digest);
    }
    *stream = Stream { next: end, last: sequence, last_digest: digest, pending, last_pending: stream.pending };
    true
}

/// Returns a digest of the messages, and the length with which the segment ends if that has no message yet.
fn read_segment(mut bytes: &[u8], mut pending: u16, may_ask: impl Fn(&Message<'_>) -> bool) -> Option<(u32, u16)> {
    let mut digest = 0;
    for _ in 0..MAX_MESSAGES {
        if pending == 0 {
            let (length, rest) = bytes.split_at_checked(2)?;
            (pending, bytes) = (Some(number(length) as u16).filter(|&length| length != 0)?, rest);
            if bytes.is_empty() {
                return Some((digest, pending));
            }
        }
        let (message, rest) = bytes.split_at_checked(pending.into())?;
        let query = Message::query(message).filter(&may_ask)?;
        digest =
            ((u64::from(digest) ^ hash_name(&query.question) ^ u64::from(pending)).wrapping_mul(GOLDEN) >> 32) as u32;
        (pending, bytes) = (0, rest);
        if bytes.is_empty() {
            return Some((digest, 0));
        }
    }
    None
}
