//! Puts devices' tables in, and takes them out. Replacing one entry of `stores` is the swap.

use std::collections::{HashMap, HashSet, VecDeque};
use std::os::fd::{AsFd, AsRawFd};

use bytemuck::{Zeroable, cast, cast_mut};
use limen_error::{Error, Result};
use limen_linux::bpf::Map;
use limen_network::Mac;
use limen_network::address::from_ip;
use limen_network::layout::*;
use limen_network::limits;
use limen_network::model::bindings::Bindings;

use super::binder::{self, Told};
use super::maps::{Maps, PLACES};
use super::memory::Memory;
use super::pages::Pages;
use super::record::{Installed, Record, checksum, openings_at, rule_ranges};
use crate::backend::Identity;
use crate::compile::{Labels, Tables};

/// How many devices go in at a time. Each holds three descriptors open until then.
const BATCH: usize = 256;

/// What a device is to have.
pub struct Update<'a> {
    pub mac: Mac,
    pub tables: &'a Tables,
    pub identity: Option<Identity>,
}

struct Staged {
    /// With their places, the tables last.
    stores: Vec<(u32, Pages)>,
    /// With its place, if the device needs one and has none.
    memory: Option<(u32, Pages)>,
    outgrown: Option<Outgrown>,
    told: Vec<Told>,
}

/// A table of bindings that was outgrown, and what its successor began with.
struct Outgrown {
    old: Header,
    new: Header,
    copied: Vec<Binding>,
}

