//! From a resolved policy to instructions, by way of decision diagrams. Nothing here is trusted.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use limen_bpf::classic::{self, Instruction, MAX_INSTRUCTIONS, Sample, Slice, Verdict};
use limen_policy::diagram::{Bounded, Diagram, Segment, Store, TooLarge};
use limen_policy::lower::{Encoding, Lowered};
use limen_policy::{Action, Expr, Policy, Schema};

use crate::actions::verdict;
use crate::language::default_of;
use crate::resolve::{parts, resolve_condition};
use crate::{Abi, seccomp_data, tables};

/// The edges that lowering all the rules may visit.
const LOWERING_WORK: usize = 20_000_000;
/// The edges that joining the lowered rules may visit.
const JOINING_WORK: usize = 2_000_000;

/// The encoding in which each half of a field, under each mask, is a variable.
struct Words;

impl Encoding for Words {
    type Error = TooLarge;

    fn schema(&self) -> &'static Schema {
        seccomp_data::schema()
    }

    fn atom(&mut self, store: &mut Store, atom: &Expr) -> Bounded<Lowered> {
        let Expr::Test(test) = atom else { return Ok(Diagram::TRUE.into()) };
        let (field, mask, ranges) = parts(test);
        let segment = |half: u32| {
            let slice = Slice { word: seccomp_data::word(field) + half, mask: (mask >> (32 * half)) as u32 };
            // `arch` goes before `nr`, and each high half before its low one.
            Segment { variable: (slice.mask != 0).then(|| slice.variable(slice.word as u16 ^ 1)), bits: 32 }
        };
        Ok(store.test(&[segment(1), segment(0)], &ranges).into())
    }
}

/// Returns where a condition holds. One that a filter cannot test holds nowhere.
pub fn diagram(store: &mut Store, condition: &Expr, abis: &[Abi]) -> Bounded<Diagram> {
    resolve_condition(condition, abis).map_or(Ok(Diagram::FALSE), |resolved| Ok(Words.lower(store, &resolved)?.surely))
}

/// Returns the instructions, or how many the shortest attempt took if that is known and too many.
pub fn instructions(
    resolved: &Policy,
    abis: &[Abi],
    frequencies: &Frequencies,
) -> Result<Vec<Instruction>, Option<usize>> {
    let mut store = Store::default();
    store.allow(LOWERING_WORK);
    let numbered = resolved.rules.iter().zip(0..).map(|(rule, number)| {
        let matches = Words.lower(&mut store, &rule.condition)?.surely;
        store.and(matches, Diagram::leaf(number))
    });
    let mut rules = numbered.collect::<Bounded<Vec<_>>>().map_err(|_| None)?;
    rules.push(Diagram::leaf(rules.len() as u32));

    let actions = resolved.rules.iter().map(|rule| rule.outcome.action).chain([default_of(resolved)]);
    let mut distinct: IndexSet<Action> = IndexSet::new();
    let leaves: Vec<_> = actions.map(|action| Diagram::leaf(distinct.insert_full(action).0 as u32)).collect();
    let label = |leaf: Diagram| leaf.as_leaf().and_then(|rule| leaves.get(rule as usize).copied()).unwrap_or(leaf);
    let verdicts: Vec<_> =
        distinct.iter().map(|&action| Verdict { value: verdict(action), is_rare: !action.permits }).collect();
    let samples = samples(abis, frequencies);

    // Rules over unrelated arguments multiply in one diagram. Shorter runs of them are tried in turn.
    let mut run = rules.len();
    let mut shortest = None;
    while run > 0 {
        let attempt = store.temporarily(|store| {
            store.allow(JOINING_WORK);
            let joined = rules.chunks(run).map(|rules| store.any(rules).map(|first| store.relabel(first, &label)));
            let diagrams = joined.collect::<Bounded<Vec<_>>>().ok()?;
            classic::emit(store, &diagrams, &verdicts, &samples)
        });
        match attempt {
            Some(program) if program.len() <= MAX_INSTRUCTIONS => return Ok(program),
            attempt => shortest = shortest.into_iter().chain(attempt.map(|program| program.len())).min(),
        }
        run = if run == 1 { 0 } else { run.div_ceil(4) };
    }
    Err(shortest)
}

/// How often each call was made, where that was measured.
pub type Frequencies = BTreeMap<&'static str, u64>;

/// The weight that measured calls have between them. It is far more than all the others have.
const MEASURED_WEIGHT: u128 = 1 << 20;

/// Returns every call of every ABI. Nearly all calls are made on the first.
fn samples(abis: &[Abi], frequencies: &Frequencies) -> Vec<Sample> {
    let total = frequencies.values().map(|&count| u128::from(count)).sum::<u128>().max(1);
    let measured = |name| frequencies.get(name).map_or(0, |&count| u128::from(count) * MEASURED_WEIGHT / total) as u32;
    let mut samples = Vec::new();
    for (index, &abi) in abis.iter().enumerate() {
        for (call, entry) in tables::calls().filter_map(|call| Some((call, call.on(abi)?))) {
            let weight = if index == 0 { 64 + measured(call.name) } else { 1 };
            samples.push(Sample { words: [entry.number, abi.audit()], weight });
        }
    }
    samples
}
