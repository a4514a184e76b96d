//! Makes a few suggestions of one device's drops, and tells a scan from a need. It only decides.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use limen_daemon::TokenBucket;
use limen_datapath::Digest;
use limen_network::Direction;

use crate::own::{Peer, Target};
use crate::state::now;

/// How many are kept of each [`Kind`].
const MAX_WISHES: usize = 8;
/// So many different peers or ports, or names, within the window are a sweep.
const SWEEP_OF_ADDRESSES: usize = 10;
const SWEEP_OF_NAMES: usize = 20;
const WINDOW: Duration = Duration::from_secs(300);
/// An alarm ends when it has had no cause for this long.
const ALARM_TIME: Duration = Duration::from_secs(3600);
/// An alert waits this long, since its drop may be the first of a sweep.
const DELAY: Duration = Duration::from_secs(3);
const HOUR: Duration = Duration::from_secs(3600);

/// What a device tried, as the rule that would allow it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Attempt {
    pub direction: Direction,
    pub target: Target,
}

/// From the least likely to be a need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Nameless,
    Inbound,
    Named,
}

impl Attempt {
    /// It stays the same across restarts.
    pub fn id(&self) -> String {
        Digest::of_bytes(format!("{} {}", self.direction as u8, self.target)).to_string()[..8].into()
    }

