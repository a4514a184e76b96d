//! Puts devices' tables in, and takes them out. Replacing one entry of `stores` is the swap.

use std::collections::{HashMap, HashSet, VecDeque};
use std::os::fd::{AsFd, AsRawFd};
use std::sync::Arc;

use bytemuck::{Zeroable, cast, cast_mut};

use super::datapath::Datapath;
use super::record::{Installed, Record};
use super::store::Store;
use super::{Error, Result, now};
use crate::layout::*;
use crate::model::bindings::Bindings;
use crate::tables::{self, Names, Workshop};
use crate::{Confinement, Mac};

/// How many devices go in at a time. Each holds two descriptors open until then.
const BATCH: usize = 256;

/// A device's new tables, ready but for where they go.
pub struct Prepared {
    mac: Mac,
    cells: Arc<Vec<Cell>>,
    confinement: Arc<Confinement>,
}

/// What a device is to have.
pub struct Order {
    pub mac: Mac,
    pub confinement: Arc<Confinement>,
    pub interfaces: Vec<String>,
}

/// Compiles everything, so that a refusal comes before any change. Devices that are alike share the work.
pub fn prepare(datapath: Option<&Datapath>, orders: Vec<Order>) -> Result<Vec<Prepared>> {
    let mut jobs = indexmap::IndexMap::new();
    let mut chosen = Vec::new();
    for order in &orders {
        let names = match datapath.map(|datapath| datapath.installed(order.mac)).transpose()?.flatten().zip(datapath) {
            Some((old, datapath)) => old.record.names.renewed(&order.confinement, &datapath.bindings(&old.header)?),
            None => Names::default().renewed(&order.confinement, &[]),
        };
        chosen.push(jobs.insert_full((Arc::as_ptr(&order.confinement).addr(), &order.interfaces, names), order).0);
    }
    let jobs: Vec<_> = jobs.iter().map(|((_, _, names), order)| (*order, names)).collect();
    let built: Vec<_> = crate::in_parallel(&jobs, |workshop, (order, names)| build(workshop, order, names))
        .into_iter()
        .collect::<Result<_>>()?;
    let prepared = |(order, job): (&Order, usize)| Prepared {
        mac: order.mac,
        cells: built[job].clone(),
        confinement: order.confinement.clone(),
    };
    Ok(orders.iter().zip(chosen).map(prepared).collect())
}

fn build(workshop: &mut Workshop, order: &Order, names: &Names) -> Result<Arc<Vec<Cell>>> {
    let mut cells = tables::compile(workshop, &order.confinement, names)?;
    let record = Record::new(&order.confinement, order.interfaces.clone(), names.clone());
    let json = serde_json::to_vec(&record).expect("a record is plain data");
    let start = cells.len() as u32;
    let header: &mut Header = cast_mut(&mut cells[CELL_HEADER]);
    (header.record, header.record_bytes) = (start, json.len() as u32);
    cells.extend(bytemuck::pod_collect_to_vec::<u8, Cell>(&json));
    Ok(Arc::new(cells))
}

struct Staged {
    /// With their places, the tables last.
    stores: Vec<(u32, Store)>,
    outgrown: Option<Outgrown>,
}

/// A table of bindings that was outgrown, and what its successor began with.
struct Outgrown {
    old: Header,
    new: Header,
    copied: Vec<Binding>,
}

impl Datapath {
    pub fn install(&self, devices: &[Prepared]) -> Result<()> {
        let is_new = |device: &Prepared| self.devices.get(&device.mac.0).map(|found| usize::from(found.is_none()));
        let arrivals = devices.iter().map(is_new).sum::<limen_linux::bpf::Result<usize>>()?;
        // Counting every device is slow, so only an order that could overflow half-way pays for it.
        if arrivals > 1 && self.devices.keys()?.len() + arrivals > MAX_DEVICES {
            return Err(too_many());
        }
        devices.chunks(BATCH).try_for_each(|batch| self.install_batch(batch))
    }

    fn install_batch(&self, batch: &[Prepared]) -> Result<()> {
        let mut taken = HashSet::new();
        let place = |device: &Prepared| match self.devices.get(&device.mac.0)? {
            Some(known) => Ok((known.store, false)),
            None => self.free_store(device.mac, &mut taken).map(|store| (store, true)),
        };
        let places: Vec<_> = batch.iter().map(place).collect::<Result<_>>()?;
        let placed: Vec<_> = batch.iter().zip(places).collect();
        let staged = crate::in_parallel(&placed, |(), &(device, (store, _))| self.stage(device, store));
        let staged: Vec<Staged> = staged.into_iter().collect::<Result<_>>()?;
        self.put(staged.iter().flat_map(|staged| &staged.stores).map(|(index, store)| (*index, store)))?;
        for (device, (store, _)) in placed.iter().filter(|(_, (_, is_new))| *is_new) {
            self.devices.set(&device.mac.0, &Device { store: *store, ..Device::zeroed() })?;
        }
        self.retire(&staged.into_iter().filter_map(|staged| staged.outgrown).collect::<Vec<_>>())
    }

