//! `limen remove`.

use limen_error::{Class, Error};
use limen_gateway::{Removal, RemoveOutcome};
use limen_network::Mac;
use serde_json::json;

use crate::output::{Output, counted, listed, note};
use crate::{Answer, Outcome, boundaries, daemon};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").required(true).multiple(true))]
pub struct Options {
    /// Free this device; can be repeated
    #[arg(long, short, group = "what", value_name = "MAC", value_delimiter = ',')]
    device: Vec<Mac>,
    /// Only devices on this interface; alone, free them all and the interface too
    #[arg(long, short, group = "what", value_name = "IF")]
    interface: Vec<String>,
    /// Only the policy of this name
    #[arg(long, group = "what")]
    name: Option<String>,
    /// Only policies for peripherals; alone, all of them, and what `allow` and `block` decided
    #[arg(long, group = "what", conflicts_with_all = ["device", "interface"])]
    peripherals: bool,
    /// Lift everything, at every boundary
    #[arg(long, group = "what", conflicts_with_all = ["device", "interface", "name", "peripherals"])]
    all: bool,
    /// With --all and no daemon running: forget nothing, so that it all comes back when the daemon starts
    #[arg(long, requires = "all")]
    keep: bool,
}

pub fn run(options: Options, out: &mut Output) -> Outcome {
    let config = daemon::config()?;
    if options.keep {
        limen_daemon::suspend(config, &daemon::services())?;
        let said =
            if out.json { out.value(&json!({ "kept": true })) } else { out.line("lifted until the daemon starts") };
        return said.map(|()| Answer::Done);
    }
    let policies = remove_from_peripherals(&options)?;
    if !out.json && (options.peripherals || !policies.is_empty()) {
        out.line(if policies.is_empty() {
            "no such policy was on peripherals".into()
        } else {
            format!("lifted from peripherals: {}", listed(&policies))
        })?;
    }
    let removal = Removal { devices: options.device, interfaces: options.interface, name: options.name };
    let removed = match (!options.peripherals).then(|| daemon::ask_network(limen_gateway::Request::Remove(removal))) {
        Some(Ok(removed)) => removed,
        Some(Err(error)) if policies.is_empty() || error.class == Class::Machine => return Err(error),
        _ => RemoveOutcome::default(),
    };
    if removed.is_managed {
        note("the daemon's own policies stay in force: `limen forget MAC` lifts one");
    }
    let mut report = json!({ "removed": removed.devices, "peripherals": policies });
    for boundary in boundaries::ALL {
        let Some(release) = boundary.release else { continue };
        let released = if options.all { (release.run)()? } else { Vec::new() };
        if !out.json && !released.is_empty() {
            out.line(format!("{}: {}", release.heading, listed(&released)))?;
        }
        report[boundary.name] = json!(released);
    }
    if !removed.still_closed.is_empty() {
        note(&format!(
            "{} is still closed, so a host without a policy gets nothing through it",
            listed(&removed.still_closed)
        ));
    }
    if out.json {
        out.value(&report)?;
    } else if !removed.devices.is_empty() || (policies.is_empty() && !options.peripherals) {
        out.line(format!("lifted from {}", counted(removed.devices.len(), "device")))?;
    }
    Ok(Answer::Done)
}

/// Returns the names of the policies that were lifted.
#[cfg(feature = "peripherals")]
fn remove_from_peripherals(options: &Options) -> Result<Vec<String>, Error> {
    if options.peripherals || (options.device.is_empty() && options.interface.is_empty() && daemon::has_state()?) {
        return daemon::ask(limen_gate::Request::Remove { name: options.name.clone(), by: limen_gate::caller() });
    }
    Ok(Vec::new())
}

#[cfg(not(feature = "peripherals"))]
fn remove_from_peripherals(options: &Options) -> Result<Vec<String>, Error> {
    if options.peripherals { Err(Error::machine(boundaries::LEFT_OUT)) } else { Ok(Vec::new()) }
}
