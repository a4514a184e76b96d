//! Seccomp filters, as the bare little-endian array of `sock_filter`.
//!
//! The input is `seccomp_data` as sixteen words: the call's number, the architecture, then the low
//! and high halves of the instruction pointer and of each argument.

use std::fmt;

use crate::stack::Size;
use crate::{Policy, lean};

const MAX_INSTRUCTIONS: usize = 4096;
/// The steps that one try at a check may take. Each makes at most one node.
const FUEL: usize = 2_000_000;
const FUEL_PER_COMPARISON: usize = 32;

/// A filter that is safe, and gives its policy's verdict on every system call.
#[derive(Clone, Debug)]
pub struct CheckedFilter(Vec<u8>);

impl CheckedFilter {
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Rejection {
    #[error("the kernel would refuse the filter: {0}")]
    Unsafe(Fault),
    /// Both values are from running the specification on this input.
    #[error("the policy gives {policy:#x} and the filter gives {program:#x} for the words {input:x?}")]
    Differs { input: [u32; 16], policy: u32, program: u32 },
    #[error("the filter is beyond what the checker can decide")]
    Undecided,
}

/// Why the kernel would refuse a filter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The instruction's index, counted from 0.
    pub instruction: usize,
    pub flaw: Flaw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Length,
    Opcode,
    NotForSeccomp,
    Offset,
    Extension,
    Slot,
    Uninitialised,
    DivisionByZero,
    Shift,
    Jump,
    NoReturn,
}

impl Fault {
    const LENGTH: Self = Self { instruction: 0, flaw: Flaw::Length };

    /// Decodes a fault from the proved code. Flaws are numbered in the order of `Flaw` in `Safety.lean`.
    pub(crate) fn new(instruction: u32, flaw: u32) -> Self {
        let flaw = match flaw {
            0 => Flaw::Length,
            1 => Flaw::Opcode,
            2 => Flaw::NotForSeccomp,
            3 => Flaw::Offset,
            4 => Flaw::Slot,
            5 => Flaw::Uninitialised,
            6 => Flaw::DivisionByZero,
            7 => Flaw::Shift,
            8 => Flaw::Jump,
            9 => Flaw::NoReturn,
            _ => unreachable!("`Safety.lean` has no other flaw"),
        };
        Self { instruction: instruction as usize, flaw }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reason = match self.flaw {
            Flaw::Length => return out.write_str("its length is not from 1 to 4096 instructions of 8 bytes each"),
            Flaw::Opcode => "has an opcode that classic BPF does not have",
            Flaw::NotForSeccomp => "has an opcode that seccomp does not allow",
            Flaw::Offset => "loads from an offset that is not one of the 16 words of a system call",
            Flaw::Extension => "loads from an offset that Linux keeps for extensions, and that names none",
            Flaw::Slot => "uses a scratch slot past the 16 that there are",
            Flaw::Uninitialised => "reads a scratch slot that may not have been written",
            Flaw::DivisionByZero => "divides by zero",
            Flaw::Shift => "shifts by 32 or more",
            Flaw::Jump => "jumps backward or past the end",
            Flaw::NoReturn => "is the last, and is not a return",
        };
        write!(out, "instruction {} {reason}", self.instruction)
    }
}

impl std::error::Error for Fault {}

/// Checks any compiler's filter against a policy, on all inputs.
pub fn check_filter(policy: &Policy, bytes: &[u8]) -> Result<CheckedFilter, Rejection> {
    let instructions = instructions(bytes).map_err(Rejection::Unsafe)?;
    let mut size = Size { levels: instructions, comparisons: instructions, widest: 0 };
    let policy = policy.to_lean(&mut size);
    let fuel = u32::try_from(FUEL + FUEL_PER_COMPARISON * size.comparisons).unwrap_or(u32::MAX);
    let depth = size.depth();
    match size.with_stack(depth, || lean::limen_check_filter(policy, lean::bytes(bytes), depth, fuel).to_vec())[..] {
        [0] => Ok(CheckedFilter(bytes.to_vec())),
        [1, instruction, flaw] => Err(Rejection::Unsafe(Fault::new(instruction, flaw))),
        [2, policy, program, ref input @ ..] => {
            Err(Rejection::Differs { input: std::array::from_fn(|word| input[word]), policy, program })
        }
        _ => Err(Rejection::Undecided),
    }
}

/// Makes the kernel's checks, and then runs the specification's interpreter.
pub fn run_filter(bytes: &[u8], input: &[u32; 16]) -> Result<u32, Fault> {
    instructions(bytes)?;
    match lean::limen_run_filter(lean::bytes(bytes), lean::words(input)).to_vec()[..] {
        [0, value] => Ok(value),
        [1, instruction, flaw] => Err(Fault::new(instruction, flaw)),
        _ => unreachable!("safe_filters_never_fault"),
    }
}

/// Counts a filter's instructions, and refuses too many. The proved code refuses a long filter too, but only once it
/// has been copied.
pub(crate) fn instructions(bytes: &[u8]) -> Result<usize, Fault> {
    let count = bytes.len() / 8;
    if count <= MAX_INSTRUCTIONS { Ok(count) } else { Err(Fault::LENGTH) }
}
