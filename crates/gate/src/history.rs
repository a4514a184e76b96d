//! What the history is told of peripherals. An entry's `device` is the id, as in `0781:5581`, and it has a `port` too.

use limen_daemon::{Event, Level};

use crate::manager::Manager;
use crate::messages::DeviceStatus;
use crate::verdicts::Verdict;

pub(crate) struct Subject<'a> {
    pub port: &'a str,
    pub id: String,
    pub title: String,
}

fn entry(kind: &str, subject: &Subject<'_>, message: String, is_allowed: Option<bool>) -> Event {
    let mut event = Event::new(Level::Info, kind, message).with_device(&subject.id);
    event.details.insert("port".into(), subject.port.into());
    event.details.insert("allowed".into(), is_allowed.into());
    event
}

impl Manager {
    /// Records a device that has no entry yet as plugged in, and after that each change of its verdict.
    pub(crate) fn remember_verdict<T>(&self, subject: &Subject<'_>, verdict: &Verdict<T>, was_allowed: Option<bool>) {
        let is_allowed = verdict.is_allowed();
        let (kind, change) = match was_allowed {
            None => ("plugged-in", "was plugged in, and is"),
            Some(was_allowed) if was_allowed != is_allowed => ("verdict", "is now"),
            Some(_) => return,
        };
        let state = if is_allowed { "allowed" } else { "blocked" };
        let message = format!("{} {change} {state}: {}", subject.title, verdict.why(&self.policies));
        self.runtime.remember(entry(kind, subject, message, Some(is_allowed)));
    }

    /// Records `limen allow`, `limen block` or `limen forget`.
    pub(crate) fn remember_decision(&self, device: &DeviceStatus, allow: Option<bool>, always: bool) {
        let title = format!("{} {} {}", device.port, device.id, device.name).trim_end().to_owned();
        let how_long = if always { "for good" } else { "until it is unplugged" };
        let message = match allow {
            Some(true) => format!("{title} was allowed {how_long}"),
            Some(false) => format!("{title} was blocked {how_long}"),
            None => format!("{title} was left to the policies"),
        };
        let subject = Subject { port: &device.port, id: device.id.clone(), title };
        self.runtime.remember(entry("decision", &subject, message, allow));
    }
}
