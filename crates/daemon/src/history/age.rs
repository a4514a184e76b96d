//! The clock by which the history grows old. The wall clock will not do, since one jump of it would age everything.
//!
//! It counts the machine's uptime while the daemon runs. Between two runs only the wall clock can tell how long it was,
//! and that is believed up to a quarter of the time that is kept.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use crate::clock::Now;

pub const FILE: &str = "clock";
const SAVE_INTERVAL: Duration = Duration::from_secs(4 * 3600);

pub struct AgeClock {
    /// Its reading in seconds, at the uptime `started`.
    first: u64,
    started: Duration,
    saved: Option<Duration>,
}

/// Its reading, and the wall clock's then.
pub fn last_saved(directory: &Path) -> Option<(u64, u64)> {
    serde_json::from_slice(&fs::read(directory.join(FILE)).ok()?).ok()
}

impl AgeClock {
    /// It never reads less than `at_least`.
    pub fn load(directory: &Path, at_least: u64, max_age: Duration, now: Now) -> Self {
        let (reading, wall) = last_saved(directory).unwrap_or((0, now.wall));
        let pause = now.wall.saturating_sub(wall).min(max_age.as_secs() / 4);
        Self { first: reading.saturating_add(pause).max(at_least), started: now.uptime, saved: None }
    }

    pub fn read(&self, now: Now) -> u64 {
        self.first.saturating_add(now.uptime.saturating_sub(self.started).as_secs())
    }

    pub fn save_now_and_then(&mut self, directory: &Path, now: Now) -> io::Result<()> {
        if self.saved.is_none_or(|saved| now.uptime >= saved + SAVE_INTERVAL) {
            let text = format!("[{},{}]\n", self.read(now), now.wall);
            limen_linux::file::replace(&directory.join(FILE), text.as_bytes())?;
            self.saved = Some(now.uptime);
        }
        Ok(())
    }
}
