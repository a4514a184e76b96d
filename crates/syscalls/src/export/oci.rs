//! Drafts of an OCI profile, alone or in a `SeccompProfile`.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use limen_policy::diagram::{Bounded, Diagram, TooLarge};
use limen_policy::{Action, Diagnostic, Expr, FieldId, Ranges, Severity, ones};
use serde_json::{Value, json};

use super::{Draft, Format, Table, multiplexers, yaml};
use crate::actions::{self, errno, taken_on};
use crate::language::{FLAGS, LISTENER, LISTENER_METADATA, default_of};
use crate::multiplex::{MULTIPLEXERS, Multiplexer};
use crate::seccomp_data::{POINTER, argument};
use crate::verdicts::{Cube, Verdicts, named_calls};
use crate::{Abi, Call, tables};

/// The most entries for one call. libseccomp takes up to eight of the kernel's 4,096 instructions for each.
const MAX_ENTRIES: usize = 256;

/// An argument's index, the operator, `value` and `valueTwo`.
type Comparison = (usize, &'static str, u64, u64);

/// The calls that have each action under each list of comparisons.
type Entries = IndexMap<(Action, Vec<Comparison>), BTreeSet<&'static str>>;

/// libseccomp lets a multiplexer do what an entry allows of its calls, whatever their arguments. So if the first draft
/// is not exact, the second denies the multiplexers that the policy denies in part.
pub fn drafts(table: &mut Table<'_>, format: Format, name: &str) -> Bounded<Vec<Draft>> {
    let written = default_of(&table.profile.policy);
    // The resource has no member for the default's number.
    let has_number = format == Format::Kubernetes && written.operand.is_some();
    let default = if has_number && written.name == actions::ERRNO.name { errno("EPERM") } else { written };
    let mut entries = Entries::new();
    for call in tables::calls().filter(|call| MULTIPLEXERS.iter().all(|multiplexer| multiplexer.name != call.name)) {
        // runc's own ENOSYS starts at another call on each ABI. So a policy that has it is left to runc again.
        let actions: Vec<_> = table
            .profile
            .abis
            .iter()
            .filter_map(|&abi| Some(table.constant(&Call::named(abi, call.name, [0; 6])?)))
            .collect();
        let is_newer = actions.contains(&Some(errno("ENOSYS"))) && actions.contains(&Some(written));
        if let Some((_, diagram)) = table.of(call.name).filter(|_| !is_newer || written == errno("ENOSYS")) {
            add(&mut entries, &mut table.verdicts, call.name, diagram, default);
        }
    }
    let mut drafts = Vec::new();
    for is_exact in [true, false].into_iter().filter(|&is_exact| is_exact || table.profile.abis.contains(&Abi::X86)) {
        let mut entries = entries.clone();
        let mut denied = Vec::new();
        for multiplexer in &MULTIPLEXERS {
            if add_multiplexer(&mut entries, table, multiplexer, default, is_exact)? {
                denied.push(multiplexer.name);
            }
        }
        name_the_newest(&mut entries, table, default);
        entries.sort_by_cached_key(|(action, comparisons), names| {
            (*action == default, !comparisons.is_empty(), !action.permits, names.first().copied())
        });
        let profile = profile(table, &entries, default, format);
        let text = match format {
            Format::Kubernetes => yaml(&resource(name, profile), ""),
            _ => format!("{profile:#}\n"),
        };
        let message = format!(
            "this denies all of x86's {}, since it cannot deny only the uses that the policy does",
            denied.join(" and ")
        );
        let remark = (!is_exact).then(|| Diagnostic { severity: Severity::Note, ..Diagnostic::warning(None, message) });
        drafts.push(Draft {
            text,
            stricter: if is_exact { Expr::Const(false) } else { multiplexers(&table.profile.abis) },
            remark,
        });
    }
    Ok(drafts)
}

/// Adds the entries for a call's verdicts, where they are not the default. If they are too many it adds none, and the
/// check will refuse the rule.
fn add(entries: &mut Entries, verdicts: &mut Verdicts, name: &'static str, diagram: Diagram, default: Action) {
    for entry in paths(verdicts, diagram, default, true).unwrap_or_default() {
        entries.entry(entry).or_default().insert(name);
    }
}

/// Returns the paths of a decision tree, in which each step compares one argument and its branches rule each other out.
/// libseccomp joins a call's entries into a tree, and from other lists it can make a wrong one.
fn paths(
    verdicts: &mut Verdicts,
    diagram: Diagram,
    default: Action,
    is_first: bool,
) -> Bounded<Vec<(Action, Vec<Comparison>)>> {
    let Some((field, branches)) = verdicts.branches(diagram)? else {
        let action = (diagram != Diagram::FALSE).then(|| verdicts.constant(diagram)).flatten().map(taken_on);
        return Ok(action.filter(|&action| action != default).map(|action| (action, Vec::new())).into_iter().collect());
    };
    let mut found = Vec::new();
    for (set, next) in branches {
        let rests = paths(verdicts, next, default, false)?;
        if rests.is_empty() {
            continue;
        } else if field == POINTER {
            return Err(TooLarge);
        }
        for first in comparisons(verdicts, set, field, is_first && rests[0].1.is_empty())? {
            found.extend(rests.iter().map(|(action, rest)| (*action, [&[first], &rest[..]].concat())));
            if found.len() > MAX_ENTRIES {
                return Err(TooLarge);
            }
        }
    }
    Ok(found)
}

/// Returns comparisons of which one holds exactly where an argument is in a set.
fn comparisons(verdicts: &mut Verdicts, set: Diagram, field: FieldId, is_alone: bool) -> Bounded<Vec<Comparison>> {
    let index = usize::from(field.0 - argument(0).0);
    let of_cube = |Cube { mask, value }| {
        if mask == u64::MAX { (index, "EQ", value, 0) } else { (index, "MASKED_EQ", mask, value) }
    };
    let support = verdicts.support(set);
    let ranges = verdicts.ranges(set, field, u64::MAX).filter(|_| support >> 32 != 0);
    if let Some(&[(only, end)]) =
        ranges.as_ref().map(|ranges| ranges.complement(ones(64))).as_ref().map(Ranges::as_slice)
        && only == end
    {
        return Ok(vec![(index, "NE", only as u64, 0)]);
    }
    let of_range = |&(low, high): &(u128, u128)| match (low as u64, high as u64) {
        (low, high) if low == high => Some(vec![(index, "EQ", low, 0)]),
        (0, high) => Some(vec![(index, "LT", high + 1, 0)]),
        (low, u64::MAX) => Some(vec![(index, "GT", low - 1, 0)]),
        (low, high) => (high - low < 32).then(|| (low..=high).map(|value| (index, "EQ", value, 0)).collect()),
    };
    if let Some(found) = ranges.and_then(|ranges| ranges.as_slice().iter().map(of_range).collect::<Option<Vec<_>>>()) {
        return Ok(found.concat());
    }
    // A list of values is easier to read than the fewest masks that make it, unless other arguments multiply it.
    let low_half = u64::from(u32::MAX);
    let values = verdicts
        .ranges(set, field, low_half | support)
        .filter(|ranges| ranges.as_slice().iter().map(|(low, high)| high - low + 1).sum::<u128>() <= 64 && is_alone);
    let mut cubes: Vec<_> = match values {
        Some(ranges) => ranges
            .as_slice()
            .iter()
            .flat_map(|&(low, high)| low..=high)
            .filter(|&value| value as u64 & !(low_half | support) == 0)
            .map(|value| Cube { mask: low_half | support, value: value as u64 })
            .collect(),
        None => verdicts.cubes(set, field)?,
    };
    cubes.sort();
    Ok(cubes.into_iter().map(of_cube).collect())
}

/// Adds a multiplexer's entries. Returns whether they deny more than the policy does.
fn add_multiplexer(
    entries: &mut Entries,
    table: &mut Table<'_>,
    multiplexer: &Multiplexer,
    default: Action,
    is_exact: bool,
) -> Bounded<bool> {
    let Some((call, diagram)) = table.of(multiplexer.name) else { return Ok(false) };
    let extension = multiplexer.extension(|name| entries.values().any(|names| names.contains(name)));
    // Only an entry without conditions stops the extension, and one with the default action counts for nothing.
    let denial = if default == errno("ENOSYS") { errno("EPERM") } else { errno("ENOSYS") };
    let whole = match table.verdicts.constant(diagram).map(taken_on) {
        Some(action) if action != default => action,
        Some(action) if action.permits || extension.is_none() => return Ok(false),
        None if is_exact => {
            let extended = super::resolved(&extension.unwrap_or(Expr::Const(false)), &table.profile.abis);
            let own = table.verdicts.condition(&!extended, Some(&call))?;
            let own = table.verdicts.store.and(diagram, own)?;
            add(entries, &mut table.verdicts, multiplexer.name, own, default);
            return Ok(false);
        }
        _ => denial,
    };
    entries.entry((whole, Vec::new())).or_default().insert(multiplexer.name);
    Ok(table.verdicts.constant(diagram).is_none())
}

/// runc answers ENOSYS above the highest call that a profile names, so the calls up there are named with the default.
fn name_the_newest(entries: &mut Entries, table: &Table<'_>, default: Action) {
    if default.permits || default.name == actions::TRACE.name || default == errno("ENOSYS") {
        return;
    }
    let named: BTreeSet<_> = entries.values().flatten().copied().collect();
    let mut newer = BTreeSet::new();
    for &abi in &table.profile.abis {
        let highest = named_calls(abi).filter(|(name, _)| named.contains(name)).map(|(_, call)| call.number).max();
        let above = named_calls(abi).filter(|(_, call)| highest.is_some_and(|highest| call.number > highest));
        newer.extend(above.filter(|(_, call)| table.constant(call) == Some(default)).map(|(name, _)| name));
    }
    if !newer.is_empty() {
        entries.insert((default, Vec::new()), newer);
    }
}

fn action_name(action: Action) -> String {
    let name = if action == actions::KILL { "kill-process" } else { action.name };
    format!("SCMP_ACT_{}", name.to_ascii_uppercase().replace('-', "_"))
}

fn number(action: Action) -> Option<u16> {
    action.operand.map(|operand| operand.value).filter(|_| action.name != actions::TRAP.name)
}

fn profile(table: &Table<'_>, entries: &Entries, default: Action, format: Format) -> Value {
    let is_resource = format == Format::Kubernetes;
    let mut profile = json!({ "defaultAction": action_name(default) });
    if let Some(number) = number(default).filter(|_| !is_resource) {
        profile["defaultErrnoRet"] = number.into();
    }
    profile["architectures"] =
        table.profile.abis.iter().map(|abi| format!("SCMP_ARCH_{}", abi.name().to_uppercase())).collect();
    let settings = &table.profile.policy.settings;
    if let Some(flags) = settings.get(FLAGS) {
        profile["flags"] = flags
            .split(", ")
            .map(|flag| format!("SECCOMP_FILTER_FLAG_{}", flag.to_uppercase().replace('-', "_")))
            .collect();
    }
    for (setting, member) in [(LISTENER, "listenerPath"), (LISTENER_METADATA, "listenerMetadata")] {
        if let Some(value) = settings.get(setting) {
            profile[member] = value.clone().into();
        }
    }
    // What the resource cannot hold is written as it would be stored, so that the check finds the difference.
    let stored = |value: u64| if is_resource { value.min(i64::MAX.cast_unsigned()) } else { value };
    let comparison = |&(index, operator, value, second): &Comparison| {
        let mut comparison = json!({ "index": index, "value": stored(value) });
        if operator == "MASKED_EQ" {
            comparison["valueTwo"] = stored(second).into();
        }
        comparison["op"] = format!("SCMP_CMP_{operator}").into();
        comparison
    };
    let entry = |((action, comparisons), names): (&(Action, Vec<Comparison>), &BTreeSet<&str>)| {
        let mut entry = json!({ "names": names, "action": action_name(*action) });
        if let Some(number) = number(*action).filter(|number| !is_resource || (1..=actions::MAX_ERRNO).contains(number))
        {
            entry["errnoRet"] = number.into();
        }
        if !comparisons.is_empty() {
            entry["args"] = comparisons.iter().map(comparison).collect();
        }
        entry
    };
    profile["syscalls"] = entries.iter().map(entry).collect();
    profile
}

fn resource(name: &str, spec: Value) -> Value {
    let lower = name.to_ascii_lowercase();
    let words: Vec<_> = lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name: String = if words.is_empty() { "limen".into() } else { words.join("-").chars().take(63).collect() };
    json!({
        "apiVersion": "security-profiles-operator.x-k8s.io/v1", "kind": "SeccompProfile",
        "metadata": { "name": name.trim_end_matches('-') }, "spec": spec,
    })
}
