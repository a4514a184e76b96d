//! The service's loop: what it holds in memory, and when it looks at the machine again.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use limen_daemon::{Config, Event, Level, Mailbox, Mode, Reply, Runtime, Service};
use limen_error::{Error, Result, cannot};
use limen_peripherals::kernel::Module;

use crate::messages::Request;
use crate::settings::{SECTION, Settings};
use crate::stack::{self, Policy};
use crate::state::State;
use crate::watchers::{self, LogindWatcher};
use crate::{cards, enforce, logind, modules};

/// Between tries at reaching logind, which starts later than the daemon.
const LOGIND_RETRY: Duration = Duration::from_secs(2);
/// Between looks at whether the kernel still holds what it should.
const AUDIT_INTERVAL: Duration = Duration::from_secs(5);

/// The events that a rule decided at the gate, and how many of them it dropped.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub events: u64,
    pub dropped: u64,
}

pub struct Manager {
    pub(crate) runtime: Runtime,
    pub(crate) settings: Arc<Settings>,
    pub(crate) state: State,
    /// What the store has.
    saved: State,
    pub(crate) policies: Vec<Policy>,
    /// What the module held when this last installed its policies.
    pub(crate) installed: modules::Fingerprint,
    pub(crate) known: Vec<enforce::KnownDevice>,
    /// By their instances.
    pub(crate) cards: BTreeMap<String, cards::KnownCard>,
    pub(crate) is_first_look_at_cards: bool,
    pub(crate) is_locked: bool,
    /// By policy and rule.
    pub(crate) tallies: BTreeMap<(String, Option<usize>), Tally>,
    mailbox: Mailbox<Self>,
    has_started: bool,
    /// Something may have been plugged in, or the screen locked, since the last look.
    is_stale: bool,
    logind: Option<LogindWatcher>,
    next_logind_try: Instant,
    next_audit: Instant,
}

impl Service for Manager {
    const NAME: &'static str = SECTION;

    type Request = Request;
    type Settings = Settings;

    fn parse_settings(config: &Config) -> Result<()> {
        Settings::read(config).map(drop)
    }

    fn read_settings(config: &Config, _current: &Settings) -> Result<Settings> {
        Settings::read(config)
    }

    fn open(runtime: Runtime, settings: Arc<Settings>, mailbox: Mailbox<Self>) -> Self {
        let saved = State::load(&runtime.store);
        let mut manager = Self {
            state: saved.clone(),
            saved,
            policies: Vec::new(),
            installed: modules::Fingerprint::default(),
            known: Vec::new(),
            cards: BTreeMap::new(),
            is_first_look_at_cards: true,
            is_locked: false,
            tallies: BTreeMap::new(),
            has_started: false,
            is_stale: false,
            logind: None,
            next_logind_try: Instant::now(),
            next_audit: Instant::now() + AUDIT_INTERVAL,
            runtime,
            settings,
            mailbox,
        };
        if manager.state.enter_this_boot() {
            manager.log("the last change was not confirmed before the restart, so it is undone");
        }
        manager.policies = stack::read_stored(&manager.state.policies);
        manager.record_unreadable();
        manager
    }

    fn reconcile(&mut self) -> Option<Duration> {
        if !self.has_started {
            self.start();
        }
        if self.time_to_confirm() == Some(Duration::ZERO) {
            self.undo_trial();
        }
        let logind_retry = self.follow_logind();
        let is_audit_due = self.has_policies() && Instant::now() >= self.next_audit;
        if is_audit_due {
            self.next_audit = Instant::now() + AUDIT_INTERVAL;
            self.audit_module();
        }
        // Whatever goes wrong is recorded as a problem.
        if std::mem::take(&mut self.is_stale) {
            let _ = self.look(false);
        } else if is_audit_due {
            let _ = self.enforce_gates(false);
        }
        let audit = self.has_policies().then(|| self.next_audit.saturating_duration_since(Instant::now()));
        [self.time_to_confirm(), logind_retry, audit].into_iter().flatten().min()
    }

    fn answer(&mut self, request: Request, reply: Reply) {
        reply.send(self.handle(request));
    }

    /// It also tries again to load the modules that are missing.
    fn set_settings(&mut self, settings: Arc<Settings>, reply: Reply) {
        let old = std::mem::replace(&mut self.settings, settings);
        if old.notify_users != self.settings.notify_users {
            self.open_event_socket();
        }
        if self.policies.iter().any(|policy| policy.lacks_its_module) {
            self.reinstall();
        }
        reply.send(Ok(()));
    }

    fn has_policies(&self) -> bool {
        !self.state.is_blank()
    }

    fn suspend(&mut self) -> Result<()> {
        // With nothing stored, a bus that is closed is another program's.
        if self.state.is_blank() {
            return Ok(());
        }
        self.runtime.is_off = true;
        let lifted = self.swap(&[]);
        self.look(true).and(lifted.map(drop))
    }
}

impl Manager {
    /// Puts the stored state in force, as far as this machine can. `status` has the rest.
    fn start(&mut self) {
        self.has_started = true;
        let watching = watchers::watch_buses(self.mailbox.clone(), |manager| manager.is_stale = true);
        self.runtime.record("events", &watching.map_err(cannot("listen for the kernel's events")));
        if self.state.policies.iter().any(|policy| !policy.monitor) {
            // So that buses are closed from their start. It may be built in, or there may be no USB.
            let _ = std::process::Command::new("modprobe").args(["--quiet", "usbcore"]).status();
        }
        self.install();
        let _ = self.look(true);
        self.open_event_socket();
    }

