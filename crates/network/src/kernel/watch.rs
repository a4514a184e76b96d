//! Drops as they happen.

use std::collections::HashMap;
use std::time::{SystemTime, UNIX_EPOCH};

use serde::Serialize;

use super::datapath::Datapath;
use super::interfaces::Links;
use super::{Error, Result, now};
use crate::address::from_words;
use crate::layout::{Event, FROM_DEVICE, MAX_EVENTS};
use crate::{Direction, Flow, Mac, Reason, Verdict};

#[derive(Debug, Serialize)]
pub struct Drop {
    /// Seconds since 1970.
    pub time: f64,
    pub device: Mac,
    pub interface: Option<String>,
    #[serde(flatten)]
    pub flow: Flow,
    pub length: u32,
    pub policy: Option<String>,
    /// `None` for the default.
    pub rule: Option<String>,
    pub reason: Reason,
    /// The packet went through, because its policy only monitors.
    pub monitor: bool,
    /// Drops of this device since its last event that got none of their own.
    pub unreported: u64,
}

/// A policy's name and the names of its rules.
type Labels = Vec<(String, Vec<String>)>;

/// Any number can run at once; none takes events from another.
pub struct Watcher {
    datapath: Datapath,
    links: Links,
    ports: Vec<u32>,
    seen: u64,
    /// By device and generation.
    labels: HashMap<(Mac, u32), Labels>,
    /// Events that were overwritten before they were read.
    pub missed: u64,
}

impl Watcher {
    /// Starts from now, on these interfaces, or on all if none is given.
    pub fn new(interfaces: &[String]) -> Result<Self> {
        let links = Links::read()?;
        let ports = links.ports(interfaces)?.iter().map(|port| port.index).collect();
        let datapath = Datapath::find(&links)?
            .ok_or_else(|| Error::Request("no policy is in force, so there is nothing to watch".into()))?;
        let seen = datapath.state.get(&0)?.map_or(0, |state| state.events);
        Ok(Self { datapath, links, ports, seen, labels: HashMap::new(), missed: 0 })
    }

    /// Follows a datapath that was removed and applied again. It lists the interfaces, so call it
    /// less often than [`Self::poll`].
    pub fn refresh(&mut self) -> Result<()> {
        self.links = Links::read()?;
        if let Some(found) =
            Datapath::find(&self.links)?.filter(|found| found.state.raw.id != self.datapath.state.raw.id)
        {
            (self.datapath, self.seen) = (found, 0);
        }
        self.labels.clear();
        Ok(())
    }

    /// The drops since the last call.
    pub fn poll(&mut self) -> Result<Vec<Drop>> {
        let newest = self.datapath.state.get(&0)?.map_or(0, |state| state.events);
        let mut drops = Vec::new();
        let oldest = newest.saturating_sub(MAX_EVENTS as u64).max(self.seen);
        self.missed += oldest - std::mem::replace(&mut self.seen, oldest);
        for number in oldest + 1..=newest {
            match self.datapath.events.get(&((number % MAX_EVENTS as u64) as u32))? {
                Some(event) if event.number == number && event.number_again == number => {
                    let is_wanted = self.ports.is_empty() || self.ports.contains(&event.ifindex);
                    drops.extend(is_wanted.then(|| self.describe(&event)).transpose()?);
                }
                // It is still being written.
                Some(event) if event.number_again <= number => break,
                _ => self.missed += 1,
            }
            self.seen = number;
        }
        Ok(drops)
    }

    fn describe(&mut self, event: &Event) -> Result<Drop> {
        let (device, verdict) = (Mac(event.mac), Verdict::from(event.outcome));
        let key = (device, event.generation);
        if !self.labels.contains_key(&key) {
            let current =
                self.datapath.installed(device)?.filter(|installed| installed.header.generation == event.generation);
            let layers = current.into_iter().flat_map(|installed| installed.record.layers);
            self.labels.insert(key, layers.map(|layer| (layer.written.name, layer.rules)).collect());
        }
        let (policy, rule) = match (verdict.reason.guard(), self.labels[&key].get(verdict.layer)) {
            (Some(guard), _) => (None, Some(guard.into())),
            (None, Some((name, rules))) => (Some(name.clone()), rules.get(verdict.rule).cloned()),
            (None, None) => (None, Some(format!("rule {} of a replaced policy", verdict.rule + 1))),
        };
        let direction = if event.direction == FROM_DEVICE { Direction::FromDevice } else { Direction::ToDevice };
        let is_sound = !matches!(verdict.reason, Reason::Malformed | Reason::SourceRoute | Reason::Fragment);
        let wall_clock = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64();
        Ok(Drop {
            time: wall_clock - now().saturating_sub(event.time) as f64 / 1e9,
            device,
            interface: self.links.0.iter().find(|link| link.index == event.ifindex).map(|link| link.name.clone()),
            flow: Flow::new(direction, event.kind, is_sound.then_some(event.transport), from_words(&event.peer)),
            length: event.length,
            policy,
            rule,
            reason: verdict.reason,
            monitor: event.outcome.monitor != 0,
            unreported: event.unreported,
        })
    }
}
