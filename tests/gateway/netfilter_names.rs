//! Names, patterns and sealed DNS under nftables and iptables.

use std::io::ErrorKind;
use std::net::{TcpStream, UdpSocket};

use limen_lab::frames::{self, End};
use limen_lab::{Home, dns};

use crate::netfilter::*;
use crate::site::*;

const RESOLVER: &str = "192.168.77.11";
const NAMES: &str = "allow if peer.name in { \"cloud.example\", \"*.cam.example\" } and tcp.port == 7001";

/// For labels of fewer than 45 bytes.
fn question(query: &[u8]) -> String {
    let name = &query[13..query.len() - 5];
    name.iter().map(|&byte| if byte < b'-' { '.' } else { byte.into() }).collect()
}

#[test]
fn a_sealed_device_asks_only_for_its_names_and_for_local_ones_at_the_sites_resolver() {
    let long = format!("{0}.{0}.{1}.cam.example", "a".repeat(44), "b".repeat(37));
    let anywhere = ["cloud.example", "CLoud.exAMple", "n1.cam.example", "a.bb.c.dd.CAM.example", &long];
    let reverse6 = "1.0.0.0.0.0.0.0.0.0.0.0.0.0.0.0.0.0.0.0.0.0.0.0.7.7.0.0.0.0.d.F.ip6.arpa";
    let local = ["printer", "printer.lan", "_ipp._tcp.Home.Arpa", "11.77.168.192.in-addr.arpa", reverse6];
    let nowhere = [
        "data.other.example",
        "x.cloud.example",
        "cloud.example.evil.test",
        "cam.example",
        "xcam.example",
        "a.cam.example.evil.test",
        "printer.plan",
        "1.78.168.192.in-addr.arpa",
        // These have the bytes of an allowed name, but not at the start of a label.
        "x\x03cam.example",
        "x\x03cam\x07example\0.evil.test",
        "x\x03lan\0.evil.test",
        "cloud.example\0.evil.test",
    ];
    for backend in tools() {
        let site = site_under(backend, 2);
        let rules = format!("{NAMES}\nallow if udp.dstport == 53 or tcp.dstport == 53");
        confine(&site, 0, &rules, &["--dns", "192.168.77.11,fd00:77::11"]);
        let (device, cloud) = (&site.home.devices[0], &site.home.cloud);
        let (client, own, public) = (udp(device, 0), udp(&site.home.devices[1], 53), udp(cloud, 53));
        for (server, address) in [(&own, RESOLVER), (&own, "fd00:77::11"), (&public, FAR), (&public, FAR6)] {
            let ask = |name: &str| client.send_to(&dns::query(1, name, dns::A), at(address, 53)).unwrap();
            ask(anywhere[0]);
            receive(server);
            for name in anywhere.iter().chain(&local).chain(&nowhere) {
                ask(name);
            }
            let mut two_questions = dns::query(1, anywhere[0], dns::A);
            two_questions[5] = 2;
            client.send_to(&two_questions, at(address, 53)).unwrap();
            let expected = [&anywhere[..], if std::ptr::eq(server, &own) { &local } else { &[] }].concat();
            let asked: Vec<_> = received(&site, server).iter().map(|query| question(query)).collect();
            assert_eq!(asked, expected, "{backend} {address}");

            for name in expected {
                let [longest, too_long] = [128, 129].map(|tail| [dns::query(1, name, dns::A), vec![0; tail]].concat());
                for query in [&too_long, &longest] {
                    client.send_to(query, at(address, 53)).unwrap();
                }
                assert_eq!(receive(server).0, longest, "{backend} {address} {name}");
            }
        }

        let query = frames::udp((9, 53), &dns::query(1, "cloud.example.evil.test", dns::A));
        let parts = [(0, true, &query[..24]), (24, false, &query[24..])];
        site.send(0, &parts.map(|(offset, more, part)| end(0).fragment(end(1), frames::UDP, 7, offset, more, part)));
        assert!(received(&site, &own).is_empty(), "{backend}");
        site.expect(&[(0, FAR, 53, false)]);
        let status = site.limen(&["status", "--json"]).json();
        assert!(status["devices"][0]["guards"].as_object().unwrap().values().any(|count| count.as_u64() > Some(50)));

        confine(&site, 0, &format!("any-queries\n{rules}"), &[]);
        client.send_to(&dns::query(1, nowhere[0], dns::A), at(FAR, 53)).unwrap();
        assert_eq!(question(&receive(&public).0), nowhere[0]);
    }
}

