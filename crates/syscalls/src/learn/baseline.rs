//! The calls that a trial seldom shows, and that give a program no reach beyond itself.

use limen_policy::Expr;

use super::Options;
use crate::actions::ALLOW;
use crate::language::{self, CALL, TOLERATE};
use crate::{Abi, tables};

/// To start, end and be interrupted.
const ESSENTIAL: &str = "execve exit exit_group restart_syscall rt_sigreturn sigreturn";

/// Memory, time, signals and waiting, and the descriptors that a program already has.
const HARMLESS: &str = "brk mmap mmap2 mremap munmap mprotect membarrier futex futex_time64 sched_yield sched_getaffinity
    rseq set_robust_list set_tid_address rt_sigaction rt_sigprocmask sigaltstack getpid gettid getuid geteuid getgid getegid
    getuid32 geteuid32 getgid32 getegid32 getrlimit ugetrlimit getrandom
    clock_gettime clock_gettime64 clock_getres gettimeofday time nanosleep
    clock_nanosleep clock_nanosleep_time64 read readv pread64 write writev lseek _llseek fstat fstat64 fsync fdatasync close
    shutdown poll ppoll ppoll_time64 epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2 pipe2";

/// Each with the uses that are harmless. Go interrupts its threads with SIGURG, and the C library has two signals of its
/// own. Servers raise their limit on descriptors only where it is low.
#[rustfmt::skip]
const IN_PART: [(&str, &str); 8] = [
    ("clone", "flags & (CLONE_THREAD | CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC
    | CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET) == CLONE_THREAD"),
    ("tgkill tkill", "signal in { SIGABRT, SIGURG, 32, 33 }"),
    ("madvise", "advice in { MADV_NORMAL..MADV_DONTNEED, MADV_FREE, MADV_HUGEPAGE, MADV_NOHUGEPAGE,
    MADV_COLLAPSE, MADV_GUARD_INSTALL }"),
    ("fcntl fcntl64", "cmd in { F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_DUPFD_CLOEXEC }"),
    ("prlimit64", "pid == 0 and (arg2 == 0 or resource == RLIMIT_NOFILE)"),
    ("setrlimit", "resource == RLIMIT_NOFILE"),
    ("ioctl", "cmd in { TCGETS, TCGETS2, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX }"),
    ("prctl", "cmd in { PR_SET_NAME, PR_GET_NAME, PR_SET_VMA }"),
];

/// Those of [`IN_PART`] that a program can seldom do without, for a policy that has no conditions.
const WHOLLY: &str = "tgkill madvise fcntl fcntl64 prlimit64 setrlimit";

const FOR_FILES: &str = "mkdir mkdirat rename renameat renameat2 unlink unlinkat rmdir ftruncate ftruncate64";

/// Libraries look for files when memory is tight or something has gone wrong, and caches are written only once.
const TOLERATED: &str = "open openat stat lstat newfstatat stat64 fstatat64 statx access faccessat faccessat2 readlink
    readlinkat getcwd getdents64 mkdir mkdirat rename renameat renameat2 unlink unlinkat rmdir";

/// Returns a rule that allows those of the calls that exist, without its line's end.
fn allowing(names: &str, abis: &[Abi]) -> String {
    let names = names.split_whitespace().filter(|name| tables::exists(name, abis));
    language::rule(ALLOW, Expr::text_in(CALL, names), None).text(language::schema())
}

pub fn rules(options: Options, abis: &[Abi]) -> String {
    let mut text = match (options.exact, options.calls_only) {
        (true, _) => allowing(ESSENTIAL, abis) + "\n",
        (false, true) => allowing(&[ESSENTIAL, HARMLESS, WHOLLY].join(" "), abis) + "\n",
        (false, false) => {
            let in_part = IN_PART.map(|(names, condition)| format!("{} if {condition}\n", allowing(names, abis)));
            allowing(&[ESSENTIAL, HARMLESS].join(" "), abis) + "\n" + &in_part.concat()
        }
    };
    if !options.calls_only {
        text += "errno ENOSYS clone3\n";
    }
    text
}

pub fn for_files(abis: &[Abi]) -> String {
    allowing(FOR_FILES, abis) + "\n"
}

pub fn tolerated(abis: &[Abi]) -> String {
    allowing(TOLERATED, abis).replacen(ALLOW.name, TOLERATE, 1) + "\n"
}
