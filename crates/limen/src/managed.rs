//! The devices on the network that the daemon manages: listing them, `quarantine`, `refresh` and `forget`.

use limen_error::Error;
use limen_gateway::{Overview, Request, Standing, Summary};
use limen_network::Mac;
use serde_json::json;

use crate::output::{Output, counted, listed, note};
use crate::{Answer, Outcome, daemon};

#[derive(clap::Args)]
pub struct Quarantine {
    #[arg(required = true, value_name = "MAC")]
    devices: Vec<Mac>,
    /// Give them their policies back
    #[arg(long)]
    lift: bool,
}

#[derive(clap::Args)]
pub struct Refresh {
    /// By default, all
    #[arg(value_name = "MAC")]
    devices: Vec<Mac>,
}

pub fn quarantine(Quarantine { devices, lift }: Quarantine, out: &mut Output) -> Outcome {
    change(Request::Quarantine { devices, lift }, out)
}

pub fn refresh(Refresh { devices }: Refresh, out: &mut Output) -> Outcome {
    // The settings may name local files.
    limen_daemon::reload(daemon::config()?)?;
    change(Request::Refresh(devices), out)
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

pub fn print(devices: &[Summary], out: &mut Output) -> Result<(), Error> {
    let mut rows = Vec::new();
    for device in devices {
        let state = format!("{}{}", device.state.name(), if device.has_left { ", away" } else { "" });
        let address = device.addresses.iter().rev().min_by_key(|address| address.is_ipv6()).map(ToString::to_string);
        let [address, name, policy] =
            [&address, &device.name, &device.policy].map(|text| text.clone().unwrap_or_else(|| "-".into()));
        rows.push([device.device.to_string(), address, name, state, policy]);
        let remarks = [
            device.inherits.map(|other| format!("inherited from {other}, whose identity or address it uses")),
            (!device.in_force).then(|| "not in force: see `limen status`".into()),
            device.awaits.as_ref().map(|why| format!("needs approval: {why}")),
            device.problem.clone(),
        ];
        for remark in remarks.into_iter().flatten() {
            rows.push([String::new(), String::new(), String::new(), String::new(), remark]);
        }
    }
    if rows.is_empty() {
        out.line("no device on the network")
    } else {
        out.table("", ["device", "address", "name", "state", "policy"], &rows)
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
