//! The peripherals that are attached: the verbs that only they have, and their part of `devices` and `status`.

use std::collections::BTreeSet;

use limen_daemon::Status;
use limen_error::Error;
use limen_gate::{Choice, Decided, DeviceStatus, GateStatus, InterfaceStatus, Request};
use limen_policy::quote;
use serde_json::json;

use crate::boundaries::{Run, StatusPart};
use crate::devices::Which;
use crate::output::{Output, counted, listed, table};
use crate::start::ensure_daemon;
use crate::{Answer, Outcome, confirm, daemon, decisions, notify, setup};

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Allow the USB devices that are attached and no others, with the policies that suit any laptop
    Setup(setup::Options),
    /// List what `allow` and `block` have decided of peripherals
    Decisions,
    /// Keep the change that `apply --confirm` made
    Confirm,
    /// In a desktop session: show each blocked device, and offer to allow it
    Notify,
}

impl Run for Verb {
    fn run(self, out: &mut Output) -> Outcome {
        match self {
            Self::Setup(options) => setup::run(&options, out),
            Self::Decisions => decisions::run(out),
            Self::Confirm => confirm::run(out),
            Self::Notify => notify::run(),
        }
    }
}

pub fn list() -> Result<Vec<DeviceStatus>, Error> {
    daemon::ask(Request::Devices)
}

/// `limen devices`, for the peripherals with one port or id.
pub fn show(name: &str, out: &mut Output) -> Outcome {
    let mut devices = list()?;
    devices
        .retain(|device| [&device.port, &device.instance, &device.id].iter().any(|own| own.eq_ignore_ascii_case(name)));
    if devices.is_empty() {
        return Err(
            Error::input(format!("`{name}` is no device that is attached")).remedy("`limen devices` lists them")
        );
    } else if out.json {
        out.value(&json!({ "devices": devices }))?;
    } else {
        print(&devices, Detail::Always, out)?;
    }
    Ok(Answer::Done)
}

/// Allows or blocks a device. With `allow` as `None`, it leaves the device to the policies again.
pub fn decide(which: Which, allow: Option<bool>, always: bool, overrules: Vec<String>, out: &mut Output) -> Outcome {
    if !daemon::is_other_user() {
        // A user who lacks the right is refused here, before a daemon is started.
        list()?;
        ensure_daemon()?;
    }
    let Which { device, serial, force } = which;
    let choice = Choice { device: device.trim().into(), serial, allow, always, overrules, force };
    let Decided { device } = daemon::ask(Request::Decide { choice: choice.clone(), by: limen_gate::caller() })?;
    if out.json {
        out.value(&json!({ "device": device }))?;
    } else if let Some(device) = device {
        print(&[device], Detail::Always, out)?;
    } else {
        let which =
            choice.serial.map_or("any serial number".into(), |serial| format!("serial {}", quote(serial.as_bytes())));
        let fate = match allow {
            Some(true) => "allowed for good",
            Some(false) => "blocked for good",
            None => "left to the policies",
        };
        out.line(format!("{}, with {which}, is not attached, and is {fate}", choice.device))?;
    }
    Ok(Answer::Done)
}

/// Which devices are described in full.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    WhereBlocked,
    Always,
}

fn is_partly_blocked(device: &DeviceStatus) -> bool {
    !device.allowed || device.interfaces.iter().any(|interface| interface.why.is_some())
}

