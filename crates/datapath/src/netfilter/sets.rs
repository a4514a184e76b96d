//! The kernel's sets of the addresses of names: sets in nftables, and lists of `recent` in iptables.

use std::collections::BTreeSet;
use std::fs;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use limen_error::Result;
use limen_network::Mac;
use limen_network::netfilter::nft::{self, MAX_SET_ADDRESSES, TABLE};
use limen_network::netfilter::{NamedSet, prefix};

use super::snapshot;

/// What marks a set as having overflowed.
const UNSPECIFIED: [IpAddr; 2] = [IpAddr::V4(Ipv4Addr::UNSPECIFIED), IpAddr::V6(Ipv6Addr::UNSPECIFIED)];
/// How much of a full set of nftables is freed at a time.
pub const SPARE_ELEMENTS: usize = MAX_SET_ADDRESSES / 4;
const DEFAULT_LIST_SIZE: usize = 100;

fn address(bytes: &[u8]) -> Option<IpAddr> {
    <[u8; 4]>::try_from(bytes).map(IpAddr::from).or_else(|_| <[u8; 16]>::try_from(bytes).map(IpAddr::from)).ok()
}

fn element(set: &str, address: IpAddr) -> String {
    format!("element {TABLE} {set}-{} {{ {address} }}\n", if address.is_ipv4() { 4 } else { 6 })
}

/// Commands that add addresses to a set of nftables. They fail if it has no room.
pub fn add_elements(list: &NamedSet, addresses: &[IpAddr]) -> String {
    // Adding an element that is there would leave it its old time.
    let verbs = if list.can_drop { &["add"][..] } else { &["add", "delete", "add"] };
    let commands = |address| verbs.iter().map(move |verb| format!("{verb} {}", element(&list.name, address)));
    addresses.iter().copied().flat_map(commands).collect()
}

pub fn mark_overflow(list: &NamedSet) -> String {
    UNSPECIFIED.map(|address| format!("add {}", element(&list.overflow(), address))).concat()
}

/// Commands that fill a new set of nftables with as many of these addresses as fit.
pub fn fill(list: &NamedSet, addresses: &[IpAddr]) -> String {
    let fitting = addresses.iter().take(MAX_SET_ADDRESSES);
    let commands: String = fitting.map(|&address| format!("add {}", element(&list.name, address))).collect();
    if list.can_drop && addresses.len() > MAX_SET_ADDRESSES { commands + &mark_overflow(list) } else { commands }
}

/// The addresses of one version in a set of nftables, the first to expire first.
fn elements(list: &NamedSet, version: u8) -> Result<Vec<IpAddr>> {
    let mut found = snapshot::elements(&format!("{}-{version}", list.name))?;
    found.sort_by(|first, second| (first.expiry, &first.key).cmp(&(second.expiry, &second.key)));
    Ok(found.iter().filter_map(|element| address(&element.key)).collect())
}

pub fn held_by_nftables(list: &NamedSet) -> Result<Vec<IpAddr>> {
    Ok([elements(list, 4)?, elements(list, 6)?].concat())
}

/// Commands that make room for these addresses, and for some more. The oldest go, unless a connection has them.
pub fn make_room(device: Mac, list: &NamedSet, wanted: &[IpAddr]) -> Result<String> {
    const PROTOCOL_AND_PORTS: usize = 12;
    let mut in_use: BTreeSet<_> = wanted.iter().copied().collect();
    for set in nft::open_sets(&prefix(Some(device), 0)) {
        for connection in snapshot::elements(&set)? {
            let ends = &connection.key[..connection.key.len().saturating_sub(PROTOCOL_AND_PORTS)];
            let (opener, other) = ends.split_at(ends.len() / 2);
            in_use.extend([opener, other].into_iter().filter_map(address));
        }
    }
    let mut commands = String::new();
    for version in [4, 6] {
        let held = elements(list, version)?;
        let excess = (held.len() + wanted.len()).saturating_sub(MAX_SET_ADDRESSES - SPARE_ELEMENTS);
        for &address in held.iter().filter(|address| !in_use.contains(address)).take(excess) {
            commands += &format!("delete {}", element(&list.name, address));
        }
    }
    Ok(commands)
}

/// An entry in a list of `recent`.
pub struct Recent {
    pub address: IpAddr,
    last_seen: u64,
    /// A packet has renewed it, which leaves its TTL there.
    is_used: bool,
}

fn path(name: &str) -> String {
    format!("/proc/thread-self/net/xt_recent/{name}")
}

/// `None` if no rule uses the list.
pub fn recent(list: &NamedSet) -> Option<Vec<Recent>> {
    let entry = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
        [address, "ttl:", ttl, "last_seen:", last_seen, ..] => Some(Recent {
            address: address.strip_prefix("src=")?.parse().ok()?,
            last_seen: last_seen.parse().ok()?,
            is_used: ttl != "0",
        }),
        _ => None,
    };
    Some(fs::read_to_string(path(&list.name)).ok()?.lines().filter_map(entry).collect())
}

fn change(list: &str, sign: char, address: IpAddr) {
    // A list exists only while some rule uses it, and a rule that cannot match is left out.
    let _ = fs::write(path(list), format!("{sign}{address}\n"));
}

/// Adds addresses to a list of `recent`. Returns false if it can drop and has overflowed.
pub fn add_recent(list: &NamedSet, addresses: &[IpAddr]) -> bool {
    let size = fs::read_to_string("/sys/module/xt_recent/parameters/ip_list_tot").ok();
    let size = size.and_then(|size| size.trim().parse().ok()).unwrap_or(DEFAULT_LIST_SIZE);
    // This much of the list is always for addresses that have not been used yet.
    let room = size.div_ceil(3).max(1);
    for some in addresses.chunks(room) {
        let Some(mut others) = recent(list) else { return true };
        others.retain(|entry| !some.contains(&entry.address));
        let excess = (others.len() + some.len()).saturating_sub(size);
        if list.can_drop && excess > 0 {
            for address in UNSPECIFIED {
                change(&list.overflow(), '+', address);
            }
            return false;
        }
        // The kernel would forget the oldest, though an idle connection may have it.
        others.retain(|entry| !entry.is_used);
        others.sort_by_key(|entry| (entry.last_seen, entry.address));
        let spare = (others.len() + some.len()).saturating_sub(room);
        for entry in others.iter().take(excess.min(spare)) {
            change(&list.name, '-', entry.address);
        }
        for &address in some {
            change(&list.name, '+', address);
        }
    }
    true
}
