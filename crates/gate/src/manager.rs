//! The service's loop: what it holds in memory, and when it scans the machine again.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use limen_daemon::{Config, Event, Level, Mailbox, Mode, Reply, Runtime, Service};
use limen_error::{Result, cannot};
use limen_peripherals::gate::Means;
use limen_peripherals::kernel::{Exemption, Module};

use crate::delegation::Delegation;
use crate::drops::DropWatcher;
use crate::keyboards::Keyboards;
use crate::known::KnownDevice;
use crate::messages::{DeviceStatus, Request};
use crate::settings::{SECTION, Settings};
use crate::stack::{self, Policy};
use crate::state::State;
use crate::trail::{Roster, Trail};
use crate::verdicts::Pasts;
use crate::watchers::{self, LogindWatcher};
use crate::{cards, logind, modules};

/// The time between attempts to reach logind, which starts later than the daemon.
const LOGIND_RETRY: Duration = Duration::from_secs(2);
/// The time between checks that the kernel still holds what it should.
const AUDIT_INTERVAL: Duration = Duration::from_secs(5);
/// A scan takes them all, so they pile up only while scans fail.
const MAX_ARRIVALS: usize = 4096;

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
    /// The state as it was last written to the store.
    saved: State,
    pub(crate) policies: Vec<Policy>,
    /// What the module held when this last installed its policies.
    pub(crate) installed: modules::Fingerprint,
    /// What the module was last told, if that is known.
    pub(crate) exemptions: Option<Vec<Exemption>>,
    pub(crate) known: Vec<KnownDevice>,
    /// The USB devices that the kernel has announced since the last scan.
    pub(crate) arrivals: Vec<DeviceStatus>,
    pub(crate) pasts: Pasts,
    pub(crate) trail: Trail,
    /// The user whose request is being carried out.
    pub(crate) acting_user: Option<u32>,
    pub(crate) delegation: Delegation,
    pub(crate) drop_watcher: Option<DropWatcher>,
    pub(crate) bpf_drops: limen_lsm::Drops,
    pub(crate) keyboards: Keyboards,
    /// The PCI and Thunderbolt devices, by instance.
    pub(crate) cards: BTreeMap<String, cards::KnownCard>,
    pub(crate) is_first_card_scan: bool,
    pub(crate) is_locked: bool,
    /// The counts of the rules on plugging in, by the policy's name and the rule's index.
    pub(crate) tallies: BTreeMap<(String, Option<usize>), Tally>,
    pub(crate) mailbox: Mailbox<Self>,
    has_started: bool,
    /// Something may have been plugged in, or the screen locked, since the last scan.
    needs_rescan: bool,
    logind: Option<LogindWatcher>,
    /// logind did not answer when it was last asked.
    is_lock_unknown: bool,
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
            exemptions: None,
            known: Vec::new(),
            arrivals: Vec::new(),
            pasts: Pasts::new(),
            trail: Trail::new(Roster::open(&runtime.config.runtime_directory)),
            acting_user: None,
            delegation: Delegation::default(),
            drop_watcher: None,
            bpf_drops: limen_lsm::Drops::default(),
            keyboards: Keyboards::default(),
            cards: BTreeMap::new(),
            is_first_card_scan: true,
            is_locked: false,
            tallies: BTreeMap::new(),
            has_started: false,
            needs_rescan: false,
            logind: None,
            is_lock_unknown: false,
            next_logind_try: Instant::now(),
            next_audit: Instant::now() + AUDIT_INTERVAL,
            runtime,
            settings,
            mailbox,
        };
        if manager.state.enter_this_boot() && manager.is_daemon() {
            manager.trail_policy("the last change was not confirmed before the restart, so it is undone", &[], None);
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
            self.audit_means();
            self.collect_bpf_drops();
        }
        // Whatever goes wrong is recorded as a problem.
        if std::mem::take(&mut self.needs_rescan) || (is_audit_due && self.is_lock_unknown) {
            let _ = self.rescan(false);
        } else if is_audit_due {
            let _ = self.enforce_gates(false);
        }
        let audit = self.has_policies().then(|| self.next_audit.saturating_duration_since(Instant::now()));
        self.follow_grants();
        self.trail_left_out(None);
        let left_out = self.has_left_out().then_some(AUDIT_INTERVAL);
        [self.time_to_confirm(), logind_retry, audit, left_out].into_iter().flatten().min()
    }

    fn answer(&mut self, request: Request, reply: Reply) {
        let answer = self.handle(request);
        if self.has_started {
            self.follow_grants();
        }
        reply.send(answer);
    }

    /// A reload also tries again to load the modules that are missing.
    fn set_settings(&mut self, settings: Arc<Settings>, reply: Reply) {
        let old = std::mem::replace(&mut self.settings, settings);
        if old.notify_users != self.settings.notify_users {
            self.open_event_socket();
        }
        if self.policies.iter().any(|policy| policy.means != Means::Module) {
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
        let lifted = self.swap(&self.state, &mut []);
        self.rescan(true).and(lifted.map(drop))
    }
}

