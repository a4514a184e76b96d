//! `limen remove`.

use limen_network::Mac;
use limen_network::kernel::{self, Removal};

use crate::output::{Output, counted, listed, note};
use crate::{Answer, Outcome};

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
    /// Free every device and every interface
    #[arg(long, group = "what", conflicts_with_all = ["device", "interface", "name"])]
    all: bool,
}

pub fn run(options: Options, out: &mut Output) -> Outcome {
    let removed =
        kernel::remove(&Removal { devices: options.device, interfaces: options.interface, name: options.name })?;
    if !removed.still_closed.is_empty() {
        note(&format!(
            "{} is still closed, so a host without a policy gets nothing through it",
            listed(&removed.still_closed)
        ));
    }
    if out.json {
        out.value(&serde_json::json!({ "removed": removed.devices }))?;
    } else {
        out.line(format!("lifted from {}", counted(removed.devices.len(), "device")))?;
    }
    Ok(Answer::Done)
}
