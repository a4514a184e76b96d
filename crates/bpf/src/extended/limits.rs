//! What following a tree's paths costs the kernel's verifier and the checker.

use limen_proved::MAX_PATH;

use super::instruction::Instruction;
use super::layout::Placed;

/// The verifier's limit is 8,192, and it may run a little way into the next tree before it stops.
const MOST_PENDING: usize = 8000;
/// Leaves room for the `goto`s of islands.
const LONGEST: usize = MAX_PATH - 1000;

/// Of the paths from some instruction to the end of its tree.
#[derive(Clone, Copy, Default)]
struct Paths {
    longest: usize,
    /// The branches that are left for later by the path that takes none, and by the worst.
    first_pending: usize,
    most_pending: usize,
}

/// The branches that are pending when the verifier first leaves the tree. `None` if it passes a limit.
pub fn pending_after(tree: &[Placed], before: usize) -> Option<usize> {
    let mut paths = vec![Paths::default(); tree.len() + 2];
    for (index, placed) in tree.iter().enumerate().rev() {
        let (rest, taken) = (paths[index + 1], paths[index + 1 + placed.skip.unwrap_or(0)]);
        let after = match placed.instruction {
            Instruction::Exit => Paths::default(),
            Instruction::Jump { .. } => Paths {
                longest: rest.longest.max(taken.longest),
                first_pending: rest.first_pending + 1,
                most_pending: (rest.most_pending + 1).max(taken.most_pending),
            },
            _ => taken,
        };
        paths[index] = Paths { longest: after.longest + 1, ..after };
    }
    (paths[0].longest <= LONGEST && before + paths[0].most_pending <= MOST_PENDING)
        .then_some(before + paths[0].first_pending)
}
