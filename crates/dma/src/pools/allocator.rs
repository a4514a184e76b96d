//! What threads share: the depot, the counts of references, the cap and the shrinker.

use std::collections::BTreeMap;
use std::io;
use std::sync::atomic::Ordering;
use std::sync::{Arc, PoisonError};
#[cfg(not(test))]
use std::sync::{Mutex, MutexGuard, atomic::AtomicU32};

#[cfg(test)]
use loom::sync::{Mutex, MutexGuard, atomic::AtomicU32};

use super::address::{CHUNK_BYTES, Chunk, Direction, MAX_CHUNKS, MAX_NODE, Pool, Rights};
use super::arena::Arena;
use super::cache::Cache;
use crate::{Error, cannot};

/// One device's address space.
///
/// # Safety
/// The device must write only what is mapped for writing. It must reach nothing after a `map` that failed, or
/// once `unmap` has succeeded, so that must wait for the IOTLB's flush. Pages that are still mapped when the
/// process gives them up must stay out of other use.
pub unsafe trait Iommu: Send + Sync {
    /// # Safety
    /// While the device may write the memory, nothing may hold a reference to it.
    unsafe fn map(&self, address: u64, memory: *mut [u8], rights: Rights) -> io::Result<()>;

    fn unmap(&self, address: u64, bytes: usize) -> io::Result<()>;
}

/// One device's pools: one for each direction and node.
pub struct Allocator {
    iommu: Arc<dyn Iommu>,
    pub(super) arena: Arena,
    references: Box<[References]>,
    depot: Mutex<Depot>,
}

/// A chunk's reference count, which has a line of the processor's cache to itself.
#[repr(align(64))]
struct References(AtomicU32);

struct Depot {
    idle: BTreeMap<Pool, Vec<Chunk>>,
    /// The indices of chunks that are unmapped and zero.
    vacant: Vec<usize>,
    mapped: Vec<Option<Chunk>>,
}

impl Allocator {
    /// Creates a device's pools. Together the pools never hold more than `cap` bytes, which is from 64 KiB to 4 GiB.
    pub fn new(iommu: Arc<dyn Iommu>, cap: usize) -> Result<Self, Error> {
        let chunks = cap / CHUNK_BYTES;
        if !(1..=MAX_CHUNKS).contains(&chunks) {
            return Err(Error::Input(format!("a cap is from 64 KiB to 4 GiB, and this is {cap} bytes")));
        }
        let depot = Depot { idle: BTreeMap::new(), vacant: (0..chunks).rev().collect(), mapped: vec![None; chunks] };
        Ok(Self {
            iommu,
            arena: Arena::new(chunks).map_err(cannot("reserve memory"))?,
            references: (0..chunks).map(|_| References(AtomicU32::new(0))).collect(),
            depot: Mutex::new(depot),
        })
    }

    /// Creates a thread's cache for one pool, whose memory is on this NUMA node, or on any.
    pub fn cache<D: Direction>(&self, node: Option<u8>) -> Result<Cache<'_, D>, Error> {
        if node > Some(MAX_NODE) {
            return Err(Error::Input(format!("an address has room for NUMA nodes up to {MAX_NODE}")));
        }
        Ok(Cache::new(self, Pool { rights: D::RIGHTS, node }))
    }

    /// Returns the bytes that the device can reach.
    pub fn mapped_bytes(&self) -> usize {
        self.depot().mapped.iter().flatten().count() * CHUNK_BYTES
    }

    /// Unmaps idle chunks until so many bytes are back with the kernel, or none is left, and says how many are.
    /// What a cache keeps is idle only after [`Cache::flush`].
    pub fn shrink(&self, bytes: usize) -> Result<usize, Error> {
        let mut released = 0;
        while released < bytes && self.release_one(&mut self.depot())? {
            released += CHUNK_BYTES;
        }
        Ok(released)
    }

    fn depot(&self) -> MutexGuard<'_, Depot> {
        // A panic in the middle of a change can lose a chunk, and cannot list one twice.
        self.depot.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Unmaps one idle chunk, and returns whether there was one. A chunk that fails here is never used again.
    fn release_one(&self, depot: &mut Depot) -> Result<bool, Error> {
        let Some(chunk) = depot.idle.values_mut().max_by_key(|idle| idle.len()).and_then(Vec::pop) else {
            return Ok(false);
        };
        self.iommu.unmap(chunk.0, CHUNK_BYTES).map_err(cannot("unmap a chunk"))?;
        depot.mapped[chunk.index()] = None;
        // SAFETY: it was idle.
        unsafe { self.arena.wipe(chunk) }.map_err(cannot("give a chunk back"))?;
        depot.vacant.push(chunk.index());
        Ok(true)
    }

    /// Adds from one chunk up to `max_chunks` to a magazine. At the cap, it takes another pool's idle memory.
    pub(super) fn refill(&self, pool: Pool, magazine: &mut Vec<Chunk>, max_chunks: usize) -> Result<(), Error> {
        let depot = &mut *self.depot();
        if let Some(idle) = depot.idle.get_mut(&pool).filter(|idle| !idle.is_empty()) {
            magazine.extend(idle.drain(idle.len().saturating_sub(max_chunks)..));
            return Ok(());
        }
        if depot.vacant.is_empty() {
            self.release_one(depot)?;
        }
        let chunk = Chunk::new(pool, *depot.vacant.last().ok_or(Error::Exhausted)?);
        self.arena.place(chunk).map_err(cannot("take memory from that NUMA node"))?;
        let memory = std::ptr::slice_from_raw_parts_mut(self.arena.pointer(chunk.0), CHUNK_BYTES);
        // SAFETY: it is vacant, and a buffer that the device can write lends no reference to its bytes.
        unsafe { self.iommu.map(chunk.0, memory, pool.rights) }.map_err(cannot("map a chunk"))?;
        depot.vacant.pop();
        depot.mapped[chunk.index()] = Some(chunk);
        magazine.push(chunk);
        Ok(())
    }

    /// The chunks must be idle, and of this pool.
    pub(super) fn deposit(&self, pool: Pool, chunks: impl IntoIterator<Item = Chunk>) {
        self.depot().idle.entry(pool).or_default().extend(chunks);
    }

    /// Sets the reference count of an idle chunk, which no other thread has.
    #[inline]
    pub(super) fn set_references(&self, chunk: Chunk, references: u32) {
        self.references[chunk.index()].0.store(references, Ordering::Relaxed);
    }

    /// Drops one buffer's reference, with no help from a cache.
    #[inline]
    pub(super) fn release_buffer(&self, address: u64) {
        let chunk = Chunk::around(address);
        if self.release_references(chunk, 1) {
            self.deposit(chunk.pool(), [chunk]);
        }
    }

    /// Drops references to a chunk, and returns whether they were the last. If so the caller owns the chunk, and sees
    /// all that was written to it.
    #[inline]
    pub(super) fn release_references(&self, chunk: Chunk, references: u32) -> bool {
        let count = &self.references[chunk.index()].0;
        // If the caller has them all, no other thread can be changing the count.
        count.load(Ordering::Acquire) == references || count.fetch_sub(references, Ordering::AcqRel) == references
    }
}

impl Drop for Allocator {
    fn drop(&mut self) {
        for chunk in self.depot().mapped.iter().flatten() {
            // If this fails, the IOMMU keeps the pages, and the process loses them.
            let _ = self.iommu.unmap(chunk.0, CHUNK_BYTES);
        }
    }
}
