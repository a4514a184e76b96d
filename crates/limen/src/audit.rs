//! `limen audit`.

use std::path::PathBuf;

use limen_dma::audit::{Device, State, audit};

use crate::output::Output;
use crate::{Answer, Outcome};

/// `--json` has them all.
const MOST_EVIDENCE: usize = 4;

#[derive(clap::Args)]
pub struct Options {
    /// Audit a saved copy of /sys, or a directory that has copies of /sys and /proc
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let audit = audit(options.root.as_deref())?;
    let count = |state| audit.findings.iter().filter(|finding| finding.state == state).count();
    let answer = if count(State::Open) > 0 { Answer::No } else { Answer::Done };
    if out.json {
        return out.value(&audit).map(|()| answer);
    }
    if !audit.devices.is_empty() {
        let rows: Vec<_> = audit.devices.iter().map(row).collect();
        out.table("", ["device", "id", "driver", "group", "mode", "can reach"], &rows)?;
        out.line("")?;
    }
    for finding in &audit.findings {
        let state = format!("{:?}", finding.state).to_lowercase();
        out.line(format!("{state:8}{}: {}", finding.check, finding.summary))?;
        finding
            .evidence
            .iter()
            .take(MOST_EVIDENCE)
            .try_for_each(|evidence| out.line(format!("          {evidence}")))?;
        if finding.evidence.len() > MOST_EVIDENCE {
            out.line(format!("          and {} more", finding.evidence.len() - MOST_EVIDENCE))?;
        }
        finding.change.iter().try_for_each(|change| out.line(format!("        = {change}")))?;
    }
    let [open, unknown, closed] = [State::Open, State::Unknown, State::Closed].map(count);
    out.line("")?;
    out.line(format!("{open} open, {unknown} unknown, {closed} closed")).map(|()| answer)
}

fn row(device: &Device) -> [String; 6] {
    let [id, driver, group] = [&device.id, &device.driver, &device.group].map(|it| it.as_deref().unwrap_or("-"));
    [&device.address, id, driver, group, device.mode.into(), device.reach].map(String::from)
}
