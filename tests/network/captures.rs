//! `limen test`: formats of capture, what it infers, and its fields against tshark's.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use fastrand::Rng;
use flate2::write::GzEncoder;
use limen_capture::link;
use limen_lab::dns;
use limen_lab::frames::{self, ACK, SYN};
use serde_json::{Value, json};

use crate::rig::*;
use crate::support::*;

/// The story of the demo, as `examples/thermostat.pcap` has it.
pub fn thermostat() -> Vec<Vec<u8>> {
    let botnet = CLOUD.at("203.0.113.66");
    let look_up = |id, name, address| {
        let answer = dns::response(id, name, 60, &[(name, address)]);
        [DEVICE.udp(GATEWAY, (40_000, 53), &dns::query(id, name, dns::A)), GATEWAY.udp(DEVICE, (53, 40_000), &answer)]
    };
    let mut story = vec![
        DEVICE.at("0.0.0.0").udp(EVERYONE, (68, 67), &frames::dhcp(1, DEVICE.mac, &[53, 1, 3])),
        GATEWAY.dhcp_ack(DEVICE, 3_600),
    ];
    story.extend(look_up(1, "cloud.example.com", "203.0.113.10"));
    story.extend([
        DEVICE.tcp(CLOUD, (40_001, 443), SYN),
        CLOUD.tcp(DEVICE, (443, 40_001), SYN | ACK),
        DEVICE.tcp(CLOUD, (40_001, 443), ACK),
    ]);
    story.push(DEVICE.tcp(CLOUD, (40_002, 23), SYN));
    story.extend(look_up(2, "botnet.example.net", "203.0.113.66"));
    story.extend([DEVICE.tcp(botnet, (40_003, 443), SYN), DEVICE.tcp(CLOUD.at("203.0.113.99"), (40_004, 443), SYN)]);
    story.extend([
        CLOUD.tcp(DEVICE, (443, 23), SYN),
        LAPTOP.tcp(DEVICE, (40_005, 23), SYN),
        LAPTOP.udp(EVERYONE, (9, 9), b"hello"),
    ]);
    story.extend(vec![DEVICE.udp(CLOUD, (40_006, 5684), b"21.5"); 200]);
    story
}

fn replay(capture: &str, flags: &[&str]) -> (Vec<Value>, Value) {
    limen(&[&["test", "--json", &example("thermostat.json"), capture], flags].concat()).replay()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::none());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn the_report_names_each_dropped_flow_and_says_why() {
    let (frames, summary) = replay(&example("thermostat.pcap"), &[]);
    assert_eq!(
        frames[4],
        json!({ "frame": 5, "verdict": "allow", "rule": "cloud", "reason": null, "direction": "from-device" })
    );
    assert_eq!((&frames[7]["rule"], frames_with("skip", &frames)), (&Value::Null, vec![15]));
    assert_eq!((&summary["dropped"], &summary["unused_rules"]), (&json!(156), &json!(["readings-replies"])));
    let flows = summary["dropped_flows"]
        .as_array()
        .unwrap()
        .iter()
        .map(|flow| json!([flow["first_frame"], flow["name"], flow["reason"]]));
    assert_eq!(
        flows.collect::<Value>(),
        json!([
            [8, "cloud.example.com", "no rule allows it"],
            [9, "botnet.example.net", "a lookup of a name that the policy lacks; `any-queries` allows those"],
            [11, "botnet.example.net", "no rule allows this name"],
            [12, null, "no lookup seen, and rules such as `cloud` go by name"],
            [13, "cloud.example.com", "opened from the wrong side for `cloud-replies`"],
            [14, null, "no rule allows it"],
            [66, "cloud.example.com", "over the limit of `readings`"],
        ])
    );
}

