//! Keeps the workers running, and hands them their work.

use std::collections::{BTreeMap, HashMap};
use std::thread;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use limen_daemon::{Event, Level, Mailbox, Mode, Reply};
use limen_datapath::{BackendKind, Compiler, Installation, LayerSpec, Monitor, Watcher};
use limen_error::{Error, Result};
use limen_trust::Reach;

use super::Manager;
use crate::messages::{PageRequest, PageSettings};
use crate::setup::{Setup, Tls, read_certificates};
use crate::workers::{CompilerPool, Done, FetchJob, FetchSettings, Listener, Resident, Role, Task};

pub struct Workers {
    compilers: CompilerPool,
    /// Comparisons that have yet to be handed to the compilers, with the port that each is for.
    pub comparisons: Vec<(Option<String>, Task)>,
    listener: Listener,
    pub fetcher: Option<Resident>,
    /// What the fetcher was last told it may reach.
    reach: Option<(Vec<ipnet::IpNet>, Vec<ipnet::IpNet>)>,
    page: Option<Resident>,
    pub watcher: Option<Watcher>,
    has_monitor: bool,
    /// Workers that are missing may be started. After a failure that waits for the next audit.
    may_start: bool,
}

impl Workers {
    pub fn new(mailbox: &Mailbox<Manager>) -> Self {
        let mailbox = mailbox.clone();
        Self {
            compilers: CompilerPool::new(move |done| mailbox.report(|manager| manager.finish(done))),
            comparisons: Vec::new(),
            listener: Listener::default(),
            fetcher: None,
            reach: None,
            page: None,
            watcher: None,
            has_monitor: false,
            may_start: true,
        }
    }
}

impl Manager {
    /// Whether this is the daemon, and it manages a network.
    pub(super) fn is_listening(&self) -> bool {
        self.runtime.mode == Mode::Daemon && !self.runtime.is_off && !self.facts.setup.interfaces.is_empty()
    }

    pub(super) fn start_monitor(&mut self) {
        if self.runtime.mode == Mode::Command || self.workers.has_monitor {
            return;
        }
        let monitor = Monitor::open();
        self.runtime.record("monitor", &monitor.as_ref().map(drop).map_err(Error::clone));
        let Ok(monitor) = monitor else { return };
        self.workers.has_monitor = true;
        self.unsurveyed = Some(limen_datapath::Change::Interfaces);
        let mailbox = self.mailbox.clone();
        thread::spawn(move || {
            loop {
                let change = Some(monitor.wait());
                mailbox.report(move |manager| {
                    manager.unsurveyed = manager.unsurveyed.max(change);
                    manager.is_stale = true;
                });
            }
        });
    }

    /// Starts the workers that are wanted and are not running, and has the listener follow the ports.
    pub(super) fn supervise(&mut self) {
        if self.runtime.mode != Mode::Daemon {
            return;
        }
        let mut ports: BTreeMap<u32, bool> = BTreeMap::new();
        for (&backend, target) in &self.desired.targets {
            for &port in target.ports.keys() {
                *ports.entry(port).or_default() |= backend != BackendKind::Bpf;
            }
        }
        let followed = self.workers.listener.follow(&ports);
        self.runtime.record("listening", &followed);
        if self.workers.may_start {
            let started = self.start_listener(!ports.is_empty()).and_then(|()| self.start_fetcher());
            let served = self.start_page();
            self.workers.may_start = started.is_ok() && served.is_ok();
            self.runtime.record("workers", &started);
            self.runtime.record("page", &served);
        }
        self.supervise_learner();
        self.tell_reach();
    }

    fn start_listener(&mut self, has_ports: bool) -> Result<()> {
        if self.workers.listener.is_running() || !(has_ports || self.is_listening()) {
            return Ok(());
        }
        let mailbox = self.mailbox.clone();
        self.workers
            .listener
            .start(self.facts.setup.user, move |report| mailbox.report(|manager| manager.overhear(report)))
    }

    fn start_fetcher(&mut self) -> Result<()> {
        if self.workers.fetcher.is_some() || !self.is_listening() {
            return Ok(());
        }
        let setup = &self.facts.setup;
        // A file that has gone since the settings were read is left out, which only trusts less.
        let encoded = |paths: &[std::path::PathBuf]| {
            paths.iter().filter_map(|path| read_certificates(path).ok()).map(|file| STANDARD.encode(file)).collect()
        };
        let settings = FetchSettings {
            anchors: encoded(&setup.fetching.anchors),
            https_anchors: encoded(&setup.fetching.https_anchors),
            seconds: setup.fetching.seconds,
        };
        let mailbox = self.mailbox.clone();
        let deliver = move |outcome| mailbox.report(|manager: &mut Self| manager.conclude(outcome));
        self.workers.fetcher = Some(Resident::fetcher(setup.user, &settings, deliver)?);
        self.workers.reach = None;
        Ok(())
    }

