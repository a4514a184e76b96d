//! What is stored. A new field needs a default. Any other change needs a new version in `store`, and a migration.

use std::collections::{BTreeMap, BTreeSet};

use limen_peripherals::Device;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub policies: Vec<Applied>,
    /// Whether each device of an [`identity`] is allowed, whatever the policies say.
    pub decisions: BTreeMap<String, bool>,
    /// The same, for PCI functions and Thunderbolt devices.
    #[serde(default)]
    pub card_decisions: BTreeMap<String, bool>,
    pub trial: Option<Trial>,
    pub boot: Boot,
}

impl State {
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
    /// Its rules on SCSI are enforced by making disks read-only.
    pub block_layer: bool,
    /// Each BPF object's name, and its bytes in base 64.
    pub filters: Vec<(String, String)>,
}

/// A change that is undone unless it is confirmed in time, and in this boot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    /// In milliseconds since boot.
    pub deadline: u64,
    pub before: Vec<Applied>,
}

/// What holds only until the machine restarts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Boot {
    pub id: String,
    /// Decisions for as long as a device stays plugged in, by its instance.
    pub once: BTreeMap<String, bool>,
    /// The buses were closed, so they are to be opened when nothing needs that.
    pub is_closed: bool,
    /// The disks that were made read-only.
    pub read_only: BTreeSet<String>,
    /// Like `once`, for PCI functions and Thunderbolt devices.
    #[serde(default)]
    pub cards_once: BTreeMap<String, bool>,
    /// While PCI is watched: the instances that were there when that began, and that cannot be removed.
    #[serde(default)]
    pub built_in: Option<BTreeSet<String>>,
}

/// What stays the same from one port or kernel to the next, and changes if a drive grows a keyboard.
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
