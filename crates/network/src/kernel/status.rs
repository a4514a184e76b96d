//! What is in force, with its counters.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::net::IpAddr;

use bytemuck::cast;
use serde::{Deserialize, Serialize};

use super::datapath::{Datapath, Role};
use super::hooks::{self, Hook};
use super::interfaces::{Link, Links};
use super::record::{Installed, Written};
use super::{Result, now};
use crate::address::{from_words, to_ip};
use crate::layout::{CELL_GUARDS, RULE_ALLOWS, Window, tick};
use crate::{Mac, Reason, RuleCount, Site, Usage};

#[derive(Default, Serialize)]
pub struct Status {
    pub interfaces: Vec<InterfaceStatus>,
    /// Where a device should be filtered and is not: a bridge's newer port, say.
    pub unfiltered: Vec<String>,
    pub devices: Vec<DeviceStatus>,
    /// Of the programs, the shared maps, and the devices listed.
    pub kernel_bytes: u64,
}

#[derive(Serialize)]
pub struct InterfaceStatus {
    pub name: String,
    pub ingress: Option<Hook>,
    pub egress: Option<Hook>,
    pub closed: bool,
    /// Frames of unknown hosts that were dropped because it is closed.
    pub refused: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct DeviceStatus {
    pub device: Mac,
    pub interfaces: Vec<String>,
    pub addresses: Vec<IpAddr>,
    pub policies: Vec<PolicyStatus>,
    /// Packets stopped before any rule, by the name of the check.
    pub guards: BTreeMap<String, u64>,
    pub names: Vec<NameStatus>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PolicyStatus {
    pub name: String,
    pub file: String,
    pub monitor: bool,
    pub site: Site,
    /// In Limen's language.
    pub text: String,
    /// The effective rules, and last the default.
    pub rules: Vec<RuleCount>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct NameStatus {
    pub name: String,
    pub addresses: Vec<IpAddr>,
}

impl InterfaceStatus {
    pub(super) fn read(datapath: &Datapath, link: &Link) -> Result<Option<Self>> {
        let attachments = hooks::attachments(link)?;
        let hook = |egress: bool| {
            attachments.iter().find(|found| (found.role == Role::Egress) == egress).map(|found| found.hook)
        };
        let port = datapath.ports.get(&link.index)?;
        let (closed, refused) = port.map_or((false, 0), |port| (port.closed != 0, port.refused));
        Ok((!attachments.is_empty()).then(|| Self {
            name: link.name.clone(),
            ingress: hook(false),
            egress: hook(true),
            closed,
            refused,
        }))
    }
}

/// Of these devices, or of all if none is given.
pub fn status(only: &[Mac]) -> Result<Status> {
    let (links, mut status) = (Links::read()?, Status::default());
    let Some(datapath) = Datapath::find(&links)? else { return Ok(status) };
    for link in &links.0 {
        status.interfaces.extend(InterfaceStatus::read(&datapath, link)?);
    }
    let shared =
        datapath.maps.iter().map(|map| map.memory()).chain(datapath.programs.values().map(|program| program.memory()));
    status.kernel_bytes = shared.sum::<limen_linux::bpf::Result<u64>>()?;
    let mut owned: HashMap<u64, Vec<IpAddr>> = HashMap::new();
    for (address, owner) in datapath.owners.entries()? {
        owned.entry(owner).or_default().push(to_ip(from_words(&address)));
    }
    for mac in if only.is_empty() { datapath.macs()? } else { only.to_vec() } {
        let Some(installed) = datapath.installed(mac)? else { continue };
        for store in [installed.device.store, installed.header.bindings] {
            status.kernel_bytes += datapath.store(store)?.map_or(Ok(0), |store| store.map().memory())?;
        }
        status.devices.push(device(&datapath, mac, installed, owned.remove(&mac.0).unwrap_or_default())?);
    }
    let is_filtered =
        |name: &str| status.interfaces.iter().any(|i| i.name == name && i.ingress.and(i.egress).is_some());
    for name in status.devices.iter().flat_map(|device| &device.interfaces).collect::<BTreeSet<_>>() {
        let ports =
            links.ports(std::slice::from_ref(name)).map(|ports| ports.iter().map(|port| port.name.clone()).collect());
        status
            .unfiltered
            .extend(ports.unwrap_or_else(|_| vec![name.clone()]).into_iter().filter(|port| !is_filtered(port)));
    }
    Ok(status)
}

fn usages(windows: [Window; 2]) -> Vec<Usage> {
    let usage = |(window, in_bytes): (Window, bool)| {
        let used = Some(if window.until > now() { window.used } else { 0 });
        (window.period != 0).then_some(Usage {
            in_bytes,
            amount: window.amount,
            seconds: window.period / 1_000_000_000,
            used,
        })
    };
    windows.into_iter().zip([false, true]).filter_map(usage).collect()
}

fn device(datapath: &Datapath, mac: Mac, installed: Installed, mut addresses: Vec<IpAddr>) -> Result<DeviceStatus> {
    let mut policies = Vec::new();
    for (index, layer) in installed.record.layers.iter().enumerate() {
        let counted = layer.rules.iter().cloned().map(Some).chain([None]).zip(installed.rules(index));
        let rules = counted.map(|(rule, cell)| {
            let (action, dropped) =
                if cell.flags & RULE_ALLOWS == 0 { ("drop", cell.packets) } else { ("allow", cell.refused) };
            let builtin = rule.as_ref().is_some_and(|name| name.starts_with("builtin."));
            let limits =
                if cell.limits == 0 { Vec::new() } else { usages(cast(installed.cells[cell.limits as usize])) };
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
        let Written { name, file, monitor, site, policy: text, .. } = layer.written.clone();
        policies.push(PolicyStatus { name, file, monitor, site, text, rules: rules.collect() });
    }
    let mut bound: HashMap<u16, Vec<IpAddr>> = HashMap::new();
    for cell in datapath.bindings(&installed.header)?.iter().filter(|cell| cell.expires > tick(now())) {
        for &number in cell.names().unwrap_or_default() {
            bound.entry(number).or_default().push(to_ip(from_words(&cell.address)));
        }
    }
    bound.values_mut().chain([&mut addresses]).for_each(|addresses| addresses.sort());
    let names = installed
        .record
        .names
        .0
        .into_iter()
        .filter_map(|(name, number)| Some(NameStatus { name, addresses: bound.remove(&number)? }));
    let counts = installed.cells[CELL_GUARDS];
    let guards = Reason::GUARDS.into_iter().filter_map(Reason::guard).map(String::from).zip(counts).collect();
    Ok(DeviceStatus {
        device: mac,
        interfaces: installed.record.interfaces,
        addresses,
        policies,
        guards,
        names: names.collect(),
    })
}
