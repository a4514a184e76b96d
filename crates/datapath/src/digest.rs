//! Digests, by which what the kernel holds is compared with what it should hold.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

/// The first half of a SHA-256 hash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Digest(u128);

impl Digest {
    /// The same in every release, so it may be stored.
    pub fn of_bytes(bytes: impl AsRef<[u8]>) -> Self {
        let [high, _]: [[u8; 16]; 2] = bytemuck::cast(<[u8; 32]>::from(Sha256::digest(bytes)));
        Self(u128::from_be_bytes(high))
    }

    /// It may differ from build to build. That only makes a new build install its own tables.
    pub fn of_value(value: &impl Hash) -> Self {
        let mut bytes = Collector(Vec::with_capacity(256));
        value.hash(&mut bytes);
        Self::of_bytes(bytes.0)
    }
}

struct Collector(Vec<u8>);

impl Hasher for Collector {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        Digest::of_bytes(&self.0).0 as u64
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl FromStr for Digest {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        u128::from_str_radix(text, 16).map(Self)
    }
}

impl From<Digest> for String {
    fn from(digest: Digest) -> Self {
        digest.to_string()
    }
}

impl TryFrom<String> for Digest {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}
