//! Who is on the network, and which files they name.

use std::time::{Duration, Instant};

use limen_daemon::{Event, Level};
use limen_error::Error;
use limen_network::Mac;
use limen_network::listen::{Announcement, Channel, Observation, client_identity};

use super::Manager;
use crate::leases;
use crate::network::is_link_local;
use crate::room::{self, Room};
use crate::standing::Standing;
use crate::state::{Claim, DAY, Host, Via, now};
use crate::workers::{Report, clipped};

/// Its first, and one for each version of DHCP.
const MAX_IDENTITIES: usize = 3;
/// The type of hardware, in a DHCP client identifier.
const ETHERNET: u8 = 1;
/// For how long after a host was last turned away the network counts as crowded.
const CROWDED_TIME: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct Crowding {
    /// When a host was last forgotten or turned away for want of room, and its port.
    last: Option<(Instant, Option<String>)>,
    logged_at: Option<Instant>,
}

impl Crowding {
    /// A sentence about the flood, if there has been one lately.
    pub fn warning(&self) -> Option<String> {
        let (_, port) = self.last.as_ref().filter(|(time, _)| time.elapsed() < CROWDED_TIME)?;
        let place = port.as_ref().map(|port| format!(" on {port}")).unwrap_or_default();
        Some(format!("more hosts are appearing{place} than there is room for, so some are forgotten or not heard"))
    }
}

/// What a host, or something on its behalf, says of it.
pub struct Introduction {
    pub via: Via,
    pub port: Option<String>,
    pub name: Option<String>,
    pub identity: Option<u64>,
    /// The file that it names, or why its URL cannot be used.
    pub claim: Option<Result<Claim, String>>,
    pub is_settled: bool,
}

impl Introduction {
    pub fn new(via: Via, url: Option<&str>) -> Self {
        let claim = |url: &str| Ok(Claim { url: url.parse().map_err(|error| format!("{error}"))?, via, signer: None });
        Self { via, port: None, name: None, identity: None, claim: url.map(claim), is_settled: false }
    }
}

impl Manager {
    pub(super) fn standing(&self, mac: Mac) -> Option<Standing> {
        Some(self.facts.roster().standing(mac, self.facts.state.hosts.get(&mac)?))
    }

    /// Whether a host has a policy of its own that is enforced, from either owner.
    pub(super) fn is_confined(&self, mac: Mac) -> bool {
        let principal = self.facts.state.hosts.get(&mac).and_then(|host| host.inherits).unwrap_or(mac);
        let applied = self.facts.state.applied_devices.get(&principal);
        self.standing(mac).is_some_and(Standing::is_own_policy)
            || applied.is_some_and(|device| device.layers.iter().any(|layer| !layer.monitor))
    }

    /// A device that is bound by its own MAC address is listed, and its file fetched, before it is ever seen.
    pub(super) fn take_up_bindings(&mut self) {
        let named: Vec<_> = self.facts.setup.bindings.iter().filter_map(|binding| binding.selector.single()).collect();
        for mac in named.into_iter().chain(Vec::from_iter(self.facts.state.hosts.keys().copied())) {
            let is_new = !self.facts.state.hosts.contains_key(&mac);
            self.update_host(mac, |host| host.has_left |= is_new);
        }
    }

    pub(super) fn read_lease_files(&mut self) {
        for lease in self.facts.setup.clone().lease_files.iter().flat_map(|path| leases::read(path, now())) {
            let is_known = self.facts.state.hosts.get(&lease.mac).is_some_and(|host| host.lease == Some(lease.address));
            if !is_known && self.site.is_for_devices(lease.address) {
                let introduction = Introduction::new(Via::Dnsmasq, None);
                self.introduce(lease.mac, Introduction { name: lease.name, identity: lease.identity, ..introduction });
                self.lease_address(lease.mac, lease.address);
            }
        }
    }

    /// Every change to a host goes through here. False if it is new, and there is no room.
    pub(super) fn update_host(&mut self, mac: Mac, change: impl FnOnce(&mut Host)) -> bool {
        let roster = self.facts.roster();
        let old = roster.hosts.get(&mac);
        let new = || Host { is_late: room::is_late(&roster), is_doubtful: roster.is_damaged, ..Host::default() };
        let mut host = old.cloned().unwrap_or_else(new);
        change(&mut host);
        host.is_doubtful &= roster.is_damaged;
        host.interface = self.interface_of(&host).or(host.interface);
        if old.is_none_or(|old| old.seen == 0) && host.first_seen == 0 {
            host.first_seen = host.seen;
        }
        host.bound_at.take_if(|address| !roster.setup.bindings.iter().any(|binding| binding.selector.covers(address)));
        if let Some(binding) = roster.binding(mac, &host) {
            host.bound_at =
                host.bound_at.or(host.addresses.iter().copied().find(|address| binding.selector.covers(address)));
            if binding.selector.single().is_some() {
                host.is_settled = true;
                host.is_pinned = true;
                host.inherits = None;
            }
            if binding.claim.is_some() || binding.policy.is_some() {
                host.claim.clone_from(&binding.claim);
                host.fault = None;
                host.url.take_if(|_| binding.policy.is_some());
            }
        }
        host.authority = host.authority.take().or_else(|| Some(host.claim.as_ref()?.url.authority()));

        let has_own_policy = roster.standing(mac, &host).is_own_policy();
        if old.is_some_and(|old| old.seen / DAY == host.seen / DAY && Host { seen: host.seen, ..old.clone() } == host) {
            // Being seen again is worth only one write a day to a router's flash.
            if let Some(known) = self.facts.state.hosts.get_mut_unsaved(&mac) {
                known.seen = host.seen;
            }
            return true;
        } else if old.is_none() && !self.make_room(mac, &host) {
            return false;
        }
        self.facts.state.hosts.insert(mac, host);
        self.must_sync |= has_own_policy;
        self.is_stale = true;
        true
    }

