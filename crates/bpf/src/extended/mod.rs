//! Extended BPF from policies over records: an XDP program with no loop, call, store or map.
//!
//! [`compile`] merges the rules into a forest of diagrams, writes each tree as binary searches with
//! shared tails, and returns the least leaf. A word is worked out only where a path tests it, and
//! words are tested in order, so costly ones are best put last, where rules can share their code.
//! Nothing here is trusted: the proved checker sees every program.

#[cfg(test)]
mod agreement;
mod blocks;
mod bridges;
mod conditions;
mod forest;
mod function;
mod guess;
mod instruction;
mod layout;
mod limits;
mod listing;
mod shortcut;
mod verify;
mod words;

use limen_policy::diagram::Store;
use limen_proved::{CheckedProgram, MAX_WORDS, RecordPolicy, Tree, check_program};

pub use function::as_function;
use layout::Options;
pub use listing::{Line, listing};
pub use shortcut::compile_shortcut;
pub use verify::{Verification, verify};
use words::Word;

/// The most instructions that the kernel accepts in an eBPF program.
pub const MAX_INSTRUCTIONS: usize = 1_000_000;
/// With more trees than this, they are laid out to keep the verifier's pending branches few.
const MANY_TREES: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CompileError {
    /// The policy does not fit. `verdict` is that of the rule at fault, if a single rule is.
    #[error("the policy is too large for one eBPF program")]
    TooLarge { verdict: Option<u32> },
    #[error("the checker refused the program, since {0}; this is a bug in Limen")]
    Bug(String),
}

pub fn compile(policy: &RecordPolicy) -> Result<CheckedProgram, CompileError> {
    let (bytes, trees) = emit(policy)?;
    // The checker retraces the merges, which are bounded already, so it gets all the fuel there is.
    check_program(policy, &bytes, &trees, u32::MAX).map_err(|refusal| CompileError::Bug(refusal.to_string()))
}

fn emit(policy: &RecordPolicy) -> Result<(Vec<u8>, Vec<Tree>), CompileError> {
    if policy.words.len() > MAX_WORDS || policy.policy.default > i32::MAX as u32 {
        return Err(CompileError::TooLarge { verdict: None });
    }
    let words: Vec<_> = policy.words.iter().map(Word::new).collect();
    let store = &mut Store::default();
    let forest = forest::build(store, &policy.policy, &words)?;

    let mut bytes = instruction::prologue(policy.size, policy.policy.default);
    let count = forest.len();
    let mut trees = Vec::new();
    let mut pending = 0;
    for (index, tree) in forest.into_iter().enumerate() {
        let mut write = || {
            let (blocks, entry) = blocks::build(store, &words, tree.root, index == 0)?;
            let reach = bridges::reach(blocks.len());
            let options =
                Options { is_last: index + 1 == count, has_many_trees: count > MANY_TREES, near_distance: reach / 2 };
            let placed = layout::lay_out(&blocks, entry, options)?;
            pending = limits::pending_after(&placed, pending)?;
            bridges::encode(&placed, reach, &mut bytes)?;
            let slots = bytes.len() / 8;
            (slots <= MAX_INSTRUCTIONS).then_some(slots)
        };
        let end = write().ok_or(CompileError::TooLarge { verdict: None })?;
        trees.push(Tree { end: end as u32, plan: tree.plan });
    }
    Ok((bytes, trees))
}
