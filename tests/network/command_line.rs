//! `check`, `show` and `diff`, and how bad input is met.

use std::fs;
use std::os::unix::process::CommandExt;
use std::process::Command;

use limen_lab::dns;
use serde_json::{Value, json};

use crate::mud::{entry, file};
use crate::rig::*;
use crate::support::*;

#[test]
fn an_error_shows_file_line_cause_and_hint() {
    let path = Files::new();
    let path = path.policy("typo.limen", "allow if tcp.dstprot == 443");
    let expected = format!(
        "error: unknown field `tcp.dstprot`\n  ┌─ {path}:3:10\n3 │ allow if tcp.dstprot == 443\n  │          ^^^^^^^^^^^ did you mean `tcp.dstport`?\n"
    );
    assert_eq!(limen(&["show", &path]).exits(2).err, expected);
}

#[test]
fn check_finds_dead_shadowed_and_conflicting_rules() {
    let files = Files::new();
    let policy = files.policy(
        "p",
        "web: allow if tcp.port in 80..443
         never: allow if tcp and udp.dstport == 9
         late: drop if tcp.dstport == 100
         bad: drop if ip.dst == 203.0.113.66
         no-arp: drop if arp
         one-way: allow if from_device and tcp.dstport == 8883
         leaky: drop if udp.dstport != 5683
         allow if icmp",
    );
    let report = limen(&["check", "--json", &policy]).exits(0).json();
    let warnings: Vec<_> = report["files"][0]["warnings"].as_array().unwrap().iter().collect();
    let has = |line: u64, text: &str| {
        warnings
            .iter()
            .find(|w| w["line"] == line && w["message"].as_str().unwrap().contains(text))
            .unwrap_or_else(|| panic!("{text}: {report}"))
    };
    has(4, "dead rule");
    assert!(has(5, "never decides, because of `web`")["example"].as_str().unwrap().contains("tcp.dstport == 100"));
    assert!(has(6, "`bad` and `web` overlap")["example"].as_str().unwrap().contains("ip.dst == 203.0.113.66"));
    has(7, "builtin.arp-out");
    has(8, "nothing accepts the replies to `one-way`");
    assert_eq!(has(9, "gets past this rule")["hint"], "write `not (udp.dstport == 5683)`");
    limen(&["check", "--strict", &policy]).exits(1);
    limen(&["check", "--strict", &example("thermostat.json"), &example("camera.limen")]).exits(0);
}

#[test]
fn diff_reports_what_changes_in_effect() {
    let files = Files::new();
    let changes = |old: &str, new: &str| {
        let run = limen(&["diff", "--json", &files.policy("old", old), &files.policy("new", new)]);
        let found: Vec<Value> = run.json()["changes"].as_array().unwrap().clone();
        run.exits(i32::from(!found.is_empty()));
        found
    };
    let (a, b) = ("a: allow if tcp and peer.name == \"a.example\"", "b: allow if tcp.dstport in 80..81");
    assert!(
        changes(&format!("{a}\n{b}"), &format!("allow if tcp.dstport == 81 or tcp.dstport == 80\n{a}\nallow if arp"))
            .is_empty()
    );
    for (old, new, change, fact) in [
        (b, "allow if tcp.dstport in 80..82", "newly-allowed", "tcp.dstport == 82"),
        (b, "allow if tcp.dstport == 80", "newly-denied", "tcp.dstport == 81"),
        (b, "allow limit 5/second if tcp.dstport in 80..81", "limits-changed", "tcp.dstport == 80"),
        (
            b,
            &format!("{b}\nallow if udp.port == 9 and peer.name == \"a.example\""),
            "newly-allowed",
            "peer.name == \"a.example\"",
        ),
    ] {
        let found = changes(old, new);
        assert_eq!((found.len(), &found[0]["change"]), (1, &json!(change)), "{found:?}");
        assert!(found[0]["example"].as_str().unwrap().contains(fact), "{found:?}");
    }
    // The order matters only for an address that serves both names.
    let ads = "drop if tcp and peer.name == \"ads.example\"";
    let example = changes(&format!("{a}\n{ads}"), &format!("{ads}\n{a}"))[0]["example"].take();
    assert!(
        ["\"a.example\"", "\"ads.example\""].iter().all(|name| example.as_str().unwrap().contains(name)),
        "{example}"
    );
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let files = Files::new();
    for name in ["thermostat.json", "camera.limen"] {
        let (text, clean) = (fs::read_to_string(example(name)).unwrap(), limen(&["show", &example(name)]).out);
        let utf16 =
            |unit: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect::<Vec<_>>();
        let shouted = text
            .replace("allow", "ALLOW")
            .replace("accept", "Accept")
            .replace("tcp", "TCP")
            .replace(" 443", " \"443\"");
        let spaced = text.replace("  ", "\t").trim_end().to_owned();
        for bytes in [
            format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            shouted.into(),
            spaced.into(),
        ] {
            assert_eq!(limen(&["show", &files.write("saved.txt", bytes)]).exits(0).out, clean);
        }
    }
}

