//! Settings that are refused free no device.

use std::fs;

use limen_lab::Home;

use crate::maker::mud;
use crate::site::*;

fn allowing(ports: &str) -> String {
    format!("policy network\ndefault drop\nallow if tcp.port == {ports}\n")
}

/// The log, `status` and `serve --check` all name the cause, and `status` does so once.
#[track_caller]
fn assert_reported(site: &Site, cause: &str) {
    site.limen(&["serve", "--check"]).exits(2).says(cause);
    let status = site.limen(&["status", "--json"]).exits(1);
    let problem = status.json()["settings_problem"].as_str().unwrap().to_owned();
    assert!(problem.contains(cause), "{problem}");
    assert_eq!(status.err.matches(&problem).count(), 1, "{}", status.err);
    assert!(site.log().iter().any(|entry| entry["level"] == "error" && entry["message"] == problem));
    assert!(status.json()["manager"]["problems"].as_array().unwrap().contains(&problem.into()));
}

#[test]
fn the_last_good_settings_outlast_any_fault_in_the_new_ones() {
    if !have_lab() {
        return;
    }
    let mut site = Site::new(2);
    let certificate = site.authority.issue_to_device(&url("plug"), "signer");
    site.publish("plug", &mud(&[7003]), Some("signer"));
    let settings = binding(0, "policy = 'camera.limen'") + &binding(1, "certificate = 'plug.pem'");
    let mend = |site: &Site, ports| {
        site.configure(&settings);
        site.files.write("camera.limen", allowing(ports));
        fs::copy(&certificate, site.files.path("plug.pem")).unwrap();
    };
    mend(&site, "7001");
    site.restart();
    site.await_device(1, "state", "confined");

    let file = fs::read_to_string(site.files.path("limen.toml")).unwrap();
    let faults: [(&str, Vec<u8>, &str); 7] = [
        ("camera.limen", allowing("7002 7003").into(), "camera.limen:3"),
        ("camera.limen", allowing("7000 | 2").into(), "camera.limen:3"),
        ("plug.pem", Vec::new(), "plug.pem"),
        ("limen.toml", file.replace("camera.limen", "camera.limn").into(), "`camera.limn` is not"),
        ("limen.toml", format!("oops\n{file}").into(), "limen.toml:1"),
        ("limen.toml", [b"# caf\xe9\n", file.as_bytes()].concat(), "limen.toml:1"),
        ("limen.toml", file.replace("root.pem", "root.key").into(), "root.key"),
    ];
    for (name, content, cause) in faults {
        mend(&site, "7002");
        site.files.write(name, content);
        site.cut_power();
        site.restart();
        site.look_up_the_cloud(1);
        site.expect(&[
            (0, CLOUD, 7001, true),
            (0, CLOUD, 7002, false),
            (1, CLOUD, 7003, true),
            (1, CLOUD, 7001, false),
        ]);
        assert_reported(&site, cause);
    }

    site.files.write("limen.toml", format!("{file}typo = 1"));
    site.limen(&["quarantine", &Home::mac(1)]).exits(0);
    site.limen(&["status"]).exits(1).says("unknown field `typo`");
    site.expect(&[(1, CLOUD, 7003, false)]);

    mend(&site, "7002");
    site.limen(&["status"]).exits(1);
    site.restart();
    site.limen(&["status"]).exits(0);
    site.expect(&[(0, CLOUD, 7001, false), (0, CLOUD, 7002, true)]);
}

#[test]
fn settings_that_the_first_release_took_keep_their_meaning_or_a_stricter_one() {
    if !have_lab() {
        return;
    }
    let mut site = Site::new(7);
    site.files.write("slip.limen", [allowing("7000 | 2").as_bytes(), b"# caf\xe9"].concat());
    site.files.write("local.limen", "policy network\ndefault allow\ndrop if ip.dst == 203.0.113.77/26");
    site.files.write("stray.json", mud(&[7001]).replace("from-device-policy", "from-device-polcy"));
    let prefix = "[[network.device]]\nmatch = '02:00:00:00:77:10/40'\npolicy = 'anything'\nrules = 'local.limen'";
    site.configure(&(binding(4, "policy = 'slip.limen'") + &binding(5, "policy = 'stray.json'") + prefix));
    // With nothing stored they were never in force, so they are only refused.
    site.limen(&["serve"]).exits(2).says("has host bits set");

    site.copy_stored(&["network.json", "network-files"]);
    for _ in ["with no copy of them", "from the copy"] {
        site.restart();
        site.look_up_the_cloud(6);
        site.await_device(6, "state", "confined");
        site.expect(&[
            (3, CLOUD, 7001, false),
            (4, CLOUD, 7002, true),
            (4, CLOUD, 7000, false),
            (5, CLOUD, 7001, false),
            (6, CLOUD, 7000, true),
            (6, STRANGER, 7000, false),
        ]);
        assert_reported(&site, "has host bits set");
        site.limen(&["status"]).says("stray.json has no good version, so it allows nothing");
        site.cut_power();
    }
}

#[test]
fn with_no_policy_to_keep_in_force_a_fault_stops_the_daemon() {
    if !have_lab() {
        return;
    }
    let mut site = Site::new(1);
    site.configure("");
    let file = fs::read_to_string(site.files.path("limen.toml")).unwrap();
    site.files.write("limen.toml", file.replace("interfaces = 'lan'", ""));
    site.restart();
    site.daemon = None;
    site.configure("rules = 'missing.limen'");
    site.limen(&["serve"]).exits(2).says("missing.limen");
}
