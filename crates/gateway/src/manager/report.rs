//! What the manager tells of itself. What it says is in force, it has seen in the kernel.

use std::collections::{BTreeMap, BTreeSet};

use limen_daemon::{Event, Level, Mode, Status};
use limen_datapath::{BackendKind, Digest, KernelStatus, LayerSpec, bypasses};
use limen_error::{Error, Result};
use limen_network::Mac;
use limen_trust::Url;

use super::Manager;
use crate::applied::MANAGED;
use crate::desired::Planner;
use crate::messages::{Detail, NetworkStatus, Overview, Proposal, Summary};
use crate::review::{self, Decision};
use crate::standing::Standing;
use crate::state::{Host, Version};

pub(super) fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    const MAX_LISTED: usize = 8;
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    let more = if items.len() > MAX_LISTED { format!(" and {} more", items.len() - MAX_LISTED) } else { String::new() };
    items[..items.len().min(MAX_LISTED)].join(", ") + &more
}

impl Manager {
    /// Says what the administrator should know of settings that have just come into force.
    pub(super) fn greet(&mut self) {
        if !self.is_listening() {
            return;
        }
        if self.facts.setup.fetching.anchors.is_empty() {
            self.log(Event::new(
                Level::Warning,
                "no-anchors",
                "no signer is trusted, so every file waits for `limen approve`",
            ));
        }
        self.find_bypasses();
        self.collect_drops();
        self.log(Event::new(Level::Info, "ready", format!("managing {}", self.facts.setup.interfaces.join(", "))));
    }

    pub(super) fn log_ports(&mut self) {
        let unfiltered = self.reconciler.unfiltered(&self.desired);
        let mut lines = Vec::new();
        for (backend, target) in &self.desired.targets {
            let ports: Vec<_> = target
                .ports
                .values()
                .map(|port| &*port.name)
                .filter(|name| !unfiltered.iter().any(|own| own == name))
                .collect();
            if !ports.is_empty() {
                lines.push(format!("filtering {} with {}", ports.join(", "), backend.name()));
            }
        }
        for line in lines.iter().filter(|line| !self.logged_ports.contains(line)) {
            self.log(Event::new(Level::Info, "attached", line));
        }
        self.logged_ports = lines;
    }

    /// The layers that a device should have, the daemon's own first.
    pub(super) fn layers(&self, mac: Mac) -> impl Iterator<Item = &LayerSpec> + Clone {
        let devices = self.desired.targets.values().filter_map(move |target| target.devices.get(&mac));
        let layers = devices.flat_map(|device| &device.stack.layers);
        layers.clone().filter(|layer| layer.name == MANAGED).chain(layers.filter(|layer| layer.name != MANAGED))
    }

    pub(super) fn log_policy(&mut self, mac: Mac) {
        let Some(layer) = self.layers(mac).next().filter(|layer| layer.name == MANAGED) else { return };
        let Some(standing) = self.standing(mac) else { return };
        let digest = Digest::of_value(&(standing.name(), &layer.file, layer.text));
        let event = Event::new(Level::Info, standing.name(), format!("is under {}", layer.file));
        if self.logged.insert(mac, digest) != Some(digest) {
            self.log(event.with_device(mac).with_url(self.facts.state.hosts[&mac].url.as_ref()));
        }
    }

    pub(super) fn find_bypasses(&mut self) {
        let mut found = Vec::new();
        for (&backend, target) in &self.desired.targets {
            let ports: Vec<_> = target.ports.keys().copied().collect();
            found.extend(bypasses(&self.facts.network.topology, &ports, backend == BackendKind::Iptables));
        }
        for bypass in found.iter().filter(|bypass| !self.bypasses.contains(bypass)) {
            self.log(Event::new(Level::Warning, "bypass", format!("{}; {}", bypass.finding, bypass.remedy)));
        }
        self.bypasses = found;
    }

