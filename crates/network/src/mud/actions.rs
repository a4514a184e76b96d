//! An entry's `actions`: what to do, and the limits that Feraudo et al. added.

use limen_policy::document::{Node, Object, Read};
use limen_policy::{Action, Limit, Outcome, Unit, parse_limit};

use super::Warnings;

pub fn read(mut actions: Object<'_>, warnings: &mut Warnings) -> Read<Outcome> {
    let forwarding = actions.require("forwarding")?;
    let action = match &*forwarding.keyword()? {
        "accept" => Action::ALLOW,
        "drop" | "reject" => Action::DROP,
        other => {
            return Err(forwarding.error(format!("unknown action `{other}`")).hint("use accept, drop or reject"));
        }
    };
    let mut limits = Vec::new();
    for (name, unit) in [("packet-rate", Unit::Events), ("byte-rate", Unit::Bytes)] {
        let Some(rate) = actions.take(name)? else { continue };
        match limit(rate, unit)? {
            Some(_) if !action.permits => {
                warnings.add(rate.span(), "a rate on an entry that drops", "everything is dropped")
            }
            limit => limits.extend(limit),
        }
    }
    actions.take("logging")?;
    actions.finish("action", &["packet-rate", "byte-rate", "logging"])?;
    Ok(Outcome { limits, ..action.into() })
}

/// Reads a rate. A rate of 0 is no limit.
pub fn limit(rate: Node<'_>, unit: Unit) -> Read<Option<Limit>> {
    let text = rate.text()?;
    if text == "0" {
        return Ok(None);
    }
    match parse_limit(&text).map_err(|message| rate.error(message))? {
        Limit { unit: Unit::Bytes, .. } if unit == Unit::Events => {
            Err(rate.error("a packet rate cannot have a size").hint("use `byte-rate`"))
        }
        limit if limit.unit == unit || limit.unit == Unit::Events => {
            Ok((limit.amount > 0).then_some(Limit { unit, ..limit }))
        }
        _ if matches!(unit, Unit::Events | Unit::Bytes) => Err(rate.error("this rate counts packets or bytes")),
        _ => Err(rate.error(format!("`{}` counts something else", rate.name)).hint("write a number, as in `20/day`")),
    }
}
