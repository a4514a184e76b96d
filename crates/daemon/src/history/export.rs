//! The history as files for a backup: as if the spool had just been saved.

use std::path::Path;

use limen_error::{Result, cannot};

use super::query::Snapshot;
use super::segment::{self, HEADING, Segment};
use super::{DIRECTORY, age};
use crate::store::Location;

/// Gives `add` each file, with its name in the state directory.
pub fn export(location: &Location, add: &mut dyn FnMut(&Path, &[u8]) -> Result<()>) -> Result<()> {
    let Snapshot { directory, waiting, segments } = Snapshot::take(location).map_err(cannot("read the history"))?;
    for &start in &segments {
        let path = segment::path(&directory, start);
        let segment = Segment::read(&path).map_err(cannot(format!("read {}", path.display())))?;
        let content = segment.without(&waiting.erasures, &waiting.ids()).unwrap_or_else(|| segment.into_bytes());
        add(&segment::path(DIRECTORY.as_ref(), start), &content)?;
    }
    let clock = age::last_saved(&directory);
    if let Some(saved) = clock {
        add(&Path::new(DIRECTORY).join(age::FILE), serde_json::json!(saved).to_string().as_bytes())?;
    }
    let mut latest = Vec::from(HEADING);
    for batch in &waiting.batches {
        batch.encode(&mut latest);
    }
    if latest.len() > HEADING.len() {
        let next = segments.last().map_or(0, |newest| newest.saturating_add(1));
        add(&segment::path(DIRECTORY.as_ref(), next.max(clock.map_or(0, |(reading, _)| reading))), &latest)?;
    }
    Ok(())
}
