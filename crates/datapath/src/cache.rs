//! Compiled policies, and refusals, so that the same work is not done twice.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use limen_error::{Class, Result};

use crate::compile::{Compiled, Job};
use crate::digest::Digest;

/// The room for results that nothing has asked for lately.
const MAX_IDLE_BYTES: usize = 2 << 20;
const BYTES_FOR_A_REFUSAL: usize = 512;
/// A job that failed for the machine's sake, and not the policy's, is tried again after this long.
const RETRY_DELAY: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Cache {
    entries: HashMap<Digest, Entry>,
    jobs: Vec<Job>,
    /// Counts the calls of [`Self::evict`].
    round: u64,
}

#[derive(Default)]
struct Entry {
    result: Option<Result<Arc<Compiled>>>,
    finished: Option<Instant>,
    is_running: bool,
    last_used: u64,
}

impl Cache {
    /// The result, if there is one yet.
    pub fn get(&mut self, key: Digest) -> Option<Result<Arc<Compiled>>> {
        let entry = self.entries.get_mut(&key)?;
        entry.last_used = self.round;
        entry.result.clone()
    }

    /// Whether the last try failed for a cause that may have passed by now.
    pub fn is_due_for_retry(&self, key: Digest) -> bool {
        self.entries.get(&key).is_some_and(|entry| {
            matches!(&entry.result, Some(Err(error)) if error.class == Class::Machine)
                && entry.finished.is_some_and(|time| time.elapsed() >= RETRY_DELAY)
        })
    }

    /// Queues the job, unless one with this key is under way.
    pub fn order(&mut self, key: Digest, job: impl FnOnce() -> Job) {
        let entry = self.entries.entry(key).or_default();
        entry.last_used = self.round;
        if !entry.is_running {
            entry.is_running = true;
            self.jobs.push(job());
        }
    }

    pub fn has_pending(&self) -> bool {
        self.entries.values().any(|entry| entry.is_running)
    }

    pub fn take_jobs(&mut self) -> Vec<Job> {
        std::mem::take(&mut self.jobs)
    }

    pub fn put(&mut self, key: Digest, result: Result<Compiled>) {
        let result = Some(result.map(Arc::new));
        self.entries
            .insert(key, Entry { result, finished: Some(Instant::now()), is_running: false, last_used: self.round });
    }

    /// Forgets a job that was never run.
    pub fn cancel(&mut self, key: Digest) {
        if let Some(entry) = self.entries.get_mut(&key) {
            entry.is_running = false;
        }
    }

    /// Whether anything has asked for this in the present round or the last.
    pub fn is_wanted(&self, key: Digest) -> bool {
        self.entries.get(&key).is_some_and(|entry| entry.last_used + 1 >= self.round)
    }

    /// Ends a round. What was asked for in it stays, whatever its size.
    pub fn evict(&mut self) {
        let size = |entry: &Entry| match &entry.result {
            Some(Ok(compiled)) => compiled.size(),
            _ => BYTES_FOR_A_REFUSAL,
        };
        let idle = self.entries.iter().filter(|(_, entry)| entry.last_used < self.round && !entry.is_running);
        let mut idle: Vec<_> = idle.map(|(key, entry)| (entry.last_used, size(entry), *key)).collect();
        idle.sort_unstable();
        let mut kept = 0;
        for (_, bytes, key) in idle.into_iter().rev() {
            // The newest stays even if it is over the bound by itself.
            if kept > 0 && kept + bytes > MAX_IDLE_BYTES {
                self.entries.remove(&key);
            } else {
                kept += bytes;
            }
        }
        self.round += 1;
    }
}
