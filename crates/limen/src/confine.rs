//! `limen confine` and `limen pause`.

use std::io::{self, IsTerminal};
use std::time::Duration;

use limen_gateway::{Action, Life, Query, Request, Stage, Summary, parse_time};
use serde_json::json;

use crate::approve::is_confirmed;
use crate::output::Output;
use crate::{Answer, Outcome, daemon, managed};

#[derive(clap::Args)]
pub struct Options {
    /// Its MAC address, IP address or name
    device: String,
    /// Do so before learning is ready, at the risk of dropping what the device does seldom
    #[arg(long)]
    force: bool,
    /// Do not ask first, as it does in a terminal
    #[arg(long, short)]
    yes: bool,
    /// Lift the learned policy, and learn afresh
    #[arg(long, conflicts_with = "force")]
    lift: bool,
}

#[derive(clap::Args)]
pub struct Pause {
    /// Its MAC address, IP address or name
    device: String,
    /// For how long, such as 30m or 2h; at most a week
    #[arg(long = "for", value_name = "TIME", value_parser = parse_time, required_unless_present = "lift")]
    time: Option<Duration>,
    /// End the pause now
    #[arg(long, conflicts_with = "time")]
    lift: bool,
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let device = managed::find(&options.device)?;
    if options.lift {
        return managed::act(device, Action::Release, out);
    }
    let action = Action::Confine { force: options.force };
    let is_asking = !options.yes && !out.json && io::stdin().is_terminal();
    let stage = managed::summary(device)?.progress.stage;
    let is_possible =
        stage == Some(Stage::Ready) || options.force && matches!(stage, Some(Stage::Learning | Stage::Trial));
    if is_asking && is_possible {
        show(&managed::query(Query::Life(device))?, out)?;
        out.flush()?;
        return if is_confirmed("Confine it to this?") { managed::act(device, action, out) } else { Ok(Answer::No) };
    }
    let network: Vec<Summary> = daemon::ask_network(Request::Act { device, action })?;
    let life: Life = managed::query(Query::Life(device))?;
    if out.json {
        out.value(&json!({ "network": network, "policy": life.learned, "habits": life.habits, "notes": life.notes }))?;
    } else {
        show(&life, out)?;
        managed::print(&network, out)?;
    }
    Ok(Answer::Done)
}

fn show(life: &Life, out: &mut Output) -> Result<(), limen_error::Error> {
    out.lines(life.learned.iter().flat_map(|text| text.lines()))?;
    out.lines(life.notes.iter().map(|note| format!("# {note}")))?;
    out.line("")
}

pub fn pause(options: &Pause, out: &mut Output) -> Outcome {
    let action = options.time.map_or(Action::Resume, |time| Action::Pause { seconds: time.as_secs() });
    managed::act(managed::find(&options.device)?, action, out)
}
