//! The daemon's one file of settings. Every setting has a default, so there need be no file. Each service has a table in it.

use std::ops::Range;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use limen_error::{Error, Result};
use limen_policy::{Diagnostic, Refusal, Source, Span};
use serde::de::{self, DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};
use toml::de::{DeTable, DeValue};

use crate::settings::OwnSettings;
use crate::store::Location;

const PATH: &str = "/etc/limen/limen.toml";
const BOOT_DIRECTORY: &str = "/etc/limen/boot";
const VERSION: u64 = 1;
const OWN_KEYS: [&str; 5] = ["version", "state-directory", "runtime-directory", "history", "alerts"];

#[derive(Clone, Debug)]
pub struct Config {
    pub state_directory: PathBuf,
    /// For the sockets.
    pub runtime_directory: PathBuf,
    pub origin: Origin,
    /// What the command line says in place of the file, by the name of each service.
    pub flags: Map<String, Value>,
    /// The settings were in force under an earlier release and are refused by this one. They are to be read literally,
    /// and a file that they name and that cannot be read is to allow nothing.
    pub is_lenient: bool,
    /// Why the file is refused, if it is. The directories are then as far as its lines still tell them.
    pub refusal: Option<Error>,
    source: Arc<Source>,
    /// The tables that the file may have.
    sections: &'static [&'static str],
}

/// Which settings these are.
#[derive(Clone, Debug, PartialEq, serde::Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    /// The machine's own.
    Usual,
    /// The file that `LIMEN_CONFIG` names.
    Named(PathBuf),
    /// The defaults, for a network namespace whose state lasts only as long as it does.
    Namespace,
}

#[derive(Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Common {
    #[serde(deserialize_with = "number")]
    version: u64,
    state_directory: PathBuf,
    runtime_directory: PathBuf,
}

impl Default for Common {
    fn default() -> Self {
        Self { version: VERSION, state_directory: "/var/lib/limen".into(), runtime_directory: "/run/limen".into() }
    }
}

/// A whole number, with quotes or without.
pub fn number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    let number = match toml::Value::deserialize(deserializer)? {
        toml::Value::Integer(number) => number.try_into().ok(),
        toml::Value::String(text) => text.trim().parse().ok(),
        _ => None,
    };
    number.ok_or_else(|| de::Error::custom("expected a whole number"))
}

/// A list, or one item without brackets.
pub fn list<'de, D: Deserializer<'de>, T: DeserializeOwned>(deserializer: D) -> Result<Vec<T>, D::Error> {
    let items = match toml::Value::deserialize(deserializer)? {
        toml::Value::Array(items) => items,
        one => vec![one],
    };
    items.into_iter().map(|item| T::deserialize(item).map_err(|error| de::Error::custom(error.message()))).collect()
}

