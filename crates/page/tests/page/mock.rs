//! A manager that knows a made-up home, checks sessions, and writes down what it is asked to change.

#![allow(dead_code, reason = "the crate's tests and the browser's each use a part")]

use std::io::BufReader;
use std::net::TcpListener;
use std::os::unix::net::UnixStream;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use limen_daemon::worker::{receive, send};
use limen_error::{Error, Result};
use limen_gateway::{Action, Errand, PageRequest, PageSettings, Query};
use serde_json::{Value, json};

pub const CAMERA: &str = "00:00:5e:00:53:01";
pub const PRINTER: &str = "00:00:5e:00:53:02";
pub const DOORBELL: &str = "00:00:5e:00:53:05";
pub const THERMOSTAT: &str = "00:00:5e:00:53:06";
pub const DIGEST: &str = "0123456789abcdef0123456789abcdef";
pub const URL: &str = "https://hearth.example/t2.json";
pub const HOSTILE: &str =
    "<img src=x onerror=alert(1)>\"'\u{1b}[2J\u{202e}WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW";
const POLICY: &str = "policy network\ndefault drop\n\nallow if reply\n# Seen on 7 days, under 14 names.\n\
    allow if from_device and peer.name == \"*.video.lumo.example\" and tcp.dstport == 443\n";

pub struct State {
    pub codes: Vec<String>,
    pub sessions: Vec<String>,
    pub devices: Vec<Value>,
    pub problems: Vec<String>,
    pub bypasses: Vec<Value>,
    /// Replaces every text that a device has a hand in.
    pub text: Option<&'static str>,
    /// The errands that were to change something.
    pub changes: Vec<Value>,
    pub requests: usize,
    /// Errands for a change that came with no good session.
    pub refused: usize,
}

pub struct Mock {
    pub port: u16,
    state: Arc<Mutex<State>>,
}

impl Mock {
    /// Serves the page on `socket`. The code `first` logs in.
    pub fn start(socket: TcpListener) -> Self {
        let state = Arc::new(Mutex::new(State {
            codes: vec!["first".into()],
            sessions: Vec::new(),
            devices: home(),
            problems: Vec::new(),
            bypasses: Vec::new(),
            text: None,
            changes: Vec::new(),
            requests: 0,
            refused: 0,
        }));
        let (port, shared) = (socket.local_addr().unwrap().port(), state.clone());
        let (ours, theirs) = UnixStream::pair().unwrap();
        send(&ours, &PageSettings { tls: None }).unwrap();
        thread::spawn(move || limen_page::run(&socket, theirs));
        thread::spawn(move || {
            let mut requests = BufReader::new(&ours);
            while let Some(request) = receive(&mut requests, 1 << 16) {
                let answer = shared.lock().unwrap().answer(request, port);
                send(&ours, &answer).unwrap();
            }
        });
        Self { port, state }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }
}

fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs()
}

pub fn device(number: u16, name: &str, maker: Option<&str>, stage: &str, quiet_seconds: u64) -> Value {
    let [high, low] = (0x5300 + number).to_be_bytes();
    json!({
        "device": format!("00:00:5e:00:{high:02x}:{low:02x}"), "name": name, "maker": maker, "stage": stage,
        "addresses": [format!("192.168.1.{}", 20 + low % 200), format!("2001:db8:4c1:a00:200:5eff:fe00:53{low:02x}")],
        "state": if stage == "confined" { "confined" } else { "free" }, "in_force": true, "has_left": false,
        "has_random_address": maker.is_none(), "seen": now() - quiet_seconds, "first_seen": now() - 9 * 86_400,
    })
}

fn home() -> Vec<Value> {
    let mut devices = vec![
        device(1, "Garden camera", Some("Lumo Optics"), "confined", 2),
        device(2, "Printer", Some("Inkwell"), "ready", 840),
        device(3, "Kitchen plug", Some("Voltik"), "confined", 70),
        device(4, "Living room TV", Some("Panorama"), "learning", 5),
        device(5, "Doorbell", Some("Chime Labs"), "trial", 130),
        device(6, "Thermostat", Some("Hearth"), "confined", 20),
        device(7, "Phone", None, "left-alone", 9),
        device(8, "Cellar sensor", Some("Voltik"), "confined", 300),
    ];
    devices[0]["suggestions"] = 1.into();
    devices[2]["alarm"] =
        "it tries address after address, or port after port, as a scan does, and is being stopped".into();
    devices[3]["seconds_to_ready"] = (2 * 86_400).into();
    devices[4]["seconds_to_ready"] = (5 * 3600).into();
    devices[5]["stage"] = Value::Null;
    devices[5]["policy"] = URL.into();
    devices[5]["awaits"] = "it allows more than the file in force".into();
    devices
}

