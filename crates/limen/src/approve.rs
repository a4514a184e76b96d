//! `limen approve`.

use std::io::{self, IsTerminal};

use limen_error::Error;
use limen_gateway::{Approval, Proposal, Request, Summary};
use serde_json::json;

use crate::output::{Output, listed, note, print_error, warn};
use crate::{Answer, Outcome, daemon, diff, managed};

#[derive(clap::Args)]
pub struct Options {
    /// A device, or a file's URL. With neither, all that waits is shown, and nothing is approved
    which: Option<String>,
    /// Approve only the version with this digest, or one that starts with it
    #[arg(long, requires = "which")]
    digest: Option<String>,
    /// Do not ask first, as it does in a terminal
    #[arg(long, short, requires = "which")]
    yes: bool,
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let mut proposals: Vec<Proposal> = daemon::ask_network(Request::Proposals)?;
    let device =
        options.which.as_ref().filter(|which| !which.contains("://")).map(|which| managed::find(which)).transpose()?;
    if let Some(which) = &options.which {
        let is_version = |proposal: &Proposal| {
            options.digest.as_ref().is_none_or(|digest| proposal.digest.to_string().starts_with(&digest.to_lowercase()))
        };
        proposals.retain(|proposal| {
            is_version(proposal) && device.map_or(proposal.url == *which, |mac| proposal.devices.contains(&mac))
        });
        if proposals.is_empty() {
            return Err(Error::input(format!("no such change waits for {which}; `limen approve` shows those that do")));
        }
    }
    let shown = proposals.iter().map(|proposal| show(proposal, out)).collect::<Result<Vec<_>, _>>()?;
    let mut approved: Vec<Summary> = Vec::new();
    if options.which.is_some() {
        out.flush()?;
        if !options.yes && !out.json && io::stdin().is_terminal() && !is_confirmed("Approve this?") {
            return Ok(Answer::No);
        }
        let changes = proposals.iter().flat_map(|Proposal { devices, url, digest, .. }| {
            let chosen = devices.iter().filter(|&&mac| device.is_none_or(|device| device == mac));
            chosen.map(|&device| Approval { device, url: url.clone(), digest: *digest })
        });
        approved = daemon::ask_network(Request::Approve(changes.collect()))?;
    }
    if out.json {
        out.value(&json!({ "proposals": shown, "network": approved }))?;
    } else if options.which.is_some() {
        managed::print(&approved, out)?;
    } else if shown.is_empty() {
        out.line("nothing waits for approval")?;
    } else {
        out.flush()?;
        note("`limen approve MAC` or `limen approve URL` puts one in force");
    }
    Ok(Answer::Done)
}

/// Prints a proposal unless the output is JSON, and returns it as JSON.
fn show(proposal: &Proposal, out: &mut Output) -> Result<serde_json::Value, Error> {
    let Proposal { devices, url, digest, reason, old, new } = proposal;
    let changes = diff::compare_stored(url, old, new)?;
    if !out.json {
        out.line(format!("{url}, digest {digest}"))?;
        out.line(format!("  for {}", listed(devices)))?;
        out.line(format!("  waits because {reason}"))?;
        match &changes {
            Some(changes) => diff::print(changes, "  ", out)?,
            None => {
                warn("it is too involved to compare with what is in force, so here is all of it");
                out.lines(new.lines().map(|line| format!("  {line}")))?;
            }
        }
        out.line("")?;
    }
    Ok(json!({ "devices": devices, "url": url, "digest": digest, "reason": reason, "changes": changes, "text": new }))
}

pub fn is_confirmed(question: &str) -> bool {
    print_error(&format!("{question} [y/N]"));
    let mut answer = String::new();
    io::stdin().read_line(&mut answer).is_ok() && ["y", "yes"].contains(&&*answer.trim().to_lowercase())
}
