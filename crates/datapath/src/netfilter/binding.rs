//! Puts what devices are told by DNS into their sets and their chains of aliases.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;
use std::time::Instant;

use limen_error::{Error, Result};
use limen_network::Mac;
use limen_network::address::from_ip;
use limen_network::listen::Lookup;
use limen_network::netfilter::{NamedSet, Naming, iptables, nft};

use super::{Netfilter, sets, tools};
use crate::digest::Digest;

/// Addresses for one of a device's sets.
pub struct Addition {
    device: Mac,
    list: NamedSet,
    /// The newest last, and each once.
    addresses: Vec<IpAddr>,
}

/// What a device's new rules take over from its old.
#[derive(Default)]
pub struct Handover {
    /// For the end of the script that loads the rules.
    pub commands: String,
    /// A list of `recent` can be filled only once its rules are loaded.
    pub later: Vec<Addition>,
}

fn overflow_error(Addition { device, list, .. }: &Addition) -> Error {
    let name = list.names.first().map_or("", String::as_str);
    Error::machine(format!(
        "{device} was told too many addresses for `{name}`, so any address now counts as that name's"
    ))
    .remedy("drop by address, or use the BPF datapath")
}

impl Netfilter {
    pub(super) fn bind_lookups(&mut self, lookups: &[Lookup]) -> Result<()> {
        let now = Instant::now();
        let mut additions = BTreeMap::new();
        let mut former_aliases = BTreeMap::new();
        for &Lookup { device, ref answer } in lookups {
            let Some(receipt) = self.devices.get(&device).and_then(|loaded| loaded.receipt.as_ref()) else { continue };
            if !receipt.trusted_resolvers.iter().any(|&(low, high)| (low..=high).contains(&from_ip(answer.server))) {
                continue;
            }
            let told = self.told.entry(device).or_default();
            former_aliases.entry(device).or_insert_with(|| told.allowed_aliases(&receipt.naming));
            for list in told.learn(&receipt.naming, answer, now).into_iter().filter(|_| !answer.addresses.is_empty()) {
                let new = || Addition { device, list: list.clone(), addresses: Vec::new() };
                let addition = additions.entry(list.name.clone()).or_insert_with(new);
                addition.addresses.extend(answer.addresses.iter().map(|&(address, _)| address));
            }
        }
        for addition in additions.values_mut() {
            let mut seen = BTreeSet::new();
            addition.addresses.retain(|&address| seen.insert(address));
        }
        let mut outcome = self.add(&Vec::from_iter(additions.into_values()));
        let mut changed = Vec::new();
        for (device, former) in former_aliases {
            if self.told[&device].is_full() {
                outcome = outcome.and(self.renew_told(device));
            }
            let aliases = self.naming(device).map(|naming| self.told[&device].allowed_aliases(naming));
            changed.extend(aliases.filter(|aliases| *aliases != former).map(|aliases| (device, aliases)));
        }
        outcome.and(self.replace_aliases(&changed))
    }

    fn naming(&self, device: Mac) -> Option<&Naming> {
        Some(&self.devices.get(&device)?.receipt.as_ref()?.naming)
    }

    pub(super) fn add(&mut self, additions: &[Addition]) -> Result<()> {
        if !self.is_nftables() {
            let add = |one: &Addition| {
                sets::add_recent(&one.list, &one.addresses).then_some(()).ok_or_else(|| overflow_error(one))
            };
            return additions.iter().map(add).fold(Ok(()), Result::and);
        }
        let all: String = additions.iter().map(|one| sets::add_elements(&one.list, &one.addresses)).collect();
        if all.is_empty() || self.transact(&all).is_ok() {
            return Ok(());
        }
        // One set that is full must not fail the others.
        additions.iter().map(|one| self.add_to_one_set(one)).fold(Ok(()), Result::and)
    }

    fn add_to_one_set(&mut self, addition: &Addition) -> Result<()> {
        let Addition { device, list, addresses } = addition;
        for some in addresses.chunks(sets::SPARE_ELEMENTS) {
            let commands = sets::add_elements(list, some);
            match self.transact(&commands) {
                Ok(()) => {}
                Err(_) if list.can_drop => {
                    return self.transact(&sets::mark_overflow(list)).and(Err(overflow_error(addition)));
                }
                Err(_) => self.transact(&(sets::make_room(*device, list, some)? + &commands))?,
            }
        }
        Ok(())
    }

    /// `None` if the kernel has no such set.
    fn held(&self, list: &NamedSet) -> Result<Option<Vec<IpAddr>>> {
        if !self.is_nftables() {
            return Ok(sets::recent(list).map(|entries| entries.iter().map(|entry| entry.address).collect()));
        }
        self.has_set(list).then(|| sets::held_by_nftables(list)).transpose()
    }

    fn has_set(&self, list: &NamedSet) -> bool {
        if self.is_nftables() {
            self.snapshot.inventory.sets.contains(&format!("{}-4", list.name))
        } else {
            sets::recent(list).is_some()
        }
    }

    fn renew_told(&mut self, device: Mac) -> Result<()> {
        let mut held = BTreeSet::new();
        for list in self.naming(device).into_iter().flat_map(|naming| &naming.sets) {
            held.extend(self.held(list)?.into_iter().flatten());
        }
        self.told.entry(device).or_default().renew(&held, Instant::now());
        Ok(())
    }

    /// Adds what a device has been told to the sets that its new rules bring, and to their chain of aliases.
    pub(super) fn hand_over(&mut self, device: Mac, naming: &Naming, handover: &mut Handover) -> Result<()> {
        if self.told.get(&device).is_some_and(|told| !told.is_empty()) {
            self.renew_told(device)?;
        }
        let Some(told) = self.told.get(&device) else { return Ok(()) };
        for list in naming.sets.iter().filter(|list| !self.has_set(list)) {
            let addresses = told.addresses(naming, list, Instant::now());
            if self.is_nftables() {
                handover.commands += &sets::fill(list, &addresses);
            } else {
                handover.later.push(Addition {
                    device,
                    list: list.clone(),
                    addresses: addresses.into_iter().rev().collect(),
                });
            }
        }
        let aliases = told.allowed_aliases(naming);
        if !aliases.is_empty() {
            handover.commands += &self.allow_aliases(device, &aliases);
        }
        Ok(())
    }

    fn allow_aliases(&self, device: Mac, names: &[String]) -> String {
        if self.is_nftables() { nft::allow_aliases(device, names) } else { iptables::allow_aliases(device, names) }
    }

    fn replace_aliases(&mut self, changed: &[(Mac, Vec<String>)]) -> Result<()> {
        if changed.is_empty() {
            return Ok(());
        }
        // If this process dies before it has written the new digests, the old ones must not make the rules look damaged.
        for &(device, _) in changed {
            self.note_aliases(device, None);
        }
        let commands: String = changed.iter().map(|(device, names)| self.allow_aliases(*device, names)).collect();
        if self.is_nftables() {
            self.transact(&commands)?;
        } else {
            tools::iptables_restore(&[(); 2].map(|()| format!("*mangle\n{commands}COMMIT\n")))?;
            self.take_snapshot()?;
        }
        for &(device, _) in changed {
            let [_, digest] = self.snapshot.device_digests(device, &[])?;
            self.note_aliases(device, Some(digest));
        }
        Ok(())
    }

    fn note_aliases(&mut self, device: Mac, digest: Option<Digest>) {
        if let Some(receipt) = self.devices.get_mut(&device).and_then(|loaded| loaded.receipt.as_mut()) {
            receipt.aliases = digest;
            self.receipts.save_device(device, receipt);
        }
    }
}
