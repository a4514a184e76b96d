//! A whole home is learned, confined with one command for each device, and goes on working.

use std::net::UdpSocket;
use std::thread::sleep;
use std::time::Duration;

use limen_lab::{Home, dns};
use serde_json::Value;

use crate::history::history;
use crate::household::*;
use crate::site::receiver::Inbox;
use crate::site::*;

const THINGS: [usize; 6] = [CAMERA, PLUG, TV, PRINTER, SENSOR, DOORBELL];
const FIRMWARE: &str = "firmware.camera.example";

fn alerts(site: &Site, event: &str) -> Vec<Value> {
    site.log().into_iter().filter(|entry| entry["event"] == event).collect()
}

#[track_caller]
fn live(home: &mut Household, phone: usize) {
    let failures = home.day(phone);
    assert!(failures.is_empty(), "{failures:#?}\n{}", home.site.limen(&["history", "--limit", "30"]).out);
    sleep(Duration::from_millis(500));
}

#[test]
fn a_home_is_confined_and_works_through_a_week_of_changes() {
    if !have_lab() || !have_household() {
        return;
    }
    let mut home = Household::new();
    // These two only make the clock run fast: a day takes about a second.
    home.site.start("learn-for = '3s'\ntrial-for = '4s'");
    home.renumber();
    let stages = |site: &Site| Vec::from_iter(site.devices().iter().map(|device| device["stage"].to_string()));
    let mut days = 0;
    until("the things are ready, and the phone is left alone", || {
        days += 1;
        live(&mut home, PHONES[0]);
        let stages = stages(&home.site);
        (days >= 7 && THINGS.iter().all(|&thing| stages[thing] == "\"ready\"") && stages[PHONES[0]] == "\"left-alone\"")
            .then_some(())
    });
    assert!(home.site.devices().iter().all(|device| device["state"] == "free"), "none is confined unasked");
    assert_eq!(alerts(&home.site, "new-device").len(), home.site.devices().len());
    for name in ["thing-0", "thing-1", "living room", "printer", "thing-4", &home.address(DOORBELL).to_string()] {
        let policy = home.site.limen(&["confine", name, "--json"]).exits(0).says("policy network").json()["policy"].to_string();
        assert!(!policy.contains("192.168.77.4"), "a lease is in {policy}");
    }

    for day in 1..=7 {
        match day {
            3 => home.renumber(),
            5 => {
                home.site.cut_power();
                home.site.restart();
                home.renumber();
            }
            _ => {}
        }
        // The second phone has not been at home before.
        live(&mut home, PHONES[day % 2]);
    }
    let site = &home.site;
    let devices = site.devices();
    assert!(THINGS.iter().all(|&thing| devices[thing]["state"] == "confined" && devices[thing]["in_force"] == true));
    site.limen(&["suggestions"]).exits(0).says("nothing is suggested");

    assert!(home.reach(CAMERA, FIRMWARE, dns::A, 8443).is_err());
    let id = site.await_log("new-drop", FIRMWARE)["suggestion"].as_str().unwrap().to_owned();
    site.limen(&["accept", "thing-0", &id]).exits(0).says(FIRMWARE);
    home.reach(CAMERA, FIRMWARE, dns::A, 8443).unwrap();

    let inbox = Inbox::open(&site.home, [23]);
    let scanner = site.home.devices[PLUG].run(|| UdpSocket::bind("0.0.0.0:0")).unwrap();
    for host in 0..1000 {
        scanner.send_to(b"?", (format!("198.19.{}.{}", 100 + host / 250, 1 + host % 250), 23)).unwrap();
        sleep(Duration::from_millis(6));
    }
    assert_eq!(inbox.take(&site.home), []);
    assert_eq!(site.await_log("scan", "scan")["device"], Home::mac(PLUG));
    assert_eq!(["scan", "new-drop", "limit"].map(|event| alerts(site, event).len()), [1, 1, 0]);
    site.limen(&["suggestions"]).exits(0).says("nothing is suggested");
    live(&mut home, PHONES[0]);

    let site = &home.site;
    assert!(
        history(site, &["thing-0"]).iter().any(|entry| entry["message"].to_string().contains("reached api.camera"))
    );
    for phone in PHONES {
        site.await_device(phone, "stage", "left-alone");
        let mac = Home::mac(phone);
        until("where the phone went is erased", || {
            (!site.limen(&["history", &mac]).out.contains("site-")).then_some(())
        });
        assert!(
            !std::path::Path::new(&site.files.path(&format!("state/learning/{}.json", mac.replace(':', "")))).exists()
        );
    }
}
