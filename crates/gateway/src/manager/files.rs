//! When files are fetched, and what becomes of them.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::Duration;

use limen_daemon::{Event, Level, TokenBucket};
use limen_datapath::{Digest, Readiness};
use limen_error::{Class, Error};
use limen_network::Mac;
use limen_network::listen::Lookup;
use limen_trust::{Url, Validators};

use super::Manager;
use crate::desired::Planner;
use crate::review::{self, Decision};
use crate::state::{File, Host, Version, now};
use crate::workers::{FetchJob, FetchOutcome, Fetched, Task, clipped};

const HOUR: u64 = 3600;
const FIRST_RETRY: u64 = 15;
const LAST_RETRY: u64 = 6 * HOUR;
const MAX_VALIDITY_HOURS: u64 = 168;
/// The room that each port has for files that are not in force. Small files do not count.
const MAX_OFFERED_BYTES: usize = 8 << 20;
const SMALL_FILE_BYTES: usize = 16 << 10;

pub struct Fetches {
    rate: TokenBucket,
    running: HashSet<Url>,
    /// Files are due, and wait for the rate.
    pub has_backlog: bool,
    /// When each port last had a file fetched, by the count of fetches.
    last_served: HashMap<Option<String>, u64>,
    clock: u64,
    /// How many fetches each host has caused.
    pub ordered_by: HashMap<Mac, u64>,
    /// For each pair of versions that matters now, whether the second widens the first, once that is known.
    pub comparisons: HashMap<[Digest; 2], Option<bool>>,
    /// How many lookups of policies' names are under way.
    pub resolving: usize,
    /// A policy has come into force whose names could not be looked up.
    pub has_unbound_names: bool,
    /// The changes that wait, and that the log has been told of.
    logged: HashSet<(Mac, Digest)>,
}

/// A host, and a version of a file that it might be put under.
pub struct Candidate {
    pub mac: Mac,
    pub url: Url,
    pub digest: Digest,
}

fn rate(each_minute: u64) -> TokenBucket {
    TokenBucket::new(each_minute, each_minute, Duration::from_secs(60))
}

impl Fetches {
    pub fn new(each_minute: u64) -> Self {
        Self {
            rate: rate(each_minute),
            running: HashSet::new(),
            has_backlog: false,
            last_served: HashMap::new(),
            clock: 0,
            ordered_by: HashMap::new(),
            comparisons: HashMap::new(),
            resolving: 0,
            has_unbound_names: false,
            logged: HashSet::new(),
        }
    }

    /// For a fetcher with other settings.
    pub fn restart(&mut self, each_minute: u64) {
        self.rate = rate(each_minute);
        self.running.clear();
        self.resolving = 0;
    }
}

impl File {
    fn fail(&mut self, why: String) {
        self.due = now() + (FIRST_RETRY << self.failures.min(16)).min(LAST_RETRY);
        self.failures = self.failures.saturating_add(1);
        self.fault = Some(why);
    }

    fn succeed(&mut self) {
        self.due = now() + self.validity_hours.max(1) * HOUR;
        self.failures = 0;
    }
}

/// For each URL that a host names or is under, the host that has the best right to it.
fn users(hosts: &BTreeMap<Mac, Host>) -> HashMap<&Url, (Mac, &Host)> {
    let mut users: HashMap<&Url, (Mac, &Host)> = HashMap::new();
    for (&mac, host) in hosts {
        for url in host.claim.iter().map(|claim| &claim.url).chain(&host.url) {
            let rank = |host: &Host| (host.url.as_ref() == Some(url), host.is_settled);
            let best = users.entry(url).or_insert((mac, host));
            if rank(host) > rank(best.1) {
                *best = (mac, host);
            }
        }
    }
    users
}

