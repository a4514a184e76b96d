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
mod guess;
mod instruction;
mod layout;
mod limits;
mod listing;
mod verify;
mod words;

use limen_policy::diagram::Store;
use limen_proved::{CheckedProgram, MAX_WORDS, RecordPolicy, Tree, check_program};

use layout::Setting;
pub use listing::{Line, listing};
pub use verify::{Verification, verify};
use words::Word;

/// The kernel's limit.
pub const MAX_INSTRUCTIONS: usize = 1_000_000;
/// More trees than this are laid out for the verifier's sake.
const CROWD: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CompileError {
    /// With the verdict of the rule at fault, if one is.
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
    let forest = forest::grow(store, &policy.policy, &words)?;

    let mut bytes = instruction::prologue(policy.size, policy.policy.default);
    let (count, mut trees, mut pending) = (forest.len(), Vec::new(), 0);
    for (index, tree) in forest.into_iter().enumerate() {
        let mut write = || {
            let (blocks, entry) = blocks::build(store, &words, tree.root, index == 0)?;
            let reach = bridges::reach(blocks.len());
            let setting = Setting { is_last: index + 1 == count, is_crowded: count > CROWD, near: reach / 2 };
            let placed = layout::lay_out(&blocks, entry, setting)?;
            pending = limits::pending_after(&placed, pending)?;
            bridges::encode(&placed, reach, &mut bytes)?;
            Some(bytes.len() / 8).filter(|&slots| slots <= MAX_INSTRUCTIONS)
        };
        let end = write().ok_or(CompileError::TooLarge { verdict: None })?;
        trees.push(Tree { end: end as u32, plan: tree.plan });
    }
    Ok((bytes, trees))
}
