//! The back ends nftables and iptables. [`limen_network::netfilter`] writes their rules, and this loads and observes them.

mod arp;
mod binding;
mod counters;
mod receipts;
mod sets;
mod snapshot;
mod told;
mod tools;

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use binding::Handover;
use counters::Counters;
use limen_error::{Error, Result};
use limen_network::Mac;
use limen_network::listen::Lookup;
use limen_network::netfilter::{Hooks, Interface, Inventory, device_of, iptables, nft};
use receipts::{DeviceReceipt, HooksReceipt, Receipts};
use snapshot::Snapshot;
use told::Told;

use crate::backend::{Backend, BackendKind, Changes, Observed, Scope};
use crate::compile::{Output, Variant};
use crate::desired::Target;
use crate::digest::Digest;
use crate::status::{KernelStatus, NetfilterStatus};

/// How many devices' chains [`Scope::Next`] reads from nftables.
const DEVICES_AT_A_TIME: usize = 128;
/// iptables can only be listed whole, by two programs, so [`Scope::Next`] does that no more often than this.
const IPTABLES_INTERVAL: Duration = Duration::from_secs(3);
/// The chains that lead to the devices'. nftables also has one of each for every port.
const ENTRY_CHAINS: [&str; 2] = ["limen-in", "limen-out"];

