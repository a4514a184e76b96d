//! A device's table of names by address, cell for cell as `bindings.h` keeps it.

use bytemuck::Zeroable;
use limen_policy::Ranges;

use crate::address::{from_words, to_words};
use crate::layout::*;

const LOST: u16 = MAX_NAMES as u16 + 1;

#[derive(Clone)]
pub struct Bindings {
    /// The table's cells, which fill whole pages.
    pub cells: Vec<Binding>,
    pub(super) may_evict: bool,
    /// The numbers of the names that can drop.
    pub(super) lasting: Ranges,
    lost_until: u32,
}

impl NameList {
    /// Returns the numbers, or `None` if some were lost.
    pub fn get(&self) -> Option<&[u16]> {
        self.numbers.get(..self.count.into())
    }

    /// Returns the numbers that are there, whether or not they have lapsed, or others were lost.
    pub fn held(&self) -> impl Iterator<Item = u16> {
        self.numbers.into_iter().take(self.count.into()).map(|number| number & !(NAME_LAPSED as u16))
    }

    /// One name too many makes the count say that names were lost.
    pub(super) fn add(&mut self, name: u16) {
        if self.get().is_none_or(|names| names.contains(&name)) {
            return;
        }
        if let Some(slot) = self.numbers.get_mut(usize::from(self.count)) {
            *slot = name;
        }
        self.count += 1;
    }

    /// The same, but a name that does not fit is left out.
    pub(super) fn add_if_room(&mut self, name: u16) {
        if usize::from(self.count) < MAX_NAMES {
            self.add(name);
        }
    }

    fn make_room_for(&mut self, name: u16) {
        match self.get() {
            None => self.count = 0,
            Some(names) if names.len() == MAX_NAMES && !names.contains(&name) => {
                self.numbers.rotate_left(1);
                self.count -= 1;
            }
            Some(_) => {}
        }
    }
}

impl Bindings {
    /// Returns the number of pages that has room for 16 addresses a name, within bounds.
    pub fn pages_for(names: usize) -> usize {
        (16 * names).div_ceil(CELLS_PER_PAGE).next_power_of_two().min(128)
    }

    pub fn new(pages: usize) -> Self {
        Self::with(vec![Binding::zeroed(); pages * CELLS_PER_PAGE])
    }

    pub fn with(cells: Vec<Binding>) -> Self {
        Self { cells, may_evict: true, lasting: Ranges::default(), lost_until: 0 }
    }

    /// Makes the table at least this large.
    pub(super) fn grow(&mut self, pages: usize) {
        if pages * CELLS_PER_PAGE > self.cells.len() {
            let old = std::mem::replace(&mut self.cells, Self::new(pages).cells);
            self.merge(&old);
        }
    }

    fn probes(&self, address: u128) -> std::ops::Range<usize> {
        let hash = hash_address(address) as usize;
        let page = ((hash & 0xffff) * (self.cells.len() / CELLS_PER_PAGE)) >> 16;
        let first = page * CELLS_PER_PAGE + (((hash >> 16) * (CELLS_PER_PAGE - MAX_PROBES + 1)) >> 16);
        first..first + MAX_PROBES
    }

    /// Returns the cell that has the address, or the first that was never used.
    fn find_cell(&self, address: u128) -> Option<usize> {
        self.probes(address).find(|&at| self.cells[at].expires == 0 || self.cells[at].address == to_words(address))
    }

    /// Returns what is left of an expired binding: the names that can drop.
    fn lapsed(&self, names: &NameList) -> NameList {
        let mut left = NameList::zeroed();
        if !self.may_evict && names.get().is_some() {
            for name in names.held().filter(|&name| self.lasting.contains(name.into())) {
                left.add(name | NAME_LAPSED as u16);
            }
        }
        left
    }

    /// Adds the names that are bound to an address to a connection's `own`. Returns false if the result cannot be read.
    pub(super) fn add_names(&self, own: &mut NameList, address: u128, tick: u32) -> bool {
        let found = match self.find_cell(address).map(|at| &self.cells[at]) {
            Some(cell) if cell.expires > tick => cell.names,
            _ if self.lost_until > tick => NameList { count: LOST, ..NameList::zeroed() },
            Some(cell) => self.lapsed(&cell.names),
            None => NameList::zeroed(),
        };
        for &name in found.get().unwrap_or_default() {
            own.add(name);
        }
        let is_whole = own.get().is_some() && found.get().is_some();
        own.count = own.count.min(MAX_NAMES as u16);
        is_whole || self.may_evict
    }

    pub(super) fn keep(&mut self, address: u128, tick: u32) {
        if let Some(at) = self.find_cell(address).filter(|&at| self.cells[at].expires > tick) {
            self.cells[at].expires = self.cells[at].expires.max((tick | ((1 << RECALL_SHIFT) - 1)) + BINDING_TICKS);
        }
    }

    pub(super) fn bind(&mut self, address: u128, name: u16, expires: u32, tick: u32) {
        let rank = |&at: &usize| {
            let cell = &self.cells[at];
            (cell.expires > tick || self.lapsed(&cell.names).count > 0, cell.expires)
        };
        let Some(at) = self.find_cell(address).or_else(|| self.probes(address).min_by_key(rank)) else { return };
        let cell = self.cells[at];
        let is_same = cell.address == to_words(address);
        if cell.expires <= tick || !is_same {
            if cell.expires > tick && !self.may_evict {
                self.lost_until = self.lost_until.max(expires);
                return;
            }
            let mut names = if is_same { self.lapsed(&cell.names) } else { NameList::zeroed() };
            if !self.may_evict && self.lost_until > tick {
                names.count = LOST;
            }
            self.cells[at] = Binding { address: to_words(address), expires, names };
        }
        let cell = &mut self.cells[at];
        if self.may_evict {
            cell.names.make_room_for(name);
        }
        cell.names.add(name);
        cell.expires = cell.expires.max(expires);
    }

    /// Adds what another table knows, expired or not. Of two cells for one place, the one that expires last stays.
    pub fn merge(&mut self, cells: &[Binding]) {
        for cell in cells.iter().filter(|cell| cell.expires != 0) {
            let address = from_words(&cell.address);
            let at = self.find_cell(address).or_else(|| self.probes(address).min_by_key(|&at| self.cells[at].expires));
            let Some(own) = at.map(|at| &mut self.cells[at]) else { continue };
            if own.expires != 0 && own.address == cell.address {
                own.expires = own.expires.max(cell.expires);
                match cell.names.get() {
                    Some(names) => {
                        for &name in names {
                            own.names.add(name);
                        }
                    }
                    None => own.names.count = LOST,
                }
            } else if own.expires < cell.expires {
                *own = *cell;
            }
        }
    }
}
