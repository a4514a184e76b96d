//! The datapath in Rust, on the reference evaluator: no tables, no diagram, no root.
//!
//! It follows `datapath.c` step for step, including what happens when a share is full.
//! It has no interfaces, and every policy in it is enforced: it never just monitors.

mod askers;
pub mod bindings;
mod connections;
pub(crate) mod device;
pub(crate) mod dhcp;
pub mod dns;
mod equivalence;
pub(crate) mod event;
mod fragments;
mod names;
mod owners;
pub(crate) mod routes;
mod seal;
mod tracking;

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::address::IPV4_FIRST;
use crate::layout::{FLAG_OWN_ROUTES, MAX_SERVERS, WORD_FLAGS, tick};
use crate::packet::{IPV6, Packet};
use crate::{Confinement, Direction, Mac, Reason, Verdict};
use askers::Askers;
use device::{Device, Surroundings};
use owners::Owners;

#[derive(Default)]
pub struct Model {
    devices: FxHashMap<Mac, Device>,
    urls: FxHashMap<Mac, Arc<str>>,
    owners: Owners,
    askers: Askers,
    servers: [u32; MAX_SERVERS],
}

impl Model {
    /// Creates a model of devices on one interface, whose DHCP servers are those of the first device's site.
    pub fn new(devices: &[(Mac, Arc<Confinement>)]) -> Self {
        let mut model = Self::default();
        model.install(devices);
        model
    }

    /// Adds devices, or swaps their policies.
    pub fn install(&mut self, devices: &[(Mac, Arc<Confinement>)]) {
        for (mac, confinement) in devices {
            self.owners.install(*mac, confinement.is_exempt);
            match self.devices.get_mut(mac) {
                Some(device) => device.install(confinement.clone()),
                None => drop(self.devices.insert(*mac, Device::new(confinement.clone()))),
            }
            self.urls.remove(mac);
            self.urls.extend(confinement.url.as_deref().map(|url| (*mac, url.into())));
        }
        self.servers = devices.first().map(|(_, first)| first.layers[0].site.dhcp_servers()).unwrap_or_default();
    }

    /// Judges a frame at the hook for one direction. `now` is in nanoseconds, and `length` is the
    /// frame's length on the wire.
    pub fn judge(&mut self, direction: Direction, now: u64, data: &[u8], length: usize) -> Verdict {
        Packet::parse(data, length)
            .map_or(Reason::Skipped.into(), |mut packet| self.judge_packet(direction, now, &mut packet))
    }

    /// Judges a parsed packet. It is left with the headers and flags by which it was judged.
    pub(crate) fn judge_packet(&mut self, direction: Direction, now: u64, packet: &mut Packet<'_>) -> Verdict {
        let from_device = direction == Direction::FromDevice;
        let is_server = |address| self.servers.iter().any(|&ip| ip != 0 && IPV4_FIRST | u128::from(ip) == address);
        if !from_device
            && let Some(reply) = dhcp::Reply::acknowledgement(packet)
            && is_server(packet.source())
        {
            self.owners.learn_lease(&reply, tick(now));
        }
        let mac = if from_device { packet.source_mac() } else { packet.destination_mac() };
        let Some(device) = self.devices.get_mut(&mac) else {
            if !from_device && packet.is_question() {
                self.askers.note(packet, tick(now));
            }
            return Reason::Skipped.into();
        };
        let confinement = &device.confinement;
        let is_unfiltered = confinement.is_unfiltered();
        if let Some(fault) = packet.fault {
            return if is_unfiltered { Reason::Allowed } else { Reason::from(fault) }.into();
        }
        if !is_unfiltered && !device.fragments.place(packet, direction, tick(now)) {
            return Reason::Fragment.into();
        }
        if from_device && !self.owners.admit(packet, &confinement.sources, tick(now)) {
            return Reason::Address.into();
        }
        let may_advertise = from_device && !confinement.routes.as_slice().is_empty();
        if may_advertise
            && matches!(packet.icmp(IPV6), Some((134, _)))
            && routes::offers_only(packet, &confinement.routes)
        {
            packet.words[WORD_FLAGS] |= FLAG_OWN_ROUTES;
        }
        let peer_url = |packet: &Packet<'_>, direction| self.urls.get(&self.owners.peer(packet, direction)?).cloned();
        device.judge(packet, direction, &Surroundings { now, peer_url: &peer_url, askers: &self.askers })
    }
}

fn push_bounded<T>(ring: &mut VecDeque<T>, item: T, bound: usize) {
    if ring.len() == bound {
        ring.pop_front();
    }
    ring.push_back(item);
}
