//! Races and scale: fresh answers, swaps under traffic, floods on two CPUs, thousands of devices.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream, UdpSocket};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use limen_lab::{Home, dns};
use limen_network::layout::MAX_DEVICES;
use rustix::thread::{CpuSet, sched_getaffinity};
use serde_json::Value;

use crate::live::{CLOUD, Lab};
use crate::support::*;

#[test]
fn connections_straight_after_a_fresh_answer_lose_no_syn() {
    let names: Vec<_> = (0..count(100, 1_000)).map(|n| format!("n{n}.example")).collect();
    let records: Vec<_> =
        names.iter().zip(1..).map(|(name, n)| format!("--host-record={name},198.18.{}.{}", n / 256, n % 256)).collect();
    let Some(lab) = Lab::new(1, &records) else { return };
    lab.apply(
        0,
        &format!("syn: allow if tcp.opens and peer.name in {{ {} }}\nallow if tcp and not tcp.opens", names.join(" ")),
        &[],
    )
    .exits(0);
    let listener = lab.home.cloud.run(|| TcpListener::bind("0.0.0.0:80").unwrap());
    lab.home.devices[0].run(|| {
        for name in &names {
            let _open = TcpStream::connect((dns::resolve(Home::GATEWAY, name, dns::A).unwrap(), 80)).unwrap();
            listener.accept().unwrap();
        }
    });
    assert_eq!(
        (&lab.counts("syn".into())["packets"], &lab.counts(Value::Null)["packets"]),
        (&names.len().into(), &0.into())
    );
}

#[test]
fn swaps_under_traffic_lose_no_allowed_packet_and_pass_no_denied_one() {
    let Some(lab) = Lab::new(1, &[]) else { return };
    // Rules, cells and names all move between the two, and the table of bindings keeps growing.
    let policy = |swap: usize| match swap % 2 {
        0 => "allow if udp.dstport == 7 and peer.name == \"cloud.example\"".to_owned(),
        _ => format!(
            "drop if udp.dstport == 9\nallow if udp and peer.name in {{ cloud.example {} }}",
            (0..swap).map(|n| format!("a{n}.example ")).collect::<String>()
        ),
    };
    lab.apply(0, &policy(0), &[]).exits(0);
    let cloud = lab.resolve(0, "cloud.example", dns::A);
    let [allowed, denied] = lab.home.cloud.run(|| [7, 9].map(|port| UdpSocket::bind(("0.0.0.0", port)).unwrap()));
    allowed.set_read_timeout(Some(Duration::from_secs(10))).unwrap();
    let sender = lab.home.devices[0].run(|| UdpSocket::bind("0.0.0.0:0").unwrap());
    let mut sent = 0u64;
    thread::scope(|scope| {
        let swapper =
            scope.spawn(|| (1..=count(40, 1_000)).for_each(|swap| drop(lab.apply(0, &policy(swap), &[]).exits(0))));
        while !swapper.is_finished() {
            sent += 1;
            for port in [9, 7] {
                sender.send_to(&sent.to_be_bytes(), (cloud, port)).unwrap();
            }
            let mut number = [0; 8];
            allowed.recv(&mut number).expect("an allowed packet was lost");
            assert_eq!(u64::from_be_bytes(number), sent);
        }
    });
    denied.set_nonblocking(true).unwrap();
    assert!(denied.recv(&mut [0; 8]).is_err(), "a denied packet got through");
    assert!(sent > 1_000);
    println!("{sent} allowed and {sent} denied packets");
}

/// A TCP connection from a device to the cloud, as its client's end and its server's.
fn connect(lab: &Lab, device: usize, listener: &TcpListener) -> [TcpStream; 2] {
    let server = (lab.resolve(device, "cloud.example", dns::A), listener.local_addr().unwrap().port());
    let ends = [lab.home.devices[device].run(|| TcpStream::connect(server).unwrap()), listener.accept().unwrap().0];
    for end in &ends {
        end.set_nodelay(true).and_then(|()| end.set_read_timeout(Some(Duration::from_secs(30)))).unwrap();
    }
    ends
}

