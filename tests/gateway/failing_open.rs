//! Faults and second opinions that must not let a confined device's traffic through.

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering};

use limen_lab::frames::{self, End};
use limen_lab::{Daemon, Home, Wire};

use crate::clients::*;
use crate::harness::*;
use crate::maker::mud;
use crate::site::*;

const ONE_PORT: &str = "allow if tcp.port == 7001 or udp.dstport == 7001";

/// Device 0 is under `ONE_PORT` by the settings.
fn managed(devices: usize, settings: &str) -> Site {
    let mut site = Site::new(devices);
    site.files.write("camera.limen", policy(ONE_PORT));
    site.start(&format!("{settings}\n{}", binding(0, "policy = 'camera.limen'")));
    site
}

#[test]
fn an_interface_that_apply_has_closed_stays_closed_under_the_daemon() {
    for backend in BACKENDS.into_iter().filter(|_| have_lab()) {
        let mut site = Site::new(2);
        site.configure(&format!("backend = '{backend}'"));
        site.apply(0, ONE_PORT, &["--closed"]).exits(0);
        let closed = [(0, CLOUD, 7001, true), (0, CLOUD, 7002, false), (1, CLOUD, 7001, false)];
        site.expect(&closed);
        site.restart();
        site.expect(&closed);
        site.cut_power();
        site.restart();
        site.expect(&closed);
        assert_eq!(site.await_device(0, "policy", "applied.limen")["state"], "confined");
        site.limen(&["status"]).exits(0).says("closed");
    }
}

#[test]
fn neither_apply_nor_remove_nor_a_second_daemon_lifts_a_quarantine() {
    for backend in BACKENDS.into_iter().filter(|_| have_lab()) {
        let site = managed(1, &format!("backend = '{backend}'"));
        site.limen(&["quarantine", &Home::mac(0)]).exits(0);
        let is_held = || assert!(!site.passes(0, end(0), 7001), "{backend}");
        site.apply(0, "allow", &["--name", "managed"]).exits(2).says("the daemon's own");
        is_held();
        site.apply(0, "allow if udp", &["--name", "mine"]).exits(0);
        is_held();
        site.limen(&["remove", "--name", "managed"]).exits(2);
        is_held();
        site.limen(&["remove", "--all"]).exits(0);
        is_held();

        let settings = fs::read_to_string(site.files.path("limen.toml")).unwrap();
        let other = site.files.write("other.toml", settings.replace("/run'", "/run2'").replace("/state'", "/state2'"));
        let second: Run = site.command(LIMEN).arg("serve").env("LIMEN_CONFIG", other).output().unwrap().into();
        second.exits(3).says("belong to another Limen");
        is_held();
        assert_eq!(site.await_device(0, "state", "quarantined")["in_force"], true);
        site.limen(&["quarantine", "--lift", &Home::mac(0)]).exits(0);
        assert!(site.passes(0, end(0), 7001) && !site.passes(0, end(0), 7002));
    }
}

#[test]
fn rules_that_are_emptied_from_outside_are_put_back_unasked() {
    for backend in ["bpf", "nftables"].into_iter().filter(|_| have_lab()) {
        let site = managed(1, &format!("backend = '{backend}'"));
        site.tamper(backend, 0, false);
        site.await_log("restored", "changed in the kernel");
        until("it is confined again", || (!site.passes(0, end(0), 7002) && site.passes(0, end(0), 7001)).then_some(()));
    }
}

#[test]
fn a_full_or_read_only_state_directory_frees_no_device() {
    if !have_lab() {
        return;
    }
    let mut site = Site::new(3);
    let disk = Disk::mount(&site);
    site.files.write("camera.limen", policy(ONE_PORT));
    site.start(&binding(0, "policy = 'camera.limen'"));
    site.limen(&["quarantine", &Home::mac(1)]).exits(0);
    for is_full in [true, false] {
        site.cut_power();
        if is_full {
            disk.fill()
        } else {
            disk.remount("ro")
        }
        // A new setting, which is too long for what is left of the store's last page.
        site.files.write("new.limen", policy(&"allow if tcp.port == 1\n".repeat(300)));
        site.start(&(binding(0, "policy = 'camera.limen'") + &binding(9, "policy = 'new.limen'")));
        site.expect(&[
            (0, CLOUD, 7001, true),
            (0, CLOUD, 7002, false),
            (1, CLOUD, 7001, false),
            (2, CLOUD, 7001, true),
        ]);
        site.limen(&["status"]).exits(1).says("until the machine restarts");
        site.limen(&["quarantine", &Home::mac(2)]).exits(3).says("in force, but only until");
        site.restart();
        site.expect(&[(2, CLOUD, 7001, false)]);
        site.limen(&["quarantine", "--lift", &Home::mac(2)]).exits(3);
        if is_full {
            site.cut_power();
            disk.free();
        }
    }
    disk.remount("rw");
    site.restart();
    site.limen(&["status"]).exits(0);
    assert_eq!(site.await_log("problem", "No space left")["level"], "error");
}

