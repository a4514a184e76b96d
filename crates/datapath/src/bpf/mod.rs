//! The BPF back end.
//!
//! Nothing is pinned. The programs stay because they are attached, and the next process finds them, and their maps, by
//! asking each interface. Each network namespace has its own.

mod binder;
mod detached;
mod hooks;
mod install;
mod maps;
mod memory;
mod owners;
mod pages;
mod record;
mod sampler;
mod status;
mod version1;
mod watch;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::net::IpAddr;

use binder::Told;
use bytemuck::Zeroable;
pub use detached::Detached;
pub use hooks::Hook;
use install::Update;
use limen_error::{Error, Result};
use limen_linux::bpf::Program;
use limen_network::Mac;
use limen_network::layout::{self, PORT_GUARDS_ADDRESSES, PORT_LOCAL_SERVERS};
use limen_network::listen::Lookup;
use limen_network::tables::Names;
use maps::{Maps, Role};
use memory::Memory;
use owners::Owners;
pub use sampler::{Sampler, Samples};
pub use version1::{Version1, Version1Device, Version1Layer};
pub use watch::{DropEvent, Watcher};

use crate::backend::{Backend, Changes, Observed, Scope};
use crate::compile::{Output, Variant};
use crate::desired::{Port, Target};
use crate::status::{InterfaceStatus, KernelStatus};
use crate::topology::{self, Link};

/// How many devices' tables [`Scope::Next`] reads.
const DEVICES_AT_A_TIME: usize = 256;
/// It stops sooner once it has read this much, so that large tables do not hold up a request.
const BYTES_AT_A_TIME: usize = 4 << 20;

#[derive(Default)]
pub struct Bpf {
    maps: Option<Maps>,
    binder: Option<Program>,
    /// The interfaces that have any of Limen's programs, by index.
    ports: BTreeMap<u32, ObservedPort>,
    devices: BTreeMap<Mac, Observed>,
    /// The last device that [`Scope::Next`] read.
    cursor: Mac,
    variants: HashMap<Mac, Variant>,
    owners: Owners,
    /// The last look at the kernel succeeded. Otherwise there may be more in it than is known here.
    is_observed: bool,
}

struct ObservedPort {
    link: Link,
    ingress: Vec<Hook>,
    egress: Vec<Hook>,
    /// Its programs are this build's.
    is_current: bool,
    entry: Option<layout::Port>,
}

impl ObservedPort {
    fn has_hooks_for(&self, port: &Port) -> bool {
        let wanted = port.hook.and_then(|hook| hook.available(&self.link).ok());
        let is_wanted = matches!(self.ingress[..], [hook] if wanted.is_none_or(|wanted| wanted == hook));
        is_wanted && self.egress.len() == 1 && self.is_current
    }

    fn has_entry_for(&self, port: &Port) -> bool {
        self.entry.is_some_and(|entry| entry == updated(entry, port))
    }
}

/// A port's entry as `port` says, with its counters.
fn updated(entry: layout::Port, port: &Port) -> layout::Port {
    let flags = PORT_GUARDS_ADDRESSES | if port.has_local_servers { PORT_LOCAL_SERVERS } else { 0 };
    layout::Port { closed: port.is_closed.into(), flags, servers: port.dhcp_servers, ..entry }
}

/// The numbers of the names in a device's tables, and the numbers that its bindings and its memory hold.
fn numbering(maps: &Maps, mac: Mac) -> Result<(Names, BTreeSet<u16>)> {
    let Some(installed) = maps.installed(mac)? else { return Ok(Default::default()) };
    let bindings = maps.bindings(&installed.header)?;
    let mut bound: BTreeSet<_> = bindings.iter().flat_map(|cell| cell.names.held()).collect();
    if let Some(memory) = Memory::of(maps, installed.device.store)? {
        bound.extend(memory.held_names()?);
    }
    Ok((installed.record.names, bound))
}

impl Bpf {
    fn maps(&mut self) -> Result<&mut Maps> {
        let maps = match self.maps.take() {
            Some(maps) => maps,
            None => Maps::create(false)?,
        };
        Ok(self.maps.insert(maps))
    }

    fn observe_ports(&mut self) -> Result<()> {
        let mut ports = BTreeMap::new();
        for link in topology::links()? {
            let attachments = hooks::attachments(&link)?;
            let Some(first) = attachments.first() else { continue };
            // Maps that were made only for a probe give way to those in use.
            if self.maps.is_none() || (self.ports.is_empty() && ports.is_empty() && self.devices.is_empty()) {
                self.adopt_maps(&first.program)?;
            }
            let maps = self.maps()?;
            let entry = maps.ports.get(&link.index)?;
            let mut port = ObservedPort { link, ingress: Vec::new(), egress: Vec::new(), is_current: true, entry };
            for found in attachments {
                port.is_current &= maps.recognise(found.role, &found.program)?;
                if found.role == Role::Egress { &mut port.egress } else { &mut port.ingress }.push(found.hook);
            }
            ports.insert(port.link.index, port);
        }
        self.ports = ports;
        Ok(())
    }

