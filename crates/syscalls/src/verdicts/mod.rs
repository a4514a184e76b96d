//! What a policy or a compiled filter answers to each call, in a form that can be compared and put into words.
//!
//! A diagram here tests the ABI, then the number, and then single bits of the arguments. So equal verdicts have equal
//! diagrams, however they were written. Nothing here is trusted: what is enforced goes past the proved checker.

mod pieces;
mod program;
mod words;

use std::collections::BTreeSet;

use indexmap::IndexSet;
use limen_policy::diagram::{Bounded, Diagram, Segment, Store, TooLarge, Variable};
use limen_policy::{Expr, FieldId, Policy, Ranges, Relation, Set, Term, Test, ones};
pub use pieces::Cube;

use crate::actions::verdict;
use crate::language::default_of;
use crate::resolve::parts;
use crate::seccomp_data::{self, ARCH, NUMBER};
use crate::{Abi, Call, tables};

/// The edges that one question may visit.
const MAX_WORK: usize = 20_000_000;
/// The most ranges of numbers that a test under a mask may come to.
const MAX_MASKED_RANGES: u128 = 1 << 12;

fn variable(field: FieldId, bit: u32) -> Variable {
    64 * u64::from(field.0) + u64::from(63 - bit)
}

/// The variable that is all of `arch` or of `nr`.
fn whole(field: FieldId) -> Variable {
    variable(field, 0)
}

fn field_and_bit(variable: Variable) -> (FieldId, u32) {
    (FieldId((variable / 64) as u16), 63 - (variable % 64) as u32)
}

#[derive(Default)]
pub struct Verdicts {
    pub store: Store,
    /// The return value that each leaf stands for.
    values: IndexSet<u32>,
}

impl Verdicts {
    pub fn of_policy(&mut self, resolved: &Policy) -> Bounded<Diagram> {
        self.store.allow(MAX_WORK);
        self.first_match(resolved, None)
    }

    /// Returns the verdicts on one call's arguments, and spends nothing on other calls.
    pub fn of_call(&mut self, resolved: &Policy, call: &Call) -> Bounded<Diagram> {
        self.store.allow(MAX_WORK / 20);
        self.first_match(resolved, Some(call))
    }

    fn first_match(&mut self, resolved: &Policy, known: Option<&Call>) -> Bounded<Diagram> {
        let (mut matches, mut leaves) = (Vec::new(), Vec::new());
        let always = Expr::Const(true);
        let rules = resolved.rules.iter().map(|rule| (&rule.condition, rule.outcome.action));
        for (condition, action) in rules.chain([(&always, default_of(resolved))]) {
            let holds = self.condition(condition, known)?;
            if holds != Diagram::FALSE {
                matches.push(self.store.and(holds, Diagram::leaf(leaves.len() as u32))?);
                leaves.push(self.leaf(verdict(action)));
            }
            if holds == Diagram::TRUE {
                break;
            }
        }
        let first = self.store.any(&matches)?;
        Ok(self.store.relabel(first, &|leaf| leaves[leaf.as_leaf().unwrap_or_default() as usize]))
    }

    fn leaf(&mut self, value: u32) -> Diagram {
        Diagram::leaf(self.values.insert_full(value).0 as u32)
    }

    /// Returns where a resolved condition holds: for any call, or for the arguments of a known one.
    pub fn condition(&mut self, resolved: &Expr, known: Option<&Call>) -> Bounded<Diagram> {
        match resolved {
            Expr::Const(value) => Ok((*value).into()),
            Expr::Field(_) => Ok(Diagram::TRUE),
            Expr::Not(inner) => self.condition(inner, known).and_then(|inner| self.store.not(inner)),
            Expr::And(parts) | Expr::Or(parts) => {
                let is_and = matches!(resolved, Expr::And(_));
                let mut lowered = Vec::new();
                for part in parts {
                    match self.condition(part, known)? {
                        settled if settled == (!is_and).into() => return Ok(settled),
                        neutral if neutral == is_and.into() => {}
                        open => lowered.push(open),
                    }
                }
                if is_and { self.store.all(&lowered) } else { self.store.any(&lowered) }
            }
            Expr::Test(test) => match known.and_then(|call| settled(test, call)) {
                Some(holds) => Ok(holds.into()),
                None => {
                    let (field, mask, ranges) = parts(test);
                    self.test(field, mask, &ranges)
                }
            },
        }
    }

    /// Returns where `field & mask` is in the ranges.
    fn test(&mut self, field: FieldId, mask: u64, ranges: &Ranges) -> Bounded<Diagram> {
        if field == ARCH || field == NUMBER {
            let segment = Segment { variable: Some(whole(field)), bits: 32 };
            return Ok(self.store.test(&[segment], &unmasked(mask as u32, ranges)?));
        }
        let segment = |bit| Segment { variable: (mask >> bit & 1 == 1).then(|| variable(field, bit)), bits: 1 };
        let segments: Vec<_> = (0..u64::BITS - mask.leading_zeros()).rev().map(segment).collect();
        Ok(self.store.test(&segments, &ranges.window(0, ones(segments.len() as u32))))
    }

