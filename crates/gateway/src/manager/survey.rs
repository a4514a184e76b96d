//! Follows the interfaces, their addresses and their neighbours.

use std::collections::BTreeSet;
use std::net::IpAddr;

use limen_datapath::{Change, Scope, Topology, fill_in, neighbours};
use limen_error::Result;
use limen_network::Site;
use limen_network::listen::NameService;

use super::Manager;
use crate::state::{DAY, now};

/// How many DNS servers a LAN's DHCP server may name.
const MAX_RESOLVERS: usize = 8;

impl Manager {
    /// The interfaces that have policies, by the names under which they got them.
    fn interfaces(&self) -> BTreeSet<String> {
        let applied = self.facts.state.applied_devices.values().flat_map(|device| &device.layers);
        let named = applied.flat_map(|layer| &layer.interfaces).chain(self.facts.state.applied_interfaces.keys());
        named.chain(&self.facts.setup.interfaces).collect::<BTreeSet<_>>().into_iter().cloned().collect()
    }

    pub(super) fn survey(&mut self, change: Change) {
        let surveyed = if change == Change::Interfaces { self.read_topology() } else { Ok(()) };
        let surveyed = surveyed.and_then(|()| self.read_neighbours());
        self.runtime.record("surveying", &surveyed);
    }

    fn read_topology(&mut self) -> Result<()> {
        let topology = Topology::read()?;
        if topology != self.facts.network.topology {
            self.facts.network.topology = topology;
            self.site = self.facts.inputs().managed_site();
            self.is_stale = true;
            if self.claim.is_some() {
                self.observe(Scope::Devices(&[]));
            }
        }
        Ok(())
    }

    fn read_neighbours(&mut self) -> Result<()> {
        let network = &self.facts.network;
        let names = self.interfaces();
        let links = names.iter().filter_map(|name| network.link(name).ok());
        let routed: Vec<_> = links.flat_map(|link| network.topology.routed(link)).map(|link| link.index).collect();
        let mut found = if routed.is_empty() { Vec::new() } else { neighbours(&routed)? };
        found.sort_unstable();
        let known = std::mem::replace(&mut self.facts.network.neighbours, found.clone());
        self.is_stale |= known != found;
        if self.is_listening() {
            // An entry may be stale, so only a new one says anything.
            for &(address, mac) in found.iter().filter(|entry| known.binary_search(entry).is_err()) {
                self.confirm_address(mac, address);
            }
        }
        Ok(())
    }

    /// Remembers each interface's index and addresses, for when it is renamed, and for when it has none.
    pub(super) fn note_lans(&mut self) {
        let names = self.interfaces();
        let facts = &mut self.facts;
        let indices = names.iter().filter_map(|name| Some((name.clone(), facts.network.link(name).ok()?.index)));
        facts.network.session.indices = indices.collect();
        let mut lans = facts.state.lans.clone();
        if !self.pending.has_trials() && !facts.is_damaged && facts.may_manage {
            lans.retain(|name, _| names.contains(name));
        }
        for name in names {
            if let Some(addresses) = facts.network.addresses(&name) {
                lans.entry(name).or_default().addresses = addresses;
            }
        }
        facts.state.lans.replace_all(lans);
        self.let_sites_follow();
    }

    /// The first release stored a policy's whole site. Where that is just what the interfaces have, it was not given.
    fn let_sites_follow(&mut self) {
        if !self
            .facts
            .state
            .applied_devices
            .values()
            .flat_map(|device| &device.layers)
            .any(|layer| layer.has_whole_site)
        {
            return;
        }
        let mut applied = self.facts.state.applied();
        for layer in
            applied.devices.values_mut().flat_map(|device| &mut device.layers).filter(|layer| layer.has_whole_site)
        {
            let own: Option<Vec<_>> = layer.interfaces.iter().map(|name| self.facts.network.addresses(name)).collect();
            let found = fill_in(Site::default(), &own.unwrap_or_default().concat());
            // Link-local addresses come and go with the carrier.
            let routable = |site: &Site| -> BTreeSet<_> {
                site.gateways.iter().copied().filter(|&address| !crate::network::is_link_local(address)).collect()
            };
            if !found.lan.is_empty() && found.lan == layer.site.lan && routable(&found) == routable(&layer.site) {
                layer.site.lan.clear();
                layer.site.gateways.clear();
                layer.has_whole_site = false;
            }
        }
        self.facts.state.set_applied(applied);
    }

    /// The DHCP server of an interface has named its DNS servers and its domain, in a lease that lasts so long.
    pub(super) fn note_name_service(&mut self, interface: &str, named: &NameService, lease_seconds: u64) {
        let mut lans = self.facts.state.lans.clone();
        let lan = lans.entry(interface.into()).or_default();
        // Whole days, so that renewals cause few writes.
        let until = (now() + lease_seconds.min(30 * DAY)).next_multiple_of(DAY);
        lan.resolvers.retain(|_, until| *until > now());
        lan.domain = named.domain.clone().or(lan.domain.take());
        for &resolver in
            named.resolvers.iter().filter(|resolver| !resolver.is_unspecified() && !resolver.is_multicast())
        {
            if lan.resolvers.len() < MAX_RESOLVERS || lan.resolvers.contains_key(&resolver) {
                let known = lan.resolvers.entry(resolver).or_default();
                *known = until.max(*known);
            }
        }
        self.facts.state.lans.replace_all(lans);
        self.is_stale |= self.facts.state.lans.has_changes();
    }

    /// Takes note of the DNS servers in a lease that went out on a port, if it is from that LAN's DHCP server.
    pub(super) fn note_leased_name_service(&mut self, port: u32, server: IpAddr, named: &NameService, seconds: u32) {
        let IpAddr::V4(server) = server else { return };
        let mut ports = self.desired.targets.values().filter_map(|target| target.ports.get(&port));
        if server.is_unspecified() || !ports.any(|port| port.dhcp_servers.contains(&server.to_bits())) {
            return;
        }
        for name in self.interfaces() {
            if self.facts.network.ports(&name).iter().any(|link| link.index == port) {
                self.note_name_service(&name, named, seconds.into());
            }
        }
    }
}
