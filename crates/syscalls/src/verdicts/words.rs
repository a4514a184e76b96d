//! A condition on a call's arguments, in Limen's language.

use limen_policy::diagram::{Bounded, Diagram, TooLarge};
use limen_policy::{FieldId, Ranges};

use super::{Cube, MAX_WORK, Verdicts};
use crate::arguments::{self, number};
use crate::seccomp_data::{POINTER, argument};
use crate::{Abi, Call};

/// A range up to this long is listed value by value, so that each can have its name.
const MAX_LISTED: u128 = 3;

/// One field of one call, as a rule would write it.
struct Subject {
    text: String,
    /// The bits that the text stands for.
    mask: u64,
    /// The call, its ABI and the argument's index, if all are known.
    place: Option<(&'static str, Abi, usize)>,
}

impl Subject {
    fn new(call: &Call, field: FieldId, support: u64) -> Self {
        if field == POINTER {
            return Self { text: "ip".into(), mask: u64::MAX, place: None };
        }
        let index = usize::from(field.0 - argument(0).0);
        let place = call.name().zip(call.abi()).map(|(name, abi)| (name, abi, index));
        let read = Call { arguments: [u64::MAX; 6], ..*call }.argument_as_read(index);
        let is_low_half = read >> 32 != 0 && support >> 31 == 1;
        let (text, mask) = match place {
            Some((name, abi, _)) if support & !read == 0 && !is_low_half => {
                (arguments::field_text(name, abi, index), read)
            }
            _ if support >> 32 == 0 => (format!("arg{index}.low"), u32::MAX.into()),
            _ => (format!("arg{index}.raw"), u64::MAX),
        };
        Self { text, mask, place }
    }

    fn value(&self, value: u64) -> String {
        self.place.map_or_else(|| number(value), |(call, abi, index)| arguments::value_text(call, abi, index, value))
    }

    fn masked(&self, mask: u64) -> String {
        if mask == self.mask {
            return self.text.clone();
        }
        let named = self.place.map(|(call, abi, index)| arguments::mask_text(call, abi, index, mask));
        format!("{} & {}", self.text, bracketed(named.unwrap_or_else(|| format!("{mask:#x}")), " "))
    }

    fn within(&self, mask: u64, ranges: &Ranges, is_negated: bool) -> String {
        let (left, is_whole) = (self.masked(mask), mask == self.mask);
        let (equals, member_of) = if is_negated { ("!=", "not in") } else { ("==", "in") };
        match *ranges.as_slice() {
            [(0, 0)] if !is_whole => format!("{left} {equals} 0"),
            [(low, high)] if low == high && is_whole => format!("{left} {equals} {}", self.value(low as u64)),
            [(low, high)] if low == high => format!("{left} {equals} {}", self.masked_value(low as u64)),
            [(0, high)] if high > MAX_LISTED => {
                format!("{left} {} {}", if is_negated { ">" } else { "<=" }, number(high as u64))
            }
            _ => {
                let members: Vec<_> = ranges.as_slice().iter().map(|&range| self.member(range, is_whole)).collect();
                format!("{left} {member_of} {{ {} }}", members.join(", "))
            }
        }
    }

    fn masked_value(&self, value: u64) -> String {
        self.place.map_or_else(|| number(value), |(call, abi, index)| arguments::mask_text(call, abi, index, value))
    }

    fn member(&self, (low, high): (u128, u128), has_names: bool) -> String {
        if !has_names && low == high {
            return number(low as u64);
        } else if !has_names || high - low >= MAX_LISTED {
            return format!("{}..{}", number(low as u64), number(high as u64));
        }
        // A set's members cannot be joined with `|`.
        let one =
            |value| Some(self.value(value as u64)).filter(|text| !text.contains('|')).unwrap_or(number(value as u64));
        (low..=high).map(one).collect::<Vec<_>>().join(", ")
    }

    fn among(&self, cubes: &[Cube], is_negated: bool) -> String {
        let (bits, others): (Vec<Cube>, Vec<Cube>) =
            cubes.iter().partition(|cube| cube.mask.is_power_of_two() && cube.value != 0);
        let any_bit = bits.iter().map(|cube| cube.mask).reduce(|a, b| a | b);
        let any_bit = any_bit.map(|mask| self.within(mask, &Ranges::one(0), !is_negated));
        let others = others.iter().map(|cube| self.within(cube.mask, &Ranges::one(cube.value.into()), is_negated));
        any_bit.into_iter().chain(others).collect::<Vec<_>>().join(if is_negated { " and " } else { " or " })
    }
}

fn bracketed(text: String, if_it_has: &str) -> String {
    if text.contains(if_it_has) { format!("({text})") } else { text }
}

impl Verdicts {
    /// Returns a condition on the arguments of a call as text, or `None` if it always holds.
    pub fn text(&mut self, condition: Diagram, call: &Call) -> Bounded<Option<String>> {
        self.store.allow(MAX_WORK);
        if condition == Diagram::TRUE {
            return Ok(None);
        }
        let mut texts = Vec::new();
        for clause in self.clauses(condition)? {
            let parts =
                clause.iter().map(|&(field, set)| self.set_text(set, field, call)).collect::<Bounded<Vec<_>>>()?;
            let needs_brackets = parts.len() > 1;
            let parts = parts.into_iter().map(|part| if needs_brackets { bracketed(part, " or ") } else { part });
            texts.push(parts.collect::<Vec<_>>().join(" and "));
        }
        Ok(Some(texts.join(" or ")))
    }

    /// Returns the shortest of the ways to say that a field is in a set. Whole values are easiest to read.
    fn set_text(&mut self, set: Diagram, field: FieldId, call: &Call) -> Bounded<String> {
        let support = self.support(set);
        let subject = Subject::new(call, field, support);
        let sides = [(set, false), (self.store.not(set)?, true)];
        let as_ranges = |mask| {
            let each =
                sides.iter().filter_map(|&(side, is_negated)| Some((self.ranges(side, field, mask)?, is_negated)));
            // One value is the easiest to read, and then a bound.
            let size = |&(low, high): &(u128, u128)| {
                if low == high {
                    1
                } else if low == 0 {
                    2
                } else {
                    3
                }
            };
            let (ranges, is_negated) = each
                .min_by_key(|(ranges, _)| (ranges.as_slice().iter().map(size).sum::<usize>(), !ranges.contains(0)))?;
            Some((ranges.as_slice().len(), subject.within(mask, &ranges, is_negated)))
        };
        let (whole, masked) = (as_ranges(subject.mask), as_ranges(support));
        let reads_most_bits = support.count_ones() >= 14;
        match (whole, masked) {
            (Some((count, text)), masked)
                if reads_most_bits || masked.as_ref().is_none_or(|masked| count <= masked.0) =>
            {
                Ok(text)
            }
            (_, Some((..=4, text))) => Ok(text),
            (_, masked) => {
                let as_cubes =
                    sides.map(|(side, is_negated)| Some(subject.among(&self.cubes(side, field).ok()?, is_negated)));
                as_cubes
                    .into_iter()
                    .flatten()
                    .chain(masked.map(|masked| masked.1))
                    .min_by_key(String::len)
                    .ok_or(TooLarge)
            }
        }
    }
}
