//! What the manager can tell of itself.

use std::collections::BTreeMap;

use limen_network::kernel::Watcher;
use limen_network::{BackendKind, Mac, netfilter};
use limen_trust::Url;

use super::review::{self, Decision};
use super::state::{Device, Version};
use super::{Detail, Manager, Proposal, RecentDrop, Standing, Status, Summary, enforce};
use crate::Error;
use crate::log::{Entry, Level};

/// For each device.
const MAX_DROPS: usize = 12;

impl Manager {
    /// Says at the start what the administrator should know.
    pub(super) fn greet(&mut self) {
        for difference in self.backend.kind.tool().into_iter().flat_map(|tool| netfilter::differences(tool, None)) {
            self.log.add(Entry::new(
                Level::Warning,
                "difference",
                format!("with {}, {difference}", self.backend.kind.name()),
            ));
        }
        if self.setup.anchors.is_empty() {
            self.log.add(Entry::new(
                Level::Warning,
                "no-anchors",
                "no signer is trusted, so every file waits for `limen approve`",
            ));
        }
        // The anchors may be others than those that refused it.
        self.state.files.values_mut().filter(|file| file.failures > 0).for_each(|file| file.due = 0);
        self.audit();
        self.collect_drops();
        self.log.add(Entry::new(
            Level::Info,
            "ready",
            format!("managing {}", self.setup.settings.interfaces.join(", ")),
        ));
    }

    /// Only the BPF datapath reports its drops.
    pub(super) fn collect_drops(&mut self) {
        if self.watcher.is_none() && self.backend.kind == BackendKind::Bpf && self.is_attached {
            self.watcher = Watcher::new(&[]).ok();
        }
        let drops = self.watcher.as_mut().and_then(|watcher| watcher.poll().ok()).unwrap_or_default();
        for drop in drops.into_iter().filter(|drop| !drop.monitor && self.state.devices.contains_key(&drop.device)) {
            let (flow, reason) = (drop.flow.to_string(), drop.reason.explain(drop.rule.as_deref()));
            let recent = self.drops.entry(drop.device).or_default();
            let earlier = recent
                .iter()
                .position(|other| other.flow == flow && other.reason == reason)
                .and_then(|at| recent.remove(at));
            recent.truncate(MAX_DROPS - 1);
            recent.push_front(RecentDrop {
                time: drop.time as u64,
                flow,
                reason,
                packets: earlier.map_or(1, |earlier| earlier.packets + 1),
            });
        }
    }

    pub(super) fn pending<'a>(&'a self, device: &'a Device) -> Option<(&'a Url, &'a Version, Decision)> {
        let mut widens = |old: &Version, new: &Version| {
            *self.jobs.comparisons.get(&[old, new].map(|version| version.digest.clone()))?
        };
        review::change(&self.state, device, &mut widens)
    }

    pub(super) fn summary(&self, mac: Mac) -> Option<Summary> {
        let device = self.state.devices.get(&mac)?;
        let (state, bound) = (self.standing(mac, device), self.binding(mac, device));
        let file = device.claim.as_ref().and_then(|claim| self.state.files.get(&claim.url));
        let written = match state {
            Standing::Quarantined => Some(&self.setup.nothing),
            Standing::Confined => bound.and_then(|bound| bound.policy.as_ref()),
            Standing::Waiting => Some(&self.setup.waiting),
            Standing::Unknown | Standing::Free => self.setup.unknown.as_ref(),
        };
        let fetch_fault =
            file.and_then(|file| file.fault.as_ref()).map(|fault| format!("its file cannot be had: {fault}"));
        Some(Summary {
            device: mac,
            name: bound.and_then(|bound| bound.name.clone()).or(device.name.clone()),
            addresses: device.addresses.clone(),
            state,
            policy: written.map(|written| written.source.name.clone()).or(device.url.as_ref().map(Url::to_string)),
            url: device.claim.as_ref().map(|claim| claim.url.to_string()),
            via: device.claim.as_ref().map(|claim| claim.via),
            signer: review::in_force(&self.state, device).and_then(|version| version.signer.clone().ok()),
            awaits: self
                .pending(device)
                .and_then(|(.., decision)| if let Decision::Hold(why) = decision { Some(why) } else { None }),
            problem: self.refusals.get(&mac).cloned().or(device.fault.clone()).or(fetch_fault),
            has_left: device.has_left,
            seen: device.seen,
            next_fetch: file.map(|file| file.due),
        })
    }

    pub(super) fn status(&self) -> Status {
        Status {
            backend: self.backend.kind,
            interfaces: self.setup.settings.interfaces.clone(),
            problems: self.problems.values().cloned().collect(),
            bypasses: self.bypasses.clone(),
            devices: self.state.devices.keys().filter_map(|&mac| self.summary(mac)).collect(),
            counts: self.counts,
        }
    }

    pub(super) fn details(&mut self, devices: &[Mac]) -> Result<Vec<Detail>, Error> {
        self.collect_drops();
        let mut enforced: BTreeMap<_, _> =
            self.backend.status(&self.lan, devices)?.into_iter().map(|found| (found.device, found)).collect();
        let detail = |&mac: &Mac| {
            let drops = self.drops.get(&mac).into_iter().flatten().cloned().collect();
            Some(Detail { summary: self.summary(mac)?, enforced: enforced.remove(&mac), drops })
        };
        Ok(devices.iter().filter_map(detail).collect())
    }

    pub(super) fn proposals(&self) -> Result<Vec<Proposal>, Error> {
        let mut alike: BTreeMap<_, Vec<Mac>> = BTreeMap::new();
        for (mac, device) in &self.state.devices {
            if let Some((url, version, Decision::Hold(why))) = self.pending(device) {
                alike.entry((url, &version.digest, why, &device.url)).or_default().push(*mac);
            }
        }
        let proposal = |((url, digest, reason, _), devices): ((&Url, &String, String, _), Vec<Mac>)| {
            let device = Device { is_quarantined: false, ..self.state.devices[&devices[0]].clone() };
            let old = self.written(devices[0], &device).ok().flatten().unwrap_or_else(|| self.setup.nothing.clone());
            let new = enforce::fetched(url, &self.shelf.get(digest)?)?;
            let [old, new] = [old, new].map(|written| written.policy.to_string());
            Ok(Proposal { devices, url: url.to_string(), digest: digest.clone(), reason, old, new })
        };
        alike.into_iter().map(proposal).collect()
    }
}
