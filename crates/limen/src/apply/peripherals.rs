//! `limen apply`, on peripherals.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::Arc;

use base64::Engine;
use limen_error::Error;
use limen_gate::{Applied, Effect, Impact, Request};
use limen_peripherals::{AuditBackend, DaemonSettings, Grant, Rules};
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
    let filters = options.filter.iter().map(|path| filter(path)).collect::<Result<_, _>>()?;
    let file =
        std::path::absolute(&rules.source.name).map_or(rules.source.name.clone(), |path| path.display().to_string());
    let policy =
        Applied { file, monitor: *monitor, block_layer: options.block_layer, filters, ..to_apply(name, rules)? };
    let settings = policy.usbguard.clone();
    let impact = submit(vec![policy], options.dry_run, options.force, options.confirm, out)?;
    if out.json {
        out.value(&json!({
            "policy": name, "file": rules.source.name, "rules": rules.policy.rules.len(), "monitor": monitor, "applied": !options.dry_run,
            "replaced": impact.replaces, "cut_off": impact.cut_off, "lets_in": impact.lets_in, "dangers": impact.dangers, "seconds_to_confirm": options.confirm,
        }))?;
    } else if options.dry_run {
        out.line(summary(&impact))?;
    } else {
        let verb = if *monitor { "monitored" } else { "in force" };
        let swapped = if impact.replaces { ", in place of the former one" } else { "" };
        out.line(format!(
            "{} ({}) is {verb} as `{name}`{swapped}",
            rules.source.name,
            counted(rules.policy.rules.len(), "rule")
        ))?;
    }
    if let Some(settings) = settings.filter(|_| !monitor) {
        tell_of(&settings);
    }
    match options.confirm {
        Some(seconds) if !options.dry_run => await_confirmation(seconds, out),
        _ => Ok(Answer::Done),
    }
}

/// A policy that has been compiled, and is to be enforced as it is.
pub fn to_apply(name: &str, rules: &Rules) -> Result<Applied, Error> {
    rules.compile()?;
    Ok(Applied {
        name: name.into(),
        file: rules.source.name.clone(),
        text: rules.source.text.clone(),
        parts: rules.source.parts().to_vec(),
        monitor: false,
        block_layer: false,
        filters: Vec::new(),
        usbguard: limen_peripherals::daemon_settings(&rules.source)?,
    })
}

/// Prints what the policies would change, and then applies them unless this is a dry run.
pub fn submit(
    policies: Vec<Applied>,
    dry_run: bool,
    force: bool,
    confirm: Option<u64>,
    out: &mut Output,
) -> Result<Impact, Error> {
    let mut impact: Impact = daemon::ask(Request::Preview { policies: policies.clone(), probes: dry_run })?;
    if !out.json {
        for Effect { device, what, why } in &impact.cut_off {
            out.line(format!("cuts off {device} ({what}): {why}"))?;
        }
        for Effect { device, what, why } in &impact.lets_in {
            out.line(format!("lets in {device} ({what}): it is blocked now by {why}"))?;
        }
        out.flush()?;
    }
    if !dry_run {
        ensure_daemon()?;
        impact = daemon::ask(Request::Apply { policies, force, confirm, by: limen_gate::caller() })?;
    }
    for warning in impact.dangers.iter().filter(|_| dry_run).chain(&impact.warnings) {
        warn(warning);
    }
    Ok(impact)
}

/// The last line of a dry run.
pub fn summary(impact: &Impact) -> String {
    let (lost, gained) = (counted(impact.cut_off.len(), "thing"), impact.lets_in.len());
    format!("{lost} would be cut off, and {gained} let in; nothing was changed")
}

/// Says what is taken over from USBGuard's settings, since some of it hands out rights.
fn tell_of(DaemonSettings { audit, grants }: &DaemonSettings) {
    match &audit.backend {
        Some(AuditBackend::File(path)) => note(&format!("the audit trail also goes to {path}")),
        Some(AuditBackend::Linux) => note("the audit trail also goes to the kernel's audit log"),
        None => {}
    }
    for Grant { name, is_group, may_list, may_decide } in grants {
        let rights = [(may_list, "list devices"), (may_decide, "allow and block devices")];
        let rights: Vec<_> = rights.into_iter().filter(|right| *right.0).map(|right| right.1).collect();
        note(&format!("the {} {name} may {}", if *is_group { "group" } else { "user" }, rights.join(", and ")));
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
pub fn await_confirmation(seconds: u64, out: &mut Output) -> Outcome {
    out.flush()?;
    note(&format!("this is undone in {}, unless you run `limen confirm`", counted(seconds, "second")));
    if out.json || !io::stdin().is_terminal() {
        return Ok(Answer::Done);
    }
    print_error("or type y and Enter to keep it:");
    let typed = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
    if typed.trim().to_ascii_lowercase().starts_with('y') { crate::confirm::run(out) } else { Ok(Answer::No) }
}
