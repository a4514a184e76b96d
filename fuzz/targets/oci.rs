//! Other tools' seccomp profiles: OCI's, Kubernetes', Firecracker's and systemd's.

#![no_main]

use limen_fuzz::policies;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(source) = policies::source(bytes).filter(|source| limen_syscalls::recognises(source)) {
        policies::syscalls(&source);
    }
});
