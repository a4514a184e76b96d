//! A comparison of one argument, as OCI profiles and Firecracker both write it.

use limen_policy::document::{Node, Read};
use limen_policy::{Comparison, Expr, Ranges, Relation, Set, Term};

use crate::Abi;
use crate::language::{self, ARGUMENTS, Width};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Argument {
    pub index: usize,
    pub comparison: Comparison,
    /// The mask of a masked comparison, which tests for equality and masks the value too.
    pub mask: Option<u64>,
    pub value: u64,
}

impl Argument {
    /// Returns the comparison as a condition. With `Width::Low`, the constants lose their upper halves too.
    pub fn condition(self, width: Width) -> Expr {
        let all = if width == Width::Low { u32::MAX.into() } else { u64::MAX };
        let field = Term::Field(width.field(self.index));
        let mask = self.mask.unwrap_or(all) & all;
        let term = if mask == all { field } else { field.masked(mask.into()) };
        let value = u128::from(self.value & mask);
        let only = || Set::Numbers(Ranges::one(value)).into();
        let relation = match self.comparison {
            Comparison::Equal => Relation::In(only()),
            Comparison::NotEqual => Relation::NotIn(only()),
            ordering => Relation::Compare(ordering, Term::Const(value)),
        };
        Expr::test(term, relation)
    }
}

/// Returns a condition as libseccomp has it, which compares 32 bits where pointers have 32.
pub fn by_pointer_width(abis: &[Abi], holds: impl Fn(Width) -> Expr) -> Expr {
    let (wide, narrow): (Vec<_>, Vec<_>) = abis.iter().partition(|abi| abi.has_wide_pointers());
    if narrow.is_empty() {
        holds(Width::Raw)
    } else if wide.is_empty() {
        holds(Width::Low)
    } else {
        Expr::any(
            [(wide, Width::Raw), (narrow, Width::Low)]
                .map(|(abis, width)| Expr::all([language::on(abis), holds(width)])),
        )
    }
}

/// Returns the comparison with this name, in lower case.
pub fn named(name: &str) -> Option<Comparison> {
    Some(match name {
        "eq" => Comparison::Equal,
        "ne" => Comparison::NotEqual,
        "lt" => Comparison::Less,
        "le" => Comparison::LessOrEqual,
        "gt" => Comparison::Greater,
        "ge" => Comparison::GreaterOrEqual,
        _ => return None,
    })
}

pub fn index(node: Node<'_>) -> Read<usize> {
    Ok(node.number(ARGUMENTS as u128 - 1)? as usize)
}

pub fn value(node: Node<'_>) -> Read<u64> {
    if matches!(node.text()?.as_bytes(), [b'0', b'0'..=b'9', ..]) {
        return Err(node.error("this could be decimal or octal").hint("leave out the 0"));
    }
    Ok(node.number(u64::MAX.into())? as u64)
}
