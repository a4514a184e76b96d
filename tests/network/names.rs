//! What a DNS name means: the addresses that this device was told for it.

use limen_datapath::Detached;
use limen_lab::dns;
use limen_lab::frames::{End, SYN};
use limen_network::{Direction, Mac};

use crate::rig::*;
use crate::support::{SECOND, have_root};

const NAME: &str = "cloud.example";
const BY_NAME: &str = "cloud: allow if tcp and peer.name == \"cloud.example\"";

fn reaches(rig: &mut Rig, device: End, address: &str) -> bool {
    rig.send(&device.tcp(CLOUD.at(address), (40_000, 443), SYN)).starts_with("allow")
}

#[test]
fn a_name_binds_from_the_answer_on_for_the_device_that_asked() {
    let mut rig = Rig::with(vec![(DEVICE, vec![layer(BY_NAME)]), (OTHER, vec![layer(BY_NAME)])]);
    assert!(!reaches(&mut rig, DEVICE, "203.0.113.1"));
    rig.ask(
        DEVICE,
        GATEWAY,
        "CLOUD.Example",
        &[("cloud.EXAMPLE", "203.0.113.1"), (NAME, "2001:db8::1"), ("other.example", "203.0.113.2")],
    );
    assert!(reaches(&mut rig, DEVICE, "203.0.113.1") && reaches(&mut rig, DEVICE6, "2001:db8::1"));
    assert!(!reaches(&mut rig, DEVICE, "203.0.113.2") && !reaches(&mut rig, OTHER, "203.0.113.1"));
    for lookalike in ["cloud.example.net", "xcloud.example", "cloud"] {
        rig.look_up(lookalike, "203.0.113.3");
    }
    assert!(!reaches(&mut rig, DEVICE, "203.0.113.3"));
}

#[test]
fn every_name_on_the_chain_counts_in_any_order() {
    let mut rig = Rig::new(&format!("any-queries\n{BY_NAME}"));
    rig.ask(DEVICE, GATEWAY, NAME, &[(NAME, "edge.example"), ("edge.example", "203.0.113.1")]);
    rig.ask(
        DEVICE,
        GATEWAY,
        "alias.example",
        &[("edge.example", "203.0.113.2"), (NAME, "edge.example"), ("alias.example", NAME)],
    );
    rig.ask(DEVICE, GATEWAY, "stray.example", &[("stray.example", "203.0.113.3"), (NAME, "203.0.113.3")]);
    rig.ask(DEVICE, GATEWAY, "loop.example", &[("loop.example", NAME), (NAME, "loop.example")]);
    assert_eq!(
        ["203.0.113.1", "203.0.113.2", "203.0.113.3"].map(|address| reaches(&mut rig, DEVICE, address)),
        [true, true, false]
    );
}

#[test]
fn the_longest_name_is_matched_to_its_last_letter() {
    let name = |last: char| format!("{0}.{0}.{0}.{1}{last}", "a".repeat(63), "b".repeat(60));
    let mut rig = Rig::new(&format!("allow if peer.name == \"{}\"", name('x')));
    rig.look_up(&name('x'), "203.0.113.1");
    rig.look_up(&name('y'), "203.0.113.2");
    assert!(reaches(&mut rig, DEVICE, "203.0.113.1") && !reaches(&mut rig, DEVICE, "203.0.113.2"));
}

#[test]
fn only_the_answer_to_the_devices_own_query_counts() {
    let answer = |id, question: &str| dns::response(id, question, 60, &[(question, "203.0.113.1")]);
    let edited = |edit: fn(&mut [u8])| {
        let mut message = answer(7, NAME);
        edit(&mut message);
        message
    };
    let mut rig = Rig::new(BY_NAME);
    let query = DEVICE.udp(GATEWAY, (40_000, 53), &dns::query(7, NAME, dns::A));
    rig.send(&GATEWAY.udp(DEVICE, (53, 40_000), &answer(7, NAME)));
    rig.send(&DEVICE.udp(GATEWAY, (40_000, 53), &dns::query(9, "other.example", dns::A)));
    let wrong = [
        (40_000, answer(8, NAME)),
        (40_000, answer(9, NAME)),
        (40_001, answer(7, NAME)),
        (40_000, edited(|refused| refused[3] |= 5)),
        (40_000, edited(|additional| additional.swap(7, 11))),
        (40_000, edited(|pointing_at_itself| pointing_at_itself[32] = 31)),
        (40_000, answer(7, NAME)[..45].to_vec()),
    ];
    for (case, (port, message)) in wrong.into_iter().enumerate() {
        rig.send(&query);
        rig.send(&GATEWAY.udp(DEVICE, (53, port), &message));
        assert!(!reaches(&mut rig, DEVICE, "203.0.113.1"), "case {case}");
    }
    rig.now += 60 * SECOND;
    rig.send(&GATEWAY.udp(DEVICE, (53, 40_000), &answer(7, NAME)));
    assert!(!reaches(&mut rig, DEVICE, "203.0.113.1"), "the query is too old");
    rig.look_up(NAME, "203.0.113.1");
    assert!(reaches(&mut rig, DEVICE, "203.0.113.1"));
}

#[test]
fn a_resolver_must_be_configured_or_named_by_address() {
    let rules = "allow if ip.dst == 198.51.100.53 and udp.dstport == 53\nallow if ip.dst == 198.51.100.80 and udp.dstport == 123\nallow if udp.port == 53";
    let mut rig = Rig::new(&format!("{BY_NAME}\n{rules}"));
    for (server, trusted) in [("198.51.100.53", true), ("198.51.100.80", false), ("198.51.100.66", false)] {
        let address = server.replace("198.51.100", "203.0.113");
        rig.ask(DEVICE, CLOUD.at(server), NAME, &[(NAME, &address)]);
        assert_eq!(reaches(&mut rig, DEVICE, &address), trusted, "{server}");
    }
}

