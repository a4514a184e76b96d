//! Alerts reach a command and a webhook. Settings that are refused are the alert that a test can raise at will.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::time::Duration;

use limen_lab::Daemon;
use serde_json::Value;

use crate::harness::*;
use crate::maker::Page;
use crate::site::*;

struct Post {
    client: TcpStream,
    head: String,
    body: Value,
}

impl Post {
    fn accept(listener: &TcpListener) -> Self {
        listener.set_nonblocking(true).unwrap();
        let (client, _) = until("the webhook is called", || listener.accept().ok());
        client.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        let (mut reader, mut head) = (BufReader::new(&client), String::new());
        while !head.ends_with("\r\n\r\n") {
            assert_ne!(reader.read_line(&mut head).unwrap(), 0);
        }
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok()).unwrap();
        let body = serde_json::from_reader(reader.take(length)).unwrap();
        Self { client, head, body }
    }

    fn answer(mut self, status: &str) -> Value {
        write!(self.client, "HTTP/1.1 {status}\r\nContent-Length: 0\r\n\r\n").unwrap();
        self.body
    }
}

fn cause_a_problem(site: &Site, typo: &str) {
    site.configure(&format!("{typo} = 1"));
    site.limen(&["reload"]).exits(2);
}

/// Its one host is never heard, so no new device is reported.
fn quiet_site() -> Site {
    let site = Site::new(1);
    site.home.devices[0].ip("link set eth0 down").unwrap();
    site.home.gateway.ip("neighbour flush dev lan nud all").unwrap();
    site
}

#[test]
fn a_problem_reaches_the_command_and_the_webhook_and_a_storm_becomes_a_digest() {
    if !have_lab() {
        return;
    }
    let mut site = quiet_site();
    let listener = site.home.gateway.run(|| TcpListener::bind("127.0.0.1:8099")).unwrap();
    let script =
        site.files.write("notify", "#!/bin/sh\n{ id -u; id -G; env | grep -c LIMEN; echo \"$#\"; cat; } >>\"$1\"");
    let out = site.files.write("out", "");
    for (path, mode) in [(&site.files.path(""), 0o755), (&script, 0o755), (&out, 0o666)] {
        fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    }
    site.start(&format!("[alerts]\ncommand = ['notify', '{out}']\nwebhook = 'http://127.0.0.1:8099/hook/s3cret'"));
    cause_a_problem(&site, "first");

    let post = Post::accept(&listener);
    assert!(post.head.starts_with("POST /hook/s3cret ") && post.head.contains("application/json"), "{}", post.head);
    let is_poster =
        |id: &u32| fs::read_to_string(format!("/proc/{id}/cmdline")).is_ok_and(|line| line.contains("webhook"));
    let status = fs::read_to_string(format!("/proc/{}/status", site.processes().into_iter().find(is_poster).unwrap()));
    assert!(["Uid:\t65534\t65534", "Seccomp:\t2"].iter().all(|line| status.as_ref().unwrap().contains(line)));
    for number in 0..15 {
        cause_a_problem(&site, &format!("typo{number}"));
    }
    let first = post.answer("503 Later");
    assert!(first["alerts"][0]["event"] == "problem" && first["text"].as_str().unwrap().contains("`first`"), "{first}");
    assert_eq!(fs::read_to_string(&out).unwrap(), format!("65534\n65534\n0\n1\n{first}\n"));
    assert_eq!(Post::accept(&listener).answer("200 OK"), first);

    let digest = Post::accept(&listener).answer("307 Elsewhere\r\nLocation: http://127.0.0.1:8099/other");
    assert_eq!((digest["alerts"].as_array().unwrap().len(), &digest["left_out"]), (10, &5.into()));
    site.await_log("alert-failed", "307");
    assert!(listener.accept().is_err(), "it has followed the redirect");
    let problems = |entries: Vec<Value>| entries.iter().filter(|entry| entry["event"] == "problem").count();
    assert_eq!([problems(site.log()), problems(crate::history::history(&site, &[]))], [16; 2]);

    site.configure("[alerts]\nwebhook = 'http://chat.example/s3cret'");
    let (reload, status) = (site.limen(&["reload"]).exits(2).says("must be HTTPS"), site.limen(&["status"]).exits(1));
    assert!(!format!("{reload:?}{status:?}{:?}", site.log()).contains("s3cret"));
}

#[test]
fn a_webhook_over_https_is_sent_with_the_last_good_settings() {
    const ROOTS: &str = "/etc/ssl/certs/ca-certificates.crt";
    if !have_lab() || !have("the system's certificates", fs::exists(ROOTS).unwrap()) {
        return;
    }
    let mut site = quiet_site();
    site.server.put("/hook", Page::Status(204));
    site.start("[alerts]\nwebhook = 'https://maker.example/hook'");
    site.daemon = None;
    site.configure("typo = 1");
    let (mut command, root) = (site.command("sh"), site.authority.0.path("root.pem"));
    command.args(["-c", "mount --bind \"$0\" \"$1\" && exec \"$2\" serve --json", &root, ROOTS, LIMEN]);
    site.daemon = Some(Daemon(command.stderr(fs::File::create(site.files.path("log")).unwrap()).spawn().unwrap()));
    until("the server has the alert", || site.server.requests().contains(&("/hook".into(), 204)).then_some(()));
}

#[test]
fn the_manuals_settings_are_sound_and_bad_ones_are_refused_with_line_and_cause() {
    let files = Files::new();
    let check = |settings: &str| {
        let mut command = Command::new(LIMEN);
        Run::from(
            command
                .args(["serve", "--check"])
                .env("LIMEN_CONFIG", files.write("limen.toml", settings))
                .output()
                .unwrap(),
        )
    };
    let manual = fs::read_to_string(repository().join("docs/history.md")).unwrap();
    for block in manual.split("```toml\n").skip(1) {
        check(block.split("```").next().unwrap()).exits(0);
    }
    check("[history]\ndays = '7'\n[alerts]\ncommand = 'true'\nwebhook = ''\nuser = 65534").exits(0);
    let refusals = [
        ("[history]\ndays = -1", "whole number"),
        ("[history]\nmegabytes = 99999", "at most 4096"),
        ("[history]\nday = 1", "unknown field `day`"),
        ("[alerts]\ncommand = 'no-such-program'", "there is no program"),
        ("[alerts]\ncommand = 'logger -s'", "as a list"),
        ("[alerts]\ncommand = 'limen.toml'", "not executable"),
        ("[alerts]\nuser = 'root'", "not an unprivileged user"),
        ("[alerts]\nwebhook = 'chat.example/s3cret'", "not a URL"),
        ("[alerts]\nwebhook = https://chat.example/s3cret", ""),
        ("[alerts]\nurl = 'https://chat.example/s3cret'", "unknown field `url`"),
    ];
    for (settings, cause) in refusals {
        assert!(!check(settings).exits(2).says("limen.toml:2").says(cause).err.contains("s3cret"), "{settings}");
    }
}
