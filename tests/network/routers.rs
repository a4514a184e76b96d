//! Border routers, and hosts that are exempt.

use limen_lab::frames::{End, ICMPV6, SYN, UDP};

use crate::rig::*;
use crate::support::*;

const HUB: &str = "routes fd00::/8, 10.9.0.0/16\nout: allow if from_device and udp\nback: allow if reply";
const NO_ROUTER: &str = "drop builtin.no-router";

pub fn option(kind: u8, prefix: &str) -> Vec<u8> {
    let prefix: ipnet::Ipv6Net = prefix.parse().unwrap();
    let lifetimes = vec![9; if kind == 3 { 12 } else { 4 }];
    [&[kind, if kind == 3 { 4 } else { 3 }, prefix.prefix_len(), 0][..], &lifetimes, &prefix.addr().octets()].concat()
}

pub fn advertisement(router: End, hop_limit: u8, lifetime: u8, options: &[Vec<u8>]) -> Vec<u8> {
    let heading = [134, 0, 0, 0, hop_limit, 0, 0, lifetime, 0, 0, 0, 0, 0, 0, 0, 0];
    router.ip(End::new(0x3333_0000_0001, "ff02::1"), ICMPV6, &[&heading[..], &options.concat()].concat())
}

#[test]
fn a_border_router_advertises_its_own_prefixes_and_nothing_else() {
    let router = DEVICE.at("fe80::a");
    let offer = |options: &[Vec<u8>]| advertisement(router, 0, 0, options);
    let (mesh, own_mac) = (option(24, "fd11:22::/64"), vec![1, 1, 2, 0, 0, 0, 0, 0x0a]);
    let short_mesh = vec![24, 2, 64, 0, 0, 0, 7, 8, 0xfd, 0x11, 0, 0x22, 0, 0, 0, 0];
    let resolver = [&[25, 3, 0, 0, 0, 0, 0, 9][..], &router.octets()].concat();
    Rig::new(HUB).expect(&[
        (offer(&[own_mac, mesh.clone(), short_mesh, option(3, "fd33::/64")]), "allow builtin.routes-out"),
        (advertisement(router, 0, 1, std::slice::from_ref(&mesh)), NO_ROUTER),
        (advertisement(router, 1, 0, std::slice::from_ref(&mesh)), NO_ROUTER),
        (offer(&[mesh.clone(), option(24, "::/0")]), NO_ROUTER),
        (offer(&[vec![24, 1, 0, 0, 0, 0, 7, 8]]), NO_ROUTER),
        (offer(&[option(24, "2001:db8::/32")]), NO_ROUTER),
        (offer(&[option(24, "fd00::/8")]), NO_ROUTER),
        (offer(&[option(24, "fd00::80/121")]), NO_ROUTER),
        (offer(&[option(3, "fd00::/64")]), NO_ROUTER),
        (offer(&[resolver]), NO_ROUTER),
        (offer(&[vec![1, 1, 2, 0, 0, 0, 0, 1]]), NO_ROUTER),
        (offer(&[mesh[..16].to_vec()]), NO_ROUTER),
        (router.icmp(GATEWAY6, 137, 0, &[0; 32]), NO_ROUTER),
    ]);
    Rig::new("allow").expect(&[(offer(&[mesh]), NO_ROUTER)]);
}

#[test]
fn a_border_router_forwards_for_its_prefixes_under_its_rules() {
    let (node, laptop) = (DEVICE.at("fd11:22::7"), LAPTOP.at("fd00::64"));
    Rig::new(HUB).expect(&[
        (node.udp(laptop, (5_540, 5_540), b""), "allow out"),
        (laptop.udp(node, (5_540, 5_540), b""), "allow back"),
        (node.tcp(laptop, (5, 22), SYN), "drop default"),
        (DEVICE.at("10.9.1.1").udp(LAPTOP, (5, 9), b""), "allow out"),
        (DEVICE.at("10.8.1.1").udp(LAPTOP, (5, 9), b""), "drop builtin.address"),
        (DEVICE.at("2001:db8::7").udp(laptop, (5, 9), b""), "drop builtin.address"),
        (DEVICE.at("fd00::1").udp(laptop, (5, 9), b""), "drop builtin.address"),
    ]);
    Rig::new("allow").expect(&[(node.udp(laptop, (5, 9), b""), "drop builtin.address")]);
    for wide in ["::/0", "2000::/3", "0.0.0.0/1"] {
        limen(&["check", &Files::new().policy("wide", &format!("routes {wide}"))]).exits(2).says("too wide");
    }
}

