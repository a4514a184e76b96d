//! Keeps the kernel as the state says, as interfaces and classes change under it.

use std::collections::{BTreeMap, HashMap};
use std::net::IpAddr;
use std::sync::Arc;

use ipnet::IpNet;
use limen_network::kernel::{self, Lan, Traffic};
use limen_network::{BackendKind, Layer, Mac, Member};
use limen_policy::Source;
use limen_trust::{Reach, Url};

use super::files::Job;
use super::settings::Selector;
use super::setup::Written;
use super::state::Device;
use super::{Manager, Standing, review};
use crate::Error;
use crate::log::{Entry, Level};

/// Of a policy's names, how many are looked up when it comes into force.
const MAX_PRIMED_NAMES: usize = 256;

/// Devices for which this is the same have the same policy.
type Likeness = (&'static str, Option<Url>, Option<usize>);

impl Manager {
    pub(super) fn survey(&mut self) -> Result<(), Error> {
        let lan = Lan::survey(&self.setup.settings.interfaces, self.setup.site.clone())?;
        if (&lan.ports, &lan.routed) != (&self.lan.ports, &self.lan.routed) {
            self.tap.select(&lan, Traffic::Management { with_udp_dns: self.backend.kind != BackendKind::Bpf })?;
            self.is_attached = false;
        }
        if std::mem::replace(&mut self.lan, lan) != self.lan {
            self.workers.order(&Job::Reach(self.reach()));
        }
        let mut faults = self.lan.faults.clone();
        faults.extend(
            (faults.is_empty() && self.lan.site.lan.is_empty())
                .then(|| "the interfaces have no address to tell the LAN by: set `lan` and `gateway`".into()),
        );
        self.note("lan", if faults.is_empty() { Ok(()) } else { Err(Error::Machine(faults.join("; "))) });
        Ok(())
    }

    pub(super) fn reach(&self) -> Reach {
        let own = self.lan.own_addresses.iter().map(|&address| address.into()).chain(self.lan.site.lan.iter().copied());
        Reach {
            own: own.collect(),
            permitted: self.setup.settings.permit_fetch.iter().map(|prefix| prefix.0).collect(),
        }
    }

    /// A controller that is bound by its MAC address is wherever that host is now.
    pub(super) fn update_site(&mut self) {
        let addresses = |selector: &Selector| match *selector {
            Selector::Prefix(prefix) => vec![prefix],
            Selector::Macs(first, last) => {
                let present = self.state.devices.range(first..=last).filter(|(_, host)| !host.has_left);
                present.flat_map(|(_, host)| host.addresses.iter().copied().map(IpNet::from)).collect()
            }
        };
        let controllers = self
            .setup
            .settings
            .controllers
            .iter()
            .map(|(url, hosts)| (url.clone(), hosts.0.iter().flat_map(addresses).collect()));
        let site = limen_network::Site { controllers: controllers.collect(), ..self.lan.site.clone() };
        if std::mem::replace(&mut self.site, site) != self.site {
            self.mark_all(false);
        }
    }

    fn mark_all(&mut self, is_new: bool) {
        self.state.devices.keys().for_each(|mac| *self.stale.entry(*mac).or_default() |= is_new);
    }

    /// Puts back what something else has taken out, and looks for ways round the rules.
    pub(super) fn audit(&mut self) {
        self.news = Some(kernel::News::Interfaces);
        if self.is_attached && self.backend.is_intact(&self.lan).is_ok_and(|is_intact| !is_intact) {
            self.log.add(Entry::new(
                Level::Warning,
                "restored",
                "rules were taken out of the kernel, and are being put back",
            ));
            self.is_attached = false;
        }
        let found = kernel::bypasses(&self.lan, self.backend.kind == BackendKind::Iptables).unwrap_or_default();
        for bypass in found.iter().filter(|bypass| !self.bypasses.contains(bypass)) {
            self.log.add(Entry::new(Level::Warning, "bypass", format!("{}; {}", bypass.finding, bypass.remedy)));
        }
        self.bypasses = found;
        self.watcher.take_if(|watcher| watcher.refresh().is_err());
        let restarted = self.start_workers();
        self.note("workers", restarted);
    }

    /// The policy of a device, without the administrator's rules. `None` if it is left alone.
    pub(super) fn written(&self, mac: Mac, device: &Device) -> Result<Option<Written>, Error> {
        let own = self.binding(mac, device).and_then(|bound| bound.policy.as_ref());
        Ok(match (self.standing(mac, device), own, device.url.as_ref()) {
            (Standing::Quarantined, ..) => Some(self.setup.nothing.clone()),
            (Standing::Confined, None, Some(url)) => {
                let text =
                    self.shelf.get(review::in_force(&self.state, device).map_or("", |version| &version.digest))?;
                Some(fetched(url, &text)?)
            }
            (Standing::Confined, own, _) => own.cloned(),
            (Standing::Waiting, ..) => Some(self.setup.waiting.clone()),
            (Standing::Unknown, ..) => Some(self.setup.unknown.clone().unwrap_or_else(|| self.setup.anything.clone())),
            (Standing::Free, ..) => None,
        })
    }

    fn layer(&self, mac: Mac, device: &Device) -> Result<Option<Arc<Layer>>, Error> {
        let own = self.binding(mac, device).and_then(|bound| bound.rules.as_ref());
        let above: Vec<_> = own.into_iter().chain(&self.setup.rules).filter(|_| !device.is_quarantined).collect();
        Ok(self.written(mac, device)?.map(|written| written.layer(&above, &self.site)).transpose()?.map(Arc::new))
    }

    fn member(&self, mac: Mac, device: &Device, layer: Arc<Layer>) -> Member {
        let controllers = || self.setup.settings.controllers.values().flat_map(|hosts| &hosts.0);
        let is_followed = controllers().any(|selector| selector.matches(mac, &[]));
        let is_anothers = |address: &IpAddr| {
            [&self.site.dns, &self.site.ntp, &self.site.dhcp].iter().any(|servers| servers.contains(address))
                || controllers().any(|selector| selector.covers(address))
        };
        let vouched = device.addresses.iter().filter(|address| is_followed && !is_anothers(address));
        Member { layer, addresses: device.addresses.clone(), vouched: vouched.copied().collect() }
    }

    pub(super) fn enforce(&mut self) -> Result<(), Error> {
        if self.lan.ports.is_empty() {
            return Ok(());
        } else if !self.is_attached {
            self.backend.is_intact(&self.lan)?;
            self.mark_all(true);
        }
        while !self.is_attached || !self.stale.is_empty() {
            let batch: BTreeMap<_, _> =
                self.stale.iter().take(self.backend.batch()).map(|(mac, is_new)| (*mac, *is_new)).collect();
            // An interface is closed only once all the devices on it are known.
            let is_closed = (batch.len() == self.stale.len()).then_some(self.setup.unknown.is_some());
            self.enforce_batch(&batch, is_closed)?;
            self.stale.retain(|mac, _| !batch.contains_key(mac));
            if !std::mem::replace(&mut self.is_attached, true) {
                let ports: Vec<_> = self.lan.ports.iter().map(|port| &*port.1).collect();
                self.log.add(Entry::new(
                    Level::Info,
                    "attached",
                    format!("filtering {} with {}", ports.join(", "), self.backend.kind.name()),
                ));
            }
        }
        Ok(())
    }

    fn enforce_batch(&mut self, batch: &BTreeMap<Mac, bool>, is_closed: Option<bool>) -> Result<(), Error> {
        let (mut layers, mut changes, mut refused) = (HashMap::<Likeness, _>::new(), Vec::new(), Vec::new());
        for &mac in batch.keys() {
            let Some(device) = self.state.devices.get(&mac) else {
                changes.push((mac, None));
                continue;
            };
            let bound = self.binding(mac, device).map(|bound| std::ptr::from_ref(bound).addr());
            let likeness = (self.standing(mac, device).name(), device.url.clone(), bound);
            match layers.entry(likeness).or_insert_with(|| self.layer(mac, device).map_err(|error| error.to_string())) {
                Ok(layer) => changes.push((mac, layer.clone().map(|layer| self.member(mac, device, layer)))),
                Err(why) => refused.push((mac, why.clone())),
            }
        }
        let new: Vec<_> = changes
            .iter()
            .filter(|(mac, _)| batch[mac])
            .filter_map(|(mac, member)| Some((*mac, member.as_ref()?.layer.clone())))
            .collect();
        refused.extend(self.backend.enforce(&self.lan, is_closed, changes)?);
        batch.keys().for_each(|mac| _ = self.refusals.remove(mac));
        self.refuse(refused, is_closed)?;
        let mut primers: HashMap<_, (&Layer, Vec<Mac>)> = HashMap::new();
        for (mac, layer) in new.iter().filter(|(mac, _)| !self.refusals.contains_key(mac)) {
            let device = &self.state.devices[mac];
            let entry =
                Entry::new(Level::Info, self.standing(*mac, device).name(), format!("is under {}", layer.source.name));
            self.log.add(entry.of(*mac).about(device.url.as_ref()));
            primers.entry(Arc::as_ptr(layer)).or_insert((layer, Vec::new())).1.push(*mac);
        }
        primers.into_values().for_each(|(layer, devices)| self.prime(layer, devices));
        Ok(())
    }

    /// A device keeps the policy that it has, and if it has none gets nothing.
    fn refuse(&mut self, refused: Vec<(Mac, String)>, is_closed: Option<bool>) -> Result<(), Error> {
        let mut bare = Vec::new();
        for (mac, why) in refused {
            let Some(device) = self.state.devices.get(&mac) else { continue };
            self.log.add(Entry::new(Level::Error, "refused", &why).of(mac));
            self.refusals.insert(mac, why);
            // If it is the stored copy that is at fault, this mends it.
            if let Some(file) = device.url.as_ref().and_then(|url| self.state.files.get_mut(url)) {
                (file.due, file.validators) = (0, Default::default());
            }
            if !self.backend.holds(mac) {
                let layer = Arc::new(self.setup.nothing.clone().layer(&[], &self.site)?);
                bare.push((mac, Some(self.member(mac, device, layer))));
            }
        }
        if !bare.is_empty() {
            self.backend.enforce(&self.lan, is_closed, bare)?;
        }
        Ok(())
    }

    /// A device may have looked its names up before it had this policy, and will not ask again for a while.
    fn prime(&mut self, layer: &Layer, devices: Vec<Mac>) {
        let names: Vec<_> = layer.names().into_iter().take(MAX_PRIMED_NAMES).collect();
        if !names.is_empty() && self.jobs.resolving < self.setup.settings.max_devices as usize {
            self.jobs.resolving += 1;
            self.workers.order_when_able(Job::Resolve { devices, servers: layer.resolvers().to_vec(), names });
        }
    }
}

/// A device belongs to the manufacturer whose server had its file, whatever the file says.
pub fn fetched(url: &Url, text: &str) -> Result<Written, Error> {
    let mut written = Written::parse(Source::stored(url.as_str(), text, &[]))?;
    written.policy.settings.insert("url", url.to_string());
    Ok(written)
}
