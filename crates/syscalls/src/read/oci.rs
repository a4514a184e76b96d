//! OCI profiles, with the meaning that Docker or Podman, runc and libseccomp give them together.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use limen_policy::document::{Node, Object, Read};
use limen_policy::{Comparison, Diagnostic, Expr, MAX_RULES, Policy, Ranges, Relation, Rule, Term};

use super::comparison::{Argument, by_pointer_width};
use super::entry::{self, Entry};
use super::warnings::warn;
use super::{architectures, members, overlaps};
use crate::abi::X32_FIRST;
use crate::actions::{self, ENOSYS, ERRNO};
use crate::language::{self, CALL, FLAGS, LISTENER, LISTENER_METADATA, NUMBER, OTHER_ABIS, Width};
use crate::multiplex::{MULTIPLEXERS, Multiplexer};
use crate::profile::Remarks;
use crate::{Abi, Target, tables};

/// What a profile says for any target.
#[derive(Clone, Debug, Default)]
pub struct Variants {
    pub entries: Vec<Entry>,
    /// The rows of `archMap`: a machine, and its further ABIs.
    pub machines: Vec<(&'static str, Vec<&'static str>)>,
}

/// Parses a profile, or a runtime's `config.json` that holds one.
pub fn read_file(root: Node<'_>, target: &Target, remarks: &mut Remarks) -> Read<Policy> {
    let mut object = root.object()?;
    if object.has("ociVersion") || object.has("linux") {
        object = in_configuration(object)?.object()?;
    }
    read(object, Vec::new(), target, remarks)
}

fn in_configuration(mut configuration: Object<'_>) -> Read<Node<'_>> {
    const PLACE: &str = "`linux.seccomp`";
    let mut seccomp = None;
    if let Some(linux) = configuration.filled("linux")? {
        let mut linux = linux.object()?;
        seccomp = linux.filled("seccomp")?;
        members::refuse_strays(&linux, PLACE)?;
    }
    members::refuse_strays(&configuration, PLACE)?;
    seccomp.ok_or_else(|| Diagnostic::error(None, format!("this configuration has no {PLACE}, so it confines nothing")))
}

/// Reads a profile. `inherited` entries come before the profile's own.
pub fn read(
    mut profile: Object<'_>,
    inherited: Vec<Node<'_>>,
    target: &Target,
    Remarks { warnings, variants, .. }: &mut Remarks,
) -> Read<Policy> {
    let (default, _) = entry::action(&mut profile, ["defaultAction", "defaultErrno", "defaultErrnoRet"], warnings)?;
    let abis = target.with(abis(&mut profile, target, variants, warnings)?);
    let mut policy = language::policy(default, &abis);
    policy.settings.insert(OTHER_ABIS, actions::KILL_THREAD.name.into());
    settings(&mut profile, &mut policy)?;
    let own = profile.items("syscalls")?;
    if let Some(extra) = own.get(MAX_RULES) {
        return Err(extra.error(format!("a profile holds at most {MAX_RULES} entries")));
    }
    members::finish(&profile, &members::PROFILE, warnings)?;
    for node in inherited.into_iter().chain(own) {
        variants.entries.push(Entry::read(node, target, warnings)?);
    }
    let mut entries: Vec<_> = variants.entries.iter().filter(|entry| entry.applies(target)).cloned().collect();

    if !default.permits && default.name != actions::TRACE.name && default != actions::with(ERRNO, ENOSYS) {
        policy.rules.extend(newer_calls(&entries, &abis));
    }
    overlaps::refuse_overruled(&entries, default, &abis, warnings)?;
    entries.retain(|entry| entry.action != default);
    policy.rules.extend(rules(&entries, &abis, warnings));
    Ok(policy)
}

/// Turns entries into ordered rules. Whatever their order, an entry without conditions beats one with.
fn rules(entries: &[Entry], abis: &[Abi], warnings: &mut Vec<Diagnostic>) -> Vec<Rule> {
    let (plain, conditional): (Vec<_>, Vec<_>) = entries.iter().partition(|entry| entry.arguments.is_empty());
    let ordered: Vec<_> =
        plain.iter().chain(&conditional).map(|&entry| (entry, alternatives(entry, warnings))).collect();
    let [first, last]: [Vec<_>; 2] = [&ordered[..plain.len()], &ordered[plain.len()..]]
        .map(|entries| entries.iter().filter_map(|(entry, groups)| direct(entry, groups, abis)).collect());
    overlaps::report(&last, &plain, abis, warnings);

    let is_open = |name| abis.contains(&Abi::X86) && plain.iter().all(|entry| !entry.names.contains(name));
    let open: Vec<_> = MULTIPLEXERS.iter().filter(|multiplexer| is_open(multiplexer.name)).collect();
    // Several entries on one call extend to the same rule.
    let mut through = IndexMap::new();
    for (entry, groups) in &ordered {
        for rule in open.iter().filter_map(|multiplexer| multiplexed(entry, groups, multiplexer)) {
            through.entry((rule.outcome.action, rule.condition.clone())).or_insert(rule);
        }
    }
    first.into_iter().chain(through.into_values()).chain(last).collect()
}

/// Returns the rule that an entry gives a multiplexer. libseccomp puts the choice of call in place of the first
/// argument, and keeps the other conditions.
fn multiplexed(entry: &Entry, groups: &[&[Argument]], multiplexer: &Multiplexer) -> Option<Rule> {
    let chosen = multiplexer.extension(|name| entry.names.contains(name))?;
    let others = |group: &&[Argument]| {
        Expr::all(group.iter().filter(|argument| argument.index > 0).map(|argument| argument.condition(Width::Low)))
    };
    let is_free = groups.iter().any(|group| group.iter().all(|argument| argument.index == 0));
    let rest = if is_free { Expr::Const(true) } else { Expr::any(groups.iter().map(others)) };
    Some(language::rule(entry.action, Expr::all([chosen, rest]), Some(entry.span)))
}

/// Returns the ABIs beside the machine's own. Those of other processors cannot occur, and are left out.
fn abis(
    profile: &mut Object<'_>,
    target: &Target,
    variants: &mut Variants,
    warnings: &mut Vec<Diagnostic>,
) -> Read<Vec<Abi>> {
    let name = |node: Node<'_>| {
        if node.text()?.eq_ignore_ascii_case("SCMP_ARCH_NATIVE") { Ok("native") } else { architectures::name(node) }
    };
    let names = |nodes: Vec<Node<'_>>| nodes.into_iter().map(name).collect::<Read<Vec<_>>>();
    let listed = profile.items("architectures")?;
    let map = profile.items("archMap")?;
    if let Some(first) = listed.first()
        && !map.is_empty()
    {
        return Err(first.error("a profile has `architectures` or `archMap`, not both"));
    }
    for node in map {
        let mut row = node.object()?;
        let machine = name(row.require("architecture")?)?;
        let others = row.items("subArchitectures")?;
        members::finish(&row, &members::MAP_ROW, warnings)?;
        variants.machines.push((machine, names(others)?));
    }
    let mapped = variants.machines.iter().find(|row| row.0 == target.abis[0].name());
    let listed = mapped.map_or_else(|| names(listed), |row| Ok(row.1.clone()))?;
    Ok(listed.into_iter().filter_map(|name| name.parse().ok()).collect())
}

