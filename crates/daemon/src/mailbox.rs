//! How other threads hand work to a service's thread.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Past this many reports, their senders wait. That holds a flood back in its worker.
const MAX_REPORTS: usize = 1024;

pub type Task<S> = Box<dyn FnOnce(&mut S) + Send>;

pub struct Mailbox<S>(Arc<Shared<S>>);

struct Shared<S> {
    queues: Mutex<Queues<S>>,
    has_tasks: Condvar,
    has_room: Condvar,
}

struct Queues<S> {
    requests: VecDeque<Task<S>>,
    reports: VecDeque<Task<S>>,
}

impl<S> Clone for Mailbox<S> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<S> Default for Mailbox<S> {
    fn default() -> Self {
        let queues = Mutex::new(Queues { requests: VecDeque::new(), reports: VecDeque::new() });
        Self(Arc::new(Shared { queues, has_tasks: Condvar::new(), has_room: Condvar::new() }))
    }
}

impl<S> Mailbox<S> {
    fn queues(&self) -> MutexGuard<'_, Queues<S>> {
        self.0.queues.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// For what the administrator asks. It never waits behind reports.
    pub fn request(&self, task: impl FnOnce(&mut S) + Send + 'static) {
        self.queues().requests.push_back(Box::new(task));
        self.0.has_tasks.notify_one();
    }

    /// For what workers and the kernel report. It waits for room.
    pub fn report(&self, task: impl FnOnce(&mut S) + Send + 'static) {
        let waited = self.0.has_room.wait_while(self.queues(), |queues| queues.reports.len() >= MAX_REPORTS);
        waited.unwrap_or_else(PoisonError::into_inner).reports.push_back(Box::new(task));
        self.0.has_tasks.notify_one();
    }

    /// Waits for tasks for at most `timeout`, and takes them all. Reports come first, so that answers reflect them.
    pub(crate) fn take(&self, timeout: Option<Duration>) -> Vec<Task<S>> {
        let is_empty = |queues: &mut Queues<S>| queues.requests.is_empty() && queues.reports.is_empty();
        let waited = self.0.has_tasks.wait_timeout_while(self.queues(), timeout.unwrap_or(Duration::MAX), is_empty);
        let (mut queues, _) = waited.unwrap_or_else(PoisonError::into_inner);
        let mut tasks: Vec<_> = queues.reports.drain(..).collect();
        tasks.extend(queues.requests.drain(..));
        self.0.has_room.notify_all();
        tasks
    }
}
