//! Machine code as text, by disassemblers that owe nothing to the JIT or its specification.

use std::collections::BTreeMap;

use iced_x86::{DecoderOptions, Formatter, IntelFormatter};
use limen_jit::Processor;
use yaxpeax_arch::{Decoder, U8Reader};
use yaxpeax_arm::armv8::a64::{InstDecoder, Operand};

/// Returns a line for each instruction. A remark goes beside the instruction at its offset.
pub fn listing(processor: Processor, code: &[u8], remarks: &BTreeMap<usize, String>) -> Vec<String> {
    let (mut lines, mut offset) = (Vec::new(), 0);
    while offset < code.len() {
        let (text, length) = instruction(processor, code, offset);
        let bytes: String = code[offset..offset + length].iter().map(|byte| format!("{byte:02x}")).collect();
        let remark = remarks.get(&offset).map(|remark| format!("; {remark}")).unwrap_or_default();
        lines.push(format!("{:<8}{bytes:<22}{text:<32}{remark}", format!("{offset:#x}:")).trim_end().to_owned());
        offset += length;
    }
    lines
}

/// Returns the text and the length of the instruction at an offset.
pub fn instruction(processor: Processor, code: &[u8], offset: usize) -> (String, usize) {
    let rest = code.get(offset..).unwrap_or_default();
    match processor {
        Processor::X86_64 => x86(rest, offset),
        Processor::Aarch64 => (arm(rest, offset).unwrap_or("(bad)".into()), rest.len().min(4)),
    }
}

fn x86(bytes: &[u8], offset: usize) -> (String, usize) {
    let instruction = iced_x86::Decoder::with_ip(64, bytes, offset as u64, DecoderOptions::NONE).decode();
    let (mut formatter, mut text) = (IntelFormatter::new(), String::new());
    let style = formatter.options_mut();
    style.set_hex_prefix("0x");
    style.set_hex_suffix("");
    style.set_uppercase_hex(false);
    style.set_branch_leading_zeros(false);
    style.set_show_branch_size(false);
    style.set_space_after_operand_separator(true);
    formatter.format(&instruction, &mut text);
    (text, instruction.len().max(1))
}

fn arm(bytes: &[u8], offset: usize) -> Option<String> {
    let instruction = InstDecoder::default().decode(&mut U8Reader::new(bytes)).ok()?;
    let text = instruction.to_string();
    Some(match instruction.operands[0] {
        Operand::PCOffset(distance) => format!("{} {:#x}", text.split(' ').next()?, offset as i64 + distance),
        _ => text,
    })
}
