//! nftables and iptables decide each frame by the same rule as the reference evaluator.

use std::collections::BTreeMap;
use std::fs;

use fastrand::Rng;
use limen_lab::frames::{ACK, End, ICMP, ICMPV6, SYN};
use limen_lab::{Host, Wire};
use limen_network::Direction;

use crate::rig::*;
use crate::support::*;

const SITE: [&str; 11] = [
    "--any-queries",
    "--device",
    "02:00:00:00:00:0a",
    "--lan",
    "192.168.1.0/24,fd00::/64",
    "--gateway",
    "192.168.1.1,fd00::1,fe80::1",
    "--controller",
    "https://example.com/hub=192.168.1.100",
    "--address",
    "192.168.1.10,fd00::10",
];

/// Frames that the back ends claim to treat alike: whole, sound, with no DNS, and between this device and others.
fn frames(rng: &mut Rng, direction: Direction, only_ip: bool) -> Vec<Vec<u8>> {
    let (ports, mut frames) = ([0, 53, 67, 80, 123, 443, 1_024, 1_900, 5_353, 8_443, 40_000, 65_535], Vec::new());
    let four = ["192.168.1.1", "192.168.1.100", "192.168.1.7", "203.0.113.10", "8.8.8.8", "203.0.114.1"];
    let six = ["fd00::1", "fd00::7", "2001:db8::10", "2001:db8:0:1::10"];
    let groups = [
        EVERYONE,
        End::new(0x0100_5e00_00fb, "224.0.0.251"),
        End::new(0x0100_5e7f_fffa, "239.255.255.250"),
        End::new(0x3333_0001_0002, "ff02::1:2"),
    ];
    while frames.len() < 300 {
        let peer = match rng.u8(..5) {
            0 if direction == Direction::FromDevice => rng.choice(groups).unwrap(),
            1 | 2 => GATEWAY.at(rng.choice(six).unwrap()),
            _ => GATEWAY.at(rng.choice(four).unwrap()),
        };
        let device = if peer.ip.is_ipv4() { DEVICE } else { DEVICE6 };
        let ([from, to], ports) = (
            if direction == Direction::FromDevice { [device, peer] } else { [peer, device] },
            [(); 2].map(|()| rng.choice(ports).unwrap()),
        );
        frames.extend(match rng.u8(..10) {
            0..4 => Some(from.tcp(to, ports.into(), rng.u8(..64))),
            4..7 => Some(from.udp(to, ports.into(), &vec![0xff; rng.usize(..11)])),
            7 => Some(from.icmp(to, rng.choice([0, 5, 8, 17, 128, 131, 134, 255]).unwrap(), rng.u8(..3), &[])),
            8 => Some(from.ip(to, rng.choice([2, 47, 63]).unwrap(), &[0; 20])),
            _ => {
                (!only_ip).then(|| from.ethernet(to, rng.choice([0x30, 0x888e, 0x88cc, 0x9000]).unwrap(), &[0x42; 48]))
            }
        });
    }
    frames
}

/// Openings from both sides, each with an answer, another packet from the opener, an error about that, and a stray.
fn conversations(rng: &mut Rng) -> Vec<(Direction, Vec<u8>)> {
    let peers = ["192.168.1.1", "192.168.1.100", "203.0.113.10", "8.8.8.8", "fd00::1", "fd00::7", "2001:db8::10"];
    let mut all = Vec::new();
    for number in 0..40 {
        let peer = GATEWAY.at(rng.choice(peers).unwrap());
        let (device, is_ipv4) = if peer.ip.is_ipv4() { (DEVICE, true) } else { (DEVICE6, false) };
        let opener = rng.choice([Direction::FromDevice, Direction::ToDevice]).unwrap();
        let [from, to] = if opener == Direction::FromDevice { [device, peer] } else { [peer, device] };
        let (own, service) = (41_000 + number, rng.choice([53, 80, 123, 443, 1_900, 8_443]).unwrap());
        let echo = |from: End, to, kind: u8, id: u16| {
            from.ip(to, if is_ipv4 { ICMP } else { ICMPV6 }, &[[kind, 0], [0, 0], id.to_be_bytes(), [0, 1]].concat())
        };
        let (request, reply) = if is_ipv4 { (8, 0) } else { (128, 129) };
        let kind = rng.u8(..3);
        let forth = |flags| match kind {
            0 => from.tcp(to, (own, service), flags),
            1 => from.udp(to, (own, service), b""),
            _ => echo(from, to, request, own),
        };
        let back = |port, flags| match kind {
            0 => to.tcp(from, (service, port), flags),
            1 => to.udp(from, (service, port), b""),
            _ => echo(to, from, reply, port),
        };
        all.extend([
            (opener, forth(SYN)),
            (opener.opposite(), back(own, SYN | ACK)),
            (opener, forth(ACK)),
            (opener.opposite(), to.icmp(from, if is_ipv4 { 11 } else { 3 }, 0, &forth(ACK)[14..])),
            (opener.opposite(), back(own + 1_000, ACK)),
        ]);
    }
    all
}