#[test]
fn local_rules_apply_to_a_host_that_names_no_file() {
    for backend in BACKENDS.into_iter().filter(|_| have_lab()) {
        let mut site = Site::new(1);
        site.files.write("local.limen", "policy network\ndefault allow\ndrop if tcp.dstport == 7002");
        site.start(&format!("backend = '{backend}'\nrules = 'local.limen'"));
        site.expect(&[(0, CLOUD, 7002, false), (0, CLOUD, 7001, true)]);
        site.expect(&[(0, CLOUD, 7002, false)]);
    }
}

#[test]
fn a_quarantine_on_a_renamed_bridge_is_an_error_and_holds_all_the_same() {
    for backend in BACKENDS.into_iter().filter(|_| have_lab()) {
        let site = managed(2, &format!("backend = '{backend}'"));
        site.home.gateway.ip("link set lan down\nlink set lan name other\nlink set other up").unwrap();
        site.limen(&["quarantine", &Home::mac(1)]).exits(3).says("renamed `other`");
        site.limen(&["status"]).exits(1);
        until("the bridge forwards", || site.passes(0, end(0), 7001).then_some(()));
        assert!(!site.passes(1, end(1), 7001) && !site.passes(0, end(0), 7002), "{backend}");
    }
}

#[test]
fn a_device_that_joined_while_the_daemon_was_down_is_confined_from_the_lease_file_or_its_next_lease() {
    if !have_lab() || !have_clients() {
        return;
    }
    let mut site = Site::new(2);
    site.publish("camera", &mud(&[7001]), Some("signer"));
    site.files.write("leases", format!("0 {} 192.168.77.10 lamp *\n", Home::mac(0)));
    site.home.devices[1].ip("address del 192.168.77.11/24 dev eth0").unwrap();
    let client = dhclient(&site, 1, "-4", &url("camera"));
    site.expect(&[(1, STRANGER, 7001, true)]);
    drop(client);

    site.start("lease-files = 'leases'\n[[network.device]]\nmatch = '192.168.77.10'\npolicy = 'gateway'");
    assert!(!site.passes(0, end(0), 7001));
    let _client = dhclient(&site, 1, "-4", &url("camera"));
    site.await_device(1, "state", "confined");
    site.expect(&[(1, STRANGER, 7001, false)]);
}

#[test]
fn a_configured_device_that_is_forgotten_is_never_free() {
    for backend in BACKENDS.into_iter().filter(|_| have_lab()) {
        let site = managed(1, &format!("backend = '{backend}'"));
        let inbox = receiver::Inbox::open(&site.home, [7002]);
        let mut forget = Daemon(
            site.command(LIMEN).args(["forget", &Home::mac(0)]).stdout(std::process::Stdio::null()).spawn().unwrap(),
        );
        let status = until("it is forgotten", || {
            site.send(0, &vec![datagram(end(0), 7002, b""); 100]);
            forget.0.try_wait().unwrap()
        });
        site.send(0, &[datagram(end(0), 7002, b"")]);
        assert!(status.success() && inbox.take(&site.home).is_empty());
        assert!(site.passes(0, end(0), 7001));
    }
}

#[test]
fn a_new_mac_address_with_a_confined_devices_address_inherits_its_policy() {
    for backend in BACKENDS.into_iter().filter(|_| have_lab()) {
        let site = managed(1, &format!("backend = '{backend}'"));
        site.expect(&[(0, CLOUD, 7001, true)]);
        site.await_device(0, "addresses", "192.168.77.10");
        let disguised = End::new(0x0200_0000_9999, "192.168.77.10");
        // Only the BPF datapath knows whose an address is before the daemon has heard of the change.
        assert!(backend != "bpf" || !site.passes(0, disguised, 7002));
        site.home.devices[0].ip("link set eth0 address 02:00:00:00:99:99").unwrap();
        site.send(0, &[disguised.arp(gateway(), 1)]);
        assert_eq!(site.await_log("inherited", &Home::mac(0))["device"], "02:00:00:00:99:99");
        assert_eq!(site.await_mac("02:00:00:00:99:99", "in_force", "true")["inherits"], Home::mac(0));
        site.expect(&[(0, CLOUD, 7001, true), (0, CLOUD, 7002, false)]);
    }
}

