//! The first release kept a file of JSON for each part. Each is taken into the store once, and then set aside.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use limen_error::{Error, Result, cannot};
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// Where the files go once the store has what they held.
const ARCHIVE: &str = "version-1";
const MAX_FILE_BYTES: usize = 1 << 30;

#[derive(Deserialize)]
struct Versioned<T> {
    version: u32,
    state: T,
}

/// The state in one of those files, and the file's checksum. `None` if there is no file.
pub fn read<T: DeserializeOwned>(path: &Path) -> Result<Option<(T, u32)>> {
    let bytes = match limen_linux::file::read(path, MAX_FILE_BYTES) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        other => other.map_err(cannot(format!("read {}", path.display())))?,
    };
    let damaged = |error| {
        Error::machine(format!("{} is damaged ({error})", path.display()))
            .remedy("restore it, or move it away to start afresh, and restart the daemon")
    };
    match serde_json::from_slice::<Versioned<serde_json::Value>>(&bytes).map_err(damaged)? {
        Versioned { version: 1, state } => Ok(Some((T::deserialize(state).map_err(damaged)?, crc32fast::hash(&bytes)))),
        Versioned { version, .. } => Err(Error::machine(format!("{} is of version {version}", path.display()))
            .remedy("use the release of Limen that wrote it")),
    }
}

pub fn has_files(directory: &Path) -> bool {
    let is_json = |path: PathBuf| path.extension().is_some_and(|extension| extension == "json");
    fs::read_dir(directory).into_iter().flatten().flatten().any(|entry| is_json(entry.path()))
}

/// If this fails, the file stays, and its checksum in the store keeps it from being taken in again.
pub fn archive(directory: &Path, name: &str) {
    let archive = directory.join(ARCHIVE);
    if directory.join(name).exists() && fs::create_dir_all(&archive).is_ok() {
        let _ = fs::rename(directory.join(name), archive.join(name));
    }
}
