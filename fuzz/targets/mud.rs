//! MUD files.

#![no_main]

use limen_fuzz::policies;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(source) = policies::source(bytes) else { return };
    policies::network(&source);
    drop(limen_network::mud_metadata(&source));
});
