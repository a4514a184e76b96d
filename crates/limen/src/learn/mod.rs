//! `limen learn`.

#[cfg(feature = "syscalls")]
mod command;
#[cfg(feature = "syscalls")]
mod log;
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
use crate::input;
use crate::output::{Output, listed, note};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("seen").required(true).args(["capture", "attached", "command", "interface", "log"]))]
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
    /// Add what is new to this policy, and keep its comments and edits. It is rewritten, unless -o is given
    #[arg(long, value_name = "POLICY", conflicts_with = "format")]
    update: Option<PathBuf>,
    /// Allow each call with any arguments, where else socket families, ioctl requests and the like are learned
    #[arg(long, requires = "command")]
    calls_only: bool,
    /// Learn the files and TCP ports that the command uses too
    #[arg(long, requires = "command")]
    files: bool,
    /// Let the command use io_uring, and write a policy that is not hardened
    #[arg(long, requires = "command")]
    no_harden: bool,
    /// Widen nothing: allow only the names, addresses, ports, calls and files that were seen
    #[arg(long)]
    exact: bool,
    /// Learn the calls that seccomp has denied or logged, from the kernel's log; `-` is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "format")]
    log: Option<PathBuf>,
    /// With --log: the program whose calls to learn, by its path or its file's name; can be repeated
    #[arg(long, requires = "log")]
    program: Vec<PathBuf>,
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
        let Some(path) = self.output.as_ref().or(self.update.as_ref()) else { return Ok(None) };
        let destination = Destination::new(path, inputs)?;
        destination.probe()?;
        Ok(Some(destination))
    }

    /// Saves a policy. One that is updated keeps its line ends, and is not touched if nothing is new.
    fn save(&self, destination: &Destination, text: &str, is_same: bool) -> Result<(), Error> {
        let earlier = self.update.as_deref().filter(|path| path.is_file());
        if is_same && earlier.is_some() && self.output.is_none() {
            return Ok(());
        }
        let has_returns = earlier.map(input::bytes).transpose()?.is_some_and(|bytes| bytes.contains(&b'\r'));
        destination.save(text.replace('\n', if has_returns { "\r\n" } else { "\n" }).as_bytes())
    }
}

/// `--update`, at the boundaries whose other formats cannot be added to.
#[cfg(feature = "programs")]
impl Options {
    fn earlier_text(&self) -> Result<Option<std::sync::Arc<limen_policy::Source>>, Error> {
        let Some(source) = self.update.as_deref().map(crate::boundaries::read_source).transpose()? else {
            return Ok(None);
        };
        if limen_policy::boundary_of(&source).is_empty() {
            let message = format!("{} is not in Limen's language, so it cannot be added to", source.name);
            return Err(Error::input(message).remedy("update what `limen show` makes of it"));
        }
        Ok(Some(source))
    }

    fn add(
        &self,
        source: &limen_policy::Source,
        policy: &limen_policy::Policy,
        lines: &str,
        added: Vec<String>,
        destination: &Destination,
    ) -> Outcome {
        let text = if added.is_empty() { source.text.clone() } else { limen_policy::append(source, policy, lines) };
        self.save(destination, &text, added.is_empty())?;
        note_added(added);
        Ok(crate::Answer::Done)
    }
}

/// Says what `--update` did.
fn note_added(mut added: Vec<String>) {
    const SHOWN: usize = 12;
    if added.len() > SHOWN {
        let more = added.split_off(SHOWN).len();
        added.push(format!("{more} more"));
    }
    note(&if added.is_empty() { "nothing is new".into() } else { format!("added {}", listed(added)) });
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let is_for_network = options.network.is_given() || options.format == Some(Format::Mud) || options.capture.len() > 1;
    let is_for_calls = !options.command.is_empty() || options.log.is_some();
    let is_for_network = is_for_network || (options.exact && !is_for_calls);
    let captures: Vec<_> = options
        .capture
        .iter()
        .filter(|path| !path.is_dir())
        .map(|path| Capture::open(path))
        .collect::<Result<_, _>>()?;
    let has_directory = captures.len() < options.capture.len();
    if is_for_network && (options.attached.is_some() || is_for_calls || has_directory) {
        return Err(Error::input("those flags, and several captures, are for a network"));
    }
    if is_for_calls {
        #[cfg(feature = "syscalls")]
        return match &options.log {
            Some(path) => log::run(path, options, out),
            None => command::run(options, out),
        };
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
