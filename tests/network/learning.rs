//! `limen learn`, on a network.

use std::io::{BufRead, BufReader};
use std::net::UdpSocket;
use std::process::{Child, Command, Stdio};

use limen_capture::{Writer, link};
use limen_lab::frames::{ACK, End, SYN};
use limen_lab::{Home, dns};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::rig::*;
use crate::support::*;

const SITE: [&str; 4] = ["--lan", "192.168.1.0/24,fd00::/64", "--gateway", "192.168.1.1,fd00::1"];

fn learn(arguments: &[&str]) -> Run {
    limen(&[&["learn"], arguments, &SITE].concat()).exits(0)
}

fn rules(run: &Run) -> Vec<&str> {
    run.out.lines().filter_map(|line| Some(line.split_once(": allow ")?.1)).collect()
}

fn lookup(server: End, name: &str, address: &str) -> [Vec<u8>; 2] {
    let answer = dns::response(1, name, 7, &[(name, "cdn.example"), ("cdn.example", address)]);
    [DEVICE.udp(server, (9, 53), &dns::query(1, name, dns::A)), server.udp(DEVICE, (53, 9), &answer)]
}

#[test]
fn each_corpus_capture_gives_a_valid_file_that_allows_it_and_little_else() {
    let Some(corpus) = corpus().filter(|_| have_tools(&["yanglint"])) else { return };
    let (files, yang) = (Files::new(), corpus.join("yang").display().to_string());
    let modules = ["ietf-access-control-list@2019-03-04", "ietf-acldns@2019-01-28", "ietf-mud@2019-01-28"]
        .map(|name| format!("{yang}/{name}.yang"));
    let captures = ["iot-sentinel", "v4k0nd"]
        .map(|folder| crate::corpus::files(&corpus.join(folder), &[".pcap", ".pcapng"]))
        .concat();
    assert_eq!(captures.len(), 7);
    for capture in &captures {
        let (plain, limited) = (files.path("plain.json"), files.path("limited.json"));
        limen(&["learn", capture, "-o", &plain]).exits(0);
        tool("yanglint", &["-t", "data", "-p", &yang, &modules[0], &modules[1], &modules[2], &plain]);
        for scope in ["entry", "device", "category"] {
            limen(&["learn", capture, "--rates", "peaks", "--per", scope, "-o", &limited]).exits(0);
            assert_eq!(limen(&["test", "--json", &limited, capture]).replay().1["dropped"], 0, "{capture}");
        }
        let (_, summary) = limen(&["test", "--json", &plain, capture]).replay();
        assert!(summary["dropped"] == 0 && summary["allowed"].as_u64() > Some(0), "{capture}");

        // The same traffic, and then the same peers on another port and another peer on the same ports.
        let mac = summary["device"].as_str().unwrap();
        let (mut frames, mut strays) = (Vec::new(), Vec::new());
        let keep = |frame: &limen_capture::Frame<'_>| {
            frames.push(frame.data.to_vec());
            Ok::<_, limen_capture::Error>(())
        };
        limen_capture::Capture::open(capture.as_ref()).unwrap().read(&|_| (), keep).unwrap();
        let own = mac.parse::<limen_network::Mac>().unwrap().bytes();
        for frame in frames.iter().filter(|frame| {
            frame[6..12] == own
                && frame[12..15] == [8, 0, 0x45]
                && matches!(frame[23], 6 | 17)
                && frame[34..36] != [0, 68]
        }) {
            strays.extend([
                [&frame[..30], &[198, 51, 100, 99], &frame[34..]].concat(),
                [&frame[..34], &[0x7a, 0x69, 0x7a, 0x69], &frame[38..]].concat(),
            ]);
        }
        let site: Vec<_> = [("--lan", "lan"), ("--gateway", "gateways")]
            .iter()
            .flat_map(|(flag, key)| {
                summary[key].as_array().unwrap().iter().flat_map(|value| [*flag, value.as_str().unwrap()])
            })
            .collect();
        let mixed = files.capture("mixed", &[&frames[..], &strays].concat());
        let (verdicts, _) = limen(&[&["test", "--json", &plain, &mixed, "--device", mac][..], &site].concat()).replay();
        assert_eq!(frames_with("drop", &verdicts[frames.len()..]).len(), strays.len(), "{capture}");
    }
}

