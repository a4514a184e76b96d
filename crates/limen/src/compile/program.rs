//! `limen compile`, to BPF or to machine code.

use limen_error::Error;
#[cfg(feature = "peripherals")]
use limen_peripherals::{Rules, layout};
use serde_json::{Value, json};
#[cfg(feature = "syscalls")]
use {
    crate::output::{diagnose, listed},
    limen_jit::Processor,
    limen_syscalls::{Filter, Profile, advice},
};

use super::Options;
use crate::destination::Destination;
use crate::native::Code;
use crate::output::{Output, counted, note};
use crate::{Answer, Outcome};

/// The size of an instruction, in classic BPF and in eBPF.
const INSTRUCTION_BYTES: usize = 8;

/// A program that a proved checker has passed.
pub struct Compiled {
    bytes: Vec<u8>,
    listing: Option<Vec<String>>,
    /// The report in JSON, but for the listing.
    report: Value,
    /// Its size and its kind, as in `12 instructions of eBPF`.
    summary: String,
}

impl Compiled {
    fn bpf(bytes: &[u8], listing: Option<Vec<String>>, mut report: Value, kind: &str) -> Self {
        let instructions = bytes.len() / INSTRUCTION_BYTES;
        report["instructions"] = json!(instructions);
        Self {
            bytes: bytes.to_vec(),
            listing,
            report,
            summary: format!("{} {kind}", counted(instructions, "instruction")),
        }
    }

    fn native(code: Code, target: &str, kind: &str, options: &Options) -> Self {
        Self {
            listing: options.listing.then(|| code.listing()),
            report: json!({ "target": target, "bytes": code.bytes.len() }),
            summary: format!("{} of {kind}", counted(code.bytes.len(), "byte")),
            bytes: code.bytes,
        }
    }

    pub fn write(mut self, destination: Option<Destination>, out: &mut Output) -> Outcome {
        if let Some(file) = destination {
            file.save(&self.bytes)?;
        }
        if out.json {
            self.report["listing"] = json!(self.listing);
            out.value(&self.report)?;
        } else {
            out.lines(self.listing.unwrap_or_default())?;
            out.flush()?;
            note(&format!("{}, proved equal to the policy", self.summary));
        }
        Ok(Answer::Done)
    }
}

#[cfg(feature = "syscalls")]
pub fn seccomp(profile: &Profile, options: &Options) -> Result<Compiled, Error> {
    let filter = filter(profile, options)?;
    let abis = profile.abis();
    let report = json!({ "target": "seccomp", "arch": abis.iter().map(|abi| abi.name()).collect::<Vec<_>>(), "hardened": profile.is_hardened() });
    let listing = options.listing.then(|| filter.listing());
    let hardened = if profile.is_hardened() { ", hardened" } else { "" };
    Ok(Compiled::bpf(filter.bytes(), listing, report, &format!("for {}{hardened}", listed(abis))))
}

/// Compiles a seccomp filter to machine code, with the proved JIT.
#[cfg(feature = "syscalls")]
pub fn jit(profile: &Profile, processor: Processor, options: &Options) -> Result<Compiled, Error> {
    let target = match processor {
        Processor::X86_64 => "x86-64",
        Processor::Aarch64 => "aarch64",
    };
    let code = Code::of_filter(&filter(profile, options)?, processor);
    Ok(Compiled::native(code, target, &format!("{target}, for the calls of {}", listed(profile.abis())), options))
}

#[cfg(feature = "peripherals")]
pub fn ebpf(rules: &Rules, options: &Options) -> Result<Compiled, Error> {
    let program = rules.compile()?;
    let listing = options.listing.then(|| rules.listing(&program));
    Ok(Compiled::bpf(program.bytes(), listing, json!({ "target": "ebpf", "layout": layout::VERSION }), "of eBPF"))
}

/// Has this kernel compile a policy for peripherals to machine code.
#[cfg(feature = "peripherals")]
pub fn kernel_code(rules: &Rules, options: &Options) -> Result<Compiled, Error> {
    Ok(Compiled::native(Code::of_kernel(rules)?, "x86-64", "this kernel's x86-64", options))
}

/// Compiles a filter, and says which ways around its rules were closed, or left open.
#[cfg(feature = "syscalls")]
fn filter(profile: &Profile, options: &Options) -> Result<Filter, Error> {
    if options.output.is_some() {
        super::export::refuse_to_lose(profile, profile.loader_settings(), "a file of instructions", options)?;
    }
    let filter = Filter::compile(profile)?;
    diagnose(profile.source(), &advice::ways_around(profile));
    Ok(filter)
}
