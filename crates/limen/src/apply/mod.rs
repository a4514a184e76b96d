//! `limen apply`.

mod network;
#[cfg(feature = "peripherals")]
pub mod peripherals;

use std::path::PathBuf;

use limen_network::Layer;

use crate::output::Output;
use crate::{Outcome, boundaries, input};

#[derive(clap::Args)]
pub struct Options {
    /// For a network: one for all the devices, or one for each, in their order
    #[arg(required = true)]
    policy: Vec<PathBuf>,
    /// A policy replaces the one of the same name, and stacks with the others
    #[arg(long, default_value = Layer::DEFAULT_NAME)]
    name: String,
    /// Report what would be dropped, and drop nothing
    #[arg(long)]
    monitor: bool,
    #[command(flatten)]
    peripherals: PeripheralOptions,
    #[command(flatten)]
    network: network::NetworkOptions,
}

#[derive(clap::Args)]
#[command(next_help_heading = "For peripherals")]
struct PeripheralOptions {
    /// Only say what would be cut off, and let in
    #[arg(long)]
    dry_run: bool,
    /// Go ahead even if it cuts off the last keyboard or a disk in use, or replaces a stricter policy from another file
    #[arg(long)]
    force: bool,
    /// Undo it unless `limen confirm` comes within this time
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(1..=86_400))]
    confirm: Option<u64>,
    /// If neither the module nor BPF can enforce it, only mark disks read-only, which is weaker
    #[arg(long, conflicts_with = "filter")]
    block_layer: bool,
    /// A BPF object built from C, to run beside the rules; can be repeated
    #[arg(long, value_name = "FILE")]
    filter: Vec<PathBuf>,
}

impl PeripheralOptions {
    fn is_given(&self) -> bool {
        self.dry_run || self.force || self.confirm.is_some() || self.block_layer || !self.filter.is_empty()
    }
}

pub fn run(options: Options, out: &mut Output) -> Outcome {
    if options.network.is_given() && !options.peripherals.is_given() {
        return network::run(options, out);
    }
    let source = boundaries::read_source(&options.policy[0])?;
    #[cfg(feature = "peripherals")]
    if boundaries::is_for("peripherals", &source) {
        return peripherals::run(&source, &options, out);
    }
    let loaded = input::parse(source)?;
    if options.peripherals.is_given() {
        return Err(input::wrong_kind(&loaded.source, "a network", "leave out the flags for peripherals").into());
    }
    network::run(options, out)
}
