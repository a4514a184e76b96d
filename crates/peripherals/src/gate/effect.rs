//! What one policy makes of attached devices, and of their ordinary traffic.

use limen_policy::{Diagnostic, Expr, FieldId, Kinds, Refusal, Rule};

use super::{Attached, Card};
use crate::admission::Admission;
use crate::judge::{Judge, Judgement, Subject};
use crate::layout::{self as at, Presence};
use crate::record::Record;
use crate::usb::device::write_interface;
use crate::{Error, Kind, Rules, kernel, schema};

const ADMISSION: Kinds = Kind::Plug.bit() | Kind::Interface.bit() | Kind::Pci.bit() | Kind::Thunderbolt.bit();

#[derive(Clone, Copy, Debug, Default)]
pub struct Circumstances {
    pub is_locked: bool,
    /// The device was attached before the policy took effect.
    pub was_present: bool,
    pub was_authorized: bool,
    pub age_ms: u32,
}

impl Circumstances {
    fn write(self, record: &mut Record) {
        for state in [at::HAS_SCREEN, at::HAS_AGE] {
            record.mark(state, Presence::Present);
        }
        record.set(at::LOCKED, self.is_locked);
        record.set(at::AGE, self.age_ms);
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

/// Judges devices one after another, so that a census counts those before.
pub struct Gatekeeper<'a> {
    judge: Judge<'a>,
    allowed: Vec<Record>,
    /// The state of the device that was judged last.
    subject: Subject,
}

impl<'a> Gatekeeper<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            judge: Judge::new(&rules.policy, Record::default().with_unknown_as_absent()),
            allowed: Vec::new(),
            subject: Subject::default(),
        }
    }

    pub fn admit(&mut self, attached: &Attached, circumstances: Circumstances) -> Result<Admission, Error> {
        self.subject = Subject::new(self.judge.blank.clone());
        self.judge.prepare(&mut self.subject, &attached.device, self.allowed.iter());
        circumstances.write(&mut self.subject.record);
        self.judge.admit(&mut self.subject, &attached.device, attached.configuration, 0)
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
        let mut subject = self.subject.clone();
        let interface = attached.settings(number).next();
        let record = &mut subject.record;
        write_interface(record, interface, Presence::Absent);
        if probe != Probe::Key {
            record.set_packet(&[if probe == Probe::Read { 0x28 } else { 0x2a }, 0, 0, 0, 0, 0, 0, 0, 1, 0], 10);
            if let Some(drop) = self.judge.judge(&mut subject, Kind::Scsi, 0)?.filter(Judgement::drops) {
                return Ok(Some(drop));
            }
        }
        let record = &mut subject.record;
        let is_in = probe != Probe::Write;
        let endpoint =
            interface.and_then(|interface| interface.endpoints.iter().find(|&&address| (address >= 0x80) == is_in));
        let (transfer_type, data) =
            if probe == Probe::Key { (1u8, &[0, 0, 4, 0, 0, 0, 0, 0][..]) } else { (3, &[0; 512][..]) };
        record.mark(at::HAS_DIRECTION, Presence::Present);
        record.set(at::FROM_DEVICE, is_in);
        record.set(at::TRANSFER_TYPE, transfer_type);
        record.set(at::ENDPOINT, endpoint.copied().unwrap_or(0));
        record.set(at::URB_LENGTH, data.len() as u32);
        record.set_packet(data, data.len());
        if probe == Probe::Key {
            let key = std::array::from_fn(|index| if index == 0 { 1 << 4 } else { 0 });
            record.mark(at::HAS_REPORT, Presence::Present);
            for slot in [at::KEYS, at::PRESSED] {
                record.set_members(slot, &key);
            }
            record.set(at::KEY_GAP, 1_000u32);
        }
        Ok(self.judge.judge(&mut subject, Kind::Usb, 0)?.filter(Judgement::drops))
    }
}

impl Rules {
    pub fn reads_the_screens_lock(&self) -> bool {
        let locked = schema().find("screen.locked");
        self.policy.rules.iter().flat_map(|rule| rule.condition.fields()).any(|field| Some(field) == locked)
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

    /// Refuses a policy that the block layer cannot enforce. It can only make a whole disk read-only.
    pub fn suits_the_block_layer(&self) -> Result<(), Refusal> {
        let write = schema().find("scsi.write").map(Expr::Field);
        let is_of_the_device =
            |part: &Expr| part.fields().iter().all(|&field| schema().field(field).name.starts_with("usb."));
        let suits = |rule: &&Rule| {
            let parts =
                if let Expr::And(parts) = &rule.condition { parts } else { std::slice::from_ref(&rule.condition) };
            let (writes, others): (Vec<_>, Vec<_>) = parts.iter().partition(|part| Some(*part) == write.as_ref());
            let is_plain =
                rule.outcome == rule.outcome.action.into() && (rule.outcome.action.permits || !writes.is_empty());
            rule.kinds & !ADMISSION == 0
                || (rule.kinds & !ADMISSION == Kind::Scsi.bit() && is_plain && others.into_iter().all(is_of_the_device))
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
