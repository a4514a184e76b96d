//! Drafts of a drop-in for a service.

use std::fmt::Write;
use std::sync::Arc;

use indexmap::IndexMap;
use limen_policy::diagram::{Bounded, Diagram};
use limen_policy::{Action, Expr, Source};

use super::{Draft, Table, resolved};
use crate::actions::{self, ALLOW, ERRNO, KILL, LOG, errno, taken_on};
use crate::language::{self, default_of};
use crate::read::abi_name;
use crate::read::restrictions::{CONDITIONAL_SWITCHES, NAMESPACES};
use crate::verdicts::named_calls;
use crate::{Call, Target, arguments, read, tables};

/// The column past which a list goes on in a new line.
const WRAP_AT: usize = 100;

/// systemd compares all 64 bits of these, and so denies some values that the kernel would read as allowed ones.
const WITH_UPPER_BITS: &str = "call in { socket, personality } and arg0.raw > 0xffffffff
    or call == sched_setscheduler and arg1.raw > 0xffffffff";

pub fn drafts(table: &mut Table<'_>) -> Bounded<Vec<Draft>> {
    let abis = &table.profile.abis;
    let stricter = resolved(&language::schema().condition(WITH_UPPER_BITS), abis);
    let names: Vec<_> = abis.iter().map(|&abi| abi_name(abi)).collect();
    let mut text =
        String::from("[Service]\n# The empty values drop what the unit says, so that these lists stand alone.\n");
    let _ = writeln!(text, "SystemCallArchitectures=\nSystemCallArchitectures={}", names.join(" "));
    text += &lists(table);
    let settings = [families(table), namespaces(table)].into_iter().flatten();
    for setting in settings.chain(CONDITIONAL_SWITCHES.map(|switch| format!("{switch}=yes\n"))).collect::<Vec<_>>() {
        if is_of_use(table, &setting, &stricter)? {
            text += &setting;
        }
    }
    Ok(vec![Draft { text, stricter, remark: None }])
}

/// Returns the action that the list gives a call: the mildest, since further settings can only deny.
fn listed_action(table: &mut Table<'_>, diagram: Diagram) -> Action {
    let actions: Vec<_> = table.verdicts.cases(diagram).into_iter().map(|case| taken_on(case.0)).collect();
    actions.iter().copied().find(|action| action.permits).unwrap_or(actions[0])
}

/// Returns what systemd writes for a denial. It has only these two, and the check refuses any other.
fn denial(action: Action) -> String {
    match action.operand.filter(|_| action.name == ERRNO.name) {
        Some(operand) => operand.name.map_or(operand.value.min(actions::MAX_ERRNO).to_string(), String::from),
        None => KILL.name.into(),
    }
}

fn lists(table: &mut Table<'_>) -> String {
    let default = default_of(&table.profile.policy);
    let native = table.profile.abis[0];
    let mut groups: IndexMap<Action, Vec<&str>> = IndexMap::new();
    for name in tables::calls().map(|call| call.name) {
        let Some((_, diagram)) = table.of(name) else { continue };
        let action = listed_action(table, diagram);
        // An allowing list answers ENOSYS for a call that the machine's own ABI lacks, and systemd takes no default of 0.
        if action != default || !action.permits && (!tables::exists(name, &[native]) || action == errno("0")) {
            groups.entry(action).or_default().push(name);
        }
    }
    let with = |wanted: &dyn Fn(Action) -> bool| -> Vec<String> {
        groups.iter().filter(|group| wanted(*group.0)).flat_map(|group| group.1).map(|&name| name.into()).collect()
    };
    let usual = if default.permits || default == errno("0") { KILL } else { default };
    let mut text = format!("SystemCallErrorNumber={}\nSystemCallFilter=\n", denial(usual));
    if !default.permits {
        // An allowing list starts with `@default`, whose members depend on the release.
        text += "SystemCallFilter=@default\nSystemCallFilter=~@default\n";
        text += &wrapped("SystemCallFilter=", with(&|action| action.permits));
    }
    for (action, names) in groups.iter().filter(|group| !group.0.permits) {
        text +=
            &wrapped("SystemCallFilter=~", names.iter().map(|name| format!("{name}:{}", denial(*action))).collect());
    }
    text += "SystemCallLog=\n";
    match (default == LOG, with(&|action| action == ALLOW)) {
        (true, quiet) if quiet.is_empty() => text + "SystemCallLog=@known\n",
        (true, quiet) => text + &wrapped("SystemCallLog=~", quiet),
        (false, _) => text + &wrapped("SystemCallLog=", with(&|action| action == LOG)),
    }
}

fn wrapped(start: &str, words: Vec<String>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut().filter(|line| line.len() + word.len() < WRAP_AT) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!("{start}{word}")),
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

fn permits(table: &Table<'_>, name: &str, first: u64) -> bool {
    Call::named(table.profile.abis[0], name, [first, 0, 0, 0, 0, 0])
        .is_some_and(|call| table.profile.verdict(&call).0.permits)
}

fn families(table: &Table<'_>) -> Option<String> {
    let abi = table.profile.abis[0];
    let allows = !permits(table, "socket", u32::MAX.into());
    let numbers = (1..64).filter(|&family| permits(table, "socket", family) == allows);
    let names: Vec<_> = numbers
        .map(|family| arguments::value_text("socket", abi, 0, family))
        .filter(|name| name.starts_with("AF_"))
        .collect();
    (!names.is_empty()).then(|| {
        format!(
            "RestrictAddressFamilies=\nRestrictAddressFamilies={}{}\n",
            if allows { "" } else { "~" },
            names.join(" ")
        )
    })
}

fn namespaces(table: &Table<'_>) -> Option<String> {
    let is_allowed = |flag| permits(table, "clone", flag) || permits(table, "unshare", flag);
    let allowed: Vec<_> = NAMESPACES.into_iter().filter(|kind| is_allowed(kind.1)).map(|kind| kind.0).collect();
    let value = if allowed.is_empty() { "yes".into() } else { allowed.join(" ") };
    (allowed.len() < NAMESPACES.len()).then(|| format!("RestrictNamespaces=\nRestrictNamespaces={value}\n"))
}

/// Whether a setting denies a part of some call, and nothing that the policy permits.
fn is_of_use(table: &mut Table<'_>, setting: &str, stricter: &Expr) -> Bounded<bool> {
    let target =
        Target { abis: vec![table.profile.abis[0]], harden: false, filter: None, ..table.profile.target.clone() };
    let Ok(alone) = read(&Arc::new(Source::new("setting", &format!("[Service]\n{setting}"))), &target) else {
        return Ok(false);
    };
    let root = table.verdicts.of_policy(&alone.resolved)?;
    let mut is_of_use = false;
    for (_, call) in table.profile.abis.iter().flat_map(|&abi| named_calls(abi)) {
        let [own, wanted] = [root, table.root].map(|root| table.verdicts.at(root, &call));
        let denied = table.verdicts.matching(own, |value| !taken_on(value).permits);
        if denied == Diagram::FALSE {
            continue;
        }
        let permitted = table.verdicts.matching(wanted, |value| taken_on(value).permits);
        let excused = table.verdicts.condition(stricter, Some(&call))?;
        let lost = table.verdicts.store.without(permitted, excused)?;
        if table.verdicts.store.overlap(denied, lost)? {
            return Ok(false);
        }
        is_of_use |= permitted != Diagram::FALSE;
    }
    Ok(is_of_use)
}
