//! Policies: ordered rules over typed fields, where the first match wins.
//!
//! A boundary describes its fields and actions in a [`Schema`]. Everything else is shared:
//!
//! - [`parse`] reads Limen's language into a [`Policy`], `Display` prints it back, and [`format()`] tidies it.
//! - [`Policy::decide`] is the reference evaluator. It defines what a policy means.
//! - [`diagram`] holds decision diagrams, and [`lower`] turns conditions into them.
//! - [`analysis`] uses those to find dead rules, and to compare two policies.
//! - [`document`] reads the JSON and YAML in which other tools keep their policies.

pub mod analysis;
mod diagnostic;
pub mod diagram;
pub mod document;
mod evaluate;
mod loaded;
pub mod lower;
mod model;
mod pattern;
mod ranges;
mod schema;
mod source;
mod syntax;

pub use diagnostic::{Diagnostic, Refusal, Severity, closest};
pub use evaluate::{Cause, Decision, Event, Item, Truth, Value};
pub use loaded::LoadedPolicy;
pub use model::{
    Change, Comparison, Expr, Limit, Operator, Outcome, Period, Policy, Quantifier, Relation, Rule, Set, Term, Test,
    Unit, Update,
};
pub use pattern::covers;
pub use ranges::{Ranges, ones};
pub use schema::{Action, Boundary, Field, FieldId, Kinds, Operand, Schema, Setting, Settings, State, Type};
pub use source::{Source, SourceError, Span, is_unprintable, printable};
pub use syntax::{
    append, boundary_of, format, host_bits, missing_heading, parse, parse_condition, parse_limit, parse_value, quote,
};

/// The largest policy file, in bytes.
pub const MAX_FILE_BYTES: usize = 16 << 20;
/// The most rules in one policy.
pub const MAX_RULES: usize = 20_000;
/// The most values that a policy's rules may list, counting a named set each time that it is used.
pub const MAX_VALUES: usize = 1_000_000;
/// The deepest nesting of brackets and operators.
pub const MAX_NESTING: usize = 64;
