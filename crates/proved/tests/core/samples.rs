//! Seeded policies and programs over two words, of which only the bits in `BITS` matter.

use fastrand::Rng;
use limen_proved::{Condition, Digit, Policy, Rule};

use crate::assembly::*;

const BITS: u32 = 0x8000_0105;
const WORDS: [u32; 2] = [0, 5];

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

fn number(rng: &mut Rng) -> u32 {
    (rng.u32(..) & BITS).wrapping_add(pick(rng, &[0, 0, 0, 0, 1, u32::MAX]))
}

/// Returns one input for each way in which those bits can be set.
pub fn inputs() -> impl Iterator<Item = [u32; 16]> {
    let values = || std::iter::successors(Some(BITS), |value| value.checked_sub(1).map(|less| less & BITS));
    values().flat_map(move |first| {
        values().map(move |second| {
            let mut input = [0; 16];
            input[WORDS[0] as usize] = first;
            input[WORDS[1] as usize] = second;
            input
        })
    })
}

fn condition(rng: &mut Rng, depth: u32) -> Condition {
    let parts = |rng: &mut Rng| (0..rng.u32(..4)).map(|_| condition(rng, depth - 1)).collect();
    let digit = |rng: &mut Rng| {
        let word = pick(rng, &WORDS);
        let mask = (rng.u32(..) | rng.u32(..)) & BITS;
        let low = number(rng);
        Digit { word, mask, low, high: if rng.bool() { low } else { number(rng) } }
    };
    match rng.u32(..if depth == 0 { 8 } else { 20 }) {
        0 => Condition::Const(rng.bool()),
        1..8 => Condition::Between((0..pick(rng, &[0, 1, 1, 1, 1, 2, 2, 3])).map(|_| digit(rng)).collect()),
        8..11 => Condition::Not(Box::new(condition(rng, depth - 1))),
        11..15 => Condition::All(parts(rng)),
        _ => Condition::Any(parts(rng)),
    }
}

pub fn policy(rng: &mut Rng) -> Policy {
    let rules = (0..rng.u32(..6)).map(|_| Rule { condition: condition(rng, 3), verdict: rng.u32(..4) }).collect();
    Policy { rules, default: rng.u32(..4) }
}

/// Returns a safe program, with no product or quotient.
pub fn program(rng: &mut Rng) -> Vec<u8> {
    let mut blocks = vec![vec![op(ST, 0), op(STX, 1), load(0), op(AND, BITS)]];
    let length = rng.u8(1..16);
    for left in (0..length).rev() {
        let operand = pick(rng, &[0, 0, X]);
        let k = number(rng);
        // Each block is two instructions, so no jump can part a load from its mask.
        let block = match rng.u32(..12) {
            0..2 => [load(pick(rng, &WORDS)), op(AND, BITS)],
            2..4 => [op(pick(rng, &[ADD, SUB, AND, OR, XOR]) + operand, k), op(JA, 0)],
            4 => [op(pick(rng, &[LSH, RSH]) + operand, k % 32), op(JA, 0)],
            5 => [op(pick(rng, &[TAX, TXA, NEG, LD_K, LDX_K, LD_LEN]), k), op(JA, 0)],
            6 => [op(pick(rng, &[ST, STX, LD_MEM, LDX_MEM]), k % 2), op(JA, 0)],
            7 => [op(JA, 0), op(RET, k % 4)],
            _ => {
                let code = pick(rng, &[JEQ, JGT, JGE, JSET]) + operand;
                [op(JA, 0), jump(code, k, 2 * rng.u8(..=left), 2 * rng.u8(..=left))]
            }
        };
        blocks.push(block.to_vec());
    }
    blocks.push(vec![op(RET_A, 0)]);
    blocks.concat().concat()
}

/// Returns a policy with a rule for each of `inputs()`.
pub fn table(verdict: impl Fn(&[u32; 16]) -> u32) -> Policy {
    let rule = |input: [u32; 16]| {
        let is = |word: u32| masked(word, BITS, input[word as usize], input[word as usize]);
        Rule { condition: Condition::All(WORDS.map(is).to_vec()), verdict: verdict(&input) }
    };
    Policy { rules: inputs().map(rule).collect(), default: 0 }
}
