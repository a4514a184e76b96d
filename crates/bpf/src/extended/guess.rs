//! Records on which a wrong program is likely to show it. Each is only a guess, to be tried.

use fastrand::Rng;
use limen_proved::{Condition, Digit, Operator, RecordPolicy, Relation, Term};

use super::conditions::digits;

/// Guesses a record. `suspect_words` are input words that the checker suspects, if there are any.
pub fn record(policy: &RecordPolicy, suspect_words: &[u32], rng: &mut Rng) -> Vec<u8> {
    let mut guess = Guess { policy, record: vec![0; policy.size.into()], rng };
    if guess.rng.u8(..4) == 0 {
        guess.rng.fill(&mut guess.record);
    }
    if !suspect_words.is_empty() && guess.rng.bool() {
        // Words may overlap, and most of those that are 0 do not matter.
        let skips_zeroes = guess.rng.bool();
        for (term, &value) in policy.words.iter().zip(suspect_words).filter(|word| *word.1 != 0 || !skips_zeroes) {
            guess.term(term, value.into(), u32::MAX.into());
        }
    } else if let Some(rule) = guess.rng.choice(&policy.policy.rules) {
        guess.condition(&rule.condition, true);
        let digits: Vec<_> = digits(&rule.condition).collect();
        if let Some(digit) = guess.rng.choice(digits)
            && guess.rng.bool()
        {
            guess.digit(digit, false);
        }
    }
    guess.record
}

struct Guess<'a> {
    policy: &'a RecordPolicy,
    record: Vec<u8>,
    rng: &'a mut Rng,
}

impl Guess<'_> {
    fn condition(&mut self, condition: &Condition, truth: bool) {
        stacker::maybe_grow(32 << 10, 1 << 20, || match (condition, truth) {
            (Condition::Const(_), _) => {}
            (Condition::Between(digits), _) => {
                for digit in digits {
                    self.digit(digit, truth);
                }
            }
            (Condition::Not(inner), _) => self.condition(inner, !truth),
            (Condition::All(parts), true) | (Condition::Any(parts), false) => {
                for part in parts {
                    self.condition(part, truth);
                }
            }
            (Condition::All(parts) | Condition::Any(parts), _) => {
                if let Some(part) = self.rng.choice(parts) {
                    self.condition(part, truth);
                }
            }
        });
    }

    /// Tries to put a digit on one of its bounds, or just outside it.
    fn digit(&mut self, digit: &Digit, is_inside: bool) {
        let step = if is_inside { 0 } else { 1 };
        let value = if self.rng.bool() { digit.low.wrapping_sub(step) } else { digit.high.wrapping_add(step) };
        if let Some(term) = self.policy.words.get(digit.word as usize) {
            self.term(term, value.into(), digit.mask.into());
        }
    }

    /// Tries to give the term this value, in the bits of `mask`.
    fn term(&mut self, term: &Term, value: u64, mask: u64) {
        match term {
            Term::Const(_) => {}
            &(Term::Load { offset, bytes } | Term::BigEndian { offset, bytes }) => {
                for (byte, index) in self.record.iter_mut().skip(offset.into()).zip(0..bytes.min(8)) {
                    let shift = 8 * if matches!(term, Term::Load { .. }) { index } else { bytes.min(8) - 1 - index };
                    *byte = *byte & !(mask >> shift) as u8 | ((value & mask) >> shift) as u8;
                }
            }
            Term::Binary(operator, left, right) => {
                let k = self.fix(right);
                let (value, mask) = match operator {
                    Operator::And => (value, mask & k),
                    Operator::Or => (value, mask & !k),
                    Operator::Xor => (value ^ k, mask),
                    Operator::ShiftLeft => (value >> (k % 64), mask >> (k % 64)),
                    Operator::ShiftRight if k == 63 => (0u64.wrapping_sub(value & 1), u64::MAX),
                    Operator::ShiftRight => (value << (k % 64), mask << (k % 64)),
                    Operator::Add => (value.wrapping_sub(k), u64::MAX),
                    Operator::Subtract => (value.wrapping_add(k), u64::MAX),
                    Operator::Multiply => (value / k.max(1), u64::MAX),
                    Operator::Divide => (value.wrapping_mul(k), u64::MAX),
                    Operator::Remainder => (value, u64::MAX),
                };
                self.term(left, value, mask);
            }
            Term::Compare(relation, left, right) => {
                let k = self.fix(right);
                let wanted = match (relation, value & 1 == 1) {
                    (Relation::Less, true) => k.wrapping_sub(1),
                    (Relation::Less, false) | (_, true) => k,
                    (_, false) => k.wrapping_add(1),
                };
                self.term(left, wanted, u64::MAX);
            }
        }
    }

    /// Returns a constant's value, or a small one that the term is then given.
    fn fix(&mut self, term: &Term) -> u64 {
        let value = if let Term::Const(value) = *term { value } else { self.rng.u64(..3) };
        self.term(term, value, u64::MAX);
        value
    }
}
