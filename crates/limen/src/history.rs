//! `limen history`.

use std::collections::VecDeque;
use std::time::{SystemTime, UNIX_EPOCH};

use limen_daemon::{Event, Filter, history};
use limen_error::{Class, Error};

use crate::devices::is_peripheral;
use crate::output::Output;
use crate::{Answer, Outcome, daemon, managed};

#[derive(clap::Args)]
pub struct Options {
    /// A MAC address, an IP address or a name; or a peripheral's port or id
    device: Option<String>,
    /// Only since then: a time ago such as 2h or 3days, or in UTC such as 2026-12-24 or "2026-12-24 18:00"
    #[arg(long, value_name = "TIME", value_parser = since)]
    since: Option<u64>,
    /// Only the newest N entries
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
}

/// In seconds since 1970.
fn since(text: &str) -> Result<u64, String> {
    let text = text.trim();
    let ago = humantime::parse_duration(text.trim_end_matches("ago")).ok();
    let ago = ago.map(|ago| SystemTime::now().checked_sub(ago).unwrap_or(UNIX_EPOCH));
    let date = |rest| humantime::parse_rfc3339_weak(&format!("{text}{rest}")).ok();
    let time = ago.or_else(|| ["", ":00", " 00:00:00"].into_iter().find_map(date));
    let time = time.ok_or("expected a time ago such as 2h, or a time in UTC such as \"2026-12-24 18:00\"")?;
    Ok(time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs())
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let without = vec!["traffic".into()];
    let filter = Filter { since: options.since.unwrap_or(0), limit: options.limit, without, ..Filter::default() };
    let mut is_empty = true;
    let mut show = |event: Event| {
        is_empty = false;
        if out.json { out.value(&event) } else { out.line(line(&event)) }
    };
    match options.device.as_deref().map(|text| (text, managed::find(text))) {
        None => history::read(daemon::config()?, &filter, &mut show)?,
        Some((_, Ok(mac))) => {
            history::read(daemon::config()?, &Filter { device: Some(mac.to_string()), ..filter }, &mut show)?;
        }
        Some((text, unknown)) => {
            let events = of_peripheral(text.trim(), &filter)?
                .or_else(|| is_peripheral(text.trim()).then(VecDeque::new))
                .ok_or_else(|| no_such_device(text, unknown.err()))?;
            events.into_iter().try_for_each(show)?;
        }
    }
    if is_empty && !out.json {
        out.line("the history has no such entries")?;
    }
    Ok(Answer::Done)
}

/// `None` if the history has never had a peripheral with this port or id.
fn of_peripheral(name: &str, filter: &Filter) -> Result<Option<VecDeque<Event>>, Error> {
    #[cfg(feature = "peripherals")]
    let only = limen_gate::EVENTS.map(String::from).into();
    #[cfg(not(feature = "peripherals"))]
    let only = vec!["plugged-in".into()];
    let mut found = None;
    history::read(daemon::config()?, &Filter { only, ..Filter::default() }, &mut |event| {
        let port = event.details.get("port").and_then(|port| port.as_str());
        let is_it = [port, event.device.as_deref()].into_iter().flatten().any(|own| own.eq_ignore_ascii_case(name));
        if is_it && port.is_some() {
            let events: &mut VecDeque<_> = found.get_or_insert_default();
            if since(&event.time).unwrap_or(0) >= filter.since {
                events.push_back(event);
            }
            if filter.limit.is_some_and(|limit| events.len() > limit) {
                events.pop_front();
            }
        }
        Ok(())
    })?;
    Ok(found)
}

fn no_such_device(text: &str, refusal: Option<Error>) -> Error {
    refusal.filter(|refusal| refusal.class == Class::Input).unwrap_or_else(|| {
        Error::input(format!("`{text}` is no device on the network, and no peripheral in the history"))
            .remedy("`limen devices` lists them; name one that is forgotten by its MAC address")
    })
}

/// The columns have fixed widths, since lines are printed as they are read.
fn line(event: &Event) -> String {
    let time = event.time.get(..19).unwrap_or(&event.time);
    format!("{time}Z  {:17}  {:16}  {}", event.device.as_deref().unwrap_or("-"), event.event, event.message)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_a_date_or_a_while_ago() {
        for text in ["1970-01-02", "1970-01-02 00:00", "1970-01-02T00:00:00.000Z"] {
            assert_eq!(since(text), Ok(86_400), "{text}");
        }
        assert!(since("3 days ago").unwrap() < since("2h").unwrap());
        assert_eq!(since("1000years"), Ok(0));
        assert!(since("5").is_err() && since("01/02/2026").is_err());
    }
}
