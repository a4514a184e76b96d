//! The block layer's mark on a disk that is not to be written.

use std::fs::File;
use std::io;

use rustix::ioctl::{Setter, ioctl, opcode};

/// It takes the address of an `int`, though its number says that it takes nothing.
const BLKROSET: rustix::ioctl::Opcode = opcode::none(0x12, 93);

pub fn set(disk: &File, is_read_only: bool) -> io::Result<()> {
    // SAFETY: the request reads one `int` from the address that it is given, and writes nothing.
    Ok(unsafe { ioctl(disk, Setter::<BLKROSET, libc::c_int>::new(is_read_only.into())) }?)
}
