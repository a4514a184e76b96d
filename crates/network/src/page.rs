//! A device as a web page, for the daemon and for `test --report`. A page has no script and loads nothing.

use std::collections::BTreeMap;

use limen_policy::{Policy, printable};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::NameStatus;
use crate::{RuleCount, Usage, builtin};

/// What a page needs, which is also all that a browser should let it do.
pub const CONTENT_SECURITY_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

#[derive(Default)]
pub struct DevicePage<'a> {
    pub title: String,
    pub facts: Vec<(&'static str, String)>,
    pub warnings: Vec<String>,
    /// For each policy: a heading, the policy as written, and a count for each effective rule.
    pub policies: Vec<(String, Option<Policy>, &'a [RuleCount])>,
    pub guards: BTreeMap<String, u64>,
    pub names: &'a [NameStatus],
    pub drops: Vec<Dropped>,
    /// The heading of the column for [`Dropped::when`].
    pub when_heading: &'static str,
    /// What the heading of the limits calls [`Usage::used`].
    pub usage_heading: &'static str,
}

pub struct Dropped {
    pub when: String,
    pub flow: String,
    pub name: Option<String>,
    pub reason: String,
    pub packets: u64,
}

/// Wraps a body in an HTML document.
pub fn document(title: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(CONTENT_SECURITY_POLICY);
                title { (printable(title)) " · Limen" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body { (body) }
        }
    };
    page.into_string()
}

/// Formats a number with commas between its thousands.
pub fn count(number: u64) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

pub fn size(bytes: u64) -> String {
    let (unit, prefix) = match bytes {
        0..1_000 => return format!("{bytes} B"),
        1_000..1_000_000 => (1e3, "k"),
        1_000_000..1_000_000_000 => (1e6, "M"),
        1_000_000_000..1_000_000_000_000 => (1e9, "G"),
        _ => (1e12, "T"),
    };
    format!("{:.1} {prefix}B", bytes as f64 / unit)
}

pub fn warnings(texts: &[String]) -> Markup {
    html! { @for text in texts { p.warning { (printable(&text.replace('\n', " "))) } } }
}

impl DevicePage<'_> {
    pub fn render(&self) -> Markup {
        html! {
            h1 { (printable(&self.title)) }
            (warnings(&self.warnings))
            dl { @for (name, value) in &self.facts { dt { (name) } dd { (printable(value)) } } }
            @for (heading, policy, counts) in &self.policies { (self.rules(heading, policy.as_ref(), counts)) }
            @if !self.names.is_empty() {
                h2 { "Whom its names stand for" }
                table {
                    tr { th { "Name" } th { "Addresses" } }
                    @for name in self.names {
                        tr { td { (printable(&name.name)) } td { @for address in &name.addresses { code { (address) } " " } } }
                    }
                }
            }
            h2 { "Drops" }
            @for (guard, packets) in self.guards.iter().filter(|guard| *guard.1 > 0) { p { code { (guard) } " caught " (count(*packets)) "." } }
            @if self.drops.is_empty() { p.quiet { "None to show." } } @else {
                table {
                    tr { th { (self.when_heading) } th { "Flow" } th { "Why" } th.number { "Packets" } }
                    @for drop in &self.drops {
                        tr {
                            td.short { (drop.when) }
                            td { code { (drop.flow) } @if let Some(name) = &drop.name { br; (printable(name)) } }
                            td { (printable(&drop.reason)) }
                            td.number { (count(drop.packets)) }
                        }
                    }
                }
            }
        }
    }

    fn rules(&self, heading: &str, policy: Option<&Policy>, counts: &[RuleCount]) -> Markup {
        let effective = policy.map(builtin::effective);
        let conditions =
            effective.iter().flat_map(|policy| policy.rules.iter().map(|rule| rule.condition.text(policy.schema)));
        let rows: Vec<_> = counts.iter().zip(conditions.chain(std::iter::repeat("anything else".into()))).collect();
        let table = |builtin: bool| {
            html! {
                table {
                    tr {
                        th { "Rule" } th { "Action" } th.number { "Packets" } th.number { "Bytes" } th.number { "Dropped" }
                        th { "Limits (" (self.usage_heading) ")" }
                    }
                    @for (rule, condition) in rows.iter().filter(|row| row.0.builtin == builtin) {
                        tr.quiet[rule.packets == 0] {
                            td { b { (printable(rule.rule.as_deref().unwrap_or("Default"))) } br; code { (printable(condition)) } }
                            td { span.tag.good[rule.action == "allow"].bad[rule.action != "allow"] { (rule.action) } }
                            td.number { (count(rule.packets)) }
                            td.number { (size(rule.bytes)) }
                            td.number.dropped[rule.dropped > 0] { (count(rule.dropped)) }
                            td.short { @for limit in &rule.limits { (usage(limit)) } }
                        }
                    }
                }
            }
        };
        html! {
            h2 { "Whom it may talk to, and does" }
            p.quiet { (printable(heading)) }
            (table(false))
            details { summary { "Built-in rules: ARP, DHCP, DNS, NTP and the like" } (table(true)) }
        }
    }
}

fn usage(limit: &Usage) -> Markup {
    let show = if limit.in_bytes { size } else { count };
    let period = match limit.seconds {
        1 => "second",
        60 => "minute",
        3600 => "hour",
        _ => "day",
    };
    html! {
        div {
            @if let Some(used) = limit.used {
                meter max=(limit.amount) high=(limit.amount - limit.amount / 5) optimum="0" value=(used) {} " " (show(used)) " of "
            }
            (show(limit.amount)) @if let Some(of) = &limit.of { " " (of) } "/" (period)
        }
    }
}
