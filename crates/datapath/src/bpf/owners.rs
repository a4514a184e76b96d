//! Tells the datapath who has which address, so that no device can get in first with another's.
//!
//! The datapath learns addresses too, and sooner. So an entry is overwritten only when an address is newly assigned.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use limen_error::Result;
use limen_network::Mac;
use limen_network::address::{from_ip, to_words};
use limen_network::layout::{LEASE_OBSERVED, LONGEST_TICKS, Lease, tick};

use super::maps::{Maps, now};
use crate::desired::{Owner, Target};

const OBSERVED: u64 = (LEASE_OBSERVED as u64) << 32;

#[derive(Default)]
pub struct Owners {
    /// What the datapath has been told: each address's owner, and whether that had a policy.
    told: BTreeMap<IpAddr, (Owner, bool)>,
    /// Addresses to look at again, in case the datapath has lost them.
    doubted: BTreeSet<IpAddr>,
    /// What the datapath has learned is newer than the first target, which may come from before a restart.
    has_synced: bool,
}

impl Owners {
    pub fn doubt(&mut self, is_doubted: impl Fn(Mac) -> bool) {
        self.doubted
            .extend(self.told.iter().filter(|(_, (owner, _))| is_doubted(owner.mac)).map(|(address, _)| address));
    }

    pub fn sync(&mut self, maps: &Maps, target: &Target) -> Result<()> {
        let gone: Vec<_> = self.told.keys().filter(|address| !target.owners.contains_key(address)).copied().collect();
        for address in gone {
            if let Some((owner, _)) = self.told.remove(&address) {
                release(maps, address, owner.mac)?;
            }
        }
        for (&address, &owner) in &target.owners {
            let has_policy = target.devices.contains_key(&owner.mac);
            let told = self.told.get(&address).copied();
            if told == Some((owner, has_policy)) && !self.doubted.contains(&address) {
                continue;
            }
            let overrides = owner.is_assigned && self.has_synced && told.is_none_or(|(former, _)| former != owner);
            tell(maps, address, owner.mac, has_policy, overrides)?;
            self.told.insert(address, (owner, has_policy));
        }
        self.doubted.clear();
        self.has_synced = true;
        Ok(())
    }
}

fn tell(maps: &Maps, address: IpAddr, mac: Mac, has_policy: bool, overrides: bool) -> Result<()> {
    let key = to_words(from_ip(address));
    let owner = maps.owners.get(&key)?;
    let lease = maps.leases.get(&key)?.filter(|lease| lease.expires > tick(now()).into());
    let is_anothers =
        owner.is_some_and(|owner| owner != mac.0) || lease.is_some_and(|lease| lease.mac & !OBSERVED != mac.0);
    if owner == Some(mac.0) || (is_anothers && !overrides) {
        return Ok(());
    }
    if has_policy {
        maps.owners.set(&key, &mac.0)?;
        return Ok(maps.leases.remove(&key)?);
    }
    maps.owners.remove(&key)?;
    if lease.is_none_or(|lease| lease.mac & !OBSERVED != mac.0) {
        maps.leases.set(&key, &Lease { mac: mac.0 | OBSERVED, expires: (tick(now()) + LONGEST_TICKS).into() })?;
    }
    Ok(())
}

/// An address that the device is using stays its own: the datapath takes that one back in its turn.
fn release(maps: &Maps, address: IpAddr, mac: Mac) -> Result<()> {
    let key = to_words(from_ip(address));
    let is_in_use = maps.devices.get(&mac.0)?.is_some_and(|device| device.claims.iter().any(|claim| claim[..4] == key));
    if !is_in_use && maps.owners.get(&key)? == Some(mac.0) {
        maps.owners.remove(&key)?;
    }
    Ok(())
}

pub fn lessee(maps: &Maps, address: IpAddr) -> Option<Mac> {
    let lease = maps.leases.get(&to_words(from_ip(address))).ok()??;
    (lease.expires > tick(now()).into() && lease.mac & OBSERVED == 0).then_some(Mac(lease.mac))
}
