//! Judges events, and keeps what the decision itself does not: limits, flags, counters and tallies.

use std::collections::BTreeMap;

use limen_policy::{Action, Cause, Change, Decision, FieldId, Policy, Truth, Unit, Update, Value};

use crate::event::View;
use crate::fields::{Place, entry, reads_any};
use crate::layout::{self as at, PAYLOAD, Presence};
use crate::recency::Recency;
use crate::record::Record;
use crate::statement::cause;
use crate::{Error, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Judgement {
    pub kind: Kind,
    pub action: Action,
    pub cause: Cause,
    pub is_over_limit: bool,
}

impl Judgement {
    pub fn drops(&self) -> bool {
        !self.action.permits || self.is_over_limit
    }
}

/// Returns the verdict on a frame, which may hold several events: its first drop, or else a rule that allowed it.
#[inline]
pub fn combined(first: Option<Judgement>, second: Option<Judgement>) -> Option<Judgement> {
    if second.as_ref().map(Precedence::of) > first.as_ref().map(Precedence::of) { second } else { first }
}

/// Which of a frame's judgements stands for the frame. A later variant wins.
#[derive(PartialEq, PartialOrd)]
enum Precedence {
    AllowedByDefault,
    AllowedByRule,
    Dropped,
}

impl Precedence {
    #[inline]
    fn of(judgement: &Judgement) -> Self {
        if judgement.drops() {
            Self::Dropped
        } else if judgement.cause == Cause::Default {
            Self::AllowedByDefault
        } else {
            Self::AllowedByRule
        }
    }
}

/// A device or a connection. Its flags and counters are in its record.
#[derive(Clone, Default)]
pub struct Subject {
    pub record: Record,
    /// The time at which the subject was plugged in or connected, if that was seen.
    pub since: Option<u64>,
    /// For a rule and a unit: when the window ends, and how much of it is used.
    windows: BTreeMap<(usize, Unit), (u64, u64)>,
}

impl Subject {
    pub fn new(record: Record) -> Self {
        Self { record, ..Self::default() }
    }

    /// Charges an event to a rule's limits, and returns whether it fits them all. An event that is over any limit uses
    /// up none.
    fn is_within_limits(&mut self, policy: &Policy, rule: usize, time: u64) -> bool {
        let limits = &policy.rules[rule].outcome.limits;
        let bytes = self.record.number(at::LENGTH);
        let cost = |unit| if unit == Unit::Bytes { bytes } else { 1 };
        let mut fits = true;
        for limit in limits {
            let (until, used) = self.windows.entry((rule, limit.unit)).or_default();
            if time >= *until {
                *until = time.saturating_add(limit.period as u64 * 1_000_000_000);
                *used = 0;
            }
            fits &= *used + cost(limit.unit) <= limit.amount;
        }
        if fits {
            for limit in limits {
                self.windows.entry((rule, limit.unit)).or_default().1 += cost(limit.unit);
            }
        }
        fits
    }

    fn update(&mut self, update: &Update) {
        let Place::Number { slot, .. } = entry(update.field).place else { return };
        let value = match update.change {
            Change::Flag(value) => value.into(),
            Change::Set(value) => value,
            Change::Add(more) => more.saturating_add(self.record.number(slot) as u32),
        };
        self.record.set(slot, value);
    }
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub events: u64,
    pub bytes: u64,
    pub dropped: u64,
}

pub struct Judge<'a> {
    pub policy: &'a Policy,
    /// The program in the kernel, if that is to decide in place of the reference evaluator.
    pub kernel: Option<limen_linux::bpf::Program>,
    /// What every record starts as.
    pub blank: Record,
    /// A tally for each rule, and then one for the default.
    pub tallies: Vec<Tally>,
    /// How often each rule hung on each field that was not known.
    pub unknown: BTreeMap<(usize, FieldId), u64>,
    /// Events of which a rule read a payload that the capture had cut short.
    pub cut_short: u64,
    pub recency: Recency,
    /// The policy asks what Linux's drivers would make of a device, which takes reading their list.
    pub reads_drivers: bool,
}

impl<'a> Judge<'a> {
    pub fn new(policy: &'a Policy, blank: Record) -> Self {
        let tallies = vec![Tally::default(); policy.rules.len() + 1];
        let mut conditions =
            policy.rules.iter().map(|rule| &rule.condition).chain(policy.censuses.iter().map(|census| &census.1));
        let reads_drivers =
            conditions.any(|condition| reads_any(condition, &["usb.functions", "usb.function", "usb.driver"]));
        let recency = Recency::new(policy);
        Self { policy, kernel: None, blank, tallies, unknown: BTreeMap::new(), cut_short: 0, recency, reads_drivers }
    }

