//! A buffer's direction decides how its bytes can be reached.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::slice;
use std::sync::atomic::{AtomicU64, Ordering, fence};

use super::address::{Chunk, FromDevice, Shared, ToDevice};
use super::allocator::Allocator;
use crate::Error;

const LENGTH_SHIFT: u32 = 40;

/// Memory that one device can reach. Any thread can free it, by dropping it or by [`Cache::free`](super::Cache::free).
///
/// Only a buffer that the device cannot write is a slice:
///
/// ```
/// fn first(buffer: &limen_dma::Buffer<limen_dma::ToDevice>) -> u8 { buffer[0] }
/// ```
/// ```compile_fail,E0608
/// fn first(buffer: &limen_dma::Buffer<limen_dma::FromDevice>) -> u8 { buffer[0] }
/// ```
pub struct Buffer<'a, D> {
    pub(super) allocator: &'a Allocator,
    /// The buffer's length above its address, so that the whole struct fits two registers.
    extent: u64,
    direction: PhantomData<D>,
}

impl<'a, D> Buffer<'a, D> {
    /// The new buffer takes over one reference to the chunk. No other buffer may overlap it.
    #[inline]
    pub(super) fn new(allocator: &'a Allocator, address: u64, bytes: usize) -> Self {
        Self { allocator, extent: (bytes as u64) << LENGTH_SHIFT | address, direction: PhantomData }
    }

    /// Returns the address at which the device finds the buffer.
    #[inline]
    pub fn address(&self) -> u64 {
        self.extent & ((1 << LENGTH_SHIFT) - 1)
    }

    #[inline]
    pub fn len(&self) -> usize {
        (self.extent >> LENGTH_SHIFT) as usize
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    fn pointer(&self) -> *mut u8 {
        self.allocator.arena.pointer(self.address())
    }
}

impl<D> Drop for Buffer<'_, D> {
    #[inline]
    fn drop(&mut self) {
        let chunk = Chunk::around(self.address());
        if self.allocator.release_references(chunk, 1) {
            self.allocator.deposit([chunk]);
        }
    }
}

impl Deref for Buffer<'_, ToDevice> {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        // SAFETY: the bytes are this buffer's alone, and the device cannot write them.
        unsafe { slice::from_raw_parts(self.pointer(), self.len()) }
    }
}

impl DerefMut for Buffer<'_, ToDevice> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        // SAFETY: as above.
        unsafe { slice::from_raw_parts_mut(self.pointer(), self.len()) }
    }
}

impl Buffer<'_, FromDevice> {
    /// Shortens the buffer to the length that the device reports. A length beyond the buffer's is an error.
    pub fn truncate(&mut self, reported: usize) -> Result<(), Error> {
        let excess = self.len().checked_sub(reported).ok_or_else(|| Error::Length { reported, room: self.len() })?;
        self.extent -= (excess as u64) << LENGTH_SHIFT;
        Ok(())
    }

    /// Moves as many bytes as fit from the buffer's front into `out`, and returns how many. They are then no part of
    /// the buffer, so what was checked cannot be read again and be something else.
    pub fn take(&mut self, out: &mut [u8]) -> usize {
        let count = out.len().min(self.len());
        let from = self.pointer();
        let (head, rest) = out[..count].split_at_mut(from.align_offset(8).min(count));
        let (words, tail) = rest.as_chunks_mut::<8>();
        fence(Ordering::Acquire);
        // SAFETY: each read is aligned, and within the buffer. The compiler cannot repeat one that is volatile.
        unsafe {
            let first_word = from.add(head.len()).cast::<u64>();
            let after_words = from.add(count - tail.len());
            for (at, byte) in head.iter_mut().enumerate() {
                *byte = from.add(at).read_volatile();
            }
            for (at, word) in words.iter_mut().enumerate() {
                *word = first_word.add(at).read_volatile().to_ne_bytes();
            }
            for (at, byte) in tail.iter_mut().enumerate() {
                *byte = after_words.add(at).read_volatile();
            }
        }
        // An empty buffer stays where it is, as its end may be in the next chunk.
        if count < self.len() {
            self.extent += count as u64;
        }
        self.extent -= (count as u64) << LENGTH_SHIFT;
        count
    }
}

impl Buffer<'_, Shared> {
    /// A copy of the little-endian word of this index. The device can change the word, so decide by one copy.
    ///
    /// # Panics
    /// If the buffer has no such word.
    pub fn load(&self, index: usize) -> u64 {
        u64::from_le(self.word(index).load(Ordering::Acquire))
    }

    /// # Panics
    /// If the buffer has no such word.
    pub fn store(&self, index: usize, value: u64) {
        self.word(index).store(value.to_le(), Ordering::Release);
    }

    fn word(&self, index: usize) -> &AtomicU64 {
        assert!(index < self.len() / 8, "a buffer of {} bytes has no word {index}", self.len());
        // SAFETY: it is aligned and within the buffer, and is only ever reached atomically.
        unsafe { AtomicU64::from_ptr(self.pointer().cast::<u64>().add(index)) }
    }
}
