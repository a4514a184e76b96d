//! Storms, for the tests and the benchmarks.

use std::fmt::Write;
use std::net::Ipv4Addr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use limen_lab::Wire;
use limen_lab::frames::End;
use limen_network::Mac;

use crate::maker::mud;
use crate::site::*;

/// Runs `work` while a device sends 30,000 requests a second, each from another MAC address and with another URL.
pub fn during_a_dhcp_flood<T>(site: &Site, device: usize, work: impl FnOnce() -> T) -> T {
    const TICK: Duration = Duration::from_millis(10);
    let is_over = AtomicBool::new(false);
    let wire = Wire::open(&site.home.devices[device], "eth0").unwrap();
    thread::scope(|scope| {
        scope.spawn(|| {
            let start = Instant::now();
            for tick in (0..12_000).take_while(|_| !is_over.load(Ordering::Relaxed)) {
                let request = |n| discover(0x0210_0000_0000 + n, &url(&format!("flood-{n}")), "flood");
                wire.send(&(u64::from(tick) * 300..u64::from(tick + 1) * 300).map(request).collect::<Vec<_>>())
                    .unwrap();
                thread::sleep((start + TICK * tick).saturating_duration_since(Instant::now()));
            }
        });
        let _stop = Stop(&is_over);
        thread::sleep(Duration::from_millis(500));
        work()
    })
}

/// A device sends a DHCP request and an ARP request from each of 2,200 MAC addresses, slowly enough for all to be heard.
pub fn fill_the_table(site: &Site, device: usize) {
    for batch in 0..22 {
        let frames = (batch * 100..batch * 100 + 100).flat_map(|n| {
            let host = End::new(0x0220_0000_0000 + n, &format!("192.168.77.{}", 100 + n % 150));
            [discover(host.mac, &url("made-up"), ""), host.arp(gateway(), 1)]
        });
        site.send(device, &frames.collect::<Vec<_>>());
        thread::sleep(Duration::from_millis(50));
    }
}

/// A device names three unsigned files of over 900 kB, each from a MAC address of its own. Gives those addresses.
pub fn name_large_files(site: &Site, device: usize) -> Vec<String> {
    let name_one = |n: u16| {
        let ports: Vec<_> = (0..1100).map(|port| 10_000 + 3 * port + n).collect();
        let file = serde_json::from_str::<serde_json::Value>(&mud(&ports)).unwrap().to_string();
        assert!((900_000..1 << 20).contains(&file.len()), "{}", file.len());
        site.publish(&format!("large-{n}"), &file, None);
        let mac = 0x0230_0000_0000 + u64::from(n);
        site.send(device, &[discover(mac, &url(&format!("large-{n}")), "")]);
        Mac(mac).to_string()
    };
    (0..3).map(name_one).collect()
}

/// The setting for local rules that drop port 7002, and 100,000 addresses: the even ones from 198.18.0.0 on.
pub fn large_rules(site: &Site) -> String {
    let mut text = String::from("policy network\ndefault allow\ndrop if udp.dstport == 7002\ndrop if ip.dst in { ");
    for n in 0..100_000 {
        write!(text, "{}, ", Ipv4Addr::from(0xc612_0000_u32 + 2 * n)).unwrap();
    }
    site.files.write("large.limen", text + "192.0.2.1 }\n");
    "rules = 'large.limen'".into()
}
