//! What one policy makes of attached devices, and of their ordinary traffic.

use std::collections::BTreeMap;

use limen_policy::{Diagnostic, Expr, FieldId, Kinds, Refusal, Rule};

use super::{Attached, Card};
use crate::admission::{Admission, Interfaces};
use crate::fields::{HAS_TIME_OF_DAY, TIME_OF_DAY, reads_any};
use crate::judge::{Judge, Judgement, Subject};
use crate::layout::{self as at, Presence};
use crate::recency::Recency;
use crate::record::Record;
use crate::usb::descriptors::{IMAGE, Interface};
use crate::usb::device::write_interface;
use crate::{Device, Error, Kind, Rules, kernel, schema};

const ADMISSION: Kinds = Kind::Plug.bit() | Kind::Interface.bit() | Kind::Pci.bit() | Kind::Thunderbolt.bit();

#[derive(Clone, Copy, Debug, Default)]
pub struct Circumstances {
    pub is_locked: bool,
    /// The device was attached before the policy took effect.
    pub was_present: bool,
    pub was_authorized: bool,
    pub age_ms: u32,
    /// The local time at which it came, as [`time_of_day`](super::time_of_day) gives it.
    pub plugged_at: u32,
}

impl Circumstances {
    pub(super) fn write(self, record: &mut Record) {
        for state in [at::HAS_SCREEN, at::HAS_AGE, HAS_TIME_OF_DAY] {
            record.mark(state, Presence::Present);
        }
        record.set(at::LOCKED, self.is_locked);
        record.set(at::AGE, self.age_ms);
        record.set(TIME_OF_DAY, self.plugged_at);
        record.set(at::WAS_PRESENT, self.was_present);
        record.set(at::AUTHORIZED, self.was_authorized);
    }
}

/// Traffic without which a keyboard or a disk is of no use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probe {
    Key,
    Read,
    Write,
}

/// When a policy's rules last decided. A device that is judged again meets the past that it first met.
#[derive(Clone, Default)]
pub struct Past {
    latest: Option<Recency>,
    /// By instance, with the time at which it was first judged.
    met: BTreeMap<String, (Recency, u64)>,
}

impl Past {
    pub fn retain(&mut self, is_attached: impl Fn(&str) -> bool) {
        self.met.retain(|instance, _| is_attached(instance));
    }
}

/// Judges devices one after another, so that a census counts those before.
pub struct Gatekeeper<'a> {
    pub(super) judge: Judge<'a>,
    reads_keys: bool,
    allowed: Vec<Record>,
    /// The state of the device that was judged last.
    pub(super) subject: Subject,
}

