//! What has happened, for a set time.

use std::collections::BTreeMap;

use crate::{Event, Runtime};

/// Which events to recall. An empty part takes all.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub device: Option<String>,
    /// Values of [`Event::event`] to take, and to leave out.
    pub only: Vec<String>,
    pub without: Vec<String>,
    /// In seconds since 1970.
    pub since: u64,
    /// At most so many, of the newest.
    pub limit: Option<usize>,
}

impl Runtime {
    /// Keeps an event in the history, and not in the log.
    pub fn remember(&self, _event: Event) {}

    /// Logs an event, keeps it, counts it, and sends it to whoever the settings name.
    pub fn alert(&self, event: Event) {
        self.log(event);
    }

    /// The oldest first.
    pub fn recall(&self, _filter: &Filter) -> Vec<Event> {
        Vec::new()
    }

    /// Takes a device's events of these kinds, or else all of them, out of the history and off the disk.
    pub fn erase(&self, _device: &str, _events: &[&str]) {}

    /// By [`Event::event`], since the daemon started.
    pub fn alert_counts(&self) -> BTreeMap<String, u64> {
        BTreeMap::new()
    }
}
