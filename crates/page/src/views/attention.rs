//! What waits for the owner, each with the buttons that settle it.

use std::collections::HashMap;

use limen_gateway::{Overview, Proposal, Stage, Standing, Suggestion, Summary};
use limen_policy::printable;
use maud::{Markup, html};

use super::diff::Diff;
use super::words::{self, link, plural, sentence};
use super::{Context, button, device_path, hidden};
use crate::forms::Verb;

/// Of each kind, on the front page. As they are settled, the next ones show.
const MAX_ITEMS: usize = 10;
const MAX_SUGGESTIONS: usize = 5;
/// A longer change is shown, and approved, on a device's own page.
const MAX_DIFF_LINES: usize = 10;

/// The most urgent first.
pub fn of_network(
    context: &Context<'_>,
    overview: &Overview,
    suggestions: &[Suggestion],
    proposals: &[Proposal],
) -> Vec<Markup> {
    let devices = &overview.devices;
    let by_mac: HashMap<_, _> = devices.iter().map(|device| (device.device, device)).collect();
    let mut items = Vec::new();
    add(&mut items, "problem", MAX_ITEMS, &overview.problems, |problem| {
        item("bad", "Problem", html! { p { (sentence(problem)) } }, html! {})
    });
    let alarms = devices.iter().filter_map(|device| Some((device, device.progress.alarm.as_ref()?)));
    add(&mut items, "alarm", MAX_ITEMS, alarms, |(device, alarm)| trouble("Alarm", device, alarm));
    let faults = devices.iter().filter_map(|device| Some((device, device.problem.as_ref()?)));
    add(&mut items, "problem", MAX_ITEMS, faults, |(device, problem)| trouble("Problem", device, problem));
    add(&mut items, "ready device", MAX_ITEMS, devices.iter().filter(|device| is_ready(device)), |device| {
        let text = html! { (title(device)) p.quiet { "Its habits have settled." } };
        item("ready", "Ready to confine", text, context.device_form(device.device, button(Verb::Confine, "Confine")))
    });
    add(&mut items, "suggestion", MAX_SUGGESTIONS, suggestions, |one| {
        suggestion(context, one, by_mac.get(&one.device).copied())
    });
    add(&mut items, "change", MAX_SUGGESTIONS, proposals, |one| {
        let named: Vec<_> = one.devices.iter().filter_map(|device| by_mac.get(device).copied()).take(3).collect();
        proposal(context, one, &named, MAX_DIFF_LINES)
    });
    add(&mut items, "finding", MAX_ITEMS, &overview.bypasses, |bypass| {
        let text = html! { p { (sentence(&bypass.finding)) } p.quiet { "The remedy: " (printable(&bypass.remedy)) } };
        item("wait", "A way round the rules", text, html! {})
    });
    items
}

pub fn of_device(
    context: &Context<'_>,
    device: &Summary,
    suggestions: &[Suggestion],
    proposals: &[Proposal],
) -> Markup {
    html! {
        @for (kind, text) in [("Alarm", &device.progress.alarm), ("Problem", &device.problem)] {
            @if let Some(text) = text { (item("bad", kind, html! { p { (sentence(text)) } }, html! {})) }
        }
        @for one in proposals { (proposal(context, one, &[device], usize::MAX)) }
        @for one in suggestions { (suggestion(context, one, None)) }
    }
}

pub fn is_ready(device: &Summary) -> bool {
    device.progress.stage == Some(Stage::Ready) && device.state != Standing::Quarantined
}

fn add<T>(
    items: &mut Vec<Markup>,
    noun: &str,
    most: usize,
    all: impl IntoIterator<Item = T>,
    render: impl Fn(T) -> Markup,
) {
    let mut all = all.into_iter();
    items.extend(all.by_ref().take(most).map(render));
    let left = all.count() as u64;
    if left > 0 {
        items.push(html! { p.quiet.more { "And " (plural(left, &format!("more {noun}"))) "." } });
    }
}

fn item(tone: &str, kind: &str, text: Markup, buttons: Markup) -> Markup {
    html! { article class={ "card item " (tone) } { div.grow { h3 { (kind) } (text) } (buttons) } }
}

/// With its address, since any device can claim any name.
fn title(device: &Summary) -> Markup {
    html! { p.title { (link(device)) @if device.name.is_some() { " " code.quiet { (device.device) } } } }
}

fn trouble(kind: &str, device: &Summary, text: &str) -> Markup {
    item("bad", kind, html! { (title(device)) p { (sentence(text)) } }, html! {})
}

fn suggestion(context: &Context<'_>, suggestion: &Suggestion, device: Option<&Summary>) -> Markup {
    let text = html! {
        @if let Some(device) = device { (title(device)) }
        p { (sentence(&format!("let it {}?", suggestion.text))) }
        p.quiet {
            (sentence(&suggestion.why)) br;
            "Last tried " (words::ago(context.now, suggestion.last)) " · " (plural(suggestion.packets, "packet"))
        }
    };
    let buttons =
        html! { (hidden("id", &suggestion.id)) (button(Verb::Accept, "Allow")) (button(Verb::Dismiss, "Dismiss")) };
    item("wait", "Suggestion", text, context.device_form(suggestion.device, buttons))
}

/// `named` are those of its devices that the heading names.
fn proposal(context: &Context<'_>, proposal: &Proposal, named: &[&Summary], max_lines: usize) -> Markup {
    let diff = Diff::new(&proposal.old, &proposal.new);
    let others = proposal.devices.len().saturating_sub(named.len()) as u64;
    let devices: Vec<_> = proposal.devices.iter().map(ToString::to_string).collect();
    let approval = html! {
        (hidden("devices", &devices.join(" ")))
        (hidden("url", &proposal.url))
        (hidden("digest", &proposal.digest.to_string()))
        (button(Verb::Approve, "Approve"))
    };
    let text = html! {
        p.title {
            @for (place, device) in named.iter().enumerate() { @if place > 0 { ", " } (link(device)) }
            @if others > 0 { " and " (plural(others, "other device")) }
        }
        p { (sentence(&proposal.reason)) }
        p.quiet { code { (printable(&proposal.url)) } }
        @match proposal.devices.first().filter(|_| diff.lines() > max_lines) {
            Some(&device) => a.button href=(device_path(device)) { "Review the change" },
            None => { (diff.render()) (context.form(approval)) },
        }
    };
    item("wait", "A MUD file waits for approval", text, html! {})
}
