//! The manager of a network. It has one thread, which takes in reports and requests, and then makes one pass: it works
//! out the desired state, stores what has changed, and has the reconciler put the difference in force.
//!
//! - `survey` follows the interfaces, `hosts` and `addresses` who is on them, and `files` what those name.
//! - `requests` and `apply` are what the administrator asks. `pending` holds a request until it is compiled, and then
//!   until it is in force.
//! - `learning` takes each host from learning to ready, and `mending` makes suggestions of its drops. `actions` are what
//!   its owner does about those, and `versions` changes its policy. `life` tells of it, and `identity` of its name.
//! - `page` is what the page's worker may ask.
//! - `backend` chooses how to enforce, `supervise` keeps the workers running, and `report` says how things are.

mod actions;
mod addresses;
mod apply;
mod backend;
mod files;
mod hosts;
mod identity;
mod learning;
mod life;
mod mending;
mod page;
mod pending;
mod report;
mod requests;
mod supervise;
mod survey;
mod versions;

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use limen_daemon::namespace::{Claim, Namespace};
use limen_daemon::{Config, Event, Level, Mailbox, Mode, Reply, Runtime, Service};
use limen_datapath::{
    BackendKind, Bypass, Change, Desired, Digest, PolicyText, Readiness, Reconciler, Scope, Version1,
};
use limen_error::{Error, Result};
use limen_network::listen::Lookup;
use limen_network::{Mac, Site};

use crate::desired::{Inputs, Planner};
use crate::import;
use crate::messages::{Counts, RecentDrop, Request};
use crate::network::{Network, Session};
use crate::settings::{SECTION, Settings};
use crate::setup::Setup;
use crate::standing::Roster;
use crate::state::State;

/// Between looks at the datapath's drops.
const TICK: Duration = Duration::from_millis(250);
/// Between looks at whether the kernel still holds what it should.
const AUDIT_INTERVAL: Duration = Duration::from_secs(2);
/// How many devices get new tables in one pass, and how many while the administrator is waiting.
const INSTALLS_IN_A_PASS: usize = 48;
const INSTALLS_WHILE_ASKED: usize = 16;
/// For how long the compilers can keep the daemon from saying that it is ready.
const MAX_START_TIME: Duration = Duration::from_secs(10);
/// After a pass, reports are gathered for this many times as long as it took, so that a flood leaves the manager mostly idle.
const PAUSE_FACTOR: u32 = 4;
const MAX_PAUSE: Duration = Duration::from_millis(50);

/// All that the desired state is a function of.
struct Facts {
    setup: Arc<Setup>,
    state: State,
    network: Network,
    is_damaged: bool,
    /// The daemon's own policies may be in force: this is not the early daemon, nor a rescue.
    may_manage: bool,
}

impl Facts {
    fn roster(&self) -> Roster<'_> {
        Roster { setup: &self.setup, hosts: &self.state.hosts, is_damaged: self.is_damaged }
    }

    /// The back end of the daemon's own policies, while those are to be in force.
    fn managed_by(&self) -> Option<BackendKind> {
        let session = &self.network.session;
        session.backend.filter(|_| self.may_manage && session.is_managing && !self.setup.interfaces.is_empty())
    }

    fn inputs(&self) -> Inputs<'_> {
        Inputs {
            roster: self.roster(),
            managed_by: self.managed_by(),
            files: &self.state.files,
            applied_devices: &self.state.applied_devices,
            applied_interfaces: &self.state.applied_interfaces,
            lans: &self.state.lans,
            network: &self.network,
        }
    }

    fn has_policies(&self) -> bool {
        self.managed_by().is_some() || self.state.has_applied()
    }
}

pub struct Manager {
    runtime: Runtime,
    mailbox: Mailbox<Self>,
    facts: Facts,
    /// The site of the managed interfaces, as of the last pass.
    site: Site,
    desired: Desired,
    reconciler: Reconciler,
    namespace: Namespace,
    claim: Option<Claim>,
    saved_session: Session,
    /// Something has changed since the last pass.
    is_stale: bool,
    /// What has been written must outlast a power cut before the pass ends.
    must_sync: bool,
    unsurveyed: Option<Change>,
    next_pass: Instant,
    next_tick: Instant,
    next_audit: Instant,
    pending: pending::Pending,
    fallback: backend::Fallback,
    workers: supervise::Workers,
    fetches: files::Fetches,
    crowding: hosts::Crowding,
    /// Settings that are being tried, whose texts the compilers need.
    candidate: Option<Arc<Setup>>,
    lookups: Vec<Lookup>,
    /// Why a host's traffic from some address is dropped, and when that was last seen.
    conflicts: HashMap<Mac, (String, Instant)>,
    /// The policy that the log last said each host is under.
    logged: HashMap<Mac, Digest>,
    logged_ports: Vec<String>,
    drops: HashMap<Mac, VecDeque<RecentDrop>>,
    learning: learning::Learning,
    /// What has been seen of each host since the daemon started.
    activity: HashMap<Mac, mending::Activity>,
    /// `None` for a host that is not in the table.
    makers: HashMap<Mac, Option<String>>,
    bypasses: Vec<Bypass>,
    counts: Counts,
}

