//! `apply`, `remove` and `restore`.

use std::collections::BTreeSet;
use std::rc::Rc;

use limen_daemon::config::Origin;
use limen_daemon::{Mode, Reply};
use limen_datapath::{BackendKind, Change, Hook, KernelStatus, Readiness, Scope};
use limen_error::{Error, Result};
use limen_network::layout::MAX_LAYERS;
use limen_network::{Mac, Site};

use super::Manager;
use super::backend::Choice;
use super::pending::Awaited;
use crate::applied::{Application, Applied, Removal};
use crate::desired::{Inputs, Planner};
use crate::messages::{ApplyOutcome, RemoveOutcome};

/// For how long an answer to `apply`'s own question stands for the DHCP server's word.
const INFORM_SECONDS: u64 = 86_400;

/// Changes the applied policies, and gives the devices to report.
type Edit = Rc<dyn Fn(&mut Manager, &mut Applied) -> Result<Vec<Mac>>>;

impl Manager {
    /// All of the edit or none: it is compiled first, and undone if the kernel then refuses it.
    fn edit(&mut self, edit: Edit, then: impl FnOnce(&mut Self, Result<Vec<Mac>>) + 'static) {
        let trial = edit.clone();
        let check = move |manager: &mut Self| {
            let mut applied = manager.facts.state.applied();
            if let Err(error) = trial(manager, &mut applied) {
                return Readiness::Refused(error);
            }
            let inputs = Inputs {
                applied_devices: &applied.devices,
                applied_interfaces: &applied.interfaces,
                ..manager.facts.inputs()
            };
            let desired = if manager.runtime.is_off { Default::default() } else { Planner::new(inputs).desired() };
            manager.reconciler.prepare_change(&manager.desired, &desired)
        };
        self.try_out(check, move |manager, verdict| {
            let before = manager.facts.state.applied();
            let mut after = before.clone();
            let devices = match verdict.and_then(|()| edit(manager, &mut after)) {
                Ok(devices) => devices,
                Err(error) => return then(manager, Err(error)),
            };
            // Undoing needs the texts that this change is about to delete.
            let layers = before
                .devices
                .iter()
                .filter(|(mac, old)| after.devices.get(mac) != Some(old))
                .flat_map(|(_, old)| &old.layers);
            let digests: BTreeSet<_> = layers.map(|layer| layer.text).collect();
            let texts: Vec<_> = digests.into_iter().filter_map(|digest| manager.text(digest)).collect();
            manager.facts.state.set_applied(after.clone());
            manager.survey(Change::Neighbours);
            manager.wait_for(Awaited::Everything, move |manager, outcome| match outcome.enforced.clone() {
                Err(error) if manager.facts.state.applied() == after => {
                    for text in texts {
                        manager.facts.state.applied_texts.add(text);
                    }
                    manager.facts.state.set_applied(before);
                    manager.wait_for(Awaited::Everything, move |manager, _| then(manager, Err(error)));
                }
                _ => then(manager, outcome.both().map(|()| devices)),
            });
        });
    }

    fn require_whole_store(&self) -> Result<()> {
        self.runtime.require_store()?;
        self.runtime.store.damage().map_or(Ok(()), |damage| Err(damage.context("nothing was changed")))
    }

