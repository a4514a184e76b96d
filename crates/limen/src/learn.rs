//! `limen learn`.

use std::ffi::OsString;
use std::path::PathBuf;

use limen_syscalls::Learned;
use limen_syscalls::process::{self, Launch};
use serde_json::json;

use crate::failure::{Failure, fail};
use crate::output::{Output, note, save, warn};
use crate::{Answer, Outcome};

#[derive(clap::Args)]
pub struct Options {
    /// The command to watch, and its arguments. Its output goes to standard error, unless -o is given
    #[arg(required = true, last = true)]
    command: Vec<OsString>,
    #[arg(long, value_enum, default_value_t = Format::Limen)]
    format: Format,
    /// Write the policy here
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Allow each call with any arguments, where else socket families, ioctl requests and the like are learned
    #[arg(long)]
    calls_only: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Limen,
    Oci,
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let launch = Launch::new(&options.command)?;
    // Before the command runs, since what it does may be costly to repeat.
    let directory =
        options.output.as_ref().and_then(|path| path.parent()).filter(|parent| !parent.as_os_str().is_empty());
    if let Some(missing) = directory.filter(|directory| !directory.is_dir()) {
        return Err(Failure::Input(format!("cannot write into {}: there is no such directory", missing.display())));
    }
    let launch = if options.output.is_some() { launch } else { launch.with_output_aside() };
    let mut learned = Learned::new(!options.calls_only);
    let Some(status) = process::trace(launch, fail, |_, call| learned.see(call))? else { return Ok(Answer::BadInput) };
    if !status.success() {
        note(&format!("the command ended with {status}; the policy allows what it did until then"));
    }
    if options.format == Format::Oci && learned.has_nameless_calls() {
        warn("the command made calls that have no name, and an OCI profile cannot allow those");
    }
    let text = if options.format == Format::Oci { format!("{:#}\n", learned.oci()) } else { learned.text() };
    match &options.output {
        Some(path) => save(path, text.as_bytes())?,
        None if out.json && options.format == Format::Limen => {
            out.value(&json!({ "policy": "syscalls", "text": text }))?
        }
        None => text.lines().try_for_each(|line| out.line(line))?,
    }
    Ok(Answer::Done)
}
