//! No device, and no client, can starve another. The benchmarks time the same storms.

use std::net::TcpStream;
use std::os::unix::net::UnixStream;
use std::time::Duration;
use std::{fs, thread};

use limen_lab::Home;
use limen_lab::frames::End;
use limen_network::Mac;

use crate::load::*;
use crate::maker::mud;
use crate::site::*;

fn assert_quarantines(site: &Site, device: usize) {
    site.limen(&["quarantine", &Home::mac(device)]).exits(0);
    assert!(!site.passes(device, end(device), 7001));
}

#[test]
fn twenty_devices_are_confined_during_a_flood_of_dhcp_requests() {
    if !have_lab() {
        return;
    }
    let mut site = Site::new(3);
    site.publish("camera", &mud(&[7001]), Some("signer"));
    site.start("");
    let devices: Vec<_> = (0..20).map(|n| End::new(0x0200_0000_0100 + n, &format!("192.168.77.{}", 100 + n))).collect();
    during_a_dhcp_flood(&site, 1, || {
        for device in &devices {
            site.send(0, &[discover(device.mac, &url("camera"), "")]);
            thread::sleep(Duration::from_millis(20));
        }
        for device in &devices {
            site.await_mac(&Mac(device.mac).to_string(), "state", "confined");
            assert!(!site.passes(0, *device, 7001));
        }
        assert_quarantines(&site, 2);
        site.await_log("flood", "lan1");
    });
}

#[test]
fn made_up_hosts_that_answer_for_themselves_leave_room_for_a_real_one() {
    if !have_lab() {
        return;
    }
    let mut site = Site::new(3);
    site.publish("camera", &mud(&[7001]), Some("signer"));
    site.start("");
    fill_the_table(&site, 1);
    site.announce(0, &url("camera"));
    site.await_device(0, "state", "confined");
    site.await_device(0, "in_force", "true");
    site.look_up_the_cloud(0);
    site.expect(&[(0, CLOUD, 7001, true), (0, STRANGER, 7001, false)]);
    assert_quarantines(&site, 2);
}

#[test]
fn large_unsigned_files_take_bounded_memory_and_are_worked_on_once() {
    if !have_lab() {
        return;
    }
    let mut site = Site::new(2);
    site.start("");
    let macs = name_large_files(&site, 1);
    let mut peak: f64 = 0.0;
    until("all three wait for approval", || {
        peak = peak.max(site.memory("Rss"));
        let waits =
            |mac: &String| site.devices().iter().any(|device| device["device"] == *mac && !device["awaits"].is_null());
        macs.iter().all(waits).then_some(())
    });
    assert!(peak < 300.0, "{peak} MiB");
    let counts = || site.limen(&["status", "--json"]).json()["manager"].take();
    let before = counts();
    site.limen(&["refresh"]).exits(0);
    until("each is asked for again", || {
        (site.server.requests().iter().filter(|request| request.0.ends_with(".json")).count() >= 6).then_some(())
    });
    assert_eq!(counts()["compilations"], before["compilations"]);
    assert_quarantines(&site, 0);
}

#[test]
fn with_very_large_local_rules_a_device_that_joins_is_never_free() {
    if !have_lab() {
        return;
    }
    let mut site = Site::new(2);
    site.start(&large_rules(&site));
    let compilations = || site.limen(&["status", "--json"]).exits(0).json()["manager"]["compilations"].take();
    let before = compilations();
    assert!(!site.passes(0, end(0), 7002));
    site.expect(&[(0, CLOUD, 7001, true), (0, "198.18.0.2", 7001, false), (0, "198.18.0.3", 7001, true)]);
    assert_quarantines(&site, 1);
    assert_eq!(compilations(), before, "its policy was compiled before it joined");
}

#[test]
fn a_change_writes_in_proportion_to_its_size() {
    if !have_lab() {
        return;
    }
    let mut site = Site::new(1);
    site.publish("camera", &mud(&[7001]), Some("signer"));
    site.start("");
    let requests =
        |count, name| (0..count).map(|n| discover(0x0200_0001_0000 + n, &url("camera"), name)).collect::<Vec<_>>();
    let count_with = |key: &str, value: &str| site.devices().iter().filter(|device| device[key] == value).count();
    until("1,000 are confined", || {
        site.send(0, &requests(1000, "old"));
        (count_with("state", "confined") == 1000).then_some(())
    });
    let settle = || site.limen(&["restore"]).exits(0);
    let size = || {
        fs::metadata(site.files.path("state/store"))
            .map(|found| (std::os::unix::fs::MetadataExt::ino(&found), found.len()))
            .unwrap()
    };
    settle();
    let before = size();
    until("100 have new names", || {
        site.send(0, &requests(100, "new"));
        (count_with("name", "new") == 100).then_some(())
    });
    settle();
    let after = size();
    assert!(after.0 == before.0 && (1..8000).contains(&(after.1 - before.1)), "{before:?} became {after:?}");
}

#[test]
fn idle_clients_hold_up_no_other() {
    if !have_lab() {
        return;
    }
    let mut site = Site::new(1);
    site.start("");
    site.get("GET / HTTP/1.0");
    let controls: Vec<_> = (0..2).map(|_| UnixStream::connect(site.files.path("run/control")).unwrap()).collect();
    let pages: Vec<_> =
        site.home.gateway.run(|| (0..40).map(|_| TcpStream::connect("127.0.0.1:8520").unwrap()).collect());
    assert_quarantines(&site, 0);
    assert!(site.visitor()("/").contains(&Home::mac(0)));
    // Had the answers waited for these to time out, they would be closed by now.
    let is_open = |socket: &dyn std::os::fd::AsFd| {
        rustix::net::recv(socket, &mut [0; 1][..], rustix::net::RecvFlags::DONTWAIT) == Err(rustix::io::Errno::AGAIN)
    };
    assert!(controls.iter().all(|socket| is_open(socket)) && pages.iter().all(|socket| is_open(socket)));
}