#[test]
fn dnsmasq_forwards_nothing_for_a_sealed_device_and_nftables_refuses_at_once() {
    for backend in tools() {
        let site = Site::with_dnsmasq(2, |_| vec![format!("--server=/tunnel.test/{FAR}")]);
        site.configure(&format!("backend = '{backend}'"));
        confine(&site, 0, "", &[]);
        let upstream = udp(&site.home.cloud, 53);
        let ask = |device: usize, server: &str, name: &str| {
            let client = udp(&site.home.devices[device], 0);
            client.connect(at(server, 53)).unwrap();
            client.send(&dns::query(1, name, 16)).unwrap();
            client
        };
        let refused = ["192.168.77.1", "fd00:77::1"].map(|server| {
            receive(&ask(0, server, "gateway.home.arpa"));
            ask(0, server, "secret.tunnel.test")
        });
        let _free = ask(1, "192.168.77.1", "free.tunnel.test");
        assert_eq!(question(&receive(&upstream).0), "free.tunnel.test", "{backend}");
        let can_reject =
            site.home.gateway.feed("nft", &["--check", "table netdev t { chain c { reject; }; }"], "").is_ok();
        if backend == "nftables" && can_reject {
            for client in refused {
                assert_eq!(client.recv(&mut [0]).unwrap_err().kind(), ErrorKind::ConnectionRefused);
            }
            let stream = site.home.devices[0].run(|| TcpStream::connect_timeout(&at("192.168.77.1", 53), PATIENCE));
            assert_eq!(stream.unwrap_err().kind(), ErrorKind::ConnectionRefused);
        }
    }
}

/// With the daemon, which binds the names.
fn watched(backend: &str, records: &[&str], rules: &str) -> Site {
    let mut site = Site::with_dnsmasq(2, |_| records.iter().map(|record| record.to_string()).collect());
    site.start(&format!("backend = '{backend}'"));
    confine(&site, 0, rules, &[]);
    site
}

fn look_up(site: &Site, name: &str) {
    until("it is answered", || site.home.devices[0].run(|| dns::resolve(Home::GATEWAY, name, dns::A)).ok());
}

#[test]
fn a_pattern_binds_what_it_covers_and_a_public_name_nothing_on_the_lan() {
    let records = [
        "--host-record=n1.stream.cam.example,203.0.113.31",
        "--host-record=ads.cam.example,203.0.113.32",
        "--host-record=cam.example,203.0.113.33",
        "--host-record=inside.cam.example,192.168.77.11",
    ];
    for backend in tools() {
        let rules = format!("any-queries\ndrop if peer.name == \"ads.cam.example\"\n{NAMES}");
        let site = watched(backend, &records, &rules);
        site.expect(&[(0, "203.0.113.31", 7001, false)]);
        for name in ["ads.cam.example", "cam.example", "inside.cam.example", "n1.stream.cam.example"] {
            look_up(&site, name);
        }
        site.expect(&[(0, "203.0.113.31", 7001, true)]);
        site.expect(&["203.0.113.32", "203.0.113.33", "192.168.77.11"].map(|address| (0, address, 7001, false)));
    }
}

/// Device 1 as the site's resolver, which answers as a test says.
struct Resolver {
    server: UdpSocket,
    client: UdpSocket,
}

impl Resolver {
    fn start(backend: &str, rules: &str) -> (Site, Self) {
        let mut site = Site::new(2);
        site.start(&format!("backend = '{backend}'"));
        confine(&site, 0, rules, &["--dns", RESOLVER]);
        let resolver = Self { server: udp(&site.home.devices[1], 53), client: udp(&site.home.devices[0], 0) };
        (site, resolver)
    }

    /// Whether the query arrives.
    fn ask(&self, site: &Site, name: &str) -> bool {
        let query = dns::query(0x5151, name, dns::A);
        self.client.send_to(&query, at(RESOLVER, 53)).unwrap();
        received(site, &self.server).contains(&query)
    }

    fn answer(&self, site: &Site, name: &str, records: &[(&str, &str)]) {
        until("the query arrives", || self.ask(site, name).then_some(()));
        let client = at("192.168.77.10", self.client.local_addr().unwrap().port());
        self.server.send_to(&dns::response(0x5151, name, 7, records), client).unwrap();
        receive(&self.client);
    }

