//! Changes for processors whose calls Limen has no table of. Here entries are compared, and not verdicts.

use std::collections::BTreeSet;

use limen_policy::Expr;

use super::{Change, Side, Subject};
use crate::language::{self, Width, default_of};
use crate::read::Entry;
use crate::{Abi, Profile, tables};

pub fn changes(old: &Profile, new: &Profile) -> Vec<Change> {
    let variants = [old, new].map(|profile| &profile.remarks.variants);
    let entries = || variants.iter().flat_map(|variants| &variants.entries);
    let in_gates = entries().flat_map(|entry| entry.includes.machines.iter().chain(&entry.excludes.machines));
    let in_maps = variants.iter().flat_map(|variants| &variants.machines).map(|row| &row.0);
    let machines: BTreeSet<_> = in_gates.chain(in_maps).copied().filter(|name| name.parse::<Abi>().is_err()).collect();
    let mut changes = Vec::new();
    for machine in machines {
        let change = |subject, [old, new]: [Side; 2]| Change {
            subject,
            arch: vec![machine],
            condition: None,
            when: None,
            old,
            new,
            example: None,
        };
        let abis = variants.map(|variants| {
            variants
                .machines
                .iter()
                .find(|row| row.0 == machine)
                .map(|row| BTreeSet::from_iter(&row.1))
                .unwrap_or_default()
        });
        if abis[0] != abis[1] {
            let side = |own: usize| Side {
                outcome: [machine]
                    .into_iter()
                    .chain(abis[own].iter().map(|name| **name))
                    .collect::<Vec<_>>()
                    .join(", "),
                permits: !abis[own].is_subset(&abis[1 - own]),
                rule: Some("archMap".into()),
            };
            changes.push(change(Subject::Setting, [0, 1].map(side)));
        }
        // A change that is no different here is reported for the ABIs that Limen knows.
        let is_special =
            |entry: &Entry| entry.includes.machines.contains(&machine) || !entry.excludes.machines.is_empty();
        let names = entries().flat_map(|entry| {
            entry.names.iter().filter(move |name| is_special(entry) || !tables::exists(name, &Abi::ALL))
        });
        for &name in names.collect::<BTreeSet<_>>() {
            let sides = [old, new].map(|profile| side(profile, machine, name));
            if sides[0].outcome != sides[1].outcome {
                changes.push(change(Subject::Call(name), sides));
            }
        }
    }
    changes
}

fn side(profile: &Profile, machine: &str, name: &str) -> Side {
    let applies = |entry: &&Entry| {
        let is_included = entry.includes.machines.is_empty() || entry.includes.machines.contains(&machine);
        entry.names.contains(name) && is_included && !entry.excludes.machines.contains(&machine)
    };
    let entries: Vec<_> = profile.remarks.variants.entries.iter().filter(applies).collect();
    let Some(first) = entries.first() else { return Side::of(default_of(&profile.policy), None) };
    Side {
        outcome: entries
            .iter()
            .map(|entry| text(entry))
            .collect::<indexmap::IndexSet<_>>()
            .into_iter()
            .collect::<Vec<_>>()
            .join("; "),
        permits: entries.iter().any(|entry| entry.action.permits),
        rule: Some(profile.source.place(first.span)),
    }
}

fn text(entry: &Entry) -> String {
    let mut words = vec![entry.action.to_string()];
    if !entry.arguments.is_empty() {
        let condition = Expr::all(entry.arguments.iter().map(|argument| argument.condition(Width::Raw)));
        words.push(format!("if {}", condition.text(language::schema())));
    }
    for (gate, [capability, kernel]) in [(&entry.includes, ["with", "from"]), (&entry.excludes, ["without", "before"])]
    {
        words.extend(gate.capabilities.iter().map(|name| format!("{capability} {name}")));
        words.extend(gate.kernel.map(|(major, minor)| format!("{kernel} Linux {major}.{minor}")));
    }
    words.join(" ")
}
