//! What the owner does to a device, with no file and no restart.

use limen_lab::{Home, dns};
use serde_json::Value;

use crate::life::{learn, portrait, start};
use crate::site::*;

const CAM: &str = "cam";

fn confined(devices: usize, settings: &str) -> Site {
    let site = start(devices, settings);
    learn(&site, 0);
    site.limen(&["name", &Home::mac(0), CAM]).exits(0);
    site.limen(&["confine", CAM, "--force"]).exits(0);
    site
}

fn suggestions(site: &Site) -> Vec<Value> {
    site.limen(&["suggestions", CAM, "--json"]).exits(0).json()["suggestions"].as_array().unwrap().clone()
}

fn await_suggestion(site: &Site, text: &str) -> String {
    let found = until(text, || suggestions(site).into_iter().find(|one| one["text"].to_string().contains(text)));
    found["id"].as_str().unwrap().into()
}

#[test]
fn rules_are_added_lifted_and_undone_on_each_back_end() {
    if !have_lab() {
        return;
    }
    for backend in BACKENDS {
        let mut site = confined(2, &format!("backend = '{backend}'"));
        site.look_up_the_cloud(0);
        site.limen(&["allow", CAM, &format!("{STRANGER}:7000")]).exits(0).says("may reach 203.0.113.66 on port 7000");
        site.limen(&["block", CAM, "cloud.example"]).exits(0).says("version 3");
        site.look_up_the_cloud(0);
        site.expect(&[(0, STRANGER, 7000, true), (0, STRANGER, 7001, false), (0, CLOUD, 8000, false)]);
        site.limen(&["allow", CAM, "cloud.example:8000"]).exits(2).says("would still drop");
        site.limen(&["versions", CAM, "3"]).exits(0).says("denied");
        site.limen(&["versions", CAM, "4"]).exits(2).says("no version 4");

        site.cut_power();
        site.restart();
        site.look_up_the_cloud(0);
        site.expect(&[(0, STRANGER, 7000, true), (0, CLOUD, 8000, false)]);
        site.limen(&["undo", CAM]).exits(0).says("version 2");
        site.limen(&["undo", CAM]).exits(0).says("version 1");
        site.look_up_the_cloud(0);
        site.expect(&[(0, STRANGER, 7000, false), (0, CLOUD, 8000, true)]);
        site.limen(&["undo", CAM]).exits(0);
        site.expect(&[(0, STRANGER, 7001, true)]);
        site.limen(&["undo", CAM]).exits(2).says("no change to undo");
        site.limen(&["undo", CAM, "--to", "2"]).exits(0);
        site.expect(&[(0, STRANGER, 7000, true), (0, STRANGER, 7001, false)]);
        site.limen(&["allow", CAM, &format!("{STRANGER}:7000"), "--lift"]).exits(0);
        site.expect(&[(0, STRANGER, 7000, false)]);
        assert_eq!(portrait(&site, 0)["life"]["versions"].as_array().unwrap().len(), 8);

        // A host that is not confined loses only what is blocked.
        site.look_up_the_cloud(1);
        site.await_device(1, "addresses", "192.168.77.11");
        site.limen(&["block", "192.168.77.11", "cloud.example:7001"]).exits(0);
        site.look_up_the_cloud(1);
        site.expect(&[(1, CLOUD, 7001, false), (1, CLOUD, 7000, true), (1, STRANGER, 7001, true)]);
    }
}

