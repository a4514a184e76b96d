//! Reduced, ordered decision diagrams whose nodes branch on ranges of a variable.
//!
//! Leaves are numbers, and there are two ways to combine diagrams: the smaller leaf, and the
//! larger. True is the least leaf and false the greatest, so those are `or` and `and`. With rule
//! numbers as leaves, the smaller leaf is also the first match.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::{Ranges, ones};

/// The edges from which a node counts as wide.
const WIDE_NODE: usize = 4_096;

/// A variable's number. Smaller variables are tested first.
pub type Variable = u64;

/// A function from variables to a leaf. Within one [`Store`], equal functions have equal handles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Diagram(u32);

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Node {
    pub variable: Variable,
    /// Each edge is taken from its value up to the next edge's. The first starts at 0.
    pub edges: Box<[(u128, Diagram)]>,
}

/// Some bits of a number: a variable of this width, or as many zeroes.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub variable: Option<Variable>,
    pub bits: u32,
}

/// The work allowed by [`Store::allow`] ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge;

pub type Bounded<T> = Result<T, TooLarge>;

impl Diagram {
    const LEAF: u32 = 1 << 31;
    pub const TRUE: Self = Self(Self::LEAF);
    pub const FALSE: Self = Self(u32::MAX);

    pub fn leaf(number: u32) -> Self {
        Self(Self::LEAF | number)
    }

    pub fn as_leaf(self) -> Option<u32> {
        self.0.checked_sub(Self::LEAF)
    }
}

impl Node {
    fn child(&self, value: u128) -> Diagram {
        self.edges[self.edges.partition_point(|edge| edge.0 <= value) - 1].1
    }
}

impl From<bool> for Diagram {
    fn from(value: bool) -> Self {
        if value { Self::TRUE } else { Self::FALSE }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Operation {
    Min,
    Max,
    /// The result is true where the first operand is true and the second is not.
    Without,
    /// The result is a leaf, which says whether both operands are true anywhere.
    Overlap,
}

/// The nodes of any number of diagrams, shared.
#[derive(Default)]
pub struct Store {
    nodes: IndexSet<Node, FxBuildHasher>,
    /// The edges of all those nodes.
    edges: usize,
    fuel: usize,
    /// The results that the running operation has worked out.
    memo: FxHashMap<(Diagram, Diagram), Diagram>,
    /// The edges of the running operation's unfinished nodes.
    unfinished: Vec<(u128, Diagram)>,
}

impl Store {
    /// Lets the operations that follow visit this many edges between them.
    pub fn allow(&mut self, edges: usize) {
        self.fuel = edges;
    }

    /// Lets `work` visit at most `most` edges, and takes those that it does visit from `budget`.
    pub fn spending<T>(&mut self, budget: &mut usize, most: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let allowed = most.min(*budget);
        self.allow(allowed);
        let result = work(self);
        *budget -= allowed.saturating_sub(self.fuel);
        result
    }

    /// Runs `work`, and forgets the nodes that it made if it fails.
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Bounded<T>) -> Bounded<T> {
        let before = (self.nodes.len(), self.edges);
        work(self).inspect_err(|_| self.go_back(before))
    }

    /// Runs `work` and then forgets the nodes that it made, so it must return no diagram.
    pub fn temporarily<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = (self.nodes.len(), self.edges);
        let result = work(self);
        self.go_back(before);
        result
    }

    fn go_back(&mut self, (nodes, edges): (usize, usize)) {
        self.nodes.truncate(nodes);
        self.edges = edges;
    }

    /// Returns how many edges there are, in use or not.
    pub fn edges(&self) -> usize {
        self.edges
    }

    pub fn node(&self, diagram: Diagram) -> Option<&Node> {
        self.nodes.get_index(diagram.0 as usize)
    }

    /// Makes a node from edges in ascending order, whose children test only later variables.
    pub fn branch(&mut self, variable: Variable, mut edges: Vec<(u128, Diagram)>) -> Diagram {
        edges.dedup_by_key(|edge| edge.1);
        match edges[..] {
            [(_, only)] => only,
            _ => {
                let count = edges.len();
                let (index, is_new) = self.nodes.insert_full(Node { variable, edges: edges.into() });
                self.edges += if is_new { count } else { 0 };
                Diagram(index as u32)
            }
        }
    }

