//! The datapath in Rust, on the reference evaluator: no tables, no diagram, no root.
//!
//! It follows `datapath/datapath.c` step for step, including what happens when a share is full.
//! It has no interfaces, and every policy in it is enforced: it never just monitors.

pub mod bindings;
pub(crate) mod device;
pub(crate) mod dhcp;
pub(crate) mod dns;
mod equivalence;
pub(crate) mod event;
mod owners;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::address::IPV4_FIRST;
use crate::layout::{MAX_SERVERS, tick};
use crate::packet::Packet;
use crate::{Confinement, Direction, Mac, Reason, Verdict};
use device::Device;
use owners::Owners;

pub struct Model {
    devices: FxHashMap<Mac, Device>,
    urls: FxHashMap<Mac, Arc<str>>,
    owners: Owners,
    servers: [u32; MAX_SERVERS],
}

impl Model {
    /// Creates a model of devices on one interface, whose DHCP servers are those of the first device's site.
    pub fn new(devices: &[(Mac, Arc<Confinement>)]) -> Self {
        let mut owners = Owners::default();
        for (mac, _) in devices {
            owners.add_device(*mac);
        }
        Self {
            devices: devices.iter().map(|(mac, confinement)| (*mac, Device::new(confinement.clone()))).collect(),
            urls: devices
                .iter()
                .filter_map(|(mac, confinement)| Some((*mac, confinement.url.as_deref()?.into())))
                .collect(),
            owners,
            servers: devices.first().map(|(_, first)| first.layers[0].site.dhcp_servers()).unwrap_or_default(),
        }
    }

    /// Judges a frame at the hook for one direction. `now` is in nanoseconds, and `length` is the
    /// frame's length on the wire.
    pub fn judge(&mut self, direction: Direction, now: u64, data: &[u8], length: usize) -> Verdict {
        Packet::parse(data, length)
            .map_or(Reason::Skipped.into(), |mut packet| self.judge_packet(direction, now, &mut packet))
    }

    /// Judges a parsed packet. A later fragment is left with the headers by which it was judged.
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
        let Some(device) = self.devices.get_mut(&mac) else { return Reason::Skipped.into() };
        if let Some(fault) = packet.fault {
            Reason::from(fault).into()
        } else if !device.place_fragment(packet, direction, tick(now)) {
            Reason::Fragment.into()
        } else if from_device && !self.owners.admit(packet, &device.confinement.sources, tick(now)) {
            Reason::Address.into()
        } else if from_device && device.is_unlisted_query(packet) {
            Reason::Query.into()
        } else {
            let peer_url =
                |packet: &Packet<'_>, direction| self.urls.get(&self.owners.peer(packet, direction)?).cloned();
            device.judge(packet, direction, now, &peer_url)
        }
    }
}
