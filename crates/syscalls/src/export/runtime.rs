//! What a container's runtime does between installing a profile and starting the program.

use limen_policy::{Diagnostic, Refusal, Rule, Severity};

use crate::actions::errno;
use crate::harden::harden;
use crate::language::ALLOW_RUNTIME;
use crate::{Call, Profile, tables};

/// runc and crun change the user, drop capabilities, close descriptors and find the program. runc is written in Go, whose
/// own threads and signals come by chance.
const RULES: &str = "policy syscalls
default kill
allow capget, capset, setuid, setgid, setgroups, setresuid, setresgid, setuid32, setgid32, setgroups32, setresuid32,
    setresgid32, getuid, geteuid, getgid, getegid, getpid, getppid, gettid, chdir, fchdir, getcwd, fchown, open, openat,
    openat2, close, close_range, dup3, fcntl, fcntl64, fstat, fstat64, fstatfs, fstatfs64, statfs, newfstatat, fstatat64,
    statx, faccessat, faccessat2, readlinkat, getdents64, lseek, read, write, execve, exit, exit_group, brk, mmap, mmap2,
    munmap, mprotect, madvise, futex, nanosleep, clock_nanosleep, clock_gettime, sched_yield, epoll_create1, epoll_ctl,
    epoll_pwait, eventfd2, pipe2, pselect6, rseq, set_robust_list, sigaltstack, rt_sigaction, rt_sigprocmask,
    rt_sigreturn, getrandom
allow prctl if cmd in { PR_SET_PDEATHSIG, PR_GET_PDEATHSIG, PR_SET_DUMPABLE, PR_SET_KEEPCAPS, PR_CAPBSET_READ,
    PR_CAPBSET_DROP, PR_CAP_AMBIENT, PR_SET_NO_NEW_PRIVS, PR_SET_VMA }
allow setrlimit, prlimit64 if resource == RLIMIT_NOFILE
allow tgkill if signal in { SIGURG, 33 }
allow clone if flags & 0x7e030000 == CLONE_THREAD
errno ENOSYS clone3";

/// The calls without which runc fails for certain, unless the container has `noNewPrivileges`.
const CERTAIN: [&str; 12] = [
    "capset",
    "setuid",
    "setgid",
    "setgroups",
    "getppid",
    "chdir",
    "openat",
    "close",
    "write",
    "fstatfs",
    "futex",
    "execve",
];

/// Returns the policy with the runtime's calls allowed, if it asks for that. Its own rules still come first.
pub fn provide(profile: &Profile) -> Result<(Option<Profile>, Vec<Diagnostic>), Refusal> {
    let written = profile.as_written();
    let (mut provided, mut remarks) = (None, Vec::new());
    if written.policy.settings.contains_key(ALLOW_RUNTIME) && !crate::language::default_of(&written.policy).permits {
        let mut policy = written.policy.clone();
        let rules = Profile::of_text("runtime", RULES, &written.abis)?.policy.rules;
        let at = policy.rules.len() - usize::from(policy.catch_all().is_some());
        policy.rules.splice(
            at..at,
            rules.into_iter().map(|rule| Rule { name: Some(ALLOW_RUNTIME.into()), span: None, ..rule }),
        );
        let wider = written.revised(policy)?;
        provided = Some(if profile.target.harden { harden(wider)?.0 } else { wider });
        let note = Diagnostic::warning(
            None,
            format!("for `{ALLOW_RUNTIME}`, this also allows what a container's runtime needs"),
        );
        remarks.push(Diagnostic {
            severity: Severity::Note,
            ..note.hint("`limen diff` of the policy and the export lists those calls")
        });
    }
    let exported = provided.as_ref().unwrap_or(profile);
    let is_denied = |name: &&str| {
        let action = Call::named(exported.abis[0], name, [0; 6]).map(|call| exported.verdict(&call).0);
        tables::exists(name, &exported.abis[..1])
            && action.is_some_and(|action| !action.permits && action != errno("0"))
    };
    let denied: Vec<_> = CERTAIN.into_iter().filter(is_denied).collect();
    if !denied.is_empty() {
        let hint = if provided.is_some() {
            "a rule denies them".into()
        } else {
            format!("add `{ALLOW_RUNTIME}` to the policy")
        };
        let message = format!("a runtime may not start a container under this, since it needs {}", denied.join(", "));
        remarks.push(Diagnostic::warning(None, message).hint(hint));
    }
    Ok((provided, remarks))
}
