//! The two clocks, read together, so that what depends on them can be given other readings.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use rustix::time::{ClockId, clock_gettime};

#[derive(Clone, Copy, Debug)]
pub struct Now {
    /// Since the machine started. It never jumps, and it goes on across a restart of the daemon.
    pub uptime: Duration,
    /// In seconds since 1970. It may jump either way.
    pub wall: u64,
}

impl Now {
    pub fn read() -> Self {
        Self {
            uptime: Duration::try_from(clock_gettime(ClockId::Boottime)).unwrap_or_default(),
            wall: SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs(),
        }
    }
}