    /// Fills a device's new stores, which nothing refers to yet.
    fn stage(&self, device: &Prepared, store: u32) -> Result<Staged> {
        let mut staged = Staged { stores: Vec::new(), outgrown: None };
        let mut cells = (*device.cells).clone();
        let (old, pages) = (self.installed(device.mac)?, Bindings::pages_for(device.confinement.names.len()));
        let generation = old.as_ref().and_then(|old| old.header.generation.checked_add(1)).unwrap_or(1);
        let mut header =
            Header { generation, bindings: store + 1, binding_pages: pages as u32, ..cast(cells[CELL_HEADER]) };
        match &old {
            None => staged.stores.push((header.bindings, Store::new("limen_names", pages)?)),
            Some(old) if old.header.binding_pages >= header.binding_pages => {
                (header.bindings, header.binding_pages) = (old.header.bindings, old.header.binding_pages);
            }
            Some(old) => {
                header.bindings += u32::from(old.header.bindings == header.bindings);
                let (copied, mut larger) = (self.bindings(&old.header)?, Bindings::new(pages, true));
                larger.absorb(&copied, tick(now()));
                staged.stores.push((header.bindings, Store::filled("limen_names", &larger.cells)?));
                staged.outgrown = Some(Outgrown { old: old.header, new: header, copied });
            }
        }
        old.inspect(|old| carry_over(old, &device.confinement, &mut cells));
        cells[CELL_HEADER] = cast(header);
        staged.stores.push((store, Store::filled("limen_tables", &cells)?));
        Ok(staged)
    }

    /// Returns once no packet is using what was there before.
    fn put<'a>(&self, stores: impl Iterator<Item = (u32, &'a Store)>) -> Result<()> {
        let (indices, descriptors): (Vec<_>, Vec<_>) =
            stores.map(|(index, map)| (index, map.map().as_fd().as_raw_fd() as u32)).unzip();
        if indices.is_empty() { Ok(()) } else { Ok(self.stores.set_all(&indices, &descriptors)?) }
    }

    fn vacate(&self, indices: impl Iterator<Item = u32>) -> Result<()> {
        let vacant = Store::vacant()?;
        self.put(indices.map(|index| (index, &vacant)))
    }

    /// Brings over the names that were learned between the copy and the swap.
    fn retire(&self, outgrown: &[Outgrown]) -> Result<()> {
        for table in outgrown {
            let now_there = self.bindings(&table.old)?;
            let late: Vec<_> = now_there
                .into_iter()
                .zip(&table.copied)
                .filter(|(now, then)| now != *then)
                .map(|pair| pair.0)
                .collect();
            let Some(store) = self.store(table.new.bindings)?.filter(|_| !late.is_empty()) else {
                continue;
            };
            let before = self.bindings(&table.new)?;
            let mut merged = Bindings { cells: before.clone(), forgetful: true, lost_until: 0 };
            merged.absorb(&late, tick(now()));
            let pages = (0..).zip(merged.cells.chunks(CELLS_PER_PAGE).zip(before.chunks(CELLS_PER_PAGE)));
            for (page, (cells, _)) in pages.filter(|(_, (merged, before))| merged != before) {
                store.write_page(page, cells)?;
            }
        }
        if outgrown.is_empty() { Ok(()) } else { self.vacate(outgrown.iter().map(|table| table.old.bindings)) }
    }

    fn free_store(&self, mac: Mac, taken: &mut HashSet<u32>) -> Result<u32> {
        let start = (mac.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize;
        for store in (0..MAX_DEVICES).map(|probe| 3 * ((start % MAX_DEVICES + probe) % MAX_DEVICES) as u32) {
            if !taken.contains(&store) && self.store(store)?.is_none() {
                taken.insert(store);
                return Ok(store);
            }
        }
        Err(too_many())
    }

    pub fn evict(&self, macs: &[Mac]) -> Result<()> {
        let mut stores = Vec::new();
        for mac in macs {
            stores.extend(self.devices.get(&mac.0)?.into_iter().flat_map(|device| device.store..device.store + 3));
            self.devices.remove(&mac.0)?;
        }
        self.vacate(stores.into_iter())?;
        let macs: HashSet<_> = macs.iter().map(|mac| mac.0).collect();
        let mut theirs = self.owners.entries()?.into_iter().filter(|(_, owner)| macs.contains(owner));
        Ok(theirs.try_for_each(|(address, _)| self.owners.remove(&address))?)
    }
}

fn too_many() -> Error {
    Error::Request(format!("at most {MAX_DEVICES} devices can be confined"))
}

/// A rule that keeps its name keeps its counters and its place in its windows, so that applying a
/// policy again gives no flood a fresh allowance.
fn carry_over(old: &Installed, confinement: &Confinement, cells: &mut [Cell]) {
    cells[CELL_GUARDS] = old.cells[CELL_GUARDS];
    for (index, (layer, policy)) in confinement.layers.iter().zip(&confinement.effective).enumerate() {
        let Some(former) = old.record.layers.iter().position(|former| former.written.name == layer.name) else {
            continue;
        };
        let mut counted: HashMap<_, VecDeque<_>> = HashMap::new();
        for (name, rule) in old.record.layers[former].rules.iter().map(Some).chain([None]).zip(old.rules(former)) {
            counted.entry(name).or_default().push_back(rule);
        }
        let first = cast::<_, LayerCell>(cells[CELL_LAYERS + index]).rules as usize;
        for (name, at) in policy.rules.iter().map(|rule| rule.name.as_ref()).chain([None]).zip(first..) {
            let Some(before) = counted.get_mut(&name).and_then(VecDeque::pop_front) else {
                continue;
            };
            let RuleCell { flags, limits, .. } = cast(cells[at]);
            cells[at] = cast(RuleCell { flags, limits, ..*before });
            if limits != 0 && before.limits != 0 {
                let used: [Window; 2] = cast(old.cells[before.limits as usize]);
                let windows: &mut [Window; 2] = cast_mut(&mut cells[limits as usize]);
                for (window, used) in windows.iter_mut().zip(used).filter(|(window, used)| window.period == used.period)
                {
                    *window = Window { amount: window.amount, ..used };
                }
            }
        }
    }
}
