//! `check` and `diff` for networks: the shared analysis, with the built-in rules taken into account.

use std::collections::HashSet;

use limen_policy::analysis::{self, Change, Effect, ReadFailures};
use limen_policy::diagram::Bounded;
use limen_policy::{Diagnostic, Expr, FieldId, Limit, Policy, Rule, Set, Source};

use crate::Layer;
use crate::builtin::effective;
use crate::confinement::{may_forget, reads_identity};
use crate::fields::{Place, id, place, schema};

pub fn check(policy: &Policy, source: &Source) -> Vec<Diagnostic> {
    let effective = effective(policy);
    let mut warnings = analysis::check(&effective, source);
    let conversations: Vec<_> =
        effective.rules.iter().filter(|rule| rule.span.is_some() && rule.outcome.action.permits).collect();
    // One datagram to a group needs no reply.
    let two_way = schema().condition(
        "reply and (tcp or udp and udp.port not in { 67, 68, 546, 547 })
         and not (ip.addr in { 0.0.0.0, 224.0.0.0/3 } or ipv6.addr == ff00::/8 or eth.addr[0] & 1)",
    );
    let mirror = Mirror::new();
    let replies: Vec<_> =
        conversations.iter().map(|rule| Expr::all([mirror.replies(&rule.condition), two_way.clone()])).collect();
    // A rule for some other service should not pass for the missing one by a coincidence of ports.
    let typical = ["tcp.port == 49152 or udp.port == 49152", "not (tcp.port == 53 or udp.port in { 53, 123 })"];
    let typical = typical.map(|text| schema().condition(text));
    for rule in analysis::unanswered(&effective, &replies, &typical).into_iter().map(|index| conversations[index]) {
        let message = format!("nothing accepts the replies to `{}`", rule.label(source));
        warnings.push(
            Diagnostic::warning(rule.span, message)
                .hint("each direction is judged by itself, so replies need a rule too, such as `allow if reply`"),
        );
    }
    warnings.sort_by_key(|warning| warning.span.map(|span| span.start));
    warnings
}

/// Returns the policies as they are enforced, and the changes between them.
pub fn diff(old: &Policy, new: &Policy) -> Bounded<([Policy; 2], Vec<Change>)> {
    let read_failures =
        if may_forget(old) && may_forget(new) { ReadFailures::Excluded } else { ReadFailures::Included };
    let policies = [effective(old), effective(new)];
    let mut changes = analysis::diff(&policies[0], &policies[1], read_failures)?;
    // A rule that comes or goes also takes some traffic from the built-in DNS and NTP rules, and their limits.
    let is_built_in = |side: usize, effect: &Effect| {
        effect.cause.rule().is_some_and(|rule| policies[side].rules[rule].span.is_none())
    };
    let reversals = changes.iter().filter(|change| change.old.permits() != change.new.permits());
    let (removed, added): (HashSet<_>, HashSet<_>) =
        reversals.map(|change| (change.old.cause, change.new.cause)).unzip();
    changes.retain(|Change { old, new, .. }| {
        let is_side_effect = (is_built_in(0, old) && added.contains(&new.cause))
            || (is_built_in(1, new) && removed.contains(&old.cause));
        old.permits() != new.permits() || !is_side_effect
    });
    Ok((policies, changes))
}

/// Whether the new policy may let through anything that the old would not.
pub fn widens(old: &Policy, new: &Policy) -> bool {
    let is_within = |new: &Limit, old: &Limit| {
        let rate = |limit: &Limit, other: &Limit| u128::from(limit.amount) * other.period as u128;
        new.unit == old.unit && new.amount <= old.amount && rate(new, old) <= rate(old, new)
    };
    let limits = |effect: &Effect| effect.outcome.iter().flat_map(|outcome| outcome.limits.clone()).collect::<Vec<_>>();
    let is_wider = |Change { old, new, .. }: &Change| {
        let keeps_limits = limits(old).iter().all(|old| limits(new).iter().any(|new| is_within(new, old)));
        new.permits() && !(old.permits() && keeps_limits)
    };
    !analysis::newly_granted(old, new).is_empty()
        || diff(old, new).map_or(true, |(_, changes)| changes.iter().any(is_wider))
}

