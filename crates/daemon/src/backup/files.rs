//! Which files belong in a backup. A restore sets the same ones aside.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use toml::de::{DeTable, DeValue};

use crate::{Config, control};

/// In the state directory: what restores have replaced.
pub const REPLACED: &str = "replaced";
/// In the state directory and in the settings': what a restore is about to put in place.
pub const STAGING: &str = ".restoring";
/// What is read beside the settings though they do not name it.
const IMPLIED: [&str; 1] = ["anchors"];

/// The files below a directory, by their names relative to it. It does not enter a link to a directory.
pub fn below(directory: &Path, is_skipped: &dyn Fn(&Path) -> bool) -> io::Result<BTreeSet<PathBuf>> {
    let (mut files, mut pending) = (BTreeSet::new(), vec![PathBuf::new()]);
    while let Some(above) = pending.pop() {
        let entries = match fs::read_dir(directory.join(&above)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
            other => other?,
        };
        for entry in entries {
            let entry = entry?;
            if is_skipped(&entry.path()) {
                continue;
            } else if entry.file_type()?.is_dir() {
                pending.push(above.join(entry.file_name()));
            } else if entry.path().is_file() {
                files.insert(above.join(entry.file_name()));
            }
        }
    }
    Ok(files)
}

/// The path with its links followed, as far as it exists.
pub fn real(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let resolved = path.ancestors().find_map(|above| {
        Some(above.canonicalize().ok()?.components().chain(path.strip_prefix(above).ok()?.components()).collect())
    });
    resolved.unwrap_or(path)
}

/// The directories of some settings, with their links followed.
pub struct Places {
    pub settings_file: PathBuf,
    pub settings: PathBuf,
    pub state: PathBuf,
    pub runtime: PathBuf,
    boot: Option<PathBuf>,
    /// The backup itself, which may be in any of them.
    archive: PathBuf,
}

/// The files that the settings name.
#[derive(Default)]
pub struct Named {
    /// Relative to the settings' directory.
    pub beside: BTreeSet<PathBuf>,
    pub elsewhere: BTreeSet<PathBuf>,
}

impl Places {
    pub fn new(config: &Config, archive: &Path) -> Self {
        let (location, settings) = (config.store_location(), real(config.directory()));
        Self {
            settings_file: settings.join(config.file().file_name().unwrap_or_default()),
            settings,
            state: real(&location.state),
            runtime: real(&location.runtime),
            boot: location.boot.as_deref().map(real),
            archive: real(archive),
        }
    }

    /// Whether a path is one that no part of a backup has. The directories may lie within each other.
    fn is_apart(&self, path: &Path) -> bool {
        let own = [self.state.join(REPLACED), self.state.join("lost+found"), self.state.join(STAGING)];
        let is_in_runtime = path.starts_with(&self.runtime) && !self.state.starts_with(&self.runtime);
        own.iter().chain(&self.boot).chain([&self.settings.join(STAGING)]).any(|apart| path.starts_with(apart))
            || [&self.settings_file, &self.archive].into_iter().any(|apart| path == apart)
            || control::LOCKS.iter().any(|name| path == self.runtime.join(name))
            || is_in_runtime
    }

    /// Whether a file of this name, beside the settings, would really be there.
    pub fn is_beside(&self, name: &Path) -> bool {
        let path = real(&self.settings.join(name));
        let is_state = path.starts_with(&self.state) && !self.settings.starts_with(&self.state);
        path.starts_with(&self.settings) && !is_state && !self.is_apart(&path)
    }

    /// The same for the state directory.
    pub fn is_state(&self, name: &Path) -> bool {
        let path = self.state.join(name);
        path.parent().is_some_and(|above| real(above).starts_with(&self.state)) && !self.is_apart(&path)
    }

    pub fn state_files(&self, named: &Named) -> io::Result<BTreeSet<PathBuf>> {
        let is_named = |path: &Path| path.strip_prefix(&self.settings).is_ok_and(|name| named.beside.contains(name));
        below(&self.state, &|path| self.is_apart(path) || is_named(path))
    }

    /// Any string in the settings that is the path of something counts, so a service's new setting needs no word here.
    pub fn named_by(&self, config: &Config) -> io::Result<Named> {
        let (root, _) = DeTable::parse_recoverable(config.text());
        let mut strings = Vec::from(IMPLIED);
        for table in root.get_ref().values().filter(|value| value.get_ref().is_table()) {
            collect_strings(table.get_ref(), &mut strings);
        }
        let mut named = Named::default();
        for written in strings.into_iter().map(Path::new) {
            let path = self.settings.join(written.strip_prefix(config.directory()).unwrap_or(written));
            let is_plain = |name: &&Path| name.components().all(|step| matches!(step, Component::Normal(_)));
            let name = path.strip_prefix(&self.settings).ok().filter(is_plain);
            let names = match name {
                _ if !path.exists() || self.settings.starts_with(real(&path)) => continue,
                Some(name) if self.is_beside(name) && path.is_dir() => {
                    below(&path, &|path| self.is_apart(path))?.iter().map(|file| name.join(file)).collect()
                }
                Some(name) if self.is_beside(name) && path.is_file() => vec![name.to_owned()],
                _ => vec![path],
            };
            for name in names {
                let target = real(&self.settings.join(&name));
                if name.is_relative() && self.is_beside(&name) {
                    named.beside.insert(name);
                } else if !target.starts_with(&self.state) && !self.is_apart(&target) {
                    named.elsewhere.insert(target);
                }
            }
        }
        Ok(named)
    }
}

fn collect_strings<'a>(value: &'a DeValue<'_>, strings: &mut Vec<&'a str>) {
    match value {
        DeValue::String(text) => strings.push(text.trim()),
        DeValue::Array(items) => {
            for item in items.iter() {
                collect_strings(item.get_ref(), strings);
            }
        }
        DeValue::Table(table) => {
            for item in table.values() {
                collect_strings(item.get_ref(), strings);
            }
        }
        _ => {}
    }
}
