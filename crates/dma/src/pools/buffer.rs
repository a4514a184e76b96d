//! A buffer's direction decides how its bytes can be reached.

use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU64, Ordering, fence};
use std::{mem, ptr, slice};

use super::address::{Chunk, Direction, FromDevice, Pool, Shared, ToDevice};
use super::allocator::Allocator;
use crate::Error;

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
    /// Its class above its offset in the arena, so that the struct fits two registers.
    extent: u64,
    direction: D,
}

/// A size above the upper half of an address. Buffers of one allocator share it if they have the same size and pool.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Class(u32);

impl Class {
    /// No buffer has it.
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn new(pool: Pool, bytes: usize) -> Self {
        Self::at(Chunk::new(pool, 0).0, bytes)
    }

    #[inline]
    pub fn at(address: u64, bytes: usize) -> Self {
        Self((bytes as u32) << u8::BITS | (address >> u32::BITS) as u32)
    }

    #[inline]
    pub fn bytes(self) -> usize {
        (self.0 >> u8::BITS) as usize
    }

    #[inline]
    pub fn address(self, offset: u32) -> u64 {
        u64::from(self.0 as u8) << u32::BITS | u64::from(offset)
    }
}

impl<'a, D: Direction> Buffer<'a, D> {
    /// The new buffer takes over one reference to the chunk. No other buffer may overlap it.
    #[inline]
    pub(super) fn new(allocator: &'a Allocator, class: Class, offset: u32) -> Self {
        Self { allocator, extent: u64::from(class.0) << u32::BITS | u64::from(offset), direction: D::default() }
    }

    /// If it is of this class, it becomes the buffer at `offset` and leaves its own there. Returns whether it did.
    #[inline]
    pub(super) fn swap_within(&mut self, class: Class, offset: &mut u32) -> bool {
        // SAFETY: any two halves make a word. Reaching each alone takes fewer instructions than shifts and masks do.
        let [first, second] = unsafe { &mut *ptr::from_mut(&mut self.extent).cast::<[u32; 2]>() };
        let (own_offset, own_class) = if cfg!(target_endian = "little") { (first, second) } else { (second, first) };
        if *own_class != class.0 {
            return false;
        }
        mem::swap(own_offset, offset);
        self.direction = D::default();
        true
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.class().bytes() - self.direction.spent()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl<D> Buffer<'_, D> {
    /// Returns the address at which the device finds the buffer's first byte.
    #[inline]
    pub fn address(&self) -> u64 {
        self.class().address(self.offset())
    }

    #[inline]
    pub(super) fn class(&self) -> Class {
        Class((self.extent >> u32::BITS) as u32)
    }

    #[inline]
    pub(super) fn offset(&self) -> u32 {
        self.extent as u32
    }

    #[inline]
    fn pointer(&self) -> *mut u8 {
        self.allocator.arena.pointer(self.address())
    }
}

impl<D> Drop for Buffer<'_, D> {
    #[inline]
    fn drop(&mut self) {
        self.allocator.release_buffer(self.address());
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
        self.direction.truncated += excess as u32;
        Ok(())
    }

    /// Moves as many bytes as fit from the buffer's front into `out`, and returns how many. They are then no part of
    /// the buffer, so what was checked cannot be read again and be something else.
    pub fn take(&mut self, out: &mut [u8]) -> usize {
        let count = out.len().min(self.len());
        let from = self.pointer().wrapping_add(self.direction.taken as usize);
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
        self.direction.taken += count as u32;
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
