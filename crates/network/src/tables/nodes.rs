//! Lays diagrams out as cells. A node has eight ways out, so a wide branch becomes a small tree.
//!
//! Every reference is to an earlier cell, which is why a walk ends.

use limen_policy::diagram::{Diagram, Store};
use rustc_hash::FxHashMap;

use super::encode::Bits;
use crate::layout::{Cell, Node, REF_LEAF, REF_NAMES, REF_WORD_SHIFT, WORD_KIND, WORD_NAME};
use crate::packet::{TCP, UDP};

const WAYS: usize = 8;

/// Where a walk goes next, and the most nodes that it can visit from there.
#[derive(Clone, Copy)]
pub struct Placed {
    pub reference: u32,
    pub depth: usize,
    /// Whether it can lead to a leaf that much traffic reaches.
    is_busy: bool,
}

#[derive(Clone, Copy)]
struct Way {
    /// The least value of `word & mask` that goes this way.
    from: u32,
    to: Placed,
    /// How often it is likely to be taken.
    weight: usize,
}

#[derive(Default)]
pub struct Nodes {
    pub cells: Vec<Cell>,
    placed: FxHashMap<Diagram, Placed>,
}

impl Nodes {
    pub fn place(&mut self, store: &Store, diagram: Diagram, is_busy: &impl Fn(u32) -> bool) -> Placed {
        let Some(node) = store.node(diagram) else {
            let leaf = diagram.as_leaf().unwrap_or(u32::MAX);
            return Placed { reference: REF_LEAF | leaf, depth: 0, is_busy: is_busy(leaf) };
        };
        if let Some(&placed) = self.placed.get(&diagram) {
            return placed;
        }
        let bits = Bits::from(node.variable);
        let way = |&(from, to): &(u128, Diagram)| {
            let is_common = bits.word == WORD_KIND && matches!(from as u32 & 0xff, TCP | UDP);
            let to = self.place(store, to, is_busy);
            Way {
                from: (from << bits.shift) as u32,
                to,
                weight: 1 + 16 * usize::from(to.is_busy) + 64 * usize::from(is_common),
            }
        };
        let mut ways: Vec<Way> = node.edges.iter().map(way).collect();
        while ways.len() > WAYS * WAYS {
            ways = ways.chunks(WAYS).map(|run| self.join(bits, run)).collect();
        }
        // The ways least likely to be taken go down a level first.
        while ways.len() > WAYS {
            let length = WAYS.min(ways.len() - WAYS + 1);
            let weight = |&start: &usize| ways[start..start + length].iter().map(|way| way.weight).sum::<usize>();
            let start = (0..=ways.len() - length).min_by_key(weight).unwrap_or(0);
            let joined = self.join(bits, &ways[start..start + length]);
            ways.splice(start..start + length, [joined]);
        }
        let mut placed = self.join(bits, &ways).to;
        placed.reference |= if bits.word == WORD_NAME { REF_NAMES } else { 0 };
        self.placed.insert(diagram, placed);
        placed
    }

    fn join(&mut self, bits: Bits, ways: &[Way]) -> Way {
        if let [only] = ways {
            return *only;
        }
        let node = Node {
            mask: bits.mask,
            bounds: std::array::from_fn(|at| ways.get(at + 1).map_or(u32::MAX, |way| way.from - 1)),
            next: std::array::from_fn(|at| ways[at.min(ways.len() - 1)].to.reference),
        };
        let reference = (bits.word as u32) << REF_WORD_SHIFT | self.cells.len() as u32;
        self.cells.push(bytemuck::cast(node));
        let depth = 1 + ways.iter().map(|way| way.to.depth).max().unwrap_or(0);
        Way {
            from: ways[0].from,
            to: Placed { reference, depth, is_busy: ways.iter().any(|way| way.to.is_busy) },
            weight: ways.iter().map(|way| way.weight).sum(),
        }
    }
}
