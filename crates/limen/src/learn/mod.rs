//! `limen learn`.

#[cfg(feature = "syscalls")]
mod command;
mod network;
#[cfg(feature = "peripherals")]
mod peripherals;

use std::ffi::OsString;
use std::path::PathBuf;

use limen_capture::Capture;
use limen_error::Error;
use limen_peripherals::DEVICES;

use crate::Outcome;
use crate::boundaries::LEFT_OUT;
use crate::destination::Destination;
use crate::output::Output;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("seen").required(true).args(["capture", "attached", "command", "interface"]))]
pub struct Options {
    /// Captures of a network; or one of USB, Bluetooth or NFC, or anything else of peripherals that `limen test` takes
    capture: Vec<PathBuf>,
    /// Learn the USB devices that are attached now, or those in a saved copy of sysfs
    #[arg(long, value_name = "DIRECTORY", num_args = 0..=1, default_missing_value = DEVICES)]
    attached: Option<PathBuf>,
    /// The command to watch, and its arguments. Its output goes to standard error, unless -o is given
    #[arg(last = true)]
    command: Vec<OsString>,
    /// By default `limen`, or for a network `mud` if -o is a directory, or ends in .json or .mud
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write the policy here. For a network, a directory gets a file for each device
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Allow each call with any arguments, where else socket families, ioctl requests and the like are learned
    #[arg(long, requires = "command")]
    calls_only: bool,
    #[command(flatten)]
    network: network::NetworkOptions,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Limen,
    Mud,
    Oci,
}

impl Options {
    /// Checks at once that the output can be written, since what is watched may be costly to repeat.
    fn destination(&self, inputs: &[PathBuf]) -> Result<Option<Destination>, Error> {
        let Some(path) = &self.output else { return Ok(None) };
        let destination = Destination::new(path, inputs)?;
        destination.probe()?;
        Ok(Some(destination))
    }
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let is_for_network = options.network.is_given() || options.format == Some(Format::Mud) || options.capture.len() > 1;
    let captures: Vec<_> = options
        .capture
        .iter()
        .filter(|path| !path.is_dir())
        .map(|path| Capture::open(path))
        .collect::<Result<_, _>>()?;
    let has_directory = captures.len() < options.capture.len();
    if is_for_network && (options.attached.is_some() || !options.command.is_empty() || has_directory) {
        return Err(Error::input("those flags, and several captures, are for a network"));
    }
    if !options.command.is_empty() {
        #[cfg(feature = "syscalls")]
        return command::run(options, out);
        #[cfg(not(feature = "syscalls"))]
        return Err(Error::machine(LEFT_OUT));
    }
    if options.attached.is_some() && !cfg!(feature = "peripherals") {
        return Err(Error::machine(LEFT_OUT));
    }
    if options.format == Some(Format::Oci) {
        return Err(Error::input("--format oci is for the calls of a command"));
    }
    #[cfg(feature = "peripherals")]
    if !is_for_network && !captures.first().is_some_and(peripherals::is_network_capture) {
        return peripherals::run(captures.into_iter().next(), options, out);
    }
    network::run(captures, options, out)
}

/// Saves or prints a learned policy.
#[cfg(feature = "programs")]
fn write_policy(
    boundary: &str,
    text: &str,
    destination: Option<Destination>,
    options: &Options,
    out: &mut Output,
) -> Outcome {
    match destination {
        Some(file) => file.save(text.as_bytes())?,
        None if out.json && options.format.is_none_or(|format| format == Format::Limen) => {
            out.value(&serde_json::json!({ "policy": boundary, "text": text }))?
        }
        None => out.lines(text.lines())?,
    }
    Ok(crate::Answer::Done)
}
