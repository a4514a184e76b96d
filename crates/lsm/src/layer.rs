//! One policy's programs, once they are in force.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use limen_error::{Result, cannot};
use limen_linux::bpf::{self, Map, RawMap};
use limen_peripherals::Rules;
use limen_peripherals::gate::{Attached, Disk};
use limen_peripherals::kernel::Tally;
use rustix::time::{ClockId, clock_gettime};

use crate::maps::{Counters, DeviceFacts, Maps, UNTOUCHED, device_number};
use crate::{failed, pins};

pub(crate) const POLICIES: &str = "policies";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Layer {
    pub name: String,
}

pub struct Device<'a> {
    pub attached: &'a Attached,
    /// The policy has been overruled for it.
    pub is_exempt: bool,
}

impl Layer {
    pub fn all() -> BTreeSet<Self> {
        pins::names_in(&pins::path(POLICIES)).into_iter().map(|name| Self { name }).collect()
    }

    /// That of its policy.
    pub fn digest(&self) -> &str {
        self.name.split('-').next().unwrap_or_default()
    }

    pub(crate) fn directory(&self) -> PathBuf {
        pins::path(POLICIES).join(&self.name)
    }

    pub(crate) fn maps(&self) -> Result<Maps> {
        Maps::find(|name| RawMap::pinned(&self.directory().join(name))).map_err(failed)
    }

    /// False if a map is gone, or if there was no room to note some node.
    pub(crate) fn knows_every_node(&self) -> bool {
        self.maps().is_ok_and(|maps| matches!(maps.counters.get(&0), Ok(Some(Counters { lost: 0, .. }))))
    }

    /// A tally for each rule, and then one for the default.
    pub fn tallies(&self) -> Result<Vec<Tally>> {
        let all = self.maps()?.tallies.values().map_err(failed)?;
        Ok(all.iter().map(|tally| Tally { events: tally.events, bytes: 0, dropped: tally.dropped }).collect())
    }

    /// Tells the programs of all the USB devices. Until then a new one can neither be opened nor written.
    pub fn publish(&self, rules: &Rules, devices: &[Device<'_>], is_locked: bool) -> Result<()> {
        publish(&self.maps()?, rules, devices, is_locked).map_err(failed)
    }

    /// Names all the disks that have been marked read-only. Until then one that takes no write cannot be mounted.
    pub fn note_marked(&self, disks: &[Disk]) -> Result<()> {
        let entries = disks.iter().filter_map(Disk::number).map(|number| (device_number(number), 1));
        replace(&self.maps()?.marked, entries).map_err(failed)
    }

    pub fn remove(self) -> Result<()> {
        fs::remove_dir_all(self.directory()).map_err(cannot("remove a policy's programs"))
    }
}

pub(crate) fn publish(maps: &Maps, rules: &Rules, devices: &[Device<'_>], is_locked: bool) -> bpf::Result<()> {
    let now = Duration::try_from(clock_gettime(ClockId::Monotonic)).unwrap_or_default();
    let describe = |&Device { attached, is_exempt }: &Device<'_>| {
        let facts = rules.facts_of(attached, is_locked);
        let on_usbfs = facts.on_usbfs.filter(|_| !is_exempt);
        let value = DeviceFacts {
            connected: now.saturating_sub(attached.age()).as_nanos() as u64,
            on_writing: facts.on_writing.filter(|_| !is_exempt).unwrap_or(UNTOUCHED),
            on_usbfs: on_usbfs.map_or(UNTOUCHED, |(_, verdict)| verdict),
            usbfs_kind: on_usbfs.map_or(0, |(kind, _)| kind as u16),
            is_exempt: is_exempt.into(),
            record: facts.record.bytes().try_into().expect("a record has one size"),
        };
        Some((device_number(attached.node_number()?), value))
    };
    replace(&maps.devices, devices.iter().filter_map(describe))
}

fn replace<V: bytemuck::Pod>(map: &Map<u32, V>, entries: impl Iterator<Item = (u32, V)>) -> bpf::Result<()> {
    let mut stale: BTreeSet<_> = map.keys()?.into_iter().collect();
    for (key, value) in entries {
        map.set(&key, &value)?;
        stale.remove(&key);
    }
    stale.iter().try_for_each(|key| map.remove(key))
}
