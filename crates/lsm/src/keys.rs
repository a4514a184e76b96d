//! Takes the keys out of HID devices. The program rewrites a report descriptor, so a report costs nothing.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, io};

use limen_error::{Error, Result, cannot};
use limen_linux::bpf::{KernelTypes, Object, Operations};
use limen_peripherals::gate::HidDevice;

use crate::{failed, object, pins};

const KEYLESS: &str = "keyless";

pub struct KeyRemover(Operations);

impl KeyRemover {
    pub fn load() -> Result<Self> {
        let load = || {
            let (program, types) = (Object::parse(object!("keys"), &[])?, KernelTypes::read(None)?);
            Operations::load((program, "remove_keys"), ("hid_bpf_ops", "hid_rdesc_fixup"), "hid_bpf_get_data", &types)
        };
        load().map(Self).map_err(|error| match error.cause.kind() {
            io::ErrorKind::Unsupported => Error::machine("this kernel has no HID-BPF"),
            _ => failed(error).context("HID-BPF cannot be used"),
        })
    }

    /// The kernel then probes the device again, with the new descriptor.
    pub fn attach(&self, device: &HidDevice) -> Result<()> {
        pins::create(&pins::path(KEYLESS))?;
        let link = self.0.register(("hid_id", device.id)).map_err(failed)?;
        link.pin(&pins::path(KEYLESS).join(device.id.to_string())).map_err(failed)
    }
}

pub fn require_hid_bpf() -> Result<()> {
    static HAS_LOADED: AtomicBool = AtomicBool::new(false);
    if !HAS_LOADED.load(Ordering::Relaxed) {
        KeyRemover::load()?;
        HAS_LOADED.store(true, Ordering::Relaxed);
    }
    Ok(())
}

/// The ids of the devices that have lost their keys. Some may have gone since.
pub fn keyless_devices() -> BTreeSet<u32> {
    pins::names_in(&pins::path(KEYLESS)).iter().filter_map(|name| name.parse().ok()).collect()
}

/// The kernel then probes the device again, with its own descriptor.
pub fn restore_keys(id: u32) -> Result<()> {
    fs::remove_file(pins::path(KEYLESS).join(id.to_string())).map_err(cannot("give a device its keys back"))
}
