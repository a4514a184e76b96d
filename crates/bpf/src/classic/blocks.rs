//! A program as a graph of single steps, in which equal tails are one.

use indexmap::IndexSet;
use limen_policy::diagram::{Diagram, Store};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::search::{self, Run, Search};
use super::{MAX_INSTRUCTIONS, Sample, Slice, Test, Verdict};

/// An index into [`Blocks`].
pub type Label = usize;
pub type Blocks = IndexSet<Block, FxBuildHasher>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Block {
    Load { word: u32, next: Label },
    And { mask: u32, next: Label },
    Branch { test: Test, yes: Label, no: Label },
    Return(u32),
}

/// How much more a sample counts if it does not end in a rare verdict.
const COMMON_VERDICT_WEIGHT: u64 = 64;

pub fn build(store: &Store, diagrams: &[Diagram], verdicts: &[Verdict], samples: &[Sample]) -> Option<(Blocks, Label)> {
    let mut builder = Builder {
        store,
        verdicts,
        blocks: Blocks::default(),
        depths: Vec::new(),
        cache: FxHashMap::default(),
        fallback: None,
    };
    for &diagram in diagrams.iter().rev() {
        builder.fallback = Some(builder.diagram(diagram, None, samples)?);
        builder.cache.clear();
    }
    Some((builder.blocks, builder.fallback?))
}

struct Builder<'a> {
    store: &'a Store,
    verdicts: &'a [Verdict],
    blocks: Blocks,
    /// The longest path from each block.
    depths: Vec<u32>,
    cache: FxHashMap<(Diagram, Option<Slice>), Label>,
    /// The block at which a false leaf continues.
    fallback: Option<Label>,
}

impl Builder<'_> {
    fn add(&mut self, block: Block) -> Option<Label> {
        let (label, is_new) = self.blocks.insert_full(block);
        if is_new {
            self.depths.push(match block {
                Block::Load { next, .. } | Block::And { next, .. } => 1 + self.depths[next],
                Block::Branch { yes, no, .. } => 1 + self.depths[yes].max(self.depths[no]),
                Block::Return(_) => 1,
            });
        }
        (label < 4 * MAX_INSTRUCTIONS).then_some(label)
    }

    /// Emits a diagram's blocks. `accumulator` is what the accumulator holds on entry.
    fn diagram(&mut self, diagram: Diagram, accumulator: Option<Slice>, samples: &[Sample]) -> Option<Label> {
        let Some(node) = self.store.node(diagram) else {
            return self.verdict(diagram).map_or(self.fallback, |verdict| self.add(Block::Return(verdict.value)));
        };
        let slice = Slice::of(node.variable);
        let accumulator =
            accumulator.filter(|accumulator| accumulator.word == slice.word && slice.mask & !accumulator.mask == 0);
        if let Some(&label) = self.cache.get(&(diagram, accumulator)) {
            return Some(label);
        }
        let edges = reachable(&node.edges, slice.mask);
        let label = stacker::maybe_grow(64 << 10, 1 << 20, || self.node(slice, &edges, accumulator, samples))?;
        self.cache.insert((diagram, accumulator), label);
        Some(label)
    }

    fn verdict(&self, diagram: Diagram) -> Option<Verdict> {
        self.verdicts.get(diagram.as_leaf()? as usize).copied()
    }

    fn node(
        &mut self,
        slice: Slice,
        edges: &[(u32, Diagram)],
        accumulator: Option<Slice>,
        samples: &[Sample],
    ) -> Option<Label> {
        let loaded = accumulator.unwrap_or(Slice { mask: u32::MAX, ..slice });
        let body = match *edges {
            [(_, only)] => return self.diagram(only, accumulator, samples),
            // Zero against all else needs no `and`, and leaves the other bits for the next test.
            [(_, zero), (from, other)] if slice.mask != u32::MAX && from == slice.mask & slice.mask.wrapping_neg() => {
                let (no, yes) = (self.diagram(zero, Some(loaded), &[])?, self.diagram(other, Some(loaded), &[])?);
                self.add(Block::Branch { test: Test::HasAnyOf(slice.mask), yes, no })?
            }
            _ => {
                let runs = self.runs(slice, edges, samples)?;
                let next = self.search(&search::plan(&runs))?;
                if loaded == slice { next } else { self.add(Block::And { mask: slice.mask, next })? }
            }
        };
        if accumulator.is_some() { Some(body) } else { self.add(Block::Load { word: slice.word, next: body }) }
    }

    fn runs(&mut self, slice: Slice, edges: &[(u32, Diagram)], samples: &[Sample]) -> Option<Vec<Run>> {
        let mut shares = vec![Vec::new(); edges.len()];
        for sample in samples {
            if let Some(word) = sample.words.get(slice.word as usize) {
                shares[edges.partition_point(|edge| edge.0 <= word & slice.mask) - 1].push(*sample);
            }
        }
        let mut runs = Vec::with_capacity(edges.len());
        for (index, (&(from, child), share)) in edges.iter().zip(&shares).enumerate() {
            let label = self.diagram(child, Some(slice), share)?;
            let scale =
                if self.verdict(child).is_some_and(|verdict| verdict.is_rare) { 1 } else { COMMON_VERDICT_WEIGHT };
            let weight = scale * share.iter().map(|sample| u64::from(sample.weight)).sum::<u64>().max(1);
            let next = from.checked_add(1).and_then(|after| least_under(slice.mask, after));
            let is_single = next == edges.get(index + 1).map(|edge| edge.0);
            runs.push(Run { from, is_single, label, weight, depth: self.depths[label] });
        }
        (runs.len() <= 4 * MAX_INSTRUCTIONS).then_some(runs)
    }

    fn search(&mut self, search: &Search) -> Option<Label> {
        match search {
            Search::Leaf(label) => Some(*label),
            Search::Branch(test, answers) => {
                let (yes, no) = (self.search(&answers[0])?, self.search(&answers[1])?);
                self.add(Block::Branch { test: *test, yes, no })
            }
        }
    }
}

/// Returns the edges that some value under the mask takes, each from its least such value, and merged.
fn reachable(edges: &[(u128, Diagram)], mask: u32) -> Vec<(u32, Diagram)> {
    let starts = edges.iter().enumerate().filter_map(|(index, &(from, child))| {
        let least = least_under(mask, u32::try_from(from).ok()?)?;
        edges.get(index + 1).is_none_or(|next| u128::from(least) < next.0).then_some((least, child))
    });
    let mut edges: Vec<_> = starts.collect();
    edges.dedup_by_key(|edge| edge.1);
    edges
}

/// Returns the least number from `from` on that has no bit outside the mask.
fn least_under(mask: u32, from: u32) -> Option<u32> {
    let Some(highest) = (from & !mask).checked_ilog2() else { return Some(from) };
    // The carry runs through the bits that cannot be set, to the first one above that can.
    Some((from | !mask | u32::MAX >> (31 - highest)).checked_add(1)? & mask)
}