impl Manager {
    /// Puts the stored state in force, as far as this machine can. What it cannot is recorded as a problem.
    fn start(&mut self) {
        self.has_started = true;
        let watching = watchers::watch_buses(self.mailbox.clone(), |manager, arrival| {
            manager.arrivals.extend(arrival.filter(|_| manager.arrivals.len() < MAX_ARRIVALS));
            manager.needs_rescan = true;
        });
        self.runtime.record("events", &watching.map_err(cannot("listen for the kernel's events")));
        if self.state.policies.iter().any(|policy| !policy.monitor) {
            // With usbcore loaded, buses can be closed before they appear. Failure is harmless: there may be no USB.
            let _ = std::process::Command::new("modprobe").args(["--quiet", "usbcore"]).status();
        }
        self.install();
        let _ = self.rescan(true);
        self.open_event_socket();
    }

    fn open_event_socket(&self) {
        self.runtime.record("notifying", &self.runtime.open_event_socket(self.settings.notify_users));
    }

    /// The policies in force stay if those before them can no longer be read.
    fn undo_trial(&mut self) {
        let Some(trial) = self.state.trial.take() else { return };
        self.needs_rescan = true;
        let mut policies = match stack::read(&trial.before, &self.policies) {
            Ok(policies) => policies,
            Err(error) => {
                let error = error.context("the last change was not confirmed, but stays since it cannot be undone");
                return self.runtime.record("rollback", &Err(error));
            }
        };
        let state = State { policies: trial.before, ..self.state.clone() };
        // Whatever cannot be enforced is reported when it is installed.
        let _ = self.choose_means(&mut policies);
        if let Ok(impact) = self.assess(&state, &policies, true) {
            self.remount_read_only(&impact.write_protected);
        }
        self.state.policies = state.policies;
        self.policies = policies;
        self.trail_policy("the last change was not confirmed in time, so it is undone", &[], None);
        self.record_unreadable();
        self.install();
        self.invalidate_verdicts(true);
    }

    /// Keeps a watcher running while a policy reads the screen's lock. Returns the time until the next check.
    fn follow_logind(&mut self) -> Option<Duration> {
        let is_needed = self.needs_logind();
        self.logind.take_if(|watcher| !is_needed || !watcher.is_running());
        if is_needed && self.logind.is_none() && Instant::now() >= self.next_logind_try {
            self.logind = LogindWatcher::start(self.mailbox.clone(), |manager| manager.needs_rescan = true).ok();
            self.next_logind_try = Instant::now() + LOGIND_RETRY;
            self.needs_rescan = true;
        }
        is_needed.then_some(LOGIND_RETRY)
    }

    /// Judges new devices, and enforces every verdict. Each failure is also recorded as a problem.
    pub(crate) fn rescan(&mut self, is_first_scan: bool) -> Result<()> {
        let followed = self.follow_screen_lock();
        self.runtime.record("logind", &followed);
        self.enforce_gates(is_first_scan)
    }

    /// Not knowing counts as locked.
    fn follow_screen_lock(&mut self) -> Result<()> {
        let answer = if self.needs_logind() && logind::has_started() { logind::is_locked() } else { Ok(false) };
        let is_locked = *answer.as_ref().unwrap_or(&true);
        self.is_lock_unknown = answer.is_err();
        if std::mem::replace(&mut self.is_locked, is_locked) != is_locked {
            self.invalidate_verdicts(false);
        }
        if self.needs_logind()
            && let Some(module) = Module::open()?
        {
            module.set_locked(is_locked)?;
        }
        answer.map(drop).map_err(cannot("ask logind whether the screen is locked, so it counts as locked"))
    }

    fn enforce_gates(&mut self, is_first_scan: bool) -> Result<()> {
        let cards = self.enforce_on_cards();
        self.runtime.record("cards", &cards);
        let usb = self.enforce(is_first_scan);
        self.runtime.record("gate", &usb);
        self.runtime.record("roster", &self.trail.roster.save().map_err(cannot("note what is attached")));
        usb.and(cards)
    }

    pub(crate) fn invalidate_verdicts(&mut self, is_new_policy: bool) {
        for known in &mut self.known {
            known.verdict = None;
            known.circumstances.was_present |= is_new_policy;
        }
        for known in self.cards.values_mut() {
            known.rulings = None;
            known.circumstances.was_present |= is_new_policy;
        }
    }

    /// Installs the stored policies again, and judges each device by what came of that.
    pub(crate) fn reinstall(&mut self) {
        self.install();
        self.invalidate_verdicts(false);
        self.needs_rescan = true;
    }

    pub(crate) fn record_unreadable(&self) {
        let check = |policy: &Policy| -> Result<()> {
            let Some(error) = policy.read_error.clone() else { return Ok(()) };
            let name = &policy.applied.name;
            Err(error
                .context(format!("the stored policy `{name}` cannot be read, so only hubs and keyboards are let in"))
                .remedy("apply it again, or remove it"))
        };
        self.runtime.record("policies", &self.policies.iter().try_for_each(check));
    }

    /// Writes the state to the store. A failure is an error only if a change that must outlast this boot is at risk.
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
    pub(crate) fn save_best_effort(&mut self) {
        let _ = self.save();
    }

    pub(crate) fn is_daemon(&self) -> bool {
        self.runtime.mode != Mode::Command
    }

    pub(crate) fn needs_logind(&self) -> bool {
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
