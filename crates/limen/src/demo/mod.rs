//! `limen demo`: start the daemon, wait, confirm.

mod home;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{iter, thread};

use home::{BOTNET, BRIEF, CAMERA, CLOUD, DemoHome, FIRMWARE, PATIENT, PHONE};
use limen_error::Error;
use limen_lab::Home;
use serde_json::{Value, json};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::output::Output;
use crate::{Answer, Outcome};

const SCANNED_HOSTS: u8 = 100;
const LONGEST_WAIT: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct Options {
    /// Leave the home running until Ctrl-C, and print the address of its page
    #[arg(long)]
    keep: bool,
}

fn unable(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::PermissionDenied => Error::machine("the demo makes network namespaces").remedy("run as root"),
        io::ErrorKind::NotFound => {
            Error::machine(format!("cannot run {error}")).remedy("install iproute2, nftables and dnsmasq")
        }
        _ => Error::machine(format!("cannot run the demo's home: {error}"))
            .remedy("it needs BPF, veth, bridges, IPv6 and nftables NAT"),
    }
}

/// Tells the story as it goes, and remembers whether each step came out as it should.
struct Story<'a> {
    home: &'a DemoHome,
    out: &'a mut Output,
    is_interrupted: Arc<AtomicBool>,
    steps: Vec<Value>,
    as_expected: bool,
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let is_interrupted = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, is_interrupted.clone()).map_err(unable)?;
    }
    let door = TcpListener::bind("127.0.0.1:0").map_err(unable)?;
    let home = door.local_addr().and_then(|address| DemoHome::new(address.port())).map_err(unable)?;
    let mut story = Story { home: &home, out, is_interrupted, steps: Vec::new(), as_expected: true };
    story.learn()?;
    story.confine()?;
    story.mend()?;
    story.scan()?;
    let page = options.keep.then(|| story.ask(&["login"])).transpose()?.map(|mut login| login["url"].take());
    if story.out.json {
        let (status, Story { as_expected, steps, .. }) = (story.ask(&["status"])?, &story);
        let report = json!({ "as_expected": as_expected, "steps": steps, "status": status, "page": page });
        story.out.value(&report).and_then(|()| story.out.flush())?;
    }
    if let Some(page) = page.as_ref().and_then(Value::as_str) {
        story.say(&format!(
            "\nThe home goes on until Ctrl-C. The printer is yours to confine, on its page:\n\n  {page}"
        ))?;
        story.keep(&door).map_err(unable)?;
    }
    Ok(if story.as_expected { Answer::Done } else { Answer::No })
}

