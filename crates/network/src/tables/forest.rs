//! Merges rules into as few diagrams as stay small.

use limen_policy::diagram::{Diagram, Store};
use limen_proved::Plan;

use crate::layout::MAX_ROOTS;

/// Diagrams whose least leaf is the first match, and the size of the rules that went into them.
#[derive(Default)]
pub struct Forest {
    /// Each diagram, with the order of merges that made it. The checker repeats those merges.
    pub trees: Vec<(Diagram, Plan)>,
    weight: usize,
}

/// Merges numbered rules into one diagram, or into several where one would grow out of proportion.
pub fn merge_rules(store: &mut Store, rules: &[(Diagram, u32)]) -> Option<Forest> {
    match *rules {
        [] => Some(Forest::default()),
        [(rule, number)] => Some(Forest { trees: vec![(rule, Plan::Rule(number))], weight: store.size(rule) }),
        _ => {
            let (left, right) = rules.split_at(rules.len() / 2);
            let (left, right) = (merge_rules(store, left)?, merge_rules(store, right)?);
            left.merged(store, right)
        }
    }
}

impl Forest {
    pub fn merged(mut self, store: &mut Store, other: Self) -> Option<Self> {
        self.weight += other.weight;
        for (tree, plan) in other.trees {
            let joined = self.trees.iter().enumerate().find_map(|(index, own)| {
                store.allow(50_000 + 8 * self.weight);
                Some((index, store.or(own.0, tree).ok()?))
            });
            match joined {
                Some((index, joined)) => {
                    let (_, own) = self.trees.remove(index);
                    self.trees.insert(index, (joined, Plan::Merge(Box::new([own, plan]))));
                }
                None => self.trees.push((tree, plan)),
            }
        }
        (self.trees.len() <= MAX_ROOTS).then_some(self)
    }
}
