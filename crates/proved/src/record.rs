//! Policies over records of bytes, as the specification has them: `proofs/Limen/Spec/Record.lean`.

use crate::Policy;
use crate::lean::{self, Lean};
use crate::stack::Size;

/// The most words that a [`RecordPolicy`] can have.
pub const MAX_WORDS: usize = 1 << 16;

/// A 64-bit value that is worked out from a record.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    Const(u64),
    /// A little-endian load of 1, 2, 4 or 8 bytes, at any alignment.
    Load {
        offset: u16,
        bytes: u8,
    },
    BigEndian {
        offset: u16,
        bytes: u8,
    },
    /// Arithmetic on two terms. Divisors and shifts are constants: the first not zero, the second below 64.
    Binary(Operator, Box<Term>, Box<Term>),
    /// A comparison, whose value is 1 if it holds and 0 otherwise.
    Compare(Relation, Box<Term>, Box<Term>),
}

/// An operator of unsigned, wrapping arithmetic. The operators and the relations are in the specification's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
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
#[repr(u8)]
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
    /// Returns the specification's verdict. Bytes past the end of the record are 0.
    pub fn decide(&self, record: &[u8]) -> u32 {
        self.decider()(record)
    }

    /// Returns a function that does what [`Self::decide`] does, for many records. Panics if there are more than
    /// [`MAX_WORDS`] words.
    pub fn decider(&self) -> impl Fn(&[u8]) -> u32 + use<> {
        assert!(self.words.len() <= MAX_WORDS);
        let mut size = Size::default();
        let policy = self.to_lean(&mut size);
        move |record| size.with_stack(0, || lean::limen_decide_record(policy.clone(), lean::bytes(record)))
    }

    pub(crate) fn to_lean(&self, size: &mut Size) -> Lean<Self> {
        let words = lean::list(self.words.iter().map(|word| word.to_lean(1, size)));
        lean::limen_record_policy(self.policy.to_lean(size), self.size.into(), words)
    }
}

impl Term {
    fn to_lean(&self, level: usize, size: &mut Size) -> Lean<Self> {
        size.levels = size.levels.max(level);
        let mut convert = |part: &Self| stacker::maybe_grow(32 << 10, 1 << 20, || part.to_lean(level + 1, size));
        match *self {
            Self::Const(value) => lean::limen_term_const(value),
            Self::Load { offset, bytes } => lean::limen_term_load(offset.into(), bytes, false),
            Self::BigEndian { offset, bytes } => lean::limen_term_load(offset.into(), bytes, true),
            Self::Binary(operator, ref a, ref b) => lean::limen_term_binary(operator, convert(a), convert(b)),
            Self::Compare(relation, ref a, ref b) => lean::limen_term_compare(relation, convert(a), convert(b)),
        }
    }
}
