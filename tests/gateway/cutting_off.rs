//! Ordinary changes that must not cut ordinary traffic off.

use std::fs;
use std::net::UdpSocket;
use std::time::Duration;

use limen_lab::frames::End;
use limen_lab::{Daemon, Home};

use crate::clients::*;
use crate::harness::*;
use crate::site::*;

const RESOLVER: usize = 1;
const ONE_PORT: &str = "allow if tcp.port == 7001";

/// Whether device 0's question reaches port 53 of the resolver, and the answer comes back.
fn asks_the_resolver(site: &Site) -> bool {
    let server = site.home.devices[RESOLVER].run(|| UdpSocket::bind("0.0.0.0:53")).unwrap();
    let client = site.home.devices[0].run(|| UdpSocket::bind("0.0.0.0:0")).unwrap();
    for socket in [&server, &client] {
        socket.set_read_timeout(Some(Duration::from_millis(250))).unwrap();
    }
    let mut message = [0; 512];
    let mut exchange = || {
        client.send_to(&limen_lab::dns::query(1, "nas.lan", limen_lab::dns::A), (Home::address(RESOLVER), 53))?;
        let (length, from) = server.recv_from(&mut message)?;
        message[2] |= 0x80;
        server.send_to(&message[..length], from)?;
        client.recv(&mut message)
    };
    eventually(|| exchange().ok()).is_some()
}

#[test]
fn a_static_resolver_works_after_a_power_cut() {
    for backend in BACKENDS.into_iter().filter(|_| have_lab()) {
        let mut site = Site::new(2);
        let devices = binding(0, "policy = 'gateway'") + &binding(RESOLVER, "policy = 'anything'");
        site.start(&format!("backend = '{backend}'\ndns = '192.168.77.11'\n{devices}"));
        site.cut_power();
        site.restart();
        assert!(asks_the_resolver(&site), "{backend}");
        site.limen(&["status"]).exits(0);
    }
}

fn site_with_a_resolver() -> Site {
    Site::with_dnsmasq(2, |_| vec!["--dhcp-option=6,192.168.77.11".into()])
}

#[test]
fn the_resolver_that_dhcp_names_is_the_sites_for_the_daemon() {
    if !have_lab() || !have_clients() {
        return;
    }
    let mut site = site_with_a_resolver();
    site.start(&binding(0, "policy = 'gateway'"));
    let _client = dhclient(&site, 0, "-4", "");
    assert!(asks_the_resolver(&site));
    site.expect(&[(0, "192.168.77.11", 7000, false)]);
}

#[test]
fn the_resolver_that_dhcp_names_is_the_sites_for_learn_and_apply() {
    if !have_lab() || !have_clients() {
        return;
    }
    let site = site_with_a_resolver();
    site.configure("");
    let (learned, mac) = (site.files.path("learned.limen"), Home::mac(0));
    let mut learn = site.command(LIMEN);
    learn.args(["learn", "-i", "lan", "--for", "60", "-d", &mac, "-o", &learned]);
    let mut learn = Daemon(learn.stderr(fs::File::create(site.files.path("learning")).unwrap()).spawn().unwrap());
    until("it watches", || fs::read_to_string(site.files.path("learning")).unwrap().contains("watching").then_some(()));
    let _client = dhclient(&site, 0, "-4", "");
    assert!(asks_the_resolver(&site));
    site.expect(&[(0, CLOUD, 7001, true)]);
    tool("kill", &["-INT", &learn.0.id().to_string()]);
    assert!(learn.0.wait().unwrap().success());

    site.limen(&["apply", &learned, "-i", "lan", "-d", &mac]).exits(0);
    assert!(asks_the_resolver(&site));
    site.expect(&[(0, CLOUD, 7001, true), (0, "192.168.77.11", 7000, false)]);
}

#[test]
fn a_learned_rule_for_a_neighbour_holds_on_every_back_end() {
    let rules = format!(
        "allow if reply\nallow if from_device and tcp.dstport == 7000 and eth.dst == {} and peer.local\ninclude discovery",
        Home::mac(1)
    );
    for backend in BACKENDS.into_iter().filter(|_| have_lab()) {
        let mut site = Site::new(3);
        let file = site.files.write("sensor.limen", policy(&rules));
        site.start(&format!("backend = '{backend}'\n{}", binding(0, &format!("policy = '{file}'"))));
        for neighbour in [1, 2] {
            site.look_up_the_cloud(neighbour);
        }
        site.await_device(0, "state", "confined");
        site.expect(&[(0, "192.168.77.11", 7000, true), (0, "192.168.77.12", 7000, false)]);
    }
}

