//! `limen test`.

mod network;
#[cfg(feature = "peripherals")]
mod peripherals;

use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use limen_error::Error;

use crate::output::Output;
use crate::{Outcome, boundaries, input};

/// A capture of this size gets a progress bar, if standard error is a terminal.
const BIG_BYTES: u64 = 8 << 20;

#[derive(clap::Args)]
pub struct Options {
    policy: PathBuf,
    /// A pcap, pcapng or btsnoop file, gzipped or not; `-` is standard input. For peripherals, also a
    /// device's `descriptors` or its directory in sysfs, the output of `lsusb -v`, or an NCI trace
    capture: PathBuf,
    /// Run the real BPF program, on the capture's clock; needs root
    #[arg(long)]
    kernel: bool,
    /// For peripherals: the value of a field that the capture cannot give; can be repeated
    #[arg(long, value_name = "FIELD=VALUE", value_parser = assumption)]
    assume: Vec<(String, String)>,
    #[command(flatten)]
    network: network::NetworkOptions,
}

fn assumption(text: &str) -> Result<(String, String), String> {
    let (field, value) = text.split_once('=').ok_or("write it as FIELD=VALUE")?;
    Ok((field.trim().into(), value.into()))
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let source = boundaries::read_source(&options.policy)?;
    #[cfg(feature = "peripherals")]
    if boundaries::is_for("peripherals", &source) {
        if options.network.is_given() {
            return Err(input::wrong_kind(&source, "peripherals", "leave out the flags that describe a network").into());
        }
        return peripherals::run(&input::peripherals(&source)?, options, out);
    }
    if !options.assume.is_empty() {
        return Err(Error::input("--assume is for a policy for peripherals"));
    }
    network::run(input::parse(source)?, options, out)
}

fn progress(size: u64, what: &'static str) -> ProgressBar {
    let bar = if size < BIG_BYTES { ProgressBar::hidden() } else { ProgressBar::new(size) };
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%").unwrap_or_else(|_| ProgressStyle::default_bar());
    bar.with_style(style).with_message(what).with_finish(ProgressFinish::AndClear)
}
