//! Comparisons that have a meaning, but not the one that their writer can have had in mind.
//!
//! Each would quietly match something else, or nothing, so each is refused. Stored text is exempt:
//! see [`Source::stored`](crate::Source::stored).

use super::condition::Parser;
use super::literal::parse_value;
use super::print::number_text;
use super::{Parsed, is_name_char};
use crate::{Diagnostic, Operator, Set, Span, Term, Type, ones};

/// An operator between two constants, which the parser has worked out.
#[derive(Clone, Copy)]
pub(super) struct Fold {
    pub operator: Operator,
    pub left: u128,
    pub right: u128,
}

/// For a prefix whose address has bits set beyond its length, returns the single address and the whole prefix.
pub fn host_bits(ty: Type, text: &str) -> Option<(String, String)> {
    let (address, length) = text.trim().split_once('/')?;
    let written = parse_value(ty, address).ok()?.0;
    let first = parse_value(ty, text).ok()?.0;
    (written != first).then(|| (number_text(ty, written), format!("{}/{length}", number_text(ty, first))))
}

/// Whether the masks in a term rule out every value of a range.
pub(super) fn is_masked_out(term: &Term, (low, high): (u128, u128)) -> bool {
    let (cleared, set) = forced_bits(term);
    let shared = !ones(u128::BITS - (low ^ high).leading_zeros());
    (low & cleared | !low & set) & shared != 0
}

/// Returns the bits of a term that are always 0, and those that are always 1.
fn forced_bits(term: &Term) -> (u128, u128) {
    match term {
        Term::Const(value) => (!value, *value),
        Term::Binary(operator, left, right) => {
            let (left, right) = (forced_bits(left), forced_bits(right));
            match operator {
                Operator::And => (left.0 | right.0, left.1 & right.1),
                Operator::Or => (left.0 & right.0, left.1 | right.1),
                _ => (0, 0),
            }
        }
        _ => (0, 0),
    }
}

/// Makes the error for an operator that was used to list values. `written` is values with `separator` between them.
pub(super) fn not_a_list(span: Span, written: &str, separator: char, is_negated: bool) -> Diagnostic {
    let values: Vec<_> =
        written.split(separator).map(|value| value.trim_matches(['(', ')', ' ', '\t', '\n'])).collect();
    let keyword = if is_negated { "not in" } else { "in" };
    Diagnostic::error(span, format!("`{separator}` computes one number, and does not list values"))
        .hint(format!("write `{keyword} {{ {} }}`", values.join(", ")))
}