    fn open_event_socket(&self) {
        self.runtime.record("notifying", &self.runtime.open_event_socket(self.settings.notify_users));
    }

    /// The policies in force stay if those before them can no longer be read.
    fn undo_trial(&mut self) {
        let Some(trial) = self.state.trial.take() else { return };
        self.is_stale = true;
        let policies = match stack::read(&trial.before, &self.policies) {
            Ok(policies) => policies,
            Err(error) => {
                let error = error.context("the last change was not confirmed, but stays since it cannot be undone");
                return self.runtime.record("rollback", &Err(error));
            }
        };
        let state = State { policies: trial.before, ..self.state.clone() };
        if let Ok(impact) = self.assess(&state, &policies, true) {
            self.remount_read_only(&impact.write_protected);
        }
        self.state.policies = state.policies;
        self.policies = policies;
        self.log("the last change was not confirmed in time, so it is undone");
        self.record_unreadable();
        self.install();
        self.judge_afresh(true);
    }

    /// Keeps a watcher running while a policy reads the screen's lock. Gives how soon to see to it again.
    fn follow_logind(&mut self) -> Option<Duration> {
        let is_needed = self.needs_logind();
        self.logind.take_if(|watcher| !is_needed || !watcher.is_running());
        if is_needed && self.logind.is_none() && Instant::now() >= self.next_logind_try {
            self.logind = LogindWatcher::start(self.mailbox.clone(), |manager| manager.is_stale = true).ok();
            self.next_logind_try = Instant::now() + LOGIND_RETRY;
            self.is_stale = true;
        }
        is_needed.then_some(LOGIND_RETRY)
    }

    /// Judges what is new, and brings the devices into line. Each failure is also recorded as a problem.
    pub(crate) fn look(&mut self, is_first_look: bool) -> Result<()> {
        let followed = if self.needs_logind() { self.follow_screen_lock() } else { Ok(()) };
        self.runtime.record("logind", &followed);
        self.enforce_gates(is_first_look)
    }

    fn follow_screen_lock(&mut self) -> Result<()> {
        let answer = logind::is_locked().map_err(cannot("ask logind whether the screen is locked"));
        if let Ok(is_locked) = answer
            && is_locked != self.is_locked
        {
            self.is_locked = is_locked;
            self.judge_afresh(false);
        }
        if let Some(module) = Module::open()? {
            module.set_locked(self.is_locked)?;
        }
        answer.map(drop)
    }

    fn enforce_gates(&mut self, is_first_look: bool) -> Result<()> {
        let cards = self.enforce_on_cards();
        self.runtime.record("cards", &cards);
        let usb = self.enforce(is_first_look);
        self.runtime.record("gate", &usb);
        usb.and(cards)
    }

    pub(crate) fn judge_afresh(&mut self, is_new_policy: bool) {
        for known in &mut self.known {
            known.verdict = None;
            known.circumstances.was_present |= is_new_policy;
        }
        for known in self.cards.values_mut() {
            known.rulings = None;
            known.circumstances.was_present |= is_new_policy;
        }
    }

    /// Installs the stored policies in the module again, and judges each device by what came of that.
    pub(crate) fn reinstall(&mut self) {
        self.install();
        self.judge_afresh(false);
        self.is_stale = true;
    }

    pub(crate) fn record_unreadable(&self) {
        let first = self.policies.iter().find_map(|policy| Some((&policy.applied.name, policy.read_error.clone()?)));
        let problem = first.map(|(name, error): (_, Error)| {
            error
                .context(format!("the stored policy `{name}` cannot be read, so only hubs and keyboards are let in"))
                .remedy("apply it again, or remove it")
        });
        self.runtime.record("policies", &problem.map_or(Ok(()), Err));
    }

    /// Fails only if something that should outlast this boot has changed, and may not.
    pub(crate) fn save(&mut self) -> Result<()> {
        if self.state == self.saved || (self.saved == State::default() && self.state.is_blank()) {
            return Ok(());
        }
        let must_last = !self.state.agrees_across_boots(&self.saved);
        self.runtime.store.write(self.state.records());
        self.saved = self.state.clone();
        let synced = self.runtime.sync_store();
        if must_last { synced } else { Ok(()) }
    }

    /// A disk that is full or read-only must not keep a policy from being enforced. The runtime records the problem.
    pub(crate) fn save_quietly(&mut self) {
        let _ = self.save();
    }

    pub(crate) fn is_daemon(&self) -> bool {
        self.runtime.mode != Mode::Command
    }

    fn needs_logind(&self) -> bool {
        !self.runtime.is_off && self.policies.iter().any(|policy| policy.rules.reads_the_screens_lock())
    }

    pub(crate) fn time_to_confirm(&self) -> Option<Duration> {
        self.state.trial.as_ref().map(|trial| trial.time_left())
    }

    pub(crate) fn log(&self, message: impl ToString) {
        self.runtime.log(Event::new(Level::Info, SECTION, message));
    }

    pub(crate) fn log_error(&self, message: impl ToString) {
        self.runtime.log(Event::new(Level::Error, SECTION, message));
    }
}
