//! Devices join, are confined, get updates and leave.

use limen_lab::{Home, Host, dns};

use crate::clients::*;
use crate::harness::*;
use crate::maker::mud;
use crate::site::*;

const CAMERA: usize = 0;
const LAMP: usize = 1;
const SENSOR: usize = 2;
const LAPTOP: usize = 3;

fn life(backend: &str) {
    if !have_lab() || !have_clients() {
        return;
    }
    let mut site = Site::new(4);
    let (lamp, lamp6, sensor, laptop, laptop6) =
        ("192.168.77.11", "fd00:77::11", "192.168.77.12", "192.168.77.13", "fd00:77::13");
    let confined = [
        (CAMERA, CLOUD, 7001, true),
        (CAMERA, CLOUD6, 7001, true),
        (CAMERA, CLOUD, 7002, true),
        (CAMERA, CLOUD, 7003, false),
        (CAMERA, CLOUD6, 7003, false),
        (CAMERA, STRANGER, 7001, false),
        (CAMERA, STRANGER6, 7001, false),
        (CAMERA, lamp, 7000, true),
        (CAMERA, lamp6, 7000, true),
        (CAMERA, lamp, 7001, false),
        (CAMERA, sensor, 7000, false),
        (CAMERA, laptop, 7000, false),
        (CAMERA, laptop6, 7000, false),
        (LAMP, CLOUD, 7002, true),
        (LAMP, CLOUD, 7001, false),
        (SENSOR, CLOUD6, 7003, true),
        (SENSOR, CLOUD6, 7001, false),
        (LAPTOP, STRANGER, 7001, true),
        (LAPTOP, lamp, 7000, false),
        (LAPTOP, lamp6, 7000, false),
    ];
    site.expect(&confined.map(|(device, address, port, _)| (device, address, port, true)));
    for (name, ports) in [("camera", &[7001, 7002][..]), ("lamp", &[7002]), ("sensor", &[7003])] {
        site.publish(name, &mud(ports), Some("signer"));
    }
    site.start(&format!("backend = '{backend}'"));

    site.home.devices[CAMERA].ip("address del 192.168.77.10/24 dev eth0").unwrap();
    let camera = dhclient(&site, CAMERA, "-4", &url("camera"));
    let _others =
        [lldpd(&site, LAMP, &url("lamp")), dhclient(&site, SENSOR, "-6", "https://other.example/sensor.json")];
    for (device, via) in [(CAMERA, "dhcp"), (LAMP, "lldp"), (SENSOR, "dhcpv6")] {
        let found = site.await_device(device, "state", "confined");
        assert_eq!([&found["via"], &found["signer"]], [via, "CN=signer,O=Example"]);
        until("it has its lease", || {
            site.home.devices[device].run(|| dns::resolve(Home::GATEWAY, "cloud.example", dns::A)).ok()
        });
        site.home.devices[device]
            .run(|| dns::resolve("fd00:77::1".parse().unwrap(), "cloud.example", dns::AAAA))
            .unwrap();
        site.await_device(device, "addresses", &Home::address(device).to_string());
        site.await_device(device, "addresses", &format!("fd00:77::1{device}\""));
    }
    // netfilter's counters start again when a peer of the same manufacturer turns out to have one more address.
    let status = until("the probes are counted", || {
        site.expect(&confined);
        let status = site.limen(&["status", "--json", "-d", &Home::mac(CAMERA)]).exits(0).json();
        let rules = status["devices"][0]["policies"][0]["rules"].as_array().unwrap();
        let counted = |name: Option<&str>, key| {
            rules.iter().find(|rule| rule["rule"].as_str() == name).unwrap()[key].as_u64().unwrap()
        };
        (counted(Some("cloud-7001-from-ipv6"), "packets") > 0 && counted(None, "dropped") >= 8).then_some(status)
    });
    assert_eq!(
        [&status["manager"]["backend"], &status["manager"]["bypasses"]],
        [&backend.into(), &serde_json::json!([])]
    );

    // An update that narrows is taken at once, and one that widens waits.
    site.publish("camera", &mud(&[7001]), Some("signer"));
    site.limen(&["refresh"]).exits(0);
    until("the update is in force", || {
        (!site.limen(&["status", "-d", &Home::mac(CAMERA)]).out.contains("cloud-7002")).then_some(())
    });
    site.expect(&[(CAMERA, CLOUD, 7001, true), (CAMERA, CLOUD, 7002, false), (LAMP, CLOUD, 7002, true)]);
    assert!(site.server.requests().contains(&("/lamp.json".into(), 304)));
    site.publish("camera", &mud(&[7001, 7003]), Some("signer"));
    site.limen(&["refresh", &Home::mac(CAMERA)]).exits(0);
    site.await_device(CAMERA, "awaits", "allows more");
    site.expect(&[(CAMERA, CLOUD, 7003, false)]);
    site.limen(&["approve", &Home::mac(CAMERA)]).exits(0).says("newly allowed").says("tcp.dstport == 7003");
    site.expect(&[(CAMERA, CLOUD, 7003, true), (CAMERA, CLOUD6, 7003, true), (CAMERA, STRANGER, 7003, false)]);

    // Saying goodbye lifts nothing. Being forgotten does, and takes it out of its manufacturer's class.
    drop(camera);
    dhclient(&site, CAMERA, "-4 -r", "").0.wait().unwrap();
    until("it has left", || site.log().into_iter().find(|entry| entry["event"] == "left"));
    site.expect(&[(CAMERA, STRANGER, 7001, false), (CAMERA, lamp, 7000, true)]);
    site.limen(&["forget", &Home::mac(CAMERA)]).exits(0);
    site.expect(&[(CAMERA, STRANGER, 7001, true), (CAMERA, lamp, 7000, false), (LAMP, STRANGER, 7001, false)]);
}

