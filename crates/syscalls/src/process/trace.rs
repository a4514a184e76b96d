//! Sees every call of a command, its threads and its children, just before seccomp does, and how it ends.
//!
//! The tracer only looks. Any filter is the same one as without it, and the kernel enforces it.

use std::collections::HashMap;
use std::ffi::{c_int, c_long, c_uint};
use std::io::{self, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::atomic::Ordering::SeqCst;
use std::{env, mem};

use libc::pid_t;

use super::{Fail, Launch, notify, require_call, signals};
use crate::{Call, Error, MAX_INSTRUCTIONS};

const OPTIONS: c_int = libc::PTRACE_O_TRACESYSGOOD
    | libc::PTRACE_O_TRACEFORK
    | libc::PTRACE_O_TRACEVFORK
    | libc::PTRACE_O_TRACECLONE
    | libc::PTRACE_O_TRACEEXEC;
const GET_FILTER: c_uint = 0x420c;
const GET_SYSCALL_INFO: c_uint = 0x420e;
const ENTERING: u8 = 1;
const LEAVING: u8 = 2;

/// The kernel's `struct ptrace_syscall_info`. On leaving a call, `number` is its result, and the first byte of
/// `arguments` says whether that is an error.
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

/// What the tracer sees. The thread waits meanwhile.
pub enum Event<'a> {
    Entered {
        thread: u32,
        call: &'a Call,
    },
    /// A call has returned a value, or an errno.
    Returned {
        thread: u32,
        call: &'a Call,
        result: Result<u64, u16>,
    },
    /// A process has become another program.
    Executed {
        thread: u32,
    },
    /// A thread has ended, and a service manager may kill the tracer as soon as it hears of that. This has the command's
    /// status, if it has ended too.
    Ending(Option<ExitStatus>),
}

/// Whether a service manager started this very process, and so listens to no other.
fn is_main_process() -> bool {
    let is_own = |name| env::var(name).ok().map(|pid| pid.parse() == Ok(std::process::id()));
    is_own("LISTEN_PID") == Some(true) || is_own("SYSTEMD_EXEC_PID").unwrap_or(env::var_os(notify::VARIABLE).is_some())
}

