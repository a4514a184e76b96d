//! The machines, capabilities and kernels for which OCI profiles may mean different things.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexSet;
use limen_policy::diagram::{Bounded, TooLarge};

use super::Chosen;
use crate::{Abi, Profile, Target};

/// The most targets that are compared.
const MAX_SITUATIONS: usize = 4_096;
/// The most capabilities and kernels that the entries on one call may test.
const MAX_FACTS: usize = 10;

/// Something that an entry can ask of a target, beside its machine.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fact {
    Has(String),
    OlderThan((u32, u32)),
}

impl Fact {
    fn holds(&self, target: &Target) -> bool {
        match self {
            Self::Has(capability) => target.capabilities.contains(capability),
            Self::OlderThan(version) => target.kernel < *version,
        }
    }

    fn text(&self, holds: bool) -> String {
        match self {
            Self::Has(capability) => format!("{} {capability}", if holds { "with" } else { "without" }),
            Self::OlderThan((major, minor)) => {
                format!("{} Linux {major}.{minor}", if holds { "before" } else { "from" })
            }
        }
    }
}

pub struct Situations {
    /// The first is the one that was asked for, and simpler ones come before others.
    pub targets: Vec<Target>,
    facts: BTreeSet<Fact>,
}

impl Situations {
    /// A call's verdict depends only on the entries that name it. So it is enough to try, for each call, every mix of
    /// what those entries ask.
    pub fn new(profiles: &[&Profile], given: &Target, chosen: Chosen) -> Bounded<Self> {
        let mut machines = IndexSet::from([given.abis.clone()]);
        let mut by_call: BTreeMap<&str, BTreeSet<Fact>> = BTreeMap::new();
        for variants in profiles.iter().map(|profile| &profile.remarks.variants) {
            let gates =
                || variants.entries.iter().flat_map(|entry| [(entry, &entry.includes), (entry, &entry.excludes)]);
            let named = variants.machines.iter().map(|row| &row.0).chain(gates().flat_map(|(_, gate)| &gate.machines));
            machines.extend(
                named.filter_map(|name| name.parse::<Abi>().ok()).map(|abi| vec![abi]).filter(|_| !chosen.machine),
            );
            for (entry, gate) in gates() {
                let capabilities = gate.capabilities.iter().cloned().map(Fact::Has).filter(|_| !chosen.capabilities);
                let facts: Vec<_> = capabilities.chain(gate.kernel.map(Fact::OlderThan)).collect();
                for name in entry.names.iter().filter(|_| !facts.is_empty()) {
                    by_call.entry(name).or_default().extend(facts.iter().cloned());
                }
            }
        }
        // An entry that leaves out this machine is for some other, even if the files name none.
        let is_excluded = |profile: &&Profile| {
            profile.remarks.variants.entries.iter().any(|entry| !entry.excludes.machines.is_empty())
        };
        if !chosen.machine && profiles.iter().any(is_excluded) {
            machines.extend(Abi::ALL.map(|abi| vec![abi]));
        }
        let mut mixes = IndexSet::from([(given.capabilities.clone(), given.kernel)]);
        for facts in by_call.values().collect::<BTreeSet<_>>() {
            if facts.len() > MAX_FACTS {
                return Err(TooLarge);
            }
            mixes.extend((0..1 << facts.len()).map(|picked: u32| mix(facts, picked, given)));
            if mixes.len() * machines.len() > MAX_SITUATIONS {
                return Err(TooLarge);
            }
        }
        let mut mixes: Vec<_> = mixes.into_iter().collect();
        mixes[1..].sort_by_key(|(capabilities, kernel)| capabilities.len() + usize::from(*kernel != given.kernel));
        let on_each = |(capabilities, kernel): &(Vec<String>, (u32, u32))| {
            let target = Target { capabilities: capabilities.clone(), kernel: *kernel, ..given.clone() };
            machines.iter().map(move |abis| Target { abis: abis.clone(), ..target.clone() })
        };
        Ok(Self { targets: mixes.iter().flat_map(on_each).collect(), facts: by_call.into_values().flatten().collect() })
    }

    /// Says what sets the situations in which something happens apart from the others in which it could.
    pub fn describe(&self, happens: &[usize], possible: &[usize]) -> Option<String> {
        let machine = |index: usize| self.targets[index].abis[0];
        let machines: IndexSet<_> = happens.iter().map(|&index| machine(index)).collect();
        let happens: IndexSet<_> = happens.iter().copied().collect();
        let mut by_text: indexmap::IndexMap<String, Vec<&str>> = indexmap::IndexMap::new();
        for &own in &machines {
            let (here, elsewhere): (Vec<_>, Vec<_>) =
                possible.iter().filter(|&&index| machine(index) == own).partition(|index| happens.contains(*index));
            by_text.entry(self.separate(&here, &elsewhere)).or_default().push(own.name());
        }
        let is_everywhere = by_text.len() == 1 && possible.iter().all(|&index| machines.contains(&machine(index)));
        let parts = by_text.into_iter().map(|(text, machines)| {
            if is_everywhere {
                text
            } else {
                format!("on a machine that is {} {text}", machines.join(" or ")).trim_end().into()
            }
        });
        Some(parts.collect::<Vec<_>>().join("; ")).filter(|text| !text.is_empty())
    }

    /// Returns a short condition that all of `here` meet, and none of `elsewhere`.
    fn separate(&self, here: &[usize], elsewhere: &[usize]) -> String {
        let meets = |index: usize, terms: &[(&Fact, bool)]| {
            terms.iter().all(|(fact, holds)| fact.holds(&self.targets[index]) == *holds)
        };
        let mut alternatives: Vec<Vec<(&Fact, bool)>> = Vec::new();
        for &index in here {
            if alternatives.iter().any(|terms| meets(index, terms)) {
                continue;
            }
            let mut terms: Vec<_> = self.facts.iter().map(|fact| (fact, fact.holds(&self.targets[index]))).collect();
            terms.sort_by_key(|(_, holds)| !holds);
            for at in (0..terms.len()).rev() {
                let dropped = terms.remove(at);
                if elsewhere.iter().any(|&other| meets(other, &terms)) {
                    terms.insert(at, dropped);
                }
            }
            alternatives.push(terms);
        }
        let text = |terms: &Vec<(&Fact, bool)>| {
            terms.iter().map(|(fact, holds)| fact.text(*holds)).collect::<Vec<_>>().join(" and ")
        };
        alternatives.iter().map(text).collect::<Vec<_>>().join(", or ")
    }
}

/// Returns the capabilities and the kernel for which the picked facts hold, and as few of the others as can be.
fn mix(facts: &BTreeSet<Fact>, picked: u32, given: &Target) -> (Vec<String>, (u32, u32)) {
    let (mut capabilities, mut kernel) = (given.capabilities.clone(), given.kernel);
    // The newest kernel comes first, so the oldest that is picked has the last word.
    for (place, fact) in facts.iter().enumerate().rev() {
        match (fact, picked >> place & 1 == 1) {
            (Fact::Has(capability), true) => capabilities.push(capability.clone()),
            (Fact::Has(_), false) => {}
            (&Fact::OlderThan((major, minor)), true) => {
                kernel = minor.checked_sub(1).map_or((major.saturating_sub(1), u32::MAX), |minor| (major, minor));
            }
            (&Fact::OlderThan(version), false) => kernel = kernel.max(version),
        }
    }
    capabilities.sort();
    (capabilities, kernel)
}
