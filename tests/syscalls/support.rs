//! The harness, with what only the tests of system calls need.

use std::sync::Arc;

use limen_policy::Source;
use limen_syscalls::{Abi, Call, Filter, Profile, Target, describe_verdict};

use crate::classic::Program;
pub use crate::harness::*;

/// A target for which each file has its own runtime's meaning.
pub fn target(abis: &[Abi]) -> Target {
    let mut target = Target::default();
    (target.abis, target.harden) = (abis.to_vec(), false);
    target
}

pub fn hardened(target: &Target) -> Target {
    let mut target = target.clone();
    target.harden = true;
    target
}

#[track_caller]
pub fn profile(text: &str, target: &Target) -> Profile {
    limen_syscalls::read(&Arc::new(Source::new("test", text)), target).unwrap_or_else(|refusal| panic!("{refusal}"))
}

#[track_caller]
pub fn compiled(profile: &Profile) -> Program {
    Program::from_bytes(Filter::compile(profile).unwrap_or_else(|error| panic!("{error}")).bytes())
}

#[track_caller]
pub fn call(abi: Abi, name: &str, given: &[u64]) -> Call {
    Call::named(abi, name, std::array::from_fn(|index| given.get(index).copied().unwrap_or(0))).unwrap()
}

/// Holds a policy, compiled for x86_64, to rows such as `x86 socket 40 => errno EPERM`. So is what `show` makes of it.
#[track_caller]
pub fn assert_verdicts(text: &str, rows: &[&str]) {
    assert_verdicts_of(&profile(text, &target(&[Abi::X86_64])), rows);
}

#[track_caller]
pub fn assert_verdicts_of(read: &Profile, rows: &[&str]) {
    let programs = [compiled(read), compiled(&profile(&read.policy().to_string(), &target(&read.abis()[..1])))];
    let number = |word: &str| match word.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).unwrap(),
        None => word.parse::<i64>().unwrap() as u64,
    };
    for row in rows {
        let (question, expected) = row.split_once(" => ").unwrap();
        let mut words = question.split(' ').peekable();
        let abi = words.next_if(|word| word.parse::<Abi>().is_ok()).map_or(Abi::X86_64, |word| word.parse().unwrap());
        let (name, arguments) = (words.next().unwrap(), words.map(number).collect::<Vec<_>>());
        let call = match name.strip_prefix('#') {
            Some(digits) => Call { number: number(digits) as u32, ..call(abi, "read", &arguments) },
            None => call(abi, name, &arguments),
        };
        assert_eq!(read.decide(&call).0.to_string(), expected, "the evaluator, on {question}");
        for program in &programs {
            assert_eq!(describe_verdict(program.run(&call).verdict), expected, "the filter, on {question}");
        }
    }
}

impl Files {
    pub fn policy(&self, name: &str, rest: &str) -> String {
        self.write(name, format!("policy syscalls\n{rest}\n"))
    }
}

/// Docker's default profile, from the corpus.
pub fn docker() -> Option<String> {
    Some(corpus_of("syscalls")?.join("moby/default.json").display().to_string())
}

pub const PYTHON: &str = "/usr/bin/python3";

pub fn have_python() -> bool {
    have(PYTHON, std::fs::exists(PYTHON).unwrap())
}

/// A program that the set-up has unpacked, and names in a variable.
pub fn unpacked(variable: &str) -> Option<String> {
    let path = std::env::var(variable).unwrap_or_default();
    have(&format!("{variable}, which scripts/test sets"), std::path::Path::new(&path).exists()).then_some(path)
}

pub fn have_landlock() -> bool {
    have("Landlock, of Linux 6.7 or later", limen_syscalls::process::can_restrict_ports())
}
