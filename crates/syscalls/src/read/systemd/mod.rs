//! `SystemCallFilter=` and its companions, from a unit, a drop-in or a few lines of one.

mod file;
pub mod restrictions;
mod settings;
mod values;

use std::collections::BTreeMap;

use file::{Assignment, Text};
use indexmap::IndexMap;
use limen_policy::document::Read;
use limen_policy::{Action, Diagnostic, Expr, Policy, Rule, Source, Span};
use restrictions::Restrictions;
use settings::{SECTIONS, Setting};
pub use values::abi_name;

use super::warnings::warn;
use crate::actions::{self, ALLOW, ENOSYS, ERRNO, KILL, LOG};
use crate::language::{self, CALL, OTHER_ABIS};
use crate::multiplex::MULTIPLEXERS;
use crate::profile::{Gap, Remarks};
use crate::{Abi, Target, tables};

/// Whether a text looks like a unit. The test is generous, so that a unit with a mistake is refused for that mistake.
pub fn recognises(text: &str) -> bool {
    text.lines().map(str::trim).any(|line| {
        let key = line.split_once('=').map_or("", |(key, _)| key).to_ascii_lowercase();
        let section = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')).unwrap_or_default().trim();
        ["systemcall", "syscall"].iter().any(|start| key.starts_with(start))
            || settings::is_key(key.trim())
            || SECTIONS.iter().chain(&["Unit"]).any(|known| known.eq_ignore_ascii_case(section))
    })
}

/// The calls that a list names. The first line decides whether they are the ones that it picks.
#[derive(Default)]
struct List {
    picks_named: Option<bool>,
    /// Each named call, with the action that it was given, if any, and its place.
    calls: BTreeMap<&'static str, (Option<Action>, Span)>,
}

/// Returns whether a value starts with `~`, and its words after that. `None` if it is empty.
fn inversion_and_words<'a>(assignment: &Assignment<'a>) -> Option<(bool, impl Iterator<Item = Text<'a>>)> {
    let mut words = assignment.words();
    let first = words.next()?;
    let rest = first.text.strip_prefix('~');
    let first = first.part(rest.unwrap_or(first.text));
    Some((rest.is_some(), [first].into_iter().filter(|word| !word.text.is_empty()).chain(words)))
}

impl List {
    fn assign_filter(&mut self, assignment: &Assignment<'_>, warnings: &mut Vec<Diagnostic>) -> Read<()> {
        let Some((denies, words)) = inversion_and_words(assignment) else {
            *self = Self::default();
            return Ok(());
        };
        let place = assignment.key.span();
        if self.picks_named.is_none() && !denies {
            self.update(tables::members("@default").unwrap_or_default(), false, None, place);
        }
        self.picks_named.get_or_insert(!denies);
        let before = self.calls.len();
        for word in words {
            let (name, action) = values::name_and_action(word, denies)?;
            self.update(values::calls(name, denies, warnings)?, denies, action, place);
        }
        if !denies && self.picks_named == Some(false) && self.calls.len() == before {
            warn(warnings, || {
                Diagnostic::warning(place, "this line changes nothing, since the list denies none of its calls")
                    .hint("to allow only these calls, put it before the first line with `~`")
            });
        }
        Ok(())
    }

    fn assign_log(&mut self, assignment: &Assignment<'_>, warnings: &mut Vec<Diagnostic>) -> Read<()> {
        let Some((inverts, words)) = inversion_and_words(assignment) else {
            *self = Self::default();
            return Ok(());
        };
        self.picks_named.get_or_insert(!inverts);
        for word in words {
            self.update(values::calls(word, false, warnings)?, inverts, None, assignment.key.span());
        }
        Ok(())
    }

    /// Adds calls to the list, or removes them. The last word on a call wins, with its action or its lack of one.
    fn update(&mut self, names: Vec<&'static str>, inverts: bool, action: Option<Action>, place: Span) {
        let adds = inverts != *self.picks_named.get_or_insert(!inverts) || action.is_some();
        for name in names {
            if adds {
                self.calls.insert(name, (action, place));
            } else {
                self.calls.remove(name);
            }
        }
    }

