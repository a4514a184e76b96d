//! Extended BPF from policies over records.

use limen_proved::{CheckedProgram, RecordPolicy};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CompileError {
    /// With the verdict of the rule at fault, if one is.
    #[error("the policy is too large for one eBPF program")]
    TooLarge { verdict: Option<u32> },
    #[error("the checker refused the program ({0}); this is a bug in Limen")]
    Bug(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verification {
    Equal,
    /// Both verdicts are from running the specification on this record.
    Differs {
        record: Vec<u8>,
        policy: u32,
        program: u32,
    },
    Invalid(String),
    Undecided,
}

/// An instruction, as the kernel's verifier writes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub text: String,
    /// Where in the record a load reads.
    pub offset: Option<u16>,
    /// What a leaf gives.
    pub verdict: Option<u32>,
}

pub fn compile(_policy: &RecordPolicy) -> Result<CheckedProgram, CompileError> {
    unimplemented!()
}

pub fn verify(_policy: &RecordPolicy, _bytes: &[u8]) -> Verification {
    unimplemented!()
}

pub fn listing(_program: &CheckedProgram) -> Vec<Line> {
    unimplemented!()
}