#[test]
fn an_exempt_host_may_do_all_but_pose_as_a_confined_device() {
    let anything = "policy network\nexempt\ndefault allow";
    let mut rig = Rig::with(vec![(DEVICE, vec![layer(anything)]), (OTHER, vec![layer("allow")])]);
    let as_other = End { mac: DEVICE.mac, ..OTHER }.udp(CLOUD, (5, 9), b"");
    let free = [
        advertisement(DEVICE.at("fe80::a"), 0, 9, &[option(24, "::/0")]),
        DEVICE.at("2001:db8::7").udp(CLOUD6, (5, 9), b""),
        DEVICE.udp(LAPTOP, (67, 68), b""),
        DEVICE.fragment(CLOUD, UDP, 1, 64, false, &[0; 8]),
        DEVICE.ip(CLOUD, UDP, b"short"),
    ];
    for frame in free.iter().chain(&vec![DEVICE.arp(GATEWAY, 1); 300]) {
        assert!(rig.send(frame).starts_with("allow"));
    }
    rig.send(&OTHER.udp(CLOUD, (5, 9), b""));
    rig.expect(&[
        (as_other, "drop builtin.address"),
        (End { mac: OTHER.mac, ..DEVICE }.arp(GATEWAY, 1), "drop builtin.address"),
    ]);

    rig.swap(DEVICE, vec![layer(&format!("{anything}\nlocal: drop if udp"))]);
    rig.expect(&[
        (free[0].clone(), "allow default"),
        (free[1].clone(), "drop local"),
        (free[3].clone(), "drop builtin.fragment"),
        (DEVICE.udp(EVERYONE, (68, 67), b""), "allow builtin.dhcp-out"),
    ]);
}

#[test]
fn a_replay_infers_every_prefix_of_the_lan() {
    let files = Files::new();
    let (router, global) = (GATEWAY.at("fe80::1"), DEVICE.at("2001:db8:7::a"));
    let talk = |device: End| [device.udp(CLOUD6, (5, 9), b""), CLOUD6.udp(device, (9, 5), b"")];
    let traffic = [
        talk(DEVICE6),
        talk(global),
        [DEVICE6.udp(CLOUD6, (5, 9), b""), DEVICE.at("2001:db8:bad::1").udp(CLOUD6, (5, 9), b"")],
    ];
    let advertised = ["fd00::/64", "2001:db8:7::/64"].map(|prefix| advertisement(router, 64, 9, &[option(3, prefix)]));
    for known in 0..=2 {
        let capture = files.capture("two.pcap", &[traffic.as_flattened(), &advertised[..known]].concat());
        let (frames, summary) =
            limen(&["test", "--json", &files.policy("p", "allow"), &capture, "-d", "02:00:00:00:00:0a"]).replay();
        assert_eq!(summary["lan"], serde_json::json!(["fd00::/64", "2001:db8:7::/64"]), "{known} advertised");
        assert_eq!(frames_with("drop", &frames), [6]);
    }
}

#[test]
fn diff_shows_each_statement_that_allows_more() {
    let files = Files::new();
    let plain = files.policy("plain", "");
    for statement in ["any-queries", "exempt", "routes fd00::/8"] {
        let granted = files.policy("granted", statement);
        for (old, new, change) in [(&plain, &granted, "newly allowed"), (&granted, &plain, "newly denied")] {
            let shown = limen(&["diff", old, new]).exits(1).out;
            assert!(shown.lines().any(|line| line.starts_with(change) && line.contains(statement)), "{shown}");
        }
    }
}
