//! One device on the network: `limen devices DEVICE` and `limen name`.

use std::time::{Duration, UNIX_EPOCH};

use limen_error::Error;
use limen_gateway::{Action, Life, OwnRule, Query, Stage, Summary};
use limen_network::Mac;
use serde_json::json;

use crate::output::{Output, listed};
use crate::{Answer, Outcome, managed, suggestions};

#[derive(clap::Args)]
pub struct Name {
    /// Its MAC address, IP address or name
    device: String,
    /// Without one, it goes by what it calls itself
    name: Option<String>,
}

pub fn name(Name { device, name }: Name, out: &mut Output) -> Outcome {
    managed::act(managed::find(&device)?, Action::Rename(name), out)
}

/// In UTC.
pub fn date(seconds: u64) -> String {
    humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_secs(seconds)).to_string()
}

pub fn run(device: Mac, out: &mut Output) -> Outcome {
    let summary = managed::summary(device)?;
    let life: Life = managed::query(Query::Life(device))?;
    if out.json {
        out.value(&json!({ "network": [summary], "life": life }))?;
        return Ok(Answer::Done);
    }
    print_facts(&summary, out)?;
    let rule = |rule: &OwnRule| {
        let left = rule.seconds_left.map(|seconds| format!(", for {}", managed::roughly(seconds))).unwrap_or_default();
        format!("{}{left} ({})", rule.text, rule.peer)
    };
    let habits = if summary.progress.stage == Some(Stage::Confined) { "It may:" } else { "It has been seen to:" };
    let rules = life.rules.iter().map(rule).collect();
    for (heading, lines) in [(habits, &life.habits), ("By your rules, it:", &rules), ("Notes:", &life.notes)] {
        if !lines.is_empty() {
            out.lines(["", heading])?;
            out.lines(lines.iter().map(|line| format!("  {line}")))?;
        }
    }
    if !life.suggestions.is_empty() {
        out.line("")?;
        suggestions::print(&life.suggestions, out)?;
    }
    Ok(Answer::Done)
}

fn print_facts(summary: &Summary, out: &mut Output) -> Result<(), Error> {
    let time = |seconds| (seconds > 0).then(|| date(seconds));
    let facts = [
        ("device", Some(summary.device.to_string())),
        ("name", summary.name.clone()),
        ("maker", managed::maker(summary)),
        ("addresses", Some(listed(&summary.addresses)).filter(|list| !list.is_empty())),
        ("first heard", time(summary.progress.first_seen)),
        ("last heard", time(summary.seen)),
        ("state", Some(summary.state.name().into())),
        ("policy", summary.policy.clone()),
        ("stage", managed::progress(summary)),
    ];
    out.lines(facts.into_iter().filter_map(|(what, value)| Some(format!("{what:13}{}", value?))))?;
    out.lines(managed::remarks(summary))
}
