//! Policies over records of bytes, and the eBPF programs that enforce them.

use crate::Policy;

/// A 64-bit value that is worked out from a record.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    Const(u64),
    /// 1, 2, 4 or 8 bytes, little-endian, at any alignment.
    Load {
        offset: u16,
        bytes: u8,
    },
    BigEndian {
        offset: u16,
        bytes: u8,
    },
    /// Divisors and shifts are constants: the first not zero, the second below 64.
    Binary(Operator, Box<Term>, Box<Term>),
    /// 1 or 0.
    Compare(Relation, Box<Term>, Box<Term>),
}

/// Unsigned, and wrapping.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    Equal,
    Less,
    LessOrEqual,
}

/// A policy whose input word `i` is the low half of `words[i]`, on a record of `size` bytes.
#[derive(Clone, Debug)]
pub struct RecordPolicy {
    pub size: u16,
    pub words: Vec<Term>,
    pub policy: Policy,
}

impl RecordPolicy {
    /// The specification's verdict.
    pub fn decide(&self, _record: &[u8]) -> u32 {
        unimplemented!()
    }
}

/// An eBPF program that gives its policy's verdict on every record.
#[derive(Clone, Debug)]
pub struct CheckedProgram(Vec<u8>);

impl CheckedProgram {
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}
