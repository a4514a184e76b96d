//! Puts a tree's blocks in order. Jumps only go forward, so the tree is written from its end.

use super::MAX_INSTRUCTIONS;
use super::blocks::{Block, Blocks, END, Label};
use super::instruction::Instruction;

/// A far tail is copied, not jumped to, if a copy for each way in would take at most this many instructions.
const MAX_COPIED_INSTRUCTIONS: usize = 192;
/// A far tail of at most this many instructions is always copied.
const ALWAYS_COPIED_INSTRUCTIONS: usize = 4;

/// An instruction, and how many others it passes over if it jumps.
#[derive(Clone, Copy)]
pub struct Placed {
    pub instruction: Instruction,
    pub skip: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct Options {
    pub is_last: bool,
    /// The verifier leaves a branch pending for each test that it falls through, over all trees.
    /// With many trees, falling through must be the shortest way out of each.
    pub has_many_trees: bool,
    /// The distance in instructions beyond which a tail counts as far.
    pub near_distance: usize,
}

/// Orders a tree's blocks into instructions, or returns `None` if there would be too many.
pub fn lay_out(blocks: &Blocks, entry: Label, options: Options) -> Option<Vec<Placed>> {
    let mut nearest = vec![None; blocks.len()];
    if !options.is_last {
        nearest[END] = Some(0);
    }
    let exit_sides = if options.has_many_trees { shortest_exit(blocks, entry) } else { vec![None; blocks.len()] };
    let mut layout = Layout { blocks, options, reversed: Vec::new(), nearest, is_copied: copied(blocks), exit_sides };
    layout.place(entry)?;
    layout.reversed.reverse();
    Some(layout.reversed)
}

/// Decides which blocks may be copied. A block that is not copied adds nothing to the cost of the blocks before it,
/// which keeps such blocks rare.
fn copied(blocks: &Blocks) -> Vec<bool> {
    let mut predecessors = vec![0; blocks.len()];
    for block in blocks {
        match *block {
            Block::End => {}
            Block::Step(_, next) => predecessors[next] += 1,
            Block::Branch { yes, no, .. } => {
                predecessors[yes] += 1;
                predecessors[no] += 1;
            }
        }
    }
    let mut costs: Vec<usize> = Vec::with_capacity(blocks.len());
    for (block, ways) in blocks.iter().zip(predecessors) {
        let cost = match *block {
            Block::End => 1,
            Block::Step(_, next) => 1 + costs[next],
            Block::Branch { yes, no, .. } => 1 + costs[yes] + costs[no],
        };
        costs.push(if cost > ALWAYS_COPIED_INSTRUCTIONS && cost * ways > MAX_COPIED_INSTRUCTIONS { 0 } else { cost });
    }
    costs.into_iter().map(|cost| cost > 0).collect()
}

/// Finds the path to the end that has the fewest branches, and returns the side that it takes at each.
fn shortest_exit(blocks: &Blocks, entry: Label) -> Vec<Option<Label>> {
    let mut branches: Vec<usize> = Vec::with_capacity(blocks.len());
    for block in blocks {
        branches.push(match *block {
            Block::End => 0,
            Block::Step(_, next) => branches[next],
            Block::Branch { yes, no, .. } => 1 + branches[yes].min(branches[no]),
        });
    }
    let mut sides = vec![None; blocks.len()];
    let mut at = entry;
    loop {
        at = match blocks[at] {
            Block::End => return sides,
            Block::Step(_, next) => next,
            Block::Branch { yes, no, .. } => {
                let side = if branches[yes] < branches[no] { yes } else { no };
                sides[at] = Some(side);
                side
            }
        };
    }
}

struct Layout<'a> {
    blocks: &'a Blocks,
    options: Options,
    reversed: Vec<Placed>,
    /// For each block, the tree's length just after the block's latest copy was written.
    nearest: Vec<Option<usize>>,
    is_copied: Vec<bool>,
    exit_sides: Vec<Option<Label>>,
}

impl Layout<'_> {
    fn distance(&self, label: Label) -> Option<usize> {
        self.nearest[label].map(|length| self.reversed.len() - length)
    }

    fn place(&mut self, label: Label) -> Option<()> {
        let can_copy = self.is_copied[label] && (label != END || self.options.is_last);
        if self.distance(label).is_none_or(|distance| can_copy && distance > self.options.near_distance) {
            stacker::maybe_grow(32 << 10, 1 << 20, || self.write(label))?;
        }
        if self.reversed.len() < MAX_INSTRUCTIONS { Some(()) } else { None }
    }

    fn write(&mut self, label: Label) -> Option<()> {
        let placed = match self.blocks[label] {
            Block::End => Placed { instruction: Instruction::Exit, skip: None },
            Block::Step(instruction, next) => {
                self.fall_into(next)?;
                Placed { instruction, skip: None }
            }
            Block::Branch { test, yes, no } => {
                // The older side may be a part of the newer, but never the other way round.
                let other = |side| if side == yes { no } else { yes };
                let second = self.exit_sides[label].unwrap_or(yes.max(no));
                let before = self.reversed.len();
                self.place(other(second))?;
                let copy = self.nearest[other(second)].filter(|&length| length > before);
                self.place(second)?;
                let is_next = self.exit_sides[label].is_none() && self.distance(other(second)) == Some(0);
                let (rest, taken) = if is_next { (other(second), second) } else { (second, other(second)) };
                self.fall_into(rest)?;
                // A copy that was made for this jump must be used, even if there is now a nearer one.
                let skip = copy.filter(|_| !is_next).or(self.nearest[taken]).map(|length| self.reversed.len() - length);
                Placed { instruction: Instruction::Jump { test, when: taken == yes }, skip }
            }
        };
        self.reversed.push(placed);
        self.nearest[label] = Some(self.reversed.len());
        Some(())
    }

    fn fall_into(&mut self, label: Label) -> Option<()> {
        self.place(label)?;
        match self.distance(label) {
            Some(0) => {}
            _ if label == END && self.options.is_last => self.write(END)?,
            skip => self.reversed.push(Placed { instruction: Instruction::Goto, skip }),
        }
        Some(())
    }
}