#[test]
fn learned_files_drop_less_of_their_captures_than_mudgees() {
    let Some(corpus) = corpus().map(|corpus| corpus.join("v4k0nd").display().to_string()) else { return };
    let pairs = [
        ("G06-door_sensor-19JWT.mud", "G06-door_sensor-19JWT.pcapng"),
        ("G06-tapo-p115.mud", "G06-tapo-p115.pcap"),
        ("mood_lamp-3204432Mud.json", "G06-mood_lamp-3204432.pcap"),
    ];
    let files = Files::new();
    for (theirs, capture) in
        pairs.map(|(theirs, capture)| (format!("{corpus}/{theirs}"), format!("{corpus}/{capture}")))
    {
        let ours = files.write("ours", limen(&["learn", &capture]).exits(0).out);
        let [ours, theirs] = [&ours, &theirs].map(|file| {
            let names = limen(&["show", file])
                .out
                .split('"')
                .skip(3)
                .step_by(2)
                .filter(|name| name.contains('.') && !name.contains(' '))
                .map(String::from)
                .collect::<std::collections::BTreeSet<_>>();
            let (_, summary) = limen(&["test", "--json", file, &capture]).replay();
            let entries =
                summary["rules"].as_array().unwrap().iter().filter(|rule| rule["builtin"] == false).count() - 1;
            (summary["dropped"].as_u64().unwrap(), entries, summary["unused_rules"].as_array().unwrap().len(), names)
        });
        println!("{capture}: dropped, entries, unused and names\n  learned {ours:?}\n  MUDgee  {theirs:?}");
        assert!(ours.0 == 0 && ours.2 <= theirs.2);
    }
}

#[test]
fn names_stand_for_addresses_clients_ports_are_free_and_tcp_has_its_direction() {
    let (files, resolver) = (Files::new(), GATEWAY.at("9.9.9.9"));
    let mut frames =
        [lookup(GATEWAY, "a.example", "203.0.113.10"), lookup(resolver, "b.example", "203.0.113.11")].concat();
    frames.extend([
        DEVICE.tcp(CLOUD, (1_025, 44_300), SYN),
        DEVICE.tcp(CLOUD, (1_026, 44_300), ACK),
        DEVICE.udp(CLOUD.at("203.0.113.11"), (4_097, 56_700), b""),
    ]);
    frames.extend([
        LAPTOP.tcp(DEVICE, (5_000, 50_000), SYN),
        DEVICE.udp(LAPTOP, (1_900, 1_234), b""),
        DEVICE6.tcp(CLOUD6, (4_223, 3_478), ACK),
    ]);
    frames.extend((0..40).map(|port| DEVICE.udp(GATEWAY, (9_999, 20_000 + port), b"")));
    frames.push(DEVICE.ethernet(EVERYONE, 0x30, &[0x42; 48]));
    let capture = files.capture("capture", &frames);
    let learned = learn(&[&capture, "-d", "02:00:00:00:00:0a"]).says("reached 2001:db8::10, 9.9.9.9 with no lookup");
    let expected = [
        "if from_device and llc and peer.local",
        "if from_device and ip and peer.name == \"a.example\" and tcp.dstport == 44300 and not reply",
        "if from_device and ip and peer.name == \"b.example\" and udp.dstport == 56700",
        "if from_device and ip.dst == 9.9.9.9 and udp.dstport == 53",
        "if from_device and ip and udp.dstport in { 20000..20039 } and peer.gateway",
        "if from_device and ip and tcp.srcport == 50000 and reply and peer.local",
        "if from_device and ip and udp.srcport == 1900 and peer.local",
        "if from_device and ipv6.dst == 2001:db8::10 and tcp.dstport == 3478",
        "if to_device and ip and peer.name == \"a.example\" and tcp.srcport == 44300 and reply",
        "if to_device and ip.src == 9.9.9.9 and udp.srcport == 53",
        "if to_device and ip and tcp.dstport == 50000 and not reply and peer.local",
        "if to_device and ipv6.src == 2001:db8::10 and tcp.srcport == 3478",
    ];
    assert_eq!(rules(&learned), expected);
    limen(&["learn", &capture, "-d", "02:00:00:00:00:99"]).exits(2).says("is not in");
    limen(&["learn", &capture, "-d", "02:00:00:00:00:0a,02:00:00:00:00:64"]).exits(2).says("-o DIRECTORY");
}

