//! The model and the kernel agree on seeded random conversations, under random policies that are swapped.

use std::collections::BTreeMap;

use fastrand::Rng;
use limen_lab::dns;
use limen_lab::frames::{ACK, End, FIN, RESET, SYN};
use limen_network::Layer;

use crate::random::{self, pick};
use crate::rig::*;
use crate::routers::{advertisement, option};
use crate::support::{SECOND, count};

const PORTS: [u16; 5] = [53, 123, 443, 1_900, 8_883];
const LISTED: [&str; 6] = ["a.example", "x.a.example", "*.a.example", "*.x.a.example", "*.b.example", "nas.lan"];
const ASKED: [&str; 8] = [
    "a.example",
    "x.a.example",
    "y.x.a.example",
    "z.a.example",
    "c.b.example",
    "nas.lan",
    "cdn.example",
    "pop.example",
];
const GROUP: u64 = 0x0100_5e00_00fb;

#[derive(Clone, Copy, PartialEq)]
enum Protocol {
    Tcp,
    Udp,
    Echo,
}

/// Well-formed traffic between two ends, of which the first opens it.
pub struct Conversation {
    ends: [End; 2],
    ports: [u16; 2],
    protocol: Protocol,
    sequence: [u32; 2],
    /// The segments that must come next, the last first: who sends each, and its flags.
    script: Vec<(usize, u8)>,
    is_closing: bool,
    last: Option<(usize, Vec<u8>)>,
}

impl Conversation {
    pub fn new(rng: &mut Rng, ends: [End; 2], ports: [u16; 2]) -> Self {
        let script = match rng.u8(..8) {
            // It is older than whoever watches it.
            0 => vec![(0, ACK)],
            _ => vec![(0, ACK), (1, SYN | ACK), (0, SYN)],
        };
        let protocol = pick(rng, &[Protocol::Tcp, Protocol::Tcp, Protocol::Udp, Protocol::Udp, Protocol::Echo]);
        Self { ends, ports, protocol, sequence: [rng.u32(..), rng.u32(..)], script, is_closing: false, last: None }
    }

    /// The next frame, until it is over.
    pub fn next(&mut self, rng: &mut Rng) -> Option<Vec<u8>> {
        if self.is_closing && self.script.is_empty() {
            return None;
        }
        if let Some((sender, frame)) = self.last.as_ref().filter(|_| rng.u8(..20) == 0) {
            return Some(self.ends[1 - sender].unreachable(self.ends[*sender], frame));
        }
        let side = if self.last.is_none() { 0 } else { rng.usize(..2) };
        if self.script.is_empty() && rng.u8(..12) == 0 {
            self.is_closing = true;
            self.script = if rng.bool() {
                vec![(side, RESET | ACK)]
            } else {
                vec![(side, ACK), (1 - side, FIN | ACK), (side, FIN | ACK)]
            };
        }
        let (side, flags) = self.script.pop().unwrap_or((side, ACK));
        let (from, to, ports) = (self.ends[side], self.ends[1 - side], (self.ports[side], self.ports[1 - side]));
        let mut payload = if flags == ACK && rng.bool() { vec![7; rng.usize(..90)] } else { Vec::new() };
        if ports.1 == 53 && !payload.is_empty() {
            let query = dns::query(1, pick(rng, &ASKED), dns::A);
            let length = if self.protocol == Protocol::Tcp { vec![0, query.len() as u8] } else { Vec::new() };
            payload = [length, query].concat();
        }
        let frame = match self.protocol {
            Protocol::Tcp => from.segment(to, ports, flags, [self.sequence[side], self.sequence[1 - side]], &payload),
            Protocol::Udp => from.udp(to, ports, &payload),
            Protocol::Echo => from.echo(to, side == 0, self.ports[0]),
        };
        self.sequence[side] =
            self.sequence[side].wrapping_add(payload.len() as u32 + u32::from(flags & (SYN | FIN) != 0));
        self.last = Some((side, frame.clone()));
        Some(frame)
    }
}

fn rule(rng: &mut Rng) -> String {
    let limits = [
        "limit 4 peers/minute",
        "limit 9 connections/minute, 30/second",
        "limit 3 peers/hour, 5 connections/second",
        "limit 900b/second",
    ];
    let action = match rng.u8(..10) {
        0 | 1 => "drop".into(),
        2..5 => format!("allow {}", pick(rng, &limits)),
        _ => "allow".to_owned(),
    };
    let (name, port) = (pick(rng, &LISTED), pick(rng, &PORTS));
    let parts = [
        pick(rng, &["from_device", "from_device", "to_device", "reply", "not reply", "true"]).into(),
        pick(
            rng,
            &[
                &format!("tcp.dstport == {port}"),
                &format!("udp.port == {port}"),
                "tcp",
                "icmp or icmpv6",
                "true",
                "true",
            ],
        )
        .into(),
        pick(
            rng,
            &[
                &format!("peer.name == \"{name}\""),
                &format!("peer.name == \"{name}\""),
                &format!("not (peer.name == \"{name}\")"),
                "peer.local",
                "true",
            ],
        )
        .into(),
        if rng.u8(..4) == 0 { random::condition(rng, 1) } else { "true".into() },
    ];
    format!("{action} if ({})\n", parts.join(") and ("))
}

