//! Drops as they happen.

use std::collections::HashMap;
use std::time::{SystemTime, UNIX_EPOCH};

use limen_error::{Error, Result};
use limen_network::address::from_words;
use limen_network::layout::{Event, FROM_DEVICE, MAX_EVENTS, MAX_REFUSALS, hash_address};
use limen_network::model::dns::to_text;
use limen_network::{Direction, Flow, Mac, Reason, Verdict};
use serde::Serialize;

use super::hooks::attachments;
use super::maps::{Maps, now};
use super::memory::{Answered, Memory, wire_name};
use crate::topology::Topology;

#[derive(Debug, Serialize)]
pub struct DropEvent {
    /// Seconds since 1970.
    pub time: f64,
    pub device: Mac,
    pub interface: Option<String>,
    #[serde(flatten)]
    pub flow: Flow,
    /// The name in a refused lookup, or else the one that the device looked up to get the peer's address.
    pub name: Option<String>,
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
    maps: Maps,
    topology: Topology,
    ports: Vec<u32>,
    seen: u64,
    /// By device and generation.
    labels: HashMap<(Mac, u32), Labels>,
    /// What each device has been told, as it was read for this poll.
    answered: HashMap<u64, Vec<Answered>>,
    /// Events that were overwritten before they were read.
    pub missed: u64,
}

impl Watcher {
    /// Starts from now, on these interfaces, or on all if none is given.
    pub fn new(interfaces: &[String]) -> Result<Self> {
        let topology = Topology::read()?;
        let ports = topology.ports(interfaces)?.iter().map(|port| port.index).collect();
        let maps = find(&topology)?
            .ok_or_else(|| Error::input("no policy is in force in the BPF datapath, so there is nothing to watch"))?;
        let seen = maps.state.get(&0)?.map_or(0, |state| state.events);
        Ok(Self { maps, topology, ports, seen, labels: HashMap::new(), answered: HashMap::new(), missed: 0 })
    }

    /// Follows a datapath that was removed and applied again. It lists the interfaces, so call it
    /// less often than [`Self::poll`].
    pub fn refresh(&mut self) -> Result<()> {
        self.topology = Topology::read()?;
        if let Some(found) = find(&self.topology)?.filter(|found| found.state.raw.id != self.maps.state.raw.id) {
            self.maps = found;
            self.seen = 0;
        }
        self.labels.clear();
        Ok(())
    }

    /// The drops since the last call.
    pub fn poll(&mut self) -> Result<Vec<DropEvent>> {
        let newest = self.maps.state.get(&0)?.map_or(0, |state| state.events);
        let mut drops = Vec::new();
        let oldest = newest.saturating_sub(MAX_EVENTS as u64).max(self.seen);
        self.missed += oldest - std::mem::replace(&mut self.seen, oldest);
        for number in oldest + 1..=newest {
            match self.maps.events.get(&((number % MAX_EVENTS as u64) as u32))? {
                Some(event) if event.number == number && event.number_again == number => {
                    if self.ports.is_empty() || self.ports.contains(&event.ifindex) {
                        drops.push(self.describe(&event)?);
                    }
                }
                // It is still being written.
                Some(event) if event.number_again <= number => break,
                _ => self.missed += 1,
            }
            self.seen = number;
        }
        self.answered.clear();
        Ok(drops)
    }

    fn name(&mut self, event: &Event, reason: Reason) -> Result<Option<String>> {
        if reason == Reason::Query {
            let refused = self.maps.refusals.get(&((event.number % MAX_REFUSALS as u64) as u32))?;
            return Ok(refused
                .filter(|refused| refused.number == event.number)
                .map(|refused| to_text(&wire_name(&refused.text))));
        }
        if !self.answered.contains_key(&event.mac) {
            let Some(device) = self.maps.devices.get(&event.mac)? else { return Ok(None) };
            let answered = Memory::of(&self.maps, device.store)?.map(|memory| memory.answered()).transpose()?;
            self.answered.insert(event.mac, answered.unwrap_or_default());
        }
        let peer = hash_address(from_words(&event.peer));
        let answered = self.answered[&event.mac].iter().find(|answered| answered.addresses.contains(&peer));
        Ok(answered.map(|answered| to_text(&answered.name)))
    }

    fn describe(&mut self, event: &Event) -> Result<DropEvent> {
        let (device, verdict) = (Mac(event.mac), Verdict::from(event.outcome));
        let key = (device, event.generation);
        if !self.labels.contains_key(&key) {
            let current =
                self.maps.installed(device)?.filter(|installed| installed.header.generation == event.generation);
            let layers = current.into_iter().flat_map(|installed| installed.record.layers);
            self.labels.insert(key, layers.map(|layer| (layer.name, layer.rules)).collect());
        }
        let (policy, rule) = match (verdict.reason.guard(), self.labels[&key].get(verdict.layer)) {
            (Some(guard), _) => (None, Some(guard.into())),
            (None, Some((name, rules))) => (Some(name.clone()), rules.get(verdict.rule).cloned()),
            (None, None) => (None, Some(format!("rule {} of a replaced policy", verdict.rule + 1))),
        };
        let direction = if event.direction == FROM_DEVICE { Direction::FromDevice } else { Direction::ToDevice };
        let is_sound = !matches!(verdict.reason, Reason::Malformed | Reason::SourceRoute | Reason::Fragment);
        let wall_clock = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64();
        let flow = Flow::new(direction, event.kind, is_sound.then_some(event.transport), from_words(&event.peer));
        let name = if flow.peer.is_some() { self.name(event, verdict.reason)? } else { None };
        Ok(DropEvent {
            time: wall_clock - now().saturating_sub(event.time) as f64 / 1e9,
            device,
            interface: self.topology.with_index(event.ifindex).map(|link| link.name.clone()),
            flow,
            name: name.filter(|name| !name.is_empty()),
            length: event.length,
            policy,
            rule,
            reason: verdict.reason,
            monitor: event.outcome.monitor != 0,
            unreported: event.unreported,
        })
    }
}

/// The maps of the datapath that is attached, if one is.
fn find(topology: &Topology) -> Result<Option<Maps>> {
    for link in &topology.links {
        if let Some(attachment) = attachments(link)?.pop() {
            return Maps::of(&attachment.program).map(Some);
        }
    }
    Ok(None)
}
