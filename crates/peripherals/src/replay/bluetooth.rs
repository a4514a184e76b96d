//! Follows the connections of a Bluetooth capture, and makes events of its packets and frames.

use indexmap::IndexMap;
use limen_capture::{Frame, link};
use rustc_hash::FxBuildHasher;

use super::{MAX_SUBJECTS, Verdict};
use crate::Kind;
use crate::judge::{Judge, Subject, combined};
use crate::layout::{self as at, Presence};
use crate::record::{Record, number_at};

const COMMAND: u8 = 1;
const ACL: u8 = 2;
const SCO: u8 = 3;
const EVENT: u8 = 4;
const ISO: u8 = 5;
const LE_LINK: u8 = 0x80;
const SIGNALLING: u64 = 1;

pub struct Packet<'a> {
    adapter: u16,
    packet_type: u8,
    received: Option<bool>,
    data: &'a [u8],
    length: usize,
}

/// Parses an HCI packet. Returns `None` for a record that is no HCI packet, such as a monitor's notes.
pub fn parse<'a>(frame: &Frame<'a>) -> Option<Packet<'a>> {
    let (adapter, packet_type, received, data) = match (frame.link_type, frame.data) {
        (link::BLUETOOTH_H4, [packet_type, data @ ..]) => (0, *packet_type, frame.received, data),
        (link::BLUETOOTH_H4_WITH_DIRECTION, [_, _, _, direction, packet_type, data @ ..]) => {
            (0, *packet_type, Some(direction & 1 == 1), data)
        }
        (link::BLUETOOTH_MONITOR, [high, low, 0, code, data @ ..]) => {
            let packet_type = match code {
                2 => COMMAND,
                3 => EVENT,
                4 | 5 => ACL,
                6 | 7 => SCO,
                18 | 19 => ISO,
                _ => return None,
            };
            (u16::from_be_bytes([*high, *low]), packet_type, Some(code & 1 == 1), data)
        }
        _ => return None,
    };
    let received = received.or(match packet_type {
        COMMAND => Some(false),
        EVENT => Some(true),
        _ => None,
    });
    Some(Packet {
        adapter,
        packet_type,
        received,
        data,
        length: frame.length as usize - (frame.data.len() - data.len()),
    })
}

/// An adapter, or one of its connections.
struct Link {
    subject: Subject,
    /// The L2CAP frame that the host is in the middle of sending.
    sending: Option<PartialFrame>,
    /// The L2CAP frame that the host is in the middle of receiving.
    receiving: Option<PartialFrame>,
    is_isochronous: bool,
}

/// The fragments of an L2CAP frame so far.
#[derive(Default)]
struct PartialFrame {
    /// The bytes that the capture kept.
    captured: Vec<u8>,
    /// The number of bytes on the wire.
    length: usize,
}

#[derive(Default)]
pub struct Bluetooth {
    /// The links, keyed by adapter and handle. An adapter itself has no handle.
    links: IndexMap<(u16, Option<u16>), Link, FxBuildHasher>,
}

impl Bluetooth {
    fn link(&mut self, judge: &Judge<'_>, adapter: u16, handle: Option<u16>) -> &mut Link {
        if self.links.len() == MAX_SUBJECTS && !self.links.contains_key(&(adapter, handle)) {
            self.links.shift_remove_index(0);
        }
        self.links.entry((adapter, handle)).or_insert_with(|| {
            let mut record = judge.blank.clone();
            if handle.is_none() {
                record.mark(at::HAS_PEER, Presence::Absent);
                record.mark(at::HAS_LINK, Presence::Absent);
            }
            Link { subject: Subject::new(record), sending: None, receiving: None, is_isochronous: false }
        })
    }

    /// Judges an HCI packet, and any L2CAP frame that it completes. `observe` is shown the record of each L2CAP event.
    pub fn packet(
        &mut self,
        judge: &mut Judge<'_>,
        packet: &Packet<'_>,
        time: u64,
        observe: &mut impl FnMut(&Record),
    ) -> Verdict {
        let handle = number_at(packet.data, 0, 2)
            .filter(|_| matches!(packet.packet_type, ACL | SCO | ISO))
            .map(|word| word as u16 & 0xfff);
        let link = self.link(judge, packet.adapter, handle);
        // Over USB, ISO data comes as ACL. Linux tells them apart by the handle.
        let is_relabelled = link.is_isochronous && packet.packet_type == ACL && packet.received != Some(false);
        let packet_type = if is_relabelled { ISO } else { packet.packet_type };
        let record = &mut link.subject.record;
        record.put(at::HAS_DIRECTION, packet.received, Presence::Unknown, |record, received| {
            record.set(at::FROM_DEVICE, received)
        });
        record.set(at::HCI_TYPE, packet_type);
        record.set_packet(packet.data, packet.length);
        record.set(at::ADVERT_LENGTH, advert_length(packet.data));
        let verdict = judge.judge(&mut link.subject, Kind::Hci, time)?;
        match packet_type {
            _ if verdict.is_some_and(|verdict| verdict.drops()) => {}
            ACL if judge.covers(Kind::L2cap) => {
                return Ok(combined(verdict, link.fragment(judge, packet, time, observe)?));
            }
            EVENT => self.follow(judge, packet, time),
            _ => {}
        }
        Ok(verdict)
    }

