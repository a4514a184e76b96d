//! Which variables stand for each field, given every test that will be asked about.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexSet;

use super::numbers::{Samples, Tested};
use crate::diagram::{Segment, Variable};
use crate::lower::solve;
use crate::{Expr, FieldId, Ranges, Relation, Schema, Set, Term, Test, Type, ones, pattern};

/// What a variable says about its field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The variable is 0 if the field can be read, 1 if it is absent, 2 if it cannot be read.
    State,
    /// The length of a payload or a list.
    Length,
    /// Some bits of a number, a byte of a payload, or a string's symbol.
    Value,
    /// Whether a list has an item of one class.
    Member,
    /// Whether a test that has no normal form holds.
    Opaque,
}

/// The variable that holds the kind of event.
pub const KIND: Variable = 0;

/// A number's variables have its crowding from this bit up, so that the most crowded is tested last.
const CROWDING_SHIFT: u32 = 57;

pub fn variable(field: FieldId, role: Role, index: u32) -> Variable {
    (u64::from(field.0) + 1) << 40 | (role as u64) << 32 | u64::from(index)
}

pub fn parts(variable: Variable) -> Option<(FieldId, Role, u32)> {
    let field = FieldId((variable >> 40 & 0x1_ffff).checked_sub(1)? as u16);
    let role = match variable >> 32 & 0xff {
        0 => Role::State,
        1 => Role::Length,
        2 => Role::Value,
        3 => Role::Member,
        4 => Role::Opaque,
        _ => unreachable!("`variable` encodes no other role"),
    };
    Some((field, role, variable as u32))
}

#[derive(Default)]
pub struct Variables {
    /// The bit positions at which some mask begins or ends.
    cuts: BTreeMap<FieldId, BTreeSet<u32>>,
    /// The strings that are named, numbered from 1. Any other string is 0. Where a field has patterns, a pattern's
    /// symbol stands for those of its names that nothing narrower covers.
    symbols: IndexSet<Vec<u8>>,
    /// For each list, the first value of every class of items that no test tells apart.
    classes: BTreeMap<FieldId, Vec<u128>>,
    crowding: BTreeMap<FieldId, u32>,
    /// For the numbers that are tested against a large set, and under no mask.
    samples: BTreeMap<FieldId, Samples>,
}

