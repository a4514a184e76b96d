//! Asks the kernel's verifier, and keeps its reasons.

use std::os::fd::OwnedFd;

use super::Result;

/// The lines of the verifier's log that an error keeps.
const LOG_LINES: usize = 30;

/// `load` is given a buffer for the log. Logging is slow, so it is empty until a first try has failed.
pub fn submit(load: impl Fn(&mut [u8]) -> Result<OwnedFd>) -> Result<OwnedFd> {
    load(&mut []).map_err(|mut error| {
        let mut log = vec![0; 64 << 20];
        if load(&mut log).is_err() {
            let log = String::from_utf8_lossy(log.split(|&byte| byte == 0).next().unwrap_or_default());
            let lines: Vec<_> = log.lines().collect();
            error.log = lines[lines.len().saturating_sub(LOG_LINES)..].iter().flat_map(|line| ["\n", line]).collect();
        }
        error
    })
}
