//! What the daemon has to say: to its log, and to whoever listens on its socket for events.

use std::io::Write;
use std::os::unix::net::UnixStream;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::rate::TokenBucket;

/// Enough for each step of a few thousand devices that start at once.
const BURST: u64 = 10_000;
const EACH_MINUTE: u64 = 3000;
const MAX_LISTENERS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    Info,
    Warning,
    Error,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Event {
    /// In the form of RFC 3339.
    pub time: String,
    pub level: Level,
    /// A word that stays the same from release to release, as the message may not.
    pub event: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub device: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    pub message: String,
    /// More keys, which depend on the kind of event.
    #[serde(flatten)]
    pub details: Map<String, Value>,
}

impl Event {
    pub fn new(level: Level, event: &str, message: impl ToString) -> Self {
        Self {
            time: humantime::format_rfc3339_millis(SystemTime::now()).to_string(),
            level,
            event: event.into(),
            device: None,
            url: None,
            message: message.to_string(),
            details: Map::new(),
        }
    }

    pub fn with_device(self, device: impl ToString) -> Self {
        Self { device: Some(device.to_string()), ..self }
    }

    pub fn with_url(self, url: Option<impl ToString>) -> Self {
        Self { url: url.map(|url| url.to_string()), ..self }
    }
}

/// Writes one event to the log.
pub type Sink = fn(&Event);

/// Devices can make it speak, but cannot fill the disk: past a rate, events that are not errors are only counted.
pub struct Log {
    sink: Sink,
    bucket: TokenBucket,
    left_out: u64,
    listeners: Vec<UnixStream>,
}

impl Log {
    pub fn new(sink: Sink) -> Self {
        let bucket = TokenBucket::new(BURST, EACH_MINUTE, Duration::from_secs(60));
        Self { sink, bucket, left_out: 0, listeners: Vec::new() }
    }

    pub fn add(&mut self, event: &Event) {
        if event.level != Level::Error && !self.bucket.take() {
            self.left_out += 1;
            return;
        }
        if let count @ 1.. = std::mem::take(&mut self.left_out) {
            (self.sink)(&Event::new(Level::Warning, "left-out", format!("{count} entries came too fast to be logged")));
        }
        (self.sink)(event);
    }

    pub fn add_listener(&mut self, listener: UnixStream) {
        self.listeners.retain(|mut listener| listener.write(&[]).is_ok());
        if self.listeners.len() < MAX_LISTENERS && listener.set_nonblocking(true).is_ok() {
            self.listeners.push(listener);
        }
    }

    /// A listener that has gone, or that does not keep up, is dropped.
    pub fn publish(&mut self, event: &Event) {
        let line = serde_json::to_string(event).unwrap_or_default() + "\n";
        self.listeners.retain(|mut listener| listener.write_all(line.as_bytes()).is_ok());
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::*;

    #[test]
    fn a_burst_is_logged_and_the_rest_is_counted_but_for_errors() {
        let start = Instant::now();
        let mut log = Log::new(|_| ());
        let mut add = |level, count| {
            for _ in 0..count {
                log.add(&Event::new(level, "test", ""));
            }
            log.left_out
        };
        assert_eq!(add(Level::Info, 10_000), 0);
        let more = (0..10_000).position(|_| add(Level::Warning, 1) > 0).unwrap();
        assert!(more as u128 <= start.elapsed().as_millis() / 20, "only fifty more are earned each second");
        assert_eq!(add(Level::Error, 1), 0);
    }
}
