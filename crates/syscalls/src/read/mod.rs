//! The formats in which a policy can come, told apart by their content.

mod architectures;
mod comparison;
mod entry;
mod firecracker;
mod kubernetes;
mod members;
mod minijail;
mod oci;
mod overlaps;
mod systemd;
mod warnings;

use std::sync::Arc;

use limen_policy::document::{self, Node, Read};
use limen_policy::{Diagnostic, MAX_RULES, Policy, Refusal, Source};

pub use self::entry::Entry;
pub use self::oci::Variants;
pub use self::systemd::{abi_name, restrictions};
use crate::harden::harden;
use crate::profile::{Origin, Remarks};
use crate::{Profile, Target, language, misplaced};

/// The most filters in one file.
const MAX_FILTERS: usize = 1_000;

/// One filter of a file, before it is resolved.
struct ParsedFilter {
    name: Option<String>,
    /// The filter's policy, or its error. A fault in one filter does not stop another from being chosen.
    policy: Read<Policy>,
    remarks: Remarks,
}

impl ParsedFilter {
    fn reading(name: Option<String>, origin: Origin, read: impl FnOnce(&mut Remarks) -> Read<Policy>) -> Self {
        let mut remarks = Remarks { origin, ..Remarks::default() };
        Self { name, policy: read(&mut remarks), remarks }
    }

    fn profile(mut self, source: &Arc<Source>, target: &Target) -> Result<Profile, Refusal> {
        let policy = self.policy.and_then(|policy| match policy.rules.get(MAX_RULES) {
            Some(rule) => Err(Diagnostic::error(rule.span, format!("a policy holds at most {MAX_RULES} rules"))),
            None => Ok(policy),
        });
        let profile = Profile::new(source, policy.map_err(|error| Refusal::new(source, error))?, target)?;
        for mistake in misplaced::by_constants(&profile) {
            // Another tool's file must go on meaning what it does there.
            if self.remarks.origin == Origin::Limen {
                return Err(profile.refuse(mistake));
            }
            warnings::warn(&mut self.remarks.warnings, || Diagnostic { hint: None, ..mistake });
        }
        let profile = Profile { name: self.name, remarks: Arc::new(self.remarks), ..profile };
        if profile.target.harden { harden(profile).map(|(hardened, _)| hardened) } else { Ok(profile) }
    }
}

#[derive(PartialEq)]
enum Format {
    Json,
    Limen,
    Minijail,
    Unit,
    Yaml,
}

fn format(text: &str) -> Format {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let first_word = lines.clone().next().and_then(|line| line.split_whitespace().next()).unwrap_or_default();
    let is_member = |line: &str| {
        let name = line.split_once(':').map_or("", |(name, _)| name.trim_matches([' ', '"', '\'']));
        ["kind", "defaultAction"].iter().any(|known| known.eq_ignore_ascii_case(name))
    };
    // A resource may quote a unit in one of its strings.
    let is_unit = || systemd::recognises(text) && (first_word.starts_with('[') || !lines.clone().any(is_member));
    if first_word.eq_ignore_ascii_case("policy") {
        Format::Limen
    } else if lines.clone().next().is_some_and(minijail::recognises) {
        Format::Minijail
    } else if is_unit() {
        Format::Unit
    } else if document::is_json(text) {
        Format::Json
    } else if lines.any(is_member) {
        Format::Yaml
    } else {
        Format::Limen
    }
}

/// Whether a file is meant as a policy for system calls, be it sound or not.
pub fn recognises(source: &Source) -> bool {
    match format(&source.text) {
        Format::Minijail | Format::Unit | Format::Yaml => true,
        Format::Limen => limen_policy::boundary_of(source).eq_ignore_ascii_case(language::schema().boundary.name),
        Format::Json => document::json(&source.text).is_ok_and(|value| {
            let root = Node::root(&value, &[]);
            let has = |name| root.object().is_ok_and(|object| object.has(name));
            let is_oci = ["defaultAction", "syscalls", "archMap", "ociVersion", "linux", "kind"].into_iter().any(has);
            is_oci || firecracker::recognises(root)
        }),
    }
}

