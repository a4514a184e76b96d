//! The pure function from the settings, the state and the interfaces to what the kernel should hold.
//!
//! A policy has one of two owners: the daemon, or `limen apply`. Each gives a device layers of its own and may close an
//! interface. Neither can take the other's away, since layers stack and any drop wins.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::net::IpAddr;

use ipnet::IpNet;
use limen_datapath::{BackendKind, Desired, Device, Digest, Hook, LayerSpec, Owner, SharedSite, Stack, Target};
use limen_network::layout::MAX_ADDRESSES;
use limen_network::{Mac, Site};
use limen_trust::Url;

use crate::applied::{AppliedDevice, AppliedInterface, AppliedLayer, MANAGED};
use crate::network::Network;
use crate::policy_files::PolicyFile;
use crate::review;
use crate::settings::Selector;
use crate::setup::Binding;
use crate::standing::{Roster, Standing};
use crate::state::{File, Host, Lan};

/// In place of a file's name.
const LEARNED: &str = "the learned policy";

#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    pub roster: Roster<'a>,
    /// The back end of the daemon's own policies. `None` while those are not to be in force.
    pub managed_by: Option<BackendKind>,
    pub files: &'a BTreeMap<Url, File>,
    pub applied_devices: &'a BTreeMap<Mac, AppliedDevice>,
    pub applied_interfaces: &'a BTreeMap<String, AppliedInterface>,
    pub lans: &'a BTreeMap<String, Lan>,
    pub network: &'a Network,
}

/// Works the desired state out, with each site built once.
pub struct Planner<'a> {
    inputs: Inputs<'a>,
    managed_site: SharedSite,
    applied_sites: HashMap<(&'a Site, &'a [String]), SharedSite>,
    neighbours: HashMap<Mac, Vec<IpAddr>>,
}

impl<'a> Inputs<'a> {
    pub fn backend_of(&self, interface: &AppliedInterface) -> BackendKind {
        self.roster.setup.backend.filter(|_| !interface.keeps_backend).unwrap_or(interface.backend)
    }

    /// A controller that is bound by its MAC address is wherever that host is now.
    pub fn managed_site(&self) -> Site {
        let setup = self.roster.setup;
        let addresses = |selector: &Selector| match *selector {
            Selector::Prefix(prefix) => vec![prefix],
            Selector::Macs { first, last } => {
                let present = self.roster.hosts.range(Mac(first)..=Mac(last)).filter(|(_, host)| !host.has_left);
                present.flat_map(|(_, host)| host.addresses.iter().copied().map(IpNet::from)).collect()
            }
        };
        let mut controllers = BTreeMap::new();
        for (url, hosts) in &setup.controllers {
            controllers.insert(url.clone(), hosts.iter().flat_map(addresses).collect());
        }
        Site { controllers, ..self.network.site(&setup.site, &setup.interfaces, self.lans) }
    }

    /// The ports that `limen apply --closed` has closed, by name.
    pub fn closed_by_apply(&self) -> BTreeSet<&'a str> {
        let closed = self.applied_interfaces.iter().filter(|(_, interface)| interface.is_closed);
        closed.flat_map(|(name, _)| self.network.ports(name)).map(|port| &*port.name).collect()
    }
}

impl<'a> Planner<'a> {
    pub fn new(inputs: Inputs<'a>) -> Self {
        let mut neighbours: HashMap<_, Vec<_>> = HashMap::new();
        for &(address, mac) in &inputs.network.neighbours {
            let addresses = neighbours.entry(mac).or_default();
            if addresses.len() < MAX_ADDRESSES {
                addresses.push(address);
            }
        }
        Self { inputs, managed_site: SharedSite::new(inputs.managed_site()), applied_sites: HashMap::new(), neighbours }
    }

