//! The network datapath's tables, as `proofs/Limen/Spec/Tables.lean` has them.

use std::borrow::Borrow;

use crate::lean::{self, Lean};
use crate::stack::Size;
use crate::{Condition, Policy};

/// The checker retraces the compiler's merges, which are bounded already, so it gets all the fuel there is.
const FUEL: u32 = u32::MAX;
/// A checker with more nodes than this starts afresh.
const MAX_CACHED_NODES: u32 = 100_000;
/// Claims are checked once they have this many comparisons, so that large ones do not take memory together.
const BATCH_COMPARISONS: usize = 50_000;
/// The words of cells that are counted as one comparison. A node's cell has 16 words and 7 bounds.
const WORDS_PER_COMPARISON: usize = 2;
/// The reader of cells goes this deep: two walks of 128 nodes, by any of 8 ways.
const READING_LEVELS: usize = 1024;

#[derive(Clone, Debug)]
pub struct TableRule {
    pub holds: Condition,
    /// Where the rule hangs on names that cannot be read, unless it holds anyway.
    pub may_hold: Condition,
    pub allows: bool,
}

/// Which rules went into a root, and in what order they were merged. It is not trusted.
#[derive(Clone, Debug)]
pub enum Plan {
    Rule(u32),
    Merge(Box<[Plan; 2]>),
}

/// How the compiler made a root. It is not trusted.
#[derive(Clone, Debug)]
pub struct RootPlan {
    pub merges: Plan,
    /// A bit for each word that the root tests after the others.
    pub late: u32,
}

#[derive(Clone, Debug)]
pub enum Claim {
    /// For every frame and list of names, the walk ends at the first of these rules that matches for
    /// some name, and gives its action. There is a plan for each root.
    Enforce { layer: u32, to_device: bool, rules: Vec<TableRule>, plans: Vec<RootPlan> },
    /// The walk from this word of the header ends at the reference that the policy gives.
    Classify { field: u32, policy: Policy },
}

/// Keeps its diagrams from one check to the next, which is quicker where policies have rules in common.
#[derive(Default)]
pub struct TableChecker(Option<Lean<Self>>);

impl TableChecker {
    /// Whether every claim is true of the cells, which are sixteen words each.
    #[must_use]
    pub fn accepts(&mut self, cells: &[u32], claims: impl IntoIterator<Item = impl Borrow<Claim>>) -> bool {
        let comparisons = cells.len() / WORDS_PER_COMPARISON;
        let cells = lean::words(cells);
        let mut claims = claims.into_iter().peekable();
        while claims.peek().is_some() {
            // A bound of a node is one test, where a comparison may be four.
            let mut size = Size { levels: READING_LEVELS, comparisons, widest: comparisons / 4 };
            let mut batch = Vec::new();
            while let Some(claim) = claims.next_if(|_| size.comparisons < comparisons + BATCH_COMPARISONS) {
                batch.push(claim.borrow().to_lean(&mut size));
            }
            let (batch, depth) = (lean::list(batch.into_iter()), size.depth());
            let before = self.0.take().unwrap_or_else(|| lean::limen_new_checker(FUEL));
            let after = size.with_stack(depth, || lean::limen_check_tables(before, cells.clone(), batch, depth, FUEL));
            self.0 = (lean::limen_nodes(after.clone()) <= MAX_CACHED_NODES).then(|| after.clone());
            if !lean::limen_accepted(after) {
                return false;
            }
        }
        true
    }
}

impl Claim {
    fn to_lean(&self, size: &mut Size) -> Lean<Self> {
        match self {
            Self::Classify { field, policy } => lean::limen_classify(*field, policy.to_lean(size)),
            Self::Enforce { layer, to_device, rules, plans } => {
                let rules = lean::list(rules.iter().map(|rule| {
                    lean::limen_table_rule(rule.holds.to_lean(1, size), rule.may_hold.to_lean(1, size), rule.allows)
                }));
                lean::limen_enforce(
                    *layer,
                    *to_device,
                    rules,
                    lean::list(plans.iter().map(|plan| lean::limen_root_plan(plan.merges.to_lean(1, size), plan.late))),
                )
            }
        }
    }
}

impl Plan {
    pub(crate) fn to_lean(&self, level: usize, size: &mut Size) -> Lean<Self> {
        size.levels = size.levels.max(level);
        match self {
            Self::Rule(number) => lean::limen_plan_rule(*number),
            Self::Merge(halves) => {
                lean::limen_plan_merge(halves[0].to_lean(level + 1, size), halves[1].to_lean(level + 1, size))
            }
        }
    }
}