impl Story<'_> {
    fn learn(&mut self) -> Result<(), Error> {
        self.say("A camera, a printer, a phone, a gateway and a cloud, each in a network namespace.\n")?;
        self.say("1. Start the daemon, and wait. A week of learning takes seconds here.")?;
        let mut round = 0;
        self.wait("the daemon did not start", |story| story.home.limen(&["suggestions"]).is_ok())?;
        self.wait("the camera did not become ready", |story| {
            round += 1;
            story.home.live(round);
            let devices = story.ask(&["devices"]).unwrap_or_default();
            [0, 1, 2].map(|index| &devices["network"][index]["stage"]) == ["ready", "ready", "left-alone"]
        })?;
        self.type_in(&["devices"])
    }

    fn confine(&mut self) -> Result<(), Error> {
        self.say("\n2. Confirm.")?;
        self.type_in(&["confine", "camera"])?;
        self.say("")?;
        self.attempt(&format!("the camera sends video to {CLOUD}"), CAMERA, (CLOUD, 443), true)?;
        self.attempt("the phone watches the camera", PHONE, (&Home::address(CAMERA).to_string(), 554), true)?;
        self.attempt(&format!("the camera calls {BOTNET}"), CAMERA, (BOTNET, 443), false)
    }

    fn mend(&mut self) -> Result<(), Error> {
        self.say("\n3. Months later, the camera needs one more name.")?;
        let update = format!("the camera fetches an update from {FIRMWARE}");
        self.say("")?;
        self.attempt(&update, CAMERA, (FIRMWARE, 443), false)?;
        let mut best = Value::Null;
        self.wait("nothing was suggested", |story| {
            best = story.ask(&["suggestions"]).unwrap_or_default()["suggestions"][0].clone();
            best["text"].as_str().is_some_and(|text| text.contains(FIRMWARE))
        })?;
        self.type_in(&["suggestions"])?;
        self.type_in(&["accept", "camera", best["id"].as_str().unwrap_or_default()])?;
        self.say("")?;
        self.attempt(&update, CAMERA, (FIRMWARE, 443), true)
    }

    fn scan(&mut self) -> Result<(), Error> {
        self.say("\n4. The camera is taken over.\n")?;
        let reached = self.home.scan(SCANNED_HOSTS).map_err(unable)?;
        self.step(&format!("the camera scans {SCANNED_HOSTS} hosts"), &format!("{reached} reached"), reached == 0)?;
        self.wait("the scan was not reported", |story| {
            story.ask(&["devices", "camera"]).is_ok_and(|camera| camera["network"][0]["alarm"].is_string())
        })?;
        self.type_in(&["devices", "camera"])
    }

    fn keep(&self, door: &TcpListener) -> io::Result<()> {
        let goes_on = || !self.is_interrupted.load(Ordering::Relaxed);
        let home = self.home;
        door.set_nonblocking(true)?;
        thread::scope(|scope| {
            let is_interrupted = &self.is_interrupted;
            scope.spawn(move || {
                while !is_interrupted.load(Ordering::Relaxed) {
                    home.live(0);
                    thread::sleep(Duration::from_secs(1));
                }
            });
            while goes_on() {
                for (visitor, _) in iter::from_fn(|| door.accept().ok()) {
                    // A browser tries again.
                    let _ = home.relay(visitor);
                }
                thread::sleep(Duration::from_millis(20));
            }
        });
        Ok(())
    }

    fn ask(&self, arguments: &[&str]) -> Result<Value, Error> {
        let printed = self.home.limen(&[arguments, &["--json"]].concat());
        printed.and_then(|text| Ok(serde_json::from_str(&text)?)).map_err(unable)
    }

    fn wait(&self, failure: &str, mut is_over: impl FnMut(&Self) -> bool) -> Result<(), Error> {
        let start = Instant::now();
        while !is_over(self) {
            if self.is_interrupted.load(Ordering::Relaxed) {
                return Err(Error::machine("the demo was interrupted"));
            } else if start.elapsed() > LONGEST_WAIT {
                return Err(unable(io::Error::other(failure)));
            }
            thread::sleep(Duration::from_millis(200));
        }
        Ok(())
    }

    fn say(&mut self, text: &str) -> Result<(), Error> {
        if self.out.json { Ok(()) } else { self.out.lines(text.split('\n')).and_then(|()| self.out.flush()) }
    }

    /// Runs a command, and shows it with what it prints.
    fn type_in(&mut self, arguments: &[&str]) -> Result<(), Error> {
        let printed = self.home.limen(arguments).map_err(unable)?;
        let lines = printed.lines().map(|line| format!("\n  {line}").trim_end_matches(' ').to_owned());
        self.say(&format!("\n  $ limen {}{}", arguments.join(" "), String::from_iter(lines)))
    }

    fn step(&mut self, what: &str, result: &str, as_expected: bool) -> Result<(), Error> {
        self.as_expected &= as_expected;
        self.steps.push(json!({ "step": what, "result": result, "as_expected": as_expected }));
        self.say(&format!("  {what:<58}{result}{}", if as_expected { "" } else { ", which is wrong" }))
    }

    fn attempt(&mut self, what: &str, device: usize, (peer, port): (&str, u16), should: bool) -> Result<(), Error> {
        let reached = self.home.reaches(device, peer, port, if should { PATIENT } else { BRIEF });
        self.step(what, if reached { "reached" } else { "blocked" }, reached == should)
    }
}