impl Parser<'_> {
    /// Refuses `23 | 2323`, `80/443` and `8000-8080`, as the constant at `span` that `subject` is compared with.
    pub(super) fn refuse_false_list(&self, subject: &Term, folds: &[Fold], span: Span, is_negated: bool) -> Parsed<()> {
        let written = self.cursor.text_of(span);
        // `3 << 10 | 5` packs two parts into one number.
        if self.is_stored || folds.iter().any(|fold| fold.operator == Operator::ShiftLeft) {
            return Ok(());
        }
        let flags = self.flag_bits(subject);
        let is_all_division = folds.iter().all(|fold| fold.operator == Operator::Divide);
        for &Fold { operator, left, right } in folds {
            let separator = match operator {
                Operator::Or if self.are_alternatives(written, flags, left, right) => '|',
                Operator::And if flags == 0 => '&',
                Operator::Xor if flags == 0 => '^',
                Operator::Divide if is_all_division && left % right != 0 => '/',
                Operator::Subtract if folds.len() == 1 && left < right => {
                    let keyword = if is_negated { "not in" } else { "in" };
                    return Err(Diagnostic::error(span, "`-` subtracts, and does not make a range")
                        .hint(format!("write `{keyword} {left}..{right}`")));
                }
                _ => continue,
            };
            return Err(not_a_list(span, written, separator, is_negated));
        }
        Ok(())
    }

    /// Whether the sides of a `|` are each a whole value, rather than parts of one.
    fn are_alternatives(&self, written: &str, flags: u128, left: u128, right: u128) -> bool {
        if flags == 0 || (left & !flags != 0 && right & !flags != 0) {
            return true;
        }
        let words = written.split(|c| c == '-' || !is_name_char(c));
        let names: Vec<_> = words.filter(|word| word.starts_with(char::is_alphabetic)).collect();
        if names.is_empty() {
            return left & right != 0;
        }
        // Named flags can share bits, as O_TMPFILE and O_DIRECTORY do.
        let mut enumerations = self.schema.boundary.enumerations.iter();
        enumerations.any(|patterns| names.iter().filter(|name| is_among(name, patterns)).count() > 1)
    }

    /// Returns the bits of a term that may be flags. Nothing is known of a payload's bytes, so any of those may be.
    fn flag_bits(&self, term: &Term) -> u128 {
        match term {
            Term::Field(field) => self.schema.field(*field).flag_bits,
            Term::Slice { .. } | Term::Binary(Operator::And, ..) => u128::MAX,
            Term::Binary(_, left, right) => self.flag_bits(left) | self.flag_bits(right),
            Term::Const(_) | Term::Count(_) => 0,
        }
    }

    /// Refuses a `|` after the value that began at `start`, for the types that have no arithmetic.
    pub(super) fn refuse_bar(&self, start: usize, is_negated: bool) -> Parsed<()> {
        let mut ahead = self.cursor;
        while ahead.at_bar() && ahead.eat("|") {
            ahead.member()?;
        }
        if ahead.at == self.cursor.at {
            return Ok(());
        }
        let span = ahead.since(start);
        let error = not_a_list(span, ahead.text_of(span), '|', is_negated);
        Err(Diagnostic { message: "`|` does not list values".into(), ..error })
    }

    /// Refuses `flags & O_RDONLY`, which looks like a test of a flag and tests no bit.
    pub(super) fn refuse_empty_mask(&self, mask: &Term, span: Span) -> Parsed<()> {
        let written = self.cursor.text_of(span);
        let is_named = written.trim_start_matches(['(', ' ']).starts_with(char::is_alphabetic);
        if *mask != Term::Const(0) || !is_named || self.is_stored {
            return Ok(());
        }
        Err(Diagnostic::error(span, format!("`{written}` is 0, so as a mask it tests nothing"))
            .hint("mask the bits that it is a value of, and compare: `& O_ACCMODE == O_RDONLY`"))
    }

    /// Refuses `flags & 0x02 == 0x12`, and `flags & 1 | 2 != 0`.
    pub(super) fn refuse_masked_out(&self, term: &Term, set: &Set, span: Span) -> Parsed<()> {
        let Set::Numbers(ranges) = set else { return Ok(()) };
        let found = ranges.as_slice().iter().find(|&&range| is_masked_out(term, range));
        let Some(&(value, _)) = found.filter(|_| !self.is_stored) else { return Ok(()) };
        let (cleared, _) = forced_bits(term);
        let ty = term.ty(self.schema);
        let hint = if value & cleared == 0 {
            "`&` binds more tightly than `|`, so a mask of several flags needs brackets".into()
        } else {
            format!("the mask clears some of its bits: widen the mask, or write {}", number_text(ty, value & !cleared))
        };
        Err(Diagnostic::error(span, format!("the left side can never be {}", number_text(ty, value))).hint(hint))
    }
}

/// Whether a name matches a pattern. `patterns` are names with spaces between them. One that ends in `*` stands for all
/// that start so.
fn is_among(name: &str, patterns: &str) -> bool {
    let name = name.to_ascii_uppercase();
    patterns.split_whitespace().any(|pattern| match pattern.strip_suffix('*') {
        Some(prefix) => name.starts_with(prefix),
        None => name == pattern,
    })
}
