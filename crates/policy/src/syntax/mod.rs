//! Limen's language. `docs/language.md` describes it.
//!
//! There is no lexer, since what `ff:ff` or `10/8` is depends on the field beside it: the parsers
//! read from a [`cursor::Cursor`], and literals are read by type.

mod append;
mod condition;
mod cursor;
mod format;
mod include;
mod literal;
mod mistakes;
mod print;
mod state;
mod statement;
mod term;

pub use append::append;
pub use condition::parse_condition;
pub use format::format;
pub use literal::{parse_limit, parse_value};
pub use mistakes::host_bits;
pub(crate) use print::format_item;
pub use print::quote;
pub use statement::{boundary_of, missing_heading, parse};

use crate::{Comparison, Diagnostic, Operator};

type Parsed<T> = Result<T, Diagnostic>;

/// Each comparison with its symbol and its word. Longer symbols come before their prefixes.
const COMPARISONS: [(Comparison, &str, &str); 6] = [
    (Comparison::Equal, "==", "eq"),
    (Comparison::NotEqual, "!=", "ne"),
    (Comparison::LessOrEqual, "<=", "le"),
    (Comparison::GreaterOrEqual, ">=", "ge"),
    (Comparison::Less, "<", "lt"),
    (Comparison::Greater, ">", "gt"),
];

/// Each operator with its symbol and its precedence.
const OPERATORS: [(Operator, &str, u8); 10] = [
    (Operator::Or, "|", 1),
    (Operator::Xor, "^", 2),
    (Operator::And, "&", 3),
    (Operator::ShiftLeft, "<<", 4),
    (Operator::ShiftRight, ">>", 4),
    (Operator::Add, "+", 5),
    (Operator::Subtract, "-", 5),
    (Operator::Multiply, "*", 6),
    (Operator::Divide, "/", 6),
    (Operator::Remainder, "%", 6),
];

fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-' | '.')
}

/// Whether a value with this character in it needs no quotes.
fn is_bare_char(c: char) -> bool {
    is_name_char(c) || matches!(c, ':' | '/' | '@' | '*')
}
