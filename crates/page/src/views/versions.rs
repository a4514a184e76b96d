//! The versions of a device's policy, and the page of one.

use limen_gateway::{PolicyChange, PolicyVersion, Summary};
use maud::{Markup, html};

use super::diff::Diff;
use super::layout::{self, Tab};
use super::words;
use super::{Context, button, device_path, hidden, technical};
use crate::forms::Verb;

/// Older ones are behind a heading that opens.
const MAX_SHOWN: usize = 4;

pub fn section(context: &Context<'_>, device: &Summary, versions: &[PolicyVersion]) -> Markup {
    let (older, newer) = versions.split_at(versions.len().saturating_sub(MAX_SHOWN));
    let rows = |versions: &[PolicyVersion]| {
        html! {
            @for version in versions.iter().rev() {
                a.row href={ (device_path(device.device)) "/version/" (version.number) } {
                    span.grow {
                        (words::of_it(&version.what))
                        small { "Version " (version.number) " · " (words::ago(context.now, version.time)) }
                    }
                    span.link { "Changes" }
                }
            }
        }
    };
    html! {
        @if !versions.is_empty() {
            section.card #versions {
                h2 { "Versions of its policy" }
                (rows(newer))
                @if !older.is_empty() { details { summary { "Older versions" } (rows(older)) } }
                (context.device_form(device.device, button(Verb::Undo, "Undo the last change")))
            }
        }
    }
}

pub fn page(
    context: &Context<'_>,
    device: &Summary,
    version: &PolicyVersion,
    is_current: bool,
    change: &PolicyChange,
) -> String {
    let go_back =
        html! { (hidden("version", &version.number.to_string())) (button(Verb::Undo, "Go back to this version")) };
    let content = html! {
        h1 { (words::link(device)) ", version " (version.number) @if is_current { " " span.tag.good { "Current" } } }
        div.lead {
            p.grow { (words::of_it(&version.what)) small { (words::ago(context.now, version.time)) } }
            @if !is_current { (context.device_form(device.device, go_back)) }
        }
        section.card { h2 { "What changed" } (Diff::new(&change.old, &change.new).render()) }
        @if !change.new.is_empty() { section.card { h2 { "The whole policy" } (technical::listing(&change.new)) } }
    };
    layout::for_user(context, Tab::Devices, &format!("{}, version {}", words::name(device), version.number), content)
}
