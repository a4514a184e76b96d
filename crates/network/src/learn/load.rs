//! How busy some traffic was at its peak, and the limits that leave room for that.

use limen_policy::{Limit, Period, Unit};
use serde::{Deserialize, Serialize};

use super::SECOND;
use crate::allowance::Protocol;

/// A burst that two of the meter's windows split can fall into one of the datapath's, which takes twice the peak.
const HEADROOM: u64 = 2;
/// From so many packets in a minute, traffic is a stream. Next time it may last longer, so it is limited by the second.
pub const STREAM_PACKETS: u64 = 100;
const LEAST_CONNECTIONS: u64 = 30;

/// Packets, bytes and connections.
pub type Amounts = [u64; 3];

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Meter {
    peak: Amounts,
    #[serde(skip)]
    start: u64,
    #[serde(skip)]
    used: Amounts,
}

impl Meter {
    fn add(&mut self, now: u64, period: Period, amounts: Amounts) {
        // The clock steps back between recordings.
        if now.abs_diff(self.start) >= period as u64 * SECOND {
            (self.start, self.used) = (now, Amounts::default());
        }
        for (unit, amount) in amounts.into_iter().enumerate() {
            self.used[unit] += amount;
            self.peak[unit] = self.peak[unit].max(self.used[unit]);
        }
    }

    fn joined(self, other: Self, join: fn(u64, u64) -> u64) -> Self {
        Self { peak: std::array::from_fn(|unit| join(self.peak[unit], other.peak[unit])), ..self }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Load {
    second: Meter,
    minute: Meter,
}

impl Load {
    pub fn add(&mut self, now: u64, amounts: Amounts) {
        self.second.add(now, Period::Second, amounts);
        self.minute.add(now, Period::Minute, amounts);
    }

    /// As if both came at once.
    pub fn plus(self, other: Self) -> Self {
        self.joined(other, u64::saturating_add)
    }

    pub fn max(self, other: Self) -> Self {
        self.joined(other, u64::max)
    }

    fn joined(self, other: Self, join: fn(u64, u64) -> u64) -> Self {
        Self { second: self.second.joined(other.second, join), minute: self.minute.joined(other.minute, join) }
    }

    /// The limits on packets, bytes and connections. The least of each is what one exchange in that protocol takes.
    pub fn limits(&self, protocol: Protocol) -> Vec<Limit> {
        let (period, meter, least) = match protocol {
            Protocol::Tcp => (Period::Minute, self.minute, [300, 200_000]),
            _ if self.minute.peak[0] >= STREAM_PACKETS => (Period::Second, self.second, [20, 30_000]),
            _ => (Period::Minute, self.minute, [60, 30_000]),
        };
        let limit = |unit, peak: u64, least: u64, period| Limit { unit, amount: with_room(peak).max(least), period };
        vec![
            limit(Unit::Events, meter.peak[0], least[0], period),
            limit(Unit::Bytes, meter.peak[1], least[1], period),
            limit(Unit::Connections, self.minute.peak[2], LEAST_CONNECTIONS, Period::Minute),
        ]
    }

    pub fn busiest_minute(&self) -> u64 {
        self.minute.peak[0]
    }

    pub fn describe(&self) -> String {
        match self.minute.peak[0] {
            1 => "Its busiest minute had 1 packet.".into(),
            packets @ ..STREAM_PACKETS => format!("Its busiest minute had {packets} packets."),
            packets => {
                format!("Its busiest minute had {packets} packets, and its busiest second {}.", self.second.peak[0])
            }
        }
    }
}

/// A peak with its headroom, rounded up to two figures.
pub fn with_room(peak: u64) -> u64 {
    let amount = peak.saturating_mul(HEADROOM).min(u64::from(u32::MAX));
    amount.next_multiple_of(10_u64.pow(amount.max(10).ilog10() - 1))
}