    /// Returns a diagram that is true where the number that these segments spell, highest first, is in `set`.
    pub fn test(&mut self, segments: &[Segment], set: &Ranges) -> Diagram {
        let Some((first, rest)) = segments.split_first() else { return set.contains(0).into() };
        let below: u32 = rest.iter().map(|segment| segment.bits).sum();
        let max = ones(first.bits + below);
        match set.as_slice() {
            [] => return Diagram::FALSE,
            [(0, high), ..] if *high >= max => return Diagram::TRUE,
            _ => {}
        }
        let Some(variable) = first.variable else {
            return self.test(rest, &set.window(0, ones(below)));
        };
        if rest.is_empty() {
            return self.branch(variable, last_edges(set, max));
        }
        // Between two neighbouring cuts, every value of this segment leaves the same question.
        let ends = set.as_slice().iter().flat_map(|&(low, high)| [low >> below, high >> below]);
        let mut cuts = vec![0];
        for cut in ends.flat_map(|end| [end, end.saturating_add(1)]) {
            if cut <= ones(first.bits) && Some(&cut) > cuts.last() {
                cuts.push(cut);
            }
        }
        let child = |cut: u128| (cut, self.test(rest, &set.window(cut << below, cut << below | ones(below))));
        let edges = cuts.into_iter().map(child).collect();
        self.branch(variable, edges)
    }

    /// Returns the smaller leaf: `or`, and also the first match.
    pub fn or(&mut self, a: Diagram, b: Diagram) -> Bounded<Diagram> {
        self.operate(Operation::Min, a, b)
    }

    /// Returns the larger leaf: `and`, and also a leaf limited to where a condition holds.
    pub fn and(&mut self, a: Diagram, b: Diagram) -> Bounded<Diagram> {
        self.operate(Operation::Max, a, b)
    }

    /// Returns `a and not b`, for conditions.
    pub fn without(&mut self, a: Diagram, b: Diagram) -> Bounded<Diagram> {
        self.operate(Operation::Without, a, b)
    }

    /// Whether two conditions are ever true together. It stops at the first place where they are.
    pub fn overlap(&mut self, a: Diagram, b: Diagram) -> Bounded<bool> {
        Ok(self.operate(Operation::Overlap, a, b)? != Diagram::FALSE)
    }

    pub fn not(&mut self, a: Diagram) -> Bounded<Diagram> {
        self.without(Diagram::TRUE, a)
    }

    pub fn any(&mut self, parts: &[Diagram]) -> Bounded<Diagram> {
        self.balanced(parts, Diagram::FALSE, Self::or)
    }

    pub fn all(&mut self, parts: &[Diagram]) -> Bounded<Diagram> {
        self.balanced(parts, Diagram::TRUE, Self::and)
    }

    /// Joins many diagrams. Joining halves costs n log n, where adding one part at a time would cost n².
    fn balanced(
        &mut self,
        parts: &[Diagram],
        neutral: Diagram,
        join: fn(&mut Self, Diagram, Diagram) -> Bounded<Diagram>,
    ) -> Bounded<Diagram> {
        if parts.len() < 2 {
            return Ok(parts.first().copied().unwrap_or(neutral));
        }
        let (left, right) = parts.split_at(parts.len() / 2);
        let (left, right) = (self.balanced(left, neutral, join)?, self.balanced(right, neutral, join)?);
        join(self, left, right)
    }

    /// Returns the same diagram with other leaves, reduced again.
    pub fn relabel(&mut self, diagram: Diagram, label: &impl Fn(Diagram) -> Diagram) -> Diagram {
        let result = self.relabel_node(diagram, label);
        self.memo = FxHashMap::default();
        result
    }

    fn relabel_node(&mut self, diagram: Diagram, label: &impl Fn(Diagram) -> Diagram) -> Diagram {
        let Some(node) = self.node(diagram) else { return label(diagram) };
        if let Some(&cached) = self.memo.get(&(diagram, diagram)) {
            return cached;
        }
        let variable = node.variable;
        let mut edges = node.edges.to_vec();
        for edge in &mut edges {
            edge.1 = stacker::maybe_grow(32 << 10, 1 << 20, || self.relabel_node(edge.1, label));
        }
        let result = self.branch(variable, edges);
        self.memo.insert((diagram, diagram), result);
        result
    }

    /// Returns the same function of renamed variables, which may come in another order.
    pub fn reorder(&mut self, diagram: Diagram, rename: &impl Fn(Variable) -> Variable) -> Bounded<Diagram> {
        self.reorder_node(diagram, rename, &mut FxHashMap::default())
    }

