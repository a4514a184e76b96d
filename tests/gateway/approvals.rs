//! What waits for the administrator, and what the administrator can add.

use limen_lab::Home;

use crate::maker::{ISSUES, P256, Page, SIGNS, mud};
use crate::site::*;

#[test]
fn a_file_without_a_good_signature_waits_and_only_the_version_shown_is_approved() {
    if !have_lab() {
        return;
    }
    let mut site = Site::new(4);
    site.authority.issue("rogue", None, P256, ISSUES);
    site.authority.issue("forger", Some("rogue"), P256, SIGNS);
    site.publish("0", &mud(&[7001]), None);
    site.publish("1", &mud(&[7001]), Some("forger"));
    site.publish("2", &mud(&[7001]), Some("signer"));
    site.server.put("/2.json", Page::File(mud(&[7002]).into()));
    site.start("waiting = 'local'");
    for (device, why) in ["it is not signed", "leads to no trusted anchor", "not of this file"].into_iter().enumerate()
    {
        site.announce(device, &url(&device.to_string()));
        assert_eq!(site.await_device(device, "awaits", why)["state"], "waiting");
    }
    site.expect(&[
        (0, CLOUD, 7001, false),
        (1, CLOUD, 7001, false),
        (2, CLOUD, 7002, false),
        (0, "192.168.77.13", 7002, true),
    ]);

    let shown = site.limen(&["approve", "--json"]).exits(0).json();
    let digest = shown["proposals"][0]["digest"].as_str().unwrap();
    site.publish("0", &mud(&[7001, 7003]), None);
    site.limen(&["refresh"]).exits(0);
    until("the other version is there", || site.limen(&["approve"]).out.contains("7003").then_some(()));
    site.limen(&["approve", &url("0"), "--digest", digest]).exits(2).says("no such change waits");
    site.limen(&["approve", &url("0")]).exits(0).says("newly denied: was allow (local)").says("confined");
    site.expect(&[(0, CLOUD, 7003, true), (1, CLOUD, 7001, false), (0, "192.168.77.13", 7002, false)]);

    // The approval is of that file, for whichever device names it, but not of the next one, even if that narrows.
    site.announce(3, &url("0"));
    site.await_device(3, "state", "confined");
    site.publish("0", &mud(&[7001]), None);
    site.publish("2", &mud(&[7002]), Some("signer"));
    site.limen(&["refresh"]).exits(0);
    assert_eq!(site.await_device(0, "awaits", "not signed")["state"], "confined");
    site.await_device(2, "state", "confined");
}

#[test]
fn a_device_cannot_pick_a_wider_policy_by_naming_another_file() {
    if !have_lab() {
        return;
    }
    let mut site = Site::new(2);
    site.authority.issue("successor", Some("root"), P256, SIGNS);
    for (name, ports) in [("first", &[7001, 7002][..]), ("narrower", &[7001]), ("wider", &[7001, 7003])] {
        site.publish(name, &mud(ports), Some("signer"));
    }
    site.start("");
    site.announce(0, &url("first"));
    let due = site.await_device(0, "policy", "first")["next_fetch"].as_u64().unwrap();
    let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
    assert!((now + 7000..=now + 7200).contains(&due), "`cache-validity` is two hours");
    site.announce(0, &url("narrower"));
    site.await_device(0, "policy", "narrower");
    let other = "https://other.example/narrower.json";
    for (claim, key, why) in [
        (&*url("wider"), "awaits", "allows more"),
        (other, "awaits", "now at other.example"),
        (&url("none"), "problem", "no such file"),
        ("ftp://x/", "problem", "not HTTPS"),
    ] {
        site.announce(0, claim);
        assert_eq!(site.await_device(0, key, why)["policy"], url("narrower"));
    }
    site.expect(&[(0, CLOUD, 7001, true), (0, CLOUD, 7003, false)]);
    site.announce(0, other);
    site.await_device(0, "awaits", "other.example");
    site.limen(&["approve", &Home::mac(0)]).exits(0).says(other);

    site.publish("narrower", &mud(&[]), Some("successor"));
    site.limen(&["refresh"]).exits(0);
    site.await_device(0, "awaits", "signed by `CN=successor,O=Example`, and was by");

    // Nor by changing its mind while it waits.
    site.announce(1, &url("none"));
    site.await_device(1, "problem", "no such file");
    site.announce(1, "https://other.example/wider.json");
    assert_eq!(site.await_device(1, "awaits", "was at maker.example")["state"], "waiting");
}

