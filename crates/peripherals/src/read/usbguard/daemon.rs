//! What USBGuard's settings say of auditing, and of who may list devices and decide on them.

use std::path::Path;
use std::sync::Arc;

use limen_policy::{Diagnostic, Refusal, Source, SourceError};
use serde::{Deserialize, Serialize};

use super::{Read, files, last_value, lines, recognises};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DaemonSettings {
    pub audit: Audit,
    pub grants: Vec<Grant>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Audit {
    pub backend: Option<AuditBackend>,
    /// Serial numbers and hashes stay out of the trail.
    pub hides_identities: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AuditBackend {
    File(String),
    /// The kernel's audit system.
    Linux,
}

/// What one user or group may do without being root.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grant {
    /// A name, or a number.
    pub name: String,
    pub is_group: bool,
    pub may_list: bool,
    pub may_decide: bool,
}

fn audit(text: &str) -> Read<Audit> {
    let choice =
        |key, values: [&str; 2]| match last_value(text, key) {
            None => Ok(false),
            Some((value, _)) if value.eq_ignore_ascii_case(values[0]) => Ok(false),
            Some((value, _)) if value.eq_ignore_ascii_case(values[1]) => Ok(true),
            Some((value, span)) => Err(Diagnostic::error(span, format!("unknown value `{value}`"))
                .hint(format!("use {}", values.join(" or ")))),
        };
    let backend = match last_value(text, "AuditFilePath") {
        _ if choice("AuditBackend", ["FileAudit", "LinuxAudit"])? => Some(AuditBackend::Linux),
        Some((path, _)) if path.starts_with('/') => Some(AuditBackend::File(path.into())),
        Some((path, span)) => return Err(Diagnostic::error(span, format!("`{path}` is not an absolute path"))),
        None => None,
    };
    Ok(Audit { backend, hides_identities: choice("HidePII", ["false", "true"])? })
}

/// Reads a file of `IPCAccessControlFiles`, which is named after its user, or after `:` and its group.
fn grant_in(path: &Path) -> Result<Grant, SourceError> {
    let source = Source::read(path)?;
    let file = path.file_name().unwrap_or_default().to_string_lossy();
    let sections = lines(&source.text).filter_map(|(_, line)| line.split_once('='));
    let on_devices = sections.filter(|(section, _)| ["devices", "all"].contains(&&*section.trim().to_lowercase()));
    let privileges: Vec<_> =
        on_devices.flat_map(|(_, list)| list.split([' ', ',', '"'])).map(|word| word.trim().to_lowercase()).collect();
    let has = |wanted| privileges.iter().any(|privilege| privilege == wanted || privilege == "all");
    Ok(Grant {
        name: file.strip_prefix(':').unwrap_or(&file).into(),
        is_group: file.starts_with(':'),
        may_list: has("list"),
        may_decide: has("modify"),
    })
}

/// Returns `None` if the policy is not USBGuard's, or says nothing of these things. It reads the files that are named.
pub fn daemon_settings(source: &Arc<Source>) -> Result<Option<DaemonSettings>, SourceError> {
    if !limen_policy::boundary_of(source).is_empty() || !recognises(source) {
        return Ok(None);
    }
    let audit = audit(&source.text).map_err(|error| Refusal::new(source, error))?;
    let mut grants = Vec::new();
    for (key, is_group) in [("IPCAllowedUsers", false), ("IPCAllowedGroups", true)] {
        let names = last_value(&source.text, key).map_or("", |(names, _)| names).split_whitespace();
        grants.extend(names.map(|name| Grant { name: name.into(), is_group, may_list: true, may_decide: true }));
    }
    if let Some((directory, span)) = last_value(&source.text, "IPCAccessControlFiles") {
        for file in files(&Path::new(source.name_at(span)).with_file_name(directory))? {
            grants.push(grant_in(&file)?);
        }
    }
    let is_root = |grant: &Grant| !grant.is_group && ["root", "0"].contains(&&*grant.name);
    grants.retain(|grant| (grant.may_list || grant.may_decide) && !is_root(grant));
    Ok(Some(DaemonSettings { audit, grants }).filter(|settings| *settings != DaemonSettings::default()))
}
