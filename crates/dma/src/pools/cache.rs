//! A thread's own part of a pool. Allocating and freeing take no lock, and about one atomic step for each chunk.

use std::mem::{self, ManuallyDrop};
use std::ptr;

use super::address::{CHUNK_BYTES, Chunk, Direction, PAGE_BYTES, Pool};
use super::allocator::Allocator;
use super::buffer::{Buffer, Class};
use super::burst::Burst;
use crate::Error;

/// Buffers are aligned so that no two share a line of the processor's cache.
const ALIGNMENT: usize = 64;
/// For smaller buffers, one more line would waste too much.
const LEAST_STAGGERED: usize = 512;
/// The chunk that is being cut starts with more references than it can have buffers, so that none is added later.
const REFERENCE_BIAS: u32 = (CHUNK_BYTES / ALIGNMENT) as u32 + 1;
/// The chunks that go to the depot, or come from it, at once. A cache keeps fewer than twice as many.
const MAGAZINE_CHUNKS: usize = 8;
/// The freed buffers that a cache keeps whole. It keeps none that is larger than a page.
const MAX_SPARES: usize = 256;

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

/// Counts the leading offsets that are in the same chunk as the first.
#[inline]
fn count_in_first_chunk(offsets: &[u32]) -> usize {
    let is_near = |offset: u32| offset ^ offsets[0] < CHUNK_BYTES as u32;
    // With no branch for each offset, a group takes a few vector instructions.
    let is_all_near = |group: &&[u32; 8]| group.iter().fold(true, |all, &offset| all & is_near(offset));
    let grouped = 8 * offsets.as_chunks().0.iter().take_while(is_all_near).count();
    grouped + offsets[grouped..].iter().take_while(|&&offset| is_near(offset)).count()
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
    /// Freed buffers of this allocator and pool. Each still has its reference, so keeping one and handing it out again
    /// touch no count, whichever chunk it is in. The latest goes first, as the processor's cache still has it.
    spares: Burst<'a, D>,
}

