//! `limen learn`.

mod command;
mod network;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use limen_capture::Capture;
use limen_peripherals::DEVICES;
use limen_peripherals::replay::Input;
use serde_json::json;

use crate::destination::Destination;
use crate::output::{Output, warn};
use crate::{Answer, ONLY_NETWORK, Outcome, WORKSTATION};
use limen_error::Error;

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
    /// It is tried at once, since what is watched may be costly to repeat.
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
    match options.format {
        _ if is_for_network
            && (options.attached.is_some()
                || !options.command.is_empty()
                || captures.len() < options.capture.len()) =>
        {
            Err(Error::input("those flags, and several captures, are for a network"))
        }
        _ if !WORKSTATION && (options.attached.is_some() || !options.command.is_empty()) => {
            Err(Error::machine(ONLY_NETWORK))
        }
        _ if WORKSTATION && !options.command.is_empty() => command::run(options, out),
        Some(Format::Oci) => Err(Error::input("--format oci is for the calls of a command")),
        _ if !WORKSTATION || is_for_network || captures.first().is_some_and(network::is_of_one) => {
            network::run(captures, options, out)
        }
        _ => peripherals(captures.into_iter().next(), options, out),
    }
}

fn peripherals(capture: Option<Capture>, options: &Options, out: &mut Output) -> Outcome {
    let path =
        options.capture.first().map(PathBuf::as_path).or(options.attached.as_deref()).unwrap_or(Path::new(DEVICES));
    let destination = options.destination(&Input::files(path))?;
    let input =
        capture.filter(|_| !path.is_file()).map_or_else(|| Input::open(path), Input::of).map_err(
            |error| match error {
                _ if options.attached.as_deref() == Some(Path::new(DEVICES)) => {
                    Error::machine(format!("{error}; this machine has no USB, or sysfs is not mounted"))
                }
                _ => error.into(),
            },
        )?;
    let learned = limen_peripherals::learn(&input)?;
    learned.warnings.iter().for_each(|warning| warn(warning));
    give("peripherals", &learned.text, destination, options, out)
}

fn give(boundary: &str, text: &str, destination: Option<Destination>, options: &Options, out: &mut Output) -> Outcome {
    match destination {
        Some(file) => file.save(text.as_bytes())?,
        None if out.json && options.format.is_none_or(|format| format == Format::Limen) => {
            out.value(&json!({ "policy": boundary, "text": text }))?
        }
        None => text.lines().try_for_each(|line| out.line(line))?,
    }
    Ok(Answer::Done)
}
