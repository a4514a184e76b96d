//! USBGuard's rules and settings, LBM's expressions and `usbtables` commands.

#![no_main]

use limen_fuzz::policies;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(source) = policies::source(bytes).filter(|source| limen_peripherals::recognises(source)) {
        policies::peripherals(&source);
    }
});
