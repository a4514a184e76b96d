//! The numbers by which a device's bindings know its names. They last from one policy to the next.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::Confinement;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Names(pub BTreeMap<String, u16>);

impl Names {
    /// Assigns numbers for a new confinement. A name that is still bound keeps its number even if the new
    /// policy lacks it, and no number that a binding could hold goes to another name.
    pub fn renewed(&self, confinement: &Confinement, bound: &BTreeSet<u16>) -> Self {
        let mut taken = bound.clone();
        taken.extend(self.0.values());
        let mut names = self.0.clone();
        names.retain(|name, number| bound.contains(number) || confinement.names.contains(name.as_bytes()));
        let new = confinement.names.iter().map(|name| String::from_utf8_lossy(name).into_owned());
        names.extend(new.filter(|name| !self.0.contains_key(name)).zip((1..u16::MAX).filter(|n| !taken.contains(n))));
        Self(names)
    }

    pub fn number(&self, name: &[u8]) -> Option<u16> {
        self.0.get(str::from_utf8(name).ok()?).copied()
    }
}
