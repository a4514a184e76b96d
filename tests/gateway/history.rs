//! `limen history`, and what the daemon keeps for it.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use limen_lab::Home;
use serde_json::Value;

use crate::harness::*;
use crate::site::*;

pub fn history(site: &Site, arguments: &[&str]) -> Vec<Value> {
    let run = site.limen(&[&["history", "--json"], arguments].concat()).exits(0);
    run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn has_entry(site: &Site, device: usize, event: &str) -> bool {
    history(site, &[&Home::mac(device)]).iter().any(|entry| entry["event"] == event)
}

/// As when the machine is shut down.
pub fn stop(site: &mut Site) {
    let mut daemon = site.daemon.take().unwrap();
    rustix::process::kill_process(rustix::process::Pid::from_child(&daemon.0), rustix::process::Signal::TERM).unwrap();
    daemon.0.wait().unwrap();
}

#[test]
fn the_history_outlasts_a_kill_and_a_shutdown_and_is_read_with_no_daemon() {
    if !have_lab() {
        return;
    }
    let mut site = Site::new(2);
    site.configure("");
    site.limen(&["history"]).exits(0).says("no such entries");
    assert!(!Path::new(&site.files.path("state")).exists());

    site.restart();
    site.limen(&["quarantine", &Home::mac(0)]).exits(0);
    site.limen(&["reload"]).exits(0);
    let reloads = |site: &Site| history(site, &[]).iter().filter(|entry| entry["event"] == "reloaded").count();
    assert!(has_entry(&site, 0, "quarantined") && !has_entry(&site, 1, "quarantined"));
    site.daemon = None;
    assert!(has_entry(&site, 0, "quarantined") && reloads(&site) == 1);
    assert!(!Path::new(&site.files.path("state/history")).exists(), "the disk is not written for each event");

    site.restart();
    site.limen(&["reload"]).exits(0);
    stop(&mut site);
    fs::remove_dir_all(site.files.path("run")).unwrap();
    assert!(has_entry(&site, 0, "quarantined") && reloads(&site) == 2);
    for file in files_under(site.files.path("state/history").as_ref()) {
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
    let all = history(&site, &["--since", "1h"]);
    assert_eq!(history(&site, &["--limit", "2"]), all[all.len() - 2..]);
    assert!(history(&site, &["--since", "2200-01-01"]).is_empty());
    site.limen(&["history", &Home::mac(0).to_uppercase()]).exits(0).says("quarantined");
    site.limen(&["history", "nobody"]).exits(2);
    site.limen(&["history", "--since", "soon"]).exits(2).says("such as 2h");

    site.start("[history]\ndays = 0");
    until("nothing is kept", || (!Path::new(&site.files.path("state/history")).exists()).then_some(()));
    site.limen(&["quarantine", &Home::mac(1)]).exits(0);
    assert!(history(&site, &[]).is_empty());
}

#[test]
fn a_full_disk_costs_no_history_and_no_enforcement() {
    if !have_lab() {
        return;
    }
    let mut site = Site::new(1);
    let disk = Disk::mount(&site);
    site.start("");
    site.limen(&["quarantine", &Home::mac(0)]).exits(0);
    disk.fill();
    // New bounds make it save at once.
    site.configure("[history]\ndays = 7");
    site.limen(&["reload"]);
    site.await_log("history-failed", "cannot write");
    assert!(has_entry(&site, 0, "quarantined") && !site.passes(0, end(0), 7000));

    disk.free();
    stop(&mut site);
    fs::remove_dir_all(site.files.path("run")).unwrap();
    assert!(has_entry(&site, 0, "quarantined"));
}

#[test]
fn a_peripheral_is_found_by_its_port_or_id_and_its_name_stays_text() {
    let files = Files::new();
    let directories =
        format!("state-directory = '{}'\nruntime-directory = '{}'", files.path("state"), files.path("run"));
    let settings = files.write("limen.toml", directories);
    let entry = |event, id, port| {
        let (time, message) = ("2026-12-24T18:00:00.000Z", "Ultra\u{1b}[2J\u{9b}\n");
        serde_json::json!({ "time": time, "level": "info", "event": event, "device": id, "port": port, "message": message })
    };
    let entries =
        [("plugged-in", "0781:558a", "1-2"), ("traffic", "0781:558a", "1-2"), ("decision", "046d:c31c", "1-3")];
    fs::create_dir_all(files.path("run/spool.v1")).unwrap();
    files.write(
        "run/spool.v1/000000000001",
        entries.map(|(event, id, port)| format!("{}\n", entry(event, id, port))).concat(),
    );
    let run = |arguments: &[&str]| {
        let mut command = std::process::Command::new(LIMEN);
        Run::from(command.arg("history").args(arguments).env("LIMEN_CONFIG", &settings).output().unwrap()).exits(0).out
    };
    for (arguments, lines) in [(&[][..], 2), (&["--json"], 2), (&["1-2"], 1), (&["0781:558A"], 1)] {
        let out = run(arguments);
        assert!(
            out.lines().count() == lines && out.contains("plugged-in") && !out.contains(['\u{1b}', '\u{9b}']),
            "{out}"
        );
    }
}
