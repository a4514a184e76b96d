//! A list of conditions under a tree of their unions, so that a question about thousands of rules
//! takes a few steps rather than one for each.

use std::ops::Range;

use crate::diagram::{Bounded, Diagram, Store, Variable};

/// The edges that a union may visit for each condition in it. Past that its halves stay apart.
const WORK_PER_CONDITION: usize = 512;

pub struct Unions {
    span: Range<usize>,
    union: Option<Diagram>,
    halves: Option<Box<[Unions; 2]>>,
}

impl Unions {
    pub fn new(store: &mut Store, conditions: &[Diagram]) -> Self {
        Self::build(store, conditions, 0..conditions.len())
    }

    fn build(store: &mut Store, conditions: &[Diagram], span: Range<usize>) -> Self {
        if span.len() < 2 {
            let union = conditions.get(span.start).copied().or(Some(Diagram::FALSE));
            return Self { span, union, halves: None };
        }
        let middle = span.start + span.len() / 2;
        let halves = [span.start..middle, middle..span.end].map(|half| Self::build(store, conditions, half));
        store.allow(WORK_PER_CONDITION * span.len());
        let union = halves[0].union.zip(halves[1].union).and_then(|(left, right)| store.or(left, right).ok());
        Self { span, union, halves: Some(Box::new(halves)) }
    }

    /// Gives each part of `region` to the first condition before `end` that holds there, and returns the rest. `visit`
    /// sees those parts, except in the runs of conditions that `can_skip` accepts.
    pub fn divide(
        &self,
        store: &mut Store,
        region: Diagram,
        end: usize,
        can_skip: &impl Fn(Range<usize>) -> bool,
        visit: &mut impl FnMut(&mut Store, usize, Diagram) -> Bounded<()>,
    ) -> Bounded<Diagram> {
        if region == Diagram::FALSE || self.span.start >= end {
            return Ok(region);
        }
        if let Some(union) = self.union {
            if self.span.end <= end && can_skip(self.span.clone()) {
                return store.without(region, union);
            }
            if !store.overlap(region, union)? {
                return Ok(region);
            }
            // Only its own part goes down, or a large region would be copied for each condition.
            if self.span.end <= end {
                let part = store.and(region, union)?;
                if self.halves.is_none() {
                    visit(store, self.span.start, part)?;
                }
                let mut rest = part;
                for half in self.halves() {
                    rest = half.divide(store, rest, end, can_skip, visit)?;
                }
                return store.without(region, union);
            }
        }
        self.halves().try_fold(region, |rest, half| half.divide(store, rest, end, can_skip, visit))
    }

    fn halves(&self) -> impl Iterator<Item = &Self> {
        self.halves.iter().flat_map(|halves| halves.iter())
    }

    /// Returns the first answer that `ask` gives for a condition before `end` that overlaps the region, and is not in a
    /// run that `can_skip` accepts.
    pub fn find<T>(
        &self,
        store: &mut Store,
        region: Diagram,
        end: usize,
        can_skip: &impl Fn(Range<usize>) -> bool,
        ask: &mut impl FnMut(&mut Store, usize) -> Bounded<Option<T>>,
    ) -> Bounded<Option<T>> {
        if self.span.start >= end
            || can_skip(self.span.clone())
            || !self.union.map_or(Ok(true), |union| store.overlap(region, union))?
        {
            return Ok(None);
        }
        let Some(halves) = &self.halves else { return ask(store, self.span.start) };
        halves.iter().find_map(|half| half.find(store, region, end, can_skip, ask).transpose()).transpose()
    }

    /// Whether any condition holds somewhere in the region.
    pub fn overlaps(&self, store: &mut Store, region: Diagram) -> Bounded<bool> {
        match self.union {
            Some(union) => store.overlap(region, union),
            None => self.halves().try_fold(false, |found, half| Ok(found || half.overlaps(store, region)?)),
        }
    }

    /// Whether the conditions were simple enough to have one union.
    pub fn is_whole(&self) -> bool {
        self.union.is_some()
    }

    /// Returns the first condition before `end` that holds at one point.
    pub fn first_at(&self, store: &Store, point: &impl Fn(Variable) -> u128, end: usize) -> Option<usize> {
        if self.span.start >= end || self.union.is_some_and(|union| !store.holds(union, point)) {
            return None;
        }
        let Some(halves) = &self.halves else { return Some(self.span.start) };
        halves.iter().find_map(|half| half.first_at(store, point, end))
    }

    /// Returns `region` less the conditions before `end`.
    pub fn subtract(&self, store: &mut Store, region: Diagram, end: usize) -> Bounded<Diagram> {
        self.divide(store, region, end, &|_| true, &mut |_, _, _| Ok(()))
    }
}

/// Returns for each item, where its run of equal items ends.
pub fn run_ends<T: PartialEq>(items: &[T]) -> Vec<usize> {
    let mut ends = Vec::with_capacity(items.len());
    for run in items.chunk_by(|a, b| a == b) {
        let end = ends.len() + run.len();
        ends.resize(end, end);
    }
    ends
}
