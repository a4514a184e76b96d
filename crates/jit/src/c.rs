//! [`PacketFilter`] for C. `include/limen-jit.h` is the contract.

use std::ffi::{CString, c_char, c_uint, c_void};
use std::{ptr, slice};

use crate::{Instruction, Mode, PacketFilter};

const BLIND: c_uint = 1;
const INTERPRET: c_uint = 2;
/// One more instruction than any program may have, so that a longer program is refused without reading it all.
const MAX_INSTRUCTIONS_READ: usize = 4097;

type Run = unsafe extern "C" fn(packet: *const u8, wire_length: c_uint, length: c_uint, handle: &Handle) -> c_uint;

#[repr(C)]
pub struct Handle {
    run: Run,
    filter: PacketFilter,
    why_interpreted: Option<CString>,
}

fn compile(program: &[Instruction], flags: c_uint) -> Result<Handle, String> {
    let mode = match flags {
        _ if flags & !(BLIND | INTERPRET) != 0 => return Err(format!("the flags {flags:#x} are not known")),
        0 => Mode::Native,
        BLIND => Mode::Blinded,
        _ => Mode::Interpreted,
    };
    let bytes: Vec<_> = program.iter().flat_map(|instruction| instruction.to_bytes()).collect();
    let filter = PacketFilter::new(&bytes, mode).map_err(|fault| format!("the program is refused: {fault}"))?;
    // SAFETY: the code takes the first three arguments, and on both processors a fourth is only a register that
    // it may overwrite. It lives as long as the handle does.
    let native = filter.machine_code().map(|code| unsafe { std::mem::transmute::<*const c_void, Run>(code) });
    let why_interpreted = filter.why_interpreted().map(|why| CString::new(why).unwrap_or_default());
    Ok(Handle { run: native.unwrap_or(run_in_rust), filter, why_interpreted })
}

/// # Safety
/// `packet` is null or has `length` bytes.
unsafe extern "C" fn run_in_rust(packet: *const u8, wire_length: c_uint, length: c_uint, handle: &Handle) -> c_uint {
    // SAFETY: it is not null, so it has that many.
    let packet = if packet.is_null() { &[] } else { unsafe { slice::from_raw_parts(packet, length as usize) } };
    handle.filter.run(packet, wire_length)
}

/// # Safety
/// `program` is null or has `count` instructions, and `error` is null or has room for `size` bytes.
#[unsafe(no_mangle)]
unsafe extern "C" fn limen_bpf_compile(
    program: *const Instruction,
    count: usize,
    flags: c_uint,
    error: *mut c_char,
    size: usize,
) -> Option<Box<Handle>> {
    let count = count.min(MAX_INSTRUCTIONS_READ);
    // SAFETY: it is not null, so it has at least this many.
    let program = if program.is_null() { &[] } else { unsafe { slice::from_raw_parts(program, count) } };
    let report = |message: &String| {
        if !error.is_null() && size > 0 {
            let message = [&message.as_bytes()[..message.len().min(size - 1)], b"\0"].concat();
            // SAFETY: the message is at most `size` bytes, for which `error` has room.
            unsafe { error.copy_from_nonoverlapping(message.as_ptr().cast(), message.len()) };
        }
    };
    compile(program, flags).inspect_err(report).ok().map(Box::new)
}

/// # Safety
/// `packet` is null or has `length` bytes.
#[unsafe(no_mangle)]
unsafe extern "C" fn limen_bpf_filter(
    handle: Option<&Handle>,
    packet: *const u8,
    wire_length: c_uint,
    length: c_uint,
) -> c_uint {
    // SAFETY: the caller's promise is the same.
    handle.map_or(0, |handle| unsafe { run_in_rust(packet, wire_length, length, handle) })
}

#[unsafe(no_mangle)]
extern "C" fn limen_bpf_why_interpreted(handle: Option<&Handle>) -> *const c_char {
    handle.and_then(|handle| handle.why_interpreted.as_ref()).map_or(ptr::null(), |why| why.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn limen_bpf_free(_: Option<Box<Handle>>) {}
