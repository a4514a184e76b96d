//! Addresses. Inside the crate an IP address is a `u128`, with IPv4 as `::ffff:a.b.c.d`.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr};
use std::str::FromStr;

use ipnet::{IpNet, Ipv6Net};
use limen_policy::{Ranges, Type, host_bits, parse_value};
use serde::{Deserialize, Serialize};

pub(crate) const IPV4_FIRST: u128 = 0xffff << 32;
pub(crate) const IPV4_LAST: u128 = IPV4_FIRST | 0xffff_ffff;
pub(crate) const UNIQUE_LOCAL: Ipv6Net = Ipv6Net::new_assert(Ipv6Addr::from_bits(0xfc << 120), 7);

/// A MAC address, which identifies a device.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Mac(pub u64);

impl Mac {
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self(number(&bytes[..6]) as u64)
    }

    pub fn bytes(self) -> [u8; 6] {
        let [_, _, bytes @ ..] = self.0.to_be_bytes();
        bytes
    }

    /// Whether one host could have this address.
    pub fn is_individual(self) -> bool {
        self.0 != 0 && self.0 >> 40 & 1 == 0
    }
}

impl FromStr for Mac {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match parse_value(Type::Mac, text)? {
            (low, high) if low == high && Self(low as u64).is_individual() => Ok(Self(low as u64)),
            _ => Err(format!("`{text}` is not the address of one device")),
        }
    }
}

impl fmt::Display for Mac {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.bytes().map(|byte| format!("{byte:02x}")).join(":"))
    }
}

impl From<Mac> for String {
    fn from(mac: Mac) -> Self {
        mac.to_string()
    }
}

impl TryFrom<String> for Mac {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// An address with or without a length, as `ip address` prints an interface's.
pub fn parse_interface_address(text: &str) -> Result<IpNet, String> {
    let parsed = text.trim().parse().or_else(|_| text.trim().parse::<IpAddr>().map(IpNet::from));
    parsed.map_err(|_| format!("`{text}` is not an address or a prefix"))
}

/// One address, or a prefix with no host bits set.
pub fn parse_prefix(text: &str) -> Result<IpNet, String> {
    let prefix = parse_interface_address(text)?;
    refuse_host_bits(text).map(|()| prefix)
}

/// Refuses an IP or MAC prefix that could also mean one address.
pub fn refuse_host_bits(text: &str) -> Result<(), String> {
    match [Type::Ipv4, Type::Ipv6, Type::Mac].into_iter().find_map(|ty| host_bits(ty, text)) {
        Some((address, prefix)) => Err(format!(
            "`{text}` has host bits set: write `{address}` for the one address, or `{prefix}` for the whole prefix"
        )),
        None => Ok(()),
    }
}

/// Reads up to 16 bytes as a big-endian number.
pub(crate) fn number(bytes: &[u8]) -> u128 {
    bytes.iter().fold(0, |number, &byte| number << 8 | u128::from(byte))
}

pub fn from_ip(ip: IpAddr) -> u128 {
    match ip {
        IpAddr::V4(ip) => ip.to_ipv6_mapped().to_bits(),
        IpAddr::V6(ip) => ip.to_bits(),
    }
}

pub fn to_ip(address: u128) -> IpAddr {
    Ipv6Addr::from_bits(address).to_canonical()
}

pub(crate) fn is_ipv4(address: u128) -> bool {
    (IPV4_FIRST..=IPV4_LAST).contains(&address)
}

pub fn from_words(words: &[u32]) -> u128 {
    words[..4].iter().fold(0, |number, &word| number << 32 | u128::from(word))
}

pub fn to_words(address: u128) -> [u32; 4] {
    [96, 64, 32, 0].map(|shift| (address >> shift) as u32)
}

pub(crate) fn hosts<'a>(addresses: impl IntoIterator<Item = &'a IpAddr>) -> Ranges {
    addresses.into_iter().map(|&ip| from_ip(ip)).collect()
}

pub(crate) fn networks<'a>(prefixes: impl IntoIterator<Item = &'a IpNet>) -> Ranges {
    let range = |prefix: &IpNet| {
        let range = Ranges::between(from_ip(prefix.network()), from_ip(prefix.broadcast()));
        if prefix.addr().is_ipv4() { range } else { range.without(&Ranges::between(IPV4_FIRST, IPV4_LAST)) }
    };
    prefixes.into_iter().flat_map(|prefix| range(prefix).as_slice().to_vec()).collect()
}

pub fn link_local() -> Ranges {
    [(IPV4_FIRST | 0xa9fe_0000, IPV4_FIRST | 0xa9fe_ffff), (0xfe80 << 112, (0xfec0 << 112) - 1)].into_iter().collect()
}

pub(crate) fn groups() -> Ranges {
    [(IPV4_FIRST | 0xe000_0000, IPV4_LAST), (0xff << 120, u128::MAX)].into_iter().collect()
}

/// The addresses that are not the internet's: private, shared, link-local and multicast ones.
pub(crate) fn private() -> Ranges {
    let ipv4 = [(0x0a00_0000, 8), (0x6440_0000, 10), (0xac10_0000, 12), (0xc0a8_0000, 16), (0xe000_0000, 3)];
    let ipv4 =
        ipv4.map(|(first, length): (u128, u32)| (IPV4_FIRST | first, IPV4_FIRST | first | 0xffff_ffff >> length));
    let ipv6 = [(0xfc << 120, (0xfe << 120) - 1), (0xff << 120, u128::MAX)];
    ipv4.into_iter().chain(ipv6).collect::<Ranges>().union(&link_local())
}
