//! What has happened, for a set time and within a set size.
//!
//! An event that is within its device's [`budget`] goes to the [`spool`], which is in memory but outlasts the daemon.
//! Every ten minutes the daemon's own thread moves the spool to the [`disk`], whose [`segment`]s hold compressed
//! [`block`]s. A [`query`] reads both and takes no lock, so it works from any process.

mod age;
mod block;
mod budget;
mod disk;
mod export;
mod query;
mod segment;
mod spool;
#[cfg(test)]
mod tests;

use std::io;
use std::path::PathBuf;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use budget::Budget;
use disk::Disk;
pub(crate) use export::export;
pub use query::{Filter, read};
use spool::Spool;

use crate::clock::Now;
use crate::settings::HistorySettings;
use crate::store::Location;
use crate::{Event, Level, Mode, Runtime};

/// Flash is written in whole pages, so few large writes wear it less than many small ones.
const SAVE_INTERVAL: Duration = Duration::from_secs(600);
/// A spool of this size is saved without waiting.
const FULL_BATCH_BYTES: u64 = 1 << 20;
/// Erasures come many at a time, and one pass over the disk serves them all.
const ERASE_DELAY: Duration = Duration::from_secs(5);
const MAX_MESSAGE_CHARS: usize = 1000;
const MAX_EVENT_BYTES: usize = 16 << 10;

/// The directory in the state directory.
pub(crate) const DIRECTORY: &str = "history";
/// The directory in the runtime directory. Its name has the version of its format.
pub(crate) const SPOOL: &str = "spool.v1";

pub(crate) struct History {
    location: Location,
    mode: Mode,
    /// Never held while the disk is used, so that a slow disk holds up no service.
    intake: Mutex<Intake>,
    is_due_sooner: Condvar,
    disk: Mutex<Disk>,
    index: query::Index,
}

struct Intake {
    settings: HistorySettings,
    budget: Budget,
    spool: Spool,
    /// The uptime at which to save next.
    due: Duration,
}

