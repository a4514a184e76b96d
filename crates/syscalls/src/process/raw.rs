//! `seccomp` and `execve`, with everything that they need made beforehand.

use std::ffi::{CString, c_char};
use std::io;
use std::os::fd::{BorrowedFd, RawFd};

use crate::{Error, Filter, MAX_INSTRUCTIONS};

pub fn forbid_new_privileges() -> Result<(), Error> {
    rustix::thread::set_no_new_privs(true).map_err(|cause| Error::Machine(format!("cannot set no_new_privs: {cause}")))
}

/// A checked filter in memory that need not be freed.
pub struct Program {
    instructions: [u64; MAX_INSTRUCTIONS],
    length: u16,
}

impl Program {
    pub fn new(filter: &Filter) -> Self {
        let mut instructions = [0; MAX_INSTRUCTIONS];
        let checked = filter.bytes().as_chunks().0;
        for (slot, &bytes) in instructions.iter_mut().zip(checked) {
            *slot = u64::from_ne_bytes(bytes);
        }
        Self { instructions, length: checked.len() as u16 }
    }

    /// Installs the filter, and returns the listener if the flags ask for one.
    pub fn install(&self, flags: u32) -> Result<RawFd, Error> {
        forbid_new_privileges()?;
        let program = libc::sock_fprog { len: self.length, filter: self.instructions.as_ptr().cast_mut().cast() };
        // SAFETY: the kernel only reads the instructions, of which there are at least `len`.
        let result =
            unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &raw const program) };
        let cause = io::Error::last_os_error();
        let remedy = match cause.raw_os_error() {
            _ if result == 0 || (result > 0 && flags & super::NEW_LISTENER != 0) => return Ok(result as RawFd),
            _ if result > 0 => {
                return Err(Error::Machine(format!(
                    "cannot install the filter: thread {result} has a filter that this one lacks"
                )));
            }
            Some(libc::EINVAL | libc::ENOSYS) => {
                "the kernel needs CONFIG_SECCOMP_FILTER, and Linux 5.19 for every flag"
            }
            Some(libc::ENOMEM) => "this process's filters come to too many instructions together",
            Some(libc::EBUSY) => "a filter that is already in force has a listener, and there can be only one",
            _ => "a filter that is already in force may forbid it",
        };
        Err(Error::Machine(format!("cannot install the filter: {cause}; {remedy}")))
    }
}

unsafe extern "C" {
    static environ: *const *const c_char;
}

pub struct Arguments {
    path: CString,
    /// The pointers into `_words`, followed by a null.
    pointers: Vec<*const c_char>,
    _words: Vec<CString>,
}

impl Arguments {
    pub fn new(path: CString, words: Vec<CString>) -> Self {
        let pointers = words.iter().map(|word| word.as_ptr()).chain([std::ptr::null()]).collect();
        Self { path, pointers, _words: words }
    }

    /// Returns what a filter will see of the `execve`.
    pub fn registers(&self) -> [u64; 6] {
        // SAFETY: only the pointer is read, and nothing in Limen changes the environment.
        let environment = unsafe { environ };
        [self.path.as_ptr().addr(), self.pointers.as_ptr().addr(), environment.addr(), 0, 0, 0]
            .map(|value| value as u64)
    }

    /// Executes the command, and returns only on failure. With a slash in the path, `execvp` searches nothing. It only
    /// adds `sh` for a script without `#!`.
    pub fn exec(&self) -> io::Error {
        // SAFETY: the strings end with a NUL and the list with a null, and `self` keeps them alive.
        unsafe { libc::execvp(self.path.as_ptr(), self.pointers.as_ptr()) };
        io::Error::last_os_error()
    }
}

/// Returns the descriptor that [`Program::install`] returned.
pub fn listener(descriptor: RawFd) -> BorrowedFd<'static> {
    // SAFETY: nothing owns or closes it: it lasts until `execve`.
    unsafe { BorrowedFd::borrow_raw(descriptor) }
}
