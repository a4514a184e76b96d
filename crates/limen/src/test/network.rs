//! `limen test`, on a network.

use std::collections::BTreeMap;
use std::path::PathBuf;

use limen_capture::Capture;
use limen_error::Error;
use limen_network::replay::{self, Replay, Report};
use limen_network::{Direction, Mac, Reason, advice};
use serde::Serialize;

use super::{Options, progress};
use crate::destination::Destination;
use crate::input::{LoadedPolicy, SiteOptions};
use crate::output::{Output, counted, listed, note, to_json, warn};
use crate::{Answer, Outcome};

#[derive(clap::Args)]
#[command(next_help_heading = "For a network")]
pub struct NetworkOptions {
    /// The device; by default the busiest in the capture
    #[arg(long, short, value_name = "MAC")]
    device: Option<Mac>,
    /// Another confined device, for the rules about manufacturers and models; can be repeated
    #[arg(long, value_name = "MAC=MUD-URL", value_parser = peer)]
    peer: Vec<(Mac, String)>,
    /// Also write the results as a web page that needs no other file
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    #[command(flatten)]
    site: SiteOptions,
}

#[cfg(feature = "peripherals")]
impl NetworkOptions {
    pub fn is_given(&self) -> bool {
        self.device.is_some() || !self.peer.is_empty() || self.report.is_some() || self.site.is_given()
    }
}

fn peer(text: &str) -> Result<(Mac, String), String> {
    let (mac, url) = text.split_once('=').ok_or("write it as MAC=MUD-URL")?;
    Ok((mac.parse()?, url.into()))
}

/// The JSON for one frame, without the frame's number.
#[derive(Serialize)]
struct Line<'a> {
    verdict: &'static str,
    rule: Option<&'a str>,
    reason: Option<Reason>,
    direction: Option<Direction>,
}

#[derive(Serialize)]
struct Summary<'a> {
    #[serde(flatten)]
    report: &'a Report,
    assumptions: &'a [String],
    /// Where and why the capture ended early, if it did.
    truncated: Option<String>,
}

pub fn run(loaded: LoadedPolicy, common: &Options, out: &mut Output) -> Outcome {
    let (options, capture) = (&common.network, Capture::open(&common.capture)?);
    let inputs = [common.policy.clone(), common.capture.clone()];
    let page = options.report.as_ref().map(|path| Destination::new(path, &inputs)).transpose()?;
    let bar = progress(capture.size(), "surveying");
    let inferred = replay::infer(&capture, options.device, options.site.site()?, &|read| bar.set_position(read))?;
    drop(bar);
    let layer = options.site.layer(loaded, inferred.site.clone());
    for assumption in &inferred.assumptions {
        note(assumption);
    }

    if options.peer.is_empty() && advice::reads_peers(&layer.policy) {
        warn("no other device is known, so rules by manufacturer or model match nothing; name them with --peer");
    }
    let written = page.map(|page| (page, layer.source.name.clone(), layer.policy.clone()));
    let mut replay =
        Replay::new(&inferred, layer, &options.peer, common.kernel.then_some(limen_datapath::Detached::for_replay))?;
    let bar = progress(capture.size(), "replaying");
    // Most lines differ only in their number. The cache tells rules apart by the address of their names.
    let mut lines = BTreeMap::new();
    let ending = capture.read(&|read| bar.set_position(read), |frame| {
        let replay::Judged { reason, rule, direction } = replay.frame(frame)?;
        if !out.json {
            return Ok(());
        }
        let line = lines.entry((reason, rule.map(str::as_ptr), direction)).or_insert_with(|| {
            let verdict = match reason {
                Reason::Allowed => "allow",
                Reason::Skipped => "skip",
                _ => "drop",
            };
            to_json(&Line { verdict, rule, reason: Some(reason).filter(|reason| reason.drops()), direction })
        });
        out.json_text(format_args!("{{\"frame\":{},{}", frame.number, &line[1..]))
    })?;
    drop(bar);

    let report = replay.finish();
    let truncated = ending.map(|end| end.message(&capture.name));
    if let Some(message) = &truncated {
        warn(message);
    }
    if report.cut_short > 0 {
        warn(&format!(
            "the capture lacks the headers of {}, counted as dropped: use a longer snap length",
            counted(report.cut_short, "frame")
        ));
    }
    if let Some((page, name, policy)) = written {
        page.save(report.page(&capture.name, &name, policy, &inferred.assumptions, truncated.clone()).as_bytes())?;
    }
    if out.json {
        out.value(&BTreeMap::from([(
            "summary",
            Summary { report: &report, assumptions: &inferred.assumptions, truncated },
        )]))?;
    } else {
        print(&report, out)?;
    }
    Ok(Answer::Done)
}

fn print(report: &Report, out: &mut Output) -> Result<(), Error> {
    let Report { allowed, dropped, skipped, .. } = report;
    out.line(format!("{}: {allowed} allowed, {dropped} dropped, {skipped} skipped", counted(report.frames, "frame")))?;
    let used = report.rules.iter().filter(|rule| rule.packets > 0);
    crate::status::print_rules(used, "", out)?;
    if !report.unused_rules.is_empty() {
        out.line("")?;
        out.line(format!("never used: {}", listed(&report.unused_rules)))?;
    }
    let flows = report.dropped_flows.iter().map(|dropped| {
        let name = dropped.name.clone().unwrap_or_else(|| "-".into());
        [
            dropped.first_frame.to_string(),
            dropped.packets.to_string(),
            dropped.flow.to_string(),
            name,
            dropped.reason.clone(),
        ]
    });
    if !report.dropped_flows.is_empty() {
        out.line("")?;
        out.table("", ["frame", "dropped", "flow", "name", "reason"], &flows.collect::<Vec<_>>())?;
    }
    if report.unlisted_drops > 0 {
        out.line(format!("and {} in other flows", counted(report.unlisted_drops, "more drop")))?;
    }
    Ok(())
}