fn directory(location: &Location) -> PathBuf {
    location.state.join(DIRECTORY)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl History {
    /// It touches no file.
    pub fn new(location: Location, mode: Mode, settings: HistorySettings) -> Self {
        let spool = Spool::new(location.runtime.join(SPOOL));
        let intake = Intake { settings, budget: Budget::default(), spool, due: Duration::MAX };
        Self {
            disk: Mutex::new(Disk::new(directory(&location))),
            intake: Mutex::new(intake),
            is_due_sooner: Condvar::new(),
            index: query::Index::default(),
            location,
            mode,
        }
    }

    pub fn set_settings(&self, settings: HistorySettings) {
        let mut intake = lock(&self.intake);
        if std::mem::replace(&mut intake.settings, settings) != settings {
            self.save_by(&mut intake, Duration::ZERO);
        }
    }

    fn save_by(&self, intake: &mut Intake, uptime: Duration) {
        if uptime < intake.due {
            intake.due = uptime;
            self.is_due_sooner.notify_one();
        }
    }

    /// Only the daemon proper starts a history on a machine that has stored nothing.
    fn may_spool(&self) -> bool {
        self.mode == Mode::Daemon || self.location.has_state()
    }

    fn add(&self, event: Event, now: Now) {
        if !self.may_spool() {
            return;
        }
        let (device, kind) = (event.device.clone().unwrap_or_default(), event.event.clone());
        let line = to_line(event);
        let mut intake = lock(&self.intake);
        if !intake.settings.keeps_anything() || !intake.budget.admit(&device, &kind, line.len() as u64, now.uptime) {
            return;
        }
        match intake.spool.add_event(&line, now.uptime) {
            Ok(bytes) if bytes >= FULL_BATCH_BYTES => self.save_by(&mut intake, now.uptime),
            Ok(_) => {}
            Err(_) => intake.budget.count_lost(1),
        }
    }

    fn erase(&self, device: &str, kinds: &[&str], now: Now) -> io::Result<()> {
        if !self.may_spool() && !directory(&self.location).exists() {
            return Ok(());
        }
        let mut intake = lock(&self.intake);
        if kinds.is_empty() {
            intake.budget.forget(device);
        } else {
            intake.budget.forget_left_out(device);
        }
        self.save_by(&mut intake, now.uptime + ERASE_DELAY);
        intake.spool.add_erasure(device, kinds, now.uptime)
    }

    /// Moves the spool to the disk, and removes from there what is erased or beyond the bounds. For the daemon alone.
    pub fn save(&self, now: Now) -> io::Result<()> {
        let mut disk = lock(&self.disk);
        let mut intake = lock(&self.intake);
        let settings = intake.settings;
        for event in intake.budget.take_left_out(now.uptime) {
            // With no room even for this, the log says that the history cannot be saved.
            let _ = intake.spool.add_event(&to_line(event), now.uptime);
        }
        let closed = intake.spool.close();
        intake.due = now.uptime + SAVE_INTERVAL;
        drop(intake);

        let spool = self.location.runtime.join(SPOOL);
        if !settings.keeps_anything() {
            return closed.iter().try_for_each(|&id| spool::remove(&spool, id)).and(disk.clear());
        }
        let waiting = spool::read(&spool, &closed);
        let saved = disk.save(&waiting, settings, now, |id| spool::remove(&spool, id));
        if saved.is_err() {
            let lost = spool::shrink(&spool, &waiting);
            lock(&self.intake).budget.count_lost(lost);
        }
        saved
    }

    fn wait_until_due(&self) {
        let mut intake = lock(&self.intake);
        while let Some(time) = intake.due.checked_sub(Now::read().uptime) {
            intake = self.is_due_sooner.wait_timeout(intake, time).unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}

/// One line of JSON, of bounded length, that reads back as an event.
fn to_line(mut event: Event) -> String {
    if let Some((end, _)) = event.message.char_indices().nth(MAX_MESSAGE_CHARS) {
        event.message.truncate(end);
    }
    event.details.retain(|key, _| !["time", "level", "event", "device", "url", "message"].contains(&key.as_str()));
    let line = serde_json::to_string(&event).unwrap_or_default();
    if line.len() <= MAX_EVENT_BYTES {
        return line;
    }
    serde_json::to_string(&Event { url: None, details: Default::default(), ..event }).unwrap_or_default()
}

impl Runtime {
    /// Keeps an event in the history, and not in the log.
    pub fn remember(&self, event: Event) {
        self.history.add(event, Now::read());
    }

    /// The oldest first.
    pub fn recall(&self, filter: &Filter) -> Vec<Event> {
        query::recall(&self.history.location, &self.history.index, filter)
    }

    /// Takes a device's events of these kinds, or else all of them, out of the history and off the disk.
    pub fn erase(&self, device: &str, events: &[&str]) {
        if let Err(error) = self.history.erase(device, events, Now::read()) {
            self.log_history_failure(format!("cannot erase the history of {device}: {error}"));
        }
    }

    /// The history's own thread.
    pub(crate) fn keep_history(&self) {
        let mut intake = lock(&self.history.intake);
        // A daemon that is restarted often must still come to save.
        let first = intake.spool.first_due(Now::read().uptime);
        let first = if intake.settings.keeps_anything() { first } else { Duration::ZERO };
        self.history.save_by(&mut intake, first);
        drop(intake);
        let mut has_failed = false;
        loop {
            self.history.wait_until_due();
            let saved = self.history.save(Now::read());
            if let (Err(error), false) = (&saved, has_failed) {
                let place = directory(&self.history.location);
                self.log_history_failure(format!(
                    "cannot write {}, so the latest history lasts only until the machine restarts: {error}",
                    place.display()
                ));
            }
            has_failed = saved.is_err();
        }
    }

    fn log_history_failure(&self, message: String) {
        self.log_only(&Event::new(Level::Warning, "history-failed", message));
    }
}
