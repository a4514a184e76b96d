//! Firecracker's JSON, which has a filter for each kind of thread, and seccompiler's dialect of it.

use limen_policy::document::{Node, Object, Read};
use limen_policy::{Action, Comparison, Diagnostic, Expr, Policy};

use super::comparison::{self, Argument};
use super::warnings::warn;
use super::{ParsedFilter, within_limit};
use crate::actions::{self, ACTIONS};
use crate::language::{self, CALL, OTHER_ABIS, Width};
use crate::profile::Origin;
use crate::{Target, tables};

const DEFAULT: [&str; 2] = ["default_action", "mismatch_action"];
const MATCHED: [&str; 2] = ["filter_action", "match_action"];

fn is_filter(node: &Node<'_>) -> bool {
    node.object().is_ok_and(|filter| DEFAULT.iter().chain(&MATCHED).any(|name| filter.has(name)))
}

pub fn recognises(root: Node<'_>) -> bool {
    root.object().is_ok_and(|object| object.rest().iter().any(is_filter))
}

pub fn read(root: Node<'_>, target: &Target) -> Read<Vec<ParsedFilter>> {
    let object = root.object()?;
    within_limit(object.rest().len())?;
    // Rules that have slipped out of the chosen filter would otherwise go unseen.
    if let Some(stray) = object.rest().iter().find(|node| !is_filter(node) && node.text().is_err()) {
        let message = format!("`{}` is not a filter, so it has no effect", stray.name);
        let hint = "each member here is a kind of thread, with `default_action`, `filter_action` and `filter`";
        return Err(Diagnostic::error(stray.name_span, message).hint(hint));
    }
    let read = |&node: &Node<'_>| {
        ParsedFilter::reading(Some(node.name.into()), Origin::Firecracker, |remarks| {
            filter(node.object()?, target, &mut remarks.warnings)
        })
    };
    Ok(object.rest().iter().map(read).collect())
}

fn filter(mut filter: Object<'_>, target: &Target, warnings: &mut Vec<Diagnostic>) -> Read<Policy> {
    let [default, matched] = [DEFAULT, MATCHED].map(|[name, other]| {
        let name = if filter.has(other) { other } else { name };
        filter.require(name)
    });
    let default = action(default?)?;
    let matched_node = matched?;
    let mut policy = language::policy(default, &target.with([]));
    let matched = action(matched_node)?;
    policy.settings.insert(OTHER_ABIS, actions::KILL_THREAD.name.into());
    let list = filter.require("filter")?;
    filter.finish("member", &[DEFAULT[0], MATCHED[0], "filter"])?;
    if matched == default && !list.is_empty() {
        let error = matched_node.error("this is also the default action, so the filter's rules have no effect");
        return Err(error.hint("change one of the two"));
    }
    let mut plain = Vec::new();
    for node in list.list()? {
        let mut rule = node.object()?;
        let named = rule.require("syscall")?;
        let name = named.text()?;
        let call = tables::call(name.as_bytes()).filter(|call| call.is_supported());
        let call = call.ok_or_else(|| language::unknown_call(&name).at(named.span()))?;
        let conditions = rule.items("args")?.into_iter().map(condition).collect::<Read<Vec<_>>>()?;
        rule.take("comment")?;
        rule.finish("member", &["syscall", "args", "comment"])?;
        if target.abis.iter().all(|&abi| call.on(abi).is_none()) {
            let message = format!("{} has no call `{name}`, so this rule does nothing", target.abis[0]);
            warn(warnings, || named.error(message).hint("if the file is for another machine, say so with --arch"));
        } else if conditions.is_empty() {
            plain.push(call.name);
        } else {
            let condition = Expr::all([Expr::text_is(CALL, call.name)].into_iter().chain(conditions));
            policy.rules.push(language::rule(matched, condition, Some(node.span())));
        }
    }
    if !plain.is_empty() {
        policy.rules.insert(0, language::rule(matched, Expr::text_in(CALL, plain), Some(list.name_span)));
    }
    Ok(policy)
}

/// Parses a name, or an object from a name to a number.
fn tagged(node: Node<'_>) -> Read<(String, Option<Node<'_>>)> {
    let Ok(object) = node.object() else { return Ok((node.keyword()?, None)) };
    match *object.rest() {
        [only] => Ok((only.name.trim().to_ascii_lowercase(), Some(only))),
        _ => Err(node.error(format!("`{}` must have one member", node.name))),
    }
}

fn action(node: Node<'_>) -> Read<Action> {
    let (name, number) = tagged(node)?;
    let ours = if name == "kill_process" { actions::KILL.name.into() } else { name.replace('_', "-") };
    let action = ACTIONS.into_iter().find(|action| action.name == ours && !matches!(&*name, "kill" | "notify"));
    match (action, &*name, number) {
        (Some(action), "errno" | "trace", Some(number)) => {
            Ok(actions::with(action, number.number(u16::MAX.into())? as u16))
        }
        (Some(action), name, None) if !matches!(name, "errno" | "trace") => Ok(action),
        _ => Err(node
            .error(format!("unknown action `{name}`"))
            .hint(r#"use "allow", "log", "trap", "kill_thread", "kill_process", {"errno": N} or {"trace": N}"#)),
    }
}

fn condition(node: Node<'_>) -> Read<Expr> {
    let mut object = node.object()?;
    let index = comparison::index(object.require("index")?)?;
    let value_node = object.require("val")?;
    let value = comparison::value(value_node)?;
    let size = object.require("type")?;
    let operator = object.require("op")?;
    object.take("comment")?;
    object.finish("member", &["index", "type", "op", "val", "comment"])?;
    let width = match &*size.keyword()? {
        "dword" if value > u32::MAX.into() => {
            return Err(value_node.error("a `dword` has only 32 bits of this value").hint("use \"qword\" for all 64"));
        }
        "dword" => Width::Low,
        "qword" => Width::Raw,
        _ => return Err(size.error("`type` must be \"dword\" or \"qword\"")),
    };
    let (name, mask) = tagged(operator)?;
    let (comparison, mask) = match (&*name, comparison::named(&name), mask) {
        ("masked_eq", _, Some(mask)) => (Comparison::Equal, Some(comparison::value(mask)?)),
        (_, Some(comparison), None) => (comparison, None),
        _ => {
            let hint = r#"use "eq", "ne", "lt", "le", "gt", "ge" or {"masked_eq": MASK}"#;
            return Err(operator.error(format!("unknown operator `{name}`")).hint(hint));
        }
    };
    Ok(Argument { index, comparison, mask, value }.condition(width))
}
