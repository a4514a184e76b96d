//! `limen backup`.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use limen_daemon::backup;
use rustix::fs::Mode;
use rustix::process::umask;

use crate::destination::{Destination, cannot_write};
use crate::output::{Output, counted, note, warn};
use crate::{Answer, Outcome, daemon};

#[derive(clap::Args)]
pub struct Options {
    /// Where to write it, or - for standard output
    file: PathBuf,
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let config = daemon::config()?;
    let destination = Destination::new(&options.file, &backup::inputs(config))?;
    let is_file = options.file != Path::new("-") && !is_stream(&options.file);
    // A new file gets its mode from the mask, and one that is replaced hands its own on.
    umask(Mode::RWXG | Mode::RWXO);
    if is_file && options.file.exists() {
        let private = fs::set_permissions(&options.file, Permissions::from_mode(0o600));
        private.map_err(|error| cannot_write(&options.file, &error))?;
    }
    let summary = destination.save_with(|output| backup::write(config, &options.file, output))?;
    if let Some(refusal) = &config.refusal {
        warn(&format!("the settings are refused, so files that they name may be missing: {}", refusal.cause));
    }
    for path in &summary.not_included {
        note(&format!("{} is not included, since it is not beside the settings", path.display()));
    }
    // The backup itself may be going to standard output.
    if !is_file {
        return Ok(Answer::Done);
    }
    if out.json {
        out.value(&summary)?;
    } else {
        let (files, bytes) = (counted(summary.files, "file"), counted(summary.bytes, "byte"));
        out.line(format!("{} has {files}, in {bytes}", options.file.display()))?;
    }
    Ok(Answer::Done)
}

/// A pipe, a device, or standard output by another name.
fn is_stream(path: &Path) -> bool {
    let Ok(found) = path.metadata() else { return false };
    !found.is_file()
        || fs::metadata("/dev/stdout").is_ok_and(|out| (out.dev(), out.ino()) == (found.dev(), found.ino()))
}
