//! Keeps HID devices from typing where no module does. Each waits for its driver until it has been judged.

use std::collections::BTreeMap;
use std::path::PathBuf;

use limen_error::{Error, Result, cannot};
use limen_lsm::KeyRemover;
use limen_peripherals::gate::{self, Gatekeeper, HidDevice, Means, Probe, Transport};
use limen_peripherals::{Device, kernel};

use crate::manager::Manager;
use crate::stack::Policy;
use crate::verdicts::Verdict;

/// The kernel announces a device just before it can be probed. One that no driver wants is then left alone.
const MAX_PROBES: u8 = 2;

#[derive(Default)]
pub struct Keyboards {
    remover: Option<KeyRemover>,
    /// How many scans have come by each device since `drivers` last changed.
    scans: BTreeMap<u32, u8>,
    drivers: Vec<PathBuf>,
    /// The devices that get no driver, by id, each with why.
    pub held: BTreeMap<u32, String>,
}

fn guards_keys(policy: &Policy) -> bool {
    matches!(policy.means, Means::Bpf | Means::Nothing) && !policy.applied.monitor && policy.rules.reads_keys()
}

impl Manager {
    pub(crate) fn guards_keys(&self) -> bool {
        !self.runtime.is_off && self.policies.iter().any(guards_keys)
    }

    /// To be called before any USB interface is let in.
    pub(crate) fn close_hid(&mut self) -> Result<()> {
        if !self.guards_keys() {
            return Ok(());
        }
        // Should the daemon die in between, the next one knows to open the bus.
        self.state.boot.is_hid_closed = true;
        self.save_best_effort();
        // The bus can be closed only once it exists. A kernel that cannot load it has no such keyboard.
        let _ = kernel::modprobe("hid");
        gate::set_hid_open(false).map_err(cannot("close the HID bus"))
    }

    pub(crate) fn enforce_on_hid(&mut self, verdicts: &[&Verdict]) -> Result<()> {
        if !self.state.boot.is_hid_closed {
            return Ok(());
        }
        let is_guarded = self.guards_keys();
        if !is_guarded {
            gate::set_hid_open(true).map_err(cannot("open the HID bus"))?;
        }
        let (devices, keyless, drivers) = (gate::hid_devices(), limen_lsm::keyless_devices(), gate::hid_drivers());
        let is_present = |id: &u32| devices.iter().any(|device| device.id == *id);
        let has_new_drivers = std::mem::replace(&mut self.keyboards.drivers, drivers.clone()) != drivers;
        self.keyboards.scans.retain(|id, _| is_present(id) && !has_new_drivers);
        self.keyboards.held.retain(|id, _| is_present(id));
        let mut outcome = keyless.iter().filter(|id| !is_present(id)).try_for_each(|&id| limen_lsm::restore_keys(id));
        // A policy that cannot be read may be the one that took a device's keys.
        let may_restore = self.runtime.is_off || self.policies.iter().all(|policy| policy.read_error.is_none());
        for device in &devices {
            let objectors = if is_guarded { self.objectors(device, verdicts)? } else { Some(Vec::new()) };
            let is_keyless = keyless.contains(&device.id);
            outcome = outcome.and(match objectors {
                Some(objectors) if !objectors.is_empty() => self.keep_from_typing(device, &objectors, is_keyless),
                Some(_) if !is_keyless || may_restore => self.let_type(device, is_keyless),
                _ => Ok(()),
            });
        }
        if may_restore {
            outcome = outcome.and(self.enforce_on_remote_controls());
        }
        self.state.boot.is_hid_closed = is_guarded || outcome.is_err() || !may_restore;
        outcome
    }