#[test]
fn every_format_gives_the_same_verdicts() {
    let (files, story, plain) = (Files::new(), thermostat(), example("thermostat.pcap"));
    let cooked = |header: fn(&[u8], u8) -> Vec<u8>| -> Vec<_> {
        let kind = |frame: &[u8]| if frame[0] == 0xff { 1 } else { 4 * u8::from(frame[11] == 1) };
        story.iter().map(|frame| [&header(frame, kind(frame)), &frame[14..]].concat()).collect()
    };
    let mut variants = vec![
        files.write("gzip", gzip(&fs::read(&plain).unwrap())),
        files.capture("vlan", &story.iter().map(|frame| frames::tagged(frame, 0x8100, 7)).collect::<Vec<_>>()),
        files.write(
            "sll",
            pcap(
                link::LINUX_SLL,
                &cooked(|frame, kind| [&[0, kind, 0, 1, 0, 6], &frame[6..12], &[0, 0], &frame[12..14]].concat()),
            ),
        ),
        files.write(
            "sll2",
            pcap(
                link::LINUX_SLL2,
                &cooked(|frame, kind| {
                    [&frame[12..14], &[0, 0, 0, 0, 0, 2, 0, 1, kind, 6], &frame[6..12], &[0, 0]].concat()
                }),
            ),
        ),
    ];
    for flags in [["-F", "pcapng"], ["-F", "pcap"], ["-F", "modpcap"], ["-s", "96"]].iter().filter(|_| have_wireshark())
    {
        variants.push(files.path(flags[1]));
        tool("editcap", &[flags[0], flags[1], &plain, &files.path(flags[1])]);
    }
    let expected = replay(&plain, &[]).0;
    for variant in &variants {
        assert_eq!(replay(variant, &[]).0, expected, "{variant}");
        assert!(!have_root() || replay(variant, &["--kernel"]).0 == expected, "{variant} in the kernel");
    }
    let mut piped = Command::new(LIMEN)
        .args(["test", "--json", &example("thermostat.json"), "-"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    piped.stdin.take().unwrap().write_all(&fs::read(&plain).unwrap()).unwrap();
    assert_eq!(Run::from(piped.wait_with_output().unwrap()).replay().0, expected);
}

#[test]
fn a_snap_length_that_cuts_headers_is_reported_and_never_guessed() {
    if !have_wireshark() {
        return;
    }
    let files = Files::new();
    let whole = files.capture("whole", &[DEVICE6.tcp(CLOUD6, (9, 443), SYN), DEVICE.tcp(CLOUD, (9, 443), SYN)]);
    for (snap, rule, dropped) in
        [("68", "tcp.opens", vec![]), ("68", "tcp.urgent_pointer == 0", vec![1]), ("40", "tcp", vec![1, 2])]
    {
        tool("editcap", &["-s", snap, &whole, &files.path("cut")]);
        let (frames, summary) =
            limen(&["test", "--json", &files.policy("p", &format!("allow if {rule}")), &files.path("cut")]).replay();
        assert_eq!((frames_with("drop", &frames), &summary["cut_short"]), (dropped.clone(), &json!(dropped.len())));
    }
}

#[test]
fn a_truncated_capture_gives_its_results_so_far() {
    let (files, whole) = (Files::new(), fs::read(example("thermostat.pcap")).unwrap());
    let mut lying = whole.clone();
    lying[whole.len() - 54..][..4].fill(0xff);
    for bytes in [&whole[..whole.len() - 10], &gzip(&whole)[..whole.len()], &lying] {
        let run = limen(&["test", "--json", &example("thermostat.json"), &files.write("cut", bytes)]);
        assert_eq!(run.says("truncated after frame 214").replay().0.len(), 214);
    }
}

#[test]
fn damaged_captures_never_crash() {
    let files = Files::new();
    let mut samples = vec![pcap(link::ETHERNET, &thermostat()[..16])];
    if have_wireshark() {
        tool("editcap", &["-F", "pcapng", &files.write("plain", &samples[0]), &files.path("next")]);
        samples.push(fs::read(files.path("next")).unwrap());
    }
    let mut rng = Rng::with_seed(1);
    for round in 0..count(100, 3_000) {
        let mut bytes = samples[round % samples.len()].clone();
        for _ in 0..4 {
            let reach = if rng.bool() { 200 } else { bytes.len() };
            bytes[rng.usize(..reach)] = rng.u8(..);
        }
        let run = limen(&["test", &example("thermostat.json"), &files.write("damaged", bytes)]);
        assert!(matches!(run.status, 0 | 2), "round {round}: {}", run.err);
    }
}

#[test]
fn what_cannot_be_replayed_is_refused_with_the_cause() {
    let files = Files::new();
    let test = |policy: &str, capture: &str| limen(&["test", policy, capture]).exits(2);
    let policy = example("thermostat.json");
    test(&policy, &policy).says("is not a pcap, pcapng or btsnoop capture");
    test(&policy, &files.write("empty", "")).says("is not a pcap, pcapng or btsnoop capture");
    test(&policy, &files.path("missing")).says("No such file");
    test(&policy, &files.write("raw", pcap(101, &[vec![0x45; 40]]))).says("link type 101");
    let cooked =
        files.write("sll", pcap(link::LINUX_SLL, &[vec![0, 0, 0, 1, 0, 6, 2, 0, 0, 0, 0, 1, 0, 0, 0x88, 0xcc]]));
    test(&files.policy("p", "allow if eth.dst == 02:00:00:00:00:01"), &cooked).says("Linux cooked capture lacks");
}

#[test]
fn without_dhcp_it_guesses_and_says_so_and_flags_override_that() {
    let files = Files::new();
    let mut frames = vec![
        CLOUD.tcp(OTHER, (443, 9), ACK),
        OTHER.tcp(CLOUD, (9, 443), ACK),
        GATEWAY.at("192.168.1.254").arp(EVERYONE, 1),
    ];
    frames.extend(vec![DEVICE.tcp(CLOUD, (9, 443), ACK); 3]);
    let capture = files.capture("two", &frames);
    let guessed = replay(&capture, &[]).1;
    assert_eq!(
        json!([guessed["device"], guessed["lan"], guessed["gateways"]]),
        json!(["02:00:00:00:00:0a", ["192.168.1.0/24"], ["192.168.1.254"]])
    );
    limen(&["test", &example("thermostat.json"), &capture]).says("the busiest of 2");
    let given = replay(
        &capture,
        &["--device", "02-00-00-00-00-0B", "--lan", "192.168.0.0/16", "--lan", "fd00::/64", "--gateway", "192.168.0.1"],
    )
    .1;
    assert_eq!(
        json!([given["skipped"], given["lan"], given["gateways"], given["assumptions"]]),
        json!([4, ["192.168.0.0/16", "fd00::/64"], ["192.168.0.1"], []])
    );
}

#[test]
fn classes_can_be_bound_for_a_replay() {
    let files = Files::new();
    let policy =
        files.policy("p", "url \"https://a.example/1\"\nallow if peer.same_manufacturer or peer.my_controller");
    let capture = files.capture("c", &[DEVICE.udp(OTHER, (9, 9), &[]), DEVICE.udp(LAPTOP, (9, 9), &[])]);
    let allowed = |flags: &[&str]| {
        frames_with("allow", &limen(&[&["test", "--json", &policy, &capture], flags].concat()).replay().0)
    };
    assert_eq!(allowed(&["--peer", "02:00:00:00:00:0b=https://a.example/2"]), [1]);
    assert_eq!(allowed(&["--controller", "https://a.example/1=192.168.1.100"]), [2]);
    assert_eq!(allowed(&["--controller", "my-controller=192.168.1.11,192.168.1.64/26"]), [1, 2]);
    limen(&["test", &policy, &capture]).says("nobody has bound the controller").says("name them with --peer");
    let hostile = files.policy("q", "allow if peer.controller == \"a'$(reboot)\"");
    limen(&["test", &hostile, &capture]).says(r"--controller 'a'\''$(reboot)=ADDRESS'");
}

#[test]
fn fields_select_the_frames_that_tshark_selects() {
    if !have_wireshark() {
        return;
    }
    let mut rng = Rng::with_seed(7);
    let frame = |number: usize| {
        let (from, to) = if number.is_multiple_of(2) { (DEVICE, CLOUD) } else { (DEVICE6, CLOUD6) };
        let ports = (rng.u16(20_000..20_004), rng.u16(30_000..30_004));
        let mut frame =
            [from.tcp(to, ports, rng.u8(..)), from.udp(to, ports, &vec![0; rng.usize(..4)])][rng.usize(..2)].clone();
        // Traffic class, flow label or identification, and hop limit; then the rest of a TCP header.
        let (free, transport): (&[usize], _) =
            if number.is_multiple_of(2) { (&[15, 18, 19, 22, 33], 34) } else { (&[15, 16, 17, 21, 53], 54) };
        for at in free
            .iter()
            .copied()
            .chain([4, 8, 14, 18].map(|at| transport + at))
            .filter(|&at| at < frame.len())
            .collect::<Vec<_>>()
        {
            frame[at] = if at == transport + 4 && frame.len() < transport + 20 { 0 } else { rng.u8(..) };
        }
        frame[20] |= if number.is_multiple_of(6) { 0x40 } else { 0 };
        frame
    };
    let files = Files::new();
    let capture = files.capture("random", &(0..300).map(frame).collect::<Vec<_>>());
    let filters = [
        "tcp.srcport == 20001 or udp.dstport in { 30000, 30002..30003 }",
        "tcp.port != 30001 or udp.port == 20002 and udp.length > 9",
        "tcp.flags.syn == 1 and tcp.flags.ack == 0 or tcp.flags.fin == 1 and tcp.flags.reset == 1 and tcp.flags.cwr == 0",
        "tcp.flags & 0x68 == 0x28 or tcp.flags.push == 0 and tcp.flags.urg == 1 and tcp.flags.ece == 1",
        "tcp.seq_raw < 0x40000000 or tcp.window_size_value > 50000 and tcp.hdr_len == 20",
        "tcp.urgent_pointer > 30000 and tcp.flags.ack == 1 and tcp.ack_raw > 0x40000000",
        "ip.dsfield.dscp > 40 or ip.dsfield.ecn == 1 or ip.ttl < 30 or ip.id & 0x0180 == 0x0100",
        "ip.flags.df == 1 and ip.len >= 30 and ip.hdr_len == 20 or ip.proto == 17 and ip.addr == 203.0.113.128/26",
        "ipv6.tclass.dscp == 1 or ipv6.tclass.ecn == 2 and ipv6.flow > 0x80000 or ipv6.hlim > 220",
        "ipv6.nxt == 17 and ipv6.plen != 9 or ipv6.dst == 2001:db8::80/121 and eth.src[0:3] == 02:00:00",
        "not (ip.dst != 203.0.113.0/25) and eth.type == 0x0800",
    ];
    for filter in filters {
        let policy = files.write("p", format!("policy network\ndefault allow\ndrop if {filter}"));
        let dropped = frames_with("drop", &limen(&["test", "--json", &policy, &capture]).replay().0);
        let selected = tool("tshark", &["-r", &capture, "-Y", filter, "-T", "fields", "-e", "frame.number"]);
        assert_eq!(dropped, selected.lines().map(|line| line.parse().unwrap()).collect::<Vec<u64>>(), "{filter}");
        assert!((10..290).contains(&dropped.len()), "{filter} selects {}", dropped.len());
    }
}
