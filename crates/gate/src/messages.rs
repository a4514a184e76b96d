//! What can be asked about peripherals, and the answers.

use limen_daemon::{Event, Level};
use limen_peripherals::gate::Disk;
use serde::{Deserialize, Serialize};

use crate::state::Applied;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Request {
    /// Gives the [`Impact`] that they would have. With `probes`, it fails as they would if this machine cannot enforce them.
    Preview { policies: Vec<Applied>, probes: bool },
    /// Applies all or none, and gives their [`Impact`]. With seconds to confirm them in, they are undone after those.
    Apply { policies: Vec<Applied>, force: bool, confirm: Option<u64>, by: u32 },
    /// Gives whether anything awaited it.
    Confirm { by: u32 },
    /// One policy, or all policies and decisions. Gives the names of the policies.
    Remove { name: Option<String>, by: u32 },
    /// Gives a [`Status`](limen_daemon::Status) with a [`GateStatus`].
    Status,
    /// Gives each [`Applied`] policy.
    Policies,
    /// Gives a [`DeviceStatus`] for each.
    Devices,
    /// Gives a [`DecisionStatus`] for each.
    Decisions,
    /// Gives what was [`Decided`].
    Decide { choice: Choice, by: u32 },
}

impl Request {
    pub(crate) fn changes_what_is_stored(&self) -> bool {
        match self {
            Self::Apply { .. } | Self::Confirm { .. } | Self::Remove { .. } => true,
            Self::Decide { choice, .. } => choice.always || choice.allow.is_none(),
            Self::Preview { .. } | Self::Status | Self::Policies | Self::Devices | Self::Decisions => false,
        }
    }

    /// The user on whose word it changes something.
    pub(crate) fn by(&self) -> Option<u32> {
        match self {
            Self::Apply { by, .. } | Self::Confirm { by } | Self::Remove { by, .. } | Self::Decide { by, .. } => {
                Some(*by)
            }
            Self::Preview { .. } | Self::Status | Self::Policies | Self::Devices | Self::Decisions => None,
        }
    }
}

/// What to do with one device.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Choice {
    /// Its port, its instance or its id.
    pub device: String,
    pub serial: Option<String>,
    /// `None` leaves it to the policies again.
    pub allow: Option<bool>,
    pub always: bool,
    /// The policies that are not to judge its interfaces and its traffic either.
    pub overrules: Vec<String>,
    pub force: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Decided {
    /// `None` if it is not attached.
    pub device: Option<DeviceStatus>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct DecisionStatus {
    pub id: String,
    /// `None` for any.
    pub serial: Option<String>,
    /// `None` for any.
    pub classes: Option<String>,
    /// For a decision that lasts until the device is unplugged.
    pub port: Option<String>,
    pub name: String,
    pub allowed: bool,
    pub always: bool,
    pub overrules: Vec<String>,
    /// The first release kept neither this nor the time.
    pub by: Option<String>,
    pub time: Option<String>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Impact {
    pub cut_off: Vec<Effect>,
    /// Each with what keeps it out now.
    pub lets_in: Vec<Effect>,
    /// Why this would lock someone out, lose data or lift a policy unawares, if it would.
    pub dangers: Vec<String>,
    pub replaces: bool,
    /// What else came of making the change.
    #[serde(default)]
    pub warnings: Vec<String>,
    /// The disks that would take no more writes.
    #[serde(skip)]
    pub(crate) write_protected: Vec<Disk>,
}

/// Something that works now and would not, or the other way round.
#[derive(Debug, Serialize, Deserialize)]
pub struct Effect {
    pub device: String,
    /// As in `all of it`, `interface 1` or `writing`.
    pub what: String,
    pub why: String,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct GateStatus {
    pub policies: Vec<PolicyStatus>,
    pub seconds_to_confirm: Option<u64>,
    /// The kernel's functions that are hooked.
    pub hooks: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct PolicyStatus {
    pub name: String,
    pub file: String,
    pub monitor: bool,
    /// The rules, the default, and then any filters.
    pub rules: Vec<RuleStatus>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct RuleStatus {
    /// `None` for the default.
    pub rule: Option<String>,
    pub action: String,
    /// For each part of it: `sysfs`, `module`, `module (unproved filter)`, `BPF LSM`, `HID-BPF`, `holding back`,
    /// `block layer (weaker)` or `nothing`.
    pub enforced_by: Vec<String>,
    pub events: u64,
    pub dropped: u64,
}

/// The roster of the trail holds these, so a new field needs a default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DeviceStatus {
    pub port: String,
    /// The port and the address, which name it and not whatever is plugged in there next.
    pub instance: String,
    pub id: String,
    pub name: String,
    pub allowed: bool,
    pub why: String,
    /// Those of every configuration, whether or not it is let in.
    pub interfaces: Vec<InterfaceStatus>,
    /// `usb`, `pci` or `thunderbolt`.
    pub bus: String,
    /// Its directory within sysfs.
    pub path: String,
    pub maker: String,
    pub product: String,
    pub serial: String,
    /// USBGuard's.
    pub hash: Option<String>,
    /// The policy and the rule of its verdict. A default is no rule.
    pub policy: Option<String>,
    pub rule: Option<String>,
    pub decided_by: Option<String>,
    /// The policies that judge it, its interfaces or its traffic.
    pub judged_by: Vec<String>,
    /// The rules that have dropped some of its traffic.
    pub dropped: Vec<Objection>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Objection {
    pub policy: String,
    pub why: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct InterfaceStatus {
    pub number: u8,
    pub class: String,
    pub allowed: bool,
    /// What keeps it out, even once its device is allowed.
    pub why: Option<String>,
    pub policy: Option<String>,
    pub configuration: u8,
    /// In plain words.
    pub what: String,
    pub driver: Option<String>,
}

/// A device or an interface that was kept out. Any user may hear of it, and can read all of it in sysfs too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Notice {
    /// `plug`, `interface`, `pci` or `thunderbolt`.
    pub event: String,
    pub instance: String,
    pub id: String,
    pub name: String,
    pub interface: Option<u8>,
    pub policy: Option<String>,
    /// `None` for the default.
    pub rule: Option<String>,
    /// It would have been kept out, and was not.
    pub monitor: bool,
    #[serde(default)]
    pub description: DeviceStatus,
}

impl Notice {
    pub(crate) fn to_event(&self, message: String) -> Event {
        let mut event = Event::new(Level::Info, &self.event, message);
        if let Ok(serde_json::Value::Object(details)) = serde_json::to_value(self) {
            event.details = details;
            event.details.remove("event");
        }
        event
    }

    /// `None` if the event is of another kind.
    pub fn from_event(event: Event) -> Option<Self> {
        serde_json::to_value(event).and_then(serde_json::from_value).ok()
    }
}
