//! The policies that `limen apply` was given, and what `apply` and `remove` do to them. It only decides.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use limen_datapath::{BackendKind, Digest, Hook, PolicyText};
use limen_error::{Error, Result};
use limen_network::layout::{MAX_ADDRESSES, MAX_DEVICES, MAX_LAYERS};
use limen_network::listen::NameService;
use limen_network::{Mac, Site};
use serde::{Deserialize, Serialize};

/// The name of the daemon's own policies, which no applied one may have.
pub const MANAGED: &str = "managed";

#[derive(Clone, Default, PartialEq)]
pub struct Applied {
    pub devices: BTreeMap<Mac, AppliedDevice>,
    pub interfaces: BTreeMap<String, AppliedInterface>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct AppliedDevice {
    pub interfaces: BTreeSet<String>,
    /// In the order in which they are consulted.
    pub layers: Vec<AppliedLayer>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct AppliedLayer {
    pub name: String,
    pub file: String,
    pub text: Digest,
    pub url: Option<String>,
    /// Only what was given. The rest follows the addresses of `interfaces`.
    pub site: Site,
    pub interfaces: Vec<String>,
    pub addresses: Vec<IpAddr>,
    pub monitor: bool,
    pub listed_queries: bool,
    /// The first release stored the whole site, given or not. It follows from when the interfaces are seen to have it.
    pub has_whole_site: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct AppliedInterface {
    pub backend: BackendKind,
    /// That back end was asked for, so the one in the settings does not take its place.
    pub keeps_backend: bool,
    pub hook: Option<Hook>,
    pub is_closed: bool,
    /// The first release's daemon left it so. This goes once the daemon manages the interface again.
    pub was_managed: bool,
}

/// What `limen apply` asks for.
#[derive(Default, Serialize, Deserialize)]
pub struct Application {
    pub interfaces: Vec<String>,
    /// One for all the devices, or one for each.
    pub policies: Vec<NewPolicy>,
    pub devices: Vec<Mac>,
    /// A policy replaces the one of the same name, and stacks with the others.
    pub name: String,
    pub addresses: Vec<IpAddr>,
    pub monitor: bool,
    pub listed_queries: bool,
    /// By default, whichever is fastest for the driver and the kernel.
    pub hook: Option<Hook>,
    /// Whether hosts without a policy are dropped. By default that stays as it was, at first open.
    pub closed: Option<bool>,
    /// The back end that was asked for.
    pub backend: Option<BackendKind>,
    /// The one that the settings name.
    pub configured_backend: Option<BackendKind>,
    /// The DNS servers that this machine's DHCP server says it names, on each interface for which it answered.
    pub name_services: BTreeMap<String, NameService>,
}

#[derive(Serialize, Deserialize)]
pub struct NewPolicy {
    pub file: String,
    pub text: PolicyText,
    pub digest: Digest,
    pub url: Option<String>,
    /// Only what the flags say.
    pub site: Site,
}

impl NewPolicy {
    pub fn new(layer: limen_network::Layer) -> Self {
        let text = layer.policy.to_string();
        let url = layer.policy.settings.get("url").cloned();
        let file = layer.source.name.clone();
        let loaded = limen_policy::LoadedPolicy { source: layer.source, policy: layer.policy, warnings: Vec::new() };
        let digest = Digest::of_bytes(&text);
        Self {
            file,
            text: PolicyText { text: text.into(), loaded: Some(loaded.into()) },
            digest,
            url,
            site: layer.site,
        }
    }
}

/// What to lift. Each part that is given narrows it.
#[derive(Default, Serialize, Deserialize)]
pub struct Removal {
    pub devices: Vec<Mac>,
    pub interfaces: Vec<String>,
    pub name: Option<String>,
}

impl Removal {
    /// Naming no device and no policy also frees the interfaces.
    pub fn frees_interfaces(&self) -> bool {
        self.devices.is_empty() && self.name.is_none()
    }

    pub fn is_everything(&self) -> bool {
        self.frees_interfaces() && self.interfaces.is_empty()
    }
}

impl Application {
    pub fn validate(&self, gateways: &[IpAddr]) -> Result<()> {
        if self.name == MANAGED {
            return Err(Error::input(format!("`{MANAGED}` is the name of the daemon's own policies"))
                .remedy("give another --name"));
        }
        let mut seen = BTreeSet::new();
        for mac in &self.devices {
            let problem = match self.addresses.iter().find(|address| gateways.contains(address)) {
                _ if !seen.insert(mac) => "is given twice".into(),
                Some(address) => format!("cannot have {address}, which is the gateway's"),
                None if self.addresses.len() >= MAX_ADDRESSES => {
                    format!("can be given at most {} addresses", MAX_ADDRESSES - 1)
                }
                None => continue,
            };
            return Err(Error::input(format!("the device {mac} {problem}")));
        }
        Ok(())
    }

    /// Only the BPF datapath has hooks to choose from, or can read the name in a query.
    pub fn required_backend(&self) -> Option<BackendKind> {
        self.backend.or((self.hook.is_some() || self.listed_queries).then_some(BackendKind::Bpf))
    }
}

impl Applied {
    /// Gives each device its policy, in place of the one of the same name. `backend` is for interfaces that have none
    /// yet. Returns the devices that had a policy of that name.
    pub fn apply(&mut self, application: &Application, backend: BackendKind, max_layers: usize) -> Result<Vec<Mac>> {
        for name in &application.interfaces {
            let new =
                AppliedInterface { backend, keeps_backend: false, hook: None, is_closed: false, was_managed: false };
            let interface = self.interfaces.entry(name.clone()).or_insert(new);
            if let Some(backend) = application.required_backend() {
                interface.backend = backend;
                interface.keeps_backend = true;
            }
            interface.hook = application.hook.or(interface.hook);
            interface.is_closed = application.closed.unwrap_or(interface.is_closed);
            interface.was_managed &= application.closed.is_none();
        }
        let mut replaced = Vec::new();
        for (&mac, policy) in application.devices.iter().zip(application.policies.iter().cycle()) {
            let layer = AppliedLayer {
                name: application.name.clone(),
                file: policy.file.clone(),
                text: policy.digest,
                url: policy.url.clone(),
                site: policy.site.clone(),
                interfaces: application.interfaces.clone(),
                addresses: application.addresses.clone(),
                monitor: application.monitor,
                listed_queries: application.listed_queries,
                has_whole_site: false,
            };
            let device = self.devices.entry(mac).or_default();
            device.interfaces.extend(application.interfaces.iter().cloned());
            if let Some(former) = device.layers.iter_mut().find(|former| former.name == layer.name) {
                *former = layer;
                replaced.push(mac);
            } else if device.layers.len() < max_layers {
                device.layers.push(layer);
            } else {
                let own = if max_layers < MAX_LAYERS { ", of which one is the daemon's" } else { "" };
                return Err(Error::input(format!("a device holds at most {MAX_LAYERS} policies{own}")));
            }
        }
        if self.devices.len() > MAX_DEVICES {
            return Err(Error::input(format!("at most {MAX_DEVICES} devices can be confined")));
        }
        Ok(replaced)
    }

    /// Returns the devices that lost a policy. An interface goes with its last device, unless it is closed.
    pub fn remove(&mut self, removal: &Removal) -> Result<Vec<Mac>> {
        let is_named = |name: &String| removal.interfaces.is_empty() || removal.interfaces.contains(name);
        let mut touched = Vec::new();
        for (mac, device) in &mut self.devices {
            let before = (device.layers.len(), device.interfaces.len());
            if removal.frees_interfaces() {
                // Freeing one interface leaves a device confined on its others.
                device.interfaces.retain(|name| !is_named(name));
            } else if (removal.devices.is_empty() || removal.devices.contains(mac))
                && device.interfaces.iter().any(is_named)
            {
                device.layers.retain(|layer| removal.name.as_ref().is_some_and(|name| layer.name != *name));
            }
            if before != (device.layers.len(), device.interfaces.len()) {
                touched.push(*mac);
            }
        }
        let is_whole = removal.devices.iter().all(|mac| touched.contains(mac));
        if !removal.frees_interfaces() && (touched.is_empty() || !is_whole) {
            return Err(Error::input("no such policy is in force; `limen status` lists those that are"));
        }
        if removal.frees_interfaces() {
            self.interfaces.retain(|name, _| !is_named(name));
        }
        self.drop_unused();
        Ok(touched)
    }

    /// Drops what the first release's daemon left on interfaces that are managed again.
    pub fn hand_over(&mut self, managed: &[String]) {
        for device in self.devices.values_mut() {
            device
                .layers
                .retain(|layer| layer.name != MANAGED || !layer.interfaces.iter().any(|name| managed.contains(name)));
        }
        for (_, interface) in self.interfaces.iter_mut().filter(|(name, own)| own.was_managed && managed.contains(name))
        {
            interface.is_closed = false;
            interface.was_managed = false;
        }
        self.drop_unused();
    }

    fn drop_unused(&mut self) {
        self.devices.retain(|_, device| !device.layers.is_empty() && !device.interfaces.is_empty());
        let used: BTreeSet<_> = self.devices.values().flat_map(|device| &device.interfaces).collect();
        self.interfaces.retain(|name, interface| interface.is_closed || used.contains(name));
    }
}
