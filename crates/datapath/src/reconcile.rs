//! Brings the kernel to a desired state: observe, compare digests, swap.
//!
//! A device whose policies are not compiled yet keeps an earlier version of them, if it has one, and otherwise gets
//! [`NOTHING`]. So waiting, like failing, is never a way out.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::Arc;

use limen_error::{Error, Result};
use limen_network::Mac;
use limen_network::listen::Lookup;
use limen_network::netfilter::Peer;

use crate::backend::{Backend, BackendKind, Changes, Identity, Observed, Scope};
use crate::bpf::Bpf;
use crate::cache::Cache;
use crate::compile::{Compiled, Compiler, Job, Peers, Variant};
use crate::desired::{Desired, Device, NOTHING, Stack, Target};
use crate::digest::Digest;
use crate::netfilter::Netfilter;
use crate::status::KernelStatus;

/// Against the limit of a sync, a device counts once for each time that its tables have this size.
const BYTES_FOR_A_DEVICE: usize = 32 << 10;

#[derive(Clone, Debug, PartialEq)]
pub enum Readiness {
    Ready,
    Compiling,
    Refused(Error),
}

/// A device has just got its desired policies.
pub struct Installation {
    pub mac: Mac,
    /// Names that it may have looked up before, and the servers to ask for them.
    pub new_names: Vec<String>,
    pub resolvers: Vec<IpAddr>,
}

pub struct Reconciler {
    /// For netfilter's receipts. It belongs to this network namespace.
    directory: PathBuf,
    backends: BTreeMap<BackendKind, Box<dyn Backend>>,
    cache: Cache,
    /// Only for [`NOTHING`], which is small.
    compiler: Compiler,
    refusals: BTreeMap<Mac, Error>,
    /// The devices whose rules still list other peers than they should, as of the last sync.
    outdated_classes: BTreeSet<Mac>,
    installations: Vec<Installation>,
    /// The last sync left devices that were ready, to keep within its limit.
    has_backlog: bool,
}

impl Reconciler {
    /// It changes nothing, and has yet to [`observe`](Self::observe).
    pub fn new(directory: PathBuf) -> Self {
        let mut reconciler = Self {
            directory,
            backends: BTreeMap::new(),
            cache: Cache::default(),
            compiler: Compiler::default(),
            refusals: BTreeMap::new(),
            outdated_classes: BTreeSet::new(),
            installations: Vec::new(),
            has_backlog: false,
        };
        // Asking netfilter loads its modules, so it is left alone unless it has been used.
        for kind in BackendKind::ALL {
            if kind == BackendKind::Bpf || reconciler.directory.join(kind.name()).exists() {
                reconciler.backends.insert(kind, reconciler.new_backend(kind));
            }
        }
        reconciler
    }

    fn new_backend(&self, kind: BackendKind) -> Box<dyn Backend> {
        match kind {
            BackendKind::Bpf => Box::new(Bpf::default()),
            _ => Box::new(Netfilter::new(kind, self.directory.join(kind.name()))),
        }
    }

    /// From now on, whatever of Limen's this back end holds is this reconciler's to keep or lift.
    pub fn adopt(&mut self, kind: BackendKind) -> Result<()> {
        if !self.backends.contains_key(&kind) {
            let mut backend = self.new_backend(kind);
            backend.observe(Scope::All)?;
            self.backends.insert(kind, backend);
        }
        Ok(())
    }

    /// Fails if this machine cannot enforce this way.
    pub fn probe(&mut self, kind: BackendKind) -> Result<()> {
        match self.backends.get_mut(&kind) {
            Some(backend) => backend.probe(),
            None => self.new_backend(kind).probe(),
        }
    }

    /// A back end that cannot be observed is an error only if it is wanted, or was holding something.
    pub fn observe(&mut self, desired: &Desired, scope: Scope<'_>) -> Result<()> {
        let mut outcome = Ok(());
        for (kind, backend) in &mut self.backends {
            let observed = backend.observe(scope);
            if desired.targets.contains_key(kind) || !backend.is_empty() {
                outcome = outcome.and(observed);
            }
        }
        for &kind in desired.targets.keys() {
            outcome = outcome.and(self.adopt(kind));
        }
        outcome
    }