    fn make_room(&mut self, mac: Mac, newcomer: &Host) -> bool {
        let roster = self.facts.roster();
        let Room::After(displaced) = room::find(&roster, mac, newcomer) else {
            if newcomer.is_settled && roster.standing(mac, newcomer) != Standing::Free {
                let cause = format!("there are {} devices, so new ones get no policy", roster.hosts.len());
                self.runtime.record("room", &Err(Error::machine(cause).remedy("forget some, or raise max-devices")));
            }
            self.note_crowding(newcomer.port.clone(), 1);
            return false;
        };
        if let Some(first) = displaced.first() {
            self.note_crowding(roster.hosts[first].port.clone(), displaced.len() as u64);
        }
        for other in displaced {
            if self.facts.state.hosts[&other].is_settled && self.is_confined(other) {
                self.log(Event::new(Level::Warning, "forgotten", "is forgotten, to make room").with_device(other));
            }
            self.return_inherited_addresses(other);
            self.remove_host(other);
        }
        self.runtime.record("room", &Ok(()));
        true
    }

    fn note_crowding(&mut self, port: Option<String>, count: u64) {
        self.counts.crowded_out += count;
        self.crowding.last = Some((Instant::now(), port));
        if self.crowding.logged_at.is_none_or(|time| time.elapsed() >= CROWDED_TIME) {
            self.crowding.logged_at = Some(Instant::now());
            self.log(Event::new(Level::Warning, "flood", self.crowding.warning().unwrap_or_default()));
        }
    }

    pub(super) fn remove_host(&mut self, mac: Mac) {
        self.facts.state.hosts.remove(&mac);
        self.clear_records(mac);
        self.drops.remove(&mac);
        self.conflicts.remove(&mac);
        self.logged.remove(&mac);
        self.fetches.ordered_by.remove(&mac);
        self.is_stale = true;
    }

    /// Leaves nothing of what was learned of a host, or decided for it.
    pub(super) fn clear_records(&mut self, mac: Mac) {
        self.facts.state.clear_records(mac);
        self.stop_following(mac);
        self.activity.remove(&mac);
        self.makers.remove(&mac);
    }

    /// By its port, or else by its addresses.
    fn interface_of(&self, host: &Host) -> Option<String> {
        let network = &self.facts.network;
        let is_on = |name: &&String| match &host.port {
            Some(port) => network.ports(name).iter().any(|link| link.name == *port),
            None => (network.addresses(name).into_iter().flatten())
                .any(|own| host.addresses.iter().any(|address| !is_link_local(*address) && own.contains(address))),
        };
        self.facts.setup.interfaces.iter().find(is_on).cloned()
    }

    /// The name of a port, if it is one that the daemon manages.
    pub(super) fn managed_port(&self, index: u32) -> Option<String> {
        let network = &self.facts.network;
        let port = network.topology.with_index(index).filter(|_| self.is_listening())?;
        let mut managed = self.facts.setup.interfaces.iter().filter_map(|name| network.link(name).ok());
        managed.any(|link| link.index == index || Some(link.index) == port.master).then(|| port.name.clone())
    }

    pub(super) fn overhear(&mut self, report: Report) {
        let (Report::Observed { port: index, .. }
        | Report::Confirmed { port: index, .. }
        | Report::Dropped { port: index, .. }) = report;
        match (report, self.managed_port(index)) {
            (Report::Observed { observation: Observation::Answered(lookup), .. }, _) => self.lookups.push(lookup),
            (
                Report::Observed {
                    observation: Observation::Leased { device, address, server, seconds, name_service },
                    ..
                },
                port,
            ) => {
                self.note_leased_name_service(index, server, &name_service, seconds);
                if port.is_some() && self.site.is_dhcp_server(server) && device.is_individual() {
                    self.update_host(device, |host| {
                        host.port = host.port.take().or(port);
                        host.is_settled = true;
                    });
                    self.lease_address(device, address);
                }
            }
            (_, None) => {}
            (Report::Observed { observation: Observation::Present(mac, address), .. }, port) => {
                self.saw(mac, port, address)
            }
            (Report::Observed { observation: Observation::Announced(announcement), .. }, port) => {
                self.announced(announcement, port, false);
            }
            // Otherwise it was heard the first time, and may have been forgotten on purpose since.
            (Report::Confirmed { announcement, .. }, port) if self.crowding.warning().is_some() => {
                self.announced(announcement, port, true);
            }
            (Report::Confirmed { .. }, _) => {}
            (Report::Dropped { count, .. }, port) => self.note_crowding(port, count),
        }
    }

