//! `limen learn`, on the kernel's log.

use std::collections::{BTreeSet, HashSet};
use std::io;
use std::path::Path;

use limen_error::Error;
use limen_syscalls::learn::{self, Learner, LogEntry, log_entries};

use super::{Options, command, write_policy};
use crate::output::{Output, listed, note, warn};
use crate::{Answer, Outcome};

const MAX_LOG_BYTES: usize = 64 << 20;

pub fn run(path: &Path, options: &Options, out: &mut Output) -> Outcome {
    let destination = options.destination(&[path.into()])?;
    let earlier = command::earlier_policy(options)?;
    let entries = of_program(read(path)?, options)?;
    if entries.is_empty() {
        note(
            "the log has no such record of seccomp's; the kernel logs `log` and `kill`, and `errno` only with `flags log`",
        );
        return Ok(Answer::No);
    }
    let mut learner = Learner::new(learn::Options { calls_only: true, ..learn::Options::default() }, earlier.clone())?;
    let calls: HashSet<_> = entries.iter().map(|entry| entry.call).collect();
    let kept: BTreeSet<_> = calls.iter().filter(|call| !learner.logged(call)).filter_map(|call| call.name()).collect();
    if !kept.is_empty() {
        warn(&format!(
            "the policy has rules on {}, and the log has no arguments, so those stay as they are; `run --report` shows what was asked",
            listed(kept)
        ));
    }
    match (&earlier, destination) {
        (Some(earlier), Some(destination)) => command::add(&learner, earlier, &destination, options),
        (_, destination) => write_policy("syscalls", &learner.additions(), destination, options, out),
    }
}

fn read(path: &Path) -> Result<Vec<LogEntry>, Error> {
    let file = if path == Path::new("-") { Path::new("/dev/stdin") } else { path };
    match limen_linux::file::read(file, MAX_LOG_BYTES) {
        Ok(bytes) => Ok(log_entries(&String::from_utf8_lossy(&bytes)).collect()),
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
            Err(Error::input(format!("{} is past the limit of 64 MiB for a log", path.display()))
                .remedy("give only its recent part"))
        }
        Err(error) => Err(Error::input(format!("cannot read {}: {error}", path.display()))),
    }
}

/// The log has every program's records, and another's calls must not widen this one's policy.
fn of_program(mut entries: Vec<LogEntry>, options: &Options) -> Result<Vec<LogEntry>, Error> {
    if !options.program.is_empty() {
        let followed = options.program.iter().filter_map(|path| path.canonicalize().ok());
        let wanted: Vec<_> = options.program.iter().cloned().chain(followed).collect();
        entries.retain(|entry| wanted.iter().any(|path| Path::new(&entry.program).ends_with(path)));
        return Ok(entries);
    }
    let programs = BTreeSet::from_iter(entries.iter().map(|entry| &entry.program));
    let found = format!("the log has calls of {}", listed(programs.iter().take(20)));
    match programs.len() {
        0 => {}
        1 => note(&found),
        _ => return Err(Error::input(found).remedy("choose with --program")),
    }
    Ok(entries)
}