#[test]
fn a_new_mac_address_with_a_confined_devices_dhcp_identity_inherits_its_policy() {
    if !have_lab() {
        return;
    }
    let site = managed(1, "");
    for mac in [mac(0), 0x0200_0000_9999] {
        let request = frames::dhcp(1, mac, &[53, 1, 1, 61, 4, 0, b'c', b'a', b'm']);
        site.send(
            0,
            &[End::new(mac, "0.0.0.0").udp(End::new(0xffff_ffff_ffff, "255.255.255.255"), (68, 67), &request)],
        );
    }
    site.await_log("inherited", "DHCP identity");
    site.await_mac("02:00:00:00:99:99", "in_force", "true");
    let disguised = End::new(0x0200_0000_9999, "192.168.77.99");
    assert!(site.passes(0, disguised, 7001) && !site.passes(0, disguised, 7002));
}

#[test]
fn a_confined_device_cannot_claim_the_static_address_of_a_free_host() {
    for backend in ["bpf", "nftables"].into_iter().filter(|_| have_lab()) {
        let site = managed(2, &format!("backend = '{backend}'"));
        site.expect(&[(0, CLOUD, 7001, true), (1, CLOUD, 7002, true)]);
        site.await_device(1, "addresses", "192.168.77.11");
        let thief = end(0).at("192.168.77.11");
        for _ in 0..3 {
            // A neighbour's entry is locked for a second after it changes.
            std::thread::sleep(std::time::Duration::from_millis(400));
            site.send(0, &[thief.arp(gateway(), 1), thief.arp(gateway(), 2)]);
            receiver::flush(&site.home);
            let entry = site.home.gateway.feed("ip", &["neigh", "show", "192.168.77.11"], "").unwrap();
            assert!(entry.contains(&Home::mac(1)), "{backend}: {entry}");
        }
        site.expect(&[(1, CLOUD, 7002, true)]);
    }
}

#[test]
fn bpf_that_fails_once_is_tried_again_and_the_cause_is_logged() {
    if !have_lab() || !have_tools(&["strace"]) {
        return;
    }
    for (failures, backend) in [("1..3", "bpf"), ("1+", "nftables")] {
        let mut site = Site::new(1);
        site.configure(&binding(0, "policy = 'nothing'"));
        let inject = format!("inject=bpf:error=ENOMEM:when={failures}");
        let mut command = site.command("strace");
        command.args(["-D", "-f", "-o", "/dev/null", "-e", "trace=bpf", "-e", &inject, LIMEN, "serve", "--json"]);
        site.daemon = Some(Daemon(command.stderr(fs::File::create(site.files.path("log")).unwrap()).spawn().unwrap()));
        site.await_log("ready", "lan");
        site.await_log("fallback", "Cannot allocate memory");
        site.await_log("attached", backend);
        assert!(!site.passes(0, end(0), 7001));
    }
}

#[test]
fn no_packet_slips_through_while_nftables_swaps_its_rules() {
    if !have_lab() {
        return;
    }
    let site = managed(2, "backend = 'nftables'");
    let inbox = receiver::Inbox::open(&site.home, [7002]);
    let wire = Wire::open(&site.home.devices[0], "eth0").unwrap();
    let frames = vec![datagram(end(0), 7002, b""); 100];
    let is_over = AtomicBool::new(false);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            for _ in (0..1_000_000).take_while(|_| !is_over.load(Ordering::Relaxed)) {
                wire.send(&frames).unwrap();
            }
        });
        let _stop = Stop(&is_over);
        for _ in 0..count(30, 500) {
            site.limen(&["quarantine", &Home::mac(1)]).exits(0);
            site.limen(&["quarantine", "--lift", &Home::mac(1)]).exits(0);
        }
    });
    assert_eq!(inbox.take(&site.home).len(), 0);
}