impl Maps {
    /// Returns the answers that the new tables should be told of.
    pub fn install(&self, updates: &[Update<'_>]) -> Result<Vec<Told>> {
        let mut told = Vec::new();
        for batch in updates.chunks(BATCH) {
            told.extend(self.install_batch(batch)?);
        }
        Ok(told)
    }

    fn install_batch(&self, batch: &[Update<'_>]) -> Result<Vec<Told>> {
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
        let put_memories = || put(&self.memories, staged.iter().flat_map(|staged| &staged.memory));
        let put_stores = || put(&self.stores, staged.iter().flat_map(|staged| &staged.stores));
        // Each waits for a grace period. They can share one unless a packet could meet the tables without the memory.
        if taken.len() == batch.len() {
            std::thread::scope(|scope| {
                let memories = scope.spawn(put_memories);
                put_stores().and(memories.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            })?;
        } else {
            put_memories().and_then(|()| put_stores())?;
        }
        for (update, store) in placed.into_iter().filter(|(_, store)| taken.contains(store)) {
            self.devices.set(&update.mac.0, &Device { store, ..Device::zeroed() })?;
        }
        self.retire(&staged.iter().filter_map(|staged| staged.outgrown.as_ref()).collect::<Vec<_>>())?;
        Ok(staged.into_iter().flat_map(|staged| staged.told).collect())
    }

    /// Fills a device's new stores, which nothing refers to yet.
    fn stage(&self, update: &Update<'_>, store: u32) -> Result<Staged> {
        let Tables { cells, names, binding_pages: pages, resolver, labels } = update.tables;
        if labels.is_empty() || rule_ranges(cells, labels).is_none() {
            return Err(Error::machine(format!("the tables compiled for {} are malformed", update.mac)));
        }
        let record = serde_json::to_vec(&Record::new(update.identity, names.clone(), labels.clone()))
            .expect("a record is plain data");
        let old = self.installed(update.mac)?;
        let pages = *pages;
        let mut header = Header {
            generation: old.as_ref().and_then(|old| old.header.generation.checked_add(1)).unwrap_or(1),
            bindings: store + 1,
            binding_pages: pages as u32,
            record: cells.len() as u32,
            record_bytes: record.len() as u32,
            owner: owner(update.mac),
            ..cast(cells[CELL_HEADER])
        };
        let mut staged = Staged { stores: Vec::new(), memory: None, outgrown: None, told: Vec::new() };
        // Without the old tables, the generations and the numbers of names in an old memory would be misread.
        match &old {
            Some(old) if old.header.flags & HEADER_REMEMBERS != 0 && self.has_memory(old)? => {
                header.flags |= HEADER_REMEMBERS;
                if let Some(server) = resolver.filter(|_| *names != old.record.names) {
                    staged.told = binder::to_bind_again(self, update.mac, old, names, from_ip(server))?;
                }
            }
            _ if header.flags & HEADER_REMEMBERS == 0 => {}
            _ => staged.memory = Some((store / PLACES, Pages::new("limen_memory", MEMORY_PAGES)?)),
        }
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
                let mut larger = Bindings::new(pages);
                larger.merge(&copied);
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

    /// Whether a device has the memory that its header says it has.
    pub fn has_memory(&self, installed: &Installed) -> Result<bool> {
        Ok(installed.header.flags & HEADER_REMEMBERS == 0 || Memory::of(self, installed.device.store)?.is_some())
    }

    /// Brings over the names that were learned between the copy and the swap.
    fn retire(&self, outgrown: &[&Outgrown]) -> Result<()> {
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
            let mut merged = Bindings::with(before.clone());
            merged.merge(&late);
            let pages = (0..).zip(merged.cells.chunks(CELLS_PER_PAGE).zip(before.chunks(CELLS_PER_PAGE)));
            for (page, (cells, _)) in pages.filter(|(_, (merged, before))| merged != before) {
                store.write_page(page, cells)?;
            }
        }
        vacate(&self.stores, &outgrown.iter().map(|table| table.old.bindings).collect::<Vec<_>>())
    }

    /// The datapath looks for a device's tables in the first of these places, so any that a crash left there are reused.
    fn free_store(&self, mac: Mac, taken: &mut HashSet<u32>) -> Result<u32> {
        let start = (mac.0.wrapping_mul(GOLDEN) >> 32) as usize;
        for store in (0..MAX_DEVICES).map(|probe| PLACES * ((start % MAX_DEVICES + probe) % MAX_DEVICES) as u32) {
            let header = self.store(store)?.map(|tables| tables.read_page::<Header>(0, 0)).transpose()?;
            if header.is_none_or(|header| header.first().is_some_and(|header| header.owner == owner(mac)))
                && taken.insert(store)
            {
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
        vacate(&self.stores, &stores)?;
        vacate(
            &self.memories,
            &stores.iter().step_by(PLACES as usize).map(|store| store / PLACES).collect::<Vec<_>>(),
        )?;
        let macs: HashSet<_> = macs.iter().map(|mac| mac.0).collect();
        for (address, _) in self.owners.entries()?.into_iter().filter(|(_, owner)| macs.contains(owner)) {
            self.owners.remove(&address)?;
        }
        Ok(())
    }
}

fn owner(mac: Mac) -> u64 {
    mac.0 | u64::from(OWNER_MARK) << 32
}

/// Returns once no packet is using what was there before.
fn put<'a>(arrays: &Map<u32, u32>, placed: impl Iterator<Item = &'a (u32, Pages)>) -> Result<()> {
    let (indices, descriptors): (Vec<_>, Vec<_>) = placed.map(|(index, pages)| (*index, descriptor(pages))).unzip();
    if indices.is_empty() { Ok(()) } else { Ok(arrays.set_all(&indices, &descriptors)?) }
}

fn vacate(arrays: &Map<u32, u32>, indices: &[u32]) -> Result<()> {
    if indices.is_empty() {
        return Ok(());
    }
    let vacant = Pages::vacant()?;
    Ok(arrays.set_all(indices, &vec![descriptor(&vacant); indices.len()])?)
}

fn descriptor(pages: &Pages) -> u32 {
    pages.map().as_fd().as_raw_fd() as u32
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
            let RuleCell { flags, limits, openings, .. } = cast(cells[at]);
            cells[at] = cast(RuleCell { flags, limits, openings, ..*before });
            if limits != 0 && before.limits != 0 {
                limits::carry_over(cast_mut(&mut cells[limits as usize]), cast(old.cells[before.limits as usize]));
            }
            if let (Some(mut new), Some(old)) = (openings_at(cells, openings), openings_at(&old.cells, before.openings))
            {
                new.carry_over(&old);
                let carried = new.cells();
                cells[openings as usize..][..carried.len()].copy_from_slice(&carried);
            }
        }
    }
}
