//! Machine code, for `compile` and `verify`: the JIT's of a seccomp filter, and the kernel's of eBPF.

use std::collections::BTreeMap;

use limen_jit::{Processor, SafeProgram};
use limen_peripherals::{NativeRefusal, Program, Rules};
use limen_syscalls::Filter;
use serde_json::{Value, json};

use crate::Answer;
use crate::disassemble::{instruction, listing};
use limen_error::Error;

pub struct Code {
    pub bytes: Vec<u8>,
    processor: Processor,
    remarks: BTreeMap<usize, String>,
}

impl Code {
    pub fn of_filter(filter: &Filter, processor: Processor) -> Self {
        let program = SafeProgram::for_calls(filter.bytes()).expect("native_code_enforces_the_policy");
        let bytes = program.compile(processor, &[]);
        // Of the instructions that share some code, the last is the one that it was written for.
        let offsets = program.labels(processor).into_iter().map(|label| bytes.len() - label as usize);
        let remarks = filter.listing().into_iter().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
        Self { remarks: offsets.zip(remarks).collect(), bytes, processor }
    }

    /// What this kernel makes of the policy's program, if that passes the checker.
    pub fn of_kernel(rules: &Rules) -> Result<Self, Error> {
        let program = rules.compile()?;
        let bytes = program.native_code(None)?;
        match verify(rules, &program, &bytes) {
            (_, _, Answer::Done) => Ok(Self { bytes, processor: Processor::X86_64, remarks: BTreeMap::new() }),
            (_, message, _) => Err(Error::machine(format!("{message}")).remedy("use --target ebpf")),
        }
    }

    pub fn listing(&self) -> Vec<String> {
        listing(self.processor, &self.bytes, &self.remarks)
    }
}

/// The report, the message and the answer.
pub fn verify(rules: &Rules, program: &Program, code: &[u8]) -> (Value, String, Answer) {
    let text = |offset| instruction(Processor::X86_64, code, offset).0;
    match program.check_native(code) {
        Ok(()) => (
            json!({ "result": "equal", "bytes": code.len() }),
            format!("equal: the {} bytes of x86-64 return the policy's verdict on every event", code.len()),
            Answer::Done,
        ),
        Err(NativeRefusal::Parts { slot, offset }) => {
            let meant = rules.listing(program).into_iter().nth(slot).unwrap_or_default();
            let meant = meant.split_whitespace().collect::<Vec<_>>().join(" ");
            let message = format!(
                "rejected: the code from `{}` at {offset:#x} does not match the program's `{meant}`",
                text(offset)
            );
            (json!({ "result": "rejected", "offset": offset, "instruction": slot }), message, Answer::No)
        }
        Err(NativeRefusal::Unknown { offset }) => {
            let message =
                format!("undecided: the code from `{}` at {offset:#x} is outside what the checker knows", text(offset));
            (json!({ "result": "undecided", "offset": offset }), message, Answer::Cannot)
        }
    }
}
