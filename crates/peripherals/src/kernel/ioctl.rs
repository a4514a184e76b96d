//! The requests that `/dev/limen` takes.

use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;

use bytemuck::{Pod, Zeroable};

use super::abi::{Exemption, Request, text};

/// The kernel reads and writes `argument`, and the buffer that a [`Request`] points to.
///
/// # Safety
/// That buffer must be live, as large as the request says, and writable if the request is for the status.
unsafe fn call<T: Pod>(file: &File, number: u32, argument: &mut T) -> io::Result<()> {
    // SAFETY: the code carries the argument's size, and the module knows no code with another. Any bytes are a `T`.
    let result = unsafe { libc::ioctl(file.as_raw_fd(), libc::_IOWR::<T>(0xb9, number), &raw mut *argument) };
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Returns the module's version of the interface, and its fingerprint of the record.
pub fn version(file: &File) -> io::Result<[u32; 2]> {
    let mut version = [0; 2];
    // SAFETY: there is no buffer.
    unsafe { call(file, 0x40, &mut version) }.map(|()| version)
}

/// Installs an encoded stack of policies. An error comes with the module's own message, if it has one.
pub fn install(file: &File, stack: &[u8]) -> Result<(), (io::Error, String)> {
    let address = stack.as_ptr().expose_provenance() as u64;
    let mut request = Request { address, size: stack.len() as u64, ..Request::zeroed() };
    // SAFETY: the buffer is `stack`, which is only read.
    unsafe { call(file, 0x41, &mut request) }.map_err(|cause| (cause, text(&request.fault)))
}

pub fn status(file: &File) -> io::Result<Vec<u8>> {
    let mut buffer = vec![0; 1 << 16];
    loop {
        let address = buffer.as_mut_ptr().expose_provenance() as u64;
        let mut request = Request { address, size: buffer.len() as u64, ..Request::zeroed() };
        // SAFETY: the buffer is `buffer`, which nothing else uses meanwhile.
        unsafe { call(file, 0x42, &mut request) }?;
        let has_fitted = request.size as usize <= buffer.len();
        buffer.resize(request.size as usize, 0);
        if has_fitted {
            return Ok(buffer);
        }
    }
}

pub fn set_locked(file: &File, is_locked: bool) -> io::Result<()> {
    // SAFETY: there is no buffer.
    unsafe { call(file, 0x43, &mut u32::from(is_locked)) }
}

pub fn watch(file: &File, with_payload: bool) -> io::Result<()> {
    // SAFETY: there is no buffer.
    unsafe { call(file, 0x44, &mut u32::from(with_payload)) }
}

pub fn exempt(file: &File, exemptions: &[Exemption]) -> io::Result<()> {
    let address = exemptions.as_ptr().expose_provenance() as u64;
    let mut request = Request { address, size: size_of_val(exemptions) as u64, ..Request::zeroed() };
    // SAFETY: the buffer is `exemptions`, which is only read.
    unsafe { call(file, 0x45, &mut request) }
}

/// The first release's module does not know this request, and is of revision 0.
pub fn revision(file: &File) -> u32 {
    let mut revision = 0u32;
    // SAFETY: there is no buffer.
    unsafe { call(file, 0x46, &mut revision) }.map_or(0, |()| revision)
}