/// Returns a file's filters, with the text that their places refer to.
fn filters(source: &Arc<Source>, target: &Target, only_one: bool) -> Result<(Arc<Source>, Vec<ParsedFilter>), Refusal> {
    let (source, found) = if target.abis.is_empty() {
        let error = Diagnostic::error(None, "Limen has no table of this machine's calls");
        (source.clone(), Err(error.hint("choose an ABI with --arch")))
    } else if format(&source.text) == Format::Minijail {
        let files = minijail::Files::gather(source)?;
        let filter = ParsedFilter::reading(None, Origin::Minijail, |remarks| minijail::read(&files, target, remarks));
        (files.joined, Ok(vec![filter]))
    } else {
        (source.clone(), in_one_file(source, target))
    };
    let found =
        found.and_then(|found| chosen(found, target, only_one)).map_err(|error| Refusal::new(&source, error))?;
    Ok((source, found))
}

fn in_one_file(source: &Source, target: &Target) -> Read<Vec<ParsedFilter>> {
    let documents = match format(&source.text) {
        Format::Limen | Format::Minijail => {
            let parse = |_: &mut Remarks| limen_policy::parse(source, &[language::schema()]);
            return Ok(vec![ParsedFilter::reading(None, Origin::Limen, parse)]);
        }
        Format::Unit => {
            return Ok(vec![ParsedFilter::reading(None, Origin::Systemd, |remarks| {
                systemd::read(source, target, remarks)
            })]);
        }
        Format::Json => vec![document::json(&source.text)?],
        Format::Yaml => document::yaml(&source.text)?,
    };
    let roots: Vec<_> = documents.iter().map(|value| Node::root(value, &[])).filter(|root| !root.is_empty()).collect();
    match roots[..] {
        [root] if firecracker::recognises(root) => firecracker::read(root, target),
        [root] if !root.object()?.has("kind") => {
            Ok(vec![ParsedFilter::reading(None, Origin::Oci, |remarks| oci::read_file(root, target, remarks))])
        }
        _ => kubernetes::read(&roots, target),
    }
}

/// Refuses a file with too many filters before any is read.
fn within_limit(filters: usize) -> Read<()> {
    let message = format!("a file holds at most {MAX_FILTERS} filters");
    if filters > MAX_FILTERS { Err(Diagnostic::error(None, message)) } else { Ok(()) }
}

/// Returns each filter of a file, or only the one that the target names.
pub fn read_all(source: &Arc<Source>, target: &Target) -> Result<Vec<Result<Profile, Refusal>>, Refusal> {
    let (source, found) = filters(source, target, false)?;
    Ok(found.into_iter().map(|found| found.profile(&source, target)).collect())
}

/// Reads a policy in any format. Of a file with several filters, the target must name one.
pub fn read(source: &Arc<Source>, target: &Target) -> Result<Profile, Refusal> {
    let (source, mut found) = filters(source, target, true)?;
    found.remove(0).profile(&source, target)
}

/// Keeps the filters that the target asks for. The result is never empty.
fn chosen(mut found: Vec<ParsedFilter>, target: &Target, only_one: bool) -> Read<Vec<ParsedFilter>> {
    let names: Vec<String> = found.iter().filter_map(|found| found.name.clone()).collect();
    let hint = format!("choose one with --filter: {}", names.join(", "));
    if let Some(wanted) = &target.filter {
        found.retain(|found| found.name.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(wanted)));
    }
    match (found.len(), &target.filter) {
        (0, Some(wanted)) => Err(Diagnostic::error(None, format!("this file has no filter named `{wanted}`"))
            .hint(if names.is_empty() { "it holds one policy, so leave --filter out" } else { &hint })),
        (0, None) => Err(Diagnostic::error(None, "this file holds no seccomp profile")),
        (2.., Some(wanted)) => Err(Diagnostic::error(None, format!("this file has several filters named `{wanted}`"))),
        (count @ 2.., None) if only_one => {
            Err(Diagnostic::error(None, format!("this file has {count} filters")).hint(hint))
        }
        _ => Ok(found),
    }
}
