//! When files are fetched, and what becomes of them.

use std::collections::{HashMap, HashSet};
use std::net::IpAddr;

use limen_network::Mac;
use limen_network::listen::{Answer, Lookup};
use limen_trust::{Reach, Url, Validators};
use serde::{Deserialize, Serialize};

use super::review::{self, Decision};
use super::state::{File, Version};
use super::{Manager, Standing, now};
use crate::log::{Allowance, Entry, Level};

const HOUR: u64 = 3600;
const FIRST_RETRY: u64 = 15;
const LAST_RETRY: u64 = 6 * HOUR;
const LONGEST_VALIDITY: u64 = 168 * HOUR;

/// For the fetcher.
#[derive(Serialize, Deserialize)]
pub enum Job {
    Reach(Reach),
    Fetch(Url, Validators),
    Compare { digests: [String; 2], texts: [String; 2] },
    Resolve { devices: Vec<Mac>, servers: Vec<IpAddr>, names: Vec<String> },
}

#[derive(Serialize, Deserialize)]
pub enum Outcome {
    /// `None` if it has not changed.
    Fetched(Url, Result<Option<Fetched>, String>),
    Compared {
        digests: [String; 2],
        widens: bool,
    },
    Resolved {
        devices: Vec<Mac>,
        answers: Vec<Answer>,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Fetched {
    /// In Limen's language, with no URL.
    pub text: String,
    pub signer: Result<String, String>,
    pub validators: Validators,
    pub validity_hours: u64,
}

pub struct Jobs {
    allowance: Allowance,
    fetching: HashSet<Url>,
    /// For each pair of digests that matters now, whether the second widens the first, once that is known.
    pub comparisons: HashMap<[String; 2], Option<bool>>,
    pub resolving: usize,
    /// The changes that wait, and that the log has been told of.
    told: HashSet<(Mac, String)>,
}

impl Jobs {
    pub fn new(each_minute: u64) -> Self {
        let allowance = Allowance::new(each_minute);
        Self { allowance, fetching: HashSet::new(), comparisons: HashMap::new(), resolving: 0, told: HashSet::new() }
    }
}

impl File {
    fn fail(&mut self, why: String) {
        self.due = now() + (FIRST_RETRY << self.failures.min(16)).min(LAST_RETRY);
        (self.failures, self.fault) = (self.failures.saturating_add(1), Some(why));
    }
}

impl Manager {
    pub(super) fn order_fetches(&mut self) {
        let named = self
            .state
            .devices
            .values()
            .flat_map(|device| device.claim.iter().map(|claim| &claim.url).chain(&device.url));
        let named: HashSet<_> = named.collect();
        self.state.files.retain(|url, _| named.contains(url));
        for url in named {
            if !self.state.files.contains_key(url) {
                self.state.files.insert(url.clone(), File::default());
            }
        }
        // A clock that was set back must not put a file off for years.
        let (time, most) = (now(), self.setup.settings.max_devices as usize);
        let is_due = |file: &File| file.due <= time || file.due > time + LONGEST_VALIDITY;
        let mut due: Vec<_> =
            self.state.files.iter().filter(|(url, file)| is_due(file) && !self.jobs.fetching.contains(*url)).collect();
        if due.len() > 1 {
            let settled = self.state.devices.values().filter(|device| device.is_settled);
            let settled: HashSet<_> = settled.filter_map(|device| Some(&device.claim.as_ref()?.url)).collect();
            due.sort_by_key(|(url, file)| (!settled.contains(url), file.failures));
        }
        for (url, file) in due {
            if self.jobs.fetching.len() >= most
                || !self.jobs.allowance.take()
                || !self.workers.order(&Job::Fetch(url.clone(), file.validators.clone()))
            {
                break;
            }
            self.jobs.fetching.insert(url.clone());
        }
    }

    /// What a fetcher that has died was doing counts as failed, in case that is what it died of.
    pub(super) fn abandon_jobs(&mut self) {
        for url in self.jobs.fetching.drain() {
            self.state.files.get_mut(&url).into_iter().for_each(|file| file.fail("the fetcher stopped".into()));
        }
        self.jobs.comparisons.values_mut().for_each(|widens| _ = widens.get_or_insert(true));
        self.jobs.resolving = 0;
    }

    pub(super) fn conclude(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Fetched(url, fetched) if self.jobs.fetching.remove(&url) => self.take_in(&url, fetched),
            Outcome::Fetched(..) => {}
            Outcome::Compared { digests, widens } => {
                _ = self.jobs.comparisons.entry(digests).and_modify(|known| *known = Some(widens))
            }
            Outcome::Resolved { devices, answers } => {
                self.jobs.resolving = self.jobs.resolving.saturating_sub(1);
                let for_one = |device| answers.iter().map(move |answer| Lookup { device, answer: answer.clone() });
                self.lookups.extend(devices.into_iter().flat_map(for_one));
            }
        }
    }

    fn take_in(&mut self, url: &Url, fetched: Result<Option<Fetched>, String>) {
        self.counts.fetches += 1;
        let Some(file) = self.state.files.get_mut(url) else { return };
        let (mut doubt, was_damaged) =
            (None, file.accepted.as_ref().is_some_and(|version| self.shelf.get(&version.digest).is_err()));
        match fetched {
            Err(why) => {
                self.counts.failed_fetches += 1;
                self.log.add(Entry::new(Level::Warning, "fetch-failed", &why).about(Some(url)));
                return file.fail(why);
            }
            Ok(None) => {}
            Ok(Some(Fetched { text, signer, validators, validity_hours })) => {
                let version = Version { digest: self.shelf.put(text), signer };
                (file.validators, file.validity_hours) = (validators, validity_hours.clamp(1, 168));
                match file.accepted.as_mut().filter(|accepted| accepted.digest == version.digest) {
                    Some(accepted) if accepted.signer.is_err() => {
                        (accepted.signer, file.offered) = (version.signer, None)
                    }
                    Some(_) => file.offered = None,
                    None => (doubt, file.offered) = (version.signer.clone().err(), Some(version)),
                }
            }
        }
        self.stale
            .extend(self.refusals.keys().filter(|_| was_damaged && file.offered.is_none()).map(|mac| (*mac, true)));
        self.is_saved = false;
        // A signature may be mended, or have lagged behind its file, with no change to the file.
        match doubt {
            Some(why) => {
                file.fail(why);
                (file.validators, file.fault) = (Validators::default(), None);
            }
            None => (file.due, file.failures, file.fault) = (now() + file.validity_hours.max(1) * HOUR, 0, None),
        }
    }

    /// Makes the changes that need no approval.
    pub(super) fn review(&mut self) {
        let (known, mut wanted) = (std::mem::take(&mut self.jobs.comparisons), HashMap::new());
        let mut widens = |old: &Version, new: &Version| {
            let digests = [old, new].map(|version| version.digest.clone());
            let answer = known.get(&digests).copied().flatten();
            *wanted.entry(digests).or_insert(answer)
        };
        let updates =
            self.state.files.iter().filter(|(_, file)| review::update(file, &mut widens) == Some(Decision::Take));
        let updates: Vec<_> = updates.map(|(url, _)| url.clone()).collect();
        self.accept(&updates);
        let (mut moves, mut held) = (Vec::new(), HashSet::new());
        for (mac, device) in &self.state.devices {
            match review::change(&self.state, device, &mut widens) {
                Some((url, _, Decision::Take)) => moves.push((*mac, url.clone())),
                Some((url, version, Decision::Hold(why))) => {
                    if !self.jobs.told.contains(&(*mac, version.digest.clone())) {
                        let message = format!("waits for `limen approve {mac}`: {why}");
                        self.log.add(Entry::new(Level::Warning, "needs-approval", message).of(*mac).about(Some(url)));
                    }
                    held.insert((*mac, version.digest.clone()));
                }
                _ => {}
            }
        }
        self.jobs.told = held;
        moves.into_iter().for_each(|(mac, url)| self.put_under(mac, url));
        wanted.retain(|digests, widens| {
            known.contains_key(digests)
                || match digests.each_ref().map(|digest| self.shelf.get(digest)) {
                    [Ok(old), Ok(new)] => {
                        self.workers.order(&Job::Compare { digests: digests.clone(), texts: [old, new] })
                    }
                    _ => *widens.insert(true),
                }
        });
        self.jobs.comparisons = wanted;
    }

    /// Puts what is offered at these URLs in force.
    pub(super) fn accept(&mut self, urls: &[Url]) {
        let mut replaced = HashSet::new();
        for (url, file) in urls.iter().filter_map(|url| self.state.files.remove_entry(url)).collect::<Vec<_>>() {
            replaced.extend(file.accepted.is_some().then(|| url.clone()));
            let (accepted, due) = (file.offered.or(file.accepted), now() + file.validity_hours.max(1) * HOUR);
            self.state.files.insert(url, File { accepted, offered: None, due, failures: 0, ..file });
            self.is_saved = false;
        }
        let under = self
            .state
            .devices
            .iter()
            .filter(|(_, device)| device.url.as_ref().is_some_and(|url| replaced.contains(url)));
        let under: Vec<_> = under
            .filter(|(mac, device)| self.standing(**mac, device) == Standing::Confined)
            .map(|(mac, _)| (*mac, true))
            .collect();
        self.stale.extend(under);
    }

    pub(super) fn put_under(&mut self, mac: Mac, url: Url) {
        self.alter(mac, |device| (device.authority, device.url) = (Some(url.authority()), Some(url)));
    }
}
