//! The evaluator and the kernel agree on seeded random packets under random policies.

use std::collections::BTreeMap;

use fastrand::Rng;
use limen_lab::dns;
use limen_lab::frames::{self, End, TCP, UDP};
use limen_network::{Direction, Layer, Reason};

use crate::rig::*;
use crate::support::{SECOND, count};

const PORTS: [u16; 9] = [0, 53, 67, 68, 123, 443, 1_024, 40_000, 65_535];
const NAMES: [&str; 5] = ["a.example", "b.example", "c.example", "cdn.example", "unlisted.example"];
const URLS: [&str; 3] = ["https://a.example/1", "https://a.example/2", "https://b.example/1"];
const REMOTE4: [&str; 5] = ["203.0.113.10", "203.0.113.11", "203.0.114.1", "8.8.8.8", "224.0.0.251"];
const REMOTE6: [&str; 4] = ["2001:db8::10", "2001:db8:0:1::10", "ff02::1:2", "fe80::1"];
const THIRD: End = End { mac: 0x0200_0000_000c, ..LAPTOP };

pub fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

fn prefix(rng: &mut Rng, addresses: &[&str], lengths: &[u8]) -> ipnet::IpNet {
    ipnet::IpNet::new(pick(rng, addresses).parse().unwrap(), pick(rng, lengths)).unwrap().trunc()
}

fn atom(rng: &mut Rng) -> String {
    let (port, other, name) = (pick(rng, &PORTS), pick(rng, &PORTS), pick(rng, &NAMES[..4]));
    let (order, equality) = (pick(rng, &["==", "!=", "<", "<=", ">", ">="]), pick(rng, &["==", "==", "!="]));
    let transport = format!("{}.{}port", pick(rng, &["tcp", "udp"]), pick(rng, &["src", "dst", ""]));
    let (end, byte) = (pick(rng, &["src", "dst", "addr"]), pick(rng, &[0, 1, 2, 6, 17, 20, 58, 63]));
    match rng.u8(..16) {
        0 | 1 => pick(
            rng,
            &["from_device", "to_device", "ip", "ipv6", "tcp", "udp", "icmp", "icmpv6", "llc", "arp", "reply"],
        )
        .into(),
        2 => format!("{transport} {order} {port}"),
        3 => format!("{transport} {} {{ {}..{}, 22 }}", pick(rng, &["in", "not in"]), port.min(other), port.max(other)),
        4 => format!("ip.{end} {equality} {}", prefix(rng, &REMOTE4, &[8, 23, 24, 32])),
        5 => format!("ipv6.{end} {equality} {}", prefix(rng, &REMOTE6, &[10, 48, 64, 100, 128])),
        6 | 7 => format!("peer.name == \"{name}\""),
        8 => format!("peer.name in {{ \"{name}\", \"{}\" }}", pick(rng, &NAMES[..4])),
        9 => format!(
            "peer.{}",
            pick(rng, &["local", "lan", "gateway", "dns", "same_manufacturer", "model", "my_controller"])
        ),
        10 => pick(
            rng,
            &[
                "peer.controller == \"https://example.com/hub\"",
                "peer.manufacturer != \"a.example\"",
                "peer.model == \"https://a.example/2\"",
            ],
        )
        .into(),
        11 => pick(
            rng,
            &[
                "tcp.opens",
                "tcp.flags.ack == 0",
                "ip.flags.mf",
                "ip.flags.df == false",
                "ipv6.hopopts",
                "ipv6.fraghdr",
                "ipv6.ah",
                "ip.frag_offset > 0",
            ],
        )
        .into(),
        12 => format!(
            "{} {order} {byte}",
            pick(
                rng,
                &[
                    "ip.proto",
                    "ipv6.nxt",
                    "icmp.type",
                    "icmpv6.code",
                    "ip.len",
                    "ip.hdr_len",
                    "tcp.hdr_len",
                    "ipv6.plen",
                    "udp.length",
                    "ip.dsfield.dscp",
                    "tcp.seq_raw"
                ]
            )
        ),
        13 => {
            let fields =
                ["tcp.flags", "udp.dstport", "ip.proto", "ipv6.flow", "ip.hdr_len", "ipv6.dst[15]", "ip.src[2:2] >> 3"];
            let (field, mask) = (pick(rng, &fields), pick(rng, &[1, 6, 0x15, 0x3c]));
            format!("{field} & {mask} {order} {}", if ["==", "!="].contains(&order) { byte & mask } else { byte })
        }
        14 => format!(
            "eth.{end} & {} {equality} 00:00:00:00:00:0{}",
            pick(rng, &["01:00:00:00:00:0b", "00:00:00:01:80:0b"]),
            pick(rng, &["0", "a", "b"])
        ),
        _ => pick(
            rng,
            &[
                "eth.type > 0x0800",
                "eth.type in 0x0806..0x88cc",
                "ip.ttl * 3 % 7 == 3",
                "ipv6.dst > ff00::",
                "icmp.rest == 0",
            ],
        )
        .into(),
    }
}

