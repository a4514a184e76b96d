//! `limen watch`.

use std::time::Duration;

use limen_network::Mac;
use limen_network::kernel::{Drop, Watcher};

use crate::output::{Output, counted, note, warn};
use crate::{Answer, Outcome};

const POLL: Duration = Duration::from_millis(50);
const POLLS_PER_REFRESH: u64 = 20;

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
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let mut watcher = Watcher::new(&options.interface)?;
    note("watching for drops; times are in UTC");
    let (mut shown, mut polls) = (0, 0);
    loop {
        for drop in
            watcher.poll()?.iter().filter(|drop| options.device.is_empty() || options.device.contains(&drop.device))
        {
            if out.json { out.value(drop) } else { out.line(describe(drop)) }?;
            shown += 1;
            if Some(shown) == options.count {
                return Ok(Answer::Done);
            }
        }
        out.flush()?;
        if watcher.missed > 0 {
            warn(&format!(
                "{} came too fast to read; `limen status` has the counts",
                counted(std::mem::take(&mut watcher.missed), "event")
            ));
        }
        std::thread::sleep(POLL);
        polls += 1;
        if polls % POLLS_PER_REFRESH == 0 {
            watcher.refresh()?;
        }
    }
}

fn describe(drop: &Drop) -> String {
    let seconds = drop.time as u64;
    let time = format!("{:02}:{:02}:{:02}", seconds / 3_600 % 24, seconds / 60 % 60, seconds % 60);
    let verb = if drop.monitor { "would drop" } else { "drop" };
    let more = if drop.unreported > 0 {
        format!(" (after {})", counted(drop.unreported, "unreported drop"))
    } else {
        String::new()
    };
    format!("{time} {} {verb} {}: {}{more}", drop.device, drop.flow, drop.reason.explain(drop.rule.as_deref()))
}
