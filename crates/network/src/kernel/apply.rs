//! Putting policies in force, and lifting them.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs::File;
use std::net::IpAddr;
use std::os::unix::fs::OpenOptionsExt;
use std::sync::Arc;

use bytemuck::Zeroable;
use indexmap::IndexMap;
use limen_linux::bpf::During;

use super::datapath::Datapath;
use super::hooks::{self, Hook};
use super::install::{Order, Prepared, prepare};
use super::interfaces::{Link, Links, neighbours};
use super::record::{Installed, Record};
use super::{Error, InterfaceStatus, Result, now};
use crate::address::{from_ip, to_words};
use crate::layout::{LONGEST_TICKS, Lease, MAX_ADDRESSES, Port, tick};
use crate::{Confinement, Layer, Mac, Site};

/// Held while anything changes. Only root can open it, so nobody else can hold changes up.
const LOCK: &str = "/run/limen-network.lock";

#[derive(Default)]
pub struct Application {
    pub interfaces: Vec<String>,
    pub devices: Vec<(Mac, Arc<Layer>)>,
    /// By default, whichever is fastest for the driver and the kernel.
    pub hook: Option<Hook>,
    /// Whether hosts without a policy are dropped. By default that stays as it was, at first open.
    pub closed: Option<bool>,
    /// These count as the neighbour table does, which learns nothing of a host while it is closed out.
    pub vouched: Vec<(IpAddr, Mac)>,
}

pub struct Applied {
    pub interfaces: Vec<InterfaceStatus>,
    /// The devices that had a policy of this name already.
    pub replaced: HashSet<Mac>,
    /// The devices that now have names which they did not have before.
    pub with_new_names: Vec<Mac>,
}

/// What to lift. Each part that is given narrows it.
#[derive(Default)]
pub struct Removal {
    pub devices: Vec<Mac>,
    pub interfaces: Vec<String>,
    pub name: Option<String>,
}

#[derive(Default)]
pub struct Removed {
    /// Those that lost a policy.
    pub devices: Vec<Mac>,
    pub still_closed: Vec<String>,
}

pub(super) fn lock() -> Result<File> {
    let file = File::options().create(true).append(true).mode(0o600).open(LOCK);
    let locked =
        file.and_then(|file| Ok(rustix::fs::flock(&file, rustix::fs::FlockOperation::LockExclusive).map(|()| file)?));
    Ok(locked.during(&format!("lock {LOCK}"))?)
}

/// Gives each device its policy, in place of the one of the same name. If anything is refused,
/// nothing changes.
pub fn apply(application: &Application) -> Result<Applied> {
    validate(application)?;
    let links = Links::read()?;
    let ports = links.ports(&application.interfaces)?;
    let _lock = lock()?;
    let found = Datapath::find(&links)?;
    let mut applied = Applied { interfaces: Vec::new(), replaced: HashSet::new(), with_new_names: Vec::new() };
    let orders = orders(application, found.as_ref(), &mut applied)?;
    let prepared = prepare(found.as_ref(), orders)?;

    let mut datapath = found.map_or_else(|| Datapath::create(false), Ok)?;
    let mut bare = Vec::new();
    for &port in &ports {
        bare.extend(hooks::attachments(port)?.is_empty().then_some(port));
    }
    if let Err(error) = enforce(&mut datapath, application, &links, &ports, &bare, &prepared) {
        bare.into_iter().try_for_each(|port| release(&datapath, port))?;
        return Err(error);
    }
    // What XDP is attached is part of a link's description, so that is read again.
    for port in Links::read()?.ports(&application.interfaces)? {
        applied.interfaces.extend(InterfaceStatus::read(&datapath, port)?);
    }
    Ok(applied)
}

fn validate(application: &Application) -> Result<()> {
    let mut seen = HashSet::new();
    for (mac, layer) in &application.devices {
        let taken = layer.addresses.iter().find(|address| layer.site.gateways.contains(address));
        let problem = match taken {
            _ if !seen.insert(mac) => "is given twice".into(),
            Some(address) => format!("cannot have {address}, which is the gateway's"),
            None if layer.addresses.len() >= MAX_ADDRESSES => {
                format!("can be given at most {} addresses", MAX_ADDRESSES - 1)
            }
            None => continue,
        };
        return Err(Error::Request(format!("the device {mac} {problem}")));
    }
    Ok(())
}

