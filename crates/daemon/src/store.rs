//! State in files that are replaced whole, so that a crash or a power cut leaves the old or the new.

use std::fs::{self, DirBuilder, File};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Error, cannot};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    state: T,
}

/// The default, if there is no file. One that cannot be understood is an error, and is left as it is.
pub fn load<T: DeserializeOwned + Default>(path: &Path) -> Result<T, Error> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(T::default()),
        other => other.map_err(cannot(format!("read {}", path.display())))?,
    };
    let damaged = |error| {
        Error::Machine(format!("{} is damaged ({error})\nrestore it, or move it away to start afresh", path.display()))
    };
    match serde_json::from_slice::<Versioned<serde_json::Value>>(&bytes).map_err(damaged)? {
        Versioned { version: VERSION, state } => serde_json::from_value(state).map_err(damaged),
        Versioned { version, .. } => Err(Error::Machine(format!(
            "{} is of version {version}\nuse the release of Limen that wrote it",
            path.display()
        ))),
    }
}

pub fn save<T: Serialize>(path: &Path, state: &T) -> Result<(), Error> {
    save_all(path.parent().unwrap_or(Path::new(".")), [(path.file_name().unwrap_or_default(), state)])
}

/// Each under its name in one directory.
pub fn save_all(
    directory: &Path,
    files: impl IntoIterator<Item = (impl AsRef<Path>, impl Serialize)>,
) -> Result<(), Error> {
    let mut last = None;
    for (name, state) in files {
        let path = last.insert(directory.join(&name));
        let write = || {
            DirBuilder::new().recursive(true).mode(0o700).create(directory)?;
            // Always the same name, so that crashes leave no litter.
            let draft = path.with_extension("new");
            let mut file = File::options().write(true).create(true).truncate(true).mode(0o600).open(&draft)?;
            file.write_all(&serde_json::to_vec_pretty(&Versioned { version: VERSION, state })?)?;
            file.sync_all().and_then(|()| fs::rename(draft, &path))
        };
        write().map_err(cannot::<io::Error>(format!("write {}", path.display())))?;
    }
    last.map_or(Ok(()), |path| {
        File::open(directory).and_then(|held| held.sync_all()).map_err(cannot(format!("write {}", path.display())))
    })
}
