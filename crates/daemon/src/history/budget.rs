//! How much each device may add to the history, in bytes of JSON.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::rate::{Rate, Usage};
use crate::{Event, Level};

/// For each kind of event of each device, so that a storm of flows hides no decision.
const EACH_KIND: Rate = Rate { burst: 128 << 10, each_hour: 40 << 10 };
/// For all new devices together. Addresses can be made up, and those must not use up the budget of the real ones.
const NEW_DEVICES: Rate = Rate { burst: 2 << 20, each_hour: 128 << 10 };
const OTHER_DEVICES: Rate = Rate { burst: 4 << 20, each_hour: 2 << 20 };
const NEW_FOR: Duration = Duration::from_secs(600);
const FORGOTTEN_AFTER: Duration = Duration::from_secs(86_400);
const MAX_DEVICES: usize = 4096;

#[derive(Default)]
pub struct Budget {
    /// Events about no device count as those of the device "".
    devices: BTreeMap<String, Share>,
    new_devices: Usage,
    other_devices: Usage,
    /// Events that were left out through no fault of their device.
    lost: u64,
}

struct Share {
    first_seen: Duration,
    kinds: Vec<(String, Usage)>,
    left_out: u64,
}

impl Budget {
    /// Whether to keep an event. One that is not kept is counted.
    pub fn admit(&mut self, device: &str, kind: &str, bytes: u64, uptime: Duration) -> bool {
        let is_new = self.devices.get(device).is_none_or(|share| uptime < share.first_seen + NEW_FOR);
        let mut exempt = Usage::default();
        let (pool, rate) = match (device, is_new) {
            ("", _) => (&mut exempt, OTHER_DEVICES),
            (_, true) => (&mut self.new_devices, NEW_DEVICES),
            (_, false) => (&mut self.other_devices, OTHER_DEVICES),
        };
        if !pool.allows(rate, bytes, uptime) {
            self.lost += 1;
            return false;
        }
        if !self.devices.contains_key(device) && (self.devices.len() < MAX_DEVICES || device.is_empty()) {
            self.devices.insert(device.into(), Share { first_seen: uptime, kinds: Vec::new(), left_out: 0 });
        }
        let is_admitted = self.devices.get_mut(device).is_none_or(|share| share.admit(kind, bytes, uptime));
        if is_admitted {
            pool.add(rate, bytes, uptime);
        }
        is_admitted
    }

    pub fn count_lost(&mut self, events: u64) {
        self.lost += events;
    }

    pub fn forget(&mut self, device: &str) {
        self.devices.remove(device);
    }

    pub fn forget_left_out(&mut self, device: &str) {
        if let Some(share) = self.devices.get_mut(device) {
            share.left_out = 0;
        }
    }

    /// Events that say what was left out since the last call. It also forgets the devices that have long been silent.
    pub fn take_left_out(&mut self, uptime: Duration) -> Vec<Event> {
        let mut events = Vec::new();
        for (device, share) in &mut self.devices {
            match std::mem::take(&mut share.left_out) {
                0 => {}
                count if device.is_empty() => self.lost += count,
                count => events.push(left_out(count).with_device(device)),
            }
        }
        if self.lost > 0 {
            events.push(left_out(std::mem::take(&mut self.lost)));
        }
        self.devices.retain(|_, share| share.kinds.iter().any(|(_, usage)| uptime < usage.clear_at + FORGOTTEN_AFTER));
        events
    }
}

impl Share {
    fn admit(&mut self, kind: &str, bytes: u64, uptime: Duration) -> bool {
        let place = self.kinds.iter().position(|(own, _)| own == kind).unwrap_or_else(|| {
            self.kinds.push((kind.into(), Usage::default()));
            self.kinds.len() - 1
        });
        let usage = &mut self.kinds[place].1;
        if !usage.allows(EACH_KIND, bytes, uptime) {
            self.left_out += 1;
            return false;
        }
        usage.add(EACH_KIND, bytes, uptime);
        true
    }
}

fn left_out(count: u64) -> Event {
    let mut event = Event::new(Level::Warning, "left-out", format!("the history had no room for {count} entries"));
    event.details.insert("count".into(), count.into());
    event
}
