//! One device's page.

use limen_daemon::Event;
use limen_gateway::{Detail, Life, Proposal, Stage, Summary};
use limen_policy::printable;
use maud::{Markup, html};

use super::layout::{self, Tab};
use super::words::{self, Position, sentence};
use super::{Context, attention, chart, controls, device_path, history, technical, versions};

pub fn page(context: &Context<'_>, detail: &Detail, life: &Life, proposals: &[Proposal], events: &[Event]) -> String {
    let device = &detail.summary;
    let (name, position) = (words::name(device), Position::of(device));
    let content = html! {
        h1 { bdi { (name) } " " (position.tag()) }
        div.lead #stage {
            p.grow { (position.explanation) @if let Some(left) = &position.time_left { " " (left) "." } }
            (controls::next_step(context, device))
        }
        (attention::of_device(context, device, &life.suggestions, proposals))
        div.columns {
            div {
                (habits(device, life))
                (controls::rules(context, device, &life.rules))
                (chart::section(context.now, life))
            }
            div {
                (identity(context, device))
                (controls::others(context, device))
                (versions::section(context, device, &life.versions))
                (history::recent(context, device, events))
            }
        }
        (technical::section(detail, life))
    };
    layout::for_user(context, Tab::Devices, &name, content)
}

fn habits(device: &Summary, life: &Life) -> Markup {
    let heading = match device.progress.stage {
        Some(Stage::Learning | Stage::Trial | Stage::Ready) => "What it may do once it is confined",
        Some(Stage::Confined | Stage::LeftAlone) | None => "What it may do",
    };
    html! {
        section.card #habits {
            h2 { (heading) }
            @if !life.habits.is_empty() {
                ul.habits { @for habit in &life.habits { li { (sentence(habit)) } } }
            } @else if matches!(device.progress.stage, Some(Stage::Learning | Stage::Trial)) {
                p.quiet { "Nothing has been learned yet." }
            } @else if let Some(policy) = &device.policy {
                p { "Its policy is " (words::phrase(policy)) ". The technical view lists the rules." }
            } @else {
                p.quiet { "No learned policy limits it." }
            }
            @for note in &life.notes { p.quiet { (sentence(note)) } }
        }
    }
}

fn identity(context: &Context<'_>, device: &Summary) -> Markup {
    let progress = &device.progress;
    html! {
        section.card #identity {
            h2 { "Who it is" }
            dl {
                dt { "Maker" } dd { (printable(progress.maker.as_deref().unwrap_or("Unknown"))) }
                dt { "MAC address" }
                dd { code { (device.device) } @if progress.has_random_address { small { "Random, so it may change" } } }
                @if !device.addresses.is_empty() {
                    dt { "Addresses" } dd { @for address in &device.addresses { div { code { (address) } } } }
                }
                @if let Some(other) = device.inherits {
                    dt { "Treated as" } dd { a href=(device_path(other)) { code { (other) } } }
                }
                @if progress.first_seen > 0 { dt { "First heard" } dd { (words::ago(context.now, progress.first_seen)) } }
                dt { "Last heard" }
                dd {
                    @if device.seen > 0 { (words::ago(context.now, device.seen)) } @else { "Never" }
                    @if device.has_left { ", and away" }
                }
            }
        }
    }
}
