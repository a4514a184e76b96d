//! What happens to frames, whatever the policy: the built-in rules, the guards, limits and stacking.

use limen_lab::frames::{self, ACK, End, SYN, TCP, UDP};
use limen_network::Layer;

use crate::rig::*;
use crate::support::SECOND;

const ANYTHING: &str = "all: allow";
const WEB: &str = "web: allow if tcp.port == 443";

fn patched(mut frame: Vec<u8>, at: usize, bytes: &[u8]) -> Vec<u8> {
    frame[at..at + bytes.len()].copy_from_slice(bytes);
    frame
}

fn with_options(options: &[u8], port: u16) -> Vec<u8> {
    let frame = DEVICE.ip(CLOUD, TCP, &[options, &frames::tcp((40_000, port), SYN)].concat());
    patched(frame, 14, &[0x45 + options.len() as u8 / 4])
}

fn behind(first: u8, headers: &[u8], port: u16) -> Vec<u8> {
    DEVICE6.ip(CLOUD6, first, &[headers, &frames::tcp((40_000, port), SYN)].concat())
}

#[test]
fn a_device_stays_on_the_link_whatever_its_policy_says() {
    let (nobody, link_local) = (DEVICE.at("0.0.0.0"), DEVICE.at("fe80::10"));
    let group = |ip| End::new(0x3333_0000_0001, ip);
    let request = frames::dhcp(1, DEVICE.mac, &[53, 1, 1]);
    Rig::new("nothing: drop").expect(&[
        (DEVICE.arp(EVERYONE, 1), "allow builtin.arp-out"),
        (GATEWAY.arp(DEVICE, 2), "allow builtin.arp-in"),
        (DEVICE.ethernet(GATEWAY, 0x888e, &[1; 50]), "allow builtin.eapol-out"),
        (nobody.udp(EVERYONE, (68, 67), &request), "allow builtin.dhcp-out"),
        (DEVICE.udp(GATEWAY, (68, 67), &request), "allow builtin.dhcp-out"),
        (GATEWAY.dhcp_ack(DEVICE, 600), "allow builtin.dhcp-in"),
        (link_local.udp(group("ff02::1:2"), (546, 547), &[1; 20]), "allow builtin.dhcp-out"),
        (link_local.icmp(group("ff02::2"), 133, 0, &[]), "allow builtin.discovery-out"),
        (GATEWAY6.at("fe80::1").icmp(link_local, 134, 0, &[0; 8]), "allow builtin.discovery-in"),
        (
            link_local.ip(group("ff02::16"), 0, &[58, 0, 5, 2, 0, 0, 1, 0, 143, 0, 0, 0, 0, 0, 0, 0]),
            "allow builtin.groups-out",
        ),
        (DEVICE.ip(End::new(0x0100_5e00_0016, "224.0.0.22"), 2, &[0x22; 8]), "allow builtin.groups-out"),
        // And no more than that.
        (DEVICE.udp(CLOUD, (68, 67), &request), "drop nothing"),
        (LAPTOP.dhcp_ack(DEVICE, 600), "drop nothing"),
        (DEVICE.ip(CLOUD, 2, &[0x22; 8]), "drop nothing"),
        (DEVICE6.icmp(CLOUD6, 135, 0, &[0; 16]), "drop nothing"),
        (DEVICE.udp(GATEWAY, (40_000, 53), &[]), "drop nothing"),
        (LAPTOP.udp(EVERYONE, (9, 9), &[]), "skip"),
    ]);
}

#[test]
fn dns_and_ntp_are_allowed_with_the_configured_servers_only() {
    let mut elsewhere = layer("any-queries");
    elsewhere.site.dns = vec![LAPTOP.ip];
    Rig::with(vec![(DEVICE, vec![layer("any-queries")]), (OTHER, vec![elsewhere])]).expect(&[
        (DEVICE.udp(GATEWAY, (40_000, 53), &[]), "allow builtin.dns-out"),
        (DEVICE.tcp(GATEWAY, (40_000, 53), SYN), "allow builtin.dns-out"),
        (GATEWAY.tcp(DEVICE, (53, 23), SYN), "drop default"),
        (DEVICE6.udp(GATEWAY6, (123, 123), &[]), "allow builtin.ntp-out"),
        (DEVICE.udp(CLOUD, (40_000, 53), &[]), "drop default"),
        (OTHER.udp(LAPTOP, (40_000, 53), &[]), "allow builtin.dns-out"),
        (OTHER.udp(GATEWAY, (40_000, 53), &[]), "drop default"),
    ]);
}

