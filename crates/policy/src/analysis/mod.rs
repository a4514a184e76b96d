//! What can be said of a policy without an event: [`check`] and [`diff`].
//!
//! Both ask the diagram which events reach a rule, and run each example that it gives through the
//! reference evaluator before they show it.

mod check;
mod diff;
mod example;
mod grants;
mod numbers;
mod space;
mod unions;
mod variables;

pub use check::{check, examples, unanswered};
pub use diff::{Change, Effect, diff, newly_permitted};
pub use example::Example;
pub use grants::{Grant, newly_granted};

/// Whether the analysis includes events in which a field cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadFailures {
    Excluded,
    Included,
}

/// The edges that one question about a rule may visit.
const MAX_WORK: usize = 2_000_000;
