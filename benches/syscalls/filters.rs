//! Each compiler's filter for each profile of the corpus: its length, its paths and the time to make it.

use std::sync::Arc;

use limen_policy::Source;
use limen_syscalls::{Call, Filter, members};

use crate::classic::{ALLOW, Program};
use crate::harness::corpus_of;
use crate::peers::{Case, Mode, cases, seccompiler};
use crate::samples::{interleaved, milliseconds, table, target};

pub const DOCKER: &str = "moby/default.json";
const HARDENED: &str = "Limen, hardened";
pub type Compiler<'a> = (&'static str, Box<dyn Fn() -> Program + 'a>);

fn limen(case: &Case, is_hardened: bool) -> Program {
    let mut target = case.target.clone();
    target.harden = is_hardened;
    let profile = limen_syscalls::read(&Arc::new(Source::new("profile", &case.text)), &target).unwrap();
    Program::from_bytes(Filter::compile(&profile).unwrap().bytes())
}

/// Limen first, with the meaning that the others give the profile. Limen and seccompiler start from the file's text; libseccomp is handed its rules.
pub fn compilers(case: &Case) -> Vec<Compiler<'_>> {
    let mut compilers: Vec<Compiler<'_>> = vec![("Limen", Box::new(|| limen(case, false)))];
    for (name, mode) in [("libseccomp", Mode::Linear), ("libseccomp, tree", Mode::Tree)] {
        let rules = case.rules();
        compilers.push((name, Box::new(move || rules.libseccomp(mode))));
    }
    if let Some(dialect) = case.for_seccompiler() {
        compilers.push(("seccompiler", Box::new(move || seccompiler(&dialect, case.target.abis[0]))));
    }
    compilers
}

/// The length, the mean path, the worst path and the milliseconds.
type Figures = [f64; 4];

/// Also counts the calls that the kernel would cache under some peer's filter, and not under Limen's.
fn measure(case: &Case) -> (Vec<(&'static str, Figures)>, usize) {
    let mut compilers = compilers(case);
    compilers.push((HARDENED, Box::new(|| limen(case, true))));
    let programs: Vec<_> = compilers.iter().map(|compiler| compiler.1()).collect();
    let times = interleaved(compilers.len(), 21, |index| milliseconds(|| drop(compilers[index].1())));
    let named = |abi| members("@known").unwrap().into_iter().filter_map(move |name| Call::named(abi, name, [0; 6]));
    let rules = case.rules();
    // The calls that every filter lets through, with no arguments or with those of some rule.
    let mut calls: Vec<_> = named(rules.abis[0]).chain(case.calls_of_rules()).collect();
    let as_written = &programs[..programs.len() - 1];
    calls.retain(|call| as_written.iter().all(|program| matches!(program.run(call).verdict, ALLOW | 0x7ffc_0000)));
    let is_lost =
        |call: &Call| !programs[0].run(call).is_cached && as_written.iter().any(|peer| peer.run(call).is_cached);
    let is_covered = |call: &Call| programs[0].run(call).verdict == ALLOW;
    let lost = rules.abis.iter().flat_map(|&abi| named(abi)).filter(is_covered).filter(is_lost).count();
    let figures = |(index, program): (usize, &Program)| {
        let mean = calls.iter().map(|call| program.run(call).steps).sum::<usize>() as f64 / calls.len().max(1) as f64;
        (compilers[index].0, [program.0.len() as f64, mean, program.worst_path() as f64, times[index].median()])
    };
    (programs.iter().enumerate().map(figures).collect(), lost)
}

pub fn run() {
    let cases = cases(&corpus_of("syscalls").unwrap());
    let measured: Vec<_> = cases.iter().map(|case| (&case.name, measure(case))).collect();
    let best = |rows: &[(&str, Figures)], column: usize| {
        rows[1..].iter().filter(|row| row.0 != HARDENED).map(|row| row.1[column]).fold(f64::MAX, f64::min)
    };

    table("Limen, and the best peer in each column", &["Profile", "Length", "Mean path", "Worst path", "ms"]);
    for (name, (rows, _)) in &measured {
        let cell = |(column, digits): (usize, usize)| {
            format!("{:.digits$} / {:.digits$}", rows[0].1[column], best(rows, column))
        };
        println!("| {name} | {} |", [0, 1, 0, 2].into_iter().enumerate().map(cell).collect::<Vec<_>>().join(" | "));
    }
    println!();
    for (column, what) in ["length", "mean path", "worst path", "time"].iter().enumerate() {
        let worse = measured.iter().filter(|(_, (rows, _))| rows[0].1[column] > best(rows, column));
        target(
            &format!("Profiles of {} on which some peer is better, in {what}", measured.len()),
            worse.count() as f64,
            0.0,
        );
    }
    target("Cacheable calls lost", measured.iter().map(|(_, (_, lost))| *lost as f64).sum(), 0.0);

    for (name, (rows, _)) in
        measured.iter().filter(|(name, _)| *name == DOCKER || name.contains("x86_64-unknown-linux-musl.json (vmm)"))
    {
        table(name, &["Compiler", "Length", "Mean path", "Worst path", "ms"]);
        for (compiler, [length, mean, worst, time]) in rows {
            println!("| {compiler} | {length} | {mean:.1} | {worst} | {time:.2} |");
        }
        if *name == DOCKER {
            let (ours, tree) = (rows[0].1, rows[2].1);
            println!();
            target("Length, against the shorter", ours[0] / best(rows, 0), 0.25);
            target("Mean path, against the tree", ours[1] / tree[1], 0.65);
            target("Worst path, against the tree", ours[2] / tree[2], 0.75);
            target("Reading, compiling and checking, against compiling", ours[3] / best(rows, 3), 1.0);
            let hardened = rows[rows.len() - 1].1;
            for (column, what) in ["length", "mean path", "worst path"].iter().enumerate() {
                target(&format!("Hardened, its {what} against that as written"), hardened[column] / ours[column], 1.1);
            }
            target("Hardened, with both checks, against compiling", hardened[3] / best(rows, 3), 1.0);
        }
    }
}
