//! The running kernel as an oracle, by way of `probe.c`.

use limen_syscalls::{Abi, Call};

use crate::support::*;

/// Builds a C program of the repository, and returns its path.
pub fn build(files: &Files, source: &str, flags: &[&str]) -> String {
    let (source, program) = (repository().join(source).display().to_string(), files.path("program"));
    tool("cc", &[&["-O1", "-Wall", "-Wextra", "-Werror", "-pthread", &source, "-o", &program], flags].concat());
    program
}

pub struct Kernel {
    files: Files,
    probe: String,
    /// Where 64-bit and 32-bit calls come from.
    pointers: Vec<u64>,
}

impl Kernel {
    pub fn new() -> Option<Self> {
        if !have("an x86-64 machine", Abi::native() == Some(Abi::X86_64)) {
            return None;
        }
        let files = Files::new();
        let probe = build(&files, "tests/syscalls/probe.c", &["-static"]);
        let pointers = tool(&probe, &["/dev/null"; 2]).split_whitespace().map(|word| word.parse().unwrap()).collect();
        Some(Self { files, probe, pointers })
    }

    /// The call as the probe would make it.
    pub fn placed(&self, call: Call) -> Call {
        // Linux lets the two calls of its uprobes past every filter.
        let is_uprobe = call.abi() == Some(Abi::X86_64) && matches!(call.number, 335 | 336);
        let number = if is_uprobe { 337 } else { call.number };
        Call { number, pointer: self.pointers[usize::from(call.arch == Abi::X86.audit())], ..call }
    }

    /// What happens to each call, in the words of [`effect`].
    pub fn ask(&self, filter: &[u8], calls: &[Call]) -> Vec<String> {
        let calls: Vec<u8> = calls.iter().flat_map(Call::words).flat_map(u32::to_le_bytes).collect();
        let said = tool(&self.probe, &[&self.files.write("filter", filter), &self.files.write("calls", &calls)]);
        let effects: Vec<_> = said.lines().skip(1).map(String::from).collect();
        assert_eq!(effects.len() * 64, calls.len());
        effects
    }

    pub fn refuses(&self, filter: &[u8]) -> bool {
        self.ask(filter, &[call(Abi::X86_64, "getpid", &[])]) == ["refused 0"]
    }
}

/// What the probe shows of a filter's return value.
pub fn effect(verdict: u32) -> String {
    match (verdict >> 16, verdict & 0xffff) {
        (0, _) => "kill-thread 0".into(),
        (3, data) => format!("trap {data}"),
        (5, errno) => format!("errno {}", errno.min(4095)),
        (0x7fc0 | 0x7ff0..=0x7fff, _) => "errno 38".into(),
        _ => "kill 0".into(),
    }
}
