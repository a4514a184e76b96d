//! What has happened, the newest first.

use std::collections::HashMap;
use std::time::UNIX_EPOCH;

use limen_daemon::{Event, Level};
use limen_gateway::Summary;
use limen_network::Mac;
use limen_policy::printable;
use maud::{Markup, html};

use super::layout::{self, Tab};
use super::{Context, words};

const FIRST_EVENTS: usize = 100;
const MAX_EVENTS: usize = 1000;

/// How many events to show, given what the address asks for.
pub fn limit(asked: &str) -> usize {
    asked.parse().unwrap_or(FIRST_EVENTS).clamp(1, MAX_EVENTS)
}

pub fn page(context: &Context<'_>, devices: &[Summary], chosen: Option<Mac>, events: &[Event], limit: usize) -> String {
    let by_mac: HashMap<_, _> = devices.iter().map(|device| (device.device.to_string(), device)).collect();
    let mut choices: Vec<_> = devices.iter().map(|device| (words::name(device), device.device)).collect();
    choices.sort_by_cached_key(|(name, _)| name.to_lowercase());
    let who = |event: &Event| {
        let device = event.device.as_ref()?;
        Some(by_mac.get(device).map_or_else(|| html! { (printable(device)) }, |known| words::link(known)))
    };
    let filter = chosen.map(|device| device.to_string()).unwrap_or_default();
    let content = html! {
        h1 { "History" }
        form.filter action="/history" {
            label.grow {
                "Device"
                select name="device" {
                    option value="" { "All devices" }
                    @for (name, device) in choices { option value=(device) selected[chosen == Some(device)] { (name) } }
                }
            }
            button { "Show" }
        }
        section.card.list #events {
            @if events.is_empty() { p.quiet { "Nothing has been recorded." } }
            @for event in events.iter().rev() { (row(context, event, who(event))) }
        }
        @if events.len() >= MAX_EVENTS {
            p.quiet { code { "limen history" } " goes further back." }
        } @else if events.len() >= limit {
            a.button href={ "/history?device=" (filter) "&limit=" (limit * 4) } { "Show more" }
        }
    };
    layout::for_user(context, Tab::History, "History", content)
}

pub fn recent(context: &Context<'_>, device: &Summary, events: &[Event]) -> Markup {
    html! {
        section.card #events {
            h2 { "Lately" }
            @for event in events.iter().rev() { (row(context, event, None)) }
            @if events.is_empty() { p.quiet { "Nothing has been recorded." } } @else {
                a.button href={ "/history?device=" (device.device) } { "All its history" }
            }
        }
    }
}

fn row(context: &Context<'_>, event: &Event, who: Option<Markup>) -> Markup {
    let time = humantime::parse_rfc3339(&event.time).ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    html! {
        div.row {
            span.grow {
                @match who {
                    Some(who) => { b { (who) } " " (words::phrase(&format!("{}.", event.message))) },
                    None => (words::sentence(&event.message)),
                }
                @if let Some(time) = time { small { (words::ago(context.now, time.as_secs())) } }
            }
            span.tag.wait[event.level == Level::Warning].bad[event.level == Level::Error] { (printable(&event.event)) }
        }
    }
}