#[test]
fn the_allowances_are_no_way_to_flood() {
    let mut rig = Rig::new("any-queries");
    for (frame, limit) in [(DEVICE.arp(EVERYONE, 1), 100), (DEVICE.udp(GATEWAY, (40_000, 53), &[]), 3_000)] {
        assert_eq!((0..limit + 50).filter(|_| rig.send(&frame).starts_with("allow")).count(), limit);
    }
    assert_eq!(rig.send(&GATEWAY.arp(DEVICE, 2)), "allow builtin.arp-in");
}

#[test]
fn a_device_cannot_pose_as_anyone_else() {
    let advertise = |target: End| DEVICE6.icmp(GATEWAY6, 136, 0, &target.octets());
    let other6 = OTHER.at("fd00::11");
    Rig::with(vec![(DEVICE, vec![layer(ANYTHING)]), (OTHER, vec![layer(ANYTHING)])]).expect(&[
        (OTHER.tcp(CLOUD, (1, 2), SYN), "allow all"),
        (other6.tcp(CLOUD6, (1, 2), SYN), "allow all"),
        (DEVICE.at("192.168.1.11").tcp(CLOUD, (1, 2), SYN), "drop builtin.address"),
        (DEVICE.at("192.168.1.11").arp(EVERYONE, 2), "drop builtin.address"),
        (DEVICE.at("192.168.1.1").arp(EVERYONE, 1), "drop builtin.address"),
        (DEVICE.at("192.168.1.100").tcp(CLOUD, (1, 2), SYN), "drop builtin.address"),
        (DEVICE.at("192.168.1.255").icmp(GATEWAY, 8, 0, &[]), "drop builtin.address"),
        (DEVICE.at("10.9.9.9").tcp(CLOUD, (1, 2), SYN), "drop builtin.address"),
        (DEVICE.at("2001:db8::9").tcp(CLOUD6, (1, 2), SYN), "drop builtin.address"),
        (DEVICE.at("10.9.9.9").arp(EVERYONE, 1), "allow builtin.arp-out"),
        (patched(DEVICE.arp(EVERYONE, 2), 27, &[1]), "drop builtin.address"),
        (advertise(DEVICE6), "allow builtin.discovery-out"),
        (advertise(other6), "drop builtin.address"),
        (advertise(GATEWAY6), "drop builtin.address"),
        (DEVICE.udp(EVERYONE, (68, 67), &frames::dhcp(1, OTHER.mac, &[])), "drop builtin.address"),
        (DEVICE.dhcp_ack(LAPTOP, 600), "drop builtin.no-dhcp-server"),
        (DEVICE6.icmp(other6, 134, 0, &[0; 8]), "drop builtin.no-router"),
        (DEVICE.icmp(LAPTOP, 5, 1, &[0; 28]), "drop builtin.no-router"),
    ]);
}

#[test]
fn dhcp_and_the_administrator_outrank_whoever_came_first() {
    let pinned = Layer { addresses: vec!["192.168.1.50".parse().unwrap()], ..layer(ANYTHING) };
    let third = End::new(0x0200_0000_000c, "192.168.1.50");
    let ping = |from: End| from.icmp(GATEWAY, 8, 0, &[]);
    let mut rig =
        Rig::with(vec![(DEVICE, vec![layer(ANYTHING)]), (OTHER, vec![layer(ANYTHING)]), (third, vec![pinned])]);
    rig.expect(&[
        (ping(DEVICE.at("192.168.1.11")), "allow all"),
        (ping(DEVICE.at("192.168.1.50")), "allow all"),
        (ping(DEVICE.at("192.168.1.77")), "allow all"),
        (GATEWAY.dhcp_ack(OTHER, 600), "allow builtin.dhcp-in"),
        (GATEWAY.dhcp_ack(LAPTOP.at("192.168.1.77"), 600), "skip"),
        (ping(OTHER), "allow all"),
        (ping(third), "allow all"),
        (ping(DEVICE.at("192.168.1.11")), "drop builtin.address"),
        (ping(DEVICE.at("192.168.1.50")), "drop builtin.address"),
        (ping(DEVICE.at("192.168.1.77")), "drop builtin.address"),
        (ping(OTHER.at("192.168.1.12")), "drop builtin.address"),
        (ping(third.at("192.168.1.13")), "drop builtin.address"),
    ]);
    rig.now += 700 * SECOND;
    assert_eq!(rig.send(&ping(OTHER.at("192.168.1.12"))), "allow all", "the lease has run out");
}

