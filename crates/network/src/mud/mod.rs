//! Reads a MUD file (RFC 8520), in the dialects that generators write. `docs/mud.md` lists them. `write` makes one.

mod actions;
mod denials;
mod extension;
mod matches;
mod transport;
pub mod write;

use std::collections::{HashMap, HashSet};

use limen_policy::document::{self, Node, Object, Read};
use limen_policy::{Action, Diagnostic, MAX_RULES, Policy, Rule, Source, Span};
use matches::{Entry, Family};

use crate::Direction;
use crate::fields::{authority, schema};

/// The modules whose names may be written before a member's, or left out.
const MODULES: [&str; 5] =
    ["ietf-mud", "ietf-access-control-list", "ietf-acldns", "ietf-packet-fields", extension::MODULE];

/// Members of the `mud` container that say nothing about traffic.
const METADATA: [&str; 11] = [
    "last-update",
    "mud-signature",
    "cache-validity",
    "is-supported",
    "systeminfo",
    "mfg-name",
    "model-name",
    "firmware-rev",
    "software-rev",
    "documentation",
    "extensions",
];

/// The warnings about a file. Each is reported once, at the first place where it applies.
#[derive(Default)]
struct Warnings {
    list: Vec<Diagnostic>,
    reported: HashSet<String>,
}

impl Warnings {
    fn add(&mut self, span: Span, message: impl Into<String>, hint: &str) {
        let message = message.into();
        if self.reported.insert(message.clone()) {
            self.list.push(Diagnostic::warning(span, message).hint(hint));
        }
    }

    /// Warns of the members that are left in an object. `known` are the members that the object could have had.
    fn ignore_rest(&mut self, object: &Object<'_>, known: &[&str]) -> Read<()> {
        denials::refuse_strays(object, known)?;
        for member in object.rest() {
            self.add(member.name_span, format!("`{}` is not understood", member.name), "it is ignored");
        }
        Ok(())
    }
}

struct List<'a> {
    name: Node<'a>,
    entries: Vec<(Node<'a>, Family)>,
    used: bool,
}

pub fn read(source: &Source) -> Read<(Policy, Vec<Diagnostic>)> {
    let document = document::json(&source.text)?;
    let mut root = Node::root(&document, &MODULES).object()?;
    let mut warnings = Warnings::default();
    let mut mud = root.take_object("mud")?.ok_or_else(|| not_mud(&root))?;
    let mut lists = lists(&mut root, &mut warnings)?;
    let mut policy = Policy { defaults: vec![Some(Action::DROP)], ..Policy::new(schema()) };
    if let Some(url) = metadata(&mut mud, &mut warnings)? {
        policy.settings.insert("url", url);
    }

    let added = extension::rules(&mut mud)?;
    policy.settings.extend(extension::settings(&mut mud)?);

    let directions = [("from-device-policy", Direction::FromDevice), ("to-device-policy", Direction::ToDevice)];
    for (member, direction) in directions {
        let before = policy.rules.len();
        for reference in references(mud.take_object(member)?)? {
            let name = reference.text()?;
            let Some(list) = lists.get_mut(&*name) else {
                let error = reference.error(format!("there is no access list named `{name}`"));
                return Err(error.suggest(&name, lists.keys().map(String::as_str)));
            };
            list.used = true;
            for &(entry, family) in &list.entries {
                if policy.rules.len() == MAX_RULES {
                    return Err(entry.error(format!("a policy holds at most {MAX_RULES} entries")));
                }
                policy.rules.push(rule(entry, direction, family, &mut warnings)?);
            }
        }
        if policy.rules.len() == before && added.is_empty() {
            warnings.add(
                mud.node.name_span,
                format!("`{member}` has no entries"),
                "only the built-in rules allow traffic that way",
            );
        }
    }
    if let Some(extra) = added.get(MAX_RULES - policy.rules.len()) {
        return Err(Diagnostic::error(extra.span, format!("a policy holds at most {MAX_RULES} entries")));
    }
    policy.rules.extend(added);
    warnings.ignore_rest(&mud, &directions.map(|pair| pair.0))?;
    warnings.ignore_rest(&root, &["acls"])?;
    let mut unused: Vec<_> = lists.iter().filter(|(_, list)| !list.used).collect();
    unused.sort_by_key(|(_, list)| list.name.span().start);
    for (name, list) in unused {
        for &(entry, _) in &list.entries {
            denials::refuse_unused(entry, list.name)?;
        }
        warnings.add(list.name.span(), format!("no policy refers to the list `{name}`"), "it has no effect");
    }
    denials::refuse_impossible(&policy)?;
    warnings.list.sort_by_key(|warning| warning.span.map(|span| span.start));
    Ok((policy, warnings.list))
}

/// What a manager needs of a file besides its rules.
pub struct MudMetadata {
    pub signature: Option<String>,
    /// The least time before the file is fetched again.
    pub validity_hours: u64,
}

pub fn mud_metadata(source: &Source) -> Read<MudMetadata> {
    let document = document::json(&source.text)?;
    let mut root = Node::root(&document, &MODULES).object()?;
    let mut mud = root.take_object("mud")?.ok_or_else(|| not_mud(&root))?;
    let signature = mud.take("mud-signature")?.and_then(|url| url.text().ok()).filter(|url| !url.is_empty());
    let hours = mud.take("cache-validity")?.and_then(|hours| hours.number(168).ok()).filter(|&hours| hours > 0);
    Ok(MudMetadata { signature: signature.map(String::from), validity_hours: hours.unwrap_or(48) as u64 })
}