fn settings(profile: &mut Object<'_>, policy: &mut Policy) -> Read<()> {
    let mut flags = BTreeSet::new();
    for node in profile.items("flags")? {
        let name = node.text()?.to_ascii_lowercase().replace('_', "-");
        let flag = name.strip_prefix("seccomp-filter-flag-").and_then(|name| language::flag(name).ok());
        flags.extend(flag.ok_or_else(|| {
            node.error(format!("unknown flag `{}`", node.text().unwrap_or_default()))
                .hint("use SECCOMP_FILTER_FLAG_ and one of TSYNC, LOG, SPEC_ALLOW and WAIT_KILLABLE_RECV")
        })?);
    }
    policy.settings.insert(FLAGS, Vec::from_iter(flags).join(", "));
    for (member, setting) in [("listenerPath", LISTENER), ("listenerMetadata", LISTENER_METADATA)] {
        policy
            .settings
            .insert(setting, profile.filled(member)?.map(Node::text).transpose()?.unwrap_or_default().into());
    }
    policy.settings.retain(|_, value| !value.is_empty());
    Ok(())
}

/// Returns runc's rule: a call newer than any that the profile names does not exist, so that libraries fall back.
fn newer_calls(entries: &[Entry], abis: &[Abi]) -> Option<Rule> {
    let named: BTreeSet<_> = entries.iter().flat_map(|entry| &entry.names).collect();
    let calls: Vec<_> = named.into_iter().filter_map(|name| tables::call(name.as_bytes())).collect();
    let highest =
        |abi: Abi| calls.iter().filter_map(|call| Some(call.on(abi)?.number)).max().filter(|&highest| highest > 0);
    let newer = abis.iter().filter_map(|&abi| {
        let above = u128::from(highest(abi)?);
        // runc takes a skipped call for one of x32.
        let skips = abi == Abi::X86_64 && !(abis.contains(&Abi::X32) && highest(Abi::X32).is_some());
        let test = if skips {
            Expr::number_in(NUMBER, Ranges::between(above + 1, u128::from(X32_FIRST) - 1))
        } else {
            Expr::test(Term::Field(NUMBER), Relation::Compare(Comparison::Greater, Term::Const(above)))
        };
        Some(Expr::all([language::on([abi]), test]))
    });
    let condition = Expr::any(newer);
    if condition == Expr::Const(false) {
        return None;
    }
    Some(language::built_in("newer-calls", actions::with(ERRNO, ENOSYS), condition))
}

/// Returns groups of conditions, of which one group must hold. An entry's conditions must all hold, unless two are on
/// one argument: then any one will do.
fn alternatives<'a>(entry: &'a Entry, warnings: &mut Vec<Diagnostic>) -> Vec<&'a [Argument]> {
    let indexes: BTreeSet<_> = entry.arguments.iter().map(|argument| argument.index).collect();
    if indexes.len() == entry.arguments.len() {
        return vec![&entry.arguments];
    }
    warn(warnings, || {
        Diagnostic::warning(
            entry.span,
            "this entry compares one argument twice, so any one of its conditions is enough",
        )
        .hint("runtimes read it as OR, not as AND")
    });
    entry.arguments.chunks(1).collect()
}

/// Returns the rule for an entry's own calls.
fn direct(entry: &Entry, groups: &[&[Argument]], abis: &[Abi]) -> Option<Rule> {
    let names: Vec<_> = entry.names.iter().copied().filter(|name| tables::exists(name, abis)).collect();
    let holds =
        |width| Expr::any(groups.iter().map(|group| Expr::all(group.iter().map(|argument| argument.condition(width)))));
    let arguments = if entry.arguments.is_empty() { Expr::Const(true) } else { by_pointer_width(abis, holds) };
    if names.is_empty() {
        return None;
    }
    let condition = Expr::all([Expr::text_in(CALL, names), arguments]);
    Some(language::rule(entry.action, condition, Some(entry.span)))
}
