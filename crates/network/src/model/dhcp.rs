//! DHCP replies, and options.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use crate::Mac;
use crate::address::{IPV4_FIRST, number};
use crate::fields::dns_name;
use crate::packet::{IPV4, Packet, UDP};

pub const SERVER_PORT: u16 = 67;
pub const COOKIE: [u8; 4] = [0x63, 0x82, 0x53, 0x63];
pub const DNS_SERVERS: u8 = 6;
pub const DOMAIN: u8 = 15;

/// What a DHCP server tells its clients of DNS.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NameService {
    pub resolvers: Vec<IpAddr>,
    /// The domain of the site's own names.
    pub domain: Option<String>,
}

impl NameService {
    pub fn from_options(bytes: &[u8]) -> Self {
        let resolvers = options(bytes, DNS_SERVERS).flat_map(|value| value.as_chunks::<4>().0);
        let domain = options(bytes, DOMAIN).next().map(String::from_utf8_lossy);
        Self {
            resolvers: resolvers.map(|&octets| IpAddr::from(octets)).collect(),
            domain: domain.and_then(|domain| dns_name(domain.trim_end_matches('\0')).ok()),
        }
    }
}

pub struct Reply<'a>(&'a [u8]);

impl<'a> Reply<'a> {
    /// Returns the DHCPACK in a packet, if it gives an address.
    pub fn acknowledgement(packet: &Packet<'a>) -> Option<Self> {
        Self::any(packet).filter(|reply| reply.option(53, 1) == Some(5) && reply.address() != IPV4_FIRST)
    }

    pub fn any(packet: &Packet<'a>) -> Option<Self> {
        let is_reply = packet.ethertype() == IPV4 && packet.ports(UDP) == Some((SERVER_PORT, 68));
        let message = packet.body();
        if !is_reply || message.len() < 240 {
            return None;
        }
        (message[0] == 2 && message[236..240] == COOKIE).then_some(Self(message))
    }

    pub fn address(&self) -> u128 {
        IPV4_FIRST | number(&self.0[16..20])
    }

    pub fn client(&self) -> Mac {
        Mac::from_bytes(&self.0[28..])
    }

    /// Returns the last option with this code and length, as a number.
    pub fn option(&self, code: u8, length: usize) -> Option<u32> {
        self.options(code).filter(|value| value.len() == length).last().map(|value| number(value) as u32)
    }

    pub fn addresses(&self, code: u8) -> Vec<u128> {
        self.options(code).flat_map(|value| value.chunks_exact(4)).map(|address| IPV4_FIRST | number(address)).collect()
    }

    pub fn name_service(&self) -> NameService {
        NameService::from_options(&self.0[240..])
    }

    fn options(&self, wanted: u8) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        options(&self.0[240..], wanted)
    }
}

/// Returns the values of each option with this code.
pub fn options(mut rest: &[u8], wanted: u8) -> impl Iterator<Item = &[u8]> {
    let options = std::iter::from_fn(move || {
        let (code, (value, after)) = match rest {
            [0, after @ ..] => (0, after.split_at(0)),
            [code @ ..=254, length, after @ ..] => (*code, after.split_at_checked((*length).into())?),
            _ => return None,
        };
        rest = after;
        Some((code, value))
    });
    options.filter(move |option| option.0 == wanted).map(|option| option.1)
}
