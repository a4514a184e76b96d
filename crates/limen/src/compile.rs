//! `limen compile`.

use std::path::PathBuf;

use limen_jit::Processor;
use limen_network::netfilter::Tool;
use limen_peripherals::layout;
use limen_syscalls::{Filter, Profile};
use serde_json::json;

use crate::destination::{Destination, files_of};
use crate::input::{self, AnyPolicy};
use crate::native::Code;
use crate::netfilter::{self, NetfilterOptions};
use crate::output::{Output, counted, listed, note};
use crate::target::TargetOptions;
use crate::{Answer, ONLY_NETWORK, Outcome, WORKSTATION};
use limen_error::Error;

#[derive(clap::Args)]
pub struct Options {
    policy: PathBuf,
    /// Where to write the program
    #[arg(short, long, value_name = "FILE", required_unless_present = "listing")]
    output: Option<PathBuf>,
    /// What to compile to; by default, what the policy's boundary runs
    #[arg(long, value_enum)]
    target: Option<Kind>,
    /// Print annotated assembly
    #[arg(long)]
    listing: bool,
    /// Write the program even if the policy has flags or a listener, which its loader must then apply
    #[arg(long)]
    bare: bool,
    #[command(flatten)]
    machine: TargetOptions,
    #[command(flatten)]
    netfilter: NetfilterOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// The bare array of `struct sock_filter`, as bubblewrap's --seccomp takes it
    Seccomp,
    /// For peripherals: the bare array of `struct bpf_insn`
    Ebpf,
    /// For a network: a file for `nft -f`
    #[value(alias = "nftables")]
    Nft,
    /// For a network: a file for both `iptables-restore` and `ip6tables-restore`
    Iptables,
    /// Machine code: the proved JIT's for system calls, and this kernel's for peripherals
    #[value(name = "x86-64", alias = "x86_64")]
    X86_64,
    /// Machine code for system calls, by the proved JIT
    #[value(alias = "arm64")]
    Aarch64,
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let policy = input::load_any(&options.policy, &options.machine)?;
    let inputs = [files_of(policy.source()), vec![options.policy.clone()]].concat();
    let destination = options.output.as_ref().map(|path| Destination::new(path, &inputs)).transpose()?;
    let (bytes, listing, mut report, of) = match (policy, options.target) {
        (AnyPolicy::Network(loaded), Some(kind @ (Kind::Nft | Kind::Iptables))) => {
            let tool = if matches!(kind, Kind::Nft) { Tool::Nftables } else { Tool::Iptables };
            return netfilter::compile(tool, loaded, &options.netfilter, destination, options.listing, out);
        }
        (other @ AnyPolicy::Network(_), _) => {
            return Err(other.refuse("give --target nft or --target iptables; `limen apply` uses BPF"));
        }
        (other, _) if !WORKSTATION => return Err(other.refuse(ONLY_NETWORK)),
        (other, _) if options.netfilter.is_given() => {
            return Err(other.refuse("leave out the flags that describe a network"));
        }
        (AnyPolicy::Syscalls(profile), None | Some(Kind::Seccomp)) => {
            refuse_to_lose_settings(&profile, options)?;
            let (filter, abis) = (Filter::compile(&profile)?, profile.abis());
            let report = json!({ "target": "seccomp", "arch": abis.iter().map(|abi| abi.name()).collect::<Vec<_>>() });
            (
                filter.bytes().to_vec(),
                options.listing.then(|| filter.listing()),
                report,
                format!("for {}", listed(abis)),
            )
        }
        (AnyPolicy::Peripherals(rules), None | Some(Kind::Ebpf)) => {
            let (program, report) = (rules.compile()?, json!({ "target": "ebpf", "layout": layout::VERSION }));
            (program.bytes().to_vec(), options.listing.then(|| rules.listing(&program)), report, "of eBPF".into())
        }
        (AnyPolicy::Syscalls(profile), Some(kind @ (Kind::X86_64 | Kind::Aarch64))) => {
            refuse_to_lose_settings(&profile, options)?;
            let (processor, target) = if matches!(kind, Kind::X86_64) {
                (Processor::X86_64, "x86-64")
            } else {
                (Processor::Aarch64, "aarch64")
            };
            let of = format!("{target}, for the calls of {}", listed(profile.abis()));
            return write_native(
                &Code::of_filter(&Filter::compile(&profile)?, processor),
                target,
                &of,
                destination,
                options,
                out,
            );
        }
        (AnyPolicy::Peripherals(rules), Some(Kind::X86_64)) => {
            return write_native(
                &Code::of_kernel(&rules)?,
                "x86-64",
                "this kernel's x86-64",
                destination,
                options,
                out,
            );
        }
        (other, _) => {
            return Err(other.refuse("--target seccomp is for system calls, and --target ebpf for peripherals"));
        }
    };
    destination.iter().try_for_each(|file| file.save(&bytes))?;
    if out.json {
        (report["instructions"], report["listing"]) = (json!(bytes.len() / 8), json!(listing));
        out.value(&report)?;
    } else {
        listing.into_iter().flatten().try_for_each(|line| out.line(line))?;
        out.flush()?;
        note(&format!("{} {of}, proved equal to the policy", counted(bytes.len() / 8, "instruction")));
    }
    Ok(Answer::Done)
}

fn write_native(
    code: &Code,
    target: &str,
    of: &str,
    destination: Option<Destination>,
    options: &Options,
    out: &mut Output,
) -> Outcome {
    destination.iter().try_for_each(|file| file.save(&code.bytes))?;
    let listing = options.listing.then(|| code.listing());
    if out.json {
        out.value(&json!({ "target": target, "bytes": code.bytes.len(), "listing": listing }))?;
    } else {
        listing.into_iter().flatten().try_for_each(|line| out.line(line))?;
        out.flush()?;
        note(&format!("{} of {of}, proved equal to the policy", counted(code.bytes.len(), "byte")));
    }
    Ok(Answer::Done)
}

fn refuse_to_lose_settings(profile: &Profile, options: &Options) -> Result<(), Error> {
    let settings = profile.loader_settings();
    if settings.is_empty() || options.bare || options.output.is_none() {
        return Ok(());
    }
    Err(Error::input(format!(
        "{} has `{}`, which a file of instructions cannot carry",
        options.policy.display(),
        settings.join("` and `")
    ))
    .remedy("use `limen run`, or add --bare and have the loader apply that"))
}
