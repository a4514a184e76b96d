//! The ports that a device announces to the whole LAN.

use crate::address::number;
use crate::model::dns::{SRV, multicast_records};
use crate::packet::{Packet, UDP};

const SSDP: u16 = 1900;
const MDNS: u16 = 5353;
/// SSDP, WS-Discovery, mDNS and LLMNR.
pub const DISCOVERY_PORTS: [u16; 4] = [SSDP, 3702, MDNS, 5355];

pub fn advertised_ports(packet: &Packet<'_>) -> Vec<u16> {
    match packet.ports(UDP) {
        Some((MDNS, _)) => {
            let services = multicast_records(packet.datagram()).into_iter().filter(|record| record.kind == SRV);
            services.filter_map(|record| Some(number(record.data.get(4..6)?) as u16)).collect()
        }
        Some((SSDP, _) | (_, SSDP)) => Vec::from_iter(location_port(&String::from_utf8_lossy(packet.datagram()))),
        _ => Vec::new(),
    }
}

/// The port in an SSDP message's `LOCATION` header.
fn location_port(message: &str) -> Option<u16> {
    let mut headers = message.lines().filter_map(|line| line.split_once(':'));
    let (_, url) = headers.find(|(name, _)| name.eq_ignore_ascii_case("location"))?;
    let authority = url.trim().strip_prefix("http://")?.split('/').next()?;
    authority.rsplit(']').next()?.split_once(':').map_or(Some(80), |(_, port)| port.parse().ok())
}
