//! The compilers, whose time is shared among the ports.
//!
//! One port can have two at most, and there is always one more than that. So a port that names hard files delays
//! only itself. A compiler starts when there is work, and ends when there has been none for a while.

use std::collections::{BTreeMap, VecDeque};
use std::io::BufReader;
use std::os::unix::process::ExitStatusExt;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use limen_daemon::worker::{TIMEOUT, User, Worker, receive, send};
use limen_error::{Error, Result, cannot};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::Signal;

use super::compiler::{Done, Task};
use super::inside::Role;

const MAX_FOR_ONE_PORT: usize = 2;
const IDLE_TIME: Duration = Duration::from_secs(2);
const MAX_TIME: Duration = Duration::from_secs(300);
/// Between looks at how much memory a compiler is using.
const WATCH_INTERVAL: Timespec = Timespec { tv_sec: 0, tv_nsec: 20_000_000 };
/// The largest tables, in base 64.
const MAX_RESULT_BYTES: u64 = 128 << 20;

/// A port's name, or `None` for the administrator.
type Origin = Option<String>;

pub struct CompilerPool(Arc<Shared>);

struct Shared {
    queue: Mutex<Queue>,
    has_work: Condvar,
    for_one_port: usize,
    deliver: Box<dyn Fn(Done) + Send + Sync>,
}

#[derive(Default)]
struct Queue {
    lanes: BTreeMap<Origin, Lane>,
    user: User,
    threads: usize,
    idle_threads: usize,
    /// Counts the tasks that have been started.
    clock: u64,
}

#[derive(Default)]
struct Lane {
    tasks: VecDeque<Task>,
    running: usize,
    last_served: u64,
}

impl Queue {
    /// From the lane that has the fewest running, and of those the one that has waited longest.
    fn next(&mut self, for_one_port: usize) -> Option<(Origin, Task)> {
        let ready = self.lanes.iter_mut().filter(|(_, lane)| !lane.tasks.is_empty() && lane.running < for_one_port);
        let (origin, lane) = ready.min_by_key(|(_, lane)| (lane.running, lane.last_served))?;
        self.clock += 1;
        lane.last_served = self.clock;
        lane.running += 1;
        Some((origin.clone(), lane.tasks.pop_front()?))
    }
}

impl CompilerPool {
    pub fn new(deliver: impl Fn(Done) + Send + Sync + 'static) -> Self {
        let for_one_port = thread::available_parallelism().map_or(1, usize::from).min(MAX_FOR_ONE_PORT);
        Self(Arc::new(Shared {
            queue: Mutex::default(),
            has_work: Condvar::new(),
            for_one_port,
            deliver: Box::new(deliver),
        }))
    }

    pub fn submit(&self, user: User, origin: Origin, task: Task) {
        let mut queue = self.0.queue();
        queue.user = user;
        let lane = queue.lanes.entry(origin).or_default();
        lane.tasks.push_back(task);
        let waiting = lane.tasks.len();
        self.0.has_work.notify_one();
        if waiting > queue.idle_threads && queue.threads <= self.0.for_one_port {
            let shared = self.0.clone();
            queue.threads += 1;
            thread::spawn(move || shared.serve());
        }
    }

    /// Takes back the tasks that have not started and are no longer wanted.
    pub fn withdraw(&self, is_wanted: impl Fn(&Task) -> bool) -> Vec<Task> {
        let mut withdrawn = Vec::new();
        for lane in self.0.queue().lanes.values_mut() {
            let (kept, others): (VecDeque<_>, _) = std::mem::take(&mut lane.tasks).into_iter().partition(&is_wanted);
            lane.tasks = kept;
            withdrawn.extend(others);
        }
        withdrawn
    }
}

impl Shared {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Feeds one process, until there has been nothing to do for a while.
    fn serve(&self) {
        let mut worker = None;
        while let Some((origin, task, user)) = self.wait_for_task() {
            let done = run(&mut worker, user, &task).unwrap_or_else(|error| task.fail(error));
            if let Some(lane) = self.queue().lanes.get_mut(&origin) {
                lane.running -= 1;
            }
            (self.deliver)(done);
        }
    }

    fn wait_for_task(&self) -> Option<(Origin, Task, User)> {
        let mut queue = self.queue();
        let mut has_timed_out = false;
        loop {
            if let Some((origin, task)) = queue.next(self.for_one_port) {
                return Some((origin, task, queue.user));
            } else if has_timed_out {
                queue.threads -= 1;
                queue.lanes.retain(|_, lane| lane.running > 0 || !lane.tasks.is_empty());
                return None;
            }
            queue.idle_threads += 1;
            let (woken, wait) = self.has_work.wait_timeout(queue, IDLE_TIME).unwrap_or_else(PoisonError::into_inner);
            queue = woken;
            queue.idle_threads -= 1;
            has_timed_out = wait.timed_out();
        }
    }
}

/// A failure that is the task's own is of the class `Input`, and so is not tried again.
fn run(slot: &mut Option<Worker>, user: User, task: &Task) -> Result<Done> {
    let mut worker = match slot.take() {
        Some(worker) => worker,
        None => Worker::start(Role::Compiler.name(), user, None, false).map_err(cannot("start a compiler"))?,
    };
    let started = std::time::Instant::now();
    let max_bytes = Role::Compiler.max_memory_bytes();
    let too_large = || Error::input(format!("compiling it takes more than {} MiB", max_bytes >> 20));
    if worker.channel.set_read_timeout(Some(TIMEOUT)).and_then(|()| send(&worker.channel, task)).is_ok() {
        while !is_readable(&worker) && started.elapsed() < MAX_TIME {
            if worker.resident_bytes() > max_bytes {
                return Err(too_large());
            }
        }
        if let Some(done) = receive(&mut BufReader::new(&worker.channel), MAX_RESULT_BYTES) {
            *slot = Some(worker);
            return Ok(done);
        }
    }
    let signal = worker.stop().ok().and_then(|status| status.signal());
    if started.elapsed() >= MAX_TIME {
        Err(Error::input(format!("compiling it takes more than {} seconds", MAX_TIME.as_secs())))
    } else if signal.is_some_and(|signal| ![Signal::KILL, Signal::TERM].map(Signal::as_raw).contains(&signal)) {
        Err(too_large())
    } else {
        Err(Error::machine("a compiler has stopped"))
    }
}

/// Waits for no longer than [`WATCH_INTERVAL`].
fn is_readable(worker: &Worker) -> bool {
    poll(&mut [PollFd::new(&worker.channel, PollFlags::IN)], Some(&WATCH_INTERVAL)).is_ok_and(|ready| ready > 0)
}