    /// Orders what these devices would need if they were part of `target`, and says how far each is.
    pub fn prepare(&mut self, kind: BackendKind, target: &Target, devices: &[(Mac, Device)]) -> Vec<Readiness> {
        let peers = peers(kind, target);
        devices.iter().map(|(mac, device)| self.readiness(kind, target, &peers, *mac, device)).collect()
    }

    /// Orders all that `desired` needs and `present` does not. Once that is ready, one sync makes the whole change.
    pub fn prepare_change(&mut self, present: &Desired, desired: &Desired) -> Readiness {
        let mut all = Vec::new();
        for (&kind, target) in &desired.targets {
            let peers = peers(kind, target);
            let before = present.targets.get(&kind);
            for (&mac, device) in &target.devices {
                let old = before.and_then(|before| before.devices.get(&mac));
                if old.is_none_or(|old| old.stack.digest != device.stack.digest) {
                    all.push(self.readiness(kind, target, &peers, mac, device));
                }
            }
            for spare in target.spares.iter().filter(|_| kind == BackendKind::Bpf) {
                if before.is_none_or(|before| before.spares.iter().all(|old| old.digest != spare.digest)) {
                    all.push(readiness_of(self.compiled(spare, Variant::fresh(), &peers, &None)));
                }
            }
        }
        let refusal = all.iter().find(|readiness| matches!(readiness, Readiness::Refused(_)));
        refusal
            .or(all.iter().find(|&readiness| *readiness == Readiness::Compiling))
            .cloned()
            .unwrap_or(Readiness::Ready)
    }

    fn readiness(&mut self, kind: BackendKind, target: &Target, peers: &Peers, mac: Mac, device: &Device) -> Readiness {
        let variant = self.adopt(kind).and_then(|()| self.backend(kind).variant(mac, target));
        match variant {
            Ok(_) if is_current(self.backend(kind).observed(mac), device, target, peers) => Readiness::Ready,
            Ok(variant) => readiness_of(self.compiled(&device.stack, variant, peers, &device.origin)),
            Err(error) => Readiness::Refused(error),
        }
    }

    fn backend(&mut self, kind: BackendKind) -> &mut dyn Backend {
        self.backends.get_mut(&kind).expect("a back end is adopted before it is used").as_mut()
    }

    /// `None` while it is being compiled.
    fn compiled(
        &mut self,
        stack: &Arc<Stack>,
        variant: Variant,
        peers: &Peers,
        origin: &Option<String>,
    ) -> Option<Result<Arc<Compiled>>> {
        let key = Digest::of_value(&(stack.digest, &variant));
        let known = self.cache.get(key);
        let is_outdated = match &known {
            Some(Ok(compiled)) => compiled.identity.peers.is_some_and(|digest| digest != peers.digest),
            Some(Err(_)) => self.cache.is_due_for_retry(key),
            None => true,
        };
        if !is_outdated {
            return known;
        }
        let (origin, stack, peers) = (origin.clone(), stack.clone(), peers.clone());
        let mut job = Job { key, origin, stack, texts: BTreeMap::new(), variant, peers };
        if !job.stack.is_nothing() {
            self.cache.order(key, || job);
            return known;
        }
        job.texts.insert(Digest::of_bytes(NOTHING), NOTHING.into());
        self.cache.put(key, self.compiler.run(&job));
        self.cache.get(key)
    }

    /// What is to be compiled. Each must come back through [`finish`](Self::finish) or [`cancel`](Self::cancel).
    pub fn take_jobs(&mut self) -> Vec<Job> {
        self.cache.take_jobs()
    }

    pub fn finish(&mut self, key: Digest, result: Result<Compiled>) {
        self.cache.put(key, result);
    }

