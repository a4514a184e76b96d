//! `limen learn`, on a command.

use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::{env, io};

use limen_error::Error;
use limen_policy::Source;
use limen_syscalls::Profile;
use limen_syscalls::export::{self, export};
use limen_syscalls::learn::{self, Learner};
use limen_syscalls::process::{self, Event, Launch};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::{Format, Options, write_policy};
use crate::destination::Destination;
use crate::output::{Output, fail, note, warn};
use crate::target::TargetOptions;
use crate::{Answer, Outcome};

const HEADING: &str = "# Learned later.\n";

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    if options.files && options.format == Some(Format::Oci) {
        return Err(Error::input("an OCI profile cannot carry rules on files and ports")
            .remedy("leave out --files or --format"));
    }
    let launch = Launch::new(&options.command)?;
    let destination = options.destination(&inputs(options))?;
    // A service is learned with one command line, whose first start has nothing to add to.
    let is_first = options.update.as_ref().is_none_or(|path| path.try_exists().is_ok_and(|exists| !exists));
    let earlier = if is_first { None } else { earlier_policy(options)? };
    let how = learn::Options {
        calls_only: options.calls_only,
        exact: options.exact,
        files: options.files,
        unhardened: options.no_harden,
    };
    let mut learner = Learner::new(how, earlier.clone())?;
    learner.starts(launch.path());
    let launch = launch.under(&learner.detours()?)?;
    let launch = if options.exact { launch } else { launch.as_if_a_service() };
    let launch = if destination.is_some() { launch } else { launch.with_stdout_to_stderr() };

    let would_replace = earlier.is_none() && destination.as_ref().is_some_and(Destination::has_content);
    let mut saved = String::new();
    let observe = |event: Event<'_>| {
        let (Event::Ending(status), Some(destination)) = (&event, &destination) else { return learner.observe(&event) };
        if !destination.is_file() || (would_replace && status.is_none_or(has_failed)) {
            return;
        }
        // A failure here is reported by the last save, if this process lives to make that.
        if let Some(text) = text(&learner, earlier.as_ref(), options).ok().filter(|text| *text != saved) {
            let _ = options.save(destination, &text, earlier.is_some() && learner.news().is_empty());
            saved = text;
        }
    };
    let Some(status) = process::trace(launch, fail, observe)? else { return Ok(Answer::BadInput) };
    for warning in learner.warnings() {
        warn(&warning);
    }
    if let (Some(profile), Some(destination)) = (&earlier, &destination) {
        if !status.success() {
            note(&format!("the command ended with {status}"));
        }
        return add(&learner, profile, destination, options);
    }
    if options.format == Some(Format::Oci) && learner.has_nameless_calls() {
        warn("the command made calls that have no name, and an OCI profile cannot allow those");
    }
    let text = text(&learner, None, options)?;
    if let Some(earlier) = destination.as_ref().filter(|_| would_replace && has_failed(status)) {
        return Err(keep_earlier(earlier, status, &text));
    } else if !status.success() {
        note(&format!("the command ended with {status}; the policy allows what it did until then"));
    }
    write_policy("syscalls", &text, destination, options, out)
}

pub fn earlier_policy(options: &Options) -> Result<Option<Profile>, Error> {
    options.earlier_text()?.map(|source| TargetOptions::with_no_harden(options.no_harden).read(&source)).transpose()
}

pub fn add(learner: &Learner, earlier: &Profile, destination: &Destination, options: &Options) -> Outcome {
    let lines = format!("{HEADING}{}", learner.additions());
    options.add(earlier.source(), earlier.as_written().policy(), &lines, learner.news(), destination)
}

/// Returns the policy as it stands: the earlier one with what is new, or else a whole one.
fn text(learner: &Learner, earlier: Option<&Profile>, options: &Options) -> Result<String, Error> {
    match earlier {
        Some(earlier) if learner.news().is_empty() => Ok(earlier.source().text.clone()),
        Some(earlier) => Ok(limen_policy::append(
            earlier.source(),
            earlier.as_written().policy(),
            &format!("{HEADING}{}", learner.additions()),
        )),
        None if options.format == Some(Format::Oci) => {
            let source = Source::new("the learned policy", &learner.portable_text()).into();
            let profile = TargetOptions::with_no_harden(options.no_harden).read(&source)?;
            Ok(export(&profile, export::Format::Oci, "")?.text)
        }
        None => Ok(learner.text()),
    }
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
