//! The calls on which two diagrams of verdicts differ.

use indexmap::{IndexMap, IndexSet};
use limen_policy::diagram::{Bounded, Diagram};
use limen_policy::{Action, Ranges, ones};
use rustc_hash::FxHashMap;

use super::{Key, Subject};
use crate::actions::taken_on;
use crate::decompile::numbers_text;
use crate::seccomp_data::{ARCH, NUMBER};
use crate::verdicts::{Verdicts, named_calls, named_numbers};
use crate::{Abi, Call};

/// Two actions, the arguments that get them, and an example.
type Difference = ([Action; 2], Option<String>, Call);

/// Remembers what has been put into words, since most situations repeat it.
#[derive(Default)]
pub struct Differences(FxHashMap<([Diagram; 2], Call), Vec<Difference>>);

impl Differences {
    /// Returns each difference with an example. The ABIs in `first` come first.
    pub fn between(
        &mut self,
        verdicts: &mut Verdicts,
        roots: [Diagram; 2],
        first: &[Abi],
    ) -> Bounded<Vec<(Key, Call)>> {
        let mut found = Vec::new();
        let mut add = |verdicts: &mut Verdicts, subject: Subject, call: Call| -> Bounded<()> {
            let pair = roots.map(|root| verdicts.at(root, &call));
            for (actions, condition, example) in self.of_arguments(verdicts, pair, call)? {
                found.push((Key { subject: subject.clone(), condition, actions }, example));
            }
            Ok(())
        };
        if roots[0] == roots[1] {
            return Ok(Vec::new());
        }
        for abi in first.iter().copied().chain(Abi::ALL).collect::<IndexSet<_>>() {
            let numbers = roots.map(|root| verdicts.numbers(root, abi));
            let numbered = |number: u128| Call { number: number as u32, arch: abi.audit(), ..Call::default() };
            if numbers.iter().all(|side| side.len() == 1) {
                add(verdicts, Subject::EveryCall, numbered(abi.numbers().as_slice()[0].0))?;
                continue;
            }
            for (name, call) in named_calls(abi) {
                add(verdicts, Subject::Call(name), call)?;
            }
            for numbers in overlaps(&numbers, &named_numbers(abi)) {
                add(verdicts, Subject::Numbers(numbers_text(&numbers)), numbered(numbers.as_slice()[0].0))?;
            }
        }
        // No machine has another ABI, but a filter can treat one in its own way, and then the two are not equal.
        let known: Ranges = Abi::ALL.iter().map(|abi| u128::from(abi.audit())).collect();
        for others in overlaps(&roots.map(|root| grouped(verdicts.runs(root, ARCH))), &known) {
            let arch = others.as_slice()[0].0 as u32;
            let sides = roots.map(|root| grouped(verdicts.runs(verdicts.given(root, ARCH, arch), NUMBER)));
            for numbers in overlaps(&sides, &Ranges::default()) {
                let is_all = numbers == Ranges::between(0, ones(32));
                let subject = if is_all { Subject::EveryCall } else { Subject::Numbers(numbers_text(&numbers)) };
                add(verdicts, subject, Call { number: numbers.as_slice()[0].0 as u32, arch, ..Call::default() })?;
            }
        }
        Ok(found)
    }

    fn of_arguments(&mut self, verdicts: &mut Verdicts, pair: [Diagram; 2], call: Call) -> Bounded<Vec<Difference>> {
        if pair[0] == pair[1] {
            return Ok(Vec::new());
        } else if let Some(known) = self.0.get(&(pair, call)) {
            return Ok(known.clone());
        }
        let [before, after] = pair.map(|side| verdicts.cases(side));
        let mut differences = Vec::new();
        for &(old, old_region) in &before {
            for &(new, new_region) in after.iter().filter(|case| case.0 != old) {
                let both = verdicts.store.and(old_region, new_region)?;
                if let Some(example) = verdicts.example(both, &call) {
                    // The example stands in for a condition that is too long to say.
                    let condition = verdicts.text(both, &call).unwrap_or_else(|_| Some("some arguments".into()));
                    differences.push(([old, new].map(taken_on), condition, example));
                }
            }
        }
        self.0.insert((pair, call), differences.clone());
        Ok(differences)
    }
}

fn grouped(runs: Vec<(Ranges, Diagram)>) -> IndexMap<Diagram, Ranges> {
    let mut groups: IndexMap<Diagram, Ranges> = IndexMap::new();
    for (run, child) in runs {
        let group = groups.entry(child).or_default();
        *group = group.union(&run);
    }
    groups
}

/// Returns the sets of numbers that go one way in the first and another in the second, without those left out.
fn overlaps([first, second]: &[IndexMap<Diagram, Ranges>; 2], left_out: &Ranges) -> Vec<Ranges> {
    let mut found = Vec::new();
    for (one, numbers) in first {
        let numbers = numbers.without(left_out);
        for (_, others) in second.iter().filter(|(other, _)| *other != one && !numbers.as_slice().is_empty()) {
            found.push(numbers.without(&others.complement(ones(32))));
        }
    }
    found.retain(|numbers| !numbers.as_slice().is_empty());
    found
}
