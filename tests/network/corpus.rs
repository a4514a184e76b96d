//! Files and captures that real people and tools made.

use std::fs;
use std::path::Path;

use limen_policy::Source;
use serde_json::Value;

use crate::support::*;

/// Each profile, with a capture of its device or of the nearest model.
const PAIRS: [(&str, &str); 6] = [
    ("unsw/tplinkplugMud.json", "iot-sentinel/TP-LinkPlugHS110/Setup-A-1-STA.pcap"),
    ("unsw/wemoswitchMud.json", "iot-sentinel/WeMoSwitch/Setup-A-1-STA.pcap"),
    ("unsw/withingscardioMud.json", "iot-sentinel/Withings/Setup-A-1-STA.pcap"),
    ("v4k0nd/G06-door_sensor-19JWT.mud", "v4k0nd/G06-door_sensor-19JWT.pcapng"),
    ("v4k0nd/G06-tapo-p115.mud", "v4k0nd/G06-tapo-p115.pcap"),
    ("v4k0nd/mood_lamp-3204432Mud.json", "v4k0nd/G06-mood_lamp-3204432.pcap"),
];

pub fn files(directory: &Path, endings: &[&str]) -> Vec<String> {
    let mut found = Vec::new();
    for path in fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.display().to_string();
        if path.is_dir() {
            found.extend(files(&path, endings));
        } else if endings.iter().any(|ending| name.ends_with(ending)) && !name.contains("mud_config") {
            found.push(name);
        }
    }
    found.sort();
    found
}

pub fn mud_files(corpus: &Path) -> Vec<String> {
    files(corpus, &[".json", ".mud", ".NEST"])
}

#[test]
fn every_mud_file_loads_but_six_and_reads_back_the_same() {
    let Some(corpus) = corpus() else { return };
    let (paths, scratch) = (mud_files(&corpus), Files::new());
    let report = limen(&[&["check", "--json"][..], &paths.iter().map(String::as_str).collect::<Vec<_>>()].concat())
        .exits(2)
        .json();
    let mut refused = Vec::new();
    for (path, checked) in paths.iter().zip(report["files"].as_array().unwrap()) {
        if checked["ok"] == false {
            assert!(checked["errors"][0]["line"].is_u64(), "{checked}");
            refused.push(Path::new(path).strip_prefix(&corpus).unwrap().to_str().unwrap());
            continue;
        }
        let shown = scratch.write("shown", limen(&["show", path]).exits(0).out);
        let read = |path: &str| limen_network::read(&Source::read(Path::new(path)).unwrap()).unwrap().0;
        assert_eq!(read(&shown), read(path), "{path}");
        limen(&["diff", path, &shown]).exits(0);
    }
    assert!(paths.len() > 100);
    let drafts = ["lighting", "plc", "thermostat"].map(|name| format!("elear-2016/{name}-example.json"));
    assert_eq!(
        refused,
        ["cira/toaster_mud.json", &drafts[0], &drafts[1], &drafts[2], "osmud/MUDFILE.NEST", "osmud/lightbulb2000.json"]
    );
}

/// The frames that are dropped must be those that tshark finds with `why`, each for `reason`.
fn explain(pair: usize, why: &str, frames: usize, reason: &str) -> Option<Value> {
    let corpus = corpus().filter(|_| have_wireshark())?;
    let [profile, capture] = [PAIRS[pair].0, PAIRS[pair].1].map(|name| corpus.join(name).display().to_string());
    let (lines, summary) = limen(&["test", "--json", &profile, &capture]).replay();
    let expected = tool("tshark", &["-r", &capture, "-Y", why, "-T", "fields", "-e", "frame.number"]);
    assert_eq!(frames_with("drop", &lines), expected.lines().map(|line| line.parse().unwrap()).collect::<Vec<u64>>());
    assert_eq!(summary["dropped"], frames);
    for flow in summary["dropped_flows"].as_array().unwrap() {
        assert!(flow["reason"].as_str().unwrap().contains(reason), "{flow}");
    }
    Some(summary)
}

#[test]
fn the_tp_link_plug_loses_only_a_ping_that_its_profile_does_not_list() {
    explain(0, "frame.number == 3 and icmp.type == 8", 1, "no rule allows it");
}

#[test]
fn the_wemo_switch_loses_nothing() {
    explain(1, "frame.number == 0", 0, "");
}

#[test]
fn the_withings_scale_is_another_model_and_uses_a_server_that_the_profile_lacks() {
    let Some(summary) = explain(2, "udp.dstport == 53 or tcp.port == 80 and ip.addr == 89.30.121.150", 50, "allows")
    else {
        return;
    };
    for flow in &summary["dropped_flows"].as_array().unwrap()[..2] {
        assert_eq!(flow["name"], "scalews.withings.net");
    }
}

#[test]
fn the_door_sensor_loses_nothing_and_the_routers_broadcasts_are_skipped() {
    let Some(summary) = explain(3, "frame.number == 0", 0, "") else { return };
    assert_eq!((&summary["device"], &summary["skipped"]), (&"b8:06:0d:3b:47:f8".into(), &1_424.into()));
}

#[test]
fn the_tapo_plug_loses_the_ends_of_two_connections_from_before_the_capture() {
    explain(4, "ip.addr in { 54.170.92.104, 54.169.114.238 }", 7, "no lookup seen");
}

#[test]
fn the_mood_lamp_loses_the_replies_that_its_profile_forgot() {
    let entry = "`from-ipv4-mood_lamp-3204432-2`";
    if explain(5, "ip.src == 3.124.225.12 and tcp.srcport == 8886", 121, entry).is_some() {
        limen(&["check", corpus().unwrap().join(PAIRS[5].0).to_str().unwrap()])
            .exits(0)
            .says(&format!("nothing accepts the replies to {entry}"));
    }
}

#[test]
fn evaluator_and_kernel_agree_on_every_frame() {
    let Some(corpus) = corpus().filter(|_| have_root()) else { return };
    let own = PAIRS.map(|pair| corpus.join(pair.0).display().to_string());
    let others =
        mud_files(&corpus).into_iter().filter(|path| limen(&["show", path]).status == 0).take(count(0, usize::MAX));
    for profile in own.into_iter().chain(others) {
        for capture in files(&corpus, &[".pcap", ".pcapng"]) {
            let run = |flags: &[&str]| limen(&[&["test", "--json", &profile, &capture], flags].concat()).exits(0).out;
            assert!(run(&[]) == run(&["--kernel"]), "{profile} on {capture}");
        }
    }
}
