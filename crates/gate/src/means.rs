//! Chooses the strongest means that can enforce each policy's rules on traffic, and puts the policies in force by them.

use limen_error::{Error, Result};
use limen_peripherals::gate::{self, Means};
use limen_peripherals::kernel::{self, Module};

use crate::manager::Manager;
use crate::stack::{self, Policy};
use crate::state::State;

impl Manager {
    /// Puts the stored policies in force, as far as this machine can.
    pub(crate) fn install(&mut self) {
        let mut policies = self.policies.clone();
        let is_kept = !self.runtime.is_off && self.kernel_has_the_only_copy();
        let swapped = if is_kept { Ok(None) } else { self.swap(&self.state, &mut policies) };
        let failure = swapped.unwrap_or_else(|error| self.do_without_the_module(&mut policies, error));
        self.policies = policies;
        self.record_unenforced(failure);
    }

    /// The module has loaded, and has refused these policies.
    fn do_without_the_module(&self, policies: &mut [Policy], error: Error) -> Option<Error> {
        let lacking: Vec<_> = policies.iter().map(|policy| self.module_lacks(policy)).collect();
        for (policy, _) in policies.iter_mut().zip(&lacking).filter(|(_, is_lacking)| **is_lacking) {
            policy.means = without_the_module(policy, error.clone()).unwrap_or(Means::Nothing);
        }
        let attached = self.attach_layers(&self.state, policies).map(drop);
        let is_mended = lacking.contains(&true) && policies.iter().all(|policy| policy.means != Means::Nothing);
        attached.err().or((!is_mended).then_some(error))
    }

    /// Gives each policy its means. One that is stored already may be left with none, and the cause is then returned.
    pub(crate) fn choose_means(&self, policies: &mut [Policy]) -> Result<Option<Error>> {
        let (mut missing, mut layers) = (None, 0);
        for policy in policies.iter_mut().filter(|policy| !self.runtime.is_off && policy.has_traffic()) {
            let chosen = match Module::load(kernel::kinds(&policy.rules)) {
                Ok(_) => Ok(Means::Module),
                Err(error) if layers == limen_lsm::MAX_LAYERS => {
                    Err(Error::from(error).context(format!("BPF holds at most {layers} policies")))
                }
                Err(error) => without_the_module(policy, error.into()),
            };
            policy.means = chosen.or_else(|error| self.tolerate(policy, error, &mut missing))?;
            layers += usize::from(policy.means == Means::Bpf);
        }
        Ok(missing)
    }

    /// A new policy that cannot be enforced is refused. One that is stored must not keep the others from force.
    pub(crate) fn tolerate(&self, policy: &Policy, error: Error, missing: &mut Option<Error>) -> Result<Means> {
        if policy.applied.block_layer {
            return Ok(Means::BlockLayer);
        } else if !self.state.policies.contains(&policy.applied) {
            return Err(error);
        }
        *missing = Some(error);
        Ok(Means::Nothing)
    }

    /// Replaces the policies on traffic. The new ones are in force before the old ones go, and an error leaves the old
    /// ones. Returns why some stored policy is not in force, if one is not.
    pub(crate) fn swap(&self, state: &State, policies: &mut [Policy]) -> Result<Option<Error>> {
        let policies = if self.runtime.is_off { &mut [] } else { policies };
        let missing = self.choose_means(policies)?;
        let swapped = self.attach_layers(state, policies).and_then(|unattached| {
            stack::install(&in_the_module(policies))?;
            Ok(missing.or(unattached))
        });
        // A layer that stays by mistake drops too much, and never too little. The next swap tries again.
        if let Err(error) = self.remove_other_layers(if swapped.is_ok() { policies } else { &self.policies }) {
            self.log_error(error.one_line());
        }
        swapped
    }

    /// Fails as [`Self::swap`] would, for policies that have their means, and changes none.
    pub(crate) fn probe_means(&self, policies: &[Policy]) -> Result<()> {
        for policy in policies.iter().filter(|policy| policy.lacks_its_layer()) {
            policy.for_bpf().load().map(drop).or_else(|error| self.tolerate(policy, error, &mut None).map(drop))?;
        }
        stack::check(&in_the_module(policies))
    }

    /// Puts back what something else has changed in the kernel.
    pub(crate) fn audit_means(&mut self) {
        if self.module_has_changed() {
            self.log_error("the module's policies were changed, and are being put back");
        } else if !self.runtime.is_off && self.policies.iter().any(Policy::lacks_its_layer) {
            self.log_error("a policy's BPF programs are no longer whole, and are being put back");
        } else {
            return;
        }
        self.reinstall();
    }

    /// Notes what a swap has left in force. `cause` is what went wrong in it.
    pub(crate) fn record_unenforced(&mut self, cause: Option<Error>) {
        self.observe_module();
        self.watch_drops();
        // A policy's means may have changed.
        self.keyboards.held.clear();
        let consequence = "some rules on traffic are not in force, and what they guard is held back";
        self.runtime.record("module", &cause.map_or(Ok(()), |cause| Err(cause.context(consequence))));
    }
}

fn in_the_module(policies: &[Policy]) -> Vec<&Policy> {
    policies.iter().filter(|policy| policy.needs_the_module()).collect()
}

/// `no_module` says why the module is of no use.
fn without_the_module(policy: &Policy, no_module: Error) -> Result<Means> {
    let Err(no_bpf) = require_bpf(policy) else { return Ok(Means::Bpf) };
    if policy.applied.block_layer {
        return Ok(Means::BlockLayer);
    }
    let suits_the_block_layer = policy.applied.filters.is_empty() && policy.rules.suits_the_block_layer().is_ok();
    let offer = "add --block-layer, which is weaker: it only marks disks read-only";
    let remedies = [no_module.remedy.as_deref(), no_bpf.remedy.as_deref(), suits_the_block_layer.then_some(offer)];
    let error = Error::machine(format!("{}; and {}", no_bpf.cause, no_module.cause));
    Err(error.remedy(remedies.into_iter().flatten().collect::<Vec<_>>().join("; or ")))
}

fn require_bpf(Policy { applied, rules, .. }: &Policy) -> Result<()> {
    if let Some((name, _)) = applied.filters.first() {
        return Err(Error::machine(format!("only a module runs the filter `{name}`")));
    }
    rules.suits_bpf(applied.monitor).map_err(|refusal| Error::machine(refusal.one_line()))?;
    kernel::modprobe("usbcore")?;
    limen_lsm::require_lsm().map_err(|error| error.context(&applied.file))?;
    let is_on_keys = |rule: &&limen_policy::Rule| gate::effect_of(rule) == Some(gate::RuleEffect::NoKeys);
    let Some(rule) = rules.policy.rules.iter().find(is_on_keys) else { return Ok(()) };
    let place = rule
        .span
        .map_or(applied.file.clone(), |span| format!("{}:{}", rules.source.name_at(span), rules.source.line(span)));
    limen_lsm::require_hid_bpf().map_err(|error| error.context(place))
}

/// What someone who applies a policy should know of its means.
pub fn warning(policy: &Policy) -> Option<String> {
    let name = &policy.applied.name;
    match policy.means {
        Means::Bpf => Some(format!(
            "no module loads, so BPF enforces `{name}`, and holds back what it cannot guard: `limen status` has each rule"
        )),
        Means::BlockLayer => Some(format!(
            "the block layer enforces `{name}`, and is weaker than the module: a disk is writable for a moment after it appears, and SG_IO and usbfs get past it"
        )),
        Means::Module | Means::Nothing => None,
    }
}
