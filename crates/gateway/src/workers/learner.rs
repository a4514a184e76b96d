//! The worker that reads samples of each host's flows. It learns policies, counts traffic and picks up names.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, BufReader, BufWriter, Write};
use std::net::IpAddr;
use std::os::unix::net::UnixStream;
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use limen_daemon::TokenBucket;
use limen_daemon::worker::{receive, send};
use limen_datapath::Samples;
use limen_network::learn::{Lan, Sample};
use limen_network::listen::NameSource;
use limen_network::{Mac, Site};
use serde::{Deserialize, Serialize};

use super::pupil::Pupil;

const POLL_INTERVAL: Duration = Duration::from_millis(50);
const COUNT_INTERVAL: Duration = Duration::from_secs(1);
/// How long it may spend on drafts before it looks at the ring again.
const REVIEW_TIME: Duration = Duration::from_millis(10);
/// A host's first flows come before the manager has heard of it, so the last samples of unknown hosts are kept.
const MAX_HELD: usize = 1024;
const HELD_NANOSECONDS: u64 = 10_000_000_000;
const MAX_ORDER_BYTES: u64 = 2 << 20;

/// How closely a host is followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Attention {
    /// Only its bytes and its name.
    Count,
    /// Its flows too.
    Record,
    Learn,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    Site(Site),
    /// Starts afresh with a host, or from evidence that was stored.
    Follow {
        device: Mac,
        attention: Attention,
        evidence: Option<String>,
    },
    Forget(Mac),
    /// Asks for a [`Finding::Lesson`].
    Draft {
        device: Mac,
        ticket: u64,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Finding {
    /// The bytes that each host has sent and received since the last.
    Traffic(Vec<(Mac, u64, u64)>),
    Name(Mac, NameSource, String),
    /// In plain words. Each is given at most once an hour.
    Flows(Mac, Vec<String>),
    /// The policy that was learned so far would have dropped something.
    Growth(Mac),
    /// With the reason.
    TooVaried(Mac, String),
    /// To be stored.
    Evidence(Mac, String),
    /// The stored evidence cannot be read, so it starts afresh.
    Lost(Mac),
    /// With the addresses that the device knows by a name.
    Lesson {
        ticket: u64,
        lesson: Option<Lesson>,
        bindings: Vec<(String, IpAddr)>,
    },
}

/// A learned policy.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Lesson {
    /// With its comments, and as Limen prints it.
    pub text: String,
    pub printed: String,
    /// A sentence for each rule, with hosts as their MAC addresses.
    pub habits: Vec<String>,
    pub notes: Vec<String>,
}

struct School {
    lan: Lan,
    pupils: BTreeMap<Mac, Pupil>,
    /// Each sample is without its frame, which is beside it.
    held: VecDeque<(Mac, Sample<'static>, Vec<u8>)>,
    /// Shared by all, so that made-up hosts cannot wear flash out.
    saves: TokenBucket,
    findings: Vec<Finding>,
}

/// `channel` leads to the manager.
pub fn run(mut samples: Samples, channel: UnixStream) -> Option<()> {
    // The manager must never wait to send an order.
    let (sender, orders) = sync_channel(4096);
    thread::spawn(move || {
        let mut channel = BufReader::new(channel);
        while receive(&mut channel, MAX_ORDER_BYTES).is_some_and(|order: Order| sender.send(order).is_ok()) {}
    });
    let mut school = School {
        lan: Lan::new(Site::default()),
        pupils: BTreeMap::new(),
        held: VecDeque::new(),
        saves: TokenBucket::new(2048, 10, Duration::from_secs(60)),
        findings: Vec::new(),
    };
    let mut output = BufWriter::new(io::stdout());
    let mut counted_at = Instant::now();
    loop {
        let order = match orders.recv_timeout(POLL_INTERVAL) {
            Err(RecvTimeoutError::Disconnected) => return None,
            order => order.ok(),
        };
        samples.drain(|sample| school.observe(sample));
        for order in order.into_iter().chain(orders.try_iter().take(64)) {
            school.obey(order);
        }
        school.review();
        if counted_at.elapsed() >= COUNT_INTERVAL {
            counted_at = Instant::now();
            school.count();
        }
        for finding in school.findings.drain(..) {
            send(&mut output, &finding).ok()?;
        }
        output.flush().ok()?;
    }
}

impl School {
    fn observe(&mut self, sample: Sample<'_>) {
        match sample.host().map(|mac| (mac, self.pupils.get_mut(&mac))) {
            Some((_, Some(pupil))) => pupil.observe(&mut self.lan, sample, &mut self.findings),
            Some((mac, None)) => {
                self.lan.observe(sample, None);
                let is_old = |held: &(_, Sample<'_>, _)| sample.time.saturating_sub(held.1.time) > HELD_NANOSECONDS;
                while self.held.len() == MAX_HELD || self.held.front().is_some_and(is_old) {
                    self.held.pop_front();
                }
                self.held.push_back((mac, Sample { frame: &[], ..sample }, sample.frame.into()));
            }
            None => self.lan.observe(sample, None),
        }
    }

    fn obey(&mut self, order: Order) {
        match order {
            Order::Site(site) => {
                self.lan = Lan::new(site);
                self.pupils.values_mut().for_each(|pupil| pupil.move_to(&self.lan));
            }
            Order::Follow { device, attention, evidence } => {
                if attention == Attention::Record && self.pupils.get_mut(&device).is_some_and(Pupil::stop_learning) {
                    return;
                }
                let mut pupil = Pupil::new(device, attention, &self.lan, evidence, &mut self.findings);
                for (_, sample, frame) in self.held.iter().filter(|held| held.0 == device) {
                    pupil.observe(&mut self.lan, Sample { frame, ..*sample }, &mut self.findings);
                }
                self.held.retain(|held| held.0 != device);
                self.pupils.insert(device, pupil);
            }
            Order::Forget(device) => drop(self.pupils.remove(&device)),
            Order::Draft { device, ticket } => {
                let (lesson, bindings) = (self.pupils.get_mut(&device))
                    .and_then(|pupil| pupil.lesson(&self.lan, &mut self.findings))
                    .unzip();
                self.findings.push(Finding::Lesson { ticket, lesson, bindings: bindings.unwrap_or_default() });
            }
        }
    }

    /// Those that have waited longest go first.
    fn review(&mut self) {
        let start = Instant::now();
        let mut due: Vec<_> = self.pupils.values_mut().filter(|pupil| pupil.is_due(start)).collect();
        due.sort_unstable_by_key(|pupil| pupil.next_review);
        for pupil in due.into_iter().take_while(|_| start.elapsed() < REVIEW_TIME) {
            pupil.review(&self.lan, &mut self.saves, &mut self.findings);
        }
    }

    fn count(&mut self) {
        let counts: Vec<_> = self.pupils.values_mut().filter_map(Pupil::take_counts).collect();
        self.findings.extend(counts.chunks(512).map(|some| Finding::Traffic(some.into())));
    }
}
