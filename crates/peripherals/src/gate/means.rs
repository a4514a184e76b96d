//! What can enforce a policy's rules on traffic where no module loads.

use limen_policy::{Cause, Diagnostic, Expr, Kinds, Refusal, Rule};

use super::effect::{Circumstances, write_transfer};
use super::{Attached, MASS_STORAGE};
use crate::event::View;
use crate::fields::reads_any;
use crate::layout::{self as at, Presence};
use crate::record::Record;
use crate::{Error, Kind, Rules, kernel, schema, statement};

const ON_USB: Kinds = Kind::Usb.bit() | Kind::Scsi.bit();
const CONTROL: u8 = 2;

/// What enforces a policy's rules on traffic, from the strongest down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Means {
    Module,
    /// BPF LSM and HID-BPF. What they cannot guard is held back.
    Bpf,
    /// Disks are marked read-only, and cameras and phones held back.
    BlockLayer,
    /// What it should guard is held back.
    Nothing,
}

/// How a rule on transfers or on SCSI can be enforced with no hook on either.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleEffect {
    /// It allows or drops all of a device's traffic.
    WholeDevice,
    NoWrites,
    NoFileWrites,
    NoKeys,
}

/// What BPF is told of a USB device.
pub struct Facts {
    /// It has all but the event's own fields.
    pub record: Record,
    /// The verdict that drops any write by SCSI, if one does.
    pub on_writing: Option<u32>,
    /// A verdict that drops something which a program could send through usbfs, and the kind of event that it is on.
    pub on_usbfs: Option<(Kind, u32)>,
}

fn conjuncts(condition: &Expr) -> Vec<&Expr> {
    match condition {
        Expr::And(parts) => parts.iter().flat_map(conjuncts).collect(),
        _ => vec![condition],
    }
}

/// Whether it reads only what stays the same for as long as a device is plugged in.
fn is_of_the_device(condition: &Expr) -> bool {
    condition.fields().into_iter().all(|field| {
        let field = schema().field(field);
        let is_fixed = field.name.starts_with("usb.") && field.kinds & Kind::Plug.bit() != 0;
        (is_fixed && field.name != "usb.malformed") || field.name == "hid.bluetooth"
    })
}

/// Returns `None` for a rule on transfers or on SCSI that has to see each of them.
pub fn effect_of(rule: &Rule) -> Option<RuleEffect> {
    let mut parts = conjuncts(&rule.condition);
    let is_on_bluetooth = reads_any(&rule.condition, &["hid.bluetooth"]);
    parts.retain(|part| !is_of_the_device(part));
    match parts[..] {
        [] if !is_on_bluetooth => Some(RuleEffect::WholeDevice),
        [&Expr::Field(field)] if !rule.outcome.action.permits => match schema().field(field).name {
            "scsi.write" => Some(RuleEffect::NoWrites),
            "ptp.write" if !is_on_bluetooth => Some(RuleEffect::NoFileWrites),
            "hid.keys" | "hid.pressed" => Some(RuleEffect::NoKeys),
            _ => None,
        },
        _ => None,
    }
}

impl Rules {
    /// Refuses a policy that BPF cannot enforce, or only watch if it is monitored.
    pub fn suits_bpf(&self, is_monitored: bool) -> Result<(), Refusal> {
        let refuse = |span, message: &str| Err(self.refuse(Diagnostic::error(span, message)));
        let radio = kernel::kinds(self) & !(ON_USB | Kind::Open.bit());
        for rule in self.policy.rules.iter().filter(|rule| rule.kinds & kernel::kinds(self) != 0) {
            let is_on_usb = rule.kinds & ON_USB != 0;
            if rule.kinds & radio != 0 && !is_on_usb {
                return refuse(rule.span, "only a module sees Bluetooth's and NFC's packets");
            } else if reads_any(&rule.condition, &["usb.connect_type"]) {
                // BPF could read it, but the policy would then be refused by a module that loads later.
                return refuse(rule.span, "`usb.connect_type` is only for rules on `plug` and `interface`");
            } else if rule.outcome != rule.outcome.action.into() {
                return refuse(rule.span, "only a module keeps limits, flags and counters for traffic");
            } else if is_on_usb && effect_of(rule).is_none() {
                let message = if rule.kinds & Kind::Open.bit() == 0 {
                    "only a module sees each transfer and each SCSI command"
                } else {
                    "only a module sees each transfer, and this rule does not say `on open`"
                };
                return refuse(rule.span, message);
            } else if is_on_usb && is_monitored && effect_of(rule) != Some(RuleEffect::NoWrites) {
                return refuse(rule.span, "only a module can count what this would drop");
            }
        }
        if radio == 0 { Ok(()) } else { refuse(None, "only a module sees Bluetooth's and NFC's packets") }
    }

