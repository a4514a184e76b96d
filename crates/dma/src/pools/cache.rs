//! A thread's own part of a pool. Allocating and freeing take no lock, and about one atomic step for each chunk.

use std::marker::PhantomData;
use std::{mem, ptr};

use super::address::{CHUNK_BYTES, Chunk, PAGE_BYTES, Pool};
use super::allocator::Allocator;
use super::buffer::Buffer;
use super::burst::{Burst, Run};
use crate::Error;

/// Buffers are aligned so that no two share a line of the processor's cache.
const ALIGNMENT: usize = 64;
/// For smaller buffers, one more line would waste too much.
const LEAST_STAGGERED: usize = 512;
/// The chunk that is being cut starts with more references than it can have buffers, so that none is added later.
const REFERENCE_BIAS: u32 = (CHUNK_BYTES / ALIGNMENT) as u32 + 1;
/// The chunks that go to the depot, or come from it, at once. A cache keeps fewer than twice as many.
const MAGAZINE_CHUNKS: usize = 8;

/// References to one chunk that have not been subtracted from its count yet.
struct DeferredFrees {
    chunk: Chunk,
    count: u32,
}

impl DeferredFrees {
    const NONE: Self = Self { chunk: Chunk::NONE, count: 0 };
}

/// How far one buffer of a size starts from the next.
///
/// Buffers that are a power of two apart all start in the same few sets of the processor's cache, and evict each other's
/// headers. So those of up to a page are an odd number of lines apart.
#[inline]
fn stride(bytes: usize) -> u64 {
    let room = bytes.next_multiple_of(ALIGNMENT);
    (if (LEAST_STAGGERED..=PAGE_BYTES).contains(&room) { room | ALIGNMENT } else { room }) as u64
}

#[inline]
fn check_size(bytes: usize) -> Result<(), Error> {
    if (1..=CHUNK_BYTES).contains(&bytes) { Ok(()) } else { Err(Error::Size(bytes)) }
}

pub struct Cache<'a, D> {
    allocator: &'a Allocator,
    pool: Pool,
    /// The chunk that is being cut into buffers.
    current: Chunk,
    /// The first free address in the current chunk.
    next: u64,
    /// The end of the current chunk.
    end: u64,
    /// The buffers cut from the current chunk, less those that were freed through this cache.
    live: u32,
    /// The latest frees in a chunk other than the current one.
    deferred: DeferredFrees,
    magazine: Vec<Chunk>,
    direction: PhantomData<D>,
}

impl<'a, D> Cache<'a, D> {
    pub(super) fn new(allocator: &'a Allocator, pool: Pool) -> Self {
        Self {
            allocator,
            pool,
            current: Chunk::NONE,
            next: 0,
            end: 0,
            live: 0,
            deferred: DeferredFrees::NONE,
            magazine: Vec::with_capacity(2 * MAGAZINE_CHUNKS),
            direction: PhantomData,
        }
    }

