//! The policy model: what every reader produces and every compiler takes.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::{Action, FieldId, Kinds, Ranges, Schema, Settings, Source, Span, Type};

#[derive(Clone, Debug, PartialEq)]
pub struct Policy {
    pub schema: &'static Schema,
    pub settings: Settings,
    pub rules: Vec<Rule>,
    /// The default for each kind of event. The policy does not cover a kind that has none.
    pub defaults: Vec<Option<Action>>,
    /// The condition that each declared census counts.
    pub censuses: Vec<(FieldId, Expr)>,
}

impl Policy {
    /// Returns a policy with no rules, that covers nothing yet.
    pub fn new(schema: &'static Schema) -> Self {
        let defaults = vec![None; schema.boundary.kinds.len()];
        Self { schema, settings: Settings::new(), rules: Vec::new(), defaults, censuses: Vec::new() }
    }
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub name: Option<String>,
    pub outcome: Outcome,
    pub kinds: Kinds,
    pub condition: Expr,
    /// Where the rule was written, unless it is built in.
    pub span: Option<Span>,
}

/// What happens to an event.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    pub action: Action,
    /// The rate limits: at most one for each unit, in the order of [`Unit`]. An event over any of them is dropped.
    pub limits: Vec<Limit>,
    /// The changes to flags and counters, which are made in order once the event is within its limits.
    pub updates: Vec<Update>,
}

/// A change to a declared flag or counter. A sum stops at the largest value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Update {
    pub field: FieldId,
    pub name: &'static str,
    pub change: Change,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    Flag(bool),
    Set(u32),
    Add(u32),
}

/// An amount that is allowed in each fixed window, which starts at the first event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Limit {
    pub unit: Unit,
    pub amount: u64,
    pub period: Period,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Unit {
    Events,
    Bytes,
    /// New connections.
    Connections,
    /// New addresses at the other end.
    Peers,
}

/// The window of a limit. The discriminant is the length in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Period {
    Second = 1,
    Minute = 60,
    Hour = 3_600,
    Day = 86_400,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    Const(bool),
    /// Holds if a flag is true, or if any other field is present.
    Field(FieldId),
    Test(Box<Test>),
    Not(Box<Expr>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
}

/// A comparison. It is false when a field in it is absent.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Test {
    /// How many items must pass, when the term reads a list.
    pub quantifier: Quantifier,
    pub term: Term,
    pub relation: Relation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quantifier {
    Any,
    /// Every item must pass, and there must be at least one.
    All,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    In(Arc<Set>),
    NotIn(Arc<Set>),
    Compare(Comparison, Term),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Set {
    Numbers(Ranges),
    Strings(BTreeSet<Vec<u8>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    Const(u128),
    Field(FieldId),
    /// The number of items in a list.
    Count(FieldId),
    /// Bytes of a payload or an address. Up to 16 of them read as a big-endian number.
    Slice {
        field: FieldId,
        start: u32,
        length: u32,
    },
    Binary(Operator, Box<Term>, Box<Term>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Rule {
    /// Returns the rule's name, or its line if it has none.
    pub fn label(&self, source: &Source) -> String {
        self.name.clone().unwrap_or_else(|| source.place(self.span.unwrap_or_default()))
    }
}

/// Rules are the same wherever they were written.
impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.outcome, self.kinds, &self.condition)
            == (&other.name, &other.outcome, other.kinds, &other.condition)
    }
}

impl From<Action> for Outcome {
    fn from(action: Action) -> Self {
        Self { action, limits: Vec::new(), updates: Vec::new() }
    }
}

impl Expr {
    pub fn test(term: Term, relation: Relation) -> Self {
        Self::Test(Box::new(Test { quantifier: Quantifier::Any, term, relation }))
    }

    pub fn number_in(field: FieldId, ranges: Ranges) -> Self {
        Self::test(Term::Field(field), Relation::In(Arc::new(Set::Numbers(ranges))))
    }

    pub fn text_is(field: FieldId, text: &str) -> Self {
        Self::text_in(field, [text])
    }

    pub fn text_in<'a>(field: FieldId, texts: impl IntoIterator<Item = &'a str>) -> Self {
        let set = Set::Strings(texts.into_iter().map(Vec::from).collect());
        Self::test(Term::Field(field), Relation::In(Arc::new(set)))
    }

    /// Returns the set that a test compares with.
    pub fn set(&self) -> Option<&Set> {
        let Self::Test(test) = self else { return None };
        let (Relation::In(set) | Relation::NotIn(set)) = &test.relation else { return None };
        Some(set)
    }

    /// Returns the conjunction, flattened.
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        let flat = parts.into_iter().flat_map(|part| if let Self::And(inner) = part { inner } else { vec![part] });
        Self::join(flat.collect(), true, Self::And)
    }

    /// Returns the disjunction, flattened.
    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        let flat = parts.into_iter().flat_map(|part| if let Self::Or(inner) = part { inner } else { vec![part] });
        Self::join(flat.collect(), false, Self::Or)
    }

    fn join(mut parts: Vec<Self>, neutral: bool, connective: fn(Vec<Self>) -> Self) -> Self {
        parts.retain(|part| *part != Self::Const(neutral));
        if parts.len() > 1 { connective(parts) } else { parts.pop().unwrap_or(Self::Const(neutral)) }
    }

    /// Visits each field, test and constant, saying whether it stands under an even number of `not`s.
    pub fn each_atom<'a>(&'a self, positive: bool, visit: &mut impl FnMut(&'a Self, bool)) {
        match self {
            Self::Not(inner) => inner.each_atom(!positive, visit),
            Self::And(parts) | Self::Or(parts) => {
                for part in parts {
                    part.each_atom(positive, visit);
                }
            }
            atom => visit(atom, positive),
        }
    }

    /// Rebuilds the condition, with the atoms for which `replace` gives a new one replaced.
    pub fn rewrite(&self, positive: bool, replace: &mut impl FnMut(&Self, bool) -> Option<Self>) -> Self {
        match self {
            Self::Not(inner) => !inner.rewrite(!positive, replace),
            Self::And(parts) => Self::all(parts.iter().map(|part| part.rewrite(positive, replace))),
            Self::Or(parts) => Self::any(parts.iter().map(|part| part.rewrite(positive, replace))),
            atom => replace(atom, positive).unwrap_or_else(|| atom.clone()),
        }
    }

    /// Returns the fields that the condition names, with repeats.
    pub fn fields(&self) -> Vec<FieldId> {
        let mut fields = Vec::new();
        self.each_atom(true, &mut |atom, _| match atom {
            Self::Field(field) => fields.push(*field),
            Self::Test(test) => test.each_leaf(&mut |leaf| fields.extend(leaf.field())),
            _ => {}
        });
        fields
    }

    /// Whether the condition holds for a list exactly when it holds for one of its items alone.
    pub fn is_item_by_item(&self, list: FieldId) -> bool {
        match self {
            Self::Or(parts) => parts.iter().all(|part| part.is_item_by_item(list)),
            Self::And(parts) => {
                let mut readers = parts.iter().filter(|part| part.fields().contains(&list));
                readers.next().is_none_or(|part| part.is_item_by_item(list)) && readers.next().is_none()
            }
            Self::Test(test) if test.term == Term::Field(list) => test.quantifier == Quantifier::Any,
            other => !other.fields().contains(&list),
        }
    }
}

