//! Programs as text.

use limen_proved::CheckedProgram;

use super::instruction::{JUMPS, LOADS, OPERATORS};

/// The slots that look at the record's length. Their loads and constants mean nothing to a policy.
const LENGTH_CHECK_SLOTS: usize = 7;

/// An instruction, as the kernel's verifier writes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub text: String,
    /// Where in the record a load reads.
    pub offset: Option<u16>,
    /// The verdict that the instruction puts in a register: the default, or a leaf's.
    pub verdict: Option<u32>,
}

/// Returns a line for each slot, so that jumps can be counted. The second of a 64-bit constant has no text.
pub fn listing(program: &CheckedProgram) -> Vec<Line> {
    let (slots, _) = program.bytes().as_chunks::<8>();
    let constant_at = |index: usize| slots.get(index).map_or(0, |&slot| (u64::from_le_bytes(slot) >> 32) as u32);
    let line = |(index, &[code, registers, low, high, ..]): (usize, &[u8; 8])| {
        let offset = u16::from_le_bytes([low, high]);
        let constant = constant_at(index);
        let to = registers & 0xf;
        let source = registers >> 4;
        let load = name(&LOADS, code);
        let width = if matches!(code & 7, 4 | 6) { 'w' } else { 'r' };
        let operand = |constant: String| if code & 8 == 0 { constant } else { format!("{width}{source}") };
        let text = match (code, load) {
            (_, Some(size)) => format!("r{to} = *({size} *)(r{source} +{offset})"),
            (0x00, _) => String::new(),
            (0x05, _) => format!("goto pc+{offset}"),
            (0x18, _) => format!("r{to} = {:#x}", u64::from(constant_at(index + 1)) << 32 | u64::from(constant)),
            (0x95, _) => "exit".to_owned(),
            (0xdc, _) => format!("r{to} = be{constant} r{to}"),
            _ if matches!(code & 7, 5 | 6) => {
                let relation = name(&JUMPS, code & 0xf0).unwrap_or("?");
                let right = operand(format!("{constant:#x}"));
                format!("if {width}{to} {relation} {right} goto pc+{offset}")
            }
            _ => {
                let operator = name(&OPERATORS, code & 0xf0).unwrap_or("=");
                format!("{width}{to} {operator} {}", operand((constant as i32).to_string()))
            }
        };
        let counts = index >= LENGTH_CHECK_SLOTS;
        Line {
            text,
            offset: (counts && load.is_some()).then_some(offset),
            verdict: (counts && code == 0xb7).then_some(constant),
        }
    };
    slots.iter().enumerate().map(line).collect()
}

fn name<K>(table: &[(K, u8, &'static str)], code: u8) -> Option<&'static str> {
    table.iter().find(|row| row.1 == code).map(|row| row.2)
}
