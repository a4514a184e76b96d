//! Sees every call of a command, its threads and its children, just before seccomp does.
//!
//! The tracer only looks. Any filter is the same one as without it, and the kernel enforces it.

use std::ffi::{c_int, c_long, c_uint};
use std::io::{self, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::atomic::Ordering::SeqCst;

use libc::pid_t;

use super::{Fail, Launch, signals};
use crate::{Call, Error};

const OPTIONS: c_int = libc::PTRACE_O_TRACESYSGOOD
    | libc::PTRACE_O_TRACEFORK
    | libc::PTRACE_O_TRACEVFORK
    | libc::PTRACE_O_TRACECLONE
    | libc::PTRACE_O_TRACEEXEC
    | libc::PTRACE_O_EXITKILL;
const GET_SYSCALL_INFO: c_uint = 0x420e;
const ENTERING: u8 = 1;

/// The kernel's `struct ptrace_syscall_info`, as it is on entering a call.
#[derive(Default)]
#[repr(C)]
struct Info {
    stop: u8,
    arch: u32,
    pointer: u64,
    stack: u64,
    number: u64,
    arguments: [u64; 6],
}

/// Runs the command until it and all that it started have ended, and shows `observe` each call with its
/// thread. Returns the command's status, or `None` if it never started, which `fail` has then said.
///
/// This forks, so the process must have only one thread.
pub fn trace(launch: Launch, fail: Fail, mut observe: impl FnMut(u32, &Call)) -> Result<Option<ExitStatus>, Error> {
    let failed = |cause: io::Error| {
        Error::Machine(format!(
            "cannot trace the command: {cause}; that needs Linux 5.3, kernel.yama.ptrace_scope below 2, and no other tracer"
        ))
    };
    let command = start(launch, fail).map_err(failed)?;
    let mut has_started = false;
    let mut exit_status = None;
    while let Some((thread, status)) = next_event().map_err(failed)? {
        if !libc::WIFSTOPPED(status) {
            if thread == command {
                signals::COMMAND.store(0, SeqCst);
                exit_status = Some(ExitStatus::from_raw(status));
            }
            continue;
        }
        let signal = libc::WSTOPSIG(status);
        let event = status >> 16;
        has_started |= event == libc::PTRACE_EVENT_EXEC;
        let is_call = signal == libc::SIGTRAP | 0x80;
        if is_call && let Some(call) = entering(thread).map_err(failed)? {
            observe(thread as u32, &call);
        }
        let resume = match event {
            // A stopped job stays stopped until it is continued.
            libc::PTRACE_EVENT_STOP if signal != libc::SIGTRAP => libc::PTRACE_LISTEN,
            _ if has_started => libc::PTRACE_SYSCALL,
            _ => libc::PTRACE_CONT,
        };
        let delivered = if event == 0 && !is_call { signal } else { 0 };
        // This fails only if the thread was just killed, and then its end is the next event.
        let _ = request(resume as c_uint, thread, 0, delivered as usize);
    }
    Ok(exit_status.filter(|_| has_started))
}

/// Forks a child that becomes the command once it is being traced.
fn start(launch: Launch, fail: Fail) -> io::Result<pid_t> {
    let (mut wait, mut release) = io::pipe()?;
    // SAFETY: the process has one thread, so the child holds no lock that another would have freed.
    let child = unsafe { libc::fork() };
    if child == 0 {
        drop(release);
        if wait.read_exact(&mut [0]).is_err() {
            std::process::exit(1);
        }
        launch.exec(fail);
    } else if child < 0 {
        return Err(io::Error::last_os_error());
    }
    request(libc::PTRACE_SEIZE as c_uint, child, 0, OPTIONS as usize)?;
    signals::forward_signals_to(child);
    release.write_all(&[0]).map(|()| child)
}

/// Waits for a thread's next event. Returns `None` once nothing is left to wait for.
fn next_event() -> io::Result<Option<(pid_t, c_int)>> {
    while !signals::INTERRUPTED.load(SeqCst) {
        let mut status = 0;
        // SAFETY: `status` is there to be written.
        let thread = unsafe { libc::waitpid(-1, &raw mut status, libc::__WALL) };
        let cause = io::Error::last_os_error();
        match cause.raw_os_error() {
            _ if thread > 0 => return Ok(Some((thread, status))),
            Some(libc::EINTR) => {}
            Some(libc::ECHILD) => break,
            _ => return Err(cause),
        }
    }
    Ok(None)
}

fn entering(thread: pid_t) -> io::Result<Option<Call>> {
    let mut info = Info::default();
    match request(GET_SYSCALL_INFO, thread, size_of::<Info>(), (&raw mut info).expose_provenance()) {
        Err(cause) if cause.raw_os_error() != Some(libc::ESRCH) => Err(cause),
        _ => Ok((info.stop == ENTERING).then_some(Call {
            number: info.number as u32,
            arch: info.arch,
            pointer: info.pointer,
            arguments: info.arguments,
        })),
    }
}

fn request(request: c_uint, thread: pid_t, address: usize, data: usize) -> io::Result<c_long> {
    // SAFETY: of the requests in this file only one writes here, within the size that it is given.
    let result = unsafe { libc::syscall(libc::SYS_ptrace, request as usize, thread as usize, address, data) };
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}
