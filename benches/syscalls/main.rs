//! `scripts/bench syscalls`: Limen beside libseccomp and seccompiler, in one run. `docs/performance.md`
//! gives the method. Arguments choose parts: `filters`, `calls`, `logins`, `jit`, `native-size`.

#![allow(clippy::print_stdout, reason = "the results are the output")]

#[path = "../../tests/syscalls/classic.rs"]
mod classic;
mod daemons;
mod filters;
#[path = "../../tests/harness.rs"]
mod harness;
mod jit;
#[path = "../../tests/jit/linking.rs"]
mod linking;
mod live;
#[path = "../../tests/syscalls/peers.rs"]
mod peers;
#[path = "../samples.rs"]
mod samples;
#[path = "../../tests/syscalls/sshd.rs"]
mod sshd;

/// As in the `limen` command.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    samples::run_chosen(&[
        ("filters", filters::run),
        ("calls", live::calls),
        ("logins", live::logins),
        ("jit", jit::run),
        ("native-size", daemons::run),
    ]);
}
