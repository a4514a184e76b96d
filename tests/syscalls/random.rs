//! Seeded random policies and programs, against the running kernel and libseccomp.

use fastrand::Rng;
use limen_syscalls::{Abi, Call, Verification, verify};
use serde_json::json;

use crate::classic::{self, Program};
use crate::kernel::{Kernel, effect};
use crate::peers::{Case, Mode};
use crate::support::*;

const ABIS: [Abi; 3] = [Abi::X86_64, Abi::X86, Abi::X32];
/// Calls, with the bits of their first three arguments in the kernel's own prototypes.
const CALLS: [(&str, [u32; 3]); 5] = [
    ("socket", [32, 32, 32]),
    ("fchmod", [32, 16, 64]),
    ("mprotect", [64, 64, 64]),
    ("write", [32, 64, 64]),
    ("getpid", [64, 64, 64]),
];
const ACTIONS: [(&str, u32); 9] = [
    ("allow", 0x7fff_0000),
    ("log", 0x7ffc_0000),
    ("trace 9", 0x7ff0_0009),
    ("errno EACCES", 0x5_000d),
    ("errno 7", 0x5_0007),
    ("errno 0", 0x5_0000),
    ("trap 513", 0x3_0201),
    ("kill", 0x8000_0000),
    ("kill-thread", 0),
];

fn pick<T: Copy>(random: &mut Rng, items: &[T]) -> T {
    items[random.usize(..items.len())]
}

fn half(random: &mut Rng) -> u32 {
    pick(random, &[0u32, 0, 2, 0xff, 0xffff, 0x7fff_ffff, 0x8000_0001]).wrapping_add_signed(random.i32(-1..=1))
}

fn value(random: &mut Rng) -> u64 {
    u64::from(if random.bool() { 0 } else { half(random) }) << 32 | u64::from(half(random))
}

/// A constant that does not count as negative, which has a meaning of its own.
fn constant(random: &mut Rng) -> u64 {
    let value = value(random);
    if value >> 31 == u64::MAX >> 31 { value >> 1 } else { value }
}

/// An ABI, a place in `CALLS` and the registers.
type Event = (Abi, usize, [u64; 6]);
type Meaning = Box<dyn Fn(&Event) -> bool>;

/// A condition's text, and what it means, worked out apart from Limen.
fn condition(random: &mut Rng, depth: u32) -> (String, Meaning) {
    match random.u8(..if depth == 0 { 5 } else { 10 }) {
        0 => {
            let (abi, call) = (pick(random, &ABIS), random.usize(..CALLS.len()));
            match random.bool() {
                true => (format!("arch == {abi}"), Box::new(move |event| event.0 == abi)),
                false => (format!("call != {}", CALLS[call].0), Box::new(move |event| event.1 != call)),
            }
        }
        1..=4 => comparison(random),
        5 => {
            let (text, holds) = condition(random, depth - 1);
            (format!("not ({text})"), Box::new(move |event| !holds(event)))
        }
        kind => {
            let ((left, first), (right, second)) = (condition(random, depth - 1), condition(random, depth - 1));
            match kind % 2 {
                0 => (format!("({left} and {right})"), Box::new(move |event| first(event) && second(event))),
                _ => (format!("({left} or {right})"), Box::new(move |event| first(event) || second(event))),
            }
        }
    }
}

