//! `status` and `devices`.

use std::fs;
use std::path::Path;

use limen_daemon::Status;
use limen_error::Result;
use limen_peripherals::gate::{Means, RuleEffect, effect_of};
use limen_peripherals::kernel::{Installed, KINDS, Module, Tally};
use limen_peripherals::{InterfaceSummary, Kind, gate, hazards, summarise};
use limen_policy::{Kinds, Rule};

use crate::manager::Manager;
use crate::messages::{DeviceStatus, GateStatus, InterfaceStatus, Objection, PolicyStatus, RuleStatus};
use crate::stack::Policy;
use crate::users::user_name;
use crate::verdicts::Verdict;

/// Two daemons that both authorize devices undo each other's verdicts.
pub fn rival_warning() -> Option<String> {
    let mut processes = fs::read_dir("/proc").into_iter().flatten().flatten();
    let is_usbguard =
        |process: fs::DirEntry| fs::read(process.path().join("comm")).is_ok_and(|name| name == b"usbguard-daemon\n");
    let warning = "usbguard-daemon is running too, and the two undo each other's verdicts: run `systemctl disable --now usbguard usbguard-dbus`";
    processes.any(is_usbguard).then(|| warning.into())
}

impl Manager {
    pub(crate) fn status(&self) -> Result<Status<GateStatus>> {
        let module = Module::open()?;
        let installed = module.as_ref().map(Module::installed).transpose()?.unwrap_or_default();
        let armed = installed.hooks.iter().filter(|hook| hook.is_armed);
        let mut status = self.runtime.status(GateStatus {
            policies: self.policies.iter().map(|policy| self.policy_status(policy, &installed)).collect(),
            seconds_to_confirm: self.time_to_confirm().map(|left| left.as_secs()),
            hooks: armed.map(|hook| hook.function.clone()).collect(),
        });
        let needs_the_daemon = |policy: &Policy| {
            gate::KINDS.iter().any(|&kind| policy.rules.covers(kind))
                || policy.means != Means::Module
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
        if !installed.layers.is_empty() {
            status
                .warnings
                .extend(module.and_then(|module| module.require_current().err()).map(|error| error.to_string()));
        }
        if self.policies.iter().any(Policy::closes_the_gate) {
            status.warnings.extend(rival_warning());
        }
        status.warnings.extend(self.keyboards.held.values().chain(self.state.boot.inhibited.values()).cloned());
        Ok(status)
    }

    /// What enforces a rule, or else the default, on these kinds of event. `has_layer` is whether the kernel holds it.
    fn enforcers(&self, policy: &Policy, rule: Option<&Rule>, kinds: Kinds, has_layer: bool) -> Vec<String> {
        let has = |wanted: &[Kind]| wanted.iter().any(|kind| kinds & kind.bit() != 0);
        let mut all = Vec::new();
        if has(&gate::KINDS) {
            all.push(("sysfs", self.is_daemon()));
        }
        match policy.means {
            _ if !has(&KINDS) => {}
            Means::Module | Means::Nothing => all.push(("module", has_layer)),
            Means::BlockLayer => all.push(("block layer (weaker)", self.is_daemon())),
            Means::Bpf => {
                let is_on_keys =
                    rule.map_or(policy.rules.reads_keys(), |rule| effect_of(rule) == Some(RuleEffect::NoKeys));
                let holds_back = has(&[Kind::Usb]) && !is_on_keys;
                let each = [
                    ("BPF LSM", has(&[Kind::Open, Kind::Scsi])),
                    ("HID-BPF", has(&[Kind::Usb]) && is_on_keys),
                    ("holding back", holds_back),
                ];
                all.extend(each.into_iter().filter(|means| means.1).map(|(name, _)| (name, has_layer)));
            }
        }
        all.into_iter()
            .map(|(name, works)| if works && !self.runtime.is_off { name } else { "nothing" }.into())
            .collect()
    }

    fn policy_status(&self, policy: &Policy, installed: &Installed) -> PolicyStatus {
        let Policy { applied, rules, .. } = policy;
        let layer = installed.layers.iter().find(|layer| layer.name == applied.name);
        let tallies = match policy.means {
            Means::Bpf => policy.layer().and_then(|layer| layer.tallies().ok()),
            _ => layer.map(|layer| layer.tallies.clone()),
        };
        let row = |number: Option<usize>, rule, action: String, kinds| {
            let written = number.map(|number| &rules.policy.rules[number]);
            let in_kernel = tallies
                .as_ref()
                .and_then(|tallies| tallies.get(number.unwrap_or(rules.policy.rules.len())))
                .copied()
                .unwrap_or_default();
            let at_gate = self.tallies.get(&(applied.name.clone(), number)).copied().unwrap_or_default();
            RuleStatus {
                rule,
                action,
                enforced_by: self.enforcers(policy, written, kinds, tallies.is_some()),
                events: at_gate.events + in_kernel.events,
                dropped: at_gate.dropped + in_kernel.dropped,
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

    /// The part of a description that USB devices and cards share.
    pub(crate) fn describe_verdict<T>(
        &self,
        verdict: &Verdict<T>,
        allowed: bool,
        path: &Path,
        judges: &[&Policy],
    ) -> DeviceStatus {
        let ruling = verdict.main_ruling();
        DeviceStatus {
            allowed,
            why: verdict.explain_state(allowed, &self.policies, judges),
            path: Path::new("/").join(path.strip_prefix("/sys").unwrap_or(path)).display().to_string(),
            policy: ruling.map(|ruling| self.policies[ruling.policy].applied.name.clone()),
            rule: ruling.and_then(|ruling| ruling.rule(&self.policies)),
            decided_by: verdict.decision.as_ref().and_then(|decision| decision.remarks.by).map(user_name),
            judged_by: judges.iter().map(|policy| policy.applied.name.clone()).collect(),
            ..DeviceStatus::default()
        }
    }

    /// Describes a USB device. `allowed` is read from the kernel, and not taken from the verdict.
    pub(crate) fn describe(&self, verdict: &Verdict) -> DeviceStatus {
        let attached = &verdict.attached.again().unwrap_or_else(|| verdict.attached.clone());
        let (device, summaries) = (&attached.device, summarise(&attached.device));
        let is_disk = summaries.iter().any(|summary| summary.is_disk);
        let judges_it = |policy: &&Policy| {
            let kinds =
                [Kind::Plug, Kind::Interface, Kind::Usb, Kind::Open].into_iter().chain(is_disk.then_some(Kind::Scsi));
            let is_overruled = verdict.decision.as_ref().is_some_and(|decision| decision.overrules(policy));
            !is_overruled
                && (kinds.into_iter().any(|kind| policy.rules.covers(kind)) || !policy.applied.filters.is_empty())
        };
        let judges: Vec<_> = self.policies.iter().filter(judges_it).collect();
        let culprits = self.known_index(attached).into_iter().flat_map(|index| &self.known[index].culprits);
        let dropped = culprits
            .filter(|culprit| judges.iter().any(|policy| policy.digest == culprit.digest))
            .map(|culprit| Objection { policy: culprit.policy.clone(), why: culprit.why.clone() });
        let [maker, product, serial] = device
            .strings
            .each_ref()
            .map(|text| String::from_utf8_lossy(text.as_deref().unwrap_or_default()).into_owned());
        // One that is not let in is judged by its first configuration.
        let in_use = attached.configuration.or(summaries.first().map(|summary| summary.configuration));
        let describe = |summary: InterfaceSummary| {
            let is_in_use = Some(summary.configuration) == in_use;
            self.describe_interface(verdict, attached, summary, is_in_use)
        };
        DeviceStatus {
            port: attached.port.clone(),
            instance: attached.instance(),
            id: device.id(),
            name: device.name(),
            interfaces: summaries.into_iter().map(describe).collect(),
            bus: "usb".into(),
            maker,
            product,
            serial,
            hash: device.hash(),
            dropped: dropped.collect(),
            warnings: hazards(device).into_iter().map(String::from).collect(),
            ..self.describe_verdict(verdict, attached.is_authorized(), &attached.path, &judges)
        }
    }

    fn describe_interface(
        &self,
        verdict: &Verdict,
        attached: &gate::Attached,
        InterfaceSummary { configuration, number, class, what, driver, .. }: InterfaceSummary,
        is_in_use: bool,
    ) -> InterfaceStatus {
        let ruling = verdict.lasting_refusal(number).filter(|_| is_in_use);
        InterfaceStatus {
            allowed: is_in_use && attached.interfaces.iter().any(|part| part.number == number && part.is_authorized),
            why: ruling.map(|ruling| ruling.describe(&self.policies)),
            policy: ruling.map(|ruling| self.policies[ruling.policy].applied.name.clone()),
            number,
            class,
            configuration,
            what,
            driver,
        }
    }
}
