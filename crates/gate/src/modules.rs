//! Keeps the rules on traffic in force as far as this kernel's modules allow.

use limen_peripherals::kernel::{self, Module};

use super::Manager;
use super::stack::{self, Policy};
use crate::Error;

impl Manager {
    /// Puts the stored policies in force.
    pub(super) fn install(&mut self) {
        let missing = self.swap(&self.policies).unwrap_or_else(Some);
        self.note_unenforced(missing);
    }

    /// A policy that is stored already is left out if its modules cannot be loaded, so that it costs no other.
    /// This gives the cause of that. Any other failure is an error, and leaves the module's policies as they were.
    pub(super) fn swap(&self, policies: &[Policy]) -> Result<Option<Error>, Error> {
        let (mut loadable, mut missing) = (Vec::new(), None);
        for policy in policies.iter().filter(|policy| !self.is_off && policy.needs_the_module()) {
            match Module::load(kernel::kinds(&policy.rules)) {
                Err(error) if self.state.policies.contains(&policy.applied) => missing = Some(error.into()),
                _ => loadable.push(policy),
            }
        }
        stack::install(&loadable)?;
        Ok(missing)
    }

    /// After a swap, and what went wrong in it.
    pub(super) fn note_unenforced(&mut self, cause: Option<Error>) {
        let installed = || Some(Module::open().ok()??.installed().ok()?.layers);
        let layers = cause.as_ref().map(|_| installed().unwrap_or_default());
        for policy in &mut self.policies {
            let is_absent =
                layers.as_ref().is_some_and(|all| all.iter().all(|layer| layer.name != policy.applied.name));
            policy.lacks_its_module = is_absent && !self.is_off && policy.needs_the_module();
        }
        let problem = |cause| {
            format!("some rules on traffic are not in force, and drives that they guard are held back: {cause}")
        };
        self.note("module", cause.map(problem).map_or(Ok(()), Err));
    }
}
