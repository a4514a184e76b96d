//! Every page in a browser, for a made-up home that has a device at each stage. `docs/page.png` is `front-1280.png`.

#[path = "../../crates/page/tests/page/mock.rs"]
mod mock;

use std::net::TcpListener;

use limen_lab::Host;
use serde_json::json;

use crate::harness::*;
use crate::page_browser::Browser;
use mock::{CAMERA, HOSTILE, Mock};

#[test]
fn every_page_fits_a_desk_and_a_phone_whatever_a_device_calls_itself() {
    if !have_root() || !have_tools(&["ip", "chromium"]) {
        return;
    }
    let host = Host::new().unwrap();
    let mock = Mock::start(host.run(|| TcpListener::bind("127.0.0.1:8520")).unwrap());
    let mut browser = Browser::start(&host);
    browser.open("http://127.0.0.1:8520/").has_status(401).fits("login");
    browser.fill("code", "first").follow("button").has_status(200);
    let background = "getComputedStyle(document.body).backgroundColor";
    let light = browser.evaluate(background);
    for (look, text) in [("", None), ("-dark", Some(HOSTILE))] {
        mock.state().text = text;
        browser.follow("nav a").fits(&format!("front{look}"));
        browser.follow(&format!("a.row[href$='{CAMERA}']")).says("Traffic and drops").fits(&format!("device{look}"));
        browser.follow("#versions a").says("What changed").fits(&format!("version{look}"));
        browser.follow("nav a[href='/history']").says("4 minutes ago").fits(&format!("history{look}"));
        let dark = json!({ "features": [{ "name": "prefers-color-scheme", "value": "dark" }] });
        browser.call("Emulation.setEmulatedMedia", dark);
    }
    assert_ne!(browser.evaluate(background), light);
    browser.follow("nav a[href='/account']").press("invite").says("/login?code=second").fits("account");
}
