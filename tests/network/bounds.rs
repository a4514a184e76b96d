//! The datapath's bounds, at their edges.

use limen_lab::dns;
use limen_lab::frames::{self, ACK, SYN, TCP};

use crate::live::{self, Lab};
use crate::rig::*;
use crate::support::SECOND;

const NAME: &str = "cloud.example";
const BY_NAME: &str = "allow if tcp and peer.name == \"cloud.example\"";

/// Whether the device reaches the cloud after `story`: at the bound it does, and one past it, not.
#[track_caller]
fn edge(rules: &str, most: usize, story: impl Fn(&mut Rig, usize)) {
    let reaches = |count| {
        let mut rig = Rig::new(rules);
        story(&mut rig, count);
        rig.send(&DEVICE.tcp(CLOUD, (9, 443), SYN)).starts_with("allow")
    };
    assert_eq!([reaches(most), reaches(most + 1)], [true, false]);
}

#[test]
fn open_queries() {
    edge(BY_NAME, 64, |rig, queries| {
        (0..queries as u16).for_each(|id| _ = rig.send(&DEVICE.udp(GATEWAY, (9, 53), &dns::query(id, NAME, dns::A))));
        rig.send(&GATEWAY.udp(DEVICE, (53, 9), &dns::response(0, NAME, 7, &[(NAME, "203.0.113.10")])));
    });
}

#[test]
fn records_in_an_answer() {
    edge(BY_NAME, 128, |rig, records| {
        let all = [vec![(NAME, "203.0.113.1"); records - 1], vec![(NAME, "203.0.113.10")]].concat();
        rig.ask(DEVICE, GATEWAY, NAME, &all);
    });
}

#[test]
fn names_on_a_chain() {
    edge(BY_NAME, 16, |rig, names| {
        let aliases = (1..names).map(|n| format!("n{n}.example"));
        let chain: Vec<_> = [NAME.into()].into_iter().chain(aliases).chain(["203.0.113.10".into()]).collect();
        rig.ask(DEVICE, GATEWAY, NAME, &chain.windows(2).map(|pair| (&*pair[0], &*pair[1])).collect::<Vec<_>>());
    });
}

#[test]
fn names_for_one_address() {
    let others: String = (1..30).map(|n| format!("n{n}.example ")).collect();
    edge(&format!("{BY_NAME}\nallow if udp.port == 9 and peer.name in {{ {others} }}"), 21, |rig, names| {
        rig.look_up(NAME, "203.0.113.10");
        (1..names).for_each(|n| rig.look_up(&format!("n{n}.example"), "203.0.113.10"));
    });
}

#[test]
fn days_of_an_unused_binding() {
    edge(BY_NAME, 7, |rig, days| {
        rig.send(&DEVICE.udp(GATEWAY, (9, 53), &dns::query(1, NAME, dns::A)));
        rig.send(&GATEWAY.udp(DEVICE, (53, 9), &dns::response(1, NAME, 1 << 30, &[(NAME, "203.0.113.10")])));
        rig.now += days as u64 * 86_400 * SECOND;
    });
}

#[test]
fn packets_being_fragmented() {
    for (packets, expected) in [(16, "allow all"), (17, "drop builtin.fragment")] {
        let (mut rig, start) = (Rig::new("all: allow"), [frames::tcp((9, 443), ACK), vec![0; 12]].concat());
        (0..packets).for_each(|id| _ = rig.send(&DEVICE.fragment(CLOUD, TCP, id, 0, true, &start)));
        assert_eq!(rig.send(&DEVICE.fragment(CLOUD, TCP, 0, 32, false, &[0; 16])), expected);
    }
}

#[test]
fn extension_headers_and_the_bytes_that_are_read() {
    let behind = |sizes: &[usize]| {
        let header = |(index, &size): (usize, &usize)| {
            let next = if index + 1 == sizes.len() { TCP } else { 60 };
            [vec![next, (size / 8 - 1) as u8], vec![0; size - 2]].concat()
        };
        DEVICE6.ip(
            CLOUD6,
            60,
            &sizes.iter().enumerate().flat_map(header).chain(frames::tcp((9, 9), SYN)).collect::<Vec<_>>(),
        )
    };
    Rig::new("all: allow").expect(&[
        (behind(&[8; 8]), "allow all"),
        (behind(&[8; 9]), "drop builtin.malformed"),
        // With Ethernet's, IPv6's and TCP's, the headers take 3,066 bytes, and 3,074.
        (behind(&[2048, 944]), "allow all"),
        (behind(&[2048, 952]), "drop builtin.malformed"),
    ]);
}

#[test]
fn policies_and_addresses_of_one_device() {
    let Some(lab) = Lab::new(1, &[]) else { return };
    (0..4).for_each(|n| _ = lab.apply(0, live::CLOUD, &["--name", &n.to_string()]).exits(0));
    lab.apply(0, live::CLOUD, &["--name", "4"]).exits(2).says("at most 4 policies");
    let flags: Vec<_> =
        (20..28).map(|host| format!("--address=192.168.77.{host}")).chain(["--name=0".into()]).collect();
    let flags: Vec<_> = flags.iter().map(String::as_str).collect();
    lab.apply(0, live::CLOUD, &flags[1..]).exits(0);
    lab.apply(0, live::CLOUD, &flags).exits(2).says("at most 7 addresses");
}
