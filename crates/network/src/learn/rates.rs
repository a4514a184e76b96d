//! Limits on what a device sends, by the method of Feraudo et al.: windows of 60 seconds from its first
//! packet, of which the idle ones do not count.

use limen_policy::{Limit, Period, Unit};
use serde::Serialize;

use super::Profile;
use super::profile::replay;
use crate::Direction;
use crate::builtin::leading_rules;
use crate::layout::Window;
use crate::limits::charge;
use crate::replay::{Error, JudgedPacket};

const MINUTE: u64 = 60_000_000_000;

/// A number of packets and a number of bytes, for one minute.
type Rate = [u64; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Statistic {
    Peaks,
    Averages,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scope {
    Entry,
    /// Each entry gets the figure of all that the device sends.
    Device,
    /// Each entry of each device gets the mean of the devices' figures.
    Category,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct RateMethod {
    pub statistic: Statistic,
    pub scope: Scope,
    /// The margin on top of the measured figure, in per cent.
    pub headroom: u32,
}

/// What a choice does to the last quarter of each capture, when it is learned from the rest.
#[derive(Debug, Serialize)]
pub struct Trial {
    #[serde(flatten)]
    pub choice: RateMethod,
    pub packets: u64,
    pub bytes: u64,
    pub dropped_packets: u64,
    pub dropped_bytes: u64,
}

/// A packet that the device sent, and one of its entries allowed.
struct SentPacket {
    recording: usize,
    entry: usize,
    /// The time in nanoseconds since the device's first frame in that recording.
    time: u64,
    bytes: u64,
    is_held_out: bool,
}

#[derive(Clone, Default)]
struct Meter {
    /// The recording and the minute that `in_minute` counts.
    minute: Option<(usize, u64)>,
    in_minute: Rate,
    /// The recording and the time at which the datapath's window ends. That window starts at a packet and not on the
    /// minute, so it may hold more.
    window_end: (usize, u64),
    in_window: Rate,
    peak: Rate,
    total: Rate,
    minutes: u64,
}

impl Meter {
    fn add(&mut self, sent: &SentPacket) {
        let minute = Some((sent.recording, sent.time / MINUTE));
        if self.minute != minute {
            self.minute = minute;
            self.in_minute = [0; 2];
            self.minutes += 1;
        }
        if (sent.recording, sent.time) >= self.window_end {
            self.window_end = (sent.recording, sent.time + MINUTE);
            self.in_window = [0; 2];
        }
        for (unit, amount) in [1, sent.bytes].into_iter().enumerate() {
            self.in_minute[unit] += amount;
            self.in_window[unit] += amount;
            self.total[unit] += amount;
            self.peak[unit] = self.peak[unit].max(self.in_minute[unit]).max(self.in_window[unit]);
        }
    }

    fn figure(&self, statistic: Statistic) -> Option<Rate> {
        let average = || self.total.map(|total| total.div_ceil(self.minutes));
        (self.minutes > 0).then(|| if statistic == Statistic::Peaks { self.peak } else { average() })
    }
}

/// A meter for each entry of a device, and last one for all its entries together.
type Meters = Vec<Meter>;

/// Returns for each device, the limit of each entry.
fn limits(devices: &[Meters], RateMethod { statistic, scope, headroom }: RateMethod) -> Vec<Vec<Option<Rate>>> {
    let of_device = |meters: &Meters| {
        let figures = meters.iter().filter_map(|meter| meter.figure(statistic));
        let highest = figures.reduce(|first, second| [0, 1].map(|unit| first[unit].max(second[unit])));
        if statistic == Statistic::Peaks { highest } else { meters.last()?.figure(statistic) }
    };
    let figures: Vec<_> = devices.iter().filter_map(of_device).collect();
    let mean = |unit: usize| figures.iter().map(|figure| figure[unit]).sum::<u64>().div_ceil(figures.len() as u64);
    let of_category = (!figures.is_empty()).then(|| [0, 1].map(mean));
    let of_entries = |meters: &Meters| {
        let shared = if scope == Scope::Device { of_device(meters) } else { of_category };
        let each = meters[..meters.len() - 1]
            .iter()
            .map(|meter| if scope == Scope::Entry { meter.figure(statistic) } else { shared });
        each.map(|rate| rate.map(|rate| rate.map(|amount| (amount * (100 + u64::from(headroom))).div_ceil(100))))
            .collect()
    };
    devices.iter().map(of_entries).collect()
}

/// Gives the profiles the limits of one choice, learned from all their traffic, and tries every choice.
pub fn add_rates(profiles: &mut [Profile<'_>], chosen: RateMethod) -> Result<Vec<Trial>, Error> {
    for profile in profiles.iter_mut() {
        profile.split_replies();
    }
    let blank: Vec<Meters> =
        profiles.iter().map(|profile| vec![Meter::default(); profile.draft.rules.len() + 1]).collect();
    let mut whole = blank.clone();
    let mut early = blank;
    for (device, profile) in profiles.iter().enumerate() {
        profile.each_sent(|sent| {
            for meter in [sent.entry, profile.draft.rules.len()] {
                whole[device][meter].add(&sent);
                if !sent.is_held_out {
                    early[device][meter].add(&sent);
                }
            }
        })?;
    }
    let choices = [Statistic::Peaks, Statistic::Averages].into_iter().flat_map(|statistic| {
        [Scope::Entry, Scope::Device, Scope::Category].map(|scope| RateMethod { statistic, scope, ..chosen })
    });
    let mut trials: Vec<_> =
        choices.map(|choice| Trial { choice, packets: 0, bytes: 0, dropped_packets: 0, dropped_bytes: 0 }).collect();
    let tried: Vec<_> = trials.iter().map(|trial| limits(&early, trial.choice)).collect();
    for (device, profile) in profiles.iter().enumerate() {
        let mut windows = rustc_hash::FxHashMap::default();
        profile.each_sent(|sent| {
            if !sent.is_held_out {
                return;
            }
            for (number, trial) in trials.iter_mut().enumerate() {
                let fresh = |rate: Rate| rate.map(|amount| Window { amount, period: MINUTE, until: 0, used: 0 });
                let window = windows
                    .entry((number, sent.recording, sent.entry))
                    .or_insert_with(|| tried[number][device][sent.entry].map(fresh));
                let is_dropped = window.as_mut().is_some_and(|window| !charge(window, sent.time, [1, sent.bytes]));
                trial.packets += 1;
                trial.bytes += sent.bytes;
                if is_dropped {
                    trial.dropped_packets += 1;
                    trial.dropped_bytes += sent.bytes;
                }
            }
        })?;
    }
    for (profile, rates) in profiles.iter_mut().zip(limits(&whole, chosen)) {
        for (rule, rate) in profile.draft.rules.iter_mut().zip(rates) {
            let Some([packets, bytes]) = rate.filter(|_| rule.allowance.direction == Some(Direction::FromDevice))
            else {
                continue;
            };
            let limits = [(Unit::Events, packets), (Unit::Bytes, bytes)];
            rule.allowance.limits.retain(is_on_openings);
            rule.allowance.limits.extend(limits.map(|(unit, amount)| Limit {
                unit,
                amount: amount.max(1),
                period: Period::Minute,
            }));
        }
    }
    Ok(trials)
}

fn is_on_openings(limit: &Limit) -> bool {
    matches!(limit.unit, Unit::Connections | Unit::Peers)
}

impl Profile<'_> {
    /// Gives the device's own replies a rule apart, since only what it sends is limited.
    fn split_replies(&mut self) {
        let Some(both) = self.draft.rules.first_mut().filter(|rule| rule.allowance.is_for_replies) else { return };
        let mut own = both.clone();
        both.allowance.direction = Some(Direction::ToDevice);
        own.allowance.direction = Some(Direction::FromDevice);
        own.allowance.name = "its-replies".into();
        self.draft.rules.insert(1, own);
    }

    fn each_sent(&self, mut visit: impl FnMut(SentPacket)) -> Result<(), Error> {
        let mut unlimited = self.draft.clone();
        for rule in &mut unlimited.rules {
            rule.allowance.limits.retain(is_on_openings);
        }
        let unlimited = self.read(&unlimited)?;
        let leading = leading_rules(&unlimited.policy);
        for (recording, (capture, inferred)) in self.recordings.iter().enumerate() {
            let (mut replay, (first, last)) = (replay(&unlimited, inferred)?, inferred.span);
            capture.read(&|_| (), |frame| {
                let measure = |judged: JudgedPacket<'_>| {
                    let entry = judged.place.checked_sub(leading).filter(|&entry| entry < self.draft.rules.len());
                    if let Some(entry) =
                        entry.filter(|_| judged.direction == Direction::FromDevice && !judged.reason.drops())
                    {
                        let (time, bytes) = (judged.now.saturating_sub(first), judged.packet.size());
                        visit(SentPacket { recording, entry, time, bytes, is_held_out: time > (last - first) / 4 * 3 });
                    }
                };
                replay.observe(frame, measure).map(drop)
            })?;
        }
        Ok(())
    }
}
