//! The rules around every policy. They are written in `builtin.limen`.

use std::sync::LazyLock;

use limen_policy::{Expr, Policy, Ranges, Rule, Source};

use crate::Site;
use crate::fields::{EXEMPT, ROUTES, authority, id, schema};
use crate::rebinding::keep_off_the_lan;

/// The name by which `my-controller` can be bound, whatever the policy's URL is.
pub const MY_CONTROLLER: &str = "my-controller";

static RULES: LazyLock<[Vec<Rule>; 2]> = LazyLock::new(|| {
    let source = Source::new("builtin.limen", include_str!("builtin.limen"));
    let policy = limen_policy::parse(&source, &[schema()]).unwrap_or_else(|error| panic!("{}", error.render(&source)));
    let mut parts = policy.rules.split(|rule| rule.name.as_deref() == Some("policy"));
    [(); 2].map(|()| parts.next().unwrap_or_default().iter().map(|rule| Rule { span: None, ..rule.clone() }).collect())
});

/// The built-in rules that come before a policy's own. An exempt host needs them only to keep its own rules from cutting
/// it off the link.
fn leading(policy: &Policy) -> impl Iterator<Item = &'static Rule> {
    let has_routes = policy.settings.contains_key(ROUTES);
    let (is_exempt, can_drop) = (is_exempt(policy), !policy.rules.is_empty() || !allows_by_default(policy));
    let is_for_routers = |rule: &Rule| rule.name.as_ref().is_some_and(|name| name.starts_with("builtin.routes"));
    let rules = RULES[0].iter().filter(move |rule| has_routes || !is_for_routers(rule));
    rules.filter(move |rule| !is_exempt || (can_drop && rule.outcome.action.permits))
}

/// How many built-in rules come before a policy's own.
pub fn leading_rules(policy: &Policy) -> usize {
    leading(policy).count()
}

pub fn is_exempt(policy: &Policy) -> bool {
    policy.settings.contains_key(EXEMPT)
}

/// [`effective_at`] a site that has no domain of its own.
pub fn effective(policy: &Policy) -> Policy {
    effective_at(policy, &Site::default())
}

/// The policy as it is enforced: between the built-in rules, with its `url` filled in, and with its public names kept
/// off the LAN.
pub fn effective_at(policy: &Policy, site: &Site) -> Policy {
    let url = policy.settings.get("url");
    let mine = Expr::text_is(id("peer.controller"), url.map_or(MY_CONTROLLER, String::as_str));
    let same = match url.map(|url| authority(url)) {
        Some(Ok(maker)) => Expr::text_is(id("peer.manufacturer"), &maker),
        _ => Expr::Const(false),
    };
    // The parser leaves a flag either bare or compared with 0.
    let meanings = [("peer.my_controller", mine), ("peer.same_manufacturer", same)].map(|(flag, meaning)| {
        [(Expr::Field(id(flag)), meaning.clone()), (Expr::number_in(id(flag), Ranges::one(0)), !meaning)]
    });
    let mut fill_in = |atom: &Expr, _| Some(meanings.as_flattened().iter().find(|known| known.0 == *atom)?.1.clone());
    let own = policy.rules.iter().map(|rule| Rule {
        condition: keep_off_the_lan(&rule.condition.rewrite(true, &mut fill_in), rule.outcome.action.permits, site),
        name: rule.name.clone(),
        outcome: rule.outcome.clone(),
        ..*rule
    });
    let trailing = if allows_by_default(policy) { &[] } else { &RULES[1][..] };
    let built_in = |rule: &Rule| {
        let outcome = if is_exempt(policy) { rule.outcome.action.into() } else { rule.outcome.clone() };
        Rule { outcome, ..rule.clone() }
    };
    let rules = leading(policy).map(built_in).chain(own).chain(trailing.iter().map(built_in)).collect();
    Policy { settings: policy.settings.clone(), rules, defaults: policy.defaults.clone(), ..Policy::new(policy.schema) }
}

pub(crate) fn allows_by_default(policy: &Policy) -> bool {
    policy.defaults[0].is_some_and(|action| action.permits)
}
