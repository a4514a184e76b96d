//! What the learner keeps of one host, and when it has something to tell of it.

use std::collections::BTreeSet;
use std::io::{self, BufReader, Write};
use std::net::IpAddr;
use std::time::{Duration, Instant};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;
use limen_daemon::TokenBucket;
use limen_network::allowance::Protocol;
use limen_network::learn::{Contact, Draft, Evidence, Lan, Learner, Outcome, Peer, Sample};
use limen_network::listen::{NameSource, announced_name};
use limen_network::{Direction, Mac, words};
use limen_policy::Source;
use rustix::time::{ClockId, clock_gettime};

use super::learner::{Attention, Finding, Lesson};

const HOUR: Duration = Duration::from_secs(3600);
const FLOWS_IN_AN_HOUR: usize = 32;
/// Reviews come ever more seldom, as a part of the time for which the host has been followed.
const SHORTEST_REVIEW_INTERVAL: Duration = Duration::from_millis(500);
const LONGEST_REVIEW_INTERVAL: Duration = Duration::from_secs(60);
/// Evidence that changes no rule is stored this seldom.
const SAVE_INTERVAL: Duration = Duration::from_secs(4 * 3600);

pub struct Pupil {
    device: Mac,
    attention: Attention,
    learner: Option<Box<Learner>>,
    sent: u64,
    received: u64,
    name: Option<(NameSource, String)>,
    renames: TokenBucket,
    since: Instant,
    pub next_review: Instant,
    /// By the samples' clock, in seconds.
    reviewed_at: u64,
    has_news: bool,
    has_unsaved_growth: bool,
    saved_at: Instant,
    saves: TokenBucket,
    /// The flows that have been told since an hour began.
    told: (Instant, BTreeSet<Contact>),
}

/// The time by the samples' clock.
fn nanoseconds() -> u64 {
    Duration::try_from(clock_gettime(ClockId::Monotonic)).unwrap_or_default().as_nanos() as u64
}

fn pack(evidence: &Evidence) -> io::Result<String> {
    let mut packer = DeflateEncoder::new(Vec::new(), Compression::default());
    packer.write_all(&serde_json::to_vec(evidence)?)?;
    Ok(STANDARD.encode(packer.finish()?))
}

fn unpack(packed: &str) -> Option<Evidence> {
    serde_json::from_reader(BufReader::new(DeflateDecoder::new(&STANDARD.decode(packed).ok()?[..]))).ok()
}

fn flow(Contact { direction, protocol, peer, port }: &Contact) -> String {
    let verb = if *direction == Direction::FromDevice { "reached" } else { "was reached by" };
    if protocol.has_ports() {
        format!("{verb} {peer} on {} port {port}", protocol.to_string().to_uppercase())
    } else {
        format!("{verb} {peer} by {protocol}")
    }
}

impl Pupil {
    pub fn new(
        device: Mac,
        attention: Attention,
        lan: &Lan,
        stored: Option<String>,
        findings: &mut Vec<Finding>,
    ) -> Self {
        let evidence = stored.as_deref().and_then(unpack);
        if stored.is_some() && evidence.is_none() {
            findings.push(Finding::Lost(device));
        }
        let now = Instant::now();
        Self {
            device,
            attention,
            learner: (attention != Attention::Count).then(|| lan.learner(evidence).into()),
            sent: 0,
            received: 0,
            name: None,
            renames: TokenBucket::new(6, 1, HOUR),
            since: now,
            next_review: now + SHORTEST_REVIEW_INTERVAL,
            reviewed_at: if stored.is_some() { nanoseconds() / 1_000_000_000 } else { 0 },
            has_news: false,
            has_unsaved_growth: false,
            saved_at: now,
            saves: TokenBucket::new(16, 1, HOUR),
            told: (now, BTreeSet::new()),
        }
    }

    /// It goes on recording, with the names that it knows. False if it was not learning.
    pub fn stop_learning(&mut self) -> bool {
        self.has_unsaved_growth = false;
        std::mem::replace(&mut self.attention, Attention::Record) == Attention::Learn
    }

    pub fn move_to(&mut self, lan: &Lan) {
        if let Some(learner) = &mut self.learner {
            lan.adopt(learner);
        }
    }