    fn reorder_node(
        &mut self,
        diagram: Diagram,
        rename: &impl Fn(Variable) -> Variable,
        done: &mut FxHashMap<Diagram, Diagram>,
    ) -> Bounded<Diagram> {
        let Some(node) = self.node(diagram) else { return Ok(diagram) };
        if let Some(&result) = done.get(&diagram) {
            return Ok(result);
        }
        let (variable, mut edges) = (rename(node.variable), node.edges.to_vec());
        self.fuel = self.fuel.saturating_sub(edges.len());
        for edge in &mut edges {
            edge.1 = stacker::maybe_grow(32 << 10, 1 << 20, || self.reorder_node(edge.1, rename, done))?;
        }
        let is_ordered = edges.iter().all(|edge| self.node(edge.1).is_none_or(|child| child.variable > variable));
        let result = if is_ordered { self.branch(variable, edges) } else { self.select(variable, &edges)? };
        done.insert(diagram, result);
        Ok(result)
    }

    /// Like [`Self::branch`], for children that may test earlier variables.
    fn select(&mut self, variable: Variable, edges: &[(u128, Diagram)]) -> Bounded<Diagram> {
        let mut ranges = BTreeMap::<Diagram, Vec<_>>::new();
        for (index, &(from, child)) in edges.iter().enumerate() {
            ranges.entry(child).or_default().push((from, edges.get(index + 1).map_or(u128::MAX, |next| next.0 - 1)));
        }
        let mut parts = Vec::new();
        for (child, ranges) in ranges {
            let taken = self.branch(variable, last_edges(&ranges.into_iter().collect(), u128::MAX));
            parts.push(self.and(taken, child)?);
        }
        self.any(&parts)
    }

    fn operate(&mut self, operation: Operation, a: Diagram, b: Diagram) -> Bounded<Diagram> {
        let result = self.apply(operation, a, b);
        self.unfinished.clear();
        // Clearing takes as long as the table is large, so a large one is not kept.
        if self.memo.len() > 100 {
            self.memo = FxHashMap::default()
        } else {
            self.memo.clear()
        }
        result
    }

    fn apply(&mut self, operation: Operation, a: Diagram, b: Diagram) -> Bounded<Diagram> {
        match operation.shortcut(a, b).or_else(|| self.memo.get(&(a, b)).copied()) {
            Some(result) => Ok(result),
            // A path may test thousands of variables, one for each item that a list could hold.
            None => stacker::maybe_grow(32 << 10, 1 << 20, || self.expand(operation, a, b)),
        }
    }

    fn expand(&mut self, operation: Operation, a: Diagram, b: Diagram) -> Bounded<Diagram> {
        let variable = [a, b].into_iter().filter_map(|side| Some(self.node(side)?.variable)).min().unwrap_or(0);
        let first = self.unfinished.len();
        let mut from = Some(0);
        let (mut left_at, mut right_at) = (0, 0);
        while let Some(value) = from {
            self.fuel = self.fuel.checked_sub(1).ok_or(TooLarge)?;
            let (left, left_end) = self.advance(a, variable, value, &mut left_at);
            let (right, right_end) = self.advance(b, variable, value, &mut right_at);
            let child = self.apply(operation, left, right)?;
            if operation == Operation::Overlap && child != Diagram::FALSE {
                return Ok(child);
            }
            if self.unfinished[first..].last().is_none_or(|edge| edge.1 != child) {
                self.unfinished.push((value, child));
            }
            from = match operation.settled_by() {
                (leaf, _) if left == leaf => left_end,
                (_, leaf) if right == leaf => right_end,
                _ => left_end.into_iter().chain(right_end).min(),
            };
        }
        let edges = self.finished(first);
        let result = self.branch(variable, edges);
        self.memo.insert((a, b), result);
        Ok(result)
    }

    /// Takes the unfinished edges from `first` on. A great many take their room with them, rather than being copied.
    fn finished(&mut self, first: usize) -> Vec<(u128, Diagram)> {
        if self.unfinished.len() - first < WIDE_NODE.max(first) {
            return self.unfinished.drain(first..).collect();
        }
        let earlier = self.unfinished.drain(..first).collect();
        std::mem::replace(&mut self.unfinished, earlier)
    }

