//! Reads the history. The spool is read before the disk, so an event that moves meanwhile is found, and only once.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::sync::Mutex;

use limen_error::{Result, cannot};

use super::block::{self, Block};
use super::segment::{self, Segment};
use super::spool::{self, Waiting};
use super::{SPOOL, directory, lock};
use crate::store::Location;
use crate::{Config, Event};

/// Which events to recall. An empty part takes all.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub device: Option<String>,
    /// Values of [`Event::event`] to take, and to leave out.
    pub only: Vec<String>,
    pub without: Vec<String>,
    /// In seconds since 1970.
    pub since: u64,
    /// At most so many, of the newest.
    pub limit: Option<usize>,
}

impl Filter {
    fn takes_kind(&self, kind: &String) -> bool {
        (self.only.is_empty() || self.only.contains(kind)) && !self.without.contains(kind)
    }

    fn may_take(&self, block: &Block<'_>) -> bool {
        block.newest >= self.since
            && self.device.as_ref().is_none_or(|device| block.devices.contains(device))
            && block.kinds.iter().any(|kind| self.takes_kind(kind))
    }

    fn takes(&self, event: &Event) -> bool {
        (self.device.is_none() || self.device == event.device)
            && self.takes_kind(&event.event)
            && (self.since == 0 || block::seconds(&event.time) >= self.since)
    }
}

/// For each segment that has been read, its length then and its latest time. The order of segments says nothing of
/// their times, since the clock may have jumped.
#[derive(Default)]
pub struct Index(Mutex<BTreeMap<u64, (u64, u64)>>);

/// The history at one moment.
pub struct Snapshot {
    pub directory: PathBuf,
    pub waiting: Waiting,
    pub segments: Vec<u64>,
}

impl Snapshot {
    pub fn take(location: &Location) -> io::Result<Self> {
        let (spool, directory) = (location.runtime.join(SPOOL), directory(location));
        let waiting = spool::read(&spool, &segment::list(&spool)?);
        Ok(Self { waiting, segments: segment::list(&directory)?, directory })
    }
}

struct Query<'a> {
    snapshot: Snapshot,
    index: &'a Index,
    filter: &'a Filter,
    /// Text that every wanted event has. Looking for it is much cheaper than parsing.
    needle: String,
}

impl<'a> Query<'a> {
    fn new(location: &Location, index: &'a Index, filter: &'a Filter) -> io::Result<Self> {
        let snapshot = Snapshot::take(location)?;
        lock(&index.0).retain(|start, _| snapshot.segments.binary_search(start).is_ok());
        let needle = filter.device.as_deref().map(|device| serde_json::Value::from(device).to_string());
        Ok(Self { snapshot, index, filter, needle: needle.unwrap_or_default() })
    }

    fn parse(&self, json: &str) -> Option<Event> {
        json.contains(&self.needle).then(|| serde_json::from_str(json).ok())?.filter(|event| self.filter.takes(event))
    }

    fn spooled(&self) -> impl DoubleEndedIterator<Item = Event> {
        self.snapshot.waiting.batches.iter().flat_map(|batch| &batch.events).filter_map(|json| self.parse(json))
    }

    /// The wanted events of a segment, the oldest first. It stops going back once it has `enough`.
    fn stored(&self, start: u64, enough: usize) -> io::Result<Vec<Event>> {
        let path = segment::path(&self.snapshot.directory, start);
        let length = path.metadata().map_or(0, |found| found.len());
        if lock(&self.index.0).get(&start).is_some_and(|&(then, newest)| then == length && newest < self.filter.since) {
            return Ok(Vec::new());
        }
        let segment = Segment::read(&path)?;
        let blocks: Vec<_> = segment.blocks().collect();
        lock(&self.index.0).insert(start, (length, blocks.iter().map(|block| block.newest).max().unwrap_or(0)));
        let (waiting, mut found) = (&self.snapshot.waiting, Vec::new());
        for batch in blocks.chunk_by(|first, second| first.batch == second.batch).rev() {
            if found.len() >= enough || waiting.batches.iter().any(|spooled| spooled.id == batch[0].batch) {
                continue;
            }
            let mut by_place = BTreeMap::new();
            for text in batch.iter().filter(|block| self.filter.may_take(block)).filter_map(Block::text) {
                by_place.extend(block::events(&text).filter_map(|(place, json)| Some((place, self.parse(json)?))));
            }
            let is_erased = |event: &Event| waiting.erasures.has(event.device.as_deref().unwrap_or(""), &event.event);
            found.extend(by_place.into_values().rev().filter(|event| !is_erased(event)));
        }
        found.reverse();
        Ok(found)
    }

    /// The newest events, the oldest first. A segment that cannot be read is passed over.
    fn newest(&self, limit: usize, mut unreadable: impl FnMut(u64, io::Error)) -> Vec<Event> {
        let mut found: Vec<_> = self.spooled().rev().take(limit).collect();
        for &start in self.snapshot.segments.iter().rev() {
            let room = limit - found.len();
            if room == 0 {
                break;
            }
            match self.stored(start, room) {
                Ok(events) => found.extend(events.into_iter().rev().take(room)),
                Err(error) => unreadable(start, error),
            }
        }
        found.reverse();
        found
    }
}

pub fn recall(location: &Location, index: &Index, filter: &Filter) -> Vec<Event> {
    let query = Query::new(location, index, filter);
    query.map(|query| query.newest(filter.limit.unwrap_or(usize::MAX), |_, _| ())).unwrap_or_default()
}

/// Gives `each` the events that the filter takes, the oldest first, whether or not the daemon runs. With no limit it
/// holds only a segment at a time. A file that cannot be read is an error, once all the others have been given.
pub fn read(config: &Config, filter: &Filter, each: &mut dyn FnMut(Event) -> Result<()>) -> Result<()> {
    let index = Index::default();
    let query = Query::new(&config.store_location(), &index, filter).map_err(cannot("read the history"))?;
    let mut outcome = Ok(());
    let mut unreadable = |start, error: io::Error| {
        outcome = Err(cannot(format!("read {}", segment::path(&query.snapshot.directory, start).display()))(error));
    };
    if let Some(limit) = filter.limit {
        query.newest(limit, unreadable).into_iter().try_for_each(each)?;
        return outcome;
    }
    for &start in &query.snapshot.segments {
        match query.stored(start, usize::MAX) {
            Ok(events) => events.into_iter().try_for_each(&mut *each)?,
            Err(error) => unreadable(start, error),
        }
    }
    query.spooled().try_for_each(each)?;
    outcome
}
