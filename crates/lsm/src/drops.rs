//! What the layers have dropped. Each keeps its latest drops in an array, so any number of readers can poll.

use std::collections::BTreeMap;
use std::fs;
use std::time::{Duration, SystemTime};

use limen_peripherals::kernel::{Dropped, KINDS, Process, Reason, UsbIdentity};
use limen_peripherals::{Rules, layout};
use rustix::time::{ClockId, clock_gettime};

use crate::Layer;
use crate::maps::{self, Maps, split_number};

/// A reader's place in each layer's drops.
#[derive(Default)]
pub struct Drops(BTreeMap<u32, u32>);

impl Drops {
    /// Returns the drops that this reader has not had yet, of the layer of the policy with these rules and this name.
    pub fn take(&mut self, layer: &Layer, rules: &Rules, name: &str) -> Vec<Dropped> {
        let Ok(maps) = layer.maps() else { return Vec::new() };
        let seen = self.0.entry(maps.drops.raw.id).or_default();
        let mut all = maps.drops.values().unwrap_or_default();
        all.retain(|drop| drop.sequence > *seen);
        all.sort_by_key(|drop| drop.sequence);
        let describe = |drop: &maps::Drop| {
            let lost = drop.sequence - std::mem::replace(seen, drop.sequence) - 1;
            Some(Dropped { layer: name.into(), lost, ..describe(drop, &maps, rules)? })
        };
        all.iter().filter_map(describe).collect()
    }
}

fn describe(drop: &maps::Drop, maps: &Maps, rules: &Rules) -> Option<Dropped> {
    let since_boot = Duration::try_from(clock_gettime(ClockId::Boottime)).unwrap_or_default();
    let (major, minor) = split_number(drop.device);
    let path = fs::read_link(format!("/sys/dev/char/{major}:{minor}")).unwrap_or_default();
    let identity = |facts: maps::DeviceFacts| {
        let word =
            |slot: layout::Slot| u16::from_le_bytes([0, 1].map(|byte| facts.record[usize::from(slot.at) + byte]));
        let [vendor, product] = [8, 10].map(|at| word(layout::DEVICE.part(at, 2)));
        UsbIdentity { vendor, product, bus: word(layout::BUS), address: word(layout::ADDRESS) as u8 }
    };
    let comm = String::from_utf8_lossy(drop.comm.split(|&byte| byte == 0).next()?).into_owned();
    Some(Dropped {
        time: SystemTime::now() - since_boot.saturating_sub(Duration::from_nanos(drop.time)),
        layer: String::new(),
        reason: Reason::Policy(rules.cause_of(drop.verdict)?),
        monitor: drop.is_monitored != 0,
        kind: KINDS.into_iter().find(|&kind| kind as u16 == drop.kind)?,
        from_device: false,
        device: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        usb: maps.devices.get(&drop.device).ok().flatten().map(identity),
        peer: None,
        process: Some(Process { pid: drop.pid, uid: drop.uid, comm }),
        length: 0,
        payload: Vec::new(),
        lost: 0,
    })
}