    pub(super) fn apply(&mut self, application: Application, reply: Reply) {
        let (site, choice, max_layers) = match self.examine(&application) {
            Ok(found) => found,
            Err(error) => return reply.send(Err::<(), _>(error)),
        };
        for (interface, named) in &application.name_services {
            self.note_name_service(interface, named, INFORM_SECONDS);
        }
        let application = Rc::new(application);
        let given = application.clone();
        let edit = move |manager: &mut Self, applied: &mut Applied| {
            for policy in &given.policies {
                manager.facts.state.applied_texts.insert(policy.digest, policy.text.clone());
            }
            applied.apply(&given, choice.backend, max_layers)
        };
        self.fetches.has_unbound_names = false;
        self.edit(Rc::new(edit), move |manager, replaced| {
            let outcome = replaced.and_then(|replaced| {
                let KernelStatus { mut interfaces, mut netfilter, .. } =
                    manager.reconciler.status(&manager.desired, Some(&[]), |_| String::new())?;
                let network = &manager.facts.network;
                let ports = application.interfaces.iter().flat_map(|name| network.ports(name));
                let own: BTreeSet<_> =
                    ports.flat_map(|port| network.topology.routed(port)).map(|link| &link.name).collect();
                interfaces.retain(|interface| own.contains(&interface.name));
                netfilter.retain(|interface| own.contains(&interface.name));
                Ok(ApplyOutcome {
                    interfaces,
                    netfilter,
                    site: network.site(&site, &application.interfaces, &manager.facts.state.lans),
                    replaced,
                    has_unbound_names: manager.fetches.has_unbound_names,
                    is_lasting: manager.runtime.config.origin != Origin::Namespace,
                    has_daemon: manager.runtime.mode == Mode::Daemon,
                    fallback: choice.cause.map(|cause| cause.one_line()),
                })
            });
            reply.send(outcome);
        });
    }

    /// Refuses what makes no sense here. Gives the site as it was given, the back end, and how many layers a device may have.
    fn examine(&mut self, application: &Application) -> Result<(Site, Choice, usize)> {
        self.require_whole_store()?;
        if self.runtime.is_off {
            return Err(Error::machine("the kernel was started with limen=off, so no policy can be applied")
                .remedy("`limen remove` still works; then restart without it"));
        }
        self.refresh_view(Scope::Devices(&application.devices));
        let given = application.policies.first().map(|policy| policy.site.clone()).unwrap_or_default();
        let topology = &self.facts.network.topology;
        let ports = topology.ports(&application.interfaces)?;
        application.validate(&topology.discover_site(&application.interfaces, given.clone())?.gateways)?;
        let managed = self.facts.setup.interfaces.iter().flat_map(|name| self.facts.network.ports(name));
        let is_managed = managed.into_iter().any(|own| ports.iter().any(|port| port.index == own.index));
        if is_managed && self.facts.managed_by() == Some(BackendKind::Bpf) && application.hook.is_some_and(Hook::is_xdp)
        {
            return Err(Error::input(
                "the daemon manages this interface, and XDP would hide devices' announcements from it",
            )
            .remedy("leave out --hook"));
        }
        let existing = application.interfaces.iter().find_map(|name| self.facts.state.applied_interfaces.get(name));
        let wanted = (application.required_backend())
            .or_else(|| existing.map(|interface| self.facts.inputs().backend_of(interface)))
            .or(self.facts.setup.backend)
            .or(application.configured_backend)
            .or(self.facts.managed_by());
        let choice = match wanted {
            Some(backend) => Choice { backend, cause: None },
            None if self.reconciler.is_in_use(BackendKind::Bpf) => Choice { backend: BackendKind::Bpf, cause: None },
            None => self.first_working(BackendKind::ALL)?,
        };
        if application.hook.is_some() && choice.backend != BackendKind::Bpf {
            return Err(Error::input("--hook is for the BPF datapath"));
        } else if self.facts.managed_by().is_none() && self.first_releases_backend() == Some(choice.backend) {
            return Err(Error::machine(format!(
                "{} still has the rules of the last release's daemon",
                choice.backend.name()
            ))
            .remedy("start `limen serve` first"));
        }
        Ok((given, choice, if is_managed { MAX_LAYERS - 1 } else { MAX_LAYERS }))
    }

    /// A daemon's view may be a moment old. A command has only just looked.
    pub(super) fn refresh_view(&mut self, scope: Scope<'_>) {
        if self.runtime.mode != Mode::Command {
            self.survey(Change::Interfaces);
            self.plan();
            if let Scope::Devices(devices) = scope {
                // Tables that are about to be replaced need not be read.
                let kept = devices.iter().copied().filter(|&mac| self.reconciler.is_in_force(&self.desired, mac));
                return self.verify(Scope::Devices(&Vec::from_iter(kept)));
            }
            self.verify(scope);
        }
    }

