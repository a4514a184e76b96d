//! The devices on the network that the daemon manages: listing them, `quarantine`, `refresh` and `forget`.

use limen_daemon::network::{Request, Standing, Status, Summary};
use limen_network::Mac;
use serde_json::json;

use crate::failure::Failure;
use crate::output::{Output, counted, listed, note, warn};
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
    change(Request::Refresh(devices), out)
        .inspect(|_| note("their files are being fetched; `limen devices` will show what came of it"))
}

pub fn forget(device: Mac, out: &mut Output) -> Outcome {
    daemon::ask_network::<Vec<Summary>>(Request::Forget(device))?;
    if out.json {
        out.value(&json!({ "forgotten": device }))
    } else {
        out.line(format!("{device} is forgotten, and has no policy of its own"))
    }
    .map(|()| Answer::Done)
}

/// Shows the devices as they are afterwards.
pub fn change(request: Request, out: &mut Output) -> Outcome {
    let devices: Vec<Summary> = daemon::ask_network(request)?;
    if out.json { out.value(&json!({ "network": devices })) } else { print(&devices, out) }.map(|()| Answer::Done)
}

pub fn print(devices: &[Summary], out: &mut Output) -> Result<(), Failure> {
    let mut rows = Vec::new();
    for device in devices {
        let state = format!("{}{}", device.state.name(), if device.has_left { ", away" } else { "" });
        let address = device.addresses.iter().rev().min_by_key(|address| address.is_ipv6()).map(ToString::to_string);
        let [address, name, policy] =
            [&address, &device.name, &device.policy].map(|text| text.clone().unwrap_or_else(|| "-".into()));
        rows.push([device.device.to_string(), address, name, state, policy]);
        let remarks = device.awaits.iter().map(|why| format!("needs approval: {why}")).chain(device.problem.clone());
        rows.extend(
            remarks
                .map(|remark| [String::new(), String::new(), String::new(), String::new(), remark.replace('\n', " ")]),
        );
    }
    if rows.is_empty() {
        out.line("no device on the network")
    } else {
        out.table("", ["device", "address", "name", "state", "policy"], &rows)
    }
}

pub fn headline(status: &Status) -> String {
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

/// It leaves out the problem that has been `shown` already.
pub fn warn_of(status: &Status, shown: Option<&String>) {
    for problem in status.problems.iter().filter(|&problem| Some(problem) != shown) {
        warn(&problem.replace('\n', "; "));
    }
    status.bypasses.iter().for_each(|bypass| warn(&format!("{}; {}", bypass.finding, bypass.remedy)));
    if let count @ 1.. = status.devices.iter().filter(|device| device.awaits.is_some()).count() {
        warn(&format!("changes for {} wait; `limen approve` shows them", counted(count, "device")));
    }
}
