//! The bounds of the datapath, the listener and `test`, at their edges.

use limen_datapath::Watcher;
use limen_lab::frames::{self, ACK, End, SYN, TCP};
use limen_lab::{Wire, dns};
use limen_network::Mac;
use limen_network::listen::{Listener, Observation};

use crate::live::{self, Lab};
use crate::rig::*;
use crate::support::*;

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
fn addresses_that_a_device_is_given() {
    let Some(lab) = Lab::new(1, &[]) else { return };
    let flags: Vec<_> = (20..28).map(|host| format!("--address=192.168.77.{host}")).collect();
    let flags: Vec<_> = flags.iter().map(String::as_str).collect();
    lab.apply(0, live::CLOUD, &flags[1..]).exits(0);
    lab.apply(0, live::CLOUD, &flags).exits(2).says("at most 7 addresses");
}

#[test]
fn dhcp_servers_of_an_interface() {
    let servers = [1, 2, 3, 4, 5].map(|host| GATEWAY.at(&format!("192.168.1.{host}")));
    let mut policy = layer("all: allow");
    policy.site.dhcp = servers.map(|server| server.ip).into();
    let mut rig = Rig::with(vec![(DEVICE, vec![policy])]);
    let elsewhere = DEVICE.at("192.168.1.12").icmp(GATEWAY, 8, 0, &[]);
    for (server, expected) in [(servers[4], "allow all"), (servers[3], "drop builtin.address")] {
        rig.expect(&[(server.dhcp_ack(DEVICE, 600), "allow builtin.dhcp-in"), (elsewhere.clone(), expected)]);
    }
}

/// The kernel forgets in batches, so this edge is not sharp.
#[test]
fn leases_of_hosts_without_a_policy() {
    // A lease waits on a list of the processor that added it, where another processor's leases do not displace it.
    pin_to(rustix::thread::sched_getcpu());
    for (leases, first) in [(3_000, "drop builtin.address"), (5_000, "allow all")] {
        let mut rig = Rig::new("all: allow");
        let hosts = (2..leases).map(|n| format!("10.0.{}.{}", n / 256, n % 256));
        for address in ["192.168.1.50".into()].into_iter().chain(hosts).chain(["192.168.1.51".into()]) {
            rig.send(&GATEWAY.dhcp_ack(LAPTOP.at(&address), 600));
        }
        let from = |address| DEVICE.at(address).icmp(GATEWAY, 8, 0, &[]);
        rig.expect(&[(from("192.168.1.50"), first), (from("192.168.1.51"), "drop builtin.address")]);
    }
}

#[test]
fn drop_events_that_wait_for_a_watcher() {
    let Some(lab) = Lab::new(1, &[]) else { return };
    let macs = || (0..1025).map(|n| 0x0200_0001_0000 + n);
    let flags: Vec<_> = macs().map(|mac| format!("--device={}", Mac(mac))).collect();
    let policy = lab.files.policy("policy", "");
    lab.limen(&["apply", &policy, "-ilan"].into_iter().chain(flags.iter().map(String::as_str)).collect::<Vec<_>>())
        .exits(0);
    let wire = Wire::open(&lab.home.devices[0], "eth0").unwrap();
    let mut watcher = lab.home.gateway.run(|| Watcher::new(&[])).unwrap();
    for over in [0, 1] {
        // Four each, which is within a device's share.
        let frames = macs().flat_map(|mac| vec![End { mac, ..DEVICE }.udp(CLOUD, (9, 9), &[]); 4]);
        frames.take(4096 + over).for_each(|frame| wire.send(&[frame]).unwrap());
        assert_eq!((watcher.poll().unwrap().len(), watcher.missed), (4096, over as u64));
    }
}

/// Whether an answer of this size is heard, if so many other streams start in the middle of it.
fn is_heard_over_tcp(bytes: usize, others: u16) -> bool {
    let segments = |from: End, to, ports, message: &[u8]| {
        let segment = |(part, sequence): (&[u8], u32)| {
            let mut header = frames::tcp(ports, ACK);
            header[4..8].copy_from_slice(&sequence.to_be_bytes());
            from.ip(to, TCP, &[&header, part].concat())
        };
        let stream = [&(message.len() as u16).to_be_bytes(), message].concat();
        stream.chunks(100).zip((0..).step_by(100)).map(segment).collect::<Vec<_>>()
    };
    let (mut listener, mut answer) = (Listener::default(), dns::response(1, NAME, 7, &[(NAME, "203.0.113.10")]));
    answer.resize(bytes, 0);
    let (query, answer) = (dns::query(1, NAME, dns::A), segments(GATEWAY, DEVICE, (53, 9), &answer));
    let asked = |port| (segments(DEVICE, GATEWAY, (port, 53), &query).remove(0), false);
    let told = |frame: &Vec<u8>| (frame.clone(), true);
    let start = [asked(9), told(&answer[0])].into_iter().chain((100..100 + others).map(asked));
    let mut heard = start.chain(answer[1..].iter().map(told)).flat_map(|(frame, out)| listener.observe(&frame, out, 0));
    heard.any(|heard| matches!(heard, Observation::Answered(_)))
}

#[test]
fn answers_and_streams_over_tcp() {
    assert!(is_heard_over_tcp(16 << 10, 0) && !is_heard_over_tcp((16 << 10) + 100, 0));
    assert!(is_heard_over_tcp(200, 127) && !is_heard_over_tcp(200, 128));
}

#[test]
fn dropped_flows_in_a_report() {
    let files = Files::new();
    for flows in [10_000, 10_001] {
        let frames: Vec<_> = (0..flows).map(|n| DEVICE.tcp(CLOUD, (9, 20_000 + n), SYN)).collect();
        let run =
            limen(&["test", "--json", &files.policy("p", ""), &files.capture("c", &frames), "-d", "02:00:00:00:00:0a"]);
        assert_eq!(run.replay().1["unlisted_drops"], flows - 10_000);
    }
}

#[test]
fn hosts_that_inference_follows() {
    let files = Files::new();
    for hosts in [16_384, 16_385] {
        // The last is the busiest.
        let macs = (1..=hosts).chain([hosts]).map(|n| 0x0200_0001_0000 + n);
        let frames: Vec<_> = macs.map(|mac| End { mac, ..DEVICE }.udp(EVERYONE, (9, 9), &[])).collect();
        let chosen = Mac(0x0200_0001_0000 + if hosts == 16_384 { hosts } else { 1 });
        limen(&["test", &files.policy("p", ""), &files.capture("c", &frames)])
            .exits(0)
            .says(&format!("the device is {chosen}, the busiest of 16384"));
    }
}

#[test]
fn netfilters_rules_for_one_rule() {
    let files = Files::new();
    let pairs = |one, other, count| {
        Vec::from_iter((0..count).map(|n| format!("{one} == {} and {other} == {}", 2 * n, 3 * n))).join(" or ")
    };
    let compile = |first: usize, second| {
        let (first, second) = (pairs("ip.ttl", "ip.len", first), pairs("tcp.srcport", "tcp.dstport", second));
        let policy = files.policy("p", &format!("allow if from_device and ({first}) and ({second})"));
        limen(&[
            "compile",
            &policy,
            "--target=nft",
            "-ilan",
            "-d02:00:00:00:00:0a",
            "--lan=10.0.0.0/8",
            "-o",
            &files.path("out"),
        ])
    };
    compile(64, 64).exits(0);
    compile(17, 241).exits(2).says("4096 rules");
}
