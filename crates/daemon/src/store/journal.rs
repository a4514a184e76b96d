//! A file of records that is only appended to, so that a change writes in proportion to its size.
//!
//! ```text
//! limen store 2 0000000000000058
//! 5d0c2f3a devices<TAB>"02:00:00:00:00:0a"<TAB>{"is_quarantined":true}
//! commit
//! ```
//!
//! A record is the CRC-32 of the rest of its line, a table, a key, and a value in JSON, or `null` to delete it. Records
//! count from the `commit` after them. The heading says how many bytes are known to be on the disk: a fault before that
//! point is damage, and one after it is a write that was cut short, which nobody was told had succeeded.

use std::collections::BTreeMap;
use std::fs::{self, DirBuilder, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::os::unix::fs::{DirBuilderExt, FileExt, MetadataExt};
use std::path::{Path, PathBuf};

const MAGIC: &str = "limen store ";
const VERSION: u32 = 2;
const COMMIT: &[u8] = b"commit\n";
const DELETED: &[u8] = b"null";
const CHECKSUM_BYTES: usize = 9;
/// The file is written afresh once this much of it, and half of it, is outdated.
const MIN_GARBAGE_BYTES: u64 = 256 << 10;

/// A table's name, and a key in it.
pub type Key = (String, String);
/// The new value of each key, as JSON. `None` deletes it.
pub type Changes = BTreeMap<Key, Option<Vec<u8>>>;

/// Only the index is in memory. Values are read when they are wanted.
pub struct Journal {
    pub path: PathBuf,
    /// For reading. Each write opens the file anew, so that the disk can be remounted read-only.
    file: Option<File>,
    index: BTreeMap<Key, Place>,
    length: u64,
    live_bytes: u64,
    is_synced: bool,
    pub is_damaged: bool,
}

#[derive(Clone, Copy)]
struct Place {
    offset: u64,
    length: usize,
    checksum: u32,
}

fn heading(length: u64) -> String {
    format!("{MAGIC}{VERSION} {length:016x}\n")
}

fn encode((table, key): &Key, value: Option<&[u8]>) -> (Vec<u8>, u32) {
    let key = serde_json::Value::from(key.as_str());
    let rest = [format!("{table}\t{key}\t").as_bytes(), value.unwrap_or(DELETED), b"\n"].concat();
    let checksum = crc32fast::hash(&rest);
    ([format!("{checksum:08x} ").as_bytes(), &rest].concat(), checksum)
}

struct Line<'a> {
    key: Key,
    value: &'a [u8],
    /// `None` if it does not match.
    checksum: Option<u32>,
}

fn decode(line: &[u8]) -> Option<Line<'_>> {
    let (claimed, rest) = line.split_at_checked(CHECKSUM_BYTES)?;
    let mut fields = rest.splitn(3, |&byte| byte == b'\t');
    let key = (str::from_utf8(fields.next()?).ok()?.into(), serde_json::from_slice(fields.next()?).ok()?);
    let checksum = crc32fast::hash(rest);
    let checksum = (claimed == format!("{checksum:08x} ").as_bytes()).then_some(checksum);
    Some(Line { key, value: fields.next()?.trim_ascii_end(), checksum })
}

impl Journal {
    pub fn empty(path: PathBuf) -> Self {
        Self { path, file: None, index: BTreeMap::new(), length: 0, live_bytes: 0, is_synced: true, is_damaged: false }
    }

