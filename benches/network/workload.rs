//! The devices, their policies and their traffic.

use std::net::{IpAddr, Ipv4Addr};

use limen_lab::dns;
use limen_lab::frames::End;
use limen_network::Mac;
use serde_json::{Value, json};

pub const DEVICES: usize = 50;
pub const FLOWS: usize = 20;
pub const GATEWAY: End = End { mac: 0x0200_0000_0001, ip: IpAddr::V4(Ipv4Addr::new(10, 77, 0, 1)) };
pub const WAN_MAC: u64 = 0x0200_0000_cc01;
pub const CLOUD_MAC: u64 = 0x0200_0000_cc02;
pub const LAN: &str = "10.77.0.0/16";

/// One entry of a device's policy, with another for its replies. Every other one goes by name.
pub struct Flow {
    pub device: End,
    pub server: End,
    pub port: u16,
    pub name: Option<String>,
}

pub fn device(number: usize) -> End {
    End { mac: 0x0201_0000_0000 + number as u64, ip: Ipv4Addr::from_bits(0x0a4d_0100 + number as u32).into() }
}

pub fn mac(number: usize) -> String {
    Mac(device(number).mac).to_string()
}

/// No two addresses are neighbours, so that no rules merge into a range.
pub fn flows(number: usize, count: usize) -> Vec<Flow> {
    let flow = |index: usize| Flow {
        device: device(number),
        server: End { ip: Ipv4Addr::from_bits(0xc612_0001 + 3 * (number * FLOWS + index) as u32).into(), ..GATEWAY },
        port: [443, 5_684, 8_883, 123, 3_478][index % 5],
        name: index.is_multiple_of(2).then(|| format!("service{index}.maker{number}.example")),
    };
    (0..count).map(flow).collect()
}

pub fn home() -> Vec<Flow> {
    (0..DEVICES).flat_map(|number| flows(number, FLOWS)).collect()
}

impl Flow {
    /// A frame of 60 bytes.
    pub fn allowed(&self) -> Vec<u8> {
        self.sent_from(40_000)
    }

    pub fn sent_from(&self, port: u16) -> Vec<u8> {
        self.device.udp(self.server, (port, self.port), &[0; 18])
    }

    /// The server's answer to [`allowed`](Self::allowed), as it comes to the router.
    pub fn answer(&self) -> Vec<u8> {
        End { mac: CLOUD_MAC, ..self.server }.udp(End { mac: WAN_MAC, ..self.device }, (self.port, 40_000), &[0; 18])
    }

    /// To an allowed port of an unknown host, so that Limen must look for a name too.
    pub fn denied(&self) -> Vec<u8> {
        self.device.udp(self.server.at("198.19.255.254"), (40_000, self.port), &[0; 18])
    }

    /// The query and the answer.
    pub fn lookup(&self) -> Option<[Vec<u8>; 2]> {
        let name = self.name.as_ref()?;
        let answer = dns::response(1, name, 60, &[(name, &self.server.ip.to_string())]);
        Some([
            self.device.udp(GATEWAY, (40_000, 53), &dns::query(1, name, dns::A)),
            GATEWAY.udp(self.device, (53, 40_000), &answer),
        ])
    }
}

/// `rate` is a `packet-rate` for every entry; "0" is none.
pub fn mud_file(flows: &[Flow], rate: &str) -> String {
    let list = |name: &str, short: &str, long: &str| {
        let entry = |(index, flow): (usize, &Flow)| {
            let peer = match &flow.name {
                Some(host) => json!({ "protocol": 17, format!("ietf-acldns:{short}-dnsname"): host }),
                None => json!({ "protocol": 17, format!("{long}-ipv4-network"): format!("{}/32", flow.server.ip) }),
            };
            let matches =
                json!({ "ipv4": peer, "udp": { format!("{long}-port"): { "operator": "eq", "port": flow.port } } });
            json!({ "name": format!("{name}{index}"), "matches": matches, "actions": { "forwarding": "accept", "packet-rate": rate } })
        };
        json!({ "name": name, "type": "ipv4-acl-type", "aces": { "ace": flows.iter().enumerate().map(entry).collect::<Value>() } })
    };
    let policy = |name| json!({ "access-lists": { "access-list": [{ "name": name }] } });
    let mud = json!({ "mud-version": 1, "mud-url": "https://example.com/thing", "from-device-policy": policy("out"), "to-device-policy": policy("in") });
    let file = json!({ "ietf-mud:mud": mud, "ietf-access-control-list:acls": { "acl": [list("out", "dst", "destination"), list("in", "src", "source")] } });
    file.to_string()
}
