//! The `bpf` system call. Callers in this crate size each buffer as its command requires.

use std::ffi::CString;
use std::io;
use std::marker::PhantomData;
use std::os::fd::{AsFd, AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use aya_obj::generated::{bpf_cmd, bpf_insn};
use bytemuck::Pod;

/// A `union bpf_attr`, filled field by field in the order of `<linux/bpf.h>`.
/// It borrows every buffer that it points to.
pub struct Attributes<'a> {
    words: [u64; 20],
    length: usize,
    buffers: PhantomData<&'a mut [u8]>,
}

impl<'a> Attributes<'a> {
    pub fn new() -> Self {
        Self { words: [0; 20], length: 0, buffers: PhantomData }
    }

    /// Appends a field. Those of 64 bits are aligned to 8 on every processor.
    pub fn field<T: Pod>(mut self, value: T) -> Self {
        let start = self.length.next_multiple_of(if size_of::<T>() == 8 { 8 } else { 4 });
        self.length = start + size_of::<T>();
        bytemuck::bytes_of_mut(&mut self.words)[start..self.length].copy_from_slice(bytemuck::bytes_of(&value));
        self
    }

    pub fn u32(self, value: u32) -> Self {
        self.field(value)
    }

    pub fn fd(self, fd: impl AsFd) -> Self {
        self.field(fd.as_fd().as_raw_fd())
    }

    /// A name of at most 15 bytes.
    pub fn name(self, name: &str) -> Self {
        let mut bytes = [0u8; 16];
        let length = name.len().min(15);
        bytes[..length].copy_from_slice(&name.as_bytes()[..length]);
        self.field(bytes)
    }

    /// A buffer that the kernel reads; null if it is empty.
    pub fn input(self, buffer: &'a [u8]) -> Self {
        self.field(if buffer.is_empty() { 0 } else { buffer.as_ptr().expose_provenance() as u64 })
    }

    pub fn instructions(self, instructions: &'a [bpf_insn]) -> Self {
        self.field(instructions.as_ptr().expose_provenance() as u64)
    }

    /// A buffer that the kernel writes; null if it is empty.
    pub fn output(self, buffer: &'a mut [u8]) -> Self {
        self.field(if buffer.is_empty() { 0 } else { buffer.as_mut_ptr().expose_provenance() as u64 })
    }

    /// The 32-bit field at a byte offset, as the kernel left it.
    pub fn result(&self, offset: usize) -> u32 {
        bytemuck::cast_slice::<u64, u32>(&self.words)[offset / 4]
    }

    /// These bytes themselves, for the commands that take a second structure.
    pub fn bytes(&mut self) -> &mut [u8] {
        &mut bytemuck::bytes_of_mut(&mut self.words)[..self.length.next_multiple_of(8)]
    }

    pub fn call(&mut self, command: bpf_cmd) -> io::Result<i32> {
        // SAFETY: the attributes are initialised for their whole size, and each pointer in them is to
        // a buffer that is borrowed for `'a`, mutably if the kernel writes it.
        let result =
            unsafe { libc::syscall(libc::SYS_bpf, command as u32, &raw mut self.words, size_of_val(&self.words)) };
        if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result as i32) }
    }

    /// For the commands that return a descriptor.
    pub fn open(&mut self, command: bpf_cmd) -> io::Result<OwnedFd> {
        // SAFETY: the kernel has just made this descriptor, and nothing else owns it.
        self.call(command).map(|fd| unsafe { OwnedFd::from_raw_fd(fd) })
    }
}

/// Fills a `bpf_map_info` or a `bpf_prog_info`.
pub fn describe(fd: impl AsFd, info: &mut Attributes<'_>) -> io::Result<()> {
    let bytes = info.bytes();
    Attributes::new().fd(fd).u32(bytes.len() as u32).output(bytes).call(bpf_cmd::BPF_OBJ_GET_INFO_BY_FD).map(drop)
}

pub fn pin(fd: impl AsFd, path: &Path) -> io::Result<()> {
    let path = CString::new(path.as_os_str().as_bytes())?;
    Attributes::new().input(path.as_bytes_with_nul()).fd(fd).call(bpf_cmd::BPF_OBJ_PIN).map(drop)
}

/// The name in an info structure.
pub fn name_at(info: &mut Attributes<'_>, offset: usize) -> String {
    info.bytes()[offset..offset + 16].iter().take_while(|&&byte| byte != 0).map(|&byte| char::from(byte)).collect()
}

/// Turns "no such entry" into `None`.
pub fn found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}