    pub fn desired(mut self) -> Desired {
        let Inputs { roster, managed_by, applied_devices, applied_interfaces, .. } = self.inputs;
        let mut targets: BTreeMap<BackendKind, Target> = BTreeMap::new();
        for (name, interface) in applied_interfaces {
            let site = self.site_of_interface(name);
            let target = targets.entry(self.inputs.backend_of(interface)).or_default();
            self.add_ports(target, name, interface.hook, interface.is_closed, &site);
        }
        let mut macs: BTreeSet<_> = applied_devices.keys().copied().collect();
        if let Some(backend) = managed_by {
            self.add_managed_ports(targets.entry(backend).or_default());
            macs.extend(roster.hosts.keys());
            macs.extend(roster.setup.bindings.iter().filter_map(|binding| binding.selector.single()));
        }
        let closed = self.inputs.closed_by_apply();
        let absent = Host::default();
        for mac in macs {
            let host = roster.hosts.get(&mac).unwrap_or(&absent);
            let is_closed_out = host.port.as_ref().map_or(!closed.is_empty(), |port| closed.contains(&**port));
            let own = managed_by.and_then(|_| self.managed_layer(mac, host, is_closed_out));
            for (&backend, target) in &mut targets {
                let own = own.clone().filter(|_| managed_by == Some(backend));
                target.devices.extend(self.device(backend, mac, host, own).map(|device| (mac, device)));
            }
        }
        for (&backend, target) in &mut targets {
            // With netfilter only the daemon can keep these up to date.
            if backend == BackendKind::Bpf || managed_by == Some(backend) {
                target.owners = self.owners();
            }
            if backend != BackendKind::Bpf {
                target.burst = roster.setup.burst;
            }
        }
        Desired { targets, is_partial: roster.is_damaged }
    }

    /// What a host would be if it were under this version of a file.
    pub fn device_under(
        &mut self,
        backend: BackendKind,
        mac: Mac,
        host: &Host,
        url: &Url,
        text: Digest,
    ) -> Option<Device> {
        let mut layer = self.fetched_layer(self.inputs.roster.binding(mac, host), url, text);
        layer.above.extend(host.rules_text);
        self.device(backend, mac, &Host { is_quarantined: false, ..host.clone() }, Some(layer))
    }

    /// What a host would be if it were like this, and not in quarantine.
    pub fn device_as(&mut self, backend: BackendKind, mac: Mac, host: &Host) -> Option<Device> {
        let host = Host { is_quarantined: false, ..host.clone() };
        let layer = self.managed_layer(mac, &host, false);
        self.device(backend, mac, &host, layer)
    }

    /// The daemon's policy for a host, if it has one. On a port that `limen apply` has closed, naming no file earns none.
    pub fn managed_layer(&self, mac: Mac, own: &Host, is_closed_out: bool) -> Option<LayerSpec> {
        let roster = self.inputs.roster;
        let (principal, host) = roster.principal(mac, own);
        let binding = roster.binding(principal, host);
        let nothing = || LayerSpec::nothing(MANAGED, self.managed_site.clone());
        let mut layer = match (roster.standing(mac, own), binding.and_then(|binding| binding.policy.as_ref())) {
            (Standing::Free, _) => return None,
            (Standing::Unknown, _)
                if is_closed_out && binding.is_none() && !self.inputs.applied_devices.contains_key(&principal) =>
            {
                return None;
            }
            (Standing::Unknown, _) => {
                self.configured_layer(binding, &roster.setup.zone(host.interface.as_ref()).unknown)
            }
            (Standing::Waiting, _) => self.configured_layer(binding, &roster.setup.waiting),
            (Standing::Quarantined, _) => nothing(),
            (Standing::Confined, Some(policy)) => self.configured_layer(binding, policy),
            // A device cannot get out from under what was learned by naming a file.
            (Standing::Confined, None) => {
                match (host.own.learned, host.url.as_ref().zip(review::in_force(self.inputs.files, host))) {
                    (Some(learned), _) => self
                        .adjusted(binding, LayerSpec::new(MANAGED, LEARNED, learned.text, self.managed_site.clone())),
                    (None, Some((url, version))) => self.fetched_layer(binding, url, version.digest),
                    (None, None) => nothing(),
                }
            }
        };
        if !own.is_quarantined && !host.is_quarantined {
            layer.above.extend(host.rules_text);
        }
        layer.addresses.extend(own.assigned);
        Some(layer)
    }