/// Runs the command until it and all that it started have ended, and shows `observe` what they do. Returns the
/// command's status, or `None` if it never started, which `fail` has then said.
///
/// Under a service manager this process becomes the command, and the function returns in another. It forks either way,
/// so the process must have only one thread.
pub fn trace(mut launch: Launch, fail: Fail, mut observe: impl FnMut(Event<'_>)) -> Result<Option<ExitStatus>, Error> {
    let failed = |cause: io::Error| {
        Error::Machine(format!(
            "cannot trace the command: {cause}; that needs Linux 5.3, kernel.yama.ptrace_scope below 2, and no other tracer or filter that forbids it"
        ))
    };
    require_call("ptrace", "watching a command")?;
    let (notify, is_in_place) = (launch.notify.take(), is_main_process());
    let command = if is_in_place { start_in_place(launch, fail) } else { start(launch, fail) }.map_err(failed)?;
    let mut has_started = false;
    let mut exit_status = None;
    let mut calls = HashMap::new();
    loop {
        // Its parent learns of a thread's end only once the tracer has taken that event.
        let next = if is_in_place { peek().map_err(failed)? } else { Some((-1, None)) };
        let Some((next, ending)) = next else { break };
        if ending.is_some() && has_started {
            observe(Event::Ending(ending.filter(|_| next == command).or(exit_status)));
        }
        let Some((pid, status)) = next_event(next).map_err(failed)? else { break };
        let thread = pid as u32;
        if !libc::WIFSTOPPED(status) {
            calls.remove(&thread);
            if pid == command {
                signals::COMMAND.store(0, SeqCst);
                exit_status = Some(ExitStatus::from_raw(status));
            }
            continue;
        }
        let signal = libc::WSTOPSIG(status);
        let event = status >> 16;
        if event == libc::PTRACE_EVENT_EXEC {
            has_started = true;
            observe(Event::Executed { thread });
        }
        let is_call = signal == libc::SIGTRAP | 0x80;
        let info = if is_call { info(pid).map_err(failed)? } else { Info::default() };
        if info.stop == ENTERING {
            let call =
                Call { number: info.number as u32, arch: info.arch, pointer: info.pointer, arguments: info.arguments };
            observe(Event::Entered { thread, call: &call });
            calls.insert(thread, call);
        } else if let Some(call) = (info.stop == LEAVING).then(|| calls.remove(&thread)).flatten() {
            let result =
                if info.arguments[0] as u8 == 0 { Ok(info.number) } else { Err(info.number.wrapping_neg() as u16) };
            observe(Event::Returned { thread, call: &call, result });
            if let Some(socket) = &notify {
                socket.drain();
            }
        }
        let resume = match event {
            // A stopped job stays stopped until it is continued.
            libc::PTRACE_EVENT_STOP if signal != libc::SIGTRAP => libc::PTRACE_LISTEN,
            _ if has_started => libc::PTRACE_SYSCALL,
            _ => libc::PTRACE_CONT,
        };
        let delivered = if event == 0 && !is_call { signal } else { 0 };
        // This fails only if the thread was just killed, and then its end is the next event.
        let _ = request(resume as c_uint, pid, 0, delivered as usize);
    }
    Ok(exit_status.filter(|_| has_started))
}

fn fork() -> io::Result<pid_t> {
    // SAFETY: the process has one thread, so the child holds no lock that another would have freed.
    let child = unsafe { libc::fork() };
    if child < 0 { Err(io::Error::last_os_error()) } else { Ok(child) }
}

/// Forks a child that becomes the command once it is being traced.
fn start(launch: Launch, fail: Fail) -> io::Result<pid_t> {
    let (mut wait, mut release) = io::pipe()?;
    let child = fork()?;
    if child == 0 {
        drop(release);
        if wait.read_exact(&mut [0]).is_err() {
            std::process::exit(1);
        }
        launch.exec(fail);
    }
    request(libc::PTRACE_SEIZE as c_uint, child, 0, (OPTIONS | libc::PTRACE_O_EXITKILL) as usize)?;
    signals::forward_signals_to(child);
    release.write_all(&[0]).map(|()| child)
}

/// Becomes the command once a new process traces this one, and returns in that process. It is no child of the command's,
/// which would wait for it. If it is killed, the service goes on.
fn start_in_place(launch: Launch, fail: Fail) -> io::Result<pid_t> {
    let command = std::process::id() as pid_t;
    let ((mut from_tracer, mut to_command), (mut from_command, mut to_tracer)) = (io::pipe()?, io::pipe()?);
    let child = fork()?;
    if child != 0 {
        drop((to_command, from_command));
        next_event(child)?;
        let mut number = [0; 4];
        from_tracer.read_exact(&mut number)?;
        // Only Yama asks for this, and other kernels refuse it.
        let tracer = rustix::process::Pid::from_raw(i32::from_ne_bytes(number)).ok_or(io::ErrorKind::InvalidData)?;
        let _ = rustix::process::set_ptracer(rustix::process::PTracer::ProcessID(tracer));
        to_tracer.write_all(&[0])?;
        from_tracer.read_exact(&mut number)?;
        match i32::from_ne_bytes(number) {
            0 => launch.exec(fail),
            errno => return Err(io::Error::from_raw_os_error(errno)),
        }
    }
    drop((from_tracer, to_tracer));
    signals::leave_to_the_command();
    if !fork().is_ok_and(|tracer| tracer == 0) {
        std::process::exit(0);
    }
    to_command.write_all(&std::process::id().to_ne_bytes())?;
    from_command.read_exact(&mut [0])?;
    let errno = request(libc::PTRACE_SEIZE as c_uint, command, 0, OPTIONS as usize)
        .err()
        .and_then(|cause| cause.raw_os_error());
    to_command.write_all(&errno.unwrap_or(0).to_ne_bytes())?;
    if errno.is_some() { std::process::exit(0) } else { Ok(command) }
}

/// Waits until a call that may be interrupted has succeeded. Returns false once nothing is left to wait for.
fn wait(mut attempt: impl FnMut() -> c_int) -> io::Result<bool> {
    while !signals::INTERRUPTED.load(SeqCst) {
        if attempt() >= 0 {
            return Ok(true);
        }
        let cause = io::Error::last_os_error();
        match cause.raw_os_error() {
            Some(libc::EINTR) => {}
            Some(libc::ECHILD) => break,
            _ => return Err(cause),
        }
    }
    Ok(false)
}

/// Takes the next event of a thread, or of any for -1.
fn next_event(of: pid_t) -> io::Result<Option<(pid_t, c_int)>> {
    let (mut thread, mut status) = (0, 0);
    let found = wait(|| {
        // SAFETY: `status` is there to be written.
        thread = unsafe { libc::waitpid(of, &raw mut status, libc::__WALL) };
        thread
    })?;
    Ok(found.then_some((thread, status)))
}

/// Returns the thread that has the next event, with its status if it has ended. The event stays to be taken.
fn peek() -> io::Result<Option<(pid_t, Option<ExitStatus>)>> {
    // SAFETY: zeroes are a valid `siginfo_t`, and `waitid` fills in the members that are read here.
    unsafe {
        let mut info: libc::siginfo_t = mem::zeroed();
        let found = wait(|| libc::waitid(libc::P_ALL, 0, &raw mut info, libc::WEXITED | libc::WNOWAIT | libc::__WALL))?;
        let status = match info.si_code {
            libc::CLD_EXITED => Some(info.si_status() << 8),
            libc::CLD_KILLED | libc::CLD_DUMPED => Some(info.si_status()),
            _ => None,
        };
        Ok(found.then(|| (info.si_pid(), status.map(ExitStatus::from_raw))))
    }
}

fn info(thread: pid_t) -> io::Result<Info> {
    let mut info = Info::default();
    match request(GET_SYSCALL_INFO, thread, size_of::<Info>(), (&raw mut info).expose_provenance()) {
        Err(cause) if cause.raw_os_error() != Some(libc::ESRCH) => Err(cause),
        _ => Ok(info),
    }
}

/// Returns the filters of a running thread, the oldest first. The thread stops for as long as reading them takes.
pub fn filters_of(thread: u32) -> Result<Vec<Vec<u8>>, Error> {
    let pid = thread as pid_t;
    let read = || {
        request(libc::PTRACE_SEIZE as c_uint, pid, 0, 0)?;
        request(libc::PTRACE_INTERRUPT as c_uint, pid, 0, 0)?;
        let (_, status) = next_event(pid)?.ok_or(io::ErrorKind::NotFound)?;
        let mut filters = Vec::new();
        let end = loop {
            let mut bytes = vec![0_u8; 8 * MAX_INSTRUCTIONS];
            match request(GET_FILTER, pid, filters.len(), bytes.as_mut_ptr().expose_provenance()) {
                Ok(instructions) => filters.push(bytes[..8 * instructions as usize].to_vec()),
                Err(cause) => break cause,
            }
        };
        // A signal that stopped it first is still its own.
        let signal = if status >> 16 == 0 { libc::WSTOPSIG(status) } else { 0 };
        request(libc::PTRACE_DETACH as c_uint, pid, 0, signal as usize)?;
        if end.raw_os_error() == Some(libc::ENOENT) { Ok(filters) } else { Err(end) }
    };
    read().map_err(|cause: io::Error| {
        Error::Machine(format!(
            "cannot read the filters of process {thread}: {cause}; that needs root with no filter of its own, CONFIG_CHECKPOINT_RESTORE, and no other tracer"
        ))
    })
}

fn request(request: c_uint, thread: pid_t, address: usize, data: usize) -> io::Result<c_long> {
    // SAFETY: two of the requests in this file write here, and each is given room for the most that it writes.
    let result = unsafe { libc::syscall(libc::SYS_ptrace, request as usize, thread as usize, address, data) };
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}
