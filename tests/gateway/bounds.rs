//! The daemon's bounds, at their edges.

use limen_lab::Home;
use limen_lab::frames::{End, SYN};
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
    let shows = |port: u16| site.get(&format!("GET /device/{} HTTP/1.0", Home::mac(0))).contains(&port.to_string());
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