#[test]
fn what_the_tables_cannot_hold_is_refused_by_every_verb() {
    let files = Files::new();
    let negated: String =
        (0..30).map(|n| format!("drop if tcp.port == {n} and not (peer.name == \"n{n}.example\")\n")).collect();
    for rule in [
        "allow if tcp.srcport == tcp.dstport",
        "allow if tcp.seq_raw + 1 == 5",
        "drop if peer.name != \"a.example\"",
        "drop if count(peer.name) > 1",
        &negated,
    ] {
        let policy = files.policy("p", rule);
        limen(&["check", &policy]).exits(2).says("the datapath cannot test");
        limen(&["test", &policy, &example("thermostat.pcap")]).exits(2).says("the datapath cannot test");
    }
}

#[test]
fn text_from_files_and_devices_stays_text() {
    let files = Files::new();
    let hostile = "x\u{1b}[2J\u{202e}\nforged: allow";
    let entries = json!([
        entry(hostile, json!({ "udp": {} }), "drop"),
        entry(hostile, json!({ "udp": {} }), "accept"),
        entry("dns", json!({}), "accept")
    ]);
    let policy = files.write(
        "p",
        file("ipv4-acl-type", entries, json!([])).replace("\"mud-version\"", "\"\u{9b}\u{202e}\": 1, \"mud-version\""),
    );
    let answer = dns::response(1, hostile, 60, &[(hostile, "203.0.113.10")]);
    let capture = files.capture(
        "c",
        &[GATEWAY.udp(DEVICE, (53, 9), &answer), DEVICE.udp(CLOUD, (9, 9), &[]), DEVICE.udp(CLOUD, (9, 9), &[])],
    );
    for run in [
        limen(&["check", &policy]),
        limen(&["show", &policy]),
        limen(&["check", "--json", &policy]),
        limen(&["test", &policy, &capture]),
        limen(&["diff", &example("camera.limen"), &policy]),
    ] {
        let text = run.out + &run.err;
        assert!(
            text.contains("forged") && !text.contains("\nforged") && !text.contains(['\u{1b}', '\u{9b}', '\u{202e}']),
            "{text}"
        );
    }
}

#[test]
fn bad_usage_exits_with_2() {
    let policy = example("thermostat.json");
    limen(&["remove"]).exits(2);
    limen(&["apply", &policy, "--interface", "lan", "--device", "ff:ff:ff:ff:ff:ff"])
        .exits(2)
        .says("not the address of one device");
    limen(&["apply", &policy, "--interface", "no-such-0", "--device", "02:00:00:00:00:01"])
        .exits(2)
        .says("there is no interface");
    limen(&["check", &example("thermostat.pcap")]).exits(2).says("not a text file");
}

#[test]
fn without_root_the_kernel_is_out_of_reach_and_the_remedy_is_given() {
    let files = Files::new();
    let copies = [LIMEN.to_owned(), example("thermostat.json"), example("thermostat.pcap")].map(|from| {
        let to = files.path(from.rsplit('/').next().unwrap());
        tool("install", &["-m", "755", &from, &to]);
        to
    });
    tool("chmod", &["755", &files.path("")]);
    let unprivileged = |arguments: &[&str]| {
        let mut command = Command::new(&copies[0]);
        if rustix::process::geteuid().is_root() {
            command.uid(65_534).gid(65_534);
        }
        Run::from(command.args(arguments).output().unwrap())
    };
    unprivileged(&["test", &copies[1], &copies[2]]).exits(0);
    unprivileged(&["test", "--kernel", &copies[1], &copies[2]]).exits(3).says("as root");
    unprivileged(&["demo"]).exits(3).says("as root");
}
