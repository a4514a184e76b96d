//! `status` and `devices`.

use limen_daemon::Status;
use limen_error::Result;
use limen_peripherals::kernel::{Installed, KINDS, Module, Tally};
use limen_peripherals::{Kind, gate};
use limen_policy::Kinds;

use crate::manager::Manager;
use crate::messages::{DeviceStatus, GateStatus, InterfaceStatus, PolicyStatus, RuleStatus};
use crate::stack::Policy;
use crate::verdicts::Verdict;

impl Manager {
    pub(crate) fn status(&self) -> Result<Status<GateStatus>> {
        let installed = Module::open()?.map(|module| module.installed()).transpose()?.unwrap_or_default();
        let armed = installed.hooks.iter().filter(|hook| hook.is_armed);
        let mut status = self.runtime.status(GateStatus {
            policies: self.policies.iter().map(|policy| self.policy_status(policy, &installed)).collect(),
            seconds_to_confirm: self.time_to_confirm().map(|left| left.as_secs()),
            hooks: armed.map(|hook| hook.function.clone()).collect(),
        });
        let needs_the_daemon = |policy: &Policy| {
            gate::KINDS.iter().any(|&kind| policy.rules.covers(kind))
                || policy.applied.block_layer
                || policy.rules.reads_the_screens_lock()
        };
        let is_missing = |policy: &Policy| {
            policy.needs_the_module() && installed.layers.iter().all(|layer| layer.name != policy.applied.name)
        };
        let problem = if self.runtime.is_off {
            Some("the kernel was started with limen=off, so nothing is enforced")
        } else if self.is_daemon() {
            None
        } else if self.policies.iter().any(needs_the_daemon) {
            Some("the daemon is not running, so no new device is judged: start `limen serve`")
        } else if self.policies.iter().any(is_missing) {
            Some("the daemon is not running, and some rules on traffic are not in force: start `limen serve`")
        } else {
            None
        };
        status.problems.extend(problem.map(String::from));
        Ok(status)
    }

    fn policy_status(&self, Policy { applied, rules, .. }: &Policy, installed: &Installed) -> PolicyStatus {
        let layer = installed.layers.iter().find(|layer| layer.name == applied.name);
        let means = |kinds: Kinds| -> Vec<String> {
            let has = |wanted: &[Kind]| wanted.iter().any(|kind| kinds & kind.bit() != 0);
            let on_traffic = if applied.block_layer {
                ("block layer (weaker)", self.is_daemon())
            } else {
                ("module", layer.is_some())
            };
            let mut mechanisms = Vec::new();
            if has(&gate::KINDS) {
                mechanisms.push(("sysfs", self.is_daemon()));
            }
            if has(&KINDS) {
                mechanisms.push(on_traffic);
            }
            mechanisms
                .into_iter()
                .map(|(means, works)| if works && !self.runtime.is_off { means } else { "nothing" }.into())
                .collect()
        };
        let row = |number: Option<usize>, rule, action: String, kinds| {
            let in_module = layer
                .and_then(|layer| layer.tallies.get(number.unwrap_or(rules.policy.rules.len())))
                .copied()
                .unwrap_or_default();
            let at_gate = self.tallies.get(&(applied.name.clone(), number)).copied().unwrap_or_default();
            RuleStatus {
                rule,
                action,
                enforced_by: means(kinds),
                events: at_gate.events + in_module.events,
                dropped: at_gate.dropped + in_module.dropped,
            }
        };
        let written = rules.policy.rules.iter().enumerate().map(|(number, rule)| {
            row(Some(number), Some(rule.label(&rules.source)), rule.outcome.action.to_string(), rule.kinds)
        });
        let defaults =
            rules.policy.defaults.iter().enumerate().filter_map(|(kind, action)| Some((1 << kind, (*action)?.name)));
        let actions: std::collections::BTreeSet<_> = defaults.clone().map(|default| default.1).collect();
        let default = row(None, None, Vec::from_iter(actions).join(" or "), defaults.map(|default| default.0).sum());
        let filters = applied.filters.iter().enumerate().map(|(index, (name, _))| {
            let Tally { events, dropped, .. } =
                layer.and_then(|layer| layer.filter_tallies.get(index)).copied().unwrap_or_default();
            let means = if layer.is_some() { "module (unproved filter)" } else { "nothing" };
            RuleStatus {
                rule: Some(name.clone()),
                action: "filter".into(),
                enforced_by: vec![means.into()],
                events,
                dropped,
            }
        });
        let rules = written.chain([default]).chain(filters).collect();
        PolicyStatus { name: applied.name.clone(), file: applied.file.clone(), monitor: applied.monitor, rules }
    }

    /// Describes a USB device. `allowed` is read from the kernel, and not taken from the verdict.
    pub(crate) fn describe(&self, verdict: &Verdict) -> DeviceStatus {
        let attached = &verdict.attached.again().unwrap_or_else(|| verdict.attached.clone());
        let interfaces = attached.interfaces.iter().map(|part| InterfaceStatus {
            number: part.number,
            class: attached.settings(part.number).next().map(|interface| interface.class_text()).unwrap_or_default(),
            allowed: part.is_authorized,
            why: match (verdict.refusal(Some(part.number), None), verdict.unguarded(part.number)) {
                (Some(ruling), _) => Some(ruling.describe(&self.policies)),
                (None, Some(ruling)) => Some(format!("no module enforces {}", ruling.describe(&self.policies))),
                (None, None) => None,
            },
        });
        let why = verdict.explain_state(attached.is_authorized(), &self.policies);
        let (port, instance, device) = (attached.port.clone(), attached.instance(), &attached.device);
        DeviceStatus {
            port,
            instance,
            id: device.id(),
            name: device.name(),
            allowed: attached.is_authorized(),
            why,
            interfaces: interfaces.collect(),
        }
    }
}
