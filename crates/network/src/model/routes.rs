//! What a border router may advertise, as in `routes.h`.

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
    let [hop_limit, _, lifetime @ ..] = packet.words[WORD_TRANSPORT + 1].to_be_bytes();
    let is_plain =
        packet.words[WORD_FLAGS] == 0 && packet.is_whole() && lifetime == [0, 0] && !(1..64).contains(&hop_limit);
    let Some(mut options) = packet.body().get(8..).filter(|_| is_plain) else { return false };
    while let [kind, units @ 1..=u8::MAX, ..] = *options
        && let Some((option, rest)) = options.split_at_checked(8 * usize::from(units))
    {
        let is_harmless = match (kind, units) {
            (SOURCE, 1) => option[2..] == packet.source_mac().bytes(),
            (PREFIX, 4) => is_within(&option[16..], option[2], routes),
            (ROUTE, 1..=3) => is_within(&option[8..], option[2], routes),
            _ => matches!(kind, NONCE | FLAGS),
        };
        if !is_harmless {
            return false;
        }
        options = rest;
    }
    options.is_empty()
}

fn is_within(prefix: &[u8], length: u8, routes: &Ranges) -> bool {
    let address = number(prefix).checked_shl(128 - 8 * prefix.len() as u32).unwrap_or(0);
    let hosts = u128::MAX.checked_shr(length.into()).unwrap_or(0);
    let (first, last) = (address & !hosts, address | hosts);
    usize::from(length) <= 8 * prefix.len()
        && !is_ipv4(first)
        && routes.as_slice().iter().any(|&(low, high)| low <= first && last <= high)
}
