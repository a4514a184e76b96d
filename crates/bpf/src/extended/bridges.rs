//! Writes a tree's bytes. An offset has 16 bits, so a long jump goes by way of islands of `goto`s.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::instruction::Instruction;
use super::layout::Placed;

#[derive(Clone, Copy)]
enum Target {
    /// A place in the tree, or just past its end.
    Placed(usize),
    Slot(usize),
}

/// Returns how far a tree of so many blocks may jump. The kernel lengthens some instructions, and nearly all threefold
/// where it blinds constants. Only a tree that is too large for that gives up the room.
pub fn reach(blocks: usize) -> usize {
    if blocks < 50_000 { 10_000 } else { 30_000 }
}

/// Encodes a tree so that no jump passes over more than `reach` slots. Returns `None` if too many long jumps cross at
/// one place.
pub fn encode(tree: &[Placed], reach: usize, bytes: &mut Vec<u8>) -> Option<()> {
    let mut starts = vec![0];
    let mut slots = 0;
    for placed in tree {
        slots += placed.instruction.slots();
        starts.push(slots);
    }
    let mut writer = Writer { starts, period: reach / 2, written: Vec::new(), slots: 0, waiting: IndexMap::default() };
    let mut moved = Vec::with_capacity(tree.len() + 1);
    let mut last_island = 0;
    for (index, placed) in tree.iter().enumerate() {
        if writer.starts[index] - last_island >= writer.period {
            if writer.waiting.len() >= reach / 5 {
                return None;
            }
            writer.island(index, tree[index - 1].instruction.falls_through());
            last_island = writer.starts[index];
        }
        moved.push(writer.slots);
        writer.write(placed.instruction, index + 1, placed.skip.map(|skip| index + 1 + skip));
    }
    moved.push(writer.slots);

    let mut after = 0;
    for (instruction, target) in writer.written {
        after += instruction.slots();
        let slot = match target {
            Some(Target::Placed(index)) => moved[index],
            Some(Target::Slot(slot)) => slot,
            None => after,
        };
        instruction.encode((slot - after) as i16, bytes);
    }
    Some(())
}

struct Writer {
    /// The slot of each place in the tree, without islands.
    starts: Vec<usize>,
    /// The slots from one island to the next.
    period: usize,
    written: Vec<(Instruction, Option<Target>)>,
    slots: usize,
    /// The jumps that need the next island, keyed by their target.
    waiting: IndexMap<usize, Vec<usize>, FxBuildHasher>,
}

impl Writer {
    /// Appends an instruction. `next` is the place in the tree that comes after this instruction.
    fn write(&mut self, instruction: Instruction, next: usize, target: Option<usize>) {
        // An island is sure to come before a target that is this far.
        if let Some(far) = target.filter(|&target| self.starts[target] - self.starts[next] > self.period + 8) {
            self.waiting.entry(far).or_default().push(self.written.len());
        }
        self.written.push((instruction, target.map(Target::Placed)));
        self.slots += instruction.slots();
    }

    /// Writes a `goto` for each waiting jump, and one past them all only if the code before falls through: the verifier
    /// refuses an instruction that nothing leads to.
    fn island(&mut self, next: usize, is_fallen_into: bool) {
        if is_fallen_into && !self.waiting.is_empty() {
            self.write(Instruction::Goto, next, Some(next));
        }
        for (target, jumps) in std::mem::take(&mut self.waiting) {
            for jump in jumps {
                self.written[jump].1 = Some(Target::Slot(self.slots));
            }
            self.write(Instruction::Goto, next, Some(target));
        }
    }
}
