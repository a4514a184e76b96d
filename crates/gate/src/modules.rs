//! Keeps the rules on traffic in force as far as this kernel's modules allow.

use limen_error::{Error, Result};
use limen_peripherals::gate::Attached;
use limen_peripherals::kernel::{self, Exemption, Module};

use crate::manager::Manager;
use crate::stack::{self, Policy};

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
    /// Puts the stored policies in force.
    pub(crate) fn install(&mut self) {
        let is_kept = !self.runtime.is_off && self.module_has_the_only_copy();
        let failure = if is_kept { None } else { self.swap(&self.policies).unwrap_or_else(Some) };
        self.record_unenforced(failure);
    }

    /// Whether the module may be enforcing a policy that is lost or cannot be read, and lacks none of the others.
    /// Its policies can only be replaced all at once, so installing them again would lift that one.
    fn module_has_the_only_copy(&self) -> bool {
        if self.policies.is_empty() {
            return self.runtime.store.damage().is_some();
        }
        let held = Fingerprint::observe();
        let is_current = |policy: &Policy| held.digest_of(policy) == Some(policy.digest.as_bytes());
        self.policies.iter().any(|policy| policy.read_error.is_some() && held.digest_of(policy).is_some())
            && self.policies.iter().filter(|policy| policy.needs_the_module()).all(is_current)
    }

    /// Puts back what something else has changed in the module.
    pub(crate) fn audit_module(&mut self) {
        if Fingerprint::observe() != self.installed {
            self.log_error("the module's policies were changed, and are being put back");
            self.reinstall();
        }
    }

    /// Replaces the module's policies. One that is stored already is left out if its modules cannot be loaded, and
    /// the cause is returned. Any other failure is an error, and leaves the module's policies as they were.
    pub(crate) fn swap(&self, policies: &[Policy]) -> Result<Option<Error>> {
        let (loadable, missing) = self.loadable(policies);
        stack::install(&loadable).map(|()| missing)
    }

    /// Fails as [`Self::swap`] would, and changes no policy.
    pub(crate) fn probe_modules(&self, policies: &[Policy]) -> Result<()> {
        stack::check(&self.loadable(policies).0)
    }

    fn loadable<'a>(&self, policies: &'a [Policy]) -> (Vec<&'a Policy>, Option<Error>) {
        let mut loadable = Vec::new();
        let mut missing = None;
        for policy in policies.iter().filter(|policy| !self.runtime.is_off && policy.needs_the_module()) {
            match Module::load(kernel::kinds(&policy.rules)) {
                Err(error) if self.state.policies.contains(&policy.applied) => missing = Some(error.into()),
                _ => loadable.push(policy),
            }
        }
        (loadable, missing)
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

    /// Marks the policies that the module lacks after a swap. `cause` is what went wrong in that swap.
    pub(crate) fn record_unenforced(&mut self, cause: Option<Error>) {
        self.installed = Fingerprint::observe();
        // The module may have been loaded afresh.
        self.exemptions.take_if(|exemptions| !exemptions.is_empty());
        self.watch_drops();
        for policy in &mut self.policies {
            let is_absent = self.installed.digest_of(policy).is_none();
            policy.lacks_its_module = cause.is_some() && is_absent && !self.runtime.is_off && policy.needs_the_module();
        }
        let consequence =
            "some rules on traffic are not in force, and drives and keyboards that they guard are held back";
        self.runtime.record("module", &cause.map_or(Ok(()), |cause| Err(cause.context(consequence))));
    }
}
