//! An address, as a device sees it, names its pool.
//!
//! | Bits | 38 to 37 | 36 to 32 | 31 to 16 | 15 to 0 |
//! |---|---|---|---|---|
//! | | rights | node, plus 1 | chunk | byte |
//!
//! It fits the narrowest IOMMU's 39 bits, and is above the ranges that firmware reserves. It need not name the
//! device, since each has an address space of its own.

pub const PAGE_BYTES: usize = 1 << 12;
/// The size that is mapped at once, which is also that of the largest buffer.
pub const CHUNK_BYTES: usize = 1 << 16;
pub const MAX_CHUNKS: usize = 1 << 16;
pub const MAX_NODE: u8 = 30;

/// What a device may do with memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rights {
    Read = 1,
    /// The device may write the memory. Intel's IOMMU lets the device read it too.
    Write = 2,
    Both = 3,
}

/// [`Rights`] as a type. A buffer has only the methods that are safe under its own.
pub trait Direction: Default {
    const RIGHTS: Rights;

    /// How many of a buffer's bytes can no longer be reached.
    #[doc(hidden)]
    #[inline]
    fn spent(&self) -> usize {
        0
    }
}

/// The direction of memory that the device reads, and cannot write.
#[derive(Default)]
pub struct ToDevice(());

/// The direction of memory that the device may write at any time.
#[derive(Default)]
pub struct FromDevice {
    /// The bytes that have been read from the buffer's front.
    pub(super) taken: u32,
    /// The bytes that have been cut from its end.
    pub(super) truncated: u32,
}

/// The direction of memory that both sides write, such as a ring of descriptors.
#[derive(Default)]
pub struct Shared(());

impl Direction for ToDevice {
    const RIGHTS: Rights = Rights::Read;
}

impl Direction for FromDevice {
    const RIGHTS: Rights = Rights::Write;

    #[inline]
    fn spent(&self) -> usize {
        (self.taken + self.truncated) as usize
    }
}

impl Direction for Shared {
    const RIGHTS: Rights = Rights::Both;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pool {
    pub rights: Rights,
    /// The NUMA node that the pool's memory is on, or `None` for any node.
    pub node: Option<u8>,
}

impl Pool {
    /// Returns the pool that an address belongs to, or `None` if no allocator gives out such an address.
    pub fn of(address: u64) -> Option<Self> {
        let rights =
            [Rights::Read, Rights::Write, Rights::Both].into_iter().find(|&one| one as u64 == address >> 37)?;
        Some(Self { rights, node: ((address >> 32) as u8 & 31).checked_sub(1) })
    }
}

/// A chunk, by the address of its first byte.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Chunk(pub u64);

impl Chunk {
    /// A placeholder that holds no buffer.
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn new(pool: Pool, index: usize) -> Self {
        let node = pool.node.map_or(0, |node| u64::from(node) + 1);
        Self((pool.rights as u64) << 37 | node << 32 | (index * CHUNK_BYTES) as u64)
    }

    #[inline]
    pub fn around(address: u64) -> Self {
        Self(address & !(CHUNK_BYTES as u64 - 1))
    }

    #[inline]
    pub fn index(self) -> usize {
        offset(self.0) / CHUNK_BYTES
    }

    #[inline]
    pub fn is_of(self, pool: Pool) -> bool {
        self.0 >> 32 == Self::new(pool, 0).0 >> 32
    }

    pub fn pool(self) -> Pool {
        Pool::of(self.0).expect("a chunk was made for a pool")
    }
}

/// Returns an address's offset in the arena.
#[inline]
pub fn offset(address: u64) -> usize {
    address as u32 as usize
}