    fn adopt_maps(&mut self, attached: &Program) -> Result<()> {
        let found = Maps::of(attached)?;
        if self.maps.as_ref().is_none_or(|own| own.state.raw.id != found.state.raw.id) {
            *self = Self { maps: Some(found), ..Self::default() };
        }
        Ok(())
    }

    fn observe_devices(&mut self, scope: Scope<'_>) -> Result<()> {
        let Some(maps) = &self.maps else { return Ok(()) };
        let present: BTreeSet<_> = maps.devices.keys()?.into_iter().map(Mac).collect();
        self.devices.retain(|mac, _| present.contains(mac));
        let mut chosen: BTreeSet<_> = present.iter().filter(|mac| !self.devices.contains_key(mac)).copied().collect();
        match scope {
            Scope::All => chosen.extend(&present),
            Scope::Devices(devices) => chosen.extend(devices.iter().filter(|mac| present.contains(mac))),
            Scope::Next => {}
        }
        // Gives how many bytes it has read.
        let mut observe = |mac| {
            let installed = maps.installed(mac)?;
            let observed = match &installed {
                Some(installed) if maps.has_bindings(installed)? && maps.has_memory(installed)? => installed.observed(),
                _ => Observed::Damaged,
            };
            self.devices.insert(mac, observed);
            self.variants.remove(&mac);
            Ok::<_, Error>(installed.map_or(0, |installed| size_of_val(&installed.cells[..])))
        };
        for &mac in &chosen {
            observe(mac)?;
        }
        if matches!(scope, Scope::Next) {
            let mut bytes = 0;
            let in_turn = present.range(Mac(self.cursor.0 + 1)..).chain(present.range(..=self.cursor));
            for &mac in in_turn.take(DEVICES_AT_A_TIME) {
                bytes += observe(mac)?;
                chosen.insert(mac);
                self.cursor = mac;
                if bytes > BYTES_AT_A_TIME {
                    break;
                }
            }
        }
        self.owners.doubt(|mac| chosen.contains(&mac) || !present.contains(&mac));
        Ok(())
    }

    fn sync_devices(&mut self, changes: &Changes) -> Result<()> {
        if !changes.lift.is_empty() {
            self.maps()?.evict(&changes.lift)?;
        }
        for mac in &changes.lift {
            self.devices.remove(mac);
            self.variants.remove(mac);
        }
        let mut updates = Vec::new();
        for (mac, compiled) in &changes.install {
            let Output::Tables(tables) = &compiled.output else {
                return Err(Error::machine("netfilter's rules were compiled for BPF"));
            };
            updates.push(Update { mac: *mac, tables, identity: Some(compiled.identity) });
            self.variants.remove(mac);
        }
        let told = match self.maps()?.install(&updates) {
            Ok(told) => told,
            Err(error) => {
                let touched: Vec<_> = updates.iter().map(|update| update.mac).collect();
                return self.observe_devices(Scope::Devices(&touched)).and(Err(error));
            }
        };
        self.devices.extend(changes.install.iter().map(|(mac, compiled)| (*mac, Observed::Intact(compiled.identity))));
        self.tell(&told)
    }

    fn tell(&mut self, told: &[Told]) -> Result<()> {
        let Some(maps) = self.maps.as_ref().filter(|_| !self.devices.is_empty() && !told.is_empty()) else {
            return Ok(());
        };
        let program = match self.binder.take() {
            Some(program) => program,
            None => maps.load_binder()?,
        };
        let program = self.binder.insert(program);
        told.iter().try_for_each(|told| binder::bind(program, told))
    }

    /// New programs can run on old tables, but not the other way round. So they go in first.
    fn upgrade_programs(&mut self) -> Result<()> {
        let outdated: Vec<_> =
            self.ports.values().filter(|port| !port.is_current).map(|port| port.link.clone()).collect();
        if outdated.is_empty() {
            return Ok(());
        }
        let maps = self.maps()?;
        let outcome = outdated.iter().try_for_each(|link| hooks::ensure(maps, link, None));
        self.observe_ports().and(outcome)
    }

    /// A port's entry goes in before its programs, so it is closed from its first frame. One that fails stops no other.
    fn sync_ports(&mut self, target: &Target, keeps_ports: bool) -> Result<()> {
        let mut wrong = Vec::new();
        for (&index, port) in &target.ports {
            let observed = self.ports.get(&index);
            let stays_closed =
                keeps_ports && observed.and_then(|found| found.entry).is_some_and(|entry| entry.closed != 0);
            let port = Port { is_closed: port.is_closed || stays_closed, ..port.clone() };
            if observed.is_none_or(|found| !found.has_hooks_for(&port) || !found.has_entry_for(&port)) {
                wrong.push((index, port));
            }
        }
        let extra: Vec<_> =
            self.ports.keys().filter(|index| !keeps_ports && !target.ports.contains_key(index)).copied().collect();
        if wrong.is_empty() && extra.is_empty() {
            return Ok(());
        }
        let mut outcome = Ok(());
        for link in topology::links()? {
            if let Some((_, port)) = wrong.iter().find(|(index, _)| *index == link.index) {
                outcome = outcome.and(self.attach(&link, port));
            } else if extra.contains(&link.index) {
                outcome = outcome.and(self.release(&link));
            }
        }
        self.observe_ports().and(outcome)
    }

