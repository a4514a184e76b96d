//! `limen compile`.

use std::path::PathBuf;

use limen_syscalls::Filter;
use serde_json::json;

use crate::failure::Failure;
use crate::output::{Output, counted, listed, note, save};
use crate::target::TargetOptions;
use crate::{Answer, Outcome};

#[derive(clap::Args)]
pub struct Options {
    policy: PathBuf,
    /// Where to write the program
    #[arg(short, long, value_name = "FILE", required_unless_present = "listing")]
    output: Option<PathBuf>,
    /// What to compile to
    #[arg(long, value_enum, default_value_t = Kind::Seccomp)]
    target: Kind,
    /// Print annotated assembly
    #[arg(long)]
    listing: bool,
    /// Write the program even if the policy has flags or a listener, which its loader must then apply
    #[arg(long)]
    bare: bool,
    #[command(flatten)]
    machine: TargetOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// The bare array of `struct sock_filter`, as bubblewrap's --seccomp takes it
    Seccomp,
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let Kind::Seccomp = options.target;
    let profile = options.machine.load(&options.policy)?;
    let filter = Filter::compile(&profile)?;
    let (length, abis) = (filter.bytes().len() / 8, profile.abis());
    if let Some(path) = &options.output {
        let settings = profile.loader_settings();
        if !settings.is_empty() && !options.bare {
            return Err(Failure::Input(format!(
                "{} has `{}`, which a file of instructions cannot carry\nuse `limen run`, or add --bare and have the loader apply that",
                options.policy.display(),
                settings.join("` and `"),
            )));
        }
        save(path, filter.bytes())?;
    }
    let listing = options.listing.then(|| filter.listing());
    if out.json {
        let abis: Vec<_> = abis.iter().map(|abi| abi.name()).collect();
        out.value(&json!({ "target": "seccomp", "instructions": length, "arch": abis, "listing": listing }))?;
    } else {
        listing.into_iter().flatten().try_for_each(|line| out.line(line))?;
        out.flush()?;
        note(&format!("{} for {}, proved equal to the policy", counted(length, "instruction"), listed(abis)));
    }
    Ok(Answer::Done)
}
