//! What the administrator knows and a manufacturer cannot: the addresses behind each class.

use std::collections::BTreeMap;
use std::net::IpAddr;

use ipnet::IpNet;
use limen_policy::Ranges;
use serde::{Deserialize, Serialize};

use crate::address::{IPV4_FIRST, from_ip, groups, hosts, is_ipv4, link_local, networks};
use crate::fields::Class;
use crate::layout::MAX_SERVERS;
use crate::names::{NameSet, closest};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Site {
    pub lan: Vec<IpNet>,
    pub gateways: Vec<IpAddr>,
    /// The DNS servers. Where this or another list of servers is empty, the gateway stands in.
    pub dns: Vec<IpAddr>,
    pub ntp: Vec<IpAddr>,
    pub dhcp: Vec<IpAddr>,
    /// Each controller's addresses, by its URL. `my-controller` is bound by the device's MUD URL.
    pub controllers: BTreeMap<String, Vec<IpNet>>,
    /// The domains of the site's own names, besides the usual ones such as `lan`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub domains: Vec<String>,
}

/// Domains that are set aside for local use, or that routers use so and the root does not delegate.
const LOCAL_DOMAINS: [&str; 6] = ["home", "home.arpa", "internal", "lan", "local", "localdomain"];

impl Site {
    /// Adds to a controller's addresses. The standard URNs stand for the gateway and the servers.
    pub fn bind(&mut self, url: &str, networks: &[IpNet]) -> Result<(), String> {
        let servers = match Class::from_urn(url) {
            Some(Class::Dns) => &mut self.dns,
            Some(Class::Ntp) => &mut self.ntp,
            Some(_) => &mut self.gateways,
            None => {
                self.controllers.entry(url.into()).or_default().extend(networks);
                return Ok(());
            }
        };
        if networks.iter().any(|net| net.prefix_len() < net.max_prefix_len()) {
            return Err(format!("{url} takes single addresses, not a prefix"));
        }
        servers.extend(networks.iter().map(IpNet::addr));
        Ok(())
    }

    pub(crate) fn servers(&self, class: Class) -> &[IpAddr] {
        match class {
            Class::Dns if !self.dns.is_empty() => &self.dns,
            Class::Ntp if !self.ntp.is_empty() => &self.ntp,
            Class::Dhcp if !self.dhcp.is_empty() => &self.dhcp,
            _ => &self.gateways,
        }
    }

    pub fn is_dhcp_server(&self, address: IpAddr) -> bool {
        self.servers(Class::Dhcp).contains(&address)
    }

    /// Whether the address stands for a server or a controller, which no device may pose as.
    pub fn is_reserved(&self, address: IpAddr) -> bool {
        self.reserved().contains(from_ip(address))
    }

    /// Whether a device could have this address.
    pub fn is_for_devices(&self, address: IpAddr) -> bool {
        networks(&self.lan).union(&link_local()).contains(from_ip(address)) && !self.gateways.contains(&address)
    }

    /// The servers whose DHCPACKs assign addresses, as the datapath keeps them.
    pub fn dhcp_servers(&self) -> [u32; MAX_SERVERS] {
        let mut servers = self.servers(Class::Dhcp).iter().map(|&ip| from_ip(ip)).filter(|&address| is_ipv4(address));
        std::array::from_fn(|_| servers.next().unwrap_or(0) as u32)
    }

    fn local_domains(&self) -> impl Iterator<Item = &str> {
        LOCAL_DOMAINS.into_iter().chain(self.domains.iter().map(String::as_str))
    }

    /// Whether a name or a pattern is the site's own to give: it has one label, or is in a local domain.
    pub fn is_local_name(&self, name: &[u8]) -> bool {
        let is_within = |domain: &str| {
            name.strip_suffix(domain.as_bytes()).is_some_and(|rest| rest.is_empty() || rest.ends_with(b"."))
        };
        !name.contains(&b'.') || self.local_domains().any(is_within)
    }

    /// Whether a name is that of one of the LAN's addresses, in reverse.
    pub(crate) fn is_reverse_name(&self, name: &str) -> bool {
        name.ends_with(".arpa") && closest(&self.local_names(), name.as_bytes()).is_some()
    }

    /// The local domains, and the reverse zones of the LAN.
    pub(crate) fn local_names(&self) -> NameSet {
        let below = self.local_domains().map(|domain| format!("*.{domain}"));
        let zones = self.lan.iter().flat_map(reverse_zones);
        below.chain(self.domains.iter().cloned()).chain(zones).map(String::into_bytes).collect()
    }

    pub(crate) fn class(&self, class: Class) -> Ranges {
        let servers = hosts(self.servers(class));
        if class == Class::Lan { networks(&self.lan).union(&servers) } else { servers }
    }

    pub(crate) fn controller(&self, name: &[u8]) -> Ranges {
        let bound = str::from_utf8(name).ok().and_then(|name| self.controllers.get(name));
        networks(bound.into_iter().flatten())
    }

    /// The single hosts that stand for a class, which no device may pose as.
    pub(crate) fn reserved(&self) -> Ranges {
        let controllers = self.controllers.values().flatten().filter(|net| net.prefix_len() == net.max_prefix_len());
        hosts(self.dns.iter().chain(&self.ntp).chain(&self.dhcp)).union(&networks(controllers))
    }

    /// Of these prefixes, what a device may route: nothing of the LAN's, and no server.
    pub(crate) fn routable(&self, prefixes: &[IpNet]) -> Ranges {
        let own = networks(&self.lan).union(&hosts(&self.gateways)).union(&self.reserved());
        networks(prefixes).without(&own.union(&link_local()).union(&groups()))
    }

    /// The source addresses that a device may use, by `ADDRESS_*`; the first set that has one counts.
    /// An assigned address leaves it no other of that family, except link-local ones.
    pub(crate) fn sources(&self, assigned: &[IpAddr], routes: &Ranges) -> [Ranges; 6] {
        let is_open = |net: &&IpNet| !assigned.iter().any(|ip| ip.is_ipv4() == net.addr().is_ipv4());
        let subnets = self.lan.iter().filter(|net| net.addr().is_ipv4() && net.prefix_len() < 31);
        let broadcasts: Ranges = subnets.map(|net| from_ip(net.broadcast())).collect();
        let taken = hosts(&self.gateways).union(&broadcasts).union(&groups());
        let usable = networks(self.lan.iter().filter(is_open)).union(&link_local()).without(&taken);
        let free = usable.without(&self.reserved());
        let foreign = networks(&self.lan).union(&taken).union(&self.reserved()).union(routes).complement(u128::MAX);
        [[0, IPV4_FIRST].into_iter().collect(), hosts(assigned), usable.without(&free), free, foreign, routes.clone()]
    }
}

/// The patterns, or for single addresses the names, under which a prefix's addresses are looked up.
fn reverse_zones(prefix: &IpNet) -> Vec<String> {
    let (step, root) = if prefix.addr().is_ipv4() { (8, "in-addr.arpa") } else { (4, "ip6.arpa") };
    let (length, bits) = (prefix.prefix_len().next_multiple_of(step), prefix.max_prefix_len());
    let zone = |part: IpNet| {
        let label = |end: u8| match from_ip(part.addr()) >> (bits - end) & ((1 << step) - 1) {
            byte if step == 8 => format!("{byte}."),
            nibble => format!("{nibble:x}."),
        };
        let labels: String = (1..=length / step).rev().map(|count| label(count * step)).collect();
        format!("{}{labels}{root}", if length < bits { "*." } else { "" })
    };
    prefix.subnets(length).into_iter().flatten().map(zone).collect()
}