impl Service for Manager {
    const NAME: &'static str = SECTION;
    const IS_PER_NAMESPACE: bool = true;

    type Request = Request;
    type Settings = Setup;

    fn parse_settings(config: &Config) -> Result<()> {
        Settings::read(config).map(drop)
    }

    fn read_settings(config: &Config, current: &Setup) -> Result<Setup> {
        Setup::read(config, current)
    }

    fn open(runtime: Runtime, setup: Arc<Setup>, mailbox: Mailbox<Self>) -> Self {
        import::files(&runtime.store);
        let namespace = Namespace::current();
        let session = Session::load();
        let facts = Facts {
            state: State::load(&runtime.store),
            network: Network { session: session.clone(), ..Network::default() },
            is_damaged: runtime.store.damage().is_some(),
            may_manage: runtime.mode != Mode::Early && !runtime.is_off,
            setup,
        };
        let now = Instant::now();
        let mut manager = Self {
            site: Site::default(),
            desired: Desired::default(),
            reconciler: Reconciler::new(namespace.directory.clone()),
            claim: None,
            saved_session: session,
            is_stale: true,
            must_sync: false,
            unsurveyed: None,
            next_pass: now,
            next_tick: now,
            next_audit: now + AUDIT_INTERVAL,
            pending: pending::Pending::default(),
            fallback: backend::Fallback::default(),
            workers: supervise::Workers::new(&mailbox),
            fetches: files::Fetches::new(facts.setup.fetching.each_minute),
            crowding: hosts::Crowding::default(),
            candidate: None,
            lookups: Vec::new(),
            conflicts: HashMap::new(),
            logged: HashMap::new(),
            logged_ports: Vec::new(),
            drops: HashMap::new(),
            learning: learning::Learning::default(),
            activity: HashMap::new(),
            makers: HashMap::new(),
            bypasses: Vec::new(),
            counts: Counts::default(),
            runtime,
            mailbox,
            facts,
            namespace,
        };
        manager.start();
        manager
    }

    fn reconcile(&mut self) -> Option<Duration> {
        let now = Instant::now();
        if self.runtime.mode != Mode::Command {
            if now >= self.next_audit {
                self.audit();
                self.next_audit = now + AUDIT_INTERVAL;
            }
            if now >= self.next_tick {
                self.collect_drops();
                self.report_news();
                self.advance_courses();
                self.end_periods();
                self.is_stale |= self.fetches.has_backlog || !self.pending.is_empty();
                self.next_tick = now + TICK;
            }
        }
        let is_asked = !self.pending.is_empty();
        if self.runtime.mode == Mode::Command || (self.is_stale && (is_asked || now >= self.next_pass)) {
            self.pass();
            let pause = if self.reconciler.has_backlog() { Duration::ZERO } else { PAUSE_FACTOR * now.elapsed() };
            self.next_pass = Instant::now() + pause.min(MAX_PAUSE);
        }
        self.bind_names();
        match (self.is_stale, self.pending.is_empty()) {
            (true, false) => Some(Duration::ZERO),
            (true, true) => Some(self.next_pass.saturating_duration_since(Instant::now())),
            (false, true) if self.claim.is_none() && !self.facts.has_policies() => None,
            (false, _) => Some(self.next_tick.saturating_duration_since(Instant::now())),
        }
    }

    fn answer(&mut self, request: Request, reply: Reply) {
        self.handle(request, reply);
    }

    fn try_settings(&mut self, setup: Arc<Setup>, reply: Reply) {
        self.try_setup(setup, reply);
    }

    fn set_settings(&mut self, setup: Arc<Setup>, reply: Reply) {
        self.set_setup(setup, reply);
    }