#[test]
fn one_device_cannot_hoard_addresses() {
    let mut rig = Rig::with(vec![(DEVICE, vec![layer(ANYTHING)]), (OTHER, vec![layer(ANYTHING)])]);
    let mut usable = |end: End| {
        (20..60)
            .filter(|host| rig.send(&end.at(&format!("192.168.1.{host}")).icmp(GATEWAY, 8, 0, &[])) == "allow all")
            .count()
    };
    assert_eq!((usable(DEVICE), usable(OTHER)), (40, 32));
}

#[test]
fn tags_options_and_extension_headers_hide_nothing() {
    let snap = |port| {
        DEVICE.ethernet(
            CLOUD,
            48,
            &[&[0xaa, 0xaa, 3, 0, 0, 0, 8, 0], &DEVICE.packet(CLOUD, TCP, &frames::tcp((9, port), SYN))[..]].concat(),
        )
    };
    let long = [&[6, 120][..], &[0; 966]].concat();
    let mut rig = Rig::new("telnet: drop if tcp.dstport == 23\nall: allow");
    for (port, expected) in [(23, "drop telnet"), (443, "allow all")] {
        let tagged = frames::tagged(&DEVICE.tcp(CLOUD, (9, port), SYN), 0x8100, 5);
        let hidden = [
            frames::tagged(&tagged, 0x88a8, 6),
            tagged,
            snap(port),
            with_options(&[1, 1, 148, 4, 0, 0, 0, 0], port),
            behind(0, &[[60, 0, 1, 4, 0, 0, 0, 0], [43, 0, 1, 4, 0, 0, 0, 0], [6, 0, 4, 0, 0, 0, 0, 0]].concat(), port),
            behind(51, &[6, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1], port),
            behind(44, &[6, 0, 0, 0, 0, 0, 0, 1], port),
            behind(60, &long, port),
        ];
        rig.expect(&hidden.map(|frame| (frame, expected)));
    }
    rig.expect(&[
        (with_options(&[131, 7, 4, 8, 8, 8, 8, 0], 443), "drop builtin.source-route"),
        (behind(43, &[&[6, 2, 0, 1][..], &[0; 20]].concat(), 443), "drop builtin.source-route"),
    ]);
}

#[test]
fn malformed_frames_are_dropped_even_by_a_policy_that_allows_all() {
    let (tcp, udp) = (DEVICE.tcp(CLOUD, (9, 9), SYN), DEVICE.udp(CLOUD, (9, 9), b"data"));
    let thrice = (0..3).fold(tcp.clone(), |frame, _| frames::tagged(&frame, 0x8100, 1));
    let malformed = [
        tcp[..30].to_vec(),
        tcp[..50].to_vec(),
        patched(tcp.clone(), 14, &[0x44]),
        patched(tcp.clone(), 14, &[0x65]),
        patched(tcp.clone(), 16, &[0, 19]),
        patched(tcp.clone(), 46, &[0x40]),
        patched(tcp, 46, &[0xf0]),
        patched(udp.clone(), 38, &[0, 7]),
        patched(udp, 38, &[1, 0]),
        thrice,
        with_options(&[7, 9, 0, 0], 443),
        behind(60, &[6, 9, 0, 0, 0, 0, 0, 0], 443),
        behind(60, &[[60, 0, 0, 0, 0, 0, 0, 0].repeat(8), vec![6, 0, 0, 0, 0, 0, 0, 0]].concat(), 443),
        DEVICE6.tcp(CLOUD6.at("::ffff:203.0.113.10"), (9, 9), SYN),
        DEVICE.arp(EVERYONE, 1)[..40].to_vec(),
        DEVICE.fragment(CLOUD, TCP, 1, 0, true, &[0; 8]),
    ];
    Rig::new("policy network\ndefault allow").expect(&malformed.map(|frame| (frame, "drop builtin.malformed")));
}

