//! What the tests need from the machine.

use std::env;
use std::io::Write;

pub fn count(small: u64, full: u64) -> u64 {
    if env::var_os("LIMEN_FULL").is_some() { full } else { small }
}

/// Says loudly what is not being tested, past the harness's capture. In CI that is a failure.
pub fn have_root() -> bool {
    let present = rustix::process::geteuid().is_root();
    if !present {
        assert!(env::var_os("CI").is_none(), "CI must have root");
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        std::io::stderr().write_all(format!("\n*** NOT TESTED: {test} needs root ***\n").as_bytes()).unwrap();
    }
    present
}
