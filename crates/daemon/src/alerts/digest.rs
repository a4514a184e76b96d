//! Gathers alerts into messages, and says when the next may go.

use std::time::Duration;

use limen_policy::printable;

use crate::Event;
use crate::rate::{Rate, Usage};

/// A device's storm leaves room for other devices, and a storm of one kind for other kinds.
const MAX_OF_A_DEVICE_AND_KIND: usize = 3;
const MAX_OF_A_KIND: usize = 10;
const MAX_ALERTS: usize = 100;
/// Chat services refuse a long text.
const MAX_TEXT_LINES: usize = 10;
const MAX_LINE_CHARS: usize = 300;

const MESSAGES: Rate = Rate { burst: 3, each_hour: 10 };
/// Alerts come in bunches, and the rest of a bunch should share a message.
const MIN_GAP: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Digest {
    alerts: Vec<Event>,
    left_out: u64,
}

impl Digest {
    pub fn is_empty(&self) -> bool {
        self.alerts.is_empty()
    }

    pub fn add(&mut self, event: &Event) {
        let alike = || self.alerts.iter().filter(|other| other.event == event.event);
        let of_the_device = alike().filter(|other| other.device.is_some() && other.device == event.device).count();
        if self.alerts.len() < MAX_ALERTS && alike().count() < MAX_OF_A_KIND && of_the_device < MAX_OF_A_DEVICE_AND_KIND
        {
            self.alerts.push(event.clone());
        } else {
            self.left_out += 1;
        }
    }

    pub fn to_json(&self, host: &str) -> String {
        let mut lines: Vec<_> = self.alerts.iter().take(MAX_TEXT_LINES).map(summary).collect();
        if let more @ 1.. = (self.alerts.len() - lines.len()) as u64 + self.left_out {
            lines.push(format!("and {more} more: see `limen history`"));
        }
        let text = format!("Limen on {host}:{}{}", if lines.len() > 1 { "\n" } else { " " }, lines.join("\n"));
        serde_json::json!({ "text": text, "host": host, "alerts": self.alerts, "left_out": self.left_out }).to_string()
    }
}

/// One line, in which a device's name can make no mention and no disguised link in a chat.
fn summary(event: &Event) -> String {
    let device = event.device.as_ref().filter(|device| !event.message.contains(*device));
    let line = device.map_or_else(|| event.message.clone(), |device| format!("{device}: {}", event.message));
    let line: String = printable(&line).chars().take(MAX_LINE_CHARS).collect();
    line.replace('<', "‹").replace('@', "＠").replace("](", "] (")
}

/// Its times are uptimes.
pub struct Pace {
    usage: Usage,
    not_before: Duration,
}

impl Pace {
    /// Goes on from an earlier [`Self::clear_at`]. One that cannot be of this boot is dropped.
    pub fn resume(clear_at: Duration, uptime: Duration) -> Self {
        let mut spent = Usage::default();
        spent.add(MESSAGES, MESSAGES.burst, uptime);
        let usage = if clear_at <= spent.clear_at { Usage { clear_at } } else { Usage::default() };
        Self { usage, not_before: Duration::ZERO }
    }

    pub fn clear_at(&self) -> Duration {
        self.usage.clear_at
    }

    pub fn next(&self) -> Duration {
        self.usage.allows_at(MESSAGES, 1).max(self.not_before)
    }

    pub fn count(&mut self, uptime: Duration) {
        self.usage.add(MESSAGES, 1, uptime);
        self.not_before = uptime + MIN_GAP;
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;
    use crate::Level;

    #[test]
    fn the_first_message_goes_at_once_and_a_storm_makes_about_twelve_an_hour_across_restarts() {
        let start = Duration::from_secs(7);
        let (mut pace, mut sent) = (Pace::resume(Duration::ZERO, start), Vec::new());
        for now in (0..2 * 3600).map(|second| start + Duration::from_secs(second)) {
            if now.as_secs() % 60 == 0 {
                pace = Pace::resume(pace.clear_at(), now);
            }
            if pace.next() <= now {
                pace.count(now);
                sent.push((now - start).as_secs());
            }
        }
        assert_eq!(sent[..4], [0, 5, 10, 360]);
        assert_eq!((sent.iter().filter(|&&second| second < 3600).count(), sent.len()), (12, 22));
    }

    #[test]
    fn a_storm_leaves_room_for_other_alerts_and_its_text_is_harmless() {
        let mut digest = Digest::default();
        for n in 0..1000 {
            digest.add(&Event::new(Level::Warning, "limit", "<!channel> @all\n[a](b)").with_device("noisy"));
            digest.add(&Event::new(Level::Info, "new-device", "").with_device(n));
        }
        digest.add(&Event::new(Level::Warning, "limit", "").with_device("quiet"));
        digest.add(&Event::new(Level::Error, "problem", ""));
        let message: Value = serde_json::from_str(&digest.to_json("gate")).unwrap();
        assert_eq!((message["alerts"].as_array().unwrap().len(), &message["left_out"]), (15, &1987.into()));
        assert_eq!([&message["alerts"][13]["device"], &message["alerts"][14]["event"]], ["quiet", "problem"]);
        let text = message["text"].as_str().unwrap();
        assert!(text.lines().count() == 12 && text.contains("and 1992 more"), "{text}");
        assert!(!text.contains(['<', '@']) && !text.contains("]("), "{text}");
    }
}
