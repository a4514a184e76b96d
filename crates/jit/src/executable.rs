//! Machine code in pages of its own, which are never writable and executable at once.

use std::ffi::c_void;
use std::{io, ptr};

pub struct Executable {
    start: *mut c_void,
    length: usize,
}

// SAFETY: the pages do not change after `new`, and only `drop` unmaps them.
unsafe impl Send for Executable {}
// SAFETY: as for `Send`.
unsafe impl Sync for Executable {}

impl Executable {
    pub fn new(code: &[u8]) -> io::Result<Self> {
        let length = code.len();
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
        // SAFETY: the kernel chooses where the new pages go, so they replace nothing.
        let start = unsafe { libc::mmap(ptr::null_mut(), length, libc::PROT_READ | libc::PROT_WRITE, flags, -1, 0) };
        if start == libc::MAP_FAILED {
            return Err(io::Error::last_os_error());
        }
        let pages = Self { start, length };
        // SAFETY: the pages are writable, long enough, and known to nothing else.
        let status = unsafe {
            start.copy_from_nonoverlapping(code.as_ptr().cast(), length);
            #[cfg(target_arch = "aarch64")]
            __clear_cache(start, start.add(length));
            libc::mprotect(start, length, libc::PROT_READ | libc::PROT_EXEC)
        };
        if status == 0 { Ok(pages) } else { Err(io::Error::last_os_error()) }
    }

    #[inline]
    pub fn start(&self) -> *const c_void {
        self.start
    }
}

impl Drop for Executable {
    fn drop(&mut self) {
        // SAFETY: these are the pages that `new` mapped, and whoever runs them borrows `self`.
        unsafe { libc::munmap(self.start, self.length) };
    }
}

#[cfg(target_arch = "aarch64")]
unsafe extern "C" {
    /// Comes from the C compiler's runtime. AArch64 needs it, since it does not fetch instructions through its data
    /// cache.
    fn __clear_cache(start: *mut c_void, end: *mut c_void);
}
