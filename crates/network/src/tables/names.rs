//! The numbers by which a device's bindings know its names. They last from one policy to the next.

use std::collections::{BTreeMap, BTreeSet};

use limen_policy::Ranges;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::Confinement;
use crate::layout::{NAME_CAN_DROP, NAME_LAPSED, NAME_LOCAL, NAME_MAY_BE_ASKED, NAME_NONE};
use crate::model::dns::{WireName, to_wire};
use crate::names::{LAPSED, NameSet, closest, coverers, is_pattern};

/// With `NAME_LAPSED` added, none of these is `NAME_UNREADABLE`.
const NUMBERS: std::ops::Range<u16> = 1..NAME_LAPSED as u16 - 1;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Names(pub BTreeMap<String, u16>);

impl Names {
    /// Assigns numbers for a new confinement. A name that is still bound keeps its number even if the new
    /// policy lacks it, and no number that a binding could hold goes to another name.
    pub fn renewed(&self, confinement: &Confinement, bound: &BTreeSet<u16>) -> Self {
        let mut taken = bound.clone();
        taken.extend(self.0.values());
        let mut names = self.0.clone();
        let is_needed = |name: &str, number| bound.contains(&number) || confinement.names.contains(name.as_bytes());
        names.retain(|name, number| NUMBERS.contains(number) && is_needed(name, *number));
        let new = confinement.names.iter().map(|name| String::from_utf8_lossy(name).into_owned());
        let new: Vec<_> = new.filter(|name| !names.contains_key(name)).collect();
        names.extend(new.into_iter().zip(NUMBERS.filter(|number| !taken.contains(number))));
        Self(names)
    }

    pub fn number(&self, name: &[u8]) -> Option<u16> {
        self.0.get(str::from_utf8(name).ok()?).copied()
    }

    /// The names and patterns that the datapath finds in DNS messages, each with its number and perhaps `NAME_LOCAL`.
    /// A name counts as the closest of them. `None` if a name has no number.
    pub(crate) fn dictionary(&self, confinement: &Confinement) -> Option<Vec<(WireName, u32)>> {
        let none = NameSet::new();
        let local = confinement.lookups.as_ref().map_or(&none, |lookups| &lookups.local);
        let entry = |name: &Vec<u8>| {
            let number = match closest(&confinement.names, name) {
                Some(listed) => self.number(listed)?.into(),
                None => NAME_NONE,
            };
            Some((to_wire(name), if closest(local, name).is_some() { number | NAME_LOCAL } else { number }))
        };
        confinement.names.union(local).map(entry).collect()
    }

    /// The numbers that have `NAME_MAY_BE_ASKED`, and those that have `NAME_CAN_DROP`.
    pub(crate) fn kinds(&self, confinement: &Confinement) -> [Ranges; 2] {
        const { assert!(NAME_MAY_BE_ASKED == 1 << 0 && NAME_CAN_DROP == 1 << 1) };
        let covered_by = |set: &NameSet| {
            let covered = self.0.iter().filter(|(name, _)| !set.is_empty() && closest(set, name.as_bytes()).is_some());
            covered.map(|(_, &number)| u128::from(number)).collect()
        };
        let asked = confinement.lookups.as_ref().map(|lookups| covered_by(&lookups.names));
        [asked.unwrap_or_default(), covered_by(&confinement.lasting_names)]
    }
}

/// Finds the numbers that a rule's names stand for. A pattern stands for itself and for every numbered name below it.
pub(crate) struct Numbering<'a> {
    names: &'a Names,
    below: FxHashMap<Vec<u8>, Vec<u16>>,
}

impl<'a> Numbering<'a> {
    pub fn new(names: &'a Names) -> Self {
        let patterns = names.0.keys().filter(|name| is_pattern(name.as_bytes()));
        let mut below: FxHashMap<_, Vec<_>> =
            patterns.map(|pattern| (pattern.clone().into_bytes(), Vec::new())).collect();
        let numbered = names.0.iter().take(if below.is_empty() { 0 } else { usize::MAX });
        for (name, &number) in numbered {
            for pattern in coverers(name.as_bytes()) {
                if let Some(numbers) = below.get_mut(&pattern) {
                    numbers.push(number);
                }
            }
        }
        Self { names, below }
    }

    /// `None` if a name has no number.
    pub fn members(&self, set: &NameSet) -> Option<Ranges> {
        let mut members = Vec::new();
        for name in set {
            let (name, mark) = name.strip_suffix(LAPSED).map_or((&name[..], 0), |name| (name, NAME_LAPSED));
            let own = [self.names.number(name)?];
            let numbers = self.below.get(name).map_or(&own[..], Vec::as_slice);
            members.extend(numbers.iter().map(|&number| u128::from(u32::from(number) | mark)));
        }
        Some(members.into_iter().collect())
    }
}
