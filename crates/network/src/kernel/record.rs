//! What was applied to a device, kept as JSON at the end of its tables, and reading it all back.

use std::net::IpAddr;
use std::sync::Arc;

use bytemuck::cast;
use limen_bpf::Map;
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
    pub name: String,
    pub file: String,
    /// In Limen's language.
    pub policy: String,
    /// The names of the effective rules, in order.
    pub rules: Vec<String>,
    pub site: Site,
    pub addresses: Vec<IpAddr>,
    pub monitor: bool,
    pub listed_queries: bool,
}

impl Record {
    pub fn new(confinement: &Confinement, interfaces: Vec<String>, names: Names) -> Self {
        let layers = confinement.layers.iter().zip(&confinement.effective).map(|(layer, effective)| LayerRecord {
            name: layer.name.clone(),
            file: layer.source.name.clone(),
            policy: layer.policy.to_string(),
            rules: effective.rules.iter().map(|rule| rule.name.clone().unwrap_or_default()).collect(),
            site: layer.site.clone(),
            addresses: layer.addresses.clone(),
            monitor: layer.monitor,
            listed_queries: layer.listed_queries,
        });
        Self { interfaces, names, layers: layers.collect() }
    }
}

impl LayerRecord {
    pub fn layer(&self) -> Result<Layer> {
        let source = Arc::new(Source::new(&self.file, &self.policy));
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
    pub tables: Map<u32, Cell>,
}

impl Datapath {
    pub fn installed(&self, mac: Mac) -> Result<Option<Installed>> {
        let Some(device) = self.devices.get(&mac.0)? else { return Ok(None) };
        let Some(tables) = self.store::<Cell>(device.store)? else { return Ok(None) };
        let header: Header = cast(tables.get(&(CELL_HEADER as u32))?.unwrap_or_default());
        let cells = tables.read(header.record, header.record_bytes.div_ceil(size_of::<Cell>() as u32))?;
        let json = bytemuck::cast_slice(&cells).get(..header.record_bytes as usize).unwrap_or_default();
        Ok(Some(Installed {
            device,
            header,
            record: serde_json::from_slice(json).map_err(|_| unknown_format())?,
            tables,
        }))
    }

    pub fn bindings(&self, header: &Header) -> Result<Vec<Binding>> {
        Ok(self
            .store(header.bindings)?
            .map(|store| store.read(0, header.binding_mask + 1))
            .transpose()?
            .unwrap_or_default())
    }

    pub fn macs(&self) -> Result<Vec<Mac>> {
        let mut macs: Vec<_> = self.devices.keys()?.into_iter().map(Mac).collect();
        macs.sort_unstable();
        Ok(macs)
    }
}

impl Installed {
    /// A policy's rules and then its default, with their counters.
    pub fn rules(&self, layer: usize) -> Result<Vec<RuleCell>> {
        let cell: LayerCell = cast(self.tables.get(&((CELL_LAYERS + layer) as u32))?.unwrap_or_default());
        Ok(self
            .tables
            .read(cell.rules, self.record.layers[layer].rules.len() as u32 + 1)?
            .into_iter()
            .map(cast)
            .collect())
    }
}