struct Bench {
    gateway: Host,
    wires: [Wire; 2],
    files: Files,
    _device: Host,
}

impl Bench {
    fn new() -> Self {
        let (gateway, device) = (Host::new().unwrap(), Host::new().unwrap());
        device.sysctl("ipv6/conf/default/disable_ipv6", "1").unwrap();
        gateway.connect("lan", &device, "eth0", "02:00:00:00:00:0a").unwrap();
        gateway.ip("link set lan address 02:00:00:00:00:01").unwrap();
        let wires = [Wire::open(&device, "eth0").unwrap(), Wire::open(&gateway, "lan").unwrap()];
        Self { gateway, wires, files: Files::new(), _device: device }
    }

    /// False if the policy is refused. iptables sees no frame that a packet socket sends, so it is tried one way.
    fn compare(&self, policy: &str, target: &str, rng: &mut Rng) -> bool {
        let (rules, is_nft) = (self.files.path("rules"), target == "nft");
        let compiled =
            limen(&[&["compile", policy, "--target", target, "-o", &rules, "-i", "lan"][..], &SITE].concat());
        if compiled.status != 0
            || compiled.err.contains("MAC address is not seen") && fs::read_to_string(policy).unwrap().contains("eth.")
        {
            assert!(compiled.status == 0 || compiled.exits(2).err.contains("┌─"));
            return false;
        }
        let run = |program, arguments: &[&str]| {
            self.gateway.feed(program, arguments, "").unwrap_or_else(|error| panic!("{policy}: {error}"))
        };
        run("nft", &["flush ruleset"]);
        let tools = if is_nft {
            &[("nft", "nft")][..]
        } else {
            &[("iptables-restore", "iptables-save"), ("ip6tables-restore", "ip6tables-save")]
        };
        tools.iter().for_each(|(load, _)| _ = run(load, &["-f", &rules][usize::from(!is_nft)..]));
        let mut sent = Vec::new();
        for direction in [Direction::FromDevice, Direction::ToDevice].into_iter().take(if is_nft { 2 } else { 1 }) {
            let frames = frames(rng, direction, !is_nft);
            // A frame that the egress hook drops is an error to its sender.
            frames.chunks(1).for_each(|frame| _ = self.wires[direction as usize].send(frame));
            sent.extend(frames);
        }
        for (direction, frame) in conversations(rng).into_iter().filter(|_| is_nft) {
            let _ = self.wires[direction as usize].send(std::slice::from_ref(&frame));
            sent.push(frame);
        }
        let (_, summary) =
            limen(&[&["test", "--json", policy, &self.files.capture("sent", &sent)][..], &SITE].concat()).replay();
        let counts = summary["rules"].as_array().unwrap().iter().map(|rule| rule["packets"].as_u64().unwrap());
        let expected: BTreeMap<_, _> = counts.enumerate().filter(|count| count.1 > 0).collect();
        let mut found = BTreeMap::new();
        for line in tools
            .iter()
            .map(|(_, list)| run(list, &[if is_nft { "list ruleset" } else { "-c" }]))
            .collect::<String>()
            .lines()
        {
            let number = |text: &str| text.split([' ', ':']).next().unwrap().parse::<u64>().unwrap();
            if let Some((start, comment)) = line.split_once("comment \"rule ") {
                *found.entry(number(comment) as usize).or_default() +=
                    number(start.split_once("packets ").map_or(&start[1..], |parts| parts.1));
            }
        }
        found.retain(|_, packets| *packets > 0);
        assert_eq!(found, expected, "{target}:\n{}", limen(&["show", "--effective", policy]).out);
        true
    }
}

