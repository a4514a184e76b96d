//! One system call, as a filter sees it.

use std::fmt;

use crate::arguments::number;
use crate::language::ARGUMENTS;
use crate::{Abi, arguments, tables};

/// The kernel's `struct seccomp_data`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Call {
    pub number: u32,
    /// An `AUDIT_ARCH_` value.
    pub arch: u32,
    pub pointer: u64,
    pub arguments: [u64; ARGUMENTS],
}

impl Call {
    /// Builds a call by its name, or returns `None` if the ABI has no such call.
    pub fn named(abi: Abi, name: &str, arguments: [u64; ARGUMENTS]) -> Option<Self> {
        Some(Self { number: tables::call(name.as_bytes())?.on(abi)?.number, arch: abi.audit(), pointer: 0, arguments })
    }

    pub fn abi(&self) -> Option<Abi> {
        Abi::of(self.arch, self.number)
    }

    pub fn name(&self) -> Option<&'static str> {
        Some(tables::call_numbered(self.abi()?, self.number)?.name)
    }

    /// Returns an argument without the bits that the kernel ignores.
    pub fn argument_as_read(&self, index: usize) -> u64 {
        let bits = self.abi().map_or(64, |abi| {
            let entry = tables::call_numbered(abi, self.number).and_then(|call| call.on(abi));
            entry.map_or(abi.register_bits(), |entry| entry.bits(abi, index))
        });
        self.arguments[index] & u64::MAX >> (64 - bits)
    }

    /// Returns the call as the kernel reads it, from wherever it was made.
    pub fn as_read(&self) -> Self {
        Self { arguments: std::array::from_fn(|index| self.argument_as_read(index)), pointer: 0, ..*self }
    }

    /// Returns the arguments that choose among a call's uses, as in `family == AF_INET and type == SOCK_STREAM`.
    pub fn choices(&self) -> Option<String> {
        let (name, abi) = self.name().zip(self.abi())?;
        let chosen = (0..ARGUMENTS).filter(|&index| arguments::has_constants(name, abi, index)).map(|index| {
            let value = arguments::value_text(name, abi, index, self.argument_as_read(index));
            format!("{} == {value}", arguments::field_text(name, abi, index))
        });
        Some(chosen.collect::<Vec<_>>().join(" and ")).filter(|text| !text.is_empty())
    }

    pub fn words(&self) -> [u32; 16] {
        std::array::from_fn(|at| match at {
            0 => self.number,
            1 => self.arch,
            2 | 3 => (self.pointer >> (32 * (at % 2))) as u32,
            _ => (self.arguments[at / 2 - 2] >> (32 * (at % 2))) as u32,
        })
    }

    pub fn from_words(words: &[u32; 16]) -> Self {
        let wide = |at: usize| u64::from(words[at + 1]) << 32 | u64::from(words[at]);
        Self {
            number: words[0],
            arch: words[1],
            pointer: wide(2),
            arguments: std::array::from_fn(|at| wide(4 + 2 * at)),
        }
    }
}

/// A call prints as in `socket(40) on x86_64`. Arguments that are left out are zero.
impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = self.arguments.iter().rposition(|&argument| argument != 0).map_or(0, |last| last + 1);
        let arguments: Vec<_> = self.arguments[..shown].iter().copied().map(number).collect();
        let name = self.name().map_or_else(|| format!("call {}", number(self.number.into())), String::from);
        let abi = self.abi().map_or_else(|| format!("arch {:#010x}", self.arch), |abi| abi.name().into());
        write!(f, "{name}({}) on {abi}", arguments.join(", "))?;
        if self.pointer == 0 { Ok(()) } else { write!(f, " from {:#x}", self.pointer) }
    }
}
