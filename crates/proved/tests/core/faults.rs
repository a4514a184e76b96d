//! A wrong program for each class of fault in section 3 of the Jitk paper, and each that seccomp
//! compilers have shipped.

use limen_proved::{Condition, Fault, Flaw, Policy, Rejection, Rule, check_filter, run_filter};

use crate::assembly::*;

#[track_caller]
fn refused(program: &[Instruction], instruction: usize, flaw: Flaw) {
    let bytes = program.concat();
    let fault = Fault { instruction, flaw };
    assert_eq!(run_filter(&bytes, &[0; 16]), Err(fault));
    assert_eq!(check_filter(&allow_if(Condition::Const(true)), &bytes).unwrap_err(), Rejection::Unsafe(fault));
}

/// Asserts that the right filter passes, and the wrong one is shown an input on which it is wrong.
#[track_caller]
fn assert_distinguished(policy: &Policy, right: &[u8], wrong: &[u8]) -> [u32; 16] {
    assert_eq!(check_filter(policy, right).unwrap().bytes(), right);
    let Err(Rejection::Differs { input, policy: wanted, program }) = check_filter(policy, wrong) else {
        panic!("no difference was found");
    };
    assert_eq!((policy.decide(&input), run_filter(wrong, &input)), (wanted, Ok(program)));
    assert_ne!(wanted, program);
    input
}

#[test]
fn control_flow() {
    let ret = op(RET, ALLOW);
    refused(&[op(JA, 1), ret], 0, Flaw::Jump);
    refused(&[ret, op(JA, u32::MAX), ret], 1, Flaw::Jump);
    refused(&[jump(JEQ, 0, 1, 0), ret], 0, Flaw::Jump);
    refused(&[jump(JEQ, 0, 0, 1), ret], 0, Flaw::Jump);
    refused(&[ret, load(0)], 1, Flaw::NoReturn);
    let off_by = |skip| filter(&[load(0), jump(JEQ, 7, skip, 2), op(RET, 1)]);
    assert_eq!(assert_distinguished(&allow_if(equals(0, 7)), &off_by(1), &off_by(0))[..2], [7, 0]);
}

#[test]
fn jump_past_255_cut_to_a_byte() {
    let far = |first: [Instruction; 2]| filter(&[&[load(0)], &first[..], &[op(RET, KILL); 300]].concat());
    let right = far([jump(JEQ, 7, 0, 1), op(JA, 300)]);
    assert_distinguished(&allow_if(equals(0, 7)), &right, &far([jump(JEQ, 7, 301_u32 as u8, 1), op(RET, KILL)]));
}

#[test]
fn arithmetic() {
    refused(&[op(DIV, 0), op(RET_A, 0)], 0, Flaw::DivisionByZero);
    refused(&[op(LSH, 32), op(RET_A, 0)], 0, Flaw::Shift);
    refused(&[op(MOD, 3), op(RET_A, 0)], 0, Flaw::NotForSeccomp);
    assert_eq!(run_filter(&filter(&[op(LD_K, 5), op(DIV + X, 0)]), &[0; 16]), Ok(0));
    // Multiplying by a reciprocal made this quotient 1.
    let quotient = |steps: &[Instruction]| filter(&[steps, &[jump(JEQ, 0, 0, 1)]].concat());
    let right = quotient(&[op(LD_K, 65_536), op(DIV, 65_537)]);
    assert_distinguished(&allow_if(Condition::Const(true)), &right, &quotient(&[op(LD_K, 1)]));
}

#[test]
fn memory() {
    for offset in [2, 61, 64, u32::MAX - 3, 0xffff_f000] {
        refused(&[op(LD, offset), op(RET_A, 0)], 0, Flaw::Offset);
    }
    for (code, slot) in [(ST, 16), (STX, u32::MAX), (LD_MEM, 16), (LDX_MEM, 1 << 30)] {
        refused(&[op(code, slot), op(RET_A, 0)], 0, Flaw::Slot);
    }
}

#[test]
fn information_leak() {
    refused(&[op(LD_MEM, 3), op(RET_A, 0)], 0, Flaw::Uninitialised);
    refused(&[jump(JEQ, 0, 0, 1), op(ST, 3), op(LDX_MEM, 3), op(RET_A, 0)], 2, Flaw::Uninitialised);
    assert_eq!(run_filter(&[op(ADD + X, 0), op(RET_A, 0)].concat(), &[u32::MAX; 16]), Ok(0));
}

#[test]
fn like_linux_an_unreachable_read_is_refused_after_a_return_but_not_after_a_jump() {
    refused(&[op(RET, 0), op(LD_MEM, 0), op(RET, 0)], 1, Flaw::Uninitialised);
    assert_eq!(run_filter(&[op(JA, 1), op(LD_MEM, 0), op(RET, 9)].concat(), &[0; 16]), Ok(9));
}

