//! `limen verify`.

use std::io;
use std::path::{Path, PathBuf};

use limen_error::Error;
#[cfg(feature = "syscalls")]
use limen_syscalls::MAX_INSTRUCTIONS;
use serde_json::Value;
#[cfg(feature = "peripherals")]
use {crate::native, limen_peripherals::Rules, limen_syscalls::Verification, serde_json::json};

use crate::input::{self, AnyPolicy};
use crate::output::Output;
use crate::target::TargetOptions;
use crate::{Answer, Outcome};

#[cfg(feature = "peripherals")]
const MAX_EXTENDED_INSTRUCTIONS: usize = 1_000_000;
#[cfg(feature = "peripherals")]
const MAX_NATIVE_BYTES: usize = 16 << 20;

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

/// What a checker found, in each of the forms in which it is reported.
pub struct Finding {
    pub report: Value,
    pub message: String,
    pub answer: Answer,
}

impl Finding {
    pub fn new(report: Value, message: String, answer: Answer) -> Self {
        Self { report, message, answer }
    }
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let policy = input::load_any(&options.policy, &options.machine)?;
    let Finding { mut report, message, answer } = match (policy, options.program.as_deref().filter(|_| !options.native))
    {
        #[cfg(feature = "syscalls")]
        (AnyPolicy::Syscalls(profile), Some(path)) => {
            crate::review::verify(&profile, &read(path, "a seccomp filter", MAX_INSTRUCTIONS)?, &options.machine)
        }
        #[cfg(feature = "peripherals")]
        (AnyPolicy::Peripherals(rules), Some(path)) => {
            program(&rules, &read(path, "an eBPF program", MAX_EXTENDED_INSTRUCTIONS)?)?
        }
        #[cfg(feature = "peripherals")]
        (AnyPolicy::Peripherals(rules), None) => {
            let program = rules.compile()?;
            let code = match &options.program {
                Some(path) => read_native(path)?,
                None => program.native_code(options.id)?,
            };
            native::verify(&rules, &program, &code)
        }
        #[cfg(feature = "syscalls")]
        (other @ AnyPolicy::Syscalls(_), None) => {
            return Err(other.refuse("the kernel does not show the machine code of a seccomp filter"));
        }
        (other, _) => return Err(other.refuse("its tables are checked whenever they are made")),
    };
    report["message"] = message.lines().next().into();
    if out.json {
        out.value(&report)?;
    } else {
        out.lines(message.lines())?;
    }
    Ok(answer)
}

#[cfg(feature = "peripherals")]
fn program(rules: &Rules, bytes: &[u8]) -> Result<Finding, Error> {
    use limen_peripherals::Verification::{Differs, Equal, Invalid, Undecided};
    Ok(match rules.verify(bytes)? {
        Equal => Finding::new(
            json!({ "result": "equal" }),
            "equal: the program returns the policy's verdict on every event".into(),
            Answer::Done,
        ),
        Invalid(reason) => Finding::new(
            json!({ "result": "invalid", "reason": reason }),
            format!("not a program that Limen would load: {reason}"),
            Answer::No,
        ),
        Undecided => {
            Finding::new(json!({ "result": "undecided" }), Verification::Undecided.to_string(), Answer::Cannot)
        }
        Differs { record, event, policy, program } => {
            let record: String = record.iter().map(|byte| format!("{byte:02x}")).collect();
            let message = format!("different: for {event} the policy says {policy}, and the program says {program}");
            let report = json!({ "result": "different", "event": event, "record": record, "policy": { "action": policy }, "program": { "action": program } });
            Finding::new(report, message, Answer::No)
        }
    })
}

#[cfg(feature = "peripherals")]
fn read_native(path: &Path) -> Result<Vec<u8>, Error> {
    let name = path.display();
    match limen_linux::file::read(path, MAX_NATIVE_BYTES) {
        Ok(bytes) if !bytes.is_empty() => Ok(bytes),
        Err(error) if error.kind() != io::ErrorKind::FileTooLarge => {
            Err(Error::input(format!("cannot read {name}: {error}")))
        }
        _ => Err(Error::input(format!("{name} is not machine code: it is empty, or past the limit of 16 MiB"))),
    }
}

fn read(path: &Path, what: &str, max_instructions: usize) -> Result<Vec<u8>, Error> {
    let name = path.display();
    let fault = match limen_linux::file::read(path, 8 * max_instructions) {
        Ok(bytes) if bytes.is_empty() => "it is empty".into(),
        Ok(bytes) if bytes.len() % 8 != 0 => {
            format!("its {} bytes are not a whole number of 8-byte instructions", bytes.len())
        }
        Ok(bytes) => return Ok(bytes),
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
            format!("it is past the kernel's limit of {max_instructions} instructions")
        }
        Err(error) => return Err(Error::input(format!("cannot read {name}: {error}"))),
    };
    Err(Error::input(format!("{name} is not {what}: {fault}")))
}