    fn configured_layer(&self, binding: Option<&Binding>, policy: &PolicyFile) -> LayerSpec {
        let layer = LayerSpec::new(MANAGED, &policy.file, policy.text, self.managed_site.clone());
        self.adjusted(binding, LayerSpec { url: policy.url.clone(), ..layer })
    }

    /// A device belongs to the manufacturer whose server had its file, whatever the file says.
    fn fetched_layer(&self, binding: Option<&Binding>, url: &Url, text: Digest) -> LayerSpec {
        let layer = LayerSpec::new(MANAGED, url.as_str(), text, self.managed_site.clone());
        self.adjusted(binding, LayerSpec { url: Some(url.to_string()), ..layer })
    }

    /// Adds what the settings say besides the policy.
    fn adjusted(&self, binding: Option<&Binding>, layer: LayerSpec) -> LayerSpec {
        let setup = self.inputs.roster.setup;
        let own = binding.and_then(|binding| binding.rules.as_ref());
        LayerSpec {
            above: own.into_iter().chain(&setup.rules).map(|rules| rules.text).collect(),
            any_queries: binding.and_then(|binding| binding.any_queries).unwrap_or(setup.any_queries),
            ..layer
        }
    }

    /// The daemon's layer, and then those that were applied with this back end. `None` if there is none.
    fn device(&mut self, backend: BackendKind, mac: Mac, host: &Host, managed: Option<LayerSpec>) -> Option<Device> {
        let Inputs { roster, managed_by, applied_devices, applied_interfaces, .. } = self.inputs;
        let principal = if managed_by.is_some() { roster.principal(mac, host).0 } else { mac };
        let inputs = self.inputs;
        let is_here = |name: &String| applied_interfaces.get(name).is_some_and(|own| inputs.backend_of(own) == backend);
        let applied = applied_devices.get(&mac).or(applied_devices.get(&principal));
        let applied =
            applied.filter(|device| device.interfaces.iter().any(is_here)).map_or(&[][..], |device| &device.layers);
        let is_quarantined = managed.is_some() && roster.standing(mac, host) == Standing::Quarantined;
        let origin = host.port.clone().filter(|_| applied.is_empty());
        let mut layers = Vec::from_iter(managed);
        // Nothing is stricter than a quarantine, and by itself it needs no compiler.
        if !is_quarantined {
            layers.extend(applied.iter().map(|layer| self.applied_layer(layer)));
            let is_paused = managed_by.is_some() && host.pause.is_some();
            layers.iter_mut().for_each(|layer| layer.monitor |= is_paused);
        }
        if layers.is_empty() {
            return None;
        }
        let mut addresses = Vec::new();
        if backend != BackendKind::Bpf {
            addresses.extend(host.addresses.iter().chain(layers.iter().flat_map(|layer| &layer.addresses)));
            addresses.extend(self.neighbours.get(&mac).into_iter().flatten().filter(|_| host.addresses.is_empty()));
            addresses.sort_unstable();
            addresses.dedup();
        }
        Some(Device {
            stack: Stack::new(layers),
            addresses,
            origin,
            is_provisional: roster.is_damaged && !is_quarantined,
        })
    }

    pub fn applied_layer(&mut self, layer: &'a AppliedLayer) -> LayerSpec {
        let Inputs { network, lans, .. } = self.inputs;
        let site = self.applied_sites.entry((&layer.site, &layer.interfaces));
        let site = site.or_insert_with(|| SharedSite::new(network.site(&layer.site, &layer.interfaces, lans)));
        LayerSpec {
            url: layer.url.clone(),
            addresses: layer.addresses.clone(),
            monitor: layer.monitor,
            listed_queries: layer.listed_queries,
            ..LayerSpec::new(&layer.name, &layer.file, layer.text, site.clone())
        }
    }

