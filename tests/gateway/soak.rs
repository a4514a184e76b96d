//! Devices join and leave for a long time, beside one that never stops talking.

use std::fs;
use std::io::Write;
use std::net::UdpSocket;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use limen_lab::Home;
use limen_network::Mac;

use crate::harness::*;
use crate::maker::{mud, udp_mud};
use crate::site::*;

/// Hosts that only ask for a lease, in each round.
const CROWD: u64 = 20;

/// Memory is compared once so many rounds have filled the caches.
const MIN_ROUNDS: usize = 48;

/// Gives how many pairs of packets it sent.
fn talk(site: &Site, is_over: &AtomicBool) -> u64 {
    let [allowed, forbidden] =
        [7001, 7002].map(|port| site.home.cloud.run(|| UdpSocket::bind(("0.0.0.0", port))).unwrap());
    let (sender, mut pairs) = (site.home.devices[0].run(|| UdpSocket::bind("0.0.0.0:0")).unwrap(), 0);
    allowed.set_read_timeout(Some(Duration::from_millis(200))).unwrap();
    until("its name is bound", || sender.send_to(b"", (CLOUD, 7001)).and_then(|_| allowed.recv(&mut [0])).ok());
    allowed.set_read_timeout(Some(Duration::from_secs(10))).unwrap();
    while !is_over.load(Ordering::Relaxed) {
        [7002, 7001].into_iter().for_each(|port| _ = sender.send_to(b"", (CLOUD, port)).unwrap());
        allowed.recv(&mut [0]).expect("an allowed packet is never lost");
        pairs += 1;
        thread::sleep(Duration::from_millis(2));
    }
    receiver::flush(&site.home);
    forbidden.set_nonblocking(true).unwrap();
    assert!(forbidden.recv(&mut [0]).is_err(), "a forbidden packet got through");
    pairs
}

/// A device and a crowd join under a file that is new, and leave.
fn come_and_go(site: &Site, round: u64) {
    let (name, ports) = (format!("thing-{round}"), [7000, 7001].map(|port| port ^ (round as u16 & 1)));
    site.publish(&name, &mud(&[ports[0], 10_000 + round as u16]), Some("signer"));
    let crowd: Vec<_> = (0..CROWD).map(|n| Mac(0x0200_0100_0000 + round * CROWD + n)).collect();
    site.send(2, &crowd.iter().map(|mac| discover(mac.0, &url(&name), "")).collect::<Vec<_>>());
    site.announce(1, &url(&name));
    site.await_device(1, "state", "confined");
    site.expect(&[(1, CLOUD, ports[0], true), (1, CLOUD, ports[1], false), (1, STRANGER, ports[0], false)]);
    crowd.iter().map(Mac::to_string).chain([Home::mac(1)]).for_each(|mac| _ = site.limen(&["forget", &mac]).exits(0));
    site.expect(&[(1, STRANGER, ports[1], true)]);
    site.get("GET /metrics HTTP/1.0");
}

#[test]
fn no_verdict_is_wrong_and_memory_stays_flat() {
    if !have_lab() {
        return;
    }
    let mut site = Site::new(3);
    site.publish("camera", &udp_mud(&[7001]), Some("signer"));
    site.start("");
    site.announce(0, &url("camera"));
    site.await_device(0, "state", "confined");
    let (end, mut held) = (Instant::now() + Duration::from_secs(count(0, 1200) as u64), Vec::new());
    let is_over = AtomicBool::new(false);
    let pairs = thread::scope(|scope| {
        let talker = scope.spawn(|| talk(&site, &is_over));
        let stop = Stop(&is_over);
        while Instant::now() < end || held.len() < MIN_ROUNDS {
            come_and_go(&site, held.len() as u64);
            // Compilers come and go.
            let is_resident = |id: &u32| {
                fs::read_to_string(format!("/proc/{id}/cmdline"))
                    .is_ok_and(|line| !line.is_empty() && !line.contains("compiler"))
            };
            let residents: Vec<_> = site.processes().into_iter().filter(is_resident).collect();
            let descriptors = residents.iter().flat_map(|id| fs::read_dir(format!("/proc/{id}/fd"))).flatten();
            let stored = fs::metadata(site.files.path("state/store")).unwrap().len();
            held.push([
                memory_of(&residents, "Pss_Anon"),
                descriptors.count() as f64,
                stored as f64 / f64::from(1 << 20),
            ]);
        }
        drop(stop);
        talker.join().unwrap()
    });
    let most = |quarter: usize| {
        let samples = &held[quarter * held.len() / 4..(quarter + 1) * held.len() / 4];
        [0, 1, 2].map(|figure| samples.iter().map(|sample| sample[figure]).fold(0.0, f64::max))
    };
    let quarters = [0, 1, 2, 3].map(most);
    let report =
        format!("{} rounds, {pairs} pairs; MiB, descriptors and MiB stored by quarter: {quarters:.1?}", held.len());
    let _ = writeln!(std::io::stderr(), "{report}");
    assert!(
        [2.0, 8.0, 1.0]
            .into_iter()
            .enumerate()
            .all(|(figure, slack)| quarters[3][figure] <= quarters[1][figure] + slack)
    );
}
