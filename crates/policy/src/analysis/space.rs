//! All the events of a boundary, as the variables of a diagram.
//!
//! Fields, masks, slices and lists of plain items are exact. A test that has no normal form gets a
//! variable of its own, and a list's count is not tied to its items, so the space may hold events
//! that cannot happen. It never lacks one that can.

use indexmap::IndexSet;

use super::ReadFailures;
use super::variables::{KIND, Role, Variables, variable};
use crate::diagram::{Bounded, Diagram, Segment, Store, TooLarge, Variable};
use crate::lower::{Encoding, Lowered, Masked, solve};
use crate::{Expr, FieldId, Kinds, Quantifier, Ranges, Relation, Rule, Schema, Set, Term, Test, Type, ones};

pub struct Space {
    pub schema: &'static Schema,
    pub variables: Variables,
    read_failures: ReadFailures,
    /// The lists for which it is enough to think of one item at a time. That keeps diagrams small.
    pub singles: Vec<FieldId>,
    opaque: IndexSet<Test>,
}

fn holds(store: &mut Store, variable: Variable, bits: u32, set: &Ranges) -> Diagram {
    store.test(&[Segment { variable: Some(variable), bits }], set)
}

impl Space {
    /// Creates the space for these conditions. `single` says which lists, of those that every condition reads item by
    /// item, may be narrowed.
    pub fn new(
        schema: &'static Schema,
        conditions: &[&Expr],
        read_failures: ReadFailures,
        single: impl Fn(FieldId) -> bool,
    ) -> Self {
        let lists = schema.ids().filter(|&id| schema.field(id).list.is_some());
        let singles = lists.filter(|&id| single(id) && conditions.iter().all(|c| c.is_item_by_item(id))).collect();
        let variables = Variables::new(schema, conditions.iter().copied());
        Self { schema, variables, read_failures, singles, opaque: IndexSet::new() }
    }

    pub fn kinds(&self, store: &mut Store, kinds: Kinds) -> Diagram {
        let count = self.schema.boundary.kinds.len() as u128;
        let edges = (0..count).map(|kind| (kind, Diagram::from(kinds >> kind & 1 == 1)));
        store.branch(KIND, edges.collect())
    }

    /// Returns the events that can happen.
    pub fn possible(&mut self, store: &mut Store) -> Bounded<Diagram> {
        Ok(self.lower(store, self.schema.invariant())?.possibly)
    }

    /// Returns where a rule applies and its condition holds.
    pub fn matches(&mut self, store: &mut Store, rule: &Rule) -> Bounded<Lowered> {
        let kinds = self.kinds(store, rule.kinds);
        self.lower(store, &rule.condition)?.and(store, kinds.into())
    }

    /// Returns where a field is there to be read, and where it is there but cannot be read.
    fn state(&self, store: &mut Store, id: FieldId) -> Bounded<(Diagram, Diagram)> {
        let field = self.schema.field(id);
        let exists = self.kinds(store, field.kinds);
        let state = variable(id, Role::State, 0);
        let absent = if field.optional { holds(store, state, 2, &Ranges::one(1)) } else { Diagram::FALSE };
        let may_fail = field.fallible && self.read_failures == ReadFailures::Included;
        let fails = if may_fail { holds(store, state, 2, &Ranges::between(2, 3)) } else { Diagram::FALSE };
        Ok((store.without(exists, absent)?, store.and(exists, fails)?))
    }

    fn length(&self, store: &mut Store, field: FieldId, lengths: &Ranges) -> Diagram {
        let max_length = match (self.schema.field(field).list, self.schema.field(field).ty) {
            (Some(bound), _) => bound as u128,
            (None, Type::Bytes(max_length)) => max_length.into(),
            _ => return Diagram::TRUE,
        };
        // No event is longer than the bound, so the values past it follow the bound itself.
        let beyond = lengths.contains(max_length).then_some((max_length, u128::MAX));
        let lengths = lengths.window(0, max_length).as_slice().iter().copied().chain(beyond).collect();
        holds(store, variable(field, Role::Length, 0), 64, &lengths)
    }

    fn has_item(&self, store: &mut Store, list: FieldId, items: &Ranges) -> Bounded<Diagram> {
        if self.singles.contains(&list) {
            let filled = self.length(store, list, &Ranges::between(1, u128::MAX));
            let bits = self.schema.field(list).ty.bits().unwrap_or(128);
            let passes = holds(store, variable(list, Role::Value, 0), bits, items);
            return store.and(filled, passes);
        }
        let starts = self.variables.classes(list);
        let first_from = |value: u128| starts.partition_point(|&start| start < value);
        let classes =
            items.as_slice().iter().flat_map(|&(low, high)| first_from(low)..first_from(high.saturating_add(1)));
        let members: Vec<_> =
            classes.map(|class| holds(store, variable(list, Role::Member, class as u32), 1, &Ranges::one(1))).collect();
        store.any(&members)
    }

