//! `limen diff`, `verify` and `audit --pid`, for system calls.

use std::fs;

use indexmap::IndexMap;
use limen_error::Error;
use limen_syscalls::review::{self, Change, Failure, Side, Subject};
use limen_syscalls::{Profile, Target, Verification, decompile, describe_verdict, process::filters_of};
use serde_json::{Value, json};

use crate::output::{Output, counted, listed, note};
use crate::target::TargetOptions;
use crate::verify::Finding;
use crate::{Answer, Outcome};

/// The column past which a list of calls goes on in a new line.
const WRAP_AT: usize = 100;

pub fn diff(old: &Profile, new: &Profile, machine: &TargetOptions, out: &mut Output) -> Outcome {
    let changes = review::diff(old, new, machine.chosen()).map_err(|failure| match failure {
        Failure::TooInvolved => crate::diff::too_involved(),
        Failure::Refused(refusal) => refusal.into(),
    })?;
    if review::has_unreviewed_entries(old, new) {
        note(
            "one file is for one target, so the other's entries for other capabilities and machines are left out; choose with --cap and --arch",
        );
    }
    if out.json {
        out.value(&json!({ "same": changes.is_empty(), "changes": changes.iter().map(|change| describe(change, ["old", "new"])).collect::<Vec<_>>() }))?;
    } else if changes.is_empty() {
        out.line("no change in effect")?;
    } else {
        out.lines(lines(&changes, |change| {
            format!(
                "{}: was {}, now {}",
                kind(change).replace('-', " "),
                side_text(&change.old),
                side_text(&change.new)
            )
        }))?;
    }
    Ok(if changes.is_empty() { Answer::Done } else { Answer::No })
}

/// Holds a filter to a policy, hardened or as written, unless a flag has chosen one.
pub fn verify(profile: &Profile, program: &[u8], machine: &TargetOptions) -> Finding {
    let mut meanings = vec![profile];
    if profile.is_hardened() && !machine.insists_on_hardening() {
        meanings.insert(0, profile.as_written());
    }
    let meaning = |meant: &Profile| if meant.is_hardened() { "hardened" } else { "as written" };
    let mut unequal = Vec::new();
    for meant in meanings {
        match limen_syscalls::verify(meant, program) {
            Verification::Equal => {
                let mut message = format!("{}, with the policy {}", Verification::Equal, meaning(meant));
                if !profile.is_hardened() && profile.target().harden {
                    message += ", which hardening does not change";
                } else if profile.is_hardened() && !meant.is_hardened() {
                    message += " and not hardened; `check --no-harden` shows the ways around it";
                }
                if meant.access().restricts_anything() {
                    message += "\nno filter carries the policy's rules on files and ports";
                }
                return Finding::new(json!({ "result": "equal", "meaning": meaning(meant) }), message, Answer::Done);
            }
            invalid @ Verification::Invalid(_) => return finding(&invalid),
            other => unequal.push((meant, other)),
        }
    }
    // A filter that may yet be equal in one meaning is not called different.
    if let Some((_, undecided)) = unequal.iter().find(|(_, found)| *found == Verification::Undecided) {
        return finding(undecided);
    }
    let listed =
        unequal.iter().map(|(meant, first)| (meant, first, review::differences(meant, program, machine.chosen())));
    let (meant, first, changes) =
        listed.min_by_key(|(.., changes)| changes.as_ref().map(Vec::len)).expect("there is a meaning");
    let mut found = finding(first);
    found.report["meaning"] = meaning(meant).into();
    found.report["differences"] = changes
        .as_ref()
        .map(|changes| Value::from_iter(changes.iter().map(|change| describe(change, ["policy", "program"]))))
        .into();
    let heading = |change: &Change| {
        format!("the policy says {}, and the program says {}", side_text(&change.old), change.new.outcome)
    };
    found.message += &match changes {
        Some(changes) => {
            format!("\nevery difference from the policy {}:\n{}", meaning(meant), lines(&changes, heading).join("\n"))
        }
        None => {
            "\nthere may be more differences, since the program's arithmetic or tests cannot be listed as rules".into()
        }
    };
    found
}

fn finding(verification: &Verification) -> Finding {
    let (report, answer) = match verification {
        Verification::Equal => (json!({ "result": "equal" }), Answer::Done),
        Verification::Invalid(reason) => (json!({ "result": "invalid", "reason": reason }), Answer::No),
        Verification::Undecided => (json!({ "result": "undecided" }), Answer::Cannot),
        Verification::Differs { call, policy, program } => {
            let verdict = |&value: &u32| json!({ "action": describe_verdict(value), "value": value });
            let call = json!({
                "name": call.name(), "abi": call.abi().map(|abi| abi.name()), "arch": call.arch, "nr": call.number,
                "ip": call.pointer, "args": call.arguments,
            });
            (
                json!({ "result": "different", "call": call, "policy": verdict(policy), "program": verdict(program) }),
                Answer::No,
            )
        }
    };
    Finding::new(report, verification.to_string(), answer)
}

