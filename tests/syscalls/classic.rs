//! An interpreter of seccomp filters that owes nothing to Limen's compiler or its specification.

#![allow(dead_code, reason = "the tests and the benchmark each use a part")]

use std::collections::BTreeSet;

use limen_syscalls::Call;

pub const LOAD: u16 = 0x20;
pub const AND: u16 = 0x54;
pub const GOTO: u16 = 0x05;
pub const JEQ: u16 = 0x15;
pub const JGT: u16 = 0x25;
pub const JGE: u16 = 0x35;
pub const JSET: u16 = 0x45;
pub const RETURN: u16 = 0x06;
pub const ALLOW: u32 = 0x7fff_0000;
pub const ENOSYS: u32 = 0x0005_0026;

/// The opcode, the two jumps and the constant.
pub type Instruction = (u16, u8, u8, u32);

#[derive(Clone, Debug, PartialEq)]
pub struct Program(pub Vec<Instruction>);

pub struct Path {
    pub verdict: u32,
    pub steps: usize,
    /// The kernel skips the filter for this call: see `seccomp_is_const_allow`.
    pub is_cached: bool,
    pub reads_arguments: bool,
}

impl Program {
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let decode = |&[a, b, yes, no, c, d, e, f]: &[u8; 8]| {
            (u16::from_le_bytes([a, b]), yes, no, u32::from_le_bytes([c, d, e, f]))
        };
        Self(bytes.as_chunks().0.iter().map(decode).collect())
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.0
            .iter()
            .flat_map(|&(code, yes, no, k)| [&code.to_le_bytes()[..], &[yes, no], &k.to_le_bytes()].concat())
            .collect()
    }

    /// The program must be one that the kernel accepts.
    pub fn run(&self, call: &Call) -> Path {
        let (words, mut scratch) = (call.words(), [0; 16]);
        let (mut at, mut a, mut x) = (0, 0u32, 0u32);
        let mut path = Path { verdict: 0, steps: 0, is_cached: true, reads_arguments: false };
        loop {
            let (code, yes, no, k) = self.0[at];
            (at, path.steps) = (at + 1, path.steps + 1);
            path.reads_arguments |= code == LOAD && k >= 8;
            path.is_cached &= !path.reads_arguments && [LOAD, AND, GOTO, JEQ, JGT, JGE, JSET, RETURN].contains(&code);
            let operand = if code & 8 == 0 { k } else { x };
            match code {
                LOAD => a = words[k as usize / 4],
                0x00 => a = k,
                0x01 => x = k,
                0x80 => a = 64,
                0x81 => x = 64,
                0x60 => a = scratch[k as usize],
                0x61 => x = scratch[k as usize],
                0x02 => scratch[k as usize] = a,
                0x03 => scratch[k as usize] = x,
                0x07 => x = a,
                0x87 => a = x,
                GOTO => at += k as usize,
                RETURN | 0x16 => {
                    let verdict = if code == RETURN { k } else { a };
                    return Path { verdict, is_cached: path.is_cached && verdict == ALLOW, ..path };
                }
                0x3c if x == 0 => return Path { is_cached: false, ..path },
                _ if code & 7 == 4 => a = arithmetic(code >> 4, a, operand),
                _ => {
                    let holds = [a == operand, a > operand, a >= operand, a & operand != 0][usize::from(code >> 4) - 1];
                    at += usize::from(if holds { yes } else { no });
                }
            }
        }
    }

    /// The most instructions on any path through the jumps.
    pub fn worst_path(&self) -> usize {
        let mut longest = vec![0; self.0.len()];
        for (at, &(code, yes, no, k)) in self.0.iter().enumerate().rev() {
            longest[at] = 1 + match code & 7 {
                6 => 0,
                5 if code == GOTO => longest[at + 1 + k as usize],
                5 => longest[at + 1 + usize::from(yes)].max(longest[at + 1 + usize::from(no)]),
                _ => longest[at + 1],
            };
        }
        longest[0]
    }

    /// Every constant that it compares or masks with, and their neighbours.
    pub fn boundaries(&self) -> BTreeSet<u32> {
        let constants = self
            .0
            .iter()
            .filter(|(code, ..)| matches!(code & 7, 4 | 5) && *code != GOTO)
            .map(|instruction| instruction.3);
        constants.chain([0]).flat_map(|k| [k.wrapping_sub(1), k, k.wrapping_add(1)]).collect()
    }
}

fn arithmetic(operation: u16, a: u32, b: u32) -> u32 {
    match operation {
        0 => a.wrapping_add(b),
        1 => a.wrapping_sub(b),
        2 => a.wrapping_mul(b),
        3 => a / b,
        4 => a | b,
        5 => a & b,
        6 => a.wrapping_shl(b),
        7 => a.wrapping_shr(b),
        8 => a.wrapping_neg(),
        _ => a ^ b,
    }
}
