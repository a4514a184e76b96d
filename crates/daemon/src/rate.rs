//! Rate limits.

use std::time::{Duration, Instant};

/// It starts full.
pub struct TokenBucket {
    capacity: f64,
    each_second: f64,
    tokens: f64,
    filled_at: Instant,
}

impl TokenBucket {
    /// It holds `capacity` tokens, and gains `amount` in each `period`.
    pub fn new(capacity: u64, amount: u64, period: Duration) -> Self {
        let each_second = amount as f64 / period.as_secs_f64();
        Self { capacity: capacity as f64, each_second, tokens: capacity as f64, filled_at: Instant::now() }
    }

    /// Takes a token, if there is one.
    pub fn take(&mut self) -> bool {
        let now = Instant::now();
        let gained = now.duration_since(self.filled_at).as_secs_f64() * self.each_second;
        self.filled_at = now;
        self.tokens = (self.tokens + gained).min(self.capacity);
        if self.tokens < 1.0 {
            return false;
        }
        self.tokens -= 1.0;
        true
    }
}

/// So much at once, and so much more each hour.
#[derive(Clone, Copy)]
pub(crate) struct Rate {
    pub burst: u64,
    pub each_hour: u64,
}

impl Rate {
    fn time_to_earn(self, amount: u64) -> Duration {
        Duration::from_micros(amount * 3_600_000_000 / self.each_hour)
    }
}

/// What has been used of a [`Rate`]. It reads no clock, and is one number, so there can be one for each device.
#[derive(Clone, Copy, Default)]
pub(crate) struct Usage {
    /// The uptime at which the whole burst is there again.
    pub clear_at: Duration,
}

impl Usage {
    /// The uptime from which there is room for `amount`.
    pub fn allows_at(self, rate: Rate, amount: u64) -> Duration {
        (self.clear_at + rate.time_to_earn(amount)).saturating_sub(rate.time_to_earn(rate.burst))
    }

    pub fn allows(self, rate: Rate, amount: u64, uptime: Duration) -> bool {
        self.allows_at(rate, amount) <= uptime
    }

    pub fn add(&mut self, rate: Rate, amount: u64, uptime: Duration) {
        self.clear_at = self.clear_at.max(uptime) + rate.time_to_earn(amount);
    }
}
