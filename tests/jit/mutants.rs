//! The kernel's machine code, with one jump or one constant changed.

use std::fs;
use std::sync::Arc;

use iced_x86::{Decoder, DecoderOptions};
use limen_policy::Source;

use crate::harness::*;

pub fn policies() -> Vec<String> {
    files_under(&repository().join("policies/peripherals")).iter().map(|path| path.display().to_string()).collect()
}

/// Changes the low bit of each jump's distance and condition, of each constant and of each offset. Gives their number.
pub fn assert_only_the_original_passes(policy: &str, path: &str) -> usize {
    let code = fs::read(path).unwrap();
    let rules = limen_peripherals::read(&Arc::new(Source::read(policy.as_ref()).unwrap())).unwrap();
    let (program, mut decoder, mut places) =
        (rules.compile().unwrap(), Decoder::new(64, &code, DecoderOptions::NONE), Vec::new());
    let mut is_after_leave = false;
    while decoder.can_decode() {
        let (start, instruction) = (decoder.position(), decoder.decode());
        let (parts, name) = (decoder.get_constant_offsets(&instruction), instruction.mnemonic());
        // The thunk that stands in for `ret` is assumed, wherever it is.
        if !std::mem::replace(&mut is_after_leave, name == iced_x86::Mnemonic::Leave) {
            // Older kernels give `movzx` a prefix that does nothing, so a jump to just past it is still right.
            let is_lenient = code[instruction.near_branch_target() as usize..].starts_with(&[0x48, 0x0f]);
            places.extend((parts.has_immediate() && !is_lenient).then(|| start + parts.immediate_offset()));
            places.extend(parts.has_displacement().then(|| start + parts.displacement_offset()));
            places.extend(instruction.is_jcc_short_or_near().then(|| start + parts.immediate_offset() - 1));
        }
    }
    let changed = |place: usize| [&code[..place], &[code[place] ^ 1], &code[place + 1..]].concat();
    for &place in &places {
        assert!(program.check_native(&changed(place)).is_err(), "{policy} passes with byte {place:#x} changed");
    }
    limen(&["verify", "--native", policy, path]).exits(0);
    fs::write(path, changed(places[places.len() / 2])).unwrap();
    limen(&["verify", "--native", policy, path]).exits(1).says("rejected");
    places.len()
}
