//! Takes a condition on bits apart into conditions on whole arguments.

use indexmap::IndexSet;
use limen_policy::diagram::{Bounded, Diagram, TooLarge};
use limen_policy::{FieldId, Ranges};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Verdicts, field_and_bit};

/// The most clauses in one condition, and the most pieces in one argument's set.
const MAX_PIECES: usize = 1_024;

/// Some fields, each with the set of values that it must be in.
type Clause = Vec<(FieldId, Diagram)>;

/// A set of values, and what is left of a diagram for them.
type Branch = (Diagram, Diagram);

/// The values for which `value & mask` is this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cube {
    pub value: u64,
    pub mask: u64,
}

impl Verdicts {
    /// Returns clauses of which one holds exactly where the condition does.
    pub(super) fn clauses(&mut self, condition: Diagram) -> Bounded<Vec<Clause>> {
        let Some(node) = self.store.node(condition) else {
            return Ok(if condition == Diagram::FALSE { Vec::new() } else { vec![Vec::new()] });
        };
        let field = field_and_bit(node.variable).0;
        let exits = self.exits(condition, field);
        if exits.len() > MAX_PIECES {
            return Err(TooLarge);
        }
        let mut clauses = Vec::new();
        for &exit in &exits {
            // Values that leave less to be met may come along. That keeps `a or b` from becoming `a or (not a and b)`.
            let mut easier = FxHashSet::default();
            for &other in &exits {
                if self.store.without(exit, other)? == Diagram::FALSE {
                    easier.insert(other);
                }
            }
            let sets = [&FxHashSet::from_iter([exit]), &easier]
                .map(|exits| self.leading_to(condition, field, exits, &mut FxHashMap::default()));
            let set = sets.into_iter().min_by_key(|&set| self.store.size(set)).unwrap_or(Diagram::FALSE);
            let rests = self.clauses(exit)?;
            for set in self.split(set, field)? {
                let first = (set != Diagram::TRUE).then_some((field, set));
                clauses.extend(rests.iter().map(|rest| first.into_iter().chain(rest.iter().copied()).collect()));
            }
            if clauses.len() > MAX_PIECES {
                return Err(TooLarge);
            }
        }
        Ok(clauses)
    }

    /// Returns the first field that a diagram tests, and sets of its values with where each leads.
    pub fn branches(&mut self, diagram: Diagram) -> Bounded<Option<(FieldId, Vec<Branch>)>> {
        self.store.allow(super::MAX_WORK);
        let Some(field) = self.store.node(diagram).map(|node| field_and_bit(node.variable).0) else { return Ok(None) };
        let mut branches = Vec::new();
        for exit in self.exits(diagram, field) {
            let set = self.leading_to(diagram, field, &FxHashSet::from_iter([exit]), &mut FxHashMap::default());
            branches.extend(self.split(set, field)?.into_iter().map(|set| (set, exit)));
            if branches.len() > MAX_PIECES {
                return Err(TooLarge);
            }
        }
        Ok(Some((field, branches)))
    }

    /// Splits a set into what holds whatever the upper half is, and the rest, if that is simpler. Hardening makes such
    /// sets.
    fn split(&mut self, set: Diagram, field: FieldId) -> Bounded<Vec<Diagram>> {
        let (mut lower_halves, mut pending) = (IndexSet::new(), vec![set]);
        while let Some(diagram) = pending.pop() {
            if lower_halves.insert(diagram) {
                pending.extend(
                    self.children(diagram, field)
                        .filter(|tested| tested.0 >= 32)
                        .into_iter()
                        .flat_map(|tested| tested.1),
                );
            }
        }
        lower_halves.retain(|&diagram| self.children(diagram, field).is_none_or(|tested| tested.0 < 32));
        let always = self.store.all(&Vec::from_iter(lower_halves))?;
        let rest = self.store.without(set, always)?;
        let is_simple = |set| self.ranges(set, field, u64::MAX).is_some();
        let helps = always != Diagram::FALSE && rest != Diagram::FALSE && !is_simple(set) && is_simple(rest);
        Ok(if helps { vec![rest, always] } else { vec![set] })
    }

    fn children(&self, diagram: Diagram, field: FieldId) -> Option<(u32, [Diagram; 2])> {
        let node = self.store.node(diagram)?;
        let (own, bit) = field_and_bit(node.variable);
        (own == field).then(|| (bit, [node.edges[0].1, node.edges[1].1]))
    }

