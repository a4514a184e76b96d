//! The daemon's bounds, at their edges.

use limen_lab::frames::{End, SYN};
use limen_lab::{Home, Wire, dns};
use limen_network::Mac;

use crate::maker::{Page, mud};
use crate::site::*;

#[test]
fn urls_files_and_redirects() {
    if !have_lab() {
        return;
    }
    let mut site = Site::new(1);
    site.start("");
    let mut macs = (0x0200_0000_0100..).map(|mac| Mac(mac).to_string());
    for (over, key) in [(0, "awaits"), (1, "problem")] {
        let (file, hop) = (mud(&[443]), |n: usize| format!("/hop-{over}-{n}.json"));
        site.publish(&format!("large-{over}"), &(" ".repeat((1 << 20) + over - file.len()) + &file), None);
        (0..5 + over).for_each(|n| site.server.put(&hop(n), Page::Redirect(hop(n + 1))));
        site.server.put(&hop(5 + over), Page::File(file.into()));
        for (name, refusal) in
            [(format!("large-{over}"), "larger than 1 MiB"), (format!("hop-{over}-0"), "5 redirects")]
        {
            let mac = macs.next().unwrap();
            site.limen(&["announce", &mac, "--url", &url(&name)]).exits(0);
            site.await_mac(&mac, key, ["not signed", refusal][over]);
        }
        let long = url(&"a".repeat(2048 + over - url("").len()));
        site.limen(&["announce", &macs.next().unwrap(), "--url", &long]).exits(2 * over as i32);
    }
}

#[test]
fn addresses_and_recent_drops_of_a_host() {
    if !have_lab() {
        return;
    }
    let mut site = Site::new(1);
    site.start("");
    site.announce(0, &url("missing"));
    site.await_device(0, "addresses", "192.168.77.10");
    let (device, gateway) = (End::new(0x0200_0000_770a, "192.168.77.10"), End::new(0x0200_0000_7701, "192.168.77.1"));
    let visit = site.visitor();
    let shows = |port: u16| visit(&format!("/device/{}", Home::mac(0))).contains(&format!(":{port}"));
    for port in 47_001..=47_013 {
        assert!(port < 47_013 || shows(47_001));
        until("the drop is shown", || {
            site.send(0, &[device.tcp(gateway.at(STRANGER), (9, port), SYN)]);
            std::thread::sleep(std::time::Duration::from_millis(120));
            shows(port).then_some(())
        });
    }
    assert!(!shows(47_001) && shows(47_002));

    for host in 101..=108 {
        let address = format!("192.168.77.{host}");
        site.limen(&["dnsmasq", "add", &Home::mac(0), &address]).exits(0);
        let known = site.await_device(0, "addresses", &address)["addresses"].as_array().unwrap().len();
        assert!(known == 8 || host < 107, "{known} at {address}");
    }
}

/// A site whose one device may reach these names.
fn confined(backend: &str, names: &[String], dnsmasq: Vec<String>) -> Site {
    let mut site = Site::with_dnsmasq(1, |_| dnsmasq);
    let text = format!("policy network\ndefault drop\nallow if tcp and peer.name in {{ {} }}", names.join(" "));
    site.files.write("names.limen", text);
    site.start(&format!(
        "backend = '{backend}'\n[[network.device]]\nmatch = '{}'\npolicy = 'names.limen'",
        Home::mac(0)
    ));
    site.await_device(0, "state", "confined");
    site
}

fn address(number: usize) -> String {
    format!("198.18.{}.{}", number / 250, 1 + number % 250)
}

#[test]
fn names_that_are_looked_up_for_a_device() {
    if !have_lab() {
        return;
    }
    let names: Vec<_> = (0..257).map(|n| format!("n{n:03}.example")).collect();
    let records = names.iter().enumerate().map(|(n, name)| format!("--host-record={name},{}", address(n)));
    let site = confined("bpf", &names, records.collect());
    let bound = || site.limen(&["status", "--json"]).exits(0).json()["devices"][0]["names"].as_array().unwrap().len();
    until("the names are bound", || (bound() >= 256).then_some(()));
    site.expect(&[(0, &address(255), 7000, true), (0, &address(256), 7000, false)]);
}

#[test]
fn addresses_for_a_set_of_names() {
    if !have_lab() {
        return;
    }
    for (backend, most) in [("nftables", 1024), ("iptables", 100)] {
        let site = confined(backend, &["many.example".into()], Vec::new());
        site.announce(0, "");
        let (device, gateway) =
            (End::new(0x0200_0000_770a, "192.168.77.10"), End::new(0x0200_0000_7701, "192.168.77.1"));
        let answer = |numbers: &[usize]| {
            let (id, addresses) = (numbers[0] as u16, Vec::from_iter(numbers.iter().map(|&n| address(n))));
            let records: Vec<_> = addresses.iter().map(|address| ("many.example", &**address)).collect();
            // dnsmasq does not see this query, which is for another MAC address.
            let query = dns::query(id, "many.example", dns::A);
            site.send(0, &[device.udp(End { mac: 0x0200_0000_7702, ..gateway }, (9, 53), &query)]);
            let response = gateway.udp(device, (53, 9), &dns::response(id, "many.example", 7, &records));
            Wire::open(&site.home.gateway, "lan").unwrap().send(&[response]).unwrap();
        };
        Vec::from_iter(0..most).chunks(32).for_each(answer);
        site.expect(&[(0, &address(most - 1), 7000, true), (0, &address(most), 7000, false)]);
        answer(&[most]);
        site.expect(&[(0, &address(most), 7000, true)]);
        site.expect(&[(0, &address(0), 7000, false), (0, &address(most - 1), 7000, true)]);
    }
}