impl Manager {
    /// The anchors may be others than those that refused a file, and a text that the store has lost must be had again.
    pub(super) fn retry_failed_files(&mut self) {
        let state = &mut self.facts.state;
        let is_lost =
            |file: &File| file.accepted.iter().chain(&file.offered).any(|own| !state.file_texts.contains(own.digest));
        let failed = state.files.iter().filter(|(_, file)| file.failures > 0 || is_lost(file));
        for url in Vec::from_iter(failed.map(|(url, _)| url.clone())) {
            if let Some(file) = state.files.get_mut_unsaved(&url) {
                file.due = 0;
                file.validators = Validators::default();
            }
        }
    }

    /// The ports take turns. On each, settled hosts come first, and then those that have caused the fewest fetches.
    pub(super) fn order_fetches(&mut self) {
        let Some(fetcher) = &mut self.workers.fetcher else { return };
        let state = &mut self.facts.state;
        let fetches = &mut self.fetches;
        let users = users(&state.hosts);
        for url in
            Vec::from_iter(state.files.keys().filter(|url| !users.contains_key(url) && !self.facts.is_damaged).cloned())
        {
            state.files.remove(&url);
        }
        // A clock that was set back must not put a file off for years.
        let is_due = |file: &File| file.due <= now() || file.due > now() + MAX_VALIDITY_HOURS * HOUR;
        let mut ports: HashMap<&Option<String>, Vec<_>> = HashMap::new();
        for (&url, &(mac, host)) in users.iter().filter(|(url, _)| !fetches.running.contains(**url)) {
            let file = state.files.get(url);
            if file.is_none_or(is_due) {
                let caused = fetches.ordered_by.get(&mac).copied().unwrap_or(0);
                ports.entry(&host.port).or_default().push((
                    !host.is_settled,
                    caused,
                    file.map_or(0, |file| file.failures),
                    mac,
                    url,
                ));
            }
        }
        for due in ports.values_mut() {
            due.sort_unstable_by(|first, second| second.cmp(first));
        }
        while let Some(port) = ports.keys().copied().min_by_key(|port| fetches.last_served.get(*port)) {
            let Some((is_unsettled, .., mac, url)) = ports.get_mut(port).and_then(Vec::pop) else {
                ports.remove(port);
                continue;
            };
            fetches.has_backlog = true;
            // Fetches for hosts that have been forgotten since must not use up the room.
            let has_room = fetches.running.len() < 2 * self.facts.setup.max_devices.max(1024) || !is_unsettled;
            let known = state.files.get(url).map(|file| file.validators.clone()).unwrap_or_default();
            let job = FetchJob::Fetch { url: url.clone(), known, port: port.clone(), is_settled: !is_unsettled };
            if !has_room {
                ports.remove(port);
                continue;
            } else if !fetches.rate.take() || !fetcher.order(&job) {
                return;
            }
            fetches.clock += 1;
            fetches.last_served.insert(port.clone(), fetches.clock);
            *fetches.ordered_by.entry(mac).or_default() += 1;
            fetches.running.insert(url.clone());
        }
        fetches.has_backlog = false;
    }

    /// What a fetcher that has died was doing counts as failed, in case that is what it died of.
    pub(super) fn abandon_fetches(&mut self) {
        for url in std::mem::take(&mut self.fetches.running) {
            self.file_mut(&url).fail("the fetcher stopped".into());
        }
        self.fetches.resolving = 0;
    }

    fn file_mut(&mut self, url: &Url) -> &mut File {
        let files = &mut self.facts.state.files;
        if !files.contains_key(url) {
            files.insert(url.clone(), File::default());
        }
        files.get_mut(url).expect("it is there")
    }

    pub(super) fn conclude(&mut self, outcome: FetchOutcome) {
        match outcome {
            FetchOutcome::Fetched { url, file } if self.fetches.running.remove(&url) => self.take_in(&url, file),
            FetchOutcome::Fetched { .. } => {}
            FetchOutcome::Resolved { devices, answers } => {
                self.fetches.resolving = self.fetches.resolving.saturating_sub(1);
                for device in devices {
                    self.lookups.extend(answers.iter().map(|answer| Lookup { device, answer: answer.clone() }));
                }
            }
        }
    }

