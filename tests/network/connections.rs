//! Connections: what is a reply, for how long, and what a swap, a flood or a limit does to one.

use limen_lab::frames::{ACK, End, FIN, RESET, SYN};
use serde_json::json;

use crate::rig::*;
use crate::support::SECOND;

const REPLIES: &str = "back: allow if reply";
const WEB: &str = "out: allow if from_device and tcp.dstport == 443\nback: allow if reply";
const BY_NAME: &str = "out: allow if from_device and tcp.dstport == 443 and peer.name == \"cloud.example\"
                       back: allow if reply and peer.name == \"cloud.example\"";
const HOUR: u64 = 3_600 * SECOND;
const PAIRS: [(End, End); 2] = [(DEVICE, CLOUD), (DEVICE6, CLOUD6)];

#[track_caller]
fn open(rig: &mut Rig, device: End, server: End, port: u16) {
    rig.expect(&[
        (device.tcp(server, (port, 443), SYN), "allow out"),
        (server.tcp(device, (443, port), SYN | ACK), "allow back"),
        (device.tcp(server, (port, 443), ACK), "allow out"),
    ]);
}

fn from_cloud(port: u16) -> Vec<u8> {
    CLOUD.tcp(DEVICE, (443, port), ACK)
}

fn nth(n: u32) -> End {
    CLOUD.at(&std::net::Ipv4Addr::from_bits(0xc612_0000 + n).to_string())
}

#[test]
fn only_the_other_half_of_a_connection_is_a_reply() {
    let mut rig = Rig::new(WEB);
    for (device, cloud) in PAIRS {
        rig.expect(&[(cloud.tcp(device, (443, 5), ACK), "drop default")]);
        open(&mut rig, device, cloud, 5);
        let elsewhere = cloud.at(if cloud.ip.is_ipv4() { "203.0.113.11" } else { "2001:db8::11" });
        rig.expect(&[
            (cloud.tcp(device, (443, 5), ACK), "allow back"),
            (cloud.tcp(device, (443, 5), ACK), "allow back"),
            (cloud.tcp(device, (443, 5), SYN), "drop default"),
            (cloud.tcp(device, (443, 22), ACK), "drop default"),
            (cloud.tcp(device, (444, 5), ACK), "drop default"),
            (cloud.udp(device, (443, 5), b""), "drop default"),
            (elsewhere.tcp(device, (443, 5), ACK), "drop default"),
            // What was dropped has opened nothing.
            (device.tcp(cloud, (22, 443), SYN | ACK), "allow out"),
            (cloud.tcp(device, (443, 22), ACK), "drop default"),
            (device.tcp(cloud, (5, 444), ACK), "drop default"),
        ]);
    }
}

#[test]
fn direction_initiated_means_a_real_connection() {
    let list = |name: &str, end: &str| {
        let tcp = json!({ end: { "operator": "eq", "port": 443 }, "ietf-mud:direction-initiated": "from-device" });
        let entry = json!({ "name": name, "matches": { "tcp": tcp }, "actions": { "forwarding": "accept" } });
        json!({ "name": name, "type": "ipv4-acl-type", "aces": { "ace": [entry] } })
    };
    let refer = |name| json!({ "access-lists": { "access-list": [{ "name": name }] } });
    let file = json!({
        "ietf-mud:mud": { "mud-version": 1, "from-device-policy": refer("out"), "to-device-policy": refer("back") },
        "ietf-access-control-list:acls": { "acl": [list("out", "destination-port"), list("back", "source-port")] },
    });
    let mut rig = Rig::new(&file.to_string());
    let frames = [from_cloud(5), DEVICE.tcp(CLOUD, (5, 443), SYN), from_cloud(5), from_cloud(23)];
    assert_eq!(frames.map(|frame| rig.send(&frame).starts_with("allow")), [false, true, true, false]);
}

#[test]
fn a_time_server_or_a_resolver_may_only_answer() {
    let mut rig = Rig::new(&format!("time: allow if from_device and udp.dstport == 123 and not peer.local\n{REPLIES}"));
    rig.expect(&[
        (DEVICE.udp(CLOUD, (5, 123), b""), "allow time"),
        (CLOUD.udp(DEVICE, (123, 5), b""), "allow back"),
        (CLOUD.udp(DEVICE, (123, 161), b""), "drop default"),
        (GATEWAY.udp(DEVICE, (123, 161), b""), "drop default"),
        (GATEWAY.udp(DEVICE, (53, 161), b""), "drop default"),
        (GATEWAY.tcp(DEVICE, (53, 23), ACK), "drop default"),
    ]);
}

