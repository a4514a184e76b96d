//! The forms on a device's page.

use limen_gateway::{OwnRule, Stage, Standing, Summary};
use limen_policy::printable;
use maud::{Markup, html};

use super::words::{self, DAY, HOUR, MINUTE};
use super::{Context, attention, button, hidden};
use crate::forms::Verb;

const RULE_TIMES: [(Option<u64>, &str); 4] =
    [(None, "For good"), (Some(HOUR), "1 hour"), (Some(DAY), "1 day"), (Some(7 * DAY), "1 week")];
const PAUSE_TIMES: [(Option<u64>, &str); 3] =
    [(Some(15 * MINUTE), "15 minutes"), (Some(HOUR), "1 hour"), (Some(DAY), "1 day")];

/// The one button that the device's stage calls for, if any.
pub fn next_step(context: &Context<'_>, device: &Summary) -> Markup {
    let step = if device.state == Standing::Quarantined {
        button(Verb::Unquarantine, "Lift the quarantine")
    } else if device.progress.seconds_paused.is_some() {
        button(Verb::Resume, "Resume")
    } else if attention::is_ready(device) {
        button(Verb::Confine, "Confine")
    } else {
        return html! {};
    };
    context.device_form(device.device, step)
}

pub fn rules(context: &Context<'_>, device: &Summary, rules: &[OwnRule]) -> Markup {
    let has_failed = [Verb::Allow, Verb::Block].iter().any(|verb| verb.name() == context.posted.get("do"));
    let typed = |field| if has_failed { context.posted.get(field) } else { "" };
    let new_rule = html! {
        label.grow {
            "Peer"
            input name="peer" value=(typed("peer")) required placeholder="updates.example.com:443"
                aria-describedby="peer-help" autocapitalize="none" autocomplete="off" spellcheck="false";
        }
        (times("How long", &RULE_TIMES, typed("seconds")))
        div.buttons { (button(Verb::Allow, "Allow")) (button(Verb::Block, "Block")) }
    };
    html! {
        section.card #rules {
            h2 { "Your rules" }
            @for rule in rules {
                div.row {
                    @if rule.allows { span.tag.good { "Allow" } } @else { span.tag.bad { "Block" } }
                    span.grow {
                        (words::of_it(&rule.text))
                        @if let Some(seconds) = rule.seconds_left { small { (words::duration(seconds)) " left" } }
                    }
                    (context.device_form(device.device, html! { (hidden("peer", &rule.peer)) (button(Verb::Lift, "Lift")) }))
                }
            }
            (context.device_form(device.device, new_rule))
            p.quiet #peer-help {
                "A name, a pattern such as " code { "*.example.com" } ", an address or another device. Add "
                code { ":PORT" } " for one port only."
            }
        }
    }
}

/// Each is behind a heading that opens, with what it does, so that no slip of a finger sets it off.
pub fn others(context: &Context<'_>, device: &Summary) -> Markup {
    let control = |title: &str, explanation: &str, fields: Markup| {
        html! { details { summary { (title) } p { (explanation) } (context.device_form(device.device, fields)) } }
    };
    let stage = device.progress.stage;
    let is_quarantined = device.state == Standing::Quarantined;
    let may_pause = device.state != Standing::Free && !is_quarantined && device.progress.seconds_paused.is_none();
    html! {
        section.card #controls {
            h2 { "Change it" }
            @if matches!(stage, Some(Stage::Learning | Stage::Trial)) && !is_quarantined {
                (control(
                    "Confine early",
                    "Learning is not done. Whatever the device has not done yet will be dropped, and suggested here.",
                    button(Verb::Force, "Confine now"),
                ))
            }
            @if may_pause {
                (control(
                    "Pause its policy",
                    "All its traffic passes for a while, as for an update, and what is new is recorded.",
                    html! { (times("Pause for", &PAUSE_TIMES, "")) (button(Verb::Pause, "Pause")) },
                ))
            }
            (control(
                "Rename",
                "Leave this empty for the name that the device gives itself.",
                html! {
                    label.grow { "Name" input name="name" value=(printable(device.name.as_deref().unwrap_or(""))) autocomplete="off"; }
                    (button(Verb::Rename, "Save"))
                },
            ))
            @if stage == Some(Stage::Confined) {
                (control("Release", "Its learned policy is lifted, and learning starts over.", button(Verb::Release, "Release")))
            }
            @if stage == Some(Stage::LeftAlone) {
                (control("Learn it again", "Limen watches whom it talks to, from the start.", button(Verb::Release, "Learn again")))
            }
            @if !is_quarantined {
                (control("Quarantine", "It is cut off until you lift the quarantine.", button(Verb::Quarantine, "Quarantine")))
            }
        }
    }
}

fn times(label: &str, choices: &[(Option<u64>, &str)], chosen: &str) -> Markup {
    html! {
        label {
            (label)
            select name="seconds" {
                @for (seconds, text) in choices {
                    @let value = seconds.map(|seconds| seconds.to_string()).unwrap_or_default();
                    option value=(value) selected[value == chosen] { (text) }
                }
            }
        }
    }
}
