//! `limen audit`.

use std::path::PathBuf;

use limen_audit::{Device, State, audit};

use crate::output::Output;
use crate::{Answer, Outcome};

/// The most lines of evidence that are printed for a finding. `--json` has them all.
const MAX_EVIDENCE: usize = 4;

#[derive(clap::Args)]
pub struct Options {
    /// Audit a saved copy of /sys, or a directory that has copies of /sys and /proc
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    /// Show the seccomp filters of a running process or thread as rules, and audit nothing else
    #[cfg(feature = "syscalls")]
    #[arg(long, conflicts_with = "root", value_parser = clap::value_parser!(u32).range(1..=i32::MAX.into()))]
    pid: Option<u32>,
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    #[cfg(feature = "syscalls")]
    if let Some(pid) = options.pid {
        return crate::review::process(pid, out);
    }
    let audit = audit(options.root.as_deref())?;
    let answer = if audit.count(State::Open) > 0 { Answer::No } else { Answer::Done };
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
        for evidence in finding.evidence.iter().take(MAX_EVIDENCE) {
            out.line(format!("          {evidence}"))?;
        }
        if finding.evidence.len() > MAX_EVIDENCE {
            out.line(format!("          and {} more", finding.evidence.len() - MAX_EVIDENCE))?;
        }
        if let Some(change) = &finding.change {
            out.line(format!("        = {change}"))?;
        }
    }
    let [open, unknown, closed] = [State::Open, State::Unknown, State::Closed].map(|state| audit.count(state));
    out.line("")?;
    out.line(format!("{open} open, {unknown} unknown, {closed} closed")).map(|()| answer)
}

fn row(device: &Device) -> [String; 6] {
    let [id, driver, group] = [&device.id, &device.driver, &device.group].map(|it| it.as_deref().unwrap_or("-"));
    [&device.address, id, driver, group, device.mode.into(), device.reach].map(String::from)
}