/// Warns of each controller that the policy names and the site does not bind.
pub fn unbound_controllers(layer: &Layer) -> Vec<Diagnostic> {
    let field = id("peer.controller");
    let mut reported = Vec::new();
    let mut warnings = Vec::new();
    let reads_any =
        |rule: &Rule| rule.condition.fields().iter().any(|read| [field, id("peer.my_controller")].contains(read));
    if !layer.policy.rules.iter().any(reads_any) {
        return warnings;
    }
    let policy = effective(&layer.policy);
    for Rule { condition, span, .. } in &policy.rules {
        condition.each_atom(true, &mut |atom, _| {
            let Some(Set::Strings(urls)) = atom.set().filter(|_| atom.fields() == [field]) else {
                return;
            };
            for url in urls.iter().map(|url| String::from_utf8_lossy(url)) {
                if !layer.site.controllers.contains_key(&*url) && !reported.contains(&url) {
                    let warning = Diagnostic::warning(
                        *span,
                        format!("nobody has bound the controller `{url}`, so it matches nothing"),
                    );
                    warnings.push(
                        warning.hint(format!("bind it with --controller '{}=ADDRESS'", url.replace('\'', r"'\''"))),
                    );
                    reported.push(url);
                }
            }
        });
    }
    warnings
}

/// Whether any rule goes by another device's manufacturer or model.
pub fn reads_peers(policy: &Policy) -> bool {
    effective(policy).rules.iter().any(reads_identity)
}

pub fn reads_macs(policy: &Policy) -> bool {
    let macs = ["eth.src", "eth.dst", "eth.addr"].map(id);
    policy.rules.iter().any(|rule| rule.condition.fields().iter().any(|field| macs.contains(field)))
}

/// Turns a condition on packets into one that their replies meet.
struct Mirror {
    opposites: Vec<(FieldId, FieldId)>,
    /// Fields that a reply shares with what it answers.
    shared_fields: Vec<FieldId>,
}

impl Mirror {
    fn new() -> Self {
        let pairs =
            schema().boundary.fields.iter().filter_map(|field| field.either).chain([["from_device", "to_device"]]);
        let opposites = pairs.flat_map(|[a, b]| [(id(a), id(b)), (id(b), id(a))]).collect();
        let shared = [
            "eth.type",
            "llc",
            "arp",
            "eapol",
            "ip",
            "ipv6",
            "ip.proto",
            "ipv6.nxt",
            "tcp",
            "udp",
            "icmp",
            "igmp",
            "icmpv6",
            "peer.local",
            "peer.group",
            "peer.neighbour",
            "peer.public",
        ];
        let of_peer = |&field: &FieldId| {
            matches!(place(field), Place::Class(_) | Place::Controller | Place::Digest(_) | Place::Names)
        };
        Self { opposites, shared_fields: schema().ids().filter(of_peer).chain(shared.map(id)).collect() }
    }

    fn replies(&self, condition: &Expr) -> Expr {
        condition.rewrite(true, &mut |atom, positive| {
            // A reply needs no answer itself.
            if atom.fields() == [id("reply")] {
                return Some(Expr::Const(matches!(atom.set(), Some(Set::Numbers(set)) if set.contains(0))));
            }
            let field = *atom.fields().first().filter(|field| !self.shared_fields.contains(field))?;
            Some(match (atom, self.opposites.iter().find(|pair| pair.0 == field)) {
                (Expr::Test(test), Some(&(_, opposite))) => Expr::Test(Box::new(test.renamed(field, opposite))),
                (_, Some(&(_, opposite))) => Expr::Field(opposite),
                // A reply may have any value here, but it has the header.
                (_, None) if positive => schema().when(field).map_or(Expr::Const(true), |when| self.replies(when)),
                (_, None) => Expr::Const(false),
            })
        })
    }
}