    fn attach(&mut self, link: &Link, port: &Port) -> Result<()> {
        // An entry without programs is left from an interface that had this index before.
        let is_new = !self.ports.contains_key(&link.index);
        let maps = self.maps()?;
        let entry = maps.ports.get(&link.index)?.filter(|_| !is_new).unwrap_or_else(layout::Port::zeroed);
        maps.ports.set(&link.index, &updated(entry, port))?;
        hooks::ensure(maps, link, port.hook)
    }

    fn release(&mut self, link: &Link) -> Result<()> {
        for attachment in hooks::attachments(link)? {
            hooks::detach(link, &attachment)?;
        }
        Ok(self.maps()?.ports.remove(&link.index)?)
    }
}

impl Backend for Bpf {
    fn probe(&mut self) -> Result<()> {
        self.observe(Scope::Devices(&[]))?;
        self.maps()?.load(&[Role::Ingress, Role::Egress])
    }

    fn observe(&mut self, scope: Scope<'_>) -> Result<()> {
        let outcome = self.observe_ports().and_then(|()| self.observe_devices(scope));
        self.is_observed = outcome.is_ok();
        outcome
    }

    fn observed(&self, mac: Mac) -> Observed {
        self.devices.get(&mac).copied().unwrap_or(Observed::Missing)
    }

    fn devices(&self) -> Vec<Mac> {
        self.devices.keys().copied().collect()
    }

    fn is_empty(&self) -> bool {
        self.ports.is_empty() && self.devices.is_empty()
    }

    fn unfiltered(&self, target: &Target) -> Vec<String> {
        let is_filtered = |index, port: &Port| {
            self.ports.get(index).is_some_and(|found| {
                let is_closed = found.entry.is_some_and(|entry| entry.closed != 0);
                !found.ingress.is_empty() && !found.egress.is_empty() && (is_closed || !port.is_closed)
            })
        };
        target
            .ports
            .iter()
            .filter(|(index, port)| !is_filtered(index, port))
            .map(|(_, port)| port.name.clone())
            .collect()
    }

    fn variant(&mut self, mac: Mac, _: &Target) -> Result<Variant> {
        let Some(maps) = self.maps.as_ref().filter(|_| self.devices.contains_key(&mac)) else {
            return Ok(Variant::fresh());
        };
        if let Some(known) = self.variants.get(&mac) {
            return Ok(known.clone());
        }
        let (names, bound) = numbering(maps, mac)?;
        Ok(self.variants.entry(mac).or_insert(Variant::Tables { names, bound }).clone())
    }

    fn sync(&mut self, target: &Target, changes: &Changes) -> Result<()> {
        if !self.is_observed {
            // The changes were worked out from too little. The next sync has the whole picture.
            self.observe(Scope::All)?;
            return Err(Error::machine("the datapath could not be read"));
        }
        if target.devices.is_empty() && target.ports.is_empty() && !changes.keeps_ports {
            // With their last program, the maps go too.
            self.sync_ports(target, false)?;
            *self = Self { is_observed: true, ..Self::default() };
            return Ok(());
        }
        // A port that is closed must be so even if some device's tables could not be installed.
        let installed = self.upgrade_programs().and_then(|()| self.sync_devices(changes));
        let told = self.maps.as_ref().map_or(Ok(()), |maps| self.owners.sync(maps, target));
        installed.and(told).and(self.sync_ports(target, changes.keeps_ports))
    }

    fn bind(&mut self, lookups: &[Lookup]) -> Result<()> {
        self.tell(&lookups.iter().map(Told::from).collect::<Vec<_>>())
    }

    fn lessee(&self, address: IpAddr) -> Option<Mac> {
        owners::lessee(self.maps.as_ref()?, address)
    }

    fn status(&self, devices: &[Mac], status: &mut KernelStatus) -> Result<()> {
        status.interfaces.extend(self.ports.values().map(|port| InterfaceStatus {
            name: port.link.name.clone(),
            ingress: port.ingress.first().copied(),
            egress: port.egress.first().copied(),
            closed: port.entry.is_some_and(|entry| entry.closed != 0),
            refused: port.entry.map_or(0, |entry| entry.refused),
        }));
        self.maps.as_ref().map_or(Ok(()), |maps| status::add_devices(maps, devices, status))
    }
}
