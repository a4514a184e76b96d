//! Forged forms, and requests that are out of bounds.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use limen_daemon::worker::send;
use limen_gateway::PageSettings;

use crate::client::Client;
use crate::mock::CAMERA;

#[test]
fn a_form_needs_its_own_sessions_token() {
    let mut client = Client::logged_in();
    let (other, fields) = (client.token.clone(), format!("do=release&device={CAMERA}"));
    client.post("/account", "do=invite");
    client.log_in("second");
    let own = client.token.clone();
    for token in ["", "secret-of-second", &other, &own[..40]] {
        client.token = token.into();
        client.post("/", &fields).is(403);
        client.post("/account", "do=logout").is(403);
    }
    client.get(&format!("/?token={own}&{fields}")).is(200);
    assert!(client.mock.state().changes.is_empty());
    client.token = own;
    client.post("/", &fields).is(303);
}

#[test]
fn a_form_from_another_origin_is_refused_even_with_the_token() {
    let client = Client::logged_in();
    client.post("/account", "do=invite");
    let requests = client.mock.state().requests;
    for header in [
        "Origin: http://other.example",
        "Origin: http://127.0.0.1:1",
        "Origin: null",
        "Sec-Fetch-Site: cross-site",
        "Sec-Fetch-Site: same-site",
    ] {
        let header = format!("{header}\r\n");
        client.request("POST /", &header, &format!("token={}&do=release&device={CAMERA}", client.token)).is(403);
        client.request("POST /login", &header, "code=second").is(403);
    }
    assert_eq!(client.mock.state().requests, requests);
}

#[test]
fn bad_requests_are_refused_and_every_answer_has_the_guards() {
    let client = Client::new();
    for (request, status) in [
        ("GET /metrics HTTP/1.1\r\nHost: rebound.example:8520", 421),
        ("GET /login HTTP/1.1\r\nHost: 127.0.0.1.rebound.example", 421),
        ("GET /login HTTP/1.1\r\nHost: localhost\r\nHost: rebound.example", 400),
        ("HEAD /login HTTP/1.1\r\nHost: [::1]", 200),
        ("GET /login HTTP/1.1\r\nHost: [::1]:8520", 200),
        ("PUT / HTTP/1.1", 405),
        ("\0", 400),
        (&format!("GET /{} HTTP/1.1", "x".repeat(20_000)), 400),
        ("POST /login HTTP/1.1\r\nContent-Length: 99999999", 413),
        ("POST /login HTTP/1.1\r\nContent-Length: -1", 400),
        ("POST /login HTTP/1.1\r\nTransfer-Encoding: chunked", 411),
    ] {
        let answer = client.send(&format!("{request}\r\n\r\n")).is(status);
        assert_eq!(answer.body.is_empty(), request.starts_with("HEAD"));
        let policy = answer.header("Content-Security-Policy").unwrap();
        assert!(policy.starts_with("default-src 'none';") && !policy.contains("unsafe"), "{policy}");
        assert!(policy.contains("frame-ancestors 'none'") && policy.contains("form-action 'self'"), "{policy}");
        assert_eq!(answer.header("Referrer-Policy"), Some("same-origin"));
        assert_eq!(answer.header("Cache-Control"), Some("no-store"));
    }
}

#[test]
fn a_crowd_of_idle_clients_loses_its_oldest() {
    let client = Client::new();
    let mut idle: Vec<_> = (0..70).map(|_| client.connect()).collect();
    client.get("/login").is(200);
    for (place, is_closed) in [(0, true), (69, false)] {
        idle[place].set_read_timeout(Some(Duration::from_millis(200))).unwrap();
        assert_eq!(idle[place].read(&mut [0]).is_ok(), is_closed);
    }
}

#[test]
fn a_body_that_trickles_is_cut_off() {
    let (mut socket, start) = (Client::new().connect(), Instant::now());
    socket.write_all(b"POST /login HTTP/1.1\r\nContent-Length: 1000\r\n\r\n").unwrap();
    while socket.write_all(b"x").is_ok() {
        assert!(start.elapsed().as_secs() < 20);
        std::thread::sleep(Duration::from_millis(100));
    }
    assert!(start.elapsed().as_secs() >= 4);
}

#[test]
fn a_bad_certificate_does_not_fall_back_to_plain_http() {
    let (ours, theirs) = UnixStream::pair().unwrap();
    send(&ours, &PageSettings { tls: Some(("no certificate".into(), "no key".into())) }).unwrap();
    assert_eq!(limen_page::run(&TcpListener::bind("127.0.0.1:0").unwrap(), theirs), None);
}