    /// Returns what can be left to meet once a field is known.
    fn exits(&self, condition: Diagram, field: FieldId) -> IndexSet<Diagram> {
        let (mut seen, mut exits, mut pending) = (FxHashSet::default(), IndexSet::new(), vec![condition]);
        while let Some(diagram) = pending.pop() {
            match self.children(diagram, field) {
                Some((_, [clear, set])) if seen.insert(diagram) => pending.extend([set, clear]),
                None if diagram != Diagram::FALSE => drop(exits.insert(diagram)),
                _ => {}
            }
        }
        exits
    }

    /// Returns the values of a field that lead to one of these exits.
    fn leading_to(
        &mut self,
        diagram: Diagram,
        field: FieldId,
        exits: &FxHashSet<Diagram>,
        done: &mut FxHashMap<Diagram, Diagram>,
    ) -> Diagram {
        let Some((bit, children)) = self.children(diagram, field) else { return exits.contains(&diagram).into() };
        if let Some(&set) = done.get(&diagram) {
            return set;
        }
        let [clear, set] = children.map(|child| self.leading_to(child, field, exits, done));
        let result = self.store.branch(super::variable(field, bit), vec![(0, clear), (1, set)]);
        done.insert(diagram, result);
        result
    }

    /// Returns the bits on which a set depends.
    pub fn support(&self, set: Diagram) -> u64 {
        let mut bits = 0;
        self.store.each_node(set, |node| bits |= 1 << field_and_bit(node.variable).1);
        bits
    }

    /// Returns a set as ranges of `field & mask`, unless they are too many. The mask must include its support.
    pub fn ranges(&self, set: Diagram, field: FieldId, mask: u64) -> Option<Ranges> {
        let mut found: Vec<(u64, u64)> = Vec::new();
        let mut pending = vec![(set, 0, mask)];
        while let Some((diagram, prefix, open)) = pending.pop() {
            if diagram == Diagram::TRUE {
                // Two ranges touch if no masked value lies between them.
                match found.last_mut().filter(|last| (last.1 | !mask).wrapping_add(1) & mask == prefix) {
                    Some(last) => last.1 = prefix | open,
                    None => found.push((prefix, prefix | open)),
                }
                if found.len() > MAX_PIECES {
                    return None;
                }
            } else if diagram != Diagram::FALSE {
                let bit = open.checked_ilog2()?;
                let tested = self.children(diagram, field).filter(|tested| tested.0 == bit);
                let [clear, set] = tested.map_or([diagram; 2], |tested| tested.1);
                pending.extend([(set, prefix | 1 << bit, open ^ 1 << bit), (clear, prefix, open ^ 1 << bit)]);
            }
        }
        Some(found.into_iter().map(|(low, high)| (u128::from(low), u128::from(high))).collect())
    }

    /// Returns cubes that together are the set, each as large as it can be, unless they are too many.
    pub fn cubes(&mut self, set: Diagram, field: FieldId) -> Bounded<Vec<Cube>> {
        let (mut cubes, mut left) = (Vec::new(), set);
        while let Some(path) = self.store.witness(left, |_| 0) {
            let mut cube = Cube { mask: 0, value: 0 };
            for &(variable, value) in &path {
                let bit = field_and_bit(variable).1;
                cube = Cube { mask: cube.mask | 1 << bit, value: cube.value | (value as u64) << bit };
            }
            for (variable, _) in path {
                let others = !(1 << field_and_bit(variable).1);
                let larger = Cube { mask: cube.mask & others, value: cube.value & others };
                if self.is_within(larger, set, field, &mut FxHashSet::default()) {
                    cube = larger;
                }
            }
            let taken = self.test(field, cube.mask, &Ranges::one(cube.value.into()))?;
            left = self.store.without(left, taken)?;
            cubes.push(cube);
            if cubes.len() > MAX_PIECES {
                return Err(TooLarge);
            }
        }
        Ok(cubes)
    }

    fn is_within(&self, cube: Cube, set: Diagram, field: FieldId, seen: &mut FxHashSet<Diagram>) -> bool {
        match self.children(set, field) {
            None => set == Diagram::TRUE,
            Some(_) if !seen.insert(set) => true,
            Some((bit, children)) if cube.mask >> bit & 1 == 1 => {
                self.is_within(cube, children[(cube.value >> bit & 1) as usize], field, seen)
            }
            Some((_, children)) => children.into_iter().all(|child| self.is_within(cube, child, field, seen)),
        }
    }
}
