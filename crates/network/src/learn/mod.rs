//! Makes a MUD file of what a device was seen to do.
//!
//! It replays the captures through the file so far and adds `entries` for what that drops, until it
//! drops nothing, so the file is tested by the very model that it is for. `rates` adds limits.

mod entries;
mod file;
mod rates;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

use entries::{Conversations, Entry, Peer, generalise};
use limen_capture::Capture;
use limen_policy::{MAX_RULES, Policy, Refusal, Source};
use rates::{Rate, SentPacket};
pub use rates::{RateMethod, Scope, Statistic, Trial, add_rates};

use crate::builtin::leading_rules;
use crate::fields::{ANY_QUERIES, dns_name, schema};
use crate::replay::{Error, Inferred, JudgedPacket, Replay, question};
use crate::{Direction, Layer, Mac, Reason};

/// The number of first rounds, in which a peer goes by its name. It takes two, as a resolver is trusted only once it is
/// allowed.
const ROUNDS_BY_NAME: usize = 2;
const MAX_ROUNDS: usize = 8;

/// A capture, and what it shows of one device.
pub type Recording<'a> = (&'a Capture, Inferred);

pub struct Profile<'a> {
    pub device: Mac,
    pub url: String,
    /// What the file cannot allow, and what will not last, in sentences.
    pub warnings: Vec<String>,
    recordings: Vec<Recording<'a>>,
    /// The times of the device's first and last frames in each recording.
    spans: Vec<(u64, u64)>,
    entries: Vec<Entry>,
    rates: Vec<Option<Rate>>,
}

impl<'a> Profile<'a> {
    /// Learns a profile from recordings, all of which must be of this device.
    pub fn learn(device: Mac, recordings: Vec<Recording<'a>>, url: Option<String>) -> Result<Self, Error> {
        let url = url.unwrap_or_else(|| format!("https://{:012x}.invalid/mud.json", device.0));
        let spans = vec![(u64::MAX, 0); recordings.len()];
        let mut profile =
            Self { device, url, warnings: Vec::new(), recordings, spans, entries: Vec::new(), rates: Vec::new() };
        profile.grow(0)?;
        profile.prune()?;
        // A "too big" error may have passed for what it quotes, by an entry that nothing else used.
        profile.grow(ROUNDS_BY_NAME)?;
        profile.add_lookups()?;
        profile.finish().map(|()| profile)
    }

    /// Adds entries for what is dropped, round after round.
    fn grow(&mut self, first_round: usize) -> Result<(), Error> {
        let mut seen: BTreeSet<_> = self.entries.iter().cloned().collect();
        let leading = leading_rules(&Policy::new(schema()));
        for round in first_round..MAX_ROUNDS {
            let before = seen.len();
            let mut has_drops = false;
            let mut conversations: Vec<_> = self.recordings.iter().map(|_| Conversations::default()).collect();
            self.replay(|recording, judged, entry| {
                let wanted =
                    conversations[recording].entry(&judged, &self.recordings[recording].1.site, round < ROUNDS_BY_NAME);
                // A rule of the file's own comes before the built-in ones for DNS and NTP, and their limits.
                if entry.is_none() && matches!(judged.reason, Reason::Rule | Reason::Limit) && judged.place >= leading {
                    has_drops = true;
                    if seen.len() <= 16 * MAX_RULES {
                        seen.extend(wanted.with_replies());
                    }
                }
            })?;
            if !has_drops || (seen.len() == before && round >= ROUNDS_BY_NAME) {
                break;
            }
            self.entries = generalise(seen.iter().cloned().collect());
            if self.entries.len() > MAX_RULES {
                let message = format!(
                    "{} would need more than {MAX_RULES} entries, so it is no single-purpose device",
                    self.device
                );
                return Err(Error::Unsuitable(message));
            }
        }
        Ok(())
    }

    /// Takes out the entries that later ones made needless.
    fn prune(&mut self) -> Result<(), Error> {
        let mut used = BTreeSet::new();
        self.replay(|_, _, entry| used.extend(entry))?;
        let kept: BTreeSet<_> = used.into_iter().flat_map(|entry| self.entries[entry].clone().with_replies()).collect();
        self.entries.retain(|entry| kept.contains(entry));
        Ok(())
    }

    /// Adds the names that were looked up and led to no traffic.
    fn add_lookups(&mut self) -> Result<(), Error> {
        let (mut refused, room) = (BTreeSet::new(), MAX_RULES - self.entries.len());
        self.replay_under(self.read(&[])?, |_, judged, _| {
            if judged.reason == Reason::Query && refused.len() < room {
                refused.extend(question(judged.packet).and_then(|name| dns_name(&name).ok()));
            }
        })?;
        self.entries.extend(refused.into_iter().map(Entry::lookup));
        self.entries.sort();
        Ok(())
    }