    /// Records what keeps the policies from being in force as they are written.
    pub(super) fn record_problems(&self) {
        let record = |subject, causes: Vec<String>| {
            self.runtime
                .record(subject, &if causes.is_empty() { Ok(()) } else { Err(Error::machine(causes.join("; "))) });
        };
        let network = &self.facts.network;
        let setup = &self.facts.setup;
        let is_managing = self.facts.managed_by().is_some();
        let is_renamed = |name: &&String| network.link(name).is_ok_and(|link| link.name != **name);
        let checked = setup
            .interfaces
            .iter()
            .filter(|_| is_managing)
            .chain(self.facts.state.applied_interfaces.keys().filter(is_renamed));
        let mut faults: Vec<_> = checked
            .collect::<BTreeSet<_>>()
            .into_iter()
            .filter_map(|name| Some(network.check(name).err()?.one_line()))
            .collect();
        if is_managing && faults.is_empty() && self.site.lan.is_empty() {
            faults.push("the interfaces have no address to tell the LAN by: set `lan` and `gateway`".into());
        }
        record("interfaces", faults);
        record("files", setup.lost.clone());
        let refusals = self.reconciler.refusals();
        let refusal = refusals.values().next().map(|first| {
            format!(
                "the policy of {} cannot be enforced, so an earlier version or `nothing` stands in: {}",
                listed(refusals.keys()),
                first.one_line()
            )
        });
        record("refusals", Vec::from_iter(refusal));
    }

    pub(super) fn status(&mut self, only: &[Mac], with_texts: bool) -> Result<Status<NetworkStatus>> {
        self.record_problems();
        let kernel = self.kernel_status((!only.is_empty()).then_some(only), with_texts)?;
        let mut status = self.runtime.status(NetworkStatus { kernel, awaited: Vec::new(), manager: None });
        let is_absent = |name: &&String| self.facts.network.ports(name).is_empty();
        let absent: Vec<_> = self.facts.state.applied_interfaces.keys().filter(is_absent).cloned().collect();
        if !absent.is_empty() {
            status
                .warnings
                .push(format!("the policies for {} are stored, and not in force until that is there", listed(&absent)));
        }
        let lacking = self.lacking_interfaces();
        if self.runtime.is_off {
            if self.facts.state.has_applied() || !self.facts.setup.interfaces.is_empty() {
                status.problems.push("the kernel was started with limen=off, so nothing is enforced".into());
            }
        } else if self.runtime.mode == Mode::Command {
            self.add_differences(&lacking, &mut status);
        } else if !status.details.kernel.unfiltered.is_empty() {
            status.problems.push(format!("{} is not filtered", listed(&status.details.kernel.unfiltered)));
        }
        let mut compiling = self.reconciler.differences(&self.desired);
        compiling.retain(|mac| !self.reconciler.refusals().contains_key(mac));
        if self.runtime.mode != Mode::Command
            && self.claim.is_some()
            && !compiling.is_empty()
            && !self.desired.is_partial
        {
            status
                .warnings
                .push(format!("the policy of {} is still being compiled, and is not in force yet", listed(compiling)));
        }
        status.warnings.extend(self.crowding.warning());
        status.warnings.extend(self.learning.fault.clone());
        let paused = self.facts.state.hosts.iter().filter(|(_, host)| host.pause.is_some()).map(|(mac, _)| mac);
        if paused.clone().next().is_some() && self.facts.managed_by().is_some() {
            status.warnings.push(format!("the policy of {} is paused, and drops nothing", listed(paused)));
        }
        status.warnings.extend(self.bypasses.iter().map(|bypass| format!("{}; {}", bypass.finding, bypass.remedy)));
        status.details.awaited = [absent, lacking].concat();
        status.details.manager = self.is_listening().then(|| self.overview());
        Ok(status)
    }