/// Has those parts of the rules that an older `nft` or a smaller kernel lacks.
const NFT_PROBE: &str = "set raw { typeof @nh,96,32 . @th,0,32; flags dynamic, timeout; timeout 1s; }
    chain probe { type filter hook egress device \"lo\" priority 0; update @raw { @nh,96,32 . @th,32,32 & 0xffff0000 }; }";

pub struct Netfilter {
    kind: BackendKind,
    receipts: Receipts,
    snapshot: Snapshot,
    snapshot_time: Option<Instant>,
    /// The generation of nftables at that snapshot, counting this process's own transactions since.
    generation: Option<u32>,
    devices: BTreeMap<Mac, Loaded>,
    /// Devices whose chains have not been read since something else changed the ruleset.
    unverified: BTreeSet<Mac>,
    /// `None` unless the kernel's chains match it.
    hooks: Option<HooksReceipt>,
    told: BTreeMap<Mac, Told>,
}

#[derive(Default)]
struct Loaded {
    chains: Vec<String>,
    receipt: Option<DeviceReceipt>,
    is_damaged: bool,
}

impl Netfilter {
    pub fn new(kind: BackendKind, directory: PathBuf) -> Self {
        Self {
            kind,
            receipts: Receipts(directory),
            snapshot: Snapshot::default(),
            snapshot_time: None,
            generation: None,
            devices: BTreeMap::new(),
            unverified: BTreeSet::new(),
            hooks: None,
            told: BTreeMap::new(),
        }
    }

    fn is_nftables(&self) -> bool {
        self.kind == BackendKind::Nftables
    }

    /// Lists the chains, and sorts them by device.
    fn take_snapshot(&mut self) -> Result<()> {
        self.snapshot = if self.is_nftables() { Snapshot::of_nftables()? } else { Snapshot::of_iptables()? };
        self.snapshot_time = Some(Instant::now());
        for loaded in self.devices.values_mut() {
            loaded.chains.clear();
        }
        for chain in &self.snapshot.inventory.chains {
            if let Some(mac) = device_of(chain) {
                let new = || Loaded { receipt: self.receipts.device(mac), ..Loaded::default() };
                self.devices.entry(mac).or_insert_with(new).chains.push(chain.clone());
            }
        }
        self.devices.retain(|_, loaded| !loaded.chains.is_empty());
        Ok(())
    }

    /// The chains that are no device's.
    fn hook_chains(&self) -> impl Iterator<Item = &String> {
        self.snapshot.inventory.chains.iter().filter(|chain| ENTRY_CHAINS.iter().any(|entry| chain.starts_with(entry)))
    }

    fn verify_hooks(&mut self) -> Result<()> {
        let has_jumps =
            self.is_nftables() || self.snapshot.jumps.iter().all(|jumps| jumps.len() == iptables::JUMPS.len());
        let digest = self.snapshot.digest(self.hook_chains())?;
        let receipt = self.hooks.take().or_else(|| self.receipts.hooks());
        self.hooks = receipt.filter(|receipt| has_jumps && !self.snapshot.is_dormant && receipt.digest == digest);
        Ok(())
    }

    /// Where the target's frames are to be judged.
    fn interfaces(&self, target: &Target) -> Vec<NetfilterStatus> {
        let status = |name: &String, closed| NetfilterStatus { name: name.clone(), backend: self.kind, closed };
        if self.is_nftables() {
            target.ports.values().map(|port| status(&port.name, port.is_closed)).collect()
        } else {
            target.routed.iter().map(|(name, &is_closed)| status(name, is_closed)).collect()
        }
    }

    /// Runs a transaction of nftables. If no other came before or beside it, what was observed still holds.
    fn transact(&mut self, script: &str) -> Result<()> {
        let expected = self.generation.take().map(|generation| generation.wrapping_add(1));
        tools::nft(script)?;
        self.generation = expected.filter(|&expected| snapshot::generation() == Ok(expected));
        Ok(())
    }

    /// What goes when these devices' rules are replaced or lifted. Sets that are still wanted keep their elements.
    fn stale(&self, changed: &BTreeSet<Mac>, kept_sets: &BTreeSet<String>) -> Inventory {
        let is_changed = |name: &&String| device_of(name).is_some_and(|mac| changed.contains(&mac));
        let Inventory { chains, sets } = &self.snapshot.inventory;
        Inventory {
            chains: chains.iter().filter(is_changed).cloned().collect(),
            sets: sets.iter().filter(is_changed).filter(|set| !kept_sets.contains(*set)).cloned().collect(),
        }
    }

    /// `commands` come after the devices' `text`.
    fn load(
        &mut self,
        mut stale: Inventory,
        text: &str,
        commands: &str,
        hooks: &Hooks<'_>,
        attach: bool,
    ) -> Result<()> {
        if !self.is_nftables() {
            let text = &[text, commands].concat();
            let script = |present: &Vec<&str>| {
                let missing: Vec<_> = iptables::JUMPS.into_iter().filter(|jump| !present.contains(jump)).collect();
                iptables::script(&stale, text, hooks, &missing)
            };
            return tools::iptables_restore(&self.snapshot.jumps.each_ref().map(script));
        }
        if self.snapshot.is_dormant {
            // The kernel does not wake a table in the transaction that changes its hooks.
            self.transact(&format!("add table {}\n", nft::TABLE))?;
        }
        if attach {
            // A port that goes takes its chains with it, in no transaction.
            self.take_snapshot()?;
            stale.chains.extend(self.hook_chains().cloned());
        }
        self.transact(&(nft::script(&stale, text, hooks, attach) + commands))
    }

    /// Takes everything of Limen's out of the kernel.
    fn clear(&mut self) -> Result<()> {
        if self.is_nftables() {
            self.transact(&format!("add table {0}\ndelete table {0}\n", nft::TABLE))?;
        } else {
            // Declaring a chain empties it, and makes it where only the other version of IP has it.
            let all = &self.snapshot.inventory.chains;
            let chains: String = all.iter().map(|chain| format!(":{chain} - [0:0]\n")).collect();
            let deletions: String = all.iter().map(|chain| format!("-X {chain}\n")).collect();
            let script = |jumps: &Vec<&str>| {
                let unhook: String = jumps.iter().map(|jump| format!("-D {jump}\n")).collect();
                format!("*mangle\n{chains}{unhook}{deletions}COMMIT\n")
            };
            tools::iptables_restore(&self.snapshot.jumps.each_ref().map(script))?;
        }
        self.receipts.remove_all();
        *self = Self::new(self.kind, self.receipts.0.clone());
        Ok(())
    }

    /// Which of these devices will be exempt once the changes are made.
    fn exempt(&self, devices: &BTreeSet<Mac>, changes: &Changes) -> Vec<Mac> {
        let installed: BTreeMap<_, _> = changes.install.iter().map(|(mac, compiled)| (mac, &compiled.output)).collect();
        let is_exempt = |mac: &Mac| match installed.get(mac) {
            Some(output) => matches!(output, Output::Rules(rules) if rules.ruleset.is_exempt),
            None => self.devices[mac].receipt.as_ref().is_some_and(|receipt| receipt.is_exempt),
        };
        devices.iter().copied().filter(is_exempt).collect()
    }
}

/// Debian 12's kernel lacks `nft_reject_netdev`.
fn can_reject() -> bool {
    tools::nft_check(&format!("chain probe {{ type filter hook ingress device \"lo\" priority 0; {}; }}", nft::REJECT))
        .is_ok()
}

/// The confined devices' addresses, if there is an exempt host to keep from them.
fn taken_addresses(target: &Target, exempt: &[Mac]) -> BTreeSet<IpAddr> {
    let is_guarded = |mac: &Mac| !exempt.is_empty() && !exempt.contains(mac);
    let confined = target.devices.iter().filter(|(mac, device)| is_guarded(mac) && !device.stack.only_monitors());
    let has_moved = |address: &IpAddr| {
        target.owners.get(address).is_some_and(|owner| owner.is_assigned && exempt.contains(&owner.mac))
    };
    confined.flat_map(|(_, device)| device.addresses.iter().copied()).filter(|address| !has_moved(address)).collect()
}

impl Backend for Netfilter {
    fn probe(&mut self) -> Result<()> {
        if self.is_nftables() { tools::nft_check(NFT_PROBE) } else { tools::iptables_listings().map(drop) }
    }

    fn observe(&mut self, scope: Scope<'_>) -> Result<()> {
        let generation = if self.is_nftables() { Some(snapshot::generation()?) } else { None };
        let may_have_changed = match (generation, scope) {
            (None, Scope::Next) => self.snapshot_time.is_none_or(|time| time.elapsed() >= IPTABLES_INTERVAL),
            (None, _) => true,
            (Some(_), _) => generation != self.generation,
        };
        if may_have_changed {
            self.take_snapshot()?;
            self.generation = generation;
            self.unverified = self.devices.keys().copied().collect();
            self.verify_hooks()?;
        }
        let chosen: Vec<_> = match scope {
            Scope::Next if self.is_nftables() => self.unverified.iter().take(DEVICES_AT_A_TIME).copied().collect(),
            Scope::Next | Scope::All => self.unverified.iter().copied().collect(),
            Scope::Devices(devices) => devices.iter().filter(|mac| self.unverified.contains(mac)).copied().collect(),
        };
        for mac in chosen {
            if let Some(Loaded { chains, receipt: Some(receipt), is_damaged }) = self.devices.get_mut(&mac) {
                let [fixed, aliases] = self.snapshot.device_digests(mac, chains)?;
                *is_damaged = fixed != receipt.digest || receipt.aliases.is_some_and(|expected| expected != aliases);
            }
            self.unverified.remove(&mac);
        }
        Ok(())
    }

    fn observed(&self, mac: Mac) -> Observed {
        match self.devices.get(&mac) {
            None => Observed::Missing,
            Some(Loaded { is_damaged: true, .. }) => Observed::Damaged,
            Some(Loaded { receipt: None, .. }) => Observed::Unidentified { files: None },
            Some(Loaded { receipt: Some(receipt), .. }) => Observed::Intact(receipt.identity),
        }
    }

    fn devices(&self) -> Vec<Mac> {
        self.devices.keys().copied().collect()
    }

    fn is_empty(&self) -> bool {
        self.snapshot.inventory.chains.is_empty()
    }

    fn unfiltered(&self, target: &Target) -> Vec<String> {
        let hooked = self.hooks.as_ref().map_or(&[][..], |receipt| &receipt.interfaces);
        let is_hooked = |wanted: &NetfilterStatus| {
            hooked.iter().any(|found| found.name == wanted.name && (found.closed || !wanted.closed))
        };
        self.interfaces(target).into_iter().filter(|wanted| !is_hooked(wanted)).map(|wanted| wanted.name).collect()
    }

    fn variant(&mut self, mac: Mac, target: &Target) -> Result<Variant> {
        Ok(Variant::Rules { backend: self.kind, mac, burst: target.burst })
    }

    fn sync(&mut self, target: &Target, changes: &Changes) -> Result<()> {
        if target.devices.is_empty() && target.ports.is_empty() && !changes.keeps_ports {
            return self.clear();
        }
        let mut interfaces = self.interfaces(target);
        for old in self.hooks.iter().flat_map(|receipt| &receipt.interfaces).filter(|_| changes.keeps_ports) {
            match interfaces.iter_mut().find(|new| new.name == old.name) {
                Some(new) => new.closed |= old.closed,
                None => interfaces.push(old.clone()),
            }
        }
        let installed = changes.install.iter().map(|(mac, _)| *mac);
        let kept = self.devices.keys().copied().filter(|mac| !changes.lift.contains(mac));
        // Only iptables goes by addresses.
        let addresses =
            |mac| target.devices.get(&mac).filter(|_| !self.is_nftables()).map_or(&[][..], |own| &own.addresses);
        let macs: BTreeSet<Mac> = installed.clone().chain(kept).collect();
        let exempt = self.exempt(&macs, changes);
        let taken = taken_addresses(target, &exempt);
        let devices: Vec<(Mac, &[IpAddr])> = macs.into_iter().map(|mac| (mac, addresses(mac))).collect();
        let indices: Vec<_> = target.ports.keys().copied().collect();
        let guard = if self.is_nftables() { arp::guard(target, &exempt) } else { String::new() };
        let digest_of_devices = Digest::of_value(&(&devices, &guard, &exempt, &taken));
        let attach = self.hooks.as_ref().is_none_or(|old| old.interfaces != interfaces || old.indices != indices);
        let leads_to_all = self.hooks.as_ref().is_some_and(|old| old.devices == digest_of_devices);
        if !attach && leads_to_all && changes.install.is_empty() && changes.lift.is_empty() {
            return Ok(());
        }

        let mut hooks = Hooks {
            interfaces: interfaces.iter().map(|own| Interface::new(&own.name, own.closed)).collect::<Result<_>>()?,
            devices,
            exempt,
            taken,
            can_reject: attach && self.is_nftables() && can_reject(),
            chains: BTreeSet::new(),
        };
        let mut rulesets = Vec::new();
        let mut handover = Handover { commands: guard, ..Handover::default() };
        for (mac, compiled) in &changes.install {
            let Output::Rules(rules) = &compiled.output else {
                return Err(Error::machine("BPF's tables were compiled for netfilter"));
            };
            hooks.chains.extend(rules.ruleset.chains.iter().cloned());
            self.hand_over(*mac, &rules.ruleset.naming, &mut handover)?;
            rulesets.push((*mac, compiled.identity, rules));
        }
        let text: String = rulesets.iter().map(|(.., rules)| &*rules.ruleset.text).collect();
        let kept_sets = rulesets.iter().flat_map(|(.., rules)| &rules.ruleset.kept_sets).cloned().collect();
        let changed: BTreeSet<_> = installed.chain(changes.lift.iter().copied()).collect();

        // If this process dies before it has written the new receipts, the old ones must not make the rules look damaged.
        self.receipts.mark_used();
        for &mac in &changed {
            self.receipts.remove_device(mac);
        }
        let was_known = self.generation.is_some() && snapshot::generation().ok() == self.generation;
        let loaded = self.load(self.stale(&changed, &kept_sets), &text, &handover.commands, &hooks, attach);
        if loaded.is_err() {
            self.generation = None;
            self.snapshot_time = None;
            return self.observe(Scope::Next).and(loaded);
        }
        // A list that overflows here is marked so, which is all that can be done about it.
        let _ = self.add(&handover.later);
        self.told.retain(|mac, _| !changes.lift.contains(mac));
        self.take_snapshot()?;
        for (mac, identity, rules) in rulesets {
            let Some(loaded) = self.devices.get_mut(&mac) else { continue };
            let [digest, aliases] = self.snapshot.device_digests(mac, &loaded.chains)?;
            let receipt = DeviceReceipt {
                identity,
                digest,
                aliases: Some(aliases),
                naming: rules.ruleset.naming.clone(),
                is_exempt: rules.ruleset.is_exempt,
                trusted_resolvers: rules.trusted_resolvers.clone(),
                policies: rules.policies.clone(),
            };
            self.receipts.save_device(mac, &receipt);
            loaded.receipt = Some(receipt);
            loaded.is_damaged = false;
        }
        let digest = self.snapshot.digest(self.hook_chains())?;
        let receipt = HooksReceipt { interfaces, indices, devices: digest_of_devices, digest };
        // Something else may have changed the chains on the ports since they were observed. They are then made again.
        if attach || was_known || !self.is_nftables() {
            self.receipts.save_hooks(&receipt);
            self.hooks = Some(receipt);
            return Ok(());
        }
        self.hooks = None;
        self.sync(target, &Changes { keeps_ports: changes.keeps_ports, ..Changes::default() })
    }

    fn bind(&mut self, lookups: &[Lookup]) -> Result<()> {
        self.bind_lookups(lookups)
    }

    fn lessee(&self, _: IpAddr) -> Option<Mac> {
        None
    }

    fn status(&self, devices: &[Mac], status: &mut KernelStatus) -> Result<()> {
        status.netfilter.extend(self.hooks.iter().flat_map(|receipt| receipt.interfaces.clone()));
        let receipt = |mac: &Mac| Some((*mac, self.devices.get(mac)?.receipt.as_ref()?));
        let receipts: Vec<_> = devices.iter().filter_map(receipt).collect();
        if receipts.is_empty() {
            return Ok(());
        }
        let listings = if self.is_nftables() {
            vec![tools::run("nft", &["--terse", "list table", nft::TABLE], "")?]
        } else {
            tools::iptables_listings()?.into()
        };
        let counters = Counters::read(&listings);
        status.devices.extend(receipts.into_iter().map(|(mac, receipt)| counters.of(mac, receipt.policies.clone())));
        Ok(())
    }
}
