//! Keeps the policies for peripherals in force: the module's, and the gate on plugging in.

mod cards;
mod enforce;
mod impact;
mod messages;
mod report;
mod requests;
mod service;
mod stack;
mod state;
mod verdicts;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;
use std::{fs, mem};

use limen_peripherals::kernel::Module;
pub use messages::{DeviceStatus, Impact, InterfaceStatus, Loss, Notice, PolicyStatus, Request, RuleStatus, Status};
use rustix::time::{ClockId, clock_gettime};
pub(crate) use service::Service;
use stack::Policy;
pub use state::Applied;
use state::{Boot, State};

use crate::{Config, Error, logind, store};

pub(crate) struct Manager {
    config: Config,
    state: State,
    /// What the file has.
    saved: State,
    policies: Vec<Policy>,
    known: Vec<enforce::Known>,
    /// By their instances.
    cards: BTreeMap<String, cards::Known>,
    is_first_look_at_cards: bool,
    is_daemon: bool,
    /// Nothing is to be enforced.
    is_off: bool,
    is_locked: bool,
    /// The gate's events and drops, by policy and rule.
    tallies: BTreeMap<(String, Option<usize>), (u64, u64)>,
    /// What is wrong now, by what it is wrong with.
    problems: BTreeMap<&'static str, String>,
    log: Vec<String>,
    notices: Vec<Notice>,
}

fn path(config: &Config) -> PathBuf {
    config.state_directory.join("peripherals.json")
}

/// Whether any policy or decision has ever been stored.
pub fn has_state(config: &Config) -> bool {
    path(config).exists()
}

/// The stored policies by name, to put names to the module's drops.
pub fn stored(config: &Config) -> Result<BTreeMap<String, limen_peripherals::Rules>, Error> {
    let policies = stack::read(&store::load::<State>(&path(config))?.policies)?;
    Ok(policies.into_iter().map(|policy| (policy.applied.name, policy.rules)).collect())
}

/// Opens what the stored state has closed.
pub(crate) fn suspend(config: &Config) -> Result<(), Error> {
    let mut manager = Manager { is_off: true, ..Manager::open(config, false)? };
    // With nothing stored, a bus that is closed is another program's.
    if !manager.state.is_blank() {
        manager.start();
    }
    manager.problems.into_values().next().map_or(Ok(()), |problem| Err(Error::Machine(problem)))
}

fn milliseconds_since_boot() -> u64 {
    Duration::try_from(clock_gettime(ClockId::Boottime)).unwrap_or_default().as_millis() as u64
}

impl Manager {
    /// Changes nothing on the machine.
    pub fn open(config: &Config, is_daemon: bool) -> Result<Self, Error> {
        let saved: State = store::load(&path(config))?;
        let (mut state, mut log) = (saved.clone(), Vec::new());
        let id = fs::read_to_string("/proc/sys/kernel/random/boot_id").unwrap_or_default().trim().to_owned();
        if state.boot.id != id {
            // A daemon in the initramfs may have closed the buses already.
            let early = store::load::<State>(&config.runtime_directory.join("early/peripherals.json"));
            state.boot = early
                .ok()
                .map(|early| early.boot)
                .filter(|boot| boot.id == id)
                .unwrap_or(Boot { id, ..Boot::default() });
            if let Some(trial) = state.trial.take() {
                state.policies = trial.before;
                log.push("the last change was not confirmed before the restart, so it is undone".into());
            }
        }
        let (policies, config) = (stack::read(&state.policies)?, config.clone());
        let (known, cards, tallies, problems, notices) = Default::default();
        Ok(Self {
            config,
            state,
            saved,
            policies,
            known,
            cards,
            is_first_look_at_cards: true,
            is_daemon,
            is_off: crate::is_off(),
            is_locked: false,
            tallies,
            problems,
            log,
            notices,
        })
    }

    /// Puts the stored state in force, as far as this machine can. `status` has the rest.
    pub fn start(&mut self) {
        if self.state.policies.iter().any(|policy| !policy.monitor) {
            // So that buses are closed from their start. It may be built in, or there may be no USB.
            let _ = std::process::Command::new("modprobe").args(["--quiet", "usbcore"]).status();
        }
        self.install();
        self.look(true);
    }

    /// After any event: undoes a change whose time is up, and judges what is new.
    pub fn attend(&mut self) {
        if self.next_deadline() == Some(Duration::ZERO) {
            self.state.policies = self.state.trial.take().map(|trial| trial.before).unwrap_or_default();
            self.policies = stack::read(&self.state.policies).unwrap_or_default();
            self.log.push("the last change was not confirmed in time, so it is undone".into());
            self.install();
            self.judge_afresh(true);
        }
        self.look(false);
    }

    fn install(&mut self) {
        let installed = stack::install(if self.is_off { &[] } else { &self.policies });
        self.note("module", installed.map_err(|error| format!("the rules on traffic are not in force: {error}")));
    }

    fn look(&mut self, is_first_look: bool) {
        if self.needs_logind() {
            let answer = logind::is_locked();
            if let Some(is_locked) = answer.as_ref().ok().copied().filter(|&now| now != self.is_locked) {
                self.is_locked = is_locked;
                self.judge_afresh(false);
            }
            let told =
                Module::open().and_then(|module| module.map_or(Ok(()), |module| module.set_locked(self.is_locked)));
            let outcome = answer.map_err(|error| format!("cannot ask logind whether the screen is locked: {error}"));
            self.note("logind", outcome.and_then(|_| told.map_err(|error| error.to_string())));
        }
        let enforced = self.enforce_on_cards();
        self.note("cards", enforced.map_err(|error| error.to_string()));
        let enforced = self.enforce(is_first_look);
        self.note("gate", enforced.map_err(|error| error.to_string()));
    }

    fn judge_afresh(&mut self, is_new_policy: bool) {
        for known in &mut self.known {
            known.verdict = None;
            known.circumstances.was_present |= is_new_policy;
        }
        for known in self.cards.values_mut() {
            known.rulings = None;
            known.circumstances.was_present |= is_new_policy;
        }
    }

    /// A problem is logged when it starts.
    fn note(&mut self, subject: &'static str, outcome: Result<(), String>) {
        match outcome {
            Ok(()) => drop(self.problems.remove(subject)),
            Err(problem) if self.problems.insert(subject, problem.clone()).is_none() => self.log.push(problem),
            Err(_) => {}
        }
    }

    fn save(&mut self) -> Result<(), Error> {
        let is_trivial = self.saved == State::default() && self.state.is_blank();
        if self.state != self.saved && !is_trivial {
            store::save(&path(&self.config), &self.state)?;
            self.saved = self.state.clone();
        }
        Ok(())
    }

    /// Early in a boot the disk may be read-only, which must not keep a policy from being enforced.
    fn save_quietly(&mut self) {
        let saved = self.save();
        self.note("state", saved.map_err(|error| error.to_string()));
    }

    pub fn needs_logind(&self) -> bool {
        !self.is_off && self.policies.iter().any(|policy| policy.rules.reads_the_screens_lock())
    }

    /// The time left to confirm a change in.
    pub fn next_deadline(&self) -> Option<Duration> {
        self.state
            .trial
            .as_ref()
            .map(|trial| Duration::from_millis(trial.deadline.saturating_sub(milliseconds_since_boot())))
    }

    pub fn take_log(&mut self) -> Vec<String> {
        mem::take(&mut self.log)
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        mem::take(&mut self.notices)
    }
}
