//! The daemon is killed at random moments.

use std::io::Write;
use std::net::UdpSocket;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;
use std::{fs, thread};

use limen_lab::Home;
use limen_network::Mac;

use crate::harness::*;
use crate::maker::{mud, udp_mud};
use crate::site::*;

fn kill_again_and_again(backend: &str, kills: usize) {
    let (mut site, mut rng) = (Site::new(2), fastrand::Rng::with_seed(200));
    site.publish("camera", &udp_mud(&[7001]), Some("signer"));
    site.start(&format!("backend = '{backend}'"));
    site.announce(0, &url("camera"));
    site.await_device(0, "state", "confined");
    let [allowed, forbidden] =
        [7001, 7002].map(|port| site.home.cloud.run(|| UdpSocket::bind(("0.0.0.0", port))).unwrap());
    let sender = site.home.devices[0].run(|| UdpSocket::bind("0.0.0.0:0")).unwrap();
    allowed.set_read_timeout(Some(Duration::from_millis(200))).unwrap();
    until("its name is bound", || sender.send_to(b"", (CLOUD, 7001)).and_then(|_| allowed.recv(&mut [0])).ok());
    allowed.set_read_timeout(Some(Duration::from_secs(5))).unwrap();

    let (is_over, sent, mut approved) = (AtomicBool::new(false), AtomicU64::new(0), Vec::new());
    thread::scope(|scope| {
        scope.spawn(|| {
            // nftables can lose a packet at the instant of a swap, as docs/limits.md says.
            let mut may_lose = if backend == "nftables" { 1 } else { 0 };
            while !is_over.load(Ordering::Relaxed) && sent.fetch_add(1, Ordering::Relaxed) < 2_000_000 {
                [7002, 7001]
                    .map(|port| sender.send_to(b"", (CLOUD, port)))
                    .into_iter()
                    .for_each(|sent| _ = sent.unwrap());
                may_lose -= i32::from(allowed.recv(&mut [0]).is_err());
                assert!(may_lose >= 0, "an allowed packet is lost");
                thread::sleep(Duration::from_micros(500));
            }
        });
        let _stop = Stop(&is_over);
        for round in 0..kills {
            let (mac, name) = (Mac(0x0200_0001_0000 + round as u64), format!("unsigned-{round}"));
            site.publish(&name, &mud(&[8000 + round as u16]), None);
            // One kill in four comes while it starts, one just after an approval, and the others while it works.
            if round % 4 == 0 {
                site.launch()
            } else {
                site.restart()
            }
            if round % 4 == 1 {
                site.send(1, &[discover(mac.0, &url(&name), "")]);
                until("it is approved", || (site.limen(&["approve", &mac.to_string()]).status == 0).then_some(()));
                site.daemon = None;
                approved.push((mac, url(&name)));
                continue;
            }
            let (daemon, is_dead) = (site.daemon.take(), AtomicBool::new(false));
            let life = Duration::from_millis(rng.u64(..if backend == "bpf" { 400 } else { 900 }));
            thread::scope(|scope| {
                scope.spawn(|| (thread::sleep(life), drop(daemon), is_dead.store(true, Ordering::Relaxed)));
                site.send(1, &[discover(mac.0, &url(&name), "")]);
                while !is_dead.load(Ordering::Relaxed) {
                    approved
                        .extend((site.limen(&["approve", &mac.to_string()]).status == 0).then_some((mac, url(&name))));
                    site.limen(&["refresh"]);
                }
            });
        }
        site.restart();
    });
    receiver::flush(&site.home);
    forbidden.set_nonblocking(true).unwrap();
    assert!(forbidden.recv(&mut [0]).is_err(), "a forbidden packet got through");
    let (devices, status) = (site.devices(), site.limen(&["status", "--json"]).json());
    for (mac, url) in &approved {
        assert!(
            devices.iter().any(|device| device["device"] == mac.to_string() && device["policy"] == *url),
            "{mac} is lost"
        );
        assert!(status["devices"].as_array().unwrap().iter().any(|device| device["policies"][0]["file"] == *url));
    }
    let _ = writeln!(
        std::io::stderr(),
        "{backend}: {kills} kills, {} approvals, {sent:?} pairs of packets",
        approved.len()
    );
    assert!(approved.len() >= kills / 4, "too few approvals to show anything");
}

#[test]
fn kills_lose_no_approval_and_neither_open_nor_interrupt_the_network() {
    for backend in BACKENDS.into_iter().filter(|_| have_lab()) {
        kill_again_and_again(backend, if backend == "bpf" { count(12, 200) } else { count(4, 40) });
    }
}

#[test]
fn after_a_power_cut_policies_come_back_with_no_server_and_damage_opens_nothing() {
    if !have_lab() {
        return;
    }
    let mut site = Site::new(1);
    site.publish("camera", &mud(&[7001]), None);
    site.start("");
    site.announce(0, &url("camera"));
    site.await_device(0, "awaits", "not signed");
    site.limen(&["approve", &Home::mac(0)]).exits(0);
    let asked = site.server.requests().len();
    site.cut_power();
    site.restart();
    site.expect(&[(0, STRANGER, 7001, false), (0, CLOUD, 7001, true)]);
    assert_eq!(site.server.requests().len(), asked, "nothing is fetched before `cache-validity` is up");

    let path = site.files.path("state/store");
    let whole = fs::read(&path).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() / 3] ^= 1;
    for damaged in [flipped, whole[..whole.len() / 2].to_vec(), b"{".to_vec()] {
        site.daemon = None;
        fs::write(&path, damaged).unwrap();
        site.restart();
        site.expect(&[(0, STRANGER, 7001, false), (0, CLOUD, 7001, true)]);
        site.limen(&["status"]).exits(1).says("is damaged");
    }
    site.cut_power();
    site.restart();
    site.expect(&[(0, STRANGER, 7001, false), (0, CLOUD, 7001, false)]);

    site.daemon = None;
    let heading = whole.iter().position(|&byte| byte == b'2').unwrap();
    let newer = [&whole[..heading], b"3", &whole[heading + 1..]].concat();
    fs::write(&path, &newer).unwrap();
    site.restart();
    site.limen(&["status"]).exits(1).says("use the release of Limen that wrote it");
    site.expect(&[(0, STRANGER, 7001, false)]);
    assert!(fs::read(&path).unwrap() == newer);
}
