//! `limen learn`, on a command.

use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::{env, io};

use limen_error::Error;
use limen_syscalls::Learned;
use limen_syscalls::process::{self, Launch};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::{Format, Options, write_policy};
use crate::destination::Destination;
use crate::output::{Output, fail, note, warn};
use crate::target::TargetOptions;
use crate::{Answer, Outcome};

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let launch = Launch::new(&options.command)?;
    let destination = options.destination(&inputs(options))?;
    let base = options.earlier_text()?.map(|source| TargetOptions::default().read(&source)).transpose()?;
    let launch = if destination.is_some() { launch } else { launch.with_stdout_to_stderr() };
    let mut learned = Learned::new(!options.calls_only);
    let record = |_, call: &_| match &base {
        Some(profile) => learned.record_new(call, profile),
        None => learned.record(call),
    };
    let Some(status) = process::trace(launch, fail, record)? else { return Ok(Answer::BadInput) };
    if let (Some(profile), Some(destination)) = (&base, &destination) {
        if !status.success() {
            note(&format!("the command ended with {status}"));
        }
        let lines = format!("# Learned later.\n{}", learned.rules());
        return options.add(profile.source(), profile.policy(), &lines, learned.seen(), destination);
    }
    if options.format == Some(Format::Oci) && learned.has_nameless_calls() {
        warn("the command made calls that have no name, and an OCI profile cannot allow those");
    }
    let text = if options.format == Some(Format::Oci) { format!("{:#}\n", learned.oci()) } else { learned.text() };
    if let Some(earlier) = destination.as_ref().filter(|earlier| earlier.has_content() && has_failed(status)) {
        return Err(keep_earlier(earlier, status, &text));
    } else if !status.success() {
        note(&format!("the command ended with {status}; the policy allows what it did until then"));
    }
    write_policy("syscalls", &text, destination, options, out)
}

/// The files that the output must not replace: the program, and whichever of its arguments are files.
fn inputs(options: &Options) -> Vec<PathBuf> {
    let (program, search) = (&options.command[0], env::var_os("PATH").unwrap_or_default());
    let on_path = env::split_paths(&search).map(|directory| directory.join(program));
    let words = options.command.iter().filter(|word| *word != "-").map(PathBuf::from);
    words.chain(on_path).collect()
}

/// Stopping a server is the usual end of learning it, and no failure. A shell reports a signal as 128 plus its number.
fn has_failed(status: ExitStatus) -> bool {
    let signal = status.signal().or(status.code().map(|code| code - 128));
    !status.success() && !matches!(signal, Some(SIGHUP | SIGINT | SIGTERM))
}

/// A run that failed may have done little, or hours of work, so neither policy is thrown away.
fn keep_earlier(earlier: &Destination, status: ExitStatus, text: &str) -> Error {
    let set_aside = || -> io::Result<PathBuf> {
        let mut file = tempfile::Builder::new().prefix("limen-learned-").tempfile()?;
        file.write_all(text.as_bytes())?;
        Ok(file.keep()?.1)
    };
    let remedy = match set_aside() {
        Ok(path) => format!("what was learned until then is in {}", path.display()),
        Err(error) => format!("what was learned until then could not be saved: {error}"),
    };
    Error::input(format!("the command ended with {status}, so {} is kept as it was", earlier.path().display()))
        .remedy(remedy)
}
