//! From a formula to bytecode, written from its end so that every jump's target is known.
//!
//! The kernel's audit visits only what `yes` leads to, so `yes` always goes to the next instruction.

use limen_jit::diag::{self, Bytecode, Condition, Instruction};
use limen_policy::Diagnostic;

use crate::lower::{Formula, too_long};

/// A place in the bytecode, as the number of bytes before its end.
type Label = isize;
const SELECT: Label = 0;
const REJECT: Label = -4;

#[derive(Default)]
struct Emitter {
    reversed: Vec<Instruction>,
    here: Label,
}

pub fn bytecode(formula: &Formula) -> Result<Bytecode, Diagnostic> {
    let mut emitter = Emitter::default();
    emitter.branch(formula, SELECT, REJECT);
    if emitter.here as usize > diag::MAX_BYTES {
        return Err(too_long());
    }
    emitter.reversed.reverse();
    Bytecode::check(&diag::encode(&emitter.reversed)).map_err(|fault| {
        Diagnostic::error(None, format!("the bytecode failed its check: {fault}")).hint("this is a bug in Limen")
    })
}

impl Emitter {
    fn branch(&mut self, formula: &Formula, yes: Label, no: Label) {
        match formula {
            Formula::Holds(condition) => {
                if yes != self.here {
                    self.put(Condition::Never, yes);
                }
                self.put(*condition, no);
            }
            Formula::Not(inner) => self.branch(inner, no, yes),
            Formula::All(parts) => {
                let mut next = yes;
                for part in parts.iter().rev() {
                    self.branch(part, next, no);
                    next = self.here;
                }
            }
        }
    }

    fn put(&mut self, condition: Condition, no: Label) {
        self.here += Label::from(condition.size());
        self.reversed.push(Instruction { condition, yes: condition.size(), no: (self.here - no) as u16 });
    }
}
