//! `limen apply`, on peripherals.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use base64::Engine;
use limen_gate::{Applied, Impact, Request};
use limen_peripherals::Rules;
use serde_json::json;

use super::Options;
use crate::output::{Output, counted, note, print_error, warn};
use crate::{Answer, Outcome, daemon};
use limen_error::Error;

const MAX_FILTER_BYTES: u64 = 16 << 20;

#[derive(clap::Args)]
#[command(next_help_heading = "For peripherals")]
pub struct PeripheralOptions {
    /// Only say what would be cut off
    #[arg(long)]
    dry_run: bool,
    /// Go ahead even if it cuts off the last keyboard, or a disk in use
    #[arg(long)]
    force: bool,
    /// Undo it unless `limen confirm` comes within this time
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(1..=86_400))]
    confirm: Option<u64>,
    /// Make disks read-only without the module, which is weaker
    #[arg(long, conflicts_with = "filter")]
    block_layer: bool,
    /// A BPF object built from C, to run beside the rules; can be repeated
    #[arg(long, value_name = "FILE")]
    filter: Vec<PathBuf>,
}

impl PeripheralOptions {
    pub fn is_given(&self) -> bool {
        self.dry_run || self.force || self.confirm.is_some() || self.block_layer || !self.filter.is_empty()
    }
}

pub fn run(rules: &Rules, Options { name, monitor, peripherals: options, .. }: &Options, out: &mut Output) -> Outcome {
    rules.compile()?;
    let file =
        std::path::absolute(&rules.source.name).map_or(rules.source.name.clone(), |path| path.display().to_string());
    let filters = options.filter.iter().map(|path| filter(path)).collect::<Result<_, _>>()?;
    let policy = Applied {
        name: name.clone(),
        file,
        text: rules.source.text.clone(),
        parts: rules.source.parts().to_vec(),
        monitor: *monitor,
        block_layer: options.block_layer,
        filters,
    };

    let mut impact: Impact = daemon::ask(Request::Preview(policy.clone()))?;
    if !out.json {
        impact
            .cut_off
            .iter()
            .try_for_each(|loss| out.line(format!("cuts off {} ({}): {}", loss.device, loss.what, loss.why)))?;
        out.flush()?;
    }
    if options.dry_run {
        impact.dangers.iter().for_each(|danger| warn(danger));
    } else {
        daemon::start()?;
        impact = daemon::ask(Request::Apply { policy, force: options.force, confirm: options.confirm })?;
        for warning in &impact.warnings {
            warn(warning);
        }
    }
    if out.json {
        out.value(&json!({
            "policy": name, "file": rules.source.name, "rules": rules.policy.rules.len(), "monitor": monitor, "applied": !options.dry_run,
            "replaced": impact.replaces, "cut_off": impact.cut_off, "dangers": impact.dangers, "seconds_to_confirm": options.confirm,
        }))?;
    } else if options.dry_run {
        out.line(format!("{} would be cut off; nothing was changed", counted(impact.cut_off.len(), "thing")))?;
    } else {
        let (verb, swapped) = (
            if *monitor { "monitored" } else { "in force" },
            if impact.replaces { ", in place of the former one" } else { "" },
        );
        out.line(format!(
            "{} ({}) is {verb} as `{name}`{swapped}",
            rules.source.name,
            counted(rules.policy.rules.len(), "rule")
        ))?;
    }
    if options.block_layer {
        warn(
            "the block layer is weaker than the module: a disk is writable for a moment after it appears, and SG_IO and usbfs get past it",
        );
    }
    options.confirm.filter(|_| !options.dry_run).map_or(Ok(Answer::Done), |seconds| await_confirmation(seconds, out))
}

fn filter(path: &Path) -> Result<(String, String), Error> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path)
        .and_then(|file| io::Read::read_to_end(&mut io::Read::take(file, MAX_FILTER_BYTES + 1), &mut bytes));
    match read.map_err(|error| Error::input(format!("cannot read {}: {error}", path.display())))? as u64 {
        ..=MAX_FILTER_BYTES => Ok((
            path.file_stem().unwrap_or_default().to_string_lossy().into(),
            base64::engine::general_purpose::STANDARD.encode(bytes),
        )),
        _ => Err(Error::input(format!("{} is larger than the limit of 16 MiB for a filter", path.display()))),
    }
}

/// The daemon undoes the change, so it does not matter what becomes of this process.
fn await_confirmation(seconds: u64, out: &mut Output) -> Outcome {
    out.flush()?;
    note(&format!("this is undone in {}, unless you run `limen confirm`", counted(seconds, "second")));
    if out.json || !io::stdin().is_terminal() {
        return Ok(Answer::Done);
    }
    print_error("or type y and Enter to keep it:");
    let typed = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
    if typed.trim().to_ascii_lowercase().starts_with('y') { crate::confirm::run(out) } else { Ok(Answer::No) }
}
