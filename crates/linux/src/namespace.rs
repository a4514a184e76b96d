//! Which network namespace a thread is in.

use std::fs;
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixDatagram;

/// The number of this thread's namespace, which a later namespace may get once this one is gone.
pub fn inode() -> io::Result<u64> {
    Ok(fs::metadata("/proc/thread-self/ns/net")?.ino())
}

/// Whether this thread may be in another namespace than the first process. Without root that cannot be seen, and the
/// answer is no. A sandbox that hides the first process from root counts as another.
pub fn is_nested() -> bool {
    match fs::metadata("/proc/1/ns/net") {
        Ok(first) => inode().ok() != Some(first.ino()),
        Err(_) => rustix::process::geteuid().is_root(),
    }
}

/// A number that no other namespace gets before the machine restarts. It needs Linux 5.14.
pub fn cookie() -> io::Result<u64> {
    const SO_NETNS_COOKIE: libc::c_int = 71;
    let socket = UnixDatagram::unbound()?;
    let mut cookie = 0u64;
    let mut length = size_of::<u64>() as libc::socklen_t;
    // SAFETY: the kernel writes at most `length` bytes, which is the size of `cookie`.
    let result = unsafe {
        libc::getsockopt(
            socket.as_raw_fd(),
            libc::SOL_SOCKET,
            SO_NETNS_COOKIE,
            (&raw mut cookie).cast(),
            &raw mut length,
        )
    };
    if result == 0 { Ok(cookie) } else { Err(io::Error::last_os_error()) }
}
