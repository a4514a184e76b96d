//! What the services share: the store, the log, and the list of what is wrong.

use std::collections::BTreeMap;
use std::os::unix::net::UnixStream;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use limen_error::{Error, Result};

use crate::alerts::Alerts;
use crate::config::Config;
use crate::event::{Event, Level, Log, Sink};
use crate::history::History;
use crate::settings::OwnSettings;
use crate::status::Status;
use crate::store::Store;

/// Stands in for a service's name, where a problem is that of all.
const COMMON: &str = "";
const SETTINGS: &str = "settings";
const PROBLEM: &str = "problem";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Daemon,
    /// The daemon, while the state directory may not be mounted. It changes nothing that is stored.
    Early,
    /// No daemon is running, and this process carries out one request.
    Command,
}

/// Each service has a clone under its own name.
#[derive(Clone)]
pub struct Runtime {
    /// As they were at the start. The directories stay the same.
    pub config: Arc<Config>,
    pub store: Store,
    pub mode: Mode,
    /// The kernel's command line has `limen=off`, which says to enforce nothing, for a rescue.
    pub is_off: bool,
    pub(crate) history: Arc<History>,
    pub(crate) alerts: Arc<Alerts>,
    service: &'static str,
    shared: Arc<Mutex<Shared>>,
}

struct Shared {
    log: Log,
    /// By service and subject.
    problems: BTreeMap<(&'static str, &'static str), String>,
}

impl Runtime {
    /// The caller must hold the daemon's lock.
    pub(crate) fn open(config: &Config, mode: Mode, sink: Sink) -> Self {
        let command_line = std::fs::read_to_string("/proc/cmdline").unwrap_or_default();
        let store = Store::open(config.store_location(), mode == Mode::Early);
        let settings = OwnSettings::first(config, &store);
        Self {
            store,
            history: Arc::new(History::new(config.store_location(), mode, settings.history)),
            alerts: Arc::new(Alerts::new(settings.alerts)),
            config: Arc::new(config.clone()),
            mode,
            is_off: command_line.split_whitespace().any(|word| word == "limen=off"),
            service: COMMON,
            shared: Arc::new(Mutex::new(Shared { log: Log::new(sink), problems: BTreeMap::new() })),
        }
    }

    pub(crate) fn for_service(&self, service: &'static str) -> Self {
        Self { service, ..self.clone() }
    }

    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What is about a device, or about the daemon's health, also goes into the history.
    pub fn log(&self, event: Event) {
        self.log_only(&event);
        if event.device.is_some() || ["reloaded", PROBLEM].contains(&&*event.event) {
            self.remember(event);
        }
    }

    pub(crate) fn log_only(&self, event: &Event) {
        self.shared().log.add(event);
    }

    /// Sends an event to the listeners, who may be any local users.
    pub fn publish(&self, event: &Event) {
        self.shared().log.publish(event);
    }

    pub(crate) fn add_listener(&self, listener: UnixStream) {
        self.shared().log.add_listener(listener);
    }

    /// Records how something went. A failure is an alert when it is new, and stays in [`Self::status`] until
    /// the same subject succeeds.
    pub fn record(&self, subject: &'static str, outcome: &Result<()>) {
        let mut shared = self.shared();
        let Err(error) = outcome else {
            shared.problems.remove(&(self.service, subject));
            return;
        };
        let problem = error.one_line();
        let is_new = shared.problems.insert((self.service, subject), problem.clone()).as_ref() != Some(&problem);
        drop(shared);
        // To a command every problem is new, each time that it runs.
        if is_new && self.mode != Mode::Command {
            self.alert(Event::new(Level::Error, PROBLEM, problem));
        }
    }

    pub(crate) fn record_settings(&self, outcome: &Result<()>) {
        self.for_service(COMMON).record(SETTINGS, outcome);
    }

    /// [`Store::sync`], which also records what is wrong with the store.
    pub fn sync_store(&self) -> Result<()> {
        let synced = self.store.sync();
        self.record_store();
        synced
    }

    fn record_store(&self) {
        for (subject, problem) in self.store.problems() {
            self.for_service(COMMON).record(subject, &problem.map_or(Ok(()), Err));
        }
    }

    /// Fails if a change could not be made to last.
    pub fn require_store(&self) -> Result<()> {
        if self.mode == Mode::Early {
            let directory = self.config.state_directory.display();
            return Err(Error::machine(format!(
                "nothing was changed, because the daemon has not yet opened {directory}"
            ))
            .remedy("mount it, and see `systemctl status limen`"));
        }
        Ok(())
    }

    /// With this service's problems, and those of all.
    pub fn status<Details>(&self, details: Details) -> Status<Details> {
        self.record_store();
        let shared = self.shared();
        let own = shared.problems.iter().filter(|((service, _), _)| [COMMON, self.service].contains(service));
        Status {
            daemon: self.mode != Mode::Command,
            problems: own.map(|(_, problem)| problem.clone()).collect(),
            settings_problem: shared.problems.get(&(COMMON, SETTINGS)).cloned(),
            warnings: Vec::new(),
            details,
        }
    }
}