fn not_mud(root: &Object<'_>) -> Diagnostic {
    match root.rest().iter().find(|member| member.name.starts_with("ietf-")) {
        Some(member) if member.name.starts_with("ietf-mud:") || member.name.starts_with("ietf-acl:") => {
            from_draft(member)
        }
        _ => Diagnostic::error(root.node.name_span, "this JSON is not a MUD file").hint("it has no `ietf-mud:mud`"),
    }
}

fn from_draft(member: &Node<'_>) -> Diagnostic {
    Diagnostic::error(member.name_span, format!("`{}` is from a draft that RFC 8520 replaced", member.name))
        .hint("its meaning differs from the standard's: generate the file again")
}

fn refuse_drafts(object: &mut Object<'_>) -> Read<()> {
    for name in ["acl-name", "acl-type", "access-list-entries", "rule-name"] {
        if let Some(member) = object.take(name)? {
            return Err(from_draft(&member));
        }
    }
    Ok(())
}

/// Drops the members of a list that are only remarks. No others are known to say nothing about traffic.
fn skip_remarks(object: &mut Object<'_>) -> Read<()> {
    for name in ["description", "comment", "_comment", "remark"] {
        object.take(name)?;
    }
    Ok(())
}

/// Checks what describes the file, and returns its URL.
fn metadata(mud: &mut Object<'_>, warnings: &mut Warnings) -> Read<Option<String>> {
    let place = mud.node.name_span;
    match mud.take("mud-version")? {
        Some(version) if version.number(255)? != 1 => {
            return Err(version.error("only version 1 of MUD is known"));
        }
        Some(_) => {}
        None => warnings.add(place, "`mud-version` is missing", "version 1 is assumed"),
    }
    for name in METADATA {
        match (name, mud.take(name)?) {
            ("cache-validity", Some(hours)) if !matches!(hours.number(168), Ok(1..)) => {
                warnings.add(hours.span(), "`cache-validity` is not from 1 to 168 hours", "it is ignored");
            }
            ("is-supported", Some(flag)) if flag.keyword().is_ok_and(|word| word == "false") => {
                warnings.add(
                    flag.span(),
                    "the manufacturer no longer supports this device",
                    "expect no updates to it or to this file",
                );
            }
            _ => {}
        }
    }
    let url = mud.take("mud-url")?.map(Node::text).transpose()?.filter(|url| authority(url).is_ok());
    if url.is_none() {
        warnings.add(place, "there is no usable `mud-url`", "the device belongs to no manufacturer or model");
    }
    Ok(url.map(String::from))
}

fn lists<'a>(root: &mut Object<'a>, warnings: &mut Warnings) -> Read<HashMap<String, List<'a>>> {
    let container = match (root.take("acls")?, root.take("access-lists")?) {
        (Some(_), Some(old)) => {
            return Err(Diagnostic::error(old.name_span, "`acls` and `access-lists` are both given"));
        }
        (None, Some(old)) => {
            warnings.add(old.name_span, "`access-lists` is the drafts' name for `acls`", "it is read as that");
            old
        }
        (Some(container), None) => container,
        (None, None) => return Ok(HashMap::new()),
    };
    let mut container = container.object()?;
    let mut lists = HashMap::new();
    for node in container.take("acl")?.map_or(Ok(Vec::new()), Node::list)? {
        let mut list = node.object()?;
        refuse_drafts(&mut list)?;
        let name = list.require("name")?;
        let family = list.take("type")?.map_or(Ok(Family::ANY), |kind| Family::read(kind, warnings))?;
        let mut entries = Vec::new();
        if let Some(mut aces) = list.take_object("aces")? {
            entries = aces.take("ace")?.map_or(Ok(entries), Node::list)?;
            aces.finish("member", &["ace"])?;
        }
        skip_remarks(&mut list)?;
        list.finish("member", &["aces", "type"])?;
        let key = name.text()?.into_owned();
        if lists.contains_key(&key) {
            warnings.add(name.span(), format!("two lists are named `{key}`"), "they are read as one, in this order");
        }
        let list = lists.entry(key).or_insert(List { name, entries: Vec::new(), used: false });
        list.entries.extend(entries.into_iter().map(|entry| (entry, family)));
    }
    warnings.ignore_rest(&container, &["acl"])?;
    Ok(lists)
}

/// Returns the names of the lists in a policy, in order.
fn references(policy: Option<Object<'_>>) -> Read<Vec<Node<'_>>> {
    let Some(mut policy) = policy else { return Ok(Vec::new()) };
    let mut names = Vec::new();
    if let Some(mut container) = policy.take_object("access-lists")? {
        for node in container.take("access-list")?.map_or(Ok(Vec::new()), Node::list)? {
            let mut reference = node.object()?;
            refuse_drafts(&mut reference)?;
            names.push(reference.require("name")?);
            reference.take("type")?;
            reference.finish("member", &[])?;
        }
        container.finish("member", &["access-list"])?;
    }
    policy.finish("member", &["access-lists"]).map(|()| names)
}

fn rule(node: Node<'_>, direction: Direction, family: Family, warnings: &mut Warnings) -> Read<Rule> {
    let mut ace = node.object()?;
    refuse_drafts(&mut ace)?;
    let name = ace.take("name")?;
    let outcome = actions::read(ace.require("actions")?.object()?, warnings)?;
    let mut entry = Entry { direction, family, denies: !outcome.action.permits, parts: Vec::new(), warnings };
    if let Some(matches) = ace.take_object("matches")? {
        entry.read(matches)?;
    }
    let condition = entry.condition();
    ace.take("statistics")?;
    skip_remarks(&mut ace)?;
    ace.finish("member", &["matches", "name"])?;
    let span = Some(name.unwrap_or(node).span());
    Ok(Rule { name: name.map(Node::text).transpose()?.map(String::from), outcome, kinds: 1, condition, span })
}