#[test]
fn an_applied_policy_follows_a_new_prefix() {
    for backend in BACKENDS.into_iter().filter(|_| have_lab()) {
        let mut site = Site::new(1);
        site.start(&format!("backend = '{backend}'"));
        site.apply(0, ONE_PORT, &[]).exits(0);
        site.home.gateway.ip("address del fd00:77::1/64 dev lan\naddress add fd00:78::1/64 dev lan").unwrap();
        site.home.cloud.ip("route add fd00:78::/64 via 2001:db8:a::1").unwrap();
        let renumber = "address del fd00:77::10/64 dev eth0\naddress add fd00:78::10/64 dev eth0
            route del default via fd00:77::1\nroute add default via fd00:78::1";
        site.home.devices[0].ip(renumber).unwrap();
        site.expect(&[(0, CLOUD6, 7001, true), (0, CLOUD6, 7002, false)]);
    }
}

#[test]
fn a_leased_device_that_is_given_a_static_address_is_reported_with_the_remedy() {
    if !have_lab() || !have_clients() {
        return;
    }
    let mut site = Site::new(1);
    site.files.write("camera.limen", policy(ONE_PORT));
    site.start(&binding(0, "policy = 'camera.limen'"));
    let client = dhclient(&site, 0, "-4", "");
    until("it has a lease", || {
        site.limen(&["status", "--json"]).json()["devices"][0]["lease"].as_str().map(String::from)
    });
    drop(client);
    let readdress = "address flush dev eth0\naddress add 192.168.77.50/24 dev eth0\nroute add default via 192.168.77.1";
    site.home.devices[0].ip(readdress).unwrap();
    site.connect(0, CLOUD, 7001);
    site.await_device(0, "problem", &format!("limen announce {} --address 192.168.77.50", Home::mac(0)));
    site.limen(&["announce", &Home::mac(0), "--address", "192.168.77.50"]).exits(0);
    site.expect(&[(0, CLOUD, 7001, true), (0, CLOUD, 7002, false)]);
}

#[test]
fn a_port_that_leaves_a_closed_bridge_is_released() {
    for backend in ["bpf", "nftables"].into_iter().filter(|_| have_lab()) {
        let mut site = Site::new(2);
        site.start(&format!("backend = '{backend}'"));
        site.apply(0, ONE_PORT, &["--closed"]).exits(0);
        site.expect(&[(1, CLOUD, 7002, false)]);
        site.home.gateway.ip("link set lan1 nomaster\naddress add 192.168.78.1/24 dev lan1").unwrap();
        let readdress =
            "address flush dev eth0\naddress add 192.168.78.2/24 dev eth0\nroute add default via 192.168.78.1";
        site.home.devices[1].ip(readdress).unwrap();
        site.expect(&[(1, CLOUD, 7002, true), (0, CLOUD, 7002, false)]);
    }
}

#[test]
fn after_the_state_is_moved_away_what_is_shown_is_what_is_in_force() {
    for backend in BACKENDS.into_iter().filter(|_| have_lab()) {
        let mut site = Site::new(1);
        site.start(&format!("backend = '{backend}'"));
        site.limen(&["quarantine", &Home::mac(0)]).exits(0);
        site.daemon = None;
        fs::rename(site.files.path("state"), site.files.path("moved")).unwrap();
        site.restart();
        site.expect(&[(0, CLOUD, 7001, true)]);
        site.await_device(0, "state", "free");
    }
}

#[test]
fn hosts_past_max_devices_get_the_policy_for_unknown_hosts() {
    if !have_lab() {
        return;
    }
    let mut site = Site::new(2);
    site.start(&format!("max-devices = 8\nunknown = 'local'\n{}", binding(1, "policy = 'anything'")));
    let hosts = (0..12).map(|n| End::new(0x0200_0000_0100 + n, &format!("192.168.77.{}", 100 + n)));
    site.send(1, &hosts.map(|host| host.arp(gateway(), 1)).collect::<Vec<_>>());
    until("there is no room", || (site.devices().len() >= 8).then_some(()));
    site.expect(&[(0, "192.168.77.11", 7000, true), (0, CLOUD, 7001, false)]);
}
