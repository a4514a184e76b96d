//! Has libpcap compile an expression. It is loaded only then, so Limen runs without it.

use std::ffi::{CStr, CString, c_char, c_int, c_uint, c_void};
use std::os::unix::ffi::OsStrExt;
use std::{ptr, slice};

use libloading::Library;
use limen_capture::Writer;

/// Debian has a name of its own for the library.
const NAMES: [&str; 3] = ["libpcap.so.1", "libpcap.so.0.8", "libpcap.so"];
const ERROR_BYTES: usize = 256;
const UNKNOWN_NETMASK: u32 = u32::MAX;

pub enum Failure {
    Unavailable(String),
    /// The expression is wrong, or the link type has nothing of the kind.
    Refused(String),
}

/// `struct bpf_program`.
#[repr(C)]
struct Program {
    length: c_uint,
    instructions: *const [u8; 8],
}

type Handle = *mut c_void;

/// Returns the bare array of `struct sock_filter`, as `tcpdump -r` makes it for a capture of this link type.
pub fn compile(expression: &str, link_type: u32) -> Result<Vec<u8>, Failure> {
    let unavailable = |cause: &dyn std::error::Error| Failure::Unavailable(cause.to_string());
    // libpcap compiles for a file in other ways than for a live link, so it is given an empty capture.
    let empty = tempfile::NamedTempFile::new()
        .and_then(|file| Writer::new(file, link_type)?.finish())
        .map_err(|cause| unavailable(&cause))?;
    let path = CString::new(empty.path().as_os_str().as_bytes()).map_err(|cause| unavailable(&cause))?;
    let expression = CString::new(expression).map_err(|cause| Failure::Refused(cause.to_string()))?;
    // SAFETY: loading libpcap runs nothing that needs care. Each function has the type that pcap.h gives it, and gets
    // strings that end in a NUL, room for an error, and a handle or a program that is not yet freed.
    unsafe {
        let library = NAMES
            .iter()
            .find_map(|name| Library::new(name).ok())
            .ok_or_else(|| Failure::Unavailable("it is not installed".into()))?;
        let missing = |cause: libloading::Error| unavailable(&cause);
        let open = library
            .get::<unsafe extern "C" fn(*const c_char, *mut c_char) -> Handle>(b"pcap_open_offline")
            .map_err(missing)?;
        let compile = library
            .get::<unsafe extern "C" fn(Handle, *mut Program, *const c_char, c_int, u32) -> c_int>(b"pcap_compile")
            .map_err(missing)?;
        let error = library.get::<unsafe extern "C" fn(Handle) -> *const c_char>(b"pcap_geterr").map_err(missing)?;
        let free = library.get::<unsafe extern "C" fn(*mut Program)>(b"pcap_freecode").map_err(missing)?;
        let close = library.get::<unsafe extern "C" fn(Handle)>(b"pcap_close").map_err(missing)?;
        let refused = |reason: *const c_char| Failure::Refused(CStr::from_ptr(reason).to_string_lossy().into_owned());

        let mut reason = [0; ERROR_BYTES];
        let handle = open(path.as_ptr(), reason.as_mut_ptr());
        if handle.is_null() {
            return Err(refused(reason.as_ptr()));
        }
        let mut program = Program { length: 0, instructions: ptr::null() };
        let result = if compile(handle, &raw mut program, expression.as_ptr(), 1, UNKNOWN_NETMASK) == 0 {
            let bytes = slice::from_raw_parts(program.instructions, program.length as usize).concat();
            free(&raw mut program);
            Ok(bytes)
        } else {
            Err(refused(error(handle)))
        };
        close(handle);
        result
    }
}
