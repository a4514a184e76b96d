//! What can be asked about peripherals, and the answers.

use limen_daemon::{Event, Level};
use limen_peripherals::gate::Disk;
use serde::{Deserialize, Serialize};

use crate::state::Applied;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Request {
    /// Gives the [`Impact`] that it would have.
    Preview(Applied),
    /// Gives its [`Impact`]. With seconds to confirm it in, it is undone after those.
    Apply { policy: Applied, force: bool, confirm: Option<u64> },
    /// Gives whether anything awaited it.
    Confirm,
    /// One policy, or all policies and decisions. Gives the names of the policies.
    Remove(Option<String>),
    /// Gives a [`Status`](limen_daemon::Status) with a [`GateStatus`].
    Status,
    /// Gives each [`Applied`] policy.
    Policies,
    /// Gives a [`DeviceStatus`] for each.
    Devices,
    /// Overrules the policies for one device, or with no verdict stops doing so. Gives its [`DeviceStatus`].
    Decide { device: String, allow: Option<bool>, always: bool, force: bool },
}

impl Request {
    pub(crate) fn changes_what_is_stored(&self) -> bool {
        match self {
            Self::Apply { .. } | Self::Confirm | Self::Remove(_) => true,
            Self::Decide { allow, always, .. } => *always || allow.is_none(),
            Self::Preview(_) | Self::Status | Self::Policies | Self::Devices => false,
        }
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Impact {
    pub cut_off: Vec<Loss>,
    /// Why this would lock someone out or lose data, if it would.
    pub dangers: Vec<String>,
    pub replaces: bool,
    /// What else came of making the change.
    #[serde(default)]
    pub warnings: Vec<String>,
    /// The disks that would take no more writes.
    #[serde(skip)]
    pub(crate) write_protected: Vec<Disk>,
}

/// Something that works now, and would not.
#[derive(Debug, Serialize, Deserialize)]
pub struct Loss {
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
    /// `sysfs`, `module`, `block layer (weaker)`, `module (unproved filter)` or `nothing`, for each part of it.
    pub enforced_by: Vec<String>,
    pub events: u64,
    pub dropped: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DeviceStatus {
    pub port: String,
    /// The port and the address, which name it and not whatever is plugged in there next.
    pub instance: String,
    pub id: String,
    pub name: String,
    pub allowed: bool,
    pub why: String,
    pub interfaces: Vec<InterfaceStatus>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct InterfaceStatus {
    pub number: u8,
    pub class: String,
    pub allowed: bool,
    pub why: Option<String>,
}

/// A device or an interface that was kept out. It has no serial number, since any user may hear it.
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
