//! `seccomp` and `execve`, with everything that they need made beforehand, and a trial of other calls.

use std::ffi::{CString, c_char};
use std::io::{self, Read};
use std::os::fd::{BorrowedFd, RawFd};
use std::ptr::null_mut;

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
        let result = unsafe {
            match flags {
                // A filter that is already in force more often allows this call: `@system-service` always has.
                0 => libc::syscall(
                    libc::SYS_prctl,
                    libc::PR_SET_SECCOMP,
                    libc::SECCOMP_MODE_FILTER as usize,
                    &raw const program,
                ),
                _ => libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &raw const program),
            }
        };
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

pub fn is_filtered() -> bool {
    // SAFETY: this only asks.
    unsafe { libc::prctl(libc::PR_GET_SECCOMP) > 0 }
}

/// Whether a filter that is in force lets a process live through a call. A child tries it, with arguments that no call
/// takes.
pub fn survives(number: libc::c_long) -> bool {
    let Some((mut answer, alive)) = io::pipe().ok().filter(|_| is_filtered()) else { return true };
    // SAFETY: the child makes only system calls, and the kernel refuses the tried one before it touches any memory.
    let child = unsafe {
        let child = libc::fork();
        if child == 0 {
            libc::prctl(libc::PR_SET_DUMPABLE, 0);
            libc::syscall(number, -1_isize, -1_isize, -1_isize, -1_isize);
            let _ = rustix::io::write(&alive, &[0]);
            libc::_exit(0);
        }
        child
    };
    drop(alive);
    // SAFETY: with no status to fill in, this only waits.
    child < 0 || (answer.read_exact(&mut [0]).is_ok(), unsafe { libc::waitpid(child, null_mut(), 0) }).0
}

unsafe extern "C" {
    static environ: *const *const c_char;
}

pub struct Arguments {
    path: CString,
    /// The pointers into `_words`, followed by a null.
    pointers: Vec<*const c_char>,
    _words: Vec<CString>,
    /// The same for the environment, if it is not this process's own.
    environment: Option<(Vec<*const c_char>, Vec<CString>)>,
}

fn pointers(words: &[CString]) -> Vec<*const c_char> {
    words.iter().map(|word| word.as_ptr()).chain([std::ptr::null()]).collect()
}

impl Arguments {
    pub fn new(path: CString, words: Vec<CString>) -> Self {
        Self { path, pointers: pointers(&words), _words: words, environment: None }
    }

    pub fn set_environment(&mut self, variables: Vec<CString>) {
        self.environment = Some((pointers(&variables), variables));
    }

    fn environment(&self) -> *const *const c_char {
        // SAFETY: only the pointer is read, and nothing in Limen changes the environment.
        self.environment.as_ref().map_or(unsafe { environ }, |own| own.0.as_ptr())
    }

    /// Returns what a filter will see of the `execve`.
    pub fn registers(&self) -> [u64; 6] {
        [self.path.as_ptr().addr(), self.pointers.as_ptr().addr(), self.environment().addr(), 0, 0, 0]
            .map(|value| value as u64)
    }

    /// Executes the command, and returns only on failure. With a slash in the path, `execvpe` searches nothing. It only
    /// adds `sh` for a script without `#!`.
    pub fn exec(&self) -> io::Error {
        // SAFETY: the strings end with a NUL and the lists with a null, and `self` keeps them alive.
        unsafe { libc::execvpe(self.path.as_ptr(), self.pointers.as_ptr(), self.environment()) };
        io::Error::last_os_error()
    }
}

/// Returns the descriptor that [`Program::install`] returned.
pub fn listener(descriptor: RawFd) -> BorrowedFd<'static> {
    // SAFETY: nothing owns or closes it: it lasts until `execve`.
    unsafe { BorrowedFd::borrow_raw(descriptor) }
}
