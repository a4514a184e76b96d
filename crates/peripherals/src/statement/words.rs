//! The words that conditions test, and tests of numbers that are spread over several.

use indexmap::IndexSet;
use limen_policy::{Kinds, Ranges, ones};
use limen_proved::{Condition, Digit, Operator, Term};
use rustc_hash::FxBuildHasher;

use crate::layout::{KIND, Slot};

/// A number's parts of at most 32 bits, each with its width, the most significant first.
pub type Parts = Vec<(Term, u32)>;

#[derive(Default)]
pub struct Words(IndexSet<Term, FxBuildHasher>);

impl Words {
    /// Returns a condition that is true where `number & mask` is in the set.
    pub fn within(&mut self, number: &[(Term, u32)], mask: u128, set: &Ranges) -> Condition {
        let mut below: u32 = number.iter().map(|part| part.1).sum();
        let set = set.window(0, ones(below));
        let mut places = Vec::new();
        for (term, bits) in number {
            below -= bits;
            let word = self.0.get_index_of(term).unwrap_or_else(|| self.0.insert_full(term.clone()).0);
            places.push((word as u32, below, ones(*bits)));
        }
        any(set.as_slice().iter().map(|&(low, high)| {
            let digit = |&(word, below, max): &(u32, u32, u128)| {
                let [mask, low, high] = [mask, low, high].map(|whole| (whole >> below & max) as u32);
                // A load has no bits above its size.
                Digit { word, mask: if u128::from(mask) == max { u32::MAX } else { mask }, low, high }
            };
            Condition::Between(places.iter().map(digit).collect())
        }))
    }

    pub fn between(&mut self, slot: Slot, low: u32, high: u32) -> Condition {
        self.within(&little_endian(slot), u128::MAX, &Ranges::between(low.into(), high.into()))
    }

    /// Returns a condition that is true where the low half of a term is not zero, under a mask.
    pub fn any_of(&mut self, term: Term, mask: u32) -> Condition {
        not(self.within(&[(term, 32)], mask.into(), &Ranges::one(0)))
    }

    pub fn kind_in(&mut self, kinds: Kinds) -> Condition {
        self.within(&little_endian(KIND), u128::MAX, &(0..32).filter(|kind| kinds >> kind & 1 == 1).collect())
    }

    /// Renumbers the words in the order of the record, which is the order in which diagrams test them.
    pub fn in_order<'a>(self, conditions: impl Iterator<Item = &'a mut Condition>) -> Vec<Term> {
        let mut words: Vec<_> = self.0.into_iter().enumerate().collect();
        words.sort_by_cached_key(|(_, term)| last_offset(term));
        let mut numbers = vec![0; words.len()];
        for ((old, _), new) in words.iter().zip(0..) {
            numbers[*old] = new;
        }
        for condition in conditions {
            renumber(condition, &numbers);
        }
        words.into_iter().map(|(_, term)| term).collect()
    }
}

fn last_offset(term: &Term) -> u16 {
    match term {
        Term::Const(_) => 0,
        Term::Load { offset, .. } | Term::BigEndian { offset, .. } => *offset,
        Term::Binary(_, left, right) | Term::Compare(_, left, right) => last_offset(left).max(last_offset(right)),
    }
}

fn renumber(condition: &mut Condition, numbers: &[u32]) {
    match condition {
        Condition::Const(_) => {}
        Condition::Between(digits) => {
            for digit in digits {
                digit.word = numbers[digit.word as usize];
            }
        }
        Condition::Not(inner) => renumber(inner, numbers),
        Condition::All(parts) | Condition::Any(parts) => {
            for part in parts {
                renumber(part, numbers);
            }
        }
    }
}

/// Splits a slot into loads of 4, 2 and 1 bytes, from its start.
fn loads(slot: Slot) -> impl Iterator<Item = (u16, u8)> {
    let size =
        move |at: u16| [4, 2, 1].into_iter().find(|&size| at + u16::from(size) <= slot.end()).map(|size| (at, size));
    std::iter::successors(size(slot.at), move |&(at, bytes)| size(at + u16::from(bytes)))
}

pub fn little_endian(slot: Slot) -> Parts {
    let mut parts: Parts =
        loads(slot).map(|(offset, bytes)| (Term::Load { offset, bytes }, 8 * u32::from(bytes))).collect();
    parts.reverse();
    parts
}

pub fn big_endian(slot: Slot) -> Parts {
    let load =
        |offset, bytes| if bytes == 1 { Term::Load { offset, bytes } } else { Term::BigEndian { offset, bytes } };
    loads(slot).map(|(offset, bytes)| (load(offset, bytes), 8 * u32::from(bytes))).collect()
}

/// Returns a number of at most 64 bits, as one term.
pub fn whole(parts: Parts) -> Term {
    let append = |(high, _), (low, bits): (Term, u32)| {
        (binary(Operator::Or, with(Operator::ShiftLeft, high, bits.into()), low), 0)
    };
    parts.into_iter().reduce(append).map_or(Term::Const(0), |number| number.0)
}

pub fn binary(operator: Operator, left: Term, right: Term) -> Term {
    Term::Binary(operator, Box::new(left), Box::new(right))
}

pub fn with(operator: Operator, left: Term, constant: u64) -> Term {
    binary(operator, left, Term::Const(constant))
}

pub fn not(inner: Condition) -> Condition {
    Condition::Not(Box::new(inner))
}

pub fn all(parts: impl IntoIterator<Item = Condition>) -> Condition {
    let flat = parts.into_iter().flat_map(|part| if let Condition::All(inner) = part { inner } else { vec![part] });
    joined(flat, true, Condition::All)
}

pub fn any(parts: impl IntoIterator<Item = Condition>) -> Condition {
    joined(parts.into_iter(), false, Condition::Any)
}

fn joined(parts: impl Iterator<Item = Condition>, neutral: bool, join: fn(Vec<Condition>) -> Condition) -> Condition {
    let mut parts: Vec<_> = parts.filter(|part| *part != Condition::Const(neutral)).collect();
    if parts.len() > 1 { join(parts) } else { parts.pop().unwrap_or(Condition::Const(neutral)) }
}