#[test]
fn drops_become_suggestions_that_only_the_owner_accepts() {
    if !have_lab() {
        return;
    }
    let mut site = confined(2, "");
    let own = Home::address(0).to_string();
    let look_up = |site: &Site| site.home.devices[0].run(|| dns::resolve(Home::GATEWAY, "other.example", dns::A));
    site.look_up_the_cloud(1);
    site.await_device(1, "addresses", "192.168.77.11");
    let probes = [(0, CLOUD, 7000, false), (0, STRANGER, 7001, false), (1, &*own, 7002, false)];
    site.expect(&probes);
    assert!(look_up(&site).is_err());
    let texts = ["cloud.example on TCP port 7000", "203.0.113.66", "be reached by", "other.example"];
    let [port, stranger, phone, name] = texts.map(|text| await_suggestion(&site, text));
    assert_eq!(
        Vec::from_iter(suggestions(&site).iter().map(|one| one["id"].clone())),
        [&*port, &name, &phone, &stranger]
    );
    site.expect(&probes);

    for id in [&port, &phone, &name] {
        site.limen(&["accept", CAM, id]).exits(0);
    }
    site.limen(&["dismiss", CAM, &stranger]).exits(0);
    site.limen(&["accept", CAM, &stranger]).exits(2).says("no suggestion");
    look_up(&site).unwrap();
    site.expect(&[(0, CLOUD, 7000, true), (1, &own, 7002, true), (0, "192.168.77.11", 7002, false)]);
    site.restart();
    site.await_device(0, "state", "confined");
    site.expect(&[(0, STRANGER, 7001, false), (0, STRANGER, 7003, false)]);
    until("a drop is heard", || {
        site.expect(&[(0, STRANGER, 7001, false), (0, STRANGER, 7003, false)]);
        suggestions(&site).pop()
    });
    assert!(suggestions(&site).iter().all(|one| one["id"] != stranger), "what was dismissed is back");
    site.limen(&["history", CAM]).exits(0).says("could not reach 203.0.113.66").says("gets no rule");
}

#[test]
fn a_pause_records_what_is_new_and_ends_by_itself_as_a_timed_rule_does() {
    if !have_lab() {
        return;
    }
    let site = confined(1, "");
    site.limen(&["pause", CAM]).exits(2).says("--for");
    site.limen(&["pause", CAM, "--for", "10"]).exits(2).says("with its unit");
    site.limen(&["pause", CAM, "--for", "8 Days"]).exits(2).says("at most a week");
    site.limen(&["pause", CAM, "--for", "1h"]).exits(0).says("paused for 60 minutes");
    site.limen(&["status"]).exits(0).says("is paused");
    site.expect(&[(0, STRANGER, 7000, true)]);
    await_suggestion(&site, STRANGER);
    site.limen(&["pause", CAM, "--lift"]).exits(0);
    site.expect(&[(0, STRANGER, 7000, false)]);

    site.limen(&["pause", CAM, "--for", "1s"]).exits(0);
    site.limen(&["allow", CAM, &format!("[{STRANGER6}]:7001/tcp"), "--for", "1s"]).exits(0);
    site.await_log("resumed", "pause is over");
    site.await_log("changed", "time is up");
    site.await_device(0, "in_force", "true");
    site.expect(&[(0, STRANGER, 7000, false), (0, STRANGER6, 7001, false)]);

    site.limen(&["allow", CAM, STRANGER]).exits(0);
    site.limen(&["quarantine", CAM]).exits(0);
    site.limen(&["pause", CAM, "--for", "1h"]).exits(2).says("quarantined");
    site.expect(&[(0, STRANGER, 7000, false)]);
}

#[test]
fn a_limit_is_reported_once_and_no_rule_overrules_an_applied_policy() {
    if !have_lab() {
        return;
    }
    let site = start(1, "");
    site.look_up_the_cloud(0);
    site.apply(0, "readings: allow limit 5/minute if udp", &[]).exits(0);
    until("the limit is reported", || {
        site.send(0, &vec![datagram(end(0), 7000, b"21"); 20]);
        site.log().into_iter().find(|entry| entry["event"] == "limit")
    });
    site.send(0, &vec![datagram(end(0), 7000, b"21"); 20]);
    site.limen(&["allow", &Home::mac(0), CLOUD]).exits(2).says("no other policy can overrule");
    site.limen(&["confine", &Home::mac(0), "--force"]).exits(2).says("from elsewhere");
    assert_eq!(site.log().iter().filter(|entry| entry["event"] == "limit").count(), 1);
}
