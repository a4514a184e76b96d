//! The specification against the kernel. It is here because only this crate can load unchecked bytes.

#[path = "../../tests/extended/machine.rs"]
mod machine;

use fastrand::Rng;
use limen_proved::{Interpreter, Operator, ProgramFault};

use super::instruction::{Instruction, JUMPS, LOADS, OPERATORS, Operand, RECORD, Test, VERDICT, prologue};
use limen_linux::bpf::Program;

const SIZE: u16 = 32;
const SCRATCH: [u8; 9] = [0, 2, 3, 4, 5, 6, 7, 8, 9];

fn number(rng: &mut Rng) -> u64 {
    let edge = [0, 64, 1 << 31, 1 << 32, 1 << 63][rng.usize(..5)];
    if rng.bool() { rng.u64(..) } else { u64::wrapping_add(edge, rng.i64(-2..3) as u64) }
}

fn load(to: u8, rng: &mut Rng) -> Instruction {
    let bytes = rng.choice(LOADS).unwrap().0;
    Instruction::Load { to, base: RECORD, offset: rng.i16(0..=SIZE as i16 - i16::from(bytes)), bytes }
}

fn instruction(rng: &mut Rng) -> Instruction {
    let [to, source] = [(); 2].map(|()| rng.choice(SCRATCH).unwrap());
    let operand = if rng.bool() { Operand::Register(source) } else { Operand::Constant(number(rng) as i32) };
    match rng.u8(..12) {
        0 => Instruction::Move(to, operand),
        1 => Instruction::Wide(to, number(rng)),
        2 => Instruction::Mask(to, number(rng) as u32),
        3 => Instruction::Swap { to, bytes: 2 << rng.u8(..3) },
        4 => load(to, rng),
        5 | 6 => {
            let (relation, when) = rng.choice(JUMPS).unwrap().0;
            Instruction::Jump { test: Test { left: to, relation, right: operand, is_narrow: rng.bool() }, when }
        }
        _ => match (rng.choice(OPERATORS).unwrap().0, operand) {
            (shift @ (Operator::ShiftLeft | Operator::ShiftRight), Operand::Constant(by)) => {
                Instruction::Alu(shift, to, Operand::Constant(by & 63))
            }
            (operator, Operand::Constant(0)) => Instruction::Alu(operator, to, Operand::Constant(1)),
            (operator, _) => Instruction::Alu(operator, to, operand),
        },
    }
}

/// Returns a random program whose result depends on every bit of every register.
fn program(rng: &mut Rng) -> Vec<u8> {
    let mut code: Vec<_> = SCRATCH.iter().map(|&to| load(to, rng)).collect();
    code.extend((0..rng.usize(1..24)).map(|_| instruction(rng)));
    let body = code.len();
    for &source in &SCRATCH[1..] {
        code.push(Instruction::Alu(Operator::Multiply, VERDICT, Operand::Constant(0x2545_f491)));
        code.push(Instruction::Alu(Operator::Add, VERDICT, Operand::Register(source)));
    }
    code.extend([
        Instruction::Move(2, Operand::Register(VERDICT)),
        Instruction::Alu(Operator::ShiftRight, 2, Operand::Constant(32)),
        Instruction::Alu(Operator::Add, VERDICT, Operand::Register(2)),
        Instruction::Exit,
    ]);
    let mut bytes = prologue(SIZE, 0);
    for (index, instruction) in code.iter().enumerate() {
        let skipped = code[..body].iter().skip(index + 1).take(rng.usize(..4));
        instruction.encode(skipped.map(|passed| passed.slots() as i16).sum(), &mut bytes);
    }
    bytes
}

fn assert_agree(bytes: &[u8], kernel: &Program, rng: &mut Rng, seed: u64) {
    let interpreter = Interpreter::new(bytes);
    for _ in 0..16 {
        let mut record: Vec<_> = (0..5).flat_map(|_| number(rng).to_le_bytes()).collect();
        record.truncate(usize::from(SIZE) - 1 + rng.usize(..8));
        assert_eq!(interpreter.run(&record), Ok(kernel.test_run(&record, 1).unwrap().result), "seed {seed}");
    }
}

#[test]
fn the_specification_runs_programs_as_the_kernel_does() {
    if !machine::have_root() {
        return;
    }
    for seed in 0..machine::count(500, 20_000) {
        let rng = &mut Rng::with_seed(seed);
        let bytes = program(rng);
        assert_agree(&bytes, &Program::load_xdp(&bytes).unwrap(), rng, seed);
    }
}

/// Damage reaches the encodings that the emitter never writes.
#[test]
fn what_the_specification_decodes_means_the_same_to_the_kernel() {
    if !machine::have_root() {
        return;
    }
    let rounds = machine::count(500, 20_000);
    let mut compared = 0;
    for seed in 0..rounds {
        let rng = &mut Rng::with_seed(seed);
        let mut bytes = program(rng);
        let slot = rng.usize(8 + SCRATCH.len()..bytes.len() / 8 - 1);
        bytes[8 * slot + rng.choice([0, 0, 1, 2, 4]).unwrap()] ^= 1 << rng.u8(..8);
        let runs = |fill| Interpreter::new(&bytes).run(&[fill; SIZE as usize]);
        // The record's address is a pointer to the specification, and a number to root.
        let has_pointer = bytes[8 * slot + 1] & 0xf == RECORD || bytes[8 * slot + 1] >> 4 == RECORD;
        if !has_pointer
            && !matches!(runs(0), Err(ProgramFault::Undecodable(_)))
            && let Ok(kernel) = Program::load_xdp(&bytes)
        {
            assert_agree(&bytes, &kernel, rng, seed);
            compared += 1;
        }
    }
    assert!(compared > rounds / 5, "only {compared} were compared");
}
