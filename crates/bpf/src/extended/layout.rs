//! Puts a tree's blocks in order. Jumps only go forward, so the tree is written from its end.

use super::MAX_INSTRUCTIONS;
use super::blocks::{Block, Blocks, END, Label};
use super::instruction::Instruction;

/// A far tail is copied, not jumped to, if a copy for each way in would take at most this many instructions.
const MOST_COPIED: usize = 192;
/// One that is this short is copied in any case.
const SHORT: usize = 4;

/// An instruction, and how many others it passes over if it jumps.
#[derive(Clone, Copy)]
pub struct Placed {
    pub instruction: Instruction,
    pub skip: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct Setting {
    pub is_last: bool,
    /// The verifier leaves a branch pending for each test that it falls through, over all trees.
    /// With many trees, falling through must be the shortest way out of each.
    pub is_crowded: bool,
    /// How far away is far.
    pub near: usize,
}

/// `None` if it is too long.
pub fn lay_out(blocks: &Blocks, entry: Label, setting: Setting) -> Option<Vec<Placed>> {
    let mut nearest = vec![None; blocks.len()];
    nearest[END] = (!setting.is_last).then_some(0);
    let ways_out = if setting.is_crowded { way_out(blocks, entry) } else { vec![None; blocks.len()] };
    let mut layout = Layout { blocks, setting, reversed: Vec::new(), nearest, is_copied: copied(blocks), ways_out };
    layout.place(entry)?;
    layout.reversed.reverse();
    Some(layout.reversed)
}

/// Those that are not copied count for nothing in the others, so they are few and far between.
fn copied(blocks: &Blocks) -> Vec<bool> {
    let mut ways_in = vec![0; blocks.len()];
    for block in blocks {
        match *block {
            Block::End => {}
            Block::Step(_, next) => ways_in[next] += 1,
            Block::Branch { yes, no, .. } => [yes, no].into_iter().for_each(|side| ways_in[side] += 1),
        }
    }
    let mut costs: Vec<usize> = Vec::with_capacity(blocks.len());
    for (block, ways) in blocks.iter().zip(ways_in) {
        let cost = match *block {
            Block::End => 1,
            Block::Step(_, next) => 1 + costs[next],
            Block::Branch { yes, no, .. } => 1 + costs[yes] + costs[no],
        };
        costs.push(if cost > SHORT && cost * ways > MOST_COPIED { 0 } else { cost });
    }
    costs.into_iter().map(|cost| cost > 0).collect()
}

/// For each branch on the way out that has the fewest, the side that is on it.
fn way_out(blocks: &Blocks, entry: Label) -> Vec<Option<Label>> {
    let mut branches: Vec<usize> = Vec::with_capacity(blocks.len());
    for block in blocks {
        branches.push(match *block {
            Block::End => 0,
            Block::Step(_, next) => branches[next],
            Block::Branch { yes, no, .. } => 1 + branches[yes].min(branches[no]),
        });
    }
    let (mut sides, mut at) = (vec![None; blocks.len()], entry);
    loop {
        at = match blocks[at] {
            Block::End => return sides,
            Block::Step(_, next) => next,
            Block::Branch { yes, no, .. } => *sides[at].insert(if branches[yes] < branches[no] { yes } else { no }),
        };
    }
}

struct Layout<'a> {
    blocks: &'a Blocks,
    setting: Setting,
    reversed: Vec<Placed>,
    /// For each block, how long the tree was once its latest copy was written.
    nearest: Vec<Option<usize>>,
    is_copied: Vec<bool>,
    ways_out: Vec<Option<Label>>,
}

impl Layout<'_> {
    fn distance(&self, label: Label) -> Option<usize> {
        self.nearest[label].map(|length| self.reversed.len() - length)
    }

    fn place(&mut self, label: Label) -> Option<()> {
        let can_copy = self.is_copied[label] && (label != END || self.setting.is_last);
        if self.distance(label).is_none_or(|distance| can_copy && distance > self.setting.near) {
            stacker::maybe_grow(32 << 10, 1 << 20, || self.write(label))?;
        }
        (self.reversed.len() < MAX_INSTRUCTIONS).then_some(())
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
                let second = self.ways_out[label].unwrap_or(yes.max(no));
                let before = self.reversed.len();
                self.place(other(second))?;
                let copy = self.nearest[other(second)].filter(|&length| length > before);
                self.place(second)?;
                let is_next = self.ways_out[label].is_none() && self.distance(other(second)) == Some(0);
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
            _ if label == END && self.setting.is_last => self.write(END)?,
            skip => self.reversed.push(Placed { instruction: Instruction::Goto, skip }),
        }
        Some(())
    }
}