    /// Returns where a value of this variable leads, and the value at which that next changes. `at` is the edge that a
    /// smaller value took, and is moved on.
    fn advance(&self, diagram: Diagram, variable: Variable, value: u128, at: &mut usize) -> (Diagram, Option<u128>) {
        let Some(Node { edges, .. }) = self.node(diagram).filter(|node| node.variable == variable) else {
            return (diagram, None);
        };
        // Usually it is the same edge or the next.
        let near = (*at..*at + 2).find(|&index| edges.get(index + 1).is_none_or(|next| value < next.0));
        *at = near.unwrap_or_else(|| edges.partition_point(|edge| edge.0 <= value) - 1);
        (edges[*at].1, edges.get(*at + 1).map(|edge| edge.0))
    }

    /// Whether a condition is true for these values.
    pub fn holds(&self, mut at: Diagram, value: &impl Fn(Variable) -> u128) -> bool {
        while let Some(node) = self.node(at) {
            at = node.child(value(node.variable));
        }
        at != Diagram::FALSE
    }

    /// Returns the number of edges that can be reached from a root.
    pub fn size(&self, root: Diagram) -> usize {
        let mut size = 0;
        self.each_node(root, |node| size += node.edges.len());
        size
    }

    /// Visits each node that can be reached from a root, once.
    pub fn each_node(&self, root: Diagram, mut visit: impl FnMut(&Node)) {
        let mut seen = FxHashSet::default();
        let mut waiting = vec![root];
        while let Some(diagram) = waiting.pop() {
            if let Some(node) = self.node(diagram)
                && seen.insert(diagram)
            {
                visit(node);
                waiting.extend(node.edges.iter().map(|edge| edge.1).filter(|child| child.as_leaf().is_none()));
            }
        }
    }

    /// Returns values that make a condition true, keeping to `preferred` ones where they will do.
    pub fn witness(&self, mut at: Diagram, preferred: impl Fn(Variable) -> u128) -> Option<Vec<(Variable, u128)>> {
        let mut path = Vec::new();
        while let Some(node) = self.node(at) {
            let preferred_value = preferred(node.variable);
            let mut choices =
                [(preferred_value, node.child(preferred_value))].into_iter().chain(node.edges.iter().copied());
            let (value, next) = choices.find(|edge| edge.1 != Diagram::FALSE)?;
            path.push((node.variable, value));
            at = next;
        }
        (at != Diagram::FALSE).then_some(path)
    }
}

/// Returns the edges of a node that is true where its variable, which is at most `max`, is in the set.
fn last_edges(set: &Ranges, max: u128) -> Vec<(u128, Diagram)> {
    let mut edges = Vec::with_capacity(2 * set.as_slice().len() + 1);
    if !set.contains(0) {
        edges.push((0, Diagram::FALSE));
    }
    for &(low, high) in set.as_slice().iter().take_while(|range| range.0 <= max) {
        edges.push((low, Diagram::TRUE));
        if high < max {
            edges.push((high + 1, Diagram::FALSE));
        }
    }
    edges
}

impl Operation {
    /// Returns the leaf on each side that fixes the result whatever the other side is.
    fn settled_by(self) -> (Diagram, Diagram) {
        match self {
            Self::Min => (Diagram::TRUE, Diagram::TRUE),
            Self::Max | Self::Overlap => (Diagram::FALSE, Diagram::FALSE),
            Self::Without => (Diagram::FALSE, Diagram::TRUE),
        }
    }

    fn shortcut(self, a: Diagram, b: Diagram) -> Option<Diagram> {
        let leaves = a.as_leaf().and(b.as_leaf()).is_some();
        match (self, a, b) {
            (Self::Overlap, Diagram::FALSE, _) | (Self::Overlap, _, Diagram::FALSE) => Some(Diagram::FALSE),
            (Self::Overlap, ..) if a == b || a.as_leaf().or(b.as_leaf()).is_some() => Some(Diagram::TRUE),
            (Self::Min, Diagram::TRUE, _) | (Self::Min, _, Diagram::TRUE) => Some(Diagram::TRUE),
            (Self::Min, Diagram::FALSE, other) | (Self::Min | Self::Without, other, Diagram::FALSE) => Some(other),
            (Self::Max, Diagram::TRUE, other) | (Self::Max, other, Diagram::TRUE) => Some(other),
            (Self::Max | Self::Without, Diagram::FALSE, _) | (Self::Max, _, Diagram::FALSE) => Some(Diagram::FALSE),
            (Self::Min, ..) if leaves || a == b => Some(a.min(b)),
            (Self::Max, ..) if leaves || a == b => Some(a.max(b)),
            (Self::Without, ..) if leaves || a == b || b == Diagram::TRUE => Some(Diagram::FALSE),
            _ => None,
        }
    }
}
