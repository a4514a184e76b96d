//! Keeps a layer of BPF programs for each policy that BPF enforces, and tells those of the devices.

use limen_error::{Error, Result, cannot};
use limen_lsm::{Device, Layer};
use limen_peripherals::gate::{self, Attached, Means};

use crate::manager::Manager;
use crate::stack::Policy;
use crate::state::State;

impl Policy {
    pub fn for_bpf(&self) -> limen_lsm::Policy<'_> {
        limen_lsm::Policy { rules: &self.rules, monitor: self.applied.monitor, digest: &self.digest }
    }

    /// Its programs, if they are all in force.
    pub fn layer(&self) -> Option<Layer> {
        self.for_bpf().layer()
    }

    pub fn lacks_its_layer(&self) -> bool {
        self.means == Means::Bpf && self.layer().is_none()
    }

    fn devices<'a>(&self, state: &State, all: impl Iterator<Item = &'a Attached>) -> Vec<Device<'a>> {
        let is_exempt = |attached| state.decision_on(attached).is_some_and(|decision| decision.overrules(self));
        all.map(|attached| Device { attached, is_exempt: is_exempt(attached) }).collect()
    }
}

impl Manager {
    /// Attaches the layers that are missing. Returns why a stored policy has none, if one has not.
    pub(crate) fn attach_layers(&self, state: &State, policies: &mut [Policy]) -> Result<Option<Error>> {
        let mut missing = None;
        for policy in policies.iter_mut().filter(|policy| policy.lacks_its_layer()) {
            let attached = policy.for_bpf().load().and_then(|loaded| {
                let all = gate::attached().map_err(cannot("list the USB devices"))?;
                loaded.attach(&policy.devices(state, all.iter()), self.is_locked)
            });
            if let Err(error) = attached {
                policy.means = self.tolerate(policy, error.context(&policy.applied.file), &mut missing)?;
            }
        }
        Ok(missing)
    }

    /// The layer of a policy that can no longer be read stays, since nothing could take its place.
    pub(crate) fn remove_other_layers(&self, policies: &[Policy]) -> Result<()> {
        let is_wanted = |layer: &Layer| {
            policies.iter().any(|policy| match policy.read_error {
                Some(_) => layer.digest() == policy.digest,
                None => policy.means == Means::Bpf && layer.name == policy.for_bpf().layer_name(),
            })
        };
        Layer::all().into_iter().filter(|layer| !is_wanted(layer)).try_for_each(Layer::remove)
    }

    pub(crate) fn layers(&self) -> impl Iterator<Item = (&Policy, Layer)> {
        let by_bpf = self.policies.iter().filter(|policy| policy.means == Means::Bpf);
        by_bpf.filter_map(|policy| Some((policy, policy.layer()?)))
    }

    /// To be called before any of these devices gets a driver.
    pub(crate) fn publish<'a>(&self, all: impl Iterator<Item = &'a Attached> + Clone) -> Result<()> {
        self.layers().try_for_each(|(policy, layer)| {
            layer.publish(&policy.rules, &policy.devices(&self.state, all.clone()), self.is_locked)
        })
    }
}