/// The server speaks first, so nothing that the client sends can take the connection up again in time.
fn exchange([client, server]: &[TcpStream; 2]) {
    for (mut from, mut to) in [(server, client), (client, server)] {
        from.write_all(b"!").and_then(|()| to.read_exact(&mut [0])).expect("the connection was cut");
    }
}

#[test]
fn swaps_cut_no_connection_that_both_policies_allow() {
    let Some(lab) = Lab::new(1, &[]) else { return };
    let peers = [
        "peer.name == \"cloud.example\"",
        "peer.name == \"*.example\"",
        "ip.dst == 203.0.113.0/24",
        "peer.name in { a.example, cloud.example }",
    ];
    let policy = |swap: usize| {
        let replies =
            if swap.is_multiple_of(3) { "to_device and tcp.srcport == 80 and not tcp.opens" } else { "reply" };
        format!(
            "drop if udp.dstport == {}\nallow if from_device and tcp.dstport == 80 and {}\nallow if {replies}",
            1_000 + swap,
            peers[swap % 4]
        )
    };
    lab.apply(0, &policy(0), &[]).exits(0);
    let listener = lab.home.cloud.run(|| TcpListener::bind("0.0.0.0:80").unwrap());
    let [idle, busy] = [(); 2].map(|()| connect(&lab, 0, &listener));
    let mut exchanges = 0;
    thread::scope(|scope| {
        let swapper =
            scope.spawn(|| (1..=count(40, 1_000)).for_each(|swap| drop(lab.apply(0, &policy(swap), &[]).exits(0))));
        while !swapper.is_finished() {
            exchange(&busy);
            exchanges += 1;
        }
    });
    exchange(&idle);
    // TCP would hide a lost packet, and the default's counter does not.
    assert_eq!(lab.counts(Value::Null)["packets"], 0);
    assert!(exchanges > 100);
    println!("{exchanges} exchanges");
}

fn two_cpus() -> Vec<usize> {
    let usable = sched_getaffinity(None).unwrap();
    let cpus: Vec<_> = (0..CpuSet::MAX_CPU).filter(|&cpu| usable.is_set(cpu)).take(2).collect();
    assert_eq!(cpus.len(), 2, "this test needs two CPUs");
    cpus
}

#[test]
fn a_flood_of_new_connections_on_two_cpus_disturbs_no_other_device() {
    let Some(lab) = Lab::new(3, &[]) else { return };
    let rules = "allow if from_device and tcp and peer.name == \"cloud.example\"\nflood: allow limit 9 peers/day if from_device and udp.dstport > 999\nallow if reply";
    for device in [0, 1] {
        lab.apply(device, rules, &[]).exits(0);
    }
    // The flood goes to a neighbour, since the gateway's own NAT would keep each of its connections.
    lab.home.devices[2]
        .feed("nft", &["-f", "-"], "table ip t { chain c { type filter hook input priority 0; drop; }; }")
        .unwrap();
    let listener = lab.home.cloud.run(|| TcpListener::bind("0.0.0.0:80").unwrap());
    let [own, others] = [0, 1].map(|device| connect(&lab, device, &listener));
    let (each, mut opened) = (count(60_000, 2_000_000), 0);
    thread::scope(|scope| {
        let flood = |cpu| {
            let socket = lab.home.devices[0].run(|| UdpSocket::bind("0.0.0.0:0").unwrap());
            scope.spawn(move || {
                pin_to(cpu);
                for port in (1_000..=u16::MAX).cycle().take(each) {
                    drop(socket.send_to(b"", (Home::address(2), port)));
                }
            })
        };
        let floods: Vec<_> = two_cpus().into_iter().map(flood).collect();
        while floods.iter().any(|flood| !flood.is_finished()) {
            exchange(&connect(&lab, 1, &listener));
            opened += 1;
            thread::sleep(Duration::from_millis(30));
        }
    });
    exchange(&others);
    exchange(&own);
    assert!(lab.counts("flood".into())["packets"].as_u64() > Some(each as u64) && opened > 0);
    lab.limen(&["status"]).exits(0).says("`flood` has used 1 of its 9 peers");
    let status = lab.status();
    let rules = status["devices"][1]["policies"][0]["rules"].as_array().unwrap();
    assert!(rules.iter().all(|rule| rule["dropped"] == 0), "{rules:?}");
    println!("{opened} connections were opened during {} of the flood's", 2 * each);
}