    pub fn kind(&self) -> Kind {
        match (self.direction, &self.target.peer) {
            (Direction::ToDevice, _) => Kind::Inbound,
            (_, Peer::Name(_)) => Kind::Named,
            _ => Kind::Nameless,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Wish {
    pub packets: u64,
    /// In seconds since 1970.
    pub first: u64,
    pub last: u64,
    /// The device's policy has other names of the same owner.
    pub is_familiar: bool,
    since: Instant,
    is_reported: bool,
}

/// What the owner is to be told.
#[derive(Debug, PartialEq)]
pub enum News {
    Wishes(Vec<Attempt>),
    Sweep(&'static str),
    /// With the rule's name.
    Limit(String),
}

struct Alarm {
    last: Instant,
    /// When it is to be reported, unless it has been.
    due: Option<Instant>,
}

pub struct Suggester {
    wishes: BTreeMap<Attempt, Wish>,
    /// What it has lately tried for the first time, whether or not that can be suggested.
    recent: BTreeMap<Attempt, Instant>,
    sweeps: BTreeMap<Kind, Alarm>,
    limits: BTreeMap<String, Alarm>,
    alerts: TokenBucket,
}

impl Default for Suggester {
    fn default() -> Self {
        let (wishes, recent, sweeps, limits) = Default::default();
        Self { wishes, recent, sweeps, limits, alerts: TokenBucket::new(4, 1, HOUR) }
    }
}

fn sweep_text(kind: Kind) -> &'static str {
    match kind {
        Kind::Named => "asks for name after name that its policy lacks, as a tunnel does, and is being stopped",
        _ => "tries address after address, or port after port, as a scan does, and is being stopped",
    }
}

impl Suggester {
    /// Takes note of any attempt that was stopped. True if it is part of a sweep.
    pub fn note(&mut self, attempt: &Attempt, time: Instant) -> bool {
        let kind = attempt.kind();
        if kind == Kind::Inbound || self.wishes.contains_key(attempt) {
            return false;
        } else if let Some(alarm) = self.sweeps.get_mut(&kind) {
            alarm.last = time;
            return true;
        }
        self.recent.retain(|_, since| time - *since < WINDOW);
        self.recent.entry(attempt.clone()).or_insert(time);
        let alike: BTreeSet<_> = self.recent.keys().filter(|other| other.kind() == kind).cloned().collect();
        if alike.len() < if kind == Kind::Named { SWEEP_OF_NAMES } else { SWEEP_OF_ADDRESSES } {
            return false;
        }
        self.recent.retain(|other, _| !alike.contains(other));
        self.wishes.retain(|other, _| !alike.contains(other));
        self.sweeps.insert(kind, Alarm { last: time, due: Some(time) });
        true
    }

    pub fn note_limit(&mut self, rule: &str, time: Instant) {
        self.limits.entry(rule.into()).or_insert(Alarm { last: time, due: Some(time + DELAY) }).last = time;
    }

    pub fn add(&mut self, attempt: Attempt, is_familiar: impl FnOnce() -> bool, time: Instant) {
        let kind = attempt.kind();
        let new =
            || Wish { packets: 0, first: now(), last: 0, is_familiar: is_familiar(), since: time, is_reported: false };
        let wish = self.wishes.entry(attempt).or_insert_with(new);
        wish.packets += 1;
        wish.last = now();
        let alike = self.wishes.iter().filter(|(other, _)| other.kind() == kind);
        if alike.clone().count() > MAX_WISHES {
            let least = alike.min_by_key(|(_, wish)| (wish.is_familiar, wish.last, wish.packets));
            let least = least.map(|(attempt, _)| attempt.clone());
            self.wishes.retain(|other, _| Some(other) != least.as_ref());
        }
    }

    pub fn retain(&mut self, is_kept: impl Fn(&Attempt) -> bool) {
        self.wishes.retain(|attempt, _| is_kept(attempt));
        self.recent.retain(|attempt, _| is_kept(attempt));
    }

    /// The likeliest needs first.
    pub fn ranked(&self) -> Vec<(&Attempt, &Wish)> {
        let mut all: Vec<_> = self.wishes.iter().collect();
        all.sort_by_key(|(attempt, wish)| Reverse((wish.is_familiar, attempt.kind(), wish.packets)));
        all
    }

    pub fn alarm(&self) -> Option<String> {
        let sweep = self.sweeps.keys().next().map(|&kind| format!("it {}", sweep_text(kind)));
        sweep.or_else(|| Some(format!("it has gone over the limit of `{}`", self.limits.keys().next()?)))
    }

    /// Each thing is given once.
    pub fn take_news(&mut self, time: Instant) -> Vec<News> {
        self.sweeps.retain(|_, alarm| time - alarm.last < ALARM_TIME);
        self.limits.retain(|_, alarm| time - alarm.last < ALARM_TIME);
        let is_due = |alarm: &mut Alarm| alarm.due.take_if(|due| time >= *due).is_some();
        let mut news = Vec::new();
        for (&kind, alarm) in &mut self.sweeps {
            news.extend(is_due(alarm).then_some(News::Sweep(sweep_text(kind))));
        }
        for (rule, alarm) in &mut self.limits {
            news.extend((is_due(alarm) && self.sweeps.is_empty()).then(|| News::Limit(rule.clone())));
        }
        if self.wishes.values().any(|wish| !wish.is_reported && time - wish.since >= DELAY) && self.alerts.take() {
            let fresh = self.ranked().into_iter().filter(|(_, wish)| !wish.is_reported);
            news.push(News::Wishes(fresh.map(|(attempt, _)| attempt.clone()).collect()));
            for wish in self.wishes.values_mut() {
                wish.is_reported = true;
            }
        }
        news
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn attempt(text: &str) -> Attempt {
        Attempt { direction: Direction::FromDevice, target: Target::parse(text, |_| Err(String::new())).unwrap() }
    }

    fn drop(suggester: &mut Suggester, text: &str, time: Instant) {
        if !suggester.note(&attempt(text), time) {
            suggester.add(attempt(text), || text.ends_with(".maker.example"), time);
        }
    }

    #[test]
    fn a_makers_name_comes_first_and_is_reported_once() {
        let (mut suggester, start) = (Suggester::default(), Instant::now());
        for text in ["203.0.113.9:23", "203.0.113.9:23", "ads.example", "ads.example", "fw.maker.example"] {
            drop(&mut suggester, text, start);
        }
        assert_eq!(suggester.take_news(start), []);
        let ranked = ["fw.maker.example", "ads.example", "203.0.113.9:23"].map(attempt).into();
        assert_eq!(suggester.take_news(start + DELAY), [News::Wishes(ranked)]);
        drop(&mut suggester, "fw.maker.example", start + HOUR);
        assert_eq!(suggester.take_news(start + 2 * HOUR), []);
    }

    #[test]
    fn a_scan_is_one_alarm_and_no_suggestion() {
        let (mut suggester, start) = (Suggester::default(), Instant::now());
        drop(&mut suggester, "fw.maker.example", start);
        assert_eq!(suggester.take_news(start + DELAY).len(), 1);
        let mut news = Vec::new();
        for number in 0..100_000 {
            let time = start + DELAY + number * Duration::from_millis(100);
            drop(&mut suggester, &format!("203.0.113.{}:{}", number % 256, 1 + number / 256), time);
            suggester.note_limit("internet", time);
            news.extend(suggester.take_news(time));
        }
        assert_eq!(news, [News::Sweep(sweep_text(Kind::Nameless))]);
        assert_eq!(Vec::from_iter(suggester.wishes.keys()), [&attempt("fw.maker.example")]);
        assert!(suggester.recent.len() <= SWEEP_OF_ADDRESSES);
        suggester.take_news(start + 5 * HOUR);
        assert_eq!(suggester.alarm(), None);
    }

    #[test]
    fn a_slow_stream_of_new_peers_is_bounded() {
        let (mut suggester, start) = (Suggester::default(), Instant::now());
        let mut alerts = 0;
        for number in 0..1_000 {
            drop(&mut suggester, &format!("n{number}.example"), start + number * WINDOW);
            alerts += suggester.take_news(start + number * WINDOW + DELAY).len();
        }
        assert_eq!((suggester.wishes.len(), alerts), (MAX_WISHES, 4));
    }
}
