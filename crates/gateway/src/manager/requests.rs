//! What the administrator asks for. A change is stored and in force by the time that it is answered.

use std::net::IpAddr;
use std::rc::Rc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use limen_daemon::{Event, Filter, Level, Mode, Reply};
use limen_datapath::{Readiness, Scope};
use limen_error::{Class, Error, Result};
use limen_network::Mac;

use super::Manager;
use super::files::Candidate;
use super::hosts::Introduction;
use super::mending::TRAFFIC;
use super::pending::Awaited;
use crate::certificate;
use crate::messages::{Approval, Query, Request};
use crate::review::Decision;
use crate::state::{Host, Via};

/// In one answer.
const MAX_EVENTS: usize = 1000;

impl Manager {
    pub(super) fn handle(&mut self, request: Request, reply: Reply) {
        match request {
            Request::Status { devices, with_texts } => {
                self.refresh_view(Scope::All);
                self.after_pass(reply, move |manager| manager.status(&devices, with_texts));
            }
            Request::Query(query) => self.query(query, reply),
            Request::Find(devices) => {
                reply
                    .send(devices.iter().map(|text| self.find(text).map_err(Error::input)).collect::<Result<Vec<_>>>());
            }
            Request::Invite => reply.send(self.invite()),
            Request::LogOutAll => {
                self.facts.state.logins.log_out_all();
                self.answer_change(Ok(Vec::new()), reply);
            }
            Request::Apply(application) => self.apply(application, reply),
            Request::Remove(removal) => self.remove(removal, reply),
            Request::Restore => self.restore(reply),
            Request::Lease { .. } if self.facts.setup.interfaces.is_empty() => reply.send(self.require_managing()),
            // dnsmasq tells of a lease only once, so it is stored even before the daemon has started.
            Request::Lease { device, address, has_ended, name, url, identity } => {
                if has_ended {
                    self.leave(device);
                } else {
                    let introduction = Introduction::new(Via::Dnsmasq, url.as_deref());
                    self.introduce(device, Introduction { name, identity, is_settled: true, ..introduction });
                    self.lease_address(device, address);
                }
                self.answer_change(Ok(vec![device]), reply);
            }
            _ if self.facts.managed_by().is_none() => reply.send(self.require_managing()),
            Request::Act { device, action } => self.act(device, action, reply),
            Request::Proposals => self.wait_for(Awaited::Question, |manager, _| reply.send(manager.proposals())),
            Request::Approve(approvals) => self.approve(approvals, reply),
            Request::Quarantine { devices, lift } => {
                let changed = self.quarantine(&devices, lift);
                self.answer_verified_change(changed.map(|()| devices), reply);
            }
            Request::Refresh(devices) => {
                let chosen = self.refresh(&devices);
                self.after_pass(reply, |manager| Ok(manager.summaries(&chosen?)));
            }
            Request::Announce { device, url, certificate, address } => {
                let changed = self.announce(device, url, certificate, address);
                self.answer_verified_change(changed.map(|()| vec![device]), reply);
            }
            Request::Forget(mac) => match self.forget(mac) {
                Ok(devices) => self.answer_forgetting(devices, reply),
                Err(error) => reply.send(Err::<(), _>(error)),
            },
        }
    }

    fn query(&mut self, query: Query, reply: Reply) {
        match query {
            Query::Overview => self.after_pass(reply, |manager| {
                manager.find_makers();
                Ok(manager.overview())
            }),
            Query::Details(devices) => reply.send(self.details(&devices)),
            Query::Life(mac) => self.tell_life(mac, reply),
            Query::Suggestions(only) => reply.send(self.require_daemon().map(|()| self.suggestions(only))),
            Query::Change { device, version } => reply.send(self.policy_change(device, version)),
            Query::History { device, limit } => {
                let (device, without) = (device.map(|mac| mac.to_string()), vec![TRAFFIC.into()]);
                let filter = Filter { device, without, limit: Some(limit.min(MAX_EVENTS)), ..Filter::default() };
                reply.send(Ok(self.runtime.recall(&filter)));
            }
        }
    }

    /// A daemon answers once what it has just heard shows. A command answers at once, and changes nothing.
    fn after_pass<T: serde::Serialize>(&mut self, reply: Reply, answer: impl FnOnce(&mut Self) -> Result<T> + 'static) {
        if self.runtime.mode == Mode::Command {
            return reply.send(answer(self));
        }
        self.wait_for(Awaited::Question, |manager, _| reply.send(answer(manager)));
    }

    pub(super) fn answer_change(&mut self, devices: Result<Vec<Mac>>, reply: Reply) {
        match devices {
            Ok(devices) => self.wait_for(Awaited::Devices(devices.clone()), move |manager, outcome| {
                reply.send(outcome.both().map(|()| manager.summaries(&devices)));
            }),
            Err(error) => reply.send(Err::<(), _>(error)),
        }
    }

