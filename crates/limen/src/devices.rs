//! `limen devices` and `limen forget`, for the network and for peripherals.

use std::net::IpAddr;

use limen_gateway::{Overview, Query};
use limen_network::Mac;
use serde_json::json;

#[cfg(feature = "peripherals")]
use crate::attached::{self, Detail};
use crate::output::Output;
use crate::{Answer, Outcome, daemon, managed, portrait};

#[derive(clap::Args)]
pub struct Which {
    /// Its port, such as 1-2 or 0000:03:00.0, or its vendor and product, such as 0781:5581; or on the network its MAC address, IP address or name
    pub device: String,
    /// With a vendor and product: only the peripheral with this serial number, which need not be attached
    #[arg(long, value_name = "TEXT")]
    pub serial: Option<String>,
    /// Go ahead even if it is the last keyboard, or a disk in use
    #[arg(long)]
    pub force: bool,
}

#[derive(clap::Args)]
pub struct Options {
    /// Tell all about this one: a peripheral's port or id, or on the network its MAC address, IP address or name
    device: Option<String>,
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    match &options.device {
        #[cfg(feature = "peripherals")]
        Some(device) if is_peripheral(device.trim()) => attached::show(device.trim(), out),
        Some(device) => portrait::run(managed::find(device)?, out),
        None => list(out),
    }
}

fn overview() -> Result<Overview, limen_error::Error> {
    daemon::ask_network(limen_gateway::Request::Query(Query::Overview))
}

#[cfg(feature = "peripherals")]
fn list(out: &mut Output) -> Outcome {
    let devices = attached::list()?;
    // Whoever may list the peripherals has no right to the network by that.
    let network = (!daemon::is_other_user()).then(overview).transpose()?;
    let (interfaces, hosts) = network.map(|network| (network.interfaces, network.devices)).unwrap_or_default();
    if out.json {
        out.value(&json!({ "devices": devices, "network": hosts }))?;
        return Ok(Answer::Done);
    }
    let has_network = !interfaces.is_empty() || !hosts.is_empty();
    if !devices.is_empty() {
        attached::print(&devices, Detail::WhereBlocked, out)?;
        if has_network {
            out.line("")?;
        }
    } else if !has_network {
        out.line("no USB device is attached")?;
    }
    if has_network {
        managed::print(&hosts, out)?;
    }
    Ok(Answer::Done)
}

#[cfg(not(feature = "peripherals"))]
fn list(out: &mut Output) -> Outcome {
    let hosts = overview()?.devices;
    if out.json {
        out.value(&json!({ "devices": [], "network": hosts }))?;
    } else {
        managed::print(&hosts, out)?;
    }
    Ok(Answer::Done)
}

/// Whether the text has the form of a peripheral's port or id. No host can take that over by calling itself so.
pub fn is_peripheral(text: &str) -> bool {
    let is_spelled_so = text.chars().all(|one| one.is_ascii_hexdigit() || "-.:@".contains(one));
    let is_address = text.parse::<Mac>().is_ok() || text.parse::<IpAddr>().is_ok();
    is_spelled_so && !is_address && (text.contains(':') || text.starts_with(|one: char| one.is_ascii_digit()))
}

pub fn forget(which: Which, out: &mut Output) -> Outcome {
    let host = (!is_peripheral(which.device.trim())).then(|| managed::find(&which.device));
    match host {
        Some(Ok(mac)) => managed::forget(mac, out),
        Some(Err(error)) if !which.device.trim().starts_with("usb") => Err(error),
        #[cfg(feature = "peripherals")]
        _ => attached::decide(which, None, false, Vec::new(), out),
        #[cfg(not(feature = "peripherals"))]
        _ => Err(limen_error::Error::machine(crate::boundaries::LEFT_OUT)),
    }
}
