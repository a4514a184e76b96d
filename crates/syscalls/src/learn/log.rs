//! seccomp's records in the kernel's log, as `dmesg`, `journalctl`, `audit.log` and `ausearch -i` show them.

use crate::{Abi, Call};

pub struct LogEntry {
    /// The path of the program that made the call.
    pub program: String,
    /// The call, without its arguments.
    pub call: Call,
}

/// Returns the records in a log, and passes over its other lines.
pub fn log_entries(log: &str) -> impl Iterator<Item = LogEntry> {
    log.split(['\n', '\r']).filter(|line| line.contains("type=1326") || line.contains("SECCOMP")).filter_map(entry)
}

fn entry(line: &str) -> Option<LogEntry> {
    // auditd adds the same fields in words after this character. A program names itself before them all, so the last counts.
    let record = line.split('\x1d').next()?;
    let field =
        |name: &str| record.split_whitespace().rev().find_map(|word| word.strip_prefix(name)?.strip_prefix('='));
    let (arch, call) = field("arch").zip(field("syscall"))?;
    let abi = arch.parse::<Abi>().ok().or_else(|| Abi::of(u32::from_str_radix(arch, 16).ok()?, 0))?;
    let numbered = call.parse().ok().map(|number| Call { number, arch: abi.audit(), ..Call::default() });
    Some(LogEntry { program: path(field("exe")?), call: numbered.or_else(|| Call::named(abi, call, [0; 6]))? })
}

/// The kernel writes a path in quotes, or in hexadecimal if it has a blank or a quote in it.
fn path(field: &str) -> String {
    let byte = |at: usize| u8::from_str_radix(field.get(at..at + 2)?, 16).ok();
    let bytes: Option<Vec<u8>> = (0..field.len()).step_by(2).map(byte).collect();
    bytes.map_or_else(|| field.trim_matches('"').into(), |bytes| String::from_utf8_lossy(&bytes).into_owned())
}
