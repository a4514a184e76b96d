//! Reads that are bounded, and writes that a crash cannot leave half done.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

/// All of `input`. More than `max_bytes` is an error of the kind [`io::ErrorKind::FileTooLarge`].
pub fn read_bounded(input: impl Read, max_bytes: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(max_bytes as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > max_bytes {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Ok(bytes)
}

/// [`read_bounded`], of the file at a path.
pub fn read(path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
    read_bounded(File::open(path)?, max_bytes)
}

/// Gives `path` what `write` writes, for root alone. A crash or a power cut leaves the old file or the new one.
///
/// Writers of one path must take turns, since they share a draft. That way crashes leave no litter.
pub fn replace_with(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<File> {
    let draft = path.with_extension("new");
    let mut file = File::options().read(true).write(true).create(true).truncate(true).mode(0o600).open(&draft)?;
    if let Err(error) = write(&mut file).and_then(|()| file.sync_all()).and_then(|()| fs::rename(&draft, path)) {
        let _ = fs::remove_file(draft);
        return Err(error);
    }
    if let Some(directory) = path.parent().filter(|parent| !parent.as_os_str().is_empty()) {
        File::open(directory)?.sync_all()?;
    }
    Ok(file)
}

/// [`replace_with`], for bytes that are at hand.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_with(path, |file| file.write_all(bytes)).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn input_at_the_bound_is_read_and_one_byte_more_is_refused() {
        assert_eq!(read_bounded(&b"four"[..], 4).unwrap(), b"four");
        assert_eq!(read_bounded(io::repeat(0), 4).unwrap_err().kind(), io::ErrorKind::FileTooLarge);
    }

    #[test]
    fn a_write_that_fails_leaves_the_old_file_and_no_draft() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("state");
        replace(&path, b"old").unwrap();
        let fail = |file: &mut File| file.write_all(b"ne").and(Err(io::ErrorKind::StorageFull.into()));
        assert!(replace_with(&path, fail).is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 1);
    }
}
