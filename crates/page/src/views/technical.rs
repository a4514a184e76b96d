//! What the kernel holds for a device: its rules with their counters, its names and its recent drops.

use limen_gateway::{Detail, Life};
use limen_network::page::{DevicePage, Dropped};
use limen_policy::{Source, printable};
use maud::{Markup, html};

use super::words::utc;

pub fn section(Detail { summary, enforced, drops }: &Detail, life: &Life) -> Markup {
    let facts = [
        ("State", Some(summary.state.name().into())),
        ("Policy", summary.policy.clone()),
        ("MUD URL", summary.url.as_ref().zip(summary.via).map(|(url, via)| format!("{url} (by {})", via.name()))),
        ("Signed by", summary.signer.clone()),
        ("Next fetch", summary.next_fetch.filter(|&due| due > 0).map(utc)),
    ];
    let policies = enforced.iter().flat_map(|device| &device.policies).map(|policy| {
        let read = limen_network::read(&Source::stored("", &policy.text, &[])).ok().map(|(policy, _)| policy);
        (format!("From {}", policy.file), read, &policy.rules[..])
    });
    let drops = drops.iter().map(|drop| Dropped {
        when: utc(drop.time),
        flow: drop.flow.clone(),
        name: drop.name.clone(),
        reason: drop.reason.clone(),
        packets: drop.packets,
    });
    let tables = DevicePage {
        title: summary.device.to_string(),
        facts: facts.into_iter().filter_map(|(name, value)| Some((name, value?))).collect(),
        warnings: Vec::new(),
        policies: policies.collect(),
        guards: enforced.as_ref().map(|device| device.guards.clone()).unwrap_or_default(),
        names: enforced.as_ref().map_or(&[], |device| &device.names),
        drops: drops.collect(),
        when_heading: "Last seen",
        usage_heading: "this window",
    };
    html! {
        details.card #technical {
            summary { "Technical view" }
            div.tables { (tables.render()) }
            @if let Some(text) = &life.learned { h2 { "The learned policy" } (listing(text)) }
        }
    }
}

pub fn listing(policy: &str) -> Markup {
    html! { pre { @for line in policy.lines() { (printable(line)) "\n" } } }
}