/// Shows the filters of a running process as one policy.
pub fn process(pid: u32, out: &mut Output) -> Outcome {
    let status =
        fs::read(format!("/proc/{pid}/status")).map_err(|_| Error::input(format!("there is no process {pid}")))?;
    let status = String::from_utf8_lossy(&status);
    let mode = status.lines().find_map(|line| line.strip_prefix("Seccomp:")).map_or("0", str::trim);
    let filters = if mode == "2" { filters_of(pid)? } else { Vec::new() };
    let text = match mode {
        "2" => {
            let filters: Vec<_> = filters.iter().map(Vec::as_slice).collect();
            let rules = decompile(&format!("process {pid}"), &filters, &Target::default())?;
            Some(format!("# Process {pid} has {}.\n{}\n", counted(filters.len(), "filter"), rules.source().text))
        }
        "1" => Some(format!(
            "# Process {pid} is in seccomp's strict mode.\npolicy syscalls\ndefault kill-thread\n\nallow exit, read, rt_sigreturn, write\n"
        )),
        _ => None,
    };
    match &text {
        _ if out.json => {
            let sizes: Vec<_> = filters.iter().map(|filter| json!({ "instructions": filter.len() / 8 })).collect();
            out.value(&json!({ "pid": pid, "filters": sizes, "text": text }))?;
        }
        Some(text) => out.lines(text.lines())?,
        None => out.line(format!("process {pid} has no seccomp filter"))?,
    }
    Ok(if text.is_some() { Answer::Done } else { Answer::No })
}

fn kind(change: &Change) -> &'static str {
    match (change.old.permits, change.new.permits) {
        (false, true) => "newly-allowed",
        (true, false) => "newly-denied",
        _ if change.subject == Subject::Setting => "setting-changed",
        _ => "action-changed",
    }
}

fn side_text(side: &Side) -> String {
    format!("{} ({})", side.outcome, side.rule.as_deref().unwrap_or("the default"))
}

fn describe(change: &Change, [old, new]: [&str; 2]) -> Value {
    let side = |side: &Side| json!({ "rule": side.rule, "outcome": side.outcome });
    let (call, numbers) = match &change.subject {
        Subject::Call(name) => (Some(*name), None),
        Subject::Numbers(numbers) => (None, Some(numbers)),
        Subject::EveryCall | Subject::Setting => (None, None),
    };
    json!({
        "change": kind(change), "call": call, "numbers": numbers, "arch": change.arch, "condition": change.condition,
        "when": change.when, old: side(&change.old), new: side(&change.new), "example": change.example.map(|call| call.to_string()),
    })
}

/// Lists the changes. Calls that change alike share a heading.
fn lines(changes: &[Change], heading: impl Fn(&Change) -> String) -> Vec<String> {
    let mut groups: IndexMap<_, Vec<&Change>> = IndexMap::new();
    for change in changes {
        let alone = (!matches!(change.subject, Subject::Call(_))).then_some(&change.subject);
        groups.entry((heading(change), &change.arch, &change.condition, &change.when, alone)).or_default().push(change);
    }
    // What lets more in is what a reviewer looks for.
    groups.sort_by_cached_key(|_, group| kind(group[0]) != "newly-allowed");
    let mut lines = Vec::new();
    for ((heading, arch, condition, when, _), group) in groups {
        lines.push(heading);
        let names = group.iter().filter_map(|change| match &change.subject {
            Subject::Call(name) => Some((*name).to_owned()),
            Subject::Numbers(numbers) => Some(format!("those with no name and {numbers}")),
            Subject::EveryCall => Some("all".into()),
            Subject::Setting => None,
        });
        for (index, name) in names.enumerate() {
            match lines.last_mut().filter(|_| index > 0) {
                Some(line) if line.len() + name.len() < WRAP_AT => *line += &format!(", {name}"),
                Some(line) => {
                    line.push(',');
                    lines.push(format!("    {name}"));
                }
                None => lines.push(format!("  calls: {name}")),
            }
        }
        let arch = (!arch.is_empty()).then(|| listed(arch));
        let example = group[0].example.map(|call| call.to_string());
        let details = [("on", &arch), ("if", condition), ("when", when), ("example", &example)];
        lines.extend(details.into_iter().filter_map(|(label, text)| Some(format!("  {label}: {}", text.as_ref()?))));
    }
    lines
}