fn have_netfilter() -> bool {
    have_root() && have_tools(&["ip", "nft", "iptables-restore"])
}

#[test]
fn random_policies_mean_the_same() {
    if !have_netfilter() {
        return;
    }
    let (bench, rounds, mut compared) = (Bench::new(), count(30, 600), [0; 2]);
    for seed in 0..rounds {
        let mut rng = Rng::with_seed(seed as u64);
        let policy = bench.files.write("policy", crate::random::policy(&mut rng));
        for (target, compared) in ["nft", "iptables"].into_iter().zip(&mut compared) {
            *compared += usize::from(bench.compare(&policy, target, &mut rng));
        }
    }
    println!("of {rounds} policies, nftables and iptables took {compared:?}");
    assert!(compared.iter().all(|&compared| compared > rounds / 5), "{compared:?}");
}

#[test]
fn the_corpus_means_the_same() {
    let Some(corpus) = corpus().filter(|_| have_netfilter()) else { return };
    let (bench, mut rng) = (Bench::new(), Rng::with_seed(8520));
    for file in crate::corpus::mud_files(&corpus)
        .iter()
        .step_by(count(12, 1))
        .filter(|file| limen(&["check", file]).status == 0)
    {
        assert!(["nft", "iptables"].iter().all(|target| bench.compare(file, target, &mut rng)), "{file}");
    }
}

#[test]
fn names_stay_text_and_every_gap_is_told() {
    let files = Files::new();
    let policy =
        files.policy("policy", "\"x\\\" accept; }\\n-F\": allow limit 9/minute, 2kb/day if peer.name == \"a.example\"");
    for target in ["nft", "iptables"] {
        let compile = |more: &[&str]| limen(&[&["compile", &policy, "--target", target, "--listing"], more].concat());
        let bare = compile(&["--burst", "5"])
            .exits(0)
            .says("nothing is filtered until")
            .says("token buckets")
            .says("names are bound");
        bare.says("\"rule 13 x_ accept_ __-F\"").says("burst 5");
        compile(&["-d", "02:00:00:00:00:0a", "-i", "a\" b"]).exits(2).says("cannot be an interface");
        compile(&[]).exits(0).says("refuses all DNS over TCP");
    }
    limen(&["compile", &policy, "--listing"]).exits(2).says("--target nft");
}

#[test]
fn what_cannot_be_kept_to_is_refused_with_its_cause_and_a_remedy() {
    let files = Files::new();
    let patterns = |count| Vec::from_iter((0..count).map(|number| format!("\"*.d{number}.example\""))).join(", ");
    for target in ["nft", "iptables"] {
        let compile =
            |rules: &str| limen(&["compile", &files.policy("policy", rules), "--target", target, "--listing"]);
        compile("routes fd11::/64").exits(2).says("policy:3:1").says("router advertisement").says("BPF");
        compile("allow if udp\nallow if icmpv6.own_routes").exits(2).says("policy:4:1").says("router advertisement");
        compile(&format!("allow if peer.name in {{ {} }}", patterns(64))).exits(0);
        let too_many = format!("allow if peer.name in {{ {} }}", patterns(65));
        compile(&too_many).exits(2).says("64 patterns").says("--any-queries");
        compile(&format!("any-queries\n{too_many}")).exits(0);
    }
}

/// People save `nft list ruleset` as their firewall.
#[test]
fn nft_loads_its_own_listing_of_the_rules() {
    if !have_netfilter() {
        return;
    }
    let bench = Bench::new();
    let rules = "drop if peer.name == \"ads.example\"
        allow limit 9 peers/day, 9 connections/minute if peer.name == \"*.example\" and not reply\nallow if reply";
    let (policy, file) = (bench.files.policy("policy", rules), bench.files.path("rules"));
    limen(&[&["compile", &policy, "--target", "nft", "-o", &file, "-i", "lan"][..], &SITE[1..]].concat()).exits(0);
    let nft = |arguments: &[&str], input: &str| bench.gateway.feed("nft", arguments, input).unwrap();
    nft(&["-f", &file], "");
    let listing = nft(&["--stateless", "--terse", "list ruleset"], "");
    let saved = nft(&["list ruleset"], "");
    nft(&["flush ruleset"], "");
    nft(&["-f", "-"], &saved);
    assert_eq!(nft(&["--stateless", "--terse", "list ruleset"], "").lines().count(), listing.lines().count());
}