pub fn condition(rng: &mut Rng, depth: u8) -> String {
    let parts = |rng: &mut Rng, joint| {
        format!("({})", (0..rng.u8(2..4)).map(|_| condition(rng, depth - 1)).collect::<Vec<_>>().join(joint))
    };
    match if depth == 0 { 0 } else { rng.u8(..8) } {
        0 | 1 => atom(rng),
        2 => format!("not ({})", condition(rng, depth - 1)),
        3 => parts(rng, " or "),
        _ => parts(rng, " and "),
    }
}

pub fn policy(rng: &mut Rng) -> String {
    let mut text =
        format!("policy network\nurl \"{}\"\ndefault {}\n", pick(rng, &URLS), pick(rng, &["drop", "drop", "allow"]));
    for _ in 0..rng.u8(..12) {
        let action = pick(
            rng,
            &["allow", "allow", "allow", "drop", "drop", "allow limit 3/second", "allow limit 9/minute, 400b/second"],
        );
        text += &format!("{action} if {}\n", condition(rng, 2));
    }
    text
}

fn ends(rng: &mut Rng) -> (End, End) {
    let ipv6 = rng.u8(..3) == 0;
    let local = |rng: &mut Rng, end: End| {
        let host = if rng.u8(..12) == 0 { rng.u64(..16) } else { end.mac & 0xff };
        end.at(&if ipv6 {
            format!("{}::{host}", pick(rng, &["fd00", "fd00", "fe80"]))
        } else {
            format!("192.168.1.{host}")
        })
    };
    let (device, neighbour) =
        (pick(rng, &[DEVICE, DEVICE, OTHER, THIRD]), pick(rng, &[GATEWAY, GATEWAY, OTHER, THIRD, LAPTOP, EVERYONE]));
    let remote = if ipv6 { pick(rng, &REMOTE6) } else { pick(rng, &REMOTE4) };
    (local(rng, device), if rng.bool() { GATEWAY.at(remote) } else { local(rng, neighbour) })
}

