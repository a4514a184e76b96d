//! The counts and dropped flows of a replay, in bounded memory.

use std::sync::Arc;

use indexmap::IndexMap;
use limen_policy::Policy;
use rustc_hash::FxBuildHasher;
use serde::Serialize;

use super::Inferred;
use super::explain::{Lookups, explain, question};
use crate::NameStatus;
use crate::packet::Packet;
use crate::page::{self, DevicePage, Dropped};
use crate::{Confinement, Direction, Flow, Mac, Reason, RuleCount, Site, Verdict};

/// The most dropped flows that are listed.
const MAX_FLOWS: usize = 10_000;

#[derive(Default, Serialize)]
pub struct Report {
    pub frames: u64,
    pub allowed: u64,
    pub dropped: u64,
    pub skipped: u64,
    /// The dropped frames whose headers the capture did not keep.
    pub cut_short: u64,
    pub device: Mac,
    #[serde(flatten)]
    pub site: Site,
    /// The effective rules, and last the default.
    pub rules: Vec<RuleCount>,
    /// The policy's own rules that decided nothing.
    pub unused_rules: Vec<String>,
    pub dropped_flows: Vec<DroppedFlow>,
    /// The dropped frames whose flows did not fit in `dropped_flows`.
    pub unlisted_drops: u64,
    /// The addresses that the device was last told for its policy's names.
    pub names: Vec<NameStatus>,
}

#[derive(Serialize)]
pub struct DroppedFlow {
    #[serde(flatten)]
    pub flow: Flow,
    /// The name in a refused lookup, or else the one that the device looked up to get the peer's address.
    pub name: Option<String>,
    pub rule: Option<String>,
    pub reason: String,
    pub first_frame: u64,
    pub packets: u64,
    pub bytes: u64,
}

impl Report {
    /// Renders the report as a web page. `file` is where the policy is from.
    pub fn page(
        &self,
        capture: &str,
        file: &str,
        policy: Policy,
        assumptions: &[String],
        ending: Option<String>,
    ) -> String {
        let [frames, allowed, dropped, skipped] =
            [self.frames, self.allowed, self.dropped, self.skipped].map(page::count);
        let listed = |items: Vec<String>| if items.is_empty() { "not known".into() } else { items.join(", ") };
        let drops = self.dropped_flows.iter().map(|flow| Dropped {
            when: flow.first_frame.to_string(),
            flow: flow.flow.to_string(),
            name: flow.name.clone(),
            reason: flow.reason.clone(),
            packets: flow.packets,
        });
        let mut warnings = Vec::from_iter(ending);
        if self.unlisted_drops > 0 {
            warnings.push(format!("{} more drops are in flows that are not listed", self.unlisted_drops));
        }
        let mut facts = vec![
            ("Capture", capture.into()),
            ("Frames", format!("{frames}: {allowed} allowed, {dropped} dropped, {skipped} skipped")),
            ("LAN", listed(self.site.lan.iter().map(ToString::to_string).collect())),
            ("Gateway", listed(self.site.gateways.iter().map(ToString::to_string).collect())),
        ];
        if !assumptions.is_empty() {
            facts.push(("Assumed", assumptions.join(". ")));
        }
        let device_page = DevicePage {
            title: self.device.to_string(),
            facts,
            warnings,
            policies: vec![(format!("From {file}"), Some(policy), &self.rules)],
            names: &self.names,
            drops: drops.collect(),
            when_heading: "First frame",
            usage_heading: "busiest window",
            ..DevicePage::default()
        };
        page::document(&device_page.title, &device_page.render())
    }
}

pub struct Builder {
    confinement: Arc<Confinement>,
    report: Report,
    flows: IndexMap<(Flow, Verdict, Option<String>), DroppedFlow, FxBuildHasher>,
    lookups: Lookups,
    /// For each limit of each rule: when its window ends, and what has come in it.
    windows: Vec<[(u64, u64); 2]>,
}

impl Builder {
    pub fn new(confinement: Arc<Confinement>, inferred: &Inferred) -> Self {
        let rules = RuleCount::blanks(&confinement.effective[0]);
        let windows = vec![Default::default(); rules.len()];
        let report =
            Report { device: inferred.device, site: confinement.layers[0].site.clone(), rules, ..Report::default() };
        Self { confinement, report, flows: IndexMap::default(), lookups: Lookups::default(), windows }
    }

    pub fn skip(&mut self) {
        self.report.skipped += 1;
    }

    pub fn cut_short(&mut self) {
        self.report.dropped += 1;
        self.report.cut_short += 1;
    }

    pub fn add(&mut self, frame: u64, now: u64, direction: Direction, packet: &Packet<'_>, verdict: Verdict) {
        if direction == Direction::ToDevice {
            self.lookups.note(packet);
        }
        if verdict.reason.guard().is_none() {
            let rule = &mut self.report.rules[verdict.rule];
            rule.packets += 1;
            rule.bytes += packet.size();
            if verdict.reason.drops() {
                rule.dropped += 1;
            }
            for (usage, (until, used)) in
                rule.limits.iter_mut().filter(|usage| usage.of.is_none()).zip(&mut self.windows[verdict.rule])
            {
                if now >= *until {
                    *until = now + usage.seconds * 1_000_000_000;
                    *used = 0;
                }
                *used += if usage.in_bytes { packet.size() } else { 1 };
                usage.used = usage.used.max(Some(*used));
            }
        }
        if !verdict.reason.drops() {
            self.report.allowed += 1;
            return;
        }
        self.report.dropped += 1;
        let flow = packet.flow(direction);
        let asked = (verdict.reason == Reason::Query).then(|| question(packet)).flatten();
        // A resolver takes a new port for each query.
        let key = (Flow { device_port: flow.device_port.filter(|_| asked.is_none()), ..flow }, verdict, asked.clone());
        if self.flows.len() == MAX_FLOWS && !self.flows.contains_key(&key) {
            self.report.unlisted_drops += 1;
            return;
        }
        let dropped = self.flows.entry(key).or_insert_with(|| {
            let names = if packet.is_ip() { self.lookups.names(packet.peer(direction)) } else { &[] };
            let rule = self.confinement.decider(verdict).map(String::from);
            let reason = explain(&self.confinement, direction, packet, verdict, names);
            DroppedFlow {
                flow,
                name: asked.or_else(|| names.first().cloned()),
                rule,
                reason,
                first_frame: frame,
                packets: 0,
                bytes: 0,
            }
        });
        dropped.packets += 1;
        dropped.bytes += packet.size();
    }

    pub fn finish(self) -> Report {
        let report = self.report;
        let unused = report.rules.iter().filter(|count| !count.builtin && count.packets == 0);
        Report {
            frames: report.allowed + report.dropped + report.skipped,
            unused_rules: unused.filter_map(|count| count.rule.clone()).collect(),
            names: self.lookups.addresses_of(&self.confinement.names),
            dropped_flows: self.flows.into_values().collect(),
            ..report
        }
    }
}
