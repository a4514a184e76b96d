//! Whose address is whose, as in `datapath/owners.h`.

use indexmap::IndexMap;
use limen_policy::Ranges;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::dhcp::{self, Reply};
use crate::address::{is_ipv4, number};
use crate::layout::*;
use crate::packet::{ARP, IPV4, IPV6, Packet, UDP};
use crate::{Direction, Mac};

/// Marks the holder of an address that was only seen to use it.
const OBSERVED: u64 = (LEASE_OBSERVED as u64) << 32;

#[derive(Default)]
pub struct Owners {
    owners: FxHashMap<u128, Mac>,
    /// The addresses that are leased to hosts without a policy, each with its holder and its expiry.
    leases: IndexMap<u128, (Mac, u32), FxBuildHasher>,
    shares: FxHashMap<Mac, Share>,
}

#[derive(Default)]
struct Share {
    claims: [Claim; MAX_ADDRESSES],
    next: usize,
    lease: u128,
    lease_expires: u32,
    is_exempt: bool,
}

/// An address that a device uses.
#[derive(Clone, Copy, Default, PartialEq)]
struct Claim {
    address: u128,
    /// Whether the device's right to the address has been checked.
    is_checked: bool,
}

impl Share {
    fn mark_unchecked(&mut self) {
        for claim in &mut self.claims {
            claim.is_checked = false;
        }
    }
}

impl Owners {
    /// Under new policies a device must prove its right to each address again.
    pub fn install(&mut self, mac: Mac, is_exempt: bool) {
        let share = self.shares.entry(mac).or_default();
        share.is_exempt = is_exempt;
        share.mark_unchecked();
    }

    /// Returns the confined device at the other end, known by its MAC address or else by its IP address.
    pub fn peer(&self, packet: &Packet<'_>, direction: Direction) -> Option<Mac> {
        let mac = if direction == Direction::FromDevice { packet.destination_mac() } else { packet.source_mac() };
        if self.shares.contains_key(&mac) {
            Some(mac)
        } else {
            self.owner(packet.peer(direction)).filter(|_| packet.is_ip())
        }
    }

    fn owner(&self, address: u128) -> Option<Mac> {
        self.owners.get(&address).copied()
    }

    /// Whether the source address, and whatever else the packet says of its sender, is the device's own.
    pub fn admit(&mut self, packet: &Packet<'_>, sources: &[Ranges], tick: u32) -> bool {
        let mac = packet.source_mac();
        let source = packet.source();
        let body = packet.body();
        if !packet.is_ip() && packet.ethertype() != ARP {
            return true;
        }
        if self.shares[&mac].is_exempt {
            return self.admit_exempt(packet, tick);
        }
        if !self.shares[&mac].claims.contains(&Claim { address: source, is_checked: true })
            && !self.claim(packet, source, sources, tick)
        {
            return false;
        }
        if packet.ethertype() == ARP {
            Mac::from_bytes(&packet.data[packet.network + 8..]) == mac
        } else if packet.ethertype() == IPV4 && matches!(packet.ports(UDP), Some((_, dhcp::SERVER_PORT))) {
            body.len() < 34 || body[0] != 1 || [Mac(0), mac].contains(&Mac::from_bytes(&body[28..]))
        } else if matches!(packet.icmp(IPV6), Some((136, _))) {
            body.get(..16)
                .map(number)
                .is_some_and(|target| !is_ipv4(target) && self.claim(packet, target, sources, tick))
        } else {
            true
        }
    }

    /// An exempt host may use any address but a confined device's, and keeps those that it announces.
    fn admit_exempt(&mut self, packet: &Packet<'_>, tick: u32) -> bool {
        let (mac, source) = (packet.source_mac(), packet.source());
        if self.owner(source).is_some_and(|owner| !self.shares[&owner].is_exempt) {
            return false;
        }
        let announces = packet.ethertype() == ARP || matches!(packet.icmp(IPV6), Some((135 | 136, _)));
        let observed = Mac(mac.0 | OBSERVED);
        if announces && self.leases.get(&source).is_none_or(|lease| lease.1 <= tick || lease.0 == observed) {
            self.lease(source, observed, tick + LONGEST_TICKS);
        }
        true
    }

    fn lease(&mut self, address: u128, mac: Mac, expires: u32) {
        self.leases.shift_remove(&address);
        if self.leases.len() == MAX_LEASES {
            self.leases.shift_remove_index(0);
        }
        self.leases.insert(address, (mac, expires));
    }

    fn claim(&mut self, packet: &Packet<'_>, address: u128, sources: &[Ranges], tick: u32) -> bool {
        let mac = packet.source_mac();
        let share = &self.shares[&mac];
        let has_other_lease = is_ipv4(address) && share.lease_expires > tick && address != share.lease;
        match sources.iter().position(|set| set.contains(address)).map(|class| class as u32) {
            None => return false,
            Some(ADDRESS_UNSPECIFIED | ADDRESS_ROUTED) => return true,
            Some(ADDRESS_FOREIGN) => return !packet.is_ip(),
            Some(ADDRESS_ASSIGNED) => self.revoke_from_others(address, mac),
            Some(_) if has_other_lease && address as u32 >> 16 != 0xa9fe => return false,
            Some(_) if self.owners.contains_key(&address) => {}
            Some(class) => {
                let holder = self.leases.get(&address).filter(|lease| lease.1 > tick);
                let is_own = |holder: Mac| holder == mac || (class != ADDRESS_RESERVED && holder.0 == mac.0 | OBSERVED);
                if holder.map_or(class == ADDRESS_RESERVED, |lease| !is_own(lease.0)) {
                    return false;
                }
            }
        }
        self.record(mac, address, true)
    }

    fn record(&mut self, mac: Mac, address: u128, is_checked: bool) -> bool {
        if *self.owners.entry(address).or_insert(mac) != mac {
            return false;
        }
        let Some(share) = self.shares.get_mut(&mac) else { return false };
        let index = share.claims.iter().position(|claim| claim.address == address).unwrap_or_else(|| {
            let spares_lease = is_ipv4(share.lease) && share.claims[share.next % MAX_ADDRESSES].address == share.lease;
            share.next += if spares_lease { 2 } else { 1 };
            (share.next - 1) % MAX_ADDRESSES
        });
        let oldest = std::mem::replace(&mut share.claims[index], Claim { address, is_checked }).address;
        if oldest != address && self.owner(oldest) == Some(mac) {
            self.owners.remove(&oldest);
        }
        true
    }

    fn revoke_from_others(&mut self, address: u128, mac: Mac) {
        let Some(previous) = self.owner(address).filter(|&owner| owner != mac) else { return };
        self.owners.remove(&address);
        if let Some(share) = self.shares.get_mut(&previous) {
            if share.lease == address {
                share.lease_expires = 0;
            }
            share.mark_unchecked();
        }
    }

    pub fn learn_lease(&mut self, reply: &Reply<'_>, tick: u32) {
        let mac = reply.client();
        let address = reply.address();
        let expires = tick + reply.option(51, 4).unwrap_or(BINDING_TICKS).min(LONGEST_TICKS);
        self.revoke_from_others(address, mac);
        self.leases.shift_remove(&address);
        if let Some(share) = self.shares.get_mut(&mac) {
            share.lease = address;
            share.lease_expires = expires;
            share.mark_unchecked();
            self.record(mac, address, false);
        } else {
            self.lease(address, mac, expires);
        }
    }
}
