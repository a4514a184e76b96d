//! What is not on the disk yet: a file for each batch, in the runtime directory.
//!
//! A line is an event, or `[DEVICE,[KIND,…]]`, which erases such events from all that came before it. A file's name is
//! the uptime in microseconds at which it was begun. Its blocks carry that number to the disk, so a batch that is in
//! both places counts once.

use std::collections::BTreeMap;
use std::fs::{self, DirBuilder, File};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::block::{Block, Labels};
use super::segment::{PAGE_BYTES, list, path};
use super::{ERASE_DELAY, SAVE_INTERVAL};

/// The runtime directory is memory. This bounds the batch that is open, and those that the disk has not taken.
const MAX_BYTES: u64 = 2 << 20;

/// The writer's side. Whoever uses it must hold the daemon's lock.
pub struct Spool {
    directory: PathBuf,
    open: Option<OpenBatch>,
    /// The highest batch that is being saved, or has been. Nothing more may be added to it.
    closed: Option<u64>,
}

struct OpenBatch {
    file: File,
    bytes: u64,
    may_end_in_a_cut_line: bool,
}

impl Spool {
    pub fn new(directory: PathBuf) -> Self {
        Self { directory, open: None, closed: None }
    }

    /// Gives the size of the batch.
    pub fn add_event(&mut self, json: &str, uptime: Duration) -> io::Result<u64> {
        self.add(json, MAX_BYTES, uptime)
    }

    pub fn add_erasure(&mut self, device: &str, kinds: &[&str], uptime: Duration) -> io::Result<()> {
        self.add(&serde_json::to_string(&(device, kinds))?, 2 * MAX_BYTES, uptime).map(drop)
    }

    fn add(&mut self, line: &str, max_bytes: u64, uptime: Duration) -> io::Result<u64> {
        let batch = match &mut self.open {
            Some(batch) => batch,
            None => self.open.insert(self.open_batch(uptime)?),
        };
        if batch.bytes >= max_bytes {
            return Err(io::ErrorKind::StorageFull.into());
        }
        let line = format!("{}{line}\n", if batch.may_end_in_a_cut_line { "\n" } else { "" });
        let written = batch.file.write_all(line.as_bytes());
        batch.may_end_in_a_cut_line = written.is_err();
        batch.bytes += line.len() as u64;
        written.map(|()| batch.bytes)
    }

    /// Goes on with the batch of an earlier process, if there is one.
    fn open_batch(&self, uptime: Duration) -> io::Result<OpenBatch> {
        DirBuilder::new().recursive(true).mode(0o700).create(&self.directory)?;
        let fresh = (uptime.as_micros() as u64).max(self.closed.map_or(0, |closed| closed + 1));
        let id = list(&self.directory)?.pop().filter(|&last| Some(last) > self.closed).unwrap_or(fresh);
        let file = File::options().append(true).create(true).mode(0o600).open(path(&self.directory, id))?;
        let bytes = file.metadata()?.len();
        Ok(OpenBatch { file, bytes, may_end_in_a_cut_line: bytes > 0 })
    }

    /// Gives all the batches. What is added from now on goes into a new one.
    pub fn close(&mut self) -> Vec<u64> {
        let ids = list(&self.directory).unwrap_or_default();
        self.open = None;
        self.closed = self.closed.max(ids.last().copied());
        ids
    }

    /// The uptime by which to save what earlier processes have left.
    pub fn first_due(&self, uptime: Duration) -> Duration {
        let ids = list(&self.directory).unwrap_or_default();
        if !read(&self.directory, &ids).erasures.is_empty() {
            return uptime + ERASE_DELAY;
        }
        ids.first().map_or(uptime, |&oldest| Duration::from_micros(oldest).min(uptime)) + SAVE_INTERVAL
    }
}

/// For each device, the kinds of its events that are erased. `None` stands for all.
#[derive(Default)]
pub struct Erasures(BTreeMap<String, Option<Vec<String>>>);