    /// Warns of what is still dropped, and of the peers that go by address.
    fn finish(&mut self) -> Result<(), Error> {
        let mut dropped = BTreeMap::<_, u64>::new();
        let mut spans = self.spans.clone();
        self.replay_under(self.read(&[])?, |recording, judged, _| {
            spans[recording] = (spans[recording].0.min(judged.now), judged.now);
            if judged.reason.drops() {
                *dropped.entry(judged.reason.explain(judged.rule)).or_default() += 1;
            }
        })?;
        self.spans = spans;
        self.warnings.extend(
            dropped
                .iter()
                .map(|(why, frames)| format!("no file can allow {frames} of the frames of {}: {why}", self.device)),
        );
        let unnamed = self.entries.iter().filter_map(|entry| match entry.peer {
            Peer::Address(address) if !address.is_multicast() && address != std::net::IpAddr::from([255; 4]) => {
                Some(address.to_string())
            }
            _ => None,
        });
        let unnamed = Vec::from_iter(unnamed.collect::<BTreeSet<_>>());
        if !unnamed.is_empty() {
            let shown = unnamed[..unnamed.len().min(8)].join(", ") + if unnamed.len() > 8 { " and more" } else { "" };
            self.warnings.push(format!("{} reached {shown} with no lookup before, so those go by address; a capture from power-on may name them", self.device));
        }
        Ok(())
    }

    /// [`Self::replay_under`] the file so far, with any lookup allowed, so that a refused one counts for its entry too.
    fn replay(&self, observer: impl FnMut(usize, JudgedPacket<'_>, Option<usize>)) -> Result<(), Error> {
        let (source, mut policy) = self.read(&[])?;
        policy.settings.insert(ANY_QUERIES, String::new());
        self.replay_under((source, policy), observer)
    }

    /// Shows each frame of the device's, with the number of its recording and of the entry that allowed it.
    fn replay_under(
        &self,
        (source, policy): (Arc<Source>, Policy),
        mut observer: impl FnMut(usize, JudgedPacket<'_>, Option<usize>),
    ) -> Result<(), Error> {
        for (number, (capture, inferred)) in self.recordings.iter().enumerate() {
            let mut replay =
                Replay::new(inferred, Layer::new(source.clone(), policy.clone(), inferred.site.clone()), &[], None)?;
            capture.read(&|_| (), |frame| {
                let show = |judged: JudgedPacket<'_>| {
                    let entry = judged
                        .place
                        .checked_sub(leading_rules(&policy))
                        .filter(|&entry| entry < self.entries.len() && !judged.reason.drops());
                    observer(number, judged, entry);
                };
                replay.observe(frame, show).map(drop)
            })?;
        }
        Ok(())
    }

    fn each_sent(&self, mut visit: impl FnMut(SentPacket)) -> Result<(), Error> {
        self.replay(|recording, judged, entry| {
            let (Some(entry), Direction::FromDevice) = (entry, judged.direction) else { return };
            let (first, last) = self.spans[recording];
            let bytes = judged.packet.size();
            let time = judged.now.saturating_sub(first);
            visit(SentPacket { recording, entry, time, bytes, is_held_out: time > last.saturating_sub(first) / 4 * 3 });
        })
    }

    fn text(&self, rates: &[Option<Rate>]) -> String {
        // The year 9999 is the last that the format has.
        let latest = (self.spans.iter().map(|span| span.1).max().unwrap_or(0) / 1_000_000_000).min(253_402_300_799);
        let updated = humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_secs(latest)).to_string();
        format!(
            "{:#}\n",
            file::write(
                &self.entries,
                rates,
                &self.url,
                &updated,
                &format!("Learned from the traffic of {}", self.device)
            )
        )
    }

    fn read(&self, rates: &[Option<Rate>]) -> Result<(Arc<Source>, Policy), Refusal> {
        let source = Arc::new(Source::new(format!("the file learned for {}", self.device), &self.text(rates)));
        crate::read(&source).map(|(policy, _)| (source.clone(), policy)).map_err(|error| Refusal::new(&source, error))
    }

    /// Returns the profile as a MUD file (RFC 8520).
    pub fn mud(&self) -> String {
        self.text(&self.rates)
    }

    pub fn policy(&self) -> Result<Policy, Refusal> {
        self.read(&self.rates).map(|(_, policy)| policy)
    }
}
