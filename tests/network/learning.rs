//! `limen learn`, on a network.

use std::io::{BufRead, BufReader};
use std::net::UdpSocket;
use std::process::{Child, Command, Stdio};

use limen_capture::{Writer, link};
use limen_lab::frames::{End, SYN};
use limen_lab::{Home, dns};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::recordings::assert_valid;
use crate::rig::*;
use crate::support::*;

pub const SITE: [&str; 4] = ["--lan", "192.168.1.0/24,fd00::/64", "--gateway", "192.168.1.1,fd00::1"];

pub fn learn(arguments: &[&str]) -> Run {
    limen(&[&["learn"], arguments, &SITE].concat()).exits(0)
}

/// The rules of a policy that only allows, without their names.
pub fn rules(policy: &str) -> Vec<String> {
    let shown = limen(&["show", &Files::new().write("policy", policy)]).exits(0).out;
    shown.lines().filter_map(|line| Some(line.split_once(": allow ")?.1.into())).collect()
}

#[test]
fn each_corpus_capture_gives_valid_files_that_mean_the_same() {
    let Some(corpus) = corpus().filter(|_| have_tools(&["yanglint"])) else { return };
    let captures = ["iot-sentinel", "v4k0nd"]
        .map(|folder| crate::corpus::files(&corpus.join(folder), &[".pcap", ".pcapng"]))
        .concat();
    assert_eq!(captures.len(), 7);
    let files = Files::new();
    let [policy, mud, plain] = ["policy.limen", "extended.json", "plain.json"].map(|name| files.path(name));
    for capture in &captures {
        for flags in [&[][..], &["--exact"], &["--rates", "peaks"], &["--rates", "peaks", "--per", "device"]] {
            for file in [&policy, &mud] {
                limen(&[&["learn", capture, "-o", file], flags].concat()).exits(0);
            }
            assert_valid(&mud, true);
            limen(&["diff", &policy, &mud]).exits(0);
            limen(&["check", "--strict", &mud]).exits(0);
            limen(&["fmt", "--check", &policy]).exits(0);
            let (_, summary) = limen(&["test", "--json", &mud, capture]).replay();
            let flows = summary["dropped_flows"].as_array().unwrap();
            // An unanswered ping, and what is left of a connection from before the capture, are strays.
            assert!(
                flows.iter().all(|flow| flow["protocol"] != 17 && flow["packets"].as_u64() < Some(6)),
                "{capture}: {flows:?}"
            );
            assert!(summary["allowed"].as_u64() > Some(0));
        }
        limen(&["learn", capture, "--plain", "-o", &plain]).exits(0).says("in plain RFC 8520");
        assert_valid(&plain, false);
        limen(&["check", &plain]).exits(0);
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
        assert!(ours.0 <= theirs.0);
    }
}

#[test]
fn a_device_is_chosen_or_each_gets_a_file() {
    let files = Files::new();
    let capture = files.capture("capture", &[DEVICE, LAPTOP].map(|end| end.tcp(CLOUD, (1_025, 443), SYN)));
    limen(&["learn", &capture, "-d", "02:00:00:00:00:99"]).exits(2).says("is not in");
    limen(&["learn", &capture, "-d", "02:00:00:00:00:0a,02:00:00:00:00:64"]).exits(2).says("-o DIRECTORY");
    limen(&["learn", &capture, "--plain", "--format", "limen"]).exits(2).says("--plain is for a MUD file");
    let named = learn(&[&capture, "-d", "02:00:00:00:00:0a", "--url", "https://maker.example/a.json"]);
    limen(&["show", &files.write("named", named.out)]).exits(0).says("url \"https://maker.example/a.json\"");
}

#[test]
fn random_traffic_gives_a_policy_that_its_mud_file_equals_and_an_update_leaves() {
    if !have_tools(&["yanglint"]) || corpus().is_none() {
        return;
    }
    let files = Files::new();
    for seed in 0..count(10, 300) {
        let mut rng = fastrand::Rng::with_seed(seed as u64);
        let frames: Vec<_> = (0..150).flat_map(|_| crate::random::exchange(&mut rng)).collect();
        let (capture, [policy, mud]) =
            (files.capture("capture", &frames), ["a.limen", "a.json"].map(|name| files.path(name)));
        let flags = [&[][..], &["--exact"], &["--rates", "peaks"]][seed % 3];
        for file in [&policy, &mud] {
            learn(&[&[&capture, "-d", "02:00:00:00:00:0a", "-o", file], flags].concat());
        }
        println!("seed {seed}:\n{}", std::fs::read_to_string(&policy).unwrap());
        assert_valid(&mud, true);
        limen(&["diff", &policy, &mud]).exits(0);
        learn(&[&capture, "-d", "02:00:00:00:00:0a", "--update", &policy]).says("nothing is new");
        learn(&[&capture, "-d", "02:00:00:00:00:0a", "--plain", "-o", &mud]);
        assert_valid(&mud, false);
    }
}

/// Each burst is a second, a port and a count of packets, all of 100 bytes.
fn bursts(files: &Files, device: End, bursts: &[(u64, u16, u64)]) -> String {
    let mut writer = Writer::new(Vec::new(), link::ETHERNET).unwrap();
    for &(second, port, packets) in bursts {
        let frame = device.udp(CLOUD.at(&format!("203.0.113.{port}")), (50_000, port), &[0; 72]);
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
    assert_eq!(of(&["averages", "--per", "device", "--headroom", "50%"]), ["33/minute, 3300b/minute"; 3]);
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
        ["50/minute, 5kb/minute"; 5]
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
        "if to_device and reply",
        "if from_device and reply",
        "limit 1/minute, 28b/minute if from_device and udp.dstport == 5684 and peer.name == \"cloud.example\"",
        "limit 2/minute, 56b/minute if from_device and udp.dstport == 5684 and eth.dst == 02:00:00:00:77:0b and peer.local",
    ];
    assert_eq!(rules(&learned.out), expected);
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
