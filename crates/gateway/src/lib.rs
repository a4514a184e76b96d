//! The manager of a network: it finds devices, fetches their MUD files, and keeps the kernel as its state says.
//!
//! It has one thread, which takes a batch of [`Event`]s, changes the `state`, saves that, and only then
//! enforces it. `workers` read whatever comes from outside, and `review` says what needs approval.

mod devices;
mod enforce;
mod files;
mod messages;
mod named;
mod report;
mod requests;
mod review;
mod settings;
mod setup;
mod shelf;
mod state;
mod workers;

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use limen_network::kernel::{Bypass, Lan, Monitor, News, Tap, Watcher};
use limen_network::listen::{Heard, Lookup};
use limen_network::{Backend, BackendKind, Mac, Site};
pub use messages::{Change, Counts, Detail, Proposal, Query, RecentDrop, Request, Standing, Status, Summary};
pub(crate) use named::NamedFiles;
use serde_json::Value;
pub use settings::Settings;
pub(crate) use settings::find_host_bits;
use setup::Setup;
use shelf::Shelf;
use state::State;
pub use state::Via;
pub use workers::{Role, work};

use crate::log::{Entry, Level, Log, Sink};
use crate::{Config, Error, store};

const TICK: Duration = Duration::from_millis(250);
/// Between looks at whether the kernel still has the rules, and at what gets round them.
const AUDIT: Duration = Duration::from_secs(5);
/// Past this many, the workers wait, and the kernel drops what the listener has not read.
const MAX_EVENTS: usize = 1024;

enum Event {
    Heard(Heard),
    Done(files::Outcome),
    Died(Role),
    News(News),
    Request(Request, SyncSender<Result<Value, Error>>),
}

#[derive(Clone)]
pub(crate) struct Handle(SyncSender<Event>);

impl Handle {
    pub fn ask(&self, request: Request) -> Result<Value, Error> {
        let (reply, answer) = sync_channel(1);
        let answer = self.0.send(Event::Request(request, reply)).ok().and_then(|()| answer.recv().ok());
        answer.unwrap_or_else(|| Err(Error::Machine("the daemon is stopping".into())))
    }
}

struct Manager {
    setup: Setup,
    path: PathBuf,
    state: State,
    is_saved: bool,
    shelf: Shelf,
    backend: Backend,
    tap: Tap,
    lan: Lan,
    /// The LAN's, with the controllers.
    site: Site,
    news: Option<News>,
    /// The devices whose rules in the kernel are out of date, and whether their policy may be another.
    stale: BTreeMap<Mac, bool>,
    is_attached: bool,
    refusals: HashMap<Mac, String>,
    workers: workers::Workers,
    jobs: files::Jobs,
    lookups: Vec<Lookup>,
    watcher: Option<Watcher>,
    drops: HashMap<Mac, VecDeque<RecentDrop>>,
    /// By what it is that fails.
    problems: BTreeMap<&'static str, String>,
    bypasses: Vec<Bypass>,
    counts: Counts,
    log: Log,
}

fn path(config: &Config) -> PathBuf {
    config.state_directory.join("network.json")
}

/// Whether a network has ever been managed.
pub(crate) fn has_state(config: &Config) -> bool {
    path(config).exists()
}

fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}

/// Reads all that the settings name, and changes nothing.
pub fn check(config: &Config) -> Result<(), Error> {
    Setup::read(config, config.network.backend.unwrap_or(BackendKind::Bpf)).map(drop)
}

/// Takes out its rules of nftables or iptables, if it has any.
pub(crate) fn suspend(config: &Config) -> Result<(), Error> {
    let used = store::load::<State>(&path(config))?.backend.filter(|&kind| kind != BackendKind::Bpf);
    Ok(used.map_or(Ok(()), |kind| Backend::new(kind, None)?.clear(&Lan::default()))?)
}

/// Returns once what is stored is in force, with what the settings' files held.
pub(crate) fn start(config: &Config, sink: Sink) -> Result<(Handle, NamedFiles), Error> {
    let (config, (events, inbox), (report, outcome)) = (config.clone(), sync_channel(MAX_EVENTS), sync_channel(1));
    let handle = Handle(events);
    let own = handle.clone();
    // Workers end with the thread that started them, so this one starts them all.
    let manager = thread::spawn(move || match Manager::open(&config, own, sink) {
        Ok(mut manager) => {
            if report.send(Ok(std::mem::take(&mut manager.setup.files))).is_ok() {
                manager.run(&inbox);
            }
        }
        Err(error) => _ = report.send(Err(error)),
    });
    let files =
        outcome.recv().unwrap_or_else(|_| Err(Error::Machine("the manager of the network did not start".into())))?;
    // A daemon that only seems to run would never be started again.
    thread::spawn(move || manager.join().map_or_else(|_| std::process::abort(), drop));
    Ok((handle, files))
}

