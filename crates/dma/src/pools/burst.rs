//! Buffers that are taken and freed together. Those that follow each other in a chunk are kept as one run, so both
//! cost the same for any number.

use std::marker::PhantomData;
use std::slice;

use super::address::{Chunk, ToDevice};
use super::allocator::Allocator;
use super::buffer::Buffer;

/// Buffers from [`Cache::alloc_burst`](super::Cache::alloc_burst). Any thread can free them, by dropping the burst or by
/// [`Cache::free_burst`](super::Cache::free_burst).
pub struct Burst<'a, D> {
    pub(super) runs: Vec<Run<'a>>,
    direction: PhantomData<D>,
}

/// Buffers of one size in one chunk. Its burst has a reference to the chunk for each, and there is at least one.
#[derive(Clone, Copy)]
pub(super) struct Run<'a> {
    pub allocator: &'a Allocator,
    pub first: u64,
    pub count: u32,
    pub bytes: u32,
    pub stride: u32,
}

impl<'a, D> Burst<'a, D> {
    pub fn new() -> Self {
        Self { runs: Vec::new(), direction: PhantomData }
    }

    pub fn len(&self) -> usize {
        self.runs.iter().map(|run| run.count as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// Returns the address at which the device finds each buffer.
    pub fn addresses(&self) -> impl Iterator<Item = u64> {
        self.runs.iter().flat_map(|run| (0..run.count).map(|index| run.first + u64::from(index * run.stride)))
    }

    /// Takes out the first buffer, to be freed in its own time.
    #[inline]
    pub fn pop_front(&mut self) -> Option<Buffer<'a, D>> {
        let run = self.runs.first_mut()?;
        let buffer = Buffer::new(run.allocator, run.first, run.bytes as usize);
        run.first += u64::from(run.stride);
        run.count -= 1;
        if run.count == 0 {
            self.runs.remove(0);
        }
        Some(buffer)
    }

    /// Frees all but the first runs.
    pub(super) fn truncate_runs(&mut self, kept: usize) {
        for run in self.runs.drain(kept..) {
            let chunk = Chunk::around(run.first);
            if run.allocator.release_references(chunk, run.count) {
                run.allocator.deposit([chunk]);
            }
        }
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
        for &run in &self.runs {
            let first = run.allocator.arena.pointer(run.first);
            for offset in (0..run.count as usize).map(|index| index * run.stride as usize) {
                // SAFETY: the bytes are this run's alone, and the device cannot write them.
                let bytes = unsafe { slice::from_raw_parts_mut(first.add(offset), run.bytes as usize) };
                write(run.first + offset as u64, bytes);
            }
        }
    }
}

impl<D> Drop for Burst<'_, D> {
    fn drop(&mut self) {
        self.truncate_runs(0);
    }
}
