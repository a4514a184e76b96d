//! One file that holds the settings, the files beside them and all of the state. [`write`] makes it without disturbing
//! the daemon, and [`restore`] puts it back.

mod archive;
mod files;
pub(crate) mod pause;
mod restore;

use std::io::{self, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use archive::{Access, MAX_FILE_BYTES, Part, Writer};
use files::Places;
use limen_error::{Error, Result, cannot};
pub use restore::{Restored, restore};
use serde::Serialize;

use crate::{Config, history, store};

/// Stands for a machine that has no file of settings.
const DEFAULT_SETTINGS: &[u8] = b"version = 1\n";

#[derive(Serialize)]
pub struct Summary {
    pub files: u64,
    pub bytes: u64,
    /// What the settings name outside their own directory.
    pub not_included: Vec<PathBuf>,
}

/// The files that a backup to `archive` would hold beside the state, so that it can be kept from replacing one.
pub fn inputs(config: &Config) -> Vec<PathBuf> {
    let places = Places::new(config, "-".as_ref());
    let beside = places.named_by(config).unwrap_or_default().beside.into_iter().map(|name| places.settings.join(name));
    beside.chain([config.file().into(), places.state.join(store::FILE)]).collect()
}

/// `archive` is where the output goes, which is itself left out.
pub fn write(config: &Config, archive: &Path, output: &mut dyn Write) -> Result<Summary> {
    let places = Places::new(config, archive);
    let named = places.named_by(config).map_err(cannot("list the files that the settings name"))?;
    let failed = |error| cannot(format!("write {}", archive.display()))(error);
    let mut writer = Writer::new(output).map_err(failed)?;
    let mut add = |part, name: &Path, access, content: &[u8]| writer.add(part, name, access, content).map_err(failed);

    let (access, text) =
        read(config.file())?.unwrap_or((Access { mode: 0o644, ..Access::PRIVATE }, DEFAULT_SETTINGS.into()));
    add(Part::Settings, "limen.toml".as_ref(), access, &text)?;
    for name in &named.beside {
        if let Some((access, content)) = read(&places.settings.join(name))? {
            add(Part::Beside, name, access, &content)?;
        }
    }

    let unlisted = |error| cannot(format!("read {}", places.state.display()))(error);
    let names = places.state_files(&named).map_err(unlisted)?;
    let location = config.store_location();
    add(Part::State, store::FILE.as_ref(), Access::PRIVATE, &store::export(&location)?)?;
    history::export(&location, &mut |name, content| add(Part::State, name, Access::PRIVATE, content))?;
    let is_draft = |name: &Path| name.extension().is_some_and(|extension| extension == "new");
    let is_exported = |name: &Path| name == Path::new(store::FILE) || name.starts_with(history::DIRECTORY);
    for name in names.iter().filter(|name| !is_exported(name) && !is_draft(name)) {
        if let Some((_, content)) = read(&places.state.join(name))? {
            add(Part::State, name, Access::PRIVATE, &content)?;
        }
    }
    writer.finish().map_err(failed)?;
    Ok(Summary { files: writer.files, bytes: writer.bytes, not_included: named.elsewhere.into_iter().collect() })
}

/// `None` if there is no such file, as when the daemon has just removed it.
fn read(path: &Path) -> Result<Option<(Access, Vec<u8>)>, Error> {
    let both = path.metadata().and_then(|found| {
        let access = Access { mode: found.mode() & 0o777, owner: found.uid(), group: found.gid() };
        Ok((access, limen_linux::file::read(path, MAX_FILE_BYTES)?))
    });
    match both {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some).map_err(cannot(format!("read {}", path.display()))),
    }
}