    /// A device that is forgotten also leaves its manufacturer's class, in the rules of the others.
    fn answer_forgetting(&mut self, devices: Vec<Mac>, reply: Reply) {
        self.wait_for(Awaited::Devices(devices.clone()), move |manager, _| {
            let check = |manager: &mut Self| {
                let is_waiting = manager.runtime.mode == Mode::Daemon && manager.reconciler.has_outdated_classes();
                if is_waiting { Readiness::Compiling } else { Readiness::Ready }
            };
            manager.try_out(check, move |manager, _| manager.answer_change(Ok(devices), reply));
        });
    }

    /// The same as [`Self::answer_change`], after a fresh look at the kernel. It fails too if the devices' interface is not there to be filtered.
    fn answer_verified_change(&mut self, devices: Result<Vec<Mac>>, reply: Reply) {
        let devices = match devices {
            Ok(devices) => devices,
            Err(error) => return reply.send(Err::<(), _>(error)),
        };
        self.refresh_view(Scope::Devices(&devices));
        self.wait_for(Awaited::Devices(devices.clone()), move |manager, outcome| {
            let checked = outcome.both().and_then(|()| manager.require_interfaces(&devices));
            reply.send(checked.map(|()| manager.summaries(&devices)));
        });
    }

    pub(super) fn require_managing(&self) -> Result<()> {
        self.runtime.require_store()?;
        Err(Error::machine("no daemon is managing a network").remedy("run `limen serve --interface IF`"))
    }

    /// An interface that is missing does not matter to devices that are known to be on another.
    pub(super) fn require_interfaces(&self, devices: &[Mac]) -> Result<()> {
        let network = &self.facts.network;
        let (sound, faults): (Vec<_>, Vec<_>) =
            self.facts.setup.interfaces.iter().partition(|name| network.check(name).is_ok());
        let is_on_a_sound_one = |mac: &Mac| {
            let port = self.facts.state.hosts.get(mac).and_then(|host| host.port.as_ref());
            sound.iter().flat_map(|name| network.ports(name)).any(|link| Some(&link.name) == port)
        };
        match faults.first() {
            Some(name) if !devices.iter().all(is_on_a_sound_one) => network.check(name).map_err(|fault| Error {
                class: Class::Machine,
                ..fault.context("the change is stored, but cannot be relied on")
            }),
            _ => Ok(()),
        }
    }

    pub(super) fn known(&self, mac: Mac) -> Result<&Host> {
        let unknown = || Error::input(format!("{mac} is not known; `limen devices` lists those that are"));
        self.facts.state.hosts.get(&mac).ok_or_else(unknown)
    }

    pub(super) fn quarantine(&mut self, devices: &[Mac], lift: bool) -> Result<()> {
        for &mac in devices.iter().filter(|_| lift) {
            let principal = self.known(mac)?.inherits.filter(|other| !devices.contains(other));
            if let Some(other) = principal.filter(|other| self.known(*other).is_ok_and(|host| host.is_quarantined)) {
                return Err(Error::input(format!("{mac} is under the policy of {other}, which is quarantined"))
                    .remedy("lift that one's"));
            }
        }
        for &mac in devices {
            self.update_host(mac, |host| {
                host.is_quarantined = !lift;
                host.pause = None;
                host.is_settled = true;
                host.is_pinned = true;
            });
        }
        Ok(())
    }

    /// What the approvals are of, if each is still what waits for its device.
    fn approved(&self, approvals: &[Approval]) -> Result<Vec<Candidate>> {
        let candidate = |approval: &Approval| match self.pending_change(self.known(approval.device)?) {
            Some((url, version, Decision::Hold(_)))
                if url.as_str() == approval.url && version.digest == approval.digest =>
            {
                Ok(Candidate { mac: approval.device, url: url.clone(), digest: version.digest })
            }
            _ => {
                Err(Error::input(format!("what waits for {} is no longer what was shown; look again", approval.device)))
            }
        };
        approvals.iter().map(candidate).collect()
    }