    /// It is empty if there is no file. Of a damaged one, it has the records that can still be trusted.
    pub fn open(path: PathBuf) -> io::Result<Self> {
        let file = match File::open(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Self::empty(path)),
            other => other?,
        };
        let mut journal = Self::empty(path);
        journal.scan(&file)?;
        journal.file = Some(file);
        Ok(journal)
    }

    fn scan(&mut self, file: &File) -> io::Result<()> {
        let mut reader = BufReader::with_capacity(1 << 16, file);
        let mut line = Vec::new();
        let mut offset = reader.read_until(b'\n', &mut line)? as u64;
        let durable = read_heading(&line)?;
        self.is_damaged = durable.is_none_or(|durable| file.metadata().is_ok_and(|found| found.len() < durable));
        let durable = durable.unwrap_or(u64::MAX);
        self.length = offset;
        let mut uncommitted = Vec::new();
        loop {
            line.clear();
            let length = reader.read_until(b'\n', &mut line)?;
            let start = offset;
            offset += length as u64;
            match decode(&line) {
                _ if length == 0 => return Ok(()),
                _ if line == COMMIT => {}
                Some(Line { key, value, checksum: Some(checksum) }) => {
                    uncommitted.push((key, (value != DELETED).then_some(Place { offset: start, length, checksum })));
                }
                _ if start >= durable => return Ok(()),
                damaged => {
                    // An earlier value of this key may allow more than the lost one did.
                    uncommitted.extend(damaged.map(|line| (line.key, None)));
                    self.is_damaged = true;
                }
            }
            if line == COMMIT || start < durable {
                self.update_index(uncommitted.drain(..));
                self.length = offset;
            }
        }
    }

    fn update_index(&mut self, places: impl Iterator<Item = (Key, Option<Place>)>) {
        for (key, place) in places {
            self.live_bytes += place.map_or(0, |place| place.length as u64);
            let old = match place {
                Some(place) => self.index.insert(key, place),
                None => self.index.remove(&key),
            };
            self.live_bytes -= old.map_or(0, |old| old.length as u64);
        }
    }

    pub fn exists(&self) -> bool {
        self.file.is_some()
    }

    /// The keys of the tables whose names start with this, in order.
    pub fn keys<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = &'a Key> {
        let from = self.index.range((prefix.to_owned(), String::new())..);
        from.map(|(key, _)| key).take_while(move |key| key.0.starts_with(prefix))
    }

    pub fn contains(&self, key: &Key) -> bool {
        self.index.contains_key(key)
    }

    /// Whether the record is the same in both, judged by its checksum.
    pub fn agrees_with(&self, other: &Self, key: &Key) -> bool {
        let summary = |journal: &Self| journal.index.get(key).map(|place| (place.length, place.checksum));
        summary(self) == summary(other)
    }

    pub fn get(&self, key: &Key) -> io::Result<Option<Vec<u8>>> {
        let Some(&place) = self.index.get(key) else { return Ok(None) };
        match decode(&self.line(place)?) {
            Some(Line { value, checksum: Some(_), .. }) => Ok(Some(value.into())),
            _ => Err(io::Error::new(io::ErrorKind::InvalidData, "it has been damaged")),
        }
    }

    fn line(&self, place: Place) -> io::Result<Vec<u8>> {
        let mut line = vec![0; place.length];
        self.file.as_ref().ok_or(io::ErrorKind::NotFound)?.read_exact_at(&mut line, place.offset)?;
        Ok(line)
    }

    /// Makes all the changes or none. They then outlast this process, and after [`Self::sync`] a power cut.
    pub fn append(&mut self, changes: &Changes) -> io::Result<()> {
        let is_new = |(key, value): &(&Key, &Option<Vec<u8>>)| self.get(key).ok().as_ref() != Some(*value);
        let changes: Vec<_> = changes.iter().filter(is_new).collect();
        if changes.is_empty() {
            return Ok(());
        }
        if !self.is_at_its_path() || self.is_damaged {
            self.rewrite()?;
        }
        let mut bytes = Vec::new();
        let mut places = Vec::new();
        for (key, value) in changes {
            let (line, checksum) = encode(key, value.as_deref());
            let place = Place { offset: self.length + bytes.len() as u64, length: line.len(), checksum };
            places.push((key.clone(), value.is_some().then_some(place)));
            bytes.extend(line);
        }
        bytes.extend(COMMIT);
        let file = File::options().write(true).open(&self.path)?;
        if file.metadata()?.len() > self.length {
            file.set_len(self.length)?;
        }
        file.write_all_at(&bytes, self.length)?;
        self.length += bytes.len() as u64;
        self.is_synced = false;
        self.update_index(places.into_iter());
        Ok(())
    }

    /// Whether the file that is being read is still the one at the path, and is whole.
    pub fn is_at_its_path(&self) -> bool {
        let own = self.file.as_ref().and_then(|file| file.metadata().ok());
        let there = fs::metadata(&self.path).ok();
        own.zip(there).is_some_and(|(own, there)| {
            (own.dev(), own.ino()) == (there.dev(), there.ino()) && there.len() >= self.length
        })
    }

    pub fn sync(&mut self) -> io::Result<()> {
        if self.is_synced {
            return Ok(());
        }
        let file = File::options().write(true).open(&self.path)?;
        file.sync_data()?;
        // This reaches the disk later, so it never claims more than is there.
        file.write_all_at(heading(self.length).as_bytes(), 0)?;
        self.is_synced = true;
        if self.length - self.live_bytes > self.live_bytes.max(MIN_GARBAGE_BYTES) {
            // If there is no room for this, the journal only stays longer than it need be.
            let _ = self.rewrite();
        }
        Ok(())
    }

    /// Replaces the file by one with only the present records.
    pub fn rewrite(&mut self) -> io::Result<()> {
        let directory = self.path.parent().unwrap_or(Path::new("."));
        // Those above it may hold what other users must read, such as the settings.
        fs::create_dir_all(directory.parent().unwrap_or(directory))?;
        DirBuilder::new().recursive(true).mode(0o700).create(directory)?;
        let mut index = self.index.clone();
        let length = (heading(0).len() + COMMIT.len()) as u64 + self.live_bytes;
        limen_linux::file::replace_with(&self.path, |file| {
            let mut writer = BufWriter::new(file);
            writer.write_all(heading(length).as_bytes())?;
            let mut offset = heading(0).len() as u64;
            for place in index.values_mut() {
                writer.write_all(&self.line(*place)?)?;
                place.offset = offset;
                offset += place.length as u64;
            }
            writer.write_all(COMMIT)?;
            writer.flush()
        })?;
        self.file = Some(File::open(&self.path)?);
        self.index = index;
        self.length = length;
        self.is_synced = true;
        self.is_damaged = false;
        Ok(())
    }

    /// Deletes the file, and forgets its records.
    pub fn remove(&mut self) -> io::Result<()> {
        if self.exists() {
            fs::remove_file(&self.path)
                .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })?;
        }
        *self = Self::empty(self.path.clone());
        Ok(())
    }
}

