//! The compiled program, against the reference evaluator, on the running kernel.

use std::collections::BTreeSet;

use fastrand::Rng;
use limen_peripherals::layout::{self, SIZE, SLOTS};
use limen_peripherals::{Kind, Record, Verification, schema};
use limen_policy::{Field, Type};
use limen_proved::Interpreter;

use crate::support::*;

/// Few enough that random rules and random records often meet.
const BYTES: [u8; 8] = [0, 0, 1, 1, 2, 4, 5, 0x3e];

pub fn pick<T: Copy>(random: &mut Rng, items: &[T]) -> T {
    items[random.usize(..items.len())]
}

fn bytes(random: &mut Rng, length: usize) -> String {
    (0..length).map(|_| format!("{:02x}", pick(random, &BYTES[..4]))).collect::<Vec<_>>().join(":")
}

fn atom(random: &mut Rng, fields: &[&Field]) -> String {
    let (field, other) = (pick(random, fields), pick(random, fields));
    let (name, sign) = (field.name, pick(random, &["==", "!=", "<", "<=", ">", ">="]));
    let (equality, quantifier) =
        (pick(random, &["==", "!="]), if field.list.is_some() { pick(random, &["any ", "all "]) } else { "" });
    let [small, other_small] =
        [0; 2].map(|_| u128::from(pick(random, &BYTES)) << pick(random, &[0, 0, 8]) & field.ty.max());
    let is_plain = |field: &Field| field.list.is_none() && matches!(field.ty, Type::Number(_) | Type::Hex(_));
    match (field.ty, random.u8(..8)) {
        (Type::Flag, 0) => format!("{name} == false"),
        (Type::Flag, _) | (_, 0) => name.into(),
        (_, 1) if field.list.is_some() => format!("count({name}) {sign} {}", random.u8(..4)),
        (Type::Text, _) => format!("{name} {equality} \"{}\"", pick(random, &["", "a", "A", "aAaaa", "aaaaaAa"])),
        (Type::Bytes(_), 1) => format!("{name} {equality} {}", {
            let length = random.usize(2..5);
            bytes(random, length)
        }),
        (Type::Bytes(most), sort) => {
            let (start, length) = (random.u32(..4), pick(random, &[1, 2, 3, 4, 7, 11, 17]).min(most - 4));
            match sort {
                2 if length <= 8 => format!("{name}[{start}:{length}] % 3 + {name}[0] {sign} {}", random.u8(..4)),
                _ if length == 1 => format!("{name}[{start}] & 6 {sign} {}", pick(random, &BYTES) & 6),
                _ => format!(
                    "{name}[{start}:{length}] {} {}",
                    if length > 16 { equality } else { sign },
                    bytes(random, length as usize)
                ),
            }
        }
        (Type::Mac, 1..4) => format!("{name}[1:2] {sign} {}", bytes(random, 2)),
        (Type::Mac, _) => format!("{name} {sign} {}", bytes(random, 6)),
        (Type::Class, _) => {
            format!("{quantifier}{name} {equality} {}", pick(random, &["00:*:*", "01:*:*", "01:00:*", "00:01:01"]))
        }
        (_, 1 | 2) if is_plain(field) && is_plain(other) => {
            format!("{name} {} 3 {sign} {}", pick(random, &["+", "-", "*", "/", "^", "<<", ">>", "|"]), other.name)
        }
        (_, 3) => format!("{quantifier}{name} & {} {sign} {}", other_small | 1, small & (other_small | 1)),
        (_, 4) => format!("{quantifier}{name} in {{ {}..{} }}", small.min(other_small), small.max(other_small)),
        _ => format!("{quantifier}{name} {sign} {small}"),
    }
}

pub fn condition(random: &mut Rng, fields: &[&Field], depth: u32) -> String {
    match random.u8(..if depth == 0 { 1 } else { 5 }) {
        0 | 1 => atom(random, fields),
        2 => format!("not ({})", condition(random, fields, depth - 1)),
        sort => format!(
            "({} {} {})",
            condition(random, fields, depth - 1),
            ["or", "and"][usize::from(sort % 2)],
            condition(random, fields, depth - 1)
        ),
    }
}

/// A policy, and the kinds of event that its rules are on.
fn policy(random: &mut Rng) -> (String, [usize; 2]) {
    let (names, kinds) = (schema().boundary.kinds, [0; 2].map(|_| pick(random, &[0, 1, 2, 2, 2, 3, 4, 5, 6, 6, 7])));
    let named = schema().boundary.fields.iter().filter(|field| field.state.is_none());
    let fields: Vec<_> = named.filter(|field| kinds.iter().any(|kind| field.kinds >> kind & 1 == 1)).collect();
    let rules = (0..random.usize(1..12))
        .map(|_| format!("drop on {}, {} if {}\n", names[kinds[0]], names[kinds[1]], condition(random, &fields, 3)));
    (format!("policy peripherals\ndefault allow\n{}", rules.collect::<String>()), kinds)
}