    fn approve(&mut self, approvals: Vec<Approval>, reply: Reply) {
        let approvals = Rc::new(approvals);
        let shown = approvals.clone();
        let check = move |manager: &mut Self| {
            if manager.runtime.mode == Mode::Command && manager.fetches.comparisons.values().any(Option::is_none) {
                return Readiness::Compiling;
            }
            let all = match manager.require_managed().and_then(|()| manager.approved(&shown)) {
                Ok(candidates) => manager.prepare_files(&candidates),
                Err(error) => return Readiness::Refused(error),
            };
            all.into_iter().find(|readiness| *readiness != Readiness::Ready).unwrap_or(Readiness::Ready)
        };
        self.try_out(check, move |manager, verdict| {
            let candidates = verdict.and_then(|()| manager.approved(&approvals));
            for Candidate { mac, url, digest } in candidates.iter().flatten() {
                if manager.facts.state.files[url].offered.as_ref().is_some_and(|offered| offered.digest == *digest) {
                    manager.accept(url);
                }
                manager.log(
                    Event::new(Level::Info, "approved", "its change is approved").with_device(mac).with_url(Some(url)),
                );
                manager.put_under(*mac, url);
                manager.update_host(*mac, |host| {
                    host.is_settled = true;
                    host.is_pinned = true;
                });
            }
            manager.answer_verified_change(
                candidates.map(|all| all.iter().map(|candidate| candidate.mac).collect()),
                reply,
            );
        });
    }

    pub(super) fn require_daemon(&self) -> Result<()> {
        if self.is_listening() { Ok(()) } else { self.require_managing() }
    }

    fn require_managed(&self) -> Result<()> {
        if self.facts.managed_by().is_some() { Ok(()) } else { self.require_managing() }
    }

    fn refresh(&mut self, devices: &[Mac]) -> Result<Vec<Mac>> {
        for &mac in devices {
            self.known(mac)?;
        }
        let state = &mut self.facts.state;
        let mut chosen = Vec::new();
        for (&mac, host) in state.hosts.iter().filter(|(mac, _)| devices.is_empty() || devices.contains(mac)) {
            for url in host.claim.iter().map(|claim| &claim.url).chain(&host.url) {
                if let Some(file) = state.files.get_mut_unsaved(url) {
                    file.due = 0;
                }
            }
            if host.claim.is_some() {
                chosen.push(mac);
            }
        }
        Ok(chosen)
    }

    fn announce(
        &mut self,
        mac: Mac,
        url: Option<String>,
        certificate: Option<String>,
        address: Option<IpAddr>,
    ) -> Result<()> {
        let claim = match (url, certificate.and_then(|text| STANDARD.decode(text).ok())) {
            (Some(url), None) => Introduction::new(Via::Command, Some(&url)).claim.transpose().map_err(Error::input)?,
            (None, Some(certificate)) => Some(certificate::read(self.facts.setup.user, &certificate)?),
            (None, None) if address.is_some() => None,
            _ => return Err(Error::input("give a URL, a certificate or an address")),
        };
        if let Some(address) = address.filter(|&address| !self.site.is_for_devices(address)) {
            return Err(Error::input(format!("{address} is the gateway's, or is not on the LAN")));
        }
        if let Some(claim) = claim {
            let host = self.facts.state.hosts.get(&mac).cloned().unwrap_or_default();
            if self
                .facts
                .roster()
                .binding(mac, &host)
                .is_some_and(|binding| binding.claim.is_some() || binding.policy.is_some())
            {
                return Err(Error::input(format!("the daemon's file says what {mac} is under; change it there")));
            }
            self.introduce(mac, Introduction { claim: Some(Ok(claim.clone())), ..Introduction::new(claim.via, None) });
        }
        if let Some(address) = address {
            self.update_host(mac, |host| {
                host.assigned = Some(address);
                host.is_settled = true;
                host.is_pinned = true;
            });
            self.give_address(mac, address);
        }
        Ok(())
    }

    /// Gives it, and those that inherited from it. A device that the settings name stays under what they say.
    fn forget(&mut self, mac: Mac) -> Result<Vec<Mac>> {
        let host = self.known(mac)?.clone();
        let is_configured = self.facts.roster().binding(mac, &host).is_some();
        let heirs = self.facts.state.hosts.iter().filter(|(_, other)| other.inherits == Some(mac));
        let forgotten: Vec<_> = [mac].into_iter().chain(heirs.map(|(&heir, _)| heir)).collect();
        for &mac in forgotten.iter().skip(if is_configured { 1 } else { 0 }) {
            self.remove_host(mac);
        }
        if is_configured {
            let Host { addresses, lease, bound_at, port, seen, has_left, url, .. } = host;
            self.clear_records(mac);
            let binding =
                self.facts.roster().binding(mac, &Host { addresses: addresses.clone(), bound_at, ..Host::default() });
            let url = url.filter(|url| {
                binding.and_then(|binding| binding.claim.as_ref()).is_some_and(|claim| claim.url == *url)
            });
            let kept =
                Host { addresses, lease, bound_at, port, seen, has_left, url, is_settled: true, ..Host::default() };
            self.update_host(mac, |host| *host = kept);
        }
        for mac in &forgotten {
            self.runtime.erase(&mac.to_string(), &[]);
        }
        self.runtime.record("room", &Ok(()));
        self.log(Event::new(Level::Info, "forgotten", "is forgotten").with_device(mac));
        Ok(forgotten)
    }
}
