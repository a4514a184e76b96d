//! Who gets in to the page, and who does not, in a browser.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};

use limen_lab::Home;
use serde_json::{Value, json};

use crate::harness::*;
use crate::page_browser::{Browser, invitation};
use crate::site::*;

const PAGE: &str = "http://127.0.0.1:8520";

/// Another site, on port 8000 of the gateway's loopback.
fn serve_elsewhere(site: &Site, page: String) {
    let listener = site.home.gateway.run(|| TcpListener::bind("127.0.0.1:8000")).unwrap();
    std::thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            let page = page.clone();
            // Chromium opens connections ahead of need, and leaves them idle.
            std::thread::spawn(move || {
                BufReader::new(&client).lines().map_while(Result::ok).find(String::is_empty);
                let _ = write!(client, "HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n{page}");
            });
        }
    });
}

fn cookie(browser: &mut Browser) -> Value {
    browser.call("Network.getCookies", json!({}))["cookies"][0].take()
}

#[test]
fn only_a_login_gets_in_and_only_its_own_forms_count() {
    if !have_lab() || !have_tools(&["chromium"]) {
        return;
    }
    let mut site = Site::new(1);
    site.start("");
    site.send(0, &[discover(mac(0), "", "camera")]);
    site.await_device(0, "name", "camera");
    let (link, device) = (invitation(&site), format!("{PAGE}/device/{}", Home::mac(0)));
    let mut browser = Browser::start(&site.home.gateway);
    assert!(!browser.open(&device).has_status(401).html().contains("camera"));
    browser.fill("code", "guess").follow("button").has_status(401).says("wrong, used or too old");
    // A preview of the link does not spend it.
    browser.open(&link).open(&link).follow("button").says("camera");
    let own = cookie(&mut browser);
    assert!(own["httpOnly"] == true && own["sameSite"] == "Strict", "{own}");
    browser.open(&link).follow("button").has_status(401).says("wrong, used or too old");

    // Another port of this host gets the cookie sent along, and here it even knows the token.
    let token = browser.open(&device).evaluate("document.querySelector('[name=token]').value");
    let fields = format!("<input name=token value={token}><input name=device value={}>", Home::mac(0));
    serve_elsewhere(&site, format!("<form method=post action={device}>{fields}<button name=do value=quarantine>Win"));
    for elsewhere in ["http://127.0.0.1:8000/", "http://other.example:8000/"] {
        browser.open(elsewhere).press("quarantine").has_status(403).says("nothing was done");
    }
    browser.open(&device).evaluate("document.querySelectorAll('[name=token]').forEach(field => field.remove())");
    browser.press("quarantine").has_status(403);
    browser.open("http://rebound.example:8520/metrics").has_status(421);
    site.await_device(0, "state", "free");

    site.restart();
    site.get("GET /login HTTP/1.0");
    let code = browser.open(&format!("{PAGE}/account")).press("invite").evaluate("document.all.code.innerText");
    browser.press("logout").says("sudo limen login");
    let stale =
        format!("GET / HTTP/1.1\r\nHost: 127.0.0.1:8520\r\nCookie: limen-8520={}", own["value"].as_str().unwrap());
    assert!(own["name"] == "limen-8520" && site.get(&stale).starts_with("HTTP/1.1 401"));
    browser.fill("code", code.as_str().unwrap()).follow("button").says("camera");
    site.limen(&["login", "--revoke"]).exits(0);
    browser.open(&device).has_status(401);
}

#[test]
fn off_loopback_a_login_needs_tls() {
    if !have_lab() || !have_tools(&["chromium"]) {
        return;
    }
    let mut site = Site::new(1);
    site.start("page = '0.0.0.0:8520'");
    assert!(site.get("GET /metrics HTTP/1.1\r\nHost: gateway.example").contains("limen_devices"));
    assert!(site.get("GET /login HTTP/1.0").starts_with("HTTP/1.1 403"));
    assert!(site.limen(&["login"]).says("TLS").out.is_empty());

    let [certificate, key, root] = ["server.pem", "server.key", "root.pem"].map(|name| site.authority.0.path(name));
    site.start(&format!("page = '0.0.0.0:8520'\npage-certificate = '{certificate}'\npage-key = '{key}'"));
    until("the page is served", || site.home.gateway.run(|| TcpStream::connect("127.0.0.1:8520")).ok());
    let client =
        "s_client -quiet -connect 192.168.77.1:8520 -verify_return_error -verify_hostname inside.example -CAfile";
    let arguments: Vec<_> = client.split(' ').chain([&*root]).collect();
    let metrics = site.home.devices[0].feed("openssl", &arguments, "GET /metrics HTTP/1.0\r\n\r\n").unwrap();
    assert!(metrics.contains("limen_devices"), "{metrics}");
    assert!(!site.get("GET /metrics HTTP/1.0").contains("HTTP"));

    let link = invitation(&site);
    let path = link.strip_prefix("https://192.168.77.1:8520").unwrap();
    let mut browser = Browser::start(&site.home.gateway);
    // The browser does not know the test's authority. OpenSSL has checked the certificate.
    browser.call("Security.setIgnoreCertificateErrors", json!({ "ignore": true }));
    browser.open(&format!("https://inside.example:8520{path}")).follow("button").says("Devices on lan");
    let own = cookie(&mut browser);
    assert!(own["secure"] == true && own["name"] == "__Host-limen-8520", "{own}");
    browser.follow("nav a[href='/account']").press("invite").says("https://inside.example:8520/login?code=");
}
