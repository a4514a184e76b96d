//! `limen demo`. Its namespaces have no names and dnsmasq dies with it, so however it ends, nothing is left running.

use std::io;
use std::net::{IpAddr, TcpListener, TcpStream, UdpSocket};
use std::sync::Arc;
use std::time::Duration;

use limen_daemon::Status;
use limen_error::Error;
use limen_gateway::{Application, ApplyOutcome, NetworkStatus, NewPolicy, Removal, RemoveOutcome, Request};
use limen_lab::{Home, dns};
use limen_network::{Layer, Site};
use limen_policy::Source;
use serde_json::json;

use crate::output::Output;
use crate::{Answer, Outcome, daemon, input};

const POLICY: &str = include_str!("../../../examples/thermostat.json");
const BOTNET: &str = "botnet.example.net";
const CLOUD: &str = "cloud.example.com";
const FLOOD: usize = 100_000;
/// What the policy's `readings` entry allows in a minute.
const LIMIT: usize = 50;

fn unable(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::PermissionDenied => Error::machine("the demo makes network namespaces").remedy("run as root"),
        io::ErrorKind::NotFound => {
            Error::machine(format!("cannot run {error}")).remedy("install iproute2, nftables and dnsmasq")
        }
        _ => Error::machine(format!("cannot build the demo's network: {error}"))
            .remedy("it needs veth, bridges, IPv6 and nftables NAT"),
    }
}

/// Tells the story as it goes, and remembers whether each step came out as it should.
struct Story<'a> {
    out: &'a mut Output,
    steps: Vec<serde_json::Value>,
    as_expected: bool,
}

impl Story<'_> {
    fn say(&mut self, text: &str) -> Result<(), Error> {
        if self.out.json { Ok(()) } else { self.out.lines(text.split('\n')).and_then(|()| self.out.flush()) }
    }

    fn step(&mut self, what: &str, result: &str, as_expected: bool) -> Result<(), Error> {
        self.as_expected &= as_expected;
        self.steps.push(json!({ "step": what, "result": result, "as_expected": as_expected }));
        self.say(&format!("  {what:<52}{result}{}", if as_expected { "" } else { ", which is wrong" }))
    }

    fn attempt(&mut self, what: &str, reached: bool, should: bool) -> Result<(), Error> {
        self.step(what, if reached { "reached" } else { "blocked" }, reached == should)
    }
}

pub fn run(out: &mut Output) -> Outcome {
    let names = [format!("--host-record={CLOUD},203.0.113.10"), format!("--host-record={BOTNET},203.0.113.66")];
    let home = Home::new(1, &names).map_err(unable)?;
    let listen = || Ok::<_, io::Error>([TcpListener::bind("0.0.0.0:443")?, TcpListener::bind("0.0.0.0:23")?]);
    let _listeners = (home.cloud.run(listen).map_err(unable)?, home.devices[0].run(listen).map_err(unable)?);
    let mut story = Story { out, steps: Vec::new(), as_expected: true };

    story.say(
        "A thermostat, a NAT gateway with dnsmasq, and a cloud, each in a network namespace.\n\nWithout a policy:",
    )?;
    attempts(&home, &mut story, false)?;
    let loaded = input::parse(Arc::new(Source::new("thermostat.json", POLICY)))?;
    story.say(&format!(
        "\nThe thermostat's MUD file says:\n\n  {}",
        loaded.policy.to_string().trim_end().replace('\n', "\n  ")
    ))?;
    let device = Home::mac(0).parse().map_err(Error::input)?;
    let application = Application {
        interfaces: vec!["lan".into()],
        policies: vec![NewPolicy::new(Layer::new(loaded.source, loaded.policy, Site::default()))],
        devices: vec![device],
        name: Layer::DEFAULT_NAME.into(),
        backend: Some(limen_datapath::BackendKind::Bpf),
        ..Application::default()
    };
    home.gateway.run(|| ask::<ApplyOutcome>(Request::Apply(application)))?;
    story.say(&format!("\nAfter `limen apply thermostat.json --interface lan --device {device}`:"))?;
    attempts(&home, &mut story, true)?;
    let arrived = flood(&home).map_err(unable)?;
    story.step(
        &format!("a flood of {FLOOD} packets to {CLOUD}"),
        &format!("{arrived} arrived; the limit is {LIMIT} a minute"),
        arrived == LIMIT,
    )?;

    let request = Request::Status { devices: Vec::new(), with_texts: true };
    let status = home.gateway.run(|| ask::<Status<NetworkStatus>>(request))?.details.kernel;
    home.gateway.run(|| ask::<RemoveOutcome>(Request::Remove(Removal::default())))?;
    story.say("\nThe kernel counted it all, as `limen status` shows:")?;
    let Story { out, steps, as_expected } = story;
    if out.json {
        out.value(&json!({ "as_expected": as_expected, "steps": steps, "status": status }))?;
    } else {
        for device in &status.devices {
            crate::status::print_device(device, out)?;
        }
    }
    Ok(if as_expected { Answer::Done } else { Answer::No })
}

/// In the calling thread's namespace, and never with the machine's own settings or state.
fn ask<T: serde::de::DeserializeOwned>(request: Request) -> Result<T, Error> {
    let config = daemon::load_config().with_origin(limen_daemon::config::Origin::Usual);
    limen_daemon::ask::<limen_gateway::Manager, T>(&config, request)
}

fn attempts(home: &Home, story: &mut Story<'_>, confined: bool) -> Result<(), Error> {
    // What should get through is given long enough for a busy machine.
    let connects = |ip: IpAddr, port, should| {
        TcpStream::connect_timeout(&(ip, port).into(), Duration::from_millis(if should { 5_000 } else { 300 })).is_ok()
    };
    let targets = [(CLOUD, 443, true), (CLOUD, 23, !confined), ("203.0.113.99", 443, !confined)];
    for (target, port, should) in targets {
        let address = || target.parse().or_else(|_| dns::resolve(Home::GATEWAY, target, dns::A));
        let reached = home.devices[0].run(|| address().map(|ip| connects(ip, port, should))).map_err(unable)?;
        story.attempt(&format!("the thermostat connects to {target}:{port}"), reached, should)?;
    }
    let is_answered = home.devices[0].run(|| dns::resolve(Home::GATEWAY, BOTNET, dns::A)).is_ok();
    let result = if is_answered { "answered" } else { "refused" };
    story.step(&format!("the thermostat looks up {BOTNET}"), result, is_answered != confined)?;
    let reached = home.gateway.run(|| connects(Home::address(0), 23, !confined));
    story.attempt("a local host connects to the thermostat's telnet", reached, !confined)
}

/// How many packets of a flood reach the cloud.
fn flood(home: &Home) -> io::Result<usize> {
    let receiver = home.cloud.run(|| UdpSocket::bind("0.0.0.0:5684"))?;
    home.devices[0].run(|| {
        let socket = UdpSocket::bind("0.0.0.0:0")?;
        socket.connect((dns::resolve(Home::GATEWAY, CLOUD, dns::A)?, 5684))?;
        for _ in 0..FLOOD {
            socket.send(b"21.5")?;
        }
        Ok::<_, io::Error>(())
    })?;
    receiver.set_read_timeout(Some(Duration::from_millis(200)))?;
    Ok((0..FLOOD).take_while(|_| receiver.recv(&mut [0; 16]).is_ok()).count())
}