    /// Tells the device of so many addresses for a name, and returns the last.
    fn rotate(&self, site: &Site, name: &str, count: usize) -> String {
        let addresses =
            Vec::from_iter((0..count).map(|number| format!("198.18.{}.{}", number / 250, 1 + number % 250)));
        for some in addresses.chunks(20) {
            self.answer(site, name, &Vec::from_iter(some.iter().map(|address| (name, &**address))));
        }
        addresses[count - 1].clone()
    }
}

#[test]
fn an_alias_that_the_device_was_told_stands_for_the_name() {
    for backend in tools() {
        let (site, resolver) = Resolver::start(backend, NAMES);
        assert!(!resolver.ask(&site, "edge.cdn.test"), "{backend}");
        resolver.answer(&site, "cloud.example", &[("cloud.example", "edge.cdn.test")]);
        resolver.answer(&site, "edge.cdn.test", &[("edge.cdn.test", "deep.cdn.test")]);
        resolver.answer(&site, "deep.cdn.test", &[("deep.cdn.test", "203.0.113.41")]);
        site.expect(&[(0, "203.0.113.41", 7001, true)]);
        assert!(!resolver.ask(&site, "other.cdn.test"), "{backend}");
        site.limen(&["status"]).exits(0);

        confine(&site, 0, "allow if peer.name == \"cloud.example\"", &["--dns", RESOLVER]);
        assert!(resolver.ask(&site, "deep.cdn.test"), "{backend}");
        confine(&site, 0, "allow if peer.name == \"new.example\"", &["--dns", RESOLVER]);
        assert!(!resolver.ask(&site, "deep.cdn.test"), "{backend}");
        site.expect(&[(0, "203.0.113.41", 7001, false)]);
        assert!(site.log().iter().all(|entry| entry["event"] != "restored"), "{backend}");
    }
}

#[test]
fn an_open_connection_keeps_its_name_through_a_rotation_and_a_swap() {
    for backend in tools() {
        let rules =
            |names| format!("allow if from_device and peer.name in {{ {names} }}\nallow if to_device and reply");
        let (site, resolver) = Resolver::start(backend, &rules("\"*.cam.example\", \"cloud.example\""));
        resolver.answer(&site, "a.cam.example", &[("a.cam.example", "203.0.113.51")]);
        resolver.answer(&site, "cloud.example", &[("cloud.example", "203.0.113.52")]);
        site.expect(&[(0, "203.0.113.52", 7001, true)]);
        let [near, far] = connect(&site.home.devices[0], &listen(&site.home.cloud, 8000), "203.0.113.51");

        confine(&site, 0, &rules("\"*.cam.example\", \"new.example\""), &["--dns", RESOLVER]);
        carry(&far, &near);
        site.expect(&[(0, "203.0.113.52", 7001, false)]);

        let last = resolver.rotate(&site, "a.cam.example", 1200);
        site.expect(&[(0, &last, 7001, true)]);
        site.expect(&[(0, "198.18.0.1", 7001, false)]);
        carry(&far, &near);
        carry(&near, &far);
    }
}

#[test]
fn a_name_that_drops_forgets_no_address() {
    for (backend, room) in tools().zip([1024, 100]) {
        let (site, resolver) = Resolver::start(backend, "drop if peer.name == \"ads.example\" and udp\nallow");
        let passes = |address: &str| {
            let inbox = receiver::Inbox::open(&site.home, [7001]);
            site.send(0, &[end(0).udp(End::new(GATEWAY_MAC, address), (9, 7001), b"")]);
            !inbox.take(&site.home).is_empty()
        };
        let last = resolver.rotate(&site, "ads.example", room);
        until("it is bound", || (!passes(&last)).then_some(()));
        assert!(!passes("198.18.0.1") && passes(STRANGER), "{backend}");
        if backend == "nftables" {
            let listing = site.home.gateway.feed("nft", &["list table netdev limen"], "").unwrap();
            assert!(listing.contains("198.18.0.1,") && !listing.contains("198.18.0.1 expires"));
        }

        resolver.answer(&site, "ads.example", &[("ads.example", "203.0.113.61")]);
        site.await_log("problem", "too many addresses");
        assert!(!passes("198.18.0.1") && !passes("203.0.113.61"), "{backend}");
        site.expect(&[(0, STRANGER, 7001, true)]);
    }
}
