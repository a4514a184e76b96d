//! Patterns and aliases, names that point at the LAN or can drop, and the larger kinds of answer.

use limen_lab::dns;
use limen_lab::frames::{self, ACK, End, SYN, UDP};
use limen_network::{Layer, Site};

use crate::rig::*;
use crate::support::*;

const NAME: &str = "cloud.example";
const BY_NAME: &str = "cloud: allow if tcp and peer.name == \"cloud.example\"";

fn to(rig: &mut Rig, address: &str, port: u16) -> String {
    let peer = CLOUD.at(address);
    rig.send(&if peer.ip.is_ipv4() { DEVICE } else { DEVICE6 }.tcp(peer, (40_000, port), SYN))
}

#[test]
fn a_pattern_covers_every_name_below_it_and_no_other() {
    let mut rig = Rig::new("any-queries\nbelow: allow if tcp and peer.name == \"*.Cam.Example.\"");
    let deep = format!("{}cam.example", "a.".repeat(120));
    let names = [
        ("n1.cam.example", true),
        ("A.B.stream.CAM.example", true),
        (&deep, true),
        ("cam.example", false),
        ("xcam.example", false),
        ("n1.cam.example.net", false),
        ("n1.cam.example.cam", false),
    ];
    for ((name, is_covered), n) in names.into_iter().zip(1..) {
        let address = format!("203.0.113.{n}");
        rig.look_up(name, &address);
        assert_eq!(to(&mut rig, &address, 443) == "allow below", is_covered, "{name}");
    }
}

#[test]
fn a_name_counts_for_every_rule_that_covers_it() {
    let mut rig = Rig::new(
        "ads: drop if peer.name == \"*.ads.cam.example\"
         exact: allow if tcp.dstport == 1 and peer.name == \"api.eu.cam.example\"
         narrow: allow if tcp.dstport == 2 and peer.name == \"*.eu.cam.example\"
         wide: allow if tcp.dstport == 3 and peer.name == \"*.cam.example\"",
    );
    for (name, address, expected) in [
        ("api.eu.cam.example", "203.0.113.1", ["allow exact", "allow narrow", "allow wide"]),
        ("x.eu.cam.example", "203.0.113.2", ["drop default", "allow narrow", "allow wide"]),
        ("eu.cam.example", "203.0.113.3", ["drop default", "drop default", "allow wide"]),
        ("x.ads.cam.example", "203.0.113.4", ["drop ads"; 3]),
    ] {
        rig.look_up(name, address);
        assert_eq!([1, 2, 3].map(|port| to(&mut rig, address, port)), expected, "{name}");
    }
}

#[test]
fn a_pattern_takes_over_the_connections_of_a_name_that_it_covers() {
    let rules = |name| format!("out: allow if from_device and peer.name == \"{name}\"\nback: allow if reply");
    let mut rig = Rig::new(&rules("api.cam.example"));
    rig.look_up("api.cam.example", "203.0.113.10");
    rig.send(&DEVICE.tcp(CLOUD, (5, 443), SYN));
    for (name, expected) in
        [("*.cam.example", "allow back"), ("*.other.example", "drop default"), ("*.example", "allow back")]
    {
        rig.swap(DEVICE, vec![layer(&rules(name))]);
        assert_eq!(rig.send(&CLOUD.tcp(DEVICE, (443, 5), ACK)), expected, "{name}");
    }
}

#[test]
fn check_and_diff_know_what_a_pattern_covers() {
    let files = Files::new();
    let [exact, wide] =
        ["api.cam.example", "*.cam.example"].map(|name| format!("allow if tcp and peer.name == \"{name}\""));
    limen(&["check", &files.policy("both", &format!("{wide}\n{exact}"))]).says("shadowed");
    let [exact, wide] = [files.policy("exact", &exact), files.policy("wide", &wide)];
    let widened = limen(&["diff", &exact, &wide]).exits(1).out;
    assert!(widened.contains("newly allowed") && !widened.contains("newly denied"), "{widened}");
    for bad in ["*", "a.*.example", "*cam.example", "*.*.example"] {
        limen(&["check", &files.policy("bad", &format!("allow if peer.name == \"{bad}\""))]).exits(2).says("bad:3:");
    }
}

