//! The daemon's two pages: the network, and one device.

use std::time::{Duration, UNIX_EPOCH};

use limen_network::page::{self, DevicePage, Dropped, count, size};
use limen_policy::{Source, printable};
use maud::{Markup, html};

use limen_gateway::Standing;
use limen_gateway::{Detail, Overview, Summary};

const REFRESH_SECONDS: u32 = 15;

fn time(seconds: u64) -> String {
    let text =
        humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_secs(seconds.min(u32::MAX.into()))).to_string();
    text.replace('T', " ").replace('Z', " UTC")
}

fn notices(summary: &Summary) -> Vec<String> {
    let awaits =
        summary.awaits.as_ref().map(|why| format!("A change waits for `limen approve {}`: {why}", summary.device));
    awaits.into_iter().chain(summary.problem.clone()).collect()
}

pub fn row(Detail { summary, enforced, .. }: &Detail) -> Markup {
    let rules = || enforced.iter().flat_map(|device| device.policies.first()).flat_map(|policy| &policy.rules);
    let guarded: u64 = enforced.iter().flat_map(|device| device.guards.values()).sum();
    let dropped = guarded + rules().map(|rule| rule.dropped).sum::<u64>();
    let is = |standing| summary.state == standing;
    html! {
        tr.quiet[summary.has_left] {
            td {
                a href={ "/device/" (summary.device) } { code { (summary.device) } }
                @if let Some(name) = &summary.name { br; (printable(name)) }
            }
            td.short { @for address in &summary.addresses { div { code { (address) } } } }
            td {
                span.tag.good[is(Standing::Confined)].wait[is(Standing::Waiting)].bad[is(Standing::Quarantined)] { (summary.state.name()) }
                @if summary.has_left { " " span.tag { "away" } }
            }
            td { (printable(summary.policy.as_deref().unwrap_or("none"))) (page::warnings(&notices(summary))) }
            td.number { @if enforced.is_some() { (size(rules().map(|rule| rule.bytes).sum())) } }
            td.number.dropped[dropped > 0] { @if enforced.is_some() { (count(dropped)) } }
        }
    }
}

pub fn network(status: &Overview, rows: &[Markup]) -> String {
    let bypasses = status.bypasses.iter().map(|bypass| format!("{}. The remedy: {}", bypass.finding, bypass.remedy));
    let tally =
        |standing: Standing| (status.devices.iter().filter(|device| device.state == standing).count(), standing.name());
    let body = html! {
        h1 { "Devices on " (printable(&status.interfaces.join(", "))) }
        p.quiet {
            @for (number, name) in Standing::ALL.map(tally).into_iter().filter(|tally| tally.0 > 0) { (number) " " (name) " · " }
            "enforced with " (status.backend.name()) " · " a href="/metrics" { "metrics" }
        }
        (page::warnings(&status.problems.iter().cloned().chain(bypasses).collect::<Vec<_>>()))
        @if rows.is_empty() { p { "No device has been seen yet." } } @else {
            table {
                tr { th { "Device" } th { "Addresses" } th { "State" } th { "Policy" } th.number { "Traffic" } th.number { "Dropped" } }
                @for row in rows { (row) }
            }
        }
    };
    page::document("Devices", Some(REFRESH_SECONDS), &body)
}

pub fn device(Detail { summary, enforced, drops }: &Detail) -> String {
    let facts = [
        ("Device", Some(summary.device.to_string())),
        ("State", Some(format!("{}{}", summary.state.name(), if summary.has_left { ", and away" } else { "" }))),
        ("Addresses", summary.addresses.iter().map(ToString::to_string).reduce(|all, next| format!("{all}, {next}"))),
        ("MUD URL", summary.url.as_ref().zip(summary.via).map(|(url, via)| format!("{url} (by {})", via.name()))),
        ("Signed by", summary.signer.clone()),
        ("Last heard", Some(summary.seen).filter(|&seen| seen > 0).map(time)),
        ("Next fetch", summary.next_fetch.filter(|&due| due > 0).map(time)),
    ];
    let policies = enforced.iter().flat_map(|device| &device.policies).map(|policy| {
        let read = limen_network::read(&Source::stored("", &policy.text, &[])).ok().map(|(policy, _)| policy);
        (format!("From {}", policy.file), read, &policy.rules[..])
    });
    let drops = drops.iter().map(|drop| Dropped {
        when: time(drop.time),
        flow: drop.flow.clone(),
        name: drop.name.clone(),
        reason: drop.reason.clone(),
        packets: drop.packets,
    });
    let device_page = DevicePage {
        title: summary.name.clone().unwrap_or_else(|| summary.device.to_string()),
        facts: facts.into_iter().filter_map(|(name, value)| Some((name, value?))).collect(),
        warnings: notices(summary),
        policies: policies.collect(),
        guards: enforced.as_ref().map(|device| device.guards.clone()).unwrap_or_default(),
        names: enforced.as_ref().map_or(&[], |device| &device.names),
        drops: drops.collect(),
        when_heading: "Last seen",
        usage_heading: "this window",
    };
    page::document(&device_page.title, None, &html! { a href="/" { "← All devices" } (device_page.render()) })
}
