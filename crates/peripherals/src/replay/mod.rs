//! Replays captures and devices through a policy, making the events that the hooks would.

mod assume;
pub(crate) mod bluetooth;
mod enumeration;
mod input;
mod keyboard;
mod nci;
mod report;
mod storage;
mod transfer;
mod usb;

use std::collections::BTreeMap;

pub use input::Input;
use limen_capture::{Capture, Frame, link};
pub use report::{DeviceReport, InterfaceReport, Report, RuleCount, Unknown, Verdict as Outcome};
pub(crate) use usb::DeviceSummary;

pub use crate::usb::keys::{VENDORS_WITH_DRIVERS, keys_in};

use crate::admission::Interfaces;
use crate::judge::{Judge, Judgement, Subject, combined};
use crate::layout::{self as at, Presence};
use crate::record::Record;
use crate::usb::device::{Device, write_interface};
use crate::{Error, Kind, Rules};

/// The most devices, and the most connections, that are followed at once.
const MAX_SUBJECTS: usize = 1024;

/// The verdict on one frame, or `None` if the policy does not cover it.
type Verdict = Result<Option<Judgement>, Error>;

pub struct Replay<'a> {
    rules: &'a Rules,
    judge: Judge<'a>,
    usb: usb::Usb,
    bluetooth: bluetooth::Bluetooth,
    adapters: BTreeMap<u8, Subject>,
    report: Report,
    time: u64,
    /// A callback that is shown the record of each L2CAP and NCI event.
    pub(crate) observe: Box<dyn FnMut(&Record) + 'a>,
}

impl<'a> Replay<'a> {
    /// Prepares a replay. Each assumption gives a field's value, for where the input does not.
    pub fn new(rules: &'a Rules, assumptions: &[(String, String)]) -> Result<Self, Error> {
        let judge = Judge::new(&rules.policy, assume::blank(&rules.policy, assumptions)?);
        Ok(Self {
            rules,
            judge,
            usb: usb::Usb::default(),
            bluetooth: bluetooth::Bluetooth::default(),
            adapters: BTreeMap::new(),
            report: Report::default(),
            time: 0,
            observe: Box::new(|_| {}),
        })
    }

    /// Has the kernel run the real program on each event.
    pub fn in_kernel(&mut self, program: &crate::Program) -> Result<(), Error> {
        self.judge.kernel = Some(program.load()?);
        Ok(())
    }

    /// Shows `each` the verdict on every frame, packet or device. `progress` is called with the number of bytes that
    /// have been read.
    pub fn run<E: From<Error> + From<limen_capture::Error>>(
        self,
        input: &Input,
        progress: &dyn Fn(u64),
        each: impl FnMut(u64, Option<Judgement>) -> Result<(), E>,
    ) -> Result<Report, E> {
        self.survey(input, progress, each).map(|found| found.0)
    }

    pub(crate) fn survey<E: From<Error> + From<limen_capture::Error>>(
        mut self,
        input: &Input,
        progress: &dyn Fn(u64),
        mut each: impl FnMut(u64, Option<Judgement>) -> Result<(), E>,
    ) -> Result<(Report, Vec<DeviceSummary>), E> {
        let mut emit = |report: &mut Report, verdict: Option<Judgement>| {
            report.count(verdict);
            each(report.frames, verdict)
        };
        let mut seen = Vec::new();
        match input {
            Input::Capture(capture) => {
                let ending = capture.read(progress, |frame| {
                    let verdict = self.frame(capture, frame)?;
                    emit(&mut self.report, verdict)
                })?;
                self.report.truncated = ending.map(|end| end.message(&capture.name));
                seen = self.usb.finish(&mut self.judge, self.time)?;
            }
            Input::Trace(packets) => {
                for (received, packet) in packets {
                    let verdict = self.nci(0, *received, packet, packet.len())?;
                    emit(&mut self.report, verdict)?;
                }
            }
            Input::Devices(devices) => {
                let mut allowed = Vec::new();
                for device in devices {
                    seen.push(self.device(device, &mut allowed)?);
                    emit(&mut self.report, seen.last().and_then(|seen| seen.admission.as_ref()?.verdict()))?;
                }
            }
        }
        self.report.finish(&self.judge, &self.rules.source, &seen);
        Ok((self.report, seen))
    }

    fn frame(&mut self, capture: &Capture, frame: &Frame<'_>) -> Verdict {
        self.time = frame.time;
        match frame.link_type {
            link::USB_LINUX | link::USB_LINUX_MMAPPED | link::USBPCAP => transfer::parse(frame)
                .map_or(Ok(None), |transfer| self.usb.transfer(&mut self.judge, &transfer, frame.time)),
            link::BLUETOOTH_H4 | link::BLUETOOTH_H4_WITH_DIRECTION | link::BLUETOOTH_MONITOR => bluetooth::parse(frame)
                .map_or(Ok(None), |packet| {
                    self.bluetooth.packet(&mut self.judge, &packet, frame.time, &mut self.observe)
                }),
            link::NFC => nci::parse(frame).map_or(Ok(None), |(adapter, received, packet)| {
                self.nci(adapter, received, packet, frame.length as usize - 2)
            }),
            other if frame.number == 1 => {
                Err(Error::Input(format!("{} has {}", capture.name, link::why_unsuitable(other))))
            }
            _ => Ok(None),
        }
    }

    fn nci(&mut self, adapter: u8, received: bool, packet: &[u8], length: usize) -> Verdict {
        let subject = self.adapters.entry(adapter).or_insert_with(|| Subject::new(self.judge.blank.clone()));
        subject.record.mark(at::HAS_DIRECTION, Presence::Present);
        subject.record.set(at::FROM_DEVICE, received);
        subject.record.set_packet(packet, length);
        let verdict = self.judge.judge(subject, Kind::Nci, self.time);
        (self.observe)(&subject.record);
        verdict
    }

    /// Judges a device as if it were plugged in now, after those before it, and then each of its interfaces were
    /// opened.
    fn device(&mut self, device: &Device, allowed: &mut Vec<Record>) -> Result<DeviceSummary, Error> {
        let mut subject = Subject::new(self.judge.blank.clone());
        subject.since = (subject.record.presence(at::HAS_AGE) == Presence::Unknown).then_some(0);
        self.judge.prepare(&mut subject, device, allowed.iter());
        let mut admission = self.judge.admit(&mut subject, device, None, 0, Interfaces::IfLetIn)?;
        if admission.refusal(None).is_none() && allowed.len() < MAX_SUBJECTS {
            allowed.push(subject.record.clone());
        }
        for (interface, verdict) in
            admission.interfaces.iter_mut().filter(|(_, verdict)| !verdict.is_some_and(|verdict| verdict.drops()))
        {
            write_interface(&mut subject.record, Some(interface), Presence::Absent);
            *verdict = combined(*verdict, self.judge.judge(&mut subject, Kind::Open, 0)?);
        }
        Ok(DeviceSummary { address: device.address, device: Some(device.clone()), admission: Some(admission) })
    }
}
