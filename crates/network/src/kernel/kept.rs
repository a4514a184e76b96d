//! What was applied by hand, as plain data, so that it can be put back when an interface is made again.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::apply::{holders, is_intact};
use super::interfaces::Links;
use super::record::Written;
use super::{Application, Hook, Removal, Result, apply};
use crate::Mac;

/// It is stored, so a new field needs a default.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Kept {
    interfaces: BTreeMap<String, Interface>,
    /// Devices that are treated alike share an entry.
    groups: Vec<Group>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Interface {
    hook: Option<Hook>,
    is_closed: bool,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Group {
    devices: BTreeSet<Mac>,
    interfaces: BTreeSet<String>,
    /// In the order in which they are consulted.
    layers: Vec<Written>,
}

impl Kept {
    /// Follows what [`apply`] has done.
    pub fn add(&mut self, application: &Application) {
        for name in &application.interfaces {
            let interface = self.interfaces.entry(name.clone()).or_default();
            interface.hook = application.hook.or(interface.hook);
            interface.is_closed = application.closed.unwrap_or(interface.is_closed);
        }
        for alike in application.devices.chunk_by(|one, other| Arc::ptr_eq(&one.1, &other.1)) {
            let (written, mut devices) = (Written::new(&alike[0].1), alike.iter().map(|pair| pair.0).collect());
            let mut groups = self.take(&mut devices);
            groups.push(Group { devices, ..Group::default() });
            for mut group in groups {
                match group.layers.iter_mut().find(|former| former.name == written.name) {
                    Some(former) => *former = written.clone(),
                    None => group.layers.push(written.clone()),
                }
                group.interfaces.extend(application.interfaces.iter().cloned());
                self.put(group);
            }
        }
    }

    /// Follows what [`remove`](super::remove) does, and gives the devices that lost a policy.
    pub fn remove(&mut self, removal: &Removal) -> Vec<Mac> {
        let is_named = |name: &String| removal.interfaces.is_empty() || removal.interfaces.contains(name);
        let frees_interfaces = removal.devices.is_empty() && removal.name.is_none();
        let groups = match &*removal.devices {
            [] => std::mem::take(&mut self.groups),
            devices => self.take(&mut devices.iter().copied().collect()),
        };
        let mut touched = Vec::new();
        for mut group in groups {
            let before = (group.layers.len(), group.interfaces.len());
            if frees_interfaces {
                group.interfaces.retain(|name| !is_named(name));
            } else if group.interfaces.iter().any(is_named) {
                group.layers.retain(|layer| removal.name.as_ref().is_some_and(|name| layer.name != *name));
            }
            touched.extend(group.devices.iter().filter(|_| before != (group.layers.len(), group.interfaces.len())));
            self.put(group);
        }
        self.interfaces.retain(|name, interface| {
            let stays_closed = interface.is_closed && !(frees_interfaces && is_named(name));
            stays_closed || self.groups.iter().any(|group| group.interfaces.contains(name))
        });
        touched
    }

    /// Takes these devices out of their groups, and leaves in `devices` those that were in none.
    fn take(&mut self, devices: &mut BTreeSet<Mac>) -> Vec<Group> {
        let split = |group: &mut Group| {
            let taken: BTreeSet<_> = group.devices.intersection(devices).copied().collect();
            taken.iter().for_each(|mac| _ = (group.devices.remove(mac), devices.remove(mac)));
            (!taken.is_empty()).then(|| Group {
                devices: taken,
                interfaces: group.interfaces.clone(),
                layers: group.layers.clone(),
            })
        };
        let taken = self.groups.iter_mut().filter_map(split).collect();
        self.groups.retain(|group| !group.devices.is_empty());
        taken
    }

    fn put(&mut self, group: Group) {
        match self
            .groups
            .iter_mut()
            .find(|other| (&other.interfaces, &other.layers) == (&group.interfaces, &group.layers))
        {
            Some(alike) => alike.devices.extend(group.devices),
            None if group.devices.is_empty() || group.interfaces.is_empty() || group.layers.is_empty() => {}
            None => self.groups.push(group),
        }
    }

    pub fn interfaces(&self) -> impl Iterator<Item = &str> {
        self.interfaces.keys().map(String::as_str)
    }

    /// Puts back what one interface lacks, and says whether there was any. One that is not there lacks nothing.
    pub fn restore(&self, name: &str) -> Result<bool> {
        let (interfaces, groups) = (vec![name.to_owned()], self.groups.iter());
        let groups: Vec<_> = groups.filter(|group| group.interfaces.contains(name)).collect();
        let Some(&Interface { hook, is_closed }) = self.interfaces.get(name) else { return Ok(false) };
        if Links::read()?.ports(&interfaces).is_err()
            || (is_intact(&interfaces, &BTreeSet::new())? && are_held(&groups)?)
        {
            return Ok(false);
        }
        let rounds = groups.iter().map(|group| group.layers.len()).max().unwrap_or(1);
        for round in 0..rounds {
            let mut devices = Vec::new();
            for (group, written) in groups.iter().filter_map(|group| Some((group, group.layers.get(round)?))) {
                let layer = Arc::new(written.layer()?);
                devices.extend(group.devices.iter().map(|&mac| (mac, layer.clone())));
            }
            let (interfaces, closed) = (interfaces.clone(), is_closed.then_some(true));
            apply(&Application { interfaces, devices, hook, closed, vouched: Vec::new() })?;
        }
        Ok(true)
    }
}

fn are_held(groups: &[&Group]) -> Result<bool> {
    let names: BTreeSet<_> = groups.iter().flat_map(|group| &group.layers).map(|layer| &layer.name).collect();
    for name in names {
        let holders = holders(name)?;
        let owed = groups.iter().filter(|group| group.layers.iter().any(|layer| layer.name == *name));
        if !owed.flat_map(|group| &group.devices).all(|mac| holders.binary_search(mac).is_ok()) {
            return Ok(false);
        }
    }
    Ok(true)
}
