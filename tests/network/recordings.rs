//! Judges learned policies on recordings that they were not learned from. `scripts/bench learning` prints the figures.
//!
//! Flows are read here from the frames, and verdicts come from `limen test`, so nothing of the learner's is trusted.

use std::collections::{BTreeMap, BTreeSet};
use std::net::{IpAddr, Ipv4Addr};
use std::path::Path;

use limen_capture::{Capture, Writer, link};
use limen_lab::dns;
use limen_lab::frames::{ACK, End, RESET, SYN};
use limen_network::Mac;
use serde_json::Value;

use crate::harness::*;

const EVERYDAY: [(&str, &str); 3] = [
    ("dlink-cam", "b0:c5:54:43:54:83"),
    ("tplink-plug", "50:c7:bf:ed:0a:54"),
    ("smartthings-hub", "68:3a:48:13:27:04"),
];

pub struct Device {
    pub name: String,
    mac: String,
    /// The first three bytes of the LAN's addresses.
    subnet: &'static str,
    pub recordings: Vec<String>,
}

/// The devices that were set up twenty times, and those that were recorded three times in everyday use.
pub fn devices(corpus: &Path) -> (Vec<Device>, Vec<Device>) {
    let captures = |folder: &Path| {
        let mut paths: Vec<_> = files_under(folder).iter().map(|path| path.display().to_string()).collect();
        paths.retain(|path| path.ends_with(".pcap"));
        // Set-ups go by the letter, and then the number.
        paths.sort_by_key(|path| {
            let mut parts = path.rsplit('-').skip(1);
            let number = parts.next().and_then(|number| number.parse::<u32>().ok());
            (number.and(parts.next()).map(String::from), number, path.clone())
        });
        paths
    };
    let mut folders: Vec<_> =
        corpus.join("iot-sentinel").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    folders.sort();
    let set_up = folders.iter().map(|folder| Device {
        name: folder.file_name().unwrap().display().to_string(),
        mac: std::fs::read_to_string(folder.join("_iotdevice-mac.txt")).unwrap().trim().into(),
        subnet: "10.10.10",
        recordings: captures(folder),
    });
    let everyday = EVERYDAY.map(|(name, mac)| Device {
        name: name.into(),
        mac: mac.into(),
        subnet: "192.168.1",
        recordings: captures(&corpus.join("smart-home").join(name)),
    });
    (set_up.collect(), everyday.into())
}

/// A conversation, by its protocol, its peer, the peer's port and the device's.
type Key = (u32, Option<IpAddr>, u16, u16);

pub struct Flow {
    key: Key,
    frames: Vec<usize>,
    is_from_device: bool,
    /// Its first frame is one that opens a flow, and not a stray or an error.
    opens: bool,
    is_answered: bool,
}

impl Flow {
    /// The device opened it, or was asked and answered.
    fn is_meant(&self) -> bool {
        self.opens && (self.is_from_device || self.is_answered)
    }

    /// The device opened it to the internet, for something else than DNS and NTP.
    pub fn leaves(&self) -> bool {
        let is_public = match self.key.1 {
            Some(IpAddr::V4(ip)) => {
                !(ip.is_private()
                    || ip.is_link_local()
                    || ip.is_multicast()
                    || ip.is_broadcast()
                    || ip.is_unspecified())
            }
            Some(IpAddr::V6(ip)) => ip.segments()[0] >> 13 == 1,
            None => false,
        };
        self.opens && self.is_from_device && is_public && !matches!(self.key.2, 53 | 123)
    }
}

fn frames(path: &str) -> Vec<Vec<u8>> {
    let mut frames = Vec::new();
    let keep = |frame: &limen_capture::Frame<'_>| {
        frames.push(frame.data.to_vec());
        Ok::<_, limen_capture::Error>(())
    };
    Capture::open(path.as_ref()).unwrap().read(&|_| (), keep).unwrap();
    frames
}

/// What a policy does to a recording.
pub struct Replayed {
    verdicts: Vec<Value>,
    pub flows: Vec<Flow>,
}

impl Replayed {
    fn is_dropped(&self, frame: usize) -> bool {
        self.verdicts[frame]["verdict"] == "drop"
    }

    /// The device sent it from an address that is not of the LAN, as it does while it is its own access point.
    fn is_foreign(&self, frame: usize) -> bool {
        self.verdicts[frame]["rule"] == "builtin.address"
    }

    /// The flows that were meant and lose a frame: those at the device's own address, and those at another.
    pub fn lost(&self) -> [Vec<Key>; 2] {
        let lost =
            self.flows.iter().filter(|flow| flow.is_meant() && flow.frames.iter().any(|&at| self.is_dropped(at)));
        let (foreign, own): (Vec<_>, Vec<_>) = lost.partition(|flow| flow.frames.iter().any(|&at| self.is_foreign(at)));
        [own, foreign].map(|flows| flows.into_iter().map(|flow| flow.key).collect())
    }