#[test]
fn later_fragments_share_the_first_ones_verdict() {
    for (from, to) in [(DEVICE, CLOUD), (DEVICE6, CLOUD6), (CLOUD, DEVICE)] {
        let first =
            |id, port| from.fragment(to, TCP, id, 0, true, &[frames::tcp((9, port), ACK), vec![0; 12]].concat());
        let later = |id, offset| from.fragment(to, TCP, id, offset, false, &[0; 16]);
        let mut rig = Rig::new(WEB);
        rig.expect(&[
            (later(1, 32), "drop builtin.fragment"),
            (first(1, 443), "allow web"),
            (first(2, 23), "drop default"),
            (later(1, 32), "allow web"),
            (later(2, 32), "drop builtin.fragment"),
            (later(1, 8), "drop builtin.fragment"),
            (first(1, 23), "drop default"),
            (later(1, 32), "drop builtin.fragment"),
            (first(3, 443), "allow web"),
        ]);
        rig.now += 40 * SECOND;
        assert_eq!(rig.send(&later(3, 32)), "drop builtin.fragment");
    }
}

#[test]
fn too_big_reaches_the_device_only_about_a_packet_that_it_may_send() {
    let mut rig =
        Rig::new("allow limit 1/day if from_device and peer.name == \"cloud.example\" and tcp.dstport == 443");
    rig.look_up("cloud.example", "203.0.113.10");
    rig.look_up("cloud.example", "2001:db8::10");
    for (device, cloud, router, kind, code) in
        [(DEVICE, CLOUD, CLOUD.at("198.51.100.1"), 3, 4), (DEVICE6, CLOUD6, GATEWAY6, 2, 0)]
    {
        let quote = |from: End, port| {
            from.packet(cloud, TCP, &[frames::tcp((9, port), ACK), vec![0; 1400]].concat())
                [..device.octets().len() * 2 + 20]
                .to_vec()
        };
        rig.expect(&[
            (router.icmp(device, kind, code, &quote(device, 443)), "allow builtin.too-big"),
            (router.icmp(device, kind, code, &quote(device, 443)), "allow builtin.too-big"),
            (router.icmp(device, kind, code, &quote(device, 80)), "drop default"),
            (router.icmp(device, kind, code, &quote(router, 443)), "drop default"),
            (router.icmp(device, kind, code, &quote(device, 443)[..20]), "drop default"),
            (router.icmp(device, 3, 3, &quote(device, 443)), "drop default"),
        ]);
    }
}

#[test]
fn limits_count_in_fixed_windows_from_the_first_packet_and_do_not_fall_through() {
    let rules =
        "few: allow limit 3/minute if udp.dstport == 1\nsmall: allow limit 1kb/second if udp.dstport == 2\nall: allow";
    let mut rig = Rig::with(vec![(DEVICE, vec![layer(rules)]), (OTHER, vec![layer(rules)])]);
    let start = rig.now + 17 * SECOND;
    for (seconds, expected) in [
        (0, "allow"),
        (30, "allow"),
        (31, "allow"),
        (59, "limit"),
        (60, "allow"),
        (61, "allow"),
        (62, "allow"),
        (119, "limit"),
    ] {
        rig.now = start + seconds * SECOND;
        assert_eq!(rig.send(&DEVICE.udp(CLOUD, (9, 1), &[])), format!("{expected} few"), "at {seconds} s");
    }
    let sized = |bytes: usize| DEVICE.udp(CLOUD, (9, 2), &vec![0; bytes - 28]);
    rig.expect(&[
        (OTHER.udp(CLOUD, (9, 1), &[]), "allow few"),
        (sized(600), "allow small"),
        (sized(401), "limit small"),
        (sized(400), "allow small"),
        (sized(28), "limit small"),
    ]);
}

#[test]
fn the_first_match_wins_and_any_stacked_drop_wins() {
    let own = layer("bad: drop if ip.dst == 203.0.113.66\nwide: allow if ip.dst == 203.0.113.0/24\nlate: drop if tcp");
    Rig::with(vec![(DEVICE, vec![own, layer("policy network\ndefault allow\nsite: drop if tcp.dstport == 23")])])
        .expect(&[
            (DEVICE.tcp(CLOUD, (9, 80), SYN), "allow default"),
            (DEVICE.tcp(CLOUD.at("203.0.113.66"), (9, 80), SYN), "drop bad"),
            (DEVICE.tcp(CLOUD.at("203.0.114.1"), (9, 80), SYN), "drop late"),
            (DEVICE.tcp(CLOUD, (9, 23), SYN), "drop site"),
        ]);
}

