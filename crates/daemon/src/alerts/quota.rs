//! How many alerts of each kind are logged for each device.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::Event;
use crate::rate::{Rate, Usage};

const EACH_DEVICE: Rate = Rate { burst: 20, each_hour: 12 };
/// For alerts about no device, and for the devices that find no room in the table.
const SHARED: Rate = Rate { burst: 200, each_hour: 120 };
const MAX_ENTRIES: usize = 4096;
const PRUNE_INTERVAL: Duration = Duration::from_secs(3600);

#[derive(Default)]
pub struct LogQuota {
    /// By device and kind, with how many were left out since the last that was logged.
    entries: BTreeMap<(Option<String>, String), (Usage, u64)>,
    pruned: Duration,
}

impl LogQuota {
    /// What to log of an alert, if anything.
    pub fn entry_for(&mut self, event: &Event, uptime: Duration) -> Option<Event> {
        if self.entries.len() >= MAX_ENTRIES && uptime >= self.pruned + PRUNE_INTERVAL {
            self.entries.retain(|_, (usage, _)| usage.clear_at > uptime);
            self.pruned = uptime;
        }
        let mut key = (event.device.clone(), event.event.clone());
        if self.entries.len() >= MAX_ENTRIES && !self.entries.contains_key(&key) {
            key.0 = None;
        }
        let rate = if key.0.is_some() { EACH_DEVICE } else { SHARED };
        let (usage, left_out) = self.entries.entry(key).or_default();
        if !usage.allows(rate, 1, uptime) {
            *left_out += 1;
            return None;
        }
        usage.add(rate, 1, uptime);
        let mut entry = event.clone();
        if let count @ 1.. = std::mem::take(left_out) {
            entry.message += &format!(" ({count} more of this kind were not logged)");
            entry.details.insert("left_out".into(), count.into());
        }
        Some(entry)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Level;

    #[test]
    fn a_storm_silences_only_its_own_device_and_kind_and_is_counted() {
        let (mut quota, start) = (LogQuota::default(), Duration::from_secs(10));
        let alert = |device: &str, kind| Event::new(Level::Warning, kind, "").with_device(device);
        assert_eq!((0..1000).filter_map(|_| quota.entry_for(&alert("a", "limit"), start)).count(), 20);
        assert!(quota.entry_for(&alert("a", "scan"), start).is_some());
        assert!(quota.entry_for(&alert("b", "limit"), start).is_some());
        let later = quota.entry_for(&alert("a", "limit"), start + Duration::from_secs(300)).unwrap();
        assert_eq!(later.details["left_out"], 980);

        let made_up = (0..20_000).filter_map(|n| quota.entry_for(&alert(&n.to_string(), "new-device"), start)).count();
        assert!(made_up <= MAX_ENTRIES + 200 && quota.entries.len() <= MAX_ENTRIES + 1);
    }
}
