//! Periods that a clock which jumps cannot stretch.

use std::sync::LazyLock;
use std::time::Duration;

use limen_daemon::Now;
use serde::{Deserialize, Serialize};

static BOOT: LazyLock<String> = LazyLock::new(limen_linux::boot_id);

/// What the clocks say at one moment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    boot: String,
    /// In seconds since that boot, with the time spent asleep.
    uptime: u64,
    /// In seconds since 1970.
    date: u64,
}

impl Moment {
    pub fn now() -> Self {
        let Now { uptime, wall } = Now::read();
        Self { boot: BOOT.clone(), uptime: uptime.as_secs(), date: wall }
    }
}

/// What becomes of a period when the machine restarts, after which only the date can tell how much is left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AfterRestart {
    Ends,
    /// It ends too if the date is earlier than its start.
    MayGoOn,
    /// It waits for the date to be set.
    GoesOn,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Period {
    start: Moment,
    pub seconds: u64,
}

impl Period {
    pub fn from_now(seconds: u64) -> Self {
        Self { start: Moment::now(), seconds }
    }

    pub fn seconds_left(&self, now: &Moment, after_restart: AfterRestart) -> u64 {
        let passed = match after_restart {
            _ if now.boot == self.start.boot => now.uptime.checked_sub(self.start.uptime),
            AfterRestart::Ends => None,
            AfterRestart::MayGoOn => now.date.checked_sub(self.start.date),
            AfterRestart::GoesOn => Some(now.date.saturating_sub(self.start.date)),
        };
        passed.map_or(0, |passed| self.seconds.saturating_sub(passed))
    }
}

/// Reads a time as users type it, such as `90s`, `2 Hours` or `1d 12h`. A bare number has no unit, and is refused.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    const LONGEST: Duration = Duration::from_secs(366 * 86_400);
    if text.trim_end().ends_with('M') {
        return Err(format!("`{text}` could be minutes or months: write `min` or `months`"));
    }
    let time = humantime::parse_duration(&text.trim().to_lowercase()).ok();
    time.filter(|time| (Duration::from_secs(1)..=LONGEST).contains(time))
        .ok_or_else(|| format!("`{text}` is not a time from a second to a year with its unit, such as 30m, 2h or 3d"))
}

/// As in `2h 30m`.
pub fn spoken(seconds: u64) -> String {
    humantime::format_duration(Duration::from_secs(seconds)).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(boot: &str, uptime: u64, date: u64) -> Moment {
        Moment { boot: boot.into(), uptime, date }
    }

    #[test]
    fn the_date_plays_no_part_within_a_boot() {
        let period = Period { start: at("a", 100, 5_000), seconds: 60 };
        for date in [0, 5_010, 9_000_000] {
            assert_eq!(period.seconds_left(&at("a", 110, date), AfterRestart::Ends), 50);
            assert_eq!(period.seconds_left(&at("a", 160, date), AfterRestart::GoesOn), 0);
        }
    }

    #[test]
    fn a_restart_with_a_wrong_date_errs_on_the_strict_side() {
        let period = Period { start: at("a", 100, 5_000), seconds: 60 };
        let left = |date| {
            [AfterRestart::Ends, AfterRestart::MayGoOn, AfterRestart::GoesOn]
                .map(|after| period.seconds_left(&at("b", 101, date), after))
        };
        assert_eq!([left(5_020), left(7), left(6_000)], [[0, 40, 40], [0, 0, 60], [0, 0, 0]]);
    }
}