    /// Whether a job that has not started yet is still needed.
    pub fn is_wanted(&self, key: Digest) -> bool {
        self.cache.is_wanted(key)
    }

    pub fn is_compiling(&self) -> bool {
        self.cache.has_pending()
    }

    pub fn cancel(&mut self, key: Digest) {
        self.cache.cancel(key);
    }

    /// Installs for at most `limit` devices, those that are to get [`NOTHING`] first.
    pub fn sync(&mut self, desired: &Desired, limit: usize) -> Result<()> {
        self.refusals.clear();
        self.outdated_classes.clear();
        self.has_backlog = false;
        let mut outcome = Ok(());
        for &kind in desired.targets.keys() {
            outcome = outcome.and(self.adopt(kind));
        }
        // A device that moves to another back end is put into that before it is lifted from the old one.
        let lacking = |kind: &BackendKind| {
            let devices = desired.targets.get(kind).into_iter().flat_map(|target| target.devices.keys());
            devices.filter(|&&mac| self.backends[kind].observed(mac) == Observed::Missing).count()
        };
        let mut order: Vec<_> = self.backends.keys().copied().collect();
        order.sort_by_cached_key(|kind| (!desired.targets.contains_key(kind), usize::MAX - lacking(kind)));
        let nothing = Target::default();
        for kind in order {
            let may_lift = outcome.is_ok() && !self.has_backlog && !desired.is_partial;
            let target = desired.targets.get(&kind);
            if target.is_some() || (may_lift && !self.backends[&kind].is_empty()) {
                outcome = outcome.and(self.sync_backend(kind, target.unwrap_or(&nothing), may_lift, limit));
            }
        }
        self.cache.evict();
        outcome
    }

    fn sync_backend(&mut self, kind: BackendKind, target: &Target, may_lift: bool, limit: usize) -> Result<()> {
        let peers = peers(kind, target);
        let mut changes = Changes { keeps_ports: !may_lift, ..Changes::default() };
        for spare in target.spares.iter().filter(|_| kind == BackendKind::Bpf) {
            self.compiled(spare, Variant::fresh(), &peers, &None);
        }
        let mut stand_ins = BTreeSet::new();
        for (&mac, device) in &target.devices {
            let observed = self.backend(kind).observed(mac);
            if is_current(observed, device, target, &peers) {
                continue;
            }
            let variant = self.backend(kind).variant(mac, target)?;
            let compiled = match self.compiled(&device.stack, variant.clone(), &peers, &device.origin) {
                Some(Ok(compiled)) => Some(compiled),
                other => {
                    if let Some(Err(refusal)) = other {
                        self.refusals.insert(mac, refusal);
                    }
                    if may_keep(observed, &device.stack) {
                        if matches!(observed, Observed::Intact(held) if held.stack == device.stack.digest) {
                            self.outdated_classes.insert(mac);
                        }
                        continue;
                    }
                    stand_ins.insert(mac);
                    self.compiled(&device.stack.stand_in(), variant, &peers, &None).transpose()?
                }
            };
            if compiled
                .as_ref()
                .is_some_and(|compiled| compiled.identity.peers.is_some_and(|listed| listed != peers.digest))
            {
                self.outdated_classes.insert(mac);
            }
            if let Some(compiled) = compiled.filter(|compiled| observed != Observed::Intact(compiled.identity)) {
                changes.install.push((mac, compiled));
            }
        }
        // netfilter makes all its changes in one transaction, whose cost is mostly fixed.
        if kind == BackendKind::Bpf && limit != usize::MAX {
            let backend = &self.backends[&kind];
            changes.install.sort_by_cached_key(|(mac, _)| {
                (!target.devices[mac].stack.is_nothing(), backend.observed(*mac) != Observed::Missing)
            });
            let mut bytes = 0;
            let is_over = |(_, compiled): &(Mac, Arc<Compiled>)| {
                bytes += compiled.size();
                bytes > limit * BYTES_FOR_A_DEVICE
            };
            let count = changes.install.iter().position(is_over).unwrap_or(usize::MAX).clamp(1, limit);
            self.has_backlog = changes.install.len() > count;
            changes.install.truncate(count);
        }
        // Lifting can wait, and takes as long again.
        if may_lift && !self.has_backlog {
            changes.lift = self.backend(kind).devices();
            changes.lift.retain(|mac| !target.devices.contains_key(mac));
        }
        self.backend(kind).sync(target, &changes)?;
        for (mac, compiled) in changes.install.into_iter().filter(|(mac, _)| !stand_ins.contains(mac)) {
            let (new_names, resolvers) = (compiled.new_names.clone(), compiled.resolvers.clone());
            self.installations.push(Installation { mac, new_names, resolvers });
        }
        Ok(())
    }

