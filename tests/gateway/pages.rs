//! The page, the report and the metrics.

use limen_lab::Home;

use crate::harness::*;
use crate::maker::mud;
use crate::page_browser::Browser;
use crate::site::*;

const HOSTILE: &str = "<img src=x onerror=document.title=1>\"\\\n\u{1b}[2J";

/// The page as Chromium has it once it has run whatever it would.
fn in_browser(browser: &mut Browser, address: &str) -> String {
    let page = browser.open(address).html();
    assert!(
        page.contains("· Limen</title>")
            && !page.contains("<img")
            && !page.contains("<script")
            && !page.contains('\u{1b}'),
        "{page}"
    );
    page
}

#[test]
fn pages_metrics_and_logs_show_each_device_and_keep_its_words_as_text() {
    if !have_lab() || !have_tools(&["chromium"]) {
        return;
    }
    let mut site = Site::new(4);
    let file = mud(&[7001])
        .replace("cloud-7001-from-ipv4", &serde_json::json!(HOSTILE).to_string()[1..].replace("2J\"", "2J"));
    let file = file.replacen(
        "\"forwarding\": \"accept\"",
        "\"forwarding\": \"accept\", \"packet-rate\": \"40/hour\", \"byte-rate\": \"9kb/hour\"",
        1,
    );
    site.publish("camera", &file, Some("signer"));
    site.publish("lamp", &mud(&[7002]), None);
    site.start("");
    site.send(0, &[discover(0x0200_0000_770a, &url("camera"), HOSTILE)]);
    site.send(1, &[discover(0x0200_0000_770b, &url("lamp"), "hall-lamp")]);
    site.announce(2, &format!("https://{HOSTILE}").replace(' ', "/"));
    site.await_device(0, "state", "confined");
    site.await_device(1, "awaits", "not signed");
    site.home.devices[0].run(|| limen_lab::dns::resolve(Home::GATEWAY, "data.other.example", 1)).unwrap_err();
    site.expect(&[
        (0, CLOUD, 7001, true),
        (0, STRANGER, 7002, false),
        (1, CLOUD, 7002, false),
        (3, STRANGER, 7002, true),
    ]);

    let mut browser = Browser::logged_in(&site);
    let all = in_browser(&mut browser, "http://127.0.0.1:8520/");
    assert!(
        ["&lt;img src=x", "hall-lamp", "waits for approval", ">Learning<", "is not a URL"]
            .iter()
            .all(|text| all.contains(text)),
        "{all}"
    );
    browser.fits("mud-front");
    let one = in_browser(&mut browser, &format!("http://127.0.0.1:8520/device/{}", Home::mac(0)));
    browser.evaluate("document.querySelector('#technical').open = true");
    browser.fits("mud-device");
    assert!(one.contains("data.other.example"), "{one}");
    assert!(
        ["cloud.example", CLOUD, "203.0.113.66:7002", "no rule allows it", "<meter max=\"40\"", "of 9.0 kB/hour"]
            .iter()
            .all(|text| one.contains(text)),
        "{one}"
    );
    let (policy, report) = (
        site.files.write(
            "policy.json",
            std::fs::read_to_string(example("thermostat.json")).unwrap().replacen("\"cloud\"", "\"<img src=x>\"", 1),
        ),
        site.files.path("report.html"),
    );
    limen(&["test", &policy, &example("thermostat.pcap"), "--report", &report]).exits(0);
    let report = in_browser(&mut browser, &format!("file://{report}"));
    assert!(
        ["&lt;img src=x", "<meter", "First frame"].iter().all(|text| report.contains(text)) && !report.contains("href"),
        "{report}"
    );

    let metrics = site.get("GET /metrics HTTP/1.0");
    let metrics = metrics.split_once("\r\n\r\n").unwrap().1;
    assert!(
        metrics.contains("limen_devices{state=\"waiting\"} 2\n") && metrics.contains("limen_approvals_awaited 1\n"),
        "{metrics}"
    );
    assert!(metrics.lines().any(|line| line.starts_with("limen_rule_drops_total{device=\"02:00:00:00:77:0a\"")
        && line.contains("default")
        && !line.ends_with(" 0")));
    if have("promtool (set LIMEN_PROMTOOL)", std::env::var_os("LIMEN_PROMTOOL").is_some()) {
        let oracle = std::env::var("LIMEN_PROMTOOL").unwrap();
        site.home.gateway.feed(&oracle, &["check", "metrics"], metrics).unwrap();
    }
    for text in [
        metrics.into(),
        site.limen(&["devices"]).out,
        site.limen(&["status"]).out,
        std::fs::read_to_string(site.files.path("log")).unwrap(),
    ] {
        assert!(
            !text.contains('\u{1b}') && !text.lines().any(|line| line.starts_with("[2J") || line.starts_with("\\u")),
            "{text}"
        );
    }
    for (request, status) in [
        ("PUT / HTTP/1.1", 405),
        ("GET /device/x HTTP/1.1", 401),
        ("GET / HTTP/1.1\r\nHost: rebound.example:8520", 421),
        ("\0", 400),
        ("HEAD /login HTTP/1.1\r\nHost: [::1]", 200),
    ] {
        assert!(site.get(request).starts_with(&format!("HTTP/1.1 {status}")), "{request}");
    }
    browser.open("http://127.0.0.1:8520/").says("not signed").follow(".item .button").says("tcp.dstport == 7002");
    browser.press("approve").says("The change is approved.");
    site.await_device(1, "state", "confined");
    assert!(receiver::connect(&site.home, &site.home.devices[3], "192.168.77.1", 8520) != receiver::Attempt::Connected);
}
