//! Limen's language, at each boundary and as an expression about sockets.

#![no_main]

use limen_fuzz::policies;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(source) = policies::source(bytes) else { return };
    policies::tidy(&source);
    match limen_policy::boundary_of(&source) {
        "" => policies::sockets(&source),
        "syscalls" => policies::syscalls(&source),
        "peripherals" => policies::peripherals(&source),
        _ => policies::network(&source),
    }
});