#[test]
fn a_certificate_names_the_file_and_its_signer() {
    if !have_lab() {
        return;
    }
    let mut site = Site::new(3);
    site.publish("camera", &mud(&[7001]), Some("signer"));
    let certificate = site
        .files
        .write("device.pem", std::fs::read(site.authority.issue_to_device(&url("camera"), "signer")).unwrap());
    site.start(&format!("[[network.device]]\nmatch = '{}'\ncertificate = 'device.pem'", Home::mac(2)));
    site.limen(&["announce", &Home::mac(0), "--certificate", &certificate]).exits(0);
    assert_eq!(site.await_device(0, "state", "confined")["via"], "certificate");
    assert_eq!(site.await_device(2, "state", "confined")["via"], "configuration");
    site.announce(0, &url("another"));
    assert_eq!(site.await_device(0, "addresses", "192.168.77.10")["url"], url("camera"));

    site.limen(&[
        "announce",
        &Home::mac(1),
        "--certificate",
        &site.authority.issue_to_device(&url("camera"), "someone"),
    ])
    .exits(0);
    assert_eq!(site.await_device(1, "awaits", "wants it signed by `CN=someone,O=Example`")["state"], "waiting");
    site.limen(&["announce", &Home::mac(1), "--certificate", &site.authority.0.path("root.pem")])
        .exits(2)
        .says("has no MUD URL");
    site.limen(&["announce", &Home::mac(1), "--certificate", &site.files.path("limen.toml")])
        .exits(2)
        .says("not a certificate");
}

#[test]
fn local_rules_controllers_quarantine_and_a_closed_network() {
    if !have_lab() {
        return;
    }
    for backend in BACKENDS {
        let mut site = Site::new(4);
        // So the controller's first word names its address, and is dropped.
        site.home.devices[2].sysctl("ipv6/conf/eth0/disable_ipv6", "1").unwrap();
        site.publish("camera", &mud(&[7001, 7002]), Some("signer"));
        site.files.write("all.limen", "policy network\ndefault allow\ndrop if tcp.dstport == 7002");
        site.files.write(
            "own.limen",
            "policy network\ndefault drop\nhub: allow if peer.controller == \"https://hub.example/\"",
        );
        site.start(&format!(
            "backend = '{backend}'\nrules = 'all.limen'\nunknown = 'gateway'\n[network.controllers]\n'https://hub.example/' = '{}'
             [[network.device]]\nmatch = '192.168.77.10/32'\nurl = '{}'\nrules = 'own.limen'
             [[network.device]]\nmatch = '02:00:00:00:77:0c/47'\npolicy = 'anything'",
            Home::mac(2),
            url("camera")
        ));
        site.expect(&[(0, STRANGER, 7001, false), (1, STRANGER, 7001, false)]);
        (0..4).for_each(|device| {
            _ = until("it is let in", || {
                site.home.devices[device].run(|| limen_lab::dns::resolve(Home::GATEWAY, "gateway.home.arpa", 1)).ok()
            })
        });
        site.await_device(0, "state", "confined");
        site.await_device(1, "state", "unknown");
        let (hub, other) = ("192.168.77.12", "192.168.77.13");
        site.expect(&[
            (0, CLOUD, 7001, true),
            (0, CLOUD, 7002, false),
            (0, hub, 7002, false),
            (0, hub, 7003, true),
            (0, other, 7003, false),
            (1, CLOUD, 7001, false),
            (3, STRANGER, 7001, true),
        ]);

        // The controller is followed to its new address, and the device does not leave its binding by taking one.
        site.home.devices[2].ip("address add 192.168.77.42/24 dev eth0").unwrap();
        site.home.devices[0].ip("address del 192.168.77.10/24 dev eth0\naddress add 192.168.77.40/24 dev eth0\nroute replace default via 192.168.77.1").unwrap();
        until("the gateway has met it", || {
            (receiver::connect(&site.home, &site.home.gateway, "192.168.77.42", 7001) == receiver::Attempt::Connected)
                .then_some(())
        });
        site.expect(&[(0, "192.168.77.42", 7003, true), (0, CLOUD, 7001, true), (0, STRANGER, 7001, false)]);

        site.limen(&["quarantine", &Home::mac(0)]).exits(0).says("quarantined");
        site.expect(&[(0, CLOUD, 7001, false), (0, hub, 7003, false)]);
        site.limen(&["quarantine", "--lift", &Home::mac(0)]).exits(0).says("confined");
        site.expect(&[(0, CLOUD, 7001, true), (0, hub, 7003, true)]);
    }
}
