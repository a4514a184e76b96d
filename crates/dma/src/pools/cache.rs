//! A thread's own part of a pool. Allocating and freeing take no lock, and about one atomic step for each chunk.

use std::marker::PhantomData;
use std::{mem, ptr};

use super::address::{CHUNK_BYTES, Chunk, PAGE_BYTES, Pool};
use super::allocator::Allocator;
use super::buffer::Buffer;
use crate::Error;

/// Buffers are aligned so that no two share a line of the processor's cache.
const ALIGNMENT: usize = 64;
/// The chunk that is being cut starts with more references than it can have buffers, so that none is added later.
const REFERENCE_BIAS: u32 = (CHUNK_BYTES / ALIGNMENT) as u32 + 1;
/// The chunks that go to the depot, or come from it, at once. A cache keeps fewer than twice as many.
const MAGAZINE_CHUNKS: usize = 8;

/// Frees in one chunk that have not been subtracted from its reference count yet.
struct DeferredFrees {
    chunk: Chunk,
    count: u32,
}

impl DeferredFrees {
    const NONE: Self = Self { chunk: Chunk::NONE, count: 0 };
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
        if !(1..=CHUNK_BYTES).contains(&bytes) {
            return Err(Error::Size(bytes));
        }
        let room = bytes.next_multiple_of(ALIGNMENT) as u64;
        if self.next + room > self.end {
            self.start_chunk()?;
        }
        let address = self.next;
        self.next += room;
        self.live += 1;
        Ok(Buffer::new(self.allocator, address, bytes))
    }

    /// Allocates up to 16 whole pages, which are contiguous for the device.
    pub fn alloc_pages(&mut self, pages: usize) -> Result<Buffer<'a, D>, Error> {
        self.next = self.next.next_multiple_of(PAGE_BYTES as u64);
        self.alloc(pages.saturating_mul(PAGE_BYTES))
    }

    /// Frees a buffer from any cache, faster than dropping it does.
    #[inline]
    pub fn free(&mut self, buffer: Buffer<'a, D>) {
        if !ptr::eq(buffer.allocator, self.allocator) {
            return drop(buffer);
        }
        let chunk = Chunk::around(buffer.address());
        mem::forget(buffer);
        if chunk == self.current {
            self.live -= 1;
            if self.live == 0 {
                self.next = chunk.0;
            }
        } else if chunk == self.deferred.chunk {
            self.deferred.count += 1;
        } else {
            self.replace_deferred(DeferredFrees { chunk, count: 1 });
        }
    }

    /// Hands all the cache's chunks to the depot, where other threads and the shrinker can have them.
    pub fn flush(&mut self) {
        self.end_chunk();
        self.replace_deferred(DeferredFrees::NONE);
        self.allocator.deposit(self.magazine.drain(..));
    }

    #[cold]
    fn start_chunk(&mut self) -> Result<(), Error> {
        self.end_chunk();
        if self.magazine.is_empty() {
            self.replace_deferred(DeferredFrees::NONE);
        }
        if self.magazine.is_empty() {
            self.allocator.refill(self.pool, &mut self.magazine, MAGAZINE_CHUNKS)?;
        }
        self.current = self.magazine.pop().expect("it was refilled");
        self.allocator.set_references(self.current, REFERENCE_BIAS);
        self.next = self.current.0;
        self.end = self.current.0 + CHUNK_BYTES as u64;
        Ok(())
    }

    fn end_chunk(&mut self) {
        let chunk = self.current;
        let live = self.live;
        self.current = Chunk::NONE;
        self.next = 0;
        self.end = 0;
        self.live = 0;
        self.release_references(chunk, REFERENCE_BIAS - live);
    }

    #[cold]
    fn replace_deferred(&mut self, next: DeferredFrees) {
        let DeferredFrees { chunk, count } = mem::replace(&mut self.deferred, next);
        self.release_references(chunk, count);
    }

    fn release_references(&mut self, chunk: Chunk, references: u32) {
        if chunk == Chunk::NONE || !self.allocator.release_references(chunk, references) {
            return;
        }
        if chunk.pool() != self.pool {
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