    pub fn reads_keys(&self) -> bool {
        let keys = ["hid.keys", "hid.pressed", "hid.modifiers", "hid.gap_ms", "hid.bluetooth", "hid.report"];
        self.policy.rules.iter().any(|rule| reads_any(&rule.condition, &keys))
    }

    /// Returns the checked program as a function of BPF, whose argument is the record.
    pub fn compile_as_function(&self) -> Result<Vec<u8>, Error> {
        Ok(limen_bpf::extended::as_function(&self.compile()?.0))
    }

    /// Returns what a verdict of the program stands for.
    pub fn cause_of(&self, verdict: u32) -> Option<Cause> {
        statement::cause(&self.policy, verdict)
    }

    /// For a policy that suits BPF.
    pub fn facts_of(&self, attached: &Attached, is_locked: bool) -> Facts {
        let mut record = Record::default();
        attached.device.write(&mut record);
        Circumstances { is_locked, ..Circumstances::default() }.write(&mut record);
        let record = record.with_unknown_as_absent();
        let verdict_against = |kind, fill: fn(&mut Record)| {
            let mut event = record.clone();
            event.set_kind(kind);
            fill(&mut event);
            let decision = self.policy.decide(&View::new(&event, limen_policy::Value::Absent))?;
            (!decision.action.permits).then(|| (kind, self.verdict(&event)))
        };
        let on_writing = verdict_against(Kind::Scsi, |event| event.set_packet(&[0x2a, 0, 0, 0, 0, 0, 0, 0, 1, 0], 10));
        let on_control = verdict_against(Kind::Usb, |event| write_transfer(event, CONTROL, 0, &[]));
        let is_storage = record.presence(at::HAS_INTERFACES) != Presence::Present
            || attached.device.interfaces.iter().flatten().any(|setting| setting.class >> 16 == MASS_STORAGE);
        let on_usbfs = on_control.or(on_writing.filter(|_| is_storage));
        Facts { record, on_writing: on_writing.map(|(_, verdict)| verdict), on_usbfs }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use limen_policy::Source;

    #[test]
    fn bpf_takes_what_it_can_enforce_as_written_and_names_the_line_of_the_rest() {
        let refusal = |rules: &str, is_monitored| {
            let source = Source::new("a.limen", &format!("policy peripherals\ndefault allow\ncounter seen\n{rules}\n"));
            crate::read(&Arc::new(source)).unwrap().suits_bpf(is_monitored).err().map(|refusal| refusal.one_line())
        };
        for rules in [
            "drop on open if process.uid != 0 and screen.locked and usb.interface == 0e:*:*",
            "drop if usb.idVendor == 1",
            "allow if usb.serial == \"mine\"\ndrop if scsi.write and (usb.idVendor == 1 or usb.port == 2)",
            "drop if hid.keys and not hid.bluetooth",
            "drop if ptp.write",
            "allow limit 3/minute on plug if usb.idVendor == 1 then seen += 1",
        ] {
            assert_eq!(refusal(rules, false), None, "{rules}");
        }
        for (rules, cause) in [
            ("drop if scsi.write and screen.locked", "each SCSI command"),
            ("drop if scsi.write and usb.bInterfaceNumber == 1", "each SCSI command"),
            ("drop if scsi.write or scsi.lun == 1", "each SCSI command"),
            ("allow if scsi.write and usb.idVendor == 1", "each SCSI command"),
            ("drop if not hid.keys", "each transfer"),
            ("drop if hid.keys == KEY_A", "each transfer"),
            ("allow if hid.bluetooth", "each transfer"),
            ("drop if usb.malformed", "each transfer"),
            ("drop if process.uid == 1", "`on open`"),
            ("allow limit 1/second on open if open.write", "limits"),
            ("allow on open if open.write then seen += 1", "counters"),
            ("drop on open if usb.connect_type == \"hotplug\"", "`plug`"),
            ("drop if nci.mt == 1", "NFC"),
        ] {
            let found = refusal(rules, false).unwrap_or_default();
            assert!(found.starts_with("a.limen:4: ") && found.contains(cause), "{rules}: {found}");
        }
        assert!(refusal("drop if hid.keys", true).is_some() && refusal("drop if scsi.write", true).is_none());
    }
}
