//! What is left of learned rules in RFC 8520 alone, which has no patterns, no limits and no replies but TCP's.

use limen_policy::Unit;

use super::draft::Draft;
use super::examples;
use super::widen::peer_sets;
use crate::allowance::{Allowance, Peers, Protocol};
use crate::names::is_pattern;

/// Returns rules that the RFC can state, and what they lose. Where it cannot bound a rule, that has only the peers that
/// were seen.
pub fn narrow(draft: &Draft, has_rates: bool) -> (Vec<Allowance>, Vec<String>) {
    let (mut allowances, mut narrowed, mut unlimited, mut local) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for rule in draft.rules.iter().filter(|rule| !rule.allowance.is_for_replies) {
        let mut allowance = rule.allowance.clone();
        allowance.limits.retain(|limit| has_rates && matches!(limit.unit, Unit::Events | Unit::Bytes));
        if allowance.limits != rule.allowance.limits {
            unlimited.push(&rule.allowance.name);
        }
        let is_open = match &allowance.peers {
            Peers::Names(names) => names.iter().any(|name| is_pattern(name.as_bytes())),
            peers => matches!(peers, Peers::Public | Peers::Group),
        };
        if is_open {
            narrowed.push(&rule.allowance.name);
            let seen = peer_sets(rule.seen.iter().collect()).into_iter();
            allowances.extend(seen.map(|peers| Allowance { peers, ..allowance.clone() }));
            continue;
        } else if allowance.peers == Peers::Neighbours {
            local.push(&rule.allowance.name);
        }
        allowances.push(allowance);
    }
    let stateless =
        allowances.iter().filter(|allowance| matches!(allowance.protocol, Some(Protocol::Udp | Protocol::Ping)));
    let mut stateless: Vec<_> = stateless.map(|allowance| &allowance.name).collect();
    stateless.dedup();
    let losses = [
        (narrowed, "only the names and addresses that were seen are allowed by"),
        (unlimited, "the limits are gone from"),
        (local, "`local-networks` also takes in the gateway, in"),
        (stateless, "whatever looks like a reply is let through, asked for or not, beside"),
        (draft.queries.iter().collect(), "Limen would refuse the lookups of"),
    ];
    let losses =
        losses.into_iter().filter(|loss| !loss.0.is_empty()).map(|(names, loss)| format!("{loss} {}", examples(names)));
    let always = "ICMP errors, and answers to multicast and broadcast questions, are dropped".into();
    let routing = (!draft.routes.is_empty()).then(|| "it cannot be a border router".into());
    let losses = losses.chain([always]).chain(routing).collect();
    (allowances, losses)
}
