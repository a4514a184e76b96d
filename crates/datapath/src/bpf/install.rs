//! Puts devices' tables in, and takes them out. Replacing one entry of `stores` is the swap.

use std::collections::{HashMap, HashSet, VecDeque};
use std::os::fd::{AsFd, AsRawFd};

use bytemuck::{Zeroable, cast, cast_mut};
use limen_error::{Error, Result};
use limen_network::Mac;
use limen_network::layout::*;
use limen_network::model::bindings::Bindings;

use super::maps::{Maps, now};
use super::pages::Pages;
use super::record::{Installed, Record, checksum, rule_ranges};
use crate::backend::Identity;
use crate::compile::{Labels, Tables};

/// How many devices go in at a time. Each holds two descriptors open until then.
const BATCH: usize = 256;
/// A device has one place in `stores` for its tables, and two that take turns at holding its bindings.
const PLACES: u32 = 3;

/// What a device is to have.
pub struct Update<'a> {
    pub mac: Mac,
    pub tables: &'a Tables,
    pub identity: Option<Identity>,
}

struct Staged {
    /// With their places, the tables last.
    stores: Vec<(u32, Pages)>,
    outgrown: Option<Outgrown>,
}

/// A table of bindings that was outgrown, and what its successor began with.
struct Outgrown {
    old: Header,
    new: Header,
    copied: Vec<Binding>,
}

impl Maps {
    pub fn install(&self, updates: &[Update<'_>]) -> Result<()> {
        for batch in updates.chunks(BATCH) {
            self.install_batch(batch)?;
        }
        Ok(())
    }

    fn install_batch(&self, batch: &[Update<'_>]) -> Result<()> {
        let mut taken = HashSet::new();
        let mut placed = Vec::new();
        for update in batch {
            let store = match self.devices.get(&update.mac.0)? {
                Some(known) => known.store,
                None => self.free_store(update.mac, &mut taken)?,
            };
            placed.push((update, store));
        }
        let staged = limen_network::in_parallel(&placed, |(), &(update, store)| self.stage(update, store));
        let staged: Vec<Staged> = staged.into_iter().collect::<Result<_>>()?;
        self.put(staged.iter().flat_map(|staged| &staged.stores).map(|(index, store)| (*index, store)))?;
        for (update, store) in placed.into_iter().filter(|(_, store)| taken.contains(store)) {
            self.devices.set(&update.mac.0, &Device { store, ..Device::zeroed() })?;
        }
        self.retire(&staged.into_iter().filter_map(|staged| staged.outgrown).collect::<Vec<_>>())
    }

    /// Fills a device's new stores, which nothing refers to yet.
    fn stage(&self, update: &Update<'_>, store: u32) -> Result<Staged> {
        let Tables { cells, names, own_names, labels } = update.tables;
        if labels.is_empty() || rule_ranges(cells, labels).is_none() {
            return Err(Error::machine(format!("the tables compiled for {} are malformed", update.mac)));
        }
        let record = serde_json::to_vec(&Record::new(update.identity, names.clone(), labels.clone()))
            .expect("a record is plain data");
        let old = self.installed(update.mac)?;
        let pages = Bindings::pages_for(*own_names);
        let mut header = Header {
            generation: old.as_ref().and_then(|old| old.header.generation.checked_add(1)).unwrap_or(1),
            bindings: store + 1,
            binding_pages: pages as u32,
            record: cells.len() as u32,
            record_bytes: record.len() as u32,
            ..cast(cells[CELL_HEADER])
        };
        let mut staged = Staged { stores: Vec::new(), outgrown: None };
        match &old {
            Some(old) if self.has_bindings(old)? && old.header.binding_pages >= header.binding_pages => {
                header.bindings = old.header.bindings;
                header.binding_pages = old.header.binding_pages;
            }
            Some(old) if self.has_bindings(old)? => {
                if old.header.bindings == header.bindings {
                    header.bindings += 1;
                }
                let copied = self.bindings(&old.header)?;
                let mut larger = Bindings::new(pages, true);
                larger.merge(&copied, tick(now()));
                staged.stores.push((header.bindings, Pages::filled("limen_names", &larger.cells)?));
                staged.outgrown = Some(Outgrown { old: old.header, new: header, copied });
            }
            _ => staged.stores.push((header.bindings, Pages::new("limen_names", pages)?)),
        }
        let mut cells = [&cells[..], &bytemuck::pod_collect_to_vec::<u8, Cell>(&record)].concat();
        if let Some(old) = &old {
            carry_over(old, labels, &mut cells);
        }
        cells[CELL_HEADER] = cast(header);
        cast_mut::<_, Header>(&mut cells[CELL_HEADER]).checksum = checksum(&cells, labels);
        staged.stores.push((store, Pages::filled("limen_tables", &cells)?));
        Ok(staged)
    }

    /// Whether the table of bindings that a device's header names is its own, and is there.
    pub fn has_bindings(&self, installed: &Installed) -> Result<bool> {
        let Header { bindings, binding_pages, .. } = installed.header;
        let is_its_own = (1..PLACES).contains(&bindings.wrapping_sub(installed.device.store));
        Ok(is_its_own && self.store(bindings)?.is_some_and(|pages| pages.map().capacity == binding_pages))
    }

    /// Returns once no packet is using what was there before.
    fn put<'a>(&self, stores: impl Iterator<Item = (u32, &'a Pages)>) -> Result<()> {
        let (indices, descriptors): (Vec<_>, Vec<_>) =
            stores.map(|(index, map)| (index, map.map().as_fd().as_raw_fd() as u32)).unzip();
        if indices.is_empty() { Ok(()) } else { Ok(self.stores.set_all(&indices, &descriptors)?) }
    }