#[test]
fn a_device_lives_its_life_under_bpf() {
    life("bpf");
}

#[test]
fn a_device_lives_its_life_under_nftables() {
    life("nftables");
}

#[test]
fn a_device_lives_its_life_under_iptables() {
    life("iptables");
}

#[test]
fn dnsmasq_can_tell_of_a_device_that_the_listener_misses() {
    if !have_lab() || !have_clients() {
        return;
    }
    let hook = |files: &Files| {
        let run = format!(
            "LIMEN_CONFIG={} PATH={} exec {}/packaging/dnsmasq/limen-hook \"$@\"",
            files.path("limen.toml"),
            LIMEN.trim_end_matches("limen"),
            repository().display()
        );
        vec![format!("--dhcp-script={}", script(files, "hook", &run))]
    };
    let mut site = Site::with_dnsmasq(1, hook);
    site.publish("camera", &mud(&[7001]), Some("signer"));
    site.start("");
    let listener = site
        .processes()
        .into_iter()
        .find(|id| std::fs::read_to_string(format!("/proc/{id}/cmdline")).unwrap().contains("listener"));
    tool("kill", &["-STOP", &listener.unwrap().to_string()]);
    let _client = dhclient(&site, 0, "-4", &url("camera"));
    let found = site.await_device(0, "state", "confined");
    assert_eq!([&found["via"], &found["name"]], ["dnsmasq", "thing-0"]);
    site.limen(&["dnsmasq", "tftp", "1", "192.168.77.10", "--help"]).exits(0);
}

#[test]
fn names_are_bound_from_answers_over_tcp_and_from_before_the_policy() {
    if !have_lab() {
        return;
    }
    for backend in BACKENDS {
        let hosts = |files: &Files| {
            vec![format!(
                "--hostsdir={}",
                std::fs::create_dir(files.path("hosts")).map(|()| files.path("hosts")).unwrap()
            )]
        };
        let mut site = Site::with_dnsmasq(1, hosts);
        site.files.write("hosts/first", "203.0.113.21 moving.example\n");
        let ask = |site: &Site| site.home.gateway.run(|| dns::resolve(Home::GATEWAY, "moving.example", dns::A)).ok();
        until("dnsmasq has the name", || ask(&site));
        site.files.write("own.limen", "policy network\ndefault drop\nallow if peer.name == \"moving.example\"");
        site.start(&format!(
            "backend = '{backend}'\n[[network.device]]\nmatch = '{}'\npolicy = 'own.limen'\nany-queries = true",
            Home::mac(0)
        ));
        site.expect(&[(0, "203.0.113.21", 7001, true), (0, "203.0.113.22", 7001, false)]);

        site.files.write("hosts/first", "203.0.113.22 moving.example\n203.0.113.23 unlisted.example\n");
        until("dnsmasq has moved it", || {
            site.home.gateway.run(|| dns::resolve(Home::GATEWAY, "unlisted.example", dns::A)).ok()
        });
        site.home.devices[0].run(|| {
            use std::io::{Read, Write};
            let mut server = std::net::TcpStream::connect((Home::GATEWAY, 53)).unwrap();
            server.set_nodelay(true).unwrap();
            for query in ["moving.example", "unlisted.example"].map(|name| dns::query(7, name, dns::A)) {
                [&[0, query.len() as u8], &query[..9], &query[9..]]
                    .iter()
                    .for_each(|part| server.write_all(part).unwrap());
                assert!(server.read(&mut [0; 512]).unwrap() > 0);
            }
        });
        site.expect(&[(0, "203.0.113.22", 7001, true), (0, "203.0.113.23", 7001, false)]);
    }
}

