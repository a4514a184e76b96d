//! Every call whose verdict differs between two policies, or between a policy and a compiled filter.

mod calls;
mod foreign;
mod settings;
mod situations;

use indexmap::IndexMap;
use limen_policy::diagram::{Bounded, Diagram, TooLarge};
use limen_policy::{Action, Refusal};
use situations::Situations;

use crate::profile::Origin;
use crate::verdicts::Verdicts;
use crate::{Abi, Call, Profile, Target, read};

/// What a change is about.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Call(&'static str),
    /// Numbers that have no name, as a condition.
    Numbers(String),
    /// All calls of an ABI alike.
    EveryCall,
    /// A setting, or a right to a file or a port.
    Setting,
}

#[derive(Clone, Debug)]
pub struct Side {
    /// An action, or for a setting its value.
    pub outcome: String,
    pub permits: bool,
    /// The rule that decides, or the setting. `None` for the default.
    pub rule: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Change {
    pub subject: Subject,
    /// The ABIs on which it changes, or the processors that Limen has no table for.
    pub arch: Vec<&'static str>,
    /// The arguments for which it changes, unless that is all.
    pub condition: Option<String>,
    /// The capabilities, kernels and machines for which it changes, unless that is all.
    pub when: Option<String>,
    pub old: Side,
    pub new: Side,
    pub example: Option<Call>,
}

/// Which parts of the target were chosen, so that a review keeps to them.
#[derive(Clone, Copy, Default)]
pub struct Chosen {
    pub machine: bool,
    pub capabilities: bool,
}

#[derive(Debug)]
pub enum Failure {
    TooInvolved,
    /// A file is refused for one of the targets that it mentions.
    Refused(Refusal),
}

impl From<TooLarge> for Failure {
    fn from(_: TooLarge) -> Self {
        Self::TooInvolved
    }
}

impl Side {
    fn of(action: Action, rule: Option<String>) -> Self {
        Self { outcome: action.to_string(), permits: action.permits, rule }
    }
}

/// Whether [`diff`] leaves out entries of a profile that are for other targets. It does when the other file was made for
/// one target, as a compiled filter is.
pub fn has_unreviewed_entries(old: &Profile, new: &Profile) -> bool {
    !varies(old, new)
        && [old, new]
            .iter()
            .any(|profile| profile.remarks.variants.entries.iter().any(|entry| !entry.applies(&profile.target)))
}

fn varies(old: &Profile, new: &Profile) -> bool {
    new.remarks.origin == Origin::Oci && old.remarks.origin != Origin::Program
}

/// Returns what changes, under every capability, kernel and machine that the files mention.
pub fn diff(old: &Profile, new: &Profile, chosen: Chosen) -> Result<Vec<Change>, Failure> {
    let varying: &[&Profile] = if varies(old, new) { &[old, new] } else { &[] };
    let situations = Situations::new(varying, &new.target, chosen)?;
    let mut review = Review::default();
    for (index, target) in situations.targets.iter().enumerate() {
        let read = [old, new].map(|profile| reread(profile, target, index));
        // A policy that is not for some machine has nothing to say there.
        let [Some(old), Some(new)] = read else { continue };
        let (old, new) = (old?, new?);
        let roots = [review.verdicts.of_policy(&old.resolved)?, review.verdicts.of_policy(&new.resolved)?];
        let covered = old.abis.iter().chain(&new.abis).copied().collect();
        review.add(index, roots, covered, |call| [old.decide(call).1, new.decide(call).1])?;
    }
    let mut changes = settings::changes(old, new);
    changes.extend(review.changes(&situations, |_| true));
    if varies(old, new) && !chosen.machine {
        changes.extend(foreign::changes(old, new));
    }
    Ok(changes)
}

/// Returns where a filter that the kernel would take differs from a policy, for the policy's target. The policy is the
/// old side. `None` if the filter has arithmetic, or the two are too involved.
pub fn differences(profile: &Profile, program: &[u8], chosen: Chosen) -> Option<Vec<Change>> {
    let situations = Situations::new(&[profile], &profile.target, Chosen { machine: true, ..chosen }).ok()?;
    let mut review = Review::default();
    let theirs = review.verdicts.of_program(program).ok()?;
    for (index, target) in situations.targets.iter().enumerate() {
        let Some(Ok(profile)) = reread(profile, target, index) else { continue };
        let ours = review.verdicts.of_policy(&profile.resolved).ok()?;
        review.add(index, [ours, theirs], profile.abis.clone(), |call| [profile.decide(call).1, None]).ok()?;
    }
    Some(review.changes(&situations, |situations| situations.contains(&0)))
}

/// Reads a profile for another target. The first situation is the one that it was read for.
fn reread<'a>(
    profile: &'a Profile,
    target: &Target,
    situation: usize,
) -> Option<Result<std::borrow::Cow<'a, Profile>, Failure>> {
    let is_oci = profile.remarks.origin == Origin::Oci;
    if situation == 0 || (!is_oci && target.abis == profile.target.abis) {
        return Some(Ok(std::borrow::Cow::Borrowed(profile)));
    } else if !is_oci {
        return None;
    }
    let target = Target { filter: profile.target.filter.clone(), harden: profile.target.harden, ..target.clone() };
    Some(read(&profile.source, &target).map(std::borrow::Cow::Owned).map_err(Failure::Refused))
}

