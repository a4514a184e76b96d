//! Seeded random classic BPF that passes the safety check, and packets for it.

use fastrand::Rng;

use crate::classic::{Instruction, Program};

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// Keeps clear of the corners where libpcap and Linux disagree.
    Common,
    /// Also shifts by any X, and adds any X to any offset.
    Linux,
}

const EDGES: [u32; 16] = [
    0,
    1,
    31,
    32,
    0x7f,
    0x80,
    0xff,
    0xfff,
    0x1000,
    0xffff,
    0x1_0000,
    0x7fff_ffff,
    0x8000_0000,
    0xffff_ff80,
    0xffff_fffc,
    u32::MAX,
];
const ARITHMETIC: [u16; 8] = [0x04, 0x14, 0x24, 0x34, 0x44, 0x54, 0x94, 0xa4];
const SIZES: [u16; 3] = [0x00, 0x08, 0x10];

fn pick<T: Copy>(rng: &mut Rng, options: &[T]) -> T {
    options[rng.usize(..options.len())]
}

fn constant(rng: &mut Rng) -> u32 {
    let options = [rng.u32(..), rng.u32(..4), rng.u32(..300), pick(rng, &EDGES)];
    pick(rng, &options)
}

/// Mostly inside a packet, so that a run goes on. Linux gives the last two megabytes meanings of its own.
fn offset(rng: &mut Rng) -> u32 {
    match rng.u32(..40) {
        0 => constant(rng).min(0xffdf_ffff),
        1..4 => rng.u32(56..300),
        _ => rng.u32(..56),
    }
}

/// Instructions that no jump leads into the middle of. A jump's targets are filled in later.
fn block(rng: &mut Rng, dialect: Dialect, slots: &[u32], may_leave: bool) -> Vec<Instruction> {
    let (k, slot, size, shift) = (constant(rng), pick(rng, slots), pick(rng, &SIZES), pick(rng, &[0x64, 0x74]));
    let masked_x = |mask| vec![(0x02, slot), (0x87, 0), (0x54, mask), (0x07, 0), (0x60, slot)];
    let is_wild = dialect == Dialect::Linux && rng.bool();
    let block = match rng.u32(..if may_leave { 26 } else { 25 }) {
        0..3 => vec![(0x20 | size, offset(rng))],
        3 if is_wild => vec![(0x01, k), (0x40 | size, offset(rng).wrapping_sub(k))],
        3 => [masked_x(0x1f), vec![(0x40 | size, offset(rng))]].concat(),
        4 => vec![(0xb1, offset(rng)), (0x40 | size, rng.u32(..20))],
        5 if may_leave && !is_wild && rng.u32(..4) == 0 => vec![(0x01, offset(rng)), (0x40 | size, 0)],
        5 | 6 => vec![(pick(rng, &[0x00, 0x01, 0x80, 0x81, 0x07, 0x87, 0x84]), k)],
        7 | 8 => vec![(pick(rng, &[0x60, 0x61]), slot)],
        9 => vec![(pick(rng, &[0x02, 0x03]), rng.u32(..16))],
        10..14 => vec![(pick(rng, &ARITHMETIC), k)],
        14..17 => vec![(pick(rng, &ARITHMETIC) | 8, k)],
        17 => vec![(shift, rng.u32(..32))],
        18 if is_wild => vec![(shift | 8, k)],
        18 => [masked_x(31), vec![(shift | 8, k)]].concat(),
        19..24 => vec![(pick(rng, &[0x15, 0x25, 0x35, 0x45]) | pick(rng, &[0, 0, 8]), k)],
        24 => vec![(0x05, 0)],
        _ => vec![(pick(rng, &[0x06, 0x06, 0x16]), pick(rng, &[0, 1, k]))],
    };
    block.into_iter().map(|(code, k)| (code, 0, 0, if matches!(code, 0x34 | 0x94) { k.max(1) } else { k })).collect()
}

pub fn program(rng: &mut Rng, dialect: Dialect) -> Program {
    let slots: Vec<_> = (0..rng.usize(1..4)).map(|_| rng.u32(..16)).collect();
    let count = if rng.u32(..100) == 0 { rng.usize(100..650) } else { rng.usize(1..30) };
    let is_frameless = rng.u32(..4) == 0;
    let mut blocks = vec![slots.iter().map(|&slot| (0x02, 0, 0, slot)).collect()];
    // Often enough, A and X are left as they start.
    blocks.extend((rng.u32(..4) > 0).then(|| vec![(0x01, 0, 0, rng.u32(1..)), (0x20, 0, 0, 0)]));
    blocks.extend((0..count).map(|index| block(rng, dialect, &slots, count < 100 || index % 16 == 0)));
    // What is returned hangs on all the state.
    blocks.push(vec![(0x24, 0, 0, 0x0100_0193), (0xac, 0, 0, 0)]);
    blocks.push(slots.iter().flat_map(|&slot| [(0x61, 0, 0, slot), (0x0c, 0, 0, 0)]).collect());
    blocks.push(vec![(0x16, 0, 0, 0)]);
    blocks.retain(|block: &Vec<_>| {
        !is_frameless || block.iter().all(|&(code, ..)| code != 0x02 && code != 0x03 && code & 0xe6 != 0x60)
    });
    let starts: Vec<_> =
        blocks.iter().scan(0, |next, block| Some(std::mem::replace(next, *next + block.len()))).collect();
    let mut program = blocks.concat();
    for (at, (code, yes, no, k)) in program.iter_mut().enumerate().filter(|(_, (code, ..))| code & 7 == 5) {
        let skips: Vec<_> = starts.iter().filter_map(|start| start.checked_sub(at + 1)).collect();
        let mut skip = |most| {
            let reach = skips.partition_point(|&skip| skip <= most).min(pick(rng, &[1, 2, 4, 4, usize::MAX]));
            pick(rng, &skips[..reach])
        };
        if *code == 0x05 {
            *k = skip(usize::MAX) as u32;
        } else {
            (*yes, *no) = (skip(255) as u8, skip(255) as u8);
        }
    }
    Program(program)
}

/// One ends just at, or just short of, the end of one of the program's loads.
pub fn packets(rng: &mut Rng, program: &Program) -> [Vec<u8>; 4] {
    let ends = program.0.iter().filter(|(code, .., k)| matches!(code, 0x20 | 0x28 | 0x30 | 0xb1) && *k <= 0x1_0000);
    let ends: Vec<_> =
        ends.map(|&(code, .., k)| k as usize + [4, 2, 1][usize::from(code >> 3 & 3)]).chain([1]).collect();
    [rng.usize(..64), rng.usize(64..100), rng.usize(100..320), pick(rng, &ends) - rng.usize(..2)].map(|length| {
        let most = pick(rng, &[1, 255, 255]);
        (0..length).map(|_| rng.u8(..=most)).collect()
    })
}
