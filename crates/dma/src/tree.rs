//! `/sys` and `/proc`: this machine's, or a saved copy.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use limen_linux::file::read_bounded;

use crate::Error;

/// The most that is read of a file. `/proc/interrupts` is the longest, on a machine with hundreds of processors.
const MAX_FILE_BYTES: usize = 16 << 20;

pub struct Tree {
    root: PathBuf,
    sys: PathBuf,
}

impl Tree {
    pub fn live() -> Self {
        Self { root: "/".into(), sys: "/sys".into() }
    }

    /// Opens a saved copy. The directory has `sys` and perhaps `proc` in it, or is itself a copy of `/sys`.
    pub fn saved(root: &Path) -> Result<Self, Error> {
        let name = root.display();
        fs::read_dir(root).map_err(|error| Error::Input(format!("cannot read {name}: {error}")))?;
        let is_sysfs = |path: &PathBuf| ["bus", "class", "devices", "kernel"].iter().any(|it| path.join(it).is_dir());
        let sys = [root.join("sys"), root.into()].into_iter().find(is_sysfs);
        let sys = sys.ok_or_else(|| Error::Input(format!("{name} is no copy of /sys, and has none in it")))?;
        Ok(Self { root: root.into(), sys })
    }

    /// Returns where this tree keeps a file, given the path that the file has on a running machine.
    pub fn path(&self, path: &str) -> PathBuf {
        path.strip_prefix("/sys/").map_or_else(|| self.root.join(&path[1..]), |rest| self.sys.join(rest))
    }

    pub fn has(&self, path: &str) -> bool {
        self.path(path).exists()
    }

    pub fn bytes(&self, path: &str) -> io::Result<Vec<u8>> {
        let path = self.path(path);
        // Opening a pipe would wait for ever.
        if !path.metadata()?.is_file() {
            return Err(io::ErrorKind::InvalidInput.into());
        }
        // A longer file is cut at the bound, so that the audit can still use its start.
        read_bounded(File::open(path)?.take(MAX_FILE_BYTES as u64), MAX_FILE_BYTES)
    }

    /// Reads a file's text, trimmed. A file that was saved empty says no more than one that was not saved.
    pub fn text(&self, path: &str) -> Option<String> {
        let bytes = self.bytes(path).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}' || c == '\0');
        (!text.is_empty()).then(|| text.to_owned())
    }

    /// Returns the names in a directory, in order.
    pub fn list(&self, path: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(path)).into_iter().flatten().flatten();
        let mut names: Vec<_> = entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
        names.sort();
        names
    }

    /// Returns the last part of where a link leads.
    pub fn link(&self, path: &str) -> Option<String> {
        Some(fs::read_link(self.path(path)).ok()?.file_name()?.to_string_lossy().into_owned())
    }
}
