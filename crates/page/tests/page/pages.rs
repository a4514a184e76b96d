//! What the pages show, and what their forms ask for.

use serde_json::json;

use crate::client::Client;
use crate::mock::{self, CAMERA, DIGEST, DOORBELL, HOSTILE, PRINTER, THERMOSTAT, URL};

#[test]
fn the_front_page_puts_what_needs_attention_first() {
    let client = Client::logged_in();
    client.mock.state().problems.push("the disk is full".into());
    client.mock.state().bypasses.push(json!({ "finding": "wlan0 forwards by itself", "remedy": "isolate it" }));
    let page = client.get("/").is(200).body;
    let mut rest = page.as_str();
    for text in [
        "The disk is full.",
        "as a scan does",
        "value=\"confine\"",
        "value=\"accept\"",
        "<ins>+ allow if peer.name",
        "value=\"approve\"",
        "isolate it",
        "Every device",
        "Chime Labs",
        "5 hours or more to go",
        "2 minutes ago",
        "Random address",
    ] {
        rest = rest.split_once(text).unwrap_or_else(|| panic!("no `{text}` in {rest}")).1;
    }
}

#[test]
fn a_thousand_devices_take_one_question() {
    let client = Client::logged_in();
    client.mock.state().devices = (0..1000).map(|n| mock::device(n, "plug", None, "ready", 0)).collect();
    client.mock.state().requests = 0;
    let page = client.get("/").is(200).says("And 990 more ready devices.").body;
    assert_eq!((client.mock.state().requests, page.matches("<a class=\"row").count()), (1, 1000));
    assert!(page.len() < 400_000, "{}", page.len());
}

#[test]
fn a_device_is_offered_only_what_its_stage_allows() {
    let client = Client::logged_in();
    let offered = |device: &str| {
        let page = client.get(&format!("/device/{device}")).is(200).body;
        let verbs = ["confine", "force", "release", "pause", "resume", "approve", "quarantine", "unquarantine"];
        verbs.into_iter().filter(|verb| page.contains(&format!("value=\"{verb}\""))).collect::<Vec<_>>()
    };
    assert_eq!(offered(CAMERA), ["release", "pause", "quarantine"]);
    assert_eq!(offered(PRINTER), ["confine", "quarantine"]);
    assert_eq!(offered(DOORBELL), ["force", "quarantine"]);
    assert_eq!(offered(THERMOSTAT), ["pause", "approve", "quarantine"]);
    client.mock.state().devices[0]["seconds_paused"] = 60.into();
    client.mock.state().devices[1]["state"] = "quarantined".into();
    assert_eq!(offered(CAMERA), ["release", "resume", "quarantine"]);
    assert_eq!(offered(PRINTER), ["unquarantine"]);
    for path in ["/device/x", "/device/02:00:00:00:00:99", &format!("/device/{CAMERA}/version/9"), "/history?device=x"]
    {
        client.get(path).is(404);
    }
}

#[test]
fn a_policy_that_the_kernel_lacks_is_not_called_confined() {
    let client = Client::logged_in();
    client.mock.state().devices[0]["in_force"] = false.into();
    client.get("/").says("Not in force").says("3 confined");
}

#[test]
fn each_form_becomes_its_errand_and_leads_back() {
    let (client, path) = (Client::logged_in(), format!("/device/{CAMERA}"));
    for (fields, action) in [
        ("confine", json!({ "confine": { "force": false } })),
        ("force", json!({ "confine": { "force": true } })),
        ("release", json!("release")),
        ("allow&peer=+*.a.example%3A443&seconds=", json!({ "allow": { "peer": "*.a.example:443", "seconds": null } })),
        ("block&peer=b&seconds=60", json!({ "block": { "peer": "b", "seconds": 60 } })),
        ("lift&peer=b", json!({ "lift": { "peer": "b" } })),
        ("pause&seconds=900", json!({ "pause": { "seconds": 900 } })),
        ("resume", json!("resume")),
        ("accept&id=s1", json!({ "accept": "s1" })),
        ("dismiss&id=s1", json!({ "dismiss": "s1" })),
        ("undo", json!({ "undo": null })),
        ("undo&version=1", json!({ "undo": 1 })),
        ("rename&name=K%C3%BCche+%2B+1", json!({ "rename": "Küche + 1" })),
        ("rename&name=+", json!({ "rename": null })),
        ("quarantine", json!({ "quarantine": { "lift": false } })),
        ("unquarantine", json!({ "quarantine": { "lift": true } })),
    ] {
        let answer = client.post(&path, &format!("device={CAMERA}&do={fields}")).is(303);
        assert_eq!(client.mock.state().changes.pop(), Some(json!({ "act": { "device": CAMERA, "action": action } })));
        let next = answer.header("Location").unwrap();
        assert!(next.starts_with(&path), "{next}");
        client.get(next).is(200).says("role=\"status\"");
    }
    client.post("/", &format!("do=approve&devices={CAMERA}+{PRINTER}&url={URL}&digest={DIGEST}")).is(303);
    let approvals = [CAMERA, PRINTER].map(|device| json!({ "device": device, "url": URL, "digest": DIGEST }));
    assert_eq!(client.mock.state().changes, [json!({ "approve": approvals })]);
}

#[test]
fn no_form_is_too_long_for_the_managers_channel() {
    let client = Client::logged_in();
    let devices: Vec<_> = (0..1000).map(|n| limen_network::Mac(0x0200_0000_0000 + n).to_string()).collect();
    client.post("/", &format!("do=approve&devices={}&url={URL}&digest={DIGEST}", devices.join("+"))).is(303);
    let approved = |change: &serde_json::Value| change["approve"].as_array().unwrap().len();
    assert_eq!(client.mock.state().changes.iter().map(approved).sum::<usize>(), 1000);
    client.post("/", &format!("do=rename&device={CAMERA}&name={}", "x".repeat(100_000))).is(422).says("too long");
}

#[test]
fn an_error_is_shown_with_its_remedy_and_what_was_typed() {
    let (client, path) = (Client::logged_in(), format!("/device/{CAMERA}"));
    let post = |fields: &str| client.post(&path, &format!("device={CAMERA}&do={fields}")).is(422);
    post("allow&peer=oh!&seconds=3600")
        .says("<code>oh!</code> is not a peer.")
        .says("Give a name or an address.")
        .says("value=\"oh!\"")
        .says("value=\"3600\" selected");
    post("allow&peer=a&seconds=soon").says("<code>seconds</code> is missing or malformed");
    post("block&peer=+").says("No peer was given.");
    post("explode");
    assert!(client.mock.state().changes.is_empty());
}

#[test]
fn what_a_device_says_stays_text() {
    let client = Client::logged_in();
    client.mock.state().text = Some(HOSTILE);
    for path in ["/", &format!("/device/{CAMERA}"), &format!("/device/{CAMERA}/version/2"), "/history"] {
        let page = client.get(path).is(200).says("&lt;img src=x").body;
        // A hidden field has to go back as it came.
        let shown: String = page.split('<').filter(|tag| !tag.starts_with("input type=\"hidden\"")).collect();
        assert!(!page.contains("<img") && !shown.contains(['\u{1b}', '\u{202e}']), "{path}");
    }
}
