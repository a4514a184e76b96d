//! One field or one comparison, as a condition on words.

use limen_policy::lower::{Masked, solve, solve_directly};
use limen_policy::{
    Comparison, Diagnostic, FieldId, Kinds, Quantifier, Ranges, Relation, Schema, Set, Term, Test, Type, ones,
};
use limen_proved::{self as proved, Condition, Operator};

use super::Truth;
use super::words::{Parts, Words, all, any, big_endian, binary, little_endian, not, whole, with};
use crate::fields::{FALLIBLE, Place, entry};
use crate::layout::{LIST_ITEMS, PAYLOAD, Presence, Slot};
use crate::record::item;

type Lowered<T> = Result<T, Diagnostic>;

pub struct Lowering<'a> {
    pub words: &'a mut Words,
    pub schema: &'static Schema,
    /// The kinds of event for which the answer matters.
    pub kinds: Kinds,
}

fn refusal(reason: impl Into<String>) -> Diagnostic {
    Diagnostic::error(None, reason)
}

impl Lowering<'_> {
    fn at_least(&mut self, counted: Slot, min: u32) -> Condition {
        self.words.between(counted.part(0, 4), min, u32::MAX)
    }

    /// Returns a condition that is true where a field can be read, and unknown where it is there but cannot be.
    fn availability(&mut self, field: FieldId) -> Lowered<Truth> {
        let entry = entry(field);
        let mut parts: Vec<Truth> = Vec::new();
        if self.kinds & !entry.field.kinds != 0 {
            parts.push(self.words.kind_in(entry.field.kinds).into());
        }
        if let Some(when) = self.schema.when(field) {
            parts.push(self.condition(when)?);
        }
        if let Some(state) = entry.state {
            let mut up_to = |last: Presence| self.words.between(state, Presence::Present as u32, last as u32);
            parts.push(Truth {
                surely: up_to(Presence::Present),
                possibly: FALLIBLE.contains(&state).then(|| up_to(Presence::Unreadable)),
            });
        }
        let known = Truth::all(parts);
        Ok(match entry.place {
            Place::Inside { slot, .. } => {
                let reaches = self.at_least(PAYLOAD, (slot.end() - item(PAYLOAD, 0).at).into());
                Truth { possibly: Some(known.possibly()), surely: all([known.surely, reaches]) }
            }
            Place::Run { slot, from } => known.passing(self.at_least(slot, u32::from(from) + 1)),
            Place::Trimmed { length, .. } => known.passing(self.words.between(length, 1, u16::MAX.into())),
            _ => known,
        })
    }

    pub(super) fn bare(&mut self, field: FieldId) -> Lowered<Truth> {
        let passes = match entry(field).place {
            Place::List(slot) | Place::Set(slot) => self.at_least(slot, 1),
            _ if entry(field).field.ty == Type::Flag => {
                self.masked(&Masked { subject: Term::Field(field), bits: 1, mask: 1, set: Ranges::one(1) })
            }
            _ => Condition::Const(true),
        };
        Ok(self.availability(field)?.passing(passes))
    }

    pub(super) fn test(&mut self, test: &Test) -> Lowered<Truth> {
        let mut leaves = Vec::new();
        let mut available = Vec::new();
        test.each_leaf(&mut |leaf| {
            if let Some(field) = leaf.field() {
                leaves.push((field, leaf.clone()));
            }
        });
        for (field, leaf) in &leaves {
            let there = self.availability(*field)?;
            available.push(match (leaf, entry(*field).place) {
                (&Term::Slice { start, length, .. }, Place::Run { slot, from }) => {
                    there.passing(self.at_least(slot, u32::from(from) + start + length))
                }
                _ => there,
            });
        }
        let passes = match (test.list(self.schema), &test.relation) {
            (Some(list), _) => self.list(test, list)?,
            (_, Relation::In(set) | Relation::NotIn(set)) if matches!(**set, Set::Strings(_)) => {
                let Set::Strings(strings) = &**set else { unreachable!("the guard has matched it") };
                let equal =
                    any(strings.iter().map(|string| self.equals(&leaves[0], string)).collect::<Lowered<Vec<_>>>()?);
                if matches!(test.relation, Relation::In(_)) { equal } else { not(equal) }
            }
            _ => match solve_directly(self.schema, test) {
                Some(masked) => self.masked(&masked),
                None => self.arithmetic(test)?,
            },
        };
        Ok(Truth::all(available).passing(passes))
    }

    fn masked(&mut self, masked: &Masked) -> Condition {
        let (parts, shift) = number(&masked.subject);
        let set = masked.set.window(0, ones(masked.bits));
        let set = set.as_slice().iter().map(|&(low, high)| (low << shift, high << shift | ones(shift))).collect();
        self.words.within(&parts, (masked.mask & ones(masked.bits)) << shift, &set)
    }

    /// Compares a string with a text, a whole run of bytes, or a long slice of one.
    fn equals(&mut self, (field, leaf): &(FieldId, Term), string: &[u8]) -> Lowered<Condition> {
        let place = entry(*field).place;
        let (slot, from, ignores_case) = match place {
            Place::Text { slot, .. } | Place::Trimmed { slot, .. } if string.len() + 8 > slot.size.into() => {
                return Err(refusal(format!("a hook keeps {} bytes of this text", slot.size - 8)));
            }
            Place::Text { slot, ignores_case } => (slot, 0, ignores_case),
            Place::Trimmed { slot, .. } => (slot, 0, false),
            Place::Run { slot, from } => (slot, from, false),
            _ => return Err(refusal("only text and bytes can be compared with a string")),
        };
        let length = u32::from(from) + string.len() as u32;
        let counted = if let Place::Trimmed { length, .. } = place { length } else { slot.part(0, 4) };
        let (start, mut parts) = match *leaf {
            Term::Slice { start, .. } => (from + start as u16, Vec::new()),
            _ => (from, vec![self.words.between(counted, length, length)]),
        };
        let mut rest = string;
        // Four bytes at a time, then two, then one.
        while let Some((bytes, after)) = [4, 2, 1].into_iter().find_map(|size| rest.split_at_checked(size)) {
            let masks = bytes.iter().map(|byte| if ignores_case && byte.is_ascii_alphabetic() { !0x20 } else { 0xff });
            let mask = u128::from(crate::record::little_endian(&masks.collect::<Vec<u8>>()));
            let place = slot.part(4 + start + (string.len() - rest.len()) as u16, bytes.len() as u16);
            parts.push(self.words.within(
                &little_endian(place),
                mask,
                &Ranges::one(u128::from(crate::record::little_endian(bytes)) & mask),
            ));
            rest = after;
        }
        Ok(all(parts))
    }

    fn list(&mut self, test: &Test, list: FieldId) -> Lowered<Condition> {
        let Masked { bits, mask, set, .. } = solve(self.schema, test)
            .ok_or_else(|| refusal("the items of this list can only be masked and compared"))?;
        let set = set.window(0, ones(bits));
        // Every item passes if there is one, and none fails.
        let sought = if test.quantifier == Quantifier::All { set.complement(ones(bits)) } else { set };
        let (slot, found): (_, Vec<_>) = match entry(list).place {
            Place::Set(slot) => {
                let members = |word: usize| {
                    (0..32).filter(|bit| sought.contains((32 * word as u128 + bit) & mask)).map(|bit| 1 << bit).sum()
                };
                let words = (0..8).map(|word| (item(slot, word), members(word))).filter(|&(_, members)| members != 0);
                (slot, words.map(|(word, members)| self.words.any_of(whole(little_endian(word)), members)).collect())
            }
            Place::List(slot) => {
                let mask = (mask & ones(bits) != ones(bits)).then_some(mask as u64);
                (
                    slot,
                    sought
                        .as_slice()
                        .iter()
                        .map(|&range| self.words.any_of(has_item(slot, mask, range), u32::MAX))
                        .collect(),
                )
            }
            _ => return Err(refusal("this is no list")),
        };
        let found = any(found);
        Ok(all([self.at_least(slot, 1), if test.quantifier == Quantifier::All { not(found) } else { found }]))
    }

    fn arithmetic(&mut self, test: &Test) -> Lowered<Condition> {
        let left = value(&test.term)?;
        let (comparison, right) = match &test.relation {
            Relation::Compare(comparison, right) => (comparison, value(right)?),
            Relation::In(set) | Relation::NotIn(set) => {
                let Set::Numbers(set) = &**set else {
                    return Err(refusal("a number cannot be compared with a string"));
                };
                let within = self.words.within(
                    &[(with(Operator::ShiftRight, left.clone(), 32), 32), (left, 32)],
                    u128::MAX,
                    set,
                );
                return Ok(if matches!(test.relation, Relation::In(_)) { within } else { not(within) });
            }
        };
        let (relation, holds) = match comparison {
            Comparison::Equal => (proved::Relation::Equal, true),
            Comparison::NotEqual => (proved::Relation::Equal, false),
            Comparison::Less => (proved::Relation::Less, true),
            Comparison::GreaterOrEqual => (proved::Relation::Less, false),
            Comparison::LessOrEqual => (proved::Relation::LessOrEqual, true),
            Comparison::Greater => (proved::Relation::LessOrEqual, false),
        };
        let related = self.words.any_of(proved::Term::Compare(relation, Box::new(left), Box::new(right)), u32::MAX);
        Ok(if holds { related } else { not(related) })
    }
}

