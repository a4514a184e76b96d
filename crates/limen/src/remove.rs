//! `limen remove`.

use limen_daemon::applied;
use limen_daemon::peripherals::Request;
use limen_network::Mac;
use limen_network::kernel::Removal;
use serde_json::json;

use crate::output::{Output, counted, listed, note};
use crate::{Answer, Outcome, daemon};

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
        limen_daemon::suspend(config)?;
        let said =
            if out.json { out.value(&json!({ "kept": true })) } else { out.line("lifted until the daemon starts") };
        return said.map(|()| Answer::Done);
    }
    let is_for_peripherals =
        options.peripherals || (options.device.is_empty() && options.interface.is_empty() && daemon::has_state()?);
    let policies: Vec<String> =
        if is_for_peripherals { daemon::ask(Request::Remove(options.name.clone()))? } else { Vec::new() };
    if !out.json && (options.peripherals || !policies.is_empty()) {
        out.line(if policies.is_empty() {
            "no such policy was on peripherals".into()
        } else {
            format!("lifted from peripherals: {}", listed(&policies))
        })?;
    }
    if !options.peripherals && daemon::network()?.is_some() {
        note("the daemon puts its own policies back: `limen forget MAC` lifts one");
    }
    let removal = Removal { devices: options.device, interfaces: options.interface, name: options.name };
    let removed = match (!options.peripherals).then(|| applied::remove(config, &removal)) {
        Some(Ok(removed)) => removed,
        Some(Err(error)) if policies.is_empty() || matches!(error, limen_daemon::Error::Machine(_)) => {
            return Err(error.into());
        }
        _ => Default::default(),
    };
    if !removed.still_closed.is_empty() {
        note(&format!(
            "{} is still closed, so a host without a policy gets nothing through it",
            listed(&removed.still_closed)
        ));
    }
    if out.json {
        out.value(&json!({ "removed": removed.devices, "peripherals": policies }))?;
    } else if !removed.devices.is_empty() || (policies.is_empty() && !options.peripherals) {
        out.line(format!("lifted from {}", counted(removed.devices.len(), "device")))?;
    }
    Ok(Answer::Done)
}