fn layers(rng: &mut Rng) -> Vec<Layer> {
    let stacked = pick(rng, &[1, 1, 1, 2, 3]);
    let one = |number| {
        let statement = pick(rng, &["", "", "", "any-queries", "routes fd11::/16", "routes fd11::/16", "exempt"]);
        let mut rules: Vec<_> = (0..rng.u8(2..9)).map(|_| rule(rng)).collect();
        rules.insert(rng.usize(..3), pick(rng, &["back: allow if reply\n", "back: allow if reply\n", ""]).into());
        let text = format!(
            "policy network\n{statement}\ndefault {}\n{}",
            pick(rng, &["drop", "drop", "allow"]),
            rules.concat()
        );
        Layer { name: format!("layer {number}"), ..layer(&text) }
    };
    (0..stacked).map(one).collect()
}

fn remote(rng: &mut Rng, is_ipv4: bool) -> String {
    let hosts = if rng.u8(..8) == 0 { 250 } else { 6 };
    if is_ipv4 { format!("203.0.113.{}", rng.u8(1..hosts)) } else { format!("2001:db8::{}", rng.u8(1..hosts)) }
}

fn conversation(rng: &mut Rng) -> Conversation {
    let is_ipv4 = rng.u8(..3) > 0;
    let local = |end: End| if is_ipv4 { end } else { end.at(&format!("fd00::{:x}", end.mac & 0xff)) };
    let device = local(pick(rng, &[DEVICE, DEVICE, OTHER]));
    let device = if !is_ipv4 && rng.u8(..10) == 0 { device.at("fd11::7") } else { device };
    let peer = if rng.u8(..3) == 0 {
        local(pick(rng, &[GATEWAY, GATEWAY, LAPTOP, OTHER]))
    } else {
        CLOUD.at(&remote(rng, is_ipv4))
    };
    let ends = if rng.u8(..4) == 0 { [peer, device] } else { [device, peer] };
    let ports = [rng.u16(5_000..5_020), pick(rng, &PORTS)];
    Conversation::new(rng, ends, ports)
}

/// A few frames that belong to no conversation.
fn interlude(rng: &mut Rng) -> Vec<Vec<u8>> {
    let (device, port) = (pick(rng, &[DEVICE, DEVICE, OTHER]), rng.u16(5_000..5_020));
    match rng.u8(..12) {
        0..7 => {
            let (question, alias) = (pick(rng, &ASKED), pick(rng, &ASKED));
            let addresses =
                [remote(rng, true), remote(rng, false), pick(rng, &["192.168.1.100", "203.0.113.1"]).into()];
            let mut records = vec![(question, alias)];
            records
                .extend(addresses.iter().map(|address| (if rng.bool() { alias } else { question }, address.as_str())));
            let answer = dns::response(1, question, pick(rng, &[7, 9_000]), &records[rng.usize(..2)..rng.usize(2..5)]);
            vec![
                device.udp(GATEWAY, (port, 53), &dns::query(1, question, dns::A)),
                GATEWAY.udp(device, (53, port), &answer),
            ]
        }
        7..9 => {
            let [asker, answerer] = pick(rng, &[[device, LAPTOP], [LAPTOP, device], [device, CLOUD], [DEVICE, OTHER]]);
            let answer = answerer.udp(asker, (pick(rng, &PORTS), port), b"");
            vec![asker.udp(End::new(GROUP, "224.0.0.251"), (port, 1_900), b""), answer.clone(), answer]
        }
        9 => {
            let offered =
                option(pick(rng, &[3, 24, 24, 25]), pick(rng, &["fd11:1::/64", "fd11::/16", "fd10::/15", "fd00::/64"]));
            vec![advertisement(device.at(&format!("fe80::{:x}", device.mac & 0xff)), 0, rng.u8(..4) / 3, &[offered])]
        }
        _ => random::exchange(rng),
    }
}

#[test]
fn model_and_kernel_agree_on_conversations_and_swaps() {
    let (mut seen, mut swaps): (BTreeMap<String, usize>, _) = (BTreeMap::new(), 0);
    for seed in 0..count(10, 100) as u64 {
        let rng = &mut Rng::with_seed(seed);
        let mut rig = Rig::with(vec![(DEVICE, layers(rng)), (OTHER, layers(rng))]);
        // In some runs there are more than the tables hold.
        let mut open: Vec<_> = (0..pick(rng, &[20, 20, 100, 3_000])).map(|_| conversation(rng)).collect();
        for _ in 0..10_000 {
            rig.now += match rng.u16(..2_000) {
                0 => pick(rng, &[4_000, 400_000, 500_000]) * SECOND,
                1..8 => rng.u64(..200 * SECOND),
                _ => rng.u64(..SECOND / 30),
            };
            if rng.u16(..700) == 0 {
                rig.swap(pick(rng, &[DEVICE, OTHER]), layers(rng));
                swaps += 1;
            }
            let chosen = rng.usize(..open.len());
            let mut frames = if rng.u8(..8) == 0 { interlude(rng) } else { Vec::from_iter(open[chosen].next(rng)) };
            if frames.is_empty() {
                open[chosen] = conversation(rng);
            }
            for frame in &mut frames {
                if rng.u8(..16) == 0 {
                    random::damage(rng, frame);
                }
                let said = rig.send(frame);
                *seen.entry(said.split(" line").next().unwrap().into()).or_default() += 1;
            }
        }
    }
    println!("{swaps} swaps; {seen:?}");
    assert!(
        seen.iter().filter(|(said, _)| *said != "skip").map(|(_, frames)| frames).sum::<usize>() >= 100_000
            && swaps > 100
    );
    for said in [
        "allow back",
        "allow",
        "limit",
        "drop",
        "drop default",
        "drop builtin.listed-queries",
        "allow builtin.routes-out",
    ] {
        assert!(seen.get(said) > Some(&0), "too few frames got `{said}`: {seen:?}");
    }
}