    /// With no daemon to put them right, what differs between the store and the kernel stays so.
    fn add_differences(&self, lacking: &[String], status: &mut Status<NetworkStatus>) {
        let session = &self.facts.network.session;
        let mut differences = self.reconciler.differences(&self.desired);
        let earlier: Vec<_> =
            differences.iter().copied().filter(|&mac| self.reconciler.is_of_earlier_release(mac)).collect();
        differences.retain(|mac| earlier.binary_search(mac).is_err());
        if !earlier.is_empty() {
            status.warnings.push(format!(
                "an earlier release installed the policy of {}; `limen restore` takes it over",
                listed(earlier)
            ));
        }
        if self.desired.targets.values().all(|target| target.ports.is_empty()) && self.reconciler.is_empty() {
            differences.clear();
        }
        let unfiltered = &status.details.kernel.unfiltered;
        let difference = if self.reconciler.is_empty() && !lacking.is_empty() {
            Some(format!("the policies for {} are stored, and not in force", listed(lacking)))
        } else if !unfiltered.is_empty() {
            Some(format!("{} is new or was made again, and is not filtered", listed(unfiltered)))
        } else if !differences.is_empty() {
            Some(format!("what is in force for {} is not what is stored", listed(differences)))
        } else {
            None
        };
        let is_lifted = session.is_lifted && self.reconciler.is_empty();
        let list = if is_lifted { &mut status.warnings } else { &mut status.problems };
        list.extend(difference.map(|difference| format!("{difference}; `limen restore` puts that right")));

        let managed = listed(&self.facts.setup.interfaces);
        if self.facts.managed_by().is_some() {
            status.warnings.push(format!("the daemon is not running, so no new device on {managed} is confined"));
        } else if !managed.is_empty() {
            let list = if session.is_lifted { &mut status.warnings } else { &mut status.problems };
            list.push(format!(
                "the daemon is not running, so its policies for {managed} are not in force; start `limen serve`"
            ));
        }
    }

    fn kernel_status(&self, only: Option<&[Mac]>, with_texts: bool) -> Result<KernelStatus> {
        let text =
            |layer: &LayerSpec| if with_texts { self.whole_text(layer).unwrap_or_default() } else { String::new() };
        let mut status = self.reconciler.status(&self.desired, only, text)?;
        for device in &mut status.devices {
            let applied =
                self.facts.state.applied_devices.get(&device.device).into_iter().flat_map(|own| &own.interfaces);
            let is_managed = device.policies.iter().any(|policy| policy.name == MANAGED);
            let managed = self.facts.setup.interfaces.iter().filter(|_| is_managed);
            device.interfaces = applied.chain(managed).collect::<BTreeSet<_>>().into_iter().cloned().collect();
        }
        Ok(status)
    }

    pub(super) fn whole_text(&self, layer: &LayerSpec) -> Result<String> {
        let lost = || Error::machine(format!("the text of {} is lost", layer.file));
        layer.join(|digest| self.text(digest).map(|found| found.text).ok_or_else(lost))
    }

