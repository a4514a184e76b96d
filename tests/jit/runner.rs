//! Runs programs in `runner.c`: machine code on both processors, and classic BPF in libpcap and the kernel.

use std::sync::OnceLock;

use limen_jit::Processor;

use crate::harness::*;

pub const PROCESSORS: [Processor; 2] = [Processor::X86_64, Processor::Aarch64];

pub struct Trial {
    pub input: Vec<u8>,
    pub wire_length: u32,
    pub expected: u32,
}

impl Trial {
    pub fn of_words(words: [u32; 16], expected: u32) -> Self {
        Self { input: words.map(u32::to_le_bytes).concat(), wire_length: 64, expected }
    }
}

/// Programs, each with its trials.
#[derive(Default)]
pub struct Batch {
    bytes: Vec<u8>,
    programs: usize,
}

impl Batch {
    pub fn add(&mut self, program: &[u8], trials: &[Trial]) {
        self.programs += 1;
        self.put(program);
        self.bytes.extend((trials.len() as u32).to_le_bytes());
        for trial in trials {
            self.put(&trial.input);
            self.bytes.extend([trial.wire_length, trial.expected].map(u32::to_le_bytes).as_flattened());
        }
    }

    fn put(&mut self, bytes: &[u8]) {
        self.bytes.extend((bytes.len() as u32).to_le_bytes().iter().chain(bytes));
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
    }

    /// `judge` is `code`, `libpcap` or `kernel`.
    #[track_caller]
    pub fn assert_here(&self, judge: &str) {
        static RUNNER: OnceLock<String> = OnceLock::new();
        self.assert(&[RUNNER.get_or_init(|| build("cc", &["-DORACLES", "-lpcap"])), judge]);
    }

    #[track_caller]
    pub fn assert_on(&self, processor: Processor) {
        static RUNNER: OnceLock<String> = OnceLock::new();
        let name = ["x86_64", "aarch64"][processor as usize];
        let (compiler, emulator) = (format!("{name}-linux-gnu-gcc"), format!("qemu-{name}"));
        if name == std::env::consts::ARCH {
            self.assert_here("code");
        } else if have_tools(&[&compiler, &emulator]) {
            self.assert(&[&emulator, RUNNER.get_or_init(|| build(&compiler, &["-static"])), "code"]);
        }
    }

    #[track_caller]
    fn assert(&self, command: &[&str]) {
        let file = tempfile::NamedTempFile::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        std::fs::write(&file, &self.bytes).unwrap();
        let ran = std::process::Command::new(command[0]).args(&command[1..]).arg(file.path()).output().unwrap();
        assert_eq!(
            String::from_utf8_lossy(&ran.stdout).trim(),
            self.programs.to_string(),
            "{command:?}: {}",
            ran.status
        );
    }
}

fn build(compiler: &str, flags: &[&str]) -> String {
    let (source, program) =
        (repository().join("tests/jit/runner.c"), format!("{}/runner-{compiler}", env!("CARGO_TARGET_TMPDIR")));
    tool(
        compiler,
        &[&["-O1", "-Wall", "-Wextra", "-Werror", source.to_str().unwrap(), "-o", &program], flags].concat(),
    );
    program
}