    fn vacate(&self, indices: impl Iterator<Item = u32>) -> Result<()> {
        let vacant = Pages::vacant()?;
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
            let mut merged = Bindings { cells: before.clone(), may_evict: true, lost_until: 0 };
            merged.merge(&late, tick(now()));
            let pages = (0..).zip(merged.cells.chunks(CELLS_PER_PAGE).zip(before.chunks(CELLS_PER_PAGE)));
            for (page, (cells, _)) in pages.filter(|(_, (merged, before))| merged != before) {
                store.write_page(page, cells)?;
            }
        }
        if outgrown.is_empty() { Ok(()) } else { self.vacate(outgrown.iter().map(|table| table.old.bindings)) }
    }

    fn free_store(&self, mac: Mac, taken: &mut HashSet<u32>) -> Result<u32> {
        let start = (mac.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize;
        for store in (0..MAX_DEVICES).map(|probe| PLACES * ((start % MAX_DEVICES + probe) % MAX_DEVICES) as u32) {
            if !taken.contains(&store) && self.store(store)?.is_none() {
                taken.insert(store);
                return Ok(store);
            }
        }
        Err(Error::input(format!("at most {MAX_DEVICES} devices can be confined")))
    }

    pub fn evict(&self, macs: &[Mac]) -> Result<()> {
        let mut stores = Vec::new();
        for mac in macs {
            stores.extend(self.devices.get(&mac.0)?.into_iter().flat_map(|device| device.store..device.store + PLACES));
            self.devices.remove(&mac.0)?;
        }
        self.vacate(stores.into_iter())?;
        let macs: HashSet<_> = macs.iter().map(|mac| mac.0).collect();
        for (address, _) in self.owners.entries()?.into_iter().filter(|(_, owner)| macs.contains(owner)) {
            self.owners.remove(&address)?;
        }
        Ok(())
    }
}

/// A rule that keeps its name keeps its counters and its place in its windows, so that applying a
/// policy again gives no flood a fresh allowance.
fn carry_over(old: &Installed, layers: &[Labels], cells: &mut [Cell]) {
    cells[CELL_GUARDS] = old.cells[CELL_GUARDS];
    for (index, layer) in layers.iter().enumerate() {
        let Some(former) = old.record.layers.iter().position(|former| former.name == layer.name) else {
            continue;
        };
        let mut counted: HashMap<_, VecDeque<_>> = HashMap::new();
        for (name, rule) in old.record.layers[former].rules.iter().map(Some).chain([None]).zip(old.rules(former)) {
            counted.entry(name).or_default().push_back(rule);
        }
        let first = cast::<_, LayerCell>(cells[CELL_LAYERS + index]).rules as usize;
        for (name, at) in layer.rules.iter().map(Some).chain([None]).zip(first..) {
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
