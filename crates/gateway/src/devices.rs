//! Who is on the network, at which addresses, and which files they name.

use std::net::IpAddr;

use limen_network::listen::{Announcement, Channel, Heard};
use limen_network::{BackendKind, Mac, layout};

use super::settings::Selector;
use super::setup::Bound;
use super::state::{Claim, Device, Via};
use super::{Manager, Standing, now};
use crate::Error;
use crate::log::{Entry, Level};

const MAX_TEXT_CHARS: usize = 200;

pub fn clipped(text: &str) -> String {
    text.chars().take(MAX_TEXT_CHARS).collect()
}

impl Manager {
    /// The first that matches.
    pub(super) fn binding(&self, mac: Mac, device: &Device) -> Option<&Bound> {
        let addresses = device.bound_at.as_ref().map_or(&device.addresses[..], std::slice::from_ref);
        self.setup.bindings.iter().find(|bound| bound.selector.matches(mac, addresses))
    }

    pub(super) fn standing(&self, mac: Mac, device: &Device) -> Standing {
        match self.binding(mac, device) {
            _ if device.is_quarantined => Standing::Quarantined,
            bound if device.url.is_some() || bound.is_some_and(|bound| bound.policy.is_some()) => Standing::Confined,
            _ if device.claim.is_some() || device.fault.is_some() => Standing::Waiting,
            bound if self.setup.unknown.is_some() || bound.is_some_and(|bound| bound.rules.is_some()) => {
                Standing::Unknown
            }
            _ => Standing::Free,
        }
    }

    /// A device that is bound by its own MAC address is confined before it is ever seen.
    pub(super) fn take_up_bindings(&mut self) {
        for bound in &self.setup.bindings {
            if let Selector::Macs(mac, last) = bound.selector
                && mac == last
            {
                self.state.devices.entry(mac).or_insert(Device { has_left: true, ..Device::default() });
            }
        }
        for mac in Vec::from_iter(self.state.devices.keys().copied()) {
            self.alter(mac, |_| ());
            self.stale.insert(mac, true);
        }
    }

    /// Every change to a device goes through here. False if it is new, and there is no room.
    pub(super) fn alter(&mut self, mac: Mac, change: impl FnOnce(&mut Device)) -> bool {
        let old = self.state.devices.get(&mac).cloned();
        if old.is_none() && !self.make_room() {
            return false;
        }
        let mut device = old.clone().unwrap_or_default();
        change(&mut device);
        device.bound_at.take_if(|address| !self.setup.bindings.iter().any(|bound| bound.selector.covers(address)));
        if let Some(bound) = self.binding(mac, &device) {
            device.bound_at =
                device.bound_at.or(device.addresses.iter().copied().find(|address| bound.selector.covers(address)));
            device.is_settled |= bound.selector == Selector::Macs(mac, mac);
            if bound.claim.is_some() || bound.policy.is_some() {
                (device.claim, device.fault) = (bound.claim.clone(), None);
                device.url.take_if(|_| bound.policy.is_some());
            }
        }
        device.authority = device.authority.take().or_else(|| Some(device.claim.as_ref()?.url.authority()));
        let policy = |device: &Device| (self.standing(mac, device), device.url.clone(), device.bound_at);
        let (before, after) = (old.as_ref().map(policy), policy(&device));
        if after.0 != Standing::Free || before.as_ref().is_some_and(|before| before.0 != Standing::Free) {
            let has_moved = old.as_ref().is_some_and(|old| old.addresses != device.addresses);
            if before.as_ref() != Some(&after) || (has_moved && self.backend.kind != BackendKind::Bpf) {
                *self.stale.entry(mac).or_default() |= before.as_ref() != Some(&after);
            }
            // Being seen again is not worth a write to a router's flash.
            self.is_saved &= old.is_some_and(|old| Device { seen: device.seen, ..old } == device);
        }
        self.state.devices.insert(mac, device);
        true
    }

    /// Forgets the hosts that have been silent the longest, of those that lose nothing by it.
    fn make_room(&mut self) -> bool {
        let most = self.setup.settings.max_devices as usize;
        if self.state.devices.len() >= most {
            let is_spare = |mac, device: &Device| {
                !device.is_settled
                    || (self.binding(mac, device).is_none()
                        && matches!(self.standing(mac, device), Standing::Unknown | Standing::Free))
            };
            let spare = self.state.devices.iter().filter(|(mac, device)| is_spare(**mac, device));
            let mut spare: Vec<_> = spare.map(|(mac, device)| (device.is_settled, device.seen, *mac)).collect();
            spare.sort_unstable();
            let settled_only = spare.first().is_some_and(|first| first.0);
            spare.retain(|host| host.0 == settled_only);
            spare.truncate(if settled_only { 1 } else { most.div_ceil(16) });
            self.counts.crowded_out += spare.len().max(1) as u64;
            spare.into_iter().for_each(|(.., mac)| self.forget(mac));
        }
        let has_room = self.state.devices.len() < most;
        let full = || {
            Error::Machine(format!(
                "there are {most} devices, so new ones are not confined: forget some, or raise max-devices"
            ))
        };
        self.note("room", if has_room { Ok(()) } else { Err(full()) });
        has_room
    }

    pub(super) fn forget(&mut self, mac: Mac) {
        self.state.devices.remove(&mac);
        self.drops.remove(&mac);
        self.refusals.remove(&mac);
        self.stale.remove(&mac);
        self.stale.extend(self.backend.holds(mac).then_some((mac, false)));
        self.is_saved = false;
    }