#[test]
fn what_random_traffic_teaches_allows_all_of_it_that_any_file_could() {
    let files = Files::new();
    for seed in 0..count(10, 300) {
        let mut rng = fastrand::Rng::with_seed(seed as u64);
        let (capture, file) = (
            files.capture("capture", &(0..150).flat_map(|_| crate::random::exchange(&mut rng)).collect::<Vec<_>>()),
            files.path("learned.json"),
        );
        learn(&[&capture, "-d", "02:00:00:00:00:0a", "-o", &file, "--rates", "peaks"]);
        let (_, summary) =
            limen(&[&["test", "--json", &file, &capture, "--device", "02:00:00:00:00:0a"][..], &SITE].concat())
                .replay();
        // Where a handshake shows who opens, a stray segment from the other side earns no entry.
        let is_inevitable = |flow: &&Value| {
            flow["rule"].as_str().is_some_and(|rule| rule.starts_with("builtin."))
                || flow["reason"].as_str().unwrap().ends_with("answers no open connection")
        };
        assert_eq!(
            summary["dropped_flows"].as_array().unwrap().iter().find(|flow| !is_inevitable(flow)),
            None,
            "seed {seed}:\n{}",
            limen(&[&["test", &file, &capture, "--device", "02:00:00:00:00:0a"][..], &SITE].concat()).out
        );
    }
}

/// Each burst is a second, a port and a count of packets, all of 100 bytes.
fn bursts(files: &Files, device: End, bursts: &[(u64, u16, u64)]) -> String {
    let mut writer = Writer::new(Vec::new(), link::ETHERNET).unwrap();
    for &(second, port, packets) in bursts {
        let frame = device.udp(CLOUD, (50_000, port), &[0; 72]);
        (0..packets)
            .for_each(|packet| writer.write((1_800_000_017 + second) * SECOND + packet, &frame, frame.len()).unwrap());
    }
    files.write(&device.mac.to_string(), writer.finish().unwrap())
}

#[test]
fn rates_are_by_the_papers_method_and_each_choice_is_tried_on_what_was_held_out() {
    let files = Files::new();
    // Port 1 sends 10, 20 and then 30 in its three minutes, and port 2 sends 6 in the first of them.
    let first = bursts(&files, DEVICE, &[(0, 1, 10), (59, 2, 6), (600, 1, 20), (1_200, 1, 30)]);
    let second = bursts(&files, OTHER, &[(0, 1, 1), (110, 1, 35), (130, 1, 35)]);
    let limits = |text: &str| {
        text.lines()
            .filter_map(|line| Some(line.split_once("limit ")?.1.split_once(" if")?.0.to_owned()))
            .collect::<Vec<_>>()
    };
    let of = |arguments: &[&str]| limits(&learn(&[&[&first[..], "--rates"], arguments].concat()).out);
    assert_eq!(of(&["peaks"]), ["30/minute, 3kb/minute", "6/minute, 600b/minute"]);
    assert_eq!(of(&["averages"]), ["20/minute, 2kb/minute", "6/minute, 600b/minute"]);
    assert_eq!(of(&["averages", "--per", "device", "--headroom", "50%"]), ["33/minute, 3300b/minute"; 2]);
    // The second device's bursts fall into two minutes, but into one of the datapath's windows.
    let both = learn(&[
        &first,
        &second,
        "--rates",
        "peaks",
        "--per",
        "category",
        "--format",
        "limen",
        "-o",
        &files.path("all/"),
        "--json",
    ]);
    let each: Vec<Value> = both.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        each.iter().flat_map(|device| limits(device["text"].as_str().unwrap())).collect::<Vec<_>>(),
        ["50/minute, 5kb/minute"; 3]
    );
    assert_eq!(files_under(files.path("all").as_ref()).len(), 2);

    let trials = learn(&[&first, "--rates", "peaks", "--json"]).says("10 (33.3%)").json();
    let dropped: Vec<_> = trials["held_out"]
        .as_array()
        .unwrap()
        .iter()
        .map(|trial| {
            [&trial["packets"], &trial["dropped_packets"], &trial["dropped_bytes"]].map(|count| count.as_u64().unwrap())
        })
        .collect();
    assert_eq!(dropped, [10, 10, 10, 15, 12, 12].map(|packets| [30, packets, 100 * packets]));
}

