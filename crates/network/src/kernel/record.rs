//! What was applied to a device, kept as JSON at the end of its tables, and reading it all back.

use std::net::IpAddr;
use std::sync::Arc;

use bytemuck::cast;
use limen_policy::Source;
use serde::{Deserialize, Serialize};

use super::Result;
use super::datapath::{Datapath, unknown_format};
use crate::layout::{Binding, CELL_HEADER, CELL_LAYERS, Cell, Device, Header, LayerCell, RuleCell};
use crate::tables::Names;
use crate::{Confinement, Layer, Mac, Site};

/// Its version is the datapath's `FORMAT_VERSION`.
#[derive(Serialize, Deserialize)]
pub struct Record {
    pub interfaces: Vec<String>,
    pub names: Names,
    pub layers: Vec<LayerRecord>,
}

#[derive(Serialize, Deserialize)]
pub struct LayerRecord {
    #[serde(flatten)]
    pub written: Written,
    /// The names of the effective rules, in order.
    pub rules: Vec<String>,
}

/// A [`Layer`] as plain data.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Written {
    pub name: String,
    pub file: String,
    /// In Limen's language.
    pub policy: String,
    pub site: Site,
    pub addresses: Vec<IpAddr>,
    pub monitor: bool,
    pub listed_queries: bool,
}

impl Record {
    pub fn new(confinement: &Confinement, interfaces: Vec<String>, names: Names) -> Self {
        let layers = confinement.layers.iter().zip(&confinement.effective).map(|(layer, effective)| LayerRecord {
            written: Written::new(layer),
            rules: effective.rules.iter().map(|rule| rule.name.clone().unwrap_or_default()).collect(),
        });
        Self { interfaces, names, layers: layers.collect() }
    }
}

impl Written {
    pub fn new(layer: &Layer) -> Self {
        Self {
            name: layer.name.clone(),
            file: layer.source.name.clone(),
            policy: layer.policy.to_string(),
            site: layer.site.clone(),
            addresses: layer.addresses.clone(),
            monitor: layer.monitor,
            listed_queries: layer.listed_queries,
        }
    }

    pub fn layer(&self) -> Result<Layer> {
        let source = Arc::new(Source::stored(&self.file, &self.policy, &[]));
        let (policy, _) = crate::read(&source).map_err(|_| unknown_format())?;
        let Self { monitor, listed_queries, .. } = *self;
        Ok(Layer {
            name: self.name.clone(),
            source,
            policy,
            site: self.site.clone(),
            addresses: self.addresses.clone(),
            monitor,
            listed_queries,
        })
    }
}

/// A device as the kernel has it.
pub struct Installed {
    pub device: Device,
    pub header: Header,
    pub record: Record,
    /// As they were at one moment.
    pub cells: Vec<Cell>,
}

impl Datapath {
    pub fn installed(&self, mac: Mac) -> Result<Option<Installed>> {
        let Some(device) = self.devices.get(&mac.0)? else { return Ok(None) };
        let Some(tables) = self.store(device.store)? else { return Ok(None) };
        let cells: Vec<Cell> = tables.cells()?;
        let header: Header = cast(cells[CELL_HEADER]);
        let json = &bytemuck::cast_slice(&cells[header.record as usize..])[..header.record_bytes as usize];
        let record = serde_json::from_slice(json).map_err(|_| unknown_format())?;
        Ok(Some(Installed { device, header, record, cells }))
    }

    pub fn bindings(&self, header: &Header) -> Result<Vec<Binding>> {
        Ok(self.store(header.bindings)?.map(|store| store.cells()).transpose()?.unwrap_or_default())
    }

    pub fn macs(&self) -> Result<Vec<Mac>> {
        let mut macs: Vec<_> = self.devices.keys()?.into_iter().map(Mac).collect();
        macs.sort_unstable();
        Ok(macs)
    }
}

impl Installed {
    /// A policy's rules and then its default, with their counters.
    pub fn rules(&self, layer: usize) -> &[RuleCell] {
        let first = cast::<_, LayerCell>(self.cells[CELL_LAYERS + layer]).rules as usize;
        bytemuck::cast_slice(&self.cells[first..=first + self.record.layers[layer].rules.len()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stored_value_that_its_mask_rules_out_still_opens_and_matches_nothing() {
        let policy = "policy network\ndefault allow\n\nodd: drop if tcp.flags & 0x002 in { 0x002, 0x012 }\n";
        assert!(crate::read(&Source::new("new", policy)).is_err());
        let written = Written {
            name: "default".into(),
            file: "old".into(),
            policy: policy.into(),
            site: Site::default(),
            addresses: Vec::new(),
            monitor: false,
            listed_queries: false,
        };
        let printed = Written::new(&written.layer().unwrap()).policy;
        assert!(printed.ends_with("odd: drop if tcp.flags & 0x002 == 0x002\n"), "{printed}");
    }
}
