//! Frames as Ethernet. A Linux cooked capture has no destination MAC, so that is worked out.

use std::borrow::Cow;

use limen_capture::{Frame, link};
use limen_policy::{Policy, Set};

use super::{Error, Inferred};
use crate::Mac;
use crate::address::{is_ipv4, number};
use crate::fields::id;
use crate::model::dhcp::Reply;
use crate::packet::{ARP, Packet};

const BROADCAST: Mac = Mac(0xffff_ffff_ffff);
/// The destination of a cooked frame that is not known to be for the device or for a group.
const UNKNOWN_MAC: Mac = Mac(0);

#[derive(Default)]
pub struct Frames {
    device: Mac,
    addresses: Vec<u128>,
}

impl Frames {
    pub fn new(inferred: &Inferred, policy: &Policy) -> Result<Self, Error> {
        let mut needs_host = false;
        for rule in &policy.rules {
            rule.condition.each_atom(true, &mut |atom, _| {
                let is_group = |&(low, high): &(u128, u128)| low == high && low >> 40 & 1 == 1;
                let groups_only =
                    matches!(atom.set(), Some(Set::Numbers(macs)) if macs.as_slice().iter().all(is_group));
                needs_host |= atom.fields().contains(&id("eth.dst")) && !groups_only;
            });
        }
        if inferred.is_cooked && needs_host {
            let message = "the policy tests `eth.dst`, which a Linux cooked capture lacks: capture on one interface, not on `any`";
            return Err(Error::Unsuitable(message.into()));
        }
        Ok(Self { device: inferred.device, addresses: inferred.addresses.clone() })
    }

    /// Returns the frame's bytes, and its length on the wire. A frame that is not Ethernet underneath is empty.
    pub fn ethernet<'a>(&self, frame: &Frame<'a>) -> Result<(Cow<'a, [u8]>, usize), Error> {
        let data = frame.data;
        // The packet type, the hardware type, the sender, the ethertype, and the header's length.
        let (kind, hardware, sender, ethertype, header) = match frame.link_type {
            link::ETHERNET => return Ok((data.into(), frame.length as usize)),
            link::LINUX_SLL if data.len() >= 16 => (data[1], &data[2..4], &data[6..12], &data[14..16], 16),
            link::LINUX_SLL2 if data.len() >= 20 => (data[10], &data[8..10], &data[12..18], &data[..2], 20),
            link::LINUX_SLL | link::LINUX_SLL2 => return Ok((Cow::default(), 0)),
            other => {
                return Err(Error::Unsuitable(format!("frame {} has {}", frame.number, link::why_unsuitable(other))));
            }
        };
        if number(hardware) != 1 {
            return Ok((Cow::default(), 0));
        }
        let mut bytes = [&[0; 6], sender, ethertype, &data[header..]].concat();
        let length = frame.length as usize - header + 14;
        let destination = Packet::parse(&bytes, length).map_or(UNKNOWN_MAC, |packet| self.destination(&packet, kind));
        bytes[..6].copy_from_slice(&destination.bytes());
        Ok((bytes.into(), length))
    }

    fn destination(&self, packet: &Packet<'_>, kind: u8) -> Mac {
        const PACKET_BROADCAST: u8 = 1;
        let address = packet.destination();
        let is_arp_request = packet.ethertype() == ARP && packet.data.get(packet.network + 7) == Some(&1);
        match (is_ipv4(address), address as u32) {
            _ if kind == PACKET_BROADCAST || is_arp_request => BROADCAST,
            (true, u32::MAX) => BROADCAST,
            (true, low @ 0xe000_0000..=0xefff_ffff) => Mac(0x0100_5e00_0000 | u64::from(low & 0x7f_ffff)),
            (false, low) if address >> 120 == 0xff => Mac(0x3333_0000_0000 | u64::from(low)),
            _ if packet.source_mac() == self.device => UNKNOWN_MAC,
            _ if self.addresses.contains(&address) => self.device,
            _ => Reply::any(packet).map_or(UNKNOWN_MAC, |reply| reply.client()),
        }
    }
}