fn comparison(random: &mut Rng) -> (String, Meaning) {
    let (index, suffix) = (random.usize(..3), pick(random, &["", "", ".raw", ".low"]));
    let (mask, shift) = match random.u8(..5) {
        0 => (value(random), 0),
        1 => (u64::MAX, pick(random, &[1, 8, 31, 32, 33])),
        _ => (u64::MAX, 0),
    };
    let read = move |&(abi, call, registers): &Event| {
        let bits = match suffix {
            ".raw" => 64,
            ".low" => 32,
            _ => CALLS[call].1[index].min(if abi == Abi::X86 { 32 } else { 64 }),
        };
        (registers[index] & u64::MAX >> (64 - bits) & mask) >> shift
    };
    let term = match (mask, shift) {
        (u64::MAX, 0) => format!("arg{index}{suffix}"),
        (_, 0) => format!("arg{index}{suffix} & {mask:#x}"),
        _ => format!("arg{index}{suffix} >> {shift}"),
    };
    let (first, second) = (constant(random), constant(random));
    let (low, high, operator) = (first.min(second) & mask, first.max(second), random.usize(..7));
    // A value that the mask rules out is refused.
    let (first, lone) = (if operator < 2 { first & mask } else { first }, 77 & mask);
    let text = match ["==", "!=", "<", "<=", ">", ">="].get(operator) {
        Some(operator) => format!("{term} {operator} {first}"),
        None => format!("{term} in {{ {low}..{high}, {lone} }}"),
    };
    let holds = move |n| {
        [n == first, n != first, n < first, n <= first, n > first, n >= first, (low..=high).contains(&n) || n == lone]
            [operator]
    };
    (text, Box::new(move |event| holds(read(event))))
}

#[test]
fn random_policies_agree_with_the_kernel() {
    let Some(kernel) = Kernel::new() else { return };
    let mut effects = std::collections::BTreeSet::new();
    for seed in 0..count(25, 1000) as u64 {
        let random = &mut Rng::with_seed(seed);
        let (abis, default) = (&ABIS[..random.usize(1..=3)], pick(random, &ACTIONS));
        let mut text = format!("policy syscalls\ndefault {}\n", default.0);
        let mut rules = Vec::new();
        for _ in 0..random.usize(0..12) {
            let (action, (condition, holds)) = (pick(random, &ACTIONS), condition(random, 2));
            let calls: Vec<_> = (0..random.usize(0..3)).map(|_| random.usize(..CALLS.len())).collect();
            let names: Vec<_> = calls.iter().map(|&call| CALLS[call].0).collect();
            text += &format!("{} {} if {condition}\n", action.0, names.join(", "));
            rules.push((calls, holds, action.1));
        }
        let read = profile(&text, &target(abis));
        let program = compiled(&read);
        let events: Vec<Event> = (0..60)
            .map(|_| (pick(random, &ABIS), random.usize(..CALLS.len()), [0; 6].map(|_| value(random))))
            .collect();
        let calls: Vec<_> = events
            .iter()
            .map(|(abi, index, registers)| kernel.placed(call(*abi, CALLS[*index].0, registers)))
            .collect();
        for ((event, call), seen) in events.iter().zip(&calls).zip(kernel.ask(&program.bytes(), &calls)) {
            let first =
                rules.iter().find(|(calls, holds, _)| (calls.is_empty() || calls.contains(&event.1)) && holds(event));
            let expected = if abis.contains(&event.0) { first.map_or(default.1, |rule| rule.2) } else { 0x8000_0000 };
            assert_eq!(seen, effect(expected), "seed {seed}, {call}:\n{text}");
            assert_eq!(program.run(call).verdict, expected, "seed {seed}, {call}:\n{text}");
            assert_eq!(
                read.decide(call).0.to_string(),
                limen_syscalls::describe_verdict(expected),
                "seed {seed}, {call}"
            );
            effects.insert(seen);
        }
    }
    assert_eq!(effects.len(), 7, "{effects:?}");
}

