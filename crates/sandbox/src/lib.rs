//! `limen_syscalls::confine` for C. `include/limen-sandbox.h` is the contract.

#![allow(unsafe_code, reason = "every argument is a pointer from C")]

use std::ffi::{CStr, OsStr, c_char, c_int};
use std::os::unix::ffi::OsStrExt;

use limen_syscalls::Error;

const BAD_POLICY: c_int = 2;
const CANNOT_INSTALL: c_int = 3;

/// # Safety
/// `policy` is null or a C string, and `error` is null or has room for `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn limen_confine(policy: *const c_char, error: *mut c_char, size: usize) -> c_int {
    // SAFETY: the caller's promises are the same.
    unsafe { confine_and_report(policy, error, size, |text| limen_syscalls::confine(text)) }
}

/// # Safety
/// `path` is null or a C string, and `error` is null or has room for `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn limen_confine_file(path: *const c_char, error: *mut c_char, size: usize) -> c_int {
    // SAFETY: the caller's promises are the same.
    unsafe { confine_and_report(path, error, size, |path| limen_syscalls::confine_file(OsStr::from_bytes(path))) }
}

unsafe fn confine_and_report(
    text: *const c_char,
    error: *mut c_char,
    size: usize,
    confine: fn(&[u8]) -> Result<(), Error>,
) -> c_int {
    // SAFETY: it is a C string, since it is not null.
    let text = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_bytes());
    let (code, mut message) = match text.map(confine) {
        Some(Ok(())) => return 0,
        Some(Err(failure @ (Error::Machine(_) | Error::Bug(_)))) => (CANNOT_INSTALL, failure.to_string()),
        Some(Err(failure)) => (BAD_POLICY, failure.to_string()),
        None => (BAD_POLICY, "no policy was given".into()),
    };
    if !error.is_null() && size > 0 {
        message.truncate((0..size.min(message.len() + 1)).rfind(|&end| message.is_char_boundary(end)).unwrap_or(0));
        message.push('\0');
        // SAFETY: the message is now at most `size` bytes, for which `error` has room.
        unsafe { error.copy_from_nonoverlapping(message.as_ptr().cast(), message.len()) };
    }
    code
}
