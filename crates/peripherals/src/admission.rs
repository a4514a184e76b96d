//! Whether a device would be let in, and which of its interfaces.

use crate::fields::{DEVICE_FUNCTIONS, DRIVER, INTERFACE_FUNCTIONS};
use crate::judge::{Judge, Judgement, Subject, combined};
use crate::layout::{self as at, Presence};
use crate::record::Record;
use crate::usb::descriptors::Interface;
use crate::usb::device::{Device, write_interface};
use crate::usb::drivers::Functions;
use crate::{Error, Kind};

#[derive(Clone, Debug, Default)]
pub struct Admission {
    pub plug: Option<Judgement>,
    /// Each interface of the configuration in use, in its first setting.
    pub interfaces: Vec<(Interface, Option<Judgement>)>,
}

/// When a device's interfaces are judged.
#[derive(Clone, Copy, PartialEq)]
pub enum Interfaces {
    IfLetIn,
    /// A device that the policy refuses may be allowed all the same.
    Always,
}

impl Admission {
    /// Returns the verdict on the whole device. A device none of whose interfaces is let in counts as dropped.
    pub fn verdict(&self) -> Option<Judgement> {
        let parts = self.interfaces.iter().filter_map(|(_, judgement)| *judgement);
        combined(self.plug, parts.min_by_key(Judgement::drops))
    }

    pub fn refusal(&self, interface: Option<u8>) -> Option<Judgement> {
        let part = self.interfaces.iter().find(|(known, _)| Some(known.number) == interface).and_then(|found| found.1);
        [self.plug, part].into_iter().flatten().find(Judgement::drops)
    }
}

impl Judge<'_> {
    /// Fills the subject's record with the device's `plug` event. `allowed` are the records of the other devices that
    /// were let in.
    pub fn prepare<'b>(
        &self,
        subject: &mut Subject,
        device: &Device,
        allowed: impl Iterator<Item = &'b Record> + Clone,
    ) {
        let record = &mut subject.record;
        device.write(record);
        record.set_kind(Kind::Plug);
        record.set_packet(&[], 0);
        record.put(at::HAS_CHECK, device.validity, Presence::Unknown, |record, validity| {
            record.set(at::MALFORMED, validity.is_err())
        });
        if self.reads_drivers {
            record.set_members(DEVICE_FUNCTIONS, &Functions::of_device(device).members());
        }
        self.take_census(record, allowed);
    }

    /// Judges a prepared device. The configuration is by default its first.
    pub fn admit(
        &mut self,
        subject: &mut Subject,
        device: &Device,
        configuration: Option<u8>,
        time: u64,
        interfaces: Interfaces,
    ) -> Result<Admission, Error> {
        subject.record.set_run(at::PAYLOAD, &self.recency.ages(time));
        let mut admission = Admission { plug: self.judge(subject, Kind::Plug, time)?, interfaces: Vec::new() };
        if let Some(judgement) = admission.plug {
            self.recency.note(judgement.cause, time);
        }
        let all = device.interfaces.as_deref().unwrap_or_default();
        let configuration = configuration.or(all.first().map(|interface| interface.configuration));
        if interfaces == Interfaces::Always || admission.refusal(None).is_none() {
            for interface in
                all.iter().filter(|interface| Some(interface.configuration) == configuration && interface.setting == 0)
            {
                write_interface(&mut subject.record, Some(interface), Presence::Absent);
                if self.reads_drivers {
                    let functions = Functions::of_interface(device, interface);
                    subject.record.set_members(INTERFACE_FUNCTIONS, &functions.members());
                    subject.record.set_run(DRIVER, functions.driver.as_bytes());
                }
                admission.interfaces.push((interface.clone(), self.judge(subject, Kind::Interface, time)?));
            }
        }
        subject.record.set_kind(Kind::Plug);
        Ok(admission)
    }
}