#[test]
fn new_ports_new_interfaces_and_rules_that_were_taken_out_are_all_filtered_again() {
    if !have_lab() {
        return;
    }
    for backend in BACKENDS {
        let mut site = Site::new(1);
        site.start(&format!("backend = '{backend}'\n[[network.device]]\nmatch = '02:00:00:00:77'\npolicy = 'gateway'"));
        site.announce(0, "");
        site.await_device(0, "state", "confined");
        let is_filtered = |site: &Site, host: &Host| {
            until("it is filtered", || {
                (receiver::connect(&site.home, host, STRANGER, 7001) == receiver::Attempt::Blocked
                    && host.run(|| dns::resolve(Home::GATEWAY, "gateway.home.arpa", dns::A)).is_ok())
                .then_some(())
            });
            assert_eq!(site.limen(&["status", "--json"]).exits(0).json()["manager"]["problems"], serde_json::json!([]));
        };
        match backend {
            "bpf" | "nftables" => site.tamper(backend, 0, true),
            _ => drop(site.home.gateway.feed("iptables", &["-t", "mangle", "-F"], "").unwrap()),
        }
        is_filtered(&site, &site.home.devices[0]);

        site.home.gateway.ip("link del lan0\nlink del lan").unwrap();
        until("it misses the interface", || {
            site.limen(&["status"]).err.contains("there is no interface `lan`").then_some(())
        });
        let device = Host::new().unwrap();
        site.home.gateway.connect("lan9", &device, "eth0", &Home::mac(0)).unwrap();
        site.home
            .gateway
            .ip("link add lan up type bridge\nlink set lan9 master lan\naddress add 192.168.77.1/24 dev lan")
            .unwrap();
        device.ip("address add 192.168.77.10/24 dev eth0\nroute add default via 192.168.77.1").unwrap();
        is_filtered(&site, &device);
        site.limen(&["quarantine", &Home::mac(0)]).exits(0);
        assert!(device.run(|| dns::resolve(Home::GATEWAY, "cloud.example", dns::A)).is_err());
    }
}

#[test]
fn another_back_end_takes_over_and_leaves_nothing_of_the_last() {
    if !have_lab() {
        return;
    }
    let mut site = Site::new(1);
    site.home
        .gateway
        .feed("iptables", &["-t", "mangle", "-A", "PREROUTING", "-p", "tcp", "--dport", "7002", "-j", "DROP"], "")
        .unwrap();
    site.publish("camera", &mud(&[7001, 7002]), Some("signer"));
    for backend in ["bpf", "iptables", "nftables", "bpf"] {
        site.start(&format!(
            "backend = '{backend}'\n[[network.device]]\nmatch = '{}'\nurl = '{}'",
            Home::mac(0),
            url("camera")
        ));
        site.await_device(0, "state", "confined");
        site.expect(&[(0, CLOUD, 7001, true), (0, CLOUD, 7002, false), (0, STRANGER, 7001, false)]);
        let listed = |program, argument| site.home.gateway.feed(program, &[argument], "").unwrap().contains("limen");
        let has_bpf = site.limen(&["status", "--json"]).json()["interfaces"] != serde_json::json!([]);
        assert_eq!(
            [has_bpf, listed("nft", "list tables"), listed("iptables-save", "-c")],
            BACKENDS.map(|name| name == backend)
        );
    }
}

#[test]
fn a_bridge_that_iptables_does_not_see_and_a_flowtable_are_reported() {
    if !have_lab() {
        return;
    }
    let mut site = Site::new(2);
    site.home.gateway.sysctl("bridge/bridge-nf-call-ip6tables", "0").unwrap();
    let has_flowtables = site
        .home
        .gateway
        .feed("nft", &["-f", "-"], "table inet f { flowtable fast { hook ingress priority 0; devices = { wan }; }; }")
        .is_ok();
    site.start("backend = 'iptables'");
    let status = site.limen(&["status"]).exits(0).says("does not see what lan bridges").says("nf_call_ip6tables 1");
    assert_eq!(status.err.contains("the flowtable `fast`"), has_flowtables);
    site.start("backend = 'bpf'");
    assert_eq!(site.limen(&["status"]).exits(0).err, "");
}
