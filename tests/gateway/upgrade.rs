//! The first release's daemon is replaced by this one while traffic flows. `scripts/first-release` builds it.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use limen_lab::{Daemon, Home, Wire};
use serde_json::Value;

use crate::harness::*;
use crate::maker::udp_mud;
use crate::site::receiver::Inbox;
use crate::site::*;

const ALLOWED: u16 = 7001;
const DENIED: u16 = 7002;
/// Under a fetched file, a file of the settings, and `apply`. The next is quarantined.
const CONFINED: usize = 3;

/// The path of each key, with the items of a list taken together.
fn keys(value: &Value, path: &str, found: &mut BTreeSet<String>) {
    for (key, inner) in value.as_object().into_iter().flatten() {
        found.insert(format!("{path}.{key}"));
        keys(inner, &format!("{path}.{key}"), found);
    }
    for item in value.as_array().into_iter().flatten() {
        keys(item, &format!("{path}[]"), found);
    }
}

fn upgrade(backend: &str) {
    let first = repository().join("target/first-release/limen");
    let mut site = Site::new(CONFINED + 1);
    let run = |site: &Site, program: &str, arguments: &[&str]| {
        Run::from(site.command(program).args(arguments).output().unwrap())
    };
    let first = first.to_str().unwrap();
    let file = site.files.write("own.limen", policy(&format!("allow if udp.dstport == {ALLOWED}")));
    site.publish("camera", &udp_mud(&[ALLOWED]), Some("signer"));
    site.configure(&format!("backend = '{backend}'\n{}", binding(1, "policy = 'own.limen'")));
    let log = File::create(site.files.path("log")).unwrap();
    site.daemon = Some(Daemon(site.command(first).args(["serve", "--json"]).stderr(log).spawn().unwrap()));
    site.await_log("ready", "lan");
    site.announce(0, &url("camera"));
    until("it is confined", || {
        site.log().into_iter().find(|entry| entry["event"] == "confined" && entry["device"] == Home::mac(0))
    });
    let apply = ["apply", &file, "-i", "lan", "-d", &Home::mac(2), "--json"];
    let quarantine = ["quarantine", &Home::mac(CONFINED), "--json"];
    let reports = |site: &Site, program| {
        let mut found = BTreeSet::new();
        for arguments in
            [&apply[..], &quarantine, &["status", "--json"], &["devices", "--json"], &["approve", "--json"]]
        {
            keys(&run(site, program, arguments).exits(0).json(), arguments[0], &mut found);
        }
        found
    };
    site.look_up_the_cloud(0);
    let old_keys = reports(&site, first);

    // The first device never looks its name up again, so it gets through only while its binding lasts.
    let inbox = Inbox::open(&site.home, [ALLOWED, DENIED]);
    let wires: Vec<_> = site.home.devices.iter().map(|device| Wire::open(device, "eth0").unwrap()).collect();
    let send = || {
        for (device, wire) in wires.iter().enumerate() {
            let frame = |port| end(device).udp(gateway().at(CLOUD), (40_000, port), &[device as u8]);
            wire.send(&[frame(ALLOWED), frame(DENIED)]).unwrap();
        }
    };
    until("its name is bound", || {
        send();
        (inbox.take(&site.home).len() == CONFINED).then_some(())
    });
    let is_over = AtomicBool::new(false);
    let rounds = thread::scope(|scope| {
        let sender = scope.spawn(|| {
            let rounds = (0..50_000).take_while(|_| !is_over.load(Ordering::Relaxed));
            rounds.inspect(|_| thread::sleep(Duration::from_micros(500))).inspect(|_| send()).count()
        });
        let stop = Stop(&is_over);
        site.restart();
        thread::sleep(Duration::from_secs(3));
        drop(stop);
        sender.join().unwrap()
    });
    let arrived = inbox.take(&site.home);
    let count = |port, device: usize| arrived.iter().filter(|got| **got == (port, vec![device as u8])).count();
    assert_eq!([0, 1, 2, 3].map(|device| count(ALLOWED, device)), [rounds, rounds, rounds, 0], "{backend}");
    assert_eq!(arrived.len(), CONFINED * rounds, "{backend}: a denied packet got through");
    assert!(site.devices().iter().all(|device| device["in_force"] == true));
    assert!(!site.limen(&["status"]).exits(0).err.contains("earlier release"));
    let lost: Vec<_> = old_keys.difference(&reports(&site, LIMEN)).cloned().collect();
    assert!(lost.is_empty(), "{backend}: {lost:?}");
    let _ =
        writeln!(std::io::stderr(), "{backend}: {} packets, none lost or leaked; {} keys", 8 * rounds, old_keys.len());

    drop(inbox);
    site.cut_power();
    site.restart();
    site.look_up_the_cloud(0);
    let confined = |device| site.passes(device, end(device), ALLOWED) && !site.passes(device, end(device), DENIED);
    assert!(
        confined(1)
            && confined(2)
            && !site.passes(0, end(0), ALLOWED)
            && !site.passes(CONFINED, end(CONFINED), ALLOWED)
    );
}

#[test]
#[ignore = "it needs a build of the first release; `scripts/test --full network` runs it"]
fn an_upgrade_under_traffic_loses_no_packet_passes_none_and_keeps_the_json_keys() {
    for backend in BACKENDS.into_iter().filter(|_| have_lab()) {
        upgrade(backend);
    }
}
