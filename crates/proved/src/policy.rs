//! Policies as the specification has them: `proofs/Limen/Spec/Policy.lean`.

use crate::lean::{self, Lean};
use crate::stack::Size;

/// One place of a number in base 2³²: `input[word] & mask`, and that place of two bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Digit {
    pub word: u32,
    pub mask: u32,
    pub low: u32,
    pub high: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    Const(bool),
    /// The number with these digits, the most significant first, is within the bounds or on one.
    Between(Vec<Digit>),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub condition: Condition,
    pub verdict: u32,
}

/// A list of rules, of which the first that matches decides.
#[derive(Clone, Debug)]
pub struct Policy {
    pub rules: Vec<Rule>,
    pub default: u32,
}

impl Policy {
    /// Returns the verdict. Words past the end of the input are 0.
    pub fn decide(&self, words: &[u32]) -> u32 {
        let mut size = Size::default();
        let policy = self.to_lean(&mut size);
        size.with_stack(0, || lean::limen_decide(policy, lean::words(words)))
    }

    /// Returns a seccomp filter that tests one rule after another, from the proved compiler. There is none if it would
    /// pass 4,096 instructions, or read a word that a system call does not have.
    pub fn compile_plainly(&self) -> Option<Vec<u8>> {
        let mut size = Size::default();
        let policy = self.to_lean(&mut size);
        let bytes = size.with_stack(0, || lean::limen_compile_plainly(policy).to_vec());
        (!bytes.is_empty()).then_some(bytes)
    }

    pub(crate) fn to_lean(&self, size: &mut Size) -> Lean<Self> {
        size.widest = size.widest.max(self.rules.len());
        let rules = self.rules.iter().map(|rule| lean::limen_rule(rule.condition.to_lean(1, size), rule.verdict));
        lean::limen_policy(lean::list(rules), self.default)
    }
}

impl Condition {
    pub(crate) fn to_lean(&self, level: usize, size: &mut Size) -> Lean<Self> {
        self.convert(level, size, &mut RecentDigits::default())
    }

    fn convert(&self, level: usize, size: &mut Size, recent: &mut RecentDigits) -> Lean<Self> {
        size.levels = size.levels.max(level);
        if let Self::All(parts) | Self::Any(parts) = self {
            size.widest = size.widest.max(parts.len());
        }
        let mut convert =
            |part: &Self| stacker::maybe_grow(32 << 10, 1 << 20, || part.convert(level + 1, size, recent));
        match self {
            Self::Const(value) => lean::limen_const(*value),
            Self::Not(inner) => lean::limen_not(convert(inner)),
            Self::All(parts) => lean::limen_all(lean::list(parts.iter().map(convert))),
            Self::Any(parts) => {
                // The checker is several times quicker on ranges that come in ascending order.
                let mut parts: Vec<_> = parts.iter().collect();
                parts.sort_by_key(|part| if let Self::Between(digits) = part { &digits[..] } else { &[] });
                lean::limen_any(lean::list(parts.into_iter().map(convert)))
            }
            Self::Between(digits) => {
                size.levels = size.levels.max(level + digits.len());
                size.comparisons += digits.len();
                lean::limen_between(lean::list(digits.iter().map(|&digit| recent.convert(digit))))
            }
        }
    }
}

/// The last digit of each of a few words. Neighbours in a set of addresses differ only in their low digits, and share
/// the others.
#[derive(Default)]
struct RecentDigits([Option<(Digit, Lean<Digit>)>; 4]);

impl RecentDigits {
    fn convert(&mut self, digit: Digit) -> Lean<Digit> {
        match &mut self.0[digit.word as usize % 4] {
            Some((known, object)) if *known == digit => object.clone(),
            slot => slot.insert((digit, lean::limen_digit(digit.word, digit.mask, digit.low, digit.high))).1.clone(),
        }
    }
}
