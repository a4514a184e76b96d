//! A command gets the signals, and gives the status, that it would without Limen in between.

use std::ffi::{c_int, c_void};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::SeqCst};
use std::{mem, ptr};

use rustix::process::{Resource, Rlimit, setrlimit};

static IGNORED_PIPE: AtomicBool = AtomicBool::new(false);

/// Rust ignores SIGPIPE before `main`, so what was inherited is noted before that.
#[used]
#[unsafe(link_section = ".init_array")]
static SAVE_INHERITED: extern "C" fn() = save_inherited;

extern "C" fn save_inherited() {
    // SAFETY: with no new action the call only fills in the old one, for which zeroes are valid.
    let handler = unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(libc::SIGPIPE, ptr::null(), &raw mut action);
        action.sa_sigaction
    };
    IGNORED_PIPE.store(handler == libc::SIG_IGN, SeqCst);
}

fn reset(signal: c_int) {
    // SAFETY: the default action runs no code of ours.
    unsafe { libc::signal(signal, libc::SIG_DFL) };
}

pub fn restore_inherited() {
    if !IGNORED_PIPE.load(SeqCst) {
        reset(libc::SIGPIPE);
    }
}

/// The process that signals are passed to, or 0 once it has ended.
pub static COMMAND: AtomicI32 = AtomicI32::new(0);
/// A signal came when there was no command left to get it.
pub static INTERRUPTED: AtomicBool = AtomicBool::new(false);

extern "C" fn forward_signal(signal: c_int, info: *mut libc::siginfo_t, _: *mut c_void) {
    // SAFETY: the kernel gives a handler with SA_SIGINFO a valid `info`, and `kill` may be called in one.
    unsafe {
        match COMMAND.load(SeqCst) {
            0 => INTERRUPTED.store(true, SeqCst),
            // What a terminal sends goes to the whole group, so the command has it already.
            _ if (*info).si_code == libc::SI_KERNEL => {}
            command => {
                libc::kill(command, signal);
            }
        }
    }
}

/// The signals with which a service is stopped or told something.
const FOR_THE_COMMAND: [c_int; 7] =
    [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM, libc::SIGUSR1, libc::SIGUSR2, libc::SIGALRM];

/// A service manager sends these to every process of a service, and the tracer is to outlast the others.
pub fn leave_to_the_command() {
    for signal in FOR_THE_COMMAND {
        // SAFETY: ignoring a signal runs no code of ours.
        unsafe { libc::signal(signal, libc::SIG_IGN) };
    }
}

pub fn forward_signals_to(command: libc::pid_t) {
    COMMAND.store(command, SeqCst);
    for signal in FOR_THE_COMMAND {
        // SAFETY: zeroes are a valid action, and the handler has the shape that SA_SIGINFO asks for.
        unsafe {
            let mut action: libc::sigaction = mem::zeroed();
            action.sa_sigaction = forward_signal as *const () as usize;
            action.sa_flags = libc::SA_SIGINFO;
            libc::sigaction(signal, &raw const action, ptr::null_mut());
        }
    }
}

/// Ends this process as the command ended: with its code, or by its signal.
pub fn exit_with(status: ExitStatus) -> ! {
    if let Some(signal) = status.signal() {
        // Any core dump worth having was the command's.
        let _ = setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
        reset(signal);
        // SAFETY: raising a signal touches no memory.
        unsafe { libc::raise(signal) };
    }
    std::process::exit(status.code().or(status.signal().map(|signal| 128 + signal)).unwrap_or(1))
}
