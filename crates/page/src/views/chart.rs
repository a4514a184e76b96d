//! A device's traffic and drops over time. The bars stretch to any width, so the labels are outside the drawing.

use limen_gateway::{Life, Traffic};
use limen_network::page::size;
use maud::{Markup, html};

use super::words::{self, HOUR, MINUTE, plural};

const HEIGHT: f64 = 100.0;
/// So that a little can be told from nothing.
const MIN_BAR: f64 = 2.0;

struct Span {
    title: &'static str,
    unit: &'static str,
    step: u64,
    steps: u64,
}

const TWO_HOURS: Span = Span { title: "The last two hours", unit: "a minute", step: MINUTE, steps: 120 };
const WEEK: Span = Span { title: "The last week", unit: "an hour", step: HOUR, steps: 168 };

pub fn section(now: u64, life: &Life) -> Markup {
    html! {
        section.card #traffic {
            h2 { "Traffic and drops" }
            (chart(now, &TWO_HOURS, &life.minutes))
            (chart(now, &WEEK, &life.hours))
        }
    }
}

fn chart(now: u64, span: &Span, periods: &[Traffic]) -> Markup {
    let place =
        |period: &Traffic| (span.steps - 1).checked_sub((now / span.step).checked_sub(period.time / span.step)?);
    let bars: Vec<_> = periods.iter().filter_map(|period| Some((place(period)?, period))).collect();
    let total = |part: fn(&Traffic) -> u64| bars.iter().map(|bar| part(bar.1)).fold(0, u64::saturating_add);
    let peak = |part: fn(&Traffic) -> u64| bars.iter().map(|bar| part(bar.1)).max().unwrap_or(0);
    let bytes = |period: &Traffic| period.sent.saturating_add(period.received);
    let (most_bytes, most_drops) = (peak(bytes), peak(|period| period.drops));
    let path = |part: fn(&Traffic) -> u64, most: u64| -> String {
        bars.iter().map(|&(x, period)| bar(x, part(period), most)).collect()
    };
    let drawing = |class: &str, label: String, paths: Markup| {
        let view = format!("0 0 {} {HEIGHT}", span.steps);
        html! { svg class=(class) viewBox=(view) preserveAspectRatio="none" role="img" aria-label=(label) { (paths) } }
    };
    html! {
        figure {
            figcaption { h3 { (span.title) } @if most_bytes > 0 { small { "up to " (size(most_bytes)) " " (span.unit) } } }
            @if bars.is_empty() { p.quiet { "Nothing was counted." } } @else {
                // What was sent is drawn over the sum, which leaves what was received on top.
                (drawing("bytes", format!("Traffic, up to {} {}", size(most_bytes), span.unit), html! {
                    path.received d=(path(bytes, most_bytes)) {}
                    path.sent d=(path(|period| period.sent, most_bytes)) {}
                }))
                @if most_drops > 0 {
                    (drawing("drops", format!("Drops, up to {most_drops} {}", span.unit), html! {
                        path.lost d=(path(|period| period.drops, most_drops)) {}
                    }))
                }
                div.axis { small { (words::duration(span.step * span.steps)) " ago" } small { "now" } }
                p.legend {
                    span.sent { (size(total(|period| period.sent))) " sent" }
                    span.received { (size(total(|period| period.received))) " received" }
                    span.lost { (plural(total(|period| period.drops), "packet")) " dropped" }
                }
            }
        }
    }
}

fn bar(x: u64, value: u64, most: u64) -> String {
    if value == 0 {
        return String::new();
    }
    let height = (value as f64 / most as f64 * HEIGHT).max(MIN_BAR);
    format!("M{x} {HEIGHT}v-{height:.0}h.8V{HEIGHT}z")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_stand_at_their_times_and_none_outside() {
        let now = 1000 * MINUTE + 30;
        let at = |minute, sent| Traffic { time: minute * MINUTE, sent, ..Traffic::default() };
        let drawn = chart(now, &TWO_HOURS, &[at(880, 999), at(881, 50), at(1000, 100), at(1001, 999)]).into_string();
        assert!(drawn.contains(r#"class="sent" d="M0 100v-50h.8V100zM119 100v-100h.8V100z""#), "{drawn}");
        assert!(drawn.contains("150 B sent") && !drawn.contains("Drops, up to"), "{drawn}");
    }
}
