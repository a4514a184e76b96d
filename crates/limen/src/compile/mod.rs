//! `limen compile`.

#[cfg(feature = "syscalls")]
mod export;
mod netfilter;
#[cfg(feature = "programs")]
mod program;

use std::path::PathBuf;

use limen_error::Error;
use limen_network::netfilter::Tool;

use self::netfilter::NetfilterOptions;
use crate::Outcome;
use crate::destination::{Destination, files_of};
use crate::input::{self, AnyPolicy};
use crate::output::Output;
use crate::target::TargetOptions;

#[derive(clap::Args)]
pub struct Options {
    policy: PathBuf,
    /// Where to write the program
    #[arg(short, long, value_name = "FILE", required_unless_present_any = ["listing", "target"])]
    output: Option<PathBuf>,
    /// What to compile to; by default, what the policy's boundary runs
    #[arg(long, value_enum)]
    target: Option<Kind>,
    /// Print annotated assembly
    #[arg(long)]
    listing: bool,
    /// Write the rules on calls, even if that leaves out the policy's flags, listener, files or ports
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
    /// For system calls: a profile for Docker, Podman or a runtime's config.json
    Oci,
    /// For system calls: the Security Profiles Operator's SeccompProfile
    #[value(alias = "k8s")]
    Kubernetes,
    /// For system calls: a drop-in for a service
    Systemd,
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
    let is_export = matches!(options.target, Some(Kind::Oci | Kind::Kubernetes | Kind::Systemd));
    if destination.is_none() && !options.listing && !is_export {
        return Err(Error::input("say where to write the program with --output, or give --listing"));
    }
    match (policy, options.target) {
        #[cfg(feature = "syscalls")]
        (AnyPolicy::Syscalls(profile), Some(kind)) if is_export && !options.netfilter.is_given() => {
            export::write(&profile, kind, options, destination, out)
        }
        (AnyPolicy::Network(loaded), Some(Kind::Nft)) => {
            netfilter::compile(Tool::Nftables, loaded, &options.netfilter, destination, options.listing, out)
        }
        (AnyPolicy::Network(loaded), Some(Kind::Iptables)) => {
            netfilter::compile(Tool::Iptables, loaded, &options.netfilter, destination, options.listing, out)
        }
        (other @ AnyPolicy::Network(_), _) => {
            Err(other.refuse("give --target nft or --target iptables; `limen apply` uses BPF"))
        }
        (other, _) if options.netfilter.is_given() => Err(other.refuse("leave out the flags that describe a network")),
        #[cfg(feature = "syscalls")]
        (AnyPolicy::Syscalls(profile), None | Some(Kind::Seccomp)) => {
            program::seccomp(&profile, options)?.write(destination, out)
        }
        #[cfg(feature = "syscalls")]
        (AnyPolicy::Syscalls(profile), Some(Kind::X86_64)) => {
            program::jit(&profile, limen_jit::Processor::X86_64, options)?.write(destination, out)
        }
        #[cfg(feature = "syscalls")]
        (AnyPolicy::Syscalls(profile), Some(Kind::Aarch64)) => {
            program::jit(&profile, limen_jit::Processor::Aarch64, options)?.write(destination, out)
        }
        #[cfg(feature = "peripherals")]
        (AnyPolicy::Peripherals(rules), None | Some(Kind::Ebpf)) => {
            program::ebpf(&rules, options)?.write(destination, out)
        }
        #[cfg(feature = "peripherals")]
        (AnyPolicy::Peripherals(rules), Some(Kind::X86_64)) => {
            program::kernel_code(&rules, options)?.write(destination, out)
        }
        (other, _) => Err(other.refuse(
            "--target seccomp, oci, kubernetes and systemd are for system calls, and --target ebpf for peripherals",
        )),
    }
}