    pub(super) fn pending_change<'a>(&'a self, host: &'a Host) -> Option<(&'a Url, &'a Version, Decision)> {
        let mut widens = |old: &Version, new: &Version| *self.fetches.comparisons.get(&[old.digest, new.digest])?;
        review::change(&self.facts.state.files, host, &mut widens)
    }

    pub(super) fn summaries(&self, devices: &[Mac]) -> Vec<Summary> {
        let inputs = self.facts.inputs();
        let closed = inputs.closed_by_apply();
        devices.iter().filter_map(|&mac| self.summary(mac, &closed)).collect()
    }

    /// `closed` are the ports that `limen apply` has closed.
    fn summary(&self, mac: Mac, closed: &BTreeSet<&str>) -> Option<Summary> {
        let state = &self.facts.state;
        let roster = self.facts.roster();
        let known = state.hosts.get(&mac).filter(|_| self.facts.managed_by().is_some());
        let applied_only;
        let host = match known {
            Some(host) => host,
            None => {
                let given =
                    state.applied_devices.get(&mac)?.layers.iter().flat_map(|layer| layer.addresses.iter().copied());
                let seen = self.facts.network.neighbours.iter().filter(|entry| entry.1 == mac).map(|entry| entry.0);
                applied_only = Host {
                    addresses: given.chain(seen).collect::<BTreeSet<_>>().into_iter().collect(),
                    ..Host::default()
                };
                &applied_only
            }
        };
        let (_, principal_host) = roster.principal(mac, host);
        let standing = match known.map(|host| roster.standing(mac, host)) {
            Some(standing) if standing.is_own_policy() => standing,
            _ if self.is_confined(mac) => Standing::Confined,
            standing => standing.unwrap_or(Standing::Free),
        };
        let enforced = self.layers(mac).filter(|layer| !layer.monitor || host.pause.is_some());
        let files: Vec<_> = enforced.map(|layer| &*layer.file).collect();
        let file = host.claim.as_ref().and_then(|claim| state.files.get(&claim.url));
        let in_force = self.reconciler.is_in_force(&self.desired, mac);
        let is_closed_out =
            self.layers(mac).next().is_none() && host.port.as_ref().is_some_and(|port| closed.contains(&**port));
        let problem = (self.reconciler.refusals().get(&mac).map(Error::one_line))
            .or_else(|| self.conflicts.get(&mac).map(|conflict| conflict.0.clone()))
            .or_else(|| host.fault.clone())
            .or_else(|| Some(format!("its file cannot be had: {}", file?.fault.as_ref()?)))
            .or_else(|| is_closed_out.then(|| "its interface is closed, so it gets nothing through".into()));
        Some(Summary {
            device: mac,
            name: self.name_of(mac),
            addresses: host.addresses.clone(),
            state: standing,
            policy: (!files.is_empty()).then(|| files.join(", ")),
            url: host.claim.as_ref().map(|claim| claim.url.to_string()),
            via: host.claim.as_ref().map(|claim| claim.via),
            signer: review::in_force(&state.files, principal_host).and_then(|version| version.signer.clone().ok()),
            awaits: match self.pending_change(host) {
                Some((.., Decision::Hold(why))) => Some(why),
                _ => None,
            },
            problem,
            inherits: host.inherits,
            in_force,
            has_left: host.has_left,
            seen: host.seen,
            next_fetch: host.claim.as_ref().map(|_| file.map_or(0, |file| file.due)),
            progress: self.progress(mac, host),
        })
    }

    pub(super) fn overview(&self) -> Overview {
        let state = &self.facts.state;
        let managed = self.facts.managed_by();
        let hosts = state.hosts.keys().filter(|_| managed.is_some());
        let devices: BTreeSet<_> = hosts.chain(state.applied_devices.keys()).copied().collect();
        Overview {
            backend: managed.or(self.desired.targets.keys().next().copied()).unwrap_or(BackendKind::Bpf),
            interfaces: if managed.is_some() { self.facts.setup.interfaces.clone() } else { Vec::new() },
            problems: self.runtime.status(()).problems,
            bypasses: self.bypasses.clone(),
            devices: self.summaries(&Vec::from_iter(devices)),
            alerts: self.runtime.alert_counts(),
            counts: self.counts,
        }
    }

    /// Only a single device comes with its policies' texts.
    pub(super) fn details(&mut self, devices: &[Mac]) -> Result<Vec<Detail>> {
        self.collect_drops();
        self.find_makers();
        let status = self.kernel_status(Some(devices), devices.len() == 1)?;
        let mut enforced = BTreeMap::new();
        enforced.extend(status.devices.into_iter().rev().map(|found| (found.device, found)));
        let detail = |summary: Summary| {
            let drops = self.drops.get(&summary.device).into_iter().flatten().cloned().collect();
            Detail { enforced: enforced.remove(&summary.device), summary, drops }
        };
        Ok(self.summaries(devices).into_iter().map(detail).collect())
    }

    pub(super) fn proposals(&self) -> Result<Vec<Proposal>> {
        let mut alike: BTreeMap<_, Vec<Mac>> = BTreeMap::new();
        for (&mac, host) in self.facts.state.hosts.iter() {
            if let Some((url, version, Decision::Hold(why))) = self.pending_change(host) {
                alike.entry((url, version.digest, why, &host.url)).or_default().push(mac);
            }
        }
        let planner = Planner::new(self.facts.inputs());
        let mut proposals = Vec::new();
        for ((url, digest, reason, _), devices) in alike {
            let host = Host { is_quarantined: false, ..self.facts.state.hosts[&devices[0]].clone() };
            let Some(present) = planner.managed_layer(devices[0], &host, false) else { continue };
            // The administrator's rules are the same before and after.
            let present = LayerSpec { above: Vec::new(), ..present };
            let new = self.whole_text(&LayerSpec { text: digest, url: Some(url.to_string()), ..present.clone() })?;
            let old = self.whole_text(&present).unwrap_or_else(|_| limen_datapath::NOTHING.into());
            proposals.push(Proposal { devices, url: url.to_string(), digest, reason, old, new });
        }
        Ok(proposals)
    }
}
