//! Chooses the back end, and takes up new settings.

use std::sync::Arc;
use std::time::{Duration, Instant};

use limen_daemon::store::Batch;
use limen_daemon::{Event, Level, Reply};
use limen_datapath::{BackendKind, Change, Readiness};
use limen_error::{Error, Result};
use limen_network::netfilter;

use super::Manager;
use super::pending::Awaited;
use crate::desired::{Inputs, Planner};
use crate::import;
use crate::setup::Setup;
use crate::standing::Roster;

/// A back end is given up after this many failures in a row.
const MAX_FAILURES: u32 = 3;
const PROBE_DELAY: Duration = Duration::from_millis(50);
const FIRST_RETRY: Duration = Duration::from_secs(4);
const LAST_RETRY: Duration = Duration::from_secs(3600);
/// How long settings that have been tried stay compiled, while the other services try theirs.
const CANDIDATE_TIME: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Fallback {
    /// Syncs in a row that have left a port unfiltered.
    failures: u32,
    /// When to try the preferred back end again, and how long the wait for that is.
    retry: Option<(Instant, Duration)>,
    /// The back end for the settings that were last tried, and when that was.
    tried: Option<(Option<BackendKind>, Instant)>,
    has_greeted: bool,
}

/// A back end that works, and why a better one is not used, if one was tried.
pub struct Choice {
    pub backend: BackendKind,
    pub cause: Option<Error>,
}

impl Manager {
    /// The first that works. A failure may pass, so each is tried a few times.
    pub(super) fn first_working(&mut self, candidates: impl IntoIterator<Item = BackendKind>) -> Result<Choice> {
        let mut cause = None;
        for backend in candidates {
            for attempt in 1..=MAX_FAILURES {
                let Err(error) = self.reconciler.probe(backend) else { return Ok(Choice { backend, cause }) };
                let error = error.context(format!("{} cannot be used", backend.name()));
                if attempt == 1 {
                    self.log(Event::new(Level::Warning, "fallback", error.one_line()));
                }
                if attempt < MAX_FAILURES {
                    std::thread::sleep(PROBE_DELAY);
                }
                cause = cause.or((attempt == MAX_FAILURES).then_some(error));
            }
        }
        Err(cause.unwrap_or_else(|| Error::machine("there is no back end left to try")))
    }

    /// What is in force already stays where it is, if that still works.
    pub(super) fn choose_first_backend(&mut self) {
        if !self.facts.network.session.is_managing || self.runtime.is_off {
            return;
        }
        let former = self.facts.network.session.backend.or_else(|| self.first_releases_backend());
        let first = self.facts.setup.backend.or(former).unwrap_or(BackendKind::Bpf);
        let others = BackendKind::ALL.into_iter().filter(|&other| other != first);
        let choice = self.first_working([first].into_iter().chain(others));
        self.use_backend(choice.unwrap_or_else(|error| Choice { backend: first, cause: Some(error) }));
        self.adopt_first_releases_backend();
    }

    fn preferred_backend(&self) -> BackendKind {
        self.facts.setup.backend.unwrap_or(BackendKind::Bpf)
    }

    fn use_backend(&mut self, Choice { backend, cause }: Choice) {
        let is_new = self.facts.network.session.backend.replace(backend) != Some(backend) || !self.fallback.has_greeted;
        self.fallback.failures = 0;
        self.is_stale = true;
        if backend != self.preferred_backend() {
            let wait = self.fallback.retry.map_or(FIRST_RETRY, |(_, wait)| (2 * wait).min(LAST_RETRY));
            self.fallback.retry = Some((Instant::now() + wait, wait));
        }
        // Where the kernel has no BPF, falling back is what `auto` asks for.
        let unmet = cause.filter(|_| self.facts.setup.backend.is_some_and(|wanted| wanted != backend));
        self.runtime.record(
            "backend",
            &unmet.map_or(Ok(()), |cause| Err(cause.context(format!("{} stands in", backend.name())))),
        );
        for difference in
            backend.tool().filter(|_| is_new).into_iter().flat_map(|tool| netfilter::differences(tool, None))
        {
            self.log(Event::new(Level::Warning, "difference", format!("with {}, {difference}", backend.name())));
        }
        self.fallback.has_greeted = true;
    }

    /// After each sync: a back end that keeps leaving ports unfiltered gives way to the next.
    pub(super) fn note_enforced(&mut self, enforced: &Result<()>) {
        let Err(error) = enforced else {
            self.fallback.failures = 0;
            if self.facts.managed_by().is_some() || self.facts.network.session.is_lifted {
                self.forget_first_releases_backend();
            }
            return;
        };
        let Some(current) = self.facts.managed_by().filter(|_| self.is_listening()) else { return };
        if !self.reconciler.unfiltered(&self.desired).is_empty() {
            self.fallback.failures += 1;
            self.is_stale |= self.fallback.failures < MAX_FAILURES;
        }
        if self.fallback.failures == MAX_FAILURES
            && let Ok(Choice { backend, .. }) =
                self.first_working(BackendKind::ALL.into_iter().filter(|&other| other > current))
        {
            let cause = error.clone().context(format!("{} cannot be used", current.name()));
            self.log(Event::new(Level::Warning, "fallback", cause.one_line()));
            self.use_backend(Choice { backend, cause: Some(cause) });
        }
    }

