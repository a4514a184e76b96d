//! `SystemCallFilter=` and its companions, from a unit, a drop-in or a few lines of one.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use limen_policy::document::Read;
use limen_policy::{Action, Diagnostic, Expr, Policy, Rule, Span};

use super::entry::warn;
use crate::actions::{self, ALLOW, ENOSYS, ERRNO, KILL, LOG, MAX_ERRNO};
use crate::language::{self, CALL, OTHER_ABIS};
use crate::multiplex::MULTIPLEXERS;
use crate::{Abi, Target, tables};

/// The sections in which systemd reads these settings.
const SECTIONS: [&str; 4] = ["service", "socket", "mount", "swap"];

/// Settings for which systemd installs further filters.
#[rustfmt::skip]
const UNREAD: [&str; 12] = [
    "RestrictAddressFamilies", "RestrictNamespaces", "RestrictRealtime", "RestrictSUIDSGID", "MemoryDenyWriteExecute",
    "LockPersonality", "PrivateDevices", "ProtectClock", "ProtectHostname", "ProtectKernelLogs", "ProtectKernelModules",
    "ProtectKernelTunables",
];

pub fn recognises(text: &str) -> bool {
    text.lines().map(str::trim).any(|line| {
        let key = line.split_once('=').map_or("", |(key, _)| key);
        key.get(..10).is_some_and(|start| start.eq_ignore_ascii_case("SystemCall"))
            || section(line).is_some_and(|name| SECTIONS.contains(&&*name))
    })
}

fn section(line: &str) -> Option<String> {
    Some(line.strip_prefix('[')?.strip_suffix(']')?.trim().to_ascii_lowercase())
}

/// A word of a setting's value, and where it stands.
type Word<'a> = (&'a str, Span);

/// Each setting with its words. A backslash carries a line on, past any comments.
fn settings(text: &str) -> Vec<(Word<'_>, Vec<Word<'_>>)> {
    let placed = |word: &'_ str| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        (&text[start..start + word.len()], Span { start, end: start + word.len() })
    };
    let mut lines = text.lines().map(str::trim).filter(|line| !line.starts_with(['#', ';']));
    let (mut settings, mut applies) = (Vec::new(), true);
    while let Some(line) = lines.next() {
        applies = section(line).map_or(applies, |name| SECTIONS.contains(&&*name));
        let Some((key, mut value)) = line.split_once('=') else { continue };
        let mut words = Vec::new();
        loop {
            let carried = value.strip_suffix('\\');
            words.extend(carried.unwrap_or(value).split_whitespace().map(placed));
            let Some(next) = carried.and_then(|_| lines.next()) else { break };
            value = next;
        }
        settings.extend(applies.then(|| (placed(key.trim()), words)));
    }
    settings
}

/// The calls that a list names. The first line decides whether they are the ones that it picks.
#[derive(Default)]
struct List {
    picks_named: Option<bool>,
    /// Each with the action that it was given, if any, and its place.
    calls: BTreeMap<&'static str, (Option<Action>, Span)>,
}

