//! Requests that cannot be answered at once.
//!
//! A change is first on *trial*, while all that it needs is compiled. Only then is it made, so a refusal changes nothing.
//! Its answer then *waits* until the kernel holds it.

use std::time::{Duration, Instant};

use limen_datapath::Readiness;
use limen_error::{Error, Result};
use limen_network::Mac;

use super::Manager;

/// How long a change may take to come into force once it is made.
const CHANGE_TIMEOUT: Duration = Duration::from_secs(60);
/// How long a question waits for policies that are being compiled.
const QUESTION_TIMEOUT: Duration = Duration::from_millis(500);

type Then<T> = Box<dyn FnOnce(&mut Manager, T)>;

#[derive(Default)]
pub struct Pending {
    trials: Vec<Trial>,
    waiters: Vec<Waiter>,
}

struct Trial {
    check: Box<dyn FnMut(&mut Manager) -> Readiness>,
    then: Then<Result<()>>,
}

/// What an answer waits for.
pub enum Awaited {
    /// A change to these devices.
    Devices(Vec<Mac>),
    /// A change to any number of them, all of which is compiled already. It is made in one pass.
    Everything,
    /// Only the next pass, and for a moment the compilers. It changes nothing.
    Question,
}

struct Waiter {
    awaited: Awaited,
    deadline: Instant,
    /// The devices that are not as they should be yet. It is filled in by the first pass.
    remaining: Option<Vec<Mac>>,
    then: Then<Outcome>,
}

pub struct Outcome {
    pub enforced: Result<()>,
    pub saved: Result<()>,
}

impl Outcome {
    pub fn both(self) -> Result<()> {
        self.enforced?;
        self.saved.map_err(|error| error.context("the change is in force, but only until the machine restarts"))
    }
}

impl Pending {
    pub fn is_empty(&self) -> bool {
        self.trials.is_empty() && self.waiters.is_empty()
    }

    pub fn has_trials(&self) -> bool {
        !self.trials.is_empty()
    }

    pub fn has_changes(&self) -> bool {
        self.waiters.iter().any(|waiter| !matches!(waiter.awaited, Awaited::Question))
    }

    pub fn has_large_change(&self) -> bool {
        self.waiters.iter().any(|waiter| matches!(waiter.awaited, Awaited::Everything))
    }
}

impl Manager {
    /// `check` is asked in each pass until it no longer says that it is compiling. `then` is given its verdict.
    pub(super) fn try_out(
        &mut self,
        check: impl FnMut(&mut Self) -> Readiness + 'static,
        then: impl FnOnce(&mut Self, Result<()>) + 'static,
    ) {
        self.pending.trials.push(Trial { check: Box::new(check), then: Box::new(then) });
        self.is_stale = true;
    }

    pub(super) fn wait_for(&mut self, awaited: Awaited, then: impl FnOnce(&mut Self, Outcome) + 'static) {
        let timeout = if matches!(awaited, Awaited::Question) { QUESTION_TIMEOUT } else { CHANGE_TIMEOUT };
        let waiter = Waiter { awaited, deadline: Instant::now() + timeout, remaining: None, then: Box::new(then) };
        self.pending.waiters.push(waiter);
        self.is_stale = true;
    }

    /// Whether any trial has ended.
    pub(super) fn advance_trials(&mut self) -> bool {
        let mut has_ended = false;
        for mut trial in std::mem::take(&mut self.pending.trials) {
            match (trial.check)(self) {
                Readiness::Compiling => {
                    self.pending.trials.push(trial);
                    continue;
                }
                Readiness::Ready => (trial.then)(self, Ok(())),
                Readiness::Refused(error) => (trial.then)(self, Err(error)),
            }
            has_ended = true;
        }
        has_ended
    }

    /// After a sync, and how it and the store's went.
    pub(super) fn answer_waiters(&mut self, enforced: &Result<()>, saved: &Result<()>) {
        for mut waiter in std::mem::take(&mut self.pending.waiters) {
            let mut remaining = waiter.remaining.take().unwrap_or_else(|| match &waiter.awaited {
                Awaited::Devices(devices) => devices.clone(),
                _ if self.claim.is_none() => Vec::new(),
                _ => self.reconciler.differences(&self.desired).into_iter().collect(),
            });
            remaining.retain(|&mac| self.claim.is_some() && !self.reconciler.is_in_force(&self.desired, mac));
            let refusals = self.reconciler.refusals();
            let refusal = remaining
                .iter()
                .find_map(|mac| Some(refusals.get(mac)?.clone().context(format!("the policy of {mac}"))));
            if !matches!(waiter.awaited, Awaited::Devices(_)) {
                // A device that was refused before is a problem of its own. What damage keeps in force stays there.
                remaining.retain(|mac| !refusals.contains_key(mac) && !self.desired.is_partial);
            }
            let enforced = match (enforced, refusal) {
                (Err(error), _) => Err(error.clone()),
                _ if remaining.is_empty() => Ok(()),
                (_, Some(refusal)) if matches!(waiter.awaited, Awaited::Devices(_)) => Err(refusal),
                _ if Instant::now() >= waiter.deadline || self.runtime.mode == limen_daemon::Mode::Command => {
                    Err(Error::machine(format!("the policy of {} is not in force yet", remaining[0]))
                        .remedy("see `limen status`"))
                }
                _ => {
                    waiter.remaining = Some(remaining);
                    self.pending.waiters.push(waiter);
                    continue;
                }
            };
            (waiter.then)(self, Outcome { enforced, saved: saved.clone() });
        }
    }

    pub(super) fn fail_pending(&mut self, error: &Error) {
        for trial in std::mem::take(&mut self.pending.trials) {
            (trial.then)(self, Err(error.clone()));
        }
        self.answer_waiters(&Err(error.clone()), &Ok(()));
    }
}
