//! The calls that can be made through another, where a filter cannot see their arguments.

use limen_policy::{Expr, Ranges, Relation, Set, Term};

use crate::Abi;
use crate::language::{self, CALL, Width};

/// A call of x86 whose first argument chooses another.
pub struct Multiplexer {
    pub name: &'static str,
    /// The bits of the first argument that choose the call. `ipc` has a version above them.
    pub mask: u32,
    pub calls: &'static [(&'static str, u32)],
}

#[rustfmt::skip]
pub const MULTIPLEXERS: [Multiplexer; 2] = [
    Multiplexer { name: "socketcall", mask: u32::MAX, calls: &[
        ("socket", 1), ("bind", 2), ("connect", 3), ("listen", 4), ("accept", 5), ("getsockname", 6),
        ("getpeername", 7), ("socketpair", 8), ("send", 9), ("recv", 10), ("sendto", 11), ("recvfrom", 12),
        ("shutdown", 13), ("setsockopt", 14), ("getsockopt", 15), ("sendmsg", 16), ("recvmsg", 17),
        ("accept4", 18), ("recvmmsg", 19), ("sendmmsg", 20),
    ] },
    Multiplexer { name: "ipc", mask: 0xffff, calls: &[
        ("semop", 1), ("semget", 2), ("semctl", 3), ("semtimedop", 4), ("msgsnd", 11), ("msgrcv", 12),
        ("msgget", 13), ("msgctl", 14), ("shmat", 21), ("shmdt", 22), ("shmget", 23), ("shmctl", 24),
    ] },
];

impl Multiplexer {
    /// Returns a condition that is true for this call on x86, if the masked first argument is one of the choices.
    pub fn choosing(&self, mask: u32, choices: Ranges) -> Expr {
        let first = Term::Field(Width::Low.field(0));
        let term = if mask == u32::MAX { first } else { first.masked(mask.into()) };
        let chosen = Expr::test(term, Relation::In(Set::Numbers(choices).into()));
        Expr::all([Expr::text_is(CALL, self.name), language::on([Abi::X86]), chosen])
    }

    /// Returns the condition to which libseccomp extends a rule on the named calls. It compares the whole first
    /// argument.
    pub fn extension(&self, is_named: impl Fn(&str) -> bool) -> Option<Expr> {
        let choices: Ranges =
            self.calls.iter().filter(|call| is_named(call.0)).map(|call| u128::from(call.1)).collect();
        (!choices.as_slice().is_empty()).then(|| self.choosing(u32::MAX, choices))
    }
}

/// The calls that set up and drive an io_uring.
pub const IO_URING: [&str; 3] = ["io_uring_setup", "io_uring_enter", "io_uring_register"];

/// The calls whose work a ring can do, the most telling first.
#[rustfmt::skip]
pub const RING_CALLS: &[&str] = &[
    "socket", "connect", "bind", "listen", "accept", "accept4", "openat", "openat2", "open", "creat", "unlinkat",
    "unlink", "rmdir", "renameat2", "renameat", "rename", "mkdirat", "mkdir", "symlinkat", "symlink", "linkat", "link",
    "setxattr", "fsetxattr", "getxattr", "fgetxattr", "statx", "ftruncate", "fallocate", "sendto", "sendmsg",
    "recvfrom", "recvmsg", "shutdown", "setsockopt", "getsockopt", "read", "readv", "pread64", "preadv", "preadv2",
    "write", "writev", "pwrite64", "pwritev", "pwritev2", "splice", "tee", "pipe", "pipe2", "close", "fsync",
    "fdatasync", "sync_file_range", "fadvise64", "madvise", "epoll_ctl", "epoll_wait", "waitid", "futex_wait",
    "futex_wake", "futex_waitv",
];
