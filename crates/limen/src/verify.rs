//! `limen verify`.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use limen_peripherals::Rules;
use limen_syscalls::{MAX_INSTRUCTIONS, Profile, Verification, describe_verdict, verify};
use serde_json::{Value, json};

use crate::input::{self, AnyPolicy};
use crate::output::Output;
use crate::target::TargetOptions;
use crate::{Answer, Outcome, native};
use limen_error::Error;

const MAX_EXTENDED_INSTRUCTIONS: usize = 1_000_000;
const MAX_NATIVE_BYTES: u64 = 16 << 20;

#[derive(clap::Args)]
pub struct Options {
    policy: PathBuf,
    /// A bare array of `struct sock_filter` or, for peripherals, of `struct bpf_insn`, from any compiler
    #[arg(required_unless_present = "native")]
    program: Option<PathBuf>,
    /// For peripherals: check the x86-64 that this kernel makes of the policy, or that PROGRAM holds
    #[arg(long)]
    native: bool,
    /// With --native: read back the program that is loaded under this id
    #[arg(long, requires = "native", conflicts_with = "program")]
    id: Option<u32>,
    #[command(flatten)]
    machine: TargetOptions,
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let policy = input::load_any(&options.policy, &options.machine)?;
    let (mut report, message, answer) = match (policy, options.program.as_deref().filter(|_| !options.native)) {
        (AnyPolicy::Syscalls(profile), Some(path)) => {
            filter(&profile, &read(path, "a seccomp filter", MAX_INSTRUCTIONS)?)
        }
        (AnyPolicy::Peripherals(rules), Some(path)) => {
            program(&rules, &read(path, "an eBPF program", MAX_EXTENDED_INSTRUCTIONS)?)?
        }
        (AnyPolicy::Peripherals(rules), None) => {
            let program = rules.compile()?;
            let code = options.program.as_deref().map_or_else(|| Ok(program.native_code(options.id)?), read_native)?;
            native::verify(&rules, &program, &code)
        }
        (other @ AnyPolicy::Syscalls(_), None) => {
            return Err(other.refuse("the kernel does not show the machine code of a seccomp filter"));
        }
        (other, _) => return Err(other.refuse("its tables are checked whenever they are made")),
    };
    report["message"] = message.clone().into();
    if out.json { out.value(&report) } else { out.line(message) }.map(|()| answer)
}

fn program(rules: &Rules, bytes: &[u8]) -> Result<(Value, String, Answer), Error> {
    use limen_peripherals::Verification::{Differs, Equal, Invalid, Undecided};
    Ok(match rules.verify(bytes)? {
        Equal => (
            json!({ "result": "equal" }),
            "equal: the program returns the policy's verdict on every event".into(),
            Answer::Done,
        ),
        Invalid(reason) => (
            json!({ "result": "invalid", "reason": reason }),
            format!("not a program that Limen would load: {reason}"),
            Answer::No,
        ),
        Undecided => (json!({ "result": "undecided" }), Verification::Undecided.to_string(), Answer::Cannot),
        Differs { record, event, policy, program } => {
            let record: String = record.iter().map(|byte| format!("{byte:02x}")).collect();
            let message = format!("different: for {event} the policy says {policy}, and the program says {program}");
            let report = json!({ "result": "different", "event": event, "record": record, "policy": { "action": policy }, "program": { "action": program } });
            (report, message, Answer::No)
        }
    })
}

fn filter(profile: &Profile, bytes: &[u8]) -> (Value, String, Answer) {
    let verification = verify(profile, bytes);
    let (report, answer) = match &verification {
        Verification::Equal => (json!({ "result": "equal" }), Answer::Done),
        Verification::Invalid(reason) => (json!({ "result": "invalid", "reason": reason }), Answer::No),
        Verification::Undecided => (json!({ "result": "undecided" }), Answer::Cannot),
        Verification::Differs { call, policy, program } => {
            let verdict = |&value: &u32| json!({ "action": describe_verdict(value), "value": value });
            let call = json!({
                "name": call.name(), "abi": call.abi().map(|abi| abi.name()), "arch": call.arch, "nr": call.number,
                "ip": call.pointer, "args": call.arguments,
            });
            (
                json!({ "result": "different", "call": call, "policy": verdict(policy), "program": verdict(program) }),
                Answer::No,
            )
        }
    };
    (report, verification.to_string(), answer)
}

fn read_native(path: &Path) -> Result<Vec<u8>, Error> {
    let (name, mut bytes) = (path.display(), Vec::new());
    match File::open(path).and_then(|file| file.take(MAX_NATIVE_BYTES + 1).read_to_end(&mut bytes)) {
        Ok(length) if (1..=MAX_NATIVE_BYTES).contains(&(length as u64)) => Ok(bytes),
        Ok(_) => Err(Error::input(format!("{name} is not machine code: it is empty, or past the limit of 16 MiB"))),
        Err(error) => Err(Error::input(format!("cannot read {name}: {error}"))),
    }
}

fn read(path: &Path, what: &str, most: usize) -> Result<Vec<u8>, Error> {
    let (name, mut bytes) = (path.display(), Vec::new());
    let length = File::open(path).and_then(|file| file.take(8 * most as u64 + 1).read_to_end(&mut bytes));
    let fault = match length.map_err(|error| Error::input(format!("cannot read {name}: {error}")))? {
        0 => "it is empty".into(),
        length if length > 8 * most => {
            format!("it is past the kernel's limit of {most} instructions")
        }
        length if length % 8 != 0 => format!("its {length} bytes are not a whole number of 8-byte instructions"),
        _ => return Ok(bytes),
    };
    Err(Error::input(format!("{name} is not {what}: {fault}")))
}
