//! Follows the devices of a USB capture, and makes events of their transfers.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::enumeration::{Enumeration, News};
use super::keyboard::Keyboard;
use super::storage::{Part, Storage};
use super::transfer::{CONTROL, Transfer};
use super::{MAX_SUBJECTS, Verdict};
use crate::admission::Admission;
use crate::judge::{Judge, Judgement, Subject, combined};
use crate::layout::{self as at, Presence};
use crate::record::Record;
use crate::usb::device::{Device, write_address, write_interface};
use crate::usb::validity;
use crate::{Error, Kind};

/// Submissions that are remembered until they complete.
const MAX_PENDING: usize = 1 << 16;

/// What a completion needs of its request: the setup packet and the length asked for.
type Submission = (Option<[u8; 8]>, Option<u32>);

#[derive(Default)]
pub struct Usb {
    attached: IndexMap<(u16, u8), Followed, FxBuildHasher>,
    /// The `plug` records of those that were let in.
    allowed: FxHashMap<(u16, u8), Record>,
    pending: FxHashMap<(u16, u8, u64), Submission>,
    /// Those whose addresses have been taken over.
    gone: Vec<Seen>,
}

/// A device of a capture.
pub struct Seen {
    pub address: Option<(u16, u8)>,
    pub device: Option<Device>,
    pub admission: Option<Admission>,
}

struct Followed {
    subject: Subject,
    known: Enumeration,
    admission: Option<Admission>,
    /// More is known of it than when it was last put up for admission.
    has_news: bool,
    storage: Storage,
    keyboard: Keyboard,
}

impl Followed {
    fn new(judge: &Judge<'_>, transfer: &Transfer<'_>, since: Option<u64>) -> Self {
        let mut subject = Subject::new(judge.blank.clone());
        write_address(&mut subject.record, transfer.bus, transfer.address);
        subject.record.set(at::ROOT_HUB, transfer.is_root_hub);
        subject.since = since;
        // A device that has just come has yet to say what it is.
        let identity =
            [at::HAS_DEVICE, at::HAS_SERIAL, at::HAS_PRODUCT, at::HAS_MANUFACTURER, at::HAS_LAYOUT, at::HAS_INTERFACES];
        let unsaid = if transfer.address == 0 { &identity[..] } else { &identity[..usize::from(since.is_some())] };
        unsaid.iter().for_each(|&state| subject.record.mark(state, Presence::Absent));
        let (known, storage, keyboard) = Default::default();
        Self { subject, known, admission: None, has_news: false, storage, keyboard }
    }

    /// Judges the device once enough is known. At the end of the capture, says what was not.
    fn admit(
        &mut self,
        judge: &mut Judge<'_>,
        allowed: &mut FxHashMap<(u16, u8), Record>,
        time: u64,
        is_last: bool,
    ) -> Result<(), Error> {
        let Some(device) = self.known.device.as_ref().filter(|device| device.validity.is_some()) else { return Ok(()) };
        if self.admission.is_some() || !(std::mem::take(&mut self.has_news) || is_last) {
            return Ok(());
        }
        judge.prepare(&mut self.subject, device, allowed.values());
        if judge.doubt(&self.subject.record).is_none() {
            let admission =
                self.admission.insert(judge.admit(&mut self.subject, device, self.known.configuration, time)?);
            allowed.extend(
                device
                    .address
                    .filter(|_| admission.refusal(None).is_none())
                    .map(|address| (address, self.subject.record.clone())),
            );
        } else if is_last {
            judge.note_doubt(&self.subject.record);
        }
        Ok(())
    }

    fn seen(self, address: (u16, u8)) -> Seen {
        Seen { address: Some(address), device: self.known.device, admission: self.admission }
    }
}

impl Usb {
    pub fn transfer(&mut self, judge: &mut Judge<'_>, transfer: &Transfer<'_>, time: u64) -> Verdict {
        let (address, (setup, asked)) = ((transfer.bus, transfer.address), self.request(transfer));
        if !self.attached.contains_key(&address) {
            if self.attached.len() == MAX_SUBJECTS {
                self.attached.shift_remove_index(0).map(|(address, _)| self.allowed.remove(&address));
            }
            let since = matches!(transfer.setup, Some([0x80, 6, _, 1, ..])).then_some(time);
            self.attached.insert(address, Followed::new(judge, transfer, since));
        }
        let followed = &mut self.attached[&address];
        let is_enumerating = matches!(setup, Some([0x80, 6, ..])) || transfer.sort == CONTROL && setup.is_none();
        let was_judged = followed.admission.is_some();
        if !is_enumerating {
            followed.admit(judge, &mut self.allowed, time, false)?;
        }
        let admitted = followed.admission.as_ref().filter(|_| !was_judged).and_then(|admission| admission.plug);
        let verdict = combined(admitted, followed.events(judge, transfer, setup, asked, time)?);

        let has_succeeded =
            transfer.is_completion && transfer.status == 0 && transfer.data.len() == transfer.data_length;
        if let Some(setup) = setup.filter(|_| has_succeeded && transfer.address != 0) {
            self.learn(judge, transfer, setup, time);
        }
        Ok(verdict)
    }