#[test]
fn classes_resolve_among_the_confined_devices() {
    let rules = "maker: allow if peer.same_manufacturer and udp.port == 1
        model: allow if peer.model == \"https://b.example/lamp\" and udp.port == 2
        hub: allow if peer.controller == \"https://example.com/hub\" and udp.port == 3
        other: allow if peer.same_manufacturer == false and peer.my_controller == 0 and udp.port == 4
        unbound: allow if peer.my_controller";
    let with_url = |url: &str, rules: &str| vec![layer(&format!("url \"{url}\"\n{rules}"))];
    let lamp = End::new(0x0200_0000_000c, "192.168.1.12");
    let mut rig = Rig::with(vec![
        (DEVICE, with_url("https://A.example/switch", rules)),
        (OTHER, with_url("https://a.example:443/plug", ANYTHING)),
        (lamp, with_url("https://b.example/lamp", ANYTHING)),
    ]);
    let to = |from: End, port| from.udp(DEVICE, (9, port), &[]);
    rig.expect(&[
        (to(OTHER, 1), "allow maker"),
        (to(lamp, 1), "drop default"),
        (to(LAPTOP, 1), "drop default"),
        (to(lamp, 2), "allow model"),
        (to(OTHER, 2), "drop default"),
        (to(LAPTOP, 3), "allow hub"),
        (to(OTHER, 3), "drop default"),
        (to(lamp, 4), "allow other"),
        (to(OTHER, 4), "drop default"),
        // Through the router, a device is known by the address that it owns.
        (DEVICE.udp(GATEWAY.at("192.168.1.11"), (9, 1), &[]), "allow maker"),
        (DEVICE.udp(GATEWAY.at("192.168.1.12"), (9, 1), &[]), "drop default"),
    ]);
}

#[test]
fn thousands_of_rules_on_names_and_addresses_keep_their_order() {
    let rule = |n: usize| match n % 4 {
        0 | 1 => {
            format!("r{n}: allow if udp.dstport in {}..{} and peer.name == \"n{n}.example\"\n", n % 50, 60 + n % 7)
        }
        _ => format!(
            "r{n}: {} if udp.dstport == {} and ip.dst == 198.18.{}.{}\n",
            ["allow", "drop"][n % 2],
            50 + n % 3,
            n / 256,
            n % 256
        ),
    };
    let mut rig = Rig::new(&format!("any-queries\n{}", (0..4_000).map(rule).collect::<String>()));
    for (name, port, expected) in
        [(3_996, 52, "drop r2003"), (1_000, 53, "allow r1000"), (1_000, 52, "allow r1000"), (0, 70, "drop default")]
    {
        rig.look_up(&format!("n{name}.example"), "198.18.7.211");
        assert_eq!(rig.send(&DEVICE.ip(CLOUD.at("198.18.7.211"), UDP, &frames::udp((9, port), &[]))), expected);
    }
}

#[test]
fn a_thousand_rules_that_cross_addresses_and_ports_keep_their_order() {
    let rng = &mut fastrand::Rng::with_seed(7);
    let rule = |n: usize| {
        let [source, destination] = [(); 2].map(|()| rng.u16(1_024..60_000));
        let mut parts = vec![
            format!("ip.dst == 20.{}.0.0/16", rng.u8(..)),
            format!("udp.srcport in {source}..{}", source + rng.u16(..3_000)),
            format!("udp.dstport in {destination}..{}", destination + rng.u16(..3_000)),
        ];
        parts.remove(n % 3);
        format!("{} if from_device and {}\n", ["allow", "drop"][n % 2], parts.join(" and "))
    };
    let mut rig = Rig::new(&(0..1_000).map(rule).collect::<String>());
    let mut deciders = std::collections::BTreeSet::new();
    for _ in 0..2_000 {
        let frame = DEVICE.udp(CLOUD.at(&format!("20.{}.0.1", rng.u8(..))), (rng.u16(1_024..), rng.u16(1_024..)), b"");
        let said = rig.send(&frame);
        assert_eq!(rig.send(&frame), said);
        deciders.insert(said);
    }
    assert!(deciders.len() > 200, "{}", deciders.len());
}
