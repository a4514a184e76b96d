//! The peripherals that are attached: the verbs that only they have, and their part of `devices` and `status`.

use limen_daemon::Status;
use limen_error::Error;
use limen_gate::{DeviceStatus, GateStatus, Request};
use serde_json::json;

use crate::boundaries::{Run, StatusPart};
use crate::devices::Which;
use crate::output::{Output, counted, listed, table};
use crate::start::ensure_daemon;
use crate::{Answer, Outcome, confirm, daemon, notify};

#[derive(clap::Subcommand)]
pub enum Verb {
    /// Keep the change that `apply --confirm` made
    Confirm,
    /// In a desktop session: show each blocked device, and offer to allow it
    Notify,
}

impl Run for Verb {
    fn run(self, out: &mut Output) -> Outcome {
        match self {
            Self::Confirm => confirm::run(out),
            Self::Notify => notify::run(),
        }
    }
}

pub fn list() -> Result<Vec<DeviceStatus>, Error> {
    daemon::ask(Request::Devices)
}

/// Allows or blocks a device. With `allow` as `None`, it leaves the device to the policies again.
pub fn decide(which: Which, allow: Option<bool>, always: bool, out: &mut Output) -> Outcome {
    // A user who lacks the right is refused here, before a daemon is started.
    list()?;
    ensure_daemon()?;
    let device: Option<DeviceStatus> =
        daemon::ask(Request::Decide { device: which.device, allow, always, force: which.force })?;
    if out.json {
        out.value(&json!({ "device": device }))?;
    } else {
        print(device.as_slice(), out)?;
    }
    Ok(Answer::Done)
}

pub fn print(devices: &[DeviceStatus], out: &mut Output) -> Result<(), Error> {
    let state = |allowed| if allowed { "allowed" } else { "blocked" }.to_owned();
    let mut rows = Vec::new();
    for device in devices {
        rows.push([
            device.port.clone(),
            device.id.clone(),
            state(device.allowed),
            device.name.clone(),
            device.why.clone(),
        ]);
        for interface in device.interfaces.iter().filter(|interface| !interface.allowed) {
            let name = format!("interface {}", interface.number);
            let why = interface.why.clone().unwrap_or_default();
            rows.push([String::new(), interface.class.clone(), state(false), name, why]);
        }
    }
    out.table("", ["port", "id", "state", "name", "why"], &rows)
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