/// A few frames that belong together.
pub fn exchange(rng: &mut Rng) -> Vec<Vec<u8>> {
    let (device, peer) = ends(rng);
    let (from, to) = if rng.bool() { (device, peer) } else { (peer, device) };
    let (ports, ipv4) = ((pick(rng, &PORTS), pick(rng, &PORTS)), device.ip.is_ipv4());
    let (protocol, segment) = if rng.bool() {
        (TCP, frames::tcp(ports, rng.u8(..64)))
    } else {
        (UDP, frames::udp(ports, &vec![1; rng.usize(..50)]))
    };
    match rng.u8(..20) {
        0..4 => {
            let (id, question, alias) = (rng.u16(..3), pick(rng, &NAMES), pick(rng, &NAMES));
            let server = if rng.u8(..4) == 0 {
                peer
            } else if ipv4 {
                GATEWAY
            } else {
                GATEWAY6
            };
            let mut records = vec![
                (question, alias),
                (alias, pick(rng, &REMOTE4)),
                (question, pick(rng, &REMOTE4)),
                (alias, pick(rng, &REMOTE6)),
            ];
            rng.shuffle(&mut records);
            let answer = dns::response(id, question, pick(rng, &[7, 9_000, u32::MAX]), &records[..rng.usize(1..5)]);
            vec![device.udp(server, (9, 53), &dns::query(id, question, dns::A)), server.udp(device, (53, 9), &answer)]
        }
        4 | 5 => {
            let id = rng.u16(..3);
            let first = from.fragment(to, protocol, id, 0, true, &segment);
            let later = from.fragment(to, protocol, id, pick(rng, &[8, 24, 64]), rng.bool(), &[0; 16]);
            [first, later].into_iter().filter(|_| rng.u8(..5) > 0).collect()
        }
        6 => vec![peer.icmp(device, if ipv4 { 3 } else { 2 }, 4, &device.packet(peer, protocol, &segment))],
        7 => vec![from.icmp(
            to,
            pick(rng, &[0, 5, 8, 128, 131, 134, 135, 136]),
            rng.u8(..3),
            &pick(rng, &[from, to]).octets(),
        )],
        8 if ipv4 => vec![from.arp(to, 1)],
        9 if ipv4 && rng.u8(..4) == 0 => {
            vec![pick(rng, &[GATEWAY, peer]).dhcp_ack(End { mac: pick(rng, &[device.mac, LAPTOP.mac]), ..device }, 900)]
        }
        8..=10 if !ipv4 => vec![from.ip(
            to,
            pick(rng, &[0, 43, 44, 51, 60]),
            &[&[protocol, 0, 0, rng.u8(..2), 0, 0, 0, 0], &segment[..]].concat(),
        )],
        10 => {
            let mut frame =
                from.ip(to, protocol, &[&[pick(rng, &[0, 1, 7, 131]), rng.u8(..6), 0, 0], &segment[..]].concat());
            frame[14] = 0x46;
            vec![frame]
        }
        11 => {
            vec![
                from.ethernet(
                    to,
                    pick(rng, &[6, 0x888e, 0x88cc]),
                    &[pick(rng, &[&[0xaa, 0xaa, 3, 0, 0, 0, 8, 0][..], &[]]), &from.packet(to, protocol, &segment)]
                        .concat(),
                ),
            ]
        }
        12 => vec![frames::tagged(&from.ip(to, protocol, &segment), 0x8100, 1)],
        _ => vec![from.ip(to, protocol, &segment)],
    }
}

pub fn damage(rng: &mut Rng, frame: &mut Vec<u8>) {
    let at = rng.usize(12..frame.len());
    match rng.u8(..24) {
        0 => frame.truncate(at.max(14)),
        1 => frame[at] = rng.u8(..),
        2 | 3 => frame[at] ^= 1 << rng.u8(..8),
        4 => frame.resize(frame.len() + 40, 0xc0),
        _ => {}
    }
}

#[test]
fn evaluator_and_kernel_agree() {
    let mut seen: BTreeMap<Reason, usize> = BTreeMap::new();
    for seed in 0..count(20, 250) as u64 {
        let rng = &mut Rng::with_seed(seed);
        let devices = [DEVICE, OTHER, THIRD].map(|end| {
            let layers =
                (0..pick(rng, &[1, 1, 2])).map(|_| Layer { listed_queries: rng.u8(..10) == 0, ..layer(&policy(rng)) });
            (end, layers.collect())
        });
        let mut rig = Rig::with(devices.into());
        for _ in 0..800 {
            rig.now += if rng.u8(..200) == 0 { 2_000 * SECOND } else { rng.u64(..SECOND / 20) };
            for mut frame in exchange(rng) {
                damage(rng, &mut frame);
                for direction in [Direction::FromDevice, Direction::ToDevice] {
                    *seen.entry(rig.judge(direction, &frame).reason).or_default() += 1;
                }
            }
        }
    }
    println!("{seen:?}");
    let judged: usize = seen.iter().filter(|(reason, _)| **reason != Reason::Skipped).map(|(_, count)| count).sum();
    assert!(judged >= count(15_000, 100_000));
    for reason in Reason::GUARDS.into_iter().chain([Reason::Allowed, Reason::Rule, Reason::Limit]) {
        assert!(seen.get(&reason) > Some(&10), "too few frames were {reason:?}: {seen:?}");
    }
}

#[test]
fn random_policies_read_back_the_same_and_differ_from_nothing() {
    for seed in 0..count(30, 1_000) as u64 {
        let written = layer(&policy(&mut Rng::with_seed(seed))).policy;
        let read_back = layer(&written.to_string()).policy;
        assert_eq!(read_back, written);
        assert!(limen_network::advice::diff(&written, &read_back).unwrap().1.is_empty());
    }
}
