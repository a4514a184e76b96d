//! What is stored. A new field needs a default, and any other change needs a migration.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use limen_daemon::store::Batch;
use limen_daemon::{Now, Store};
use limen_linux::boot_id;
use limen_peripherals::{DaemonSettings, Device};
use serde::{Deserialize, Serialize};

/// The table of what outlasts a restart. It has a copy on the root file system.
const LASTING: &str = "boot/peripherals";
/// The table of what has been done to this machine since it started.
pub const THIS_BOOT: &str = "peripherals";
const VERSION_1_FILE: &str = "peripherals.json";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub policies: Vec<Applied>,
    /// Whether each device of an [`identity`] is allowed, whatever the policies say of plugging it in.
    pub decisions: BTreeMap<String, bool>,
    /// Like `decisions`, for PCI functions and Thunderbolt devices.
    #[serde(default)]
    pub card_decisions: BTreeMap<String, bool>,
    /// More about each of those decisions.
    #[serde(default)]
    pub remarks: BTreeMap<String, Remarks>,
    pub trial: Option<Trial>,
    pub boot: Boot,
}

impl State {
    pub fn load(store: &Store) -> Self {
        store.import(VERSION_1_FILE, &[], |mut state: Self, _, batch| {
            if let Some(trial) = &mut state.trial {
                trial.boot.clone_from(&state.boot.id);
            }
            // The early daemon may already have noted what it did in this boot.
            if let Some(noted) = store.get::<Boot>(THIS_BOOT, "boot").filter(|noted| noted.id == boot_id()) {
                state.boot = noted;
            }
            *batch = state.records();
        });
        Self {
            policies: store.get(LASTING, "policies").unwrap_or_default(),
            decisions: store.get(LASTING, "decisions").unwrap_or_default(),
            card_decisions: store.get(LASTING, "card-decisions").unwrap_or_default(),
            remarks: store.get(LASTING, "remarks").unwrap_or_default(),
            trial: store.get(LASTING, "trial").unwrap_or_default(),
            boot: store.get(THIS_BOOT, "boot").unwrap_or_default(),
        }
    }

    /// All the records of this state. The store writes only those that have changed.
    pub fn records(&self) -> Batch {
        let mut batch = Batch::default();
        batch.put(LASTING, "policies", &self.policies);
        batch.put(LASTING, "decisions", &self.decisions);
        batch.put(LASTING, "card-decisions", &self.card_decisions);
        batch.put(LASTING, "remarks", &self.remarks);
        batch.put(LASTING, "trial", &self.trial);
        batch.put(THIS_BOOT, "boot", &self.boot);
        batch
    }

    /// Drops what held only in an earlier boot. True if that undid a change that was never confirmed.
    pub fn enter_this_boot(&mut self) -> bool {
        let id = boot_id();
        if self.boot.id != id {
            self.boot = Boot { id, ..Boot::default() };
        }
        let Some(trial) = self.trial.take_if(|trial| trial.boot != self.boot.id) else { return false };
        self.policies = trial.before;
        true
    }

    /// Whether both would be the same after a restart.
    pub fn agrees_across_boots(&self, other: &Self) -> bool {
        (&self.policies, &self.decisions, &self.card_decisions, &self.remarks, &self.trial)
            == (&other.policies, &other.decisions, &other.card_decisions, &other.remarks, &other.trial)
    }

    pub fn is_blank(&self) -> bool {
        *self == Self { boot: Boot { id: self.boot.id.clone(), ..Boot::default() }, ..Self::default() }
    }
}

/// A policy as it was given, so that it does not change with its file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Applied {
    pub name: String,
    pub file: String,
    pub text: String,
    /// If the text is that of several files: where each starts, and its name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<(usize, String)>,
    pub monitor: bool,
    /// Where nothing stronger can, its rules on SCSI are enforced by marking disks read-only.
    pub block_layer: bool,
    /// Each BPF object's name, and its bytes in base 64.
    pub filters: Vec<(String, String)>,
    /// What its settings said when it was applied. An earlier release took up none, and an upgrade grants nobody a right.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub usbguard: Option<DaemonSettings>,
}

/// What goes with a decision. One of the first release has none of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Remarks {
    /// The policies that do not judge the device's interfaces and traffic either.
    pub overrules: BTreeSet<String>,
    pub name: String,
    /// The user who decided.
    pub by: Option<u32>,
    pub time: Option<String>,
}

/// A change that is undone unless it is confirmed in time, and in this boot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    /// When the change is undone, in milliseconds since boot.
    pub deadline: u64,
    /// The identifier of the boot in which the change was made.
    #[serde(default)]
    pub boot: String,
    pub before: Vec<Applied>,
}

impl Trial {
    pub fn new(seconds: u64, boot: &Boot, before: Vec<Applied>) -> Self {
        Self {
            deadline: milliseconds_since_boot().saturating_add(seconds.saturating_mul(1000)),
            boot: boot.id.clone(),
            before,
        }
    }

    pub fn time_left(&self) -> Duration {
        Duration::from_millis(self.deadline.saturating_sub(milliseconds_since_boot()))
    }
}

pub fn milliseconds_since_boot() -> u64 {
    Now::read().uptime.as_millis() as u64
}

/// What holds only until the machine restarts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Boot {
    pub id: String,
    /// Decisions for as long as a device stays plugged in, by its instance.
    pub once: BTreeMap<String, bool>,
    /// The buses were closed, so they are to be opened when nothing needs that.
    pub is_closed: bool,
    /// Likewise for the HID bus.
    #[serde(default)]
    pub is_hid_closed: bool,
    /// The input devices that were inhibited, by their directories, each with why.
    #[serde(default)]
    pub inhibited: BTreeMap<String, String>,
    /// The disks that were made read-only.
    pub read_only: BTreeSet<String>,
    /// Like `once`, for PCI functions and Thunderbolt devices.
    #[serde(default)]
    pub cards_once: BTreeMap<String, bool>,
    /// More about the decisions of `once` and `cards_once`.
    #[serde(default)]
    pub remarks: BTreeMap<String, Remarks>,
    /// While PCI is watched: the instances that were there when that began, and that cannot be removed.
    #[serde(default)]
    pub built_in: Option<BTreeSet<String>>,
}

/// Names a device by its numbers, serial number and classes: the same in any port, and different if it gains a class.
pub fn identity(device: &Device) -> String {
    let classes: BTreeSet<_> =
        device.interfaces.iter().flatten().map(|interface| format!(" {:02x}", interface.class >> 16)).collect();
    format!(
        "{} {}{}",
        device.id(),
        limen_policy::quote(device.strings[2].as_deref().unwrap_or_default()),
        String::from_iter(classes)
    )
}
