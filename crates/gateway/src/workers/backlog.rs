//! What the listener has overheard on one port, and has yet to report.
//!
//! A port gets a bounded rate of reports. Within that, a host has one place however much it says, and hosts wait in lanes
//! that take turns: by how much life they have shown, and by the server that they name. So a flood delays only its like.

use std::collections::{HashMap, VecDeque};
use std::hash::{BuildHasher, RandomState};
use std::mem::discriminant;
use std::time::{Duration, Instant};

use limen_daemon::TokenBucket;
use limen_network::Mac;
use limen_network::layout::MAX_ADDRESSES;
use limen_network::listen::{Announcement, Observation};
use serde::{Deserialize, Serialize};

const SECOND: Duration = Duration::from_secs(1);
/// For when a whole site starts at once.
const BURST: u64 = 2048;
const HOSTS_EACH_SECOND: u64 = 256;
const LOOKUPS_EACH_SECOND: u64 = 512;
/// Hosts are remembered in two generations of this size. The older goes when the newer is full.
const GENERATION_BYTES: usize = 2 << 20;
const MAX_WAITING: usize = 1024;
/// A lane that is longer than this is served newest first, so that a flood which has ended delays nobody.
const MAX_IN_ORDER: usize = 64;

const LEASED: usize = 0;
const PRESENT: usize = 1;
const WITHOUT_URL: usize = 2;
const FIRST_WITH_URL: usize = 3;
const LANES: usize = FIRST_WITH_URL + 8;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Report {
    Observed {
        port: u32,
        observation: Observation,
    },
    /// A host that announced this before has now shown that it is real. It may have been turned away then.
    Confirmed {
        port: u32,
        announcement: Announcement,
    },
    /// So many hosts or answers came too fast to be reported.
    Dropped {
        port: u32,
        count: u64,
    },
}

#[derive(Default)]
struct Pending {
    unreported: Vec<Observation>,
    /// Its last announcement, once that is reported and until the host shows more life.
    unconfirmed: Option<Announcement>,
    /// A bit for each lane in which it waits.
    lanes: u16,
}

pub struct Backlog {
    port: u32,
    /// The newer generation first.
    hosts: [HashMap<Mac, Pending>; 2],
    newer_bytes: usize,
    lanes: [VecDeque<Mac>; LANES],
    next_lane: usize,
    /// Puts servers into lanes in a way that no device can foresee.
    hasher: RandomState,
    host_rate: TokenBucket,
    lookup_rate: TokenBucket,
    lookups: Vec<Observation>,
    dropped: u64,
    dropped_reported_at: Option<Instant>,
}

