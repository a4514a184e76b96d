//! What the proved checker is asked to confirm of a device's tables.

use std::collections::BTreeMap;
use std::mem::offset_of;

use indexmap::IndexSet;
use limen_policy::Ranges;
use limen_proved::{Claim, Condition, Policy, RootPlan, Rule, TableRule};

use super::conditions::{Translation, words_in};
use super::encode::SETS_UNREADABLE;
use super::names::Numbering;
use crate::builtin::allows_by_default;
use crate::layout::{
    CELL_IDENTITY, Cell, Header, Identity, NAME_UNREADABLE, REF_LEAF, REF_NONE, WORD_ADDRESS, WORD_NAME,
};
use crate::{Confinement, Direction};

const IDENTITY: usize = CELL_IDENTITY * size_of::<Cell>();

/// Builds the claims. `sets` and `plans` come from the compiler: a mistake in either can only make the checker refuse.
pub fn build(
    confinement: &Confinement,
    names: &Numbering<'_>,
    kinds: &[Ranges],
    sets: &IndexSet<Ranges>,
    plans: Vec<Vec<RootPlan>>,
) -> Option<Vec<Claim>> {
    let mut claims = vec![
        classifies(offset_of!(Header, addresses), first_set(&confinement.sources)),
        classifies(offset_of!(Header, resolvers), first_set(&confinement.resolver_classes())),
        classifies(offset_of!(Header, name_sets), sets_of_each_name(sets)),
        classifies(IDENTITY + offset_of!(Identity, name_kinds), bits_of_each_name(kinds.iter())),
        classifies(IDENTITY + offset_of!(Identity, routes), first_set(&confinement.route_ranges())),
    ];
    let mut plans = plans.into_iter();
    for ((layer, policy), number) in confinement.layers.iter().zip(confinement.judging()).zip(0..) {
        for direction in [Direction::FromDevice, Direction::ToDevice] {
            let translation =
                Translation { site: &layer.site, direction, names, sets, may_evict: confinement.may_evict };
            let (holds, may_hold) = (Condition::Const(true), Condition::Const(false));
            let default = TableRule { holds, may_hold, allows: allows_by_default(policy) };
            let rules = policy.rules.iter().map(|rule| translation.rule(rule)).chain([Some(default)]);
            let (rules, plans) = (rules.collect::<Option<_>>()?, plans.next()?);
            claims.push(Claim::Enforce { layer: number, to_device: direction == Direction::ToDevice, rules, plans });
        }
    }
    Some(claims)
}

fn classifies(offset: usize, policy: Policy) -> Claim {
    Claim::Classify { field: (offset / size_of::<u32>()) as u32, policy }
}

fn first_set(sets: &[Ranges]) -> Policy {
    let rule = |(set, number): (_, u32)| Rule { condition: words_in(WORD_ADDRESS, 4, set), verdict: REF_LEAF | number };
    Policy { rules: sets.iter().zip(0..).map(rule).collect(), default: REF_NONE }
}

fn sets_of_each_name(sets: &IndexSet<Ranges>) -> Policy {
    if sets.is_empty() {
        return Policy { rules: Vec::new(), default: REF_NONE };
    }
    bits_of_each_name(sets.iter())
}

fn bits_of_each_name<'a>(sets: impl Iterator<Item = &'a Ranges>) -> Policy {
    let mut bits = BTreeMap::<u128, u32>::new();
    for (set, bit) in sets.zip(0..) {
        for name in set.as_slice().iter().flat_map(|&(low, high)| low..=high) {
            *bits.entry(name).or_default() |= 1 << bit;
        }
    }
    let unreadable = (Ranges::between(NAME_UNREADABLE.into(), u128::MAX), SETS_UNREADABLE);
    let mut names_by_bits = BTreeMap::<u32, Vec<u128>>::new();
    for (name, bits) in bits {
        names_by_bits.entry(bits).or_default().push(name);
    }
    let listed = names_by_bits.into_iter().map(|(bits, names)| (names.into_iter().collect(), bits));
    let rule =
        |(names, bits): (Ranges, u32)| Rule { condition: words_in(WORD_NAME, 1, &names), verdict: REF_LEAF | bits };
    Policy { rules: listed.chain([unreadable]).map(rule).collect(), default: REF_LEAF }
}
