//! What a border router may advertise, as in `routes.h`.

use ipnet::Ipv6Net;
use limen_policy::Ranges;

use crate::address::{is_ipv4, number};
use crate::layout::{WORD_FLAGS, WORD_TRANSPORT};
use crate::packet::Packet;

const SOURCE: u8 = 1;
const PREFIX: u8 = 3;
const NONCE: u8 = 14;
const ROUTE: u8 = 24;
const FLAGS: u8 = 26;

/// Whether a router advertisement offers no default route, and nothing but prefixes in `routes`.
pub fn offers_only(packet: &Packet<'_>, routes: &Ranges) -> bool {
    let is_within = |prefix: &Ipv6Net| {
        let (first, last) = (prefix.network().to_bits(), prefix.broadcast().to_bits());
        !is_ipv4(first) && routes.as_slice().iter().any(|&(low, high)| low <= first && last <= high)
    };
    offered(packet).is_some_and(|prefixes| prefixes.iter().all(is_within))
}

/// The routes and on-link prefixes of a router advertisement, if it has nothing else to offer.
pub fn offered(packet: &Packet<'_>) -> Option<Vec<Ipv6Net>> {
    let [hop_limit, _, lifetime @ ..] = packet.words[WORD_TRANSPORT + 1].to_be_bytes();
    let is_plain =
        packet.words[WORD_FLAGS] == 0 && packet.is_whole() && lifetime == [0, 0] && !(1..64).contains(&hop_limit);
    let (mut options, mut prefixes) = (packet.body().get(8..).filter(|_| is_plain)?, Vec::new());
    while let [kind, units @ 1..=u8::MAX, ..] = *options
        && let Some((option, rest)) = options.split_at_checked(8 * usize::from(units))
    {
        match (kind, units) {
            (SOURCE, 1) if option[2..] == packet.source_mac().bytes() => {}
            (PREFIX, 4) => prefixes.push(prefix(&option[16..], option[2])?),
            (ROUTE, 1..=3) => prefixes.push(prefix(&option[8..], option[2])?),
            (NONCE | FLAGS, _) => {}
            _ => return None,
        }
        options = rest;
    }
    options.is_empty().then_some(prefixes)
}

fn prefix(bytes: &[u8], length: u8) -> Option<Ipv6Net> {
    let address = number(bytes).checked_shl(128 - 8 * bytes.len() as u32).unwrap_or(0);
    Ipv6Net::new(address.into(), length).ok().filter(|_| usize::from(length) <= 8 * bytes.len()).map(|net| net.trunc())
}
