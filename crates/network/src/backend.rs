//! The three ways of enforcing, as a manager needs them.

use std::collections::BTreeSet;
use std::net::IpAddr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::kernel::{self, Application, Binder, DeviceStatus, Error, Hook, Lan, Removal, Result};
use crate::listen::Lookup;
use crate::netfilter::{Netfilter, Tool};
use crate::{Confinement, Layer, Mac, Refusal};

/// Devices whose tables are built at once. More would be faster, and take more memory.
const BATCH: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BackendKind {
    Bpf,
    #[serde(alias = "nft")]
    Nftables,
    Iptables,
}

impl BackendKind {
    /// The best first.
    pub const ALL: [Self; 3] = [Self::Bpf, Self::Nftables, Self::Iptables];

    pub fn tool(self) -> Option<Tool> {
        [None, Some(Tool::Nftables), Some(Tool::Iptables)][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["bpf", "nftables", "iptables"][self as usize]
    }

    /// Refuses what it could not enforce, without needing a kernel.
    pub fn check(self, layer: &Layer) -> std::result::Result<(), Refusal> {
        self.tool().map_or_else(|| Confinement::new(vec![layer.clone()])?.verify(), |tool| tool.check(layer))
    }
}

/// A device that has a policy.
#[derive(Clone)]
pub struct Member {
    pub layer: Arc<Layer>,
    /// Those that it is known to use.
    pub addresses: Vec<IpAddr>,
    /// Those of them that are a controller's only because it has them, and so must not be kept from it.
    pub vouched: Vec<IpAddr>,
}

pub struct Backend {
    pub kind: BackendKind,
    engine: Engine,
}

enum Engine {
    Bpf { binder: Binder, confined: BTreeSet<Mac> },
    Netfilter(Netfilter),
}

impl Backend {
    /// What the manager's policies are called. Others stack with them, in the BPF datapath.
    pub const LAYER: &str = "managed";

    /// It changes nothing until it is told to [`enforce`](Self::enforce).
    pub fn new(kind: BackendKind, burst: Option<u32>) -> Result<Self> {
        let engine = match kind.tool() {
            Some(tool) => Engine::Netfilter(Netfilter::new(tool, burst)),
            None => {
                Engine::Bpf { binder: Binder::default(), confined: kernel::holders(Self::LAYER)?.into_iter().collect() }
            }
        };
        Ok(Self { kind, engine })
    }

    /// How many devices to give `enforce` at a time. netfilter needs all of them the first time.
    pub fn batch(&self) -> usize {
        if self.kind == BackendKind::Bpf { BATCH } else { usize::MAX }
    }

    pub fn holds(&self, mac: Mac) -> bool {
        match &self.engine {
            Engine::Bpf { confined, .. } => confined.contains(&mac),
            Engine::Netfilter(netfilter) => netfilter.holds(mac),
        }
    }

    /// `None` lifts a device's policy, and `is_closed` of `None` leaves that as it is, where that can be.
    /// Gives the devices that were refused, which keep what they had, and why.
    pub fn enforce(
        &mut self,
        lan: &Lan,
        is_closed: Option<bool>,
        changes: Vec<(Mac, Option<Member>)>,
    ) -> Result<Vec<(Mac, String)>> {
        let confined = match &mut self.engine {
            Engine::Bpf { confined, .. } => confined,
            Engine::Netfilter(netfilter) => {
                let refusals = netfilter.enforce(lan, is_closed.unwrap_or_default(), changes)?;
                return Ok(refusals.into_iter().map(|(mac, refusal)| (mac, refusal.to_string())).collect());
            }
        };
        let lifted: Vec<_> = changes
            .iter()
            .filter(|(mac, new)| new.is_none() && confined.contains(mac))
            .map(|change| change.0)
            .collect();
        if !lifted.is_empty() {
            lift(&lifted)?;
            lifted.iter().for_each(|mac| _ = confined.remove(mac));
        }
        let members = changes.iter().filter_map(|(mac, new)| Some((*mac, new.as_ref()?)));
        let vouched: Vec<_> = members.flat_map(|(mac, new)| new.vouched.iter().map(move |&ip| (ip, mac))).collect();
        let devices: Vec<_> = changes.into_iter().filter_map(|(mac, new)| Some((mac, new?.layer))).collect();
        let mut apply = |devices: &[(Mac, Arc<Layer>)]| {
            // XDP would drop a frame before a packet socket sees it, and with it a device's URL.
            let application = Application {
                interfaces: lan.interfaces.clone(),
                devices: devices.to_vec(),
                hook: Some(Hook::Tcx),
                closed: is_closed,
                vouched: vouched.clone(),
            };
            kernel::apply(&application).map(|_| confined.extend(devices.iter().map(|device| device.0)))
        };
        let mut refusals = Vec::new();
        if let Err(error) = apply(&devices) {
            apply(&[]).and(if matches!(error, Error::Machine(_)) { Err(error) } else { Ok(()) })?;
            refusals
                .extend(devices.chunks(1).filter_map(|device| Some((device[0].0, apply(device).err()?.to_string()))));
        }
        Ok(refusals)
    }

    /// False if something has taken rules out behind its back. Every device should then be enforced again.
    pub fn is_intact(&mut self, lan: &Lan) -> Result<bool> {
        match &mut self.engine {
            Engine::Netfilter(netfilter) => netfilter.is_intact(lan),
            Engine::Bpf { confined, .. } if kernel::is_intact(&lan.interfaces, confined)? => Ok(true),
            Engine::Bpf { confined, .. } => {
                kernel::holders(Self::LAYER).map(|found| *confined = found.into_iter().collect()).map(|()| false)
            }
        }
    }

    pub fn bind(&mut self, lookups: &[Lookup]) -> Result<()> {
        match &mut self.engine {
            Engine::Bpf { binder, .. } => binder.bind(lookups),
            Engine::Netfilter(netfilter) => netfilter.bind(lookups),
        }
    }

    pub fn status(&self, lan: &Lan, devices: &[Mac]) -> Result<Vec<DeviceStatus>> {
        match &self.engine {
            _ if devices.is_empty() => Ok(Vec::new()),
            Engine::Bpf { .. } => kernel::status(devices).map(|status| status.devices),
            Engine::Netfilter(netfilter) => netfilter.status(&lan.interfaces, devices),
        }
    }

    /// Lifts all of its policies, for another back end has taken over.
    pub fn clear(mut self, lan: &Lan) -> Result<()> {
        match &self.engine {
            Engine::Netfilter(netfilter) => netfilter.clear(),
            Engine::Bpf { confined, .. } => {
                let devices = Vec::from_iter(confined.iter().copied());
                self.enforce(lan, Some(false), Vec::new())?;
                lift(&devices)
            }
        }
    }
}

fn lift(devices: &[Mac]) -> Result<()> {
    let remove = |devices: &[Mac]| match kernel::remove(&Removal {
        devices: devices.to_vec(),
        name: Some(Backend::LAYER.into()),
        ..Removal::default()
    }) {
        Err(error @ Error::Machine(_)) => Err(error),
        outcome => Ok(outcome.is_ok()),
    };
    // One that has lost its policy already would stop the others' removal.
    if remove(devices)? { Ok(()) } else { devices.chunks(1).try_for_each(|device| remove(device).map(drop)) }
}