    /// An applied interface's DHCP servers are those of its policies. One that names some comes before one that does not.
    fn site_of_interface(&self, name: &String) -> Site {
        let layers = self.inputs.applied_devices.values().flat_map(|device| &device.layers);
        let named = layers.filter(|layer| layer.interfaces.contains(name));
        let chosen = named.min_by_key(|layer| (layer.site.dhcp.is_empty(), layer.site.gateways.is_empty()));
        let given = chosen.map(|layer| layer.site.clone()).unwrap_or_default();
        self.inputs.network.site(&given, std::slice::from_ref(name), self.inputs.lans)
    }

    fn add_managed_ports(&self, target: &mut Target) {
        let Roster { setup, is_damaged, .. } = self.inputs.roster;
        let mut spares = vec![self.configured_layer(None, &setup.waiting)];
        let mut unknown = BTreeSet::new();
        for name in &setup.interfaces {
            let (is_restricted, policy) = (setup.restricts_unknown_hosts(Some(name)), &setup.zone(Some(name)).unknown);
            // XDP would drop a frame before a packet socket sees it, and with it a device's URL.
            self.add_ports(target, name, Some(Hook::Tcx), is_restricted || is_damaged, &self.managed_site.site);
            if is_restricted && unknown.insert(&policy.file) {
                spares.push(self.configured_layer(None, policy));
            }
        }
        for binding in setup.bindings.iter().filter(|binding| binding.selector.single().is_none()) {
            spares.extend(binding.policy.as_ref().map(|policy| self.configured_layer(Some(binding), policy)));
        }
        target.spares = spares.into_iter().map(|layer| Stack::new(vec![layer])).collect();
    }

    /// A port is closed if any owner closes it.
    fn add_ports(&self, target: &mut Target, name: &str, hook: Option<Hook>, is_closed: bool, site: &Site) {
        let network = self.inputs.network;
        let servers = site.dhcp_servers();
        let is_own = |server: &u32| {
            network.topology.addresses.iter().any(|own| own.1.addr() == IpAddr::from(server.to_be_bytes()))
        };
        for link in network.ports(name) {
            let port = target.ports.entry(link.index).or_default();
            port.name.clone_from(&link.name);
            // clsact serves whatever needs tc.
            if !(port.hook == Some(Hook::Clsact) && hook == Some(Hook::Tcx)) {
                port.hook = hook.or(port.hook);
            }
            port.is_closed |= is_closed;
            port.dhcp_servers = servers;
            port.has_local_servers = servers.iter().filter(|&&server| server != 0).all(is_own);
        }
        if let Ok(link) = network.link(name) {
            for routed in network.topology.routed(link) {
                *target.routed.entry(routed.name.clone()).or_default() |= is_closed;
            }
        }
    }

    /// What was given comes before what the daemon knows, and that before the kernel's table of neighbours.
    fn owners(&self) -> BTreeMap<IpAddr, Owner> {
        let Inputs { roster, managed_by, applied_devices, .. } = self.inputs;
        let mut owners = BTreeMap::new();
        for (&mac, addresses) in &self.neighbours {
            owners.extend(addresses.iter().map(|&address| (address, Owner { mac, is_assigned: false })));
        }
        let hosts = roster.hosts.iter().filter(|_| managed_by.is_some());
        let principals: BTreeSet<_> = hosts.clone().filter_map(|(_, host)| host.inherits).collect();
        for (&mac, host) in hosts {
            let shares_addresses = host.inherits.is_some() || principals.contains(&mac);
            for &address in &host.addresses {
                let is_assigned = shares_addresses || [host.lease, host.assigned].contains(&Some(address));
                owners.insert(address, Owner { mac, is_assigned });
            }
        }
        for (&mac, device) in applied_devices {
            let given = device.layers.iter().flat_map(|layer| &layer.addresses);
            owners.extend(given.map(|&address| (address, Owner { mac, is_assigned: true })));
        }
        owners
    }
}
