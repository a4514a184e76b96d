//! Buffers that are taken and freed together. Their size and pool are checked as they come in, so that moving any
//! number of them is a copy of four bytes for each.

use std::marker::PhantomData;
use std::{mem, ptr, slice};

use super::address::{Direction, ToDevice};
use super::allocator::Allocator;
use super::buffer::{Buffer, Class};

/// Any buffers of one size and one pool. Any thread can free them, by dropping the burst or by
/// [`Cache::free_burst`](super::Cache::free_burst).
pub struct Burst<'a, D> {
    /// This and the class can change only while the burst is empty.
    allocator: Option<&'a Allocator>,
    pub(super) class: Class,
    /// Each stands for a buffer, and has its reference to its chunk.
    pub(super) offsets: Vec<u32>,
    direction: PhantomData<D>,
}

impl<'a, D> Burst<'a, D> {
    pub fn new() -> Self {
        Self::with_capacity(0)
    }

    pub fn with_capacity(buffers: usize) -> Self {
        Self { allocator: None, class: Class::NONE, offsets: Vec::with_capacity(buffers), direction: PhantomData }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.offsets.len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.offsets.is_empty()
    }

    /// Returns the address at which the device finds each buffer.
    pub fn addresses(&self) -> impl Iterator<Item = u64> {
        self.offsets.iter().map(|&offset| self.class.address(offset))
    }

    /// Adds a buffer, to be freed with the rest. It is given back if the rest have another size or pool.
    #[inline]
    pub fn push(&mut self, buffer: Buffer<'a, D>) -> Result<(), Buffer<'a, D>> {
        if !self.admit(buffer.allocator, buffer.class()) {
            return Err(buffer);
        }
        self.offsets.push(buffer.offset());
        mem::forget(buffer);
        Ok(())
    }

    #[inline]
    pub(super) fn is_from(&self, allocator: &Allocator) -> bool {
        ptr::eq(self.allocator.map_or(ptr::null(), ptr::from_ref), allocator)
    }

    #[inline]
    pub(super) fn is_of(&self, allocator: &Allocator, class: Class) -> bool {
        self.is_from(allocator) && self.class == class
    }

    /// Makes it ready for such buffers, and returns whether it is. It is not if it holds others.
    #[inline]
    pub(super) fn admit(&mut self, allocator: &'a Allocator, class: Class) -> bool {
        if self.is_empty() {
            (self.allocator, self.class) = (Some(allocator), class);
        }
        self.is_of(allocator, class)
    }

    /// Frees all but the first buffers.
    pub(super) fn truncate(&mut self, kept: usize) {
        let Some(allocator) = self.allocator else { return };
        for offset in self.offsets.drain(kept..) {
            allocator.release_buffer(self.class.address(offset));
        }
    }
}

impl<'a, D: Direction> Burst<'a, D> {
    /// Takes out the last buffer, to be freed in its own time.
    #[inline]
    pub fn pop(&mut self) -> Option<Buffer<'a, D>> {
        Some(Buffer::new(self.allocator?, self.class, self.offsets.pop()?))
    }

    /// Exchanges the buffer at `index` with another, as when a fresh one takes a used one's place in a ring.
    ///
    /// # Panics
    /// If there is no such index, or if the buffer has another size or pool.
    #[inline]
    pub fn swap(&mut self, index: usize, buffer: &mut Buffer<'a, D>) {
        assert!(self.is_from(buffer.allocator), "a burst's buffers are for one device");
        let is_swapped = buffer.swap_within(self.class, &mut self.offsets[index]);
        assert!(is_swapped, "a burst's buffers have one size and one pool");
    }
}

impl<D> Default for Burst<'_, D> {
    fn default() -> Self {
        Self::new()
    }
}

impl Burst<'_, ToDevice> {
    /// Calls `write` with each buffer's address and bytes, in order.
    #[inline]
    pub fn fill_with(&mut self, mut write: impl FnMut(u64, &mut [u8])) {
        let Some(allocator) = self.allocator else { return };
        let (start, class) = (allocator.arena.pointer(0), self.class);
        for &offset in &self.offsets {
            // SAFETY: the bytes are this burst's alone, and the device cannot write them.
            let bytes = unsafe { slice::from_raw_parts_mut(start.add(offset as usize), class.bytes()) };
            write(class.address(offset), bytes);
        }
    }
}

impl<D> Drop for Burst<'_, D> {
    fn drop(&mut self) {
        self.truncate(0);
    }
}
