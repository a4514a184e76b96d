//! Calls, groups, errnos and constants, as `scripts/syscall-tables` writes them.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::Abi;

/// A system call's name, and its entry on each ABI.
pub struct Syscall {
    pub name: &'static str,
    entries: [Option<Entry>; Abi::ALL.len()],
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub number: u32,
    /// A digit for each argument, until the rest fill their registers: the bytes that are read.
    widths: &'static [u8],
}

fn rows(table: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    table.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' '))
}

static CALLS: LazyLock<Vec<Syscall>> = LazyLock::new(|| {
    let entry = |cell: &'static str| {
        let (number, widths) = cell.split_once(':').unwrap_or((cell, ""));
        Some(Entry { number: number.parse().ok()?, widths: widths.as_bytes() })
    };
    let named = |(name, cells): (&'static str, &'static str)| {
        let mut cells = cells.split(' ');
        Syscall { name, entries: std::array::from_fn(|_| cells.next().and_then(entry)) }
    };
    rows(include_str!("../tables/calls.txt")).map(named).collect()
});

impl Syscall {
    pub fn on(&self, abi: Abi) -> Option<Entry> {
        self.entries[abi as usize]
    }

    /// Whether the call exists on one of Limen's ABIs, and not only on other processors.
    pub fn is_supported(&self) -> bool {
        self.entries.iter().any(Option::is_some)
    }
}

impl Entry {
    /// Returns how many bits of an argument the kernel reads.
    pub fn bits(self, abi: Abi, argument: usize) -> u32 {
        self.widths.get(argument).map_or(abi.register_bits(), |bytes| 8 * u32::from(bytes - b'0'))
    }
}

pub fn calls() -> impl Iterator<Item = &'static Syscall> + Clone {
    CALLS.iter().filter(|call| call.is_supported())
}

pub fn call(name: &[u8]) -> Option<&'static Syscall> {
    static BY_NAME: LazyLock<FxHashMap<&[u8], &Syscall>> =
        LazyLock::new(|| CALLS.iter().map(|call| (call.name.as_bytes(), call)).collect());
    BY_NAME.get(name).or_else(|| BY_NAME.get(&*name.trim_ascii().to_ascii_lowercase())).copied()
}

pub fn call_numbered(abi: Abi, number: u32) -> Option<&'static Syscall> {
    static BY_NUMBER: LazyLock<FxHashMap<(Abi, u32), &Syscall>> = LazyLock::new(|| {
        let numbered = |call: &'static Syscall| Abi::ALL.map(|abi| Some(((abi, call.on(abi)?.number), call)));
        calls().flat_map(numbered).flatten().collect()
    });
    BY_NUMBER.get(&(abi, number)).copied()
}

/// Returns the kernel's names for a call's arguments. There are none where it takes them in a structure.
pub fn argument_names(call: &str, abi: Abi) -> impl Iterator<Item = &'static str> + use<> {
    static BY_CALL: LazyLock<FxHashMap<&str, &str>> =
        LazyLock::new(|| rows(include_str!("../tables/arguments.txt")).collect());
    let cell = BY_CALL.get(call).and_then(|cells| cells.split(' ').cycle().nth(abi as usize));
    cell.filter(|&cell| cell != "-").into_iter().flat_map(|cell| cell.split(','))
}

/// Whether a call exists on one of these ABIs.
pub fn exists(name: &str, abis: &[Abi]) -> bool {
    call(name.as_bytes()).is_some_and(|call| abis.iter().any(|&abi| call.on(abi).is_some()))
}

const GROUPS: &str = include_str!("../tables/groups.txt");
const KNOWN: &str = "@known";

pub fn group_names() -> impl Iterator<Item = &'static str> {
    rows(GROUPS).map(|row| row.0).chain([KNOWN])
}

/// Returns the calls in a group such as `@basic-io`, with repeats.
pub fn members(group: &str) -> Option<Vec<&'static str>> {
    if group.eq_ignore_ascii_case(KNOWN) {
        return Some(calls().map(|call| call.name).collect());
    }
    let words = rows(GROUPS).find(|row| row.0.eq_ignore_ascii_case(group))?.1.split(' ');
    let expand = |word: &'static str| match call(word.as_bytes()) {
        Some(call) if call.is_supported() => vec![call.name],
        Some(_) => Vec::new(),
        None => members(word).unwrap_or_default(),
    };
    Some(words.flat_map(expand).collect())
}

/// Returns each errno's name with its number. A number's usual name comes first.
pub fn errnos() -> impl Iterator<Item = (&'static str, u16)> {
    rows(include_str!("../tables/errnos.txt")).filter_map(|(name, number)| Some((name, number.parse().ok()?)))
}

const CONSTANTS: &str = include_str!("../tables/constants.txt");

pub fn constant_names() -> Vec<&'static str> {
    rows(CONSTANTS).map(|row| row.0).collect()
}

/// Returns a constant's value on each ABI that has it.
pub fn constant(name: &str) -> Option<Vec<(Abi, u64)>> {
    static BY_NAME: LazyLock<FxHashMap<String, &str>> =
        LazyLock::new(|| rows(CONSTANTS).map(|(name, cells)| (name.to_ascii_uppercase(), cells)).collect());
    let cells = Abi::ALL.into_iter().zip(BY_NAME.get(&name.to_ascii_uppercase())?.split(' ').cycle());
    Some(cells.filter_map(|(abi, cell)| Some((abi, cell.parse::<i64>().ok()? as u64))).collect())
}
