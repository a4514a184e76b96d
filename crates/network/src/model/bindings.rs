//! A device's table of names by address, cell for cell as `datapath/bindings.h` keeps it.

use bytemuck::Zeroable;

use crate::address::{from_words, to_words};
use crate::layout::{BINDING_TICKS, Binding, CELLS_PER_PAGE, MAX_NAMES, MAX_PROBES};

const LOST: u16 = MAX_NAMES as u16 + 1;

#[derive(Clone)]
pub struct Bindings {
    /// The table's cells, which fill whole pages.
    pub cells: Vec<Binding>,
    pub may_evict: bool,
    pub lost_until: u32,
}

impl Binding {
    /// Returns the names that are bound to the address, or `None` if some were lost.
    pub fn names(&self) -> Option<&[u16]> {
        self.names.get(..self.count.into())
    }
}

impl Bindings {
    /// Returns the number of pages that has room for 16 addresses a name, within bounds.
    pub fn pages_for(names: usize) -> usize {
        (16 * names).div_ceil(CELLS_PER_PAGE).next_power_of_two().min(128)
    }

    pub fn new(pages: usize, may_evict: bool) -> Self {
        Self { cells: vec![Binding::zeroed(); pages * CELLS_PER_PAGE], may_evict, lost_until: 0 }
    }

    fn probes(&self, address: u128) -> std::ops::Range<usize> {
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        let hash = (((address >> 64) as u64).wrapping_mul(GOLDEN) ^ address as u64).wrapping_mul(GOLDEN) >> 32;
        let page = ((hash as usize & 0xffff) * (self.cells.len() / CELLS_PER_PAGE)) >> 16;
        let first = page * CELLS_PER_PAGE + (((hash as usize >> 16) * (CELLS_PER_PAGE - MAX_PROBES + 1)) >> 16);
        first..first + MAX_PROBES
    }

    /// Returns the cell that has the address, or the first that was never used.
    fn find_cell(&self, address: u128) -> Option<usize> {
        self.probes(address).find(|&at| self.cells[at].expires == 0 || self.cells[at].address == to_words(address))
    }

    fn find_unexpired(&self, address: u128, tick: u32) -> Option<usize> {
        self.find_cell(address).filter(|&at| self.cells[at].expires > tick)
    }

    /// Returns the names that are bound to an address, or `None` if they cannot be read.
    pub fn names(&self, address: u128, tick: u32) -> Option<&[u16]> {
        let names = match self.find_unexpired(address, tick) {
            Some(at) => self.cells[at].names(),
            None => (self.lost_until <= tick).then_some(&[][..]),
        };
        names.or(self.may_evict.then_some(&[]))
    }

    pub fn keep(&mut self, address: u128, tick: u32) {
        if let Some(at) = self.find_unexpired(address, tick) {
            self.cells[at].expires = self.cells[at].expires.max(tick + BINDING_TICKS);
        }
    }

    pub fn bind(&mut self, address: u128, name: u16, expires: u32, tick: u32) {
        let Some(at) = self.cell_for(address, expires, tick) else { return };
        let cell = &mut self.cells[at];
        let may_evict = self.may_evict;
        if cell.count == LOST && may_evict {
            cell.count = 0;
        }
        if cell.names().is_none_or(|names| names.contains(&name)) {
            return;
        }
        if usize::from(cell.count) == MAX_NAMES && may_evict {
            cell.names.rotate_left(1);
            cell.count -= 1;
        }
        if let Some(slot) = cell.names.get_mut(usize::from(cell.count)) {
            *slot = name;
        }
        cell.count += 1;
    }

    fn cell_for(&mut self, address: u128, expires: u32, tick: u32) -> Option<usize> {
        let at = self.find_cell(address).or_else(|| self.probes(address).min_by_key(|&at| self.cells[at].expires))?;
        let cell = &mut self.cells[at];
        if cell.expires <= tick || cell.address != to_words(address) {
            if cell.expires > tick && !self.may_evict {
                self.lost_until = self.lost_until.max(expires);
                return None;
            }
            let count = if !self.may_evict && self.lost_until > tick { LOST } else { 0 };
            *cell = Binding { address: to_words(address), expires, count, ..*cell };
        }
        cell.expires = cell.expires.max(expires);
        Some(at)
    }

    /// Adds what another table knows.
    pub fn merge(&mut self, cells: &[Binding], tick: u32) {
        for cell in cells.iter().filter(|cell| cell.expires > tick) {
            let address = from_words(&cell.address);
            match cell.names() {
                Some(names) => {
                    for &name in names {
                        self.bind(address, name, cell.expires, tick);
                    }
                }
                None => {
                    if let Some(at) = self.cell_for(address, cell.expires, tick) {
                        self.cells[at].count = LOST;
                    }
                }
            }
        }
    }
}
