//! On well-formed traffic, `reply` is what Linux's connection tracking says.

use std::collections::BTreeSet;

use fastrand::Rng;
use limen_lab::frames::{ACK, End, SYN};
use limen_lab::{Host, Wire};

use crate::conversations::Conversation;
use crate::random::pick;
use crate::rig::*;
use crate::support::*;

const ROUTER: u64 = 0x0200_0000_00fe;

/// Each frame's number is in its source MAC address, which conntrack does not read.
const RULES: &str = "table inet t {
    set replies { type ether_addr; flags dynamic; size 200000; }
    chain c {
        type filter hook forward priority 0;
        counter
        ct state related add @replies { ether saddr } accept
        ct state established ct direction reply add @replies { ether saddr }
    }
}";

/// A router that forwards whatever it gets from the wire to nowhere.
fn router() -> (Host, Host) {
    let (router, wire) = (Host::new().unwrap(), Host::new().unwrap());
    wire.connect("eth0", &router, "in", "02:00:00:00:00:fe").unwrap();
    router.connect("out", &wire, "sink", "02:00:00:00:00:fd").unwrap();
    wire.sysctl("ipv6/conf/all/disable_ipv6", "1").unwrap();
    let routes = "address add 10.0.0.1/24 dev out
                  neighbour add 10.0.0.2 lladdr 02:00:00:00:00:fc dev out
                  neighbour add fe80::2 lladdr 02:00:00:00:00:fc dev out
                  route add default via 10.0.0.2
                  route add default via fe80::2 dev out";
    router.ip(routes).unwrap();
    router.feed("nft", &["-f", "-"], RULES).unwrap();
    for (name, value) in [
        ("ipv4/ip_forward", "1"),
        ("ipv6/conf/all/forwarding", "1"),
        ("ipv4/conf/all/rp_filter", "0"),
        ("ipv4/conf/in/rp_filter", "0"),
        ("netfilter/nf_conntrack_checksum", "0"),
    ] {
        router.sysctl(name, value).unwrap();
    }
    (router, wire)
}

fn traffic(rng: &mut Rng, frames: usize) -> Vec<Vec<u8>> {
    let mut ports = 1_024..;
    let mut ends_and_port = |rng: &mut Rng| {
        let ends: [End; 2] = pick(rng, &[[DEVICE, CLOUD], [CLOUD, DEVICE], [DEVICE6, CLOUD6], [CLOUD6, DEVICE6]]);
        (ends, ports.next().unwrap())
    };
    let (mut open, mut sent) = (Vec::new(), Vec::new());
    while sent.len() < frames {
        let chosen = rng.usize(..40);
        match open.get_mut(chosen).map(|open: &mut Conversation| open.next(rng)) {
            Some(Some(frame)) => sent.push(frame),
            Some(None) => drop(open.swap_remove(chosen)),
            None => {
                let ([from, to], port) = ends_and_port(rng);
                // Each of these answers something that was never sent.
                match rng.u8(..10) {
                    0 => sent.push(from.tcp(to, (443, port), SYN | ACK)),
                    1 => sent.push(from.echo(to, false, port)),
                    2 => sent.push(from.unreachable(to, &to.udp(from, (port, 443), b""))),
                    _ => open.push(Conversation::new(rng, [from, to], [port, 443])),
                }
            }
        }
    }
    sent
}

#[test]
fn reply_is_what_conntrack_says() {
    if !have_root() {
        return;
    }
    let frames = traffic(&mut Rng::with_seed(17), count(20_000, 100_000));
    let (router, host) = router();
    let wire = Wire::open(&host, "eth0").unwrap();
    // Frames from one processor keep their order.
    pin_to(0);
    for (frame, number) in frames.iter().zip(0x0200_0100_0000u64..) {
        wire.send(&[[&ROUTER.to_be_bytes()[2..], &number.to_be_bytes()[2..], &frame[12..]].concat()]).unwrap();
    }
    let listing = || router.feed("nft", &["list", "ruleset"], "").unwrap();
    let forwarded = format!("counter packets {} ", frames.len());
    let listing =
        (0..50).map(|_| listing()).find(|listing| listing.contains(&forwarded)).expect("every frame is forwarded");
    let macs = listing.split([' ', ',', '\t', '\n']).filter_map(|word| word.strip_prefix("02:00:01:"));
    let replies: BTreeSet<_> = macs.map(|rest| usize::from_str_radix(&rest.replace(':', ""), 16).unwrap()).collect();
    println!("{} of {} frames are replies", replies.len(), frames.len());
    assert!(replies.len() > frames.len() / 4);

    let mut rig = Rig::new("back: allow if reply\nallow");
    for (number, frame) in frames.iter().enumerate() {
        rig.now += SECOND / 1_000;
        assert_eq!(rig.send(frame) == "allow back", replies.contains(&number), "frame {number}: {frame:02x?}");
    }
}