/// Returns once the learner says that it is watching.
fn start_watching(learner: &mut Command) -> Child {
    let mut learner = learner.stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(learner.stderr.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains("watching")));
    learner
}

#[test]
fn a_live_network_is_learned_with_each_frame_once() {
    if !have_root() || !have_tools(&["ip", "nft", "dnsmasq"]) {
        return;
    }
    let home = Home::new(2, &["--host-record=cloud.example,203.0.113.10".into()]).unwrap();
    let mut learner = home.gateway.command(LIMEN).unwrap();
    learner.args(["learn", "-i", "lan", "--for", "4s", "-d", &Home::mac(0), "--rates", "peaks"]).stdout(Stdio::piped());
    let _open =
        [home.cloud.run(|| UdpSocket::bind("0.0.0.0:5684")), home.devices[1].run(|| UdpSocket::bind("0.0.0.0:5684"))];
    let learner = start_watching(&mut learner);
    home.devices[0].run(|| {
        let (socket, cloud) =
            (UdpSocket::bind("0.0.0.0:0").unwrap(), dns::resolve(Home::GATEWAY, "cloud.example", dns::A).unwrap());
        [cloud, Home::address(1), Home::address(1)]
            .iter()
            .for_each(|&peer| _ = socket.send_to(b"", (peer, 5684)).unwrap());
    });
    let learned = Run::from(learner.wait_with_output().unwrap()).exits(0);
    let expected = [
        "limit 1/minute, 28b/minute if from_device and ip and peer.name == \"cloud.example\" and udp.dstport == 5684",
        "limit 2/minute, 56b/minute if from_device and ip and udp.dstport == 5684 and peer.local",
    ];
    assert_eq!(rules(&learned), expected);
}

#[test]
fn an_interrupted_watch_writes_what_it_has() {
    if !have_root() || !have_tools(&["ip", "nft", "dnsmasq"]) {
        return;
    }
    let (home, files) = (Home::new(1, &[]).unwrap(), Files::new());
    for (signal, port) in [(Signal::INT, 7001), (Signal::TERM, 7002)] {
        let mut learner = home.gateway.command(LIMEN).unwrap();
        learner.args(["learn", "-i", "lan", "--for", "1h", "-d", &Home::mac(0), "-o", &files.path("learned")]);
        let learner = start_watching(&mut learner);
        for _ in 0..30 {
            home.devices[0].run(|| UdpSocket::bind("0.0.0.0:0").unwrap().send_to(b"", (Home::GATEWAY, port))).unwrap();
        }
        // The answer shows that the gateway has had what was sent before the question.
        home.devices[0].run(|| dns::resolve(Home::GATEWAY, "gateway.home.arpa", dns::A)).unwrap();
        kill_process(Pid::from_child(&learner), signal).unwrap();
        Run::from(learner.wait_with_output().unwrap()).exits(0);
        limen(&["show", &files.path("learned")]).exits(0).says(&format!("udp.dstport == {port}"));
    }
}