    fn picks(&self, name: &str) -> Option<bool> {
        Some(self.picks_named? == self.calls.contains_key(name))
    }
}

#[derive(Default)]
struct Unit {
    filter: List,
    log: List,
    denial: Option<Action>,
    abis: Option<Vec<Abi>>,
    restrictions: Restrictions,
}

pub fn read(source: &Source, target: &Target, Remarks { warnings, gaps, .. }: &mut Remarks) -> Read<Policy> {
    let file = file::parse(&source.text)?;
    let mut unit = Unit::default();
    for (setting, assignment) in settings::find(&file, &source.name, warnings)? {
        match setting {
            Setting::Filter => unit.filter.assign_filter(assignment, warnings)?,
            Setting::Log => unit.log.assign_log(assignment, warnings)?,
            Setting::ErrorNumber => unit.denial = Some(values::error_number(assignment)?),
            Setting::Architectures if assignment.words().next().is_none() => unit.abis = None,
            Setting::Architectures => {
                for word in assignment.words() {
                    unit.abis.get_or_insert_default().extend(values::architecture(word, target.abis[0])?);
                }
            }
            Setting::Families => unit.restrictions.assign_families(assignment, warnings)?,
            Setting::Namespaces => unit.restrictions.assign_namespaces(assignment)?,
            Setting::Switch => unit.restrictions.assign_switch(assignment)?,
            Setting::Personality => unit.restrictions.assign_personality(assignment),
        }
    }
    let policy = unit.policy(target, gaps);
    if unit.filter.picks_named.or(unit.log.picks_named).is_none() && unit.abis.is_none() && policy.rules.is_empty() {
        let message = "this unit has no `SystemCallFilter=` nor any other seccomp setting, so it confines nothing";
        return Err(Diagnostic::error(None, message));
    }
    Ok(policy)
}

/// A line, and the calls that it decides.
type LineCalls = (Option<Span>, Vec<&'static str>);

impl Unit {
    /// Returns what happens to a call, with the line that says so. A `name` of `None` stands for a number that has no
    /// name.
    fn action(&self, name: Option<&'static str>, is_known: bool) -> (Action, Option<Span>) {
        let named = name.and_then(|name| self.filter.calls.get(name));
        let denial = self.denial.unwrap_or(KILL);
        let action = match (named, self.filter.picks_named) {
            (Some((Some(action), _)), _) => *action,
            (Some(_), Some(false)) => denial,
            (None, Some(true)) if is_known => denial,
            // ENOSYS makes libraries fall back from calls that are newer than the list.
            (None, Some(true)) => actions::with(ERRNO, ENOSYS),
            _ if self.log.picks(name.unwrap_or_default()) == Some(true) => LOG,
            _ => ALLOW,
        };
        (action, named.map(|named| named.1))
    }

    fn policy(&self, target: &Target, gaps: &mut Vec<Gap>) -> Policy {
        let native = target.abis[0];
        let is_listed = |abi: &Abi| self.abis.as_ref().is_none_or(|listed| listed.contains(abi));
        let abis = target.with(native.companions().iter().copied().filter(is_listed));
        let default = self.action(None, false).0;
        let mut policy = language::policy(default, &abis);
        policy.settings.insert(OTHER_ABIS, actions::KILL_THREAD.name.into());

        // The list's filter is installed last, so where both deny a call, its way of denying counts.
        let is_permitted = |name| self.action(Some(name), tables::exists(name, &[native])).0.permits;
        policy.rules = self.restrictions.rules(&abis, &is_permitted, gaps);

        let mut groups: IndexMap<(Action, Option<usize>), LineCalls> = IndexMap::new();
        let is_multiplexed = |name| {
            abis.contains(&Abi::X86)
                && MULTIPLEXERS.iter().any(|multiplexer| multiplexer.calls.iter().any(|call| call.0 == name))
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
                if let Some(chosen) = multiplexer.extension(|name| names.contains(&name)) {
                    policy.rules.push(rule(action, chosen, *span));
                }
            }
        }
        policy
    }
}
