//! Services with their types erased, so that the daemon can hold a list of them.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, PoisonError};
use std::{process, thread};

use limen_error::{Error, Result};
use serde_json::Value;

use crate::config::Config;
use crate::control;
use crate::mailbox::Mailbox;
use crate::runtime::Runtime;
use crate::service::{LAST_GOOD, Reply, Service, turn};
use crate::store::Batch;

/// All that the daemon needs to know of a service.
#[derive(Clone, Copy)]
pub struct Registration {
    pub(crate) name: &'static str,
    pub(crate) check: fn(&Config) -> Result<()>,
    pub(crate) start: fn(&Runtime) -> Box<dyn Running>,
    pub(crate) suspend: fn(&Config) -> Result<()>,
    parse: fn(&Config) -> Result<()>,
}

impl Registration {
    pub const fn of<S: Service>() -> Self {
        Self {
            name: S::NAME,
            check: |config| S::read_settings(config, &S::Settings::default()).map(drop),
            start: |runtime| Box::new(Thread::<S>::start(runtime.for_service(S::NAME))),
            suspend: crate::client::suspend_one::<S>,
            parse: S::parse_settings,
        }
    }

    /// Reads the service's table of the settings, and nothing that it names.
    pub fn parse_settings(&self, config: &Config) -> Result<()> {
        (self.parse)(config)
    }
}

/// Lifts all that is in force, and keeps what is stored, so that it comes back when the daemon next starts.
pub fn suspend(config: &Config, services: &[Registration]) -> Result<()> {
    let outcomes: Vec<_> = services.iter().map(|service| (service.suspend)(config)).collect();
    outcomes.into_iter().collect()
}

/// A service on its thread. Each call waits for its answer.
pub trait Running: Send + Sync {
    fn ask(&self, request: Value) -> Result<Value>;

    /// Reads new settings, and has the service get ready for them. What this gives puts them in force.
    fn try_settings(&self, config: &Config) -> Result<Box<dyn FnOnce() -> Result<()> + '_>>;

    fn finish_starting(&self);

    fn has_policies(&self) -> bool;
}

struct Thread<S: Service> {
    runtime: Runtime,
    mailbox: Mailbox<S>,
    settings: Mutex<Arc<S::Settings>>,
}

impl<S: Service> Thread<S> {
    fn start(runtime: Runtime) -> Self {
        let settings = Arc::new(first_settings::<S>(&runtime));
        let started =
            Self { runtime: runtime.clone(), mailbox: Mailbox::default(), settings: Mutex::new(settings.clone()) };
        let mailbox = started.mailbox.clone();
        let run = move || {
            let mut service = S::open(runtime, settings, mailbox.clone());
            loop {
                turn(&mut service, &mailbox, || false);
            }
        };
        // A daemon that only seems to run would never be started again.
        thread::spawn(|| panic::catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|_| process::abort()));
        started
    }

    fn call(&self, task: impl FnOnce(&mut S, Reply) + Send + 'static) -> Result<Value> {
        let (reply, answer) = Reply::channel();
        self.mailbox.request(|service| task(service, reply));
        answer.recv().unwrap_or_else(|_| Err(Error::machine("the request was dropped")))
    }
}

/// The last good settings are in force before the file is looked at. An earlier release kept none, so after an upgrade
/// the file is all that there is.
fn first_settings<S: Service>(runtime: &Runtime) -> S::Settings {
    let none = S::Settings::default();
    if let Some(last_good) = runtime.store.get(LAST_GOOD, S::NAME) {
        return last_good;
    }
    let has_state = runtime.config.store_location().has_state();
    let settings = match S::read_settings(&runtime.config, &none) {
        Ok(settings) => settings,
        Err(_) if has_state => S::read_settings(&runtime.config.lenient(), &none).unwrap_or(none),
        Err(_) => none,
    };
    save::<S>(runtime, &settings);
    settings
}

fn save<S: Service>(runtime: &Runtime, settings: &S::Settings) {
    // A machine that has never been set up needs no store.
    if *settings != S::Settings::default() || runtime.store.keys(LAST_GOOD).contains(S::NAME) {
        let mut batch = Batch::default();
        batch.put(LAST_GOOD, S::NAME, settings);
        runtime.store.write(batch);
    }
}

impl<S: Service> Running for Thread<S> {
    fn ask(&self, request: Value) -> Result<Value> {
        let request = serde_json::from_value(request).map_err(control::other_release)?;
        self.call(|service, reply| service.answer(request, reply))
    }

    fn try_settings(&self, config: &Config) -> Result<Box<dyn FnOnce() -> Result<()> + '_>> {
        let current = self.settings.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let settings = Arc::new(S::read_settings(config, &current)?);
        let candidate = settings.clone();
        self.call(|service, reply| service.try_settings(candidate, reply))?;
        Ok(Box::new(move || {
            save::<S>(&self.runtime, &settings);
            *self.settings.lock().unwrap_or_else(PoisonError::into_inner) = settings.clone();
            self.call(|service, reply| service.set_settings(settings, reply)).map(drop)
        }))
    }

    fn finish_starting(&self) {
        // What has failed is recorded as a problem.
        let _ = self.call(S::finish_starting);
    }

    fn has_policies(&self) -> bool {
        self.call(|service, reply| reply.send(Ok(service.has_policies()))) == Ok(Value::Bool(true))
    }
}