    /// Until its policy is compiled, a device gets nothing through.
    fn finish_starting(&mut self, reply: Reply) {
        if self.claim.is_none() {
            return reply.send(Ok(()));
        }
        let deadline = Instant::now() + MAX_START_TIME;
        let check = move |manager: &mut Self| {
            manager.reconciler.prepare_change(&Desired::default(), &manager.desired);
            if manager.reconciler.is_compiling() && Instant::now() < deadline {
                Readiness::Compiling
            } else {
                Readiness::Ready
            }
        };
        self.try_out(check, |manager, _| manager.wait_for(pending::Awaited::Question, |_, _| reply.send(Ok(()))));
    }

    fn has_policies(&self) -> bool {
        self.claim.is_some() && self.facts.has_policies()
    }

    fn suspend(&mut self) -> Result<()> {
        if !self.acquire(true)? {
            return Ok(());
        }
        self.save();
        self.stop_managing();
        self.save_session();
        self.reconciler.sync(&Desired::default(), usize::MAX)?;
        self.runtime.sync_store()
    }
}

impl Manager {
    /// Looks at the machine, and changes nothing on it.
    fn start(&mut self) {
        self.survey(Change::Interfaces);
        if self.namespace.owner().is_none()
            && let Ok(found) = Version1::read(&self.facts.network.topology)
        {
            import::kernel(found, &self.facts.network.topology, &mut self.facts.state);
        }
        self.note_lans();
        if self.runtime.mode == Mode::Daemon {
            self.take_up_setup();
            self.choose_first_backend();
            self.retry_failed_files();
            self.end_periods();
        }
        self.survey(Change::Neighbours);
        self.plan();
        self.observe(Scope::All);
    }

    fn plan(&mut self) {
        let inputs = self.facts.inputs();
        self.site = inputs.managed_site();
        self.desired = if self.runtime.is_off { Desired::default() } else { Planner::new(inputs).desired() };
        if self.runtime.mode != Mode::Daemon {
            // No host joins in a command's time.
            for target in self.desired.targets.values_mut() {
                target.spares.clear();
            }
        }
    }

    fn observe(&mut self, scope: Scope<'_>) {
        let observed = self.reconciler.observe(&self.desired, scope);
        self.runtime.record("observing", &observed);
    }

    /// Makes this the owner of the namespace's policies. False if there is nothing for it to do there. With
    /// `takes_orphans`, whatever of Limen's is in the kernel with no owner counts as something.
    fn acquire(&mut self, takes_orphans: bool) -> Result<bool> {
        if self.claim.is_some() {
            return Ok(true);
        }
        let is_needed = self.facts.has_policies()
            || self.pending.has_trials()
            || (takes_orphans && !self.reconciler.is_empty())
            || self.namespace.owner().as_ref() == Some(&self.runtime.config.origin);
        let claim = if is_needed { self.namespace.claim(&self.runtime.config).map(Some) } else { Ok(None) };
        self.runtime.record("ownership", &claim.as_ref().map(drop).map_err(Error::clone));
        let Some(claim) = claim? else { return Ok(false) };
        if let Some(directory) = &claim.inherited {
            self.save();
            // If they cannot be stored for good, that is recorded as a problem, and they are in force all the same.
            let _ = self.runtime.store.absorb(directory);
            self.facts.state = State::load(&self.runtime.store);
            self.unsurveyed = Some(Change::Interfaces);
        }
        self.claim = Some(claim);
        self.facts.network.session = Session { indices: Session::load().indices, ..self.facts.network.session.clone() };
        self.start_monitor();
        self.observe(Scope::Devices(&[]));
        Ok(true)
    }

    fn pass(&mut self) {
        self.is_stale = false;
        self.facts.is_damaged = self.runtime.store.damage().is_some();
        match self.acquire(false) {
            Ok(true) => {}
            Ok(false) => {
                self.save();
                let saved = self.sync_store();
                return self.answer_waiters(&Ok(()), &saved);
            }
            Err(error) => return self.fail_pending(&error),
        }
        if let Some(change) = self.unsurveyed.take() {
            self.survey(change);
        }
        self.decide();
        self.note_lans();
        // What is written outlasts this process, so its successor does not lift what is about to be in force.
        self.save();
        self.save_session();
        let enforced = self.reconciler.sync(&self.desired, self.install_limit());
        self.runtime.record("enforcing", &enforced);
        self.note_enforced(&enforced);
        self.is_stale |= self.reconciler.has_backlog();
        self.supervise();
        self.dispatch_jobs();
        self.announce_installations();
        self.record_problems();
        let saved = self.sync_store();
        self.answer_waiters(&enforced, &saved);
        // A busy fetcher is slow to take orders, and no answer waits for that.
        self.order_fetches();
        if !self.facts.has_policies()
            && self.reconciler.is_empty()
            && self.pending.is_empty()
            && let Some(claim) = self.claim.take()
        {
            self.namespace.release(claim);
        }
    }