    /// Returns the runs of `arch` or of `nr` that go the same way.
    pub fn runs(&self, diagram: Diagram, field: FieldId) -> Vec<(Ranges, Diagram)> {
        let Some(node) = self.store.node(diagram).filter(|node| node.variable == whole(field)) else {
            return vec![(Ranges::between(0, ones(32)), diagram)];
        };
        let ends = node.edges.iter().skip(1).map(|edge| edge.0 - 1).chain([ones(32)]);
        node.edges.iter().zip(ends).map(|(&(start, child), end)| (Ranges::between(start, end), child)).collect()
    }

    /// Returns what is left of a diagram once `arch` or `nr` is known.
    pub fn given(&self, diagram: Diagram, field: FieldId, value: u32) -> Diagram {
        match self.store.node(diagram).filter(|node| node.variable == whole(field)) {
            Some(node) => node.edges[node.edges.partition_point(|edge| edge.0 <= value.into()) - 1].1,
            None => diagram,
        }
    }

    /// Returns the verdicts on one call's arguments.
    pub fn at(&self, root: Diagram, call: &Call) -> Diagram {
        self.given(self.given(root, ARCH, call.arch), NUMBER, call.number)
    }

    /// Returns the numbers of an ABI, by their verdicts on the arguments.
    pub fn numbers(&self, root: Diagram, abi: Abi) -> indexmap::IndexMap<Diagram, Ranges> {
        let others = abi.numbers().complement(ones(32));
        let mut numbers = indexmap::IndexMap::<_, Vec<_>>::new();
        for (run, child) in self.runs(self.given(root, ARCH, abi.audit()), NUMBER) {
            let own = run.without(&others);
            if !own.as_slice().is_empty() {
                numbers.entry(child).or_default().extend_from_slice(own.as_slice());
            }
        }
        numbers.into_iter().map(|(child, runs)| (child, runs.into_iter().collect())).collect()
    }

    /// Returns the verdict, if there is only one.
    pub fn constant(&self, diagram: Diagram) -> Option<u32> {
        diagram.as_leaf().map(|leaf| self.values[leaf as usize])
    }

    /// Returns where the verdict is one of those that are wanted.
    pub fn matching(&mut self, diagram: Diagram, is_wanted: impl Fn(u32) -> bool) -> Diagram {
        let values = &self.values;
        self.store.relabel(diagram, &|leaf| is_wanted(values[leaf.as_leaf().unwrap_or_default() as usize]).into())
    }

    /// Returns each verdict, with where it is given.
    pub fn cases(&mut self, diagram: Diagram) -> Vec<(u32, Diagram)> {
        let mut values: BTreeSet<_> = self.constant(diagram).into_iter().collect();
        self.store.each_node(diagram, |node| values.extend(node.edges.iter().filter_map(|edge| self.constant(edge.1))));
        self.store.allow(MAX_WORK);
        values.into_iter().rev().map(|value| (value, self.matching(diagram, |own| own == value))).collect()
    }

    /// Returns the call with arguments that meet a condition on them, as small as they can be.
    pub fn example(&self, condition: Diagram, call: &Call) -> Option<Call> {
        let mut words = call.words();
        for (variable, value) in self.store.witness(condition, |_| 0)? {
            let (field, bit) = field_and_bit(variable);
            words[(seccomp_data::word(field) + bit / 32) as usize] |= (value as u32) << (bit % 32);
        }
        Some(Call::from_words(&words))
    }
}

/// Returns every call of an ABI, with its name.
pub fn named_calls(abi: Abi) -> impl Iterator<Item = (&'static str, Call)> {
    let call = move |number| Call { number, arch: abi.audit(), ..Call::default() };
    tables::calls().filter_map(move |named| Some((named.name, call(named.on(abi)?.number))))
}

/// Returns the numbers of an ABI that have a name.
pub fn named_numbers(abi: Abi) -> Ranges {
    named_calls(abi).map(|(_, call)| u128::from(call.number)).collect()
}

/// Answers a test of `arch` or of `nr`.
fn settled(test: &Test, call: &Call) -> Option<bool> {
    let value = |field| match field {
        ARCH => Some(u64::from(call.arch)),
        NUMBER => Some(u64::from(call.number)),
        _ => None,
    };
    // Most tests have this form, and bringing each to the normal one would take most of the time.
    if let (Term::Field(field), Relation::In(set)) = (&test.term, &test.relation)
        && let Set::Numbers(ranges) = &**set
    {
        return Some(ranges.contains(value(*field)?.into()));
    }
    let (field, mask, ranges) = parts(test);
    Some(ranges.contains((value(field)? & mask).into()))
}

/// Returns the numbers that are in the ranges once they are masked.
fn unmasked(mask: u32, ranges: &Ranges) -> Bounded<Ranges> {
    if mask == u32::MAX {
        return Ok(ranges.window(0, ones(32)));
    }
    // The numbers fall into blocks, within which the mask either keeps every bit that varies or clears them all.
    let (kept, cleared) = (mask.trailing_ones(), mask.trailing_zeros());
    let block = 1_u128 << kept.max(cleared);
    if (1 << 32) / block > MAX_MASKED_RANGES {
        return Err(TooLarge);
    }
    let mut found = Vec::new();
    for start in (0..(1 << 32) / block).map(|index| index * block) {
        let masked = start & u128::from(mask);
        if kept > 0 {
            let inside = ranges.window(masked, masked + block - 1);
            found.extend(inside.as_slice().iter().map(|(low, high)| (start + low, start + high)));
        } else if ranges.contains(masked) {
            found.push((start, start + block - 1));
        }
    }
    Ok(found.into_iter().collect())
}
