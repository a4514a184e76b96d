//! What the administrator knows and a manufacturer cannot: the addresses behind each class.

use std::collections::BTreeMap;
use std::net::IpAddr;

use ipnet::IpNet;
use limen_policy::Ranges;
use serde::{Deserialize, Serialize};

use crate::address::{IPV4_FIRST, IPV4_LAST, from_ip, hosts, is_ipv4, link_local, networks};
use crate::fields::Class;
use crate::layout::MAX_SERVERS;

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
}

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

    /// The source addresses that a device may use, by `ADDRESS_*`; the first set that has one counts.
    /// An assigned address leaves it no other of that family, except link-local ones.
    pub(crate) fn sources(&self, assigned: &[IpAddr]) -> [Ranges; 5] {
        let is_open = |net: &&IpNet| !assigned.iter().any(|ip| ip.is_ipv4() == net.addr().is_ipv4());
        let subnets = self.lan.iter().filter(|net| net.addr().is_ipv4() && net.prefix_len() < 31);
        let broadcasts: Ranges = subnets.map(|net| from_ip(net.broadcast())).collect();
        let groups = [(IPV4_FIRST | 0xe000_0000, IPV4_LAST), (0xff << 120, u128::MAX)].into_iter().collect();
        let taken = hosts(&self.gateways).union(&broadcasts).union(&groups);
        let usable = networks(self.lan.iter().filter(is_open)).union(&link_local()).without(&taken);
        let free = usable.without(&self.reserved());
        let foreign = networks(&self.lan).union(&taken).union(&self.reserved()).complement(u128::MAX);
        [[0, IPV4_FIRST].into_iter().collect(), hosts(assigned), usable.without(&free), free, foreign]
    }
}