    pub fn has_backlog(&self) -> bool {
        self.has_backlog
    }

    pub fn take_installations(&mut self) -> Vec<Installation> {
        std::mem::take(&mut self.installations)
    }

    /// Whether any of netfilter's rules still list a manufacturer's devices as they were before the last change.
    pub fn has_outdated_classes(&self) -> bool {
        self.outdated_classes.iter().any(|mac| !self.refusals.contains_key(mac))
    }

    /// The devices whose desired policies cannot be compiled, as of the last sync.
    pub fn refusals(&self) -> &BTreeMap<Mac, Error> {
        &self.refusals
    }

    /// Whether the kernel was last seen to hold just the policies that this device should have, which may be none.
    pub fn is_in_force(&self, desired: &Desired, mac: Mac) -> bool {
        BackendKind::ALL.iter().all(|kind| {
            let observed = self.backends.get(kind).map_or(Observed::Missing, |backend| backend.observed(mac));
            match (desired.targets.get(kind).and_then(|target| target.devices.get(&mac)), observed) {
                (None, observed) => observed == Observed::Missing,
                (Some(device), Observed::Intact(identity)) if identity.stack == device.stack.digest => true,
                (Some(device), Observed::Intact(_) | Observed::Unidentified { .. }) => device.is_provisional,
                (Some(_), Observed::Missing | Observed::Damaged) => false,
            }
        })
    }

    /// The devices for which the kernel holds something else than `desired` says.
    pub fn differences(&self, desired: &Desired) -> BTreeSet<Mac> {
        let wanted = desired.targets.values().flat_map(|target| target.devices.keys().copied());
        let held = self.backends.values().flat_map(|backend| backend.devices());
        wanted.chain(held).filter(|&mac| !self.is_in_force(desired, mac)).collect()
    }

    /// The names of the ports that are not filtered as `desired` says.
    pub fn unfiltered(&self, desired: &Desired) -> Vec<String> {
        let mut names = BTreeSet::new();
        for (kind, target) in &desired.targets {
            match self.backends.get(kind) {
                Some(backend) => names.extend(backend.unfiltered(target)),
                None => names.extend(target.ports.values().map(|port| port.name.clone())),
            }
        }
        names.into_iter().collect()
    }

    /// Whether the kernel holds nothing of Limen's.
    pub fn is_empty(&self) -> bool {
        self.backends.values().all(|backend| backend.is_empty())
    }

    /// Whether an earlier release installed this device's rules, so that what they were compiled from cannot be told.
    pub fn is_of_earlier_release(&self, mac: Mac) -> bool {
        self.backends.values().any(|backend| matches!(backend.observed(mac), Observed::Unidentified { .. }))
    }

    /// Whether a back end has any hooks or rules.
    pub fn is_in_use(&self, kind: BackendKind) -> bool {
        self.backends.get(&kind).is_some_and(|backend| !backend.is_empty())
    }

    /// Whether this device has any rules in the kernel.
    pub fn holds(&self, mac: Mac) -> bool {
        self.backends.values().any(|backend| backend.observed(mac) != Observed::Missing)
    }

