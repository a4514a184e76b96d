//! Follows the devices of a USB capture, and makes events of their transfers.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::enumeration::{Enumeration, IdentityChange, Recipient};
use super::keyboard::Keyboard;
use super::storage::{Part, Storage};
use super::transfer::{CONTROL, Transfer};
use super::{MAX_SUBJECTS, Verdict};
use crate::admission::{Admission, Interfaces};
use crate::judge::{Judge, Judgement, Subject, combined};
use crate::layout::{self as at, Presence};
use crate::record::Record;
use crate::usb::device::{Device, write_address, write_interface};
use crate::usb::validity;
use crate::{Error, Kind};

/// The most submissions that are remembered until they complete.
const MAX_PENDING: usize = 1 << 16;

/// What a completion needs of its request: the setup packet and the length asked for.
type Submission = (Option<[u8; 8]>, Option<u32>);

#[derive(Default)]
pub struct Usb {
    attached: IndexMap<(u16, u8), TrackedDevice, FxBuildHasher>,
    /// The `plug` records of the devices that were let in.
    allowed: FxHashMap<(u16, u8), Record>,
    pending: FxHashMap<(u16, u8, u64), Submission>,
    /// The devices whose addresses have been taken over by others.
    finished: Vec<DeviceSummary>,
}

/// What a replay found out about one device.
pub struct DeviceSummary {
    pub address: Option<(u16, u8)>,
    pub device: Option<Device>,
    pub admission: Option<Admission>,
}

struct TrackedDevice {
    subject: Subject,
    known: Enumeration,
    admission: Option<Admission>,
    /// More is known of the device than when it was last put up for admission.
    has_new_descriptors: bool,
    storage: Storage,
    keyboard: Keyboard,
}

impl TrackedDevice {
    fn new(judge: &Judge<'_>, transfer: &Transfer<'_>, since: Option<u64>) -> Self {
        let mut subject = Subject::new(judge.blank.clone());
        write_address(&mut subject.record, transfer.bus, transfer.address);
        subject.record.set(at::ROOT_HUB, transfer.is_root_hub);
        subject.since = since;
        // A device that has just come has yet to say what it is.
        let identity =
            [at::HAS_DEVICE, at::HAS_SERIAL, at::HAS_PRODUCT, at::HAS_MANUFACTURER, at::HAS_LAYOUT, at::HAS_INTERFACES];
        if transfer.address == 0 {
            for state in identity {
                subject.record.mark(state, Presence::Absent);
            }
        } else if since.is_some() {
            subject.record.mark(at::HAS_DEVICE, Presence::Absent);
        }
        Self {
            subject,
            known: Enumeration::default(),
            admission: None,
            has_new_descriptors: false,
            storage: Storage::default(),
            keyboard: Keyboard::default(),
        }
    }

    /// Judges the device once enough is known. At the end of the capture, counts the fields that were still unknown.
    fn admit(
        &mut self,
        judge: &mut Judge<'_>,
        allowed: &mut FxHashMap<(u16, u8), Record>,
        time: u64,
        is_last: bool,
    ) -> Result<(), Error> {
        let Some(device) = self.known.device.as_ref().filter(|device| device.validity.is_some()) else { return Ok(()) };
        if self.admission.is_some() || !(std::mem::take(&mut self.has_new_descriptors) || is_last) {
            return Ok(());
        }
        judge.prepare(&mut self.subject, device, allowed.values());
        if judge.undecided_rule(&self.subject.record).is_none() {
            let admission = self.admission.insert(judge.admit(
                &mut self.subject,
                device,
                self.known.configuration,
                time,
                Interfaces::IfLetIn,
            )?);
            if let Some(address) = device.address
                && admission.refusal(None).is_none()
            {
                allowed.insert(address, self.subject.record.clone());
            }
        } else if is_last {
            judge.count_undecided(&self.subject.record);
        }
        Ok(())
    }

    fn into_summary(self, address: (u16, u8)) -> DeviceSummary {
        DeviceSummary { address: Some(address), device: self.known.device, admission: self.admission }
    }
}

