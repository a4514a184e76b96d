//! What the daemon says, as records.

use std::time::{Instant, SystemTime};

use limen_network::Mac;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    Info,
    Warning,
    Error,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Entry {
    /// As RFC 3339 has it.
    pub time: String,
    pub level: Level,
    /// A word that stays the same from release to release, as the message may not.
    pub event: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub device: Option<Mac>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    pub message: String,
}

impl Entry {
    pub(crate) fn new(level: Level, event: &'static str, message: impl ToString) -> Self {
        let time = humantime::format_rfc3339_millis(SystemTime::now()).to_string();
        Self { time, level, event, device: None, url: None, message: message.to_string() }
    }

    pub(crate) fn of(self, device: Mac) -> Self {
        Self { device: Some(device), ..self }
    }

    pub(crate) fn about(self, url: Option<impl ToString>) -> Self {
        Self { url: url.map(|url| url.to_string()), ..self }
    }
}

pub type Sink = fn(&Entry);

/// So many a minute, all of which may come at once.
pub struct Allowance {
    each_minute: f64,
    left: f64,
    at: Instant,
}

impl Allowance {
    pub fn new(each_minute: u64) -> Self {
        Self { each_minute: each_minute as f64, left: each_minute as f64, at: Instant::now() }
    }

    pub fn take(&mut self) -> bool {
        let earned = std::mem::replace(&mut self.at, Instant::now()).elapsed().as_secs_f64() / 60.0 * self.each_minute;
        self.left = (self.left + earned).min(self.each_minute);
        let is_granted = self.left >= 1.0;
        self.left -= f64::from(u8::from(is_granted));
        is_granted
    }
}

/// Devices can make it speak, but not fill the disk.
pub struct Log {
    sink: Sink,
    allowance: Allowance,
    left_out: u64,
}

impl Log {
    pub fn new(sink: Sink) -> Self {
        Self { sink, allowance: Allowance::new(3000), left_out: 0 }
    }

    pub fn add(&mut self, entry: Entry) {
        if entry.level != Level::Error && !self.allowance.take() {
            self.left_out += 1;
            return;
        }
        if let count @ 1.. = std::mem::take(&mut self.left_out) {
            (self.sink)(&Entry::new(Level::Warning, "left-out", format!("{count} entries came too fast to be logged")));
        }
        (self.sink)(&entry);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_thousand_entries_are_logged_at_once_and_the_rest_counted_but_for_errors() {
        let (start, mut log) = (Instant::now(), Log::new(|_| ()));
        let mut add = |level, count| {
            (0..count).for_each(|_| log.add(Entry::new(level, "test", "")));
            log.left_out
        };
        assert_eq!(add(Level::Info, 3000), 0);
        let more = (0..1000).position(|_| add(Level::Warning, 1) > 0).unwrap();
        assert!(more as u128 <= start.elapsed().as_millis() / 20, "only fifty more are earned each second");
        assert_eq!(add(Level::Error, 1), 0);
    }
}