    fn test(&mut self, store: &mut Store, test: &Test, first: FieldId) -> Bounded<Diagram> {
        let items = || self.variables.items(self.schema, test);
        let exact = match (test.list(self.schema), test.term.ty(self.schema)) {
            (Some(list), _) => items().map(|items| self.list(store, list, test.quantifier, &items)),
            (None, Type::Text) => {
                items().map(|symbols| Ok(holds(store, variable(first, Role::Value, 0), 128, &symbols)))
            }
            (None, Type::Bytes(_)) => Some(self.payload(store, test, first)),
            (None, _) => solve(self.schema, test).map(|masked| self.number(store, first, &masked)),
        };
        exact.unwrap_or_else(|| {
            let index = self.opaque.insert_full(test.clone()).0;
            Ok(holds(store, variable(first, Role::Opaque, index as u32), 1, &Ranges::one(1)))
        })
    }

    fn list(&self, store: &mut Store, list: FieldId, quantifier: Quantifier, items: &Ranges) -> Bounded<Diagram> {
        let some_pass = self.has_item(store, list, items)?;
        if quantifier == Quantifier::Any {
            return Ok(some_pass);
        }
        let some_fail = self.has_item(store, list, &items.complement(u128::MAX))?;
        store.without(some_pass, some_fail)
    }

    fn number(&mut self, store: &mut Store, field: FieldId, masked: &Masked) -> Bounded<Diagram> {
        match masked.subject {
            Term::Count(_) => {
                let counts = 0..=self.schema.field(field).list.unwrap_or(0) as u128;
                Ok(self.length(store, field, &counts.filter(|n| masked.set.contains(n & masked.mask)).collect()))
            }
            Term::Slice { start, length, .. } => {
                // Each bit of a payload is a variable, so any two slices and masks agree.
                let bit =
                    |at| (masked.mask >> (8 * length - 1 - at) & 1 == 1).then(|| payload_bit(field, 8 * start + at));
                let segments: Vec<_> = (0..8 * length).map(|at| Segment { variable: bit(at), bits: 1 }).collect();
                let passes = store.test(&segments, &masked.set);
                let reaches = self.length(store, field, &Ranges::between((start + length).into(), u128::MAX));
                store.and(reaches, passes)
            }
            _ => {
                let simplified = self.variables.samples(field).map(|samples| samples.simplified(&masked.set));
                let segments = self.variables.segments(field, masked.bits, masked.mask);
                Ok(store.test(&segments, simplified.as_ref().unwrap_or(&masked.set)))
            }
        }
    }

    /// Lowers a test of a whole payload, or a long slice of one, against strings.
    fn payload(&self, store: &mut Store, test: &Test, field: FieldId) -> Bounded<Diagram> {
        let (Relation::In(set) | Relation::NotIn(set)) = &test.relation else {
            return Err(TooLarge);
        };
        let Set::Strings(strings) = &**set else { return Err(TooLarge) };
        let (start, end) =
            if let Term::Slice { start, length, .. } = test.term { (start, start + length) } else { (0, 0) };
        let mut options = Vec::new();
        for string in strings {
            let mut equal = Diagram::TRUE;
            for at in (0..8 * string.len() as u32).rev() {
                let set = string[at as usize / 8] >> (7 - at % 8) & 1 == 1;
                let (zero, one) = if set { (Diagram::FALSE, equal) } else { (equal, Diagram::FALSE) };
                equal = store.branch(payload_bit(field, 8 * start + at), vec![(0, zero), (1, one)]);
            }
            let whole =
                if end == 0 { self.length(store, field, &Ranges::one(string.len() as u128)) } else { Diagram::TRUE };
            options.push(store.and(whole, equal)?);
        }
        let equal = store.any(&options)?;
        let reaches = self.length(store, field, &Ranges::between(end.into(), u128::MAX));
        if matches!(test.relation, Relation::In(_)) { store.and(reaches, equal) } else { store.without(reaches, equal) }
    }
}

fn payload_bit(field: FieldId, bit: u32) -> Variable {
    variable(field, Role::Value, bit)
}

impl Encoding for Space {
    type Error = TooLarge;

    fn schema(&self) -> &'static Schema {
        self.schema
    }

    fn atom(&mut self, store: &mut Store, atom: &Expr) -> Bounded<Lowered> {
        let fields = atom.fields();
        let first = fields[0];
        let field = self.schema.field(fields[0]);
        let passes = match atom {
            Expr::Test(test) => self.test(store, test, first)?,
            _ if field.list.is_some() => self.has_item(store, first, &Ranges::between(0, ones(128)))?,
            _ if field.ty == Type::Flag => holds(store, variable(first, Role::Value, 0), 1, &Ranges::one(1)),
            _ => Diagram::TRUE,
        };
        let states: Vec<_> = fields.into_iter().map(|field| self.state(store, field)).collect::<Bounded<_>>()?;
        let (there, failures): (Vec<_>, Vec<_>) = states.into_iter().unzip();
        let there = store.all(&there)?;
        let unreadable = store.any(&failures)?;
        Lowered::unless(store, passes, unreadable)?.and(store, there.into())
    }
}