impl Usb {
    pub fn transfer(&mut self, judge: &mut Judge<'_>, transfer: &Transfer<'_>, time: u64) -> Verdict {
        let address = (transfer.bus, transfer.address);
        let (setup, asked) = self.request(transfer);
        if !self.attached.contains_key(&address) {
            if self.attached.len() == MAX_SUBJECTS
                && let Some((oldest, _)) = self.attached.shift_remove_index(0)
            {
                self.allowed.remove(&oldest);
            }
            let since = matches!(transfer.setup, Some([0x80, 6, _, 1, ..])).then_some(time);
            self.attached.insert(address, TrackedDevice::new(judge, transfer, since));
        }
        let tracked = &mut self.attached[&address];
        let is_enumerating =
            matches!(setup, Some([0x80, 6, ..])) || transfer.transfer_type == CONTROL && setup.is_none();
        let was_judged = tracked.admission.is_some();
        if !is_enumerating {
            tracked.admit(judge, &mut self.allowed, time, false)?;
        }
        let admitted = tracked.admission.as_ref().filter(|_| !was_judged).and_then(|admission| admission.plug);
        let verdict = combined(admitted, tracked.events(judge, transfer, setup, asked, time)?);

        let has_succeeded =
            transfer.is_completion && transfer.status == 0 && transfer.data.len() == transfer.data_length;
        if let Some(setup) = setup
            && has_succeeded
            && transfer.address != 0
        {
            self.learn(judge, transfer, setup, time);
        }
        Ok(verdict)
    }

    /// Returns the setup packet and the length of a transfer's submission.
    fn request(&mut self, transfer: &Transfer<'_>) -> (Option<[u8; 8]>, Option<u32>) {
        let key = (transfer.bus, transfer.address, transfer.id);
        if transfer.is_continuation {
            return self.pending.get(&key).copied().unwrap_or_default();
        } else if transfer.is_completion {
            return self.pending.remove(&key).unwrap_or_default();
        } else if self.pending.len() == MAX_PENDING {
            self.pending.clear();
        }
        self.pending.insert(key, (transfer.setup, transfer.length));
        (transfer.setup, transfer.length)
    }

    fn learn(&mut self, judge: &Judge<'_>, transfer: &Transfer<'_>, setup: [u8; 8], time: u64) {
        let address = (transfer.bus, transfer.address);
        let tracked = &mut self.attached[&address];
        let before = if matches!(setup, [0x80, 6, _, 1, ..]) { tracked.known.device.clone() } else { None };
        match tracked.known.learn(setup, transfer.data) {
            IdentityChange::None => return,
            IdentityChange::Extended => {}
            IdentityChange::Replaced => {
                let fresh = TrackedDevice {
                    known: std::mem::take(&mut tracked.known),
                    ..TrackedDevice::new(judge, transfer, Some(time))
                };
                let old = DeviceSummary { device: before, ..std::mem::replace(tracked, fresh).into_summary(address) };
                if self.finished.len() < MAX_SUBJECTS {
                    self.finished.push(old);
                }
                self.allowed.remove(&address);
            }
        }
        tracked.has_new_descriptors = true;
        if let Some(device) = &mut tracked.known.device {
            device.address = Some(address);
            device.is_root_hub = transfer.is_root_hub;
            device.write(&mut tracked.subject.record);
        }
    }

    pub fn finish(mut self, judge: &mut Judge<'_>, time: u64) -> Result<Vec<DeviceSummary>, Error> {
        for (address, mut tracked) in self.attached.into_iter().filter(|(address, _)| address.1 != 0) {
            tracked.admit(judge, &mut self.allowed, time, true)?;
            self.finished.push(tracked.into_summary(address));
        }
        Ok(self.finished)
    }
}

