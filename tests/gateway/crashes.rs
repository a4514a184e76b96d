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
            while !is_over.load(Ordering::Relaxed) && sent.fetch_add(1, Ordering::Relaxed) < 2_000_000 {
                [7002, 7001]
                    .map(|port| sender.send_to(b"", (CLOUD, port)))
                    .into_iter()
                    .for_each(|sent| _ = sent.unwrap());
                allowed.recv(&mut [0]).expect("an allowed packet is never lost");
                thread::sleep(Duration::from_micros(500));
            }
        });
        let _stop = Stop(&is_over);
        for round in 0..kills {
            let (mac, name) = (Mac(0x0200_0001_0000 + round as u64), format!("unsigned-{round}"));
            site.publish(&name, &mud(&[8000 + round as u16]), None);
            // One kill in four comes while it starts, and the others while it works.
            if round % 4 == 0 {
                site.launch()
            } else {
                site.restart()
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
    assert!(kills < 100 || approved.len() >= 10, "too few approvals to show anything");
}

struct Stop<'a>(&'a AtomicBool);

impl Drop for Stop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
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

    site.cut_power();
    files_under(site.files.path("state/network-files").as_ref()).iter().for_each(|file| fs::write(file, "{").unwrap());
    site.restart();
    site.expect(&[(0, STRANGER, 7001, false), (0, CLOUD, 7001, true)]);

    site.daemon = None;
    let state = fs::read_to_string(site.files.path("state/network.json")).unwrap();
    for (damaged, why) in
        [(state.replacen("\"version\": 1", "\"version\": 2", 1), "is of version 2"), (state[..99].into(), "is damaged")]
    {
        site.files.write("state/network.json", &damaged);
        site.limen(&["serve"]).exits(3).says(why);
        assert_eq!(fs::read_to_string(site.files.path("state/network.json")).unwrap(), damaged);
    }
    site.expect(&[(0, STRANGER, 7001, false), (0, CLOUD, 7001, true)]);
}