impl<'a> Gatekeeper<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            judge: Judge::new(&rules.policy, Record::default().with_unknown_as_absent()),
            reads_keys: rules.reads_keys(),
            allowed: Vec::new(),
            subject: Subject::default(),
        }
    }

    /// Judges a device, and its interfaces even if it is refused. `now` is in nanoseconds, on a clock that only runs on.
    pub fn admit(
        &mut self,
        attached: &Attached,
        circumstances: Circumstances,
        past: &mut Past,
        now: u64,
    ) -> Result<Admission, Error> {
        self.subject = Subject::new(self.judge.blank.clone());
        self.judge.prepare(&mut self.subject, &attached.device, self.allowed.iter());
        circumstances.write(&mut self.subject.record);
        let is_new = !past.met.contains_key(&attached.instance());
        let latest = past.latest.get_or_insert_with(|| Recency::new(self.judge.policy));
        let (recency, time) = past.met.entry(attached.instance()).or_insert_with(|| (latest.clone(), now));
        self.judge.recency = recency.clone();
        let (device, configuration) = (&attached.device, attached.configuration);
        let admission = self.judge.admit(&mut self.subject, device, configuration, *time, Interfaces::Always)?;
        if is_new {
            *latest = self.judge.recency.clone();
        }
        Ok(admission)
    }

    /// Returns the drop, if any, that a Bluetooth keyboard's key would meet.
    pub fn probe_bluetooth(&mut self, keyboard: &Device) -> Result<Option<Judgement>, Error> {
        if !self.reads_keys {
            return Ok(None);
        }
        let mut subject = Subject::new(self.judge.blank.clone());
        let record = &mut subject.record;
        keyboard.write(record);
        Circumstances::default().write(record);
        write_transfer(record, 1, 0x80, &[]);
        write_key(record);
        record.set(at::REMOVABLE, true);
        Ok(self.judge.judge(&mut subject, Kind::Usb, 0)?.filter(Judgement::drops))
    }

    /// Judges a card. Returns `None` if the policy does not cover its kind.
    pub fn admit_card(&mut self, card: &Card, circumstances: Circumstances) -> Result<Option<Judgement>, Error> {
        let mut subject = Subject::new(self.judge.blank.clone());
        card.write(&mut subject.record);
        circumstances.write(&mut subject.record);
        self.judge.judge(&mut subject, card.kind, 0)
    }

    /// Records that the device that was judged last has been let in, so that censuses count it.
    pub fn count_in(&mut self) {
        self.allowed.push(self.subject.record.clone());
    }

    /// Returns the drop, if any, that a probe would meet on an interface of the device that was judged last.
    pub fn probe(&mut self, attached: &Attached, number: u8, probe: Probe) -> Result<Option<Judgement>, Error> {
        let Some(interface) = attached.settings(number).next() else { return Ok(None) };
        let may_be_a_command = probe != Probe::Key && interface.class >> 16 != IMAGE;
        let on_scsi = if may_be_a_command { self.probe_scsi(interface, probe)? } else { None };
        on_scsi.map_or_else(|| self.probe_usb(interface, probe), |drop| Ok(Some(drop)))
    }

    pub(super) fn probe_scsi(&mut self, interface: &Interface, probe: Probe) -> Result<Option<Judgement>, Error> {
        let mut subject = self.subject.clone();
        write_interface(&mut subject.record, Some(interface), Presence::Absent);
        subject.record.set_packet(&[if probe == Probe::Read { 0x28 } else { 0x2a }, 0, 0, 0, 0, 0, 0, 0, 1, 0], 10);
        Ok(self.judge.judge(&mut subject, Kind::Scsi, 0)?.filter(Judgement::drops))
    }

    pub(super) fn probe_usb(&mut self, interface: &Interface, probe: Probe) -> Result<Option<Judgement>, Error> {
        let mut subject = self.subject.clone();
        let record = &mut subject.record;
        write_interface(record, Some(interface), Presence::Absent);
        let is_in = probe != Probe::Write;
        let endpoint = interface.endpoints.iter().find(|&&address| (address >= 0x80) == is_in);
        let endpoint = endpoint.copied().unwrap_or(if is_in { 0x80 } else { 0 });
        if probe == Probe::Key {
            write_transfer(record, 1, endpoint, &[0, 0, 4, 0, 0, 0, 0, 0]);
            write_key(record);
        } else {
            write_transfer(record, 3, endpoint, &[0; 512]);
        }
        Ok(self.judge.judge(&mut subject, Kind::Usb, 0)?.filter(Judgement::drops))
    }
}

/// Writes the half of a transfer that has its data.
pub(super) fn write_transfer(record: &mut Record, transfer_type: u8, endpoint: u8, data: &[u8]) {
    record.mark(at::HAS_DIRECTION, Presence::Present);
    record.set(at::FROM_DEVICE, endpoint >= 0x80);
    record.set(at::TRANSFER_TYPE, transfer_type);
    record.set(at::ENDPOINT, endpoint);
    record.set(at::URB_LENGTH, data.len() as u32);
    record.set_packet(data, data.len());
}

/// Writes an unhurried press of A.
fn write_key(record: &mut Record) {
    let key = std::array::from_fn(|index| if index == 0 { 1 << 4 } else { 0 });
    record.mark(at::HAS_REPORT, Presence::Present);
    for slot in [at::KEYS, at::PRESSED] {
        record.set_members(slot, &key);
    }
    record.set(at::KEY_GAP, 1_000u32);
}

impl Rules {
    pub fn reads_the_screens_lock(&self) -> bool {
        self.policy.rules.iter().any(|rule| reads_any(&rule.condition, &["screen.locked"]))
    }

