//! The format of a backup.
//!
//! ```text
//! limen backup 1
//! {"part":"state","name":"store","bytes":1234,"mode":384,"owner":0,"group":0}
//! …that many bytes, and a newline…
//! end CRC-32
//! ```
//!
//! The checksum is of all that comes before its line.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use crc32fast::Hasher;
use limen_error::{Error, Result};
use serde::{Deserialize, Serialize};

const MAGIC: &str = "limen backup ";
const VERSION: u32 = 1;
const MAX_LINE_BYTES: u64 = 8192;
const MAX_ENTRIES: usize = 100_000;
/// A file is held in memory while it is copied.
pub const MAX_FILE_BYTES: usize = 1 << 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Part {
    /// The file of settings, whatever it is called.
    Settings,
    /// A file in the settings' directory.
    Beside,
    State,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Access {
    pub mode: u32,
    pub owner: u32,
    pub group: u32,
}

impl Access {
    pub const PRIVATE: Self = Self { mode: 0o600, owner: 0, group: 0 };
}

#[derive(Serialize, Deserialize)]
pub struct Entry {
    pub part: Part,
    /// Relative to its part's directory.
    pub name: PathBuf,
    bytes: u64,
    #[serde(flatten)]
    pub access: Access,
    #[serde(skip)]
    offset: u64,
    #[serde(skip)]
    checksum: u32,
}

pub struct Writer<'a> {
    output: &'a mut dyn Write,
    hasher: Hasher,
    pub files: u64,
    pub bytes: u64,
}

impl<'a> Writer<'a> {
    pub fn new(output: &'a mut dyn Write) -> io::Result<Self> {
        let mut writer = Self { output, hasher: Hasher::new(), files: 0, bytes: 0 };
        writer.line(format!("{MAGIC}{VERSION}").as_bytes())?;
        Ok(writer)
    }

    fn line(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.bytes += bytes.len() as u64 + 1;
        for part in [bytes, b"\n"] {
            self.hasher.update(part);
            self.output.write_all(part)?;
        }
        Ok(())
    }

    pub fn add(&mut self, part: Part, name: &Path, access: Access, content: &[u8]) -> io::Result<()> {
        let entry = Entry { part, name: name.into(), bytes: content.len() as u64, access, offset: 0, checksum: 0 };
        self.files += 1;
        self.line(&serde_json::to_vec(&entry)?)?;
        self.line(content)
    }

    pub fn finish(&mut self) -> io::Result<()> {
        self.line(last_line(&self.hasher).trim_end().as_bytes())?;
        self.output.flush()
    }
}

fn last_line(hasher: &Hasher) -> String {
    format!("end {:08x}\n", hasher.clone().finalize())
}

/// One that has been read to its end, and is whole.
pub struct Archive {
    file: File,
    pub entries: Vec<Entry>,
}

impl Archive {
    /// An error's cause is a clause about "it".
    pub fn check(file: File) -> Result<Self> {
        let mut reader = Reader { input: BufReader::new(&file), hasher: Hasher::new(), offset: 0 };
        reader.heading()?;
        let mut entries = Vec::new();
        loop {
            let end = last_line(&reader.hasher);
            let line = reader.line()?;
            if line == end.as_bytes() {
                break;
            } else if !line.ends_with(b"\n") && (line.len() as u64) < MAX_LINE_BYTES {
                return Err(cut_short());
            } else if line.starts_with(b"end ") {
                return Err(damaged("its checksum does not match"));
            }
            let entry = serde_json::from_slice(&line).ok().filter(|_| entries.len() < MAX_ENTRIES);
            entries.push(reader.content(entry.ok_or_else(|| damaged("a file's heading cannot be read"))?)?);
        }
        if !reader.line()?.is_empty() {
            return Err(damaged("there is more after its end"));
        }
        check_names(&entries)?;
        Ok(Self { file, entries })
    }

    pub fn content(&self, entry: &Entry) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; entry.bytes as usize];
        self.file.read_exact_at(&mut bytes, entry.offset)?;
        if crc32fast::hash(&bytes) != entry.checksum {
            return Err(io::Error::other("the backup has changed since it was checked"));
        }
        Ok(bytes)
    }
}

struct Reader<'a> {
    input: BufReader<&'a File>,
    hasher: Hasher,
    offset: u64,
}