#[test]
fn an_alias_stands_for_the_name_once_the_device_has_been_told_it() {
    for first_answer in
        [&[(NAME, "edge.cdn.example")][..], &[(NAME, "edge.cdn.example"), ("edge.cdn.example", "203.0.113.1")]]
    {
        let mut rig = Rig::with(vec![(DEVICE, vec![layer(BY_NAME)]), (OTHER, vec![layer(BY_NAME)])]);
        rig.look_up("edge.cdn.example", "203.0.113.2");
        assert_eq!(to(&mut rig, "203.0.113.2", 443), "drop default");
        rig.ask(DEVICE, GATEWAY, NAME, first_answer);
        rig.ask(DEVICE, GATEWAY, "edge.cdn.example", &[("edge.cdn.example", "pop.cdn.example")]);
        rig.look_up("POP.cdn.example", "203.0.113.2");
        assert_eq!(to(&mut rig, "203.0.113.2", 443), "allow cloud");
        let query = |device: End| device.udp(GATEWAY, (9, 53), &dns::query(1, "edge.cdn.example", dns::A));
        rig.expect(&[(query(OTHER), "drop builtin.listed-queries"), (query(DEVICE), "allow builtin.dns-out")]);
        rig.swap(DEVICE, vec![layer("")]);
        rig.expect(&[(query(DEVICE), "drop builtin.listed-queries")]);
        rig.swap(DEVICE, vec![layer(BY_NAME)]);
        rig.now += 4_000 * SECOND;
        rig.expect(&[(query(DEVICE), "drop builtin.listed-queries")]);
    }
}

#[test]
fn a_public_name_lets_no_local_peer_through_unless_its_rule_says_so() {
    let public = "peer.name == \"cloud.example\"";
    let cases = [
        (format!("allow if {public}"), NAME, false),
        ("allow if peer.name == \"*.example\"".into(), NAME, false),
        (format!("allow if {public} and tcp or peer.local and udp"), NAME, false),
        (format!("allow if {public} and ip.dst == 128.0.0.0/1"), NAME, false),
        (format!("allow if {public} and ip.src == 192.168.1.10"), NAME, false),
        (format!("drop if tcp and not ({public})\nallow if tcp"), NAME, false),
        (format!("drop if {public}\nallow if tcp"), NAME, false),
        (format!("allow if {public} and peer.local"), NAME, true),
        (format!("allow if tcp and peer.lan and ({public} or udp)"), NAME, true),
        (format!("allow if {public} and ip.dst == 192.168.1.0/24"), NAME, true),
        ("allow if peer.name in { cloud.example, nas.lan }".into(), "nas.lan", true),
        ("allow if peer.name in { cloud.example, nas.lan }".into(), NAME, false),
        ("allow if peer.name == \"nas.house.example\"".into(), "nas.house.example", true),
    ];
    let mut rig = Rig::new("");
    for (rules, name, is_allowed) in cases {
        let site = Site { domains: vec!["house.example".into()], ..site() };
        rig.now += 100_000 * SECOND;
        rig.swap(DEVICE, vec![Layer { site, ..layer(&rules) }]);
        for local in [GATEWAY, LAPTOP] {
            rig.look_up(name, &local.ip.to_string());
            assert_eq!(rig.send(&DEVICE.tcp(local, (5, 443), SYN)).starts_with("allow"), is_allowed, "{rules}");
        }
    }
    let mut rig = Rig::new(BY_NAME);
    for address in ["fd00::1", "fe80::1", "169.254.1.1", "224.0.0.251"] {
        rig.look_up(NAME, address);
        assert_eq!(to(&mut rig, address, 443), "drop default", "{address}");
    }
}

