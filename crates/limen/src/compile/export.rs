//! `limen compile`, to another tool's format.

use limen_error::Error;
use limen_syscalls::export::{Format, export};
use limen_syscalls::{Profile, advice};
use serde_json::json;

use super::{Kind, Options};
use crate::destination::Destination;
use crate::output::{Output, diagnose, note};
use crate::{Answer, Outcome};

pub fn write(
    profile: &Profile,
    kind: Kind,
    options: &Options,
    destination: Option<Destination>,
    out: &mut Output,
) -> Outcome {
    let (format, target, what) = match kind {
        Kind::Kubernetes => (Format::Kubernetes, "kubernetes", "a SeccompProfile"),
        Kind::Systemd => (Format::Systemd, "systemd", "a drop-in"),
        _ => (Format::Oci, "oci", "an OCI profile"),
    };
    let settings = if format == Format::Systemd { profile.loader_settings() } else { Vec::new() };
    refuse_to_lose(profile, settings, what, options)?;
    let stem = options.policy.file_stem().unwrap_or_default().to_string_lossy();
    let exported = export(profile, format, profile.name().unwrap_or(&stem))?;
    diagnose(profile.source(), advice::ways_around(profile).iter().chain(&exported.remarks));
    let is_printed = destination.is_none() || options.listing;
    if let Some(file) = destination {
        file.save(exported.text.as_bytes())?;
    }
    if out.json {
        out.value(&json!({ "target": target, "hardened": profile.is_hardened(), "text": is_printed.then_some(&exported.text) }))?;
        return Ok(Answer::Done);
    } else if is_printed {
        out.lines(exported.text.lines())?;
        out.flush()?;
    }
    note(&format!("{what}, read back and checked against the policy"));
    Ok(Answer::Done)
}

/// Refuses to write a file that would enforce less than the policy says. `settings` are others that it would lose.
pub fn refuse_to_lose(profile: &Profile, settings: Vec<String>, what: &str, options: &Options) -> Result<(), Error> {
    let access = profile.access();
    let mut lost: Vec<_> = settings.iter().map(|setting| format!("`{setting}`")).collect();
    if access.restricts_anything() {
        let example = access.grants.first().map(|grant| format!(", such as `{grant}`")).unwrap_or_default();
        lost.push(format!("rules on {}{example}", if access.restricts_files { "files" } else { "ports" }));
    }
    if lost.is_empty() || options.bare {
        return Ok(());
    }
    Err(Error::input(format!("{} has {}, which {what} cannot carry", options.policy.display(), lost.join(" and ")))
        .remedy("use `limen run`, or add --bare and have the loader apply that"))
}
