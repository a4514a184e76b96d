//! Sealed DNS: which queries leave, over UDP and TCP, and which policies are sealed.

use limen_lab::dns;
use limen_lab::frames::{self, ACK, End, SYN, UDP};
use limen_network::{Layer, Site};

use crate::rig::*;
use crate::support::*;

const BY_NAME: &str =
    "allow if from_device and tcp and peer.name in { cloud.example, \"*.cam.example\" }\nallow if reply";
const REFUSED: &str = "drop builtin.listed-queries";
const SECRET: &str = "data.other.example";

fn leaves(rig: &mut Rig, server: End, name: &str) -> bool {
    let said =
        rig.send(&if server.ip.is_ipv4() { DEVICE } else { DEVICE6 }.udp(server, (9, 53), &dns::query(1, name, 16)));
    assert!(said == REFUSED || said.starts_with("allow"), "{name}: {said}");
    said != REFUSED
}

#[test]
fn a_device_may_look_up_its_own_names_anywhere_and_the_sites_at_the_site() {
    let rules =
        format!("drop if peer.name in {{ ads.example, \"*.spy.example\" }}\n{BY_NAME}\nallow if udp.dstport == 53");
    let site = Site { domains: vec!["house.example".into()], ..site() };
    let mut rig = Rig::with(vec![(DEVICE, vec![Layer { site, ..layer(&rules) }])]);
    let local_address = format!("1.{}d.f.ip6.arpa", "0.".repeat(29));
    let own = ["Cloud.Example", "a.b.cam.example", "ads.example"];
    let sites = ["printer", "nas.lan", "nas.house.example", "x.home.arpa", "7.1.168.192.in-addr.arpa", &local_address];
    let others =
        [SECRET, "data.cloud.example", "cam.example", "data.spy.example", "lan.example", "7.2.168.192.in-addr.arpa"];
    for (names, expected) in [(&own[..], [true; 3]), (&sites, [true, true, false]), (&others, [false; 3])] {
        for name in names {
            assert_eq!([GATEWAY, GATEWAY6, CLOUD].map(|server| leaves(&mut rig, server, name)), expected, "{name}");
        }
    }
}

#[test]
fn nothing_rides_along_with_a_query() {
    let query = dns::query(1, "cloud.example", dns::A);
    let edited = |at: usize, value| {
        let mut message = [&query[..], &dns::query(1, SECRET, dns::A)[12..]].concat();
        message[at] = value;
        DEVICE.udp(GATEWAY, (9, 53), &message)
    };
    let (two_questions, an_update, with_an_answer) = (edited(5, 2), edited(2, 0x28), edited(7, 1));
    Rig::new(BY_NAME).expect(&[
        (two_questions, REFUSED),
        (an_update, REFUSED),
        (with_an_answer, REFUSED),
        (DEVICE.udp(GATEWAY, (9, 53), &[&query[..], &[0; 128]].concat()), "allow builtin.dns-out"),
        (DEVICE.udp(GATEWAY, (9, 53), &[&query[..], &[0; 129]].concat()), REFUSED),
        (DEVICE.udp(GATEWAY, (9, 53), b"not DNS"), REFUSED),
        (DEVICE.udp(GATEWAY, (9, 53), b""), REFUSED),
        (DEVICE.fragment(GATEWAY, UDP, 1, 0, true, &frames::udp((9, 53), &query)), REFUSED),
        (DEVICE.fragment(GATEWAY, UDP, 1, 64, false, &[0; 8]), "drop builtin.fragment"),
    ]);
}

#[test]
fn only_a_policy_that_reaches_any_host_or_says_so_is_unsealed() {
    let cases = [
        ("", false),
        ("allow if peer.local", false),
        ("allow if ip.dst == 128.0.0.0/4", false),
        ("allow if to_device\nallow if reply", false),
        ("allow if udp.port == 53 or tcp.port == 53", false),
        ("allow if from_device and tcp.srcport == 80 and not tcp.opens", false),
        ("allow limit 5 peers/day if from_device and udp.dstport == 123", false),
        ("allow limit 5 peers/day if tcp\nallow if tcp.dstport == 443", false),
        ("drop if tcp and not peer.local\nallow if tcp.dstport == 443", false),
        ("policy network\ndefault allow\ndrop if not peer.local", false),
        ("any-queries", true),
        ("allow if from_device and udp.dstport == 123", true),
        ("allow limit 5 connections/day if tcp.dstport in 8000..8080 and not peer.local", true),
        ("allow if ipv6 and tcp.dstport == 8883", true),
        ("allow if icmp.type == 8", true),
        ("drop if peer.name == \"ads.example\" or ip.dst == 0.0.0.0/2\nallow if ip and tcp", true),
        ("policy network\ndefault allow\ndrop if tcp.dstport == 443", true),
    ];
    let mut rig = Rig::new("");
    for (rules, is_unsealed) in cases {
        rig.swap(DEVICE, vec![layer(rules)]);
        assert_eq!(leaves(&mut rig, GATEWAY, SECRET), is_unsealed, "{rules}");
    }
    rig.swap(DEVICE, vec![Layer { listed_queries: true, ..layer("allow") }]);
    assert!(!leaves(&mut rig, GATEWAY, SECRET));
}

