//! A checked program, as a function that a program of any type can call.

use limen_proved::{CheckedProgram, Relation};

use super::instruction::{Instruction, Operand, RECORD, Test, VERDICT, prologue};

/// Its argument is the address of a whole record, or null. All that follows the test of a packet's length stays as it
/// was checked.
pub fn as_function(program: &CheckedProgram) -> Vec<u8> {
    let is_null = Test { left: RECORD, relation: Relation::Equal, right: Operand::Constant(0), is_narrow: false };
    let mut bytes = Vec::new();
    for instruction in [
        Instruction::Jump { test: is_null, when: false },
        Instruction::Move(VERDICT, Operand::Constant(-1)),
        Instruction::Exit,
    ] {
        instruction.encode(2, &mut bytes);
    }
    // The prologue's last instruction sets the default verdict.
    bytes.extend(&program.bytes()[prologue(0, 0).len() - 8..]);
    bytes
}
