//! `limen apply`, on peripherals.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::Arc;

use base64::Engine;
use limen_error::Error;
use limen_gate::{Applied, Impact, Request};
use limen_peripherals::Rules;
use limen_policy::Source;
use serde_json::json;

use super::Options;
use crate::output::{Output, counted, note, print_error, warn};
use crate::start::ensure_daemon;
use crate::{Answer, Outcome, daemon, input};

const MAX_FILTER_BYTES: usize = 16 << 20;

pub fn run(source: &Arc<Source>, options: &Options, out: &mut Output) -> Outcome {
    if options.network.is_given() {
        return Err(input::wrong_kind(source, "peripherals", "leave out the flags that describe a network").into());
    }
    if options.policy.len() > 1 {
        return Err(Error::input("apply policies for peripherals one at a time, each with a --name of its own"));
    }
    apply(&input::peripherals(source)?, options, out)
}

fn apply(rules: &Rules, Options { name, monitor, peripherals: options, .. }: &Options, out: &mut Output) -> Outcome {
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
        for loss in &impact.cut_off {
            out.line(format!("cuts off {} ({}): {}", loss.device, loss.what, loss.why))?;
        }
        out.flush()?;
    }
    if options.dry_run {
        for danger in &impact.dangers {
            warn(danger);
        }
    } else {
        ensure_daemon()?;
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
        let verb = if *monitor { "monitored" } else { "in force" };
        let swapped = if impact.replaces { ", in place of the former one" } else { "" };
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
    match options.confirm {
        Some(seconds) if !options.dry_run => await_confirmation(seconds, out),
        _ => Ok(Answer::Done),
    }
}

/// Reads a BPF object, and returns its name and its bytes in Base64.
fn filter(path: &Path) -> Result<(String, String), Error> {
    let bytes = limen_linux::file::read(path, MAX_FILTER_BYTES).map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => {
            Error::input(format!("{} is larger than the limit of 16 MiB for a filter", path.display()))
        }
        _ => Error::input(format!("cannot read {}: {error}", path.display())),
    })?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
    Ok((name, base64::engine::general_purpose::STANDARD.encode(bytes)))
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
