//! Classic BPF from decision diagrams over 32-bit words.
//!
//! [`emit`] turns each node into a weighted search, shares equal tails, and lays the result out so
//! that every jump reaches. It uses only word loads, `and` and jumps on constants, which are what
//! the kernel's seccomp cache can follow. Nothing here is trusted: callers have the bytes checked.

mod blocks;
mod layout;
mod search;

use limen_policy::diagram::{Diagram, Store, Variable};

/// The most instructions that the kernel accepts in a classic program.
pub const MAX_INSTRUCTIONS: usize = 4096;

/// An instruction of classic BPF. A jump counts the instructions that it skips.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instruction {
    Load { word: u32 },
    And(u32),
    Branch { test: Test, yes: u8, no: u8 },
    Jump(u32),
    Return(u32),
}

/// A question about the accumulator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    Equals(u32),
    AtLeast(u32),
    HasAnyOf(u32),
}

impl Instruction {
    /// Encodes the instruction as a little-endian `struct sock_filter`.
    pub fn encode(self) -> [u8; 8] {
        let (code, yes, no, operand) = match self {
            Self::Load { word } => (0x20, 0, 0, 4 * word),
            Self::And(mask) => (0x54, 0, 0, mask),
            Self::Branch { test: Test::Equals(value), yes, no } => (0x15, yes, no, value),
            Self::Branch { test: Test::AtLeast(value), yes, no } => (0x35, yes, no, value),
            Self::Branch { test: Test::HasAnyOf(mask), yes, no } => (0x45, yes, no, mask),
            Self::Jump(distance) => (0x05, 0, 0, distance),
            Self::Return(value) => (0x06, 0, 0, value),
        };
        let [a, b, c, d] = operand.to_le_bytes();
        [code, 0, yes, no, a, b, c, d]
    }
}

/// What a diagram's variable stands for: `input[word] & mask`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slice {
    pub word: u32,
    pub mask: u32,
}

impl Slice {
    /// Returns the slice's variable in a diagram. Words of lower rank are tested first.
    pub fn variable(self, rank: u16) -> Variable {
        u64::from(rank) << 48 | u64::from(self.word) << 32 | u64::from(self.mask)
    }

    fn of(variable: Variable) -> Self {
        Self { word: u32::from((variable >> 32) as u16), mask: variable as u32 }
    }
}

/// What a leaf returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub value: u32,
    /// Inputs seldom get this verdict, so the path to it may be longer.
    pub is_rare: bool,
}

/// The first words of a likely input, and how likely it is.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub words: [u32; 2],
    pub weight: u32,
}

/// Returns a program that tries the diagrams in turn, until one gives a leaf other than false. Leaves are places in
/// `verdicts`, and the last diagram must always give one. `None` if it is far too long.
pub fn emit(store: &Store, diagrams: &[Diagram], verdicts: &[Verdict], samples: &[Sample]) -> Option<Vec<Instruction>> {
    let (blocks, entry) = blocks::build(store, diagrams, verdicts, samples)?;
    Some(layout::lay_out(&blocks, entry))
}
