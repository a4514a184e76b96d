//! Whose address is whose, and who inherits a policy by using a confined device's.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use limen_daemon::{Event, Level};
use limen_datapath::BackendKind;
use limen_network::Mac;
use limen_network::layout::MAX_ADDRESSES;

use super::Manager;
use crate::network::is_link_local;
use crate::standing::Standing;
use crate::state::now;

/// For how long a conflict is reported after it was last seen.
const CONFLICT_TIME: Duration = Duration::from_secs(600);

/// How it is known that a host uses an address.
#[derive(Clone, Copy, PartialEq)]
enum Evidence {
    /// It was overheard before any guard had judged it.
    OwnWord,
    /// It is in the kernel's table of neighbours, so its frames got through.
    Neighbour,
}

impl Manager {
    /// A frame from this host has arrived on a port, perhaps with a source address.
    pub(super) fn saw(&mut self, mac: Mac, port: Option<String>, address: Option<IpAddr>) {
        let is_known = mac.is_individual()
            && self.update_host(mac, |host| {
                host.seen = now();
                host.has_left = false;
                host.is_settled = true;
                host.port = port.or(host.port.take());
            });
        if let Some(address) = address.filter(|_| is_known) {
            self.consider_address(mac, address, Evidence::OwnWord);
        }
    }

    pub(super) fn confirm_address(&mut self, mac: Mac, address: IpAddr) {
        if self.site.is_for_devices(address) && self.update_host(mac, |host| host.is_settled = true) {
            self.consider_address(mac, address, Evidence::Neighbour);
        }
    }

    /// A lease takes an address from whoever had it.
    pub(super) fn lease_address(&mut self, mac: Mac, address: IpAddr) {
        if self.site.is_for_devices(address) && self.update_host(mac, |host| host.is_settled = true) {
            self.update_host(mac, |host| host.lease = Some(address));
            self.give_address(mac, address);
        }
    }

    pub(super) fn holder_of(&self, address: IpAddr) -> Option<Mac> {
        self.facts.state.hosts.iter().find(|(_, host)| host.addresses.contains(&address)).map(|(&mac, _)| mac)
    }

    fn principal_of(&self, mac: Mac) -> Mac {
        self.facts.state.hosts.get(&mac).and_then(|host| host.inherits).unwrap_or(mac)
    }

    fn consider_address(&mut self, mac: Mac, address: IpAddr, evidence: Evidence) {
        let host = &self.facts.state.hosts[&mac];
        if !self.site.is_for_devices(address) || host.addresses.contains(&address) {
            return;
        }
        // The lease may have been given while the daemon was down.
        if self.reconciler.lessee(address) == Some(mac) {
            return self.lease_address(mac, address);
        }
        let is_guarded = self.facts.managed_by() == Some(BackendKind::Bpf) && self.reconciler.holds(mac);
        let is_of_its_kind =
            |own: &IpAddr| !is_link_local(*own) && (is_link_local(address) || own.is_ipv4() == address.is_ipv4());
        let is_new = !host.addresses.iter().any(is_of_its_kind);
        let objection = match self.holder_of(address) {
            Some(holder) if self.principal_of(holder) == self.principal_of(mac) => None,
            Some(holder) if is_new && self.is_confined(holder) && self.may_inherit(mac) => {
                self.inherit(mac, holder, "address");
                None
            }
            Some(holder) if self.is_confined(holder) || self.facts.state.hosts[&holder].lease == Some(address) => {
                Some(format!("belongs to {holder}"))
            }
            Some(holder) if evidence == Evidence::OwnWord || self.is_confined(mac) => {
                Some(format!("belongs to {holder}"))
            }
            Some(_) => None,
            None if evidence == Evidence::Neighbour || !is_guarded => None,
            None if self.site.is_reserved(address) && !self.may_be_a_server(mac) => {
                Some("is a server's or a controller's".into())
            }
            None => match host.lease {
                Some(lease) if address.is_ipv4() && !is_link_local(address) => {
                    Some(format!("is not {lease}, that of its lease"))
                }
                _ => None,
            },
        };
        match objection {
            None => self.give_address(mac, address),
            Some(why) if is_guarded || self.holder_of(address).is_some_and(|holder| self.is_confined(holder)) => {
                self.note_conflict(mac, address, &why);
            }
            Some(_) => {}
        }
    }

