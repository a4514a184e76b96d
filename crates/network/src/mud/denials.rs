//! Refuses a file in which a denial would have no effect.

use limen_policy::document::{Node, Object, Read};
use limen_policy::{Action, Diagnostic, Policy, analysis};

use crate::fields::schema;

/// The members of which policies and lists are made.
#[rustfmt::skip]
const STRUCTURE: [&str; 12] = [
    "from-device-policy", "to-device-policy", "access-list", "acls", "acl", "aces", "ace", "matches", "actions",
    "forwarding", "packet-rate", "byte-rate",
];

/// Refuses a member that is not understood and has lists or entries in it. An extension has none.
pub fn refuse_strays(object: &Object<'_>, known: &[&str]) -> Read<()> {
    for &member in object.rest() {
        let name = member.name.rsplit(':').next().unwrap_or_default();
        let similar = known.iter().copied().filter(|known| known.len().abs_diff(name.len()) < 3);
        let unknown = Diagnostic::error(member.name_span, format!("unknown member `{}`", member.name));
        let has_rules = member.find(&|node| node.is_named(&STRUCTURE)).is_some();
        match limen_policy::closest(name, similar) {
            Some(meant) if has_rules || meant.ends_with("-policy") => {
                return Err(unknown.hint(format!("did you mean `{meant}`?")));
            }
            _ if has_rules => {
                return Err(unknown.hint("it holds rules, which have no effect here: check its name and its braces"));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Refuses an entry of a list that no policy refers to, unless it only accepts.
pub fn refuse_unused(entry: Node<'_>, list: Node<'_>) -> Read<()> {
    let denies = |node: Node<'_>| node.is_named(&["forwarding"]) && !node.keyword().is_ok_and(|word| word == "accept");
    if entry.find(&denies).is_none() {
        return Ok(());
    }
    Err(list
        .error(format!("no policy refers to the list `{}`, so what it drops would not be dropped", list.text()?))
        .hint("name it in `from-device-policy` or `to-device-policy`, or remove it"))
}

/// Refuses an entry that drops, if no packet can match it.
pub fn refuse_impossible(policy: &Policy) -> Read<()> {
    let drops: Vec<_> = policy.rules.iter().filter(|rule| !rule.outcome.action.permits).collect();
    if drops.is_empty() {
        return Ok(());
    }
    let drop_all = Policy { defaults: vec![Some(Action::DROP)], ..Policy::new(schema()) };
    let questions: Vec<_> = drops.iter().map(|rule| (rule.condition.clone(), false)).collect();
    let examples = analysis::examples(&drop_all, &questions).map_err(|_| {
        Diagnostic::error(None, "this file's drops are too involved to check").hint("merge them, or leave some out")
    })?;
    match drops.iter().zip(examples).find(|(_, example)| example.is_none()) {
        Some((rule, _)) => {
            Err(Diagnostic::error(rule.span, "no packet can match this entry, so it would drop nothing")
                .hint("its matches and its list's `type` must agree on the version of IP and on the protocol"))
        }
        None => Ok(()),
    }
}
