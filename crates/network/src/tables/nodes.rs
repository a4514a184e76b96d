//! Lays diagrams out as cells. A node has eight outgoing edges, so a wide branch becomes a small tree.
//!
//! Every reference is to an earlier cell, which is why a walk ends.

use limen_policy::diagram::{Diagram, Store};
use rustc_hash::FxHashMap;

use super::encode::Bits;
use super::order::bits_of;
use crate::layout::{Cell, Node, REF_LEAF, REF_NAMES, REF_WORD_SHIFT, WORD_KIND, WORD_NAME};
use crate::packet::{TCP, UDP};

const FAN_OUT: usize = 8;

/// Where a walk goes next, and the most nodes that it can visit from there.
#[derive(Clone, Copy)]
pub struct Placed {
    pub reference: u32,
    pub depth: usize,
    /// Whether the walk can end at a leaf that much traffic reaches.
    is_hot: bool,
}

#[derive(Clone, Copy)]
struct Edge {
    /// The least value of `word & mask` that takes this edge.
    from: u32,
    to: Placed,
    /// The estimated frequency with which the edge is taken.
    weight: usize,
}

#[derive(Default)]
pub struct Nodes {
    pub cells: Vec<Cell>,
    placed: FxHashMap<Diagram, Placed>,
}

impl Nodes {
    /// Prepares for the diagrams of another store.
    pub fn forget_diagrams(&mut self) {
        self.placed = FxHashMap::default();
    }

    pub fn place(&mut self, store: &Store, diagram: Diagram, is_hot: &impl Fn(u32) -> bool) -> Placed {
        let Some(node) = store.node(diagram) else {
            let leaf = diagram.as_leaf().unwrap_or(u32::MAX);
            return Placed { reference: REF_LEAF | leaf, depth: 0, is_hot: is_hot(leaf) };
        };
        if let Some(&placed) = self.placed.get(&diagram) {
            return placed;
        }
        let bits = bits_of(node.variable);
        let edge = |nodes: &mut Self, &(from, to): &(u128, Diagram)| {
            let is_common = bits.word == WORD_KIND && matches!(from as u32 & 0xff, TCP | UDP);
            let to = nodes.place(store, to, is_hot);
            Edge {
                from: (from << bits.shift) as u32,
                to,
                weight: 1 + 16 * usize::from(to.is_hot) + 64 * usize::from(is_common),
            }
        };
        // A wide branch gets its lowest level as it goes, which spares a copy of all its edges.
        let length = if node.edges.len() > FAN_OUT * FAN_OUT { FAN_OUT } else { 1 };
        let (mut edges, mut run) = (Vec::with_capacity(node.edges.len().div_ceil(length)), Vec::new());
        for chunk in node.edges.chunks(length) {
            run.clear();
            run.extend(chunk.iter().map(|each| edge(self, each)));
            edges.push(self.join(bits, &run));
        }
        while edges.len() > FAN_OUT * FAN_OUT {
            edges = edges.chunks(FAN_OUT).map(|run| self.join(bits, run)).collect();
        }
        // The edges least likely to be taken go down a level first.
        while edges.len() > FAN_OUT {
            let length = FAN_OUT.min(edges.len() - FAN_OUT + 1);
            let weight = |&start: &usize| edges[start..start + length].iter().map(|edge| edge.weight).sum::<usize>();
            let start = (0..=edges.len() - length).min_by_key(weight).unwrap_or(0);
            let joined = self.join(bits, &edges[start..start + length]);
            edges.splice(start..start + length, [joined]);
        }
        let mut placed = self.join(bits, &edges).to;
        placed.reference |= if bits.word == WORD_NAME { REF_NAMES } else { 0 };
        self.placed.insert(diagram, placed);
        placed
    }

    fn join(&mut self, bits: Bits, edges: &[Edge]) -> Edge {
        if let [only] = edges {
            return *only;
        }
        let node = Node {
            mask: bits.mask,
            bounds: std::array::from_fn(|at| edges.get(at + 1).map_or(u32::MAX, |edge| edge.from - 1)),
            next: std::array::from_fn(|at| edges[at.min(edges.len() - 1)].to.reference),
        };
        let reference = (bits.word as u32) << REF_WORD_SHIFT | self.cells.len() as u32;
        self.cells.push(bytemuck::cast(node));
        let depth = 1 + edges.iter().map(|edge| edge.to.depth).max().unwrap_or(0);
        Edge {
            from: edges[0].from,
            to: Placed { reference, depth, is_hot: edges.iter().any(|edge| edge.to.is_hot) },
            weight: edges.iter().map(|edge| edge.weight).sum(),
        }
    }
}
