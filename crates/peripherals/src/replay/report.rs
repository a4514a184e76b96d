//! What a replay found.

use limen_policy::{Cause, Policy, Source};
use serde::Serialize;

use super::usb::DeviceSummary;
use crate::judge::{Judge, Judgement};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Verdict {
    /// One of `allow`, `drop` or `skip`.
    pub verdict: &'static str,
    /// The rule that decided, or `None` for the default.
    pub rule: Option<String>,
    /// The kind of event that decided.
    pub event: Option<&'static str>,
    /// For a drop: `rule`, `default`, `limit` or `unreadable`.
    pub reason: Option<&'static str>,
}

impl Verdict {
    pub fn new(policy: &Policy, source: &Source, judgement: Option<Judgement>) -> Self {
        let Some(judgement) = judgement else { return Self { verdict: "skip", ..Self::default() } };
        let reason = match judgement.cause {
            _ if judgement.is_over_limit => "limit",
            Cause::Rule(_) => "rule",
            Cause::Unreadable(_) => "unreadable",
            Cause::Default => "default",
        };
        Self {
            verdict: if judgement.drops() { "drop" } else { "allow" },
            rule: judgement.cause.rule().map(|rule| policy.rules[rule].label(source)),
            event: Some(judgement.kind.name()),
            reason: judgement.drops().then_some(reason),
        }
    }
}

#[derive(Debug, Default, Serialize)]
pub struct Report {
    pub frames: u64,
    pub allowed: u64,
    pub dropped: u64,
    pub skipped: u64,
    /// A count for each rule, and then one for the default.
    pub rules: Vec<RuleCount>,
    pub devices: Vec<DeviceReport>,
    /// What rules needed, and the input could not give.
    pub unknown: Vec<Unknown>,
    /// Events whose payload a rule read, and the capture had cut short.
    pub cut_short: u64,
    /// Where and why the capture ended early, if it did.
    pub truncated: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct RuleCount {
    pub rule: Option<String>,
    pub action: &'static str,
    pub packets: u64,
    pub bytes: u64,
    pub dropped: u64,
}

#[derive(Debug, Serialize)]
pub struct Unknown {
    pub rule: String,
    pub field: &'static str,
    pub events: u64,
}

#[derive(Debug, Serialize)]
pub struct DeviceReport {
    /// The name of the device's port, or else its bus and address.
    pub at: Option<String>,
    /// The IDs of the vendor and the product, or `None` if the capture lacks the device's enumeration.
    pub id: Option<String>,
    pub name: String,
    /// How the device's descriptors break the specification, if they do.
    pub malformed: Option<&'static str>,
    #[serde(flatten)]
    pub verdict: Verdict,
    pub interfaces: Vec<InterfaceReport>,
}

#[derive(Debug, Serialize)]
pub struct InterfaceReport {
    pub number: u8,
    pub class: String,
    #[serde(flatten)]
    pub verdict: Verdict,
}

impl Report {
    pub(super) fn count(&mut self, judgement: Option<Judgement>) {
        self.frames += 1;
        match judgement {
            None => self.skipped += 1,
            Some(judgement) if judgement.drops() => self.dropped += 1,
            Some(_) => self.allowed += 1,
        }
    }

    pub(super) fn finish(&mut self, judge: &Judge<'_>, source: &Source, devices: &[DeviceSummary]) {
        let policy = judge.policy;
        let mut defaults = policy.defaults.iter().flatten();
        let default = defaults
            .next()
            .filter(|&first| defaults.all(|other| other == first))
            .map_or("by kind", |action| action.name);
        let named = policy
            .rules
            .iter()
            .map(|rule| (Some(rule.label(source)), rule.outcome.action.name))
            .chain([(None, default)]);
        let counted = named.zip(&judge.tallies);
        self.rules = counted
            .map(|((rule, action), tally)| RuleCount {
                rule,
                action,
                packets: tally.events,
                bytes: tally.bytes,
                dropped: tally.dropped,
            })
            .collect();
        let unknown = judge.unknown.iter();
        self.unknown = unknown
            .map(|(&(rule, field), &events)| Unknown {
                rule: policy.rules[rule].label(source),
                field: policy.schema.field(field).name,
                events,
            })
            .collect();
        self.cut_short = judge.cut_short;
        self.devices = devices.iter().map(|seen| DeviceReport::new(policy, source, seen)).collect();
    }
}

impl DeviceReport {
    fn new(policy: &Policy, source: &Source, DeviceSummary { address, device, admission }: &DeviceSummary) -> Self {
        let interfaces = admission.iter().flat_map(|admission| &admission.interfaces).map(|(interface, judgement)| {
            let class = interface.class_text();
            InterfaceReport { number: interface.number, class, verdict: Verdict::new(policy, source, *judgement) }
        });
        let port = device.as_ref().and_then(|device| Some(device.port.as_ref()?.name.clone()));
        Self {
            at: port.or(address.map(|(bus, address)| format!("{bus}.{address}"))),
            id: device.as_ref().map(|device| device.id()),
            name: device.as_ref().map(|device| device.name()).unwrap_or_default(),
            malformed: device.as_ref().and_then(|device| device.validity?.err()),
            verdict: Verdict::new(policy, source, admission.as_ref().and_then(|admission| admission.verdict())),
            interfaces: interfaces.collect(),
        }
    }
}