/// What a device says of itself, and what it can be. Its own words are in quotes.
pub fn particulars(device: &DeviceStatus) -> Vec<String> {
    let quoted = |label: &str, text: &str| (!text.is_empty()).then(|| format!("{label} {}", quote(text.as_bytes())));
    let identity = listed([quoted("maker", &device.maker), quoted("serial", &device.serial)].into_iter().flatten());
    let has_several = device.interfaces.iter().any(|other| other.configuration != device.interfaces[0].configuration);
    let describe = |InterfaceStatus { number, class, why, configuration, what, .. }: &InterfaceStatus| {
        let place = if has_several { format!(" of configuration {configuration}") } else { String::new() };
        let verb = if device.allowed { "is blocked" } else { "would stay blocked" };
        let fate = why.as_ref().map(|why| format!("; it {verb}: {why}")).unwrap_or_default();
        format!("interface {number}{place}: {what} ({class}){fate}")
    };
    let warnings = device.warnings.iter().map(|warning| format!("warning: {warning}"));
    let identity =
        [Some(identity).filter(|line| !line.is_empty()), device.hash.as_ref().map(|hash| format!("hash {hash}"))];
    warnings.chain(identity.into_iter().flatten()).chain(device.interfaces.iter().map(describe)).collect()
}

/// The rules that have dropped its traffic, and the command that would lift all that keeps an allowed device from working.
fn objections(device: &DeviceStatus) -> Vec<String> {
    let mut lines: Vec<_> =
        device.dropped.iter().map(|dropped| format!("traffic was dropped: {}", dropped.why)).collect();
    let on_interfaces = device.interfaces.iter().flat_map(|interface| &interface.policy).filter(|_| device.allowed);
    let policies: BTreeSet<_> = on_interfaces.chain(device.dropped.iter().map(|dropped| &dropped.policy)).collect();
    if !policies.is_empty() {
        let flag = |policy: &&String| format!(" --overrule {}", shlex::try_quote(policy).unwrap_or_default());
        lines.push(format!(
            "if you trust it: limen allow {}{}",
            device.port,
            String::from_iter(policies.iter().map(flag))
        ));
    }
    lines
}

pub fn print(devices: &[DeviceStatus], detail: Detail, out: &mut Output) -> Result<(), Error> {
    let row = |device: &DeviceStatus| {
        let state = if device.allowed { "allowed" } else { "blocked" };
        [device.port.clone(), device.id.clone(), state.into(), device.name.clone(), device.why.clone()]
    };
    let mut lines =
        table("", ["port", "id", "state", "name", "why"], &Vec::from_iter(devices.iter().map(row))).into_iter();
    out.lines(lines.next())?;
    for (device, line) in devices.iter().zip(lines) {
        out.line(line)?;
        let is_described = detail == Detail::Always || is_partly_blocked(device) || !device.warnings.is_empty();
        let described = if is_described { particulars(device) } else { Vec::new() };
        out.lines(described.into_iter().chain(objections(device)).map(|line| format!("    {line}")))?;
    }
    Ok(())
}

/// The policies for peripherals, for `limen status`.
pub fn status(is_wanted: bool) -> Result<StatusPart, Error> {
    let status: Status<GateStatus> =
        if is_wanted && daemon::has_state()? { daemon::ask(Request::Status)? } else { Status::default() };
    let mut json = json!(status.details);
    json["daemon"] = json!(status.daemon);
    json["problems"] = json!(status.problems);
    Ok(StatusPart {
        json,
        lines: status_lines(&status.details),
        has_policies: !status.details.policies.is_empty(),
        problems: status.problems,
        warnings: status.warnings,
    })
}

fn status_lines(status: &GateStatus) -> Vec<String> {
    let mut lines = Vec::new();
    for policy in &status.policies {
        let mode = if policy.monitor { ", only monitored: nothing is really dropped" } else { "" };
        lines.push(format!("peripherals: policy `{}` from {}{mode}", policy.name, policy.file));
        let rows = policy.rules.iter().map(|rule| {
            let name = rule.rule.clone().unwrap_or_else(|| "(default)".into());
            [name, rule.action.clone(), listed(&rule.enforced_by), rule.events.to_string(), rule.dropped.to_string()]
        });
        lines.extend(table("  ", ["rule", "action", "enforced by", "events", "dropped"], &rows.collect::<Vec<_>>()));
        lines.push(String::new());
    }
    if let Some(left) = status.seconds_to_confirm {
        lines.push(format!("the last change is undone in {}, unless you run `limen confirm`", counted(left, "second")));
    }
    lines
}
