//! Which interfaces get no driver, because a rule on their traffic has nothing else to enforce it.

use limen_policy::{Action, Cause, Event, FieldId, Policy, Truth, Value};

use super::hid::BUS_USB;
use super::{Attached, Gatekeeper, Means, Probe};
use crate::event::View;
use crate::layout::{self as at, Presence};
use crate::record::Record;
use crate::usb::descriptors::{HID, Interface};
use crate::usb::device::write_interface;
use crate::usb::drivers::{Function, Functions, has_own_hid_driver};
use crate::{Device, Error, Judgement, Kind, schema};

const HUB: u32 = 0x09;
/// The subsystems of the nodes that each function has.
const NODES: [(Function, &[&str]); 6] = [
    (Function::Disk, &["block", "scsi_generic", "bsg"]),
    (Function::Card, &["block"]),
    (Function::Sound, &["sound"]),
    (Function::Video, &["video4linux", "media"]),
    (Function::Serial, &["tty"]),
    (Function::Network, &["usbmisc"]),
];

impl Gatekeeper<'_> {
    /// Returns the drop, if any, that holds back an interface of the device that was judged last.
    pub fn holds_back(&mut self, attached: &Attached, number: u8, means: Means) -> Result<Option<Judgement>, Error> {
        let Some(interface) = attached.settings(number).next() else { return Ok(None) };
        if means == Means::Module || attached.device.is_root_hub {
            return Ok(None);
        }
        let (device, is_unaided) = (&attached.device, means == Means::Nothing);
        let functions = Functions::of_interface(device, interface);
        let mut on_usb = |probe| self.probe_usb(interface, probe);
        let (key, read, write) = (on_usb(Probe::Key)?, on_usb(Probe::Read)?, on_usb(Probe::Write)?);
        let mut causes = vec![read.and(write)];
        if functions.has(Function::Files) {
            causes.push(write);
        }
        if functions.has(Function::Disk) {
            let scsi_write = self.probe_scsi(interface, Probe::Write)?.filter(|_| is_unaided);
            causes.extend([self.probe_scsi(interface, Probe::Read)?, scsi_write, read, write]);
        }
        if functions.has(Function::Input) {
            // Any other driver may make keys of anything, whatever the report descriptor says.
            let is_generic = interface.class >> 16 == HID
                && functions.driver == "usbhid"
                && !has_own_hid_driver(BUS_USB, device.vendor(), device.product());
            causes.push(key.filter(|_| is_unaided || !is_generic));
        } else if is_unaided && interface.class >> 16 != HUB {
            // A keyboard that may type at all is spared this, and so is its hub: it may be all that can mend the fault.
            causes.push(singles_out(self.judge.policy, &self.subject.record, interface, &functions));
        }
        Ok(causes.into_iter().flatten().next())
    }
}

/// An event of which only the device and the interface are known.
struct AnyEvent<'a>(View<'a>);

impl Event for AnyEvent<'_> {
    fn kind(&self) -> usize {
        self.0.kind()
    }

    fn read(&self, id: FieldId) -> Value<'_> {
        let field = schema().field(id);
        let is_fixed = field.name.starts_with("usb.") && field.kinds & Kind::Interface.bit() != 0;
        if is_fixed || field.name == "open.subsystem" || field.kinds >> self.kind() & 1 == 0 {
            self.0.read(id)
        } else if field.name.starts_with("hid.") {
            Value::Absent
        } else {
            Value::Unreadable
        }
    }
}

/// Each rule that could drop some event of this kind, and then the default if that could.
fn possible_drops(policy: &Policy, record: &Record, kind: Kind, subsystem: &str) -> Vec<Cause> {
    let mut record = record.clone();
    record.set_kind(kind);
    record.set_run(at::SUBSYSTEM, subsystem.as_bytes());
    let event = AnyEvent(View::new(&record, Value::Absent));
    let mut causes = Vec::new();
    for (number, rule) in policy.rules.iter().enumerate().filter(|(_, rule)| rule.kinds & kind.bit() != 0) {
        let truth = rule.condition.evaluate(policy.schema, &event);
        if truth != Truth::False && (!rule.outcome.action.permits || !rule.outcome.limits.is_empty()) {
            causes.push(Cause::Rule(number));
        }
        if truth == Truth::True {
            return causes;
        }
    }
    if policy.defaults[kind as usize].is_some_and(|action| !action.permits) {
        causes.push(Cause::Default);
    }
    causes
}

/// Finds a rule that could drop some of this interface's traffic for what the interface is. One that could drop any
/// device's, as a check for malformed packets does, would hold back everything, and so holds back nothing.
fn singles_out(policy: &Policy, device: &Record, interface: &Interface, functions: &Functions) -> Option<Judgement> {
    let [mut own, mut stranger] = [device.clone(), Record::default()];
    write_interface(&mut own, Some(interface), Presence::Absent);
    let nameless = Interface { class: 0xfe_fefe, ..Interface::default() };
    Device { interfaces: Some(vec![nameless.clone()]), ..Device::new([0xfe; 18]) }.write(&mut stranger);
    write_interface(&mut stranger, Some(&nameless), Presence::Absent);

    let mut events = vec![(Kind::Usb, ""), (Kind::Open, "usb")];
    for (_, subsystems) in NODES.iter().filter(|(function, _)| functions.has(*function)) {
        events.extend(subsystems.iter().map(|&subsystem| (Kind::Open, subsystem)));
    }
    if functions.has(Function::Disk) {
        events.push((Kind::Scsi, ""));
    }
    if functions.has(Function::Bluetooth) {
        events.extend([(Kind::Hci, ""), (Kind::L2cap, "")]);
    }
    events.into_iter().find_map(|(kind, subsystem)| {
        let any_device_has_it = matches!(kind, Kind::Usb | Kind::Open);
        let general = if any_device_has_it { possible_drops(policy, &stranger, kind, "usb") } else { Vec::new() };
        let cause = possible_drops(policy, &own, kind, subsystem).into_iter().find(|cause| !general.contains(cause))?;
        Some(Judgement { kind, action: Action::DROP, cause, is_over_limit: false })
    })
}