#[test]
fn each_kind_of_connection_idles_for_its_own_time() {
    let tcp = |flags: &[u8]| -> Vec<_> {
        let each = |(turn, &flags): (usize, &u8)| match turn % 2 {
            0 => DEVICE.tcp(CLOUD, (5, 443), flags),
            _ => CLOUD.tcp(DEVICE, (443, 5), flags),
        };
        flags.iter().enumerate().map(each).collect()
    };
    let (question, answer) = (DEVICE.udp(CLOUD, (5, 9), b""), CLOUD.udp(DEVICE, (9, 5), b""));
    let cases = [
        (tcp(&[SYN]), from_cloud(5), 120),
        (tcp(&[SYN, SYN | ACK]), from_cloud(5), 120),
        (tcp(&[SYN, SYN | ACK, ACK]), from_cloud(5), 5 * 86_400),
        (tcp(&[SYN, SYN | ACK, FIN | ACK]), from_cloud(5), 3_600),
        (tcp(&[SYN, SYN | ACK, FIN | ACK, FIN | ACK]), from_cloud(5), 120),
        (tcp(&[SYN, SYN | ACK, ACK, RESET]), from_cloud(5), 9),
        (vec![question.clone()], answer.clone(), 60),
        (vec![question, answer.clone()], answer, 180),
        (vec![DEVICE.echo(CLOUD, true, 7)], CLOUD.echo(DEVICE, false, 7), 30),
    ];
    let mut rig = Rig::new(&format!("allow if from_device\n{REPLIES}"));
    for (case, (frames, reply, seconds)) in cases.iter().enumerate() {
        for (idle, expected) in [(*seconds, "allow back"), (seconds * 11 / 10 + 2, "drop default")] {
            rig.now += 200 * HOUR;
            assert!(frames.iter().all(|frame| rig.send(frame).starts_with("allow")), "case {case}");
            rig.now += idle * SECOND;
            assert_eq!(rig.send(reply), expected, "case {case} after {idle} s");
        }
    }
}

#[test]
fn a_server_cannot_keep_a_closed_connection_alive() {
    let mut rig = Rig::new(WEB);
    open(&mut rig, DEVICE, CLOUD, 5);
    rig.send(&DEVICE.tcp(CLOUD, (5, 443), RESET));
    let passed = (0..20).filter(|_| {
        rig.now += SECOND;
        rig.send(&from_cloud(5)) == "allow back"
    });
    assert!(passed.count() <= 11);
    open(&mut rig, DEVICE, CLOUD, 5);
}

#[test]
fn a_connection_keeps_its_names_however_it_idles_and_they_rotate() {
    let mut rig = Rig::new(BY_NAME);
    rig.look_up("cloud.example", "203.0.113.10");
    open(&mut rig, DEVICE, CLOUD, 5);
    for n in 0..600 {
        rig.now += 10 * SECOND;
        rig.look_up("cloud.example", &nth(n).ip.to_string());
    }
    rig.now += 100 * HOUR;
    rig.expect(&[
        (DEVICE.tcp(CLOUD, (6, 443), SYN), "drop default"),
        (from_cloud(5), "allow back"),
        (DEVICE.tcp(CLOUD, (5, 443), ACK), "allow out"),
    ]);
}

#[test]
fn a_connection_keeps_its_names_though_its_answers_were_not_seen() {
    let mut rig = Rig::new(BY_NAME);
    rig.look_up("cloud.example", "203.0.113.10");
    rig.send(&DEVICE.tcp(CLOUD, (5, 443), SYN));
    for n in 0..1_000 {
        rig.now += 10 * SECOND;
        rig.look_up("cloud.example", &nth(n).ip.to_string());
        rig.send(&DEVICE.tcp(nth(n), (6, 443), SYN));
        if n % 400 == 399 {
            rig.expect(&[
                (DEVICE.tcp(CLOUD, (5, 443), SYN), "drop default"),
                (DEVICE.tcp(CLOUD, (5, 443), ACK), "allow out"),
            ]);
        }
    }
}