/// Floods from two CPUs until told to stop, and returns what the cloud's own firewall counted.
fn flood(lab: &Lab, rule: &str, enough: impl Fn(Duration) -> bool) -> u64 {
    let counter =
        "flush ruleset\ntable ip t { chain c { type filter hook input priority 0; udp dport 9 counter drop; }; }";
    lab.home.cloud.feed("nft", &["-f", "-"], counter).unwrap();
    lab.apply(0, &format!("{CLOUD}\n{rule} if udp.dstport == 9"), &[]).exits(0);
    let cloud = lab.resolve(0, "cloud.example", dns::A);
    lab.assert_reach(0, cloud, 443, true);
    let stop = AtomicBool::new(false);
    thread::scope(|scope| {
        for cpu in two_cpus() {
            let (socket, stop) = (lab.home.devices[0].run(|| UdpSocket::bind("0.0.0.0:0").unwrap()), &stop);
            scope.spawn(move || {
                pin_to(cpu);
                (0..50_000_000)
                    .take_while(|_| !stop.load(Ordering::Relaxed))
                    .for_each(|_| drop(socket.send_to(&[0; 72], (cloud, 9))));
            });
        }
        let start = Instant::now();
        while !enough(start.elapsed()) {
            thread::sleep(Duration::from_millis(10));
        }
        stop.store(true, Ordering::Relaxed);
    });
    let listing = lab.home.cloud.feed("nft", &["list", "ruleset"], "").unwrap();
    listing.split("packets ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap()
}

#[test]
fn a_flood_on_two_cpus_is_held_to_its_limit() {
    let Some(lab) = Lab::new(1, &[]) else { return };
    for (name, limit) in [("packets", "20000/hour"), ("bytes", "2mb/hour")] {
        let is_well_over = |_| lab.counts(name.into())["dropped"].as_u64() > Some(50_000);
        assert_eq!(flood(&lab, &format!("{name}: allow limit {limit}"), is_well_over), 20_000, "{name}");
    }
    // This depends on the clock, so it is left to the long run. The flood ends inside its tenth window.
    if count(0, 1) == 1 {
        let arrived = flood(&lab, "steady: allow limit 5000/second", |elapsed| elapsed > Duration::from_millis(9_500));
        println!("{arrived} packets arrived in ten windows of 5000");
        assert!(arrived.abs_diff(50_000) <= 500, "{arrived}");
    }
}

#[test]
fn thousands_of_devices_fit() {
    let Some(lab) = Lab::new(1, &[]) else { return };
    let (devices, policy) = (count(600, MAX_DEVICES), lab.files.policy("p", CLOUD));
    let macs: Vec<_> =
        (1..devices).map(|n| format!("02:01:00:00:{:02x}:{:02x}", n / 256, n % 256)).chain([Home::mac(0)]).collect();
    let arguments = ["apply", &policy, "-i", "lan"].into_iter().chain(macs.iter().flat_map(|mac| ["-d", mac]));
    lab.limen(&arguments.collect::<Vec<_>>()).exits(0);
    let cloud = lab.resolve(0, "cloud.example", dns::A);
    lab.assert_reach(0, cloud, 443, true);
    lab.assert_reach(0, cloud, 23, false);
    lab.apply(1, CLOUD, &[]).exits(if devices == MAX_DEVICES { 2 } else { 0 });
    lab.limen(&["remove", "-d", &macs[0]]).exits(0);
    lab.apply(1, CLOUD, &[]).exits(0);
    lab.limen(&["remove", "--all"]).exits(0).says(&format!("{devices} devices"));
}