    fn announced(&mut self, announcement: Announcement, port: Option<String>, is_settled: bool) {
        let Announcement { device, sender, channel, url, name, identity, is_leaving } = announcement;
        // A confined device is no relay, and may not speak for another.
        if !device.is_individual() || (sender != device && self.reconciler.holds(sender)) {
            return;
        }
        let via = match channel {
            Channel::Dhcp => Via::Dhcp,
            Channel::Dhcpv6 => Via::Dhcpv6,
            Channel::Lldp => Via::Lldp,
        };
        let is_settled = is_settled || channel == Channel::Lldp;
        self.introduce(
            device,
            Introduction { port, name, identity, is_settled, ..Introduction::new(via, url.as_deref()) },
        );
        if is_leaving {
            self.leave(device);
        }
    }

    /// The confined device whose DHCP identity this is.
    fn owner_of_identity(&self, identity: u64, other_than: Mac) -> Option<Mac> {
        let mut hosts = self.facts.state.hosts.iter();
        let owner = hosts
            .find(|&(&mac, host)| mac != other_than && host.identities.contains(&identity) && self.is_confined(mac));
        owner.map(|(&mac, _)| mac)
    }

    /// What a certificate or the administrator has said, the device cannot unsay. False if there is no room for it.
    pub(super) fn introduce(&mut self, mac: Mac, introduction: Introduction) -> bool {
        let Introduction { via, port, name, identity, claim, is_settled } = introduction;
        let before = self.facts.state.hosts.get(&mac).cloned().unwrap_or_default();
        let is_from_administrator = via >= Via::Certificate;
        let identity = identity.filter(|identity| !before.identities.contains(identity));
        let principal = identity
            .filter(|_| before.lease.is_none() && self.may_inherit(mac))
            .and_then(|identity| self.owner_of_identity(identity, mac));
        let is_heard = is_from_administrator
            || (principal.or(before.inherits).is_none()
                && before.claim.as_ref().is_none_or(|old| old.via < Via::Certificate));
        let has_room = self.update_host(mac, |host| {
            host.seen = now();
            host.has_left = false;
            host.port = host.port.take().or(port);
            host.is_settled |= is_settled || is_from_administrator;
            // Until it gives another, a client's identity is its MAC address (RFC 2131, section 4.2).
            if host.identities.is_empty() && identity.is_none() && via == Via::Dhcp {
                host.identities.extend(client_identity(&[&[ETHERNET], &mac.bytes()[..]].concat()));
            }
            host.identities.extend(identity);
            // The first stays, so that a device cannot make its own identity be forgotten.
            if host.identities.len() > MAX_IDENTITIES {
                host.identities.remove(1);
            }
            if is_from_administrator {
                host.is_pinned = true;
                host.inherits = None;
            }
            match claim.filter(|_| is_heard) {
                Some(Ok(claim))
                    if !is_from_administrator && host.claim.as_ref().is_some_and(|old| old.url == claim.url) =>
                {
                    host.fault = None;
                }
                Some(Ok(claim)) => {
                    // A file in force was not checked against this signer.
                    host.url.take_if(|url| {
                        *url == claim.url && claim.signer.is_some() && before.claim.as_ref() != Some(&claim)
                    });
                    host.claim = Some(claim);
                    host.fault = None;
                }
                Some(Err(fault)) => host.fault = Some(clipped(&fault)),
                None => {}
            }
        });
        if !has_room {
            return false;
        }
        if let Some(principal) = principal {
            self.inherit(mac, principal, "DHCP identity");
        }
        if let Some(name) = name.as_deref().map(clipped).filter(|name| self.facts.state.names.get(&mac) != Some(name)) {
            self.facts.state.names.insert(mac, name);
        }
        let after = &self.facts.state.hosts[&mac];
        let event = match (&after.fault, &after.claim) {
            _ if (&after.fault, &after.claim) == (&before.fault, &before.claim) => return true,
            (Some(fault), _) => Event::new(Level::Warning, "bad-url", fault),
            (None, Some(claim)) => {
                Event::new(Level::Info, "announced", format!("names its file by {}", claim.via.name()))
                    .with_url(Some(&claim.url))
            }
            (None, None) => return true,
        };
        self.log(event.with_device(mac));
        true
    }

    /// It keeps its policy, or saying goodbye would be a way out.
    pub(super) fn leave(&mut self, mac: Mac) {
        if self.facts.state.hosts.get(&mac).is_some_and(|host| !host.has_left) {
            self.update_host(mac, |host| {
                host.has_left = true;
                host.lease = None;
            });
            self.log(Event::new(Level::Info, "left", "has left").with_device(mac));
        }
    }
}
