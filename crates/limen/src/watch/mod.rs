//! `limen watch`.

#[cfg(feature = "peripherals")]
mod peripherals;

use std::sync::mpsc::Receiver;
use std::time::Duration;

use limen_datapath::{DropEvent, Watcher};
use limen_network::Mac;

use crate::output::{Output, counted, note, warn};
use crate::{Answer, Outcome};

const POLL: Duration = Duration::from_millis(50);
const MAX_EVENTS_PER_POLL: usize = 4096;
const POLLS_PER_REFRESH: u64 = 20;

/// A drop, in both of the forms in which it can be printed.
struct Event {
    json: serde_json::Value,
    line: String,
}

#[derive(clap::Args)]
pub struct Options {
    /// Only this device; can be repeated
    #[arg(long, short, value_name = "MAC", value_delimiter = ',')]
    device: Vec<Mac>,
    /// Only this interface, or this bridge's ports
    #[arg(long, short, value_name = "IF")]
    interface: Vec<String>,
    /// Stop after this many events
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,
    /// Also show the first bytes of what peripherals sent, which may be keystrokes
    #[arg(long)]
    payload: bool,
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let peripherals: Option<Receiver<Event>> = match options {
        #[cfg(feature = "peripherals")]
        Options { device, interface, payload, .. } if device.is_empty() && interface.is_empty() => {
            peripherals::watch(*payload)?
        }
        _ => None,
    };
    let mut watcher = match Watcher::new(&options.interface) {
        Err(_) if peripherals.is_some() => None,
        watcher => Some(watcher?),
    };
    note("watching for drops; times are in UTC");
    let (mut shown, mut polls) = (0, 0);
    loop {
        let mut drops = watcher.as_mut().map_or(Ok(Vec::new()), Watcher::poll)?;
        drops.retain(|drop| options.device.is_empty() || options.device.contains(&drop.device));
        let drops = drops.iter().map(|drop| Event { json: serde_json::json!(drop), line: describe(drop) });
        for event in drops.chain(peripherals.iter().flat_map(|found| found.try_iter().take(MAX_EVENTS_PER_POLL))) {
            if out.json {
                out.value(&event.json)?;
            } else {
                out.line(event.line)?;
            }
            shown += 1;
            if Some(shown) == options.count {
                return Ok(Answer::Done);
            }
        }
        out.flush()?;
        std::thread::sleep(POLL);
        let Some(watcher) = &mut watcher else { continue };
        if watcher.missed > 0 {
            warn(&format!(
                "{} came too fast to read; `limen status` has the counts",
                counted(std::mem::take(&mut watcher.missed), "event")
            ));
        }
        polls += 1;
        if polls % POLLS_PER_REFRESH == 0 {
            watcher.refresh()?;
        }
    }
}

fn time_of_day(seconds: f64) -> String {
    let seconds = seconds as u64;
    format!("{:02}:{:02}:{:02}", seconds / 3_600 % 24, seconds / 60 % 60, seconds % 60)
}

fn describe(drop: &DropEvent) -> String {
    let time = time_of_day(drop.time);
    let verb = if drop.monitor { "would drop" } else { "drop" };
    let more = if drop.unreported > 0 {
        format!(" (after {})", counted(drop.unreported, "unreported drop"))
    } else {
        String::new()
    };
    let name = drop.name.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
    format!("{time} {} {verb} {}{name}: {}{more}", drop.device, drop.flow, drop.reason.explain(drop.rule.as_deref()))
}
