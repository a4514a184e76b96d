//! Who gives way when there are `max-devices` hosts. It only decides.
//!
//! Room is shared among the ports: only the port with the most hosts gives any up, or the newcomer's own. So made-up MAC
//! addresses displace each other, and no device on another port.

use std::collections::{BTreeMap, BTreeSet};

use limen_network::Mac;

use crate::standing::{Roster, Standing};
use crate::state::Host;

/// Hosts under `unknown` get nothing through without an entry, so there are this many more places for them.
const EXTRA_PLACES: usize = 256;
/// A port with fewer hosts than this has no flood, so none of its devices loses its policy.
const MIN_FLOOD: usize = 8;

/// What is lost if a host is forgotten, the least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Worth {
    /// It is only a name in a DHCP request, and names no file.
    Nothing,
    /// It is only a DHCP request that names a file.
    Announced,
    /// It is there, and is left alone.
    Free,
    /// It is there, and has a policy.
    Present,
    /// It has a lease too.
    Leased,
}

pub enum Room {
    /// The newcomer fits once these are forgotten.
    After(Vec<Mac>),
    None,
}

fn worth(standing: Standing, host: &Host) -> Worth {
    match standing {
        _ if !host.is_settled && standing.is_own_policy() => Worth::Announced,
        _ if !host.is_settled => Worth::Nothing,
        Standing::Free => Worth::Free,
        _ if host.lease.is_none() => Worth::Present,
        _ => Worth::Leased,
    }
}

/// Whether a host that comes now may be forgotten again though it has a policy.
pub fn is_late(roster: &Roster<'_>) -> bool {
    roster.hosts.len() >= roster.setup.max_devices / 2
}

pub fn find(roster: &Roster<'_>, mac: Mac, newcomer: &Host) -> Room {
    let max_devices = roster.setup.max_devices;
    if roster.hosts.len() < max_devices || newcomer.is_pinned {
        return Room::After(Vec::new());
    }
    let standing = roster.standing(mac, newcomer);
    let has_extra_place = standing == Standing::Unknown && roster.hosts.len() < max_devices + EXTRA_PLACES;
    let principals: BTreeSet<_> = roster.hosts.values().filter_map(|host| host.inherits).collect();
    let mut ports: BTreeMap<&Option<String>, Vec<(Mac, &Host)>> = BTreeMap::new();
    for (&mac, host) in roster.hosts {
        ports.entry(&host.port).or_default().push((mac, host));
    }
    let own_share = ports.get(&newcomer.port).map_or(0, Vec::len);
    let mut ports: Vec<_> = ports.into_iter().collect();
    ports.sort_by_key(|(_, hosts)| usize::MAX - hosts.len());

    for (port, hosts) in ports.iter().filter(|(port, hosts)| **port == newcomer.port || hosts.len() > own_share) {
        let has_flood = hosts.len() >= MIN_FLOOD.max(max_devices / 4);
        let mut spare = Vec::new();
        for &(other, host) in hosts.iter().filter(|(other, host)| !host.is_pinned && !principals.contains(other)) {
            let worth = worth(roster.standing(other, host), host);
            let may_lose_policy = has_flood && host.is_late && !has_extra_place;
            // On its own port, a newcomer displaces only hosts that have shown no more life than it has.
            let is_outranked = **port != newcomer.port
                || worth <= self::worth(standing, newcomer)
                || (worth == Worth::Free && standing.is_own_policy());
            if (worth <= Worth::Free || may_lose_policy) && is_outranked {
                spare.push((worth, host.seen, other));
            }
        }
        spare.sort_unstable();
        if let Some(&(least, ..)) = spare.first() {
            // Several go at once, so that a flood does not cost this search for each of its frames.
            let count = if least <= Worth::Announced { max_devices.div_ceil(16) } else { max_devices.div_ceil(128) };
            return Room::After(
                spare.into_iter().take_while(|host| host.0 == least).take(count).map(|host| host.2).collect(),
            );
        }
    }
    if has_extra_place && newcomer.is_settled { Room::After(Vec::new()) } else { Room::None }
}