    /// Whether the port of a URL's host has room for a file of this size to wait.
    fn has_room_for(&self, url: &Url, bytes: usize) -> bool {
        if bytes <= SMALL_FILE_BYTES {
            return true;
        }
        let users = users(&self.facts.state.hosts);
        let port = |url: &Url| users.get(url).map(|(_, host)| &host.port);
        let others = self.facts.state.files.iter().filter(|(other, _)| *other != url && port(other) == port(url));
        bytes + others.filter_map(|(_, file)| file.offered.as_ref()).map(|offered| offered.bytes).sum::<usize>()
            <= MAX_OFFERED_BYTES
    }

    fn take_in(&mut self, url: &Url, fetched: Result<Option<Fetched>, String>) {
        self.counts.fetches += 1;
        self.is_stale = true;
        let fetched = fetched.and_then(|fetched| match &fetched {
            Some(file) if !self.has_room_for(url, file.text.len()) => {
                Err("too many large files wait for approval".into())
            }
            _ => Ok(fetched),
        });
        let Fetched { text, signer, validators, validity_hours } = match fetched {
            Ok(Some(fetched)) => fetched,
            Ok(None) => {
                let file = self.file_mut(url);
                // A file that could not be compiled is still that file.
                file.fault.take_if(|_| file.failures > 0);
                return file.succeed();
            }
            Err(why) => {
                self.counts.failed_fetches += 1;
                self.log(Event::new(Level::Warning, "fetch-failed", &why).with_url(Some(url)));
                return self.file_mut(url).fail(why);
            }
        };
        let version = Version { bytes: text.len(), digest: self.facts.state.file_texts.add(text.into()), signer };
        let file = self.file_mut(url);
        file.validators = validators;
        file.validity_hours = validity_hours.clamp(1, MAX_VALIDITY_HOURS);
        match (file.accepted.as_mut().filter(|accepted| accepted.digest == version.digest), version.signer.clone()) {
            (Some(accepted), signer) => {
                if accepted.signer.is_err() {
                    accepted.signer = signer;
                }
                file.offered = None;
                file.succeed();
            }
            (None, Ok(_)) => {
                file.offered = Some(version);
                file.succeed();
            }
            // A signature may be mended, or have lagged behind its file, with no change to the file.
            (None, Err(why)) => {
                file.offered = Some(version);
                file.fail(why);
                file.validators = Validators::default();
            }
        }
        file.fault = None;
    }

    /// Orders the compiling of each, and says how far it is.
    pub(super) fn prepare_files(&mut self, candidates: &[Candidate]) -> Vec<Readiness> {
        let managed = self.facts.managed_by().and_then(|backend| Some((backend, self.desired.targets.get(&backend)?)));
        let Some((backend, target)) = managed.filter(|_| !candidates.is_empty()) else {
            return vec![Readiness::Compiling; candidates.len()];
        };
        let mut planner = Planner::new(self.facts.inputs());
        let absent = Host::default();
        let device = |Candidate { mac, url, digest }: &Candidate| {
            let host = self.facts.state.hosts.get(mac).unwrap_or(&absent);
            (*mac, planner.device_under(backend, *mac, host, url, *digest).expect("it has the file's layer"))
        };
        let devices: Vec<_> = candidates.iter().map(device).collect();
        self.reconciler.prepare(backend, target, &devices)
    }

