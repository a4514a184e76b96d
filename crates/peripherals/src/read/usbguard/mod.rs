//! USBGuard's rules, with the daemon's settings if they are given and else its defaults.

pub mod daemon;
mod meaning;
mod syntax;

use std::path::{Path, PathBuf};
use std::{fs, iter};

use limen_policy::{Action, Diagnostic, Policy, Refusal, Source, SourceError, Span};

use super::{Read, add, condition, lines};
use crate::fields::REJECT;
use crate::{Kind, schema};

/// For each setting that treats devices apart from the rules: its name, the devices that it applies to, and its
/// default.
const DEVICE_POLICIES: [(&str, &str, &str); 3] = [
    ("PresentControllerPolicy", "usb.present and usb.root_hub", "keep"),
    ("PresentDevicePolicy", "usb.present and not usb.root_hub", "apply-policy"),
    ("InsertedDevicePolicy", "not usb.present", "apply-policy"),
];
const WRONG_FORMAT_HINT: &str = "this was read as USBGuard's; Limen's language starts with `policy network`, `policy syscalls` or `policy peripherals`";
const IMPLICIT_TARGET: &str = "ImplicitPolicyTarget";
const PATH_SETTINGS: [&str; 2] = ["RuleFile", "RuleFolder"];
/// The settings that decide nothing about a device. [`daemon`] reads those on auditing and on access.
#[rustfmt::skip]
const OTHER_SETTINGS: [&str; 10] = [
    "AuthorizedDefault", "RestoreControllerDeviceState", "DeviceManagerBackend", "IPCAllowedUsers", "IPCAllowedGroups",
    "IPCAccessControlFiles", "DeviceRulesWithPort", "AuditBackend", "AuditFilePath", "HidePII",
];

fn settings() -> impl Iterator<Item = &'static str> {
    DEVICE_POLICIES
        .map(|policy| policy.0)
        .into_iter()
        .chain([IMPLICIT_TARGET])
        .chain(PATH_SETTINGS)
        .chain(OTHER_SETTINGS)
}

/// Returns a line's key and value, if it has that shape.
fn setting(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once('=')?;
    key.trim().chars().all(|c| c.is_ascii_alphabetic()).then(|| (key.trim(), value.trim().trim_matches('"')))
}

fn known(key: &str) -> Option<&'static str> {
    settings().find(|known| known.eq_ignore_ascii_case(key))
}

fn target(word: &str) -> Option<Action> {
    let targets = [("allow", Action::ALLOW), ("block", Action::DROP), ("reject", REJECT)];
    targets.into_iter().find(|target| target.0.eq_ignore_ascii_case(word)).map(|target| target.1)
}

pub fn recognises(source: &Source) -> bool {
    // No other format can be without rules. A file with nothing at all may be a failed download, unless its name says more.
    if lines(&source.text).next().is_none() {
        return source.text.contains('#') || source.name_at(Span::default()).ends_with(".conf");
    }
    lines(&source.text).take(2).any(|(_, line)| {
        let first = line.split(|c: char| c.is_whitespace() || c == '#').next().unwrap_or_default();
        target(first).is_some() || setting(line).is_some_and(|(key, _)| known(key).is_some())
    })
}

/// Reads a policy from a file or a directory. The daemon's settings bring in the rules that they name, and a directory
/// its settings or its files.
pub fn gather(path: &Path) -> Result<Source, SourceError> {
    let name = path.display().to_string();
    let own = path.join("usbguard-daemon.conf");
    if own.is_file() {
        return gather(&own);
    } else if path.is_dir() {
        let is_root = path.join("rules.d").is_dir();
        let files = if is_root {
            [files(&path.join("rules.conf"))?, files(&path.join("rules.d"))?].concat()
        } else {
            files(path)?
        };
        return Source::joined(name, files.iter().map(|file| Source::read(file)));
    }
    let source = Source::read(path)?;
    let mut named = Vec::new();
    for key in PATH_SETTINGS {
        let Some((value, span)) = last_value(&source.text, key) else { continue };
        let path = path.with_file_name(value);
        if !path.exists() {
            let error = Diagnostic::error(span, format!("cannot read {}: there is no such file", path.display()));
            return Err(Refusal::new(&source.into(), error.hint("correct the path, or take the setting out")).into());
        }
        named.extend(files(&path)?);
    }
    if named.is_empty() {
        Ok(source)
    } else {
        Source::joined(name, iter::once(Ok(source)).chain(named.iter().map(|file| Source::read(file))))
    }
}

/// Returns the last value that a setting is given, unless empty, and its place.
fn last_value<'a>(text: &'a str, wanted: &str) -> Option<(&'a str, Span)> {
    let given = lines(text).filter_map(|(start, line)| {
        let (key, value) = setting(line)?;
        (known(key) == Some(wanted) && !value.is_empty()).then_some((value, Span { start, end: start + line.len() }))
    });
    given.last()
}

/// Returns the file at a path, or the files in a directory in the order of their names. A missing path has none.
fn files(path: &Path) -> Result<Vec<PathBuf>, SourceError> {
    if !path.is_dir() {
        return Ok(if path.symlink_metadata().is_ok() { vec![path.to_owned()] } else { Vec::new() });
    }
    let entries =
        fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, _>>());
    let mut files = entries.map_err(|error| SourceError::Read(path.display().to_string(), error))?;
    files.retain(|file| {
        // A link that leads nowhere stays, so that its rules are missed loudly.
        (file.is_file() || !file.exists())
            && !file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    });
    files.sort();
    Ok(files)
}

pub fn read(source: &Source, warnings: &mut Vec<Diagnostic>) -> Read<Policy> {
    let mut policy = Policy::new(schema());
    let mut given = Vec::new();
    let mut rules = Vec::new();
    for (start, line) in lines(&source.text) {
        let span = Span { start, end: start + line.len() };
        match setting(line) {
            Some((key, value)) => {
                let unknown = || Diagnostic::error(span, format!("unknown setting `{key}`")).suggest(key, settings());
                given.push((known(key).ok_or_else(unknown)?, value, span));
            }
            None => rules.push((start, line)),
        }
    }
    let value = |wanted, default| {
        given
            .iter()
            .rfind(|setting| setting.0 == wanted)
            .map_or((default, None), |setting| (setting.1, Some(setting.2)))
    };
    let unknown = |value: &str, span, others| {
        Diagnostic::error(span, format!("unknown value `{value}`")).hint(format!("use allow, block{others} or reject"))
    };
    let (implicit, span) = value(IMPLICIT_TARGET, "block");
    policy.defaults[Kind::Plug as usize] = Some(target(implicit).ok_or_else(|| unknown(implicit, span, ""))?);
    for (key, devices, default) in DEVICE_POLICIES {
        let (value, span) = value(key, default);
        let cases = match (target(value), &*value.to_ascii_lowercase()) {
            (Some(action), _) => vec![(action, "true")],
            (_, "keep") => vec![(Action::ALLOW, "usb.authorized"), (Action::DROP, "true")],
            (_, "apply-policy") => Vec::new(),
            _ => return Err(unknown(value, span, ", keep, apply-policy")),
        };
        for (action, case) in cases {
            let applies = condition(&policy, &format!("{devices} and {case}"), Span::default())?;
            add(&mut policy, Some(key.into()), action, Kind::Plug.bit(), applies, None)?;
        }
    }
    if rules.is_empty() {
        warnings.push(Diagnostic::warning(None, "there is no rule, so every device gets the implicit target"));
    }
    for (start, line) in rules {
        meaning::add_rule(&mut policy, &syntax::rule(line, start)?, warnings)?;
    }
    Ok(policy)
}
