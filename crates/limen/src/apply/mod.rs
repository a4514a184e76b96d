//! `limen apply`.

mod network;
mod peripherals;

use std::path::PathBuf;

use limen_network::Layer;

use crate::output::Output;
use crate::{Outcome, input};
use limen_error::Error;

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
    peripherals: peripherals::PeripheralOptions,
    #[command(flatten)]
    network: network::NetworkOptions,
}

pub fn run(options: Options, out: &mut Output) -> Outcome {
    if options.network.is_given() && !options.peripherals.is_given() {
        return network::run(options, out);
    }
    let source = input::source(&options.policy[0])?;
    match input::is_for_peripherals(&source) {
        true if options.network.is_given() => {
            Err(input::wrong_kind(&source, "peripherals", "leave out the flags that describe a network").into())
        }
        true if options.policy.len() > 1 => {
            Err(Error::input("apply policies for peripherals one at a time, each with a --name of its own"))
        }
        true => peripherals::run(&input::peripherals(&source)?, &options, out),
        false if options.peripherals.is_given() => {
            Err(input::wrong_kind(&input::parse(source)?.source, "a network", "leave out the flags for peripherals")
                .into())
        }
        false => input::parse(source).map_err(Error::from).and_then(|_| network::run(options, out)),
    }
}
