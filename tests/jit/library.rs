//! The library, from C and from Rust.

use limen_jit::{Flaw, Mode, PacketFilter, SafeProgram};

use crate::classic::{Instruction, Program};
use crate::harness::*;
use crate::linking::build_with_the_jit;
use crate::runner::{Batch, PROCESSORS, Trial};

const MODES: [Mode; 3] = [Mode::Native, Mode::Blinded, Mode::Interpreted];
const RETURN_A: Instruction = (0x16, 0, 0, 0);

#[test]
fn a_c_program_gets_machine_code_that_is_never_writable_or_else_the_interpreter_and_why() {
    let files = Files::new();
    let program = build_with_the_jit(&files, "tests/jit/user.c");
    let rest = "96 0 0 0: the interpreter was asked for\nthe program is refused: instruction 1 jumps backward or past the end\nthe pro\n";
    assert_eq!(tool(&program, &[]), "96 0 0 0: native\n".repeat(2) + rest);
    let refused = "96 0 0 0: executable memory was refused: Operation not permitted (os error 1)\n";
    assert_eq!(tool(&program, &["strict"]), refused.repeat(2) + rest);
}

#[test]
fn each_unsafe_program_is_refused_with_its_instruction_and_its_reason() {
    let cases = [
        ((0xff, 0, 0, 0), Flaw::Opcode),
        ((0x05, 0, 0, u32::MAX), Flaw::Jump),
        ((0x15, 0, 1, 0), Flaw::Jump),
        ((0x34, 0, 0, 0), Flaw::DivisionByZero),
        ((0x94, 0, 0, 0), Flaw::DivisionByZero),
        ((0x64, 0, 0, 32), Flaw::Shift),
        ((0x02, 0, 0, 16), Flaw::Slot),
        ((0x60, 0, 0, 3), Flaw::Uninitialised),
        ((0x20, 0, 0, 0xffff_fffc), Flaw::Extension),
    ];
    let refusal =
        |bytes: &[u8]| PacketFilter::new(bytes, Mode::Native).err().map(|fault| (fault.instruction, fault.flaw));
    for (instruction, flaw) in cases {
        assert_eq!(refusal(&Program(vec![(0x07, 0, 0, 0), instruction, RETURN_A]).bytes()), Some((1, flaw)));
    }
    assert_eq!(refusal(&Program(vec![RETURN_A, (0x07, 0, 0, 0)]).bytes()), Some((1, Flaw::NoReturn)));
    for bytes in [vec![], vec![0x16; 9], Program(vec![RETURN_A; 4097]).bytes()] {
        assert_eq!(refusal(&bytes), Some((0, Flaw::Length)));
    }
}

#[test]
fn text_is_refused_with_its_line_for_a_backward_jump_or_a_number_that_could_be_octal() {
    let refusal = |text| limen_jit::parse(text).unwrap_err().to_string();
    assert!(refusal("3\n4 0 0 1\n5 0 0 4294967294\n6 0 0 0\n").starts_with("line 3: instruction 1 jumps backward"));
    assert!(refusal("{ 0x5, 0, 0, -1 },\n{ 0x6, 0, 0, 0 },").starts_with("line 1: instruction 0 jumps backward"));
    assert!(refusal("{ 0x6, 0, 0, 0100 },").contains("decimal or octal"));
    assert!(limen_jit::parse("{ 0x05, 0, 0, 0000000000 },\n{ 0x06, 0, 0, 0xffffffff },").is_ok());
}

#[test]
fn the_corners_are_as_the_manual_says() {
    // The program, Limen's value, and libpcap's.
    let corners: [(&[Instruction], u32, u32); 5] = [
        (&[(0x00, 0, 0, 1), (0x01, 0, 0, 33), (0x6c, 0, 0, 0)], 2, 0),
        (&[(0x01, 0, 0, u32::MAX), (0x50, 0, 0, 2)], 8, 0),
        (&[(0x00, 0, 0, 1), (0x3c, 0, 0, 0), (0x00, 0, 0, 1)], 0, 0),
        (&[(0x30, 0, 0, 0xfff0_0000), (0x00, 0, 0, 1)], 0, 0),
        (&[(0x20, 0, 0, 0xffff_f000), (0x00, 0, 0, 1)], 0, 0),
    ];
    let mut libpcap = Batch::default();
    for (start, ours, theirs) in corners {
        let bytes = Program([start, &[RETURN_A]].concat()).bytes();
        assert_eq!(MODES.map(|mode| PacketFilter::new(&bytes, mode).unwrap().run(&[7, 8], 2)), [ours; 3]);
        libpcap.add(&bytes, &[Trial { input: vec![7, 8], wire_length: 2, expected: theirs }]);
    }
    libpcap.assert_here("libpcap");
}

#[test]
fn blinded_code_holds_none_of_the_programs_constants() {
    const CHOSEN: u32 = 0x3c90_a8b7;
    for code in [0x00, 0x01, 0x20, 0x40, 0xb1, 0x04, 0x24, 0x34, 0x94, 0xa4, 0x15, 0x45, 0x06] {
        let program = SafeProgram::for_packets(&Program(vec![(code, 0, 0, CHOSEN), RETURN_A]).bytes()).unwrap();
        for processor in PROCESSORS {
            // AArch64 has 16 bits of a constant in an instruction, after a register's number.
            let shows = |code: Vec<u8>| {
                let mut words = code.windows(4).map(|word| u32::from_le_bytes(word.try_into().unwrap()));
                words.any(|word| word == CHOSEN || word >> 5 & 0xffff == CHOSEN & 0xffff)
            };
            assert!(shows(program.compile(processor, &[])), "{code:#x}");
            assert!(!shows(program.compile(processor, &[0x5bd1_e995; 2])), "{code:#x}");
        }
    }
}

#[test]
fn threads_share_a_filter() {
    let bytes = Program(vec![(0x30, 0, 0, 0), (0x02, 0, 0, 5), (0x61, 0, 0, 5), (0x2c, 0, 0, 0), RETURN_A]).bytes();
    for filter in MODES.map(|mode| PacketFilter::new(&bytes, mode).unwrap()) {
        let squares = |byte: u8| (0..5_000).all(|_| filter.run(&[byte], 1) == u32::from(byte).pow(2));
        std::thread::scope(|scope| (1..5).for_each(|byte| drop(scope.spawn(move || assert!(squares(byte))))));
    }
}
