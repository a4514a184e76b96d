//! `limen restore`.

use std::fs::File;
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use limen_daemon::backup;
use limen_error::Error;
use limen_gateway::Request;

use crate::output::{Output, counted, listed, warn};
use crate::{Answer, Outcome, daemon};

/// The store's tables about this boot of this machine, which no backup can speak for.
const OWN_TABLES: &[&str] = &[
    #[cfg(feature = "peripherals")]
    limen_gate::THIS_BOOT,
];

#[derive(clap::Args)]
pub struct Options {
    /// A file from `limen backup`, or - for standard input
    file: Option<PathBuf>,
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    match &options.file {
        Some(path) => restore_backup(path, out),
        None => restore_policies(out),
    }
}

fn restore_policies(out: &mut Output) -> Outcome {
    let restored: Vec<String> = daemon::ask_network(Request::Restore)?;
    if out.json {
        out.value(&serde_json::json!({ "restored": restored }))?;
    } else if restored.is_empty() {
        out.line("no interface lacks its policies")?;
    } else {
        out.line(format!("the policies for {} are in force", listed(restored)))?;
    }
    Ok(Answer::Done)
}

fn restore_backup(path: &Path, out: &mut Output) -> Outcome {
    let file = open(path).map_err(|error| Error::input(format!("cannot read {}: {error}", path.display())))?;
    // The present settings may be missing or refused, which is a reason to restore.
    let restored = backup::restore(&daemon::load_config(), path, file, OWN_TABLES)?;
    if out.json {
        out.value(&restored)?;
    } else {
        let next = if restored.daemon { "serves them" } else { "is not running: `limen serve` puts them in force" };
        out.line(format!("restored {}; the daemon {next}", counted(restored.files, "file")))?;
        if let Some(replaced) = &restored.replaced {
            out.line(format!("what was there before is in {}", replaced.display()))?;
        }
    }
    let Some(problem) = &restored.settings_problem else { return Ok(Answer::Done) };
    warn(&format!("the restored settings are refused, and the backup's last good ones count instead: {problem}"));
    Ok(Answer::No)
}

/// A backup is read twice, so one from a pipe is copied first.
fn open(path: &Path) -> io::Result<File> {
    let mut pipe: Box<dyn io::Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        let file = File::open(path)?;
        if !std::os::unix::fs::FileTypeExt::is_fifo(&file.metadata()?.file_type()) {
            return Ok(file);
        }
        Box::new(file)
    };
    let mut copy = tempfile::tempfile()?;
    io::copy(&mut pipe, &mut copy)?;
    copy.rewind().map(|()| copy)
}