    pub(super) fn retry_preferred_backend(&mut self) {
        let preferred = self.preferred_backend();
        let is_due = self.fallback.retry.is_some_and(|(time, _)| Instant::now() >= time);
        let Some(current) = self.facts.managed_by().filter(|&current| is_due && current != preferred) else { return };
        let probed = self.reconciler.probe(preferred);
        let cause = probed
            .clone()
            .err()
            .unwrap_or_else(|| Error::machine(format!("{} is being tried again", preferred.name())));
        self.use_backend(Choice { backend: current, cause: Some(cause) });
        if probed.is_ok() {
            let check = move |manager: &mut Self| manager.readiness_of(&manager.facts.setup.clone(), Some(preferred));
            self.try_out(check, move |manager, verdict| {
                if verdict.is_ok() && manager.preferred_backend() == preferred {
                    manager.use_backend(Choice { backend: preferred, cause: None });
                }
            });
        }
    }

    /// The back end of netfilter that still has the rules of the first release's daemon, if one has.
    pub(super) fn first_releases_backend(&self) -> Option<BackendKind> {
        self.runtime.store.get(import::TABLE, import::BACKEND)
    }

    pub(super) fn adopt_first_releases_backend(&mut self) {
        if let Some(backend) = self.first_releases_backend() {
            // If it cannot even be read, it has no rules.
            let _ = self.reconciler.adopt(backend);
        }
    }

    fn forget_first_releases_backend(&mut self) {
        if self.first_releases_backend().is_some() && !self.reconciler.has_backlog() {
            let mut batch = Batch::default();
            batch.delete(import::TABLE, import::BACKEND);
            self.runtime.store.write(batch);
        }
    }

    /// Orders what other settings would need.
    fn readiness_of(&mut self, setup: &Setup, backend: Option<BackendKind>) -> Readiness {
        let inputs = self.facts.inputs();
        let desired =
            Planner::new(Inputs { roster: Roster { setup, ..inputs.roster }, managed_by: backend, ..inputs }).desired();
        self.reconciler.prepare_change(&self.desired, &desired)
    }

    pub(super) fn try_setup(&mut self, setup: Arc<Setup>, reply: Reply) {
        if self.runtime.is_off || (setup.interfaces.is_empty() && !self.facts.has_policies()) {
            return reply.send(Ok(()));
        }
        let current = self.facts.managed_by().filter(|_| setup.backend == self.facts.setup.backend);
        let chosen = match (current, setup.backend) {
            _ if setup.interfaces.is_empty() => Ok(None),
            (Some(current), _) => Ok(Some(current)),
            (None, Some(wanted)) => self.first_working([wanted]).map(|choice| Some(choice.backend)),
            (None, None) => self.first_working(BackendKind::ALL).map(|choice| Some(choice.backend)),
        };
        let backend = match chosen {
            Ok(backend) => backend,
            Err(error) => return reply.send(Err::<(), _>(error)),
        };
        self.candidate = Some(setup.clone());
        self.try_out(
            move |manager| manager.readiness_of(&setup, backend),
            move |manager, verdict| {
                manager.fallback.tried = verdict.is_ok().then(|| (backend, Instant::now()));
                reply.send(verdict);
            },
        );
    }

    /// Settings that have passed their trial stay compiled until they are set.
    pub(super) fn keep_candidate_ready(&mut self) {
        match (self.candidate.clone(), self.fallback.tried) {
            (Some(setup), Some((backend, time))) if time.elapsed() < CANDIDATE_TIME => {
                self.readiness_of(&setup, backend);
            }
            _ if !self.pending.has_trials() => self.candidate = None,
            _ => {}
        }
    }

    pub(super) fn set_setup(&mut self, setup: Arc<Setup>, reply: Reply) {
        self.candidate = None;
        let backend = self.fallback.tried.take().and_then(|(backend, _)| backend);
        if setup != self.facts.setup {
            let old = std::mem::replace(&mut self.facts.setup, setup);
            self.restart_workers(&old);
            self.take_up_setup();
            self.retry_failed_files();
        }
        if let Some(backend) = backend.filter(|&backend| self.facts.network.session.backend != Some(backend)) {
            self.use_backend(Choice { backend, cause: None });
        }
        if self.facts.managed_by().is_none_or(|backend| backend == self.preferred_backend()) {
            self.runtime.record("backend", &Ok(()));
        }
        self.wait_for(Awaited::Everything, |manager, outcome| {
            manager.greet();
            reply.send(outcome.enforced);
        });
    }

    /// Brings the state into line with the settings.
    pub(super) fn take_up_setup(&mut self) {
        let setup = self.facts.setup.clone();
        let session = &mut self.facts.network.session;
        session.is_managing = !setup.interfaces.is_empty();
        session.is_lifted = false;
        if self.facts.may_manage {
            let mut applied = self.facts.state.applied();
            applied.hand_over(&setup.interfaces);
            self.facts.state.set_applied(applied);
        }
        self.site = self.facts.inputs().managed_site();
        self.take_up_bindings();
        self.read_lease_files();
        // Every neighbour is news to these settings.
        self.facts.network.neighbours.clear();
        self.survey(Change::Neighbours);
    }
}
