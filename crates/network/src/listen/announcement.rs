//! What a device says of itself in DHCP, DHCPv6 and LLDP (RFC 8520, sections 10 and 12).

use serde::{Deserialize, Serialize};

use super::LLDP;
use crate::Mac;
use crate::address::number;
use crate::model::dhcp;
use crate::packet::{IPV4, IPV6, Packet, UDP};

const MAX_NAME_BYTES: usize = 64;
/// RFC 8415's `HOP_COUNT_LIMIT`.
const MAX_RELAYS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Channel {
    Dhcp,
    Dhcpv6,
    Lldp,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Announcement {
    pub device: Mac,
    /// The relay that forwarded the message, or else the device itself.
    pub sender: Mac,
    pub channel: Channel,
    /// The MUD URL as the device sent it, not yet validated.
    pub url: Option<String>,
    pub name: Option<String>,
    /// A digest of its DHCP client identifier or DUID, which stays the same when its MAC address changes.
    pub identity: Option<u64>,
    pub is_leaving: bool,
}

impl Announcement {
    /// Parses an announcement from the whole frame, since a truncated one could give a truncated URL.
    pub(super) fn read(frame: &[u8], packet: &Packet<'_>) -> Option<Self> {
        let sender = packet.source_mac();
        let blank = |channel| Self {
            device: sender,
            sender,
            channel,
            url: None,
            name: None,
            identity: None,
            is_leaving: false,
        };
        let announcement = match (packet.ethertype(), packet.ports(UDP)) {
            (LLDP, _) => blank(Channel::Lldp).lldp(frame.get(packet.network..)?),
            (IPV4, Some((_, dhcp::SERVER_PORT))) => blank(Channel::Dhcp).dhcp(packet.whole_datagram(frame)),
            (IPV6, Some((_, 547))) => blank(Channel::Dhcpv6).dhcpv6(packet.whole_datagram(frame)),
            _ => None,
        };
        announcement.filter(|announcement| announcement.device.is_individual())
    }

    fn dhcp(self, message: &[u8]) -> Option<Self> {
        const RELEASE: u8 = 7;
        if message.get(..3)? != [1, 1, 6] || message.get(236..240)? != dhcp::COOKIE {
            return None;
        }
        let (device, is_relayed) = (Mac::from_bytes(&message[28..]), message[24..28] != [0; 4]);
        // With option 52, `file` and `sname` hold options too. The parts of a split option are concatenated (RFC 3396).
        let overload = dhcp::options(&message[240..], 52).flatten().next().copied().unwrap_or(0);
        let areas =
            [(true, &message[240..]), (overload & 1 != 0, &message[108..236]), (overload & 2 != 0, &message[44..108])];
        let option = |code| -> Vec<u8> {
            areas.iter().filter(|area| area.0).flat_map(|area| dhcp::options(area.1, code)).flatten().copied().collect()
        };
        (is_relayed || device == self.sender).then(|| Self {
            device,
            url: url(&option(161)),
            name: name(&option(12)),
            identity: client_identity(&option(61)),
            is_leaving: option(53) == [RELEASE],
            ..self
        })
    }

    fn dhcpv6(self, mut message: &[u8]) -> Option<Self> {
        const RELAY_FORWARD: u8 = 12;
        let mut is_relayed = false;
        // The client's MAC address, if the relay nearest to the client reveals it.
        let mut client = None;
        for _ in 0..=MAX_RELAYS {
            if *message.first()? != RELAY_FORWARD {
                break;
            }
            let (peer, options) = (message.get(18..34)?, &message[34..]);
            let link_layer = option6(options, 79).and_then(|value| ethernet(value.get(..2)?, &value[2..]));
            is_relayed = true;
            client = link_layer.or_else(|| from_interface_id(&peer[8..]));
            message = option6(options, 9)?;
        }
        // Solicit, request, confirm, renew, rebind and information request.
        let options = message.get(4..).filter(|_| matches!(message[0], 1 | 3..=6 | 11))?;
        let device = if is_relayed { client.or_else(|| from_duid(option6(options, 1)?))? } else { self.sender };
        let identity = option6(options, 1).and_then(client_identity);
        Some(Self { device, url: option6(options, 112).and_then(url), identity, ..self })
    }

    fn lldp(mut self, mut rest: &[u8]) -> Option<Self> {
        while let Some((header, after)) = rest.split_at_checked(2).filter(|(header, _)| header[0] >> 1 != 0) {
            let value;
            (value, rest) = after.split_at_checked(number(header) as usize & 0x1ff)?;
            match (header[0] >> 1, value) {
                (3, [0, 0]) => self.is_leaving = true,
                (5, _) => self.name = name(value),
                (127, [0, 0, 0x5e, 1, text @ ..]) => self.url = self.url.or_else(|| url(text)),
                _ => {}
            }
        }
        Some(self)
    }
}

/// The digest of a client identifier. One that is only a type and zeroes identifies nobody.
pub fn client_identity(identifier: &[u8]) -> Option<u64> {
    identifier.iter().skip(1).any(|&byte| byte != 0).then(|| crate::netfilter::fingerprint([identifier]))
}

fn option6(mut options: &[u8], wanted: u128) -> Option<&[u8]> {
    loop {
        let (header, rest) = options.split_at_checked(4)?;
        let (value, rest) = rest.split_at_checked(number(&header[2..]) as usize)?;
        if number(&header[..2]) == wanted {
            return Some(value);
        }
        options = rest;
    }
}

fn ethernet(hardware_type: &[u8], address: &[u8]) -> Option<Mac> {
    (hardware_type == [0, 1] && address.len() == 6).then(|| Mac::from_bytes(address))
}

fn from_interface_id(id: &[u8]) -> Option<Mac> {
    let &[a, b, c, 0xff, 0xfe, d, e, f] = id else { return None };
    Some(Mac::from_bytes(&[a ^ 2, b, c, d, e, f]))
}

fn from_duid(duid: &[u8]) -> Option<Mac> {
    let start = match duid.get(..2)? {
        [0, 1] => 8,
        [0, 3] => 4,
        _ => return None,
    };
    ethernet(duid.get(2..4)?, duid.get(start..)?)
}

/// Reads a MUD URL up to the first space or NUL. What follows a space is reserved.
fn url(text: &[u8]) -> Option<String> {
    let url = text.split(|byte| b" \0".contains(byte)).next().filter(|url| !url.is_empty())?;
    Some(String::from_utf8_lossy(url).into())
}

fn name(text: &[u8]) -> Option<String> {
    let name = String::from_utf8_lossy(&text[..text.len().min(MAX_NAME_BYTES)]);
    Some(name.trim_end_matches('\0').to_owned()).filter(|name| !name.is_empty())
}
