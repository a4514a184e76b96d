//! Keeps the policies for peripherals in force: the module's, and the gate on plugging in.

mod cards;
mod enforce;
mod impact;
mod messages;
mod modules;
mod remount;
mod report;
mod requests;
mod service;
mod stack;
mod state;
mod verdicts;

use std::collections::BTreeMap;
use std::time::Duration;
use std::{fs, mem};

use limen_peripherals::kernel::Module;
pub use messages::{DeviceStatus, Impact, InterfaceStatus, Loss, Notice, PolicyStatus, Request, RuleStatus, Status};
use rustix::time::{ClockId, clock_gettime};
pub(crate) use service::Service;
use stack::Policy;
pub use state::Applied;
use state::{Boot, State};

use crate::{Config, Error, boot, logind, store};

const FILE: &str = "peripherals.json";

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
    /// The state directory may not be mounted, so the state is saved only for the daemon that takes over.
    is_early: bool,
    /// The copy for the next boot is known to be of the saved state.
    is_copied: bool,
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

/// Whether any policy or decision has ever been stored.
pub fn has_state(config: &Config) -> bool {
    boot::source(config, FILE).exists()
}

/// The stored policies by name, to put names to the module's drops.
pub fn stored(config: &Config) -> Result<BTreeMap<String, limen_peripherals::Rules>, Error> {
    let policies = stack::read(&store::load::<State>(&boot::source(config, FILE))?.policies)?;
    Ok(policies.into_iter().map(|policy| (policy.applied.name, policy.rules)).collect())
}

fn in_state_directory(config: &Config) -> Result<State, Error> {
    store::load(&config.state_directory.join(FILE))
}

/// Whether the state directory's file can be read, if there is one.
pub(crate) fn check(config: &Config) -> Result<(), Error> {
    in_state_directory(config).map(drop)
}

pub(crate) fn has_run_in_this_boot(config: &Config) -> bool {
    in_state_directory(config).is_ok_and(|state| state.boot.id == boot_id())
}

fn boot_id() -> String {
    fs::read_to_string("/proc/sys/kernel/random/boot_id").unwrap_or_default().trim().to_owned()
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
        let saved: State = store::load(&boot::source(config, FILE))?;
        let (mut state, mut log) = (saved.clone(), Vec::new());
        let id = boot_id();
        if state.boot.id != id {
            // An early daemon may have closed the buses already.
            let early = store::load::<State>(&boot::early_directory(config).join(FILE));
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
            is_early: boot::is_early(&config),
            is_copied: false,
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
            let mut state = self.state.clone();
            state.policies = state.trial.take().map(|trial| trial.before).unwrap_or_default();
            let policies = stack::read(&state.policies).unwrap_or_default();
            if let Ok(impact) = self.assess(&state, &policies, true) {
                self.remount_read_only(&impact.write_protected);
            }
            (self.state.policies, self.state.trial, self.policies) = (state.policies, None, policies);
            self.log.push("the last change was not confirmed in time, so it is undone".into());
            self.install();
            self.judge_afresh(true);
        }
        self.look(false);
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
            let directory =
                if self.is_early { boot::early_directory(&self.config) } else { self.config.state_directory.clone() };
            store::save(&directory.join(FILE), &self.state)?;
            self.saved = self.state.clone();
            self.is_copied = false;
        }
        if !self.is_copied && !self.is_early {
            let copied = boot::save_copy(&self.config, FILE, &State { boot: Boot::default(), ..self.state.clone() });
            self.is_copied = copied.is_ok();
            self.note("copy", copied.map_err(|error| error.to_string()));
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
