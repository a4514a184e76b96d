//! Merges rules into as few diagrams as stay small.
//!
//! An ordinary policy makes one diagram. In a large one, rules that read different fields would multiply, so rules are
//! grouped by what they read. Each group is merged in the order of tests that suits it, and then groups share a root
//! where that is cheap. Leaves carry the rules' order, so any grouping will do.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use limen_policy::diagram::{Bounded, Diagram, Store, Variable};
use limen_proved::{Plan, RootPlan};

use super::order::{Order, field_of};
use crate::layout::MAX_ROOTS;

/// The edges that merging a policy without any grouping may visit.
const ORDINARY_WORK: usize = 150_000;
/// The edges that any one merge may visit, however small its halves.
const FREE_WORK: usize = 50_000;
/// Merging rules that do not multiply visits fewer edges than this for each of their own.
const LINEAR_WORK: usize = 8;
/// The edges that merging within groups may visit in all. Merging between groups gets as many.
const MAX_WORK: usize = 16_000_000;
/// A rule with more edges than this holds a large set, of which each rule that it is merged with could make a copy.
const LARGE_RULE: usize = 4_096;

/// A diagram whose least leaf is the first match among some rules.
struct Tree {
    diagram: Diagram,
    /// The merges that made it, which the checker repeats.
    plan: Plan,
    order: Order,
}

/// Returns the roots for these lists of numbered rules, or `None` if they need too many. Only rules of one list are
/// expected to merge well.
pub fn merge_rules(store: &mut Store, lists: &[Vec<(Diagram, u32)>]) -> Option<Vec<(Diagram, RootPlan)>> {
    let mut trees = Vec::new();
    let mut work = MAX_WORK;
    for rules in lists.iter().filter(|rules| !rules.is_empty()) {
        store.allow(ORDINARY_WORK);
        if let Ok(tree) = store.attempt(|store| merge_halves(store, rules)) {
            trees.push(tree);
            continue;
        }
        for group in groups(store, rules) {
            trees.extend(merge_group(store, &group, &mut work)?);
        }
    }
    let trees = share_roots(store, trees)?.into_iter();
    Some(trees.map(|tree| (tree.diagram, RootPlan { merges: tree.plan, late: tree.order.late_words() })).collect())
}

impl Tree {
    fn rule((diagram, number): (Diagram, u32)) -> Self {
        Self { diagram, plan: Plan::Rule(number), order: Order::Usual }
    }

    fn merged(self, other: Self, diagram: Diagram) -> Self {
        Self { diagram, plan: Plan::Merge(Box::new([self.plan, other.plan])), order: self.order }
    }
}

fn merge_halves(store: &mut Store, rules: &[(Diagram, u32)]) -> Bounded<Tree> {
    if let [rule] = *rules {
        return Ok(Tree::rule(rule));
    }
    let (left, right) = rules.split_at(rules.len() / 2);
    let (left, right) = (merge_halves(store, left)?, merge_halves(store, right)?);
    let diagram = store.or(left.diagram, right.diagram)?;
    Ok(left.merged(right, diagram))
}

/// Rules that read the same fields, and the edges that they have between them.
#[derive(Default)]
struct Group {
    rules: Vec<(Diagram, u32)>,
    edges: usize,
}

/// Returns the groups, the smallest first.
fn groups(store: &Store, rules: &[(Diagram, u32)]) -> Vec<Group> {
    let mut groups = BTreeMap::<(BTreeSet<Variable>, bool), Group>::new();
    for &rule in rules {
        let (mut fields, mut edges) = (BTreeSet::new(), 0);
        store.each_node(rule.0, |node| {
            fields.extend(field_of(node.variable));
            edges += node.edges.len();
        });
        let group = groups.entry((fields, edges > LARGE_RULE)).or_default();
        group.rules.push(rule);
        group.edges += edges;
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|group| group.edges);
    groups
}

/// A group that is being merged in one order of tests.
struct Attempt {
    order: Order,
    /// The first two are merged next, and the result goes last. Empty until the attempt starts.
    trees: VecDeque<Tree>,
    cost: usize,
}

