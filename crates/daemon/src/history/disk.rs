//! Writes the history's directory, and keeps it within its bounds. Only the daemon does so.

use std::collections::BTreeMap;
use std::fs::{self, DirBuilder};
use std::io;
use std::os::unix::fs::DirBuilderExt;
use std::path::PathBuf;

use super::age::AgeClock;
use super::segment::{self, PAGE_BYTES, Segment};
use super::spool::{Erasures, Waiting};
use crate::clock::Now;
use crate::settings::HistorySettings;

/// The history ages by whole segments, so each covers at most this part of the time and of the size.
const MIN_SEGMENTS: u64 = 30;
/// An erasure writes whole segments again.
const MAX_SEGMENT_BYTES: u64 = 256 << 10;
/// The store needs room more than the history does.
const SPARE_BYTES: u64 = 1 << 20;
/// When the history is full, a device that has more than this part of it loses its own oldest events first.
const LARGEST_SHARE: u64 = 4;

pub struct Disk {
    directory: PathBuf,
    clock: Option<AgeClock>,
    /// The last save was completed. Otherwise the disk may have some of what the spool has.
    is_settled: bool,
}

impl Disk {
    pub fn new(directory: PathBuf) -> Self {
        Self { directory, clock: None, is_settled: false }
    }

    pub fn clear(&mut self) -> io::Result<()> {
        self.clock = None;
        if self.directory.exists() { fs::remove_dir_all(&self.directory) } else { Ok(()) }
    }

    /// `saved` is told of each batch that has reached the disk.
    pub fn save(
        &mut self,
        waiting: &Waiting,
        settings: HistorySettings,
        now: Now,
        saved: impl Fn(u64) -> io::Result<()>,
    ) -> io::Result<()> {
        let newest = self.segments()?.pop();
        let load = || AgeClock::load(&self.directory, newest.unwrap_or(0), settings.max_age(), now);
        let age = self.clock.get_or_insert_with(load).read(now);
        let was_settled = std::mem::take(&mut self.is_settled);

        for start in self.segments()? {
            if age.saturating_sub(start) >= settings.max_age().as_secs() {
                fs::remove_file(self.path(start))?;
            } else if !waiting.erasures.is_empty() || (!was_settled && Some(start) == newest) {
                segment::rewrite(&self.path(start), &waiting.erasures, &waiting.ids())?;
            }
        }
        for batch in &waiting.batches {
            let mut lines = Vec::new();
            batch.encode(&mut lines);
            if !lines.is_empty() {
                self.append(&lines, settings, age)?;
            }
            saved(batch.id)?;
        }
        self.is_settled = true;
        self.make_room(0, settings.max_bytes())?;
        match &mut self.clock {
            Some(clock) if !segment::list(&self.directory)?.is_empty() => clock.save_now_and_then(&self.directory, now),
            _ => Ok(()),
        }
    }

    fn segments(&self) -> io::Result<Vec<u64>> {
        segment::list(&self.directory)
    }

    fn path(&self, start: u64) -> PathBuf {
        segment::path(&self.directory, start)
    }

    fn length(&self, start: u64) -> u64 {
        fs::metadata(self.path(start)).map_or(0, |found| found.len())
    }

    fn append(&self, lines: &[u8], settings: HistorySettings, age: u64) -> io::Result<()> {
        // Those above the state directory may hold what other users must read, such as the settings.
        if let Some(above) = self.directory.ancestors().nth(2) {
            fs::create_dir_all(above)?;
        }
        DirBuilder::new().recursive(true).mode(0o700).create(&self.directory)?;
        self.make_room(lines.len() as u64 + PAGE_BYTES, settings.max_bytes())?;
        self.spare_the_disk(lines.len() as u64)?;
        let has_room = |start: u64| {
            age.saturating_sub(start) < settings.max_age().as_secs() / MIN_SEGMENTS
                && self.length(start) < MAX_SEGMENT_BYTES.min(settings.max_bytes() / MIN_SEGMENTS)
                && segment::is_current(&self.path(start))
        };
        let start = match self.segments()?.pop() {
            Some(newest) if has_room(newest) => newest,
            Some(newest) => age.max(newest.saturating_add(1)),
            None => age,
        };
        segment::append(&self.path(start), lines)
    }

    /// On a small disk the history stops growing, and the new takes the place of the old. A disk that something else
    /// has filled costs none of the old.
    fn spare_the_disk(&self, bytes: u64) -> io::Result<()> {
        loop {
            let disk = rustix::fs::statvfs(&self.directory)?;
            let free = disk.f_bavail.saturating_mul(disk.f_frsize);
            // Some file systems give no size.
            if disk.f_blocks == 0 || free >= SPARE_BYTES + bytes {
                return Ok(());
            }
            match self.segments()?[..] {
                [oldest, _, ..] if free >= SPARE_BYTES / 2 => fs::remove_file(self.path(oldest))?,
                _ => return Err(io::ErrorKind::StorageFull.into()),
            }
        }
    }

    fn make_room(&self, bytes: u64, max_bytes: u64) -> io::Result<()> {
        loop {
            let segments = self.segments()?;
            let used: u64 = segments.iter().map(|&start| self.length(start).next_multiple_of(PAGE_BYTES)).sum();
            // The clock has a page too.
            let Some(&oldest) = segments.first().filter(|_| used + bytes + PAGE_BYTES > max_bytes) else {
                return Ok(());
            };
            // Far over the bound, as when that has been lowered, weighing the devices for each step would take too long.
            let is_near = used <= max_bytes + max_bytes / MIN_SEGMENTS;
            if !(is_near && self.trim_largest_device(&segments, max_bytes)) {
                fs::remove_file(self.path(oldest))?;
            }
        }
    }

    /// Takes a device that has more than its share out of the oldest segment that has it. False if that freed nothing.
    fn trim_largest_device(&self, segments: &[u64], max_bytes: u64) -> bool {
        // For each device, its oldest segment and its bytes in all.
        let mut devices = BTreeMap::<String, (u64, u64)>::new();
        for &start in segments {
            let Ok(segment) = Segment::read(&self.path(start)) else { continue };
            for block in segment.blocks() {
                let each = block.bytes() / block.devices.len().max(1) as u64;
                for device in block.devices {
                    devices.entry(device).or_insert((start, 0)).1 += each;
                }
            }
        }
        let largest = devices.into_iter().max_by_key(|(_, (_, bytes))| *bytes);
        let Some((device, (start, _))) = largest.filter(|(_, (_, bytes))| *bytes > max_bytes / LARGEST_SHARE) else {
            return false;
        };
        let (before, mut erasures) = (self.length(start), Erasures::default());
        erasures.add(device, Vec::new());
        segment::rewrite(&self.path(start), &erasures, &[]).is_ok() && self.length(start) < before
    }
}
