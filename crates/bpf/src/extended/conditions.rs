//! From conditions to diagrams, in which each masked word is a variable of its own.

use limen_policy::diagram::{Bounded, Diagram, Store, TooLarge, Variable};
use limen_proved::{Condition, Digit};

use super::words::Word;

/// The value `input[word] & mask`. Slices are tested in the checker's order: by word, then by mask.
#[derive(Clone, Copy)]
pub struct Slice {
    pub word: usize,
    pub mask: u32,
}

impl Slice {
    pub fn of(variable: Variable) -> Self {
        Self { word: (variable >> 32) as usize, mask: variable as u32 }
    }

    fn variable(self) -> Variable {
        (self.word as u64) << 32 | u64::from(self.mask)
    }
}

/// Returns every digit, from left to right.
pub fn digits(condition: &Condition) -> impl Iterator<Item = &Digit> {
    let mut waiting = vec![condition];
    let next = move || {
        loop {
            match waiting.pop()? {
                Condition::Const(_) => {}
                Condition::Between(digits) => return Some(digits),
                Condition::Not(inner) => waiting.push(inner),
                Condition::All(parts) | Condition::Any(parts) => waiting.extend(parts.iter().rev()),
            }
        }
    };
    std::iter::from_fn(next).flatten()
}

pub struct Lowering<'a> {
    pub store: &'a mut Store,
    pub words: &'a [Option<Word>],
}

impl Lowering<'_> {
    /// Returns a diagram that is `yes` where the condition holds. Short lists are taken from their last part to their
    /// first, as the checker takes them: where their words are in order, that needs no merging.
    pub fn guard(&mut self, condition: &Condition, yes: Diagram) -> Bounded<Diagram> {
        stacker::maybe_grow(32 << 10, 1 << 20, || match condition {
            Condition::All(parts) if parts.len() <= 16 => {
                parts.iter().try_rfold(yes, |yes, part| self.guard(part, yes))
            }
            Condition::Any(parts) if parts.len() <= 4 => parts.iter().try_rfold(Diagram::FALSE, |later, part| {
                self.guard(part, yes).and_then(|own| self.store.or(own, later))
            }),
            Condition::Between(digits) if digits.len() == 1 && self.precedes(&digits[0], yes) => {
                self.range_to(&digits[0], digits[0].low.into(), digits[0].high.into(), yes)
            }
            _ => self.condition(condition).and_then(|holds| self.store.and(holds, yes)),
        })
    }

    fn precedes(&self, digit: &Digit, diagram: Diagram) -> bool {
        self.store.node(diagram).is_none_or(|node| (digit.word as usize) < Slice::of(node.variable).word)
    }

    fn condition(&mut self, condition: &Condition) -> Bounded<Diagram> {
        let mut lower = |part| stacker::maybe_grow(32 << 10, 1 << 20, || self.condition(part));
        match condition {
            Condition::Const(value) => Ok((*value).into()),
            Condition::Between(digits) => self.between(digits),
            Condition::Not(inner) => lower(inner).and_then(|inner| self.store.not(inner)),
            Condition::All(parts) => {
                parts.iter().map(lower).collect::<Bounded<Vec<_>>>().and_then(|parts| self.store.all(&parts))
            }
            Condition::Any(parts) => {
                parts.iter().map(lower).collect::<Bounded<Vec<_>>>().and_then(|parts| self.store.any(&parts))
            }
        }
    }

    fn between(&mut self, digits: &[Digit]) -> Bounded<Diagram> {
        let (fixed, rest) = digits.split_at(digits.iter().take_while(|digit| digit.low == digit.high).count());
        let mut parts = fixed.iter().map(|d| self.range(d, d.low.into(), d.low.into())).collect::<Bounded<Vec<_>>>()?;
        match rest {
            [] => {}
            [last] => parts.push(self.range(last, last.low.into(), last.high.into())?),
            _ => {
                parts.push(self.bound(rest, |digit| (digit.low, i64::from(digit.low) + 1, i64::from(u32::MAX)))?);
                parts.push(self.bound(rest, |digit| (digit.high, 0, i64::from(digit.high) - 1))?);
            }
        }
        self.store.all(&parts)
    }

    /// Lowers one bound of a wide number. `side` gives the digit that ties, and the range of those that pass.
    fn bound(&mut self, digits: &[Digit], side: fn(&Digit) -> (u32, i64, i64)) -> Bounded<Diagram> {
        digits.iter().try_rfold(Diagram::TRUE, |lower, digit| {
            let (tie, low, high) = side(digit);
            let ties = self.range(digit, tie.into(), tie.into())?;
            let passes = self.range(digit, low, high)?;
            let tied = self.store.and(ties, lower)?;
            self.store.or(passes, tied)
        })
    }

    fn range(&mut self, digit: &Digit, low: i64, high: i64) -> Bounded<Diagram> {
        self.range_to(digit, low, high, Diagram::TRUE)
    }

    fn range_to(&mut self, digit: &Digit, low: i64, high: i64, yes: Diagram) -> Bounded<Diagram> {
        let word = self.words.get(digit.word as usize).and_then(Option::as_ref).ok_or(TooLarge)?;
        let slice = Slice { word: digit.word as usize, mask: digit.mask & word.support };
        if low > high {
            return Ok(Diagram::FALSE);
        }
        let edges = [(0, Diagram::FALSE), (low as u128, yes), (high as u128 + 1, Diagram::FALSE)];
        // A range that starts at 0 has no values below it.
        let edges = if low == 0 { &edges[1..] } else { &edges[..] };
        let possible = edges.iter().copied().filter(|edge| edge.0 <= slice.mask.into());
        Ok(self.store.branch(slice.variable(), possible.collect()))
    }
}
