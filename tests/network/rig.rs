//! Runs frames through the reference model and the real programs at once, and holds them to one answer.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::sync::Arc;

use limen_datapath::Detached;
use limen_lab::dns;
use limen_lab::frames::End;
use limen_network::model::Model;
use limen_network::{Confinement, Direction, Layer, Mac, Reason, Site, Verdict};
use limen_policy::Source;

use crate::support::{SECOND, have_root};

const fn end(mac: u64, [a, b, c, d]: [u8; 4]) -> End {
    End { mac, ip: IpAddr::V4(Ipv4Addr::new(a, b, c, d)) }
}

const fn end6(mac: u64, address: u128) -> End {
    End { mac, ip: IpAddr::V6(Ipv6Addr::from_bits(address)) }
}

pub const DEVICE: End = end(0x0200_0000_000a, [192, 168, 1, 10]);
pub const OTHER: End = end(0x0200_0000_000b, [192, 168, 1, 11]);
pub const LAPTOP: End = end(0x0200_0000_0064, [192, 168, 1, 100]);
pub const GATEWAY: End = end(0x0200_0000_0001, [192, 168, 1, 1]);
pub const CLOUD: End = end(GATEWAY.mac, [203, 0, 113, 10]);
pub const EVERYONE: End = end(0xffff_ffff_ffff, [255; 4]);
pub const DEVICE6: End = end6(DEVICE.mac, 0xfd00 << 112 | 0x10);
pub const GATEWAY6: End = end6(GATEWAY.mac, 0xfd00 << 112 | 1);
pub const CLOUD6: End = end6(GATEWAY.mac, 0x2001_0db8 << 96 | 0x10);

pub fn site() -> Site {
    Site {
        lan: vec!["192.168.1.0/24".parse().unwrap(), "fd00::/64".parse().unwrap()],
        gateways: vec![GATEWAY.ip, GATEWAY6.ip, "fe80::1".parse().unwrap()],
        controllers: [("https://example.com/hub".into(), vec!["192.168.1.100/32".parse().unwrap()])].into(),
        ..Site::default()
    }
}

/// A whole file in either format, or else rules under `default drop`.
pub fn layer(text: &str) -> Layer {
    let is_whole = text.starts_with('{') || text.starts_with("policy");
    let source = Arc::new(Source::new(
        "test",
        &if is_whole { text.into() } else { format!("policy network\ndefault drop\n{text}") },
    ));
    let (policy, _) = limen_network::read(&source).unwrap_or_else(|error| panic!("{}", error.render(&source)));
    Layer::new(source, policy, site())
}

pub fn confine(layers: Vec<Layer>) -> Arc<Confinement> {
    Arc::new(Confinement::new(layers).unwrap())
}

pub struct Rig {
    devices: Vec<(Mac, Arc<Confinement>)>,
    model: Model,
    kernel: Option<Detached>,
    pub now: u64,
    frames: u16,
}

impl Rig {
    pub fn new(policy: &str) -> Self {
        Self::with(vec![(DEVICE, vec![layer(policy)])])
    }

    pub fn with(devices: Vec<(End, Vec<Layer>)>) -> Self {
        let devices: Vec<_> = devices.into_iter().map(|(end, layers)| (Mac(end.mac), confine(layers))).collect();
        let kernel = have_root().then(|| Detached::new(&devices).unwrap_or_else(|error| panic!("{error}")));
        Self { model: Model::new(&devices), kernel, devices, now: 1_000 * SECOND, frames: 0 }
    }

    /// Gives a device other policies.
    pub fn swap(&mut self, end: End, layers: Vec<Layer>) {
        let swapped = [(Mac(end.mac), confine(layers))];
        self.model.install(&swapped);
        if let Some(kernel) = &mut self.kernel {
            kernel.install(&swapped).unwrap();
        }
        self.devices.retain(|device| device.0 != swapped[0].0);
        self.devices.extend(swapped);
    }

    /// At one hook. Frames from devices take turns between XDP and tc.
    #[track_caller]
    pub fn judge(&mut self, direction: Direction, frame: &[u8]) -> Verdict {
        let verdict = self.model.judge(direction, self.now, frame, frame.len());
        if let Some(kernel) = &mut self.kernel {
            kernel.use_xdp(self.frames % 2 == 1);
            let policies = || {
                self.devices
                    .iter()
                    .flat_map(|device| &device.1.layers)
                    .map(|layer| layer.policy.to_string())
                    .collect::<String>()
            };
            assert_eq!(
                kernel.judge(direction, self.now, frame, frame.len()).unwrap(),
                verdict,
                "{direction:?} {frame:02x?}\n{}",
                policies()
            );
        }
        self.frames = self.frames.wrapping_add(u16::from(direction == Direction::FromDevice));
        verdict
    }

    /// As through a bridge: in at one port, and out at another. Gives `skip`, or the verdict and
    /// who decided, as in `allow cloud`, `drop default` and `limit cloud`.
    #[track_caller]
    pub fn send(&mut self, frame: &[u8]) -> String {
        let mut said = "skip".to_owned();
        for (direction, at) in [(Direction::FromDevice, 6), (Direction::ToDevice, 0)] {
            let verdict = self.judge(direction, frame);
            let Some((_, confinement)) = self.devices.iter().find(|device| device.0 == Mac::from_bytes(&frame[at..]))
            else {
                continue;
            };
            let word = match verdict.reason {
                Reason::Allowed => "allow",
                Reason::Limit => "limit",
                Reason::Unreadable => "unreadable",
                _ => "drop",
            };
            said = format!("{word} {}", confinement.decider(verdict).unwrap_or("default"));
            if verdict.reason.drops() {
                break;
            }
        }
        said
    }

    #[track_caller]
    pub fn expect(&mut self, cases: &[(Vec<u8>, &str)]) {
        for (index, (frame, expected)) in cases.iter().enumerate() {
            assert_eq!(self.send(frame), *expected, "case {index}");
        }
    }

    /// The device asks a server, which answers with these records.
    pub fn ask(&mut self, device: End, server: End, question: &str, records: &[(&str, &str)]) {
        let id = self.frames;
        self.send(&device.udp(server, (40_000, 53), &dns::query(id, question, dns::A)));
        self.send(&server.udp(device, (53, 40_000), &dns::response(id, question, 7, records)));
    }

    pub fn look_up(&mut self, name: &str, address: &str) {
        self.ask(DEVICE, GATEWAY, name, &[(name, address)]);
    }
}
