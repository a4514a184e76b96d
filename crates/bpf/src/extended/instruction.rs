//! The instructions that the emitter uses, and their bytes.

use limen_proved::{Operator, Relation};

pub type Register = u8;

/// The register that holds the least verdict so far.
pub const VERDICT: Register = 0;
pub const RECORD: Register = 1;
/// The register that holds the word under test. The registers after it are free too.
pub const WORD: Register = 2;
pub const REGISTERS: Register = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    /// A constant that is sign-extended to 64 bits.
    Constant(i32),
    Register(Register),
}

/// A question about a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Test {
    pub left: Register,
    pub relation: Relation,
    pub right: Operand,
    /// Only the low 32 bits of each side are compared.
    pub is_narrow: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Instruction {
    Move(Register, Operand),
    Wide(Register, u64),
    Alu(Operator, Register, Operand),
    /// The 32-bit `and`, by which the checker tells a digit's mask from part of a term.
    Mask(Register, u32),
    Swap {
        to: Register,
        bytes: u8,
    },
    Load {
        to: Register,
        base: Register,
        offset: i16,
        bytes: u8,
    },
    /// `VERDICT = min(VERDICT, WORD)`. It has no branch, after which the verifier would follow each
    /// verdict apart.
    TakeLeast,
    Goto,
    Jump {
        test: Test,
        when: bool,
    },
    Exit,
}

/// For each operator: the high four bits of its opcode, and how the verifier writes it.
pub const OPERATORS: [(Operator, u8, &str); 10] = [
    (Operator::Add, 0x00, "+="),
    (Operator::Subtract, 0x10, "-="),
    (Operator::Multiply, 0x20, "*="),
    (Operator::Divide, 0x30, "/="),
    (Operator::Or, 0x40, "|="),
    (Operator::And, 0x50, "&="),
    (Operator::ShiftLeft, 0x60, "<<="),
    (Operator::ShiftRight, 0x70, ">>="),
    (Operator::Remainder, 0x90, "%="),
    (Operator::Xor, 0xa0, "^="),
];

/// For each jump, taken when a relation is true or when it is false: the high four bits of its opcode, and how the
/// verifier writes it.
pub const JUMPS: [((Relation, bool), u8, &str); 6] = [
    ((Relation::Equal, true), 0x10, "=="),
    ((Relation::Equal, false), 0x50, "!="),
    ((Relation::Less, true), 0xa0, "<"),
    ((Relation::Less, false), 0x30, ">="),
    ((Relation::LessOrEqual, true), 0xb0, "<="),
    ((Relation::LessOrEqual, false), 0x20, ">"),
];

/// For each size of load in bytes: its whole opcode, and how the verifier writes it.
pub const LOADS: [(u8, u8, &str); 4] = [(1, 0x71, "u8"), (2, 0x69, "u16"), (4, 0x61, "u32"), (8, 0x79, "u64")];

const TAKE_LEAST: [Instruction; 5] = [
    Instruction::Alu(Operator::Subtract, WORD, Operand::Register(VERDICT)),
    Instruction::Move(WORD + 1, Operand::Register(WORD)),
    Instruction::Alu(Operator::ShiftRight, WORD + 1, Operand::Constant(63)),
    Instruction::Alu(Operator::Multiply, WORD, Operand::Register(WORD + 1)),
    Instruction::Alu(Operator::Add, VERDICT, Operand::Register(WORD)),
];

/// Looks up an opcode. A key that is missing gets opcode 0, which the checker refuses.
fn opcode<K: PartialEq>(table: &[(K, u8, &str)], key: K) -> u8 {
    table.iter().find(|row| row.0 == key).map_or(0, |row| row.1)
}

impl Instruction {
    pub fn slots(self) -> usize {
        match self {
            Self::Wide(..) => 2,
            Self::TakeLeast => TAKE_LEAST.len(),
            _ => 1,
        }
    }

    pub fn falls_through(self) -> bool {
        !matches!(self, Self::Goto | Self::Exit)
    }

    /// Appends little-endian `struct bpf_insn`s. A jump passes over `skip` slots.
    pub fn encode(self, skip: i16, bytes: &mut Vec<u8>) {
        let mut slot = |code: u8, to: Register, source: Register, offset: i16, constant: i32| {
            let [a, b] = offset.to_le_bytes();
            let [c, d, e, f] = constant.to_le_bytes();
            bytes.extend([code, source << 4 | to, a, b, c, d, e, f]);
        };
        let mut with = |code: u8, to: Register, operand: Operand, offset: i16| match operand {
            Operand::Constant(constant) => slot(code, to, 0, offset, constant),
            Operand::Register(source) => slot(code | 8, to, source, offset, 0),
        };
        match self {
            Self::Move(to, operand) => with(0xb7, to, operand, 0),
            Self::Alu(operator, to, operand) => with(opcode(&OPERATORS, operator) | 7, to, operand, 0),
            Self::Jump { test, when } => {
                let class = if test.is_narrow { 6 } else { 5 };
                with(opcode(&JUMPS, (test.relation, when)) | class, test.left, test.right, skip);
            }
            Self::Wide(to, value) => {
                slot(0x18, to, 0, 0, value as i32);
                slot(0, 0, 0, 0, (value >> 32) as i32);
            }
            Self::Mask(to, mask) => slot(0x54, to, 0, 0, mask as i32),
            Self::Swap { to, bytes } => slot(0xdc, to, 0, 0, 8 * i32::from(bytes)),
            Self::Load { to, base, offset, bytes } => slot(opcode(&LOADS, bytes), to, base, offset, 0),
            Self::Goto => slot(0x05, 0, 0, skip, 0),
            Self::Exit => slot(0x95, 0, 0, 0, 0),
            Self::TakeLeast => {
                for part in &TAKE_LEAST {
                    part.encode(0, bytes);
                }
            }
        }
    }
}

/// Emits the code that returns all ones for a record that is too short, and otherwise sets the default verdict.
pub fn prologue(size: u16, default: u32) -> Vec<u8> {
    let end = WORD;
    let needed = WORD + 1;
    let fits = Test { left: needed, relation: Relation::LessOrEqual, right: Operand::Register(end), is_narrow: false };
    let mut bytes = Vec::new();
    for instruction in [
        Instruction::Load { to: end, base: 1, offset: 4, bytes: 4 },
        Instruction::Load { to: RECORD, base: 1, offset: 0, bytes: 4 },
        Instruction::Move(needed, Operand::Register(RECORD)),
        Instruction::Alu(Operator::Add, needed, Operand::Constant(size.into())),
        Instruction::Jump { test: fits, when: true },
        Instruction::Move(VERDICT, Operand::Constant(-1)),
        Instruction::Exit,
        Instruction::Move(VERDICT, Operand::Constant(default as i32)),
    ] {
        instruction.encode(2, &mut bytes);
    }
    bytes
}
