//! Calls that do the same work.

/// Each row is calls that can stand in for each other. Those after a `>` can do only a part of the work.
#[rustfmt::skip]
const FAMILIES: &[&str] = &[
    "execve execveat",
    "clone clone3 > fork vfork",
    "clone clone3 unshare",
    "open openat openat2 open_by_handle_at > creat",
    "mount fsopen fsmount fspick move_mount open_tree open_tree_attr mount_setattr",
    "umount umount2",
    "chroot fchroot pivot_root",
    "init_module finit_module",
    "kexec_load kexec_file_load",
    "chmod fchmod fchmodat fchmodat2",
    "chown fchown lchown fchownat chown32 fchown32 lchown32",
    "setxattr lsetxattr fsetxattr setxattrat",
    "getxattr lgetxattr fgetxattr getxattrat",
    "listxattr llistxattr flistxattr listxattrat",
    "removexattr lremovexattr fremovexattr removexattrat",
    "unlinkat > unlink rmdir",
    "rename renameat renameat2",
    "mkdir mkdirat",
    "mknod mknodat",
    "link linkat",
    "symlink symlinkat",
    "readlink readlinkat",
    "truncate ftruncate truncate64 ftruncate64",
    "utime utimes futimesat utimensat utimensat_time64",
    "access faccessat faccessat2",
    "stat lstat newfstatat statx stat64 lstat64 fstatat64 > fstat fstat64",
    "getdents getdents64",
    "chdir fchdir",
    "read readv pread64 preadv preadv2",
    "write writev pwrite64 pwritev pwritev2",
    "accept accept4",
    "sendto sendmsg sendmmsg > send",
    "recvfrom recvmsg recvmmsg recvmmsg_time64 > recv",
    "dup2 dup3 > dup",
    "pipe pipe2",
    "mmap mmap2",
    "mprotect pkey_mprotect",
    "madvise process_madvise",
    "mlock mlock2 mlockall",
    "kill tkill tgkill pidfd_send_signal rt_sigqueueinfo rt_tgsigqueueinfo",
    "ptrace > process_vm_readv process_vm_writev pidfd_getfd",
    "setuid setreuid setresuid setuid32 setreuid32 setresuid32 > setfsuid setfsuid32",
    "setgid setregid setresgid setgid32 setregid32 setresgid32 > setfsgid setfsgid32",
    "prlimit64 > setrlimit",
    "sched_setattr > sched_setscheduler sched_setparam setpriority nice",
    "setpriority nice",
    "settimeofday clock_settime clock_settime64 stime adjtimex clock_adjtime clock_adjtime64",
    "add_key request_key keyctl",
    "iopl ioperm",
    "quotactl quotactl_fd",
    "uname olduname oldolduname",
    "futex futex_time64 > futex_wait futex_wake futex_waitv futex_requeue",
    "wait4 waitid waitpid",
];

/// Returns the calls that can do all of this one's work, or for `is_whole`, any of it.
pub fn siblings(name: &str, is_whole: bool) -> Vec<&'static str> {
    let mut found = indexmap::IndexSet::new();
    for family in FAMILIES {
        let (equals, lesser) = family.split_once(" > ").unwrap_or((family, ""));
        let is_among = |names: &str| names.split(' ').any(|own| own == name);
        if is_among(equals) || is_among(lesser) {
            found.extend(equals.split(' '));
        }
        if is_among(equals) && is_whole {
            found.extend(lesser.split_whitespace());
        }
    }
    found.into_iter().filter(|&own| own != name).collect()
}

#[test]
fn every_sibling_is_a_call() {
    let names = FAMILIES.iter().flat_map(|family| family.split(' ')).filter(|&name| name != ">");
    let unknown: Vec<_> = names.filter(|name| !crate::tables::exists(name, &crate::Abi::ALL)).collect();
    assert_eq!(unknown, [""; 0]);
}