impl Variables {
    pub fn new<'a>(schema: &'a Schema, conditions: impl Iterator<Item = &'a Expr>) -> Self {
        let definitions = schema.ids().flat_map(|id| [schema.when(id), schema.means(id)]).flatten();
        let mut variables = Self::default();
        let mut tests = Vec::new();
        for condition in definitions.chain([schema.invariant()]).chain(conditions) {
            condition.each_atom(true, &mut |atom, _| {
                if let Expr::Test(test) = atom {
                    tests.push(&**test);
                }
            });
        }
        variables.name_symbols(schema, &tests);
        let mut tested = BTreeMap::new();
        for test in tests {
            variables.note(schema, test, &mut tested);
        }
        for (id, sets) in tested {
            variables.crowding.insert(id, sets.crowding());
            if variables.cuts[&id].is_empty()
                && let Some(samples) = sets.samples(schema.field(id).typical, schema.field(id).ty.max())
            {
                variables.samples.insert(id, samples);
            }
        }
        for starts in variables.classes.values_mut() {
            starts.push(0);
            starts.sort_unstable();
            starts.dedup();
        }
        variables
    }

    fn name_symbols(&mut self, schema: &Schema, tests: &[&Test]) {
        let mut has_patterns = false;
        for test in tests {
            if let Relation::In(set) | Relation::NotIn(set) = &test.relation
                && let Set::Strings(strings) = &**set
            {
                self.symbols.extend(strings.iter().cloned());
                has_patterns |= test.takes_patterns(schema) && strings.iter().any(|s| pattern::suffix(s).is_some());
            }
        }
        // In the order of their ends, all that a pattern covers is one range.
        if has_patterns {
            self.symbols.sort_unstable_by(|a, b| a.iter().rev().cmp(b.iter().rev()));
        }
    }

    /// Returns the first and the last of the symbols that a string stands for.
    fn symbols_of(&self, string: &[u8], takes_patterns: bool) -> Option<(u128, u128)> {
        let Some(suffix) = pattern::suffix(string).filter(|_| takes_patterns) else {
            return self.symbols.get_index_of(string).map(|index| (index as u128 + 1, index as u128 + 1));
        };
        let is_before = |symbol: &Vec<u8>| symbol.iter().rev().le(suffix.iter().rev());
        let end = self.symbols.partition_point(|symbol| is_before(symbol) || symbol.ends_with(suffix));
        Some((self.symbols.partition_point(is_before) as u128 + 1, end as u128))
    }

    /// Notes what a test tells apart. `tested` collects the sets that each number is tested for.
    fn note(&mut self, schema: &Schema, test: &Test, tested: &mut BTreeMap<FieldId, Tested>) {
        if let Some(list) = test.list(schema) {
            let set = self.items(schema, test).unwrap_or_default();
            let starts = set.as_slice().iter().flat_map(|&(low, high)| [low, high.saturating_add(1)]);
            self.classes.entry(list).or_default().extend(starts.filter(|&start| start <= schema.field(list).ty.max()));
        } else if let Some(masked) = solve(schema, test)
            && let Term::Field(field) = masked.subject
        {
            let edges = (1..masked.bits).filter(|bit| (masked.mask >> bit ^ masked.mask >> (bit - 1)) & 1 == 1);
            self.cuts.entry(field).or_default().extend(edges);
            tested.entry(field).or_default().add(masked.set);
        }
    }

    /// Returns the values or symbols that pass a test of a whole text field, or of a list's items.
    pub fn items(&self, schema: &Schema, test: &Test) -> Option<Ranges> {
        let (Relation::In(set) | Relation::NotIn(set)) = &test.relation else {
            return whole_numbers(schema, test);
        };
        let Set::Strings(strings) = &**set else { return whole_numbers(schema, test) };
        let symbols: Ranges = strings.iter().filter_map(|s| self.symbols_of(s, test.takes_patterns(schema))).collect();
        let negated = matches!(test.relation, Relation::NotIn(_));
        (test.term.ty(schema) == Type::Text).then(|| if negated { symbols.complement(u128::MAX) } else { symbols })
    }

    /// Returns the string that a symbol stands for; for 0 or a pattern, one that no test names.
    pub fn string(&self, symbol: u128, takes_patterns: bool) -> Vec<u8> {
        let named = symbol.checked_sub(1).and_then(|index| self.symbols.get_index(index as usize));
        let suffix = match named.map(|named| (named, pattern::suffix(named))) {
            Some((_, Some(suffix))) if takes_patterns => suffix,
            Some((named, _)) => return named.clone(),
            None => &[],
        };
        let labels = std::iter::once("other".to_owned()).chain((2..).map(|number: usize| format!("other{number}")));
        let mut others = labels.map(|label| [label.as_bytes(), suffix].concat());
        others.find(|other| !self.symbols.contains(other)).unwrap_or_default()
    }

    pub fn samples(&self, field: FieldId) -> Option<&Samples> {
        self.samples.get(&field)
    }

    pub fn classes(&self, list: FieldId) -> &[u128] {
        self.classes.get(&list).map_or(&[0], Vec::as_slice)
    }

    /// Returns the segments of a number under a mask. A segment's index counts the bits above it.
    pub fn segments(&self, field: FieldId, bits: u32, mask: u128) -> Vec<Segment> {
        let mut top = bits;
        let late = self.crowding.get(&field).map_or(0, |&crowding| Variable::from(crowding) << CROWDING_SHIFT);
        let cuts = self.cuts.get(&field).into_iter().flatten().rev().copied().chain([0]);
        cuts.map(|low| {
            let variable = (mask >> low & 1 == 1).then(|| variable(field, Role::Value, bits - top) | late);
            Segment { variable, bits: std::mem::replace(&mut top, low) - low }
        })
        .collect()
    }

    /// Returns the position and the largest value of the segment with this index.
    pub fn segment(&self, field: FieldId, bits: u32, index: u32) -> (u32, u128) {
        let top = bits - index;
        let low = self.cuts.get(&field).and_then(|cuts| cuts.range(..top).next_back()).copied().unwrap_or(0);
        (low, ones(top - low))
    }
}

fn whole_numbers(schema: &Schema, test: &Test) -> Option<Ranges> {
    solve(schema, test).filter(|masked| masked.mask == ones(masked.bits)).map(|masked| masked.set)
}