    pub(super) fn remove(&mut self, removal: Removal, reply: Reply) {
        let removal = match self.examine_removal(removal) {
            Ok(Some(removal)) => removal,
            Ok(None) => return reply.send(Ok(RemoveOutcome::default())),
            Err(error) => return reply.send(Err::<(), _>(error)),
        };
        let mut lifted = Vec::new();
        if removal.is_everything() && self.runtime.mode == Mode::Command {
            self.stop_managing();
            lifted.extend(self.reconciler.differences(&Default::default()));
            if self.facts.is_damaged {
                // What the store has lost goes too.
                let cleared = self.reconciler.sync(&Default::default(), usize::MAX);
                self.runtime.record("enforcing", &cleared);
            }
        }
        self.edit(Rc::new(move |_, applied| applied.remove(&removal)), move |manager, devices| {
            let ports = manager.desired.targets.values().flat_map(|target| target.ports.values());
            let closed: BTreeSet<_> = ports.filter(|port| port.is_closed).map(|port| port.name.clone()).collect();
            reply.send(devices.map(|devices| RemoveOutcome {
                devices: devices.into_iter().chain(lifted).collect::<BTreeSet<_>>().into_iter().collect(),
                still_closed: closed.into_iter().collect(),
                is_managed: manager.facts.managed_by().is_some(),
            }));
        });
    }

    /// The removal with each bridge's ports among its interfaces. `None` if there is nothing at all to lift.
    fn examine_removal(&mut self, mut removal: Removal) -> Result<Option<Removal>> {
        if removal.is_everything() {
            self.runtime.require_store()?;
            if self.runtime.mode == Mode::Command {
                self.adopt_first_releases_backend();
            }
        } else {
            self.require_whole_store()?;
        }
        self.refresh_view(Scope::Devices(&removal.devices));
        for name in removal.interfaces.clone() {
            if !self.facts.state.applied_interfaces.contains_key(&name) {
                self.facts.network.topology.named(&name)?;
            }
            removal.interfaces.extend(self.facts.network.ports(&name).into_iter().map(|port| port.name.clone()));
        }
        if self.acquire(removal.is_everything())? {
            return Ok(Some(removal));
        }
        if removal.is_everything() && self.runtime.mode == Mode::Command && !self.facts.setup.interfaces.is_empty() {
            self.stop_managing();
            return Ok(Some(removal));
        }
        Applied::default().remove(&removal).map(|_| None)
    }

    /// The applied interfaces that are there, and whose ports or devices are not as they should be.
    pub(super) fn lacking_interfaces(&self) -> Vec<String> {
        let unfiltered = self.reconciler.unfiltered(&self.desired);
        let state = &self.facts.state;
        let is_wrong = |mac: &Mac| !self.reconciler.is_in_force(&self.desired, *mac);
        let wrong: BTreeSet<_> = state
            .applied_devices
            .iter()
            .filter(|(mac, _)| is_wrong(mac))
            .flat_map(|(_, own)| &own.interfaces)
            .collect();
        let is_lacking = |name: &&String| {
            let ports = self.facts.network.ports(name);
            let mut links = ports.iter().flat_map(|port| self.facts.network.topology.routed(port));
            !ports.is_empty() && (wrong.contains(name) || links.any(|link| unfiltered.contains(&link.name)))
        };
        state.applied_interfaces.keys().filter(is_lacking).cloned().collect()
    }

    pub(super) fn restore(&mut self, reply: Reply) {
        self.refresh_view(Scope::Next);
        let lacking = if self.runtime.is_off { Vec::new() } else { self.lacking_interfaces() };
        self.wait_for(Awaited::Everything, move |manager, outcome| {
            let damage = manager.runtime.store.damage().map_or(Ok(()), Err);
            let state = &manager.facts.state;
            let refusal = manager.reconciler.refusals().iter().find(|(mac, _)| state.applied_devices.contains_key(mac));
            let refusal =
                refusal.map_or(Ok(()), |(mac, error)| Err(error.clone().context(format!("the policy of {mac}"))));
            reply.send(outcome.enforced.and(damage).and(refusal).map(|()| lacking));
        });
    }
}