impl Reader<'_> {
    fn line(&mut self) -> Result<Vec<u8>> {
        let mut line = Vec::new();
        self.offset += (&mut self.input).take(MAX_LINE_BYTES).read_until(b'\n', &mut line).map_err(unreadable)? as u64;
        self.hasher.update(&line);
        Ok(line)
    }

    fn heading(&mut self) -> Result<()> {
        let line = self.line()?;
        let version = str::from_utf8(&line).ok().and_then(|line| line.strip_prefix(MAGIC)?.trim_end().parse().ok());
        match version {
            Some(VERSION) => Ok(()),
            Some(other) => {
                Err(Error::input(format!("it is of version {other}, and this release reads version {VERSION}"))
                    .remedy("use the release of Limen that wrote it"))
            }
            None if line.is_empty() => Err(Error::input("it is empty")),
            None => Err(Error::input("it is not a backup of Limen").remedy("`limen backup FILE` makes one")),
        }
    }

    /// Passes over an entry's content, and notes where that is.
    fn content(&mut self, entry: Entry) -> Result<Entry> {
        if entry.bytes > MAX_FILE_BYTES as u64 {
            return Err(damaged("a file in it is too large"));
        }
        let (offset, mut own) = (self.offset, Hasher::new());
        let mut rest = entry.bytes as usize;
        while rest > 0 {
            let buffer = self.input.fill_buf().map_err(unreadable)?;
            let length = buffer.len().min(rest);
            if length == 0 {
                return Err(cut_short());
            }
            own.update(&buffer[..length]);
            self.input.consume(length);
            rest -= length;
        }
        self.hasher.combine(&own);
        self.offset += entry.bytes;
        match &self.line()?[..] {
            b"\n" => Ok(Entry { offset, checksum: own.finalize(), ..entry }),
            b"" => Err(cut_short()),
            _ => Err(damaged("a file is not of the length that it should be")),
        }
    }
}

/// Each name must stay below its directory, and be no other file's name or directory.
fn check_names(entries: &[Entry]) -> Result<()> {
    let mut seen = BTreeSet::new();
    let refusal = |entry: &Entry| Error::input(format!("it has a file named {:?}, which no backup has", entry.name));
    for entry in entries {
        let name = entry.name.to_str().unwrap_or_default();
        let is_plain = name.split('/').all(|step| !["", ".", ".."].contains(&step)) && !name.contains('\0');
        if !is_plain || !seen.insert((entry.part, entry.name.as_path())) {
            return Err(refusal(entry));
        }
    }
    let is_in_a_file = |entry: &&Entry| entry.name.ancestors().skip(1).any(|above| seen.contains(&(entry.part, above)));
    entries.iter().find(is_in_a_file).map_or(Ok(()), |entry| Err(refusal(entry)))
}

fn unreadable(error: io::Error) -> Error {
    Error::input(format!("it cannot be read ({error})"))
}

fn cut_short() -> Error {
    Error::input("it is cut short").remedy("use another copy")
}

fn damaged(how: &str) -> Error {
    Error::input(format!("it is damaged, since {how}")).remedy("use another copy")
}

#[cfg(test)]
mod tests {
    use std::io::Seek;

    use super::*;

    fn written(names: &[&str]) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut writer = Writer::new(&mut bytes).unwrap();
        for name in names {
            writer.add(Part::State, name.as_ref(), Access::PRIVATE, b"one\nend 0\n").unwrap();
        }
        writer.finish().unwrap();
        bytes
    }

    fn check(bytes: &[u8]) -> Result<Archive> {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(bytes).and_then(|()| file.rewind()).unwrap();
        Archive::check(file)
    }

    #[test]
    fn any_changed_lost_or_added_byte_is_refused() {
        let bytes = written(&["a", "b/c"]);
        let archive = check(&bytes).unwrap();
        assert_eq!(archive.content(&archive.entries[1]).unwrap(), b"one\nend 0\n");
        for offset in 0..bytes.len() {
            let mut changed = bytes.clone();
            changed[offset] ^= 1;
            assert!(check(&changed).is_err(), "at {offset}");
            let cause = check(&bytes[..offset]).err().unwrap().cause;
            assert!(offset <= MAGIC.len() || cause.contains("cut short"), "at {offset}: {cause}");
        }
        assert!(check(&[&bytes[..], b"\n"].concat()).is_err());
    }

    #[test]
    fn no_name_leads_out_of_its_directory() {
        for names in
            [&["/a"][..], &["../a"], &["a/../../b"], &[""], &["."], &["a/"], &["a\0"], &["a", "a"], &["a/b", "a"]]
        {
            assert!(check(&written(names)).err().unwrap().cause.contains("which no backup has"), "{names:?}");
        }
    }
}