/// A change, but for where it happens.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    subject: Subject,
    condition: Option<String>,
    actions: [Action; 2],
}

struct Found {
    rules: [Option<String>; 2],
    example: Call,
    /// The situations in which it happens, on each ABI. `None` is any that Limen does not know.
    places: IndexMap<Option<Abi>, Vec<usize>>,
}

#[derive(Default)]
struct Review {
    verdicts: Verdicts,
    differences: calls::Differences,
    found: IndexMap<Key, Found>,
    /// The ABIs that either side covers, in each situation that was compared.
    covered: IndexMap<usize, Vec<Abi>>,
}

impl Review {
    fn add(
        &mut self,
        situation: usize,
        roots: [Diagram; 2],
        covered: Vec<Abi>,
        rules: impl Fn(&Call) -> [Option<String>; 2],
    ) -> Bounded<()> {
        for (key, example) in self.differences.between(&mut self.verdicts, roots, &covered)? {
            let found = self.found.entry(key).or_insert_with(|| Found {
                rules: rules(&example),
                example,
                places: IndexMap::new(),
            });
            found.places.entry(example.abi()).or_default().push(situation);
        }
        self.covered.insert(situation, covered);
        Ok(())
    }

    fn changes(self, situations: &Situations, is_wanted: impl Fn(&[usize]) -> bool) -> Vec<Change> {
        let mut changes = Vec::new();
        for (key, found) in self.found {
            let mut by_when: IndexMap<Option<String>, Vec<Option<Abi>>> = IndexMap::new();
            for (abi, happens) in found.places.iter().filter(|(_, happens)| is_wanted(happens)) {
                let is_possible = |(index, covered): &(&usize, &Vec<Abi>)| {
                    happens.contains(index) || abi.is_none_or(|abi| covered.contains(&abi))
                };
                let possible: Vec<_> = self.covered.iter().filter(is_possible).map(|(&index, _)| index).collect();
                by_when.entry(situations.describe(happens, &possible)).or_default().push(*abi);
            }
            for (when, abis) in by_when {
                let moved = |abi| found.example.name().and_then(|name| Call::named(abi, name, found.example.arguments));
                let example =
                    abis[0].filter(|&abi| found.example.abi() != Some(abi)).and_then(moved).unwrap_or(found.example);
                let [old, new] = [0, 1].map(|side| Side::of(key.actions[side], found.rules[side].clone()));
                let arch = abis.iter().map(|abi| abi.map_or("any other ABI", Abi::name)).collect();
                let (subject, condition) = (key.subject.clone(), key.condition.clone());
                changes.push(Change { subject, arch, condition, when, old, new, example: Some(example) });
            }
        }
        changes
    }
}
