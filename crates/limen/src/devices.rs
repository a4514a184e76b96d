//! `limen devices` and `limen forget`, for the network and for peripherals.

use limen_gateway::{Overview, Query};
use serde_json::json;

#[cfg(feature = "peripherals")]
use crate::attached;
use crate::output::Output;
use crate::{Answer, Outcome, daemon, managed};

#[derive(clap::Args)]
pub struct Which {
    /// Its port, such as 1-2 or 0000:03:00.0, or its vendor and product, such as 0781:5581; for `forget`, also a MAC address
    pub device: String,
    /// Go ahead even if it is the last keyboard, or a disk in use
    #[arg(long)]
    pub force: bool,
}

fn overview() -> Result<Overview, limen_error::Error> {
    daemon::ask_network(limen_gateway::Request::Query(Query::Overview))
}

#[cfg(feature = "peripherals")]
pub fn list(out: &mut Output) -> Outcome {
    let devices = attached::list()?;
    let network = overview()?;
    if out.json {
        out.value(&json!({ "devices": devices, "network": network.devices }))?;
        return Ok(Answer::Done);
    }
    let has_network = !network.interfaces.is_empty() || !network.devices.is_empty();
    if !devices.is_empty() {
        attached::print(&devices, out)?;
        if has_network {
            out.line("")?;
        }
    } else if !has_network {
        out.line("no USB device is attached")?;
    }
    if has_network {
        managed::print(&network.devices, out)?;
    }
    Ok(Answer::Done)
}

#[cfg(not(feature = "peripherals"))]
pub fn list(out: &mut Output) -> Outcome {
    let hosts = overview()?.devices;
    if out.json {
        out.value(&json!({ "devices": [], "network": hosts }))?;
    } else {
        managed::print(&hosts, out)?;
    }
    Ok(Answer::Done)
}

pub fn forget(which: Which, out: &mut Output) -> Outcome {
    match which.device.parse() {
        Ok(mac) => managed::forget(mac, out),
        #[cfg(feature = "peripherals")]
        Err(_) => attached::decide(which, None, false, out),
        #[cfg(not(feature = "peripherals"))]
        Err(_) => Err(limen_error::Error::machine(crate::boundaries::LEFT_OUT)),
    }
}
