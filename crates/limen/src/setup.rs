//! `limen setup`: a safe start for a laptop.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use limen_error::{Class, Error, cannot};
use limen_gate::{Applied, Impact, Request};
use limen_peripherals::DEVICES;
use limen_peripherals::replay::Input;
use limen_policy::Source;
use serde_json::json;

use crate::apply::peripherals::{await_confirmation, submit, summary, to_apply};
use crate::output::{Output, counted, listed, note, warn};
use crate::{Answer, Outcome, attached, boundaries, daemon, input};

const ALLOWLIST: &str = "allowlist";
/// Where the package puts the ready-made policies. Applying one of those files again is then no other file.
const READY_MADE: &str = "/usr/share/limen/policies/peripherals";

macro_rules! ready_made {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../policies/peripherals/", $name, ".limen")))),*]
    };
}

/// Those that name no device, and that take nothing from a device that keeps to its specification.
const FOR_ANY_LAPTOP: [(&str, &str); 6] = ready_made!(
    "storage-is-no-keyboard",
    "no-new-devices-while-locked",
    "malformed-usb",
    "malformed-bluetooth",
    "blueborne",
    "bleedingbit"
);

#[derive(clap::Args)]
pub struct Options {
    /// Where the allowlist is kept; one that is there already is used as it is
    #[arg(long, value_name = "FILE", default_value = "/etc/limen/allowlist.limen")]
    allowlist: PathBuf,
    /// Undo it all unless `limen confirm` comes within this time
    #[arg(long, value_name = "SECONDS", default_value_t = 120, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    confirm: u64,
    /// Only say what it would do
    #[arg(long)]
    dry_run: bool,
    /// Go ahead even if it cuts off the last keyboard or a disk in use, or replaces a stricter policy
    #[arg(long)]
    force: bool,
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let path = std::path::absolute(&options.allowlist).map_err(cannot("find the allowlist"))?;
    let in_force: Vec<Applied> = daemon::ask(Request::Policies)?;
    let is_new = path.symlink_metadata().is_err();
    let source = if is_new { learn(&path, out)? } else { boundaries::read_source(&path)? };
    let mut policies = vec![to_apply(ALLOWLIST, &input::peripherals(&source)?)?];
    let mut left_out = serde_json::Map::new();
    // One of the same name may have been edited since, and stays.
    for (name, text) in FOR_ANY_LAPTOP.into_iter().filter(|(name, _)| in_force.iter().all(|old| old.name != *name)) {
        let source = Arc::new(Source::new(format!("{READY_MADE}/{name}.limen"), text));
        let policy = to_apply(name, &input::peripherals(&source)?)?;
        match daemon::ask::<Impact>(Request::Preview { policies: vec![policy.clone()], probes: true }) {
            Ok(_) => policies.push(policy),
            Err(error) if error.class == Class::Machine => {
                warn(&format!("`{name}` is left out: {}", error.one_line()));
                left_out.insert(name.into(), error.one_line().into());
            }
            Err(error) => return Err(error),
        }
    }
    let names: Vec<_> = policies.iter().map(|policy| policy.name.clone()).collect();
    let writes = is_new && !options.dry_run;
    if writes {
        write_new(&path, &source.text).map_err(cannot(format!("write {}", path.display())))?;
    }
    let impact = submit(policies, options.dry_run, options.force, Some(options.confirm), out).inspect_err(|_| {
        // The next try learns afresh. A file that cannot be removed does no harm.
        if writes {
            let _ = fs::remove_file(&path);
        }
    })?;
    if out.json {
        out.value(&json!({
            "allowlist": path, "learned": is_new, "policies": names, "left_out": left_out, "applied": !options.dry_run,
            "cut_off": impact.cut_off, "lets_in": impact.lets_in, "dangers": impact.dangers, "seconds_to_confirm": options.confirm,
        }))?;
    } else if options.dry_run {
        out.lines([format!("it would apply: {}", listed(&names)), summary(&impact)])?;
    } else {
        out.line(format!("in force: {}", listed(&names)))?;
    }
    if options.dry_run {
        return Ok(Answer::Done);
    }
    let origin = if is_new { "is in" } else { "was taken as it is from" };
    note(&format!("the allowlist {origin} {}; `limen allow` lets in another device", path.display()));
    await_confirmation(options.confirm, out)
}

/// Shows each device that it lists, since whatever is attached now is trusted from now on.
fn learn(path: &Path, out: &mut Output) -> Result<Arc<Source>, Error> {
    let no_usb = |error| Error::machine(format!("{error}; this machine has no USB, or sysfs is not mounted"));
    let Input::Devices(mut devices) = Input::open(Path::new(DEVICES)).map_err(no_usb)? else {
        return Err(Error::machine(format!("{DEVICES} is not a directory of sysfs")));
    };
    // What another policy or program keeps out now is not made trusted by being plugged in.
    devices.retain(|device| device.port.as_ref().is_some_and(|port| port.is_authorized));
    let learned = limen_peripherals::learn(&Input::Devices(devices), None)?;
    for warning in &learned.warnings {
        warn(warning);
    }
    if !out.json {
        out.line(format!("learned {}", counted(learned.subjects.len(), "device")))?;
        for device in attached::list()?.iter().filter(|device| device.allowed && learned.subjects.contains(&device.id))
        {
            let interfaces = listed(device.interfaces.iter().map(|interface| &interface.what));
            out.line(format!("  {} {} {}: {interfaces}", device.port, device.id, device.name))?;
            out.lines(device.warnings.iter().map(|warning| format!("    warning: {warning}")))?;
        }
    }
    Ok(Arc::new(Source::new(path.display().to_string(), &learned.text)))
}

fn write_new(path: &Path, text: &str) -> io::Result<()> {
    let directory = path.parent().unwrap_or(Path::new("/"));
    fs::create_dir_all(directory)?;
    let mut draft = tempfile::NamedTempFile::new_in(directory)?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    Ok(draft.persist_noclobber(path).map(drop)?)
}