    pub fn covers(&self, kind: Kind) -> bool {
        self.policy.defaults[kind as usize].is_some()
    }

    /// Returns the first rule that cannot be judged because some fields are not known, and those fields.
    pub fn undecided_rule(&self, record: &Record) -> Option<(usize, Vec<FieldId>)> {
        let Cause::Unreadable(rule) = self.policy.decide(&View::new(record, Value::Unreadable))?.cause else {
            return None;
        };
        let wanted = |&field: &FieldId| {
            let view = View::new(record, Value::Absent);
            limen_policy::Expr::Field(field).evaluate(self.policy.schema, &view);
            view.first_unknown.get().is_some()
        };
        let mut fields: Vec<_> = self.policy.rules[rule].condition.fields().into_iter().filter(wanted).collect();
        fields.sort_unstable();
        fields.dedup();
        (!fields.is_empty()).then_some((rule, fields))
    }

    pub fn count_undecided(&mut self, record: &Record) {
        let Some((rule, fields)) = self.undecided_rule(record) else { return };
        for field in fields {
            *self.unknown.entry((rule, field)).or_default() += 1;
        }
    }

    /// Fills in how many of these records of `plug` events each census counts.
    pub fn take_census<'b>(&self, record: &mut Record, allowed: impl Iterator<Item = &'b Record> + Clone) {
        for (field, condition) in &self.policy.censuses {
            let counts = |other: &&Record| {
                condition.evaluate(self.policy.schema, &View::new(other, Value::Absent)) == Truth::True
            };
            if let Place::Number { slot, .. } = entry(*field).place {
                record.set(slot, u16::try_from(allowed.clone().filter(counts).count()).unwrap_or(u16::MAX));
            }
        }
    }

    /// Judges an event, or returns `None` if the policy does not cover its kind. A field that is not known counts as
    /// absent.
    pub fn judge(&mut self, subject: &mut Subject, kind: Kind, time: u64) -> Result<Option<Judgement>, Error> {
        if !self.covers(kind) {
            return Ok(None);
        }
        subject.record.set_kind(kind);
        if let Some(since) = subject.since {
            subject.record.mark(at::HAS_AGE, Presence::Present);
            subject.record.set(at::AGE, (time.saturating_sub(since) / 1_000_000).min(u32::MAX.into()));
        }
        let Some(Decision { action, cause }) = self.decide(&subject.record, kind)? else { return Ok(None) };
        let is_over_limit = matches!(cause, Cause::Rule(rule) if !subject.is_within_limits(self.policy, rule, time));
        if let Cause::Rule(rule) = cause
            && !is_over_limit
        {
            for update in &self.policy.rules[rule].outcome.updates {
                subject.update(update);
            }
        }
        let judgement = Judgement { kind, action, cause, is_over_limit };
        let tally = &mut self.tallies[cause.rule().unwrap_or(self.policy.rules.len())];
        tally.events += 1;
        tally.bytes += subject.record.number(at::LENGTH);
        if judgement.drops() {
            tally.dropped += 1;
        }
        Ok(Some(judgement))
    }

    fn decide(&mut self, record: &Record, kind: Kind) -> Result<Option<Decision>, Error> {
        let view = View::new(record, Value::Absent);
        let decision = self.policy.decide(&view);
        if view.first_unknown.get().is_some() {
            self.count_undecided(record);
        }
        let is_snapped = (record.count(PAYLOAD) as u64) < record.number(at::LENGTH).min(at::PAYLOAD_BYTES.into())
            && kind != Kind::L2cap;
        if view.has_read_payload.get() && is_snapped {
            self.cut_short += 1;
        }
        let Some(kernel) = &self.kernel else { return Ok(decision) };
        let decision = |cause| {
            let action = match cause {
                Cause::Rule(rule) => self.policy.rules[rule].outcome.action,
                Cause::Unreadable(_) => Action::DROP,
                Cause::Default => self.policy.defaults[kind as usize]?,
            };
            Some(Decision { action, cause })
        };
        Ok(cause(self.policy, kernel.test_run(record.with_unknown_as_absent().bytes(), 1)?.result).and_then(decision))
    }
}
