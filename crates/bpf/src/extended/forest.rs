//! Merges rules into as few diagrams as stay small. The least leaf of them all is the first match.

use limen_policy::diagram::{Diagram, Store};
use limen_proved::{Plan, Policy};

use super::CompileError;
use super::conditions::{Lowering, digits};
use super::words::Word;

/// The edges that lowering one rule may visit.
const RULE_WORK: usize = 500_000;
/// The further edges that lowering a rule may visit for each of its digits.
const DIGIT_WORK: usize = 128;
/// The most edges that the rules may have between them, before they are merged.
const MAX_WEIGHT: usize = 4_000_000;
/// The edges by which the forest may outgrow its rules, so that a small policy is one tree.
const SLACK_EDGES: usize = 4000;
/// A merge is given up once it has visited this many edges for each that it may keep.
const MERGE_WORK: usize = 4;

pub struct Tree {
    pub root: Diagram,
    /// The order in which the tree's rules were merged, which the checker follows.
    pub plan: Plan,
    /// The edges that the tree's rules had before they were merged.
    weight: usize,
}

struct Rule {
    number: u32,
    root: Diagram,
    weight: usize,
    /// The words that the rule reads, in order.
    words: Vec<u32>,
}

/// Merges a policy's rules into one or more trees.
pub fn build(store: &mut Store, policy: &Policy, words: &[Option<Word>]) -> Result<Vec<Tree>, CompileError> {
    let mut rules = Vec::new();
    let mut total = 0;
    for (rule, number) in policy.rules.iter().zip(0..) {
        let mut read: Vec<_> = digits(&rule.condition).map(|digit| digit.word).collect();
        store.allow(RULE_WORK + DIGIT_WORK * read.len());
        let leaf = if rule.verdict == policy.default { Diagram::FALSE } else { Diagram::leaf(rule.verdict) };
        let root = Lowering { store, words }.guard(&rule.condition, leaf);
        let root = root.map_err(|_| CompileError::TooLarge { verdict: Some(rule.verdict) })?;
        let weight = store.size(root) + 1;
        total += weight;
        if total > MAX_WEIGHT {
            return Err(CompileError::TooLarge { verdict: (weight > MAX_WEIGHT / 2).then_some(rule.verdict) });
        }
        read.sort_unstable();
        read.dedup();
        rules.push(Rule { number, root, weight, words: read });
    }
    // Rules on the same words merge without growing.
    rules.sort_by(|a, b| a.words.cmp(&b.words));
    Ok(Merger { store, total }.forest(&rules))
}

struct Merger<'a> {
    store: &'a mut Store,
    total: usize,
}

impl Merger<'_> {
    fn forest(&mut self, rules: &[Rule]) -> Vec<Tree> {
        match rules {
            [] => vec![Tree { root: Diagram::FALSE, plan: Plan::Rule(0), weight: 0 }],
            [rule] => vec![Tree { root: rule.root, plan: Plan::Rule(rule.number), weight: rule.weight }],
            _ => {
                let (left, right) = rules.split_at(split_point(rules));
                let mut trees = self.forest(left);
                let mut right = self.forest(right).into_iter();
                // Trying only the two that meet keeps the work at n log n.
                let (last, first) = trees.pop().zip(right.next()).expect("no forest is empty");
                let weight = last.weight + first.weight;
                match self.merged(last.root, first.root, weight) {
                    Some(root) => {
                        trees.push(Tree { root, plan: Plan::Merge(Box::new([last.plan, first.plan])), weight })
                    }
                    None => trees.extend([last, first]),
                }
                trees.extend(right);
                trees
            }
        }
    }

    fn merged(&mut self, a: Diagram, b: Diagram, weight: usize) -> Option<Diagram> {
        let max_edges = weight + (SLACK_EDGES as u64 * weight as u64 / self.total as u64) as usize;
        self.store.allow(MERGE_WORK * max_edges);
        self.store.or(a, b).ok().filter(|&root| self.store.size(root) <= max_edges)
    }
}

/// Returns a place near the middle, between the neighbours that have the fewest words in common.
fn split_point(rules: &[Rule]) -> usize {
    let common = |at: usize| {
        let (before, after) = (&rules[at - 1].words, &rules[at].words);
        if before == after { usize::MAX } else { before.iter().zip(after).take_while(|(a, b)| a == b).count() }
    };
    let margin = rules.len().div_ceil(8);
    (margin..=rules.len() - margin).min_by_key(|&at| (common(at), at.abs_diff(rules.len() / 2))).unwrap_or(1)
}