    /// Notes the start and the end of a connection.
    fn follow(&mut self, judge: &Judge<'_>, packet: &Packet<'_>, time: u64) {
        let handle = |low, high| Some(u16::from_le_bytes([low, high]) & 0xfff);
        let (handle, address, address_type, link_type) = match *packet.data {
            [0x03 | 0x2c, _, 0, low, high, ref rest @ ..] if rest.len() > 6 => {
                (handle(low, high), &rest[..6], 0, rest[6])
            }
            [0x3e, _, 0x01 | 0x0a | 0x29, 0, low, high, _, address_type, ref rest @ ..] if rest.len() >= 6 => {
                (handle(low, high), &rest[..6], address_type & 1, LE_LINK)
            }
            // A connected isochronous stream, or a broadcast group with the handles of its streams.
            [0x3e, _, subevent @ (0x19 | 0x1b | 0x1d), 0, ref rest @ ..] => {
                let handles = match subevent {
                    0x19 => rest.get(..2),
                    0x1b => rest.get(17..),
                    _ => rest.get(13..),
                };
                for &[low, high] in handles.unwrap_or_default().as_chunks().0 {
                    self.link(judge, packet.adapter, handle(low, high)).is_isochronous = true;
                }
                return;
            }
            [0x05, _, 0, low, high, ..] => {
                self.links.shift_remove(&(packet.adapter, handle(low, high)));
                return;
            }
            _ => return,
        };
        self.links.shift_remove(&(packet.adapter, handle));
        let subject = &mut self.link(judge, packet.adapter, handle).subject;
        subject.since = Some(time);
        subject.record.mark(at::HAS_PEER, Presence::Present);
        subject.record.slot_mut(at::PEER).copy_from_slice(address);
        subject.record.set(at::PEER_TYPE, address_type);
        subject.record.set(at::LINK_TYPE, link_type);
    }
}

impl Link {
    /// Adds an ACL fragment to its L2CAP frame. A frame is judged with its last fragment.
    fn fragment(
        &mut self,
        judge: &mut Judge<'_>,
        packet: &Packet<'_>,
        time: u64,
        observe: &mut impl FnMut(&Record),
    ) -> Verdict {
        let Some((header, data)) = packet.data.split_first_chunk::<4>() else { return Ok(None) };
        let partial = if packet.received == Some(true) { &mut self.receiving } else { &mut self.sending };
        if header[1] >> 4 & 3 != 1 {
            *partial = Some(PartialFrame::default());
        }
        let Some(PartialFrame { captured, length }) = partial else { return Ok(None) };
        if captured.len() == *length {
            captured.extend_from_slice(data);
        }
        *length += packet.length - 4;
        let is_whole = |frame: &mut PartialFrame| {
            number_at(&frame.captured, 0, 2).is_some_and(|given| frame.length >= given as usize + 4)
        };
        let Some(PartialFrame { captured: frame, length }) = partial.take_if(is_whole) else { return Ok(None) };

        let commands = if number_at(&frame, 2, 2) == Some(SIGNALLING) { commands(&frame[4..]) } else { Vec::new() };
        let whole = [frame.get(4..).unwrap_or_default()];
        let parts = if commands.is_empty() { &whole[..] } else { &commands };
        let mut verdict = None;
        for (part, index) in parts.iter().zip(0u16..) {
            let record = &mut self.subject.record;
            record.set_packet(
                &[&frame[..frame.len().min(4)], &part[..part.len().min(at::PAYLOAD.size.into())]].concat(),
                length,
            );
            record.set(at::COMMANDS, parts.len() as u16);
            record.set(at::COMMAND_INDEX, index);
            record.set(at::COMMAND_BYTES, part.len() as u32);
            verdict = combined(verdict, judge.judge(&mut self.subject, Kind::L2cap, time)?);
            observe(&self.subject.record);
        }
        Ok(verdict)
    }
}

/// Splits a signalling frame into commands. A command that claims more bytes than are left gets what is left.
pub fn commands(mut rest: &[u8]) -> Vec<&[u8]> {
    let mut commands = Vec::new();
    while !rest.is_empty() && commands.len() < u16::MAX.into() {
        let length = number_at(rest, 2, 2).map_or(rest.len(), |length| rest.len().min(4 + length as usize));
        let (command, after) = rest.split_at(length);
        rest = after;
        commands.push(command);
    }
    commands
}

/// Returns the greatest length of data in an event's advertising reports. Each report is a type, an address with its
/// type, a length, that much data, and a signal strength.
pub fn advert_length(event: &[u8]) -> u8 {
    let [0x3e, _, 2, count, ref reports @ ..] = *event else { return 0 };
    let starts = std::iter::successors(Some(0), |&at| Some(at + 10 + usize::from(*reports.get(at + 8)?)));
    starts.take(count.into()).filter_map(|at| reports.get(at + 8).copied()).max().unwrap_or(0)
}
