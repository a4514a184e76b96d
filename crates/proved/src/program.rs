//! eBPF programs, as the bare little-endian array of `bpf_insn`: `proofs/Limen/Spec/Ebpf.lean`.

use crate::lean::{self, Lean};
use crate::stack::Size;
use crate::{Plan, RecordPolicy};

/// The most instructions that the checker follows on one path through one tree.
pub const MAX_PATH: usize = 1 << 17;

/// A program that gives its policy's verdict on every record, and all ones on one that is too short.
#[derive(Clone, Debug)]
pub struct CheckedProgram(Vec<u8>);

impl CheckedProgram {
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// Checks that x86-64, as Linux's JIT writes it, does what this program does on every record.
    pub fn check_native(&self, code: &[u8]) -> Result<(), NativeRefusal> {
        match lean::limen_check_kernel_code(lean::bytes(&self.0), lean::bytes(code)).to_vec()[..] {
            [0] => Ok(()),
            [1, slot, offset] => Err(NativeRefusal::Mismatch { slot: slot as usize, offset: offset as usize }),
            [_, offset] => Err(NativeRefusal::Unknown { offset: offset as usize }),
            _ => unreachable!("checkKernelCode gives no other answer"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NativeRefusal {
    /// The code at this offset is no known spelling of the instruction in this slot, or leads elsewhere.
    Mismatch { slot: usize, offset: usize },
    /// The code at this offset is outside the specification.
    Unknown { offset: usize },
}

/// A part of a program that finds the least verdict among some rules. It is not trusted.
#[derive(Clone, Debug)]
pub struct Tree {
    /// The slot after the tree's last, where the next tree starts.
    pub end: u32,
    /// How the tree's rules were merged. Rules are numbered by their place in the policy. A number past the last stands
    /// for no rule.
    pub plan: Plan,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("it does not decode")]
    Undecodable,
    /// A tree differs from its rules on these input words. They are a guess: no record need give them, and another tree
    /// may decide that record.
    #[error("a tree differs from its rules")]
    TreeDiffers(Vec<u32>),
    #[error("it is beyond what the checker can decide")]
    Undecided,
}

/// Checks a program against a policy, on all records. Each step of `fuel` makes at most one node.
pub fn check_program(
    policy: &RecordPolicy,
    bytes: &[u8],
    trees: &[Tree],
    fuel: u32,
) -> Result<CheckedProgram, Refusal> {
    let instructions = bytes.len() / 8;
    let path = instructions.min(MAX_PATH);
    let mut size = Size { levels: 0, comparisons: instructions, widest: 0 };
    let policy = policy.to_lean(&mut size);
    let hints = lean::list(trees.iter().map(|tree| lean::limen_tree(tree.end, tree.plan.to_lean(1, &mut size))));
    size.levels += path + trees.len();
    let depth = size.depth();
    let check = || lean::limen_check_program(policy, lean::bytes(bytes), hints, path as u32, depth, fuel).to_vec();
    match size.with_stack(depth, check)[..] {
        [0] => Ok(CheckedProgram(bytes.to_vec())),
        [1] => Err(Refusal::Undecodable),
        [2, ref words @ ..] => Err(Refusal::TreeDiffers(words.to_vec())),
        _ => Err(Refusal::Undecided),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProgramFault {
    #[error("instruction {0} is cut short, or is not in the part of eBPF that policies use")]
    Undecodable(usize),
    #[error("it jumps or runs to where there is no instruction")]
    NoInstruction,
    #[error("it uses an unset register or a pointer as a number")]
    UnsetOrPointer,
    #[error("it reads outside the record")]
    OutsideTheRecord,
}

/// Runs any bytes as the specification says.
pub struct Interpreter(Lean<Self>);

impl Interpreter {
    pub fn new(bytes: &[u8]) -> Self {
        Self(lean::limen_decode_program(lean::bytes(bytes)))
    }

    pub fn run(&self, record: &[u8]) -> Result<u32, ProgramFault> {
        match lean::limen_run_program(self.0.clone(), lean::bytes(record)).to_vec()[..] {
            [0, value] => Ok(value),
            [1, slot] => Err(ProgramFault::Undecodable(slot as usize)),
            [2, 0] => Err(ProgramFault::NoInstruction),
            [2, 1] => Err(ProgramFault::UnsetOrPointer),
            _ => Err(ProgramFault::OutsideTheRecord),
        }
    }
}
