//! Files that verbs write. None takes the place of an input, and each is replaced whole or not at all.

use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};

use limen_error::Error;
use limen_policy::Source;
use tempfile::NamedTempFile;

/// The most symbolic links that are followed, as in Linux.
const MAX_LINKS: usize = 40;

/// A place to write to, which is none of the verb's inputs.
pub struct Destination {
    /// The path as the user gave it.
    path: PathBuf,
    kind: Kind,
}

enum Kind {
    StandardOutput,
    /// A pipe, a device, or a file that is open already, as `/dev/stdout` is.
    Stream,
    /// A regular file or none yet, at the end of any symbolic links.
    File(PathBuf),
}

/// The files that a policy was read from.
pub fn files_of(source: &Source) -> Vec<PathBuf> {
    let parts = source.parts().iter().map(|(_, name)| name);
    parts.chain([&source.name]).map(PathBuf::from).collect()
}

impl Destination {
    /// `-` is standard output, and among the inputs it is standard input.
    pub fn new(path: &Path, inputs: &[PathBuf]) -> Result<Self, Error> {
        if let Some(own) = identity(path, "/dev/stdout")
            && let Some(input) = inputs.iter().find(|input| identity(input, "/dev/stdin") == Some(own))
        {
            let message = format!("writing to {} would destroy the input {}", path.display(), input.display());
            return Err(Error::input(message).remedy("name another file"));
        }
        Self::in_place(path)
    }

    /// A destination that may be an input, for a verb whose purpose is to rewrite that.
    pub fn in_place(path: &Path) -> Result<Self, Error> {
        Ok(Self { path: path.into(), kind: kind_of(path).map_err(|error| cannot_write(path, &error))? })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether saving again replaces what was saved, where a stream would have both.
    #[cfg(feature = "syscalls")]
    pub fn is_file(&self) -> bool {
        matches!(self.kind, Kind::File(_))
    }

    /// Whether saving would replace anything.
    #[cfg(feature = "syscalls")]
    pub fn has_content(&self) -> bool {
        matches!(&self.kind, Kind::File(target) if fs::metadata(target).is_ok_and(|old| old.len() > 0))
    }

    /// Fails now if saving is bound to fail, for before work that is costly to repeat.
    pub fn probe(&self) -> Result<(), Error> {
        match &self.kind {
            Kind::File(target) if !directory_of(target).is_dir() => Err(Error::input(format!(
                "cannot write into {}: there is no such directory",
                directory_of(target).display()
            ))),
            Kind::File(target) => draft(target).map(drop).map_err(|error| cannot_write(&self.path, &error)),
            Kind::StandardOutput | Kind::Stream => Ok(()),
        }
    }

    pub fn save(&self, bytes: &[u8]) -> Result<(), Error> {
        self.save_with(|file| file.write_all(bytes).map_err(|error| cannot_write(&self.path, &error)))
    }

    /// Saves what is written a piece at a time. If `write` fails, a file stays as it was.
    pub fn save_with<T>(&self, write: impl FnOnce(&mut dyn Write) -> Result<T, Error>) -> Result<T, Error> {
        let failed = |error| cannot_write(&self.path, &error);
        match &self.kind {
            Kind::StandardOutput => write(&mut io::stdout().lock()),
            // Appending keeps what a shell's `>>` has kept.
            Kind::Stream => write(&mut File::options().append(true).open(&self.path).map_err(failed)?),
            Kind::File(target) => {
                let mut draft = draft(target).map_err(failed)?;
                let written = write(&mut draft)?;
                draft.as_file().sync_all().map_err(failed)?;
                draft.persist(target).map_err(|error| failed(error.into()))?;
                Ok(written)
            }
        }
    }
}

/// What all the names of one regular file share. `dash` is what `-` stands for.
fn identity(path: &Path, dash: &str) -> Option<(u64, u64)> {
    let path = if path == Path::new("-") { Path::new(dash) } else { path };
    fs::metadata(path).ok().filter(Metadata::is_file).map(|file| (file.dev(), file.ino()))
}

fn kind_of(path: &Path) -> io::Result<Kind> {
    if path == Path::new("-") {
        return Ok(Kind::StandardOutput);
    }
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(found) = fs::symlink_metadata(&path) else { return Ok(Kind::File(path)) };
        if found.is_file() {
            return Ok(Kind::File(path));
        } else if found.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        // A link in /proc stands for an open file, and not for a name.
        let is_in_proc = rustix::fs::statfs(directory_of(&path))?.f_type == rustix::fs::PROC_SUPER_MAGIC;
        if !found.is_symlink() || is_in_proc {
            return Ok(Kind::Stream);
        }
        // Linux forbids following some links, as another user's in /tmp.
        if let Err(error) = fs::metadata(&path)
            && error.kind() != io::ErrorKind::NotFound
        {
            return Err(error);
        }
        path = directory_of(&path).join(fs::read_link(&path)?);
    }
    Err(rustix::io::Errno::LOOP.into())
}

fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A temporary file beside another, with its owner and mode.
fn draft(target: &Path) -> io::Result<NamedTempFile> {
    let old = fs::metadata(target).ok();
    let permissions = old.as_ref().map_or(Permissions::from_mode(0o666), Metadata::permissions);
    let file = tempfile::Builder::new().permissions(permissions).tempfile_in(directory_of(target))?;
    if let Some(old) = old {
        // Only root can give a file away, and it is root that must not keep another's.
        let _ = fchown(&file, Some(old.uid()), Some(old.gid()));
        file.as_file().set_permissions(old.permissions())?;
    }
    Ok(file)
}

pub fn cannot_write(path: &Path, error: &io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::BrokenPipe if path == Path::new("-") => Error::new(limen_error::Class::BrokenPipe, ""),
        kind => Error::input(format!("cannot write {}: {kind}", path.display())),
    }
}
