//! The proved core: Lean's code from `proofs/`, compiled to C, behind a safe face.
//!
//! A [`Policy`] is a list of rules over 32-bit words. [`check_filter`] accepts a seccomp filter only
//! if it gives that policy's verdict on every system call, and is the only maker of a
//! [`CheckedFilter`]. A [`TableChecker`] does the same for the network datapath's tables, and
//! [`check_program`] for the eBPF of a [`RecordPolicy`], on which [`check_shortcut`] builds. A [`SafeProgram`] is what
//! the JIT compiles. `docs/proofs.md` says what is proved and what is trusted.

pub mod diag;
mod filter;
mod jit;
#[allow(unsafe_code)]
mod lean;
mod policy;
mod program;
mod record;
mod shortcut;
mod stack;
mod tables;

pub use filter::{CheckedFilter, Fault, Flaw, Rejection, check_filter, run_filter};
pub use jit::{Processor, SafeProgram};
pub use policy::{Condition, Digit, Policy, Rule};
pub use program::{CheckedProgram, Interpreter, MAX_PATH, NativeRefusal, ProgramFault, Refusal, Tree, check_program};
pub use record::{MAX_WORDS, Operator, RecordPolicy, Relation, Term};
pub use shortcut::{CheckedShortcut, Estimate, check_shortcut, shortcut_policy};
pub use tables::{Claim, Plan, RootPlan, TableChecker, TableRule};
