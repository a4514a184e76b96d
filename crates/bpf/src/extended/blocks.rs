//! One tree as a graph of single steps, in which equal tails are one.

use indexmap::IndexSet;
use limen_policy::diagram::{Diagram, Store};
use limen_proved::Relation;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::MAX_INSTRUCTIONS;
use super::conditions::Slice;
use super::instruction::{Instruction, Operand, REGISTERS, Register, Test, VERDICT, WORD};
use super::words::Word;

/// An index into [`Blocks`]. A block comes after those that it leads to.
pub type Label = usize;
pub type Blocks = IndexSet<Block, FxBuildHasher>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Block {
    /// Continues with the next tree, or exits after the last.
    End,
    Step(Instruction, Label),
    Branch {
        test: Test,
        yes: Label,
        no: Label,
    },
}

pub const END: Label = 0;

/// The most tests for equality that are made in a row.
const MAX_EQUALITY_TESTS: usize = 3;
/// A word with more instructions than this is worth sharing between rules.
const COSTLY_WORD_INSTRUCTIONS: usize = 8;
/// The most edges in a tail that rules share.
const MAX_SHARED_EDGES: usize = 256;

/// Builds a tree's blocks, or returns `None` if there are far too many. Only the first tree may overwrite the verdict.
pub fn build(store: &mut Store, words: &[Option<Word>], root: Diagram, is_first: bool) -> Option<(Blocks, Label)> {
    let blocks = Blocks::from_iter([Block::End]);
    let mut builder = Builder { store, words, is_first, blocks, cache: FxHashMap::default() };
    let entry = builder.diagram(root, Leaves::Verdicts)?;
    Some((builder.blocks, entry))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Leaves {
    Verdicts,
    /// Each leaf is the number of a register that holds the verdict.
    Registers,
}

/// The values from `from` up to the next run's, which all go to one place.
#[derive(Clone, Copy)]
struct Run {
    from: u32,
    is_single: bool,
    label: Label,
}

struct Builder<'a> {
    store: &'a mut Store,
    words: &'a [Option<Word>],
    is_first: bool,
    blocks: Blocks,
    cache: FxHashMap<(Diagram, Leaves), Label>,
}

impl<'a> Builder<'a> {
    fn add(&mut self, block: Block) -> Option<Label> {
        let (label, _) = self.blocks.insert_full(block);
        (label < MAX_INSTRUCTIONS).then_some(label)
    }

    fn steps(&mut self, code: &[Instruction], next: Label) -> Option<Label> {
        code.iter().try_rfold(next, |next, &instruction| self.add(Block::Step(instruction, next)))
    }

    fn word(&self, slice: Slice) -> &'a Word {
        self.words[slice.word].as_ref().expect("a rule that reads a word without code is refused")
    }

    fn diagram(&mut self, diagram: Diagram, leaves: Leaves) -> Option<Label> {
        if let Some(leaf) = diagram.as_leaf() {
            return if diagram == Diagram::FALSE { Some(END) } else { self.leaf(leaf, leaves) };
        }
        if let Some(&label) = self.cache.get(&(diagram, leaves)) {
            return Some(label);
        }
        let label = stacker::maybe_grow(64 << 10, 1 << 20, || self.node(diagram, leaves))?;
        self.cache.insert((diagram, leaves), label);
        Some(label)
    }

    fn leaf(&mut self, leaf: u32, leaves: Leaves) -> Option<Label> {
        let verdict = match leaves {
            Leaves::Verdicts => Operand::Constant(leaf as i32),
            Leaves::Registers => Operand::Register(leaf as Register),
        };
        if self.is_first {
            self.steps(&[Instruction::Move(VERDICT, verdict)], END)
        } else {
            self.steps(&[Instruction::Move(WORD, verdict), Instruction::TakeLeast], END)
        }
    }

    fn node(&mut self, diagram: Diagram, leaves: Leaves) -> Option<Label> {
        let node = self.store.node(diagram)?;
        let slice = Slice::of(node.variable);
        let edges = node.edges.clone();
        let word = self.word(slice);
        if leaves == Leaves::Verdicts
            && word.code.len() > COSTLY_WORD_INSTRUCTIONS
            && let Some(verdicts) = self.few_verdicts(diagram)
        {
            return self.shared(diagram, &verdicts);
        }
        let mut runs = Vec::with_capacity(edges.len());
        for (index, &(from, child)) in edges.iter().enumerate() {
            let until = edges.get(index + 1).map_or(u128::from(slice.mask) + 1, |next| next.0);
            runs.push(Run { from: from as u32, is_single: until == from + 1, label: self.diagram(child, leaves)? });
        }
        let mut next = match word.comparison {
            Some(test) => self.add(Block::Branch { test, yes: runs[1].label, no: runs[0].label })?,
            None => self.search(&runs)?,
        };
        if slice.mask != word.support {
            next = self.steps(&[Instruction::Mask(WORD, slice.mask)], next)?;
        }
        self.steps(&word.code, next)
    }

    /// Returns the leaves of a small diagram, if there are registers that its words leave free for them all.
    fn few_verdicts(&self, root: Diagram) -> Option<Vec<Diagram>> {
        let mut seen = vec![root];
        let mut verdicts = Vec::new();
        let mut first_spare = WORD + 2;
        let mut visited = 0;
        let mut spare_edges = MAX_SHARED_EDGES;
        while let Some(&diagram) = seen.get(visited) {
            visited += 1;
            if let Some(node) = self.store.node(diagram) {
                first_spare = first_spare.max(self.word(Slice::of(node.variable)).first_spare);
                spare_edges = spare_edges.checked_sub(node.edges.len())?;
                for &(_, child) in &node.edges {
                    if !seen.contains(&child) {
                        seen.push(child);
                    }
                }
            } else if diagram != Diagram::FALSE {
                verdicts.push(diagram);
            }
        }
        (verdicts.len() <= usize::from(REGISTERS - first_spare)).then_some(verdicts)
    }

    /// Puts the verdicts in registers first, so that rules that end in the same tests share their code.
    fn shared(&mut self, diagram: Diagram, verdicts: &[Diagram]) -> Option<Label> {
        let holders = || verdicts.iter().zip((0..REGISTERS).rev());
        let holder = |leaf| holders().find(|held| *held.0 == leaf).map_or(leaf, |held| Diagram::leaf(held.1.into()));
        let shape = self.store.relabel(diagram, &holder);
        let tail = self.diagram(shape, Leaves::Registers)?;
        let set = |(leaf, to): (&Diagram, _)| Some(Instruction::Move(to, Operand::Constant(leaf.as_leaf()? as i32)));
        self.steps(&holders().map(set).collect::<Option<Vec<_>>>()?, tail)
    }

    /// Halves the runs until only a few single values stand out from the rest.
    fn search(&mut self, runs: &[Run]) -> Option<Label> {
        let test = |relation, value: u32| Test {
            left: WORD,
            relation,
            right: Operand::Constant(value as i32),
            is_narrow: true,
        };
        let rest = runs.iter().find(|run| !run.is_single).unwrap_or(&runs[0]).label;
        let others = || runs.iter().filter(|run| run.label != rest);
        if others().nth(MAX_EQUALITY_TESTS).is_none() && others().all(|run| run.is_single) {
            return others().try_rfold(rest, |no, run| {
                self.add(Block::Branch { test: test(Relation::Equal, run.from), yes: run.label, no })
            });
        }
        let (below, above) = runs.split_at(runs.len() / 2);
        let (no, yes) = (self.search(above)?, self.search(below)?);
        self.add(Block::Branch { test: test(Relation::Less, above[0].from), yes, no })
    }
}
