//! The conventions by which a program can call the kernel. All are little-endian.

use std::fmt;
use std::str::FromStr;

use limen_policy::Ranges;

/// A convention for calling the kernel. The variants are in the order of the columns in `tables/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Abi {
    X86_64,
    X86,
    X32,
    Aarch64,
    Arm,
    Riscv64,
}

/// The first number of x32's calls. x32 shares x86_64's `arch`.
pub(crate) const X32_FIRST: u32 = 0x4000_0000;
/// The number with which a tracer skips a call. It counts as x86_64's, and x32 does not kill it.
pub(crate) const SKIPPED: u32 = u32::MAX;

impl Abi {
    pub const ALL: [Self; 6] = [Self::X86_64, Self::X86, Self::X32, Self::Aarch64, Self::Arm, Self::Riscv64];

    /// Returns the ABI of this program, if it is one of these.
    pub fn native() -> Option<Self> {
        let is_x32 = cfg!(all(target_arch = "x86_64", target_pointer_width = "32"));
        if is_x32 {
            Some(Self::X32)
        } else {
            std::env::consts::ARCH.parse().ok().filter(|_| cfg!(target_endian = "little"))
        }
    }

    /// Returns Limen's name, then those of Go, Debian and `uname`.
    pub(crate) fn names(self) -> &'static [&'static str] {
        match self {
            Self::X86_64 => &["x86_64", "amd64", "x86-64"],
            Self::X86 => &["x86", "i386", "i686", "386"],
            Self::X32 => &["x32"],
            Self::Aarch64 => &["aarch64", "arm64"],
            Self::Arm => &["arm", "armhf", "armv7l"],
            Self::Riscv64 => &["riscv64"],
        }
    }

    pub fn name(self) -> &'static str {
        self.names()[0]
    }

    /// Returns the `AUDIT_ARCH_` value that a filter sees.
    pub fn audit(self) -> u32 {
        match self {
            Self::X86_64 | Self::X32 => 0xc000_003e,
            Self::X86 => 0x4000_0003,
            Self::Aarch64 => 0xc000_00b7,
            Self::Arm => 0x4000_0028,
            Self::Riscv64 => 0xc000_00f3,
        }
    }

    pub fn of(audit: u32, number: u32) -> Option<Self> {
        match Self::ALL.into_iter().find(|abi| abi.audit() == audit)? {
            Self::X86_64 if (X32_FIRST..SKIPPED).contains(&number) => Some(Self::X32),
            abi => Some(abi),
        }
    }

    /// Returns every number that is this ABI's, whether or not it is a call.
    pub(crate) fn numbers(self) -> Ranges {
        let x32 = Ranges::between(X32_FIRST.into(), u128::from(SKIPPED) - 1);
        match self {
            Self::X32 => x32,
            Self::X86_64 => x32.complement(u32::MAX.into()),
            _ => Ranges::between(0, u32::MAX.into()),
        }
    }

    pub(crate) fn register_bits(self) -> u32 {
        if matches!(self, Self::X86 | Self::Arm) { 32 } else { 64 }
    }

    pub(crate) fn has_wide_pointers(self) -> bool {
        self.register_bits() == 64 && self != Self::X32
    }

    /// Returns this ABI, and then its [companions](Self::companions).
    pub(crate) fn with_companions(self) -> Vec<Self> {
        [&[self], self.companions()].concat()
    }

    /// Returns the other ABIs that a kernel for this one can run.
    pub(crate) fn companions(self) -> &'static [Self] {
        match self {
            Self::X86_64 => &[Self::X86, Self::X32],
            Self::X32 => &[Self::X86, Self::X86_64],
            Self::Aarch64 => &[Self::Arm],
            _ => &[],
        }
    }
}

impl FromStr for Abi {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.trim().to_ascii_lowercase();
        let name = name.strip_prefix("scmp_arch_").unwrap_or(&name);
        Self::ALL.into_iter().find(|abi| abi.names().contains(&name)).ok_or_else(|| {
            format!("`{text}` is not an ABI that Limen knows: use {}", Self::ALL.map(Self::name).join(", "))
        })
    }
}

impl fmt::Display for Abi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
