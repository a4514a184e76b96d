//! Members that an OCI profile should not have. Runtimes pass over them, and so over what they were meant to deny.

use limen_policy::document::{Node, Object, Read};
use limen_policy::{Diagnostic, closest};

use super::warnings::warn;
use crate::tables;

/// One kind of object in a profile.
#[derive(PartialEq)]
pub struct Level {
    /// Where such an object is, in words that follow "it belongs in".
    place: &'static str,
    members: &'static [&'static str],
}

#[rustfmt::skip]
pub const PROFILE: Level = Level { place: "the profile, beside `defaultAction`", members: &[
    "defaultAction", "defaultErrnoRet", "defaultErrno", "architectures", "archMap", "syscalls", "flags", "listenerPath",
    "listenerMetadata",
] };
pub const ENTRY: Level = Level {
    place: "an entry of `syscalls`",
    members: &["names", "name", "action", "args", "errnoRet", "errno", "includes", "excludes"],
};
pub const ARGUMENT: Level = Level { place: "an item of `args`", members: &["index", "value", "valueTwo", "op"] };
pub const TESTS: Level = Level { place: "`includes` or `excludes`", members: &["caps", "arches", "minKernel"] };
pub const MAP_ROW: Level = Level { place: "an item of `archMap`", members: &["architecture", "subArchitectures"] };
const SPEC: Level = Level { place: "a SeccompProfile's `spec`", members: &["baseProfileName"] };

/// Returns the level to which a member belongs. Anything may have a `name`.
fn level_of(member: Node<'_>) -> Option<&'static Level> {
    let levels = [&PROFILE, &ENTRY, &ARGUMENT, &TESTS, &MAP_ROW, &SPEC];
    levels.into_iter().find(|level| member.is_named(level.members)).filter(|_| !member.is_named(&["name"]))
}

fn is_comment(member: Node<'_>) -> bool {
    member.is_named(&["comment", "comments", "description", "note", "notes", "reason", "remark", "remarks"])
}

/// Whether a member's name marks it as a comment. JSON has no comments, so people use such members.
fn is_marked(member: Node<'_>) -> bool {
    ["_", "#", "//", "$", "x-"].iter().any(|mark| member.name.starts_with(mark))
}

/// Whether a member has a profile's members inside it.
fn holds_members(member: Node<'_>) -> bool {
    member.find(&|inner| inner.name != member.name && level_of(inner).is_some()).is_some()
}

fn is_constant(node: Node<'_>) -> bool {
    node.text().is_ok_and(|text| text.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("SCMP_")))
}

/// Whether a call, an action or the like is named anywhere in a member.
fn holds_values(member: Node<'_>) -> bool {
    let is_call = |node: Node<'_>| node.text().is_ok_and(|text| tables::call(text.as_bytes()).is_some());
    member.find(&|node| is_constant(node) || (is_call(node) && !node.is_named(&["name"]))).is_some()
}

fn unknown(member: Node<'_>) -> Diagnostic {
    Diagnostic::error(member.name_span, format!("unknown member `{}`", member.name))
}

fn misplaced(member: Node<'_>, place: &str) -> Diagnostic {
    Diagnostic::error(member.name_span, format!("`{}` has no effect here", member.name))
        .hint(format!("it belongs in {place}"))
}

/// Checks what is left of an object. Only a remark passes, or beside `defaultAction` whatever holds no rule.
pub fn finish(object: &Object<'_>, level: &Level, warnings: &mut Vec<Diagnostic>) -> Read<()> {
    for &member in object.rest().iter().filter(|member| !member.is_named(level.members)) {
        if let Some(meant) = closest(member.name, level.members.iter().copied())
            && !is_comment(member)
        {
            return Err(unknown(member).hint(format!("did you mean `{meant}`?")));
        }
        if let Some(expected) = level_of(member) {
            return Err(misplaced(member, expected.place));
        }
        let is_remark = is_comment(member) || is_marked(member);
        let is_label = *level == PROFILE && !holds_values(member);
        if holds_members(member) || !(is_remark || is_label) {
            let hint = format!("ignoring it could allow more than the file means to; use {}", level.members.join(", "));
            return Err(unknown(member).hint(hint));
        }
        if !(*level == ENTRY && member.is_named(&["comment"])) {
            warn(warnings, || unknown(member).hint("it is ignored, as runtimes ignore it"));
        }
    }
    Ok(())
}

/// Returns the first action of a profile or of an entry, at any depth.
pub fn find_action(node: Node<'_>) -> Option<Node<'_>> {
    node.find(&|inner| inner.is_named(&["action", "defaultAction"]) && is_constant(inner))
}

/// Refuses a profile's members in an object that surrounds the profile, whose own members are many and may grow.
pub fn refuse_strays(object: &Object<'_>, place: &str) -> Read<()> {
    for &member in object.rest() {
        if level_of(member).is_some() || find_action(member).is_some() {
            let message = format!("`{}` is outside the profile, so it has no effect", member.name);
            return Err(Diagnostic::error(member.name_span, message).hint(format!("the profile is in {place}")));
        }
    }
    Ok(())
}