    /// Whether a host may take a server's address that nobody has. One that is confined to some purpose may not.
    fn may_be_a_server(&self, mac: Mac) -> bool {
        let roster = self.facts.roster();
        let policy = roster.binding(mac, &roster.hosts[&mac]).and_then(|binding| binding.policy.as_ref());
        matches!(self.standing(mac), Some(Standing::Unknown | Standing::Free))
            || policy.is_some_and(|policy| policy.is_anything())
    }

    fn note_conflict(&mut self, mac: Mac, address: IpAddr, why: &str) {
        let message = format!(
            "it uses {address}, which {why}; if that address is its own, run `limen announce {mac} --address {address}`"
        );
        if self.conflicts.insert(mac, (message.clone(), Instant::now())).is_none_or(|(old, _)| old != message) {
            self.log(Event::new(Level::Warning, "address", message).with_device(mac));
        }
    }

    pub(super) fn forget_old_conflicts(&mut self) {
        self.conflicts.retain(|_, (_, time)| time.elapsed() < CONFLICT_TIME);
    }

    /// Takes it from whoever had it.
    pub(super) fn give_address(&mut self, mac: Mac, address: IpAddr) {
        if let Some(holder) = self.holder_of(address).filter(|&holder| holder != mac) {
            self.update_host(holder, |host| {
                host.addresses.retain(|own| *own != address);
                host.lease.take_if(|own| *own == address);
                host.assigned.take_if(|own| *own == address);
            });
        }
        self.update_host(mac, |host| {
            if !host.addresses.contains(&address) {
                host.addresses.push(address);
            }
            // The oldest that was not given to it goes. IPv4 goes last, since IPv6 has temporary addresses.
            let is_spare = |own: &IpAddr| ![host.lease, host.assigned, Some(address)].contains(&Some(*own));
            let oldest =
                host.addresses.iter().enumerate().filter(|(_, own)| is_spare(own)).min_by_key(|(_, own)| own.is_ipv4());
            if let Some((index, _)) = oldest.filter(|_| host.addresses.len() > MAX_ADDRESSES) {
                host.addresses.remove(index);
            }
            host.seen = now();
            host.has_left = false;
        });
        if self.conflicts.get(&mac).is_some_and(|(message, _)| message.ends_with(&format!(" {address}`"))) {
            self.conflicts.remove(&mac);
        }
    }

    /// A host that the administrator has given a policy keeps that, and so does one from which others inherit.
    pub(super) fn may_inherit(&self, mac: Mac) -> bool {
        let hosts = &self.facts.state.hosts;
        hosts.get(&mac).is_none_or(|host| !host.is_pinned && host.inherits.is_none())
            && !self.facts.state.applied_devices.contains_key(&mac)
            && hosts.values().all(|other| other.inherits != Some(mac))
    }

    /// Puts a new MAC address under the policies of the device whose `what` it uses.
    pub(super) fn inherit(&mut self, mac: Mac, from: Mac, what: &str) {
        let principal = self.principal_of(from);
        self.update_host(mac, |host| {
            host.inherits = Some(principal);
            host.claim = None;
            host.url = None;
            host.fault = None;
        });
        self.must_sync = true;
        let message = format!("uses the {what} of {principal}, so it is under the same policy");
        self.log(Event::new(Level::Warning, "inherited", message).with_device(mac));
    }

    /// Before a host is forgotten to make room, so that the next one to use those addresses inherits too.
    pub(super) fn return_inherited_addresses(&mut self, mac: Mac) {
        let host = &self.facts.state.hosts[&mac];
        if let Some(principal) = host.inherits.filter(|principal| self.facts.state.hosts.contains_key(principal)) {
            for address in host.addresses.clone() {
                self.give_address(principal, address);
            }
        }
    }
}