impl std::ops::Not for Expr {
    type Output = Self;

    fn not(self) -> Self {
        Self::Not(Box::new(self))
    }
}

impl Test {
    /// Visits the fields, slices, counts and constants on both sides.
    pub fn each_leaf(&self, visit: &mut impl FnMut(&Term)) {
        self.term.each_leaf(visit);
        if let Relation::Compare(_, right) = &self.relation {
            right.each_leaf(visit);
        }
    }

    /// Returns the list whose items this test looks at.
    pub fn list(&self, schema: &Schema) -> Option<FieldId> {
        if let Term::Field(field) = self.term {
            return schema.field(field).list.map(|_| field);
        }
        let mut list = None;
        self.term.each_leaf(&mut |leaf| {
            if !matches!(leaf, Term::Count(_)) {
                list = list.or(leaf.field().filter(|&field| schema.field(field).list.is_some()));
            }
        });
        list
    }

    /// Whether a string in this test's set may be a pattern.
    pub(crate) fn takes_patterns(&self, schema: &Schema) -> bool {
        matches!(self.term, Term::Field(field) if schema.field(field).patterns)
    }

    /// Returns the test with one field replaced by another.
    pub fn renamed(&self, from: FieldId, to: FieldId) -> Self {
        let to = &Term::Field(to);
        let relation = match &self.relation {
            Relation::Compare(comparison, right) => Relation::Compare(*comparison, right.replaced(from, to)),
            other => other.clone(),
        };
        Self { quantifier: self.quantifier, term: self.term.replaced(from, to), relation }
    }
}

impl Term {
    /// Returns the field that a leaf reads.
    pub fn field(&self) -> Option<FieldId> {
        match *self {
            Self::Field(field) | Self::Count(field) | Self::Slice { field, .. } => Some(field),
            Self::Const(_) | Self::Binary(..) => None,
        }
    }

    pub fn masked(self, mask: u128) -> Self {
        Self::Binary(Operator::And, Box::new(self), Box::new(Self::Const(mask)))
    }

    pub fn each_leaf(&self, visit: &mut impl FnMut(&Self)) {
        if let Self::Binary(_, left, right) = self {
            left.each_leaf(visit);
            right.each_leaf(visit);
        } else {
            visit(self);
        }
    }

    /// Returns the term with `to` in place of a field. A slice moves only to another field.
    pub fn replaced(&self, from: FieldId, to: &Self) -> Self {
        match (self, to) {
            (&Self::Field(field), _) if field == from => to.clone(),
            (&Self::Slice { field, start, length }, &Self::Field(to)) if field == from => {
                Self::Slice { field: to, start, length }
            }
            (Self::Binary(operator, left, right), _) => {
                Self::Binary(*operator, Box::new(left.replaced(from, to)), Box::new(right.replaced(from, to)))
            }
            _ => self.clone(),
        }
    }

    pub fn ty(&self, schema: &Schema) -> Type {
        match *self {
            Self::Field(field) => schema.field(field).ty,
            Self::Slice { length, .. } if length <= 16 => Type::Hex(length * 8),
            Self::Slice { length, .. } => Type::Bytes(length),
            Self::Binary(Operator::And, ref left, _) if left.ty(schema) != Type::Number(64) => match left.ty(schema) {
                Type::Number(bits) => Type::Hex(bits),
                other => other,
            },
            Self::Const(_) | Self::Count(_) | Self::Binary(..) => Type::Number(64),
        }
    }
}
