//! What a gateway learns by snooping on its devices: who is there, their MUD URLs, their leases and their lookups.
//! Nothing here is trusted or acted on, and its memory is bounded.

mod announcement;
mod inform;
mod lookups;
mod names;

use std::collections::HashSet;
use std::net::IpAddr;

pub use announcement::{Announcement, Channel, client_identity};
pub use inform::ask_for_name_service;
use lookups::LookupTracker;
pub use lookups::{Answer, Lookup, resolve};
pub use names::{NameSource, announced_name};
use serde::{Deserialize, Serialize};

use crate::Mac;
use crate::address::{number, to_ip};
pub use crate::model::dhcp::NameService;
use crate::model::dhcp::Reply;
use crate::packet::{IPV6, Packet};

pub const LLDP: u32 = 0x88cc;
/// A host that only shows that it is there is reported once in this many seconds.
const PRESENCE_INTERVAL_SECONDS: u64 = 10;
const MAX_REPORTED_HOSTS: usize = 4096;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Observation {
    /// A host sent a frame, perhaps with an address that it claims to use or is about to use.
    Present(Mac, Option<IpAddr>),
    Announced(Announcement),
    Leased {
        device: Mac,
        address: IpAddr,
        server: IpAddr,
        seconds: u32,
        name_service: NameService,
    },
    Answered(Lookup),
}

#[derive(Default)]
pub struct Listener {
    lookups: LookupTracker,
    reported: HashSet<(Mac, Option<IpAddr>)>,
    period: u64,
}

impl Listener {
    /// Returns what a frame reveals. `is_outgoing` is whether it was leaving the gateway's port: leases and DNS answers
    /// count only in that direction.
    pub fn observe(&mut self, frame: &[u8], is_outgoing: bool, seconds: u64) -> Vec<Observation> {
        let Some(packet) = Packet::parse(frame, frame.len()).filter(|packet| packet.fault.is_none()) else {
            return Vec::new();
        };
        let answers = self.lookups.track(frame, &packet, is_outgoing, seconds).into_iter().map(Observation::Answered);
        let other = if is_outgoing { lease(&packet) } else { self.arrival(frame, &packet, seconds) };
        answers.chain(other).collect()
    }

    fn arrival(&mut self, frame: &[u8], packet: &Packet<'_>, seconds: u64) -> Option<Observation> {
        let sender = Some(packet.source_mac()).filter(|sender| sender.is_individual())?;
        if std::mem::replace(&mut self.period, seconds / PRESENCE_INTERVAL_SECONDS) != self.period
            || self.reported.len() == MAX_REPORTED_HOSTS
        {
            self.reported.clear();
        }
        if let Some(announcement) = Announcement::read(frame, packet) {
            return Some(Observation::Announced(announcement));
        }
        // A solicitation from no address asks whether its target is free.
        let address = match (packet.icmp(IPV6), packet.source()) {
            (Some((135, _)), 0) => packet.body().get(..16).map(number),
            (_, source) => Some(source),
        };
        let address = address.map(to_ip).filter(|address| !address.is_unspecified());
        self.reported.insert((sender, address)).then_some(Observation::Present(sender, address))
    }
}

fn lease(packet: &Packet<'_>) -> Option<Observation> {
    let reply = Reply::acknowledgement(packet).filter(|reply| reply.client().is_individual())?;
    let seconds = reply.option(51, 4).unwrap_or(3600);
    Some(Observation::Leased {
        device: reply.client(),
        address: to_ip(reply.address()),
        server: to_ip(packet.source()),
        seconds,
        name_service: reply.name_service(),
    })
}