fn orders(application: &Application, datapath: Option<&Datapath>, applied: &mut Applied) -> Result<Vec<Order>> {
    // Devices with the same policy, and no other, share one confinement.
    let mut distinct = IndexMap::new();
    let mut plans = Vec::new();
    for (mac, layer) in &application.devices {
        let old = datapath.map(|datapath| datapath.installed(*mac)).transpose()?.flatten().map(|old| old.record);
        let is_stacked = old.iter().flat_map(|old| &old.layers).any(|former| former.written.name != layer.name);
        applied.replaced.extend(
            old.iter().flat_map(|old| &old.layers).any(|former| former.written.name == layer.name).then_some(*mac),
        );
        let entry = distinct.entry((Arc::as_ptr(layer).addr(), is_stacked.then_some(*mac)));
        let shared = entry.index();
        entry.or_insert(plans.len());
        plans.push((*mac, layer, old, shared));
    }
    let firsts: Vec<_> = distinct.into_values().map(|first| &plans[first]).collect();
    let confinements = crate::in_parallel(&firsts, |(), (_, layer, old, _)| stacked(layer, old.as_ref()));
    let confinements: Vec<_> = confinements.into_iter().collect::<Result<_>>()?;
    let order = |(mac, _, old, shared): (Mac, _, Option<Record>, usize)| {
        let confinement = confinements[shared].clone();
        let is_new = |name: &Vec<u8>| old.as_ref().is_none_or(|old| old.names.number(name).is_none());
        applied.with_new_names.extend(confinement.names.iter().any(is_new).then_some(mac));
        let mut interfaces =
            [application.interfaces.clone(), old.map(|old| old.interfaces).unwrap_or_default()].concat();
        interfaces.sort();
        interfaces.dedup();
        Order { mac, confinement, interfaces }
    };
    Ok(plans.into_iter().map(order).collect())
}

/// The layer in place of the one of its name, or else after the others.
fn stacked(layer: &Layer, old: Option<&Record>) -> Result<Arc<Confinement>> {
    let former = old.map_or(&[][..], |old| &old.layers);
    let kept = former.iter().filter(|former| former.written.name != layer.name);
    let mut layers: Vec<_> = kept.map(|kept| kept.written.layer()).collect::<Result<_>>()?;
    layers.insert(
        former.iter().position(|former| former.written.name == layer.name).unwrap_or(layers.len()),
        layer.clone(),
    );
    Ok(Arc::new(Confinement::new(layers)?))
}

/// Attaches, then installs, and closes an interface only once its devices are known.
fn enforce(
    datapath: &mut Datapath,
    application: &Application,
    links: &Links,
    ports: &[&Link],
    bare: &[&Link],
    prepared: &[Prepared],
) -> Result<()> {
    // An entry without programs is left from an interface that had this index before.
    bare.iter().try_for_each(|port| datapath.ports.remove(&port.index))?;
    for port in ports {
        hooks::ensure(datapath, port, application.hook)?;
    }
    let site = application.devices.first().map(|(_, layer)| &layer.site);
    seed_owners(datapath, application, &links.routed(&application.interfaces)?, site)?;
    datapath.install(prepared)?;
    for port in ports {
        let old = datapath.ports.get(&port.index)?;
        let mut new = old.unwrap_or_else(Port::zeroed);
        new.closed = application.closed.map_or(new.closed, u32::from);
        new.servers = site.map_or(new.servers, Site::dhcp_servers);
        if old != Some(new) {
            datapath.ports.set(&port.index, &new)?;
        }
    }
    Ok(())
}

/// Tells the datapath who has which address now, so that no device can get in first with another's.
fn seed_owners(datapath: &Datapath, application: &Application, routed: &[u32], site: Option<&Site>) -> Result<()> {
    let reserved = site.map(Site::reserved).unwrap_or_default();
    let mut known = Vec::new();
    for (mac, layer) in &application.devices {
        known.extend(layer.addresses.iter().map(|&address| (address, *mac)));
    }
    let mut arriving: HashMap<Mac, [bool; 2]> = application.devices.iter().map(|(mac, _)| (*mac, [true; 2])).collect();
    for (ip, mac) in known.into_iter().chain(neighbours(routed)?).chain(application.vouched.iter().copied()) {
        let address = to_words(from_ip(ip));
        if datapath.owners.get(&address)?.is_some() {
            continue;
        }
        // One address of each family, which is the room that the map keeps for this.
        let room = arriving.get_mut(&mac).map(|room| std::mem::take(&mut room[usize::from(ip.is_ipv6())]));
        if room == Some(true) && datapath.devices.get(&mac.0)?.is_none() {
            datapath.owners.set(&address, &mac.0)?;
        } else if reserved.contains(from_ip(ip)) && datapath.leases.get(&address)?.is_none() {
            datapath.leases.set(&address, &Lease { mac: mac.0, expires: (tick(now()) + LONGEST_TICKS).into() })?;
        }
    }
    Ok(())
}

