//! The process's side of every chunk: one reservation, which takes memory only where it is touched.

use std::io;
use std::ptr::{self, NonNull};

use super::address::{CHUNK_BYTES, Chunk, offset};

pub struct Arena {
    start: NonNull<u8>,
    bytes: usize,
}

// SAFETY: it only gives out pointers, and those who use them answer for it.
unsafe impl Send for Arena {}
// SAFETY: as above.
unsafe impl Sync for Arena {}

/// # Safety
/// With `MAP_FIXED`, nothing may be using the range.
unsafe fn map_zeroed(at: *mut u8, bytes: usize, flags: i32) -> io::Result<NonNull<u8>> {
    let flags = flags | libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
    // SAFETY: the caller's promise.
    let start = unsafe { libc::mmap(at.cast(), bytes, libc::PROT_READ | libc::PROT_WRITE, flags, -1, 0) };
    if start == libc::MAP_FAILED {
        return Err(io::Error::last_os_error());
    }
    let start = NonNull::new(start).ok_or_else(io::Error::last_os_error)?;
    // A huge page would span chunks, and outlive the shrinking of one. A kernel that has none refuses the advice.
    // After a fork, a write would move a read-only page from under the device. So a child gets none of these.
    for advice in [libc::MADV_NOHUGEPAGE, libc::MADV_DONTFORK] {
        // SAFETY: the advice changes no byte.
        unsafe { libc::madvise(start.as_ptr(), bytes, advice) };
    }
    Ok(start.cast())
}

impl Arena {
    pub fn new(chunks: usize) -> io::Result<Self> {
        let bytes = chunks * CHUNK_BYTES;
        // SAFETY: the kernel chooses the place.
        Ok(Self { start: unsafe { map_zeroed(ptr::null_mut(), bytes, 0) }?, bytes })
    }

    #[inline]
    pub fn pointer(&self, address: u64) -> *mut u8 {
        self.start.as_ptr().wrapping_add(offset(address))
    }

    /// Gives its pages back to the kernel, which will supply zeroed ones.
    ///
    /// # Safety
    /// The chunk must be of this arena, with no buffer in it.
    pub unsafe fn wipe(&self, chunk: Chunk) -> io::Result<()> {
        // SAFETY: the caller's promise.
        unsafe { map_zeroed(self.pointer(chunk.0), CHUNK_BYTES, libc::MAP_FIXED) }.map(drop)
    }

    /// Binds the pages of an untouched chunk to its pool's NUMA node.
    pub fn place(&self, chunk: Chunk) -> io::Result<()> {
        let (policy, nodes) = chunk.pool().node.map_or((libc::MPOL_DEFAULT, 0u64), |node| (libc::MPOL_BIND, 1 << node));
        // SAFETY: the kernel reads no more than 64 bits of the mask, and changes no byte.
        let result =
            unsafe { libc::syscall(libc::SYS_mbind, self.pointer(chunk.0), CHUNK_BYTES, policy, &nodes, 64usize, 0) };
        // Any node will do even where the call is forbidden.
        if result < 0 && nodes != 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
    }
}

impl Drop for Arena {
    fn drop(&mut self) {
        // SAFETY: buffers borrow the allocator, so none is left. The kernel keeps any page that a device still has.
        unsafe { libc::munmap(self.start.as_ptr().cast(), self.bytes) };
    }
}