impl Config {
    /// From the file that `LIMEN_CONFIG` names, or else from the usual one. `sections` are the tables that it may have.
    pub fn load(sections: &'static [&'static str]) -> Self {
        let named = std::env::var_os("LIMEN_CONFIG").map(|path| path::absolute(&path).unwrap_or_else(|_| path.into()));
        Self::defaults(named.map_or(Origin::Usual, Origin::Named), sections).read_again()
    }

    fn defaults(origin: Origin, sections: &'static [&'static str]) -> Self {
        let Common { state_directory, runtime_directory, .. } = Common::default();
        let source = Arc::new(Source::new(PATH, ""));
        Self {
            state_directory,
            runtime_directory,
            origin,
            flags: Map::new(),
            is_lenient: false,
            refusal: None,
            source,
            sections,
        }
    }

    /// Other settings, as their file is now.
    pub fn with_origin(&self, origin: Origin) -> Self {
        Self::defaults(origin, self.sections).read_again()
    }

    /// The same file as it is now, with the same flags.
    pub fn read_again(&self) -> Self {
        let mut config = Self { flags: self.flags.clone(), ..Self::defaults(self.origin.clone(), self.sections) };
        if self.origin == Origin::Namespace || (self.origin == Origin::Usual && !self.file().exists()) {
            return config;
        }
        let read = Source::read(self.file()).map_err(Error::from).and_then(|source| config.parse(source));
        if let Err(refusal) = read {
            config.refusal = Some(refusal);
            if let Ok(source) = Source::read_stored(self.file()) {
                config.salvage(source);
            }
        }
        config
    }

    /// The settings as they would be if the file held this.
    pub(crate) fn with_text(&self, bytes: &[u8]) -> Self {
        let (mut config, name) =
            (Self::defaults(self.origin.clone(), self.sections), self.file().display().to_string());
        let read = Source::decode(name.clone(), bytes).map_err(Error::from).and_then(|source| config.parse(source));
        if let Err(refusal) = read {
            config.refusal = Some(refusal);
            config.salvage(
                Source::decode(name, bytes).unwrap_or_else(|_| Source::new("", &String::from_utf8_lossy(bytes))),
            );
        }
        config
    }

    pub(crate) fn text(&self) -> &str {
        &self.source.text
    }

    fn parse(&mut self, source: Source) -> Result<()> {
        self.source = Arc::new(source);
        let root = DeTable::parse(&self.source.text).map_err(|error| self.refuse(error.span(), error.message()))?;
        let known = || OWN_KEYS.iter().chain(self.sections);
        if let Some(key) = root.get_ref().keys().find(|key| known().all(|name| key.get_ref() != name)) {
            let expected: Vec<_> = known().map(|name| format!("`{name}`")).collect();
            let message = format!("unknown field `{}`, expected one of {}", key.get_ref(), expected.join(", "));
            return Err(self.refuse(Some(key.span()), &message));
        }
        let common = Common::deserialize(root.into_deserializer())
            .map_err(|error| self.refuse(error.span(), error.message()))?;
        if common.version != VERSION {
            let (name, version) = (&self.source.name, common.version);
            return Err(Error::input(format!(
                "{name} is of version {version}, and this release reads version {VERSION}"
            )));
        }
        self.state_directory = common.state_directory;
        self.runtime_directory = common.runtime_directory;
        OwnSettings::parse(self).map(drop)
    }

    /// Finds the directories in a file that is refused. Each line is read by itself, so that a fault in one hides no other.
    fn salvage(&mut self, source: Source) {
        for line in source.text.lines().filter_map(|line| DeTable::parse(line).ok()) {
            let path = |key| line.get_ref().get(key)?.get_ref().as_str().map(PathBuf::from);
            if let Some(path) = path("state-directory") {
                self.state_directory = path;
            }
            if let Some(path) = path("runtime-directory") {
                self.runtime_directory = path;
            }
        }
        self.source = Arc::new(source);
    }

    /// Whether the directories can be trusted to be those of these settings. A named file that says nothing of them may
    /// be a misspelt name, and the machine's own state is then not the one that is meant.
    pub fn is_located(&self) -> bool {
        self.refusal.is_none()
            || self.origin == Origin::Usual
            || self.state_directory != Common::default().state_directory
    }

    pub(crate) fn lenient(&self) -> Self {
        Self { is_lenient: true, refusal: None, ..self.clone() }
    }

    /// Whether the file is there and has nothing in it, as after a write that a power cut has interrupted.
    pub fn is_blank(&self) -> bool {
        self.origin != Origin::Namespace && self.file().exists() && self.source.text.trim().is_empty()
    }

    /// A service's table. `inspect` may find a fault in it, and give its place and the message.
    pub fn section<T: DeserializeOwned + Default>(
        &self,
        name: &str,
        inspect: impl FnOnce(&DeValue<'_>) -> Option<(Range<usize>, String)>,
    ) -> Result<T> {
        if let Some(refusal) = &self.refusal {
            return Err(refusal.clone());
        }
        let refuse = |error: toml::de::Error| self.refuse(error.span(), error.message());
        let Some(table) = DeTable::parse(&self.source.text).map_err(refuse)?.into_inner().remove(name) else {
            return Ok(T::default());
        };
        let fault = inspect(table.get_ref());
        let section = T::deserialize(table.into_deserializer()).map_err(refuse)?;
        match fault {
            Some((span, message)) if !self.is_lenient => Err(self.refuse(Some(span), &message)),
            _ => Ok(section),
        }
    }

    fn refuse(&self, span: Option<Range<usize>>, message: &str) -> Error {
        let span = span.map(|span| Span { start: span.start, end: span.end });
        let error = Error::from(Refusal::new(&self.source, Diagnostic::error(span, message)));
        // The report shows the line, and a webhook's URL may hold a secret.
        let before = self.source.text.get(..span.map_or(0, |span| span.start)).unwrap_or_default();
        let table = before.lines().rfind(|line| line.trim_start().starts_with('[')).unwrap_or_default();
        let is_secret = error.report.as_ref().is_some_and(|report| {
            report.contains("webhook") || (report.contains("://") && table.to_ascii_lowercase().contains("alert"))
        });
        if is_secret { Error { report: None, ..error } } else { error }
    }

    pub fn file(&self) -> &Path {
        match &self.origin {
            Origin::Named(path) => path,
            Origin::Usual | Origin::Namespace => PATH.as_ref(),
        }
    }

    /// The paths in the file are relative to it.
    pub fn directory(&self) -> &Path {
        self.file().parent().unwrap_or(self.file())
    }

    /// Only the machine's own state has a copy for boot, and none is needed of a state that is beside it.
    pub fn store_location(&self) -> Location {
        let has_copy = self.origin == Origin::Usual && !self.state_directory.starts_with("/etc");
        let (state, runtime) = (self.state_directory.clone(), self.runtime_directory.clone());
        Location { state, runtime, boot: has_copy.then(|| BOOT_DIRECTORY.into()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, Default, PartialEq, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Section {
        #[serde(deserialize_with = "number")]
        seconds: u64,
    }

    fn read(text: &str) -> Config {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        Config::defaults(Origin::Named(file.path().into()), &["part"]).read_again()
    }

    #[test]
    fn a_file_reads_as_people_save_it_and_a_fault_is_named() {
        let section = |text| read(text).section::<Section>("part", |_| None).map_err(|error| error.to_string());
        assert_eq!(section("\u{feff}version = \"1\"\r\n[part]\r\nseconds = \"5\""), Ok(Section { seconds: 5 }));
        let faults = [
            ("version = 2", "version 2"),
            ("\nstate = 1", ":2"),
            ("version = -1", "whole number"),
            ("[part]\n\nx = 1", ":3"),
        ];
        for (text, cause) in faults {
            assert!(section(text).unwrap_err().contains(cause), "{text}");
        }
    }

    #[test]
    fn a_fault_in_one_line_does_not_hide_where_the_state_is() {
        let config = read("oops\nstate-directory = '/state'\nruntime-directory = '/run/own'");
        assert!(config.refusal.is_some() && config.is_located() && !read("oops").is_located());
        assert_eq!([config.state_directory, config.runtime_directory], ["/state", "/run/own"].map(PathBuf::from));
    }
}