impl Backlog {
    pub fn new(port: u32) -> Self {
        Self {
            port,
            hosts: Default::default(),
            newer_bytes: 0,
            lanes: Default::default(),
            next_lane: 0,
            hasher: RandomState::new(),
            host_rate: TokenBucket::new(BURST, HOSTS_EACH_SECOND, SECOND),
            lookup_rate: TokenBucket::new(BURST, LOOKUPS_EACH_SECOND, SECOND),
            lookups: Vec::new(),
            dropped: 0,
            dropped_reported_at: None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.dropped == 0 && self.lanes.iter().all(VecDeque::is_empty)
    }

    pub fn add(&mut self, observation: Observation) {
        let (mac, lane, text_bytes) = match &observation {
            Observation::Answered(_) if self.lookup_rate.take() => return self.lookups.push(observation),
            Observation::Answered(_) => return self.dropped += 1,
            Observation::Leased { device, .. } => (*device, LEASED, 0),
            Observation::Present(mac, _) => (*mac, PRESENT, 0),
            Observation::Announced(Announcement { device, url: None, .. }) => (*device, WITHOUT_URL, 0),
            Observation::Announced(Announcement { device, url: Some(url), .. }) => {
                let server = self.hasher.hash_one(url.split('/').nth(2)) as usize;
                (*device, FIRST_WITH_URL + server % (LANES - FIRST_WITH_URL), url.len())
            }
        };
        self.newer_bytes += size_of::<(Mac, Pending)>() + size_of::<Observation>() + text_bytes;
        if self.newer_bytes > GENERATION_BYTES {
            self.hosts = [HashMap::new(), std::mem::take(&mut self.hosts[0])];
            self.newer_bytes = 0;
        }
        let [newer, older] = &mut self.hosts;
        let pending = newer.entry(mac).or_insert_with(|| older.remove(&mac).unwrap_or_default());
        pending.add(observation);
        if pending.lanes & 1 << lane != 0 {
            return;
        }
        pending.lanes |= 1 << lane;
        self.lanes[lane].push_back(mac);
        if self.lanes[lane].len() > MAX_WAITING
            && let Some(oldest) = self.lanes[lane].pop_front()
        {
            self.leave(oldest, lane);
            self.dropped += 1;
        }
    }

    fn leave(&mut self, mac: Mac, lane: usize) -> Option<&mut Pending> {
        let pending = self.hosts.iter_mut().find_map(|generation| generation.get_mut(&mac))?;
        pending.lanes &= !(1 << lane);
        Some(pending)
    }

    /// As much as the port's rate allows now.
    pub fn take(&mut self) -> Vec<Report> {
        let port = self.port;
        let mut reports = Vec::new();
        while let Some(lane) =
            (0..LANES).map(|step| (self.next_lane + step) % LANES).find(|&lane| !self.lanes[lane].is_empty())
            && self.host_rate.take()
        {
            self.next_lane = lane + 1;
            let waiting = &mut self.lanes[lane];
            let mac = if waiting.len() > MAX_IN_ORDER { waiting.pop_back() } else { waiting.pop_front() };
            if let Some(pending) = mac.and_then(|mac| self.leave(mac, lane)) {
                pending.report(port, &mut reports);
            }
        }
        reports.extend(self.lookups.drain(..).map(|observation| Report::Observed { port, observation }));
        if self.dropped > 0 && self.dropped_reported_at.is_none_or(|time| time.elapsed() >= SECOND) {
            reports.push(Report::Dropped { port, count: std::mem::take(&mut self.dropped) });
            self.dropped_reported_at = Some(Instant::now());
        }
        reports
    }
}

impl Pending {
    /// A host's latest word of each kind replaces its earlier one, and it keeps a few addresses.
    fn add(&mut self, mut new: Observation) {
        let is_replaced = |old: &Observation| match new {
            Observation::Present(..) => *old == new,
            _ => discriminant(old) == discriminant(&new),
        };
        let old = self.unreported.iter().position(is_replaced).map(|index| self.unreported.remove(index));
        // Saying nothing of a URL does not take one back.
        if let (Some(Observation::Announced(old)), Observation::Announced(new)) = (old, &mut new) {
            new.url = new.url.take().or(old.url);
            new.identity = new.identity.or(old.identity);
        }
        if self.unreported.len() < MAX_ADDRESSES || !matches!(new, Observation::Present(..)) {
            self.unreported.reserve_exact(1);
            self.unreported.push(new);
        }
    }

    fn report(&mut self, port: u32, reports: &mut Vec<Report>) {
        for observation in std::mem::take(&mut self.unreported) {
            let shows_life = match &observation {
                Observation::Announced(announcement) => {
                    self.unconfirmed = Some(announcement.clone()).filter(|announcement| !announcement.is_leaving);
                    false
                }
                _ => true,
            };
            reports.push(Report::Observed { port, observation });
            if shows_life && let Some(announcement) = self.unconfirmed.take() {
                reports.push(Report::Confirmed { port, announcement });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use limen_network::listen::Channel;

    use super::*;

    fn announcement(mac: u64, url: &str) -> Observation {
        let (device, url) = (Mac(mac), Some(url.into()));
        let announcement = Announcement {
            device,
            sender: device,
            channel: Channel::Dhcp,
            url,
            name: None,
            identity: None,
            is_leaving: false,
        };
        Observation::Announced(announcement)
    }

    #[test]
    fn a_host_that_shows_life_is_reported_with_its_url_from_the_middle_of_a_flood() {
        let mut backlog = Backlog::new(1);
        for mac in 100..8000 {
            backlog.add(announcement(if mac == 4000 { 7 } else { mac }, "https://maker.example/a"));
        }
        backlog.add(Observation::Present(Mac(7), None));
        let reports = backlog.take();
        let real = Report::Observed { port: 1, observation: announcement(7, "https://maker.example/a") };
        assert_eq!(reports[0], real);
        assert!(matches!(reports.last(), Some(Report::Dropped { count: 6876, .. })));
    }

    #[test]
    fn a_host_has_one_place_however_much_it_says() {
        let mut backlog = Backlog::new(1);
        for number in 0..100_000 {
            backlog.add(announcement(7, &format!("https://maker.example/{number}")));
        }
        assert_eq!(
            backlog.take(),
            [Report::Observed { port: 1, observation: announcement(7, "https://maker.example/99999") }]
        );
    }
}