    /// The setup packet and the length of a transfer's submission.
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
        let followed = &mut self.attached[&address];
        let before = matches!(setup, [0x80, 6, _, 1, ..]).then(|| followed.known.device.clone()).flatten();
        match followed.known.learn(setup, transfer.data) {
            News::None => return,
            News::Identity => {}
            News::Replaced => {
                let fresh = Followed {
                    known: std::mem::take(&mut followed.known),
                    ..Followed::new(judge, transfer, Some(time))
                };
                let old = Seen { device: before, ..std::mem::replace(followed, fresh).seen(address) };
                self.gone.extend((self.gone.len() < MAX_SUBJECTS).then_some(old));
                self.allowed.remove(&address);
            }
        }
        followed.has_news = true;
        if let Some(device) = &mut followed.known.device {
            (device.address, device.is_root_hub) = (Some(address), transfer.is_root_hub);
            device.write(&mut followed.subject.record);
        }
    }

    pub fn finish(mut self, judge: &mut Judge<'_>, time: u64) -> Result<Vec<Seen>, Error> {
        for (address, mut followed) in self.attached.into_iter().filter(|(address, _)| address.1 != 0) {
            followed.admit(judge, &mut self.allowed, time, true)?;
            self.gone.push(followed.seen(address));
        }
        Ok(self.gone)
    }
}

impl Followed {
    fn events(
        &mut self,
        judge: &mut Judge<'_>,
        transfer: &Transfer<'_>,
        setup: Option<[u8; 8]>,
        asked: Option<u32>,
        time: u64,
    ) -> Verdict {
        let interface = self.known.interface(transfer, setup);
        // What was not let in would have had no traffic.
        let refusal = self
            .admission
            .as_ref()
            .and_then(|admission| admission.refusal(interface.flatten().map(|known| known.number)));
        if refusal.is_some() {
            return Ok(refusal);
        }
        let record = &mut self.subject.record;
        write_interface(
            record,
            interface.flatten(),
            if interface.is_some() { Presence::Absent } else { Presence::Unknown },
        );
        let mut verdict: Option<Judgement> = None;
        if judge.covers(Kind::Scsi) {
            match self.storage.follow(transfer, interface.flatten()) {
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
            let keys =
                self.keyboard.describe(&mut self.subject.record, (transfer, setup), (&self.known, interface), time);
            verdict = combined(verdict, judge.judge(&mut self.subject, Kind::Usb, time)?);
            if let Some(keys) = keys.filter(|_| !verdict.is_some_and(|verdict| verdict.drops())) {
                self.keyboard.deliver(keys);
            }
        }
        Ok(verdict)
    }
}

fn describe(record: &mut Record, transfer: &Transfer<'_>, setup: Option<[u8; 8]>, asked: Option<u32>) {
    let Transfer { sort, endpoint, is_completion, data, .. } = *transfer;
    record.mark(at::HAS_DIRECTION, Presence::Present);
    record.set(at::FROM_DEVICE, is_completion);
    record.set(at::URB_TYPE, if is_completion { b'C' } else { b'S' });
    record.set(at::TRANSFER_TYPE, sort);
    record.set(at::ENDPOINT, endpoint);
    let parts = [(sort, 30), (endpoint & 15, 15), (transfer.address & 0x7f, 8), (endpoint >> 7, 7)];
    record.set(at::PIPE, parts.into_iter().map(|(part, shift)| u32::from(part) << shift).sum::<u32>());
    record.set(at::URB_LENGTH, transfer.length.or(asked).unwrap_or(0));
    record.set(at::STATUS, i64::from(transfer.status) as u64);
    record.set_packet(data, transfer.data_length);
    record.put(at::HAS_SETUP, setup, Presence::Absent, |record, setup| record.set_run(at::SETUP, &setup));
    record.put(at::HAS_BUFFER, asked, Presence::Unknown, |record, asked| record.set(at::BUFFER_LENGTH, asked));
    let all = |slots: &'static [at::Slot]| {
        move |record: &mut Record, values: &[u32]| {
            slots.iter().zip(values).for_each(|(&slot, &value)| record.set(slot, value))
        }
    };
    record.put(
        at::HAS_URB,
        transfer.urb.as_ref().map(|urb| &urb[..]),
        Presence::Unknown,
        all(&[at::TRANSFER_FLAGS, at::INTERVAL, at::START_FRAME]),
    );
    record.put(
        at::HAS_PACKETS,
        transfer.packets.as_ref().map(|packets| &packets[..]),
        Presence::Unknown,
        all(&[at::PACKETS, at::ERRORS]),
    );
    let reply = setup.filter(|setup| is_completion && transfer.status == 0 && setup[0] & 0xe0 == 0x80);
    let is_whole = data.len() == transfer.data_length;
    let otherwise = if reply.is_some() { Presence::Unknown } else { Presence::Absent };
    record.put(at::HAS_CHECK, reply.filter(|_| is_whole), otherwise, |record, setup| {
        record.set(at::MALFORMED, validity::reply(&setup, data).is_err())
    });
}
