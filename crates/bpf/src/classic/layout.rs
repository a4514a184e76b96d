//! Puts blocks in order. Jumps only go forward, so the program is written from its end, and every
//! distance is known when its jump is: nothing is patched afterwards.

use super::Instruction;
use super::blocks::{Block, Blocks, Label};

/// The most instructions that a branch can skip.
const REACH: usize = 255;

pub fn lay_out(blocks: &Blocks, entry: Label) -> Vec<Instruction> {
    let mut layout =
        Layout { blocks, reversed: Vec::new(), own: vec![None; blocks.len()], nearest: vec![0; blocks.len()] };
    layout.place(entry);
    layout.reversed.reverse();
    layout.reversed
}

struct Layout<'a> {
    blocks: &'a Blocks,
    reversed: Vec<Instruction>,
    /// For each block, the program's length just after the block was written.
    own: Vec<Option<usize>>,
    /// For each block, the program's length just after the latest instruction that leads to the block.
    nearest: Vec<usize>,
}

impl Layout<'_> {
    fn place(&mut self, label: Label) {
        if self.own[label].is_none() {
            let instruction = stacker::maybe_grow(32 << 10, 1 << 20, || self.instruction(label));
            self.push(label, instruction);
            self.own[label] = Some(self.reversed.len());
        }
    }

    fn instruction(&mut self, label: Label) -> Instruction {
        match self.blocks[label] {
            Block::Return(value) => Instruction::Return(value),
            Block::Load { word, next } => {
                self.fall_into(next);
                Instruction::Load { word }
            }
            Block::And { mask, next } => {
                self.fall_into(next);
                Instruction::And(mask)
            }
            Block::Branch { test, yes, no } => {
                // The likelier side of a test for equality is its yes, so that stays near.
                self.place(no);
                self.place(yes);
                while let Some(far) = [yes, no].into_iter().find(|&side| self.distance(side) > REACH) {
                    self.bridge(far);
                }
                Instruction::Branch { test, yes: self.distance(yes) as u8, no: self.distance(no) as u8 }
            }
        }
    }

    fn fall_into(&mut self, next: Label) {
        self.place(next);
        if self.distance(next) > 0 {
            self.bridge(next);
        }
    }

    /// Emits one instruction that has the effect of going to the block.
    fn bridge(&mut self, label: Label) {
        let instruction = match (self.blocks[label], self.own[label]) {
            (Block::Return(value), _) => Instruction::Return(value),
            (_, own) => {
                Instruction::Jump((self.reversed.len() - own.expect("a block is placed before its uses")) as u32)
            }
        };
        self.push(label, instruction);
    }

    fn push(&mut self, label: Label, instruction: Instruction) {
        self.reversed.push(instruction);
        self.nearest[label] = self.reversed.len();
    }

    fn distance(&self, label: Label) -> usize {
        self.reversed.len() - self.nearest[label]
    }
}