#[test]
fn a_name_that_can_drop_goes_on_dropping_and_stops_allowing() {
    let mut rig = Rig::new(
        "web: allow if tcp.dstport == 443 and peer.name in { ads.example, cloud.example }
         ads: drop if peer.name in { ads.example, \"*.spy.example\" }
         rest: allow if tcp.dstport == 80",
    );
    rig.look_up("ads.example", "203.0.113.1");
    rig.look_up("a.spy.example", "203.0.113.2");
    assert_eq!(to(&mut rig, "203.0.113.1", 443), "allow web");
    for n in 0..3_000 {
        rig.now += 1_000 * SECOND;
        rig.look_up(NAME, &format!("198.18.{}.{}", n / 256, n % 256));
    }
    rig.look_up(NAME, "203.0.113.2");
    for (address, port, expected) in [
        ("203.0.113.1", 80, "drop ads"),
        ("203.0.113.1", 443, "drop ads"),
        ("203.0.113.2", 80, "drop ads"),
        ("198.18.0.1", 80, "allow rest"),
        ("198.18.0.1", 443, "drop default"),
    ] {
        assert_eq!(to(&mut rig, address, port), expected, "{address}:{port}");
    }
}

#[test]
fn an_answer_in_fragments_binds_all_its_addresses() {
    for (device, server, size) in [(DEVICE, GATEWAY, 1_480), (DEVICE6, GATEWAY6, 1_232), (DEVICE, GATEWAY, 552)] {
        let mut rig = Rig::new(BY_NAME);
        let addresses: Vec<_> = (1..=120).map(|n| format!("203.0.113.{n}")).collect();
        let records: Vec<_> = addresses.iter().map(|address| (NAME, address.as_str())).collect();
        let datagram = frames::udp((53, 9), &dns::response(1, NAME, 7, &records));
        rig.send(&device.udp(server, (9, 53), &dns::query(1, NAME, dns::A)));
        for (part, offset) in datagram.chunks(size).zip((0..).step_by(size)) {
            let more = offset + size < datagram.len();
            assert_eq!(rig.send(&server.fragment(device, UDP, 7, offset as u16, more, part)), "allow builtin.dns-in");
        }
        assert!(addresses.iter().all(|address| to(&mut rig, address, 443) == "allow cloud"));
    }
}

#[test]
fn a_service_records_hints_are_addresses_and_its_target_is_an_alias() {
    for kind in [64u16, 65] {
        let mut rig = Rig::new(BY_NAME);
        let alpn = [0, 1, 0, 4, 203, 0, 113, 9];
        let hints = [&[0, 4, 0, 8, 203, 0, 113, 1, 203, 0, 113, 2, 0, 6, 0, 16][..], &CLOUD6.octets()].concat();
        let data = [&[0, 1][..], &dns::name("svc.cdn.example"), &alpn, &hints].concat();
        let query = dns::query(1, NAME, kind);
        let mut answer =
            [&query[..], &[0xc0, 12], &kind.to_be_bytes(), &[0, 1, 0, 0, 0, 7, 0, data.len() as u8], &data].concat();
        answer[2..8].copy_from_slice(&[0x81, 0x80, 0, 1, 0, 1]);
        rig.send(&DEVICE.udp(GATEWAY, (9, 53), &query));
        rig.send(&GATEWAY.udp(DEVICE, (53, 9), &answer));
        rig.look_up("svc.cdn.example", "203.0.113.3");
        for address in ["203.0.113.1", "203.0.113.2", "2001:db8::10", "203.0.113.3"] {
            assert_eq!(to(&mut rig, address, 443), "allow cloud", "{address}");
        }
        assert_eq!(to(&mut rig, "203.0.113.9", 443), "drop default");
    }
}