#[test]
fn encoding() {
    refused(&[], 0, Flaw::Length);
    refused(&[op(RET, 0); 4097], 0, Flaw::Length);
    assert_eq!(run_filter(&[op(RET, 1); 4096].concat(), &[0; 16]), Ok(1));
    assert_eq!(run_filter(&filter(&[])[..15], &[0; 16]).unwrap_err().flaw, Flaw::Length);
    refused(&[load(0), op(0x100 + RET, 0)], 1, Flaw::Opcode);
    // A byte where a word was meant.
    refused(&[op(LD + 0x10, 0), op(RET_A, 0)], 0, Flaw::NotForSeccomp);
    assert_eq!(Fault { instruction: 4, flaw: Flaw::Jump }.to_string(), "instruction 4 jumps backward or past the end");
}

#[test]
fn ordering_of_64_bits_by_halves() {
    let policy = allow_if(argument(0, 0x1_0000_0005, u64::MAX));
    let right = filter(&[load(5), jump(JGT, 1, 3, 0), jump(JEQ, 1, 0, 3), load(4), jump(JGE, 5, 0, 1)]);
    let wrong = filter(&[load(5), jump(JGE, 1, 0, 3), load(4), jump(JGE, 5, 0, 1)]);
    assert_eq!(assert_distinguished(&policy, &right, &wrong)[4..6], [0, 2]);
}

#[test]
fn upper_half_ignored() {
    let low = [load(4), jump(JEQ, u32::MAX, 0, 1)];
    let right = filter(&[&[load(5), jump(JEQ, u32::MAX, 0, 3)], &low[..]].concat());
    assert_distinguished(&allow_if(argument(0, u64::MAX, u64::MAX)), &right, &filter(&low));
}

#[test]
fn blocks_merged_though_they_differ() {
    let call = |number, value| Condition::All(vec![equals(0, number), equals(4, value)]);
    let policy = allow_if(Condition::Any(vec![call(1, 10), call(2, 20)]));
    let blocks = |second| {
        let dispatch = [load(0), jump(JEQ, 1, 1, 0), jump(JEQ, 2, second, 5)];
        filter(&[&dispatch[..], &[load(4), jump(JEQ, 10, 2, 3), load(4), jump(JEQ, 20, 0, 1)]].concat())
    };
    assert_distinguished(&policy, &blocks(2), &blocks(0));
}

#[test]
fn masks_and_empty_policies() {
    let set = |mask, yes, no| filter(&[load(0), jump(JSET, mask, yes, no)]);
    let not_x32 = allow_if(masked(0, 1 << 30, 0, 0));
    assert_distinguished(&not_x32, &set(1 << 30, 1, 0), &set(1 << 30, 0, 1));
    assert_eq!(assert_distinguished(&not_x32, &set(1 << 30, 1, 0), &filter(&[]))[0], 1 << 30);
    assert_distinguished(&allow_if(equals(0, 0)), &set(u32::MAX, 1, 0), &set(u32::MAX >> 1, 1, 0));
    assert_distinguished(&Policy { rules: vec![], default: KILL }, &op(RET, KILL), &op(RET, ALLOW));
}

#[test]
fn long_jump_not_mended_after_another_was_inserted() {
    let far = |first| {
        let tests = [load(0), jump(JEQ, 7, 0, 1), op(JA, first), jump(JEQ, 8, 0, 1), op(JA, 300)];
        filter(&[&tests[..], &[op(RET, KILL); 300]].concat())
    };
    assert_eq!(assert_distinguished(&allow_if(masked(0, u32::MAX, 7, 8)), &far(302), &far(301))[0], 7);
}

#[test]
fn negative_argument_not_extended() {
    let at_fdcwd = -100_i64 as u64;
    let halves = |high| filter(&[load(5), jump(JEQ, high, 0, 3), load(4), jump(JEQ, at_fdcwd as u32, 0, 1)]);
    assert_distinguished(&allow_if(argument(0, at_fdcwd, at_fdcwd)), &halves(u32::MAX), &halves(0));
}

#[test]
fn garbage_in_the_upper_half_slips_past_a_denial() {
    const TIOCSTI: u32 = 0x5412;
    let policy = Policy { rules: vec![Rule { condition: equals(6, TIOCSTI), verdict: KILL }], default: ALLOW };
    let low = [load(6), jump(JEQ, TIOCSTI, 1, 0)];
    let input =
        assert_distinguished(&policy, &filter(&low), &filter(&[&[load(7), jump(JEQ, 0, 0, 2)], &low[..]].concat()));
    assert!(input[6] == TIOCSTI && input[7] != 0);
}

#[test]
fn translated_with_the_halves_swapped() {
    let halves = |high, low| filter(&[load(high), jump(JEQ, 0, 0, 3), load(low), jump(JEQ, 9, 0, 1)]);
    assert_distinguished(&allow_if(argument(0, 9, 9)), &halves(5, 4), &halves(4, 5));
}

#[test]
fn load_optimised_away_though_a_was_masked() {
    let policy = allow_if(Condition::All(vec![masked(4, 0xff, 1, 1), masked(4, u32::MAX, 0, 0x1000)]));
    let then = |again| filter(&[load(4), op(AND, 0xff), jump(JEQ, 1, 0, 3), again, jump(JGT, 0x1000, 1, 0)]);
    assert_distinguished(&policy, &then(load(4)), &then(op(JA, 0)));
}