impl Manager {
    /// With the first back end that works.
    fn open(config: &Config, handle: Handle, sink: Sink) -> Result<Self, Error> {
        let monitor = Monitor::open()?;
        let mut outcome = Err(Error::Machine(String::new()));
        for kind in
            BackendKind::ALL.into_iter().filter(|&kind| config.network.backend.is_none_or(|chosen| chosen == kind))
        {
            outcome = match outcome {
                Err(Error::Machine(earlier)) => {
                    Self::with(kind, config, handle.clone(), sink).map_err(|error| match error {
                        Error::Machine(cause) if !earlier.contains(&cause) => {
                            Error::Machine(format!("{earlier}\n{cause}").trim().into())
                        }
                        Error::Machine(_) => Error::Machine(earlier),
                        other => other,
                    })
                }
                settled => settled,
            };
        }
        let mut manager = outcome?;
        if let Some(former) = manager.state.backend.filter(|&former| former != manager.backend.kind) {
            let cleared = Backend::new(former, None).and_then(|former| former.clear(&manager.lan));
            manager.note("former back end", cleared.map_err(Error::from));
        }
        (manager.state.backend, manager.is_saved) = (Some(manager.backend.kind), false);
        manager.save()?;
        manager.problems.extend(config.problem().map(|problem| ("settings", problem.into())));
        if !manager.setup.lost.is_empty() {
            manager.note("files", Err(Error::Input(manager.setup.lost.join("\n"))));
        }
        manager.start_workers()?;
        manager.greet();
        thread::spawn(move || while handle.0.send(Event::News(monitor.wait())).is_ok() {});
        Ok(manager)
    }

    fn with(kind: BackendKind, config: &Config, handle: Handle, sink: Sink) -> Result<Self, Error> {
        let (setup, path) = (Setup::read(config, kind)?, path(config));
        let mut manager = Self {
            state: store::load(&path)?,
            is_saved: true,
            shelf: Shelf::open(config.state_directory.join("network-files")),
            backend: Backend::new(kind, u32::try_from(setup.settings.burst).ok().filter(|&burst| burst > 0))?,
            tap: Tap::open()?,
            lan: Lan::default(),
            site: Site::default(),
            news: None,
            stale: BTreeMap::new(),
            is_attached: false,
            refusals: HashMap::new(),
            workers: workers::Workers::new(setup.user, handle),
            jobs: files::Jobs::new(setup.settings.fetches_per_minute),
            lookups: Vec::new(),
            watcher: None,
            drops: HashMap::new(),
            problems: BTreeMap::new(),
            bypasses: Vec::new(),
            counts: Counts::default(),
            log: Log::new(sink),
            setup,
            path,
        };
        manager.survey()?;
        manager.take_up_bindings();
        manager.follow_neighbours()?;
        manager.update_site();
        manager.save()?;
        manager.enforce().map(|()| manager)
    }

    fn run(mut self, inbox: &Receiver<Event>) {
        let (mut audited, mut polled) = (Instant::now(), Instant::now());
        loop {
            let _ = self.settle();
            let first = inbox.recv_timeout(TICK).ok();
            first.into_iter().chain(inbox.try_iter().take(MAX_EVENTS)).for_each(|event| self.handle(event));
            if polled.elapsed() >= TICK {
                polled = Instant::now();
                self.collect_drops();
            }
            if audited.elapsed() >= AUDIT {
                self.audit();
                audited = Instant::now();
            }
        }
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Heard(heard) => self.hear(heard),
            Event::Done(outcome) => self.conclude(outcome),
            Event::Died(role) => self.bury(role),
            Event::News(news) if self.news != Some(News::Interfaces) => self.news = Some(news),
            Event::News(_) => {}
            Event::Request(request, reply) => _ = reply.send(self.answer(request)),
        }
    }

    /// Does whatever the state calls for. What fails is told, and tried again the next time.
    fn settle(&mut self) -> Result<(), Error> {
        if let Some(news) = self.news.take() {
            let surveyed =
                if news == News::Interfaces { self.survey() } else { Ok(()) }.and_then(|()| self.follow_neighbours());
            self.note("interfaces", surveyed);
        }
        self.review();
        self.order_fetches();
        self.update_site();
        // Confining matters more than remembering, so a full disk does not stop it.
        let outcomes = [("state", self.save()), ("rules", self.enforce())];
        let lookups = std::mem::take(&mut self.lookups);
        if !lookups.is_empty() {
            let bound = self.backend.bind(&lookups);
            self.note("names", bound.map_err(Error::from));
        }
        let failures: Vec<_> = outcomes.into_iter().filter_map(|(what, outcome)| self.note(what, outcome)).collect();
        if failures.is_empty() { Ok(()) } else { Err(Error::Machine(failures.join("\n"))) }
    }

    /// Logs a failure when it is new, and gives it.
    fn note(&mut self, what: &'static str, outcome: Result<(), Error>) -> Option<String> {
        let Err(problem) = outcome.map_err(|error| error.to_string()) else {
            self.problems.remove(what);
            return None;
        };
        if self.problems.insert(what, problem.clone()).as_ref() != Some(&problem) {
            self.log.add(Entry::new(Level::Error, "problem", &problem));
        }
        Some(problem)
    }

    fn save(&mut self) -> Result<(), Error> {
        if !self.is_saved {
            self.shelf.save()?;
            store::save(&self.path, &self.state)?;
            let versions = self.state.files.values().flat_map(|file| file.accepted.iter().chain(&file.offered));
            self.shelf.keep_only(&versions.map(|version| &version.digest).collect());
            self.is_saved = true;
        }
        Ok(())
    }
}
