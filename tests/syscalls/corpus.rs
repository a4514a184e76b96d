//! Real profiles, against libseccomp, seccompiler and an independent table of calls.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use libseccomp::{ScmpAction, ScmpSyscall};
use limen_syscalls::review::{Chosen, diff};
use limen_syscalls::{Abi, Call, Verification, advice, verify};

use crate::classic::{ALLOW, ENOSYS, Program};
use crate::peers::{self, Case, Mode, Rules, libseccomp_knows};
use crate::support::*;

fn table(corpus: &Path, abi: Abi) -> BTreeMap<String, u32> {
    let name = match abi {
        Abi::X86 => "i386",
        Abi::Aarch64 => "arm64",
        _ => abi.name(),
    };
    let text = fs::read_to_string(corpus.join(format!("syscalls-table/syscalls-{name}"))).unwrap();
    text.lines()
        .filter_map(|line| line.split_once('\t'))
        .map(|(name, number)| (name.into(), number.parse().unwrap()))
        .collect()
}

/// Each profile as it is, and Docker's on every machine and with capabilities too.
fn cases(corpus: &Path) -> Vec<Case> {
    let mut cases = peers::cases(corpus);
    assert!(cases.len() >= 21, "only {} filters", cases.len());
    let docker = cases.iter().find(|case| case.name == "moby/default.json").unwrap().clone();
    for abi in Abi::ALL {
        for capabilities in [vec![], vec!["CAP_SYS_ADMIN".to_owned(), "CAP_SYS_PTRACE".to_owned()]] {
            let mut case = Case { name: format!("Docker on {abi} with {capabilities:?}"), ..docker.clone() };
            (case.target.abis, case.target.capabilities) = (vec![abi], capabilities);
            cases.push(case);
        }
    }
    cases
}

/// The calls with which two programs could disagree, given the number.
pub fn at_boundaries(call: Call, programs: [&Program; 2], values: &BTreeSet<u32>) -> Vec<Call> {
    let mut calls = vec![call];
    if programs.iter().any(|program| program.run(&call).reads_arguments) {
        let wide = values.iter().flat_map(|&value| [0, 1 << 32, u64::MAX << 32].map(|high| high | u64::from(value)));
        let wide: Vec<_> = wide.chain((0..64).map(|bit| 1 << bit)).collect();
        // A second and a third condition are reached from a call that has got further than the first did.
        for _ in 0..3 {
            let mut paths = BTreeSet::new();
            let mut bases = calls.clone();
            bases.retain(|call| {
                paths.insert(programs.map(|program| program.run(call)).map(|path| (path.steps, path.verdict)))
            });
            for (base, index) in bases.into_iter().flat_map(|base| (0..6).map(move |index| (base, index))) {
                calls.extend(wide.iter().map(|&value| {
                    let mut call = base;
                    call.arguments[index] = value;
                    call
                }));
            }
            if count(0, 1) == 0 {
                break;
            }
        }
    }
    calls
}

/// Above this number, runc answers ENOSYS.
fn highest_named(case: &Case, rules: &Rules, numbers: &BTreeMap<String, u32>) -> Option<u32> {
    let is_open = matches!(rules.default, ScmpAction::Allow | ScmpAction::Log | ScmpAction::Trace(_));
    rules
        .rules
        .iter()
        .filter_map(|rule| numbers.get(&rule.0).copied())
        .max()
        .filter(|_| !case.is_firecracker() && !is_open)
}

