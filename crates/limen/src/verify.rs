//! `limen verify`.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use limen_syscalls::{MAX_INSTRUCTIONS, Verification, describe_verdict, verify};
use serde_json::json;

use crate::failure::Failure;
use crate::output::Output;
use crate::target::TargetOptions;
use crate::{Answer, Outcome};

#[derive(clap::Args)]
pub struct Options {
    policy: PathBuf,
    /// A bare array of `struct sock_filter`, from any compiler
    program: PathBuf,
    #[command(flatten)]
    machine: TargetOptions,
}

pub fn run(options: &Options, out: &mut Output) -> Outcome {
    let verification = verify(&options.machine.load(&options.policy)?, &read(&options.program)?);
    let (mut report, answer) = match &verification {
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
    report["message"] = verification.to_string().into();
    if out.json { out.value(&report) } else { out.line(verification.to_string()) }.map(|()| answer)
}

fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let (name, mut bytes) = (path.display(), Vec::new());
    let length = File::open(path).and_then(|file| file.take(8 * MAX_INSTRUCTIONS as u64 + 1).read_to_end(&mut bytes));
    let fault = match length.map_err(|error| Failure::Input(format!("cannot read {name}: {error}")))? {
        0 => "it is empty".into(),
        length if length > 8 * MAX_INSTRUCTIONS => {
            format!("it is past the kernel's limit of {MAX_INSTRUCTIONS} instructions")
        }
        length if length % 8 != 0 => format!("its {length} bytes are not a whole number of 8-byte instructions"),
        _ => return Ok(bytes),
    };
    Err(Failure::Input(format!("{name} is not a seccomp filter: {fault}")))
}