/// Mostly well formed, and now and then at fault in one of the ways that the kernel looks for.
fn program(random: &mut Rng) -> Program {
    let length = random.usize(1..24);
    let mut program = vec![(0x02, 0, 0, 0), (0x03, 0, 0, 1)];
    for left in (0..length).rev() {
        let is_wild = random.u8(..40) == 0;
        let mut below = |bound: usize| random.usize(..bound + if is_wild { 8 } else { 0 }) as u32;
        let (yes, no, slot, word, distance) =
            (below(left + 1) as u8, below(left + 1) as u8, below(2), below(16), below(32));
        let with_x = if random.bool() { 8 } else { 0 };
        program.push(match random.u8(..12) {
            _ if is_wild && random.bool() => (random.u16(..0x110), yes, no, half(random)),
            0..=2 => (classic::LOAD, 0, 0, 4 * word),
            3 => (pick(random, &[0x00, 0x01, 0x80, 0x81, 0x07, 0x87, 0x84]), 0, 0, half(random)),
            4 => (pick(random, &[0x02, 0x03, 0x60, 0x61]), 0, 0, if is_wild { 3 * slot } else { slot }),
            5 | 6 => (
                pick(random, &[0x04, 0x14, 0x24, 0x34, 0x44, 0x54, 0xa4]) | with_x,
                0,
                0,
                half(random) | u32::from(!is_wild),
            ),
            7 => (pick(random, &[0x64, 0x74]) | with_x, 0, 0, distance),
            8 => (0x07, 0, 0, 0),
            9 => (classic::GOTO, 0, 0, yes.into()),
            _ => (pick(random, &[0x15, 0x25, 0x35, 0x45]) | with_x, yes, no, half(random)),
        });
    }
    // A trap carries 16 bits out, so the accumulator's halves are folded into those.
    let fold = [(0x07, 0), (0x74, 16), (0x24, 31), (0xac, 0), (0x54, 0xffff), (0x44, 0x3_0000), (0x16, 0)];
    program.extend(
        fold[if random.u8(..8) == 0 { random.usize(5..=7) } else { 0 }..].iter().map(|&(code, k)| (code, 0, 0, k)),
    );
    Program(program)
}

#[test]
fn the_specification_agrees_with_the_kernel_on_random_programs() {
    let Some(kernel) = Kernel::new() else { return };
    let (seeds, mut refused) = (count(200, 10_000), 0);
    for seed in 0..seeds as u64 {
        let random = &mut Rng::with_seed(seed);
        let program = program(random);
        let any = |random: &mut Rng| Call {
            number: half(random),
            arch: pick(random, &ABIS).audit(),
            pointer: 0,
            arguments: [0; 6].map(|_| value(random)),
        };
        let calls: Vec<_> = (0..6).map(|_| kernel.placed(any(random))).collect();
        for (call, seen) in calls.iter().zip(kernel.ask(&program.bytes(), &calls)) {
            let specified = limen_proved::run_filter(&program.bytes(), &call.words());
            assert_eq!(seen, specified.map_or("refused 0".into(), effect), "seed {seed}, {call}: {program:x?}");
            assert!(specified.ok().is_none_or(|verdict| verdict == program.run(call).verdict), "seed {seed}");
        }
        refused += usize::from(limen_proved::run_filter(&program.bytes(), &[0; 16]).is_err());
    }
    assert!((seeds / 10..seeds / 2).contains(&refused), "{refused} of {seeds} were refused");
}

#[test]
fn single_conditions_are_proved_equal_to_libseccomps_on_every_abi() {
    for seed in 0..count(60, 3000) as u64 {
        let random = &mut Rng::with_seed(seed);
        let operator = format!("SCMP_CMP_{}", pick(random, &["EQ", "NE", "LT", "LE", "GT", "GE", "MASKED_EQ"]));
        let second = if operator.ends_with("MASKED_EQ") { value(random) } else { 0 };
        let argument = json!({ "index": random.u8(..6), "op": operator, "value": value(random), "valueTwo": second });
        let names = [pick(random, &["mprotect", "ioctl", "socket", "shmget", "setsockopt"])];
        let others: Vec<_> = Abi::ALL
            .iter()
            .filter(|_| random.bool())
            .map(|abi| format!("SCMP_ARCH_{}", abi.name().to_uppercase()))
            .collect();
        let entry = json!({ "names": names, "action": "SCMP_ACT_ERRNO", "errnoRet": 5, "args": [argument] });
        let filter = json!({ "defaultAction": "SCMP_ACT_ALLOW", "architectures": others, "syscalls": [entry] });
        let case =
            Case { name: String::new(), text: filter.to_string(), target: target(&[pick(random, &Abi::ALL)]), filter };
        let theirs = case.rules().libseccomp(Mode::Linear).bytes();
        assert_eq!(
            verify(&profile(&case.text, &case.target), &theirs),
            Verification::Equal,
            "seed {seed}: {}",
            case.text
        );
    }
}