#[test]
fn stacked_policies_must_all_allow_a_lookup() {
    let second = |rules| Layer { name: "second".into(), ..layer(rules) };
    let mut rig = Rig::with(vec![(DEVICE, vec![layer(BY_NAME), second("allow if peer.name == \"a.cam.example\"")])]);
    let names = ["a.cam.example", "b.cam.example", SECRET];
    assert_eq!(names.map(|name| leaves(&mut rig, GATEWAY, name)), [true, false, false]);
    rig.swap(DEVICE, vec![layer(BY_NAME), second("allow")]);
    assert_eq!(names.map(|name| leaves(&mut rig, GATEWAY, name)), [true, true, false]);
}

fn framed(name: &str) -> Vec<u8> {
    let query = dns::query(1, name, dns::A);
    [&(query.len() as u16).to_be_bytes()[..], &query].concat()
}

#[test]
fn a_stream_carries_only_whole_queries_in_their_order() {
    let (good, other, bad) = (framed("cloud.example"), framed("x.cam.example"), framed(SECRET));
    let (both, mixed, length) = ([&good[..], &other].concat(), [&good[..], &bad].concat(), good.len() as u32);
    let cases: [&[(u32, &[u8], bool)]; 10] = [
        &[(0, &good, true), (0, &good, true), (length, &other, true), (2 * length, b"", true)],
        &[(0, &both, true), (2 * length, &bad, false)],
        &[(0, &good[..2], true), (2, &good[2..], true), (2, &good[2..], true), (length, &good, true)],
        &[(0, &bad[..2], true), (2, &bad[2..], false)],
        &[(0, &good[..2], true), (2, &good, false)],
        &[(0, &mixed, false)],
        &[(0, &good[..20], false)],
        &[(5, &good, false)],
        &[(0, &good, true), (10, &good, false), (0, &both, false)],
        &[(0, &good, true), (0, &other, false)],
    ];
    let mut rig = Rig::new(BY_NAME);
    for (segments, port) in cases.into_iter().zip(1..) {
        let start = u32::MAX - 9;
        let send = |rig: &mut Rig, flags, offset, bytes| {
            rig.send(&DEVICE.segment(GATEWAY, (port, 53), flags, [start.wrapping_add(offset), 1], bytes)) != REFUSED
        };
        assert!(!send(&mut rig, SYN, u32::MAX, &good) && send(&mut rig, SYN, u32::MAX, b""));
        assert!(!send(&mut rig, ACK, 0, &good), "the server has not said where the stream starts");
        rig.send(&GATEWAY.segment(DEVICE, (53, port), SYN | ACK, [0, start], b""));
        for &(offset, bytes, expected) in segments {
            assert_eq!(send(&mut rig, ACK, offset, bytes), expected, "case {port} at {offset}");
        }
    }
}

#[test]
fn a_replay_lists_each_refused_name_and_a_learned_policy_has_them() {
    let files = Files::new();
    let names = ["cloud.example", SECRET, "check.example", SECRET];
    let frames =
        names.into_iter().zip(1..).map(|(name, port)| DEVICE.udp(GATEWAY, (port, 53), &dns::query(1, name, dns::A)));
    let capture = files.capture("lookups.pcap", &frames.collect::<Vec<_>>());
    let site = ["--device", "02:00:00:00:00:0a", "--gateway", "192.168.1.1"];
    let test = |policy: &str, flags: &[&str]| {
        limen(&[&["test", "--json", policy, &capture], &site[..], flags].concat()).replay()
    };
    let policy = files.policy("policy", BY_NAME);
    let (frames, summary) = test(&policy, &[]);
    assert_eq!(frames_with("drop", &frames), [2, 3, 4]);
    let listed =
        summary["dropped_flows"].as_array().unwrap().iter().map(|flow| format!("{} {}", flow["name"], flow["packets"]));
    assert_eq!(listed.collect::<Vec<_>>(), ["\"data.other.example\" 2", "\"check.example\" 1"]);
    assert_eq!(test(&policy, &["--any-queries"]).1["dropped"], 0);
    limen(&[&["learn", &capture, "-o", &files.path("learned.json")], &site[..]].concat()).exits(0);
    assert_eq!(test(&files.path("learned.json"), &[]).1["dropped"], 0);
}
