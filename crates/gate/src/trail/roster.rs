//! What the trail has said is attached. It is kept in the runtime directory, so that a daemon that was killed finds out
//! what came and went meanwhile, and tells of nothing twice.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use limen_linux::{boot_id, file};
use serde::{Deserialize, Serialize};

use crate::messages::DeviceStatus;

/// The name has the version of the format.
const FILE: &str = "attached.v1";
const MAX_BYTES: usize = 64 << 20;

/// How things stood when a device came.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Arrival {
    /// The screen was locked, or may have been, and the device has not been let in since.
    pub was_locked: bool,
    pub time_of_day: u32,
}

#[derive(Default, Serialize, Deserialize)]
struct Contents {
    boot: String,
    devices: BTreeMap<String, (DeviceStatus, Arrival)>,
}

pub struct Roster {
    path: PathBuf,
    contents: Contents,
    /// An earlier daemon of this boot left it.
    pub was_kept: bool,
    is_saved: bool,
}

impl Roster {
    pub fn open(runtime_directory: &Path) -> Self {
        let (path, boot) = (runtime_directory.join(FILE), boot_id());
        let kept = file::read(&path, MAX_BYTES).ok().and_then(|bytes| serde_json::from_slice::<Contents>(&bytes).ok());
        let kept = kept.filter(|kept| kept.boot == boot);
        let was_kept = kept.is_some();
        Self { path, contents: kept.unwrap_or(Contents { boot, ..Contents::default() }), was_kept, is_saved: true }
    }

    pub fn get(&self, instance: &str) -> Option<&DeviceStatus> {
        self.contents.devices.get(instance).map(|(device, _)| device)
    }

    pub fn devices(&self) -> impl Iterator<Item = &DeviceStatus> {
        self.contents.devices.values().map(|(device, _)| device)
    }

    pub fn arrival(&self, instance: &str) -> Option<Arrival> {
        self.contents.devices.get(instance).map(|&(_, arrival)| arrival)
    }

    /// Returns what it had of the device before.
    pub fn put(&mut self, device: &DeviceStatus, arrival: Arrival) -> Option<DeviceStatus> {
        let earlier = self.contents.devices.insert(device.instance.clone(), (device.clone(), arrival));
        self.is_saved &= earlier.as_ref().is_some_and(|earlier| (&earlier.0, earlier.1) == (device, arrival));
        earlier.map(|(device, _)| device)
    }

    /// Takes out the USB devices, or else the cards, that are not among these instances.
    pub fn take_departed(&mut self, is_usb: bool, attached: &BTreeSet<String>) -> Vec<DeviceStatus> {
        let has_gone = |(instance, (device, _)): &(String, (DeviceStatus, Arrival))| {
            (device.bus == "usb") == is_usb && !attached.contains(instance)
        };
        let (departed, staying): (BTreeMap<_, _>, _) =
            std::mem::take(&mut self.contents.devices).into_iter().partition(has_gone);
        self.contents.devices = staying;
        self.is_saved &= departed.is_empty();
        departed.into_values().map(|(device, _)| device).collect()
    }

    pub fn save(&mut self) -> io::Result<()> {
        if !self.is_saved {
            file::replace(&self.path, &serde_json::to_vec(&self.contents)?)?;
            self.is_saved = true;
        }
        Ok(())
    }
}
