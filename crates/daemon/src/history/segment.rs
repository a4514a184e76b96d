//! One file of the history: a line with the version, and then a [block](super::block) on each line.
//!
//! Its name is the reading of the [history's clock](super::age) at which it was begun.

use std::fs::{self, File};
use std::io::{self, BufRead, Write};
use std::os::unix::fs::{FileExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use super::block::{self, Block, Labels};
use super::spool::Erasures;

const MAGIC: &str = "limen history ";
pub const HEADING: &str = "limen history 1\n";
pub const PAGE_BYTES: u64 = 4096;
/// Far more than is ever written to one.
const MAX_BYTES: usize = 64 << 20;

/// The numbers that name the files in a directory, in order.
pub fn list(directory: &Path) -> io::Result<Vec<u64>> {
    let entries = match fs::read_dir(directory) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        other => other?,
    };
    let mut numbers: Vec<u64> =
        entries.flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    numbers.sort_unstable();
    Ok(numbers)
}

pub fn path(directory: &Path, number: u64) -> PathBuf {
    directory.join(format!("{number:012}"))
}

pub struct Segment(Vec<u8>);

impl Segment {
    /// It is empty if the file has gone. One of another version is an error of the kind `Unsupported`.
    pub fn read(path: &Path) -> io::Result<Self> {
        let bytes = match limen_linux::file::read(path, MAX_BYTES) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            other => other?,
        };
        let segment = Self(bytes);
        let heading = segment.lines().next().and_then(|line| str::from_utf8(line).ok());
        match heading.and_then(|line| line.strip_prefix(MAGIC)?.parse::<u32>().ok()) {
            None | Some(1) => Ok(segment),
            Some(other) => Err(io::Error::new(io::ErrorKind::Unsupported, format!("it is of version {other}"))),
        }
    }

    fn lines(&self) -> impl Iterator<Item = &[u8]> {
        let mut rest = &self.0[..];
        std::iter::from_fn(move || {
            let start = rest;
            // This finds a newline many times faster than `split` does.
            let length = rest.skip_until(b'\n').ok().filter(|&length| length > 0)?;
            Some(start[..length].strip_suffix(b"\n").unwrap_or(&start[..length]))
        })
    }

    pub fn blocks(&self) -> impl Iterator<Item = Block<'_>> {
        self.lines().filter_map(Block::parse)
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.0
    }

    /// What is left without what is erased and without some batches. `None` if that is all of it.
    pub fn without(&self, erasures: &Erasures, batches: &[u64]) -> Option<Vec<u8>> {
        let mut left = Vec::from(HEADING);
        let mut has_changed = false;
        for line in self.lines() {
            let Some(block) = Block::parse(line) else { continue };
            if batches.contains(&block.batch) {
                has_changed = true;
                continue;
            }
            if erasures.may_cover(&block) {
                let text = block.text().unwrap_or_default();
                let is_kept = |(_, json): &(_, &str)| Labels::of(json).is_some_and(|labels| !erasures.covers(&labels));
                if text.is_empty() || !block::events(&text).all(|event| is_kept(&event)) {
                    block::encode(block.batch, &mut block::events(&text).filter(is_kept), &mut left);
                    has_changed = true;
                    continue;
                }
            }
            left.extend(line);
            left.push(b'\n');
        }
        has_changed.then_some(left)
    }
}

/// Takes what is erased, and some batches, out of a file. A file with nothing left is removed.
pub fn rewrite(path: &Path, erasures: &Erasures, batches: &[u64]) -> io::Result<()> {
    let segment = match Segment::read(path) {
        Err(error) if error.kind() == io::ErrorKind::Unsupported => return Ok(()),
        other => other?,
    };
    match segment.without(erasures, batches) {
        Some(left) if left.len() == HEADING.len() => fs::remove_file(path),
        Some(left) => limen_linux::file::replace(path, &left),
        None => Ok(()),
    }
}

/// Whether lines of this version can be added to a file.
pub fn is_current(path: &Path) -> bool {
    let mut start = [0; HEADING.len()];
    File::open(path).and_then(|file| file.read_exact_at(&mut start, 0)).is_ok() && start == HEADING.as_bytes()
}

/// Makes the file if need be, and returns once the lines outlast a power cut.
pub fn append(path: &Path, lines: &[u8]) -> io::Result<()> {
    let mut file = File::options().read(true).append(true).create(true).mode(0o600).open(path)?;
    let length = file.metadata()?.len();
    let mut last = [b'\n'];
    if length > 0 {
        file.read_exact_at(&mut last, length - 1)?;
    }
    let start = match (length, last) {
        (0, _) => HEADING,
        (_, [b'\n']) => "",
        // A line that was cut short must not take the next with it.
        _ => "\n",
    };
    file.write_all(&[start.as_bytes(), lines].concat())?;
    file.sync_data()?;
    match path.parent() {
        Some(directory) if length == 0 => File::open(directory)?.sync_all(),
        _ => Ok(()),
    }
}
