//! The devices on the network that the daemon manages: finding and listing them, `quarantine`, `refresh` and `forget`.

use limen_error::Error;
use limen_gateway::{Action, Detail, Life, Overview, Query, Request, Stage, Standing, Summary};
use limen_network::Mac;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::output::{Output, counted, listed, note};
use crate::{Answer, Outcome, daemon};

#[derive(clap::Args)]
pub struct Quarantine {
    #[arg(required = true, value_name = "DEVICE")]
    devices: Vec<String>,
    /// Give them their policies back
    #[arg(long)]
    lift: bool,
}

#[derive(clap::Args)]
pub struct Refresh {
    /// By default, all
    #[arg(value_name = "DEVICE")]
    devices: Vec<String>,
}

/// The device with this MAC address, IP address or name.
pub fn find(device: &str) -> Result<Mac, Error> {
    match device.trim().parse() {
        Ok(mac) => Ok(mac),
        Err(_) => daemon::ask_network(Request::Find(vec![device.into()])).map(|[mac]: [Mac; 1]| mac),
    }
}

pub fn find_all(devices: &[String]) -> Result<Vec<Mac>, Error> {
    devices.iter().map(|device| find(device)).collect()
}

pub fn query<T: DeserializeOwned>(query: Query) -> Result<T, Error> {
    daemon::ask_network(Request::Query(query))
}

pub fn summary(device: Mac) -> Result<Summary, Error> {
    let found = query::<Vec<Detail>>(Query::Details(vec![device]))?.pop().map(|detail| detail.summary);
    found.ok_or_else(|| Error::input(format!("{device} is not known; `limen devices` lists those that are")))
}

/// Carries an action out, and says what it did to the policy, or else shows the device.
pub fn act(device: Mac, action: Action, out: &mut Output) -> Outcome {
    use Action::*;
    let makes_version =
        matches!(action, Confine { .. } | Allow { .. } | Block { .. } | Lift { .. } | Accept(_) | Undo(_));
    if out.json || !makes_version {
        return change(Request::Act { device, action }, out);
    }
    let changed: Vec<Summary> = daemon::ask_network(Request::Act { device, action })?;
    for (summary, version) in changed.iter().zip(query::<Life>(Query::Life(device))?.versions.last()) {
        out.line(format!("{} {} (version {})", title(summary), version.what, version.number))?;
        if summary.state == Standing::Free && summary.progress.stage != Some(Stage::LeftAlone) {
            out.flush()?;
            note("it is not confined, so it may do anything else too");
        }
    }
    Ok(Answer::Done)
}

pub fn title(device: &Summary) -> String {
    device.name.clone().unwrap_or_else(|| device.device.to_string())
}

/// How far learning has come, for a device that is not confined.
pub fn progress(device: &Summary) -> Option<String> {
    let left =
        device.progress.seconds_to_ready.map(|seconds| format!(", ready in {} at the soonest", roughly(seconds)));
    match device.progress.stage? {
        Stage::Learning => Some(format!("learning{}", left.unwrap_or_default())),
        Stage::Trial => Some(format!("on trial{}", left.unwrap_or_default())),
        Stage::Ready => Some("ready for `limen confine`".into()),
        Stage::LeftAlone => Some("left alone, since it never settles".into()),
        Stage::Confined => None,
    }
}

/// Rounds up to the largest unit that fits.
pub fn roughly(seconds: u64) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    let (length, unit) = units.into_iter().find(|unit| seconds >= unit.0 * 3 / 2).unwrap_or((1, "second"));
    counted(seconds.div_ceil(length).max(1), unit)
}

/// What the owner should know of a device, a line each.
pub fn remarks(device: &Summary) -> Vec<String> {
    let progress = &device.progress;
    let remarks = [
        device.inherits.map(|other| format!("inherited from {other}, whose identity or address it uses")),
        (!device.in_force).then(|| "not in force: see `limen status`".into()),
        device.awaits.as_ref().map(|why| format!("needs approval: {why}")),
        device.problem.clone(),
        progress.seconds_paused.map(|seconds| format!("paused for {}: nothing is dropped", roughly(seconds))),
        progress.alarm.clone(),
        (progress.suggestions > 0)
            .then(|| format!("{}: see `limen suggestions`", counted(progress.suggestions, "suggestion"))),
    ];
    remarks.into_iter().flatten().collect()
}

pub fn quarantine(Quarantine { devices, lift }: Quarantine, out: &mut Output) -> Outcome {
    change(Request::Quarantine { devices: find_all(&devices)?, lift }, out)
}

pub fn refresh(Refresh { devices }: Refresh, out: &mut Output) -> Outcome {
    // The settings may name local files.
    limen_daemon::reload(daemon::config()?)?;
    change(Request::Refresh(find_all(&devices)?), out)
        .inspect(|_| note("their files are being fetched; `limen devices` will show what came of it"))
}

pub fn forget(device: Mac, out: &mut Output) -> Outcome {
    let remaining: Vec<Summary> = daemon::ask_network(Request::Forget(device))?;
    match remaining.first().and_then(|summary| summary.policy.as_ref()) {
        _ if out.json => out.value(&json!({ "forgotten": device })),
        Some(policy) => out.line(format!("{device} is forgotten, and stays under {policy}")),
        None => out.line(format!("{device} is forgotten, and has no policy of its own")),
    }
    .map(|()| Answer::Done)
}

/// Shows the devices as they are afterwards.
pub fn change(request: Request, out: &mut Output) -> Outcome {
    let devices: Vec<Summary> = daemon::ask_network(request)?;
    if out.json { out.value(&json!({ "network": devices })) } else { print(&devices, out) }.map(|()| Answer::Done)
}

pub fn maker(device: &Summary) -> Option<String> {
    device.progress.maker.clone().or_else(|| device.progress.has_random_address.then(|| "(random address)".into()))
}

pub fn print(devices: &[Summary], out: &mut Output) -> Result<(), Error> {
    let mut rows = Vec::new();
    for device in devices {
        let state = format!("{}{}", device.state.name(), if device.has_left { ", away" } else { "" });
        let address = device.addresses.iter().rev().min_by_key(|address| address.is_ipv6()).map(ToString::to_string);
        let policy =
            [device.policy.clone(), progress(device)].into_iter().flatten().reduce(|one, two| one + "; " + &two);
        let [address, name, maker, policy] =
            [address, device.name.clone(), maker(device), policy].map(|text| text.unwrap_or_else(|| "-".into()));
        rows.push([device.device.to_string(), address, name, maker.chars().take(20).collect(), state, policy]);
        for remark in remarks(device) {
            rows.push([String::new(), String::new(), String::new(), String::new(), String::new(), remark]);
        }
    }
    if rows.is_empty() {
        out.line("no device on the network")
    } else {
        out.table("", ["device", "address", "name", "maker", "state", "policy"], &rows)
    }
}

pub fn headline(status: &Overview) -> String {
    let tally =
        |standing: Standing| (status.devices.iter().filter(|device| device.state == standing).count(), standing.name());
    let tallies = Standing::ALL
        .map(tally)
        .into_iter()
        .filter(|tally| tally.0 > 0)
        .map(|(number, name)| format!("; {number} {name}"));
    format!(
        "the daemon manages {} with {}{}",
        listed(&status.interfaces),
        status.backend.name(),
        tallies.collect::<String>()
    )
}

pub fn waiting_changes(status: &Overview) -> Option<String> {
    let count = status.devices.iter().filter(|device| device.awaits.is_some()).count();
    (count > 0).then(|| format!("changes for {} wait; `limen approve` shows them", counted(count, "device")))
}
