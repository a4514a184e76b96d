//! What programs cost to make and to run.

use std::sync::Arc;

use fastrand::Rng;
use limen_peripherals::layout::{self, Presence, SLOTS};
use limen_peripherals::{Kind, Program, Record, schema};
use limen_policy::{Source, Type};

use crate::samples::{interleaved, milliseconds, on_one_cpu, table, target};

const REPEATS: u32 = 2_000;

fn compile(rules: &[String]) -> Program {
    let text = format!("policy peripherals\ndefault allow on usb\n{}", rules.concat());
    limen_peripherals::read(&Arc::new(Source::new("policy", &text))).unwrap().compile().unwrap()
}

fn device_rules(count: usize) -> Vec<String> {
    let mut random = Rng::with_seed(1);
    (0..count)
        .map(|_| format!("drop on usb if usb.idVendor == {} and usb.idProduct == {}\n", random.u16(..), random.u16(..)))
        .collect()
}

/// Each on two or three of the transfer's and the device's numbers.
fn unrelated_rules(count: usize) -> Vec<String> {
    let is_wide = |ty| matches!(ty, Type::Number(8..=32) | Type::Hex(8..=32));
    let fields = schema()
        .boundary
        .fields
        .iter()
        .filter(|field| field.name.starts_with("usb.") && field.kinds & Kind::Usb.bit() != 0);
    let (fields, mut random): (Vec<_>, _) =
        (fields.filter(|field| is_wide(field.ty) && field.when.is_none()).collect(), Rng::with_seed(1));
    let mut rule = || {
        let tests = (0..random.u8(2..=3)).map(|_| {
            let field = fields[random.usize(..fields.len())];
            format!("{} == {}", field.name, random.u128(1..=field.ty.max()))
        });
        format!("drop on usb if {}\n", tests.collect::<Vec<_>>().join(" and "))
    };
    (0..count).map(|_| rule()).collect()
}

/// Transfers of 16 devices, which no rule is likely to match.
fn records() -> Vec<Record> {
    let mut random = Rng::with_seed(2);
    let mut record = || {
        let mut record = Record::default();
        SLOTS.iter().filter(|slot| slot.0.starts_with("HAS_")).for_each(|slot| record.mark(slot.1, Presence::Present));
        record.set_kind(Kind::Usb);
        random.fill(record.slot_mut(layout::DEVICE));
        record
    };
    (0..16).map(|_| record()).collect()
}

fn nanoseconds(programs: &[limen_linux::bpf::Program], records: &[Record]) -> f64 {
    let runs = programs.iter().enumerate().flat_map(|(index, program)| {
        // A long list of programs takes each record in turn, which is as fair and much quicker.
        let records = if programs.len() > 1 { &records[index % records.len()..][..1] } else { records };
        records.iter().map(move |record| {
            f64::from(program.test_run(record.bytes(), REPEATS).unwrap().nanoseconds) / records.len() as f64
        })
    });
    runs.sum()
}

pub fn against_one_for_each_rule() {
    let (rules, records) = (device_rules(1_000), records());
    let apart: Vec<_> = rules.chunks(1).map(compile).collect();
    let load = |programs: &[Program]| programs.iter().map(|program| program.load().unwrap()).collect::<Vec<_>>();
    let nothing = compile(&[]);
    let cases = [load(&[nothing]), load(&apart[..1]), load(&[compile(&rules)]), load(&apart)];
    let times = on_one_cpu(|| interleaved(4, 3, |case| nanoseconds(&cases[case], &records)));
    table("An event, in ns", &["No rule", "One rule", "1,000 rules", "1,000 programs of one rule"]);
    println!("| {} |\n", times.iter().map(ToString::to_string).collect::<Vec<_>>().join(" | "));
    target("1,000 rules against one", times[2].median() / times[1].median(), 2.0);
    target("1,000 rules against 1,000 programs", times[2].median() / times[3].median(), 0.02);

    let mut kept = Vec::new();
    let times = interleaved(3, 11, |case| {
        kept.clear();
        milliseconds(|| match case {
            0 => drop(compile(&rules)),
            1 => kept = load(&[compile(&rules)]),
            _ => kept = load(&apart),
        })
    });
    table(
        "1,000 rules, in ms",
        &["Reading, compiling and checking", "The same, and loading", "Loading 1,000 ready programs"],
    );
    println!("| {} | {} | {} |\n", times[0], times[1], times[2]);
    target("Compiling and checking, against loading those", times[0].median() / times[2].median(), 1.0);
}

pub fn growth() {
    table("Growth", &["Rules", "Instructions", "Compiling and checking, ms", "Loading, ms", "An event, ns"]);
    let mut ratios = Vec::new();
    for (name, make) in [("devices", device_rules as fn(usize) -> Vec<String>), ("unrelated fields", unrelated_rules)] {
        let figures = [100, 1_000, 10_000].map(|count| {
            let (rules, mut loaded) = (make(count), Vec::new());
            let (program, compiling) =
                (compile(&rules), interleaved(1, 5, |_| milliseconds(|| drop(compile(&rules))))[0].median());
            let loading = milliseconds(|| loaded.push(program.load().unwrap()));
            let length = program.bytes().len() / 8;
            println!(
                "| {count} on {name} | {length} | {compiling:.1} | {loading:.1} | {:.0} |",
                nanoseconds(&loaded, &records())
            );
            [length as f64, compiling]
        });
        ratios.extend([0, 1].map(|column| {
            (
                format!("{} for each rule on {name}, 10,000 against 1,000", ["Size", "Time"][column]),
                figures[2][column] / figures[1][column] / 10.0,
            )
        }));
    }
    println!();
    ratios.iter().for_each(|(what, ratio)| target(what, *ratio, 1.5));
}