impl State {
    fn answer(&mut self, request: PageRequest, port: u16) -> Result<Value> {
        self.requests += 1;
        let (session, errand) = match request {
            PageRequest::Counts => return Ok(self.query(Query::Overview)),
            PageRequest::CountsOf(devices) => return Ok(self.query(Query::Details(devices))),
            PageRequest::LogIn(code) => {
                let Some(place) = self.codes.iter().position(|known| *known == code) else { return Ok(Value::Null) };
                self.sessions.push(format!("secret-of-{}", self.codes.remove(place)));
                return Ok(json!(self.sessions.last()));
            }
            PageRequest::AsUser { session, errand } if self.sessions.contains(&session) => (session, errand),
            PageRequest::AsUser { errand, .. } => {
                self.refused += usize::from(!matches!(errand, Errand::Query(_) | Errand::Proposals));
                return Ok(Value::Null);
            }
        };
        Ok(match errand {
            Errand::Query(query) => self.query(query),
            Errand::Act { action: Action::Allow { peer, .. }, .. } if peer.contains('!') => {
                return Err(Error::input(format!("`{peer}` is not a peer")).remedy("give a name or an address"));
            }
            Errand::Act { .. } | Errand::Approve(_) => {
                self.changes.push(json!(errand));
                json!([])
            }
            Errand::Proposals => json!([{
                "devices": [THERMOSTAT], "url": self.or(URL), "digest": DIGEST, "old": "",
                "reason": self.or("it allows more than the file in force"),
                "new": self.or("allow if peer.name == \"weather.hearth.example\""),
            }]),
            Errand::Invite => {
                self.codes.push("second".into());
                json!({ "code": "second", "url": format!("http://127.0.0.1:{port}/login?code=second"), "seconds": 600 })
            }
            Errand::LogOut => {
                self.sessions.retain(|other| *other != session);
                true.into()
            }
        })
    }

    fn or(&self, usual: &'static str) -> &'static str {
        self.text.unwrap_or(usual)
    }

    fn summaries(&self) -> Vec<Value> {
        let mut devices = self.devices.clone();
        if let Some(text) = self.text {
            for key in ["name", "maker", "alarm", "problem", "policy", "signer"] {
                devices[0][key] = text.into();
            }
        }
        devices
    }

    fn query(&self, query: Query) -> Value {
        let suggestions = json!([{
            "id": "s1", "device": CAMERA, "text": self.or("reach firmware.lumo.example"),
            "why": self.or("it already uses other names of lumo.example"), "packets": 12, "first": now() - 900, "last": now() - 240,
        }]);
        match query {
            Query::Overview => json!({
                "backend": "bpf", "interfaces": ["br-lan"], "problems": self.problems, "bypasses": self.bypasses,
                "devices": self.summaries(), "alerts": { "new-device": 8 },
                "fetches": 1, "failed_fetches": 0, "crowded_out": 0, "compilations": 5,
            }),
            Query::Details(wanted) => {
                let wanted: Vec<_> = wanted.iter().map(|device| json!(device)).collect();
                let drop = json!({
                    "time": now(), "flow": "tcp 192.168.1.21:40112 > 203.0.113.9:443", "packets": 12,
                    "name": self.or("firmware.lumo.example"), "reason": "no rule allows it",
                });
                let known = self.summaries().into_iter().filter(|summary| wanted.contains(&summary["device"]));
                known.map(|summary| json!({ "summary": summary, "drops": [drop] })).collect()
            }
            Query::Life(_) => json!({
                "learned": self.or(POLICY), "notes": [self.or("one connection was seen only once, and is left out")],
                "habits": [
                    self.or("reach any name below video.lumo.example on TCP port 443"),
                    "reach pool.ntp.example on UDP port 123 (the time)", "be reached by nas on TCP port 554 (video)",
                ],
                "rules": [
                    { "allows": true, "peer": "nas:445", "text": self.or("may reach nas on port 445"), "seconds_left": 3000 },
                    { "allows": false, "peer": "ads.lumo.example", "text": "may not reach ads.lumo.example" },
                ],
                "suggestions": suggestions,
                "versions": [
                    { "number": 1, "time": now() - 200_000, "what": "is confined to what was learned" },
                    { "number": 2, "time": now() - 600, "what": self.or("may reach nas on port 445") },
                ],
                "minutes": traffic(60, 120), "hours": traffic(3600, 168),
            }),
            Query::Suggestions(_) => suggestions,
            Query::Change { .. } => json!({ "old": POLICY, "new": format!("{POLICY}{}\n", self.or("allow if tcp")) }),
            Query::History { limit, .. } => {
                let events = [
                    (200_000, "info", "changed", "is confined to what was learned (version 1)"),
                    (240, "warning", "drop", self.or("could not look up firmware.lumo.example")),
                ];
                let event = |(age, level, event, message): (u64, &str, &str, &str)| {
                    let time = humantime::format_rfc3339_millis(SystemTime::now() - Duration::from_secs(age));
                    json!({ "time": time.to_string(), "level": level, "event": event, "device": CAMERA, "message": message })
                };
                events.into_iter().take(limit).map(event).collect()
            }
        }
    }
}

fn traffic(step: u64, steps: u64) -> Value {
    let period = |back: u64| {
        let sent = step * (200 + back * back * 37 % 900 + if back % 24 < 7 { 2500 } else { 0 });
        let drops = if (4..15).contains(&back) { back % 3 } else { 0 };
        json!({ "time": (now() / step - back) * step, "sent": sent, "received": sent / 4, "drops": drops })
    };
    (0..steps).rev().map(period).collect()
}
