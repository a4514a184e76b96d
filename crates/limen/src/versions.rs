//! `limen versions` and `limen undo`.

use limen_gateway::{Action, Life, PolicyChange, Query};
use serde_json::json;

use crate::output::{Output, warn};
use crate::portrait::date;
use crate::{Answer, Outcome, diff, managed};

#[derive(clap::Args)]
pub struct Options {
    /// Its MAC address, IP address or name
    device: String,
    /// Show what this version allows or denies that the one before did not
    #[arg(value_name = "VERSION")]
    number: Option<u32>,
    /// Print that version's whole policy instead
    #[arg(long, requires = "number")]
    text: bool,
}

#[derive(clap::Args)]
pub struct Undo {
    /// Its MAC address, IP address or name
    device: String,
    /// Go back to this version instead; 0 is before the first
    #[arg(long, value_name = "VERSION")]
    to: Option<u32>,
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let device = managed::find(&options.device)?;
    let Some(version) = options.number else { return list(&managed::query(Query::Life(device))?, out) };
    let PolicyChange { old, new } = managed::query(Query::Change { device, version })?;
    let changes = diff::compare_stored("the policy", &old, &new)?;
    match changes {
        _ if out.json => out.value(&json!({ "changes": changes, "text": new }))?,
        Some(changes) if !options.text => diff::print(&changes, "", out)?,
        _ => {
            if !options.text {
                warn("it is too involved to compare with the one before, so here is all of it");
            }
            out.lines(new.lines())?;
        }
    }
    Ok(Answer::Done)
}

fn list(life: &Life, out: &mut Output) -> Outcome {
    let rows: Vec<_> =
        life.versions.iter().map(|own| [own.number.to_string(), date(own.time), own.what.clone()]).collect();
    if out.json {
        out.value(&json!({ "versions": life.versions }))?;
    } else if rows.is_empty() {
        out.line("its policy has never been changed")?;
    } else {
        out.table("", ["version", "time", "the device"], &rows)?;
    }
    Ok(Answer::Done)
}

pub fn undo(options: &Undo, out: &mut Output) -> Outcome {
    managed::act(managed::find(&options.device)?, Action::Undo(options.to), out)
}