    /// Makes the changes that are ready, and works out the desired state. With no daemon it also compiles, so that the
    /// kernel goes straight to that state.
    fn decide(&mut self) {
        loop {
            self.review();
            self.plan();
            self.keep_candidate_ready();
            if self.advance_trials() {
                self.plan();
            }
            if self.runtime.mode != Mode::Daemon {
                self.reconciler.prepare_change(&Desired::default(), &self.desired);
            }
            if !self.dispatch_jobs() || self.runtime.mode == Mode::Daemon {
                return;
            }
        }
    }

    fn install_limit(&self) -> usize {
        match self.runtime.mode {
            Mode::Daemon if self.logged_ports.is_empty() || self.pending.has_large_change() => usize::MAX,
            Mode::Daemon if self.pending.is_empty() => INSTALLS_IN_A_PASS,
            Mode::Daemon => INSTALLS_WHILE_ASKED,
            Mode::Early | Mode::Command => usize::MAX,
        }
    }

    fn save(&mut self) {
        let Facts { setup, state, .. } = &mut self.facts;
        let batch =
            state.changes(|mac, host| setup.bindings.iter().any(|own| own.selector.matches(mac, &host.addresses)));
        self.runtime.store.write(batch);
    }

    fn sync_store(&mut self) -> Result<()> {
        if !std::mem::take(&mut self.must_sync) && self.runtime.mode != Mode::Command && !self.pending.has_changes() {
            return Ok(());
        }
        self.runtime.store.write(self.facts.state.changed_names());
        self.runtime.sync_store()
    }

    fn save_session(&mut self) {
        let session = &self.facts.network.session;
        if *session != self.saved_session {
            let saved = session.save(&self.namespace);
            if saved.is_ok() {
                self.saved_session = session.clone();
            }
            self.runtime.record("session", &saved);
        }
    }

    /// The daemon's own policies are lifted until it next starts.
    fn stop_managing(&mut self) {
        let session = &mut self.facts.network.session;
        session.is_managing = false;
        session.is_lifted = true;
        self.adopt_first_releases_backend();
    }

    /// Looks for what something else has changed. The pass that follows puts it back.
    fn audit(&mut self) {
        self.must_sync = true;
        self.is_stale = true;
        if self.claim.is_none() {
            return;
        }
        self.survey(Change::Interfaces);
        self.plan();
        self.verify(Scope::Next);
        self.retry_preferred_backend();
        self.reap_workers();
        self.find_bypasses();
        self.forget_old_conflicts();
        self.follow_routed_peers();
    }

    /// Observes, and says so if that shows something to have been changed behind the reconciler's back.
    fn verify(&mut self, scope: Scope<'_>) {
        let faults = |manager: &Self| {
            manager.reconciler.differences(&manager.desired).len()
                + manager.reconciler.unfiltered(&manager.desired).len()
        };
        let before = faults(self);
        self.observe(scope);
        if faults(self) > before {
            self.log(Event::new(
                Level::Warning,
                "restored",
                "rules were changed in the kernel, and are being put back",
            ));
        }
        self.is_stale = true;
    }

    fn bind_names(&mut self) {
        let lookups = std::mem::take(&mut self.lookups);
        if !lookups.is_empty() {
            let bound = self.reconciler.bind(&lookups);
            self.runtime.record("names", &bound);
        }
    }

    fn text(&self, digest: Digest) -> Option<PolicyText> {
        let configured = [Some(&self.facts.setup), self.candidate.as_ref()].into_iter().flatten();
        let state = &self.facts.state;
        (configured.filter_map(|setup| setup.texts.get(&digest)).next().map(|text| text.clone().into()))
            .or_else(|| state.file_texts.get(&self.runtime.store, digest))
            .or_else(|| state.own_texts.get(&self.runtime.store, digest))
            .or_else(|| state.applied_texts.get(&self.runtime.store, digest))
            .or_else(|| (digest == Digest::of_bytes(limen_datapath::NOTHING)).then(|| limen_datapath::NOTHING.into()))
    }

    fn log(&self, event: Event) {
        self.runtime.log(event);
    }
}
