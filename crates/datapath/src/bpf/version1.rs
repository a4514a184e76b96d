//! Reads what the first release left in the kernel. In a namespace of its own, that is the only copy of its policies.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use limen_error::Result;
use limen_network::{Mac, Site};
use serde::Deserialize;

use super::hooks::attachments;
use super::maps::Maps;
use super::record::record_bytes;
use crate::topology::Topology;

#[derive(Default)]
pub struct Version1 {
    pub devices: BTreeMap<Mac, Version1Device>,
    /// The names of the ports that are closed.
    pub closed_ports: BTreeSet<String>,
}

#[derive(Clone, Deserialize)]
pub struct Version1Device {
    pub interfaces: BTreeSet<String>,
    pub layers: Vec<Version1Layer>,
}

/// The first release's files have policies in this form too.
#[derive(Clone, Deserialize)]
pub struct Version1Layer {
    pub name: String,
    pub file: String,
    /// In Limen's language.
    pub policy: String,
    pub site: Site,
    pub addresses: Vec<IpAddr>,
    pub monitor: bool,
    pub listed_queries: bool,
}

impl Version1 {
    /// It is empty once this release's programs are attached, and every device has its tables.
    pub fn read(topology: &Topology) -> Result<Self> {
        let mut found = Self::default();
        let mut shared = None;
        for link in &topology.links {
            let Some(attachment) = attachments(link)?.pop() else { continue };
            let maps = shared.insert(Maps::of(&attachment.program)?);
            // Only the first release leaves a port's flags at zero.
            if maps.ports.get(&link.index)?.is_some_and(|port| port.closed != 0 && port.flags == 0) {
                found.closed_ports.insert(link.name.clone());
            }
        }
        let Some(maps) = shared else { return Ok(found) };
        for mac in maps.devices.keys()?.into_iter().map(Mac) {
            let Some(installed) = maps.installed(mac)?.filter(|installed| installed.is_of_first_release()) else {
                continue;
            };
            if let Some(device) = record_bytes(&installed.cells).and_then(|json| serde_json::from_slice(json).ok()) {
                found.devices.insert(mac, device);
            }
        }
        Ok(found)
    }
}