    /// Tells the back ends of DNS answers. Each counts only for the policies' names, and from a resolver that they trust.
    pub fn bind(&mut self, lookups: &[Lookup]) -> Result<()> {
        self.backends.values_mut().map(|backend| backend.bind(lookups)).fold(Ok(()), Result::and)
    }

    /// The host to which the datapath saw a DHCP server lease an address.
    pub fn lessee(&self, address: IpAddr) -> Option<Mac> {
        self.backends.values().find_map(|backend| backend.lessee(address))
    }

    /// The hooks, and these devices, or all if `None`. `text` gives a policy's text, where that is wanted.
    pub fn status(
        &self,
        desired: &Desired,
        only: Option<&[Mac]>,
        mut text: impl FnMut(&crate::LayerSpec) -> String,
    ) -> Result<KernelStatus> {
        let mut status = KernelStatus { unfiltered: self.unfiltered(desired), ..KernelStatus::default() };
        for (kind, backend) in self.backends.iter().filter(|(_, backend)| !backend.is_empty()) {
            let first = status.devices.len();
            backend.status(&only.map_or_else(|| backend.devices(), <[Mac]>::to_vec), &mut status)?;
            for shown in &mut status.devices[first..] {
                let Some(device) = desired.targets.get(kind).and_then(|target| target.devices.get(&shown.device))
                else {
                    continue;
                };
                if *kind != BackendKind::Bpf {
                    shown.addresses.clone_from(&device.addresses);
                }
                if matches!(backend.observed(shown.device), Observed::Intact(held) if held.stack == device.stack.digest)
                {
                    for (policy, spec) in shown.policies.iter_mut().zip(&device.stack.layers) {
                        policy.site = (*spec.site.site).clone();
                        policy.text = text(spec);
                    }
                }
            }
        }
        Ok(status)
    }
}

fn readiness_of(compiled: Option<Result<Arc<Compiled>>>) -> Readiness {
    match compiled {
        Some(Ok(_)) => Readiness::Ready,
        Some(Err(refusal)) => Readiness::Refused(refusal),
        None => Readiness::Compiling,
    }
}

fn is_current(observed: Observed, device: &Device, target: &Target, peers: &Peers) -> bool {
    match observed {
        Observed::Intact(_) | Observed::Unidentified { .. } if device.is_provisional => true,
        Observed::Intact(Identity { stack, burst, peers: listed, .. }) => {
            stack == device.stack.digest && burst == target.burst && listed.is_none_or(|listed| listed == peers.digest)
        }
        _ => false,
    }
}

/// Whether a device may stay as it is until `stack` can be installed.
fn may_keep(observed: Observed, stack: &Stack) -> bool {
    match observed {
        Observed::Missing => stack.only_monitors(),
        Observed::Damaged => false,
        Observed::Unidentified { files } => files.is_none_or(|files| files == stack.files()),
        Observed::Intact(identity) => identity.files == stack.files(),
    }
}

/// The BPF datapath looks peers up as each packet passes, so it needs none.
fn peers(kind: BackendKind, target: &Target) -> Peers {
    if kind == BackendKind::Bpf {
        return Peers::default();
    }
    let peer = |(&mac, device): (&Mac, &Device)| {
        let enforced = device.stack.layers.iter().filter(|layer| !layer.monitor || device.stack.only_monitors());
        Some(Peer {
            mac,
            url: Some(enforced.filter_map(|layer| layer.url.clone()).next()?),
            addresses: device.addresses.clone(),
        })
    };
    let mut list: Vec<_> = target.devices.iter().filter_map(peer).collect();
    // iptables sees no peer's MAC address, so a rule on one goes by that host's addresses.
    let hosts = target.owners.iter().filter(|_| kind == BackendKind::Iptables);
    list.extend(hosts.map(|(&address, owner)| Peer { mac: owner.mac, url: None, addresses: vec![address] }));
    Peers { digest: Digest::of_value(&list), list: Arc::new(list) }
}
