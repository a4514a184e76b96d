//! Times, devices and their stages in plain words.

use std::time::{Duration, UNIX_EPOCH};

use limen_gateway::{Stage, Standing, Summary};
use limen_network::page::count;
use limen_policy::printable;
use maud::{Markup, html};

use super::device_path;

pub const MINUTE: u64 = 60;
pub const HOUR: u64 = 60 * MINUTE;
pub const DAY: u64 = 24 * HOUR;

pub fn plural(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// To the nearest of one unit.
pub fn duration(seconds: u64) -> String {
    let units = [(2 * DAY, DAY, "day"), (HOUR - MINUTE / 2, HOUR, "hour"), (MINUTE, MINUTE, "minute")];
    match units.into_iter().find(|&(least, ..)| seconds >= least) {
        Some((_, unit, noun)) => plural(seconds.saturating_add(unit / 2) / unit, noun),
        None => plural(seconds, "second"),
    }
}

pub fn utc(seconds: u64) -> String {
    let time = UNIX_EPOCH + Duration::from_secs(seconds.min(u32::MAX.into()));
    humantime::format_rfc3339_seconds(time).to_string().replace('T', " ").replace('Z', " UTC")
}

/// Without a script the reader's time zone is unknown, so times are told from now.
pub fn ago(now: u64, then: u64) -> Markup {
    html! {
        span title=(utc(then)) {
            @match now.checked_sub(then) {
                Some(0..MINUTE) => "just now",
                Some(seconds) => { (duration(seconds)) " ago" },
                None if then - now < MINUTE => "just now",
                // The clock has been set back.
                None => (utc(then)),
            }
        }
    }
}

/// Sets one of the daemon's messages as a sentence.
pub fn sentence(message: &str) -> Markup {
    let mut text = message.trim().to_owned();
    // The first word may be a name or an address, which must stay as it is.
    if text.split(' ').next().is_some_and(|word| !word.is_empty() && word.chars().all(|c| c.is_ascii_lowercase())) {
        text[..1].make_ascii_uppercase();
    }
    if !text.ends_with(['.', '?', '!']) {
        text.push('.');
    }
    phrase(&text)
}

/// Sets one of the daemon's messages on one line, with what it has in backquotes as code.
pub fn phrase(message: &str) -> Markup {
    let text = printable(&message.replace('\n', " ")).into_owned();
    html! {
        @for (place, part) in text.split('`').enumerate() { @if place % 2 == 1 { code { (part) } } @else { (part) } }
    }
}

/// The daemon says what a device does without a subject, as in `may reach the gateway`.
pub fn of_it(predicate: &str) -> Markup {
    sentence(&format!("it {predicate}"))
}

pub fn name(device: &Summary) -> String {
    match device.name.as_deref().filter(|name| !name.trim().is_empty()) {
        Some(name) => printable(name).into(),
        None => device.device.to_string(),
    }
}

pub fn link(device: &Summary) -> Markup {
    html! { a href=(device_path(device.device)) { bdi { (name(device)) } } }
}

pub fn maker(device: &Summary) -> String {
    match &device.progress.maker {
        Some(maker) => printable(maker).into(),
        None if device.progress.has_random_address => "Random address".into(),
        None => "Unknown maker".into(),
    }
}

/// Where a device stands.
pub struct Position {
    pub label: &'static str,
    /// The class that colours the label.
    tone: &'static str,
    pub time_left: Option<String>,
    pub explanation: &'static str,
}

impl Position {
    pub fn of(device: &Summary) -> Self {
        let progress = &device.progress;
        let to_ready = progress.seconds_to_ready.filter(|&seconds| seconds > 0);
        let (label, tone, seconds, explanation) = match (device.state, progress.stage) {
            (Standing::Quarantined, _) => ("Quarantined", "bad", None, "It is cut off until you lift the quarantine."),
            _ if progress.seconds_paused.is_some() => {
                ("Paused", "wait", progress.seconds_paused, "All its traffic passes, and what is new is recorded.")
            }
            (Standing::Waiting, _) => ("Waiting", "wait", None, "It has named a MUD file that is not in force yet."),
            (Standing::Confined, _) | (_, Some(Stage::Confined)) if !device.in_force => {
                ("Not in force", "wait", None, "It has a policy, but the kernel has not been seen to hold it.")
            }
            (_, Some(Stage::Confined)) => {
                ("Confined", "good", None, "It may do what it was seen to do, and what you allow. The rest is dropped.")
            }
            (Standing::Confined, _) => ("Confined", "good", None, "It may do what its policy allows."),
            (_, Some(Stage::Learning)) => ("Learning", "plain", to_ready, "Limen is watching whom it talks to."),
            (_, Some(Stage::Trial)) => {
                ("On trial", "plain", to_ready, "What was learned is being tried on its traffic, and drops nothing.")
            }
            (_, Some(Stage::Ready)) => {
                ("Ready", "ready", None, "Its habits have settled. Confine it, and anything else will be dropped.")
            }
            (_, Some(Stage::LeftAlone)) => (
                "Left alone",
                "plain",
                None,
                "It never settles, so no policy is learned, and where it goes is not kept.",
            ),
            (Standing::Unknown, None) => {
                ("Unknown", "plain", None, "It is under the rules for unknown hosts, and yours.")
            }
            (Standing::Free, None) => ("Free", "plain", None, "It has no policy of its own, and is not being learned."),
        };
        // Learning starts over when the device does something new.
        let bound = if progress.seconds_paused.is_some() { "left" } else { "or more to go" };
        Self { label, tone, time_left: seconds.map(|seconds| format!("{} {bound}", duration(seconds))), explanation }
    }

    pub fn tag(&self) -> Markup {
        html! { span class={ "tag " (self.tone) } { (self.label) } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_are_rounded_to_one_unit() {
        for (seconds, text) in
            [(1, "1 second"), (89, "1 minute"), (3599, "1 hour"), (DAY, "24 hours"), (7 * DAY - 1, "7 days")]
        {
            assert_eq!(duration(seconds), text);
        }
    }

    #[test]
    fn a_time_in_the_future_is_given_as_it_is() {
        assert!(ago(0, DAY).into_string().contains(">1970-01-02 00:00:00 UTC<"));
    }

    #[test]
    fn a_sentence_keeps_names_as_they_are() {
        assert_eq!(sentence("run `a <b>`").into_string(), "Run <code>a &lt;b&gt;</code>.");
        assert_eq!(sentence("cam.example is new").into_string(), "cam.example is new.");
        assert_eq!(sentence("é\u{1b}").into_string(), "é\\u{1b}.");
    }
}
