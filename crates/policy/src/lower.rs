//! From conditions to diagrams. The caller chooses the variables, and so lowers the atoms.

use std::borrow::Cow;

use crate::diagram::{Bounded, Diagram, Store, TooLarge};
use crate::{Comparison, Expr, Operator, Ranges, Relation, Schema, Set, Term, Test, Truth, Value, ones};

/// Fields up to this width are solved by trying every value.
const ENUMERABLE_BITS: u32 = 16;

/// A condition in three-valued logic.
#[derive(Clone, Copy, Debug)]
pub struct Lowered {
    /// Where the condition is true.
    pub surely: Diagram,
    /// Where the condition is true, or hangs on a field that cannot be read.
    pub possibly: Diagram,
}

impl From<Diagram> for Lowered {
    fn from(exactly: Diagram) -> Self {
        Self { surely: exactly, possibly: exactly }
    }
}

impl Lowered {
    /// Returns a condition that is `holds` where the field can be read, and unknown elsewhere.
    pub fn unless(store: &mut Store, holds: Diagram, unreadable: Diagram) -> Bounded<Self> {
        Ok(Self { surely: store.without(holds, unreadable)?, possibly: store.or(holds, unreadable)? })
    }

    /// Returns the conjunction of two conditions.
    pub fn and(self, store: &mut Store, other: Self) -> Bounded<Self> {
        let surely = store.and(self.surely, other.surely)?;
        let is_exact = self.surely == self.possibly && other.surely == other.possibly;
        Ok(Self { surely, possibly: if is_exact { surely } else { store.and(self.possibly, other.possibly)? } })
    }

    fn join(store: &mut Store, parts: &[Self], join: fn(&mut Store, &[Diagram]) -> Bounded<Diagram>) -> Bounded<Self> {
        let (surely, possibly): (Vec<_>, Vec<_>) = parts.iter().map(|part| (part.surely, part.possibly)).unzip();
        let joined = join(store, &surely)?;
        Ok(Self { surely: joined, possibly: if surely == possibly { joined } else { join(store, &possibly)? } })
    }
}

/// A way to put fields into variables.
pub trait Encoding {
    type Error: From<TooLarge>;

    fn schema(&self) -> &'static Schema;

    /// Lowers a bare field or a test, given that each field's `when` holds.
    fn atom(&mut self, store: &mut Store, atom: &Expr) -> Result<Lowered, Self::Error>;

    fn lower(&mut self, store: &mut Store, expr: &Expr) -> Result<Lowered, Self::Error> {
        let schema = self.schema();
        Ok(match expr {
            Expr::Const(value) => Diagram::from(*value).into(),
            Expr::Not(inner) => {
                let inner = self.lower(store, inner)?;
                Lowered { surely: store.not(inner.possibly)?, possibly: store.not(inner.surely)? }
            }
            Expr::And(parts) | Expr::Or(parts) => {
                let parts: Vec<_> = parts.iter().map(|part| self.lower(store, part)).collect::<Result<_, _>>()?;
                Lowered::join(store, &parts, if matches!(expr, Expr::And(_)) { Store::all } else { Store::any })?
            }
            Expr::Field(field) if schema.means(*field).is_some() => self.declared(store, schema.means(*field))?,
            atom => {
                let mut lowered = self.atom(store, atom)?;
                for field in atom.fields() {
                    lowered = self.declared(store, schema.when(field))?.and(store, lowered)?;
                }
                lowered
            }
        })
    }

    /// Lowers a condition from the table of fields. These recur, so an encoding may keep them.
    fn declared(&mut self, store: &mut Store, condition: Option<&'static Expr>) -> Result<Lowered, Self::Error> {
        condition.map_or(Ok(Diagram::TRUE.into()), |condition| self.lower(store, condition))
    }
}

/// A test of numbers in normal form: `subject & mask` is in `set`.
#[derive(Debug)]
pub struct Masked {
    /// A field, a count, or a slice of a payload.
    pub subject: Term,
    pub bits: u32,
    pub mask: u128,
    pub set: Ranges,
}

/// Puts a test in normal form. Tests of two fields, and most arithmetic on wide ones, have none.
pub fn solve(schema: &Schema, test: &Test) -> Option<Masked> {
    solve_directly(schema, test).or_else(|| enumerate(schema, test))
}

/// Puts a test in normal form, if its only arithmetic is masks and shifts to the right.
pub fn solve_directly(schema: &Schema, test: &Test) -> Option<Masked> {
    let set = match &test.relation {
        Relation::In(set) | Relation::NotIn(set) => {
            let Set::Numbers(ranges) = &**set else { return None };
            let negated = matches!(test.relation, Relation::NotIn(_));
            Some(if negated { Cow::Owned(ranges.complement(u128::MAX)) } else { Cow::Borrowed(ranges) })
        }
        Relation::Compare(comparison, Term::Const(value)) => Some(Cow::Owned(match comparison {
            Comparison::Equal => Ranges::one(*value),
            Comparison::NotEqual => Ranges::one(*value).complement(u128::MAX),
            Comparison::LessOrEqual => Ranges::between(0, *value),
            Comparison::GreaterOrEqual => Ranges::between(*value, u128::MAX),
            Comparison::Less => Ranges::between(*value, u128::MAX).complement(u128::MAX),
            Comparison::Greater => Ranges::between(0, *value).complement(u128::MAX),
        })),
        Relation::Compare(..) => None,
    };
    set.zip(as_bits(schema, &test.term)).and_then(|(set, (subject, mask, shift))| {
        let bits = subject.ty(schema).bits()?;
        let inside = set.window(0, ones(bits - shift));
        let shifted = |&(low, high): &(u128, u128)| (low << shift, high << shift | ones(shift));
        let set = if shift == 0 { inside } else { inside.as_slice().iter().map(shifted).collect() };
        Some(Masked { subject, bits, mask, set })
    })
}

/// Reads a term as `(subject & mask) >> shift`.
fn as_bits(schema: &Schema, term: &Term) -> Option<(Term, u128, u32)> {
    match *term {
        Term::Const(_) => None,
        Term::Slice { field, start, length } if schema.field(field).ty.bits().is_some() => {
            let shift = schema.field(field).ty.bits()? - 8 * (start + length);
            Some((Term::Field(field), ones(8 * length) << shift, shift))
        }
        Term::Binary(operator, ref left, ref right) => {
            let Term::Const(value) = **right else { return None };
            let (subject, mask, shift) = as_bits(schema, left)?;
            let further = shift.saturating_add(value as u32);
            match operator {
                Operator::And => Some((subject, mask & value << shift, shift)),
                Operator::ShiftRight if Some(further) < subject.ty(schema).bits() => {
                    Some((subject, mask & !ones(further), further))
                }
                _ => None,
            }
        }
        _ => Some((term.clone(), term.ty(schema).max(), 0)),
    }
}

fn enumerate(schema: &Schema, test: &Test) -> Option<Masked> {
    let mut leaves = Vec::new();
    test.each_leaf(&mut |leaf| {
        if leaf.field().is_some() {
            leaves.push(leaf.clone());
        }
    });
    leaves.dedup();
    let [subject @ Term::Field(_)] = &leaves[..] else { return None };
    let bits = subject.ty(schema).bits().filter(|&bits| bits <= ENUMERABLE_BITS)?;
    let set = (0..=ones(bits)).filter(|&value| test.holds(schema, &|_| Value::Number(value)) == Truth::True).collect();
    Some(Masked { subject: subject.clone(), bits, mask: ones(bits), set })
}
