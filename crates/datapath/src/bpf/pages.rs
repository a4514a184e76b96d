//! An array of pages of cells: a device's tables, its bindings or its memory.

use bytemuck::Pod;
use limen_linux::bpf::{Map, RawMap, Result};

use limen_network::layout::{CELLS_PER_PAGE, Cell};

type Page = [Cell; CELLS_PER_PAGE];

const VACANT: &str = "limen_vacant";

pub struct Pages(Map<u32, Page>);

impl Pages {
    /// All zeroes.
    pub fn new(name: &str, pages: usize) -> Result<Self> {
        Map::inner_array(name, pages as u32).map(Self)
    }

    pub fn filled<T: Pod>(name: &str, cells: &[T]) -> Result<Self> {
        let array = Self::new(name, cells.len().div_ceil(CELLS_PER_PAGE))?;
        for (page, cells) in (0..).zip(cells.chunks(CELLS_PER_PAGE)) {
            array.write_page(page, cells)?;
        }
        Ok(array)
    }

    /// Stands in an unused place. Emptying places takes a grace period each, and refilling many takes one.
    pub fn vacant() -> Result<Self> {
        Self::new(VACANT, 1)
    }

    /// `None` if it is vacant.
    pub fn from_map(map: &RawMap) -> Result<Option<Self>> {
        (map.name != VACANT).then(|| map.typed().map(Self)).transpose()
    }

    pub fn map(&self) -> &RawMap {
        &self.0.raw
    }

    pub fn write_page<T: Pod>(&self, page: u32, cells: &[T]) -> Result<()> {
        self.0.set_all(&[page], &bytemuck::pod_collect_to_vec(cells))
    }

    /// As many items as the page has after its first `offset` bytes.
    pub fn read_page<T: Pod>(&self, page: usize, offset: usize) -> Result<Vec<T>> {
        let Some(page) = self.0.get(&(page as u32))? else { return Ok(Vec::new()) };
        let bytes: &[u8] = bytemuck::cast_slice(&page);
        Ok(bytes[offset..].chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect())
    }

    pub fn cells<T: Pod>(&self) -> Result<Vec<T>> {
        Ok(bytemuck::pod_collect_to_vec(&self.0.values()?))
    }
}
