//! What a device's tables say of themselves. They end with a record in JSON, which names the policies by their digest.

use bytemuck::{cast, cast_slice};
use limen_error::Result;
use limen_network::Mac;
use limen_network::layout::*;
use limen_network::limits::Openings;
use limen_network::tables::Names;
use serde::{Deserialize, Serialize};

use super::maps::Maps;
use crate::backend::{Identity, Observed};
use crate::compile::Labels;
use crate::desired::digest_of_files;

const VERSION: u32 = 2;

/// The first release's record has no version and no identity, and has each policy's text. It reads as one of these too.
#[derive(Serialize, Deserialize)]
pub struct Record {
    #[serde(default)]
    version: u32,
    pub identity: Option<Identity>,
    pub names: Names,
    pub layers: Vec<Labels>,
}

impl Record {
    pub fn new(identity: Option<Identity>, names: Names, layers: Vec<Labels>) -> Self {
        Self { version: VERSION, identity, names, layers }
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

impl Maps {
    /// `None` if the device has no tables, or none that can be read.
    pub fn installed(&self, mac: Mac) -> Result<Option<Installed>> {
        let Some(device) = self.devices.get(&mac.0)? else { return Ok(None) };
        let Some(tables) = self.store(device.store)? else { return Ok(None) };
        let cells: Vec<Cell> = tables.cells()?;
        let header: Header = cast(cells[CELL_HEADER]);
        let record = record_bytes(&cells).and_then(|json| serde_json::from_slice::<Record>(json).ok());
        let is_readable = |record: &Record| record.version <= VERSION && rule_ranges(&cells, &record.layers).is_some();
        Ok(record.filter(is_readable).map(|record| Installed { device, header, record, cells }))
    }

    pub fn bindings(&self, header: &Header) -> Result<Vec<Binding>> {
        Ok(self.store(header.bindings)?.map(|store| store.cells()).transpose()?.unwrap_or_default())
    }
}

pub fn record_bytes(cells: &[Cell]) -> Option<&[u8]> {
    let header: Header = cast(*cells.get(CELL_HEADER)?);
    cast_slice(cells.get(header.record as usize..)?).get(..header.record_bytes as usize)
}

/// For each policy, where the cells of its rules and its default are. `None` if any of them, or of their limits, is
/// outside the tables.
pub fn rule_ranges(cells: &[Cell], layers: &[Labels]) -> Option<Vec<std::ops::Range<usize>>> {
    let mut ranges = Vec::new();
    for (index, labels) in layers.iter().enumerate() {
        let first = cast::<_, LayerCell>(*cells.get(CELL_LAYERS + index)?).rules as usize;
        let range = first..first + labels.rules.len() + 1;
        if cast_slice::<_, RuleCell>(cells.get(range.clone())?).iter().any(|rule| rule.limits as usize >= cells.len()) {
            return None;
        }
        ranges.push(range);
    }
    Some(ranges)
}

/// The limits on connections and peers at a rule's `openings`, if it has any.
pub fn openings_at(cells: &[Cell], openings: u32) -> Option<Openings> {
    Openings::from_cells(cells.get(openings as usize..).filter(|_| openings != 0)?)
}

/// Covers all of the tables but what the datapath counts in them.
pub fn checksum(cells: &[Cell], layers: &[Labels]) -> u32 {
    let header: Header = cast(cells[CELL_HEADER]);
    let end = header.record as usize + (header.record_bytes as usize).div_ceil(size_of::<Cell>());
    let mut fixed = cells.to_vec();
    fixed[CELL_HEADER] = cast(Header { checksum: 0, epoch: 0, ..header });
    fixed[CELL_GUARDS] = Cell::default();
    for index in rule_ranges(cells, layers).into_iter().flatten().flatten() {
        let rule: RuleCell = cast(cells[index]);
        fixed[index] = cast(RuleCell { packets: 0, bytes: 0, refused: 0, ..rule });
        if rule.limits != 0 {
            let windows: [Window; 2] = cast(cells[rule.limits as usize]);
            fixed[rule.limits as usize] = cast(windows.map(|window| Window { until: 0, used: 0, ..window }));
        }
        if let Some(cleared) = openings_at(cells, rule.openings).map(|openings| openings.cleared().cells()) {
            fixed[rule.openings as usize..][..cleared.len()].copy_from_slice(&cleared);
        }
    }
    fixed.truncate(end);
    crc32fast::hash(cast_slice(&fixed))
}

impl Installed {
    pub fn is_of_first_release(&self) -> bool {
        self.record.version < VERSION
    }

    pub fn observed(&self) -> Observed {
        let layers = &self.record.layers;
        match self.record.identity {
            Some(identity) if checksum(&self.cells, layers) == self.header.checksum => Observed::Intact(identity),
            None if self.is_of_first_release() => {
                Observed::Unidentified { files: Some(digest_of_files(layers.iter().map(|layer| &*layer.file))) }
            }
            _ => Observed::Damaged,
        }
    }

    /// A policy's rules and then its default, with their counters.
    pub fn rules(&self, layer: usize) -> &[RuleCell] {
        let first = cast::<_, LayerCell>(self.cells[CELL_LAYERS + layer]).rules as usize;
        cast_slice(&self.cells[first..=first + self.record.layers[layer].rules.len()])
    }
}