    pub(super) fn hear(&mut self, heard: Heard) {
        match heard {
            Heard::Present(mac, address) if mac.is_individual() => {
                self.alter(mac, |device| (device.seen, device.has_left, device.is_settled) = (now(), false, true));
                // It is heard before any guard has judged it, so it gets only an address that nobody has.
                let is_free =
                    |address: &IpAddr| self.state.devices.values().all(|other| !other.addresses.contains(address));
                address.filter(is_free).into_iter().for_each(|address| self.locate(mac, address, false));
            }
            Heard::Announced(announcement) => self.announced(announcement),
            Heard::Leased { device, address, server, .. } if self.site.is_dhcp_server(server) => {
                self.locate(device, address, true)
            }
            Heard::Answered(lookup) => self.lookups.push(lookup),
            _ => {}
        }
    }

    fn announced(&mut self, Announcement { device, sender, channel, url, name, is_leaving }: Announcement) {
        // A confined device is no relay, and may not speak for another.
        if sender != device && self.backend.holds(sender) {
            return;
        }
        let via = [Via::Dhcp, Via::Dhcpv6, Via::Lldp][channel as usize];
        self.introduce(device, name, url.map(|url| Ok(Claim { url: url.parse()?, via, signer: None })), via);
        if is_leaving {
            self.leave(device);
        } else if channel == Channel::Lldp {
            self.alter(device, |device| device.is_settled = true);
        }
    }

    /// What a certificate or the administrator has said, the device cannot unsay.
    pub(super) fn introduce(
        &mut self,
        mac: Mac,
        name: Option<String>,
        claim: Option<Result<Claim, limen_trust::Error>>,
        via: Via,
    ) -> bool {
        let said =
            |manager: &Self| manager.state.devices.get(&mac).map(|device| (device.claim.clone(), device.fault.clone()));
        let before = said(self).unwrap_or_default();
        let is_heard = via >= Via::Certificate || before.0.as_ref().is_none_or(|old| old.via < Via::Certificate);
        let has_room = self.alter(mac, |device| {
            (device.seen, device.has_left) = (now(), false);
            device.name = name.as_deref().map(clipped).or(device.name.take());
            match claim.filter(|_| is_heard) {
                Some(Ok(claim))
                    if via < Via::Certificate && device.claim.as_ref().is_some_and(|old| old.url == claim.url) =>
                {
                    device.fault = None
                }
                Some(Ok(claim)) => {
                    // A file in force was not checked against this signer.
                    device.url.take_if(|url| {
                        *url == claim.url && claim.signer.is_some() && before.0.as_ref() != Some(&claim)
                    });
                    (device.claim, device.fault) = (Some(claim), None);
                }
                Some(Err(fault)) => device.fault = Some(clipped(&fault.to_string())),
                None => {}
            }
        });
        match said(self).filter(|after| *after != before) {
            Some((_, Some(fault))) => self.log.add(Entry::new(Level::Warning, "bad-url", fault).of(mac)),
            Some((Some(claim), _)) => {
                let message = format!("names its file by {}", claim.via.name());
                self.log.add(Entry::new(Level::Info, "announced", message).of(mac).about(Some(claim.url)));
            }
            _ => {}
        }
        has_room
    }

    /// It keeps its policy, or saying goodbye would be a way out.
    pub(super) fn leave(&mut self, mac: Mac) {
        if self.state.devices.get(&mac).is_some_and(|device| !device.has_left) {
            self.alter(mac, |device| (device.has_left, device.lease) = (true, None));
            self.log.add(Entry::new(Level::Info, "left", "has left").of(mac));
        }
    }

    /// A lease takes an address from whoever had it. The neighbour table does not take one that is leased.
    pub(super) fn locate(&mut self, mac: Mac, address: IpAddr, is_leased: bool) {
        let is_known = |device: &Device| device.addresses.contains(&address) && !is_leased;
        if self.state.devices.get(&mac).is_some_and(is_known) || !self.lan.site.is_for_devices(address) {
            return;
        }
        let holder =
            self.state.devices.iter().find(|(other, device)| **other != mac && device.addresses.contains(&address));
        match holder.map(|(other, device)| (*other, device.lease == Some(address))) {
            Some((_, true)) if !is_leased => return,
            Some((other, _)) => {
                self.alter(other, |device| {
                    device.addresses.retain(|own| *own != address);
                    device.lease.take_if(|own| *own == address);
                });
            }
            None => {}
        }
        self.alter(mac, |device| {
            device.lease = is_leased.then_some(address).or(device.lease);
            device.addresses.extend((!device.addresses.contains(&address)).then_some(address));
            if device.addresses.len() > layout::MAX_ADDRESSES {
                device.addresses.remove(usize::from(device.lease == Some(device.addresses[0])));
            }
            (device.seen, device.has_left, device.is_settled) = (now(), false, true);
        });
    }

    pub(super) fn follow_neighbours(&mut self) -> Result<(), Error> {
        // Of a host with more addresses than are kept, always the same ones are.
        let mut neighbours = self.lan.neighbours()?;
        neighbours.sort_unstable_by_key(|&(address, mac)| (mac, address));
        for of_one in neighbours.chunk_by(|first, second| first.1 == second.1) {
            of_one.iter().take(layout::MAX_ADDRESSES - 1).for_each(|&(address, mac)| self.locate(mac, address, false));
        }
        Ok(())
    }
}