    /// The policies that drop this device's keys, by index. `None` if its USB device has yet to be judged.
    fn objectors(&self, device: &HidDevice, verdicts: &[&Verdict]) -> Result<Option<Vec<usize>>> {
        let mut objectors = Vec::new();
        match device.transport() {
            Transport::BuiltIn => {}
            Transport::Usb => {
                let mut parts = verdicts
                    .iter()
                    .flat_map(|verdict| verdict.attached.interfaces.iter().map(move |part| (verdict, part)));
                let Some((verdict, part)) = parts.find(|(_, part)| device.path.starts_with(&part.path)) else {
                    return Ok(None);
                };
                objectors.extend(verdict.refusals(Some(part.number), Some(Probe::Key)).map(|ruling| ruling.policy));
            }
            Transport::Wireless(keyboard) => objectors = self.wireless_objectors(&keyboard)?,
        }
        objectors.retain(|&index| guards_keys(&self.policies[index]));
        Ok(Some(objectors))
    }

    fn wireless_objectors(&self, keyboard: &Device) -> Result<Vec<usize>> {
        let mut objectors = Vec::new();
        for (index, policy) in self.policies.iter().enumerate().filter(|(_, policy)| guards_keys(policy)) {
            objectors.extend(Gatekeeper::new(&policy.rules).probe_bluetooth(keyboard)?.map(|_| index));
        }
        Ok(objectors)
    }

    /// Their keys cannot be taken out, so they are silenced whole.
    fn enforce_on_remote_controls(&mut self) -> Result<()> {
        let mut inhibited = BTreeMap::new();
        for input in gate::remote_controls() {
            let (directory, identity) = (input.0.display().to_string(), input.identity());
            let objector = self.wireless_objectors(&identity)?.pop().filter(|_| !self.runtime.is_off);
            if objector.is_some() || self.state.boot.inhibited.contains_key(&directory) {
                input.inhibit(objector.is_some()).map_err(cannot("silence an input device"))?;
            }
            if let Some(Policy { applied, .. }) = objector.map(|index| &self.policies[index]) {
                let (id, name) = (identity.id(), identity.name());
                let why = format!("Bluetooth {id} {name} is silenced, as `{}` drops its keys", applied.name);
                inhibited.insert(directory, why);
            }
        }
        self.state.boot.inhibited = inhibited;
        Ok(())
    }

    fn let_type(&mut self, device: &HidDevice, is_keyless: bool) -> Result<()> {
        self.keyboards.held.remove(&device.id);
        if is_keyless { limen_lsm::restore_keys(device.id) } else { self.keyboards.probe(device) }
    }

    fn keep_from_typing(&mut self, device: &HidDevice, objectors: &[usize], is_keyless: bool) -> Result<()> {
        if !self.keyboards.held.contains_key(&device.id) {
            let is_unaided = objectors.iter().all(|&index| self.policies[index].means == Means::Nothing);
            let Err(error) = self.keyboards.remove_keys(device, is_keyless, is_unaided) else { return Ok(()) };
            let policy = &self.policies[objectors[0]].applied.name;
            let why =
                format!("the HID device {} gets no driver, as `{policy}` drops its keys: {}", device.name, error.cause);
            self.log(&why);
            self.keyboards.held.insert(device.id, why);
        }
        self.keyboards.scans.remove(&device.id);
        device.unbind().map_err(cannot(format!("take {} from its driver", device.name)))
    }
}

impl Keyboards {
    fn probe(&mut self, device: &HidDevice) -> Result<()> {
        let scans = self.scans.entry(device.id).or_default();
        *scans = scans.saturating_add(1);
        if *scans <= MAX_PROBES && !device.is_bound() {
            device.probe().map_err(cannot(format!("give {} a driver", device.name)))?;
        }
        Ok(())
    }

    fn remove_keys(&mut self, device: &HidDevice, is_keyless: bool, is_unaided: bool) -> Result<()> {
        if is_unaided {
            return Err(Error::machine("nothing else can enforce that"));
        } else if device.has_own_driver() {
            return Err(Error::machine("its own driver could make keys of anything"));
        }
        if !is_keyless {
            let remover = self.remover.take().map_or_else(KeyRemover::load, Ok)?;
            self.remover.insert(remover).attach(device)?;
        }
        self.probe(device)?;
        if device.has_keys() { Err(Error::machine("HID-BPF has left it some")) } else { Ok(()) }
    }
}