#[test]
fn echoes_and_errors_are_replies_only_to_what_was_sent() {
    let mut rig =
        Rig::new(&format!("out: allow if from_device and not peer.local\nin: allow if udp.dstport == 7\n{REPLIES}"));
    for (device, cloud) in PAIRS {
        let (sent, unsent) = (device.udp(cloud, (5, 9), b""), device.udp(cloud, (6, 9), b""));
        let router = if cloud.ip.is_ipv4() { GATEWAY } else { GATEWAY6 };
        let asked = router.udp(device, (5, 7), b"");
        rig.expect(&[
            (device.echo(cloud, true, 1), "allow out"),
            (cloud.echo(device, false, 1), "allow back"),
            (cloud.echo(device, false, 2), "drop default"),
            (cloud.echo(device, true, 1), "drop default"),
            (sent.clone(), "allow out"),
            (router.unreachable(device, &sent), "allow back"),
            (router.unreachable(device, &unsent), "drop default"),
            (device.unreachable(router, &asked), "drop default"),
            (asked.clone(), "allow in"),
            (device.unreachable(router, &asked), "allow back"),
        ]);
    }
    // An error may not be sent to a third party, and a redirect is none.
    rig.expect(&[
        (DEVICE.unreachable(LAPTOP, &GATEWAY.udp(DEVICE, (5, 7), b"")), "drop default"),
        (GATEWAY.icmp(DEVICE, 5, 1, &DEVICE.udp(CLOUD, (5, 9), b"")[14..]), "drop default"),
    ]);
}

#[test]
fn a_question_to_a_group_may_be_answered_from_the_link_for_a_few_seconds() {
    let group = End::new(0x0100_5e7f_fffa, "239.255.255.250");
    let mut rig = Rig::new(&format!("search: allow if from_device and ip.dst == 239.255.255.250\n{REPLIES}"));
    let (answer, own_answer) = (LAPTOP.udp(DEVICE, (3_000, 5), b""), DEVICE.udp(LAPTOP, (1_900, 6), b""));
    rig.expect(&[
        (answer.clone(), "drop default"),
        (own_answer.clone(), "drop default"),
        (DEVICE.udp(group, (5, 1_900), b""), "allow search"),
        (answer.clone(), "allow back"),
        (CLOUD.udp(DEVICE, (1_900, 5), b""), "drop default"),
        (LAPTOP.udp(DEVICE, (3_000, 161), b""), "drop default"),
        (LAPTOP.udp(group, (6, 1_900), b""), "skip"),
        (own_answer.clone(), "allow back"),
        (DEVICE.udp(GATEWAY, (1_900, 5_351), b""), "drop default"),
        (DEVICE.udp(GATEWAY, (1_900, 6), b""), "drop default"),
    ]);
    for expected in ["allow back", "drop default"] {
        rig.now += 4 * SECOND;
        rig.expect(&[(answer.clone(), expected), (own_answer.clone(), expected)]);
    }
}

#[test]
fn an_older_connection_is_taken_up_only_from_the_side_that_may_open_it() {
    let mut rig = Rig::new(WEB);
    rig.expect(&[
        (from_cloud(5), "drop default"),
        (DEVICE.tcp(CLOUD, (5, 443), ACK), "allow out"),
        (from_cloud(5), "allow back"),
    ]);
    rig.now += 100 * HOUR;
    rig.expect(&[(from_cloud(5), "allow back")]);

    // A rule for what looks like replies lets nobody open anything.
    let mut rig = Rig::new(&format!("{REPLIES}\nloose: allow if to_device and tcp.srcport == 443 and not tcp.opens"));
    rig.expect(&[(from_cloud(23), "allow loose"), (DEVICE.tcp(CLOUD, (23, 443), ACK), "drop default")]);
}

#[test]
fn a_policy_with_its_own_rules_for_replies_means_what_it_did() {
    let rules = "out: allow if from_device and tcp.dstport == 443 and ip.len < 100
                 back: allow if to_device and tcp.srcport == 443 and not tcp.opens";
    let mut rig = Rig::new(rules);
    open(&mut rig, DEVICE, CLOUD, 5);
    rig.expect(&[
        (DEVICE.tcp(CLOUD, (5, 443), ACK), "allow out"),
        (DEVICE.segment(CLOUD, (5, 443), ACK, [1, 1], &[0; 100]), "drop default"),
        (from_cloud(5), "allow back"),
        (CLOUD.tcp(DEVICE, (443, 5), SYN), "drop default"),
        (from_cloud(6), "allow back"),
    ]);
    let mut rig = Rig::new("out: allow if from_device and tcp.dstport == 443");
    rig.expect(&[(DEVICE.tcp(CLOUD, (5, 443), SYN), "allow out"), (from_cloud(5), "drop default")]);
}

#[test]
fn a_swap_judges_open_connections_again() {
    let mut rig = Rig::new(WEB);
    open(&mut rig, DEVICE, CLOUD, 5);
    for (rules, expected) in [
        (WEB, "allow back"),
        (REPLIES, "drop default"),
        ("allow if from_device\nback: allow if reply", "allow back"),
        ("nothing: drop", "drop nothing"),
        (WEB, "allow back"),
    ] {
        rig.swap(DEVICE, vec![layer(rules)]);
        rig.expect(&[(from_cloud(5), expected), (from_cloud(5), expected)]);
    }
}

