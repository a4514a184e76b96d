//! When each rule that asks last decided a device, and when a device last got as far as it.

use limen_policy::{Cause, Policy};

use crate::fields::{RECENCY_BYTES, reads_any};

pub const MAX_TIMED_RULES: usize = RECENCY_BYTES as usize / 4;
/// The age of what has not happened.
pub const NEVER: u32 = u32::MAX;

/// Times are in nanoseconds.
#[derive(Clone)]
struct Times {
    rule: usize,
    applied: Option<u64>,
    evaluated: Option<u64>,
}

#[derive(Clone)]
pub struct Recency(Vec<Times>);

impl Recency {
    pub fn new(policy: &Policy) -> Self {
        let asks =
            |&rule: &usize| reads_any(&policy.rules[rule].condition, &["rule.applied_ago", "rule.evaluated_ago"]);
        let timed = (0..policy.rules.len()).filter(asks).take(MAX_TIMED_RULES);
        Self(timed.map(|rule| Times { rule, applied: None, evaluated: None }).collect())
    }

    pub fn rule_count(&self) -> usize {
        self.0.len()
    }

    /// Returns the payload of a `plug` event.
    pub fn ages(&self, now: u64) -> Vec<u8> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let age = |then: u64| now.saturating_sub(then).div_ceil(1_000_000_000).min((NEVER - 1).into()) as u32;
        let mut ages = vec![NEVER; 2 * MAX_TIMED_RULES];
        for (place, times) in self.0.iter().enumerate() {
            ages[place] = times.applied.map_or(NEVER, age);
            ages[MAX_TIMED_RULES + place] = times.evaluated.map_or(NEVER, age);
        }
        ages.into_iter().flat_map(u32::to_be_bytes).collect()
    }

    /// Takes note of what decided a device.
    pub fn note(&mut self, cause: Cause, now: u64) {
        for times in self.0.iter_mut().filter(|times| cause.rule().is_none_or(|decider| times.rule <= decider)) {
            times.evaluated = Some(now);
            if cause == Cause::Rule(times.rule) {
                times.applied = Some(now);
            }
        }
    }
}
