//! Judges events, and keeps what the decision itself does not: limits, flags, counters and tallies.

use std::collections::BTreeMap;

use limen_policy::{Action, Cause, Change, Decision, FieldId, Policy, Truth, Unit, Update, Value};

use crate::event::View;
use crate::fields::{Place, entry};
use crate::layout::{self as at, PAYLOAD, Presence};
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

/// The verdict on a frame, which may hold several events: its first drop, or else a rule that allowed it.
#[inline]
pub fn combined(first: Option<Judgement>, second: Option<Judgement>) -> Option<Judgement> {
    let weight = |judgement: &Judgement| (judgement.drops(), !judgement.drops() && judgement.cause != Cause::Default);
    if second.as_ref().map(weight) > first.as_ref().map(weight) { second } else { first }
}

/// A device or a connection. Its flags and counters are in its record.
#[derive(Clone, Default)]
pub struct Subject {
    pub record: Record,
    /// When it came, if that was seen.
    pub since: Option<u64>,
    /// For a rule and a unit: when the window ends, and how much of it is used.
    windows: BTreeMap<(usize, Unit), (u64, u64)>,
}

impl Subject {
    pub fn new(record: Record) -> Self {
        Self { record, ..Self::default() }
    }

    /// An event that is over any limit uses up none.
    fn is_within_limits(&mut self, policy: &Policy, rule: usize, time: u64) -> bool {
        let (limits, bytes) = (&policy.rules[rule].outcome.limits, self.record.number(at::LENGTH));
        let cost = |unit| if unit == Unit::Bytes { bytes } else { 1 };
        let mut fits = true;
        for limit in limits {
            let (until, used) = self.windows.entry((rule, limit.unit)).or_default();
            if time >= *until {
                (*until, *used) = (time.saturating_add(limit.period as u64 * 1_000_000_000), 0);
            }
            fits &= *used + cost(limit.unit) <= limit.amount;
        }
        for limit in limits.iter().filter(|_| fits) {
            self.windows.entry((rule, limit.unit)).or_default().1 += cost(limit.unit);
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
    /// The real program, if that is to decide.
    pub kernel: Option<limen_linux::bpf::Program>,
    /// What every record starts as.
    pub blank: Record,
    /// For each rule, and then the default.
    pub tallies: Vec<Tally>,
    /// How often each rule hung on each field that was not known.
    pub unknown: BTreeMap<(usize, FieldId), u64>,
    /// Events of which a rule read a payload that the capture had cut short.
    pub cut_short: u64,
}

impl<'a> Judge<'a> {
    pub fn new(policy: &'a Policy, blank: Record) -> Self {
        let tallies = vec![Tally::default(); policy.rules.len() + 1];
        Self { policy, kernel: None, blank, tallies, unknown: BTreeMap::new(), cut_short: 0 }
    }

    pub fn covers(&self, kind: Kind) -> bool {
        self.policy.defaults[kind as usize].is_some()
    }

    /// The first rule that cannot be judged for want of what is not known, and the fields that it wants.
    pub fn doubt(&self, record: &Record) -> Option<(usize, Vec<FieldId>)> {
        let Cause::Unreadable(rule) = self.policy.decide(&View::new(record, Value::Unreadable))?.cause else {
            return None;
        };
        let wanted = |&field: &FieldId| {
            let view = View::new(record, Value::Absent);
            limen_policy::Expr::Field(field).evaluate(self.policy.schema, &view);
            view.missed.get().is_some()
        };
        let mut fields: Vec<_> = self.policy.rules[rule].condition.fields().into_iter().filter(wanted).collect();
        fields.sort_unstable();
        fields.dedup();
        (!fields.is_empty()).then_some((rule, fields))
    }

    pub fn note_doubt(&mut self, record: &Record) {
        let Some((rule, fields)) = self.doubt(record) else { return };
        fields.into_iter().for_each(|field| *self.unknown.entry((rule, field)).or_default() += 1);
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

    /// `None` if the policy does not cover this kind of event. What is not known counts as absent.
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
        if let (Cause::Rule(rule), false) = (cause, is_over_limit) {
            self.policy.rules[rule].outcome.updates.iter().for_each(|update| subject.update(update));
        }
        let judgement = Judgement { kind, action, cause, is_over_limit };
        let tally = &mut self.tallies[cause.rule().unwrap_or(self.policy.rules.len())];
        tally.events += 1;
        tally.bytes += subject.record.number(at::LENGTH);
        tally.dropped += u64::from(judgement.drops());
        Ok(Some(judgement))
    }

    fn decide(&mut self, record: &Record, kind: Kind) -> Result<Option<Decision>, Error> {
        let view = View::new(record, Value::Absent);
        let decision = self.policy.decide(&view);
        if view.missed.get().is_some() {
            self.note_doubt(record);
        }
        let is_snapped = (record.count(PAYLOAD) as u64) < record.number(at::LENGTH).min(at::PAYLOAD_BYTES.into())
            && kind != Kind::L2cap;
        self.cut_short += u64::from(view.has_read_payload.get() && is_snapped);
        let Some(kernel) = &self.kernel else { return Ok(decision) };
        let decision = |cause| {
            let action = match cause {
                Cause::Rule(rule) => self.policy.rules[rule].outcome.action,
                Cause::Unreadable(_) => Action::DROP,
                Cause::Default => self.policy.defaults[kind as usize]?,
            };
            Some(Decision { action, cause })
        };
        Ok(cause(self.policy, kernel.test_run(record.settled().bytes(), 1)?.result).and_then(decision))
    }
}
