//! The interfaces as they are now, and what is known of this network namespace until the machine restarts.

use std::collections::BTreeMap;
use std::net::IpAddr;

use ipnet::IpNet;
use limen_daemon::namespace::Namespace;
use limen_datapath::{BackendKind, Link, Topology, fill_in};
use limen_error::{Error, Result};
use limen_network::address::{from_ip, link_local};
use limen_network::{Mac, Site};
use serde::{Deserialize, Serialize};

use crate::state::Lan;

const SESSION_FILE: &str = "session.v1";

/// What a command must know of the daemon that ran before it, and a daemon of its last run.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Session {
    /// The daemon's policies have been put in force, so a command keeps them there.
    pub is_managing: bool,
    /// The administrator has lifted what is stored, until the daemon next starts.
    pub is_lifted: bool,
    /// The back end of the daemon's policies.
    pub backend: Option<BackendKind>,
    /// The index of each interface that has policies, by which it is followed if it is renamed.
    pub indices: BTreeMap<String, u32>,
}

impl Session {
    pub fn load() -> Self {
        let bytes = std::fs::read(Namespace::current().directory.join(SESSION_FILE)).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    pub fn save(&self, namespace: &Namespace) -> Result<()> {
        let path = namespace.directory.join(SESSION_FILE);
        limen_linux::file::replace(&path, &serde_json::to_vec(self).unwrap_or_default())
            .map_err(limen_error::cannot(format!("write {}", path.display())))
    }
}

#[derive(Default)]
pub struct Network {
    pub topology: Topology,
    /// Who has which address on the interfaces that have policies, as far as the kernel knows, in order.
    pub neighbours: Vec<(IpAddr, Mac)>,
    pub session: Session,
}

pub fn is_link_local(address: IpAddr) -> bool {
    link_local().contains(from_ip(address))
}

impl Network {
    /// The interface of this name, or else the one that had it. Renaming an interface must not free its devices.
    pub fn link(&self, name: &str) -> Result<&Link> {
        let renamed = || self.topology.with_index(*self.session.indices.get(name)?);
        self.topology.named(name).or_else(|missing| renamed().ok_or(missing))
    }

    /// Where its frames are judged. It is empty if the interface is missing or unfit.
    pub fn ports(&self, name: &str) -> Vec<&Link> {
        self.link(name).and_then(|link| self.topology.ports_of(link)).unwrap_or_default()
    }

    /// Why policies cannot be kept on the interface under this name, if they cannot.
    pub fn check(&self, name: &str) -> Result<()> {
        let link = self.link(name)?;
        if link.name != name {
            return Err(Error::machine(format!(
                "there is no interface `{name}`, since it has been renamed `{}`",
                link.name
            ))
            .remedy("its policies last only until a restart: give it its name back, or use the new one"));
        }
        self.topology.ports_of(link).map(drop)
    }

    /// This machine's addresses on an interface's LAN. `None` if it has none that tells the LAN.
    pub fn addresses(&self, name: &str) -> Option<Vec<IpNet>> {
        let addresses = self.topology.addresses_of(self.link(name).ok()?);
        addresses.iter().any(|own| !is_link_local(own.addr())).then_some(addresses)
    }

    /// The site of some interfaces: what was `given`, and for the rest their addresses and their DHCP server's word.
    pub fn site(&self, given: &Site, interfaces: &[String], lans: &BTreeMap<String, Lan>) -> Site {
        let mut own = Vec::new();
        let mut resolvers = Vec::new();
        for name in interfaces {
            let remembered = lans.get(name);
            own.extend(self.addresses(name).or_else(|| Some(remembered?.addresses.clone())).unwrap_or_default());
            resolvers.extend(remembered.into_iter().flat_map(|lan| lan.resolvers.keys()));
        }
        let mut site = fill_in(given.clone(), &own);
        if site.domains.is_empty() {
            site.domains.extend(interfaces.iter().filter_map(|name| lans.get(name)?.domain.clone()));
        }
        if site.dns.is_empty() && resolvers.iter().any(|resolver| !site.gateways.contains(resolver)) {
            site.dns.clone_from(&site.gateways);
            for resolver in resolvers {
                if !site.dns.contains(&resolver) {
                    site.dns.push(resolver);
                }
            }
        }
        site
    }
}