    fn start_page(&mut self) -> Result<()> {
        let Some(address) = self.facts.setup.page.filter(|_| self.workers.page.is_none() && self.is_listening()) else {
            return Ok(());
        };
        let mailbox = self.mailbox.clone();
        let ask = move |request: PageRequest| {
            let (reply, answer) = Reply::channel();
            mailbox.report(|manager: &mut Self| manager.serve_page(request, reply));
            answer.recv().unwrap_or_else(|_| Err(Error::machine("the manager does not answer")))
        };
        let settings = PageSettings { tls: self.facts.setup.page_tls.as_ref().map(Tls::read).transpose()? };
        self.workers.page = Some(Resident::page(self.facts.setup.user, address, &settings, ask)?);
        Ok(())
    }

    /// No URL may lead to this machine or its LAN, unless the settings permit it.
    fn tell_reach(&mut self) {
        let Some(fetcher) = &mut self.workers.fetcher else { return };
        let addresses = self.facts.network.topology.addresses.iter().map(|(_, own)| own.addr().into());
        let reach =
            (addresses.chain(self.site.lan.iter().copied()).collect(), self.facts.setup.fetching.permitted.clone());
        if self.workers.reach.as_ref() != Some(&reach) {
            fetcher.order(&FetchJob::Reach(Reach { own: reach.0.clone(), permitted: reach.1.clone() }));
            self.workers.reach = Some(reach);
        }
    }

    /// Ends the workers whose settings have changed. The next pass starts others.
    pub(super) fn restart_workers(&mut self, old: &Setup) {
        let new = self.facts.setup.clone();
        if (old.user, &old.fetching) != (new.user, &new.fetching) {
            self.workers.fetcher = None;
            self.fetches.restart(new.fetching.each_minute);
        }
        if (old.user, old.page, &old.page_tls) != (new.user, new.page, &new.page_tls) {
            self.workers.page = None;
        }
        if old.user != new.user {
            self.workers.listener = Listener::default();
            self.learning.stop();
        }
        self.workers.may_start = true;
    }

    /// Notices workers that have ended, and takes back compiling that is no longer wanted.
    pub(super) fn reap_workers(&mut self) {
        self.workers.may_start = true;
        self.start_monitor();
        let ended = [
            (Role::Listener, self.workers.listener.reap()),
            (Role::Learner, self.learning.reap()),
            (Role::Fetcher, self.workers.fetcher.take_if(|fetcher| fetcher.has_stopped()).is_some()),
            (Role::Page, self.workers.page.take_if(|page| page.has_stopped()).is_some()),
        ];
        for (role, _) in ended.into_iter().filter(|(_, has_ended)| *has_ended) {
            let message = format!("the {} has stopped, and will be started again", role.name());
            self.log(Event::new(Level::Error, "worker-died", message));
            if role == Role::Fetcher {
                self.abandon_fetches();
            }
        }
        let is_wanted = |task: &Task| match task {
            Task::Compile(job) => self.reconciler.is_wanted(job.key),
            Task::Compare { digests, .. } => self.fetches.comparisons.contains_key(digests),
        };
        for task in self.workers.compilers.withdraw(is_wanted) {
            if let Task::Compile(job) = task {
                self.reconciler.cancel(job.key);
            }
        }
        self.workers.watcher.take_if(|watcher| watcher.refresh().is_err());
    }

    /// Hands out what is to be compiled or compared, or with no daemon does that here. False if there was nothing.
    pub(super) fn dispatch_jobs(&mut self) -> bool {
        let mut tasks = std::mem::take(&mut self.workers.comparisons);
        for mut job in self.reconciler.take_jobs() {
            let texts = job.stack.layers.iter().flat_map(LayerSpec::texts);
            job.texts.clear();
            job.texts.extend(texts.filter_map(|digest| Some((digest, self.text(digest)?))));
            self.counts.compilations += 1;
            tasks.push((job.origin.clone(), Task::Compile(job)));
        }
        let has_work = !tasks.is_empty();
        if self.runtime.mode == Mode::Daemon {
            for (origin, task) in tasks {
                self.workers.compilers.submit(self.facts.setup.user, origin, task);
            }
        } else {
            for done in limen_network::in_parallel(&tasks, |compiler: &mut Compiler, (_, task)| task.run(compiler)) {
                self.finish(done);
            }
        }
        has_work
    }

    fn finish(&mut self, done: Done) {
        match done {
            Done::Compiled { key, result } => self.reconciler.finish(key, *result),
            Done::Compared { digests, widens } => {
                self.fetches.comparisons.entry(digests).and_modify(|known| *known = Some(widens));
            }
        }
        self.is_stale = true;
    }

    /// Logs what has come into force, and looks its names up: a device may have done so before it had this policy, and
    /// will not ask again for a while.
    pub(super) fn announce_installations(&mut self) {
        self.log_ports();
        let mut lookups: HashMap<_, Vec<_>> = HashMap::new();
        for Installation { mac, new_names, resolvers } in self.reconciler.take_installations() {
            self.log_policy(mac);
            if !new_names.is_empty() {
                lookups.entry((new_names, resolvers)).or_default().push(mac);
            }
        }
        for ((names, servers), devices) in lookups {
            let has_room = self.fetches.resolving < self.facts.setup.max_devices;
            match &mut self.workers.fetcher {
                Some(fetcher) if has_room => {
                    fetcher.order(&FetchJob::Resolve { devices, servers, names });
                    self.fetches.resolving += 1;
                }
                _ => self.fetches.has_unbound_names = true,
            }
        }
    }
}