impl TrackedDevice {
    fn events(
        &mut self,
        judge: &mut Judge<'_>,
        transfer: &Transfer<'_>,
        setup: Option<[u8; 8]>,
        asked: Option<u32>,
        time: u64,
    ) -> Verdict {
        let recipient = self.known.recipient(transfer, setup);
        let interface = recipient.interface();
        // What was not let in would have had no traffic.
        let refusal =
            self.admission.as_ref().and_then(|admission| admission.refusal(interface.map(|known| known.number)));
        if refusal.is_some() {
            return Ok(refusal);
        }
        let record = &mut self.subject.record;
        let otherwise = if matches!(recipient, Recipient::Unknown) { Presence::Unknown } else { Presence::Absent };
        write_interface(record, interface, otherwise);
        let mut verdict: Option<Judgement> = None;
        if judge.covers(Kind::Scsi) {
            match self.storage.follow(transfer, interface) {
                Some(Part::Command { block, lun }) => {
                    record.set_packet(block, block.len());
                    record.set(at::LUN, lun);
                    verdict = judge.judge(&mut self.subject, Kind::Scsi, time)?;
                    self.storage.judged(verdict);
                }
                Some(Part::Data(of_its_command)) => verdict = of_its_command,
                None => {}
            }
        }
        if judge.covers(Kind::Usb) && !verdict.is_some_and(|verdict| verdict.drops()) {
            describe(&mut self.subject.record, transfer, setup, asked);
            let keys = self.keyboard.describe(&mut self.subject.record, transfer, setup, &self.known, recipient, time);
            verdict = combined(verdict, judge.judge(&mut self.subject, Kind::Usb, time)?);
            if let Some(keys) = keys
                && !verdict.is_some_and(|verdict| verdict.drops())
            {
                self.keyboard.deliver(keys);
            }
        }
        Ok(verdict)
    }
}

fn describe(record: &mut Record, transfer: &Transfer<'_>, setup: Option<[u8; 8]>, asked: Option<u32>) {
    let Transfer { transfer_type, endpoint, is_completion, data, .. } = *transfer;
    record.mark(at::HAS_DIRECTION, Presence::Present);
    record.set(at::FROM_DEVICE, is_completion);
    record.set(at::URB_TYPE, if is_completion { b'C' } else { b'S' });
    record.set(at::TRANSFER_TYPE, transfer_type);
    record.set(at::ENDPOINT, endpoint);
    let parts = [(transfer_type, 30), (endpoint & 15, 15), (transfer.address & 0x7f, 8), (endpoint >> 7, 7)];
    record.set(at::PIPE, parts.into_iter().map(|(part, shift)| u32::from(part) << shift).sum::<u32>());
    record.set(at::URB_LENGTH, transfer.length.or(asked).unwrap_or(0));
    record.set(at::STATUS, i64::from(transfer.status) as u64);
    record.set_packet(data, transfer.data_length);
    record.put(at::HAS_SETUP, setup, Presence::Absent, |record, setup| record.set_run(at::SETUP, &setup));
    record.put(at::HAS_BUFFER, asked, Presence::Unknown, |record, asked| record.set(at::BUFFER_LENGTH, asked));
    record.put(at::HAS_URB, transfer.urb, Presence::Unknown, |record, [flags, interval, start_frame]| {
        record.set(at::TRANSFER_FLAGS, flags);
        record.set(at::INTERVAL, interval);
        record.set(at::START_FRAME, start_frame);
    });
    record.put(at::HAS_PACKETS, transfer.packets, Presence::Unknown, |record, [packets, errors]| {
        record.set(at::PACKETS, packets);
        record.set(at::ERRORS, errors);
    });
    let reply = setup.filter(|setup| is_completion && transfer.status == 0 && setup[0] & 0xe0 == 0x80);
    let is_whole = data.len() == transfer.data_length;
    let otherwise = if reply.is_some() { Presence::Unknown } else { Presence::Absent };
    record.put(at::HAS_CHECK, reply.filter(|_| is_whole), otherwise, |record, setup| {
        record.set(at::MALFORMED, validity::reply(&setup, data).is_err())
    });
}