    /// Allocates a buffer of up to 64 KiB, aligned to 64 bytes. It holds zeroes, or what this pool has held before.
    #[inline]
    pub fn alloc(&mut self, bytes: usize) -> Result<Buffer<'a, D>, Error> {
        check_size(bytes)?;
        self.cut(bytes, stride(bytes))
    }

    /// Allocates up to 16 whole pages, which are contiguous for the device.
    pub fn alloc_pages(&mut self, pages: usize) -> Result<Buffer<'a, D>, Error> {
        let bytes = pages.saturating_mul(PAGE_BYTES);
        check_size(bytes)?;
        self.next = self.next.next_multiple_of(PAGE_BYTES as u64);
        self.cut(bytes, bytes as u64)
    }

    /// Allocates `count` buffers as [`Self::alloc`] would, and adds them to `burst`. On an error it adds none.
    #[inline]
    pub fn alloc_burst(&mut self, bytes: usize, count: usize, burst: &mut Burst<'a, D>) -> Result<(), Error> {
        check_size(bytes)?;
        let (stride, earlier_runs) = (stride(bytes) as u32, burst.runs.len());
        let mut left = count;
        while left > 0 {
            if self.next + bytes as u64 > self.end
                && let Err(error) = self.start_chunk(stride.into())
            {
                burst.truncate_runs(earlier_runs);
                return Err(error);
            }
            let fitting = ((self.end - self.next) as u32 - bytes as u32) / stride + 1;
            let count = left.min(fitting as usize) as u32;
            let (allocator, first, bytes) = (self.allocator, self.next, bytes as u32);
            self.next += u64::from(count * stride);
            self.live += count;
            left -= count as usize;
            burst.runs.push(Run { allocator, first, count, bytes, stride });
        }
        Ok(())
    }

    /// Frees a buffer from any cache, faster than dropping it does.
    #[inline]
    pub fn free(&mut self, buffer: Buffer<'a, D>) {
        if !ptr::eq(buffer.allocator, self.allocator) {
            return drop(buffer);
        }
        let chunk = Chunk::around(buffer.address());
        mem::forget(buffer);
        self.free_in(chunk, 1);
    }

    /// Frees all the buffers of a burst, from any cache, and leaves it empty.
    #[inline]
    pub fn free_burst(&mut self, burst: &mut Burst<'a, D>) {
        while let Some(&run) = burst.runs.last() {
            if ptr::eq(run.allocator, self.allocator) {
                burst.runs.pop();
                self.free_in(Chunk::around(run.first), run.count);
            } else {
                burst.truncate_runs(burst.runs.len() - 1);
            }
        }
    }

    #[inline]
    fn cut(&mut self, bytes: usize, stride: u64) -> Result<Buffer<'a, D>, Error> {
        if self.next + bytes as u64 > self.end {
            self.start_chunk_out_of_line(stride)?;
        }
        let address = self.next;
        self.next += stride;
        self.live += 1;
        Ok(Buffer::new(self.allocator, address, bytes))
    }

    /// Takes over the references of so many buffers.
    #[inline]
    fn free_in(&mut self, chunk: Chunk, count: u32) {
        if chunk == self.current {
            self.live -= count;
            if self.live == 0 {
                self.next = chunk.0;
            }
        } else if chunk == self.deferred.chunk {
            self.deferred.count += count;
        } else {
            self.replace_deferred(DeferredFrees { chunk, count });
        }
    }

    /// Hands all the cache's chunks to the depot, where other threads and the shrinker can have them.
    pub fn flush(&mut self) {
        self.end_chunk();
        self.replace_deferred(DeferredFrees::NONE);
        self.allocator.deposit(self.magazine.drain(..));
    }

    #[cold]
    #[inline(never)]
    fn start_chunk_out_of_line(&mut self, stride: u64) -> Result<(), Error> {
        self.start_chunk(stride)
    }

    /// Most bursts come here, and few single buffers.
    #[inline(always)]
    fn start_chunk(&mut self, stride: u64) -> Result<(), Error> {
        self.end_chunk();
        if self.magazine.is_empty() {
            self.replace_deferred(DeferredFrees::NONE);
        }
        if self.magazine.is_empty() {
            self.allocator.refill(self.pool, &mut self.magazine, MAGAZINE_CHUNKS)?;
        }
        self.current = self.magazine.pop().expect("it was refilled");
        self.allocator.set_references(self.current, REFERENCE_BIAS);
        // Staggered buffers start in half of the cache's sets, so every other chunk has them start in the other half.
        let is_staggered = stride & ALIGNMENT as u64 != 0 && stride <= (PAGE_BYTES + ALIGNMENT) as u64;
        self.next = self.current.0 + if is_staggered { (self.current.index() % 2 * ALIGNMENT) as u64 } else { 0 };
        self.end = self.current.0 + CHUNK_BYTES as u64;
        Ok(())
    }

    /// The chunk's spare references are deferred, so if its buffers all come back here it takes no atomic step.
    #[inline]
    fn end_chunk(&mut self) {
        let chunk = self.current;
        let live = self.live;
        self.current = Chunk::NONE;
        self.next = 0;
        self.end = 0;
        self.live = 0;
        self.replace_deferred(DeferredFrees { chunk, count: REFERENCE_BIAS - live });
    }

    #[inline]
    fn replace_deferred(&mut self, next: DeferredFrees) {
        let DeferredFrees { chunk, count } = mem::replace(&mut self.deferred, next);
        self.release_references(chunk, count);
    }

    #[inline]
    fn release_references(&mut self, chunk: Chunk, references: u32) {
        if chunk == Chunk::NONE || !self.allocator.release_references(chunk, references) {
            return;
        }
        if !chunk.is_of(self.pool) {
            return self.allocator.deposit([chunk]);
        }
        self.magazine.push(chunk);
        if self.magazine.len() == 2 * MAGAZINE_CHUNKS {
            self.allocator.deposit(self.magazine.drain(..MAGAZINE_CHUNKS));
        }
    }
}

impl<D> Drop for Cache<'_, D> {
    fn drop(&mut self) {
        self.flush();
    }
}