#[test]
fn every_profile_gives_libseccomps_verdicts_on_every_abi() {
    let Some(corpus) = corpus_of("syscalls") else { return };
    let tables = Abi::ALL.map(|abi| (abi, table(&corpus, abi)));
    let (mut compared, mut newer) = (0, 0);
    for case in cases(&corpus) {
        let (ours, rules) = (compiled(&profile(&case.text, &case.target)), case.rules());
        let (theirs, nothing) =
            (rules.libseccomp(Mode::Tree), Rules { rules: Vec::new(), ..case.rules() }.libseccomp(Mode::Linear));
        let values = &ours.boundaries() | &theirs.boundaries();
        for (abi, numbers) in &tables {
            let highest = highest_named(&case, &rules, numbers).filter(|_| rules.abis.contains(abi));
            let first = if *abi == Abi::X32 { 0x4000_0000 } else { 0 };
            for number in numbers.values().copied().chain(first..first + 600).collect::<BTreeSet<_>>() {
                let base = Call { number, arch: abi.audit(), ..Call::default() };
                let name = numbers.iter().find(|entry| *entry.1 == number).map(|entry| entry.0);
                let is_known = ScmpSyscall::from(number as i32).get_name_by_arch(peers::arch(*abi)).is_ok();
                let lacking =
                    name.filter(|name| !libseccomp_knows(name) || !is_known).filter(|_| rules.abis.contains(abi));
                // libseccomp passes over a call that it lacks, so there the profile itself says what is right.
                let named = lacking.and_then(|name| rules.rules.iter().find(|rule| rule.0 == *name));
                newer += usize::from(named.is_some());
                for call in at_boundaries(base, [&ours, &theirs], &values) {
                    let expected = match named {
                        _ if highest.is_some_and(|highest| number > highest) => ENOSYS,
                        Some((_, ScmpAction::Allow, conditions)) if conditions.is_empty() => ALLOW,
                        Some(other) => panic!("{}: this test cannot judge {other:?}", case.name),
                        None if lacking.is_some() => nothing.run(&call).verdict,
                        None => theirs.run(&call).verdict,
                    };
                    assert_eq!(ours.run(&call).verdict, expected, "{}: {call}", case.name);
                    compared += 1;
                }
            }
        }
    }
    assert!(compared > 1_000_000, "only {compared} calls");
    assert!(newer > 0 || libseccomp_knows("listmount"), "no call was newer than libseccomp");
}

#[test]
fn the_tables_have_every_call_of_an_independent_table() {
    let Some(corpus) = corpus_of("syscalls") else { return };
    for abi in Abi::ALL {
        let numbers = table(&corpus, abi);
        assert!(numbers.len() > 300);
        for (name, number) in numbers {
            assert_eq!(Call::named(abi, &name, [0; 6]).map(|call| call.number), Some(number), "{name} on {abi}");
        }
    }
}

#[test]
fn verify_decides_on_other_compilers_filters_for_every_profile() {
    let Some(corpus) = corpus_of("syscalls") else { return };
    let (mut equal, mut different) = (0, 0);
    for case in cases(&corpus) {
        let read = profile(&case.text, &case.target);
        let (ours, rules) = (compiled(&read), case.rules());
        let seccompiler = case.for_seccompiler().map(|dialect| peers::seccompiler(&dialect, case.target.abis[0]));
        for (index, theirs) in
            [Mode::Linear, Mode::Tree].map(|mode| rules.libseccomp(mode)).into_iter().chain(seccompiler).enumerate()
        {
            match verify(&read, &theirs.bytes()) {
                Verification::Equal => equal += 1,
                Verification::Differs { call, policy, program } => {
                    assert_eq!(
                        (ours.run(&call).verdict, theirs.run(&call).verdict),
                        (policy, program),
                        "{}: {call}",
                        case.name
                    );
                    assert_ne!(policy, program);
                    // libseccomp alone lacks runc's rule and the newest calls; seccompiler treats other ABIs its own way.
                    let is_newer = policy == ENOSYS || call.name().is_some_and(|name| !libseccomp_knows(name));
                    assert!(
                        is_newer || (index == 2 && call.abi() != Some(case.target.abis[0])),
                        "{}: {call}",
                        case.name
                    );
                    different += 1;
                }
                other => panic!("{}: {other}", case.name),
            }
        }
    }
    assert!(equal >= 20 && different >= 20, "{equal} equal, {different} different");
}

#[test]
fn what_show_prints_of_every_profile_means_the_same() {
    let Some(corpus) = corpus_of("syscalls") else { return };
    for case in cases(&corpus) {
        let read = profile(&case.text, &case.target);
        let again = profile(&read.policy().to_string(), &target(&case.target.abis));
        assert_eq!(verify(&again, &compiled(&read).bytes()), Verification::Equal, "{}", case.name);
        assert!(diff(&read, &again, Chosen::default()).unwrap().is_empty(), "{}", case.name);
    }
}

#[test]
fn hardening_only_narrows_and_leaves_no_way_around() {
    let Some(corpus) = corpus_of("syscalls") else { return };
    for case in peers::cases(&corpus) {
        let read = profile(&case.text, &case.target);
        let hardened = profile(&case.text, &hardened(&case.target));
        compiled(&hardened);
        let changes = diff(&read, &hardened, Chosen { machine: true, capabilities: true }).unwrap();
        assert!(changes.iter().all(|change| !change.new.permits), "{}", case.name);
        assert_eq!(changes.is_empty(), !hardened.is_hardened(), "{}", case.name);
        let left = advice::ways_around(&profile(&hardened.policy().to_string(), &target(&case.target.abis)));
        assert!(left.is_empty(), "{}: {left:?}", case.name);
    }
}
