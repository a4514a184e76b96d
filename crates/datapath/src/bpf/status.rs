//! Reads devices' counters, addresses and names from the maps.

use std::collections::{BTreeMap, HashMap};
use std::net::{IpAddr, Ipv4Addr};

use bytemuck::cast;
use limen_error::Result;
use limen_network::address::{from_words, to_ip};
use limen_network::layout::{CELL_GUARDS, RULE_ALLOWS, RuleCell, Window, tick};
use limen_network::{Mac, NameStatus, Reason, RuleCount, Usage};

use super::maps::{Maps, now};
use super::record::{Installed, openings_at};
use crate::compile::Labels;
use crate::status::{DeviceStatus, KernelStatus, PolicyStatus};

pub fn add_devices(maps: &Maps, devices: &[Mac], status: &mut KernelStatus) -> Result<()> {
    if devices.is_empty() {
        return Ok(());
    }
    for map in &maps.all {
        status.kernel_bytes += map.memory()?;
    }
    for program in maps.programs.values() {
        status.kernel_bytes += program.memory()?;
    }
    let mut owned: HashMap<u64, Vec<IpAddr>> = HashMap::new();
    for (address, owner) in maps.owners.entries()? {
        owned.entry(owner).or_default().push(to_ip(from_words(&address)));
    }
    for &mac in devices {
        let Some(installed) = maps.installed(mac)? else { continue };
        for store in [installed.device.store, installed.header.bindings] {
            status.kernel_bytes += maps.store(store)?.map_or(Ok(0), |store| store.map().memory())?;
        }
        status.kernel_bytes += maps.memory(installed.device.store)?.map_or(Ok(0), |memory| memory.map().memory())?;
        status.devices.push(device(maps, mac, installed, owned.remove(&mac.0).unwrap_or_default())?);
    }
    Ok(())
}

/// `kinds` says what each window counts: whether that is bytes, and what it is if not packets either.
fn usages(windows: [Window; 2], kinds: [(bool, Option<&'static str>); 2]) -> impl Iterator<Item = Usage> {
    windows.into_iter().zip(kinds).filter(|(window, _)| window.period != 0).map(|(window, (in_bytes, of))| Usage {
        in_bytes,
        of: of.map(Into::into),
        amount: window.amount,
        seconds: window.period / 1_000_000_000,
        used: Some(if window.until > now() { window.used } else { 0 }),
    })
}

fn limits(installed: &Installed, rule: &RuleCell) -> Vec<Usage> {
    let mut limits = Vec::new();
    if rule.limits != 0 {
        limits.extend(usages(cast(installed.cells[rule.limits as usize]), [(false, None), (true, None)]));
    }
    if let Some(openings) = openings_at(&installed.cells, rule.openings) {
        limits.extend(usages(openings.windows, [(false, Some("connections")), (false, Some("peers"))]));
    }
    limits
}

fn device(maps: &Maps, mac: Mac, installed: Installed, mut addresses: Vec<IpAddr>) -> Result<DeviceStatus> {
    let mut policies = Vec::new();
    for (index, layer) in installed.record.layers.iter().enumerate() {
        let counted = layer.rules.iter().cloned().map(Some).chain([None]).zip(installed.rules(index));
        let rules = counted.map(|(rule, cell)| {
            let (action, dropped) =
                if cell.flags & RULE_ALLOWS == 0 { ("drop", cell.packets) } else { ("allow", cell.refused) };
            let builtin = rule.as_ref().is_some_and(|name| name.starts_with("builtin."));
            let limits = limits(&installed, cell);
            RuleCount {
                rule,
                action: action.into(),
                builtin,
                packets: cell.packets,
                bytes: cell.bytes,
                dropped,
                limits,
            }
        });
        let Labels { name, file, monitor, .. } = layer.clone();
        policies.push(PolicyStatus { name, file, monitor, rules: rules.collect(), ..PolicyStatus::default() });
    }
    let mut bound: HashMap<u16, Vec<IpAddr>> = HashMap::new();
    for cell in maps.bindings(&installed.header)?.iter().filter(|cell| cell.expires > tick(now())) {
        for &number in cell.names.get().unwrap_or_default() {
            bound.entry(number).or_default().push(to_ip(from_words(&cell.address)));
        }
    }
    for addresses in bound.values_mut().chain([&mut addresses]) {
        addresses.sort_unstable();
    }
    let names = installed
        .record
        .names
        .0
        .into_iter()
        .filter_map(|(name, number)| Some(NameStatus { name, addresses: bound.remove(&number)? }));
    let counts = installed.cells[CELL_GUARDS];
    let mut guards = BTreeMap::new();
    guards.extend(Reason::GUARDS.into_iter().filter_map(Reason::guard).map(String::from).zip(counts));
    Ok(DeviceStatus {
        device: mac,
        interfaces: Vec::new(),
        addresses,
        lease: (installed.device.lease_expires > tick(now()))
            .then(|| Ipv4Addr::from_bits(installed.device.lease).into()),
        policies,
        guards,
        names: names.collect(),
    })
}