fn release(datapath: &Datapath, port: &Link) -> Result<()> {
    hooks::attachments(port)?.iter().try_for_each(|attachment| hooks::detach(port, attachment))?;
    Ok(datapath.ports.remove(&port.index)?)
}

/// Whether the programs are on all of these interfaces' ports, and each of these devices has some policy.
pub(crate) fn is_intact(interfaces: &[String], devices: &BTreeSet<Mac>) -> Result<bool> {
    let links = Links::read()?;
    let Some(datapath) = Datapath::find(&links)? else { return Ok(interfaces.is_empty()) };
    for port in links.ports(interfaces)? {
        if InterfaceStatus::read(&datapath, port)?.is_none_or(|status| status.ingress.and(status.egress).is_none()) {
            return Ok(false);
        }
    }
    let confined = datapath.macs()?;
    Ok(devices.iter().all(|device| confined.binary_search(device).is_ok()))
}

/// The devices that have a policy of this name.
pub(crate) fn holders(name: &str) -> Result<Vec<Mac>> {
    let Some(datapath) = Datapath::find(&Links::read()?)? else { return Ok(Vec::new()) };
    let mut holders = Vec::new();
    for mac in datapath.macs()? {
        let has_it = |found: &Installed| found.record.layers.iter().any(|layer| layer.written.name == name);
        holders.extend(datapath.installed(mac)?.filter(has_it).map(|_| mac));
    }
    Ok(holders)
}

/// Lifts policies.
///
/// Naming no device and no policy also frees the interfaces. Otherwise the programs come off when
/// the last device goes, except from a closed interface, which stays closed.
pub fn remove(removal: &Removal) -> Result<Removed> {
    let _lock = lock()?;
    let links = Links::read()?;
    let nothing = || Error::Request("no such policy is in force; `limen status` lists those that are".into());
    let frees_interfaces = removal.devices.is_empty() && removal.name.is_none();
    let Some(datapath) = Datapath::find(&links)? else {
        return if frees_interfaces { Ok(Removed::default()) } else { Err(nothing()) };
    };
    let (mut touched, mut evicted, mut orders) = (Vec::new(), Vec::new(), Vec::new());
    for mac in if removal.devices.is_empty() { datapath.macs()? } else { removal.devices.clone() } {
        match datapath.installed(mac)?.map(|old| what_remains(mac, &old, removal)).transpose()?.flatten() {
            Some(Some(order)) => orders.push(order),
            Some(None) => evicted.push(mac),
            None if removal.devices.is_empty() => continue,
            None => return Err(nothing()),
        }
        touched.push(mac);
    }
    let named =
        if removal.interfaces.is_empty() { links.0.iter().collect() } else { links.ports(&removal.interfaces)? };
    if touched.is_empty() && !frees_interfaces {
        return Err(nothing());
    }
    datapath.install(&prepare(Some(&datapath), orders)?)?;
    datapath.evict(&evicted)?;
    let is_empty = datapath.devices.key_after(None)?.is_none();
    let mut still_closed = Vec::new();
    for link in &links.0 {
        let is_closed = datapath.ports.get(&link.index)?.is_some_and(|port| port.closed != 0);
        let is_named = frees_interfaces && named.iter().any(|port| port.index == link.index);
        if is_named || (is_empty && !is_closed) {
            release(&datapath, link)?;
        } else if is_closed {
            still_closed.push(link.name.clone());
        }
    }
    Ok(Removed { devices: touched, still_closed })
}

/// `None` if the removal is not about this device, and else what the device keeps, if anything.
fn what_remains(mac: Mac, old: &Installed, removal: &Removal) -> Result<Option<Option<Order>>> {
    let (mut interfaces, mut layers) = (old.record.interfaces.clone(), old.record.layers.iter().collect::<Vec<_>>());
    if !removal.interfaces.is_empty() && !interfaces.iter().any(|name| removal.interfaces.contains(name)) {
        return Ok(None);
    }
    match &removal.name {
        Some(name) if layers.iter().all(|layer| layer.written.name != *name) => return Ok(None),
        Some(name) => layers.retain(|layer| layer.written.name != *name),
        // Freeing one interface leaves a device confined on its others.
        None if removal.devices.is_empty() && !removal.interfaces.is_empty() => {
            interfaces.retain(|name| !removal.interfaces.contains(name))
        }
        None => layers.clear(),
    }
    if layers.is_empty() || interfaces.is_empty() {
        return Ok(Some(None));
    }
    let confinement = Confinement::new(layers.into_iter().map(|layer| layer.written.layer()).collect::<Result<_>>()?)?;
    Ok(Some(Some(Order { mac, confinement: Arc::new(confinement), interfaces })))
}
