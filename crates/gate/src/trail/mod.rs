//! The audit trail: each plug, unplug, verdict, decision and change of policy.
//!
//! Every entry goes to the log and to the history, and to where USBGuard's settings say (`export`). Its `device` is the
//! id, as in `0781:5581`. The `roster` of what is attached outlasts the daemon, and a `quota` bounds each port.

mod export;
mod quota;
mod roster;

use std::collections::BTreeSet;

use export::Record;
use limen_daemon::{Event, Level};
use limen_peripherals::{Audit, AuditBackend};
use limen_policy::quote;
use quota::Quota;
pub use roster::{Arrival, Roster};
use serde_json::{Value, json};

use crate::manager::Manager;
use crate::messages::{Choice, DeviceStatus};
use crate::users::user_name;

/// The values of `event` in the entries about one peripheral.
pub const EVENTS: [&str; 7] = ["present", "plugged-in", "unplugged", "verdict", "dropped", "decision", "left-out"];

pub struct Trail {
    pub roster: Roster,
    quota: Quota,
    /// Those that have been told what is attached.
    backends: Vec<AuditBackend>,
}

impl Trail {
    pub fn new(roster: Roster) -> Self {
        Self { roster, quota: Quota::default(), backends: Vec::new() }
    }
}

/// The time, as entries have it.
pub fn now() -> String {
    Event::new(Level::Info, "", "").time
}

/// The device's own words are in quotes, so that they cannot pass for the rest of an entry.
fn title(device: &DeviceStatus) -> String {
    let name = Some(&device.name).filter(|name| !name.is_empty()).map(|name| quote(name.as_bytes()));
    format!("{} {} {}", device.port, device.id, name.unwrap_or_default()).trim().to_owned()
}

/// Whether it is let in, and which of its interfaces are not.
fn standing(device: &DeviceStatus) -> (bool, Vec<u8>) {
    let held = device.interfaces.iter().filter(|part| device.allowed && part.why.is_some());
    (device.allowed, held.map(|part| part.number).collect())
}

fn verdict_text(device: &DeviceStatus) -> String {
    let mut text = format!("{}: {}", if device.allowed { "allowed" } else { "blocked" }, device.why);
    for part in device.interfaces.iter().filter(|_| device.allowed) {
        if let Some(why) = &part.why {
            text += &format!("; interface {} is blocked: {why}", part.number);
        }
    }
    text
}

fn with_details(mut event: Event, details: Value) -> Event {
    if let Value::Object(details) = details {
        event.details.extend(details);
    }
    event
}

impl Manager {
    fn audits(&self) -> impl Iterator<Item = &Audit> {
        self.state.policies.iter().flat_map(|policy| &policy.usbguard).map(|settings| &settings.audit)
    }

    fn hides_identities(&self) -> bool {
        self.audits().any(|audit| audit.hides_identities)
    }

    fn entry(&self, kind: &str, device: &DeviceStatus, what: &str) -> Event {
        let (serial, hash) = if self.hides_identities() { ("", None) } else { (&*device.serial, device.hash.as_ref()) };
        let classes: Vec<_> = device.interfaces.iter().map(|part| part.class.as_str()).collect();
        let facts = [
            (!serial.is_empty()).then(|| format!("serial {}", quote(serial.as_bytes()))),
            hash.map(|hash| format!("hash {hash}")),
            (!classes.is_empty()).then(|| format!("interfaces {}", classes.join(" "))),
        ];
        let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let message =
            format!("{} {what}{}", title(device), if facts.is_empty() { facts } else { format!(" ({facts})") });
        let details = json!({
            "port": device.port, "allowed": device.allowed, "name": device.name, "serial": serial, "hash": hash,
            "interfaces": classes, "policy": device.policy, "rule": device.rule, "by": device.decided_by,
        });
        with_details(Event::new(Level::Info, kind, message).with_device(&device.id), details)
    }

    fn backends(&self) -> Vec<AuditBackend> {
        let mut backends: Vec<_> = self.audits().filter_map(|audit| audit.backend.clone()).collect();
        backends.dedup();
        backends
    }

    fn export_to(&self, backend: &AuditBackend, record: &Record<'_>) {
        self.runtime.record("audit", &export::write(backend, record, self.hides_identities()));
    }

    fn export(&self, record: &Record<'_>) {
        self.backends().iter().for_each(|backend| self.export_to(backend, record));
    }

    /// A log that settings have just named begins with what is attached, as it does when USBGuard starts.
    fn begin_exports(&mut self, is_first_scan: bool) {
        let backends = self.backends();
        for backend in backends.iter().filter(|backend| !is_first_scan && !self.trail.backends.contains(backend)) {
            for device in self.trail.roster.devices() {
                self.export_to(backend, &Record::Device { change: "Present", device });
                self.export_to(backend, &Record::Verdict { device, was_allowed: device.allowed, by: 0 });
            }
        }
        self.trail.backends = backends;
    }

    /// Whether the port may add an entry. It first tells of any that were left out.
    fn has_room(&mut self, device: &DeviceStatus) -> bool {
        let has_room = self.trail.quota.take(&device.port, &device.id);
        if has_room {
            self.trail_left_out(Some(&device.port));
        }
        has_room
    }