    /// Makes the changes that need no approval, once they are compiled.
    pub(super) fn review(&mut self) {
        if self.facts.managed_by().is_none() {
            return;
        }
        let known = std::mem::take(&mut self.fetches.comparisons);
        let mut wanted = HashMap::new();
        let mut widens = |old: &Version, new: &Version| {
            let digests = [old.digest, new.digest];
            *wanted.entry(digests).or_insert(known.get(&digests).copied().flatten())
        };
        self.review_updates(&mut widens);
        self.review_moves(&mut widens);
        for (&digests, widens) in wanted.iter_mut().filter(|(digests, _)| !known.contains_key(*digests)) {
            let [Some(old), Some(new)] = digests.map(|digest| self.text(digest)) else {
                *widens = Some(true);
                continue;
            };
            let files = &self.facts.state.files;
            let has_it =
                |file: &File| file.accepted.iter().chain(&file.offered).any(|version| version.digest == digests[1]);
            let mut hosts = self.facts.state.hosts.values();
            let host =
                hosts.find(|host| host.claim.as_ref().and_then(|claim| files.get(&claim.url)).is_some_and(has_it));
            let task = Task::Compare { digests, texts: [old.text, new.text] };
            self.workers.comparisons.push((host.and_then(|host| host.port.clone()), task));
        }
        self.fetches.comparisons = wanted;
    }

    fn review_updates(&mut self, widens: review::Widens<'_>) {
        let state = &self.facts.state;
        let taken: Vec<_> =
            state.files.iter().filter(|(_, file)| review::update(file, widens) == Some(Decision::Take)).collect();
        let users = if taken.is_empty() { HashMap::new() } else { users(&state.hosts) };
        let candidate = |(url, file): (&Url, &File)| {
            Some(Candidate { mac: users.get(url)?.0, url: url.clone(), digest: file.offered.as_ref()?.digest })
        };
        let candidates: Vec<_> = taken.into_iter().filter_map(candidate).collect();
        for (Candidate { url, .. }, readiness) in candidates.iter().zip(self.prepare_files(&candidates)) {
            match readiness {
                Readiness::Ready => self.accept(url),
                Readiness::Refused(error) if error.class == Class::Input => self.reject(url, &error),
                Readiness::Refused(_) | Readiness::Compiling => {}
            }
        }
    }

    fn review_moves(&mut self, widens: review::Widens<'_>) {
        let mut candidates = Vec::new();
        let mut held = HashSet::new();
        for (&mac, host) in self.facts.state.hosts.iter() {
            match review::change(&self.facts.state.files, host, widens) {
                Some((url, version, Decision::Take)) if host.url.as_ref() != Some(url) => {
                    candidates.push(Candidate { mac, url: url.clone(), digest: version.digest });
                }
                Some((url, version, Decision::Hold(why))) => {
                    if !self.fetches.logged.contains(&(mac, version.digest)) {
                        let message = format!("waits for `limen approve {mac}`: {why}");
                        self.log(
                            Event::new(Level::Warning, "needs-approval", message).with_device(mac).with_url(Some(url)),
                        );
                    }
                    held.insert((mac, version.digest));
                }
                _ => {}
            }
        }
        self.fetches.logged = held;
        for (Candidate { mac, url, .. }, readiness) in candidates.iter().zip(self.prepare_files(&candidates)) {
            match readiness {
                Readiness::Ready => self.put_under(*mac, url),
                Readiness::Refused(error) if error.class == Class::Input => {
                    self.update_host(*mac, |host| host.fault = Some(clipped(&error.one_line())));
                }
                Readiness::Refused(_) | Readiness::Compiling => {}
            }
        }
    }

    /// Puts what is offered at this URL in force.
    pub(super) fn accept(&mut self, url: &Url) {
        let file = self.file_mut(url);
        file.accepted = file.offered.take().or(file.accepted.take());
        file.succeed();
        self.must_sync = true;
    }

    /// What is offered at this URL cannot be enforced, so the version in force stays.
    pub(super) fn reject(&mut self, url: &Url, error: &Error) {
        let why = clipped(&error.one_line());
        self.log(Event::new(Level::Warning, "refused", &why).with_url(Some(url)));
        let file = self.file_mut(url);
        file.offered = None;
        file.fault = Some(why);
        file.succeed();
    }

    pub(super) fn put_under(&mut self, mac: Mac, url: &Url) {
        self.update_host(mac, |host| {
            host.authority = Some(url.authority());
            host.url = Some(url.clone());
        });
    }
}