/// A journal that has just these records.
pub fn whole_file(records: &Changes) -> Vec<u8> {
    let mut bytes = heading(0).into_bytes();
    for (key, value) in records.iter().filter(|(_, value)| value.is_some()) {
        bytes.extend(encode(key, value.as_deref()).0);
    }
    bytes.extend(COMMIT);
    let heading = heading(bytes.len() as u64);
    bytes[..heading.len()].copy_from_slice(heading.as_bytes());
    bytes
}

/// How many bytes the heading says are on the disk. `None` if it is damaged.
pub fn read_heading(line: &[u8]) -> io::Result<Option<u64>> {
    let text = str::from_utf8(line).unwrap_or_default();
    let mut words = text.strip_prefix(MAGIC).unwrap_or_default().split_whitespace();
    match words.next().and_then(|version| version.parse().ok()) {
        Some(VERSION) => Ok(words
            .next()
            .and_then(|length| u64::from_str_radix(length, 16).ok())
            .filter(|&length| heading(length) == text)),
        Some(other) => Err(io::Error::new(io::ErrorKind::Unsupported, format!("it is of version {other}"))),
        None => Ok(None),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn content(journal: &Journal) -> Changes {
        journal.keys("").map(|key| (key.clone(), journal.get(key).unwrap())).collect()
    }

    /// The journal, and what it held after each of its transactions.
    fn written(path: &Path, transactions: usize, value_bytes: usize) -> (Journal, Vec<Changes>) {
        let mut rng = fastrand::Rng::with_seed(16);
        let mut journal = Journal::open(path.into()).unwrap();
        let mut history = vec![Changes::new()];
        for number in 0..transactions {
            let change = |_| {
                let value = format!("\"{number}{}\"", "x".repeat(value_bytes)).into_bytes();
                (("table".into(), format!("key\t\n{}", rng.u8(..6))), (rng.u8(..4) > 0).then_some(value))
            };
            let changes: Changes = (0..3).map(change).collect();
            journal.append(&changes).unwrap();
            let mut expected = history[number].clone();
            expected.extend(changes);
            expected.retain(|_, value| value.is_some());
            assert_eq!(content(&journal), expected);
            history.push(expected);
            if value_bytes > 0 {
                journal.sync().unwrap();
            }
        }
        (journal, history)
    }

    #[test]
    fn a_write_that_is_cut_short_anywhere_leaves_whole_transactions_and_is_no_damage() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("store");
        let (_, history) = written(&path, 8, 0);
        let bytes = fs::read(&path).unwrap();
        for length in heading(0).len() + COMMIT.len()..=bytes.len() {
            fs::write(&path, &bytes[..length]).unwrap();
            let mut journal = Journal::open(path.clone()).unwrap();
            let mut found = content(&journal);
            assert!(!journal.is_damaged && history.contains(&found), "at {length}");
            let more = Changes::from([(("more".into(), String::new()), Some(b"1".into()))]);
            journal.append(&more).unwrap();
            found.extend(more);
            assert_eq!(content(&Journal::open(path.clone()).unwrap()), found);
        }
    }

    #[test]
    fn any_changed_or_lost_byte_of_what_was_synced_is_damage() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("store");
        written(&path, 4, 1);
        let bytes = fs::read(&path).unwrap();
        for offset in 0..bytes.len() {
            let mut changed = bytes.clone();
            changed[offset] = b'#';
            for damaged in [&changed[..], &bytes[..offset]] {
                fs::write(&path, damaged).unwrap();
                assert!(Journal::open(path.clone()).unwrap().is_damaged, "at {offset}");
            }
        }
    }

    #[test]
    fn the_file_stays_in_proportion_to_what_it_holds() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("store");
        let (_, history) = written(&path, 100, 10_000);
        assert!(fs::metadata(&path).unwrap().len() < 400_000);
        assert_eq!(&content(&Journal::open(path).unwrap()), history.last().unwrap());
    }
}