#[test]
fn a_name_that_drops_ends_a_connection_whose_verdict_was_remembered() {
    let mut rig = Rig::new(&format!("ads: drop if peer.name == \"ads.example\"\n{WEB}"));
    open(&mut rig, DEVICE, CLOUD, 5);
    rig.expect(&[(from_cloud(5), "allow back"), (from_cloud(5), "allow back")]);
    rig.look_up("ads.example", "203.0.113.10");
    rig.expect(&[(from_cloud(5), "drop ads")]);
}

#[test]
fn a_lease_to_another_host_ends_a_connection_whose_verdict_was_remembered() {
    let mut rig = Rig::new(WEB);
    open(&mut rig, DEVICE, CLOUD, 5);
    let data = DEVICE.tcp(CLOUD, (5, 443), ACK);
    rig.expect(&[(data.clone(), "allow out"), (data.clone(), "allow out")]);
    rig.send(&GATEWAY.dhcp_ack(End { mac: LAPTOP.mac, ..DEVICE }, 900));
    rig.expect(&[(data, "drop builtin.address")]);
}

#[test]
fn a_full_table_admits_nothing_and_spares_open_connections_and_other_devices() {
    let rules = format!("{WEB}\nallow if from_device and udp");
    let mut rig = Rig::with(vec![(DEVICE, vec![layer(&rules)]), (OTHER, vec![layer(&rules)])]);
    rig.send(&OTHER.udp(CLOUD, (5, 9), b""));
    for port in 1..=200 {
        open(&mut rig, DEVICE, CLOUD, port);
    }
    for n in 0..5_000 {
        rig.expect(&[
            (DEVICE.tcp(nth(n), (5, 443), SYN), "allow out"),
            (nth(n).tcp(DEVICE, (443, 6), ACK), "drop default"),
        ]);
    }
    rig.expect(&[
        (nth(0).tcp(DEVICE, (443, 5), SYN | ACK), "drop default"),
        (CLOUD.udp(OTHER, (9, 5), b""), "allow back"),
    ]);
    assert!((1..=200).all(|port| rig.send(&from_cloud(port)) == "allow back"));

    // Nor do connections that were never closed keep new ones out.
    for port in 1_000..4_000 {
        rig.now += SECOND;
        open(&mut rig, DEVICE, CLOUD, port);
    }
}

#[test]
fn a_limit_on_peers_stops_a_scan_and_spares_the_peers_that_it_has_counted() {
    let rules = format!("few: allow limit 20 peers/day if from_device and not peer.local\n{REPLIES}");
    let mut rig = Rig::new(&rules);
    let probes = |peer: End| {
        [
            DEVICE.tcp(peer, (5, 23), SYN),
            DEVICE.tcp(peer, (6, 23), FIN),
            DEVICE.echo(peer, true, 1),
            DEVICE.ip(peer, 47, &[0; 8]),
        ]
    };
    for n in 0..100 {
        rig.now += 60 * SECOND;
        let expected = if n < 20 { "allow few" } else { "limit few" };
        rig.expect(&probes(nth(n)).map(|probe| (probe, expected)));
        if n % 30 == 0 {
            rig.swap(DEVICE, vec![layer(&rules)]);
        }
    }
    rig.swap(DEVICE, vec![layer(&rules.replace("20", "21"))]);
    let to = |n| DEVICE.udp(nth(n), (5, 9), b"");
    rig.expect(&[(to(19), "allow few"), (to(50), "allow few"), (to(51), "limit few"), (to(0), "allow few")]);
    rig.now += 24 * HOUR;
    rig.expect(&[(to(51), "allow few")]);
}

#[test]
fn a_limit_on_connections_stops_a_flood_and_spares_open_ones() {
    let mut rig = Rig::new(&WEB.replace("out: allow", "out: allow limit 3 connections/minute"));
    let syn = |port| DEVICE.tcp(CLOUD, (port, 443), SYN);
    open(&mut rig, DEVICE, CLOUD, 1);
    rig.expect(&[
        (syn(2), "allow out"),
        (syn(2), "allow out"),
        (syn(3), "allow out"),
        (syn(4), "limit out"),
        (DEVICE.tcp(CLOUD, (4, 443), ACK), "limit out"),
        (DEVICE.tcp(CLOUD, (1, 443), ACK), "allow out"),
        (DEVICE.tcp(CLOUD, (1, 443), RESET), "allow out"),
        (syn(1), "limit out"),
    ]);
    rig.now += 61 * SECOND;
    rig.expect(&[(syn(4), "allow out")]);
}