    /// Tells of the entries that found no room: those of one port, or those that have waited for a while.
    pub(crate) fn trail_left_out(&mut self, port: Option<&str>) {
        for (port, id, count) in self.trail.quota.take_left_out(port) {
            let message = format!("{port} came and went too often, so {count} entries were left out");
            let event = Event::new(Level::Warning, "left-out", message).with_device(id);
            self.runtime.log(with_details(event, json!({ "port": port, "count": count })));
        }
    }

    pub(crate) fn has_left_out(&self) -> bool {
        self.trail.quota.has_left_out()
    }

    /// Records a device that is new, or a change of its verdict. Returns false if that found no room.
    pub(crate) fn trail_device(&mut self, device: &DeviceStatus, arrival: Arrival, is_first_scan: bool) -> bool {
        self.begin_exports(is_first_scan);
        let earlier = self.trail.roster.put(device, arrival);
        if earlier.as_ref().is_some_and(|earlier| standing(earlier) == standing(device)) {
            return true;
        } else if !self.has_room(device) {
            return false;
        }
        let (kind, what, exported) = match &earlier {
            Some(_) => ("verdict", "is now", None),
            None if is_first_scan && !self.trail.roster.was_kept => ("present", "is attached, and", Some("Present")),
            None => ("plugged-in", "was plugged in, and is", Some("Insert")),
        };
        self.runtime.log(self.entry(kind, device, &format!("{what} {}", verdict_text(device))));
        if let Some(change) = exported {
            self.export(&Record::Device { change, device });
        }
        let was_allowed = earlier.map_or(kind == "present" && device.allowed, |earlier| earlier.allowed);
        self.export(&Record::Verdict { device, was_allowed, by: self.acting_user.unwrap_or(0) });
        true
    }

    /// Records that the devices of the roster have gone, but for these instances.
    pub(crate) fn trail_departures(&mut self, is_usb: bool, attached: &BTreeSet<String>) {
        for device in self.trail.roster.take_departed(is_usb, attached) {
            self.trail_departure(&device);
        }
    }

    fn trail_departure(&mut self, device: &DeviceStatus) {
        if self.has_room(device) {
            self.runtime.log(self.entry("unplugged", device, "was unplugged"));
            self.export(&Record::Device { change: "Remove", device });
        }
    }

    /// Records a device that had gone again before it could be read. The kernel has told only its port and its numbers.
    pub(crate) fn trail_passing(&mut self, device: &DeviceStatus) {
        if self.has_room(device) {
            self.runtime.log(self.entry("plugged-in", device, "was plugged in, and went before it could be judged"));
            self.export(&Record::Device { change: "Insert", device });
        }
        self.trail_departure(device);
    }

    /// Records the first time that a rule drops some of a device's traffic.
    pub(crate) fn trail_drop(&mut self, instance: &str, policy: &str, rule: Option<&str>, why: &str) {
        if let Some(device) = self.trail.roster.get(instance).cloned()
            && self.has_room(&device)
        {
            let entry = self.entry("dropped", &device, &format!("had traffic dropped: {why}"));
            self.runtime.log(with_details(entry, json!({ "policy": policy, "rule": rule, "by": null })));
        }
    }

    /// Records `limen allow`, `limen block` or `limen forget`. No quota applies, since no device can cause it.
    pub(crate) fn trail_decision(&self, device: Option<&DeviceStatus>, choice: &Choice, by: u32) {
        let (id, serial) = (choice.device.to_ascii_lowercase(), choice.serial.clone().unwrap_or_default());
        let absent = DeviceStatus { id, serial, ..DeviceStatus::default() };
        let device = device.unwrap_or(&absent);
        let how_long = if choice.always { "for good" } else { "until it is unplugged" };
        let mut what = match choice.allow {
            Some(true) => format!("was allowed {how_long}"),
            Some(false) => format!("was blocked {how_long}"),
            None => "was left to the policies".into(),
        };
        what += &format!(" by {}", user_name(by));
        if !choice.overrules.is_empty() {
            what += &format!(", who overruled `{}`", choice.overrules.join("`, `"));
        }
        let details = json!({
            "allowed": choice.allow, "always": choice.always, "overrules": choice.overrules, "by": user_name(by), "uid": by,
        });
        self.runtime.log(with_details(self.entry("decision", device, &what), details));
        if choice.always || choice.allow.is_none() {
            self.export(&Record::Rule { device, allows: choice.allow, by });
        }
    }

    /// Records a change of the policies. `by` is `None` for one that the daemon makes.
    pub(crate) fn trail_policy(&self, what: &str, policies: &[String], by: Option<u32>) {
        let name = by.map(user_name);
        let message = name.as_ref().map_or(what.into(), |name| format!("{what} by {name}"));
        let details = json!({ "policies": policies, "by": name, "uid": by });
        let event = with_details(Event::new(Level::Info, "policy", message), details);
        self.runtime.log(event.clone());
        self.runtime.remember(event);
    }
}
