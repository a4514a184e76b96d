//! What the modules hold, and which devices they leave alone.

use limen_error::Result;
use limen_peripherals::gate::Attached;
use limen_peripherals::kernel::{Exemption, Module};

use crate::manager::Manager;
use crate::stack::Policy;

/// The name and the note of each of the module's layers. The note is the digest of its policy.
#[derive(Default, PartialEq)]
pub struct Fingerprint(Vec<(String, Vec<u8>)>);

impl Fingerprint {
    /// Reads what the module holds. The result is empty if the module is not loaded.
    fn observe() -> Self {
        let installed = Module::open().ok().flatten().and_then(|module| module.installed().ok());
        Self(installed.unwrap_or_default().layers.into_iter().map(|layer| (layer.name, layer.note)).collect())
    }

    fn digest_of(&self, policy: &Policy) -> Option<&[u8]> {
        self.0.iter().find(|(name, _)| *name == policy.applied.name).map(|(_, digest)| digest.as_slice())
    }
}

impl Manager {
    /// Whether the kernel may be enforcing a policy that is lost or cannot be read, and lacks none of the others.
    /// The module's policies can only be replaced all at once, so installing them again would lift that one.
    pub(crate) fn kernel_has_the_only_copy(&self) -> bool {
        if self.policies.is_empty() {
            return self.runtime.store.damage().is_some();
        }
        let held = Fingerprint::observe();
        let is_current = |policy: &Policy| held.digest_of(policy) == Some(policy.digest.as_bytes());
        self.policies.iter().any(|policy| policy.read_error.is_some() && held.digest_of(policy).is_some())
            && self.policies.iter().filter(|policy| policy.needs_the_module()).all(is_current)
    }

    pub(crate) fn module_has_changed(&self) -> bool {
        Fingerprint::observe() != self.installed
    }

    pub(crate) fn module_lacks(&self, policy: &Policy) -> bool {
        !self.runtime.is_off && policy.needs_the_module() && Fingerprint::observe().digest_of(policy).is_none()
    }

    /// Tells the module which policies are overruled for which of these devices.
    pub(crate) fn exempt<'a>(&mut self, devices: impl Iterator<Item = &'a Attached>) -> Result<()> {
        let mut exemptions = Vec::new();
        for attached in devices {
            let (Some(decision), Some(address)) = (self.state.decision_on(attached), attached.device.address) else {
                continue;
            };
            let is_overruled = |policy: &&Policy| policy.needs_the_module() && decision.overrules(policy);
            let overruled = self.policies.iter().filter(is_overruled);
            exemptions.extend(overruled.map(|policy| Exemption { layer: policy.applied.name.clone(), address }));
        }
        if self.exemptions.as_ref() != Some(&exemptions) {
            match Module::open() {
                Ok(Some(module)) => module.exempt(&exemptions)?,
                Err(error) if !exemptions.is_empty() => return Err(error.into()),
                _ => {}
            }
            self.exemptions = Some(exemptions);
        }
        Ok(())
    }

    pub(crate) fn observe_module(&mut self) {
        self.installed = Fingerprint::observe();
        // The module may have been loaded afresh.
        self.exemptions.take_if(|exemptions| !exemptions.is_empty());
    }
}
