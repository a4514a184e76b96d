//! One device's traffic and drops over time.

use std::collections::VecDeque;

use crate::messages::Traffic;

const MINUTES: u64 = 120;
const HOURS: u64 = 7 * 24;

/// Only periods in which something happened take room.
#[derive(Default)]
pub struct Series {
    pub minutes: VecDeque<Traffic>,
    pub hours: VecDeque<Traffic>,
}

impl Series {
    /// Gives the hour that has ended, if this is the first of another.
    pub fn add(&mut self, traffic: Traffic) -> Option<Traffic> {
        add(&mut self.minutes, traffic, 60, MINUTES);
        add(&mut self.hours, traffic, 3600, HOURS)
    }

    /// The hours that are in memory, after those from the history.
    pub fn hours_after(&self, stored: impl Iterator<Item = Traffic>, now: u64) -> Vec<Traffic> {
        let first = self.hours.front().map_or(u64::MAX, |hour| hour.time);
        let all = stored.filter(|hour| hour.time < first).chain(self.hours.iter().copied());
        all.filter(|hour| now.saturating_sub(hour.time) < HOURS * 3600).collect()
    }
}

fn add(series: &mut VecDeque<Traffic>, traffic: Traffic, length: u64, count: u64) -> Option<Traffic> {
    let time = traffic.time - traffic.time % length;
    // What lies in the future was counted before the clock was set back.
    series.retain(|period| period.time <= time);
    if let Some(last) = series.back_mut().filter(|last| last.time == time) {
        last.sent = last.sent.saturating_add(traffic.sent);
        last.received = last.received.saturating_add(traffic.received);
        last.drops = last.drops.saturating_add(traffic.drops);
        return None;
    }
    let ended = series.back().copied();
    series.retain(|period| time - period.time < count * length);
    series.push_back(Traffic { time, ..traffic });
    ended
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_month_keeps_its_last_week_and_reports_each_hour_once() {
        let mut series = Series::default();
        let each = |step: u64| series.add(Traffic { time: 30 * step, sent: 2, received: 1, drops: 0 });
        let ended: Vec<_> = (0..30 * 2880).filter_map(each).collect();
        assert_eq!((series.minutes.len(), series.hours.len(), ended.len()), (120, 168, 719));
        assert!(ended.iter().all(|hour| (hour.sent, hour.received) == (240, 120)));
        series.add(Traffic { time: 61, ..Traffic::default() });
        assert_eq!(series.minutes, [Traffic { time: 60, ..Traffic::default() }]);
    }
}