impl Erasures {
    /// With no kinds, it erases all.
    pub fn add(&mut self, device: String, kinds: Vec<String>) {
        match self.0.entry(device).or_insert(Some(Vec::new())) {
            Some(known) if !kinds.is_empty() => known.extend(kinds),
            all => *all = None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, device: &str, kind: &str) -> bool {
        self.0.get(device).is_some_and(|kinds| kinds.as_ref().is_none_or(|kinds| kinds.iter().any(|own| own == kind)))
    }

    pub fn covers(&self, labels: &Labels) -> bool {
        self.has(&labels.device, &labels.event)
    }

    pub fn may_cover(&self, block: &Block<'_>) -> bool {
        block.devices.iter().any(|device| block.kinds.iter().any(|kind| self.has(device, kind)))
    }
}

/// What some batches hold.
#[derive(Default)]
pub struct Waiting {
    /// The oldest first.
    pub batches: Vec<Batch>,
    /// What they erase from the disk.
    pub erasures: Erasures,
}

pub struct Batch {
    pub id: u64,
    /// In JSON, without those that are erased.
    pub events: Vec<String>,
    /// Its lines that erase.
    erasures: Vec<String>,
}

impl Waiting {
    pub fn ids(&self) -> Vec<u64> {
        self.batches.iter().map(|batch| batch.id).collect()
    }
}

impl Batch {
    pub fn encode(&self, lines: &mut Vec<u8>) {
        super::block::encode(self.id, &mut self.events.iter().map(String::as_str).enumerate(), lines);
    }
}

/// A batch that has gone meanwhile is on the disk, and is left out.
pub fn read(directory: &Path, ids: &[u64]) -> Waiting {
    let mut waiting = Waiting::default();
    for &id in ids.iter().rev() {
        let Ok(bytes) = fs::read(path(directory, id)) else { continue };
        let mut batch = Batch { id, events: Vec::new(), erasures: Vec::new() };
        for line in String::from_utf8_lossy(&bytes).lines().rev() {
            let erasures = &mut waiting.erasures;
            if line.starts_with('{') {
                if erasures.is_empty() || Labels::of(line).is_some_and(|labels| !erasures.covers(&labels)) {
                    batch.events.push(line.into());
                }
            } else if let Ok((device, kinds)) = serde_json::from_str(line) {
                erasures.add(device, kinds);
                batch.erasures.push(line.into());
            }
        }
        batch.events.reverse();
        waiting.batches.push(batch);
    }
    waiting.batches.reverse();
    waiting
}

pub fn remove(directory: &Path, id: u64) -> io::Result<()> {
    fs::remove_file(path(directory, id))
}

/// For batches that the disk has not taken: removes what is erased, and the oldest events beyond the bound. Gives how
/// many of those there were.
pub fn shrink(directory: &Path, waiting: &Waiting) -> u64 {
    let (mut bytes, mut lost) = (0, 0);
    for batch in waiting.batches.iter().rev() {
        let path = path(directory, batch.id);
        let Ok(old) = fs::metadata(&path) else { continue };
        let own: u64 = batch.events.iter().map(|json| json.len() as u64 + 1).sum();
        let is_kept = bytes < MAX_BYTES;
        bytes += own.next_multiple_of(PAGE_BYTES);
        let events = if is_kept { &batch.events[..] } else { &[] };
        lost += (batch.events.len() - events.len()) as u64;
        // The erasures come first, since the events that are left have escaped them.
        let text: String = batch.erasures.iter().chain(events).flat_map(|line| [line.as_str(), "\n"]).collect();
        // If this fails, the next save tries again.
        let _ = match text.len() as u64 {
            0 => fs::remove_file(path),
            length if length < old.len() => limen_linux::file::replace(&path, text.as_bytes()),
            _ => Ok(()),
        };
    }
    lost
}
