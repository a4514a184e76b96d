//! A thread's own part of a pool. Allocating and freeing take no lock, and about one atomic step for each chunk.

use std::marker::PhantomData;
use std::{mem, ptr};

use super::address::{CHUNK_BYTES, Chunk, PAGE_BYTES, Pool};
use super::allocator::Allocator;
use super::buffer::Buffer;
use crate::Error;

/// No two buffers share a line of the processor's cache.
const ALIGNMENT: usize = 64;
/// The chunk that is being cut starts with more references than it can have buffers, so that none is added later.
const ADVANCE: u32 = (CHUNK_BYTES / ALIGNMENT) as u32 + 1;
/// The chunks that go to the depot, or come from it, at once. A cache keeps fewer than twice as many.
const MAGAZINE: usize = 8;

pub struct Cache<'a, D> {
    allocator: &'a Allocator,
    pool: Pool,
    /// The chunk that is being cut, its first free address, and its end.
    current: Chunk,
    next: u64,
    end: u64,
    /// Its buffers, less those that were freed here.
    live: u32,
    /// The last other chunk in which buffers were freed, and how many. Its count does not know yet.
    owed: (Chunk, u32),
    magazine: Vec<Chunk>,
    direction: PhantomData<D>,
}

impl<'a, D> Cache<'a, D> {
    pub(super) fn new(allocator: &'a Allocator, pool: Pool) -> Self {
        let (current, magazine) = (Chunk::NONE, Vec::with_capacity(2 * MAGAZINE));
        Self {
            allocator,
            pool,
            current,
            next: 0,
            end: 0,
            live: 0,
            owed: (current, 0),
            magazine,
            direction: PhantomData,
        }
    }

    /// A buffer of up to 64 KiB, aligned to 64 bytes. It holds zeroes, or what this pool has held before.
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

    /// Up to 16 whole pages, which are contiguous for the device.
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
        } else if chunk == self.owed.0 {
            self.owed.1 += 1;
        } else {
            self.settle((chunk, 1));
        }
    }

    /// Hands all that it keeps to the depot, where other threads and the shrinker can have it.
    pub fn flush(&mut self) {
        self.end_chunk();
        self.settle((Chunk::NONE, 0));
        self.allocator.deposit(self.magazine.drain(..));
    }

    #[cold]
    fn start_chunk(&mut self) -> Result<(), Error> {
        self.end_chunk();
        if self.magazine.is_empty() {
            self.settle((Chunk::NONE, 0));
        }
        if self.magazine.is_empty() {
            self.allocator.refill(self.pool, &mut self.magazine, MAGAZINE)?;
        }
        self.current = self.magazine.pop().expect("it was refilled");
        self.allocator.hold(self.current, ADVANCE);
        (self.next, self.end) = (self.current.0, self.current.0 + CHUNK_BYTES as u64);
        Ok(())
    }

    fn end_chunk(&mut self) {
        let (chunk, live) = (self.current, self.live);
        (self.current, self.next, self.end, self.live) = (Chunk::NONE, 0, 0, 0);
        self.let_go(chunk, ADVANCE - live);
    }

    #[cold]
    fn settle(&mut self, next: (Chunk, u32)) {
        let (chunk, references) = mem::replace(&mut self.owed, next);
        self.let_go(chunk, references);
    }

    fn let_go(&mut self, chunk: Chunk, references: u32) {
        if chunk == Chunk::NONE || !self.allocator.let_go(chunk, references) {
            return;
        }
        if chunk.pool() != self.pool {
            return self.allocator.deposit([chunk]);
        }
        self.magazine.push(chunk);
        if self.magazine.len() == 2 * MAGAZINE {
            self.allocator.deposit(self.magazine.drain(..MAGAZINE));
        }
    }
}

impl<D> Drop for Cache<'_, D> {
    fn drop(&mut self) {
        self.flush();
    }
}