impl<'a, D: Direction> Cache<'a, D> {
    /// Allocates a buffer of up to 64 KiB, aligned to 64 bytes. It holds zeroes, or what this pool has held before.
    #[inline]
    pub fn alloc(&mut self, bytes: usize) -> Result<Buffer<'a, D>, Error> {
        if bytes == self.spares.class.bytes()
            && let Some(offset) = self.spares.offsets.pop()
        {
            return Ok(Buffer::new(self.allocator, self.spares.class, offset));
        }
        check_size(bytes)?;
        self.keep_spares_of(bytes);
        self.cut(bytes, stride(bytes))
    }

    /// Allocates up to 16 whole pages, which are contiguous for the device.
    pub fn alloc_pages(&mut self, pages: usize) -> Result<Buffer<'a, D>, Error> {
        let bytes = pages.saturating_mul(PAGE_BYTES);
        check_size(bytes)?;
        self.next = self.next.next_multiple_of(PAGE_BYTES as u64);
        self.cut(bytes, bytes as u64)
    }

    #[inline]
    fn cut(&mut self, bytes: usize, stride: u64) -> Result<Buffer<'a, D>, Error> {
        if self.next + bytes as u64 > self.end {
            self.start_chunk(stride)?;
        }
        let address = self.next;
        self.next += stride;
        self.live += 1;
        Ok(Buffer::new(self.allocator, Class::at(address, bytes), address as u32))
    }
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
            spares: Burst::with_capacity(MAX_SPARES),
        }
    }

    /// Allocates `count` buffers as [`Self::alloc`] would, and adds them to `burst`, which must hold none of another size
    /// or pool. On an error it adds none.
    #[inline(always)]
    pub fn alloc_burst(&mut self, bytes: usize, count: usize, burst: &mut Burst<'a, D>) -> Result<(), Error> {
        check_size(bytes)?;
        if bytes != self.spares.class.bytes()
            || count > self.spares.len()
            || !burst.is_of(self.allocator, self.spares.class)
        {
            return self.cut_burst(bytes, count, burst);
        }
        self.take_spares(count, burst);
        Ok(())
    }

    /// Frees a buffer from any cache, faster than dropping it does.
    #[inline(always)]
    pub fn free(&mut self, buffer: Buffer<'a, D>) {
        if !ptr::eq(buffer.allocator, self.allocator) {
            return drop(buffer);
        }
        let buffer = ManuallyDrop::new(buffer);
        if buffer.class() == self.spares.class && self.room_for_spares() > 0 {
            self.spares.offsets.push(buffer.offset());
        } else {
            self.free_in(Chunk::around(buffer.address()), 1);
        }
    }

    /// Frees all the buffers of a burst, from any cache, and leaves it empty.
    #[inline(always)]
    pub fn free_burst(&mut self, burst: &mut Burst<'a, D>) {
        if burst.is_of(self.allocator, self.spares.class) && burst.len() <= self.room_for_spares() {
            // `memcpy` would load more at once than was just stored, and would have to wait for those stores.
            let (groups, rest) = burst.offsets.as_chunks::<16>();
            for group in groups {
                self.spares.offsets.extend_from_slice(group);
            }
            if !rest.is_empty() {
                self.spares.offsets.extend_from_slice(rest);
            }
            burst.offsets.clear();
        } else {
            self.release_burst(burst);
        }
    }

    #[inline]
    fn room_for_spares(&self) -> usize {
        self.spares.offsets.capacity() - self.spares.len()
    }

    /// Has no effect while there are spares of another size.
    #[inline]
    fn keep_spares_of(&mut self, bytes: usize) {
        if bytes != self.spares.class.bytes() && bytes <= PAGE_BYTES {
            self.spares.admit(self.allocator, Class::new(self.pool, bytes));
        }
    }

    /// The burst must be of the spares' class.
    #[inline(always)]
    fn take_spares(&mut self, count: usize, burst: &mut Burst<'a, D>) {
        let left = self.spares.len() - count;
        burst.offsets.extend_from_slice(&self.spares.offsets[left..]);
        self.spares.offsets.truncate(left);
    }

    /// Uses what spares there are, and cuts the rest.
    #[inline(never)]
    fn cut_burst(&mut self, bytes: usize, mut missing: usize, burst: &mut Burst<'a, D>) -> Result<(), Error> {
        let (class, earlier) = (Class::new(self.pool, bytes), burst.len());
        if !burst.admit(self.allocator, class) {
            return Err(Error::Input("the burst holds buffers of another size or pool".into()));
        }
        self.keep_spares_of(bytes);
        if self.spares.class == class && !self.spares.is_empty() {
            let count = missing.min(self.spares.len());
            self.take_spares(count, burst);
            missing -= count;
        }
        while missing > 0 {
            missing -= self.cut_run(class, missing, burst).inspect_err(|_| burst.truncate(earlier))?;
        }
        Ok(())
    }

    /// Cuts up to `wanted` buffers from one chunk, and returns how many.
    #[inline]
    fn cut_run(&mut self, class: Class, wanted: usize, burst: &mut Burst<'a, D>) -> Result<usize, Error> {
        let (bytes, stride) = (class.bytes() as u32, stride(class.bytes()) as u32);
        let is_fresh = self.next + u64::from(bytes) > self.end;
        if is_fresh {
            self.start_chunk(stride.into())?;
        }
        let first = self.next as u32;
        let fitting = ((self.end - self.next) as u32 - bytes) / stride + 1;
        let count = wanted.min(fitting as usize) as u32;
        burst.offsets.extend((0..count).map(|index| first + index * stride));
        if is_fresh && class == self.spares.class && (fitting - count) as usize <= self.room_for_spares() {
            // No other thread has the chunk yet, so cutting all of it now spares the atomic step at its end.
            self.allocator.set_references(self.current, fitting);
            (self.current, self.next, self.end) = (Chunk::NONE, 0, 0);
            self.spares.offsets.extend((count..fitting).map(|index| first + index * stride));
        } else {
            self.next += u64::from(count * stride);
            self.live += count;
        }
        Ok(count as usize)
    }

    /// Gives its buffers' bytes back to their chunks.
    #[inline(never)]
    fn release_burst(&mut self, burst: &mut Burst<'a, D>) {
        if !burst.is_from(self.allocator) {
            return burst.truncate(0);
        }
        // If this panics, the rest are lost, and none is freed twice.
        let mut offsets = mem::take(&mut burst.offsets);
        let mut rest = &offsets[..];
        while let Some(&first) = rest.first() {
            let count = count_in_first_chunk(rest);
            self.free_in(Chunk::around(burst.class.address(first)), count as u32);
            rest = &rest[count..];
        }
        offsets.clear();
        burst.offsets = offsets;
    }

    /// Takes over the references of so many buffers.
    #[inline]
    fn free_in(&mut self, chunk: Chunk, count: u32) {
        if chunk == self.deferred.chunk {
            self.deferred.count += count;
        } else if chunk == self.current {
            self.live -= count;
            if self.live == 0 {
                self.next = chunk.0;
            }
        } else {
            self.replace_deferred(DeferredFrees { chunk, count });
        }
    }

    fn release_spares(&mut self) {
        while let Some(offset) = self.spares.offsets.pop() {
            self.free_in(Chunk::around(self.spares.class.address(offset)), 1);
        }
    }

    /// Hands all the cache's chunks to the depot, where other threads and the shrinker can have them.
    pub fn flush(&mut self) {
        self.release_spares();
        self.end_chunk();
        self.replace_deferred(DeferredFrees::NONE);
        self.allocator.deposit(self.pool, self.magazine.drain(..));
    }

    #[cold]
    #[inline(never)]
    fn start_chunk(&mut self, stride: u64) -> Result<(), Error> {
        // Any spares are of another size, and must not hold chunks while the pool grows.
        self.release_spares();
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
            return self.allocator.deposit(chunk.pool(), [chunk]);
        }
        self.magazine.push(chunk);
        if self.magazine.len() == 2 * MAGAZINE_CHUNKS {
            self.allocator.deposit(self.pool, self.magazine.drain(..MAGAZINE_CHUNKS));
        }
    }
}

impl<D> Drop for Cache<'_, D> {
    fn drop(&mut self) {
        self.flush();
    }
}
