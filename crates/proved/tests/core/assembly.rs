//! Filters and policies, written by hand.

use limen_proved::{Condition, Digit, Policy, Rule};

pub const ALLOW: u32 = 0x7fff_0000;
pub const KILL: u32 = 0;

pub const LD: u16 = 0x20;
pub const LD_K: u16 = 0x00;
pub const LDX_K: u16 = 0x01;
pub const LD_LEN: u16 = 0x80;
pub const LD_MEM: u16 = 0x60;
pub const LDX_MEM: u16 = 0x61;
pub const ST: u16 = 0x02;
pub const STX: u16 = 0x03;
pub const ADD: u16 = 0x04;
pub const SUB: u16 = 0x14;
pub const MUL: u16 = 0x24;
pub const DIV: u16 = 0x34;
pub const OR: u16 = 0x44;
pub const AND: u16 = 0x54;
pub const LSH: u16 = 0x64;
pub const RSH: u16 = 0x74;
pub const NEG: u16 = 0x84;
pub const MOD: u16 = 0x94;
pub const XOR: u16 = 0xa4;
pub const JA: u16 = 0x05;
pub const JEQ: u16 = 0x15;
pub const JGT: u16 = 0x25;
pub const JGE: u16 = 0x35;
pub const JSET: u16 = 0x45;
pub const RET: u16 = 0x06;
pub const RET_A: u16 = 0x16;
pub const TAX: u16 = 0x07;
pub const TXA: u16 = 0x87;
/// Added to an operation or a jump, takes X in place of the constant.
pub const X: u16 = 0x08;

pub type Instruction = [u8; 8];

pub fn jump(code: u16, k: u32, yes: u8, no: u8) -> Instruction {
    (u64::from(k) << 32 | u64::from(no) << 24 | u64::from(yes) << 16 | u64::from(code)).to_le_bytes()
}

pub fn op(code: u16, k: u32) -> Instruction {
    jump(code, k, 0, 0)
}

pub fn load(word: u32) -> Instruction {
    op(LD, 4 * word)
}

/// Builds a filter that allows what falls out of `tests`, and kills what skips one instruction more.
pub fn filter(tests: &[Instruction]) -> Vec<u8> {
    [tests, &[op(RET, ALLOW), op(RET, KILL)]].concat().concat()
}

pub fn masked(word: u32, mask: u32, low: u32, high: u32) -> Condition {
    Condition::Between(vec![Digit { word, mask, low, high }])
}

pub fn equals(word: u32, value: u32) -> Condition {
    masked(word, u32::MAX, value, value)
}

pub fn argument(index: u32, low: u64, high: u64) -> Condition {
    let digit =
        |word, shift: u32| Digit { word, mask: u32::MAX, low: (low >> shift) as u32, high: (high >> shift) as u32 };
    Condition::Between(vec![digit(5 + 2 * index, 32), digit(4 + 2 * index, 0)])
}

pub fn allow_if(condition: Condition) -> Policy {
    Policy { rules: vec![Rule { condition, verdict: ALLOW }], default: KILL }
}