#[test]
fn a_long_list_of_hosts_names_no_resolver() {
    for (hosts, trusted) in [(64, true), (65, false)] {
        let listed: String = (0..hosts).map(|n| format!("198.51.{n}.53 ")).collect();
        let mut rig = Rig::new(&format!("{BY_NAME}\nallow if ip.dst in {{ {listed} }}\nallow if reply"));
        rig.ask(DEVICE, CLOUD.at("198.51.0.53"), NAME, &[(NAME, "203.0.113.1")]);
        assert_eq!(reaches(&mut rig, DEVICE, "203.0.113.1"), trusted, "{hosts}");
    }
}

#[test]
fn a_binding_lasts_an_hour_and_for_as_long_as_it_is_used() {
    let mut rig = Rig::new(BY_NAME);
    rig.ask(DEVICE, GATEWAY, NAME, &[(NAME, "203.0.113.1"), (NAME, "203.0.113.2")]);
    for _ in 0..30 {
        rig.now += 3_600 * SECOND;
        assert!(reaches(&mut rig, DEVICE, "203.0.113.1"));
    }
    assert!(!reaches(&mut rig, DEVICE, "203.0.113.2"));
}

#[test]
fn one_address_can_serve_several_names() {
    let mut rig = Rig::new(
        "both: drop if peer.name == \"a.example\" and peer.name == \"ads.example\"
         a: allow if tcp.dstport == 1 and peer.name == \"a.example\"
         b: allow if tcp.dstport in 1..2 and peer.name == \"b.example\"
         others: allow if tcp.dstport == 3 and not (peer.name == \"b.example\")",
    );
    let to = |port| DEVICE.tcp(CLOUD, (9, port), SYN);
    rig.expect(&[(to(3), "allow others")]);
    rig.look_up("b.example", "203.0.113.10");
    rig.expect(&[(to(1), "allow b"), (to(3), "drop default")]);
    rig.look_up("a.example", "203.0.113.10");
    rig.expect(&[(to(1), "allow a"), (to(2), "allow b")]);
    rig.look_up("ads.example", "203.0.113.10");
    rig.expect(&[(to(2), "drop both")]);
}

fn nth_address(n: usize) -> String {
    format!("198.18.{}.{}", n / 256, n % 256)
}

#[test]
fn a_full_table_forgets_old_addresses_where_that_only_narrows() {
    let mut rig = Rig::with(vec![(DEVICE, vec![layer(BY_NAME)]), (OTHER, vec![layer(BY_NAME)])]);
    rig.ask(OTHER, GATEWAY, NAME, &[(NAME, "203.0.113.1")]);
    for n in 0..1_000 {
        rig.now += SECOND;
        rig.look_up(NAME, &nth_address(n));
        assert!(reaches(&mut rig, DEVICE, &nth_address(n)));
    }
    assert!(!reaches(&mut rig, DEVICE, &nth_address(0)) && !reaches(&mut rig, DEVICE, "203.0.113.1"));
    assert!(reaches(&mut rig, OTHER, "203.0.113.1"), "another device's share is its own");
}

#[test]
fn a_full_table_never_lets_a_dropped_name_through() {
    let names: Vec<_> = (0..30).map(|n| format!("n{n}.example")).collect();
    let rules = format!(
        "ads: drop if tcp and peer.name == \"ads.example\"\nlisted: allow if tcp and peer.name in {{ {} }}\nallow if tcp",
        names.join(" ")
    );
    let mut rig = Rig::new(&rules);
    for name in names.iter().map(String::as_str).chain(["ads.example"]) {
        rig.look_up(name, "203.0.113.10");
    }
    assert_eq!(rig.send(&DEVICE.tcp(CLOUD, (9, 443), SYN)), "unreadable ads");
    for n in 0..1_200 {
        rig.look_up("ads.example", &nth_address(n));
    }
    assert!((0..1_200).all(|n| !reaches(&mut rig, DEVICE, &nth_address(n))));
    rig.now += 4_000 * SECOND;
    assert!(reaches(&mut rig, DEVICE, "203.0.113.99"), "it recovers once what was lost would have expired");
}

#[test]
fn a_swap_keeps_learned_names_and_gives_their_addresses_to_no_other() {
    if !have_root() {
        return;
    }
    let allowing =
        |names: &str| vec![(Mac(DEVICE.mac), confine(vec![layer(&format!("allow if peer.name in {{ {names} }}"))]))];
    let mut kernel = Detached::live(&allowing(NAME)).unwrap();
    let passes = |kernel: &mut Detached, direction, frame: Vec<u8>| kernel.time(direction, &frame, 1).unwrap().0;
    passes(&mut kernel, Direction::FromDevice, DEVICE.udp(GATEWAY, (9, 53), &dns::query(1, NAME, dns::A)));
    passes(
        &mut kernel,
        Direction::ToDevice,
        GATEWAY.udp(DEVICE, (53, 9), &dns::response(1, NAME, 7, &[(NAME, "203.0.113.10")])),
    );
    let many: String = (0..500).map(|n| format!("a{n}.example ")).collect();
    for (names, allowed) in [
        ("a.example cloud.example", true),
        ("b.example", false),
        ("c.example", false),
        (&format!("{many} {NAME}"), true),
        (NAME, true),
    ] {
        kernel.install(&allowing(names)).unwrap();
        assert_eq!(passes(&mut kernel, Direction::FromDevice, DEVICE.tcp(CLOUD, (9, 443), SYN)), allowed, "{names}");
    }
}