    /// The share of the device's frames that are dropped.
    pub fn loss(&self) -> f64 {
        let judged = self.verdicts.iter().filter(|verdict| verdict["verdict"] != "skip").count();
        frames_with("drop", &self.verdicts).len() as f64 / judged as f64
    }

    pub fn stops(&self, flow: &Flow) -> bool {
        self.is_dropped(flow.frames[0])
    }
}

/// What gets through of traffic that no device should send.
#[derive(Debug, Default)]
pub struct Attacks {
    /// The most hosts of 1,000 that a scan reaches, on any one port.
    pub scanned: usize,
    pub telnet: usize,
    pub tunnelled: usize,
    pub floods: usize,
    /// The most that a flood under an open-ended rule gets through, as a multiple of that rule's rate.
    pub flooded: f64,
}

impl Device {
    pub fn maker(&self) -> String {
        self.name.to_lowercase().replace('-', "")[..4].into()
    }

    fn run(&self, arguments: &[&str]) -> Run {
        let (gateway, lan) = (format!("{}.1", self.subnet), format!("{}.0/24", self.subnet));
        limen(&[arguments, &["--device", &self.mac, "--gateway", &gateway, "--lan", &lan]].concat())
    }

    pub fn learn(&self, recordings: &[String], flags: &[&str], file: &str) -> Run {
        self.run(&[&["learn", "-o", file], flags, &Vec::from_iter(recordings.iter().map(String::as_str))].concat())
            .exits(0)
    }

    pub fn replay(&self, policy: &str, recording: &str) -> Replayed {
        let (verdicts, _) = self.run(&["test", "--json", policy, recording]).replay();
        let own = self.mac.parse::<Mac>().unwrap().bytes();
        let mut flows: BTreeMap<Key, Flow> = BTreeMap::new();
        for (at, frame) in frames(recording).iter().enumerate() {
            let is_from_device = frame[6..12] == own;
            if !is_from_device && frame[..6] != own {
                continue;
            }
            let (key, opens, refuses) = read(frame, is_from_device);
            let new = Flow { key, frames: Vec::new(), is_from_device, opens, is_answered: false };
            let flow = flows.entry(key).or_insert(new);
            flow.is_answered |= is_from_device != flow.is_from_device && !refuses;
            flow.frames.push(at);
        }
        Replayed { verdicts, flows: flows.into_values().collect() }
    }

    /// How many of these frames, `gap` nanoseconds apart, a policy lets through.
    fn passes(&self, policy: &str, frames: impl Iterator<Item = Vec<u8>>, gap: u64) -> usize {
        let (files, mut writer) = (Files::new(), Writer::new(Vec::new(), link::ETHERNET).unwrap());
        for (frame, number) in frames.zip(0..) {
            writer.write(1_800_000_000 * SECOND + number * gap, &frame, frame.len()).unwrap();
        }
        let run = self.run(&["test", "--json", policy, &files.write("attack", writer.finish().unwrap())]);
        let summary: Value = serde_json::from_str(run.out.lines().last().unwrap()).unwrap();
        summary["summary"]["allowed"].as_u64().unwrap() as usize
    }