impl List {
    fn assign(
        &mut self,
        key: Word<'_>,
        mut words: Vec<Word<'_>>,
        implied: &[&'static str],
        warnings: &mut Vec<Diagnostic>,
    ) {
        let Some(first) = words.first_mut() else { return *self = Self::default() };
        let inverts = first.0.starts_with('~');
        first.0 = first.0.strip_prefix('~').unwrap_or(first.0);
        if self.picks_named.is_none() && !inverts {
            self.calls.extend(implied.iter().map(|&name| (name, (None, key.1))));
        }
        let picks_named = *self.picks_named.get_or_insert(!inverts);
        for (word, span) in words.into_iter().filter(|word| !word.0.is_empty()) {
            let (name, action) = match entry(word, inverts) {
                Ok(entry) => entry,
                Err(error) => {
                    warn(warnings, || Diagnostic {
                        message: format!("{}, which is ignored", error.message),
                        ..error.at(span)
                    });
                    continue;
                }
            };
            for name in name {
                if inverts != picks_named || action.is_some() {
                    // A call that is already listed keeps its action.
                    self.calls.entry(name).or_insert((action, key.1));
                } else {
                    self.calls.remove(name);
                }
            }
        }
    }

    fn picks(&self, name: &str) -> Option<bool> {
        Some(self.picks_named? == self.calls.contains_key(name))
    }
}

/// `NAME`, `@GROUP` or either with `:ERRNO`.
fn entry(word: &str, inverts: bool) -> Read<(Vec<&'static str>, Option<Action>)> {
    let (name, action) = match word.split_once(':') {
        Some(_) if !inverts => return Err(Diagnostic::error(None, format!("an error on an allowed call, `{word}`"))),
        Some((name, errno)) => (name, Some(denial(errno)?)),
        None => (word, None),
    };
    let is_foreign = tables::call(name.as_bytes()).is_some_and(|call| !call.is_ours());
    Ok((if is_foreign { Vec::new() } else { language::calls(name)? }, action))
}

fn denial(word: &str) -> Read<Action> {
    if word.eq_ignore_ascii_case("kill") {
        return Ok(KILL);
    }
    match actions::parse_errno(word)? {
        errno @ ..=MAX_ERRNO => Ok(actions::with(ERRNO, errno)),
        errno => Err(Diagnostic::error(None, format!("an errno past {MAX_ERRNO}, {errno}"))),
    }
}

#[derive(Default)]
struct Unit {
    filter: List,
    log: List,
    denial: Option<Action>,
    abis: Option<Vec<Abi>>,
}

pub fn read(text: &str, target: &Target, warnings: &mut Vec<Diagnostic>) -> Read<Policy> {
    let mut unit = Unit::default();
    let implied = tables::members("@default").unwrap_or_default();
    for (key, words) in settings(text) {
        match &*key.0.to_ascii_lowercase() {
            "systemcallfilter" => unit.filter.assign(key, words, &implied, warnings),
            "systemcalllog" => unit.log.assign(key, words, &[], warnings),
            "systemcallerrornumber" => {
                match words.first().map(|(word, span)| denial(word).map_err(|error| error.at(*span))) {
                    Some(Ok(action)) if action == actions::with(ERRNO, 0) => {
                        warn(warnings, || Diagnostic::warning(key.1, "an errno of 0, which is ignored"));
                    }
                    Some(Err(error)) => warn(warnings, || Diagnostic {
                        message: format!("{}, which is ignored", error.message),
                        ..error
                    }),
                    action => unit.denial = action.transpose()?,
                }
            }
            "systemcallarchitectures" if words.is_empty() => unit.abis = None,
            "systemcallarchitectures" => unit.abis.get_or_insert_default().extend(abis(&words, target, warnings)),
            other if other.starts_with("systemcall") => {
                let known = ["SystemCallFilter", "SystemCallLog", "SystemCallErrorNumber", "SystemCallArchitectures"];
                return Err(Diagnostic::error(key.1, format!("unknown setting `{}`", key.0)).suggest(key.0, known));
            }
            other if UNREAD.iter().any(|name| name.eq_ignore_ascii_case(other)) && is_on(&words) => {
                warn(warnings, || {
                    Diagnostic::warning(key.1, format!("`{}` is no part of this policy", key.0))
                        .hint("systemd enforces it with a filter of its own")
                })
            }
            _ => {}
        }
    }
    if unit.filter.picks_named.or(unit.log.picks_named).is_none() && unit.abis.is_none() {
        return Err(Diagnostic::error(None, "this unit has no `SystemCallFilter=`, so it confines nothing"));
    }
    Ok(unit.policy(target))
}

fn is_on(words: &[Word<'_>]) -> bool {
    words.first().is_some_and(|word| !["no", "false", "off", "0"].iter().any(|off| off.eq_ignore_ascii_case(word.0)))
}

fn abis(words: &[Word<'_>], target: &Target, warnings: &mut Vec<Diagnostic>) -> Vec<Abi> {
    let abi = |&(word, span): &Word<'_>| match word.trim_matches(['"', '\'']) {
        native if native.eq_ignore_ascii_case("native") => Some(target.abis[0]),
        name => name.parse().inspect_err(|message: &String| warn(warnings, || Diagnostic::warning(span, message))).ok(),
    };
    words.iter().filter_map(abi).collect()
}

/// A line, and the calls that it decides.
type Listed = (Option<Span>, Vec<&'static str>);

impl Unit {
    /// What happens to a call, with the line that says so. `None` is a number that has no name.
    fn action(&self, name: Option<&'static str>, is_known: bool) -> (Action, Option<Span>) {
        let named = name.and_then(|name| self.filter.calls.get(name));
        let denial = self.denial.unwrap_or(KILL);
        let action = match (named, self.filter.picks_named) {
            (Some((Some(action), _)), _) => *action,
            (Some(_), Some(false)) => denial,
            (None, Some(true)) if is_known => denial,
            // So that libraries fall back from calls that are newer than the list.
            (None, Some(true)) => actions::with(ERRNO, ENOSYS),
            _ if self.log.picks(name.unwrap_or_default()) == Some(true) => LOG,
            _ => ALLOW,
        };
        (action, named.map(|named| named.1))
    }

    fn policy(&self, target: &Target) -> Policy {
        let native = target.abis[0];
        let is_listed = |abi: &Abi| self.abis.as_ref().is_none_or(|listed| listed.contains(abi));
        let abis = target.with(native.companions().iter().copied().filter(is_listed));
        let default = self.action(None, false).0;
        let mut policy = language::policy(default, &abis);
        policy.settings.insert(OTHER_ABIS, actions::KILL_THREAD.name.into());

        let mut groups: IndexMap<(Action, Option<usize>), Listed> = IndexMap::new();
        let is_multiplexed = |name| {
            abis.contains(&Abi::X86) && MULTIPLEXERS.iter().any(|way| way.calls.iter().any(|call| call.0 == name))
        };
        for call in
            tables::calls().filter(|call| abis.iter().any(|&abi| call.on(abi).is_some()) || is_multiplexed(call.name))
        {
            let (action, span) = self.action(Some(call.name), call.on(native).is_some());
            if action != default {
                groups.entry((action, span.map(|span| span.start))).or_insert((span, Vec::new())).1.push(call.name);
            }
        }
        groups.sort_by_cached_key(|(_, line), _| line.unwrap_or(usize::MAX));
        let rule = |action, condition, span: Option<Span>| Rule {
            name: span.is_none().then(|| "unlisted".into()),
            ..language::rule(action, condition, span)
        };
        for (&(action, _), (span, names)) in &groups {
            policy.rules.push(rule(action, Expr::text_in(CALL, names.iter().copied()), *span));
        }
        let is_open = |name| abis.contains(&Abi::X86) && groups.values().all(|group| !group.1.contains(&name));
        for multiplexer in MULTIPLEXERS.iter().filter(|multiplexer| is_open(multiplexer.name)) {
            for (&(action, _), (span, names)) in &groups {
                policy.rules.extend(
                    multiplexer.extension(|name| names.contains(&name)).map(|chosen| rule(action, chosen, *span)),
                );
            }
        }
        policy
    }
}
