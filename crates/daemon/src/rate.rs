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
