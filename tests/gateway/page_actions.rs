//! Each of the page's buttons, pressed in a browser, and what then becomes of the device's packets.

use limen_lab::Home;

use crate::harness::*;
use crate::page_browser::Browser;
use crate::site::*;

fn device_page(device: usize) -> String {
    format!("http://127.0.0.1:8520/device/{}", Home::mac(device))
}

/// Device 0 has called its cloud, and the browser is at its page.
fn home_with_a_camera(settings: &str) -> (Site, Browser) {
    let mut site = Site::new(1);
    site.start(settings);
    let mut browser = Browser::logged_in(&site);
    site.send(0, &[discover(mac(0), "", "camera")]);
    site.look_up_the_cloud(0);
    site.await_log("new-device", "is new");
    until("the camera's call is learned", || {
        site.look_up_the_cloud(0);
        site.expect(&[(0, CLOUD, 7001, true)]);
        browser.open(&device_page(0)).text().contains("Reach cloud.example").then_some(())
    });
    (site, browser)
}

#[test]
fn a_device_is_confined_and_mended_from_a_phone() {
    if !have_lab() || !have_tools(&["chromium"]) {
        return;
    }
    let (site, mut browser) = home_with_a_camera("learn-for = '2s'\ntrial-for = '2s'");
    until("the camera is ready", || {
        site.expect(&[(0, CLOUD, 7001, true)]);
        site.devices().iter().any(|device| device["stage"] == "ready").then_some(())
    });
    browser
        .follow("nav a")
        .awaits("Ready to confine")
        .fits("real-ready")
        .press("confine")
        .says("The device is confined.");
    site.expect(&[(0, CLOUD, 7001, true), (0, CLOUD, 7002, false)]);

    browser.awaits("Let it reach cloud.example on TCP port 7002").fits("real-suggestion").press("accept");
    site.expect(&[(0, CLOUD, 7002, true), (0, STRANGER, 7003, false)]);
    browser.awaits(&format!("Let it reach {STRANGER}")).press("dismiss").says("The suggestion is dismissed.");
    assert!(!browser.text().contains("Let it reach"));
    site.expect(&[(0, STRANGER, 7003, false)]);

    browser.follow("a.row").says("Reach cloud.example on TCP port 7001").awaits("packets dropped").fits("real-device");
    browser.press("undo").says("The earlier policy is back.");
    site.expect(&[(0, CLOUD, 7002, false)]);
    browser.follow("#versions a[href$='/2']").fits("real-version");
    assert_eq!(
        browser.evaluate("[...document.querySelectorAll('ins')].some(line => line.innerText.includes('7002'))"),
        true
    );
    browser.press("undo").says("It goes back to version 2.");
    site.expect(&[(0, CLOUD, 7002, true)]);

    browser
        .follow("nav a[href='/history']")
        .says("is confined to what was learned")
        .says(STRANGER)
        .fits("real-history");
    let metrics = site.get("GET /metrics HTTP/1.0");
    assert!(metrics.contains("limen_learning{stage=\"confined\"} 1\n"), "{metrics}");
    assert!(metrics.contains("limen_rule_packets_total"), "{metrics}");
    assert!(!metrics.contains("cloud") && !metrics.contains("203.0.113"), "{metrics}");
}

#[test]
fn a_device_is_ruled_paused_and_released_from_a_desk() {
    if !have_lab() || !have_tools(&["chromium"]) {
        return;
    }
    let (site, mut browser) = home_with_a_camera("");
    browser.says("7 days or more to go");
    browser.fill("name", "Küche <b>").press("rename").says("Küche <b>");
    site.await_device(0, "name", "Küche <b>");
    browser.press("force").has_status(200);
    site.expect(&[(0, CLOUD, 7001, true), (0, STRANGER, 7000, false)]);

    browser.fill("peer", "cloud.example:http").press("allow").has_status(422).says("http is not a port");
    assert_eq!(browser.evaluate("document.querySelector('#rules label input').value"), "cloud.example:http");
    browser.evaluate("document.querySelector('#rules select').value = 3600");
    browser.fill("peer", &format!("{STRANGER}:7000")).press("allow").says("1 hour left");
    site.expect(&[(0, STRANGER, 7000, true), (0, STRANGER, 7001, false)]);
    browser.press("lift").says("The rule is lifted.");
    site.expect(&[(0, STRANGER, 7000, false)]);
    browser.fill("peer", CLOUD).press("block").says(&format!("It may not reach or be reached by {CLOUD}"));
    site.expect(&[(0, CLOUD, 7001, false)]);

    browser.press("pause").says("15 minutes left");
    site.expect(&[(0, STRANGER, 7000, true)]);
    browser.press("resume").says("The pause is over.");
    site.expect(&[(0, STRANGER, 7000, false)]);
    browser.press("release").says("Learning");
    site.expect(&[(0, STRANGER, 7000, true), (0, CLOUD, 7001, false)]);
    browser.press("quarantine").says("Quarantined");
    site.expect(&[(0, STRANGER, 7000, false)]);
    browser.press("unquarantine").says("The quarantine is lifted.");
    site.expect(&[(0, STRANGER, 7000, true)]);
}
