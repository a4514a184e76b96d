//! Changes that no verdict shows: how a filter is installed or exported, and the rights to files and ports.

use std::collections::BTreeSet;

use super::{Change, Side, Subject};
use crate::language::{ALLOW_RUNTIME, FLAGS, LISTENER, LISTENER_METADATA, NO_HARDEN};
use crate::profile::Origin;
use crate::{Access, Profile};

pub fn changes(old: &Profile, new: &Profile) -> Vec<Change> {
    // A compiled filter is only instructions.
    let has_settings = [old, new].iter().all(|profile| profile.remarks.origin != Origin::Program);
    let mut changes = Vec::new();
    for name in [FLAGS, LISTENER, LISTENER_METADATA, NO_HARDEN, ALLOW_RUNTIME].into_iter().filter(|_| has_settings) {
        let values = [old, new].map(|profile| profile.policy.settings.get(name));
        let members = values.map(|value| value.map(|value| BTreeSet::from_iter(value.split(", "))));
        let is_moot = name == ALLOW_RUNTIME && [old, new].iter().any(|profile| profile.remarks.origin != Origin::Limen);
        if members[0] != members[1] && !is_moot {
            changes.push(change(
                name,
                values.map(|value| match value {
                    None => ("unset".into(), false),
                    Some(value) if value.is_empty() => ("set".into(), true),
                    Some(value) => (value.clone(), false),
                }),
            ));
        }
    }
    changes.extend(of_access([old.access(), new.access()]));
    changes
}

fn of_access(sides: [Access; 2]) -> Vec<Change> {
    let outcome = |is_allowed| (if is_allowed { "allowed" } else { "denied" }.to_owned(), is_allowed);
    let others = [
        ("all other files", sides.each_ref().map(|side| !side.restricts_files)),
        ("all other TCP ports", sides.each_ref().map(|side| !side.restricts_ports)),
    ];
    let grants = sides[0]
        .grants
        .union(&sides[1].grants)
        .map(|grant| (grant.to_string(), sides.each_ref().map(|side| side.allows(grant))));
    let all = others.into_iter().map(|(name, allowed)| (name.to_owned(), allowed)).chain(grants);
    all.filter(|(_, [old, new])| old != new).map(|(name, allowed)| change(&name, allowed.map(outcome))).collect()
}

fn change(name: &str, sides: [(String, bool); 2]) -> Change {
    let [old, new] = sides.map(|(outcome, permits)| Side { outcome, permits, rule: Some(name.into()) });
    Change { subject: Subject::Setting, arch: Vec::new(), condition: None, when: None, old, new, example: None }
}
