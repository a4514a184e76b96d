//! The verdicts of a compiled filter, from any compiler that only masks, shifts and compares.

use limen_policy::diagram::{Bounded, Diagram, TooLarge};
use limen_policy::{Ranges, ones};
use rustc_hash::FxHashMap;

use super::{MAX_WORK, Verdicts};
use crate::actions::{taken_on, verdict};
use crate::seccomp_data;

/// The most pairs of an instruction and the registers with which it is reached.
const MAX_STATES: usize = 200_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Value {
    Const(u32),
    /// `(word & mask) >> shift`.
    Input {
        word: u32,
        mask: u32,
        shift: u32,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Registers {
    a: Value,
    x: Value,
    slots: [Value; 16],
}

type State = (usize, Registers);

enum Step {
    Return(u32),
    Go(usize),
    /// A condition, and the instructions that follow if it holds and if it fails.
    Branch(Diagram, [usize; 2]),
}

impl Verdicts {
    /// Returns the verdicts of a filter that the kernel would take, as it acts on them. Fails on other arithmetic.
    pub fn of_program(&mut self, bytes: &[u8]) -> Bounded<Diagram> {
        self.store.allow(MAX_WORK);
        let zero = Value::Const(0);
        let start = (0, Registers { a: zero, x: zero, slots: [zero; 16] });
        let mut done: FxHashMap<State, Diagram> = FxHashMap::default();
        let mut pending = vec![start];
        while let Some(&state) = pending.last() {
            let (at, mut registers) = state;
            let step = self.step(bytes.as_chunks().0.get(at).ok_or(TooLarge)?, at, &mut registers)?;
            let next = match &step {
                Step::Return(_) => &[][..],
                Step::Go(next) => std::slice::from_ref(next),
                Step::Branch(_, both) => both,
            };
            if let Some(&unknown) = next.iter().find(|&&next| !done.contains_key(&(next, registers))) {
                pending.push((unknown, registers));
                continue;
            }
            let result = match step {
                Step::Return(value) => self.leaf(verdict(taken_on(value))),
                Step::Go(next) => done[&(next, registers)],
                Step::Branch(holds, [yes, no]) => {
                    self.choose(holds, done[&(yes, registers)], done[&(no, registers)])?
                }
            };
            done.insert(state, result);
            pending.pop();
            if done.len() > MAX_STATES {
                return Err(TooLarge);
            }
        }
        Ok(done[&start])
    }

    fn choose(&mut self, holds: Diagram, yes: Diagram, no: Diagram) -> Bounded<Diagram> {
        let fails = self.store.not(holds)?;
        let (yes, no) = (self.store.and(holds, yes)?, self.store.and(fails, no)?);
        self.store.or(yes, no)
    }

    /// Returns the verdicts of two filters in force together. The kernel takes the stricter action, and else the newer's.
    pub fn stacked(&mut self, older: Diagram, newer: Diagram) -> Bounded<Diagram> {
        let rank = |value: u32| (value & 0xffff_0000).cast_signed();
        let mut result = newer;
        for (value, given) in self.cases(older) {
            let is_milder = self.matching(newer, |other| rank(other) > rank(value));
            let (wins, leaf) = (self.store.and(given, is_milder)?, self.leaf(value));
            result = self.choose(wins, leaf, result)?;
        }
        Ok(result)
    }

    fn step(&mut self, instruction: &[u8; 8], at: usize, registers: &mut Registers) -> Bounded<Step> {
        let [code, _, yes, no, constant @ ..] = *instruction;
        let constant = u32::from_le_bytes(constant);
        let slot = constant as usize % 16;
        let operand = if code & 0x08 == 0 { Value::Const(constant) } else { registers.x };
        let known = |value| if let Value::Const(value) = value { Ok(value) } else { Err(TooLarge) };
        match code {
            0x00 => registers.a = Value::Const(constant),
            0x01 => registers.x = Value::Const(constant),
            0x02 => registers.slots[slot] = registers.a,
            0x03 => registers.slots[slot] = registers.x,
            0x05 => return Ok(Step::Go(at + 1 + constant as usize)),
            0x06 => return Ok(Step::Return(constant)),
            0x07 => registers.x = registers.a,
            0x16 => return known(registers.a).map(Step::Return),
            0x20 => registers.a = Value::Input { word: constant / 4, mask: u32::MAX, shift: 0 },
            0x60 => registers.a = registers.slots[slot],
            0x61 => registers.x = registers.slots[slot],
            0x80 => registers.a = Value::Const(64),
            0x81 => registers.x = Value::Const(64),
            0x87 => registers.a = registers.x,
            _ if code & 0x07 == 0x04 => registers.a = computed(code & 0xf0, registers.a, known(operand)?)?,
            _ => {
                let [yes, no] = [yes, no].map(|skipped| at + 1 + usize::from(skipped));
                return Ok(match self.comparison(code & 0xf0, registers.a, known(operand)?)? {
                    Diagram::TRUE => Step::Go(yes),
                    Diagram::FALSE => Step::Go(no),
                    holds => Step::Branch(holds, [yes, no]),
                });
            }
        }
        Ok(Step::Go(at + 1))
    }

    fn comparison(&mut self, jump: u8, value: Value, constant: u32) -> Bounded<Diagram> {
        let bound = u128::from(constant);
        let (value, ranges) = match jump {
            0x10 => (value, Ranges::one(bound)),
            0x20 => (value, Ranges::between(bound + 1, ones(32))),
            0x30 => (value, Ranges::between(bound, ones(32))),
            _ => (computed(0x50, value, constant)?, Ranges::between(1, ones(32))),
        };
        let (word, mask, shift) = match value {
            Value::Const(value) => return Ok(ranges.contains(value.into()).into()),
            Value::Input { word, mask, shift } => (word, mask, shift),
        };
        let field = seccomp_data::field_of(word);
        let half = 32 * (word - seccomp_data::word(field));
        let placed = |&(low, high): &(u128, u128)| (low << (shift + half), high << (shift + half) | ones(shift + half));
        self.test(field, u64::from(mask) << half, &ranges.as_slice().iter().map(placed).collect())
    }
}

fn computed(operation: u8, value: Value, operand: u32) -> Bounded<Value> {
    match (operation, value) {
        (0x50, Value::Const(value)) => Ok(Value::Const(value & operand)),
        (0x40, Value::Const(value)) => Ok(Value::Const(value | operand)),
        (0x50, Value::Input { word, mask, shift }) => Ok(Value::Input { word, mask: mask & operand << shift, shift }),
        (0x70, Value::Input { word, mask, shift }) if operand < 32 - shift => {
            Ok(Value::Input { word, mask: mask & u32::MAX << (shift + operand), shift: shift + operand })
        }
        _ => Err(TooLarge),
    }
}