    pub fn observe(&mut self, lan: &mut Lan, sample: Sample<'_>, findings: &mut Vec<Finding>) {
        lan.observe(sample, self.learner.as_deref_mut());
        self.has_news = true;
        if sample.is_outgoing {
            self.received += sample.bytes;
            return;
        }
        self.sent += sample.bytes;
        let is_better = |new: &(NameSource, String)| self.name.as_ref().is_none_or(|old| new.0 >= old.0 && new != old);
        if let Some((source, name)) = announced_name(sample.frame, sample.length).filter(is_better)
            && self.renames.take()
        {
            self.name = Some((source, name.clone()));
            findings.push(Finding::Name(self.device, source, name));
        }
    }

    pub fn take_counts(&mut self) -> Option<(Mac, u64, u64)> {
        let (sent, received) = (std::mem::take(&mut self.sent), std::mem::take(&mut self.received));
        (sent + received > 0).then_some((self.device, sent, received))
    }

    pub fn is_due(&self, now: Instant) -> bool {
        (self.has_news || self.has_unsaved_growth) && self.learner.is_some() && now >= self.next_review
    }

    pub fn review(&mut self, lan: &Lan, all_saves: &mut TokenBucket, findings: &mut Vec<Finding>) {
        let interval = (self.since.elapsed() / 30).clamp(SHORTEST_REVIEW_INTERVAL, LONGEST_REVIEW_INTERVAL);
        self.next_review = Instant::now() + interval;
        self.has_news = false;
        let Some(evidence) = self.learner.as_mut().map(|learner| learner.evidence(nanoseconds())) else { return };
        if self.attention == Attention::Learn && self.draft(lan, &evidence, findings).is_none() {
            return;
        }
        self.tell_flows(&evidence, findings);
        let is_old = self.attention == Attention::Learn && self.saved_at.elapsed() >= SAVE_INTERVAL;
        if (is_old || self.has_unsaved_growth && self.saves.take()) && all_saves.take() {
            self.has_unsaved_growth = false;
            self.saved_at = Instant::now();
            findings.extend(pack(&evidence).map(|packed| Finding::Evidence(self.device, packed)));
        }
    }

    /// `None` if the host turns out too varied, and then all that was known of it is gone.
    fn draft(&mut self, lan: &Lan, evidence: &Evidence, findings: &mut Vec<Finding>) -> Option<Draft> {
        let draft = lan.draft(evidence);
        if let Some(reason) = draft.too_varied {
            (self.learner, self.attention) = (None, Attention::Count);
            self.told.1.clear();
            findings.push(Finding::TooVaried(self.device, reason));
            return None;
        } else if self.learner.as_mut()?.has_outgrown(&draft) {
            self.has_unsaved_growth = true;
            findings.push(Finding::Growth(self.device));
        }
        Some(draft)
    }

    fn tell_flows(&mut self, evidence: &Evidence, findings: &mut Vec<Finding>) {
        if self.told.0.elapsed() >= HOUR {
            self.told = (Instant::now(), BTreeSet::new());
        }
        let now = nanoseconds() / 1_000_000_000;
        let since = std::mem::replace(&mut self.reviewed_at, now).saturating_sub(1);
        let mut flows = Vec::new();
        for (contact, record) in &evidence.contacts {
            // Samples are taken before a policy drops, so under one only an answer shows that a flow got through.
            let is_one_way = self.attention == Attention::Learn
                && (contact.protocol == Protocol::Udp || matches!(contact.peer, Peer::Group(_)));
            if (since..=now).contains(&record.times.last)
                && (record.outcome >= Outcome::Answered || is_one_way)
                && self.told.1.len() < FLOWS_IN_AN_HOUR
                && self.told.1.insert(contact.clone())
            {
                flows.push(flow(contact));
            }
        }
        if !flows.is_empty() {
            findings.push(Finding::Flows(self.device, flows));
        }
    }

    /// With the addresses that the host knows by a name.
    pub fn lesson(&mut self, lan: &Lan, findings: &mut Vec<Finding>) -> Option<(Lesson, Vec<(String, IpAddr)>)> {
        let learner = self.learner.as_mut().filter(|_| self.attention == Attention::Learn)?;
        let (evidence, bindings) = (learner.evidence(nanoseconds()), learner.bindings(nanoseconds()));
        let draft = self.draft(lan, &evidence, findings)?;
        let text = lan.text(&draft, &format!("Learned from what {} did.", self.device));
        let printed = limen_network::read(&Source::new("the learned policy", &text)).ok()?.0.to_string();
        let rules = draft.allowances().filter(|allowance| !allowance.is_for_replies);
        let mut habits: Vec<_> = rules.map(|allowance| words::describe(allowance, &|mac| mac.to_string())).collect();
        habits.extend(words::describe_lookups(&draft.queries));
        Some((Lesson { text, printed, habits, notes: draft.notes }, bindings))
    }
}
