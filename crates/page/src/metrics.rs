//! Prometheus's text format.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use limen_error::Result;
use limen_gateway::{Detail, Overview, PageRequest, Stage, Standing};
use limen_policy::printable;

use crate::manager::Manager;

/// Devices whose counters are asked for at a time.
const BATCH: usize = 32;

/// Anyone may ask for the metrics. One at a time, they neither fill the memory nor crowd out a user's errands.
static GATHERING: Mutex<()> = Mutex::new(());

pub fn gather(manager: &Manager) -> Result<String> {
    let _turn = GATHERING.lock().unwrap_or_else(PoisonError::into_inner);
    let overview: Overview = manager.ask(&PageRequest::Counts)?;
    let mut metrics = Metrics::new(&overview);
    for batch in overview.devices.chunks(BATCH) {
        let devices = batch.iter().map(|summary| summary.device).collect();
        for detail in manager.ask::<Vec<Detail>>(&PageRequest::CountsOf(devices))? {
            metrics.add(&detail);
        }
    }
    Ok(metrics.text())
}

/// By name and what it says, the lines of each metric. Those whose names end in `_total` are counters.
struct Metrics(BTreeMap<(&'static str, &'static str), String>);

impl Metrics {
    fn new(status: &Overview) -> Self {
        let mut metrics = Self(BTreeMap::new());
        for standing in Standing::ALL {
            let number = status.devices.iter().filter(|device| device.state == standing).count();
            metrics.put(("devices", "Hosts that are known."), &[("state", standing.name())], number as u64);
        }
        for stage in Stage::ALL {
            let number = status.devices.iter().filter(|device| device.progress.stage == Some(stage)).count();
            metrics.put(("learning", "Hosts at each stage of learning."), &[("stage", stage.name())], number as u64);
        }
        for (kind, &number) in &status.alerts {
            metrics.put(("alerts_total", "Alerts that were raised."), &[("kind", kind)], number);
        }
        let suggestions: usize = status.devices.iter().map(|device| device.progress.suggestions).sum();
        metrics.put(("suggestions", "Suggestions that wait for an answer."), &[], suggestions as u64);
        let awaiting = status.devices.iter().filter(|device| device.awaits.is_some()).count();
        metrics.put(("approvals_awaited", "Devices for which a change waits."), &[], awaiting as u64);
        metrics.put(("problems", "Things that keep policies from being enforced."), &[], status.problems.len() as u64);
        metrics.put(("bypasses", "Ways round the rules."), &[], status.bypasses.len() as u64);
        metrics.put(("fetches_total", "Tries at fetching a file."), &[], status.counts.fetches);
        metrics.put(
            ("failed_fetches_total", "Tries at fetching a file that failed."),
            &[],
            status.counts.failed_fetches,
        );
        metrics.put(
            ("crowded_out_total", "Hosts forgotten or turned away for want of room."),
            &[],
            status.counts.crowded_out,
        );
        metrics.put(("compilations_total", "Policies that were compiled."), &[], status.counts.compilations);
        metrics
    }

    fn add(&mut self, Detail { summary, enforced, .. }: &Detail) {
        let mac = summary.device.to_string();
        let [name, url] = [&summary.name, &summary.url].map(|text| text.as_deref().unwrap_or_default());
        self.put(
            ("device_info", "What a host is."),
            &[("device", &mac), ("name", name), ("url", url), ("state", summary.state.name())],
            1,
        );
        for (guard, &packets) in enforced.iter().flat_map(|device| &device.guards).filter(|guard| *guard.1 > 0) {
            self.put(
                ("guard_drops_total", "Packets stopped before any rule."),
                &[("device", &mac), ("guard", guard)],
                packets,
            );
        }
        for policy in enforced.iter().flat_map(|device| &device.policies) {
            // Two rules may have one name, so the place tells them apart.
            for (place, rule) in policy.rules.iter().enumerate().filter(|(_, rule)| rule.packets > 0) {
                let (name, place) = (rule.rule.as_deref().unwrap_or("default"), place.to_string());
                let labels = [("device", &*mac), ("policy", &policy.name), ("rule", name), ("place", &place)];
                self.put(("rule_packets_total", "Packets that a rule matched."), &labels, rule.packets);
                self.put(("rule_bytes_total", "Their bytes."), &labels, rule.bytes);
                self.put(
                    ("rule_drops_total", "Those that it dropped, or that were over its limits."),
                    &labels,
                    rule.dropped,
                );
            }
        }
    }

    fn put(&mut self, metric: (&'static str, &'static str), labels: &[(&str, &str)], value: u64) {
        let quoted = |(label, text): &(&str, &str)| {
            format!("{label}=\"{}\"", printable(text).replace('\\', "\\\\").replace('"', "\\\""))
        };
        let labels = if labels.is_empty() {
            String::new()
        } else {
            format!("{{{}}}", labels.iter().map(quoted).collect::<Vec<_>>().join(","))
        };
        *self.0.entry(metric).or_default() += &format!("limen_{}{labels} {value}\n", metric.0);
    }

    fn text(self) -> String {
        let kind = |name: &str| if name.ends_with("_total") { "counter" } else { "gauge" };
        self.0
            .into_iter()
            .map(|((name, help), lines)| {
                format!("# HELP limen_{name} {help}\n# TYPE limen_{name} {}\n{lines}", kind(name))
            })
            .collect()
    }
}