    /// Refuses a policy that uses a flag or a counter both on plugging in and on other events. The daemon judges the
    /// former and the module the latter, so the two cannot share state.
    pub fn keeps_its_state_apart(&self) -> Result<(), Refusal> {
        let updated = |kinds: Kinds| -> Vec<FieldId> {
            let rules = self.policy.rules.iter().filter(|rule| rule.kinds & kinds != 0);
            rules.flat_map(|rule| &rule.outcome.updates).map(|update| update.field).collect()
        };
        for (setters, readers) in [(ADMISSION, !ADMISSION), (!ADMISSION, ADMISSION)] {
            let set = updated(setters);
            for rule in self.policy.rules.iter().filter(|rule| rule.kinds & readers != 0) {
                if let Some(&field) = rule.condition.fields().iter().find(|field| set.contains(field)) {
                    let message = format!(
                        "`{}` is used both on plugging in and on other events, which keep their state apart",
                        self.policy.schema.field(field).name
                    );
                    return Err(self.refuse(
                        Diagnostic::error(rule.span, message)
                            .hint("say with `on` which kinds of event each rule is for"),
                    ));
                }
            }
        }
        Ok(())
    }

    /// For each rule, and then the default: if it drops one write to a drive, whether the policy drops them all.
    /// It does unless that hangs on the blocks, the process or state, in this rule or in an earlier one that allows.
    pub fn drops_writes_alike(&self) -> Vec<bool> {
        let is_the_same_for_each_write = |&field: &FieldId| {
            let name = schema().field(field).name;
            name.starts_with("usb.") || name == "screen.locked" || (name.starts_with("scsi.") && name != "scsi.cdb")
        };
        let mut alike = Vec::new();
        let mut may_allow_some = false;
        for rule in &self.policy.rules {
            let is_on_scsi = rule.kinds & Kind::Scsi.bit() != 0;
            let is_uniform = rule.condition.fields().iter().all(is_the_same_for_each_write);
            alike.push(is_on_scsi && is_uniform && !may_allow_some && !rule.outcome.action.permits);
            may_allow_some |= is_on_scsi && !is_uniform && rule.outcome.action.permits;
        }
        alike.push(!may_allow_some);
        alike
    }

    /// Refuses a policy that the block layer cannot enforce. It can only make a whole disk read-only, and the gate
    /// can hold back a camera or a phone.
    pub fn suits_the_block_layer(&self) -> Result<(), Refusal> {
        let is_of_the_device =
            |part: &Expr| part.fields().iter().all(|&field| schema().field(field).name.starts_with("usb."));
        let suits = |rule: &&Rule| {
            let on_traffic = rule.kinds & !ADMISSION;
            let is_on_ptp = on_traffic == Kind::Usb.bit() && !rule.outcome.action.permits;
            let write = schema().find(if is_on_ptp { "ptp.write" } else { "scsi.write" }).map(Expr::Field);
            let parts =
                if let Expr::And(parts) = &rule.condition { parts } else { std::slice::from_ref(&rule.condition) };
            let (writes, others): (Vec<_>, Vec<_>) = parts.iter().partition(|part| Some(*part) == write.as_ref());
            let is_plain =
                rule.outcome == rule.outcome.action.into() && (rule.outcome.action.permits || !writes.is_empty());
            let is_on_storage = on_traffic == Kind::Scsi.bit() || (is_on_ptp && others.is_empty());
            on_traffic == 0 || (is_on_storage && is_plain && others.into_iter().all(is_of_the_device))
        };
        let unfit = self.policy.rules.iter().find(|rule| !suits(rule));
        let is_open =
            kernel::KINDS.iter().filter_map(|&kind| self.policy.defaults[kind as usize]).all(|default| default.permits);
        if unfit.is_none() && is_open {
            return Ok(());
        }
        let error = Diagnostic::error(
            unfit.and_then(|rule| rule.span),
            "this needs the module: the block layer can only make a disk read-only",
        );
        Err(self.refuse(error.hint("it can enforce `drop if scsi.write`, for any device")))
    }
}
