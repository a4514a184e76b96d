//! Machine code, for `compile` and `verify`: the JIT's of a seccomp filter, and the kernel's of eBPF.

use std::collections::BTreeMap;

use limen_jit::Processor;
#[cfg(feature = "peripherals")]
use {
    crate::Answer,
    crate::disassemble::instruction,
    crate::verify::Finding,
    limen_error::Error,
    limen_peripherals::{NativeRefusal, Program, Rules},
    serde_json::json,
};
#[cfg(feature = "syscalls")]
use {limen_jit::SafeProgram, limen_syscalls::Filter};

use crate::disassemble::listing;

pub struct Code {
    pub bytes: Vec<u8>,
    processor: Processor,
    remarks: BTreeMap<usize, String>,
}

impl Code {
    #[cfg(feature = "syscalls")]
    pub fn of_filter(filter: &Filter, processor: Processor) -> Self {
        let program = SafeProgram::for_calls(filter.bytes()).expect("native_code_enforces_the_policy");
        let bytes = program.compile(processor, &[]);
        // Of the instructions that share some code, the last is the one that it was written for.
        let offsets = program.labels(processor).into_iter().map(|label| bytes.len() - label as usize);
        let remarks = filter.listing().into_iter().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
        Self { remarks: offsets.zip(remarks).collect(), bytes, processor }
    }

    /// What this kernel makes of the policy's program, if that passes the checker.
    #[cfg(feature = "peripherals")]
    pub fn of_kernel(rules: &Rules) -> Result<Self, Error> {
        let program = rules.compile()?;
        let bytes = program.native_code(None)?;
        match verify(rules, &program, &bytes) {
            Finding { answer: Answer::Done, .. } => {
                Ok(Self { bytes, processor: Processor::X86_64, remarks: BTreeMap::new() })
            }
            Finding { message, .. } => Err(Error::machine(message).remedy("use --target ebpf")),
        }
    }

    pub fn listing(&self) -> Vec<String> {
        listing(self.processor, &self.bytes, &self.remarks)
    }
}

/// Has the proved checker compare x86-64 code with the policy's program.
#[cfg(feature = "peripherals")]
pub fn verify(rules: &Rules, program: &Program, code: &[u8]) -> Finding {
    let text = |offset| instruction(Processor::X86_64, code, offset).0;
    match program.check_native(code) {
        Ok(()) => Finding::new(
            json!({ "result": "equal", "bytes": code.len() }),
            format!("equal: the {} bytes of x86-64 return the policy's verdict on every event", code.len()),
            Answer::Done,
        ),
        Err(NativeRefusal::Mismatch { slot, offset }) => {
            let meant = rules.listing(program).into_iter().nth(slot).unwrap_or_default();
            let meant = meant.split_whitespace().collect::<Vec<_>>().join(" ");
            let message = format!(
                "rejected: the code from `{}` at {offset:#x} does not match the program's `{meant}`",
                text(offset)
            );
            Finding::new(json!({ "result": "rejected", "offset": offset, "instruction": slot }), message, Answer::No)
        }
        Err(NativeRefusal::Unknown { offset }) => {
            let message =
                format!("undecided: the code from `{}` at {offset:#x} is outside what the checker knows", text(offset));
            Finding::new(json!({ "result": "undecided", "offset": offset }), message, Answer::Cannot)
        }
    }
}
