//! What following a tree's paths costs the kernel's verifier and the checker.

use limen_proved::MAX_PATH;

use super::instruction::Instruction;
use super::layout::Placed;

/// The most branches that the verifier may have pending. Its limit is 8,192, and it may run a little way into the next
/// tree before it stops.
const MAX_PENDING_BRANCHES: usize = 8000;
/// The checker's limit on a path, less room for the `goto`s of islands.
const MAX_PATH_INSTRUCTIONS: usize = MAX_PATH - 1000;

/// The costs of the paths from some instruction to the end of its tree.
#[derive(Clone, Copy, Default)]
struct Paths {
    longest: usize,
    /// The branches that are left pending by the path that takes no jump.
    first_pending: usize,
    /// The most branches that any path leaves pending.
    max_pending: usize,
}

/// Returns the branches that are pending when the verifier first leaves the tree. `None` if it passes a limit.
pub fn pending_after(tree: &[Placed], before: usize) -> Option<usize> {
    let mut paths = vec![Paths::default(); tree.len() + 2];
    for (index, placed) in tree.iter().enumerate().rev() {
        let rest = paths[index + 1];
        let taken = paths[index + 1 + placed.skip.unwrap_or(0)];
        let after = match placed.instruction {
            Instruction::Exit => Paths::default(),
            Instruction::Jump { .. } => Paths {
                longest: rest.longest.max(taken.longest),
                first_pending: rest.first_pending + 1,
                max_pending: (rest.max_pending + 1).max(taken.max_pending),
            },
            _ => taken,
        };
        paths[index] = Paths { longest: after.longest + 1, ..after };
    }
    (paths[0].longest <= MAX_PATH_INSTRUCTIONS && before + paths[0].max_pending <= MAX_PENDING_BRANCHES)
        .then_some(before + paths[0].first_pending)
}
