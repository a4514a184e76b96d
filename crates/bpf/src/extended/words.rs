//! The code that works out each word of a policy.

use limen_proved::{Operator, Term};

use super::instruction::{Instruction, Operand, RECORD, REGISTERS, Register, Test, WORD};

pub struct Word {
    /// The code that leaves the word in [`WORD`], or else leaves the operands of `comparison`.
    pub code: Vec<Instruction>,
    /// For a word that is a comparison, the test under which the word is 1 rather than 0.
    pub comparison: Option<Test>,
    /// The code leaves this register alone, and those after it.
    pub first_spare: Register,
    /// The bits that may be set.
    pub support: u32,
}

impl Word {
    /// Compiles a term. Returns `None` if the registers do not suffice, or no instruction can compute it.
    pub fn new(term: &Term) -> Option<Self> {
        let free: Vec<_> = (WORD..REGISTERS).collect();
        let mut code = Vec::new();
        let comparison = if let Term::Compare(relation, left, right) = term {
            let right = operands(left, right, &free, &mut code)?;
            Some(Test { left: WORD, relation: *relation, right, is_narrow: false })
        } else {
            compute(term, &free, &mut code)?;
            None
        };
        Some(Self { code, comparison, first_spare: WORD + registers(term), support: support(term) })
    }
}

/// Returns the bits that a term may set, as the checker's `Term.support` does. Testing other bits would make dead code,
/// which the verifier takes quadratic time to remove.
fn support(term: &Term) -> u32 {
    match term {
        Term::Load { bytes: 1, .. } | Term::BigEndian { bytes: 1, .. } => 0xff,
        Term::Load { bytes: 2, .. } | Term::BigEndian { bytes: 2, .. } => 0xffff,
        Term::Compare(..) => 1,
        Term::Binary(Operator::ShiftRight, _, shift) if **shift == Term::Const(63) => 1,
        _ => u32::MAX,
    }
}

fn immediate(term: &Term) -> Option<i32> {
    if let Term::Const(value) = *term { i32::try_from(value as i64).ok() } else { None }
}

/// Returns how many registers a term needs: its Sethi-Ullman number.
fn registers(term: &Term) -> u8 {
    let (Term::Binary(_, left, right) | Term::Compare(_, left, right)) = term else { return 1 };
    let (left, right) = (registers(left), if immediate(right).is_some() { 0 } else { registers(right) });
    if left == right { left + 1 } else { left.max(right) }
}

/// Emits code that leaves a term's value in the first free register.
fn compute(term: &Term, free: &[Register], code: &mut Vec<Instruction>) -> Option<()> {
    let to = *free.first()?;
    match *term {
        // Always wide, so that a listing can take every short constant for a verdict.
        Term::Const(value) => code.push(Instruction::Wide(to, value)),
        Term::Load { offset, bytes } | Term::BigEndian { offset, bytes } => {
            code.push(Instruction::Load { to, base: RECORD, offset: offset.try_into().ok()?, bytes });
            if bytes > 1 && matches!(term, Term::BigEndian { .. }) {
                code.push(Instruction::Swap { to, bytes });
            }
        }
        Term::Binary(operator, ref left, ref right) => {
            let right = operands(left, right, free, code)?;
            code.push(Instruction::Alu(operator, to, right));
        }
        Term::Compare(..) => return None,
    }
    Some(())
}

/// Emits code that leaves `left` in the first free register, and returns where `right` is. The side that needs more
/// registers goes first.
fn operands(left: &Term, right: &Term, free: &[Register], code: &mut Vec<Instruction>) -> Option<Operand> {
    if let Some(constant) = immediate(right) {
        return compute(left, free, code).map(|()| Operand::Constant(constant));
    }
    let [first, second, ref rest @ ..] = *free else { return None };
    if registers(left) >= registers(right) {
        compute(left, free, code)?;
        compute(right, &free[1..], code)?;
    } else {
        let swapped = [&[second, first], rest].concat();
        compute(right, &swapped, code)?;
        compute(left, &swapped[1..], code)?;
    }
    Some(Operand::Register(second))
}