/// Returns where a field, a count or a slice is, and the bit at which it starts.
fn number(leaf: &Term) -> (Parts, u32) {
    let place = leaf.field().map_or(Place::Nowhere, |field| entry(field).place);
    match (leaf, place) {
        (Term::Count(_), Place::List(slot) | Place::Set(slot)) => (little_endian(slot.part(0, 4)), 0),
        (&Term::Slice { start, length, .. }, Place::Run { slot, from }) => {
            (big_endian(slot.part(4 + from + start as u16, length as u16)), 0)
        }
        // An address is written from its high end.
        (&Term::Slice { start, length, .. }, Place::Number { slot, .. }) => {
            (little_endian(slot.part(slot.size - (start + length) as u16, length as u16)), 0)
        }
        (_, Place::Number { slot, shift } | Place::Inside { slot, shift }) => (little_endian(slot), shift),
        _ => unreachable!("the parser lets no other leaf be a number"),
    }
}

fn value(term: &Term) -> Lowered<proved::Term> {
    use limen_policy::Operator as PolicyOperator;
    let too_wide = || refusal("numbers that are added or compared with each other have at most 8 bytes");
    Ok(match term {
        Term::Const(constant) => proved::Term::Const(u64::try_from(*constant).map_err(|_| too_wide())?),
        Term::Binary(operator, left, right) => {
            let operator = match operator {
                PolicyOperator::And => Operator::And,
                PolicyOperator::Or => Operator::Or,
                PolicyOperator::Xor => Operator::Xor,
                PolicyOperator::ShiftLeft => Operator::ShiftLeft,
                PolicyOperator::ShiftRight => Operator::ShiftRight,
                PolicyOperator::Add => Operator::Add,
                PolicyOperator::Subtract => Operator::Subtract,
                PolicyOperator::Multiply => Operator::Multiply,
                PolicyOperator::Divide => Operator::Divide,
                PolicyOperator::Remainder => Operator::Remainder,
            };
            binary(operator, value(left)?, value(right)?)
        }
        leaf => {
            let bits = leaf.ty(crate::schema()).bits().filter(|&bits| bits <= 64).ok_or_else(too_wide)?;
            let (parts, shift) = number(leaf);
            let is_whole = shift == 0 && parts.iter().map(|part| part.1).sum::<u32>() <= bits;
            if is_whole {
                whole(parts)
            } else {
                with(Operator::And, with(Operator::ShiftRight, whole(parts), shift.into()), ones(bits) as u64)
            }
        }
    })
}

/// Returns a term that is 1 if some place of a list is in a range, with no branch: `(item - low) mod 2³² - size` is
/// then negative.
fn has_item(list: Slot, mask: Option<u64>, (low, high): (u128, u128)) -> proved::Term {
    let difference = |index| {
        let mut item = whole(little_endian(item(list, index)));
        if let Some(mask) = mask {
            item = with(Operator::And, item, mask);
        }
        let above = if low == high {
            with(Operator::Xor, item, low as u64)
        } else {
            with(Operator::And, with(Operator::Subtract, item, low as u64), u32::MAX.into())
        };
        with(Operator::Subtract, above, (high - low + 1) as u64)
    };
    with(
        Operator::ShiftRight,
        (1..LIST_ITEMS).fold(difference(0), |others, index| binary(Operator::Or, others, difference(index))),
        63,
    )
}