/// Any record that a hook could make, and many that it could not.
pub fn record(random: &mut Rng, kind: usize) -> Record {
    let filler: Vec<_> = (0..SIZE).map(|_| pick(random, &BYTES)).collect();
    let mut record = Record::from_bytes(&filler).unwrap();
    for &(name, slot) in SLOTS {
        match (name, slot.size) {
            _ if name.starts_with("HAS_") => record.set(slot, pick(random, &[0u8, 1, 1, 1, 1, 1, 2])),
            ("KEYS" | "PRESSED", _) => record.set_members(
                slot,
                &std::array::from_fn(|index| if index < 2 && random.bool() { pick(random, &BYTES) } else { 0 }),
            ),
            ("INTERFACES" | "USAGES", _) => {
                let items: Vec<_> = (0..pick(random, &[0, 1, 2, 16]))
                    .map(|_| u32::from_be_bytes([0, random.u8(..2), random.u8(..2), random.u8(..4)]))
                    .collect();
                record.set_list(layout::KIND, slot, items);
            }
            ("PAYLOAD" | "SETUP" | "INTERFACE_ORDER", _) => {
                record.set_run(slot, &filler[..pick(random, &[0, 2, 3, 4, 8, 14, 40, 40, 2000])])
            }
            ("DEVICE" | "FLAGS" | "COUNTERS" | "CENSUSES", _) => {}
            (_, 20..) => record.set_run(slot, pick(random, &["", "a", "A", "aAaaa", "aaaaaaa", "aaaaaAa"]).as_bytes()),
            (_, 2..=8) if random.bool() => record.set(slot, pick(random, &BYTES)),
            _ => {}
        }
    }
    record.set(layout::PAYLOAD.part(7, 1), 0u8);
    record.set(layout::KIND, kind as u8);
    record
}

#[test]
fn the_verifier_takes_every_program_and_each_agrees_with_the_evaluator() {
    if !have_root() {
        return;
    }
    let mut verdicts = BTreeSet::new();
    for seed in 0..count(200, 5000) as u64 {
        let random = &mut Rng::with_seed(seed);
        let (text, kinds) = policy(random);
        let read = rules(&text);
        let loaded = read
            .compile()
            .and_then(|program| program.load())
            .unwrap_or_else(|error| panic!("seed {seed}: {error}\n{text}"));
        for round in 0..100 {
            let record = record(random, if round == 0 { seed as usize % 8 } else { kinds[round % 2] });
            assert_eq!(
                loaded.test_run(record.bytes(), 1).unwrap().result,
                read.verdict(&record),
                "seed {seed}, round {round}:\n{text}"
            );
            verdicts.insert(read.verdict(&record));
        }
    }
    assert!(verdicts.len() >= 20, "{verdicts:?}");
}

#[test]
fn a_mutant_of_a_shipped_program_is_rejected_or_changes_nothing() {
    let read = rules(&std::fs::read_to_string(shipped("malformed-bluetooth")).unwrap());
    let (program, mut random) = (read.compile().unwrap(), Rng::with_seed(1));
    assert_eq!(read.verify(program.bytes()).unwrap(), Verification::Equal);
    let mut different = 0;
    let records: Vec<_> =
        (0..200).map(|round| record(&mut random, [Kind::Hci, Kind::L2cap][round % 2] as usize)).collect();
    for _ in 0..count(100, 1000) {
        let (mut bytes, bit) = (program.bytes().to_vec(), random.usize(..8 * program.bytes().len()));
        bytes[bit / 8] ^= 1 << (bit % 8);
        let mutant = Interpreter::new(&bytes);
        let agrees = |record: &Record| mutant.run(record.bytes()).ok() == Some(read.verdict(record));
        match read.verify(&bytes).unwrap() {
            Verification::Equal => assert!(records.iter().all(agrees), "bit {bit}"),
            Verification::Differs { record, .. } => {
                assert!(!agrees(&Record::from_bytes(&record).unwrap()), "bit {bit}");
                different += 1;
            }
            Verification::Invalid(_) | Verification::Undecided => {}
        }
    }
    assert!(different > count(5, 50), "{different}");
}

#[test]
fn compile_writes_what_verify_accepts_for_that_policy_alone() {
    let files = Files::new();
    let (policy, program) = (files.policy("mine: drop on usb if usb.idVendor == 0x0951"), files.path("program"));
    limen(&["compile", &policy, "--target", "ebpf", "-o", &program, "--listing"])
        .exits(0)
        .says("; device + 8")
        .says("; drop (mine)");
    limen(&["verify", &policy, &program]).exits(0);
    limen(&["verify", &files.policy("drop on usb if usb.idVendor in { 0x0951, 0x0781 }"), &program])
        .exits(1)
        .says("usb.idVendor=0x781");
    limen(&["compile", &policy, "--target", "seccomp", "-o", &program]).exits(2).says("--target ebpf for peripherals");
}
