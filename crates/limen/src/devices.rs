//! `limen devices`, and `allow`, `block` and `forget` for one of them.

use limen_gate::{DeviceStatus, Request};
use limen_gateway::{Overview, Query};
use serde_json::json;

use crate::output::Output;
use crate::{Answer, Outcome, WORKSTATION, daemon, managed};
use limen_error::Error;

#[derive(clap::Args)]
pub struct Which {
    /// Its port, such as 1-2 or 0000:03:00.0, or its vendor and product, such as 0781:5581; for `forget`, also a MAC address
    device: String,
    /// Go ahead even if it is the last keyboard, or a disk in use
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub which: Which,
    /// For good and in any port, where else it is until the device is unplugged
    #[arg(long)]
    pub always: bool,
}

pub fn list(out: &mut Output) -> Outcome {
    let devices: Vec<DeviceStatus> = if WORKSTATION { daemon::ask(Request::Devices)? } else { Vec::new() };
    let network: Overview = daemon::ask_network(limen_gateway::Request::Query(Query::Overview))?;
    let has_network = !WORKSTATION || !network.interfaces.is_empty() || !network.devices.is_empty();
    let hosts = has_network.then_some(network.devices);
    if out.json {
        return out.value(&json!({ "devices": devices, "network": hosts.unwrap_or_default() })).map(|()| Answer::Done);
    }
    match (&hosts, devices.is_empty()) {
        (None, true) => out.line("no USB device is attached"),
        (Some(_), true) => Ok(()),
        (_, false) => print(&devices, out).and_then(|()| hosts.iter().try_for_each(|_| out.line(""))),
    }?;
    hosts.iter().try_for_each(|hosts| managed::print(hosts, out)).map(|()| Answer::Done)
}

pub fn forget(which: Which, out: &mut Output) -> Outcome {
    match which.device.parse() {
        Ok(mac) => managed::forget(mac, out),
        Err(_) => decide(which, None, false, out),
    }
}

pub fn decide(which: Which, allow: Option<bool>, always: bool, out: &mut Output) -> Outcome {
    // Finds out early whether this user may.
    daemon::ask::<Vec<DeviceStatus>>(Request::Devices)?;
    daemon::start()?;
    let device: Option<DeviceStatus> =
        daemon::ask(Request::Decide { device: which.device, allow, always, force: which.force })?;
    if out.json { out.value(&json!({ "device": device })) } else { print(device.as_slice(), out) }
        .map(|()| Answer::Done)
}

fn print(devices: &[DeviceStatus], out: &mut Output) -> Result<(), Error> {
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
        rows.extend(device.interfaces.iter().filter(|interface| !interface.allowed).map(|interface| {
            let name = format!("interface {}", interface.number);
            [String::new(), interface.class.clone(), state(false), name, interface.why.clone().unwrap_or_default()]
        }));
    }
    out.table("", ["port", "id", "state", "name", "why"], &rows)
}