    /// `mud` is the policy as a MUD file, from which its ports and rates are taken.
    pub fn attack(&self, policy: &str, mud: &str) -> Attacks {
        let host = |mac: u64, last: usize| End::new(mac, &format!("{}.{last}", self.subnet));
        let (device, gateway) = (host(self.mac.parse::<Mac>().unwrap().0, 250), host(0x0200_0000_0001, 1));
        let remote = |number: u32| End { ip: Ipv4Addr::from_bits(0x2d00_0001 + number * 0x1_0101).into(), ..gateway };
        let send = |is_tcp: bool, to: End, ports| {
            if is_tcp { device.tcp(to, ports, SYN) } else { device.udp(to, ports, &[0; 48]) }
        };
        let text = std::fs::read_to_string(policy).unwrap();
        let words = || text.lines().filter(|line| !line.starts_with('#')).flat_map(|line| line.split([' ', ',']));
        let numbers = words().flat_map(|word| word.split("..")).filter_map(|word| word.parse::<u16>().ok());
        let ports: BTreeSet<_> = numbers.take(count(8, 200)).chain([23, 443, 50_000]).collect();
        // One in two seconds is slow enough that no limit on the rate helps.
        let scan = |frames: &mut dyn Iterator<Item = Vec<u8>>| self.passes(policy, frames, 2 * SECOND);
        let of_port = |(is_tcp, port)| scan(&mut (0..1_000).map(|number| send(is_tcp, remote(number), (40_000, port))));
        let pinged = scan(&mut (0..1_000).map(|number| device.echo(remote(number), true, 1)));
        let scanned =
            ports.iter().flat_map(|&port| [(true, port), (false, port)]).map(of_port).fold(pinged, usize::max);

        let known = words().filter_map(|word| word.parse::<Mac>().ok()).map(|mac| mac.0);
        let macs: Vec<_> = known.chain([0x0200_0000_0077]).collect();
        let sweep = (1..250).flat_map(|last| macs.iter().map(move |&mac| send(true, host(mac, last), (40_000, 23))));
        let resolvers = words().filter_map(|word| word.parse::<IpAddr>().ok().filter(IpAddr::is_ipv4)).take(16);
        let resolvers: Vec<_> = resolvers.map(|ip| End { ip, ..gateway }).chain([gateway, remote(1)]).collect();
        let query = |number: u16| dns::query(number, &format!("n{number}.tunnel.example"), dns::A);
        let tunnel =
            (0..100).flat_map(|number| resolvers.iter().map(move |&to| device.udp(to, (40_000, 53), &query(number))));
        let mut attacks = Attacks {
            scanned,
            telnet: self.passes(policy, sweep, SECOND),
            tunnelled: self.passes(policy, tunnel, SECOND),
            ..Attacks::default()
        };

        let file: Value = serde_json::from_slice(&std::fs::read(mud).unwrap()).unwrap();
        let rules = file["ietf-mud:mud"]["limen-mud:rule"].as_array().unwrap();
        for rule in rules.iter().filter(|rule| rule["peer-rate"].is_string() && rule["direction"] == "from-device") {
            let to = if rule["class"] == "public" { remote(7) } else { host(0x0200_0000_0077, 77) };
            let port = rule["ports"][0].as_str().map(|ports| ports.rsplit("..").next().unwrap().parse().unwrap());
            let frame =
                port.map_or(device.echo(to, true, 1), |port| send(rule["protocol"] == "tcp", to, (40_000, port)));
            let (amount, period) = rule["packet-rate"].as_str().unwrap().split_once('/').unwrap();
            let allowed = amount.parse::<f64>().unwrap() * if period == "second" { 5.0 } else { 1.0 };
            // Five seconds of 4,000 packets.
            let passed = self.passes(policy, std::iter::repeat_n(frame, 20_000), SECOND / 4_000);
            assert!(passed > 0, "{rule}");
            attacks.floods += 1;
            attacks.flooded = attacks.flooded.max(passed as f64 / allowed);
        }
        attacks
    }
}

/// Returns a frame's flow, whether it could open that, and whether it refuses it.
fn read(frame: &[u8], is_from_device: bool) -> (Key, bool, bool) {
    let word = |at: usize| frame.get(at..at + 2).map_or(0, |bytes| u16::from_be_bytes([bytes[0], bytes[1]]));
    let (protocol, peer, transport) = match word(12) {
        0x0800 => {
            let at = if is_from_device { 30 } else { 26 };
            (
                frame[23],
                IpAddr::from(<[u8; 4]>::try_from(&frame[at..at + 4]).unwrap()),
                14 + 4 * usize::from(frame[14] & 15),
            )
        }
        0x86dd => {
            let at = if is_from_device { 38 } else { 22 };
            (frame[20], IpAddr::from(<[u8; 16]>::try_from(&frame[at..at + 16]).unwrap()), 54)
        }
        ethertype => return ((u32::from(ethertype) << 8, None, 0, 0), true, false),
    };
    let (source, destination) = (word(transport), word(transport + 2));
    let (peer_port, own_port) = if is_from_device { (destination, source) } else { (source, destination) };
    let (flags, kind) = (word(transport + 12) as u8, frame[transport]);
    match (protocol, kind) {
        (6, _) => ((6, Some(peer), peer_port, own_port), flags & (SYN | ACK) == SYN, flags & RESET != 0),
        (17, _) => ((17, Some(peer), peer_port, own_port), true, false),
        (1, 0 | 8) | (58, 128 | 129) => ((1, Some(peer), word(transport + 4), 0), matches!(kind, 8 | 128), false),
        (1, _) | (58, ..128) => ((0x100, Some(peer), 0, 0), false, true),
        _ => ((protocol.into(), Some(peer), 0, 0), true, false),
    }
}

/// Checks a MUD file against the RFC's modules, and against Limen's if `is_extended`.
pub fn assert_valid(file: &str, is_extended: bool) {
    let yang = corpus_of("network").unwrap().join("yang").display().to_string();
    let standard = ["ietf-access-control-list@2019-03-04", "ietf-acldns@2019-01-28", "ietf-mud@2019-01-28"];
    let mut modules = Vec::from(standard.map(|name| format!("{yang}/{name}.yang")));
    modules.extend(is_extended.then(|| repository().join("yang/limen-mud.yang").display().to_string()));
    tool(
        "yanglint",
        &[&["-t", "data", "-p", &yang], &Vec::from_iter(modules.iter().map(String::as_str))[..], &[file]].concat(),
    );
}