/// Merges a group in both orders at once, always going on with the one that has cost less, so the worse order wastes
/// about as much as the better one takes. If the work runs out, returns the few trees that are left.
fn merge_group(store: &mut Store, group: &Group, work: &mut usize) -> Option<VecDeque<Tree>> {
    let linear = FREE_WORK + LINEAR_WORK * group.edges;
    let mut attempts = [(Order::Usual, 0), (Order::TransportLast, linear)].map(|(order, cost)| Attempt {
        order,
        trees: VecDeque::new(),
        cost,
    });
    loop {
        let attempt = attempts.iter_mut().min_by_key(|attempt| attempt.cost)?;
        let (before, most) = (*work, FREE_WORK + attempt.cost);
        let outcome = store.attempt(|store| store.spending(work, most, |store| attempt.advance(store, group)));
        attempt.cost += before - *work;
        if attempt.trees.len() == 1 {
            return Some(std::mem::take(&mut attempt.trees));
        }
        if outcome.is_err() && *work == 0 {
            let left = attempts.into_iter().map(|attempt| attempt.trees);
            return left.filter(|trees| (1..MAX_ROOTS).contains(&trees.len())).min_by_key(VecDeque::len);
        }
    }
}

impl Attempt {
    /// Takes the next step, or else changes nothing.
    fn advance(&mut self, store: &mut Store, group: &Group) -> Bounded<()> {
        if self.trees.is_empty() {
            let ordered = |&rule: &(Diagram, u32)| {
                Ok(Tree { diagram: self.order.apply(store, rule.0)?, order: self.order, ..Tree::rule(rule) })
            };
            self.trees = group.rules.iter().map(ordered).collect::<Bounded<_>>()?;
            return Ok(());
        }
        let diagram = store.or(self.trees[0].diagram, self.trees[1].diagram)?;
        if let (Some(first), Some(second)) = (self.trees.pop_front(), self.trees.pop_front()) {
            self.trees.push_back(first.merged(second, diagram));
        }
        Ok(())
    }
}

/// Merges the trees that hardly grow by it, and then, only while there are too many, those that grow more.
fn share_roots(store: &mut Store, trees: Vec<Tree>) -> Option<Vec<Tree>> {
    let mut sized: Vec<_> = trees.into_iter().map(|tree| (store.size(tree.diagram), tree)).collect();
    let mut work = MAX_WORK;
    for growth in [1, 8, 64] {
        sized.sort_by_key(|(edges, _)| *edges);
        let mut excess = if growth == 1 { usize::MAX } else { sized.len() - MAX_ROOTS };
        let mut roots: Vec<(usize, Tree)> = Vec::new();
        for (edges, tree) in sized {
            let mut candidates = roots.iter().enumerate().filter(|(_, root)| excess > 0 && root.1.order == tree.order);
            let found = candidates.find_map(|(index, root)| {
                let merge = |store: &mut Store| store.attempt(|store| store.or(root.1.diagram, tree.diagram));
                Some((index, store.spending(&mut work, FREE_WORK + growth * (root.0 + edges), merge).ok()?))
            });
            let Some((index, diagram)) = found else {
                roots.push((edges, tree));
                continue;
            };
            let (_, root) = roots.remove(index);
            roots.insert(index, (store.size(diagram), root.merged(tree, diagram)));
            excess -= 1;
        }
        if roots.len() <= MAX_ROOTS {
            return Some(roots.into_iter().map(|(_, tree)| tree).collect());
        }
        sized = roots;
    }
    None
}

#[test]
fn a_group_that_outgrows_its_work_is_left_in_parts_or_refused() {
    use limen_policy::Ranges;

    use super::encode::words_in;
    use crate::layout::{WORD_DESTINATION, WORD_SOURCE};

    // Each rule is a row and a column, and every row crosses every column.
    let cross = |store: &mut Store, number: u32| {
        let lines = [WORD_SOURCE, WORD_DESTINATION].map(|word| words_in(store, word, 1, &Ranges::one(number.into())));
        let either = store.any(&lines).unwrap();
        (store.and(either, Diagram::leaf(number + 1)).unwrap(), number)
    };
    let trees_within = |mut work: usize| {
        let (store, most) = (&mut Store::default(), work);
        store.allow(MAX_WORK);
        let rules: Vec<_> = (0..256).map(|number| cross(store, number)).collect();
        let (group, before) = (groups(store, &rules).remove(0), store.edges());
        let trees = merge_group(store, &group, &mut work);
        assert!(store.edges() - before <= most);
        trees.map(|trees| trees.len())
    };
    assert_eq!(trees_within(MAX_WORK), Some(1));
    assert!(matches!(trees_within(40_000), Some(2..MAX_ROOTS)));
    assert_eq!(trees_within(4_000), None);
}
