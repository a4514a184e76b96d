//! What the reconciler needs of a way of enforcing.

use std::net::IpAddr;
use std::sync::Arc;

use limen_error::Result;
use limen_network::Mac;
use limen_network::listen::Lookup;
use limen_network::netfilter::Tool;
use serde::{Deserialize, Serialize};

use crate::compile::{Compiled, Variant};
use crate::desired::Target;
use crate::digest::Digest;
use crate::status::KernelStatus;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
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
        match self {
            Self::Bpf => None,
            Self::Nftables => Some(Tool::Nftables),
            Self::Iptables => Some(Tool::Iptables),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Bpf => "bpf",
            Self::Nftables => "nftables",
            Self::Iptables => "iptables",
        }
    }
}

/// Whose rules an observation reads whole. It always looks at the hooks, and at which devices have any rules.
#[derive(Clone, Copy)]
pub enum Scope<'a> {
    All,
    /// The next few in turn, so that no observation takes long.
    Next,
    Devices(&'a [Mac]),
}

/// What the kernel holds for a device.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Observed {
    Missing,
    /// Something else has changed it, so it may let anything through.
    Damaged,
    /// It was installed by an earlier release. These are its files, if that can be told.
    Unidentified {
        files: Option<Digest>,
    },
    Intact(Identity),
}

/// What a device's tables or rules were compiled from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub stack: Digest,
    pub files: Digest,
    /// For netfilter: the size of the token buckets.
    pub burst: Option<u32>,
    /// For netfilter, if the rules go by other devices' manufacturers: those devices.
    pub peers: Option<Digest>,
}

#[derive(Default)]
pub struct Changes {
    pub install: Vec<(Mac, Arc<Compiled>)>,
    pub lift: Vec<Mac>,
    /// Ports that are not in the target keep their hooks, and closed ones stay closed.
    pub keeps_ports: bool,
}

pub trait Backend {
    /// Fails if this machine cannot enforce this way. It changes nothing in force.
    fn probe(&mut self) -> Result<()>;

    fn observe(&mut self, scope: Scope<'_>) -> Result<()>;

    fn observed(&self, mac: Mac) -> Observed;

    /// The devices that have any rules, in order.
    fn devices(&self) -> Vec<Mac>;

    /// Whether it holds nothing at all.
    fn is_empty(&self) -> bool;

    /// The names of the target's ports that are not filtered as it says.
    fn unfiltered(&self, target: &Target) -> Vec<String>;

    /// What compiling for a device needs to know besides its policies.
    fn variant(&mut self, mac: Mac, target: &Target) -> Result<Variant>;

    /// Makes the changes, and the hooks as the target says. Each device goes from its old rules to its new in one step.
    fn sync(&mut self, target: &Target, changes: &Changes) -> Result<()>;

    /// Tells it of DNS answers that it could not read itself.
    fn bind(&mut self, lookups: &[Lookup]) -> Result<()>;

    /// The host to which it saw a DHCP server lease an address.
    fn lessee(&self, address: IpAddr) -> Option<Mac>;

    /// Adds its hooks, and these devices with their counters.
    fn status(&self, devices: &[Mac], status: &mut KernelStatus) -> Result<()>;
}
