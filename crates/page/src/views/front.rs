//! The front page: what needs attention, and then every device.

use limen_gateway::{Overview, Proposal, Suggestion, Summary};
use limen_policy::printable;
use maud::{Markup, html};

use super::layout::{self, Tab};
use super::words::{self, Position};
use super::{Context, attention, device_path};

pub fn page(context: &Context<'_>, overview: &Overview, suggestions: &[Suggestion], proposals: &[Proposal]) -> String {
    let mut devices: Vec<_> = overview.devices.iter().collect();
    devices.sort_by_cached_key(|device| (device.has_left, device.name.is_none(), words::name(device).to_lowercase()));
    let items = attention::of_network(context, overview, suggestions, proposals);
    let confined = devices.iter().filter(|device| Position::of(device).label == "Confined").count();
    let content = html! {
        h1 { "Devices on " (printable(&overview.interfaces.join(", "))) }
        p.quiet {
            (words::plural(devices.len() as u64, "device")) " · " (confined) " confined · enforced with "
            (overview.backend.name())
        }
        @if items.is_empty() { p.notice.good { "Nothing needs your attention." } }
        div.columns[!items.is_empty()] {
            @if !items.is_empty() {
                section #attention { h2 { "Needs attention" } @for item in items { (item) } }
            }
            section #devices {
                h2 { "Every device" }
                div.card.list {
                    @if devices.is_empty() { p.quiet { "None has been heard yet. Each shows here once it speaks." } }
                    @for device in devices { (row(context, device)) }
                }
            }
        }
    };
    layout::for_user(context, Tab::Devices, "Devices", content)
}

fn row(context: &Context<'_>, device: &Summary) -> Markup {
    let position = Position::of(device);
    let address = device.addresses.iter().min_by_key(|address| address.is_ipv6());
    html! {
        a.row.away[device.has_left] href=(device_path(device.device)) {
            span.grow {
                b { bdi { (words::name(device)) } }
                small { (words::maker(device)) @if let Some(address) = address { " · " (address) } }
            }
            span.end {
                span {
                    @if device.progress.alarm.is_some() { span.tag.bad { "Alarm" } " " }
                    (position.tag())
                }
                small {
                    @if let Some(left) = &position.time_left { span { (left) } }
                    @if device.seen > 0 {
                        span { @if device.has_left { "away, " } "heard " (words::ago(context.now, device.seen)) }
                    } @else { span { "never heard" } }
                }
            }
        }
    }
}
